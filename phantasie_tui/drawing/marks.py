"""The character that stands for a name on a grid. A player's is a capital, and a foe's a digit or a small letter.

One character leaves half of a cell free, which keeps neighbours apart. Only in a crowd do some marks take two.
"""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from string import ascii_lowercase, digits

from ..rules.model.known_names import numbered

_NO_MARK_LEFT = "??"
_NOT_FOR_FOES = "vx"  # an arrow in ASCII, and the dead


def marks_for(players: Iterable[str], enemies: Iterable[str]) -> dict[str, str]:
    """Return a mark of its own for each name, such as "A" or "3". The order of the names does not matter.

    Give the dead too, so that nobody's mark changes when another falls.
    """
    return _marks_of_side(frozenset(players), True) | _marks_of_side(frozenset(enemies), False)


@lru_cache(maxsize=16)
def _marks_of_side(names: frozenset[str], are_players: bool) -> dict[str, str]:
    """Those with names of their own choose first. Each has his first choice before anyone takes a second."""
    ordered = sorted(names, key=lambda name: (bool(numbered(name)[1]), numbered(name), name))
    taken = set() if are_players else set(_NOT_FOR_FOES)
    marks: dict[str, str] = {}
    for only_first in True, False:
        for name in (name for name in ordered if name not in marks):
            for mark in _offers(name, are_players):
                if mark not in taken:
                    taken.add(mark)
                    marks[name] = mark.capitalize() if are_players else mark
                if only_first or name in marks:
                    break
    return dict.fromkeys(names, _NO_MARK_LEFT) | marks


def _offers(name: str, is_player: bool) -> Iterator[str]:
    """Yield the marks that would do, the most telling first. A second kind of foe counts a, b, c."""
    stem, number = numbered(name)
    if number and not is_player:
        yield from digits[number : number + 1] + ascii_lowercase[number - 1 : number]
    yield from (each for each in unicodedata.normalize("NFKD", stem[:40]).lower() if each in ascii_lowercase)
    yield from ascii_lowercase
    yield from map("".join, product(ascii_lowercase, digits + ascii_lowercase))
