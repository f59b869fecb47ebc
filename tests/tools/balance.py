"""`python -m tests.tools.balance [TABLE ...]`: the figures of docs/reference/balance.md.

Every fight goes through the real rules, from a new starter campaign with a fresh party and a fixed seed.
"""

import sys
from dataclasses import replace as with_fields
from math import exp, log
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from phantasie_tui.rules import tactics
from phantasie_tui.rules.bookkeeping import equipment, experience, lists, timers
from phantasie_tui.rules.bookkeeping.turns import who_is_up
from phantasie_tui.rules.fight import combat
from phantasie_tui.rules.figures import inhabitants
from phantasie_tui.rules.figures.bodies import body_of
from phantasie_tui.rules.figures.numbers import fighter_of
from phantasie_tui.rules.grid.reach import in_reach
from phantasie_tui.rules.magic import casting
from phantasie_tui.rules.model.changes import replace
from phantasie_tui.rules.model.records import Individual
from phantasie_tui.rules.model.spell_kinds import is_hostile
from phantasie_tui.rules.model.table import Group, Table, Timer
from phantasie_tui.rules.model.values import Ratios
from phantasie_tui.rules.people import seating
from phantasie_tui.rules.step import Step
from phantasie_tui.rules.world import travel
from phantasie_tui.rules.world.timekeeper import batter_up, settle
from tests.support.game import Game
from tests.tools.beginners import encounters, peoples, purchases
from tests.tools.career import career
from tests.tools.fresh_party import CALLINGS, fresh_party

STARTERS_OWN = ["Aldric", "Mirelle", "Tam", "Brother Odo"]
GREAT = ["Hydra", "Lich", "Giant", "White Dragon", "Green Dragon", "Red Dragon"]
WAYS_IN = {"Snagtooth's Hall": "west", "The Barrow": "south", "Mirror Gallery": "south"}
POSITIONS = {  # in Snagtooth's Hall, for the warrior, the mage, the thief and the priest
    "Behind the doorway": ["e7", "c7", "d7", "e8"],
    "In the open": ["i7", "h6", "h7", "i8"],
}
MOST_TURNS = 5000
MOST_FOES = 60
MOST_HEROES = 40


def party_in(campaign):
    """Return the warrior, the mage, the thief and the priest: the starter's own, unless a fresh party replaces them."""
    return STARTERS_OWN if STARTERS_OWN[0] in campaign.individuals else list(CALLINGS)


def bare_table(campaign, trial, area="Withy Bridge"):
    """Return a step with nobody seated, and dice of its own for each trial."""
    settings = replace(campaign.settings, seed=trial)
    return Step(with_fields(campaign, settings=settings, table=Table(here=Group(area, came_by=WAYS_IN.get(area, "")))))


def can_fight(campaign, side):
    return any(fighter_of(campaign, body.name).able for body in lists.living(campaign, side))


def fight(step, opening=None):
    """Play to the end, and return whether the players won. They never flee, and `opening` may take a turn of theirs."""
    settle(step)
    for _ in range(MOST_TURNS):
        if not step.table.here.fighting:
            break
        step.events.clear()
        step.ticks = 0
        batter_up(step)
        if up := who_is_up(step.campaign):
            player = lists.seat_of(step.campaign, up.name).side == "players"
            if not (opening and opening(step, up.name)):
                move = tactics.propose(step.campaign, up.name, flees=not player, keeps_weapon=player)
                if move is None:
                    break
                tactics.play(step, up.name, move)
        settle(step)
    return can_fight(step.campaign, "players") and not lists.living(step.campaign, "enemies")


def meeting(campaign, trial, species, foes=1, heroes=4):
    """Return the party, with copies of its members in turn if it is to be larger, facing newly rolled foes."""
    step = bare_table(campaign, trial)
    extra = [seating.make_copies(step, step.individual(party_in(campaign)[n % 4]), 1)[0] for n in range(heroes - 4)]
    seating.seat(step, party_in(campaign) + extra, "players")
    seating.seat(step, seating.make_copies(step, campaign.species[species], foes), "enemies")
    return step


def armour_wins(campaign, armour, weapon, duels):
    """Return how often a man in armour beats his twin in none, over agility 56 to 95."""
    wins = 0
    for trial in range(duels):
        step = bare_table(campaign, trial)
        for name, side, goods in ("Ann", "players", [weapon, armour]), ("Bob", "enemies", [weapon]):
            twin = Individual(name, "Human", ratio=Ratios(70, 56 + trial % 40, 70, 70, 70, 70))
            step.put(replace(twin, inventory=equipment.kit(step, goods), tactics=replace(twin.tactics, flees_at=0)))
            seating.seat(step, [name], side)
        wins += fight(step)
    return wins / duels


def even_fight(campaign, species, fights):
    """Return how many of a species are an even match for four heroes, and what they pay.

    The odds rise after a win and fall after a loss, so they settle where half are won. Below one foe, the party grows
    instead. The first quarter of the fights is for finding the range, and is not counted. It is None for a species of
    which the most that are tried lose three times running.
    """
    worth = typical_value(campaign, species)
    odds, tried = min(max(400 / worth, 1), MOST_FOES), []
    for trial in range(fights):
        foes = max(1, round(odds))
        heroes = 4 if odds >= 1 else round(4 / odds)
        step = meeting(campaign, trial, species, foes, heroes)
        tried.append(log(foes * 4 / heroes))
        stride = 1.5 if trial < fights // 4 else 1.15
        odds = min(max(odds * stride if fight(step) else odds / stride, 4 / MOST_HEROES), MOST_FOES)
        if odds == MOST_FOES and tried[-3:] == [log(MOST_FOES)] * 3:
            return None
    count = exp(fmean(tried[fights // 4 :]))
    return count, count * worth


def typical_value(campaign, species):
    step = bare_table(campaign, 0)
    copies = seating.make_copies(step, campaign.species[species], 50)
    return fmean(experience.value(body_of(step.campaign, name), step.rules) for name in copies)


def opening_with(spell):
    """Return an opening in which the mage casts one spell whenever he can pay and its targets are free of it."""

    def opening(step, name):
        mage = step.individual(party_in(step.campaign)[1])
        if name != mage.name or mage.spell_points_spent + spell.level > 15:
            return False
        side = "enemies" if is_hostile(spell) else "players"
        free = [
            body.name
            for body in lists.living(step.campaign, side)
            if all(timer.name != spell.name for timer in step.campaign.timers_on(body.name))
        ]
        if free:
            casting.cast(step, name, spell, free[: spell.targets])
        return bool(free)

    return opening


def spell_wins(campaign, species, spell, fights):
    """Return how often the party beats one of a species when the mage has magic level 3 and that spell alone."""
    mage = campaign.individuals[party_in(campaign)[1]]
    campaign = campaign.put(replace(mage, spells=(spell.name,), levels=replace(mage.levels, magic=3)))
    return fmean(fight(meeting(campaign, trial, species), opening_with(spell)) for trial in range(fights))


def standing_fast(step, name):
    """Take the turn of a player who would walk, and parry instead, for as long as some foe has a blade in hand."""
    campaign = step.campaign
    foes = lists.living(campaign, "enemies")
    if lists.seat_of(campaign, name).side != "players" or not any(foe.weapon_type == "1" for foe in foes):
        return False
    move = tactics.propose(campaign, name, flees=False, keeps_weapon=True)
    closes_in = move and move.stance and move.stance.fighter.body.weapon_type != "4B"
    if move is None or move.walk or (closes_in and not in_reach(campaign, name, move.targets[0])):
        combat.parry(step, name)
    else:
        tactics.play(step, name, move)
    return True


def room(campaign, area, fights, torch=True, cells=()):
    """Return how often the fresh party wins in an area of the starter, and how many of them die on average.

    On a grid they come in by the usual way. With `cells`, they stand fast on those.
    """
    wins = deaths = 0
    for trial in range(fights):
        step = bare_table(campaign, trial, area)
        seating.seat(step, party_in(campaign), "players")
        for name, cell in zip(party_in(campaign), cells, strict=False):
            step.change_seat(name, at=cell)
        if torch:
            timers.start(step, Timer("Torch", "light", (party_in(campaign)[1],), special="light"), None)
        travel.seat_those_here(step, inhabitants.waiting(step.campaign))
        wins += fight(step, standing_fast if cells else None)
        deaths += sum(not body_of(step.campaign, name).alive for name in party_in(campaign))
    return wins / fights, deaths / fights


def armour(campaign):
    for name in "Leather Jerkin", "Ring Mail", "Full Plate":
        yield name, *(f"{armour_wins(campaign, name, weapon, 400):.0%}" for weapon in ("Long Sword", "Battle Axe"))


def pay(campaign):
    for species in campaign.species:
        if even := even_fight(campaign, species.name, 32):
            yield species.name, f"{even[0]:.2f}", f"{even[1]:.0f}"


def spells(campaign):
    lesser = [spell for spell in campaign.spells if spell.level <= 3 and is_hostile(spell)]
    for species in GREAT:
        chance, best = max((spell_wins(campaign, species, spell, 40), spell.name) for spell in lesser)
        yield species, best, f"{chance:.0%}"


def starter(campaign):
    for area in campaign.areas:
        if area.individuals and area.name != "Withy Bridge":
            wins, deaths = room(campaign, area.name, 60)
            yield area.name, f"{wins:.0%}", f"{deaths:.1f}"


def position(campaign):
    for name, cells in POSITIONS.items():
        wins, deaths = room(campaign, "Snagtooth's Hall", 60, cells=cells)
        yield name, f"{wins:.0%}", f"{deaths:.1f}"


def main(wanted):
    tables = {
        table.__name__: table
        for table in (career, armour, pay, spells, starter, position, encounters, purchases, peoples)
    }
    if unknown := set(wanted) - set(tables):
        sys.exit(f"There is no table called {min(unknown)}: choose from {', '.join(tables)}")
    with TemporaryDirectory() as folder, Game.new(Path(folder) / "starter", "starter") as game:
        fresh_party(game, ratio=70)
        for name in wanted or tables:
            print(f"\n{name}")
            for row in tables[name](game.campaign):
                print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
