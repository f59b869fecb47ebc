"""One terminal that follows the game, here or over SSH: its keys, its screen and its line to the console."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from ...terminal.keys import ESCAPE_WAIT
from .. import limits
from ..flow.link import ConsoleLink
from ..net import wire
from . import layout
from .ansi import Display, Painter
from .controls import Controls
from .keys import KeyReader
from .state import ScreenState

_FRAME = 0.03  # the least between two paintings
_BELL = "\a"


class Viewer:
    def __init__(
        self,
        root: Path,
        hello: wire.Hello,
        write: Callable[[str], object],
        leave: Callable[[], object],
        display: Display,
    ) -> None:
        self._write = write
        self.state = ScreenState(q_quits=not (hello.character or hello.over_ssh))
        self._link = ConsoleLink(root, hello, self.state, self._repaint)
        self._controls = Controls(self.state, leave)
        self._notice_ends: asyncio.TimerHandle | None = None
        self._escape: asyncio.TimerHandle | None = None
        self._size = 80, 24
        self._painter, self._keys = Painter(display), KeyReader(display.encoding)
        self._due: asyncio.TimerHandle | None = None
        self._next_frame = 0.0
        self._paused = self._stopped = False

    async def follow(self) -> None:
        """Show what the console sends, whenever it is there, until cancelled."""
        try:
            await self._link.follow()
        finally:
            self.stop()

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
        if self._notice_ends:
            self._notice_ends.cancel()
        if left := self.state.notice_seconds_left:
            self._notice_ends = asyncio.get_running_loop().call_later(left, self._repaint)
        bell, self.state.bell = _BELL * self.state.bell, False
        if changes := self._painter.changes(*layout.screen(self.state, *self._size)) + bell:
            self._write(changes)

    # The keys

    def feed(self, data: bytes) -> None:
        if self._escape:
            self._escape.cancel()
        self._press(self._keys.feed(data))
        if self._keys.holds_escape:
            loop = asyncio.get_running_loop()
            self._escape = loop.call_later(ESCAPE_WAIT, lambda: self._press(self._keys.give_escape()))

    def _press(self, keys: list[str]) -> None:
        self.state.notice = ""
        for key in keys:
            if key == "ctrl+l":
                self._painter.forget()
            elif not self._stopped:
                self._controls.press(key)
        self._repaint()
