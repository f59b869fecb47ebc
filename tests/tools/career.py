"""The table `career` of balance.py: a fresh party through the three adventures, and then through stocked dungeons.

Each stage is played many times by the playtest, and the party goes on from the run of middling pay. Threads are
resolved if it comes home. Whoever dies goes on with the goods that he set out with, and experience is evened out.
"""

from contextlib import suppress
from itertools import pairwise, takewhile
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from phantasie_tui.commands import interpreter
from phantasie_tui.commands.language.shelves import shelf_of
from phantasie_tui.commands.people.characters import spells_on_offer
from phantasie_tui.playtest.one_run import play_through
from phantasie_tui.rules.bookkeeping.experience import level_price
from phantasie_tui.rules.model.changes import replace
from phantasie_tui.rules.model.dice import expression
from phantasie_tui.rules.model.records import Area, Entry, Exit, Role, Shop
from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.rules.model.table import Group, Seat, Table
from tests.support.game import Game
from tests.tools.fresh_party import CALLINGS, fresh_party

MAIN_TRACKS = {"Warrior": "one_handed", "Mage": "magic", "Thief": "thieving", "Priest": "magic"}
WEAPON_LEVEL = 2  # which is cheap, so the thief and the priest buy it first
SUPPLIES = {"Potion of Healing": 3, "Day's Rations": 5, "Torch": 3}
ARMOUR = ["Brigandine", "Mail Shirt", "Ring Mail"]  # the best first
ADVENTURES = ["Short Weight", "A Quarter Flat"]
ROOMS = [f"Room {n}" for n in range(1, 11)]
LAST_LEVEL = 10  # the hard dungeon is played anew until the warrior has it, and then another is stocked
RUNS, MOST_DUNGEONS = 24, 30


class Played(NamedTuple):
    pay: float  # experience a head
    threads: float  # their part of it
    deaths: int
    party: list
    magic_items: tuple


class Career:
    def __init__(self, game, campaign):
        self.game, self.campaign = game, campaign

    def party(self):
        return [self.campaign.individuals[name] for name in CALLINGS]

    def do(self, command):
        self.campaign = interpreter.apply(self.game, interpreter.read_sentence(command), self.campaign).campaign

    def does(self, command):
        with suppress(Refusal):
            self.do(command)
            return True
        return False

    def move_to(self, world, last):
        """Seat the party of the last run, rested, where a world's table stands. There it trains and shops."""
        seats = tuple(Seat(name, "players", arrival=n) for n, name in enumerate(CALLINGS, 1))
        rested = (replace(who, wounds=0, spell_points_spent=0, hungry=False, burden=0, at="") for who in last.party)
        finds = (item for item in last.magic_items if item.name not in world.magic_items)
        table = Table(world.table.clock, here=Group(world.area.name, seats=seats))
        self.campaign = world.put(*rested, *finds).with_table(table)
        self.train_and_shop()

    def play(self, number):
        run = play_through(self.campaign, number)
        after = Career(self.game, run.campaign)
        for entry in run.campaign.shelf(Entry) if run.came_home else ():
            if entry.state == "open":
                after.do(f'resolve "{entry.name}"')
        pay, threads = (
            after.experience() - self.experience(),
            after.experience() - Career(self.game, run.campaign).experience(),
        )
        party = [
            replace(
                after.campaign.individuals[who.name] if who.name in run.survivors else who,
                experience=who.experience + round(pay),
            )
            for who in self.party()
        ]
        return Played(pay, threads, len(run.deaths), party, tuple(run.campaign.magic_items))

    def experience(self):
        return fmean(who.experience for who in self.party())

    def level(self):
        return self.party()[0].levels.one_handed

    def measure(self, stage, runs):
        """Return a row of the table, and the middling run."""
        played = sorted((self.play(number) for number in range(runs)), key=lambda each: each.pay)
        lived = [each for each in played if each.deaths < len(CALLINGS)] or played
        pay, threads = fmean(each.pay for each in lived), fmean(each.threads for each in lived)
        survive, deaths = fmean(each.deaths < len(CALLINGS) for each in played), fmean(each.deaths for each in played)
        pace = level_price(self.level() + 1, self.campaign.rules) / max(1, pay)
        figures = f"{survive:.0%}", f"{deaths:.1f}", f"{pay:,.0f}", f"{threads:,.0f}", f"{pace:.1f}"
        return (stage, str(self.level()), *figures), lived[len(lived) // 2]

    def train_and_shop(self):
        """Buy levels, supplies, a caster's best attack and cure, and then better armour."""
        for name in CALLINGS:
            self.does(f"{name}: sell all treasure")
        self.does("share")
        for name, calling in CALLINGS.items():
            if calling != "Mage" and self.campaign.individuals[name].levels.one_handed < WEAPON_LEVEL:
                self.does(f"{name}: train one_handed")
            while self.does(f"{name}: train {MAIN_TRACKS[calling]}"):
                pass
            who = self.campaign.individuals[name]
            for good, wanted in SUPPLIES.items():
                if (short := wanted - sum(item.count for item in who.inventory if item.name == good)) > 0:
                    self.does(f'{name}: buy {short} "{good}"')
            self.replace_lost_arms(who)
            self.learn_a_spell(who, calling)
            self.buy_armour(who)
            self.does(f"{name}: change up")

    def learn_a_spell(self, who, calling):
        """Learn the highest spell of his calling that wounds or heals, if it is higher than any that he knows."""
        of_calling = shelf_of(self.campaign, Role)[calling].spells
        known = max((self.campaign.spells[name].level for name in who.spells), default=0)
        for spell in spells_on_offer(self.campaign, who):
            is_wanted = spell.name in of_calling and spell.level > known and expression(spell.effect.life_force).mean
            if is_wanted and self.does(f'{who.name}: learn "{spell.name}"'):
                return

    def replace_lost_arms(self, who):
        for arm in self.game.campaign.individuals[who.name].inventory:
            if arm.equipped and arm.type != "M" and all(item.name != arm.name for item in who.inventory):
                self.does(f'{who.name}: buy "{arm.name}" equipped')

    def buy_armour(self, who):
        worn = next(item.name for item in who.inventory if item.type == "M" and item.equipped)
        for armour in takewhile(worn.__ne__, ARMOUR):
            if self.does(f'{who.name}: buy "{armour}" equipped'):
                self.does(f'{who.name}: sell "{worn}"')
                return


def world_of(folder, adventure):
    with Game.in_memory(Path(folder, adventure), "library") as game:
        entrance = game.data(f"adventure {adventure}")["entrances"][0]
        return game.campaign.with_table(Table(game.campaign.table.clock, here=Group(entrance)))


def empty_dungeon(folder):
    """Return a world of a town, and a row of rooms below it."""
    town = Area("Town", shop=Shop(asks=100, pays=50), exits=(Exit("down", ROOMS[0]),))
    rooms = [Area(name, exits=(Exit("north", after),)) for name, after in pairwise(ROOMS)]
    with Game.in_memory(Path(folder, "dungeon"), "library") as game:
        return game.campaign.put(town, *rooms, Area(ROOMS[-1])).with_table(Table(here=Group(town.name)))


def career(_, runs=RUNS):
    """Yield for each stage: level, survival, deaths, the pay a head, the threads' part, and adventures to a level."""
    with TemporaryDirectory() as folder, Game.in_memory(Path(folder, "starter"), "starter") as game:
        fresh_party(game, ratio=70)
        party, empty = Career(game, game.campaign), empty_dungeon(folder)
        party.move_to(empty, Played(0, 0, 0, party.party(), ()))  # to shop in peace, since the starter opens in a fight
        party.campaign = game.campaign.put(*party.party())
        row, last = party.measure("The starter", runs)
        yield row
        for adventure in ADVENTURES:
            party.move_to(world_of(folder, adventure), last)
            row, last = party.measure(adventure, runs)
            yield row
        party.move_to(empty, last)
        for next_level in LAST_LEVEL, 0:
            unstocked = party.campaign
            for word in "fair", "hard":
                party.campaign = unstocked
                party.do("stock " + ", ".join(f'"{room}"' for room in ROOMS) + f" {word}")
                stocked = party.campaign
                row, last = party.measure(f"A {word} dungeon", runs)
                yield row
            for number in range(runs, runs + MOST_DUNGEONS):
                party.move_to(stocked, last)
                if party.level() >= next_level:
                    break
                last = party.play(number)
            party.move_to(empty, last)
