"""What a fresh party meets, buys and is born as: the tables `encounters`, `purchases` and `peoples` of balance.py."""

from dataclasses import replace as with_fields
from functools import cache
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from phantasie_tui.commands.people.characters import first_spells
from phantasie_tui.forecast.beginners import worths
from phantasie_tui.forecast.one_fight import play
from phantasie_tui.rules.bookkeeping.equipment import counted_people, kit, with_equipped
from phantasie_tui.rules.figures.bodies import TRACK_OF_TYPE, body_of, roll_ratios
from phantasie_tui.rules.model.changes import replace
from phantasie_tui.rules.model.records import RandomTable
from phantasie_tui.rules.model.table import Table
from phantasie_tui.rules.people import characters, seating
from phantasie_tui.rules.people.attitudes import attitude_of
from phantasie_tui.rules.random_tables.drawing import draw
from phantasie_tui.rules.step import Step
from tests.support.game import Game
from tests.tools.fresh_party import CALLINGS, fresh_party

ORCS = 9  # whom a fresh party beats about one time in three
EASY_COUNTRY = ["Road Encounters", "Forest Encounters", "Moor Encounters"]
BEST_GOODS = ["Falchion", "Great Sword", "Pole Axe", "Ring Mail", "Brigandine"]
OWN_CALLINGS = {"Human": "Warrior", "Dwarf": "Warrior", "Elf": "Archer", "Halfling": "Thief", "Gnome": "Mage"}


@cache
def party(ratio=None):
    """Return a new campaign with a fresh party in it."""
    with TemporaryDirectory() as folder, Game.in_memory(Path(folder, "fresh"), "library") as game:
        fresh_party(game, ratio)
        return game.campaign


def with_dice_for(campaign, trial):
    return Step(with_fields(campaign, settings=replace(campaign.settings, seed=trial)))


def facing(campaign, trial, foes):
    """Return how a fight ends against so many newly rolled of each species. The players never flee."""
    step = with_dice_for(campaign, trial)
    for species, count in foes.items():
        seating.seat(step, seating.make_copies(step, campaign.species[species], count), "enemies")
    return play(step.campaign, trial, fresh=True)


def wins(campaign, fights):
    return fmean(facing(campaign, trial, {"Orc": ORCS}).beaten == "enemies" for trial in range(fights))


def with_levels(campaign, levels):
    """Return the party with more levels each: of magic for the mage, and of the weapon in hand for the rest."""
    for name, calling in CALLINGS.items():
        who = campaign.individuals[name]
        track = "magic" if calling == "Mage" else TRACK_OF_TYPE[body_of(campaign, name).weapon_type]
        campaign = campaign.put(replace(who, levels=replace(who.levels, **{track: who.levels.of(track) + levels})))
    return campaign


# Encounters


def wiped_out(table, fights):
    """Return the share of a table's hostile draws in which a fresh party is beaten."""
    lost, trial = [], 0
    while len(lost) < fights:
        trial += 1
        campaign = rolled_party(trial)
        brought = draw(with_dice_for(campaign, trial), campaign.shelf(RandomTable)[table]).brought
        foes = {name: int(count or 1) for name, count in (counted_people(campaign, entry) for entry in brought.who)}
        if any(attitude_of(campaign, campaign.species[name]) == "hostile" for name in foes):
            lost.append(facing(campaign, trial, foes).beaten == "players")
    return fmean(lost)


def rolled_party(trial):
    """Return the fresh party with ratios of the trial's own."""
    step = with_dice_for(party(), -1 - trial)
    for name in CALLINGS:
        step.put(replace(step.individual(name), ratio=roll_ratios(step.dice, step.rules)))
    return step.campaign


def encounters(_):
    for table in party().shelf(RandomTable).sorted():
        if table.name.endswith("Encounters"):
            yield table.name, f"{wiped_out(table.name, 300 if table.name in EASY_COUNTRY else 40):.1%}"


# Purchases


def with_purchase(campaign, name, count=1):
    """Return the party with so many of something each, equipped if it can be."""
    items = kit(Step(campaign), [f"{name} x{count}"])
    for who in map(campaign.individuals.get, CALLINGS):
        inventory = (*who.inventory, *(replace(item, equipped=False) for item in items))
        if items[0].equipped:
            inventory = with_equipped(inventory, len(who.inventory))
        campaign = campaign.put(replace(who, inventory=inventory))
    return campaign


def magic_within_reach(campaign):
    """Yield each magic item that the starting money buys, and how many of it are of use to one man."""
    for item in campaign.magic_items.sorted():
        if count := int(campaign.rules.starting_money // item.value):
            yield item.name, count if item.charges else 1


def purchases(_):
    campaign = party(ratio=70)
    for levels in 0, 2, 3:
        yield f"{levels} levels", f"{wins(with_levels(campaign, levels), 200):.0%}"
    for name, count in *magic_within_reach(campaign), *((name, 1) for name in BEST_GOODS):
        yield f"{name} x{count}", f"{wins(with_purchase(campaign, name, count), 30):.0%}"


# Species


def beats_an_orc(species, calling, fights):
    """Return how often a newly rolled beginner beats one orc."""
    campaign = with_fields(party(), table=Table())
    role, spells = next(each for each in first_spells(campaign).items() if each[0].name == calling)
    won = 0
    for trial in range(fights):
        step = with_dice_for(campaign, -1 - trial)
        characters.make(step, "Ann", campaign.species[species], roll_ratios(step.dice, step.rules), role, spells)
        won += facing(step.campaign, trial, {"Orc": 1}).beaten == "enemies"
    return won / fights


def peoples(_):
    campaign = party()
    for species in characters.peoples(campaign):
        worth = worths(campaign, first_spells(campaign), species)
        calling = OWN_CALLINGS.get(species.name, "Warrior")
        wins_of = (f"{beats_an_orc(name, calling, 400):.0%}" for name in (species.name, "Human"))
        yield species.name, calling, f"{worth[calling]:.1f}", *wins_of
