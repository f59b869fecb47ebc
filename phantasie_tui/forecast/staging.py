"""Setting up the fight that is to be forecast."""

from collections.abc import Sequence
from dataclasses import replace as with_fields
from random import Random

from ..rules.bookkeeping.lists import fight_is_on, living, seated
from ..rules.figures import inhabitants
from ..rules.model.campaign import Campaign
from ..rules.model.changes import replace
from ..rules.model.dice import Dice
from ..rules.model.records import Area, Individual, MagicItem, Species, Spell
from ..rules.model.refusal import Refusal
from ..rules.model.shelf import Shelf, fold
from ..rules.model.table import Group, Table, Timer
from ..rules.people import attitudes, encounters, seating
from ..rules.step import Step
from ..rules.world import travel
from ..rules.world.timekeeper import settle

_NO_PARTY = "A forecast needs a party: add players to the table first"


def fight_alone(campaign: Campaign) -> Campaign:
    """Return the fight on the table without the rest of the world, so that a large campaign slows nothing."""
    if not fight_is_on(campaign):
        raise Refusal("A forecast needs someone alive in each list: add players and enemies first")
    area, table = replace(campaign.area, wanderers=()), campaign.table
    present = {*campaign.seats, *map(fold, area.individuals)}

    def is_here(timer: Timer) -> bool:
        if timer.kind in ("event", "wander"):  # which only stop the clock for the referee
            return False
        return bool(present.intersection(map(fold, timer.targets))) or fold(timer.area) == fold(area.name)

    here = replace(table.here, area=area.name, seats=tuple(campaign.seats.values()), fled=())
    bodies = seated(campaign)
    shelves = dict(Campaign(campaign.rules).shelves)
    shelves[Individual], shelves[Area] = Shelf(body.individual for body in bodies), Shelf([area])
    shelves[Species] = Shelf(body.species for body in bodies)
    shelves[Spell], shelves[MagicItem] = campaign.spells, campaign.magic_items
    return with_fields(
        campaign,
        table=Table(table.clock, table.dice, here=here, timers=tuple(filter(is_here, table.timers))),
        shelves=shelves,
    )


def party_alone(campaign: Campaign, area: Area) -> Campaign:
    seats = tuple(seat for seat in campaign.table.here.seats if seat.side == "players")
    if not living(campaign, "players"):
        raise Refusal(_NO_PARTY)
    return with_fields(campaign, table=replace(campaign.table, here=Group(area.name, seats=seats), elsewhere=()))


def against_area(campaign: Campaign, area: Area) -> Campaign:
    """Return the party as it is now, facing those who are in an area."""
    step = Step(party_alone(campaign, area), anyway=True)
    travel.seat_those_here(step, inhabitants.waiting(step.campaign))
    settle(step)
    return step.campaign


def against_entries(party: Campaign, entries: Sequence[str], number: int) -> Campaign:
    """Return the party facing those of some entries, such as `Goblin x3`, and nobody else."""
    step = _rolling(party, number)
    step.change_area(party.area, individuals=tuple(entries))
    travel.seat_those_here(step, entries, "enemies")
    settle(step)
    return step.campaign


def against_draw(campaign: Campaign) -> Campaign:
    """Return the fight that the last draw would bring: with its hostile creatures, or with all if none is hostile."""
    if not living(campaign, "players"):
        raise Refusal(_NO_PARTY)
    step, drawn = _rolling(campaign, 0), campaign.table.drawn
    entries = encounters.list_creatures(step, campaign.area, drawn) if drawn else []
    hostile = attitudes.hostile(step.campaign)
    travel.seat_those_here(step, [entry for entry in entries if entry in hostile] or entries, "enemies")
    settle(step)
    return step.campaign


def _rolling(campaign: Campaign, number: int) -> Step:
    step = Step(campaign, anyway=True)
    step.dice = Dice(Random(f"{campaign.settings.seed}:copies:{number}").getrandbits(64), 0)
    return step


def against_copies(party: Campaign, original: Individual | Species, count: int, number: int) -> Campaign:
    """Return the party facing copies, which are rolled with dice that follow from the campaign's seed and a number."""
    step = _rolling(party, number)
    seating.seat(step, seating.make_copies(step, original, count), "enemies")
    settle(step)
    return step.campaign
