"""Widgets that show rows of text, and repaint only the cells that have changed."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import ne
from typing import Any, NamedTuple, Self

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size, Spacing
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from ...drawing.rows import Row, block, edge, plain
from ..terminal.private import SteadyScreen


class Picture(NamedTuple):
    """What a pane shows. In a border, `tag` stands at the right of the top edge and `foot` in the bottom edge."""

    rows: Sequence[Row] = ()
    title: str = ""
    tag: str = ""
    foot: str = ""
    active: bool = False

    def edges(self, width: int, top: str = "┌─┐", bottom: str = "└─┘") -> tuple[Row, Row]:
        look = "active" if self.active else "strong"
        return edge(top, self.title, self.tag, width, look), edge(bottom, self.foot, "", width, "")


class _Border(NamedTuple):
    """As Textual draws it. The top and the bottom are three characters each."""

    top: str
    left: Segment
    right: Segment
    bottom: str


def _screen_of(widget: Widget) -> SteadyScreen:
    screen = widget.screen
    assert isinstance(screen, SteadyScreen)
    return screen


def strip_of(row: Row, widget: Widget) -> Strip:
    """Return the row in the looks that the stylesheet gives to the widget's screen."""
    screen = _screen_of(widget)
    return Strip([Segment(text, screen.style_of(look or "plain")) for text, look in row])


def place(widget: Widget, region: Region | None) -> None:
    """Show a widget whose position is absolute in a region of its parent, or hide it."""
    widget.visible = region is not None
    if region is not None:
        widget.styles.offset, widget.styles.width, widget.styles.height = region.offset, region.width, region.height


def _same_cells(old: Row, new: Row) -> int:
    """Return how many cells two rows share at the start."""
    cells = 0
    for was, now in zip(old, new, strict=False):
        if was != now:
            break
        cells += cell_len(now[0])
    return cells


def _changes(old: Sequence[Row], new: Sequence[Row], left: int, width: int, ys: Sequence[int]) -> list[Region]:
    changes = []
    for y, was, now in zip(ys, old, new, strict=False):
        if was != now:
            start, end = _same_cells(was, now), width - _same_cells(was[::-1], now[::-1])
            changes.append(Region(left + start, y, end - start, 1) if start < end else Region(left, y, width, 1))
    return changes


class Pane(Widget):
    """Give it a function that draws, or override `draw`."""

    ALLOW_SELECT = False
    virtual_size = var(Size(0, 0))  # a pane never scrolls, so a new size needs no second layout

    def __init__(self, draw: Callable[[int, int], Picture] | None = None, id: str | None = None) -> None:
        self._strips: list[Strip] = []  # the whole pane as it was last painted, or nothing if it has changed
        self._painted: dict[Row, Strip] = {}  # the same lines, by their rows
        self._looks: dict[str, Style | None] | None = None  # shared with the screen's other panes
        self._border: _Border | None = None
        self._is_put_away = False  # until its screen has come back, which repaints all of it
        super().__init__(id=id)
        self._drawer = draw
        self._picture = Picture()
        self._drawn_for: Size | None = None

    @property
    def gutter(self) -> Spacing:
        """Only the border, since there is never a scrollbar."""
        return self.styles.gutter

    def draw(self, width: int, height: int) -> Picture:
        """Return what to show in so much room, not counting the border."""
        return self._drawer(width, height) if self._drawer else Picture()

    def redraw(self) -> None:
        """Draw afresh, and have the cells that differ repainted."""
        if not (self.display and (region := self.region)):
            self._drawn_for = None
            return
        old, old_size = self._picture, self._drawn_for
        size = self._draw_now(region.shrink(self.styles.gutter).size)
        if size != old_size:
            self.refresh()
        elif self._is_put_away:
            self._strips = []
        elif (new := self._picture) != old:
            changes = self.changes(old.rows, new.rows)
            if old[1:] != new[1:]:
                outer = size.width + 2
                changes += _changes(old.edges(outer), new.edges(outer), -1, outer, (-1, size.height))
            if changes:
                self._strips = []
                _screen_of(self).mark_changed(self, changes)

    def changes(self, old: Sequence[Row], new: Sequence[Row]) -> list[Region]:
        """Return what must be repainted: in each row, from its first change to its last."""
        assert self._drawn_for is not None
        return _changes(old, new, 0, self._drawn_for.width, range(len(new)))

    def _draw_now(self, size: Size) -> Size:
        self._drawn_for = size
        picture = self.draw(*size)
        self._picture = picture._replace(rows=block(picture.rows, *size))
        return size

    def render_line(self, y: int) -> Strip:
        return Strip(self._segments(self._picture.rows[y]), self.size.width)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Return the lines, making only those that are new. Textual would style every line again for any change."""
        region, self._is_put_away = self.region, False
        size = region.size
        if not self._strips or (self._strips[0].cell_length, len(self._strips)) != size:
            if self._drawn_for != (inner := region.shrink(self.styles.gutter).size):
                self._draw_now(inner)
                self._forget_styles()
            if not self._picture.rows or size.width < 4:
                return super().render_lines(crop)
            self._strips = self._paint(*size)
        if crop.size == size:
            return self._strips
        return [strip.crop(crop.x, crop.right) for strip in self._strips[crop.y : crop.bottom]]

    def _paint(self, width: int, height: int) -> list[Strip]:
        earlier, self._painted = self._painted, {}

        def line(row: Row, left: Sequence[Segment] = (), right: Sequence[Segment] = ()) -> Strip:
            self._painted[row] = earlier.get(row) or Strip([*left, *self._segments(row), *right], width)
            return self._painted[row]

        if not self.styles.border_top[0]:
            return [line(row) for row in self._picture.rows]
        top, left, right, bottom = self._border = self._border or self._draw_border(width, height)
        # The labels are written here, since Textual's own take one to an edge, and repaint the whole widget.
        head, foot = self._picture.edges(width, top, bottom)
        return [line(head), *(line(row, [left], [right]) for row in self._picture.rows), line(foot)]

    def _draw_border(self, width: int, height: int) -> _Border:
        known, key = _screen_of(self).in_this_theme, (self.styles.border, self.background_colors)
        if key not in known:
            top, (left, *_, right) = super().render_lines(Region(0, 0, width, 2))
            [bottom] = super().render_lines(Region(0, height - 1, width, 1))
            known[key] = _Border(top.text[:2] + top.text[-1], left, right, bottom.text[:2] + bottom.text[-1])
        border: _Border = known[key]
        return border

    def _segments(self, row: Row) -> list[Segment]:
        return [Segment(text, self._style_of(look)) for text, look in row]

    def _style_of(self, look: str) -> Style | None:
        """Return a look's style as it reaches the terminal."""
        if self._looks is None:
            self._looks = _screen_of(self).in_this_theme.setdefault(self.styles.background, {})
        if look not in self._looks:
            sample = strip_of(plain(" ", look), self)
            for line_filter in self.get_line_filters():
                sample = sample.apply_filter(line_filter, self.styles.background)
            self._looks[look] = next(iter(sample)).style
        return self._looks[look]

    def _forget_styles(self) -> None:
        self._painted, self._looks, self._border = {}, None, None

    def forget_painting(self) -> None:
        self._is_put_away = True
        self._strips = []
        self._forget_styles()

    def refresh(self, *regions: Region, **options: Any) -> Self:
        self._strips = []
        if not regions:
            self._forget_styles()
        return super().refresh(*regions, **options)


class FramedPane(Pane):
    """A pane with a border."""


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
    """Repaints each run of changed characters by itself, since the edges of a blast on a grid are far apart.

    Every character must be one column wide.
    """

    def changes(self, old: Sequence[Row], new: Sequence[Row]) -> list[Region]:
        pairs = enumerate(zip(old, new, strict=True))
        return [region for y, (was, now) in pairs if was != now for region in _runs(was, now, y)]
