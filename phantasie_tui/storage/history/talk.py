"""What the players have said and rolled. It is no part of any step, so undo and corrections pass it by.

The file is only ever added to, a line of JSON at a time, and is read from its end. So a line that is torn or damaged
costs only itself, and only the whole log needs the whole file.

A remark stands after the step that it followed. While that step is undone or set aside, the remark stands after the
last step before it that still stands.
"""

import contextlib
import errno
import os
import stat
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, takewhile
from operator import attrgetter
from pathlib import Path

import msgspec

from .. import upgrade
from ..files import layout
from ..log_entry import Remark as Remark
from .branches import Tree

FILE = "talk.jsonl"  # beside the history
AT_HAND = 1000  # of the latest lines
_PIECE = 65536  # bytes, which no whole line comes near


def _placed(newest_first: Iterable[Remark], head: int, tree: Tree) -> list[Remark]:
    """Return the players' lines, each after the step where it stands, from the end of the log backwards."""
    placed, shared = [], tree.shared
    for remark in newest_first:
        if remark.kind == "undone":
            head = min(head, remark.after)
        after = min(head, remark.after, shared.get(remark.line or 0, 0))
        if remark.who or remark.notice:
            placed.append(remark if remark.after == after else msgspec.structs.replace(remark, after=after))
    return sorted(placed, key=attrgetter("after"), reverse=True)


class Talk:
    def __init__(self, root: Path, tree: Callable[[], Tree] = Tree) -> None:
        self._root, self._file, self._tree = root, root / layout.PRIVATE / FILE, tree
        self._at_hand: tuple[int, Tree, list[Remark]] | None = None  # as they were last placed, for the next frame
        self._latest = deque(islice(self._read_backwards(), AT_HAND), AT_HAND)  # newest first
        since_read = takewhile(lambda remark: remark.kind != "read", self._latest)
        self.unread = sum(bool(remark.who) for remark in since_read)

    def __bool__(self) -> bool:
        return bool(self._latest)

    def newest_first(self, head: int) -> Iterator[Remark]:
        """Yield the players' lines that are at hand."""
        return (remark for remark in self.with_notices(head) if remark.who)

    def with_notices(self, head: int) -> Iterator[Remark]:
        """Yield the lines and the notices that are at hand, newest first."""
        tree = self._tree()
        if self._at_hand is None or self._at_hand[:2] != (head, tree):
            self._at_hand = head, tree, _placed(self._latest, head, tree)
        return iter(self._at_hand[2])

    def since(self, step: int, head: int) -> list[Remark]:
        """Return every line from that step on, oldest first. Step 0 is the start."""
        stored = self._latest if len(self._latest) < AT_HAND else self._read_backwards()
        placed = _placed(stored, head, self._tree())
        return [remark for remark in reversed(placed) if remark.who and remark.after >= step]

    def talked_to_after(self, head: int) -> list[str]:
        """Return whom the referee has named in `talk` since that step, oldest first."""
        shared = self._tree().shared
        since = takewhile(lambda remark: remark.after >= head or remark.kind == "read", self._latest)
        talks = (each for each in since if each.kind == "talk" and each.after == head <= shared.get(each.line or 0, 0))
        return [remark.text for remark in talks][::-1]

    def add(self, remark: Remark) -> None:
        """Keep a line. After an OSError it is still at hand, until the console closes."""
        if remark.line is None:
            remark = msgspec.structs.replace(remark, line=self._tree().present.id)
        self._latest.appendleft(remark)
        self._at_hand = None
        self.unread += bool(remark.who)
        if intruder := layout.intruder(self._root):
            raise OSError(errno.EPERM, intruder)
        if not self._file.parent.exists():  # as in a fresh clone, where `talk` may come before any step
            self._file.parent.mkdir()
            layout.hide_from_git(self._root)
        with open(self._file, "a+b", buffering=0, opener=_open_plain) as file:
            size = file.seek(0, os.SEEK_END)
            is_torn = size and os.pread(file.fileno(), 1, size - 1) != b"\n"
            line = (b"\n" if is_torn else b"") + msgspec.json.encode(remark) + b"\n"
            if file.write(line) < len(line):
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def mark_read(self) -> None:
        if self.unread:
            self.unread = 0
            with contextlib.suppress(OSError):
                self.add(Remark("read", self._latest[0].after, line=self._latest[0].line or 0))

    def go_on_from(self, tip: int) -> None:
        """Before a new step, see that remarks whose steps the history has lost stay ahead of it."""
        latest = self._latest[0] if self._latest else None
        if latest and latest.after > tip and (not tip or (latest.line or 0) == self._tree().present.id):
            with contextlib.suppress(OSError):
                self.add(Remark("undone", tip))

    def _read_backwards(self) -> Iterator[Remark]:
        return upgrade.remarks(self._decoded_backwards())

    def _decoded_backwards(self) -> Iterator[Remark]:
        with contextlib.suppress(OSError), open(self._file, "rb", buffering=0, opener=_open_plain) as file:
            end, rest = file.seek(0, os.SEEK_END), b""
            while end:
                start = max(0, end - _PIECE)
                lines = (os.pread(file.fileno(), end - start, start) + rest).split(b"\n")
                end, rest = start, lines.pop(0)[:_PIECE] if start else b""
                for line in filter(None, reversed(lines)):
                    try:
                        yield msgspec.json.decode(line, type=Remark)
                    except (msgspec.DecodeError, UnicodeError, RecursionError):
                        continue


def _open_plain(path: str, flags: int) -> int:
    """Open a plain file. A link could lead out of the campaign, and a pipe would make the console wait."""
    descriptor = os.open(path, flags | os.O_NOFOLLOW | os.O_NONBLOCK, 0o666)
    if not stat.S_ISREG(os.fstat(descriptor).st_mode):
        os.close(descriptor)
        raise OSError(errno.EPERM, f"{layout.PRIVATE}/{FILE} is not a plain file; delete it")
    return descriptor
