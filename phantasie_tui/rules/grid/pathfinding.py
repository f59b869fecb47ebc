"""Searching a terrain on foot: for the quickest way, and for what is near and what is connected.

Costs are in half cells: 2 straight, and 3 diagonally.
"""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from heapq import heappop, heappush
from typing import NamedTuple

from ..model.grid_picture import LOW, ROUGH, UNKNOWN, Cell
from .cells import around, feet
from .terrain import Terrain

STRAIGHT, DIAGONAL = 2, 3
_ANSWERS_KEPT = 512  # `next`, the top line and the move all ask the same, and so do the fights of a forecast


class Ground(NamedTuple):
    """The terrain as one walker finds it."""

    terrain: Terrain
    locked: frozenset[Cell]
    rough_factor: int
    too_tall_for_gaps: bool
    flies: bool = False
    passes_walls: bool = False

    def steps_from(self, cell: Cell) -> list[tuple[Cell, int]]:
        terrain = self.terrain
        if self.passes_walls:
            return [
                (to, self.cost(cell, to)) for to in around(cell) if terrain.has(to) and terrain.symbol(to) != UNKNOWN
            ]
        return [
            (to, self.cost(cell, to))
            for to in around(cell)
            if to in terrain.walkable or (self.flies and terrain.symbol(to) == LOW)
            if to not in self.locked and not terrain.cuts_corner(cell, to)
            if not (self.too_tall_for_gaps and self._is_a_gap(to))
        ]

    def cost(self, cell: Cell, to: Cell) -> int:
        length = DIAGONAL if cell[0] != to[0] and cell[1] != to[1] else STRAIGHT
        return length * self.rough_factor if self.terrain.symbol(to) == ROUGH and not self.flies else length

    def can_stop_at(self, cell: Cell) -> bool:
        """Only a flier stops over a fence. Nobody stops within a wall, or in a door that he has not opened."""
        if cell not in self.terrain.walkable:
            return self.flies and self.terrain.symbol(cell) == LOW
        return not (self.passes_walls and self.terrain.is_wall(cell))

    def _is_a_gap(self, cell: Cell) -> bool:
        (x, y), wall = cell, self.terrain.is_wall
        return (wall((x - 1, y)) and wall((x + 1, y))) or (wall((x, y - 1)) and wall((x, y + 1)))


class Search:
    """`tolls` are what it costs the walker, over and above the step, to go on from a cell."""

    def __init__(self, ground: Ground, start: Cell, tolls: Mapping[Cell, int]) -> None:
        self._ground, self._start, self._tolls = ground, start, tolls
        self._came_from: dict[Cell, Cell] = {}
        self._memo = ground.terrain.memo.setdefault(ground[1:], {"steps": {}, "closed_off": [], "answers": {}})

    def cells(self, aim: Cell | None = None) -> Iterator[tuple[Cell, int]]:
        """Yield each cell that the walker can get to and its cost: the nearest first, or those on the way to `aim`."""
        known: dict[Cell, list[tuple[Cell, int]]] = self._memo["steps"]
        best, queue, tolls = {self._start: 0}, [(0, 0, 0, self._start)], self._tolls
        (aim_x, aim_y), came_from = aim or (0, 0), self._came_from
        while queue:
            _, _, cost, cell = heappop(queue)
            if cost > best[cell]:
                continue
            yield cell, cost
            if (onward := known.get(cell)) is None:
                onward = known[cell] = self._ground.steps_from(cell)
            cost += tolls.get(cell, 0)
            for to, length in onward:
                total, so_far = cost + length, best.get(to)
                if so_far is None or total < so_far:
                    best[to], came_from[to] = total, cell
                    across, down = abs(to[0] - aim_x), abs(to[1] - aim_y)
                    left = 0 if aim is None else 2 * across + down if across > down else 2 * down + across
                    heappush(queue, (total + left, left, total, to))
        if len(best) > 1:
            self._memo["closed_off"][:] = [*self._memo["closed_off"][-3:], best.keys()]

    def path_to(self, cell: Cell) -> list[Cell]:
        """Return the way to a cell that `cells` has yielded, without the start."""
        path = []
        while cell != self._start:
            path.append(cell)
            cell = self._came_from[cell]
        return path[::-1]

    def quickest(self, goals: Collection[Cell], aim: Cell) -> list[Cell] | None:
        """Return the way to the first of some cells around `aim`, or None if there is no way."""
        question = self._start, frozenset(self._tolls.items()), frozenset(goals), aim
        answers: dict[object, list[Cell] | None] = self._memo["answers"]
        if question not in answers:
            if len(answers) >= _ANSWERS_KEPT:
                answers.clear()
            answers[question] = self._quickest(goals, aim)
        return answers[question]

    def _quickest(self, goals: Collection[Cell], aim: Cell) -> list[Cell] | None:
        for region in self._memo["closed_off"]:  # so that a hopeless search goes through the whole grid only once
            if self._start in region and not any(goal in region for goal in goals):
                return None
        for cell, _ in self.cells(aim):
            if cell in goals:
                return self.path_to(cell)
        return None


class Reached(NamedTuple):
    cell: Cell
    steps: int
    before: Cell | None


def spread(ground: Set[Cell], starts: Iterable[Cell]) -> Iterator[Reached]:
    """Yield the starts, and then each cell of the ground that can be walked to, the nearest first."""
    queue = deque(Reached(cell, 0, None) for cell in starts)
    met = {each.cell for each in queue}
    while queue:
        yield (reached := queue.popleft())
        x, y = here = reached.cell
        e, w, s, n = x + 1, x - 1, y + 1, y - 1
        for cell in (e, y), (w, y), (x, s), (x, n), (e, s), (e, n), (w, s), (w, n):  # the straight steps first
            if cell not in met and cell in ground:
                is_straight = cell[0] == x or cell[1] == y
                if is_straight or ((cell[0], y) in ground and (x, cell[1]) in ground):
                    met.add(cell)
                    queue.append(Reached(cell, reached.steps + 1, here))


def largest_part(ground: frozenset[Cell]) -> frozenset[Cell]:
    """Return the largest part of the ground that is connected."""
    left, largest = set(ground), frozenset[Cell]()
    for cell in sorted(ground):
        if cell in left and len(left) > len(largest):
            part = frozenset(reached.cell for reached in spread(ground, [cell]))
            left -= part
            largest = max(largest, part, key=len)
    return largest


def way_between(ground: frozenset[Cell], start: Cell, goal: Cell) -> list[Cell]:
    """Return a way of the fewest steps between two connected cells, with both its ends."""
    before: dict[Cell, Cell | None] = {}
    for reached in spread(ground, [goal]):
        before[reached.cell] = reached.before
        if reached.cell == start:
            break
    way = [start]
    while following := before[way[-1]]:
        way.append(following)
    return way


def middle_of(cells: Iterable[Cell]) -> Cell:
    """Return the one of the cells that is nearest to their centre."""
    every = sorted(cells)
    centre = sum(x for x, _ in every) // len(every), sum(y for _, y in every) // len(every)
    return min(every, key=lambda cell: feet(cell, centre))
