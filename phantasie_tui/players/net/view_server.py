"""The console's end of the socket. It runs on the referee's own loop, so it does little and waits for nobody."""

from __future__ import annotations

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from functools import cached_property
from typing import cast

import msgspec
from msgspec.structs import replace

from ...rules.model.refusal import Refusal
from ...rules.model.shelf import fold
from ...storage.files.problems import cause
from ...text.talk import for_referee
from ...text.wording import sanitize
from ...visibility.view import view_for
from ...visibility.view_types import View, Whisper
from .. import limits
from . import codes, rendezvous, wire
from .read_only import Backlog, MoveReceiver, ReadOnlyReferee
from .remarks import Spoken, remark_of
from .whispers import Whispers

_QUIET = 0.06  # seconds without a step: the referee's screen is painted first, and a burst makes one view
_LONGEST_WAIT = 0.4  # for such a quiet
_READING_PAUSE = 0.1
_INDEXING_PAUSE = 0.002  # between two pieces of the history, so that keys come first
_MOST_UNREAD = 16384  # bytes; a viewer that keeps to the limits sends a third of this


class ViewServer:
    def __init__(self, referee: ReadOnlyReferee, heard: Callable[[str], None]) -> None:
        self.referee, self._heard = referee, heard
        self.connections: list[Connection] = []
        self._rate_limits: dict[str, limits.RateLimit] = defaultdict(limits.message_rate_limit)
        self._loop = asyncio.get_running_loop()
        self._due: asyncio.Handle | None = None
        self._deadline = 0.0
        self._backlog = Backlog(referee)
        self._behind: dict[str, None] = {}  # the characters whose views are out of date, longest first
        self._whispers: Whispers | None = None  # until a character joins, they cost nothing
        self._indexing: asyncio.Handle | None = None
        self._untold: dict[str, str] = {}  # the last notice for each player who was away, by folded name

    def connected(self) -> list[str]:
        hellos = [connection.hello for connection in self.connections if connection.hello]
        characters = sorted(hello.character for hello in hellos if hello.character)
        return characters + sorted("a guest" if h.over_ssh else "a watcher" for h in hellos if not h.character)

    def _players_and_guests(self) -> list[str]:
        """Return a character's name for each player, and "" for each guest. The referee's own monitors are nobody."""
        hellos = (connection.hello for connection in self.connections if connection.hello)
        names = (hello.character for hello in hellos if hello.character or hello.over_ssh)
        return [name for name in names if not codes.is_newcomer(name)]

    def changed(self) -> None:
        """Note that the views are stale. This runs before the referee's screen is painted, so they are sent later."""
        self._backlog.steps()  # or a burst of steps could pass it by
        if self._whispers:
            self._whispers.follow()
        self._behind.update((connection.hello.character, None) for connection in self.connections if connection.hello)
        if not self._behind:
            return
        now = self._loop.time()
        if self._due:
            self._due.cancel()
        else:
            self._deadline = now + _LONGEST_WAIT
        self._due = self._loop.call_at(min(now + _QUIET, self._deadline), self._send_next_view)

    def close(self) -> None:
        for handle in self._due, self._indexing:
            if handle:
                handle.cancel()
        for connection in list(self.connections):
            connection.hello = None  # so that this viewer's leaving starts no more views
            connection.transport.abort()

    def _send_next_view(self) -> None:
        """Send one character's view, so that a key never waits behind more than one."""
        character = next(iter(self._behind))
        del self._behind[character]
        self._due = self._loop.call_soon(self._send_next_view) if self._behind else None
        his = [each for each in self.connections if each.hello and each.hello.character == character]
        ready = [each for each in his if not each.stalled]
        if not ready:
            return
        view = wire.encode(self._view_for(character))
        for connection in ready:
            if view != connection.shown:  # even an empty update would tell the players that something had happened
                connection.shown = view
                connection.transport.write(view)
        if character and (untold := self._untold.pop(fold(character), "")):
            self.tell(character, untold)

    def _view_for(self, character: str) -> View:
        if codes.is_newcomer(character):
            return self._waiting_moves.view_for_newcomer(character)
        talk = self.referee.talk.with_notices(self.referee.head)
        whispers = self._unread_whispers(character) if character else ()
        campaign, steps = self.referee.campaign, self._backlog.steps()
        shown = view_for(campaign, steps, character, talk, whispers, self._players_and_guests())
        if character:
            moves = self._waiting_moves
            shown = replace(shown, play=moves.play_for(character), notes=moves.notes_of(character))
        if campaign.chronicle.evenings:
            shown = replace(shown, previously=self._waiting_moves.previously())
        return shown

    @cached_property
    def _waiting_moves(self) -> MoveReceiver:
        waiting_moves = self.referee.waiting_moves
        waiting_moves.changed, waiting_moves.tell = self.changed, self.tell
        return waiting_moves

    def tell(self, character: str, text: str) -> None:
        """Send a player a notice, now or when he is back."""
        his = [each for each in self.connections if each.hello and fold(each.hello.character) == fold(character)]
        ready = [each for each in his if not each.stalled]
        for connection in ready:
            connection.transport.write(wire.encode(wire.Notice(text)))
        if not ready:
            self._untold[fold(character)] = text

    def receive_move(self, character: str, message: wire.Intent | wire.Face) -> None:
        is_asked_for = (
            bool(character) and isinstance(message, wire.Face) and self._waiting_moves.fits(character, message)
        )
        if not (is_asked_for or self._rate_limits[fold(character)].spend()):
            raise Refusal(limits.TOO_FAST)
        if not character:
            raise Refusal("Not sent: a guest has no character to move.")
        try:
            if isinstance(message, wire.Face):
                self._waiting_moves.throw(character, message)
            else:
                self._waiting_moves.receive(character, message)
        except Refusal as refusal:
            raise Refusal(f"{sanitize(str(refusal))}.") from None
        if self._due:  # no burst of keys is under way, so there is no quiet to wait for
            self._due.cancel()
            self._deadline = self._loop.time()
            self._due = self._loop.call_soon(self._send_next_view)

    def receive_from_newcomer(self, name: str, message: wire.FromViewer) -> None:
        if not self._rate_limits[fold(name)].spend():
            raise Refusal(limits.TOO_FAST)
        wish = message if isinstance(message, wire.NewCharacter) else None
        if not (wish or message == wire.Intent("cancel")):
            raise Refusal("Not sent: make your character first.")
        try:
            self._waiting_moves.receive_from_newcomer(name, wish)
        except Refusal as refusal:
            raise Refusal(f"{sanitize(str(refusal))}.") from None

    def _unread_whispers(self, character: str) -> tuple[Whisper, ...]:
        self._whispers = self._whispers or Whispers(self.referee)
        if not (self._whispers.complete or self._indexing):
            self._index_older(self._whispers)
        return self._whispers.waiting_for(character)

    def _index_older(self, whispers: Whispers) -> None:
        found = whispers.index_older()
        self._indexing = None
        if not whispers.complete:
            self._indexing = self._loop.call_later(_INDEXING_PAUSE, self._index_older, whispers)
        if found:
            self.changed()

    def mark_read(self, character: str, ids: tuple[str, ...]) -> None:
        if self._whispers:
            self._whispers.mark_read(character, ids)
            self.changed()

    def receive_remark(self, character: str, message: Spoken) -> None:
        if not self._rate_limits[fold(character)].spend():
            raise Refusal(limits.TOO_FAST)
        remark = remark_of(self.referee.campaign, self.referee.head, character, message)
        line = for_referee(remark)
        try:
            self.referee.talk.add(remark)
        except OSError as error:
            line += f" (It will be lost when the console closes: {cause(error)})"
        self._heard(line)
        self.changed()


class Connection(asyncio.Protocol):
    """One viewer. While it does not read it is skipped, and then it gets only the newest view."""

    transport: asyncio.Transport

    def __init__(self, server: ViewServer) -> None:
        self._server = server
        self._unfinished_line = b""
        self.hello: wire.Hello | None = None
        self.shown = b""
        self.stalled = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.set_write_buffer_limits(0)
        self._server.connections.append(self)
        if len(self._server.connections) > limits.VIEWERS:
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.connections.remove(self)
        if self.hello and (self.hello.character or self.hello.over_ssh):
            self._server.changed()

    def pause_writing(self) -> None:
        self.stalled = True

    def resume_writing(self) -> None:
        self.stalled = False
        self._server.changed()

    def data_received(self, data: bytes) -> None:
        data = self._unfinished_line + data
        if len(data) > _MOST_UNREAD or data.count(b"\n") > 4 * limits.MESSAGES_AT_ONCE:
            self.transport.abort()
            return
        self.transport.pause_reading()
        asyncio.get_running_loop().call_later(_READING_PAUSE, self.transport.resume_reading)
        *lines, self._unfinished_line = data.split(b"\n")
        try:
            for line in lines:
                self._handle(line)
        except (msgspec.DecodeError, UnicodeError):
            self.transport.abort()

    def _handle(self, line: bytes) -> None:
        if line == rendezvous.ROLL_CALL:
            self.transport.write(wire.encode(self._server.connected()))
            self.transport.close()
            return
        message = wire.FROM_VIEWER.decode(line)
        if isinstance(message, wire.Hello):
            self.hello = self.hello or message
            self._server.changed()
        elif not self.hello:
            return
        elif isinstance(message, wire.HasRead):
            self._server.mark_read(self.hello.character, message.whispers)
        else:
            try:
                if codes.is_newcomer(self.hello.character):
                    self._server.receive_from_newcomer(self.hello.character, message)
                elif isinstance(message, wire.NewCharacter):
                    raise Refusal("Not sent: only a newcomer makes a character.")
                elif isinstance(message, wire.Intent | wire.Face):
                    self._server.receive_move(self.hello.character, message)
                else:
                    self._server.receive_remark(self.hello.character, message)
            except Refusal as refusal:
                if not self.stalled:
                    self.transport.write(wire.encode(wire.Notice(str(refusal))))


@contextlib.asynccontextmanager
async def serving_views(referee: ReadOnlyReferee, heard: Callable[[str], None]) -> AsyncIterator[ViewServer]:
    server = ViewServer(referee, heard)
    listener = rendezvous.listen(referee.root)
    listening = await asyncio.get_running_loop().create_unix_server(lambda: Connection(server), sock=listener)
    referee.subscribers.append(server.changed)
    referee.audience = server
    try:
        yield server
    finally:
        referee.audience = None
        referee.subscribers.remove(server.changed)
        listening.close()
        server.close()
        with contextlib.suppress(OSError):
            rendezvous.socket_path(referee.root).unlink()
