"""Laying the areas out on a grid, from their exits. An exit that fits no grid takes the nearest free cell."""

from collections import deque
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from ...rules.campaign import Shelf, fold
from ...rules.exits import COMPASS, Way, ways_from
from ...rules.records import Area

Cell = tuple[int, int]
_LOOSE_TO_A_ROW = 4


class Layout(NamedTuple):
    cells: dict[str, Cell]  # by folded name
    areas: dict[Cell, str]


def _around(cell: Cell) -> Iterator[Cell]:
    x, y = cell
    yield cell
    for reach in count(1):
        ring = [(dx, dy) for dx in range(-reach, reach + 1) for dy in (-reach, reach)]
        ring += [(dx, dy) for dx in (-reach, reach) for dy in range(1 - reach, reach)]
        yield from ((x + dx, y + dy) for dx, dy in sorted(ring, key=lambda d: (abs(d[0]) + abs(d[1]), -d[0], -d[1])))


def _land(areas: Shelf[Area], start: Area, placed: dict[str, Cell]) -> dict[str, Cell]:
    """All that joins `start`. Compass exits are followed first, so that they get the cells that they point to."""
    cells, taken = {fold(start.name): (0, 0)}, {(0, 0)}
    straight: deque[Way] = deque()
    crooked: deque[Way] = deque()

    def note_ways(area: Area) -> None:
        for way in ways_from(areas, area):
            if fold(way.to) not in cells:
                (straight if way.direction in COMPASS else crooked).append(way)

    note_ways(start)
    while straight or crooked:
        way = (straight or crooked).popleft()
        key = fold(way.to)
        if key not in cells and key not in placed and way.to in areas:
            (x, y), (dx, dy) = cells[fold(way.start)], COMPASS.get(way.direction, (0, 0))
            wanted = x + dx, y + dy
            cells[key] = next(cell for cell in _around(wanted) if cell not in taken) if wanted in taken else wanted
            taken.add(cells[key])
            note_ways(areas[key])
    return cells


def lay_out(areas: Shelf[Area]) -> Layout:
    """Each land stands below the last, and the areas that join nothing come at the bottom."""
    placed: dict[str, Cell] = {}
    loose, bottom = [], 0
    for area in areas.sorted():
        if fold(area.name) not in placed:
            land = _land(areas, area, placed)
            if len(land) == 1:
                loose.append(fold(area.name))
                continue
            left, top = (min(cell[axis] for cell in land.values()) for axis in (0, 1))
            placed |= {key: (x - left, y - top + bottom) for key, (x, y) in land.items()}
            bottom += max(y for _, y in land.values()) - top + 2
    for n, key in enumerate([key for key in loose if key not in placed]):
        placed[key] = n % _LOOSE_TO_A_ROW, bottom + n // _LOOSE_TO_A_ROW
    return Layout(placed, {cell: key for key, cell in placed.items()})
