"""The lock that makes one process a campaign's writer, and who has it.

The holder is the process that has the file open, since all others close it at once. A console also signs the file,
which says whom to ask the system about first, and that the holder is a console.
"""

import contextlib
import os
import re
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ...rules.model.refusal import Refusal
from ..files import layout

if sys.platform != "win32":
    import fcntl
if TYPE_CHECKING:
    import psutil

# The subcommands of cli/. They are listed here, since a holder that runs one of them is no console.
SUBCOMMANDS = ("new", "do", "check", "import", "export", "watch", "host")


class Busy(Refusal):
    """Another process is writing this campaign."""


class Holder(NamedTuple):
    pid: int
    name: str
    terminal: str
    is_console: bool  # a console that has signed the lock certainly holds it


class Lock:
    """A lock on a file, which the system frees however the process ends."""

    def __init__(self, file: Path, for_console: bool = False, mode: int = 0o666) -> None:
        self.file = file
        self.for_console = for_console
        self._mode = mode
        self._descriptor: int | None = None

    def is_held(self) -> bool:
        """Return whether we have locked the file that is at the path now. Ours may have been moved or replaced."""
        try:
            return self._descriptor is not None and os.path.samestat(os.fstat(self._descriptor), os.lstat(self.file))
        except OSError:
            return False

    def acquire(self) -> bool:
        """Take the lock if it is free, and return whether we have it."""
        while not self.is_held():
            self.release()
            self._descriptor = os.open(self.file, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW | os.O_NONBLOCK, self._mode)
            try:
                fcntl.flock(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError as error:
                self.release()
                if isinstance(error, BlockingIOError):
                    return False
                raise
            self._sign(self._descriptor)
        return True

    def acquire_within(self, seconds: float) -> bool:
        give_up = time.monotonic() + seconds
        while not self.acquire() and time.monotonic() < give_up:
            time.sleep(0.02)
        return self.is_held()

    def _sign(self, descriptor: int) -> None:
        with contextlib.suppress(OSError):
            if os.fstat(descriptor).st_nlink == 1:  # a hard link is not written through
                os.ftruncate(descriptor, 0)
                if self.for_console:
                    os.pwrite(descriptor, b"console %d\n" % os.getpid(), 0)

    def release(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None

    def is_taken(self) -> bool:
        try:
            descriptor = os.open(self.file, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
        except OSError:
            return False
        try:
            fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except OSError as error:
            return isinstance(error, BlockingIOError)
        finally:
            os.close(descriptor)
        return False

    def _signer(self) -> int | None:
        with contextlib.suppress(OSError, Refusal):
            text = layout.read(self.file.parent, self.file.name, most=100) or b""
            if signed := re.fullmatch(rb"console ([0-9]{1,9})\n", text):
                return int(signed[1])
        return None

    def _opened_by(self, process: "psutil.Process") -> Path | None:
        """Return the path by which a process has the file open. A copy made of hard links gives it another."""
        import psutil

        with contextlib.suppress(psutil.Error, OSError):
            for path in (Path(file.path) for file in process.open_files()):
                if path.name == self.file.name and path.samefile(self.file):
                    return path
        return None

    def holder(self) -> Holder | None:
        """Return who has the lock, if anyone has and the system can tell."""
        if not self.is_taken():
            return None
        import psutil  # only here, since the first frame should not wait for it

        signer, everyone = self._signer(), list(psutil.process_iter())
        found = [(each, path) for each in everyone if each.pid == signer and (path := self._opened_by(each))]
        has_signed = bool(found)
        found = found or [(each, path) for each in everyone if (path := self._opened_by(each))]
        if not found:
            return None
        process, path = found[0]
        try:
            is_certain = len(found) == 1 and path.parent.samefile(self.file.parent)
            pid, command, terminal = process.pid, process.cmdline(), process.terminal() or ""
        except (psutil.Error, OSError):
            return None
        arguments = _arguments_to_phantasie(command)
        if arguments and arguments[0] in SUBCOMMANDS:
            return Holder(pid, f"phantasie {arguments[0]}", terminal, False)
        if has_signed or arguments is not None:
            return Holder(pid, "a console", terminal, is_certain and has_signed)
        return Holder(pid, os.path.basename(command[0]) if command else "a program", terminal, False)


def _arguments_to_phantasie(command: list[str]) -> list[str] | None:
    """Return what follows the program's name in a command line, or None if the program is another."""
    if not command or not os.path.basename(command[0]).lower().startswith(("python", "pypy")):
        return None
    for n, word in enumerate(command[1:], 1):
        if os.path.basename(word) in ("phantasie", "phantasie_tui", "-mphantasie_tui"):
            return command[n + 1 :]
        if not word.startswith("-") and command[n - 1] not in ("-X", "-W"):
            break
    return None


def in_use(root: Path, holder: Holder | None) -> Busy:
    """Return the refusal that names the holder."""
    if holder is None:
        return Busy(f"{root} is in use: another phantasie has it open for writing. Quit that one, or work in it")
    where = f"on {holder.terminal}" if holder.terminal else "with no terminal"
    cure = "Quit that one, or work in it" if holder.name == "a console" else "Let it finish, or end it"
    return Busy(f"{root} is in use by {holder.name}, process {holder.pid} {where}. {cure}")
