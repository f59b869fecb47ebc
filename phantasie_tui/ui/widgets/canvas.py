"""The Textual widget that shows the console's rows. It repaints only the cells that changed."""

from collections.abc import Callable
from typing import ClassVar

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from ...drawing.rows import LOOKS, Row


def _same_cells(old: Row, new: Row) -> int:
    """How many cells two rows share at the start."""
    cells = 0
    for was, now in zip(old, new, strict=False):
        if was != now:
            break
        cells += cell_len(now[0])
    return cells


class Seam(Widget):
    """Lies unseen beneath the canvas. Textual repaints a row from the nearest widget's edge, so edges save bytes."""


class Canvas(Widget):
    COMPONENT_CLASSES: ClassVar[set[str]] = set(LOOKS)
    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[int, int], list[Row]]) -> None:
        super().__init__()
        self._draw = draw
        self._rows: list[Row] = []
        self._drawn_for = (0, 0)
        self._looks: dict[str, Style] = {}

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._looks.clear()

    def redraw(self) -> None:
        width = self._drawn_for[0]
        old, self._rows = self._rows, self._draw(*self._drawn_for) if width else []
        changed = []
        for y, (was, now) in enumerate(zip(old, self._rows, strict=False)):
            if was != now:
                start, end = _same_cells(was, now), width - _same_cells(was[::-1], now[::-1])
                changed.append(Region(start, y, end - start, 1) if start < end else Region(0, y, width, 1))
        if changed:
            self.refresh(*changed)

    def _look(self, name: str) -> Style:
        if name not in self._looks:
            self._looks[name] = self.rich_style + (self.get_component_rich_style(name) if name else None)
        return self._looks[name]

    def render_line(self, y: int) -> Strip:
        if self._drawn_for != self.size:
            self._drawn_for = self.size
            self._rows = self._draw(*self.size)
        row = self._rows[y] if y < len(self._rows) else ()
        return Strip([Segment(text, self._look(look)) for text, look in row])
