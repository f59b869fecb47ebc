"""What the party knows of a grid: each cell as it was when one of them last saw it.

`Area.seen` is that picture, with spaces for the unknown, compressed. While it is worked on, a picture is one whole
number with a byte for each cell, and so is a mask of cells, so that the largest grid takes microseconds to compare.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar, TypeVarTuple

from .. import events
from ..bookkeeping.separate_maps import as_known_to
from ..model.campaign import Campaign, remembered
from ..model.grid_picture import Cell, cell_named, packed, unpacked
from ..model.values import Facing
from ..step import Step
from .aiming import scanned_by
from .board import board_of, required_board
from .cells import CELL_FEET, FACINGS, around, feet, steps, towards
from .sight import is_all_lit, lights_for, sees_cell, visible_from
from .terrain import Terrain

T = TypeVar("T")
Given = TypeVarTuple("Given")

_MASKS_KEPT = 128
_WIDE_VIEW = 2000  # cells. For each so many in a view, a like look from one step further off is not taken


class _Look(NamedTuple):
    at: Cell
    facing: Facing
    lights: tuple[Cell, ...] | None  # None if the onlooker needs none


@remembered
def lookouts(campaign: Campaign) -> list[str]:
    """Return those on the grid whose eyes are the players': the characters, and the allies that they know."""
    standing, known = required_board(campaign).at, campaign.individuals.by_key
    return [
        who.name
        for key, seat in campaign.seats.items()
        if (who := known[key]).name in standing
        if who.player or (seat.side == "players" and not (who.hidden or who.alias))
    ]


@remembered
def party_sees(campaign: Campaign, cell: Cell) -> bool:
    return any(sees_cell(campaign, name, cell) for name in lookouts(campaign))


def is_sighted(campaign: Campaign, name: str) -> bool:
    """Return whether the party's eyes or a scan reach someone at the table. It does not ask whether he is hidden."""
    board, seat = board_of(campaign), campaign.seat(name)
    if board is None:
        return True
    cell = cell_named(seat.at) if seat else None
    return cell is not None and (party_sees(campaign, cell) or (name in board.at and scanned_by(campaign, "players")))


def note_seen(step: Step) -> None:
    """Add to the area's `seen` whatever the party sees now, or saw on a walk in this step."""
    campaign = as_known_to(step.campaign, step.table.here)
    if (board := board_of(campaign)) is None:
        return
    looks = [*_standing_looks(campaign), *_walking_looks(step)]
    if step.start.area is step.campaign.area and (before := board_of(step.start)) and before.terrain is board.terrain:
        looks += _standing_looks(step.start)  # no step has noted these if the files were written by hand
    rows = _after_looking(campaign, looks)
    if rows != unpacked(step.campaign.area.seen, len(rows[0]), len(rows)):
        step.change_area(step.campaign.area, seen=packed(rows))


@remembered
def known_rows(campaign: Campaign) -> tuple[str, ...]:
    """Return the grid as the party knows it. What they see now counts, even just after an edit by hand."""
    return _after_looking(campaign, _standing_looks(campaign))


def looking_ahead(campaign: Campaign) -> Iterator[None]:
    """Work out the party's views one by one, on a grid that no step has looked at, so that the first need not."""
    board = board_of(campaign)
    if board is None or _after_looking in board.terrain.memo:
        return
    radius = campaign.rules.grid.light_radius
    for look in _standing_looks(campaign):
        _seen_but_for_walls(board.terrain, look, radius)
        _view(board.terrain, look.at, _limit(look, radius))
        yield


def _standing_looks(campaign: Campaign) -> list[_Look]:
    board = required_board(campaign)
    if is_all_lit(campaign):
        return [_Look(board.at[name], board.facing[name], None) for name in lookouts(campaign)]
    return [_Look(board.at[name], board.facing[name], _lights_of(campaign, name)) for name in lookouts(campaign)]


def _lights_of(campaign: Campaign, name: str) -> tuple[Cell, ...] | None:
    lights = lights_for(campaign, name)
    return None if lights is None else tuple(lights)


def _walking_looks(step: Step) -> Iterator[_Look]:
    """Yield a look from each cell that one of the party walked through. His own light goes with him."""
    campaign, board = step.campaign, required_board(step.campaign)
    for walked in step.events:
        if not isinstance(walked, events.Walked) or walked.who not in lookouts(campaign):
            continue
        lights, ends_at = _lights_of(campaign, walked.who), board.at[walked.who]
        for last, cell in pairwise(walked.path):
            moved = lights and tuple(cell if light == ends_at else light for light in lights)
            yield _Look(cell, walked.facing or towards(last, cell), moved)


def _after_looking(campaign: Campaign, looks: Sequence[_Look]) -> tuple[str, ...]:
    terrain, radius = required_board(campaign).terrain, campaign.rules.grid.light_radius
    width, size = terrain.width, terrain.width * terrain.height
    rows = unpacked(campaign.area.seen, width, terrain.height)
    led_to, taken = terrain.memo.get(_after_looking, (None, ()))  # most of the party has not moved since last time
    fresh = [look for look in dict.fromkeys(looks) if look not in taken] if led_to == (rows, radius) else looks
    if not fresh:
        return rows
    known, real = _number(rows), _number(terrain.rows)
    if size < _WIDE_VIEW:  # no look is skipped, so the order is free. The widest leave others nothing to find
        fresh = sorted(
            fresh, key=lambda look: -((known ^ real) & _seen_but_for_walls(terrain, look, radius)).bit_count()
        )
    wide: list[tuple[_Look, int]] = []
    for look in dict.fromkeys(fresh):
        if any(look[1:] == other[1:] and steps(look.at, other.at) <= near for other, near in wide):
            continue
        news = (known ^ real) & _seen_but_for_walls(terrain, look, radius)
        if news:
            view, cells = _view(terrain, look.at, _limit(look, radius))
            known ^= news & view
            if cells >= _WIDE_VIEW and look.lights is None:
                wide.append((look, cells // _WIDE_VIEW))
    picture = known.to_bytes(size).decode()
    rows = tuple(picture[start : start + width] for start in range(0, size, width))
    terrain.memo[_after_looking] = (rows, radius), set(looks)
    return rows


def _limit(look: _Look, radius: int) -> float | None:
    """Return a distance beyond which nothing is lit, or None if the onlooker needs no light."""
    if look.lights is None:
        return None
    return max(radius, 2 * CELL_FEET) + max((feet(look.at, light) for light in look.lights), default=0)


def _number(rows: Iterable[str]) -> int:
    return int.from_bytes("".join(rows).encode())


def _mask(terrain: Terrain, cells: Iterable[Cell]) -> int:
    width, height = terrain.width, terrain.height
    mask = bytearray(width * height)
    for x, y in cells:
        if 0 <= x < width and 0 <= y < height:
            mask[y * width + x] = 0xFF
    return int.from_bytes(mask)


def _cached_on_terrain(work_out: Callable[[Terrain, *Given], T]) -> Callable[[Terrain, *Given], T]:
    """Keep the latest results on the terrain, so that they go when it does."""

    def recall(terrain: Terrain, *given: *Given) -> T:
        known: dict[tuple[*Given], T] = terrain.memo.setdefault(work_out, {})
        if given not in known:
            if len(known) >= _MASKS_KEPT:
                known.clear()
            known[given] = work_out(terrain, *given)
        return known[given]

    return recall


@_cached_on_terrain
def _view(terrain: Terrain, at: Cell, limit: float | None) -> tuple[int, int]:
    """Return the mask of the cells in sight, and how many they are."""
    cells = visible_from(terrain, at, limit)
    return _mask(terrain, cells), len(cells)


@_cached_on_terrain
def _seen_but_for_walls(terrain: Terrain, look: _Look, radius: int) -> int:
    """Return the mask of what facing and light let an onlooker see. It is quick, and often shows nothing new."""
    lit = -1 if look.lights is None else 0
    for light in look.lights or ():
        lit |= _view(terrain, light, radius)[0]
    return lit & ~_behind(terrain, look.at, look.facing) | _mask(terrain, [look.at, *around(look.at)])


def _behind(terrain: Terrain, at: Cell, facing: Facing) -> int:
    """Return the mask of the quarter behind an onlooker, a row at a time."""
    if not facing:
        return 0
    (x, y), (across, down), width = at, FACINGS[facing], terrain.width
    rows = []
    for row in range(terrain.height):
        back, aside = (y - row) * down, 0 if down else abs(row - y)
        first, last = {0: (x - back, x + back), 1: (0, x - aside), -1: (x + aside, width - 1)}[across]
        run = b"\xff" * (min(last, width - 1) - max(first, 0) + 1) if back >= 0 else b""
        rows.append((bytes(min(max(first, 0), width)) + run).ljust(width, b"\0"))
    return int.from_bytes(b"".join(rows))
