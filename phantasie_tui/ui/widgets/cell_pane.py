"""A pane for a grid, where a row often changes in two places that are far apart: the edges of a blast."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import ne

from textual.geometry import Region

from ...drawing.rows import Row
from .pane import FramedPane


def _characters(row: Row) -> list[tuple[str, str]]:
    return [(character, look) for text, look in row for character in text]


def _runs(old: Row, new: Row, y: int) -> Iterator[Region]:
    x = 0
    for differs, run in groupby(map(ne, _characters(old), _characters(new))):
        length = len(list(run))
        if differs:
            yield Region(x, y, length, 1)
        x += length


class CellPane(FramedPane):
    """Repaints each run of changed characters by itself. Every character must be one column wide."""

    def changes(self, old: Sequence[Row], new: Sequence[Row]) -> list[Region]:
        pairs = enumerate(zip(old, new, strict=True))
        return [region for y, (was, now) in pairs if was != now for region in _runs(was, now, y)]
