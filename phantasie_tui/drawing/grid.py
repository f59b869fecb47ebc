"""The one drawing of a battle grid, for the console, the painter and the players. A cell is two characters wide.

Nothing is told by colour alone. A mark's case gives the side, an underline means half the life force or less, the
other half of a figure's cell shows the way it faces, and lit floor is dotted.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from ..rules.model.grid_picture import Cell, column_name
from .rows import Row, Span

_DARK: Span = ("  ", "frame")
_FLOOR: Span = ("· ", "frame")
_ROCK: Span = ("██", "frame")
_TERRAIN: dict[str, Span] = {
    "#": _ROCK,
    ".": _FLOOR,
    "~": ("~~", "dim"),
    "=": ("==", ""),
    "+": ("++", "key"),
    "'": ("''", "key"),
    "%": ("%%", "dim"),
    "/": ("//", "strong"),
    "\\": ("\\\\", "strong"),
    "*": ("**", "strong"),
}
SIGNS: dict[str, Span] = {  # for a scene's things, by their kind
    "dead": ("x ", "dim"),
    "item": ("$ ", "key"),
    "ooze": (",,", "good"),
    "trap": ("! ", "danger"),
    "exit": ("()", "key"),
    "secret": ("??", "secret"),
}
ARROWS = {"n": "↑", "ne": "↗", "e": "→", "se": "↘", "s": "↓", "sw": "↙", "w": "←", "nw": "↖"}
_MARGIN = 2  # the cells that stay in sight beyond the cursor


class Figure(NamedTuple):
    """Someone who stands on the grid. `marks.marks_for` makes the marks."""

    mark: str
    foe: bool = False
    facing: str = ""  # n, ne and so on
    hurt: bool = False  # at half life force, or less
    hidden: bool = False
    faint: bool = False  # only there to paint round

    @property
    def look(self) -> str:
        if self.hidden or self.faint:
            return "dim" if self.faint else "secret"
        return ("foe" if self.foe else "friend") + ("-hurt" if self.hurt else "-strong")


class Scene(NamedTuple):
    """What there is to draw. A space in the rows, or any symbol that is no terrain, is left dark."""

    rows: Sequence[str]
    figures: Mapping[Cell, Figure] = MappingProxyType({})
    things: Mapping[Cell, Span] = MappingProxyType({})  # two characters and a look: traps, items, the dead
    lit: Collection[Cell] = ()
    cursor: Cell | None = None


class Window(NamedTuple):
    """The cells in sight. Keep it between drawings, and pass it through `follow` before each."""

    left: int = 0
    top: int = 0
    columns: int = 0
    rows: int = 0

    def follow(self, rows: Sequence[str], cell: Cell | None, width: int, height: int) -> "Window":
        """Return the window for so many characters and lines, labels included, that has the cell in sight.

        It moves only when the cell nears its edge, and then centres it, since scrolling repaints everything.
        """
        across, down = len(rows[0]) if rows else 0, len(rows)
        columns = max(0, min(across, (width - _label_width(rows)) // 2))
        lines = max(0, min(down, height - 1))
        x, y = cell or (self.left + columns // 2, self.top + lines // 2)
        return Window(_start(self.left, columns, x, across), _start(self.top, lines, y, down), columns, lines)

    def showing(self, rows: Sequence[str], cell: Cell | None, other: Cell | None, width: int, height: int) -> "Window":
        """Return the window that follows the cell, and holds the other one too if there is room for both."""
        window = self.follow(rows, cell, width, height)
        if cell is None or other is None or window.holds(other):
            return window
        left = _centred((cell[0] + other[0] + 1) // 2, window.columns, len(rows[0]))
        top = _centred((cell[1] + other[1] + 1) // 2, window.rows, len(rows))
        between = window._replace(left=left, top=top)
        return between if between.holds(cell) and between.holds(other) else window

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.left < self.columns and 0 <= cell[1] - self.top < self.rows


def _start(start: int, shown: int, wanted: int, length: int) -> int:
    margin = min(_MARGIN, shown // 4)
    low = start + margin if start > 0 else 0
    high = start + shown - margin if start + shown < length else length
    return max(0, min(start, length - shown)) if low <= wanted < high else _centred(wanted, shown, length)


def _centred(middle: int, shown: int, length: int) -> int:
    return max(0, min(middle - shown // 2, length - shown))


def _label_width(rows: Sequence[str]) -> int:
    return len(str(len(rows))) + 1


def width_for(rows: Sequence[str]) -> int:
    """Return how many characters the whole grid needs, with its labels."""
    return _label_width(rows) + 2 * len(rows[0]) if rows else 0


def draw_grid(scene: Scene, window: Window) -> list[Row]:
    """Return the columns' letters, and then each row of the window after its number. The rows are of one length."""
    overlays: dict[int, list[tuple[int, Span]]] = {}
    for (x, y), span in _overlay(scene, window).items():
        overlays.setdefault(y, []).append((x - window.left, span))
    indent = _label_width(scene.rows)
    lines = [_letters(window.left, window.columns, indent)]
    for y in range(window.top, window.top + window.rows):
        symbols = scene.rows[y][window.left : window.left + window.columns]
        lines.append(_line(f"{y + 1:>{indent - 1}} ", symbols, tuple(overlays.get(y, ()))))
    return lines


@lru_cache(maxsize=32)
def _letters(left: int, columns: int, indent: int) -> Row:
    """Names of two letters would run together, so only every other one of those is written."""
    names = ((x, column_name(x)) for x in range(left, left + columns))
    labels = "".join(name.ljust(2) if len(name) == 1 or x % 2 == 0 else "  " for x, name in names)
    return ((" " * indent + labels, "dim"),)


@lru_cache(maxsize=512)
def _line(label: str, symbols: str, overlay: tuple[tuple[int, Span], ...]) -> Row:
    cells = [_TERRAIN.get(symbol, _DARK) for symbol in symbols]
    for x, span in overlay:
        cells[x] = span
    row = [(label, "dim")]
    for text, look in cells:
        if row[-1][1] == look:
            row[-1] = row[-1][0] + text, look
        else:
            row.append((text, look))
    return tuple(row)


def _overlay(scene: Scene, window: Window) -> dict[Cell, Span]:
    """Return the cells of the window that show more than their terrain. Each layer covers those before it."""
    shown = {cell: span for cell, span in scene.things.items() if window.holds(cell)}
    figures = {cell: figure for cell, figure in scene.figures.items() if window.holds(cell)}

    def under(cell: Cell) -> Span:
        return shown.get(cell) or _TERRAIN.get(scene.rows[cell[1]][cell[0]], _DARK)

    for x, y in sorted(figures, reverse=True):
        figure, right = figures[x, y], (x + 1, y)
        mark, arrow = figure.mark, ARROWS.get(figure.facing, " ")
        # An arrow to the west comes first, unless the mark would then touch the next one.
        leads = "w" in figure.facing and not (right in figures and shown[right][0][0].isalnum())
        shown[x, y] = mark if len(mark) > 1 else arrow + mark if leads else mark + arrow, figure.look
    for cell in filter(window.holds, scene.lit):
        text = under(cell)[0]
        shown[cell] = "::" if text == _FLOOR[0] else text.replace(" ", ":"), "caught" if cell in figures else "lit"
    if scene.cursor and window.holds(scene.cursor):
        text = under(scene.cursor)[0]
        shown[scene.cursor] = "[]" if text in (_FLOOR[0], _DARK[0], "::", _ROCK[0]) else text, "cursor"
    return shown
