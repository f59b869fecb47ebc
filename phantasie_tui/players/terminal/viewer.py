"""One terminal that follows the game, here or over SSH: its keys, its screen and its line to the console."""

import asyncio
import contextlib
from collections.abc import Callable
from pathlib import Path

import msgspec

from ...drawing.glyphs import is_text
from ...visibility.shown import View
from .. import limits
from ..net import rendezvous, wire
from . import layout
from .keys import KeyReader
from .painter import Display, Painter
from .state import LOG, TABLE, ScreenState

HELP = "A line goes to the referee alone. /roll 3d6+2 rolls in the open. /quit leaves."

_RETRY = 0.25  # seconds between looks for the console
_FRAME = 0.03  # the least between two paintings
_LARGEST_VIEW = 2**25  # bytes
_SCROLLS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
_PANS = {"left": -2, "right": 2}


class Viewer:
    def __init__(
        self,
        root: Path,
        hello: wire.Hello,
        write: Callable[[str], object],
        leave: Callable[[], object],
        display: Display,
    ) -> None:
        self._root, self._hello, self._write, self._leave = root, hello, write, leave
        self.state = ScreenState(typed="" if hello.character else None)
        self._size = 80, 24
        self._painter, self._keys = Painter(display), KeyReader(display.encoding)
        self._due: asyncio.TimerHandle | None = None
        self._next_frame = 0.0
        self._paused = self._stopped = False
        self._console: asyncio.StreamWriter | None = None
        self._rate_limit = limits.message_rate_limit()

    # The console

    async def follow(self) -> None:
        """Wait for the console, show what it sends, and wait again when it goes, until cancelled."""
        try:
            while True:
                self._repaint()
                while not (line := rendezvous.connect(self._root)):
                    await asyncio.sleep(_RETRY)
                with contextlib.suppress(OSError, ValueError, msgspec.DecodeError):
                    await self._read(*await asyncio.open_unix_connection(sock=line, limit=_LARGEST_VIEW))
                self._repaint()
                await asyncio.sleep(_RETRY)
        finally:
            self.stop()

    async def _read(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            self._console = writer
            writer.write(wire.encode(self._hello))
            while line := await reader.readline():
                message = wire.FROM_CONSOLE.decode(line)
                if isinstance(message, wire.Notice):
                    self.state.notice = message.text
                else:
                    self._take_view(message)
                self._repaint()
        finally:
            self._console, self.state.live = None, False
            writer.close()

    def _take_view(self, view: View) -> None:
        inbox = self.state.inbox
        inbox.read &= {whisper.id for whisper in view.whispers}
        if not self.state.live:  # he may have read some while the console was away
            self._report_read(tuple(inbox.read))
        self.state.view, self.state.live = view, True

    def _report_read(self, ids: tuple[str, ...]) -> None:
        if ids and self._console:
            self._console.write(wire.encode(wire.HasRead(ids)))

    def _put_whispers_away(self) -> None:
        """Mark the whispers in sight as read. Only a key proves that: a frozen connection takes a painting too."""
        self._report_read(self.state.inbox.turn_page())

    # The screen

    def resize(self, columns: int, rows: int) -> None:
        self._size = min(columns or 80, limits.COLUMNS), min(rows or 24, limits.ROWS)
        self._painter.forget()
        self._repaint()

    def pause(self, paused: bool) -> None:
        """Stop or resume painting, for a terminal that takes no more output."""
        self._paused = paused
        self._repaint()

    def stop(self) -> None:
        self._stopped = True

    def _repaint(self) -> None:
        if not self._due:
            loop = asyncio.get_running_loop()
            self._due = loop.call_at(max(loop.time(), self._next_frame), self._paint)

    def _paint(self) -> None:
        self._due, self._next_frame = None, asyncio.get_running_loop().time() + _FRAME
        if self._paused or self._stopped:
            return
        rows = layout.screen_rows(self.state, *self._size)
        if changes := self._painter.changes(rows, layout.cursor(self.state, *self._size)):
            self._write(changes)

    # The keys

    def feed(self, data: bytes) -> None:
        self.state.notice = ""
        for key in self._keys.feed(data):
            if not self._stopped:
                self._press(key)
        self._repaint()

    def _press(self, key: str) -> None:
        state = self.state
        if key in ("ctrl+c", "ctrl+d") or (key == "q" and state.typed is None):
            self._put_whispers_away()
            self._leave()
        elif key in ("tab", "shift+tab"):
            state.turn_page(1 if key == "tab" else -1)
        elif key in _SCROLLS:
            state.scroll += _SCROLLS[key]
        elif key in _PANS:
            state.pan += _PANS[key]
        elif key == "ctrl+l":
            self._painter.forget()
        elif state.typed is not None:
            state.typed = self._edited(state.typed, key)

    def _edited(self, typed: str, key: str) -> str:
        if key == "enter":
            if typed.strip():
                return "" if self._submit(typed.strip()) else typed
            self._put_whispers_away()
            return ""
        if key == "backspace":
            return typed[:-1]
        if key in ("ctrl+u", "ctrl+w"):
            return "" if key == "ctrl+u" else typed[: typed.rstrip().rfind(" ") + 1]
        if not is_text(key):
            return typed
        if len(typed) >= limits.LINE:
            self.state.notice = f"A line holds no more than the limit of {limits.LINE} characters."
            return typed
        return typed + key

    def _submit(self, text: str) -> bool:
        """Act on a line, and return whether it is done with. One that could not be sent stays where it was typed."""
        verb, _, rest = text.partition(" ")
        verb = verb.lower()
        if verb in ("/quit", "/q"):
            self._put_whispers_away()
            self._leave()
        elif verb.startswith("/") and not (verb in ("/roll", "/r") and rest):
            self.state.notice = HELP
        elif self._console is None or self._console.transport.get_write_buffer_size():
            self.state.notice = "Not sent: the referee's console is not there. Press Enter when it is back."
            return False
        elif not self._rate_limit.spend():
            self.state.notice = limits.TOO_FAST
            return False
        else:
            self._console.write(wire.encode(wire.Roll(rest) if verb.startswith("/") else wire.Message(text)))
            if self.state.page in (TABLE, LOG):
                self.state.scroll = 0
        return True
