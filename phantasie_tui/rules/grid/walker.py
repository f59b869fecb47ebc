"""The rule of a walk: the quickest way, cut short by the stride and by whoever holds a line.

It asks nothing of the campaign, so it serves the real grid and a player's map alike.
"""

from collections.abc import Collection, Iterable, Iterator, Set
from itertools import islice, pairwise, takewhile

from ..model.grid_picture import Cell
from .cells import CELL_FEET, around, feet, line, steps, towards
from .pathfinding import STRAIGHT, Ground, Search
from .reach import reaches

# What a cell adds to the cost of a way, in half cells: so far round the walker would go to keep out of it.
_TOLL_BESIDE_A_FOE = 6 * STRAIGHT
_TOLL_IF_BLOCKED = 40 * STRAIGHT
_LONGEST_STRIDE = 1000  # feet


class Walker:
    """What one individual knows of the grid. `holders` are the cells of the foes who stop whoever comes beside them."""

    def __init__(
        self,
        ground: Ground,
        at: Cell,
        stride: float,
        taken: Collection[Cell],
        foes: Set[Cell],
        holders: Iterable[Cell],
        dangers: Set[Cell],
    ) -> None:
        self.ground, self.at, self.stride, self.dangers = ground, at, stride, dangers
        self.taken, self.foes = set(taken) - {at}, foes
        self.held = {cell for foe in holders for cell in self.beside(foe)}

    def beside(self, cell: Cell) -> list[Cell]:
        terrain = self.ground.terrain
        known: dict[Cell, list[Cell]] = terrain.memo.setdefault("beside", {})
        if cell not in known:
            known[cell] = [each for each in around(cell) if not terrain.cuts_corner(cell, each)]
        return known[cell]

    def search(self, closed: int = _TOLL_IF_BLOCKED) -> Search:
        tolls = dict.fromkeys(self.held, min(closed, _TOLL_BESIDE_A_FOE))
        tolls |= dict.fromkeys(self.foes | (self.held & self.taken), closed)
        tolls |= dict.fromkeys(self.dangers, _TOLL_IF_BLOCKED)
        tolls.pop(self.at, None)
        return Search(self.ground, self.at, tolls)

    def near(self, search: Search) -> Iterator[Cell]:
        """Yield the cells that one stride might reach, the nearest first."""
        most = min(self.stride, _LONGEST_STRIDE) * STRAIGHT * self.ground.rough_factor / CELL_FEET
        return (cell for cell, _ in takewhile(lambda found: found[1] <= most, search.cells()))

    def covers(self, way: list[Cell]) -> list[Cell]:
        """Return as much of a way as one walk covers."""
        path: list[Cell] = []
        covered, stride, can_stop_at = 0.0, self.stride, self.ground.can_stop_at
        for cell, to in pairwise([self.at, *way]):
            covered += feet(cell, to)
            if to in self.foes or (covered > stride and any(map(can_stop_at, path))):
                break
            path.append(to)
            if to in self.held and can_stop_at(to):
                break
        while path and (path[-1] in self.taken or not can_stop_at(path[-1])):
            path.pop()
        return path

    def places_to_reach(self, mark: Cell, length: int) -> frozenset[Cell]:
        terrain = self.ground.terrain
        length = min(length, max(terrain.width, terrain.height))
        span = range(-length, length + 1)
        square = ((mark[0] + x, mark[1] + y) for x in span for y in span if x or y)
        near = self.beside(mark) if length == 1 else (each for each in square if reaches(terrain, each, mark, length))
        return frozenset(filter(self.ground.can_stop_at, near))

    def way_up_to(self, mark: Cell, places: frozenset[Cell]) -> list[Cell]:
        """Return the way to one of the places round a mark, or to wait behind those who stand in them."""
        free = places - self.taken - {self.at}
        way = self.search().quickest(free - self.dangers or free, mark) if free else None
        return way or self.search(closed=0).quickest(places, mark) or []

    def way_through(self, corners: list[Cell]) -> list[Cell]:
        """Return the straight lines from corner to corner, as far as the ground allows and none crosses another."""
        way = {self.at: None}
        legs = (islice(line(a, b), steps(a, b)) for a, b in pairwise([self.at, *corners]))
        for cell in (cell for leg in legs for cell in leg):
            if cell in way or cell not in dict(self.ground.steps_from(next(reversed(way)))):
                break
            way[cell] = None
        return list(way)[1:]


def corners_of(start: Cell, path: Iterable[Cell]) -> list[Cell]:
    """Return the cells at which a path turns, and its last."""
    cells = [start, *path]
    turns = (b for a, b, c in zip(cells, cells[1:], cells[2:], strict=False) if towards(a, b) != towards(b, c))
    return [*turns, cells[-1]]
