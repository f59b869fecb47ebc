"""Starting and stopping the host for the referee, and remembering whom he lets come.

The host is a process of its own, so the console pays nothing for it, and players keep their pages through a restart.
Starting and stopping take a second or so, which the console spends in a thread.
"""

import contextlib
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Literal

import msgspec

from ...rules.model.refusal import Refusal
from ...storage.files.problems import cause
from . import addresses, rendezvous
from .hosting import LOOPBACK, SSH_PORT, WEB_PORT, Hosting, hosting, last_hosting

Reach = Literal["machine", "network"]
LINGER_HOURS = 2  # that the host outlives the console
_FILE, _ERRORS = "invitation.json", "host-errors"
_PATIENCE = 30  # seconds, for a busy machine


class _Invitation(msgspec.Struct, frozen=True):
    reach: Reach | None = None
    address: str = ""


def _last_invitation(root: Path) -> _Invitation:
    try:
        return msgspec.json.decode((rendezvous.folder(root) / _FILE).read_bytes(), type=_Invitation)
    except (OSError, msgspec.DecodeError):
        return _Invitation()


def remembered_reach(root: Path) -> Reach | None:
    return _last_invitation(root).reach


def reach_of(host: Hosting) -> Reach:
    return "machine" if host.only_this_machine else "network"


def address_for(reach: Reach) -> str:
    if reach == "machine":
        return LOOPBACK
    if found := addresses.on_networks():
        return found[0]
    raise Refusal("This machine is on no network: join one, or invite to this machine only")


def _is_stranded(host: Hosting) -> bool:
    """Whether the machine has lost the address that the host listens on, as a laptop does in another house."""
    is_one_address = not host.only_this_machine and addresses.is_one_machine(host.listen)
    return is_one_address and host.listen not in addresses.on_networks()


def start(root: Path, reach: Reach | None = None) -> Hosting:
    """Return a running host for this reach. With none given, any host will do, or else the last answer holds."""
    try:
        folder = rendezvous.make_folder(root)
        with rendezvous.taking_turns(folder / "invitation.lock", "the host"):
            host, last = hosting(root), _last_invitation(root)
            if host and reach in (None, reach_of(host)) and not _is_stranded(host):
                return host
            is_asked = reach is not None
            if not (reach := reach or last.reach):
                raise Refusal("Say who may come: invite machine, or invite network")
            address = address_for(reach)
            if not is_asked and addresses.is_on_the_internet(address) and address != last.address:
                raise Refusal(f"{address} is open to the internet: choose again who may come")
            stop(root)
            rendezvous.write_privately(folder / _FILE, msgspec.json.encode(_Invitation(reach, address)))
            return launch(root, address, *addresses.free_ports(address, _usual_ports(root)))
    except OSError as error:
        raise Refusal(f"The host cannot be started: {cause(error)}") from None


def _usual_ports(root: Path) -> tuple[int, int]:
    """Return those of the last host, so that a player's link is the same on the next evening."""
    last = last_hosting(root)
    return (last.ssh_port, last.web_port) if last else (SSH_PORT, WEB_PORT)


def launch(root: Path, address: str, ssh_port: int, web_port: int) -> Hosting:
    """Start `phantasie host` in a session of its own, which no hang-up reaches, and wait until it listens."""
    errors = rendezvous.folder(root) / _ERRORS
    options = f"--listen={address}", f"--port={ssh_port}", f"--web-port={web_port}", f"--linger={LINGER_HOURS * 60}"
    with errors.open("wb") as stderr:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "phantasie_tui", "host", str(root.resolve()), *options],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=stderr,
            start_new_session=True,
        )
    threading.Thread(target=process.wait, daemon=True).start()  # or it would stay a zombie while the console runs
    _wait_until(lambda: process.returncode is not None or hosting(root))
    if host := hosting(root):
        return host
    process.kill()
    last_words = errors.read_text("utf-8", "replace").strip().rpartition("\n")[2]
    raise Refusal(f"The host did not start: {last_words or 'it gave no reason'}")


def stop(root: Path) -> bool:
    """End every host of the campaign. Returns whether there was one."""
    ended: list[int] = []
    while (host := hosting(root)) and host.pid not in ended:
        _end(host.pid)
        ended.append(host.pid)
    return bool(ended)


def _end(pid: int) -> None:
    """Wait for the process itself, since its ports are free only then."""
    import psutil  # only here, since a console that hosts nobody does without its memory

    with contextlib.suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        process.terminate()
        if not _wait_until(lambda: not process.is_running() or process.status() == psutil.STATUS_ZOMBIE):
            raise Refusal(f"The host does not stop: end process {pid} yourself")


def _wait_until(condition: Callable[[], object]) -> bool:
    give_up = time.monotonic() + _PATIENCE
    while not condition() and time.monotonic() < give_up:
        time.sleep(0.05)
    return bool(condition())


def ssh_line(host: Hosting, login: str) -> str:
    return f"ssh -p {host.ssh_port} {login}@{host.address}"
