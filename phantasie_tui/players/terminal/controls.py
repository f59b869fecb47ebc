"""What a player's keys do: to the pages, to his line and to his menu."""

from collections.abc import Callable

from ...rules.model.refusal import Refusal
from ...visibility.view_types import View
from ..flow.pages import GRID, LOG, MAP, SHOP, TABLE
from ..flow.player import die_of
from . import menu_keys
from .state import ScreenState

_SCROLLS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
_PANS = {"left": -1, "right": 1}


class Controls:
    def __init__(self, state: ScreenState, leave: Callable[[], object]) -> None:
        self._state, self._leave = state, leave
        self._last_line = ""
        self._pasting = False
        self._die_in_mind: int | None = None  # the one that was asked for when the player began typing

    def press(self, key: str) -> None:
        state = self._state
        try:
            if key in ("ctrl+c", "ctrl+d") or (key == "q" and state.q_quits):
                self._quit()
            elif key in ("paste", "pasted", "escape") and (self._pasting or key != "escape"):
                self._pasting = key == "paste"
            elif key == "enter" and self._pasting and (state.menu or not state.line.text.strip()):
                return  # the blank lines of a pasted text must not choose a move
            elif state.menu:
                self._press_in_menu(key)
            elif key in ("tab", "shift+tab"):
                state.turn_page(1 if key == "tab" else -1)
            elif key == "escape":
                state.show(TABLE)
            elif key in _SCROLLS:
                state.scroll += _SCROLLS[key]
            elif key in _PANS and not state.line.text:
                state.pan += _PANS[key] * {GRID: 2, MAP: 1}.get(state.page, 0)
            elif not state.only_watches:
                self._press_in_line(key)
        except Refusal as refusal:
            state.notice = str(refusal)

    def _quit(self) -> None:
        self._put_whispers_away()
        self._leave()

    def _put_whispers_away(self) -> None:
        """Mark the whispers in sight as read. Only a key proves that: a frozen connection takes a painting too."""
        self._state.put_away(*self._state.inbox.turn_page())

    # The line

    def _press_in_line(self, key: str) -> None:
        state, typed = self._state, self._state.line.text
        if not typed:
            self._die_in_mind = state.play.asked.number if state.play.asked else None
        if key == "ctrl+p":
            state.line.load(self._last_line)
        elif key == "ctrl+t":
            state.to_all = not state.to_all
        elif key != "enter":
            state.line.key(key)
        else:
            if typed.strip():
                self._submit(typed.strip())
                self._last_line = typed
            state.line.load("")
            if not typed.strip():
                self._enter_alone()

    def _enter_alone(self) -> None:
        state = self._state
        if state.inbox.in_sight:
            self._put_whispers_away()
        elif state.play.asked:
            raise Refusal(f"Throw {die_of(state.play.asked)} and type what it shows. /throw leaves it to the console.")
        elif state.page == SHOP and any(option.verb == "buy" for option in state.play.options):
            state.open_menu("buy")
        else:
            state.open_menu()

    def _submit(self, text: str) -> None:
        state = self._state
        if (asked := state.play.asked) and text.isdecimal():
            if asked.number != self._die_in_mind:
                self._die_in_mind = asked.number
                raise Refusal(f"Is {int(text)} your {die_of(asked)}, {asked.purpose}? Enter again says so.")
            state.give_face(asked.number, int(text))
        else:
            state.send_line(text, state.to_all)
        if state.has_left:
            self._quit()
        self._scroll_to_what_follows()

    def _scroll_to_what_follows(self) -> None:
        if self._state.page in (TABLE, LOG) and not self._state.menu:
            self._state.scroll = 0

    # The menu

    def _press_in_menu(self, key: str) -> None:
        state = self._state
        if key == "escape":
            state.back(state.question.id)
        elif key == "/" and not state.question.typed:
            state.menu = []
            state.line.load("/")
        else:
            menu_keys.press(state, key, state.view or View())
            self._scroll_to_what_follows()
            if state.begun_line:
                state.line.load(state.begun_line)
                state.begun_line = ""
