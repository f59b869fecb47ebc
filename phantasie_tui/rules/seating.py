"""Joining and leaving the table, and making numbered copies."""

from decimal import Decimal

from . import events, limits, timers
from .campaign import Campaign
from .changes import replace
from .equipment import kit
from .experience import withdraw_bounty
from .individuals import body_of, roll_ratios
from .lists import seat_of, unseat
from .places import Place, floor
from .records import Individual, Species
from .refusal import Refusal
from .reminders import remind
from .shelf import fold
from .step import Step
from .table import Seat, Side
from .transfer import move_everything
from .turns import first_ready


def new_individual(step: Step, name: str, species: Species) -> Individual:
    """A member of a species with rolled ratios and its usual levels, spells, money and equipment."""
    who = Individual(
        name,
        species=species.name,
        ratio=roll_ratios(step.dice, step.rules),
        levels=species.levels,
        spells=species.spells,
        money=Decimal(step.amount(species.money, "money")),
        inventory=kit(step, species.equipment),
    )
    if not species.treasure:
        return who
    from . import bringing  # which the first frame does without

    return bringing.with_treasure(step, who, species.treasure)


def numbered(campaign: Campaign, stem: str, count: int) -> list[str]:
    """Names that go on from the highest number in use, by the living, the dead or the unpaid."""
    if not 1 <= count <= limits.COPIES_AT_ONCE:
        raise Refusal(f"Copies come from 1 to the limit of {limits.COPIES_AT_ONCE} at a time, not {count:,}")
    stem = stem[: limits.NAME_LENGTH - 10]
    prefix = fold(stem) + " "
    unpaid = (fold(bounty.name) for bounty in campaign.table.bounties)
    broken = (fold(name) for file in campaign.individuals.broken for name in file.likely_names)
    taken = [*campaign.individuals.by_key, *campaign.seated_anywhere, *unpaid, *broken]
    endings = (key[len(prefix) :] for key in taken if key.startswith(prefix))
    highest = max((int(ending) for ending in endings if ending.isdecimal()), default=0)
    return [f"{stem} {highest + n}" for n in range(1, count + 1)]


def make_copies(step: Step, original: Individual | Species, count: int) -> list[str]:
    if isinstance(original, Species):
        names = numbered(step.campaign, original.name, count)
        step.put(*(replace(new_individual(step, name, original), copy_of=original.name) for name in names))
    else:
        stem = original.copy_of or original.name
        names = numbered(step.campaign, stem, count)
        fresh = replace(original, wounds=0, spell_points_spent=0, paid_for=False, player=False, own_dice=False)
        fresh = replace(fresh, namesake=False, surrendered=False, hired=False, before_play=None, after_play=None)
        step.put(*(replace(fresh, name=name, copy_of=stem) for name in names))
    return names


def seat(step: Step, names: list[str], side: Side) -> None:
    """Seat individuals in a list. Newcomers go to the bottom of the list, and change nobody's turn."""
    here = step.table.here
    if len(here.seats) + len(names) > limits.SEATS:
        raise Refusal(f"The table holds no more than the limit of {limits.SEATS} individuals")
    arrival = max((seat.arrival for seat in here.seats), default=0)
    seats = []
    for n, name in enumerate(names, 1):
        if taken := step.campaign.seat(name):
            raise Refusal(f"{name} is among the {taken.side} already: side changes that, and x1 adds a copy")
        species = step.individual(name).species
        if species:
            step.require(species in step.campaign.species, f"{name}'s species, {species}, does not exist")
        unseat(step, name)  # from any other group
        step.change(name, surrendered=False)
        if side == "enemies" and step.rules.full_tactics and body_of(step.campaign, name).has_trait("ambushing"):
            step.change(name, hidden=True)
        seats.append(Seat(name, side, first_ready(step, name), arrival + n))
    step.change_group(seats=(*here.seats, *seats))
    step.tell(events.Joined(names, side))
    for name in names:
        remind(step, name, "seated")


def leave(step: Step, name: str) -> None:
    """Get up from the table. Spells on him run on, but nothing will send him back to a list."""
    timers.put_in_list(step, name, seat_of(step.campaign, name).side)
    unseat(step, name)


def stay_behind(step: Step, names: list[str]) -> None:
    """Leave individuals in the current area. They leave the table, and from now on live in the current area."""
    for name in names:
        leave(step, name)
    area = step.campaign.area
    known = {fold(entry) for entry in area.individuals}
    step.change_area(area, individuals=(*area.individuals, *(n for n in names if fold(n) not in known)))


def remove(step: Step, name: str) -> None:
    """Take him off the table and out of the split. A copy is gone for good; a dead one's goods stay."""
    leave(step, name)
    bounty = withdraw_bounty(step, name)
    step.tell(events.Removed(name, bounty.value if bounty else 0))
    if step.individual(name).copy_of:
        if not body_of(step.campaign, name).alive:
            move_everything(step, Place(name), floor(step.campaign), "left behind")
        forget(step, name)


def forget(step: Step, name: str) -> None:
    """Delete an individual, with every trace of him on the table and in the areas."""
    timers.end_on(step, name, lambda _: True, quietly=True)
    unseat(step, name)
    step.change_table(tallies=tuple(tally for tally in step.table.tallies if fold(tally.name) != fold(name)))
    move_out(step, name)
    step.campaign = step.campaign.without(step.individual(name))


def move_out(step: Step, name: str) -> None:
    """Take him off every area's list. He no longer lives in any area."""
    step.campaign.areas.require_whole(mentioning=name)
    for area in step.campaign.areas:
        if area.individuals and fold(name) in map(fold, area.individuals):
            step.change_area(area, individuals=tuple(e for e in area.individuals if fold(e) != fold(name)))
