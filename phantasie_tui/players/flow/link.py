"""A player's link to the console, which outlasts the console's closing and opening."""

import asyncio
import contextlib
from collections.abc import Callable
from pathlib import Path

import msgspec

from ...rules.model.refusal import Refusal
from .. import limits
from ..net import rendezvous, wire
from .player import NOT_THERE, Player

_RETRY = 0.25  # seconds between looks for the console
_LARGEST_VIEW = 2**25  # bytes


class Link:
    """Keeps a `Player` up to date, and becomes his `send`. `changed` is called whenever he must be drawn again."""

    def __init__(self, root: Path, hello: wire.Hello, player: Player, changed: Callable[[], object]) -> None:
        self._root, self._hello, self._player, self._changed = root, hello, player, changed
        self._console: asyncio.StreamWriter | None = None
        self._rate_limit = limits.message_rate_limit()
        player.send, player.only_watches = self._send, not hello.character

    async def follow(self) -> None:
        """Wait for the console, take what it sends, and wait again when it goes, until cancelled."""
        while True:
            self._changed()
            while not (connection := rendezvous.connect(self._root)):
                await asyncio.sleep(_RETRY)
            with contextlib.suppress(OSError, ValueError, msgspec.DecodeError):
                await self._read(*await asyncio.open_unix_connection(sock=connection, limit=_LARGEST_VIEW))
            self._changed()
            await asyncio.sleep(_RETRY)

    async def _read(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            self._console = writer
            writer.write(wire.encode(self._hello))
            while line := await reader.readline():
                self._player.receive(wire.FROM_CONSOLE.decode(line))
                self._changed()
        finally:
            self._console, self._player.live = None, False
            writer.close()

    def _send(self, message: wire.FromViewer) -> None:
        if not isinstance(message, wire.HasRead):  # which is told again when the console is back
            if self._console is None or self._console.transport.get_write_buffer_size():
                raise Refusal(NOT_THERE)
            if not (isinstance(message, wire.Face) or self._rate_limit.spend()):
                raise Refusal(limits.TOO_FAST)
        if self._console:
            self._console.write(wire.encode(message))
