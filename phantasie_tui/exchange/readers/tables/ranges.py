"""The ranges and dice of a table as people write them, and whether the ranges fill the dice."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from ....rules.model import limits
from ....rules.model.dice import find_dice
from ....rules.model.random_table_rows import read_range, table_dice
from ....rules.model.refusal import Refusal
from ...parsing.cells import Row

Span = tuple[int, int]
OPEN = limits.COUNT  # the far end of `10+`, and below zero of `3 or less`
DASH = "[-‐‑‒–—―−]"
_END = "[-−–+]?[0-9]{1,4}"
RANGE = (
    rf"(?:(?:<=?|>=?|[≤≥]|up to) ?)?{_END}(?:(?:(?:, ?| or )[0-9]{{1,2}})+| ?(?:{DASH}|\.\.|to) ?{_END})?"
    r"(?:\+| (?:or|and) (?:more|higher|above|over|up|less|lower|below|under)\b)?"
)
NO_THROWS = re.compile(r"\b(?:level|lvl|day|year|hour|round|week|age|tier|hd|cr|dc|step|score|distance)s?\b", re.I)
_RANGE = re.compile(rf"({RANGE}|[0-9]{{1,4}}{DASH})[.:)%*†]?", re.IGNORECASE)
_USUAL_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 30, 50, 100)


@lru_cache(maxsize=4096)
def span_in(cell: str) -> Span | None:
    """Return the ends of `01–10`, `96-00`, `10+`, `3-`, `<3`, `-3 to -1` or `1, 2`, or None if the cell is no range."""
    if not (found := _RANGE.fullmatch(cell.removesuffix(".0"))):
        return None
    text = re.sub(r"^([0-9]+ ?)--", r"\1-", re.sub(DASH, "-", found[1].lower()))  # `1--3` is typed for a long dash
    text = re.sub("^([1-9] ?[-,] ?)0$", r"\g<1>10", text)  # a d10 shows its ten as 0
    numbers = re.findall("(?:(?<![0-9])(?<![0-9] )-)?[0-9]+", text)
    try:
        low, high = read_range(f"{numbers[0]}-{numbers[-1]}")
    except Refusal:
        return None
    if re.search(",|or [0-9]", text) and high - low + 1 != len(numbers):
        return None
    strictly = text[0] in "<>" and text[1] != "="
    if re.search("[<≤]|up to|less|lower|below|under|-$", text):
        return -OPEN, high - strictly
    return (low + strictly, OPEN) if re.search(r"[>≥]|\+$|more|higher|above|over|up", text) else (low, high)


def spans_in(rows: Sequence[Row], column: int = 0) -> list[Span | None]:
    return [span_in(row.cell(column)) for row in rows]


def ascend(spans: Sequence[Span | None]) -> bool:
    """Return whether these run upwards as a table's ranges do, allowing for a few slips."""
    known = [span for span in spans if span]
    return len(known) > 1 and sum(later > earlier for earlier, later in pairwise(known)) >= 0.6 * (len(spans) - 1)


def mostly_adjoin(spans: Sequence[Span | None]) -> bool:
    """Return whether at least half of the ranges begin where the one before ends."""
    return 2 * sum(bool(one and two and two[0] - one[1] in (0, 1)) for one, two in pairwise(spans)) >= len(spans) - 1


def follows(span: Span | None, earlier: Sequence[Span | None]) -> bool:
    """Return whether a range begins where one of the earlier ends. On a d66, 21 follows 16, and 0 ends a d10."""
    return any(span and each and each[1] and span[0] - each[1] in (1, 1 + 4 * (each[1] % 10 == 6)) for each in earlier)


def closed_ends(spans: Sequence[Span | None]) -> tuple[int, int]:
    """Return the least and the greatest number that the ranges name."""
    ends = [end for span in spans if span for end in span if abs(end) != OPEN]
    return min(ends, default=0), max(ends, default=0)


def fill(spans: Sequence[Span | None], dice: str) -> bool:
    """Return whether the ranges run from the least throw to the most. Faces may be counted from 0."""
    outcomes, known = outcomes_of(dice), sorted(span for span in spans if span)
    if not outcomes or len(known) < 2 or known[0][0] > outcomes[0]:
        return False
    most, (low, high) = outcomes[-1], known[-1]
    return most in (low, high, high + (known[0][0] == 0)) or (high == OPEN and outcomes[0] < low < most)


def outcomes_of(dice: str) -> Sequence[int]:
    try:
        return table_dice(dice).outcomes
    except Refusal:
        return ()


def one_die(sides: int) -> str:
    """Return a die of so many sides. As `d66` is read as digits, that die is made of two others."""
    return f"d6x{sides // 6}+d{sides // 6}-{sides // 6}" if sides in (66, 666) else f"d{sides}"


def usual_dice(spans: Sequence[Span | None]) -> str:
    """Return the everyday dice whose throws these ranges begin and end with, if there are such."""
    low, high = closed_ends(spans)
    if any(span and span[0] == -OPEN for span in spans) and high in _USUAL_SIDES:
        return "2d6" if high == 12 else f"d{high}"
    if (low, high) in ((11, 66), (111, 666)):
        return f"d{high}"
    return f"{low if low > 1 else ''}d{high // low}" if 0 < low < 5 and high / low in _USUAL_SIDES else ""


def dice_in(text: str) -> list[str]:
    return [re.sub("^1d", "d", each.dice.text) for each in find_dice(text)]


def title_and_dice(caption: str) -> tuple[str, str]:
    """Return `Omens` and `d6` for `d6 Omens`, `Omens (roll 1d6)` or `dice: 1d6`. Dice amid words make no title."""
    caption = re.sub(r"\[\[(?:[^][|]*\|)?([^][|]*)\]\]|`|\bdice: ?", r"\1", caption[:300]).strip(" :")
    for each in find_dice(caption):
        before = re.sub(r"(?:\b(?:die |dice )?(?:roll|throw)(?: an?| on)?:? ?)$", "", caption[: each.start], flags=re.I)
        after = caption[each.end :]
        if before.endswith(("(", "[")) and after.startswith((")", "]")):
            before, after = before[:-1], after[1:]
        elif before and after:
            continue
        return " ".join(f"{before} {after}".split()).strip(" :,-–—"), dice_in(caption[each.start : each.end])[0]
    return caption, ""


def from_formula(formula: str) -> str:
    """Return the dice of Foundry or Obsidian in our notation, or nothing if we cannot throw them alike."""

    def handful(found: re.Match[str]) -> str:
        count, sides, rule = int(found[1] or 1), int(found[2].replace("%", "100")), found[3]
        if sides in (66, 666) and rule != "%":
            return f"({one_die(sides)})" if count == 1 and not rule else "?"
        if rule in ("x", f"x{sides}", f"x={sides}", f"x>={sides}"):
            rule = "!"
        elif dropped := re.fullmatch("d([lh]?)([0-9]{0,3})", rule):
            rule = f"k{'l' if dropped[1] == 'h' else 'h'}{count - int(dropped[2] or 1)}"
        return f"{found[1]}d{sides}{rule.strip('%')}".replace("x", "?")

    plain = re.sub(r"\[[^][0-9]*\]|\s", "", formula.lower())  # 1d4[fire]
    dice = re.sub(r"([0-9]{0,4})d([0-9]{1,7}|%)([^-+*()]*)", handful, plain).replace("*", "x")
    return dice if outcomes_of(dice) else ""
