"""The SSH server. It never opens the campaign: each player's terminal is one more viewer of the console.

asyncssh refuses whatever a server does not grant, and this one grants a single terminal to a connection. So there is
no command, file transfer or forwarding, and the "shell" is the players' view.
"""

from __future__ import annotations

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import NamedTuple

import asyncssh

from ...rules.model.refusal import Refusal
from ...storage.files.problems import cause
from .. import limits
from . import codes, rendezvous
from .hosting import cannot_listen

_KEEPALIVE = 15  # seconds; a connection that misses three is dropped
_LAST_WORD_WAIT = 2  # seconds for a last word to arrive
_KEY_FILE = "host-key"


class SshSession(asyncssh.SSHServerSession[bytes], ABC):
    """What a client gets in place of a shell."""

    @abstractmethod
    def end(self, why: str) -> None:
        """Give the terminal back, with a last line if there is a reason to give."""


NewSession = Callable[[Path, str, Callable[[str], None]], SshSession]  # the campaign, the character, how to disconnect


class SshServer:
    def __init__(self, root: Path, report: Callable[[str], None], new_session: NewSession) -> None:
        self.root, self.report, self.new_session = root, report, new_session
        self.clients: list[Client] = []
        self.throttle = Throttle()

    async def listen(self, address: str, port: int) -> asyncssh.SSHAcceptor:
        keys = host_keys(self.root)
        try:
            listener = await asyncssh.listen(
                address,
                port,
                server_factory=lambda: Client(self),
                server_host_keys=keys,
                send_server_host_keys=len(keys) > 1,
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
            raise cannot_listen(address, port, error, "--port") from None
        return listener

    def disconnect_old_codes(self) -> None:
        """Disconnect those whose code has been renewed since they joined. A renamed character's player stays."""
        joined = [client for client in self.clients if client.character is not None]
        holders = codes.holders(self.root) if joined else {}
        for client in joined:
            if client.code not in holders:
                client.disconnect("Your join code has been changed. Ask the referee for the new one.")
            else:
                client.character = holders[client.code]


class Client(asyncssh.SSHServer):
    """One connection."""

    connection: asyncssh.SSHServerConnection

    def __init__(self, server: SshServer) -> None:
        self.server = server
        self.character: str | None = None  # until the client has given a code
        self.code = ""
        self._address = ""
        self._tries = 0
        self._session: SshSession | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, self._address = conn, (conn.get_extra_info("peername") or ["nowhere"])[0]
        waiting = [client._address for client in self.server.clients if client.character is None]
        self.server.clients.append(self)
        if len(waiting) >= limits.WAITING or waiting.count(self._address) >= limits.WAITING_FROM_ONE_ADDRESS:
            asyncio.get_running_loop().call_soon(conn.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        self.server.clients.remove(self)
        if self.character is not None:
            self.server.report(f"{self.character or 'A guest'} has left.")

    def password_auth_supported(self) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        return False

    async def validate_password(self, username: str, password: str) -> bool:
        current: dict[str, str] = {}

        def check() -> str | None:
            current.update(codes.read(self.server.root))
            return codes.holder(current, username, password)

        self._tries += 1
        name = await self.server.throttle.admit(self._address, check) if self._tries <= limits.TRIES else None
        if name is None:
            self.server.report(f"A wrong code came from {self._address}.")
            if self._tries >= limits.TRIES:
                self.connection.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, "Too many wrong codes")
            return False
        joined = [client.character for client in self.server.clients if client.character is not None]
        if len(joined) >= limits.JOINED or joined.count(name) >= limits.JOINED_WITH_ONE_CODE:
            self.connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, "The table is full")
            return False
        self.character, self.code = name, current[name]
        self.server.report(f"{name or 'A guest'} has joined from {self._address}.")
        return True

    def session_requested(self) -> SshSession | bool:
        if self._session or self.character is None:
            return False
        self._session = self.server.new_session(self.server.root, self.character, self.disconnect)
        return self._session

    def disconnect(self, why: str = "") -> None:
        """End the view at once, and the connection soon after, whether or not the client is reading."""
        if self._session:
            self._session.end(why)
        asyncio.get_running_loop().call_later(_LAST_WORD_WAIT if self._session else 0, self.connection.abort)


# Slowing whoever guesses at join codes


class _Penalty(NamedTuple):
    until: float = 0
    wrong_codes: int = 0


class Throttle:
    """After a wrong code, no code from that address is looked at for a while, on whatever connection it comes.

    So a guesser gains nothing by hanging up early or by opening many connections.
    """

    def __init__(
        self, clock: Callable[[], float] = time.monotonic, sleep: Callable[[float], Awaitable[None]] = asyncio.sleep
    ) -> None:
        self._clock, self._sleep = clock, sleep
        self._penalties: dict[str, _Penalty] = {}

    async def admit(self, address: str, check: Callable[[], str | None]) -> str | None:
        """Wait out the address's penalty, and return whom `check` lets in. None earns a new penalty."""
        while (left := self._penalties.get(address, _Penalty()).until - self._clock()) > 0:
            await self._sleep(left)
        name = check()
        if name is None:
            now = self._clock()
            self._penalties = {
                a: old for a, old in self._penalties.items() if now < old.until + limits.SECONDS_TO_FORGIVE
            }
            wrong = self._penalties.get(address, _Penalty()).wrong_codes
            seconds = limits.PENALTIES[min(wrong, len(limits.PENALTIES) - 1)]
            self._penalties[address] = _Penalty(now + seconds, wrong + 1)
            await self._sleep(seconds)
        return name


# The key by which players know the referee's machine


def host_keys(root: Path) -> list[asyncssh.SSHKey]:
    """Return the key to show, and after it any others of the user's. A new key would alarm every player's ssh.

    A user has one key, since ssh remembers one for each address and port. Releases up to 1.0 made one for each
    campaign. Such a campaign shows the key that its players know, and offers the others too, which OpenSSH accepts.
    """
    folder = rendezvous.folder(root)
    own, users = folder / _KEY_FILE, folder.parent / _KEY_FILE
    try:
        rendezvous.make_folder(root)
        # The newest comes first: on a port that several campaigns have shared, it is the last that players accepted.
        older = sorted(folder.parent.glob(f"*/{_KEY_FILE}"), key=lambda path: (path == own, path.stat().st_mtime))[::-1]
        whole = [key for key in map(_read, older) if key]
        with rendezvous.taking_turns(users.with_suffix(".lock"), "the host key"):
            if not users.exists():
                key = whole[0] if whole else asyncssh.generate_private_key("ssh-ed25519")
                rendezvous.write_privately(users, key.export_private_key())
        path = own if own in older else users
        shown, usual = _read(path), _read(users)
    except OSError as error:
        raise Refusal(f"The host key cannot be kept in {folder.parent}: {cause(error)}") from None
    if shown is None:
        raise Refusal(f"The host key is damaged: delete {path}, and another will take its place")
    return list({key.public_data: key for key in (shown, usual, *whole) if key}.values())


def _read(path: Path) -> asyncssh.SSHKey | None:
    try:
        return asyncssh.read_private_key(path)
    except ValueError:
        return None
