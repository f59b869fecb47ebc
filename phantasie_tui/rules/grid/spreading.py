"""Spreading out over a grid step by step, as feet would, to learn what is near and what is connected."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..pictures import Cell
from .cells import feet

_STRAIGHT_FIRST = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))


class Reached(NamedTuple):
    cell: Cell
    steps: int
    before: Cell | None


def spread(ground: frozenset[Cell], starts: Iterable[Cell]) -> Iterator[Reached]:
    """Yield the starts, and then each cell of the ground that can be walked to, the nearest first."""
    queue = deque(Reached(cell, 0, None) for cell in starts)
    met = {each.cell for each in queue}
    while queue:
        yield (reached := queue.popleft())
        x, y = reached.cell
        for dx, dy in _STRAIGHT_FIRST:
            cell = x + dx, y + dy
            if cell in ground and cell not in met and (not (dx and dy) or {(x + dx, y), (x, y + dy)} <= ground):
                met.add(cell)
                queue.append(Reached(cell, reached.steps + 1, reached.cell))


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
