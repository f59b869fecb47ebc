"""Telling which line of a list became which, when lines have come, gone, changed and moved."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from .values import title_of

Likeness = Callable[[Any], Hashable]
_MOST_COMPARED = 20  # lines, so that a long list of alike ones costs no more than its length


def itself(line: Hashable) -> Hashable:
    return line


def all_but_title(line: Hashable) -> Hashable:
    return astuple(line)[1:] if isinstance(line, Struct) else line


AFTER_AN_EDIT: tuple[Likeness, ...] = (itself, title_of, all_but_title)


def origins(old: Sequence[object], new: Sequence[object], likenesses: Sequence[Likeness]) -> dict[int, int]:
    """Return the old line that each new one was, where it was any. Earlier likenesses are tried first."""
    found: dict[int, int] = {}
    for likeness in likenesses:
        if len(found) == len(new):
            break
        free: dict[Hashable, deque[int]] = defaultdict(deque)
        for n in sorted(set(range(len(old))) - set(found.values())):
            free[likeness(old[n])].append(n)
        for n, line in enumerate(new):
            if n not in found and (alike := free.get(likeness(line))):
                nearest = islice(alike, _MOST_COMPARED)
                found[n] = max(nearest, key=lambda origin: shared(old[origin], line)) if len(alike) > 1 else alike[0]
                alike.remove(found[n])
    return found


def origins_after_an_edit(old: Sequence[object], new: Sequence[object]) -> dict[int, int]:
    """Return the old line that each new one was. One with a new name is known by keeping most of its other fields."""
    found = origins(old, new, AFTER_AN_EDIT)
    free = sorted(set(range(len(old))) - set(found.values()))[:_MOST_COMPARED]
    for n, line in enumerate(new):
        if n not in found and free:
            origin = max(free, key=lambda origin: shared(old[origin], line, stated=True))
            if shared(old[origin], line, stated=True) > shared(old[origin], old[origin], stated=True) / 2:
                found[n] = origin
                free.remove(origin)
    return found


def shared(one: object, other: object, stated: bool = False) -> int:
    """Return how many fields two lines have alike. With `stated`, only those that say something count."""
    if not (isinstance(one, Struct) and isinstance(other, Struct)):
        return 0
    pairs = zip(astuple(one)[1:], astuple(other)[1:], strict=True)
    return sum(mine == theirs and bool(mine or not stated) for mine, theirs in pairs)
