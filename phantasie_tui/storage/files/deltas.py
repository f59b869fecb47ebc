"""How one file changed in a step, stored in about the size of the change.

Undo has the file as it was after the step, and redo has it as it was before. So each version is kept only as a
recipe: the stretches to copy from the other, and the new bytes between them.
"""

from bisect import bisect_left

from msgspec import Struct

from ...rules.model import limits
from .layout import digest

Recipe = list[bytes | tuple[int, int]]
_Stretch = tuple[int, int, int]  # where it is in the target, where in the source, and its length
_ANCHOR = 16  # bytes that must match before copying is taken up again
_LONG_ANCHOR = 256
_STRIDE = 512  # bytes that are compared at first


class Change(Struct, frozen=True, array_like=True):
    """A file's bytes before and after. None is no file."""

    path: str
    before: bytes | None
    after: bytes | None


class Delta(Struct, frozen=True, array_like=True):
    path: str
    digests: tuple[bytes, bytes]  # before, after
    recipes: tuple[Recipe, Recipe]

    def starts_from(self, forward: bool) -> bytes:
        """Return the digest of the file that a redo (`forward`) or an undo can be applied to."""
        before, after = self.digests
        return before if forward else after

    def other_version(self, data: bytes | None, forward: bool) -> bytes | None:
        """Return the file after a redo (`forward`) or an undo. Raises ValueError if the delta is damaged."""
        if not self.digests[forward]:
            return None
        source, result = data or b"", bytearray()
        for part in self.recipes[forward]:
            result += part if isinstance(part, bytes) else source[part[0] : part[1]]
            if len(result) > limits.RECORD_BYTES:
                raise ValueError("the stored change gives more than any file holds")
        if digest(version := bytes(result)) != self.digests[forward]:
            raise ValueError("the stored change does not give the file back")
        return version


def _run_length(target: bytes, at: int, source: bytes, start: int) -> int:
    """Return for how many bytes the two agree from these places. A long run is crossed in ever longer strides."""
    most, done, stride = min(len(target) - at, len(source) - start), 0, _STRIDE
    while done < most:
        end = min(done + stride, most)
        ours, theirs = target[at + done : at + end], source[start + done : start + end]
        if ours == theirs:
            done, stride = end, stride * 2
        elif stride > _STRIDE:
            most, stride = end, _STRIDE
        else:
            differing_bits = int.from_bytes(ours) ^ int.from_bytes(theirs)  # the highest is in the first to differ
            return end - (differing_bits.bit_length() + 7) // 8
    return most


def _find(anchor: bytes, source: bytes, expected: int) -> int:
    """Return where it next is, or else where it last was, or -1."""
    start = source.find(anchor, expected)
    return start if start >= 0 else source.rfind(anchor, 0, expected + len(anchor))


def _stretches(target: bytes, source: bytes) -> list[_Stretch]:
    """Return the stretches of `target` that `source` has too, in order."""
    found: list[_Stretch] = []
    at = expected = 0
    skip = 4
    while len(anchor := target[at : at + _ANCHOR]) == _ANCHOR:
        # In a list of like lines a short anchor fits anywhere, so now and then a long one finds the place again.
        is_due = skip == 4 and len(found).bit_count() <= 1
        start = _find(target[at : at + _LONG_ANCHOR], source, expected) if is_due else -1
        if start < 0 and (start := _find(anchor, source, expected)) < 0:
            at, skip = at + skip, skip * 2  # each search costs the whole source, so new text is crossed in leaps
            continue
        length = _run_length(target, at, source, start)
        found.append((at, start, length))
        # Texts that share only scraps would otherwise cost a search for every scrap.
        skip = 4 if len(found) < 1000 else 2 * len(found)
        at, expected = at + length + skip, start + length
    return found


def _recipe(target: bytes, stretches: list[_Stretch]) -> Recipe:
    recipe: Recipe = []
    done = 0
    for at, start, length in stretches:
        if at > done:
            recipe.append(target[done:at])
        if at + length > done:
            recipe.append((start + max(0, done - at), start + length))
            done = at + length
    return [*recipe, target[done:]]


def _common_end(one: bytes, other: bytes) -> int:
    """Return its length, which spares a paste the search."""
    lengths, view = range(1, min(len(one), len(other)) + 1), memoryview(other)
    return bisect_left(lengths, True, key=lambda length: not one.endswith(view[-length:]))


def delta_of(change: Change) -> Delta:
    before, after = change.before or b"", change.after or b""
    tail = _common_end(before, after)
    shared = [*_stretches(after[: len(after) - tail], before), (len(after) - tail, len(before) - tail, tail)]
    the_other_way = sorted((start, at, length) for at, start, length in shared)
    recipes = _recipe(before, the_other_way), _recipe(after, shared)
    return Delta(change.path, (digest(change.before), digest(change.after)), recipes)
