"""Where a character stands and whom he sees, as far as he knows."""

from typing import NamedTuple

from ..rules.bookkeeping.separate_maps import as_known_to
from ..rules.figures.bodies import Body, body_of
from ..rules.figures.numbers import fighter_of
from ..rules.model.campaign import Campaign, remembered
from ..rules.model.grid_picture import Cell, cell_named
from ..rules.model.roads import grid_here
from ..rules.model.shelf import fold
from ..rules.model.table import Side
from .appearances import fight_in_sight, in_party, is_out_of_sight, public_name
from .beliefs import as_believed, with_the_invisible
from .in_sight import as_for, grid_for
from .view_types import Grid


class Seen(NamedTuple):
    """Someone in the party's sight."""

    name: str
    shown: str
    side: Side
    alive: bool
    at: Cell | None


class Viewpoint(NamedTuple):
    """A character's own view of things. `campaign` has his group at the table."""

    campaign: Campaign
    body: Body
    side: Side
    seen: tuple[Seen, ...]
    grid: Grid | None
    at: Cell | None
    fighting: bool  # as far as he can see
    is_up: bool
    can_act: bool
    friends: tuple[str, ...]  # the living, as he knows them, himself first
    foes: tuple[str, ...]


def viewpoint_of(campaign: Campaign, name: str) -> Viewpoint | None:
    """Return None for someone who is no character, or who has no seat in any group."""
    if not in_party(campaign, name) or not campaign.is_in_play(name):
        return None
    key = fold(name)
    seats = ((group, seat) for group in campaign.groups for seat in group.seats if fold(seat.name) == key)
    group, seat = next(seats, (None, None))
    if group is None or seat is None:
        return None
    there = with_the_invisible(as_for(as_known_to(campaign, group), group), name)
    fighter, seen, at = fighter_of(as_believed(there), name), _seen_by_the_party(there), cell_named(seat.at)
    body, grid = body_of(there, name), grid_for(there) if grid_here(there) else None
    if body.individual.hidden:
        seen += (Seen(body.name, public_name(there, body.individual), seat.side, body.alive, at),)
    is_up = group is campaign.table.here and fold(group.up) == key and fighter.able
    living = sorted((each for each in seen if each.alive), key=lambda each: each.name != body.name)
    friends = tuple(each.shown for each in living if each.side == seat.side)
    foes = tuple(each.shown for each in living if each.side != seat.side)
    at = at if grid else None
    return Viewpoint(there, body, seat.side, seen, grid, at, _fighting(there), is_up, fighter.able, friends, foes)


@remembered
def _fighting(campaign: Campaign) -> bool:
    return fight_in_sight(campaign, campaign.table.here)


@remembered
def _seen_by_the_party(campaign: Campaign) -> tuple[Seen, ...]:
    group, seen = campaign.table.here, []
    for seat in sorted(group.seats, key=lambda seat: (seat.arrival, seat.name)):
        body = body_of(campaign, seat.name) if campaign.is_in_play(seat.name) else None
        if body and not body.individual.hidden and not is_out_of_sight(campaign, group, body.name):
            shown = public_name(campaign, body.individual)
            seen.append(Seen(body.name, shown, seat.side, body.alive, cell_named(seat.at)))
    return tuple(seen)
