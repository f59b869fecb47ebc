"""A player's terminal in memory: keys go in, and the screen and the messages for the console come out."""

from msgspec.structs import replace

from phantasie_tui.players.terminal.controls import Controls
from phantasie_tui.players.terminal.keys import KeyReader
from phantasie_tui.players.terminal.state import ScreenState
from tests.players.picture import as_lines

UP, DOWN, RIGHT, LEFT, ESC = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x07"


class Keyboard:
    def __init__(self, view, size=(80, 24)):
        self.state, self.size, self.sent = ScreenState(live=True, only_watches=False), size, []
        self.state.send = self.sent.append
        self._controls = Controls(self.state, lambda: None)
        self.state.take(view)

    def play(self, **changes):
        """A new view arrives, in which his part has changed."""
        self.state.take(replace(self.state.view, play=replace(self.state.play, **changes)))

    def press(self, keys=""):
        """Return the screen after these keys, each of which is pressed with the last one's screen in sight."""
        self.state.notice = "" if keys else self.state.notice
        for key in KeyReader("utf-8").feed(keys.encode()):
            as_lines(self.state, self.size)
            self._controls.press(key)
        return "\n".join(as_lines(self.state, self.size))
