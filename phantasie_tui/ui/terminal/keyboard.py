"""Reading keys, so that a burst means what the same keys mean when typed slowly.

Textual's parser takes Esc and whatever follows at once for one sequence, and loses or garbles both. Over SSH keys
do arrive together. So a lone Esc is split off here, and the parser sees only real sequences.
"""

import asyncio
import os
import re
import select
import signal
import sys
from codecs import getincrementaldecoder
from collections.abc import Iterator

from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

_ESCAPE_WAIT = 0.05  # seconds for the rest of a sequence to arrive
_PIECES = re.compile(r"(\x1b\[20[01]~|\x1b[fb\x7f]|\x1b(?!\[|O[A-DFHMP-Sa-dj-y]))")
_WORD_KEYS = {"\x1bf": "alt+f", "\x1bb": "alt+b", "\x1b\x7f": "alt+backspace"}  # the console may split these too


class Splitter:
    def __init__(self) -> None:
        self.parser = XTermParser()
        self._pasting = False

    def feed(self, text: str) -> Iterator[Message]:
        for piece in filter(None, _PIECES.split(text)):
            if piece in ("\x1b[200~", "\x1b[201~"):
                self._pasting = piece == "\x1b[200~"
            if not self._pasting and (piece == "\x1b" or piece in _WORD_KEYS):
                yield events.Key(_WORD_KEYS.get(piece, "escape"), None)
            else:
                yield from self.parser.feed(piece)


class Keyboard(LinuxDriver):
    _is_away = False  # while another program has the terminal

    def write(self, data: str) -> None:
        if not self._is_away:  # nothing would empty the queue
            super().write(data)

    def suspend_application_mode(self) -> None:
        super().suspend_application_mode()
        self._is_away = True

    def start_application_mode(self) -> None:
        """Textual measures the terminal within its signal handler. A second resize can interrupt that, and the
        older size then arrives last and stays. On the loop, one measuring ends before the next begins.
        """
        self._is_away = False
        self._file = sys.__stdout__  # Textual draws on standard error, which may be closed or a file
        super().start_application_mode()  # type: ignore[no-untyped-call]
        measure, loop = signal.getsignal(signal.SIGWINCH), asyncio.get_running_loop()
        if callable(measure):
            signal.signal(signal.SIGWINCH, lambda number, _: loop.call_soon_threadsafe(measure, number, None))

    def run_input_thread(self) -> None:
        splitter, decode = Splitter(), getincrementaldecoder("utf-8")("replace").decode
        while not self.exit_event.is_set():
            data = self._read(0.1)
            while data.endswith((b"\x1b", b"\x1bO")) and (more := self._read(_ESCAPE_WAIT)):
                data += more
            for event in *splitter.feed(decode(data)), *splitter.parser.tick():
                self.process_message(event)

    def _read(self, timeout: float) -> bytes:
        if not select.select([self.fileno], [], [], timeout)[0]:
            return b""
        try:
            data = os.read(self.fileno, 65536)
        except OSError:
            data = b""
        if not data:  # the terminal has closed, whether or not anybody sends the signal
            os.kill(os.getpid(), signal.SIGHUP)
            self.exit_event.wait(1)
        return data


def name_of(event: events.Key) -> str:
    """A printable key is its character, and any other has Textual's name for it."""
    typed = event.character or ""
    if len(typed) == 1 and typed.isprintable() and typed != " " and not event.key.startswith(("ctrl+", "alt+")):
        return typed
    return {"ctrl+j": "enter", "ctrl+h": "backspace", "shift+space": "space"}.get(event.key, event.key)
