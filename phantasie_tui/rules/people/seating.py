"""Joining and leaving the table, and making numbered copies."""

from decimal import Decimal

from .. import events
from ..bookkeeping import timers
from ..bookkeeping.before_play import homes_of
from ..bookkeeping.equipment import kit
from ..bookkeeping.experience import withdraw_bounty
from ..bookkeeping.lists import home_side, seat_of, unseat
from ..bookkeeping.places import Place, floor, put_all_in
from ..bookkeeping.reminders import remind
from ..bookkeeping.turns import first_ready
from ..bookkeeping.whereabouts import areas_listing, move_out
from ..figures.bodies import body_of, roll_ratios
from ..goods import belongings
from ..goods.clearing_away import is_disposable
from ..goods.transfer import move_everything
from ..model import limits
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.records import ZERO, Individual, Species
from ..model.refusal import Refusal
from ..model.shelf import fold
from ..model.table import Seat, Side, Timer
from ..step import Step

INVISIBILITY = "Invisibility"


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
    from . import encounters  # imported late, to spare the first frame

    return encounters.with_treasure(step, who, species.treasure)


def numbered(campaign: Campaign, stem: str, count: int) -> list[str]:
    """Names that go on from the highest number in use, by the living, the dead or the unpaid."""
    if not 1 <= count <= limits.COPIES_AT_ONCE:
        raise Refusal(f"Copies come from 1 to the limit of {limits.COPIES_AT_ONCE} at a time, not {count:,}")
    stem = stem[: limits.NAME_LENGTH - 10]
    prefix = fold(stem) + " "
    unpaid = (fold(bounty.name) for bounty in campaign.table.bounties)
    broken = (fold(name) for file in campaign.individuals.broken for name in file.likely_names)
    taken = [*campaign.individuals.by_key, *campaign.seated_anywhere, *unpaid, *broken]
    endings = [key[len(prefix) :] for key in taken if key.startswith(prefix)]
    highest = max(map(int, filter(str.isdecimal, endings)), default=0)
    return [f"{stem} {highest + n}" for n in range(1, count + 1)]


def make_copies(step: Step, original: Individual | Species, count: int) -> list[str]:
    if isinstance(original, Species):
        names = numbered(step.campaign, original.name, count)
        step.put(*(replace(new_individual(step, name, original), copy_of=original.name) for name in names))
    else:
        stem = original.copy_of or original.name
        names = numbered(step.campaign, stem, count)
        fresh = replace(original, wounds=0, spell_points_spent=0, paid_for=False, player=False, own_dice=False)
        fresh = replace(
            fresh, namesake=False, surrendered=False, hired=False, burden=0, before_play=None, after_play=None
        )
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
        if step.individual(name).surrendered:
            step.change(name, surrendered=False)
        _hide_by_nature(step, name, side)
        seats.append(Seat(name, side, first_ready(step, name), arrival + n))
    if step.table.elsewhere:
        unseat(step, *names)
    step.change_group(seats=(*here.seats, *seats))
    _no_longer_absent(step, names)
    step.tell(events.Joined(names, side))
    for name in names:
        remind(step, name, "seated")


def _hide_by_nature(step: Step, name: str, side: Side) -> None:
    body = body_of(step.campaign, name)
    if body.has_trait("invisible") and body.alive:
        timers.end_on(step, name, lambda timer: timer.name == INVISIBILITY, quietly=True)
        timers.start(step, Timer(INVISIBILITY, "spell", (name,), special="hide"), None)
        step.change(name, hidden=True)
    elif side == "enemies" and (body.has_trait("ambushing") or body.has_trait("hiding")):
        step.change(name, hidden=True)


def _no_longer_absent(step: Step, names: list[str]) -> None:
    if step.table.absent:
        step.change_table(absent=tuple(name for name in step.table.absent if fold(name) not in map(fold, names)))


def leave(step: Step, *names: str) -> None:
    """Take individuals off the lists. Spells on them run on, but nothing will send them back to a list."""
    for name in names:
        timers.forget_home(step, seat_of(step.campaign, name).name)
    unseat(step, *names)


def stay_behind(step: Step, names: list[str]) -> None:
    """Leave individuals in the current area. They leave the table, and from now on live in the current area."""
    if names:
        leave(step, *names)
        _live_here(step, names)


def _live_here(step: Step, names: list[str]) -> None:
    area = step.campaign.area
    known = {fold(entry) for entry in area.individuals}
    step.change_area(area, individuals=(*area.individuals, *(n for n in names if fold(n) not in known)))


def remove(step: Step, name: str) -> None:
    """Take someone off the table and out of the split. A plain copy is gone for good, but not what he has come by."""
    was_ours = home_side(step.campaign, name) == "players"
    leave(step, name)
    bounty = withdraw_bounty(step, name)
    step.tell(events.Removed(name, bounty.value if bounty else 0))
    who = step.individual(name)
    if is_disposable(step.campaign, who):
        if body_of(step.campaign, name).alive:
            discard(step, who, floor(step.campaign))
        else:
            lots = belongings.to_keep(step.campaign, who)
            move_everything(step, Place(name), floor(step.campaign), "left behind")
            belongings.note_left(step, floor(step.campaign), lots)
            forget(step, name)
    elif not who.player and homes_of(step.campaign, name) and (was_ours or not areas_listing(step.campaign, name)):
        _live_here(step, [name])  # this one has come away with the party, so `reset` must not fetch him home


def discard(step: Step, who: Individual, ground: Place) -> None:
    """Forget a plain copy. What he had of the party's or the referee's, or had picked up, falls to the ground."""
    if lots := belongings.not_his_own(step.campaign, who):
        items, money = [item for lot in lots for item in lot.items], sum((lot.money for lot in lots), ZERO)
        put_all_in(step, ground, items, money)
        belongings.note_left(step, ground, [lot._replace(inside="") for lot in belongings.to_keep(step.campaign, who)])
        keepers = events.Keeper(who.name, who.name), events.Keeper(ground.owner, ground.owner)
        step.tell(events.Moved("left behind", *keepers, items, money))
    forget(step, who.name)


def forget(step: Step, name: str) -> None:
    """Delete an individual, with every trace of him on the table and in the areas."""
    timers.end_on(step, name, lambda _: True, quietly=True)
    unseat(step, name)
    step.change_table(tallies=tuple(tally for tally in step.table.tallies if fold(tally.name) != fold(name)))
    _no_longer_absent(step, [name])
    move_out(step, name)
    belongings.forget(step, step.individual(name))
    step.campaign = step.campaign.without(step.individual(name))
