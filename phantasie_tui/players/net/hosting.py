"""Whether a host runs for a campaign, and where players reach it.

Each host keeps a note in the rendezvous folder, and holds a lock beside it. The system frees the lock however
the host ends, so the note of one that was killed is not believed.
"""

import contextlib
import os
import socket
from collections.abc import Iterator
from pathlib import Path

import msgspec

from ...rules.model.refusal import Refusal
from ...storage.saving.lock import Lock
from . import rendezvous

SSH_PORT, WEB_PORT = 2222, 8222
_LAST = "last-host.json"
LOOPBACK = "127.0.0.1"


class Hosting(msgspec.Struct, frozen=True):
    pid: int
    listen: str  # as given to --listen
    address: str  # what a player types to reach this machine
    ssh_port: int
    web_port: int
    url: str  # what every link starts with, without a last slash
    fingerprint: str = ""  # of the SSH host key

    @property
    def only_this_machine(self) -> bool:
        return is_loopback(self.listen)


def hosting(root: Path) -> Hosting | None:
    """Return the campaign's running host, or the newest if there are several."""
    running = []
    for note in rendezvous.folder(root).glob("host-*.json"):
        with contextlib.suppress(OSError, msgspec.DecodeError):
            if _lock_of(note).is_taken():
                running.append((note.stat().st_mtime_ns, msgspec.json.decode(note.read_bytes(), type=Hosting)))
    return max(running, key=lambda each: each[0])[1] if running else None


def last_hosting(root: Path) -> Hosting | None:
    """Return the host that was started last, which need not be running."""
    try:
        return msgspec.json.decode((rendezvous.folder(root) / _LAST).read_bytes(), type=Hosting)
    except (OSError, msgspec.DecodeError):
        return None


@contextlib.contextmanager
def announced(root: Path, host: Hosting) -> Iterator[None]:
    """Let `hosting` find this host for as long as the block runs."""
    folder = rendezvous.make_folder(root)
    for old in folder.glob("host-*.json"):
        if not _lock_of(old).is_taken():
            _remove(old)
    note = folder / f"host-{os.urandom(4).hex()}.json"
    lock = _lock_of(note)
    lock.acquire()
    try:
        for file in folder / _LAST, note:
            rendezvous.write_privately(file, msgspec.json.encode(host))
        yield
    finally:
        _remove(note)
        lock.release()


def _lock_of(note: Path) -> Lock:
    return Lock(note.with_suffix(".lock"), mode=0o600)


def _remove(note: Path) -> None:
    for file in note, _lock_of(note).file:
        with contextlib.suppress(OSError):
            file.unlink()


def cannot_listen(address: str, port: int, error: OSError | UnicodeError, flag: str) -> Refusal:
    number = getattr(error, "errno", None) or 0
    why = os.strerror(number).lower() if number > 0 else "it is no address of this machine"
    return Refusal(f"Cannot listen on {address} port {port}: {why}. Choose another --listen or {flag}")


def is_loopback(listen: str) -> bool:
    return listen.startswith("127.") or listen in ("::1", "localhost")


def address_for_players(listen: str) -> str:
    """Return an address that reaches a host which listens on `listen`. A phone seldom knows this machine by name."""
    if listen not in ("0.0.0.0", "::"):
        return listen
    from .addresses import on_networks  # only here, since only a host needs it

    return next((each for each in on_networks() if (":" in each) == (":" in listen)), socket.gethostname())


def url_of(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
