"""A player's link to the console, which outlasts a restart and a rename."""

import asyncio
import contextlib
from collections.abc import Callable
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ...rules.model.refusal import Refusal
from ...rules.model.shelf import fold
from ...visibility.view_types import View
from .. import limits
from ..net import codes, rendezvous, wire
from . import kept
from .player import NOT_THERE, Player

_RETRY = 0.25  # seconds between looks for the console
_LARGEST_VIEW = 2**25  # bytes


class ConsoleLink:
    """Keeps a `Player` up to date, and becomes his `send`. `changed` is called whenever he must be drawn again."""

    def __init__(self, root: Path, hello: wire.Hello, player: Player, changed: Callable[[], object]) -> None:
        self._root, self._hello, self._player, self._changed = root, hello, player, changed
        self._console: asyncio.StreamWriter | None = None
        self._rate_limit = limits.message_rate_limit()
        player.send, player.only_watches = self._send, not hello.character
        current = codes.read(root) if hello.character else {}
        self._code = next((code for name, code in current.items() if fold(name) == fold(hello.character)), "")
        self._file = kept.file_for(root, self._code) if self._code else None
        self._kept = kept.read(self._file) if self._file else kept.Kept()
        if self._code:
            kept.forget_all_but(root, current.values())

    async def follow(self) -> None:
        """Wait for the console, take what it sends, and wait again when it goes, until cancelled."""
        self._changed()
        while True:
            if connection := rendezvous.connect(self._root):
                self._follow_rename()
                hello = self._hello
                with contextlib.suppress(OSError, ValueError, msgspec.DecodeError):
                    await self._read(*await asyncio.open_unix_connection(sock=connection, limit=_LARGEST_VIEW))
                if self._hello != hello:
                    continue
            if self._player.live or (self._player.view is None and self._kept.view):
                self._player.live, self._player.view = False, self._player.view or self._kept.view
                self._changed()
            await asyncio.sleep(_RETRY)

    async def _read(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            self._console = writer
            console = rendezvous.socket_path(self._root).stat().st_mtime_ns  # each run makes its socket anew
            writer.write(wire.encode(self._hello))
            while line := await reader.readline():
                message = wire.FROM_CONSOLE.decode(line)
                if isinstance(message, View) and self._follow_rename():
                    return  # this view is for a name that is not his
                self._player.receive(message)
                if isinstance(message, View):
                    self._keep(message, console)
                self._changed()
        finally:
            self._console = None
            writer.close()

    def _follow_rename(self) -> bool:
        """Take the name that his code stands for, and return whether it is another.

        The console moves the code before it sends a view, so asking at each view leaves no gap.
        """
        holders = codes.holders(self._root) if self._code else {}
        name = holders.get(self._code, self._hello.character)
        if fold(name) == fold(self._hello.character):
            return False
        self._hello = replace(self._hello, character=name)
        self._player.rename(name)
        return True

    def _keep(self, view: View, console: int) -> None:
        before, self._kept = self._kept, kept.Kept.of(view, console)
        if before.move and before.console != console and not self._kept.move:
            self._player.lose_move(before.move)
        if self._file and self._kept != before:
            kept.write(self._file, self._kept)

    def _send(self, message: wire.FromViewer) -> None:
        if not isinstance(message, wire.HasRead):  # which is told again when the console is back
            if self._console is None or self._console.transport.get_write_buffer_size():
                raise Refusal(NOT_THERE)
            if not (isinstance(message, wire.Face) or self._rate_limit.spend()):
                raise Refusal(limits.TOO_FAST)
        if self._console:
            self._console.write(wire.encode(message))
