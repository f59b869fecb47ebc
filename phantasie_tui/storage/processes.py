"""What the system says of other processes: who holds a lock, and what he is. Linux has /proc, and the rest lsof."""

import contextlib
import os
import subprocess
from pathlib import Path

_HAS_PROC = os.path.exists("/proc/self/fdinfo")


def _output(*command: str) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=2).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""


def _read(path: str) -> str:
    try:
        return os.fsdecode(Path(path).read_bytes())
    except OSError:
        return ""


def locker_of(file: Path) -> tuple[int, bool] | None:
    """Return the process that has locked a file, and whether that is certain. The file's text is not believed."""
    status = os.lstat(file)
    if not _HAS_PROC:
        others = {int(pid) for pid in _output("lsof", "-t", "--", str(file)).split()} - {os.getpid()}
        return (min(others), len(others) == 1 and status.st_nlink == 1) if others else None
    device = f"{os.major(status.st_dev):02x}:{os.minor(status.st_dev):02x}"
    likely = None
    for line in _read("/proc/locks").splitlines():
        match line.split():
            case [_, "FLOCK", _, _, pid, place, *_] if place.endswith(f":{status.st_ino}") and int(pid) > 0:
                if _has_locked(int(pid), file, status):
                    return int(pid), True
                if place.startswith(device):
                    likely = int(pid), False
    return likely


def _has_locked(pid: int, file: Path, status: os.stat_result) -> bool:
    """Return whether one of the process's own descriptors has the lock. A hard link from a copy does not count."""
    with contextlib.suppress(OSError):
        for number in os.listdir(f"/proc/{pid}/fd"):
            link = f"/proc/{pid}/fd/{number}"
            with contextlib.suppress(OSError):
                if "FLOCK" in _read(f"/proc/{pid}/fdinfo/{number}") and os.path.samestat(os.stat(link), status):
                    return status.st_nlink == 1 or os.readlink(link) == str(file.resolve())
    return False


def _status_of(pid: int) -> list[str]:
    """Return a process's state, parent, group, session, terminal and more."""
    return _read(f"/proc/{pid}/stat").rpartition(")")[2].split()


def command_of(pid: int) -> list[str]:
    if _HAS_PROC:
        return _read(f"/proc/{pid}/cmdline").split("\0")[:-1]
    return _output("ps", "-ww", "-o", "args=", "-p", str(pid)).split()


def terminal_of(pid: int) -> str:
    """Return the path of a process's terminal, or nothing if it has none."""
    if not _HAS_PROC:
        name = _output("ps", "-o", "tty=", "-p", str(pid)).strip()
        return f"/dev/{name}" if name.strip("?-") else ""
    with contextlib.suppress(OSError, IndexError):
        device = int(_status_of(pid)[4])
        for path in *Path("/dev/pts").glob("[0-9]*"), *Path("/dev").glob("tty?*"):
            with contextlib.suppress(OSError):
                if device and path.stat().st_rdev == device:
                    return str(path)
    return ""


def descendants_of(pid: int) -> list[int]:
    if _HAS_PROC:
        pairs = [[name, *_status_of(int(name))[1:2]] for name in os.listdir("/proc") if name.isdigit()]
    else:
        pairs = [line.split() for line in _output("ps", "-A", "-o", "pid=", "-o", "ppid=").splitlines()]
    family = [pid]
    for parent in family:
        family += [int(pair[0]) for pair in pairs if pair[1:] == [str(parent)]]
    return family[1:]
