"""What the players have said and rolled. It is no part of any step, so undo and corrections pass it by.

The file is only ever added to, a line of JSON at a time, and is read from its end. So a line that is torn or damaged
costs only itself, and a long file is no slower than a short one.
"""

import contextlib
import errno
import os
import stat
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from . import layout

FILE = "talk.jsonl"  # beside the history
AT_HAND = 1000  # of the latest lines
_PIECE = 65536  # bytes, which no whole line comes near


class Remark(msgspec.Struct, frozen=True, omit_defaults=True):
    """A player's line or roll, or a mark: the referee has "read" this far, or later steps were "undone"."""

    kind: Literal["say", "message", "roll", "read", "undone"]
    after: Annotated[int, msgspec.Meta(ge=0)]  # the number of the step that it follows
    clock: Annotated[int, msgspec.Meta(ge=0, le=2**62)] = 0
    who: str = ""
    text: str = ""
    label: str = ""  # of a roll


def _placed(newest_first: Iterable[Remark], head: int) -> Iterator[Remark]:
    """Yield the players' lines. One whose step has been undone follows the last step before it that still stands."""
    for remark in newest_first:
        head = min(head, remark.after)
        if remark.who:
            yield remark if remark.after == head else msgspec.structs.replace(remark, after=head)


class Talk:
    def __init__(self, root: Path) -> None:
        self._root, self._file = root, root / layout.PRIVATE / FILE
        self._latest = deque(islice(self._read_backwards(), AT_HAND), AT_HAND)  # newest first
        since_read = takewhile(lambda remark: remark.kind != "read", self._latest)
        self.unread = sum(bool(remark.who) for remark in since_read)

    def __bool__(self) -> bool:
        return bool(self._latest)

    def newest_first(self, head: int) -> Iterator[Remark]:
        """Yield the lines that are at hand."""
        return _placed(self._latest, head)

    def since(self, step: int, head: int) -> list[Remark]:
        """Return every line from that step on, oldest first. Step 0 is the start."""
        stored = self._latest if len(self._latest) < AT_HAND else self._read_backwards()
        return list(takewhile(lambda remark: remark.after >= step, _placed(stored, head)))[::-1]

    def add(self, remark: Remark) -> None:
        """Keep a line. After an OSError it is still at hand, until the console closes."""
        self._latest.appendleft(remark)
        self.unread += bool(remark.who)
        if intruder := layout.intruder(self._root):
            raise OSError(errno.EPERM, intruder)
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
                self.add(Remark("read", self._latest[0].after))

    def go_on_from(self, head: int) -> None:
        """Note that a new step is to follow this one, so that lines from the undone steps stay ahead of it."""
        if self._latest and self._latest[0].after > head:
            with contextlib.suppress(OSError):
                self.add(Remark("undone", head))

    def _read_backwards(self) -> Iterator[Remark]:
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
