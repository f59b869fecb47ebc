"""The last rows of a player's screen: the move that he has chosen, his line, and the pages or a notice."""

from ...drawing.rows import Row, clip, fit, plain, spread, width_of
from ...visibility.offers import Play
from ..flow import newcomer, slash
from ..flow.pages import HANDOUTS
from ..flow.player import WAITING, die_of
from . import menu_rows, parts
from .state import ScreenState

_CLOCK_FROM = 72  # columns
_LEAST_FOR_READERS, _READERS_IN_FULL = 12, 56  # columns: for their name cut short, and in full
_NOTICE_ROWS = 4


def foot_rows(state: ScreenState, width: int) -> tuple[list[Row], tuple[int, int] | None]:
    """Return the rows, and the column and the row among them where the player types."""
    notice = state.notice
    waiting = [fit(plain(f" {WAITING} ", "alert"), width)] if state.view and not state.live else []
    notices = [plain(clip(f" {row[0][0]}", width), "alert") for row in parts.paragraphs(notice, "", width - 1)]
    notices = notices[:_NOTICE_ROWS] if notice else []
    if state.only_watches:
        return waiting + (notices or [fit(_status(state, width), width)]), None
    # A notice of several rows stands above the line, so that the line stays where it is.
    status = notices.pop() if len(notices) == 1 else fit(_status(state, width), width)
    stage = state.menu[-1] if state.menu else None
    line = stage.line if stage else state.line
    head = _line_head(state, width)
    before = plain(line.before_cursor(width - len(head) - 1))
    typed = before + plain(line.text[line.at :]) if line.text else plain(_prompt(state, width - len(head)), "dim")
    column = min(width - 1, len(head) + width_of(before))
    above = waiting or _move_in_hand(state.play, width)
    above = [fit(row, width) for row in (*above, *menu_rows.marks(stage, width))] + notices
    return [*above, fit(plain(head, "strong") + typed, width), status], (column, len(above))


def _line_head(state: ScreenState, width: int) -> str:
    """Return what stands before the line: who will read it, unless it is a command or an answer."""
    typed = state.line.text.strip()
    gives_a_face = state.play.asked and (typed.isdecimal() or not typed)
    if state.menu or state.is_newcomer or typed.startswith("/") or gives_a_face or width < _LEAST_FOR_READERS:
        return "> "
    short = "All> " if state.to_all else "Ref> "
    return f"To {state.readers}> " if width >= _READERS_IN_FULL else short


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
    if state.is_newcomer:
        return f"{newcomer.ASKS_NAME}, and press Enter"
    if state.play.asked:
        return _first_that_fits(
            width, "Type what it shows, or /throw to leave it to the console", "Type what it shows, or /throw"
        )
    other = "Ctrl+T: to the referee" if state.to_all else "Ctrl+T: to everyone"
    if state.unread or not state.live:  # then Enter opens no menu
        return f"{other}. /help"
    if state.play.up and not state.play.choice:
        turn = "Your turn: Enter opens your moves"
        return _first_that_fits(width, f"{turn}. {other}", turn)
    return _first_that_fits(width, f"Enter opens your moves. {other}. /help", f"Enter: moves. {other}", "Enter: moves")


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
