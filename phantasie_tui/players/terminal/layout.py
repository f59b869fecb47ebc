"""A view laid out for a terminal of any size."""

from collections.abc import Sequence

from ...drawing.rows import Row, beside, block, box, fit, plain
from ...visibility.view_types import View
from ..flow.pages import AREA, GRID, HANDOUTS, HELP, ITEMS, LOG, MAP, NOTES, PREVIOUSLY, SHEET, SHOP, TABLE
from ..flow.player import WAITING, connected
from ..flow.questions import Aim
from . import menu_rows, pages, parts
from .footer import foot_rows
from .pictures import grid_rows, map_rows, marked_rows, size_wanted
from .state import ScreenState

_SMALLEST = 56, 16  # for the table's boxes; below it comes a plain list
_LEAST_ABOVE_WHISPERS = 6  # rows that are worth drawing a page in
_SHEET_BESIDE, _SHEET_WIDTH = 116, 40
_LISTS_BESIDE_GRID = 33  # columns, at least
_LOG_UNDER_GRID = 5  # rows with its frame, at least
_LEAST_MENU = 7  # rows with its frame, for which the table gives way
_LOG_UNDER_A_LIST = 3  # rows, at least
_MARGINS = 4  # columns: a frame and a space at each side of a text


def screen(state: ScreenState, width: int, height: int) -> tuple[list[Row], tuple[int, int] | None]:
    """Return exactly `height` rows of `width` cells, and the column and the row where the player types, from 0.

    It brings the scroll within what there is to see.
    """
    if state.page not in state.pages:
        state.show(TABLE)
    foot, cursor = foot_rows(state, width)
    start = max(0, min(cursor[1] if cursor else 0, len(foot) - height + 1))  # on a tiny screen the line comes first
    foot = foot[start:][: max(0, height - 1)]
    whispers = _whispers(state, width, height - len(foot))
    room = height - len(whispers) - len(foot)
    if state.view is None:
        body = list(parts.paragraphs(WAITING, "strong", width))
    elif whispers and room < _LEAST_ABOVE_WHISPERS:
        body = []
    else:
        body = _body(state, state.view, width, room, height - len(whispers))
    cursor = (cursor[0], height - len(foot) + cursor[1] - start) if cursor and foot else None
    return block(body, width, room) + whispers + foot, cursor


def _body(state: ScreenState, view: View, width: int, room: int, height: int) -> list[Row]:
    stage = state.menu[-1] if state.menu else None
    if isinstance(stage, Aim):
        rows, more = grid_rows(state, view, width - _MARGINS, room - 3, stage.cell)
        return [*_text_box(rows, width, room - 1, view.scene.name, more), menu_rows.aim_row(stage, view)]
    if view.beginnings and state.page != HELP:
        welcome = [*parts.paragraphs(view.scene.description, "", width - _MARGINS)]
        above = _text_box(welcome, width, len(welcome) + 2, view.scene.name)[: room // 3 if stage else room]
        return above + (menu_rows.menu_box(stage, width, room - len(above)) if stage else [])
    menu_height = min(menu_rows.height_wanted(stage), max(room // 2, min(room, 5))) if stage else 0
    if state.page != TABLE:
        page = block(_page(state, view, width, room - menu_height), width, room - menu_height)
        return page + (menu_rows.menu_box(stage, width, menu_height) if stage else [])
    if not (state.live or view.figures or stage):  # he has only what he kept
        return _text_box(parts.scene_rows(view.scene, width - _MARGINS), width, room, view.scene.name)
    if width < _SMALLEST[0] or height < _SMALLEST[1]:
        return _plain_list(state, view, width, room, menu_height)
    if view.grid:
        return _over_the_log(state, view, _table_with_grid(state, view, width, room), width, room, menu_height)
    if view.sheet and width >= _SHEET_BESIDE:
        lines = _shortened(parts.line_rows(view.sheet.lines, _SHEET_WIDTH - _MARGINS), room - 2, "Tab shows all")
        width -= _SHEET_WIDTH
        table = _over_the_log(state, view, _table(view, width, room), width, room, menu_height)
        return beside(table, _text_box(lines, _SHEET_WIDTH, room, view.sheet.name))
    return _over_the_log(state, view, _table(view, width, room), width, room, menu_height)


def _over_the_log(
    state: ScreenState, view: View, upper: list[Row], width: int, room: int, menu_height: int
) -> list[Row]:
    """Return the table, who is up, and the log. An open menu takes the log's place, and at least `menu_height` rows."""
    upper = [*upper, fit(parts.turn_row(view), width)]
    if state.menu and not isinstance(stage := state.menu[-1], Aim):
        upper = upper[: room - min(menu_height, max(room - len(upper), _LEAST_MENU))]
        return upper + menu_rows.menu_box(stage, width, room - len(upper))
    shown, more = _scrolled(state, parts.line_rows(view.log, width - _MARGINS), room - len(upper) - 2)
    return upper + _text_box(shown, width, room - len(upper), LOG, more, connected(view))


def _whispers(state: ScreenState, width: int, height: int) -> list[Row]:
    """Return a box of the unread whispers, which takes its room before any page.

    They wait on a tiny screen, and while Enter belongs to a menu.
    """
    unread = state.unread if width >= 20 and height >= 3 and not state.menu else []
    shown, more = state.inbox.page(unread, width - _MARGINS, height - 2)
    if not shown:
        return []
    foot = "Enter shows more" if more else "Enter puts this away"
    return _text_box(shown, width, len(shown) + 2, "From the referee, to you alone", foot)


def _table(view: View, width: int, height: int) -> list[Row]:
    """Return the table's boxes. The lists get their room first, then the area, and the rest is left for the log."""
    left = width * 11 // 20
    players, enemies = parts.figure_rows(view.players, left - 2), parts.figure_rows(view.enemies, width - left - 2)
    scene = parts.scene_rows(view.scene, width - _MARGINS)
    room = height - 7  # three boxes' borders, and the line of turns
    listed = max(1, min(max(len(players), len(enemies)), room * 2 // 5))
    described = max(1, min(len(scene), (room - listed) // 2))
    numbers = view.sheet.numbers if view.sheet else ""
    return [
        *_text_box(_shortened(scene, described), width, described + 2, view.scene.name, parts.exits(view.scene)),
        *beside(
            box(_shortened(players, listed), left, listed + 2, "Players", foot=numbers),
            box(_shortened(enemies, listed), width - left, listed + 2, "Enemies"),
        ),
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
    return rows


def _plain_list(state: ScreenState, view: View, width: int, height: int, menu_height: int) -> list[Row]:
    """Return the room and its exits, both lists, who is up, and the log or an open menu."""
    exits = list(parts.paragraphs(parts.exits(view.scene), "", width, "  ")) if view.scene.exits else []
    exits = _shortened(exits, max(1, height // 5))
    turn = [row] if (row := parts.turn_row(view)) else []
    room = max(0, height - 1 - len(exits) - len(turn) - max(menu_height, _LOG_UNDER_A_LIST))
    scene = parts.scene_rows(view.scene, width)
    lists = _short_lists(view, width, room - min(len(scene), 0 if menu_height else 2, room // 4))
    spare = room - len(lists)
    described = scene[: min(spare, 2 + spare // 2)]
    if 0 < len(described) < len(scene):
        described[-1] = tuple((text.rstrip(",.;") + "…", look) for text, look in described[-1])
    head = [plain(view.scene.name, "strong"), *described, *exits, *lists, *turn][: height - menu_height]
    if state.menu and not isinstance(stage := state.menu[-1], Aim):
        return head + menu_rows.menu_box(stage, width, height - len(head))
    return head + _scrolled(state, parts.line_rows(view.log, width), height - len(head))[0]


def _short_lists(view: View, width: int, height: int) -> list[Row]:
    """Return both lists. Short of room they lose their headings, and then each gives up rows."""
    if len(whole := parts.both_lists(view, width)) <= height:
        return whole
    players, enemies = parts.figure_rows(view.players, width), parts.figure_rows(view.enemies, width)
    ours = min(len(players), max(height // 2, height - len(enemies)))
    return _shortened(players, ours) + _shortened(enemies, height - ours)


def _page(state: ScreenState, view: View, width: int, height: int) -> list[Row]:
    boxed = width >= 20 and height >= 6
    inner, lines = (width - _MARGINS, height - 3) if boxed else (width, height)
    title, tag = state.page, ""
    if state.page == GRID:
        title, (rows, foot) = view.scene.name, grid_rows(state, view, inner, lines)
    elif state.page == MAP and view.chart:
        rows, foot = map_rows(state, view.chart, inner, lines)
    else:
        title, tag, rows = _text_of(state.page, view, inner)
        rows, foot = _scrolled(state, rows, lines)
    latest = plain(f" {view.log[-1].text}", "dim") if view.log and state.page != LOG else ()  # what came of a move
    return [*_text_box(rows, width, height - 1, title, foot, tag), parts.turn_row(view) or latest] if boxed else rows


def _text_of(page: str, view: View, width: int) -> tuple[str, str, list[Row]]:
    """Return the title, the tag and all the rows of a page that scrolls."""
    if page == SHEET and view.sheet:
        return view.sheet.name, "", parts.line_rows(view.sheet.lines, width)
    if page == ITEMS and view.sheet:
        return page, view.sheet.money, pages.item_rows(view.sheet.items, width)
    if page == SHOP and view.stall:
        return page, f"You have {view.sheet.money}" if view.sheet else "", pages.shop_rows(view.stall, width)
    if page == HANDOUTS:
        return page, "", pages.handout_rows(view.handouts, width)
    if page == NOTES:
        return page, "/note adds, /strike removes", pages.note_rows(view.notes, width)
    if page == PREVIOUSLY:
        return page, "", list(parts.paragraphs(view.previously.strip(), "", width))
    if page == HELP:
        return page, "Esc closes", pages.help_rows(width)
    if page == LOG:
        return page, "", parts.line_rows(view.log, width)
    rows = [*parts.scene_rows(view.scene, width), *parts.paragraphs(parts.exits(view.scene), "", width), ()]
    rows += parts.both_lists(view, width)
    if view.connected:
        rows += [(), *parts.paragraphs(connected(view), "", width, "  ")]
    return view.scene.name, "", rows


def _shortened(rows: list[Row], height: int, where: str = "see Area") -> list[Row]:
    """Return the rows that fit. The last then says how many more there are, and where."""
    if len(rows) <= height or height < 2:
        return rows[:height]
    return [*rows[: height - 1], plain(f" {len(rows) - height + 1} more: {where}", "dim")]


def _scrolled(state: ScreenState, rows: list[Row], height: int) -> tuple[list[Row], str]:
    """Return the rows that are scrolled into sight, and words for how many are not. The log starts at its end."""
    spare = max(0, len(rows) - height)
    unscrolled = spare if state.page in (TABLE, LOG) else 0
    above = min(max(unscrolled + state.scroll, 0), spare)
    state.scroll = above - unscrolled
    return rows[above : above + height], parts.more_rows(above if state.scroll else 0, spare - above)


def _text_box(rows: Sequence[Row], width: int, height: int, title: str, foot: str = "", tag: str = "") -> list[Row]:
    return box([plain(" ") + row for row in rows], width, height, title, tag, foot)
