"""The one drawing of a map of areas, for the console and the players. An area takes two rows.

The areas are laid out in cells, from their exits. An area whose exit fits no cell takes the nearest free one.
"""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, groupby
from typing import NamedTuple

from ..rules.model.exits import COMPASS
from .rows import Row, Span, clip_name

Cell = tuple[int, int]
_LOOSE_TO_A_ROW = 4
NAME_WIDTH = 15
BESIDE_A_NAME = 4  # brackets, and two columns for the way east


class MapLink(NamedTuple):
    """An exit, as a map needs it."""

    direction: str
    to: str  # a folded name, or "" where it is not known
    mark: str = ""  # drawn in place of the line
    one_way: bool = False


Ways = Mapping[str, Sequence[tuple[str, str]]]  # the direction and the end of each area's exits, by folded names


class Layout(NamedTuple):
    cells: dict[str, Cell]  # by folded name
    areas: dict[Cell, str]

    def draws(self, area: str, link: MapLink) -> bool:
        """Return whether an exit can be a line to the next cell. One whose end is unknown can be a stump."""
        if link.direction not in COMPASS:
            return False
        (x, y), (dx, dy) = self.cells.get(area, (0, 0)), COMPASS[link.direction]
        return not link.to or self.cells.get(link.to) == (x + dx, y + dy)


def _around(cell: Cell) -> Iterator[Cell]:
    x, y = cell
    yield cell
    for reach in count(1):
        ring = [(dx, dy) for dx in range(-reach, reach + 1) for dy in (-reach, reach)]
        ring += [(dx, dy) for dx in (-reach, reach) for dy in range(1 - reach, reach)]
        yield from ((x + dx, y + dy) for dx, dy in sorted(ring, key=lambda d: (abs(d[0]) + abs(d[1]), -d[0], -d[1])))


def _lay_out_from(links: Ways, start: str, placed: dict[str, Cell]) -> dict[str, Cell]:
    """Place all that joins `start`. Compass exits go first, so that they get the cells that they point to."""
    cells, taken = {start: (0, 0)}, {(0, 0)}
    straight: deque[tuple[str, str, str]] = deque()
    crooked: deque[tuple[str, str, str]] = deque()

    def note_ways(area: str) -> None:
        for direction, to in links[area]:
            if to not in cells:
                (straight if direction in COMPASS else crooked).append((area, direction, to))

    note_ways(start)
    while straight or crooked:
        area, direction, to = (straight or crooked).popleft()
        if to not in cells and to not in placed and to in links:
            (x, y), (dx, dy) = cells[area], COMPASS.get(direction, (0, 0))
            wanted = x + dx, y + dy
            cells[to] = next(cell for cell in _around(wanted) if cell not in taken) if wanted in taken else wanted
            taken.add(cells[to])
            note_ways(to)
    return cells


def lay_out(links: Ways) -> Layout:
    """Each group of joined areas stands below the last, and the areas that join nothing come at the bottom."""
    placed: dict[str, Cell] = {}
    loose, bottom = [], 0
    for area in links:
        if area not in placed:
            group = _lay_out_from(links, area, placed)
            if len(group) == 1:
                loose.append(area)
                continue
            left, top = (min(cell[axis] for cell in group.values()) for axis in (0, 1))
            placed |= {key: (x - left, y - top + bottom) for key, (x, y) in group.items()}
            bottom += max(y for _, y in group.values()) - top + 2
    for n, key in enumerate([key for key in loose if key not in placed]):
        placed[key] = n % _LOOSE_TO_A_ROW, bottom + n // _LOOSE_TO_A_ROW
    return Layout(placed, {cell: key for key, cell in placed.items()})


class Label(NamedTuple):
    name: str
    mark: str = ""  # before the name
    look: str = ""
    brackets: str = "[]"


class AreaMap(NamedTuple):
    """Only the areas in sight are asked for their exits and their labels, by their folded names."""

    layout: Layout
    links: Callable[[str], Sequence[MapLink]]
    label: Callable[[str], Label]
    name_width: int = NAME_WIDTH
    secret_mark: str = ""  # of the links that are drawn as secrets

    def rows(self, left: int, top: int, columns: int, lines: int) -> list[Row]:
        rows: list[Row] = []
        for y in range(top, top + lines):
            names: list[Span] = [(" ", "")]
            below = " "
            for x in range(left, left + columns):
                names += self._name((x, y)), *self._ways(self._across(x, y))
                crossing = self._join((x, y), "southeast", "╲") + self._join((x + 1, y), "southwest", "╱")
                below += self._join((x, y), "south", "│", "↓↑").center(self.name_width + 2) + crossing
            rows += tuple(names), self._ways(below)
        return rows

    def _ways(self, lines: str) -> Row:
        runs = groupby(lines, key=lambda mark: "secret" if mark == self.secret_mark else "dim")
        return tuple(("".join(run), look) for look, run in runs)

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
