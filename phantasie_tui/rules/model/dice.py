"""Dice. The nth die of a campaign depends on its seed and on n alone, so undo restores the dice too."""

import re
from _blake2 import blake2b  # the same as hashlib's, which would load OpenSSL as well
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from math import comb
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from . import limits
from .refusal import Refusal, cited

_SIDES_THAT_PEOPLE_OWN = (4, 6, 8, 10, 12, 20, 100)


class Die(Struct, frozen=True):
    """A die that is about to fall: its faces, what it decides, and the most that would succeed."""

    low: int
    high: int
    purpose: str
    need: int | None = None

    @property
    def can_be_owned(self) -> bool:
        return self.low == 1 and self.high in _SIDES_THAT_PEOPLE_OWN


class Face(NamedTuple):
    """What a die showed."""

    purpose: str
    shown: int
    by_hand: bool = False


class DieWanted(Exception):
    """The dice are thrown by hand, and this one has not been given yet."""

    def __init__(self, die: Die, fallen: Sequence[Face]) -> None:
        self.die = die
        self.fallen = tuple(face.shown for face in fallen)
        self.rolls = [face.shown if face.by_hand else None for face in fallen]  # the wanted face goes after these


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
        digest = blake2b(b"%d:%d" % (self._seed, n), digest_size=16).digest()
        return low + int.from_bytes(digest) % (high - low + 1)

    def throw(self, die: Die) -> int:
        if self._ask and not self.left_over and die.can_be_owned:
            raise DieWanted(die, self.fallen)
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
        self.fresh += 1  # or the die would repeat one of the next step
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


class Roll(Struct, frozen=True):
    """A thrown expression, with its working."""

    expression: str
    faces: tuple[int, ...]
    total: int
    dropped: tuple[int, ...] = ()  # those of the faces that do not count


class Handful(Struct, frozen=True):
    """Dice of one size, such as 3d6, 4d6kh3 or d6!. Its figures are those before `factor`."""

    count: int
    sides: int
    kept: int
    keeps_lowest: bool = False
    explodes: bool = False  # a die that shows its highest face is thrown again, and added
    factor: int = 1  # below 0 if it is taken away

    @property
    def most(self) -> int:
        return self.kept * self.sides * (1 + limits.EXPLOSIONS * self.explodes)

    @property
    def mean(self) -> float:
        plain = self.kept * (self.sides + 1) / 2
        if self.explodes:
            return plain * sum(1 / self.sides**again for again in range(limits.EXPLOSIONS + 1))
        if self.kept == self.count:
            return plain
        return 2 * plain - self._mean_of_highest() if self.keeps_lowest else self._mean_of_highest()

    def _mean_of_highest(self) -> float:
        """For each face, a kept die adds 1 unless too few dice reach that face."""
        count, sides, kept = self.count, self.sides, self.kept
        lacking = sum(
            (kept - reach) * comb(count, reach) * (sides - below) ** reach * below ** (count - reach)
            for below in range(1, sides)
            for reach in range(kept)
        )
        return kept * sides - float(lacking / sides**count)

    def throw(self, face_of: Callable[[int], int]) -> tuple[list[int], list[int]]:
        """Return all the faces in the order that they fell, and those of them that are dropped."""
        faces = []
        for _ in range(self.count):
            for _ in range(1 + limits.EXPLOSIONS * self.explodes):
                faces.append(face_of(self.sides))
                if faces[-1] < self.sides:
                    break
        dropped = self.count - self.kept
        return faces, sorted(faces, reverse=self.keeps_lowest)[:dropped] if dropped else []

    def added_to(self, totals: int) -> int:
        """Add the handful to a set of totals, in which bit n stands for n above the least."""
        step = abs(self.factor)
        if not self.explodes:
            return _spread(totals, step, self.most - self.kept + 1)
        for _ in range(self.count):  # only its very last throw can end on the highest face
            stopped = _spread(_spread(totals, step, self.sides - 1), step * self.sides, limits.EXPLOSIONS + 1)
            furthest = step * (self.most // self.count - 1)
            totals = stopped | totals << furthest if self.factor > 0 else totals | stopped << step
        return totals


def _spread(totals: int, step: int, ways: int) -> int:
    """Return a set of totals with each of 0 to `ways` - 1 steps added."""
    done = 1
    while done < ways:
        more = min(done, ways - done)
        totals, done = totals | totals << more * step, done + more
    return totals


class Expression(Struct, frozen=True, dict=True):
    """Dice such as `(2d6+3)x10`, multiplied out: two dice whose faces count tenfold, and a constant of 30."""

    text: str
    handfuls: tuple[Handful, ...]
    constant: int

    @property
    def amount(self) -> int | str:
        """As a record stores it: a number, unless there are dice in it."""
        return self.text if self.handfuls else self.constant

    @property
    def dice_count(self) -> int:
        return sum(each.count for each in self.handfuls)

    @property
    def least(self) -> int:
        return self.constant + sum(min(each.factor * each.kept, each.factor * each.most) for each in self.handfuls)

    @property
    def most(self) -> int:
        return self.constant + sum(max(each.factor * each.kept, each.factor * each.most) for each in self.handfuls)

    @cached_property
    def mean(self) -> float:
        return self.constant + sum(each.factor * each.mean for each in self.handfuls)

    def outcomes(self) -> Sequence[int]:
        """Return every total that can fall, in order."""
        least = self.least
        if all(abs(each.factor) == 1 and not each.explodes for each in self.handfuls):
            return range(least, self.most + 1)
        totals = 1
        for each in self.handfuls:
            totals = each.added_to(totals)
        return [least + n for n, bit in enumerate(f"{totals:b}"[::-1]) if bit == "1"]

    def roll(self, dice: Dice, purpose: str) -> Roll:
        total, all_faces, all_dropped = self.constant, [], []
        for each in self.handfuls:
            faces, dropped = each.throw(lambda sides: dice.d(sides, purpose))
            total += each.factor * (sum(faces) - sum(dropped))
            all_faces += faces
            all_dropped += dropped
        return Roll(self.text, tuple(all_faces), total, tuple(all_dropped))


_PLAIN_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑‒", "-") | dict.fromkeys("×✕*", "x"))
_DICE = re.compile(
    r"(?P<count>[0-9]{0,20})d(?P<sides>[0-9]{1,20}|%)(?:(?P<explodes>!)|k(?P<end>[hl]?)(?P<kept>[0-9]{0,20}))?"
)
_PIECE = re.compile(rf"{_DICE.pattern}|[0-9]{{1,20}}|.")
_MADE_OF_DICE = re.compile(r"(?:d(?:[0-9]++|%)(?:!|k[hl]?[0-9]*+)*+|[0-9d%+x()-])++")
_DICE_IN_PROSE = (  # W is German, and a unit may follow with no space
    r"(?:[0-9]{0,3}d(?:[0-9]{1,4}+|%)(?:k[hl]?[0-9]{0,2})?|[1-9]?w(?:[468]|1[02]|20|66|100))"
    r"(?=[hcsegp]p\b|x ?[0-9]|\W|$)"
)
_NUMBER_IN_PROSE = r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]++)(?![.,][0-9]|%|d[0-9])"
_SUM_IN_PROSE = (
    rf"(?:(?<![\w.])|(?<=[0-9]x)){_DICE_IN_PROSE}(?: ?[-+x] ?(?:{_DICE_IN_PROSE}|{_NUMBER_IN_PROSE})){{0,9}}"
)
_SIGN_OF_DICE = re.compile("[dDwW][0-9%]")  # far quicker to look for than the dice
_READ_AS_DIGITS = (66, 666)
_DEEPEST_BRACKETS = 8


def in_plain_signs(text: str) -> str:
    """Return dice in lower case, with `-` for every dash, `x` for every times sign, and no spaces round either."""
    return re.sub(r" ?([-+x()]) ?", r"\1", " ".join(text.lower().translate(_PLAIN_SIGNS).split()))


def is_made_of_dice(text: str) -> bool:
    """Return whether a text has only what dice are written with, though it may be a part of them, or a slip."""
    return bool(_MADE_OF_DICE.fullmatch(in_plain_signs(text)))


@lru_cache(maxsize=1024)
def expression(amount: int | str) -> Expression:
    """Read a number or dice. As in arithmetic, `-2d6-1` is from -13 to -3, and `2d6+3x10` from 32 to 42."""
    return _Parser(amount).whole()


class Mention(NamedTuple):
    """Dice that stand in a text, from `start` up to `end`."""

    dice: Expression
    start: int
    end: int


def find_dice(text: str) -> Iterator[Mention]:
    """Yield the dice among words, each with what is added to it or multiplies it: `D%`, `2d6 – 1`, `1d4 × 1,000`."""
    if not _SIGN_OF_DICE.search(text):
        return
    for found in re.finditer(_SUM_IN_PROSE, text.translate(_PLAIN_SIGNS), re.IGNORECASE):
        with suppress(Refusal):
            written = re.sub(r"d(%|00\b)", "d100", found[0].lower().replace("w", "d").replace(",", ""))
            yield Mention(expression(written), *found.span())


def _times(part: Expression, number: int) -> Expression:
    handfuls = tuple(replace(each, factor=each.factor * number) for each in part.handfuls)
    return Expression("", handfuls, part.constant * number)


class _Parser:
    """Reads a sum of products, each of numbers, dice and sums in brackets. Only the whole has a text."""

    def __init__(self, amount: int | str) -> None:
        self._amount, self._text = amount, in_plain_signs(str(amount))
        self._pieces = [found[0] for found in _PIECE.finditer(self._text)][::-1]
        self._dice = 0

    def whole(self) -> Expression:
        total = self._sum(depth=0)
        if self._pieces or ("x" in self._text and not total.handfuls):  # 2x6 is a slip for 2d6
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
        handfuls = tuple(each for term in terms for each in term.handfuls)
        return Expression("", handfuls, sum(term.constant for term in terms))

    def _product(self, depth: int) -> Expression:
        product = self._signed(depth)
        while self._accept("x"):
            other = self._signed(depth)
            if product.handfuls and other.handfuls:
                raise Refusal(f"{cited(self._amount)} multiplies dice by dice: multiply by a number, as in 2d6x10")
            product = _times(other, product.constant) if other.handfuls else _times(product, other.constant)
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
        piece = self._pieces.pop() if self._pieces else ""
        if found := _DICE.fullmatch(piece):
            return Expression("", self._handfuls(found), 0)
        if not re.fullmatch("[0-9]+", piece):
            raise self._no_dice()
        return Expression("", (), _within_limit(int(piece)))

    def _handfuls(self, found: re.Match[str]) -> tuple[Handful, ...]:
        count, sides = int(found["count"] or 1), 100 if found["sides"] == "%" else _within_limit(int(found["sides"]))
        if not sides or not count:
            raise Refusal(f"{cited(self._amount)} has no faces to throw: write it like d20 or 3d6+2")
        digits = len(str(sides)) if sides in _READ_AS_DIGITS else 1
        self._dice += count * digits
        if self._dice > limits.DICE_IN_EXPRESSION:
            raise Refusal(f"{cited(self._text)} is more than the limit of {limits.DICE_IN_EXPRESSION:,} dice")
        explodes, keeps, written = bool(found["explodes"]), found["kept"] is not None, cited(found[0])
        if digits > 1:
            if explodes or keeps:
                raise Refusal(f"{written} is read as digits, so it can neither explode nor keep some dice")
            return tuple(Handful(1, 6, 1, factor=10**place) for place in reversed(range(digits))) * count
        if explodes and sides == 1:
            raise Refusal(f"{written} would explode for ever: give it 2 sides or more")
        kept = int(found["kept"] or 1) if keeps else count
        if not 1 <= kept <= count:
            raise Refusal(f"{written} keeps {kept} of {count} dice: keep some of those thrown, as in 4d6kh3")
        if kept < count and count * sides > limits.FACES_TO_KEEP_FROM:
            raise Refusal(f"{written} keeps from more than the limit of {limits.FACES_TO_KEEP_FROM:,} faces")
        return (Handful(count, sides, kept, found["end"] == "l", explodes),)


def _within_limit(number: int) -> int:
    if number > limits.WHOLE_NUMBER:
        raise Refusal(f"{number} is above the limit of {limits.WHOLE_NUMBER:,}")
    return number
