"""The SSH server. It never opens the campaign: each player's terminal is one more viewer of the console.

asyncssh refuses whatever a server does not grant, and this one grants a single terminal to a connection. So there
is no command, file transfer or forwarding, and the "shell" is the players' view.
"""

from __future__ import annotations

import asyncio
import contextlib
import os
import socket
from collections.abc import Callable
from pathlib import Path

import asyncssh

from ...rules.refusal import Refusal
from .. import limits
from ..signals import on_ending
from ..viewer import ENTER, LEAVE, Viewer
from . import codes, rendezvous
from .throttle import Throttle
from .wire import Hello

_CHECK_CODES = 0.5  # seconds between looks for a renewed code
_KEEPALIVE = 15  # seconds; a connection that misses three is dropped
_PARTING = 2  # seconds for a last word to arrive


def host_key(root: Path) -> asyncssh.SSHKey:
    """The same from one evening to the next, or every player's ssh would raise the alarm."""
    path = rendezvous.make_folder(root) / "host-key"
    if not path.exists():
        rendezvous.write_privately(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    try:
        return asyncssh.read_private_key(path)
    except ValueError:
        raise Refusal(f"The host key is damaged: delete {path}, and a new one will be made") from None


class Host:
    def __init__(self, root: Path, report: Callable[[str], None]) -> None:
        self.root, self.report = root, report
        self.callers: list[Caller] = []
        self.throttle = Throttle()

    async def listen(self, address: str, port: int) -> asyncssh.SSHAcceptor:
        key = host_key(self.root)
        try:
            server = await asyncssh.listen(
                address,
                port,
                server_factory=lambda: Caller(self),
                server_host_keys=[key],
                server_version="Phantasie",
                config=None,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                kex_algs="^curve25519-sha256",  # first, since Dropbear guesses it and cannot join after a wrong guess
                compression_algs=["none"],
                login_timeout=limits.SECONDS_TO_JOIN,
                keepalive_interval=_KEEPALIVE,
                keepalive_count_max=3,
            )
        except (OSError, UnicodeError) as error:
            number = getattr(error, "errno", None) or 0
            why = os.strerror(number).lower() if number > 0 else "it is no address of this machine"
            raise Refusal(f"Cannot listen on {address} port {port}: {why}. Choose another --listen or --port") from None
        name = socket.gethostname() if address in ("", "0.0.0.0", "::") else address
        self.report(f"Players join with: ssh -p {server.get_port()} NAME@{name}")
        self.report('The password is a join code. The referee\'s command "codes" lists each NAME and its code.')
        if address.startswith("127.") or address in ("::1", "localhost"):
            self.report("Only this machine can connect. --listen 0.0.0.0 lets in the rest of the network.")
        self.report(f"The host key is {key.get_fingerprint()}. Ctrl+C stops hosting.")
        return server

    def put_out_the_renewed(self) -> None:
        joined = [caller for caller in self.callers if caller.character is not None]
        current = codes.read(self.root) if joined else {}
        for caller in joined:
            if caller.code not in current.values():
                caller.dismiss("Your join code has been changed. Ask the referee for the new one.")


async def host(root: Path, address: str, port: int, report: Callable[[str], None]) -> None:
    done, hosting = asyncio.Event(), Host(root, report)
    on_ending(done.set)
    server = await hosting.listen(address, port)
    while not done.is_set():
        hosting.put_out_the_renewed()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(done.wait(), _CHECK_CODES)
    server.close()
    callers = list(hosting.callers)
    for caller in callers:
        caller.dismiss("The referee has stopped hosting.")
    await asyncio.gather(*(caller.connection.wait_closed() for caller in callers))


class Caller(asyncssh.SSHServer):
    """One connection."""

    connection: asyncssh.SSHServerConnection

    def __init__(self, host: Host) -> None:
        self.host = host
        self.character: str | None = None  # until he has given a code
        self.code = ""
        self._address = ""
        self._tries = 0
        self._session: Session | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, self._address = conn, (conn.get_extra_info("peername") or ["nowhere"])[0]
        waiting = [caller._address for caller in self.host.callers if caller.character is None]
        self.host.callers.append(self)
        if len(waiting) >= limits.WAITING or waiting.count(self._address) >= limits.WAITING_FROM_ONE_ADDRESS:
            asyncio.get_running_loop().call_soon(conn.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        self.host.callers.remove(self)
        if self.character is not None:
            self.host.report(f"{self.character or 'A guest'} has left.")

    def password_auth_supported(self) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        return False

    async def validate_password(self, username: str, password: str) -> bool:
        current: dict[str, str] = {}

        def check() -> str | None:
            current.update(codes.read(self.host.root))
            return codes.holder(current, username, password)

        self._tries += 1
        name = await self.host.throttle.admit(self._address, check) if self._tries <= limits.TRIES else None
        if name is None:
            self.host.report(f"A wrong code came from {self._address}.")
            if self._tries >= limits.TRIES:
                self.connection.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, "Too many wrong codes")
            return False
        joined = [caller.character for caller in self.host.callers if caller.character is not None]
        if len(joined) >= limits.JOINED or joined.count(name) >= limits.JOINED_WITH_ONE_CODE:
            self.connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, "The table is full")
            return False
        self.character, self.code = name, current[name]
        self.host.report(f"{name or 'A guest'} has joined from {self._address}.")
        return True

    def session_requested(self) -> Session | bool:
        if self._session or self.character is None:
            return False
        self._session = Session(self, self.character)
        return self._session

    def dismiss(self, why: str = "") -> None:
        """He loses the view at once, and the connection soon after, whether or not he is reading."""
        if self._session:
            self._session.end(why)
        asyncio.get_running_loop().call_later(_PARTING if self._session else 0, self.connection.abort)


class Session(asyncssh.SSHServerSession[bytes]):
    """One player's terminal."""

    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, caller: Caller, character: str) -> None:
        self._caller = caller
        hello = Hello(character, over_ssh=True)
        self._viewer = Viewer(caller.host.root, hello, self._write, caller.dismiss, colour=True)
        self._following: asyncio.Task[None] | None = None
        self._typing = limits.Allowance(limits.BYTES_AT_ONCE, limits.BYTES_A_SECOND)
        self._ended = False

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return not (self._following or self._ended)

    def session_started(self) -> None:
        if self._channel.get_terminal_type() is None:
            self._caller.dismiss("The players' view needs a terminal: use ssh -t.")
            return
        self._write(ENTER)
        self._viewer.resize(*self._channel.get_terminal_size()[:2])
        self._following = asyncio.create_task(self._viewer.follow())

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._following:
            self._viewer.resize(width, height)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._ended:
            return
        if self._typing.spend(len(data)):
            self._viewer.feed(data)
        else:
            self._caller.dismiss(f"That was more than the limit of {limits.BYTES_AT_ONCE:,} bytes at once.")

    def eof_received(self) -> bool:
        return True  # with no keyboard he can still watch

    def pause_writing(self) -> None:
        self._viewer.hold(True)

    def resume_writing(self) -> None:
        self._viewer.hold(False)

    def connection_lost(self, exc: Exception | None) -> None:
        self._caller.dismiss()

    def _write(self, text: str) -> None:
        with contextlib.suppress(OSError):  # he has gone, and connection_lost is on its way
            self._channel.write(text.encode(errors="replace"))

    def end(self, why: str) -> None:
        if self._ended:
            return
        self._ended = True
        self._viewer.stop()
        if self._following:
            self._following.cancel()
            self._write(LEAVE)
        if why:
            self._write(f"{why}\r\n")
        self._channel.exit(1 if why else 0)
