"""LogEntry which line of a list became which, when lines have come, gone, changed and moved."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from .values import title_of

Likeness = Callable[[Any], Hashable]


def itself(line: Hashable) -> Hashable:
    return line


def all_but_title(line: Hashable) -> Hashable:
    return astuple(line)[1:] if isinstance(line, Struct) else line


AFTER_AN_EDIT: tuple[Likeness, ...] = (itself, title_of, all_but_title)


def origins(old: Sequence[object], new: Sequence[object], likenesses: Sequence[Likeness]) -> dict[int, int]:
    """Return the old line that each new one was, where it was any. Earlier likenesses are tried first."""
    found: dict[int, int] = {}
    for likeness in likenesses:
        free: dict[Hashable, deque[int]] = defaultdict(deque)
        for n in sorted(set(range(len(old))) - set(found.values())):
            free[likeness(old[n])].append(n)
        for n, line in enumerate(new):
            if n not in found and (alike := free.get(likeness(line))):
                found[n] = alike.popleft()
    return found
