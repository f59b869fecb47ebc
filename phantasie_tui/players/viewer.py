"""One terminal that follows the game, here or over SSH: its keys, its screen and its line to the console."""

import asyncio
import codecs
import contextlib
import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import msgspec
from rich.color import ColorSystem
from rich.segment import Segment

from ..visibility.shown import View
from . import drawing, limits
from .net import rendezvous, wire

ENTER = "\x1b[?1049h\x1b[?7l\x1b[?25l"  # the other screen, with no wrapping and no cursor
LEAVE = "\x1b[0m\x1b[?25h\x1b[?7h\x1b[?1049l"
HELP = "A line goes to the referee alone. /roll 3d6+2 rolls in the open. /quit leaves."

_HIDE_CURSOR, _CLEAR = "\x1b[?25l", "\x1b[2J"
_RETRY = 0.25  # seconds between looks for the console
_FRAME = 0.03  # the least between two paintings
_LARGEST_VIEW = 2**25  # bytes
_KEY = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1bO.|\r\n|.", re.DOTALL)
_CUT_SHORT = re.compile(r"\x1b(\[[0-?]{0,16}|O)?\Z")
_SCROLLS = {"\x1b[A": -1, "\x1bOA": -1, "\x1b[B": 1, "\x1bOB": 1, "\x1b[5~": -10, "\x1b[6~": 10}


@lru_cache(maxsize=4096)
def _as_ansi(strip: drawing.Strip, colour: bool) -> str:
    pieces = Segment.simplify(strip if colour else Segment.remove_color(strip))
    return "".join(
        style.render(text, color_system=ColorSystem.STANDARD) if style else text for text, style, _ in pieces
    )


class Viewer:
    def __init__(
        self, root: Path, hello: wire.Hello, write: Callable[[str], object], leave: Callable[[], object], colour: bool
    ) -> None:
        self._root, self._hello, self._write, self._leave, self._colour = root, hello, write, leave, colour
        self.desk = drawing.Desk(typed="" if hello.character else None)
        self._size = 80, 24
        self._painted: list[drawing.Strip] = []
        self._cursor = ""
        self._due: asyncio.TimerHandle | None = None
        self._next_frame = 0.0
        self._held = self._stopped = False
        self._console: asyncio.StreamWriter | None = None
        self._decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        self._half_key = ""
        self._allowance = limits.message_allowance()

    # The console

    async def follow(self) -> None:
        """Until cancelled: wait for the console, show what it sends, and wait again when it goes."""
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
                    self.desk.notice = message.text
                else:
                    self._take_view(message)
                self._repaint()
        finally:
            self._console, self.desk.live = None, False
            writer.close()

    def _take_view(self, view: View) -> None:
        inbox = self.desk.inbox
        inbox.read &= {whisper.id for whisper in view.whispers}
        if not self.desk.live:  # he may have read some while the console was away
            self._report_read(tuple(inbox.read))
        self.desk.view, self.desk.live = view, True

    def _report_read(self, ids: tuple[str, ...]) -> None:
        if ids and self._console:
            self._console.write(wire.encode(wire.HasRead(ids)))

    def _put_whispers_away(self) -> None:
        """Only a key shows that they reached him: a frozen connection takes a painting too."""
        self._report_read(self.desk.inbox.turn_page())

    # The screen

    def resize(self, columns: int, rows: int) -> None:
        self._size = min(columns or 80, limits.COLUMNS), min(rows or 24, limits.ROWS)
        self._painted = []
        self._repaint()

    def hold(self, held: bool) -> None:
        """While the terminal takes nothing, nothing is drawn for it."""
        self._held = held
        self._repaint()

    def stop(self) -> None:
        self._stopped = True

    def _repaint(self) -> None:
        if not self._due:
            loop = asyncio.get_running_loop()
            self._due = loop.call_at(max(loop.time(), self._next_frame), self._paint)

    def _paint(self) -> None:
        self._due, self._next_frame = None, asyncio.get_running_loop().time() + _FRAME
        if self._held or self._stopped:
            return
        strips, old = drawing.frame(self.desk, *self._size), self._painted
        changed = [(y, strip) for y, strip in enumerate(strips) if not old or strip != old[y]]
        at = drawing.cursor(self.desk, *self._size)
        cursor = f"\x1b[{at[1] + 1};{at[0] + 1}H\x1b[?25h" if at else ""
        if changed or cursor != self._cursor:
            lines = "".join(f"\x1b[{y + 1};1H{_as_ansi(strip, self._colour)}" for y, strip in changed)
            self._painted, self._cursor = strips, cursor
            self._write(_HIDE_CURSOR + ("" if old else _CLEAR) + lines + cursor)

    # The keys

    def feed(self, data: bytes) -> None:
        text = self._half_key + self._decoder.decode(data)
        cut = _CUT_SHORT.search(text)
        text, self._half_key = (text[: cut.start()], cut[0]) if cut else (text, "")
        self.desk.notice = ""
        for key in _KEY.findall(text):
            if not self._stopped:
                self._press(key)
        self._repaint()

    def _press(self, key: str) -> None:
        desk = self.desk
        if key in ("\x03", "\x04") or (key == "q" and desk.typed is None):
            self._put_whispers_away()
            self._leave()
        elif key in ("\t", "\x1b[Z"):
            at = desk.pages.index(desk.page) if desk.page in desk.pages else 0
            desk.page, desk.scroll = desk.pages[(at + (1 if key == "\t" else -1)) % len(desk.pages)], 0
        elif key in _SCROLLS:
            desk.scroll += _SCROLLS[key]
        elif key == "\x0c":
            self._painted = []
        elif desk.typed is not None:
            desk.typed = self._edited(desk.typed, key)

    def _edited(self, typed: str, key: str) -> str:
        if key in ("\r", "\n", "\r\n"):
            if typed.strip():
                return "" if self._submit(typed.strip()) else typed
            self._put_whispers_away()
            return ""
        if key in ("\x7f", "\x08"):
            return typed[:-1]
        if key in ("\x15", "\x17"):  # Ctrl+U and Ctrl+W
            return "" if key == "\x15" else typed[: typed.rstrip().rfind(" ") + 1]
        if not key.isprintable():
            return typed
        if len(typed) >= limits.LINE:
            self.desk.notice = f"A line holds no more than the limit of {limits.LINE} characters."
            return typed
        return typed + key

    def _submit(self, text: str) -> bool:
        """Returns whether the line is done with. One that could not be sent stays where it was typed."""
        verb, _, rest = text.partition(" ")
        verb = verb.lower()
        if verb in ("/quit", "/q"):
            self._put_whispers_away()
            self._leave()
        elif verb.startswith("/") and not (verb in ("/roll", "/r") and rest):
            self.desk.notice = HELP
        elif self._console is None or self._console.transport.get_write_buffer_size():
            self.desk.notice = "Not sent: the referee's console is not there. Press Enter when it is back."
            return False
        elif not self._allowance.spend():
            self.desk.notice = limits.TOO_FAST
            return False
        else:
            self._console.write(wire.encode(wire.Throw(rest) if verb.startswith("/") else wire.Message(text)))
            if self.desk.page in (drawing.TABLE, drawing.LOG):
                self.desk.scroll = 0
        return True
