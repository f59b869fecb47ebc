"""Writing a step wholly or not at all, whenever the process dies.

1. The new files are staged and synced. A failure here leaves the campaign as it was.
2. A marker that holds the whole step is synced and renamed into place. From now on the step has happened.
3. The staged files are renamed into place, the history is written, and the marker is removed.

Whoever finds a marker finishes its step from the marker alone. A reader lays it over the files instead.
A step that comes from the queue has happened already, so its marker is written first and its files are staged after.
"""

import contextlib
import errno
import os
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

import msgspec

from ...rules.model.refusal import Refusal
from ..files import layout
from ..files.deltas import Change
from ..files.syncing import sync_folder, write_synced
from ..history.database import History, TreeMove

MARKER = f"{layout.PRIVATE}/committed"
STAGED = f"{layout.PRIVATE}/staged-"
LARGEST_STEPS = 2**31  # bytes of the marker, or of the queue
_ROOM_FOR_HISTORY = 65536  # bytes


class Write(msgspec.Struct, frozen=True, array_like=True):
    path: str
    replaces: bytes  # the digest of what must still be there
    data: bytes | None


class Committed(msgspec.Struct, frozen=True):
    writes: list[Write]
    move: TreeMove


def _require_writable(path: Path | str) -> None:
    if not os.access(path, os.W_OK, effective_ids=True) and Path(path).exists():
        raise PermissionError(errno.EACCES, f"{Path(path).name} is read-only")


def check_writable(root: Path, step: Committed, waiting: Iterable[Committed]) -> None:
    """Raise OSError if it is plain already that the step's files could not be written.

    The files of the waiting steps have been checked, and may come and go under our eyes.
    """
    in_hand = {write.path for earlier in waiting for write in earlier.writes}
    _require_writable(root / layout.PRIVATE)
    for folder in dict.fromkeys(write.path.rpartition("/")[0] for write in step.writes):
        _require_writable(root / folder if (root / folder).is_dir() else root)
    for write in step.writes:
        if write.path not in in_hand:
            _require_writable(f"{root}/{write.path}")
    disk = os.statvfs(root)
    free = (disk.f_bfree if os.geteuid() == 0 else disk.f_bavail) * disk.f_frsize
    copies = 3  # in the queue, in the marker and staged
    if disk.f_blocks and free < copies * sum(len(write.data or b"") for write in step.writes) + _ROOM_FOR_HISTORY:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def _stage(root: Path, writes: Iterable[tuple[int, Write]]) -> None:
    for n, write in writes:
        target = root / write.path
        if not target.parent.is_dir():
            target.parent.mkdir()
            sync_folder(root)
        _require_writable(target.parent)
        if write.replaces:
            _require_writable(target)
        if write.data is not None:
            write_synced(root / f"{STAGED}{n}", write.data)
            with contextlib.suppress(FileNotFoundError):
                shutil.copymode(target, root / f"{STAGED}{n}")


def clear_stage(root: Path) -> None:
    for file in (root / layout.PRIVATE).glob("staged-*"):
        with contextlib.suppress(OSError):
            file.unlink()


def step_of(changes: Sequence[Change], move: TreeMove) -> Committed:
    return Committed([Write(change.path, layout.digest(change.before), change.after) for change in changes], move)


def commit(root: Path, step: Committed) -> None:
    """Write the step into the marker, and sync it."""
    write_synced(root / f"{STAGED}marker", msgspec.msgpack.encode(step))
    os.replace(root / f"{STAGED}marker", root / MARKER)
    sync_folder(root / layout.PRIVATE)


def stage_and_commit(root: Path, step: Committed) -> None:
    """Make the step happen. If this raises, it did not."""
    try:
        _stage(root, enumerate(step.writes))
        commit(root, step)
    except OSError:
        with contextlib.suppress(OSError):
            (root / MARKER).unlink()
        if (root / MARKER).exists():
            return  # the step cannot be called off, so it stands
        clear_stage(root)
        raise


def decode(data: bytes) -> Committed | None:
    """Return the step in these bytes, or None if they are not what we would write."""
    try:
        step = msgspec.msgpack.decode(data, type=Committed)
    except (ValueError, RecursionError, msgspec.DecodeError):
        return None
    paths = {write.path for write in step.writes}
    return step if len(paths) == len(step.writes) and all(map(layout.type_at, paths)) else None


def pending(root: Path) -> Committed | None:
    """Return the step that the marker holds, if there is one."""
    try:
        data = layout.read(root, MARKER, most=LARGEST_STEPS)
    except (OSError, Refusal):
        return None
    return decode(data) if data else None


def _state_of(root: Path, write: Write) -> Literal["due", "done", "edited"]:
    try:
        found = layout.read(root, write.path)
    except (Refusal, NotADirectoryError):
        return "edited"
    if found == write.data:
        return "done"
    return "due" if layout.digest(found) == write.replaces else "edited"


def _keep_aside(root: Path, write: Write) -> str:
    aside = f"{layout.PRIVATE}/unsaved-{write.path.replace('/', '-')[-60:]}"
    write_synced(root / aside, write.data or b"")
    return aside


def finish(root: Path, step: Committed, history: History, staged: bool) -> list[str]:
    """Put a committed step in place. Returns a notice for each file that was left alone for a hand edit."""
    notices = []
    if not staged:
        _stage(root, [(n, write) for n, write in enumerate(step.writes) if _state_of(root, write) == "due"])
    for n, write in enumerate(step.writes):
        state = _state_of(root, write)
        if state == "edited":
            aside = _keep_aside(root, write)
            notices.append(f"{write.path} was edited by hand and is left alone; the last step's version is {aside}")
        elif state == "due" and write.data is None:
            os.unlink(root / write.path)
        elif state == "due":
            os.replace(root / f"{STAGED}{n}", root / write.path)
    for folder in {(root / write.path).parent for write in step.writes}:
        if folder.is_dir() and (folder == root or not folder.is_symlink()):
            sync_folder(folder)
    history.apply(step.move)
    os.unlink(root / MARKER)
    return notices
