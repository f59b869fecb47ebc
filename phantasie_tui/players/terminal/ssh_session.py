"""One player's terminal over SSH."""

import asyncio
import contextlib
from collections.abc import Callable
from pathlib import Path

import asyncssh

from .. import limits
from ..net.ssh_server import SshSession
from ..net.wire import Hello
from .ansi import ENTER, LEAVE, Display
from .viewer import Viewer


class ViewerSession(SshSession):
    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, root: Path, character: str, disconnect: Callable[[str], None]) -> None:
        self._root, self._character, self._disconnect = root, character, disconnect
        self._viewer: Viewer | None = None  # until the client has asked for a "shell"
        self._following: asyncio.Task[None] | None = None
        self._typing = limits.RateLimit(limits.BYTES_AT_ONCE, limits.BYTES_A_SECOND)
        self._ended = False

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return not (self._viewer or self._ended)

    def session_started(self) -> None:
        terminal_type = self._channel.get_terminal_type()
        if terminal_type is None:
            self._disconnect("The players' view needs a terminal: use ssh -t.")
            return
        sent = self._channel.get_environment_bytes()
        environment = {name.decode("latin-1"): value.decode("latin-1") for name, value in sent.items()}
        display = Display.of(environment | {"TERM": terminal_type})
        hello = Hello(self._character, over_ssh=True)
        self._viewer = Viewer(self._root, hello, self._write, lambda: self._disconnect(""), display)
        self._write(ENTER)
        self._viewer.resize(*self._channel.get_terminal_size()[:2])
        self._following = asyncio.create_task(self._viewer.follow())

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._viewer:
            self._viewer.resize(width, height)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._ended:
            return
        if not self._typing.spend(len(data)):
            self._disconnect(f"That was more than the limit of {limits.BYTES_AT_ONCE:,} bytes at once.")
        elif self._viewer:
            self._viewer.feed(data)

    def eof_received(self) -> bool:
        return True  # with no keyboard a player can still watch

    def pause_writing(self) -> None:
        if self._viewer:
            self._viewer.pause(True)

    def resume_writing(self) -> None:
        if self._viewer:
            self._viewer.pause(False)

    def connection_lost(self, exc: Exception | None) -> None:
        self._disconnect("")

    def _write(self, text: str) -> None:
        with contextlib.suppress(OSError):  # the client has gone, and connection_lost is on its way
            self._channel.write(text.encode(errors="replace"))

    def end(self, why: str) -> None:
        if self._ended:
            return
        self._ended = True
        if self._viewer and self._following:
            self._viewer.stop()
            self._following.cancel()
            self._write(LEAVE)
        if why:
            self._write(f"{why}\r\n")
        self._channel.exit(1 if why else 0)
