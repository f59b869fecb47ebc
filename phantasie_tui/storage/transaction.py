"""Writing a step wholly or not at all, whenever the process dies.

1. The new files are staged and synced. A failure here leaves the campaign as it was.
2. A marker that holds the whole step is synced and renamed into place. From now on the step has happened.
3. The staged files are renamed into place, the history is written, and the marker is removed.

Whoever finds a marker finishes its step from the marker alone. A reader lays it over the files instead.
"""

import contextlib
import errno
import os
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

import msgspec

from ..rules.refusal import Refusal
from . import layout
from .deltas import Change
from .history import History, Move

MARKER = f"{layout.PRIVATE}/committed"
STAGED = f"{layout.PRIVATE}/staged-"


class Write(msgspec.Struct, frozen=True, array_like=True):
    path: str
    replaces: bytes  # the digest of what must still be there
    data: bytes | None


class Committed(msgspec.Struct, frozen=True):
    writes: list[Write]
    move: Move


def _write_synced(file: Path, data: bytes) -> None:
    file.unlink(missing_ok=True)  # whatever it was, or was linked to, is not written through
    with open(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666), "wb", buffering=0) as out:
        written = 0
        while written < len(data):
            written += os.write(out.fileno(), data[written:])
        os.fsync(out.fileno())


def _sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _stage(root: Path, writes: Iterable[tuple[int, Write]]) -> None:
    for n, write in writes:
        target = root / write.path
        if not target.parent.is_dir():
            target.parent.mkdir()
            _sync_folder(root)
        for path in [target.parent, target] if write.replaces else [target.parent]:
            if path.exists() and not os.access(path, os.W_OK):
                raise PermissionError(errno.EACCES, f"{path.name} is read-only")
        if write.data is not None:
            _write_synced(root / f"{STAGED}{n}", write.data)
            with contextlib.suppress(FileNotFoundError):
                shutil.copymode(target, root / f"{STAGED}{n}")


def clear_stage(root: Path) -> None:
    for file in (root / layout.PRIVATE).glob("staged-*"):
        with contextlib.suppress(OSError):
            file.unlink()


def commit(root: Path, changes: Sequence[Change], move: Move) -> Committed:
    """Make the step happen. If this raises, it did not."""
    step = Committed([Write(c.path, layout.digest(c.before), c.after) for c in changes], move)
    try:
        _stage(root, enumerate(step.writes))
        _write_synced(root / f"{STAGED}marker", msgspec.msgpack.encode(step))
        os.replace(root / f"{STAGED}marker", root / MARKER)
        _sync_folder(root / layout.PRIVATE)
    except OSError:
        with contextlib.suppress(OSError):
            (root / MARKER).unlink()
        if (root / MARKER).exists():
            return step  # it cannot be called off, so it stands
        clear_stage(root)
        raise
    return step


def pending(root: Path) -> Committed | None:
    """The step that a marker holds. A marker that we did not write is no step."""
    try:
        data = layout.read(root, MARKER, most=2**31)
        step = msgspec.msgpack.decode(data, type=Committed) if data else None
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return None
    if step is None or len({write.path for write in step.writes}) < len(step.writes):
        return None
    return step if all(layout.type_at(write.path) for write in step.writes) else None


def _state_of(root: Path, write: Write) -> Literal["due", "done", "edited"]:
    try:
        found = layout.digest(layout.read(root, write.path))
    except (Refusal, NotADirectoryError):
        return "edited"
    if found == layout.digest(write.data):
        return "done"
    return "due" if found == write.replaces else "edited"


def finish(root: Path, step: Committed, history: History, staged: bool) -> list[str]:
    """Put a committed step in place. Returns a notice for each file that was left alone for a hand edit."""
    notices = []
    if not staged:
        _stage(root, [(n, write) for n, write in enumerate(step.writes) if _state_of(root, write) == "due"])
    for n, write in enumerate(step.writes):
        state = _state_of(root, write)
        if state == "edited":
            aside = f"{layout.PRIVATE}/unsaved-{write.path.replace('/', '-')[-60:]}"
            _write_synced(root / aside, write.data or b"")
            notices.append(f"{write.path} was edited by hand and is left alone; the last step's version is {aside}")
        elif state == "due" and write.data is None:
            os.unlink(root / write.path)
        elif state == "due":
            os.replace(root / f"{STAGED}{n}", root / write.path)
    for folder in {(root / write.path).parent for write in step.writes}:
        if folder.is_dir() and (folder == root or not folder.is_symlink()):
            _sync_folder(folder)
    history.apply(step.move)
    os.unlink(root / MARKER)
    return notices
