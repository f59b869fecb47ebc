"""Reading what a random table is written in: its dice, the ranges of its rows, and the braces in their texts."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from . import limits
from .dice import Dice, Expression, Handful, expression, in_plain_signs, is_made_of_dice
from .records import RandomTable
from .refusal import Refusal, cited

_RANGE = re.compile(r"(-?[0-9]{1,9})(?:-(-?[0-9]{1,9})|(\+))?")
_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")


class TableDice(NamedTuple):
    thrown: Expression
    outcomes: Sequence[int]  # all that can fall, in order

    def throw(self, dice: Dice, purpose: str) -> int:
        return self.thrown.roll(dice, purpose).total

    def modified(self, throw: int, modifier: int) -> int:
        """Return a throw moved along those that can fall, so that on a d66, 26 + 1 is 31."""
        wanted = bisect_left(self.outcomes, throw) + modifier
        place = min(max(wanted, 0), len(self.outcomes) - 1)
        return self.outcomes[place] + wanted - place


@lru_cache(maxsize=64)
def table_dice(text: str) -> TableDice:
    if not re.search("[dD]", text):
        raise Refusal(f"{cited(text)} is no dice: write them like d6, 2d6, d66 or d100")
    thrown = expression(text)
    if thrown.most - thrown.least > limits.WHOLE_NUMBER:
        raise Refusal(f"{cited(text)} spans more than the limit of {limits.WHOLE_NUMBER:,} numbers")
    return TableDice(thrown, thrown.outcomes())


def read_range(text: int | str) -> tuple[int, int]:
    """Return the ends of `5`, `1-4` or `11+`. As on percentile dice, 00 is a hundred."""
    found = _RANGE.fullmatch(in_plain_signs(str(text)))
    if not found:
        raise Refusal(f"{cited(text)} is no range: write it like 5, 1-4 or 11+")
    low, high = (10 ** len(end) if end in ("00", "000") else int(end) for end in (found[1], found[2] or found[1]))
    if found[1] == "00" and high < low:
        low = 0
    if high < low:
        raise Refusal(f"{cited(text)} runs backwards: write {high}-{low}")
    return low, limits.COUNT if found[3] else high


def write_range(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}+" if high == limits.COUNT else f"{low}-{high}"


class Braces(NamedTuple):
    """Dice or the name of a random table, within a text."""

    inside: str
    start: int

    @property
    def is_dice(self) -> bool:
        return is_made_of_dice(self.inside) and bool(re.search("[0-9%]", self.inside))


def pieces_of(text: str, strict: bool = True) -> Iterator[str | Braces]:
    """Yield a row's words and braces in order. A brace that is written twice is only a brace."""
    done = 0
    for found in _BRACES.finditer(text):
        yield text[done : found.start()]
        done = found.end()
        if inside := (found[1] or "").strip():
            yield Braces(inside, text.index(inside, found.start()))
        elif strict and found[0] not in ("{{", "}}"):
            raise Refusal(f"{cited(found[0])} holds nothing: write {{2d6}} or {{A Table}}, or double it for a brace")
        else:
            yield found[0][0]
    yield text[done:]


def random_tables_in(text: str) -> Iterator[tuple[int, str]]:
    """Yield each random table that a text calls, with where its name starts."""
    for piece in pieces_of(text, strict=False):
        if isinstance(piece, Braces) and not piece.is_dice:
            yield piece.start, piece.inside


def between_commas(text: str) -> Iterator[tuple[int, str]]:
    """Yield each entry of `Goblin x3, Wolf`, with where it starts."""
    return ((found.start(), found[0].rstrip()) for found in re.finditer(r"[^,\s][^,]*", text))


def can_be_called(name: str) -> bool:
    """Return whether a random table of this name can be named in braces."""
    return list(random_tables_in(f"{{{name}}}")) == [(1, name)]


@lru_cache(maxsize=64)
def spans_of(random_table: RandomTable) -> list[tuple[int, int] | None]:
    """Return the throws that give each row, or None for one whose range cannot be read.

    A row with no range follows the row above it, and takes as many throws as its weight.
    """
    outcomes = dice_of(random_table).outcomes
    spans: list[tuple[int, int] | None] = []
    last = outcomes[0] - 1
    for row in random_table.rows:
        if random_table.dice and row.range != "":
            try:
                span = read_range(row.range)
            except Refusal:
                spans.append(None)
                continue
        else:
            taken = outcomes[(first := bisect_right(outcomes, last)) : first + row.weight]
            low = taken[0] if taken else last + 1
            span = low, (taken[-1] if taken else last) + row.weight - len(taken)
        spans.append(span)
        last = span[1]
    return spans


def dice_of(random_table: RandomTable) -> TableDice:
    """Return a random table's dice. If it has none, that is one die with a face for each unit of weight."""
    if random_table.dice:
        return table_dice(random_table.dice)
    faces = max(1, sum(row.weight for row in random_table.rows))
    die = Expression("", (Handful(1, faces, 1),), 0)  # as text, one of 66 faces would be read as digits
    return TableDice(die, die.outcomes())
