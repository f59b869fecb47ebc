"""How one file changed in a step, stored in about the size of the change.

Undo has the file as it was after the step, and redo has it as it was before. So each version is kept only as
its difference from the other: the part between their common head and tail, deflated against the other's.
"""

import zlib

from msgspec import Struct

from ..rules import limits
from .layout import digest


class Change(Struct, frozen=True, array_like=True):
    """A file's bytes before and after. None is no file."""

    path: str
    before: bytes | None
    after: bytes | None


class Delta(Struct, frozen=True, array_like=True):
    path: str
    head: int
    tail: int
    digests: tuple[bytes, bytes]  # before, after
    middles: tuple[bytes, bytes]

    def other_version(self, data: bytes | None, forward: bool) -> bytes | None:
        """Raises ValueError if the delta is damaged."""
        if not self.digests[forward]:
            return None
        data = data or b""
        end = len(data) - self.tail
        try:
            inflater = zlib.decompressobj(-15, data[self.head : end])
            middle = inflater.decompress(self.middles[forward], limits.RECORD_BYTES)
        except zlib.error as error:
            raise ValueError(error) from None
        result = data[: self.head] + middle + data[end:]
        if digest(result) != self.digests[forward]:
            raise ValueError("the stored change does not give the file back")
        return result


def _common_head(one: bytes, another: bytes) -> int:
    low, high = 0, min(len(one), len(another))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if one[low:middle] == another[low:middle] else (low, middle - 1)
    return low


def _deflate(data: bytes, against: bytes) -> bytes:
    deflater = zlib.compressobj(6, wbits=-15, zdict=against)
    return deflater.compress(data) + deflater.flush()


def delta_of(change: Change) -> Delta:
    before, after = change.before or b"", change.after or b""
    head = _common_head(before, after)
    tail = _common_head(before[head:][::-1], after[head:][::-1])
    old, new = before[head : len(before) - tail], after[head : len(after) - tail]
    digests = digest(change.before), digest(change.after)
    return Delta(change.path, head, tail, digests, (_deflate(old, new), _deflate(new, old)))
