"""Numbers, dice, names and labels as other games print them."""

import html
import re
from collections.abc import Iterator, Sequence

from ....rules.model import limits
from ....rules.model.dice import expression, find_dice
from ....rules.model.refusal import Refusal
from ...parsing.findings import excerpt

DICE = r"⟨[^⟨⟩]+⟩"  # in a text that has been through `with_dice_marked`
WEAPONS = re.compile("weapon|sword|axe|club|mace|spear|scimitar|dagger|pike|glaive|hammer|maul|star|rapier|staff")
MOST_HIT_POINTS = 10_000
_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9}
_NUMBERS |= {"ten": 10, "once": 1, "twice": 2, "thrice": 3}
COUNT = rf"\b(?:{'|'.join(_NUMBERS)}|[0-9]d[0-9]|[0-9]{{1,2}})\b"
HIT_DIE = 4.5  # the mean of the old-school d8
_EMPHASIS = re.compile(r"</?(?:b|i|em|strong|p)>|[*_]+")
_LIGATURES = str.maketrans({"½": "1/2", "¼": "1/4", "⅛": "1/8", "ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff"})
_SIGNS = _LIGATURES | str.maketrans("−–‑‒‐’′⁄\xa0\u2009\u202f", "-----''/   ", "\xad\u200b\ufeff")


class Labels:
    """`listed` is as `Morale|ML; Alignment|AL`, and a label is known by the first of its spellings."""

    def __init__(self, listed: str, in_running_text: str = "{}") -> None:
        self.spellings = {re.split(r"[|(]", each)[0].strip(): each.strip() for each in listed.split(";")}
        either = "|".join(f"({each})" for each in self.spellings.values())
        self.pattern = re.compile(in_running_text.format(either), re.IGNORECASE)

    def name(self, label: re.Match[str]) -> str:
        return list(self.spellings)[(label.lastindex or 1) - 1]

    def values(self, text: str, labels: Sequence[re.Match[str]]) -> Iterator[tuple[str, str]]:
        for label, end in zip(labels, [*(each.start() for each in labels[1:]), len(text)], strict=False):
            yield self.name(label), text[label.end() : end]


def without_typography(text: str) -> str:
    """Return the text without the dashes, fractions and ligatures of print."""
    return text if text.isascii() else text.translate(_SIGNS)


def plain(text: str) -> str:
    return without_typography(_EMPHASIS.sub("", html.unescape(text))).strip()


def with_dice_marked(text: str) -> str:
    """Return `7 (⟨2d6+3⟩)` for `7 (2d6 + 3)`, so that a pattern can speak of dice without reading them."""
    text, parts, at = re.sub(r"[⟨⟩*]|(?<=\([0-9]) (?=d ?[0-9])|(?<=[0-9 ]d) (?=[0-9])", "", text), list[str](), 0
    for dice, start, end in find_dice(text):
        parts += text[at:start], f"⟨{'1' * dice.text.startswith('d')}{dice.text}⟩"
        at = end
    return "".join(parts) + text[at:]


def mean_of(dice: str) -> float:
    """Return the mean of `2d6 + 3`, or of a number such as `5` or `two`."""
    return max(0, expression(dice.strip("⟨⟩")).mean) if "d" in dice else float(_NUMBERS.get(dice, dice))


def within(what: str, number: float, low: float, high: float) -> float:
    if not low <= number <= high:
        raise Refusal(f"its {what}, {number:,g}, is outside the limits of {low:,g} to {high:,g}")
    return number


def unreadable(what: str, text: str, example: str) -> Refusal:
    found = f'"{excerpt(text, 60)}" cannot be read as its {what}' if text else f"its {what} is missing"
    return Refusal(f"{found}: write it as in {example}")


def first_number(what: str, text: str, example: str, most: int) -> int:
    if not (match := re.match("[0-9]{1,6}", text)):
        raise unreadable(what, text, example)
    return int(within(what, int(match[0]), 0, most))


def checked_name(text: str) -> str:
    name = " ".join("".join(letter if letter.isprintable() else " " for letter in plain(text)).split())
    if not name:
        raise Refusal("it has no name")
    if len(name) > limits.NAME_LENGTH // 2:  # its spells are named after it
        raise Refusal(f"its name is longer than the limit of {limits.NAME_LENGTH // 2} characters")
    return name
