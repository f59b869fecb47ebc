"""Textual's driver, with our own reading of keys and our own suspending."""

import asyncio
import contextlib
import os
import re
import select
import signal
import sys
import termios
import threading
from typing import Any, TextIO

from textual import events
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from ...drawing.glyphs import is_text, own_encoding, to_ascii
from ...terminal.keys import text_reader
from . import private
from .decoder import Decoder

_LOOK_EVERY = 0.1  # seconds between looks for the end of input, or for a return to the foreground
_TO_SEND = 0.002  # seconds that a frame is given, since a terminal may have stopped reading
_KITTY_REQUEST = re.compile(r"\x1b\[>\d+u")
# Textual asks for every key as a sequence. We ask only for the ambiguous ones, with their place in a Latin layout, so
# that input methods send plain text, and a terminal that a dropped line leaves in this mode can still be typed in.
_KITTY_MODEST = "\x1b[>5u"


class _Output:
    """The terminal, as Textual's writing thread has it. That flushes once it has nothing left to write."""

    def __init__(self, file: TextIO) -> None:
        self._file, self.write, self.fileno = file, file.write, file.fileno
        self.all_sent = threading.Event()

    def flush(self) -> None:
        self._file.flush()
        self.all_sent.set()


class Keyboard(LinuxDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._output = _Output(sys.__stdout__ or sys.stdout)
        private.draw_on(self, self._output)
        self._console, self._main_loop = app, asyncio.get_running_loop()
        self._encoding = own_encoding()
        self._is_away = False  # while another program has the terminal
        self.is_suspended = False  # from Ctrl+Z until it is back
        self._suspending_by_key = False
        self._raw_modes: list[Any] = []
        app.call_later(app.app_suspend_signal.subscribe, app, self._note_suspending, immediate=True)
        # Textual does its work within these handlers, where it can wait for a lock that it holds itself.
        signal.signal(signal.SIGTSTP, lambda *_: self._main_loop.call_soon_threadsafe(self._suspend))
        signal.signal(signal.SIGCONT, lambda *_: self._main_loop.call_soon_threadsafe(self._recover))

    def write(self, data: str) -> None:
        if not self._is_away:  # nothing would empty the queue
            self._output.all_sent.clear()
            super().write(_KITTY_MODEST if _KITTY_REQUEST.fullmatch(data) else to_ascii(data, self._encoding))

    def flush(self) -> None:
        """Let a frame go out first. Its thread would wait for the interpreter behind whatever follows the frame."""
        self._output.all_sent.wait(_TO_SEND)

    def start_application_mode(self) -> None:
        """Take the terminal.

        Textual measures it within a signal handler. A second resize can interrupt that, and the older size then
        arrives last and stays. On the loop, one measuring ends before the next begins.
        """
        self._is_away = self.is_suspended = self._suspending_by_key = False
        super().start_application_mode()  # type: ignore[no-untyped-call]
        with contextlib.suppress(termios.error):
            self._raw_modes = termios.tcgetattr(self.fileno)
        measure = signal.getsignal(signal.SIGWINCH)
        if callable(measure):
            signal.signal(signal.SIGWINCH, lambda n, _: self._main_loop.call_soon_threadsafe(measure, n, None))

    def stop_application_mode(self) -> None:
        """Give the terminal back with every mode off."""
        if not self._is_away:
            super().stop_application_mode()
            self.write("\x1b[?2048l")  # a late answer from the terminal turns this on after Textual has turned it off

    def suspend_application_mode(self) -> None:
        if not self._is_away:
            super().suspend_application_mode()
            self._is_away = True

    def close(self) -> None:
        super().close()
        if not self._console.is_running:  # the loop is about to close
            for number in signal.SIGTSTP, signal.SIGCONT:
                signal.signal(number, signal.SIG_DFL)

    # Suspending

    def _note_suspending(self, _: object) -> None:
        self._suspending_by_key = True

    def _suspend(self) -> None:
        """Stop until the shell continues us."""
        if self._is_away:  # Ctrl+Z in the editor, which sees to the terminal itself
            _stop_job(os.getpid())
            return
        self.suspend_application_mode()
        if self._suspending_by_key:
            self.is_suspended = True
            _stop_job(0)  # the whole group, or a script that started us would keep the shell waiting
        else:
            os.kill(os.getpid(), signal.SIGSTOP)
        self._main_loop.call_later(_LOOK_EVERY / 10, self._resume)  # if we were woken to end, that comes first

    def _resume(self) -> None:
        """Take the terminal again once it is ours. After `bg` that is later, and meanwhile the players are served."""
        if not self._is_in_foreground():
            self._main_loop.call_later(_LOOK_EVERY, self._resume)
            return
        self.resume_application_mode()
        self._console.app_resume_signal.publish(self._console)
        self._console.refresh(layout=True)

    def _recover(self) -> None:
        """Set our modes again and repaint, since after SIGSTOP the shell has used the terminal."""
        if not self._is_away and self._raw_modes and self._is_in_foreground():
            termios.tcsetattr(self.fileno, termios.TCSANOW, self._raw_modes)
            self._console.refresh(layout=True)

    def _is_in_foreground(self) -> bool:
        try:
            return os.tcgetpgrp(self.fileno) == os.getpgrp()
        except OSError:  # it is not our controlling terminal, so no shell shares it out
            return True

    # Reading

    def run_input_thread(self) -> None:
        decoder = Decoder()
        decode = text_reader(self._encoding, "replace")
        while not self.exit_event.is_set():
            patience = decoder.patience
            if data := self._read(patience or _LOOK_EVERY):
                messages = list(decoder.feed(decode(data)))
            else:
                messages = list(decoder.give_up()) if patience else []
            for message in messages:
                self.process_message(message)

    def _read(self, timeout: float) -> bytes:
        if not select.select([self.fileno], [], [], timeout)[0]:
            return b""
        try:
            data = os.read(self.fileno, 65536)
        except OSError:
            data = b""
        if not data:  # the terminal has closed, whether or not anybody sends the signal or we heed it
            is_ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
            os.kill(os.getpid(), signal.SIGTERM if is_ignored else signal.SIGHUP)
            self.exit_event.wait(1)
        return data


def _stop_job(pid: int) -> None:
    """Stop as Ctrl+Z stops any program. The system lets that pass if no shell could continue us, as under `ssh -t`."""
    handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    os.kill(pid, signal.SIGTSTP)
    signal.signal(signal.SIGTSTP, handler)


def is_suspended(app: App[Any]) -> bool:
    """Return whether the app has given its terminal back to the shell at the referee's own key."""
    driver = private.driver_of(app)
    return isinstance(driver, Keyboard) and driver.is_suspended


def name_of(event: events.Key) -> str:
    """Return the character of a key that types one, and else Textual's name for the key. The space bar is "space"."""
    typed = event.character or ""
    return typed if is_text(typed) and typed != " " and not event.key.startswith(("ctrl+", "alt+")) else event.key
