"""A view laid out for a terminal of any size. Boxes are remembered, since most viewers see the same ones."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from rich import box
from rich.cells import cell_len
from rich.console import Group
from rich.panel import Panel
from rich.segment import Segment
from rich.text import Text

from ..visibility.shown import View
from . import rows
from .inbox import Inbox
from .rows import CONSOLE, Row, row

Strip = tuple[Segment, ...]  # one finished line of the screen

TABLE, SHEET, LOG, AREA = "Table", "Sheet", "Log", "Area"
WAITING = "Waiting for the referee's console."
_SMALLEST = 56, 16  # for the table's boxes; below it comes a plain list
_LEAST_ABOVE_WHISPERS = 6  # rows that are worth drawing a page in
_SHEET_BESIDE, _SHEET_WIDTH = 116, 40


@dataclass
class Desk:
    """All that one terminal shows."""

    view: View | None = None
    live: bool = False  # whether the console is there
    typed: str | None = None  # None for those who only watch
    notice: str = ""
    page: str = TABLE
    scroll: int = 0  # rows down from the top of a page, or below 0 up from the end of the log
    inbox: Inbox = field(default_factory=Inbox)

    @property
    def pages(self) -> list[str]:
        return [TABLE, SHEET, LOG, AREA] if self.view and self.view.sheet else [TABLE, LOG, AREA]


def frame(desk: Desk, width: int, height: int) -> list[Strip]:
    """Exactly `height` strips of `width` cells. Brings the desk's scroll within what there is to see."""
    foot = _foot(desk, width)[: max(0, height - 1)]
    whispers = _whispers(desk, width, height - len(foot))
    height -= len(whispers)
    room = height - len(foot)
    desk.page = desk.page if desk.page in desk.pages else TABLE
    if desk.view is None:
        body = [_strip(each, width) for each in rows.wrapped(WAITING, "bold", width)]
    elif whispers and room < _LEAST_ABOVE_WHISPERS:
        body = []
    elif desk.page != TABLE:
        body = _page(desk, desk.view, width, room)
    elif width < _SMALLEST[0] or height < _SMALLEST[1]:
        body = _list(desk, desk.view, width, room)
    elif desk.view.sheet and width >= _SHEET_BESIDE:
        sheet = desk.view.sheet
        lines = _cut(rows.of_lines(sheet.lines, _SHEET_WIDTH - 4), room - 2, "Tab shows all")
        beside = _box(sheet.name, "", lines, _SHEET_WIDTH, room)
        body = _side_by_side(_table(desk, desk.view, width - _SHEET_WIDTH, room), beside)
    else:
        body = _table(desk, desk.view, width, room)
    return [*body, *[_strip((), width)] * room][:room] + whispers + foot


def _whispers(desk: Desk, width: int, height: int) -> list[Strip]:
    """A box of those that he has not read, which takes its room before any page. On a tiny screen they wait."""
    fits = width >= 20 and height >= 3
    shown, more = desk.inbox.page(desk.view.whispers if desk.view and fits else (), width - 4, height - 2)
    if not shown:
        return []
    foot = "Enter shows more" if more else "Enter puts this away"
    return list(_box("From the referee, to you alone", foot, shown, width, len(shown) + 2))


def cursor(desk: Desk, width: int, height: int) -> tuple[int, int] | None:
    """The column and the row where the player types, from 0."""
    if desk.typed is None or height < 2:
        return None
    return min(width - 1, 2 + cell_len(_end_of(desk.typed, width - 3))), max(1, height - 2)


def _end_of(text: str, width: int) -> str:
    while text and cell_len(text) > width:
        text = text[1:]
    return text


def _foot(desk: Desk, width: int) -> list[Strip]:
    keys = "↑↓ scroll  " + ("q quit" if desk.typed is None else "Ctrl+C leave")
    tabs = [(f" {page} ", "reverse" if page == desk.page else "") for page in desk.pages]
    status: Row = ((" Tab ", "bold"), *tabs, (f"  {keys}", "dim"))
    if desk.view and width >= 72:
        used = sum(cell_len(text) for text, _ in status)
        status += row(f"{desk.view.clock} ".rjust(width - used))
    if notice := desk.notice or (WAITING if desk.view and not desk.live else ""):
        status = row(rows.fitted(f" {notice}", width), "bold reverse yellow")
    if desk.typed is None:
        return [_strip(status, width)]
    hint = row("Type to the referee, or /roll 3d6", "dim")
    return [
        _strip((("> ", "bold"), *(row(_end_of(desk.typed, width - 3)) if desk.typed else hint)), width),
        _strip(status, width),
    ]


def _table(desk: Desk, view: View, width: int, height: int) -> list[Strip]:
    """The lists get their room first, then the area, and the log has the rest."""
    left = width * 11 // 20
    players, enemies = rows.of_figures(view.players, left - 2), rows.of_figures(view.enemies, width - left - 2)
    scene = rows.of_scene(view.scene, width - 4)
    room = height - 7  # three boxes' borders, and the line of turns
    listed = max(1, min(max(len(players), len(enemies)), room * 2 // 5))
    described = max(1, min(len(scene), (room - listed) // 2))
    logged = room - listed - described
    numbers = view.sheet.numbers if view.sheet else ""
    return [
        *_box(view.scene.name, rows.exits(view.scene), _cut(scene, described, "see Area"), width, described + 2),
        *_side_by_side(
            _box("Players", numbers, _cut(players, listed, "see Area"), left, listed + 2, padding=0),
            _box("Enemies", "", _cut(enemies, listed, "see Area"), width - left, listed + 2, padding=0),
        ),
        _strip(rows.of_turns(view), width),
        *_scrolled(desk, LOG, rows.of_lines(view.log, width - 4), width, logged + 2, from_end=True),
    ]


def _everyone(view: View, width: int) -> list[Row]:
    found: list[Row] = []
    for title, figures in ("Players", view.players), ("Enemies", view.enemies):
        found += [row(title, "bold cyan"), *rows.of_figures(figures, width)] if figures else []
    return found


def _list(desk: Desk, view: View, width: int, height: int) -> list[Strip]:
    head = [rows.of_turns(view) or row(view.scene.name, "bold"), *_everyone(view, width)]
    head = list(_cut(head, max(1, height * 2 // 3), "see Area"))
    log = _window(desk, rows.of_lines(view.log, width), height - len(head), from_end=True)[0]
    return [_strip(each, width) for each in [*head, *log]]


def _page(desk: Desk, view: View, width: int, height: int) -> list[Strip]:
    boxed = width >= 20 and height >= 6
    inner = width - 4 if boxed else width
    if desk.page == SHEET and view.sheet:
        title, content = view.sheet.name, rows.of_lines(view.sheet.lines, inner)
    elif desk.page == LOG:
        title, content = LOG, rows.of_lines(view.log, inner)
    else:
        ways = rows.wrapped(rows.exits(view.scene), "", inner)
        title, content = view.scene.name, [*rows.of_scene(view.scene, inner), *ways, (), *_everyone(view, inner)]
    if not boxed:
        return [_strip(each, width) for each in _window(desk, content, height, desk.page == LOG)[0]]
    return [*_scrolled(desk, title, content, width, height - 1, desk.page == LOG), _strip(rows.of_turns(view), width)]


def _cut(content: Sequence[Row], height: int, where: str) -> tuple[Row, ...]:
    if len(content) <= height or height < 2:
        return tuple(content[:height])
    return (*content[: height - 1], row(f" {len(content) - height + 1} more: {where}", "dim"))


def _window(desk: Desk, content: Sequence[Row], height: int, from_end: bool) -> tuple[tuple[Row, ...], str]:
    """The rows in sight, and how many are not."""
    spare = max(0, len(content) - height)
    unscrolled = spare if from_end else 0
    above = min(max(unscrolled + desk.scroll, 0), spare)
    desk.scroll = above - unscrolled
    more = [f"↑ {above}"] if above and desk.scroll else []
    if above < spare:
        more.append(f"↓ {spare - above}")
    return tuple(content[above : above + height]), " ".join([*more, "more"]) if more else ""


def _scrolled(desk: Desk, title: str, content: Sequence[Row], width: int, height: int, from_end: bool) -> list[Strip]:
    shown, more = _window(desk, content, height - 2, from_end)
    return list(_box(title, more, shown, width, height))


def _side_by_side(left: Sequence[Strip], right: Sequence[Strip]) -> list[Strip]:
    return [one + other for one, other in zip(left, right, strict=True)]


@lru_cache(maxsize=256)
def _box(
    title: str, foot: str, content: tuple[Row, ...], width: int, height: int, padding: int = 1
) -> tuple[Strip, ...]:
    panel = Panel(
        Group(*map(_as_line, content)),
        box.SQUARE,
        title=rows.as_text(row(title, "bold not dim default")),
        title_align="left",
        subtitle=rows.as_text(row(foot, "not dim default")) if foot else None,
        subtitle_align="left",
        border_style="blue",
        padding=(0, padding),
    )
    return tuple(map(tuple, CONSOLE.render_lines(panel, CONSOLE.options.update(width=width, height=height))))


def _as_line(pieces: Row) -> Text:
    text = rows.as_text(pieces)
    text.end = "\n"
    return text


@lru_cache(maxsize=1024)
def _strip(pieces: Row, width: int) -> Strip:
    options = CONSOLE.options.update(width=width, height=1, no_wrap=True, overflow="ellipsis")
    return tuple(CONSOLE.render_lines(_as_line(pieces), options)[0])
