"""The last rows of a player's screen: the move that he has chosen, his line, and the pages or a notice."""

from ...drawing.rows import Row, clip, fit, plain, spread, width_of
from ...visibility.offers import Play
from ..flow import slash
from ..flow.pages import HANDOUTS
from ..flow.player import WAITING, die_of
from . import menu_rows, parts
from .state import ScreenState

_CLOCK_FROM = 72  # columns
_NOTICE_ROWS = 4


def foot_rows(state: ScreenState, width: int) -> tuple[list[Row], tuple[int, int] | None]:
    """Return the rows, and the column and the row among them where the player types."""
    notice = state.notice or (WAITING if state.view and not state.live else "")
    notices = [plain(clip(f" {row[0][0]}", width), "alert") for row in parts.paragraphs(notice, "", width - 1)]
    notices = notices[:_NOTICE_ROWS] if notice else []
    if state.only_watches:
        return notices or [fit(_status(state, width), width)], None
    # A notice of several rows stands above the line, so that the line stays where it is.
    status = notices.pop() if len(notices) == 1 else fit(_status(state, width), width)
    stage = state.menu[-1] if state.menu else None
    line = stage.line if stage else state.line
    before = plain(line.before_cursor(width - 3))
    typed = before + plain(line.text[line.at :]) if line.text else plain(_prompt(state, width - 2), "dim")
    column = min(width - 1, 2 + width_of(before))
    above = [fit(row, width) for row in (*_move_in_hand(state.play, width), *menu_rows.marks(stage, width))] + notices
    return [*above, fit(plain("> ", "strong") + typed, width), status], (column, len(above))


def _first_that_fits(width: int, *texts: str) -> str:
    return next((text for text in texts if len(text) <= width), texts[-1])


def _move_in_hand(play: Play, width: int) -> list[Row]:
    if play.asked:
        return [((" ", ""), (f" Throw {die_of(play.asked)} ", "alert"), (f" {play.asked.purpose}", ""))]
    if play.choice is None:
        return []
    waits = "On your turn" if play.choice.ahead else "With the referee"
    row: Row = (f" {waits}: ", "strong"), (play.choice.words, "")
    return [row + plain(_first_that_fits(width - width_of(row), "  /cancel takes it back", "  /cancel", ""), "dim")]


def _prompt(state: ScreenState, width: int) -> str:
    if state.menu:
        return menu_rows.prompt(state.menu[-1])
    if state.play.asked:
        return _first_that_fits(
            width, "Type what it shows, or /throw to leave it to the console", "Type what it shows, or /throw"
        )
    if state.unread:  # then Enter puts it away, and opens no menu
        return "Type to the referee, or /help"
    if state.play.up and not state.play.choice:
        return "Your turn: Enter opens your moves"
    return _first_that_fits(
        width,
        "Type to the referee, /say to all, or /help. Enter opens your moves",
        "Enter: moves. Text: to the referee. /help",
    )


def _status(state: ScreenState, width: int) -> Row:
    """Return what helps with the menu or the command in hand, and else the pages, some keys and the clock."""
    if state.menu:
        whisper = plain(" Whisper ", "alert") if state.unread else ()
        return spread(menu_rows.keys_of(state.menu[-1], width - width_of(whisper)), whisper, width)
    if state.line.text.startswith("/"):
        word = state.line.text[1:].partition(" ")[0]
        found = slash.beginning(word) if word else ["help", *slash.COMMANDS]
        if len(found) == 1:
            form, does = slash.COMMANDS.get(found[0], (f"/{found[0]}", "Turn to that page"))
            return (f" {form}", "key"), (f"  {does}", "")
        if found:
            return plain("".join(f" /{name}" for name in found), "key")
    row = _tabs(state, width)
    clock = f"  {state.view.clock} " if state.view and width >= _CLOCK_FROM else ""
    room = width - width_of(row)
    clock = clock if len(clock) < room else ""
    leave = "  q quit" if state.q_quits else "  Ctrl+C leave"
    keys = _first_that_fits(room - len(clock), f" ↑↓ scroll{leave}", leave[1:], "")
    return spread(row + plain(keys, "dim"), plain(clock), width)


def _tabs(state: ScreenState, width: int) -> Row:
    """Return the pages' names: closer together if they must be, and then only those around the one in sight."""
    names = [(page + "*" * (page == HANDOUTS and state.new_handout), page == state.page) for page in state.pages]
    row: Row = ((" Tab ", "strong"), *((f" {name} ", "cursor" if shown else "") for name, shown in names))
    if width_of(row) <= width:
        return row
    at = state.pages.index(state.page)
    for start in range(at + 1):
        row = plain(" Tab …" if start else " Tab", "strong")
        for name, shown in names[start:]:
            row += (" ", ""), (name, "cursor" if shown else "")
        if width_of(row[: 2 * (at - start) + 5]) < width:
            break
    return row
