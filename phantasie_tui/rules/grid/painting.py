"""Painting on an area's grid, which `reset` keeps. What the paint covers is left to `moving_aside.py`."""

from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import Literal

from .. import events
from ..model.changes import replace
from ..model.grid_picture import ROCK, Cell, cell_name, rows_of
from ..model.records import Area
from ..model.refusal import Refusal
from ..model.shelf import fold
from ..step import Step
from .cells import line, steps
from .laying import require_within_limit, rewrite

Stroke = Literal["line", "filled", "hollow"]


def cells_of_stroke(start: Cell, end: Cell, stroke: Stroke) -> list[Cell]:
    if stroke == "line":
        return [start, *islice(line(start, end), steps(start, end))]
    (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    cells = product(range(left, right + 1), range(top, bottom + 1))
    return [(x, y) for x, y in cells if stroke == "filled" or x in (left, right) or y in (top, bottom)]


def paint(step: Step, area: Area, symbol: str, start: Cell, end: Cell, stroke: Stroke) -> None:
    """Paint a cell, a line or a rectangle. Past the right or the bottom edge, the grid grows with rock."""
    if min(start[1], end[1]) < 0:
        raise Refusal("Rows are numbered from 1")
    require_within_limit(max(start[0], end[0]) + 1, max(start[1], end[1]) + 1)
    cells = cells_of_stroke(start, end, stroke)
    rewrite(step, area, lambda old: replace(old, grid="".join(_painted(rows_of(old.grid), symbol, cells))))
    _stop_regrowing(step, area, set(map(cell_name, cells)))
    if step.campaign.areas[area.name] != area:
        step.tell(events.Painted(area.name, symbol, cell_name(start), cell_name(end), len(cells)))


def _stop_regrowing(step: Step, area: Area, cells: set[str]) -> None:
    timers = (
        replace(timer, cells=tuple(cell for cell in timer.cells if cell not in cells))
        if timer.kind == "wall" and fold(timer.area) == fold(area.name)
        else timer
        for timer in step.table.timers
    )
    step.change_table(timers=tuple(timer for timer in timers if timer.kind != "wall" or timer.cells))


def _painted(rows: tuple[str, ...], symbol: str, cells: Iterable[Cell]) -> Iterator[str]:
    painted = set(cells)
    width = max(len(rows[0]) if rows else 0, *(x + 1 for x, _ in painted))
    for y in range(max(len(rows), *(y + 1 for _, y in painted))):
        row = (rows[y] if y < len(rows) else "").ljust(width, ROCK)
        yield "".join(symbol if (x, y) in painted else old for x, old in enumerate(row)) + "\n"
