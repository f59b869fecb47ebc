"""Dice. The nth die of a campaign depends on its seed and on n alone, so undo restores the dice too."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b

from . import limits
from .refusal import Refusal, cited


@dataclass(frozen=True)
class Die:
    """A die that is about to fall: its faces, what it decides, and the most that would succeed."""

    low: int
    high: int
    purpose: str
    need: int | None = None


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
        self.fallen: list[int] = []
        self._seed = seed
        self._ask = ask
        self._last = thrown + limits.DICE_IN_STEP

    def draw(self, low: int, high: int) -> int:
        """A number that nobody would throw by hand, such as a ready time."""
        self.thrown += 1
        if self.thrown > self._last:
            raise Refusal(f"That would throw more than the limit of {limits.DICE_IN_STEP:,} dice in one step")
        digest = blake2b(f"{self._seed}:{self.thrown}".encode(), digest_size=16).digest()
        return low + int.from_bytes(digest) % (high - low + 1)

    def throw(self, die: Die) -> int:
        if self._ask and not self.left_over:
            raise DieWanted(die, self.fallen)
        face = self.left_over.pop(0) if self.left_over else None
        if face is None:
            face = self.draw(die.low, die.high)
        elif not die.low <= face <= die.high:
            name = f"d{die.high}" if die.low == 1 else "roll"
            raise Refusal(f"{face} cannot fall on the {name} ({die.purpose}): it gives {die.low} to {die.high}")
        self.fallen.append(face)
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
    """Dice such as `3d6+2`: one signed number of sides for each die, and a constant."""

    text: str
    dice: tuple[int, ...]
    constant: int

    @property
    def amount(self) -> int | str:
        """As a record stores it: a number, unless there are dice in it."""
        return self.text if self.dice else self.constant

    @property
    def mean(self) -> float:
        return self.constant + sum((sides + (1 if sides > 0 else -1)) / 2 for sides in self.dice)

    def draw(self, uniform: Callable[[], float]) -> int:
        """A total with no working, for the forecast."""
        return self.constant + sum(int(uniform() * sides) + (1 if sides > 0 else -1) for sides in self.dice)

    def roll(self, dice: Dice, purpose: str) -> Roll:
        faces = tuple(dice.d(abs(sides), purpose) for sides in self.dice)
        signed = (face if sides > 0 else -face for face, sides in zip(faces, self.dice, strict=True))
        return Roll(self.text, faces, sum(signed) + self.constant)


_TERM = r"(?:([0-9]{0,20})d([0-9]{1,20}|%)|([0-9]{1,20}))"


@lru_cache(maxsize=1024)
def expression(amount: int | str) -> Expression:
    """Read a number or dice. Each sign belongs to its own term, so `-2d6-1` is from -13 to -3."""
    text = re.sub(r" ?([+-]) ?", r"\1", " ".join(str(amount).lower().replace("−", "-").split()))
    if not re.fullmatch(f"[+-]?{_TERM}(?:[+-]{_TERM})*", text):
        raise Refusal(f"{cited(amount)} is neither a whole number (limit {limits.WHOLE_NUMBER:,}) nor dice like 3d6+2")
    dice: list[int] = []
    constant = 0
    for sign, count, sides, number in re.findall(f"([+-]?){_TERM}", text):
        size = 100 if sides == "%" else int(sides or number)
        if size > limits.WHOLE_NUMBER:
            raise Refusal(f"{size} is above the limit of {limits.WHOLE_NUMBER:,}")
        signed = -size if sign == "-" else size
        if number:
            constant += signed
        elif size == 0 or int(count or 1) == 0:
            raise Refusal(f"{cited(amount)} has no faces to throw: write it like d20 or 3d6+2")
        elif len(dice) + int(count or 1) > limits.DICE_IN_EXPRESSION:
            raise Refusal(f"{cited(text)} is more than the limit of {limits.DICE_IN_EXPRESSION:,} dice")
        else:
            dice += [signed] * int(count or 1)
    return Expression(text, tuple(dice), constant)
