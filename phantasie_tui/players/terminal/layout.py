"""A view laid out for a terminal of any size."""

from collections.abc import Sequence

from rich.cells import cell_len

from ...drawing.rows import Row, beside, block, box, clip, fit, plain, spread
from ...visibility.shown import View
from . import parts
from .grid_rows import grid_rows, marked_rows, size_wanted
from .state import AREA, GRID, LOG, SHEET, TABLE, ScreenState

WAITING = "Waiting for the referee's console."
_SMALLEST = 56, 16  # for the table's boxes; below it comes a plain list
_LEAST_ABOVE_WHISPERS = 6  # rows that are worth drawing a page in
_SHEET_BESIDE, _SHEET_WIDTH = 116, 40
_LISTS_BESIDE_GRID = 33  # columns, at least
_LOG_UNDER_GRID = 5  # rows with its frame, at least
_CLOCK_FROM = 72  # columns
_MARGINS = 4  # columns: a frame and a space at each side of a text


def screen_rows(state: ScreenState, width: int, height: int) -> list[Row]:
    """Return exactly `height` rows of `width` cells, and bring the scroll within what there is to see."""
    foot = _foot(state, width)[: max(0, height - 1)]
    whispers = _whispers(state, width, height - len(foot))
    height -= len(whispers)
    room = height - len(foot)
    if state.page not in state.pages:
        state.page = TABLE
    view = state.view
    if view is None:
        body = list(parts.paragraphs(WAITING, "strong", width))
    elif whispers and room < _LEAST_ABOVE_WHISPERS:
        body = []
    elif state.page != TABLE:
        body = _page(state, view, width, room)
    elif width < _SMALLEST[0] or height < _SMALLEST[1]:
        body = _plain_list(state, view, width, room)
    elif view.grid:
        body = _table_with_grid(state, view, width, room)
    elif view.sheet and width >= _SHEET_BESIDE:
        lines = _shortened(parts.line_rows(view.sheet.lines, _SHEET_WIDTH - _MARGINS), room - 2, "Tab shows all")
        sheet = _text_box(lines, _SHEET_WIDTH, room, view.sheet.name)
        body = beside(_table(state, view, width - _SHEET_WIDTH, room), sheet)
    else:
        body = _table(state, view, width, room)
    return block(body, width, room) + whispers + foot


def cursor(state: ScreenState, width: int, height: int) -> tuple[int, int] | None:
    """Return the column and the row where the player types, from 0."""
    if state.typed is None or height < 2:
        return None
    return min(width - 1, 2 + cell_len(_end_of(state.typed, width - 3))), max(1, height - 2)


def _end_of(text: str, width: int) -> str:
    while text and cell_len(text) > width:
        text = text[1:]
    return text


def _whispers(state: ScreenState, width: int, height: int) -> list[Row]:
    """Return a box of the unread whispers, which takes its room before any page. On a tiny screen they wait."""
    unread = state.view.whispers if state.view and width >= 20 and height >= 3 else ()
    shown, more = state.inbox.page(unread, width - _MARGINS, height - 2)
    if not shown:
        return []
    foot = "Enter shows more" if more else "Enter puts this away"
    return _text_box(shown, width, len(shown) + 2, "From the referee, to you alone", foot)


def _foot(state: ScreenState, width: int) -> list[Row]:
    if state.typed is None:
        return [_status(state, width)]
    typed = plain(_end_of(state.typed, width - 3)) if state.typed else plain("Type to the referee, or /roll 3d6", "dim")
    return [fit(plain("> ", "strong") + typed, width), _status(state, width)]


def _status(state: ScreenState, width: int) -> Row:
    """Return a notice if there is one, and else the pages, as many keys as fit, and the clock."""
    if notice := state.notice or (WAITING if state.view and not state.live else ""):
        return plain(clip(f" {notice}", width), "alert")
    row: Row = ((" Tab ", "strong"), *((f" {page} ", "cursor" if page == state.page else "") for page in state.pages))
    leave = "  q quit" if state.typed is None else "  Ctrl+C leave"
    room = width - sum(len(text) for text, _ in row)
    row += plain(next((keys for keys in (f"  ↑↓ scroll{leave}", leave) if len(keys) <= room), ""), "dim")
    return spread(row, plain(f"{state.view.clock} " if state.view and width >= _CLOCK_FROM else ""), width)


def _table(state: ScreenState, view: View, width: int, height: int) -> list[Row]:
    """Return the table's boxes. The lists get their room first, then the area, and the log has the rest."""
    left = width * 11 // 20
    players, enemies = parts.figure_rows(view.players, left - 2), parts.figure_rows(view.enemies, width - left - 2)
    scene = parts.scene_rows(view.scene, width - _MARGINS)
    room = height - 7  # three boxes' borders, and the line of turns
    listed = max(1, min(max(len(players), len(enemies)), room * 2 // 5))
    described = max(1, min(len(scene), (room - listed) // 2))
    logged = room - listed - described
    numbers = view.sheet.numbers if view.sheet else ""
    return [
        *_text_box(_shortened(scene, described), width, described + 2, view.scene.name, parts.exits(view.scene)),
        *beside(
            box(_shortened(players, listed), left, listed + 2, "Players", foot=numbers),
            box(_shortened(enemies, listed), width - left, listed + 2, "Enemies"),
        ),
        fit(parts.turn_row(view), width),
        *_scrolling_box(state, parts.line_rows(view.log, width - _MARGINS), width, logged + 2, LOG),
    ]


def _table_with_grid(state: ScreenState, view: View, width: int, height: int) -> list[Row]:
    """Return the grid with the lists beside it, over the log. The description has the room that they leave."""
    across, down = size_wanted(view)
    left = min(max(across + _MARGINS, width // 2), width - _LISTS_BESIDE_GRID)
    right = width - left
    players, enemies = (marked_rows(view, figures, right - 2) for figures in (view.players, view.enemies))
    upper = min(max(down + 2, len(players) + len(enemies) + 6), height - 1 - _LOG_UNDER_GRID)
    ours = max(1, min(len(players), max((upper - 4) // 2, upper - 4 - max(1, len(enemies)))))
    lists = [
        *box(_shortened(players, ours), right, ours + 2, "Players"),
        *box(_shortened(enemies, upper - ours - 4), right, upper - ours - 2, "Enemies"),
    ]
    shown, more = grid_rows(state, view, left - _MARGINS, upper - 2)
    foot = f"{more}: see Grid" if more else parts.exits(view.scene)
    rows = beside(_text_box(shown, left, upper, view.scene.name, foot), lists)
    scene = parts.scene_rows(view.scene, width - _MARGINS)
    if (described := min(len(scene), (height - upper - _LOG_UNDER_GRID - 3) // 2)) > 0:
        rows += _text_box(_shortened(scene, described), width, described + 2, AREA)
    rows.append(fit(parts.turn_row(view), width))
    return rows + _scrolling_box(state, parts.line_rows(view.log, width - _MARGINS), width, height - len(rows), LOG)


def _plain_list(state: ScreenState, view: View, width: int, height: int) -> list[Row]:
    head = [parts.turn_row(view) or plain(view.scene.name, "strong"), *parts.both_lists(view, width)]
    head = _shortened(head, max(1, height * 2 // 3))
    return head + _in_sight(state, parts.line_rows(view.log, width), height - len(head))[0]


def _page(state: ScreenState, view: View, width: int, height: int) -> list[Row]:
    boxed = width >= 20 and height >= 6
    inner = width - _MARGINS if boxed else width
    if state.page == GRID:
        rows, more = grid_rows(state, view, inner, height - 3 if boxed else height)
        return [*_text_box(rows, width, height - 1, view.scene.name, more), parts.turn_row(view)] if boxed else rows
    if state.page == SHEET and view.sheet:
        title, rows = view.sheet.name, parts.line_rows(view.sheet.lines, inner)
    elif state.page == LOG:
        title, rows = LOG, parts.line_rows(view.log, inner)
    else:
        exits = parts.paragraphs(parts.exits(view.scene), "", inner)
        title, rows = (
            view.scene.name,
            [*parts.scene_rows(view.scene, inner), *exits, (), *parts.both_lists(view, inner)],
        )
    if not boxed:
        return _in_sight(state, rows, height)[0]
    return [*_scrolling_box(state, rows, width, height - 1, title), parts.turn_row(view)]


def _shortened(rows: list[Row], height: int, where: str = "see Area") -> list[Row]:
    """Return the rows that fit. The last then says how many more there are, and where."""
    if len(rows) <= height or height < 2:
        return rows[:height]
    return [*rows[: height - 1], plain(f" {len(rows) - height + 1} more: {where}", "dim")]


def _in_sight(state: ScreenState, rows: list[Row], height: int) -> tuple[list[Row], str]:
    """Return the rows that are scrolled into sight, and words for how many are not. The log starts at its end."""
    spare = max(0, len(rows) - height)
    unscrolled = spare if state.page in (TABLE, LOG) else 0
    above = min(max(unscrolled + state.scroll, 0), spare)
    state.scroll = above - unscrolled
    more = [f"↑ {above}"] if above and state.scroll else []
    if above < spare:
        more.append(f"↓ {spare - above}")
    return rows[above : above + height], " ".join([*more, "more"]) if more else ""


def _scrolling_box(state: ScreenState, rows: list[Row], width: int, height: int, title: str) -> list[Row]:
    shown, more = _in_sight(state, rows, height - 2)
    return _text_box(shown, width, height, title, more)


def _text_box(rows: Sequence[Row], width: int, height: int, title: str, foot: str = "") -> list[Row]:
    return box([plain(" ") + row for row in rows], width, height, title, foot=foot)
