"""The table `career` of balance.py: fresh parties through the three adventures, and then through stocked dungeons.

Each adventure is one run of the playtest. Its threads are resolved if the party comes home. Whoever dies starts the
next adventure as he started this one, without its pay.
"""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace as with_fields
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from phantasie_tui.commands import interpreter
from phantasie_tui.commands.people.characters import spells_on_offer
from phantasie_tui.playtest.one_run import play_through
from phantasie_tui.rules.bookkeeping.experience import level_price
from phantasie_tui.rules.figures.bodies import roll_ratios
from phantasie_tui.rules.model.changes import replace
from phantasie_tui.rules.model.records import Area, Entry, Exit, Shop
from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.rules.model.spell_kinds import is_hostile
from phantasie_tui.rules.model.table import Group, Seat, Table
from phantasie_tui.rules.step import Step
from tests.support.game import Game
from tests.tools.fresh_party import CALLINGS, fresh_party

MAIN_TRACKS = {"Warrior": "one_handed", "Mage": "magic", "Thief": "thieving", "Priest": "magic"}
SUPPLIES = {"Potion of Healing": 2, "Day's Rations": 5, "Torch": 3}
ADVENTURES = ["Short Weight", "A Quarter Flat"]
ROOMS = [f"Room {n}" for n in range(1, 11)]
PARTIES, DUNGEONS = 8, 8


class Career:
    def __init__(self, game, number):
        self.game, self.number = game, number
        self.campaign = with_fields(game.campaign, settings=replace(game.campaign.settings, seed=number))
        step = Step(self.campaign)
        self.campaign = self.campaign.put(*(replace(w, ratio=roll_ratios(step.dice, step.rules)) for w in self.party()))

    def party(self):
        return [self.campaign.individuals[name] for name in CALLINGS]

    def do(self, command):
        self.campaign = interpreter.apply(self.game, interpreter.read_sentence(command), self.campaign).campaign

    def does(self, command):
        with suppress(Refusal):
            self.do(command)
            return True
        return False

    def move_to(self, world, party):
        """Seat a rested party at the entrance of another world."""
        entrance = next(area for area in world.areas if area.entrance)
        seats = tuple(Seat(name, "players", arrival=n) for n, name in enumerate(CALLINGS, 1))
        rested = (replace(who, wounds=0, spell_points_spent=0, hungry=False, burden=0, at="") for who in party)
        finds = (item for item in self.campaign.magic_items if item.name not in world.magic_items)
        table = Table(world.table.clock, here=Group(entrance.name, seats=seats))
        self.campaign = world.put(*rested, *finds).with_table(table)

    def play(self):
        """Return the run, what the threads paid a survivor, and the party as it goes on."""
        before = self.party()
        run = play_through(self.campaign, self.number)
        self.campaign = run.campaign
        for entry in self.campaign.shelf(Entry) if run.came_home else ():
            if entry.state == "open":
                self.do(f'resolve "{entry.name}"')
        gains = [
            self.campaign.individuals[name].experience - run.campaign.individuals[name].experience
            for name in run.survivors
        ]
        party = [self.campaign.individuals[who.name] if who.name in run.survivors else who for who in before]
        return run, fmean(gains or [0]), party

    def train_and_shop(self):
        """Buy every main level that can be had, a caster's highest attack, and supplies."""
        for name in CALLINGS:
            self.does(f"{name}: sell all treasure")
        self.does("share")
        for name, calling in CALLINGS.items():
            while self.does(f"{name}: train {MAIN_TRACKS[calling]}"):
                pass
            who = self.campaign.individuals[name]
            for good, wanted in SUPPLIES.items():
                if (short := wanted - sum(item.count for item in who.inventory if item.name == good)) > 0:
                    self.does(f'{name}: buy {short} "{good}"')
            attacks = (spell for spell in spells_on_offer(self.campaign, who) if is_hostile(spell) and spell.life)
            any(self.does(f'{name}: learn "{spell.name}"') for spell in attacks if spell.level > 1)
            self.does(f"{name}: change up")


def worlds(folder, dungeons):
    """Yield the name of each stage after the starter, and its campaign, with nobody in it."""
    for name in ADVENTURES:
        with Game.in_memory(Path(folder, name), "library") as game:
            game.do(f"adventure {name}")
            yield name, game.campaign
    with Game.in_memory(Path(folder, "dungeon"), "library") as game:
        town = Area("Town", entrance=True, shop=Shop(asks=100, pays=50), exits=(Exit("down", ROOMS[0]),))
        rooms = [Area(name, exits=(Exit("north", after),)) for name, after in pairwise(ROOMS)]
        empty = game.campaign.put(town, *rooms, Area(ROOMS[-1]))
    yield from ((f"Dungeon {n}", empty) for n in range(1, dungeons + 1))


def stages(game, number, later):
    """Yield each stage's name, the warrior's level and the price of his next, the run, and the threads' pay."""
    career, party = Career(game, number), None
    for n, (name, world) in enumerate([("The starter", None), *later]):
        if world:
            career.move_to(with_fields(world, settings=replace(world.settings, seed=100 * number + n)), party)
            career.train_and_shop()
            if name not in ADVENTURES:
                career.do("stock " + ", ".join(f'"{room}"' for room in ROOMS))
        level = career.party()[0].levels.one_handed
        run, threads, party = career.play()
        yield name, level, level_price(level + 1, career.campaign.rules), run, threads


def career(_, parties=PARTIES, dungeons=DUNGEONS):
    """Yield for each stage: level, survival, deaths, a survivor's pay, the threads' part, and adventures to a level."""
    played = defaultdict(list)
    with TemporaryDirectory() as folder, Game.in_memory(Path(folder, "starter"), "starter") as game:
        fresh_party(game)
        later = list(worlds(folder, dungeons))
        for number in range(parties):
            for name, *figures in stages(game, number, later):
                played[name].append(figures)
    for name, rows in played.items():
        levels, prices, runs, _ = zip(*rows, strict=True)
        lived = [(run.experience + threads, threads) for *_, run, threads in rows if run.survivors]
        pay, threads = map(fmean, zip(*lived or [(0, 0)], strict=True))
        deaths, pace = fmean(len(run.deaths) for run in runs), fmean(prices) / max(1, pay)
        survive = f"{len(lived)} of {len(runs)}"
        yield name, f"{fmean(levels):.1f}", survive, f"{deaths:.1f}", f"{pay:,.0f}", f"{threads:,.0f}", f"{pace:.1f}"
