"""The one drawing of a map of areas, for the console and the players. An area takes two rows."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..rules.exits import COMPASS
from .map_layout import Cell, Layout, Link
from .rows import Row, Span, clip_name, plain

NAME_WIDTH = 15
BESIDE_A_NAME = 4  # brackets, and two columns for the way east


class Label(NamedTuple):
    name: str
    mark: str = ""  # before the name
    look: str = ""
    brackets: str = "[]"


class AreaMap(NamedTuple):
    """Only the areas in sight are asked for their exits and their labels, by their folded names."""

    layout: Layout
    links: Callable[[str], Sequence[Link]]
    label: Callable[[str], Label]
    name_width: int = NAME_WIDTH

    def rows(self, left: int, top: int, columns: int, lines: int) -> list[Row]:
        rows: list[Row] = []
        for y in range(top, top + lines):
            names: list[Span] = [(" ", "")]
            below = " "
            for x in range(left, left + columns):
                names += self._name((x, y)), (self._across(x, y), "frame")
                crossing = self._join((x, y), "southeast", "╲") + self._join((x + 1, y), "southwest", "╱")
                below += self._join((x, y), "south", "│", "↓↑").center(self.name_width + 2) + crossing
            rows += tuple(names), plain(below, "frame")
        return rows

    def _across(self, x: int, y: int) -> str:
        """The two columns east of a name. A stump touches only the area that it belongs to."""
        mark = self._join((x, y), "east", "─", "→←")
        if mark == " ":
            return "  "
        stumps = self._stump((x, y), "east") + self._stump((x + 1, y), "west")
        return stumps if stumps.strip() else mark + "─"

    def _stump(self, cell: Cell, direction: str) -> str:
        links = self.links(self.layout.areas[cell]) if cell in self.layout.areas else ()
        return next((link.mark for link in links if link.direction == direction and not link.to), " ")

    def _join(self, cell: Cell, direction: str, line: str, arrows: str = "") -> str:
        """The mark between a cell and its neighbour: a line, a door, or an arrow if it is one-way."""
        dx, dy = COMPASS[direction]
        for n, (start, step) in enumerate([(cell, (dx, dy)), ((cell[0] + dx, cell[1] + dy), (-dx, -dy))]):
            area = self.layout.areas.get(start, "")
            for link in self.links(area) if area else ():
                if COMPASS.get(link.direction) == step and self.layout.draws(area, link):
                    return link.mark or (arrows[n] if link.one_way and arrows else line)
        return " "

    def _name(self, cell: Cell) -> Span:
        area = self.layout.areas.get(cell)
        if area is None:
            return " " * (self.name_width + 2), ""
        name, mark, look, brackets = self.label(area)
        more = "" if all(self.layout.draws(area, link) for link in self.links(area)) else "*"
        return f"{brackets[0]}{mark}{clip_name(name, self.name_width - len(mark + more))}{more}{brackets[1]}", look
