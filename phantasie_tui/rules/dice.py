"""Dice. The nth die of a campaign depends on its seed and on n alone, so undo restores the dice too."""

import re
from _blake2 import blake2b  # the same as hashlib's, which would load OpenSSL as well
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from . import limits
from .refusal import Refusal, cited


@dataclass(frozen=True)
class Die:
    """A die that is about to fall: its faces, what it decides, and the most that would succeed."""

    low: int
    high: int
    purpose: str
    need: int | None = None


class Face(NamedTuple):
    """What a die showed."""

    purpose: str
    shown: int
    by_hand: bool = False


class DieWanted(Exception):
    """The dice are thrown by hand, and this one has not been given yet."""

    def __init__(self, die: Die, fallen: Sequence[int]) -> None:
        self.die = die
        self.fallen = tuple(fallen)


class Dice:
    """The dice of one step: first those thrown by hand (None leaves one to us), then our own."""

    def __init__(self, seed: int, thrown: int, by_hand: Sequence[int | None] = (), ask: bool = False) -> None:
        self.thrown = thrown
        self.left_over = list(by_hand)
        self.fallen: list[Face] = []
        self._again: dict[str, deque[Face]] = {}
        self.fresh: int | None = None  # in a step that is played again, the count of dice for those that are new
        self._seed = seed
        self._ask = ask
        self._last = thrown + limits.DICE_IN_STEP

    def draw(self, low: int, high: int) -> int:
        """A number that nobody would throw by hand, such as a ready time."""
        self.thrown += 1
        if self.thrown > self._last:
            raise Refusal(f"That would throw more than the limit of {limits.DICE_IN_STEP:,} dice in one step")
        return self._nth(self.thrown, low, high)

    def _nth(self, n: int, low: int, high: int) -> int:
        digest = blake2b(f"{self._seed}:{n}".encode(), digest_size=16).digest()
        return low + int.from_bytes(digest) % (high - low + 1)

    def throw(self, die: Die) -> int:
        if self._ask and not self.left_over:
            raise DieWanted(die, [face.shown for face in self.fallen])
        earlier = self._as_before(die) if self._again else None
        face = self.left_over.pop(0) if self.left_over else None
        by_hand = earlier.by_hand if earlier else face is not None
        if face is None:
            face = earlier.shown if earlier else self._anew(die)
        elif not die.low <= face <= die.high:
            name = f"d{die.high}" if die.low == 1 else "roll"
            raise Refusal(f"{face} cannot fall on the {name} ({die.purpose}): it gives {die.low} to {die.high}")
        self.fallen.append(Face(die.purpose, face, by_hand))
        return face

    def _anew(self, die: Die) -> int:
        face = self.draw(die.low, die.high)
        if self.fresh is None:
            return face
        self.fresh += 1  # or it would show what a die of the next step did
        return self._nth(self.fresh, die.low, die.high)

    def repeat(self, faces: Iterable[Face], fresh: int | None = None) -> None:
        """Have the dice show what they showed before, each for the same purpose, unless one is given by hand."""
        self.fresh = fresh
        for face in faces:
            self._again.setdefault(face.purpose, deque()).append(face)

    def _as_before(self, die: Die) -> Face | None:
        waiting = self._again.get(die.purpose)
        face = waiting.popleft() if waiting else None
        if face is None or not die.low <= face.shown <= die.high:
            return None
        self.thrown += not face.by_hand
        return face

    def d(self, sides: int, purpose: str, need: int | None = None) -> int:
        return self.throw(Die(1, sides, purpose, need))


@dataclass(frozen=True)
class Roll:
    """A thrown expression, with its working."""

    expression: str
    faces: tuple[int, ...]
    total: int


@dataclass(frozen=True)
class Expression:
    """Dice such as `(2d6+3)x10`, multiplied out: two dice whose faces count tenfold, and a constant of 30."""

    text: str
    dice: tuple[int, ...]  # the sides of each, below 0 for one that is taken away
    constant: int
    factors: tuple[int, ...]  # what each die's face is multiplied by, never below 0

    @property
    def amount(self) -> int | str:
        """As a record stores it: a number, unless there are dice in it."""
        return self.text if self.dice else self.constant

    @property
    def least(self) -> int:
        return self._total(1 if sides > 0 else -sides for sides in self.dice)

    @property
    def most(self) -> int:
        return self._total(sides if sides > 0 else 1 for sides in self.dice)

    @cached_property
    def mean(self) -> float:
        return (self.least + self.most) / 2

    def draw(self, uniform: Callable[[], float]) -> int:
        """A total with no working, for the forecast."""
        total = self.constant
        for sides, factor in zip(self.dice, self.factors, strict=True):
            total += factor * (int(uniform() * sides) + (1 if sides > 0 else -1))
        return total

    def roll(self, dice: Dice, purpose: str) -> Roll:
        faces = tuple(dice.d(abs(sides), purpose) for sides in self.dice)
        return Roll(self.text, faces, self._total(faces))

    def _total(self, faces: Iterable[int]) -> int:
        thrown = zip(faces, self.dice, self.factors, strict=True)
        return self.constant + sum(factor * (face if sides > 0 else -face) for face, sides, factor in thrown)


_PLAIN_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑‒", "-") | dict.fromkeys("×✕*", "x"))
_PIECE = re.compile(r"[0-9]{0,20}d(?:[0-9]{1,20}|%)|[0-9]{1,20}|.")
_DEEPEST_BRACKETS = 8


def in_plain_signs(text: str) -> str:
    """Return dice in lower case, with `-` for every dash, `x` for every times sign, and no spaces round either."""
    return re.sub(r" ?([-+x()]) ?", r"\1", " ".join(text.lower().translate(_PLAIN_SIGNS).split()))


@lru_cache(maxsize=1024)
def expression(amount: int | str) -> Expression:
    """Read a number or dice. As in arithmetic, `-2d6-1` is from -13 to -3, and `2d6+3x10` from 32 to 42."""
    return _Parser(amount).whole()


def _times(part: Expression, number: int) -> Expression:
    dice = part.dice if number >= 0 else tuple(-sides for sides in part.dice)
    return Expression("", dice, part.constant * number, tuple(factor * abs(number) for factor in part.factors))


class _Parser:
    """Reads a sum of products, each of numbers, dice and sums in brackets. Only the whole has a text."""

    def __init__(self, amount: int | str) -> None:
        self._amount, self._text = amount, in_plain_signs(str(amount))
        self._pieces: list[str] = _PIECE.findall(self._text)[::-1]
        self._dice = 0

    def whole(self) -> Expression:
        total = self._sum(depth=0)
        if self._pieces or ("x" in self._text and not total.dice):  # 2x6 is a slip for 2d6
            raise self._no_dice()
        return replace(total, text=self._text)

    def _no_dice(self) -> Refusal:
        return Refusal(
            f"{cited(self._amount)} is neither a whole number (limit {limits.WHOLE_NUMBER:,}) nor dice like 3d6+2"
        )

    def _accept(self, *signs: str) -> str:
        return self._pieces.pop() if self._pieces and self._pieces[-1] in signs else ""

    def _sum(self, depth: int) -> Expression:
        terms = [self._product(depth)]
        while sign := self._accept("+", "-"):
            terms.append(_times(self._product(depth), -1 if sign == "-" else 1))
        dice = tuple(sides for term in terms for sides in term.dice)
        factors = tuple(factor for term in terms for factor in term.factors)
        return Expression("", dice, sum(term.constant for term in terms), factors)

    def _product(self, depth: int) -> Expression:
        product = self._signed(depth)
        while self._accept("x"):
            other = self._signed(depth)
            if product.dice and other.dice:
                raise Refusal(f"{cited(self._amount)} multiplies dice by dice: multiply by a number, as in 2d6x10")
            product = _times(other, product.constant) if other.dice else _times(product, other.constant)
            if max(product.most, -product.least) > limits.WHOLE_NUMBER:
                raise Refusal(f"{cited(self._amount)} can come to more than the limit of {limits.WHOLE_NUMBER:,}")
        return product

    def _signed(self, depth: int) -> Expression:
        sign = -1 if self._accept("+", "-") == "-" else 1
        if not self._accept("("):
            return _times(self._number_or_dice(), sign)
        if depth == _DEEPEST_BRACKETS:
            raise Refusal(f"{cited(self._amount)} has brackets deeper than the limit of {_DEEPEST_BRACKETS}")
        inside = self._sum(depth + 1)
        if not self._accept(")"):
            raise self._no_dice()
        return _times(inside, sign)

    def _number_or_dice(self) -> Expression:
        found = re.fullmatch(r"(?:([0-9]*)d)?([0-9]+|(?<=d)%)", self._pieces.pop() if self._pieces else "")
        if not found:
            raise self._no_dice()
        size = 100 if found[2] == "%" else int(found[2])
        if size > limits.WHOLE_NUMBER:
            raise Refusal(f"{size} is above the limit of {limits.WHOLE_NUMBER:,}")
        if found[1] is None:
            return Expression("", (), size, ())
        count = int(found[1] or 1)
        if not size or not count:
            raise Refusal(f"{cited(self._amount)} has no faces to throw: write it like d20 or 3d6+2")
        self._dice += count
        if self._dice > limits.DICE_IN_EXPRESSION:
            raise Refusal(f"{cited(self._text)} is more than the limit of {limits.DICE_IN_EXPRESSION:,} dice")
        return Expression("", (size,) * count, 0, (1,) * count)
