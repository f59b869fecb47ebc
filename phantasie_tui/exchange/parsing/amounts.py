"""Prices and weights as people write them: `1,000 gp`, `2 gp 5 sp`, `7,5`, `1/4 lb.`, `½`."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from decimal import ROUND_HALF_UP, Decimal
from math import gcd
from typing import NamedTuple

from ...rules.model import limits
from ...rules.model.quantities import check_decimal, plain_number
from ...rules.model.refusal import Refusal
from .findings import excerpt

ZERO, ONE = Decimal(0), Decimal(1)
NOTHING = frozenset({"", "-", "--", "---", "–", "—", "−", "n/a", "na", "none", "nil", "null"})
A_COIN = re.compile(r"[0-9] ?[cegsp]p\b")
CURRENCY_SIGNS = "$£€¥"
_SMALLEST = ONE.scaleb(-limits.DECIMAL_PLACES)
_ROUNDING_NOISE = Decimal("1e-9")  # a spreadsheet's 0.30000000000000004


class Measure(NamedTuple):
    what: str
    examples: str
    units: dict[str, Decimal]  # that mean the same wherever they stand
    sizes: dict[str, Decimal]  # those, and the words that are units only after a number or a title


def _measure(what: str, examples: str, units: dict[str, str], others: dict[str, str]) -> Measure:
    sure, more = ({word: Decimal(each[words]) for words in each for word in words.split()} for each in (units, others))
    return Measure(what, examples, sure, sure | more)


_PENNY = "0.083333333333"  # twelve to the shilling
_COINS = {"cp copper": "0.1", "sp silver money": "1", "ep electrum": "5", "gp gold": "10", "pp platinum": "100"}
_STERLING = {"shilling shillings": "1", "penny pennies pence": _PENNY}
_SHORT_COINS = {"c coppers": "0.1", "s silvers": "1", "g golds": "10", "d": _PENNY, "sovereigns": "20"}
_IMPERIAL = {"lb lbs pound pounds": "1", "oz ounce ounces": "0.0625"}
_METRIC = {"kg kgs kilo kilos kilogram kilograms": "2.20462262", "g gram grams": "0.00220462262"}
PRICE = _measure("price", "15, 0.5 or 2 gp 5 sp", _COINS | _STERLING, _SHORT_COINS)
WEIGHT = _measure("weight", "2, 0.5 or 1/4 lb", _IMPERIAL | _METRIC, {"stone stones": "14", "cn coin coins": "0.1"})
WHOLE = _measure("whole number", "12", {}, {})

_PLAIN = re.compile(r"[0-9]{1,12}(?:\.[0-9]{1,2})?")
_PART = re.compile(
    r"(?:(?:(?P<whole>[0-9]+)[ -])?(?P<over>[0-9]+) ?/ ?(?P<under>[0-9]+)"
    r"|(?P<number>[.,]?[0-9]+(?:[.,][0-9]+|[ '’][0-9]{3}(?![0-9/]))*)\.?(?:e(?P<power>[+-]?[0-9]{1,2}))?)"
    r" ?(?:(?P<unit>[a-z]+)\.?(?: (?:pieces?|coins?))?(?:,? (?:and |\+ )?|,)?)?"
)
_GROUPED = {
    mark: re.compile(rf"[1-9][0-9]{{0,2}}(?:[{other} '’][0-9]{{3}})+(?:[{mark}][0-9]+)?|[0-9]*[{mark}]?[0-9]+")
    for mark, other in (".,", ",.")
}


class Notation(NamedTuple):
    """What a column's marks mean in a number such as `1,250` or `2.400`. A mark in neither set leaves it in doubt."""

    decimal: str = "."  # as in the book
    thousands: str = ","
    is_sterling: bool = False  # so £1 is twenty shillings, and 1/3 may be one and threepence

    @classmethod
    def of(cls, measure: Measure, column: Collection[str], beside: Iterable[str], usual: "Notation") -> "Notation":
        """Return what the column, and the amounts beside it, show. `usual` holds where they show nothing."""
        own = _decimal_marks(column)
        shown = own | _decimal_marks(beside)
        # Decimals would be written to three places throughout, or else with no zero at the end.
        rounded = any(re.match(r"[1-9][0-9]*\.[0-9]{2}0(?![0-9.,])", cell) for cell in column)
        grouped = rounded and not own and any(re.match(r"[1-9][0-9]*(?![0-9.,/])", cell) for cell in column)
        if len(shown) > 1:
            return cls("", "")
        if shown == {","}:  # even so, nobody who writes 1,000 gp is sure to mean one gold piece
            return cls("," if measure is WEIGHT else "", ".")
        if grouped and measure is PRICE:
            return cls("", "," if shown or usual.decimal else ".")
        return cls("." if own or measure is WEIGHT else usual.decimal, ",") if shown else usual

    def price(self, text: str, unit: Decimal = ONE) -> Decimal:
        if not text:
            raise Refusal("the price is missing: write one, or 0")
        text = re.sub(r"£ ?([0-9.,]*[0-9])", r"\1 sovereigns", text) if self.is_sterling else text
        return ZERO if text.lower() == "free" else _amount(re.sub(" coins?$", "", text), PRICE, unit, self)

    def weight(self, text: str, unit: Decimal = ONE) -> Decimal:
        return ZERO if text.lower() in NOTHING else _amount(text, WEIGHT, unit, self)

    def whole(self, text: str) -> str:
        """Return `1,000` or `65.0` in bare digits. Anything else is left for its field to read or refuse."""
        if text.lower() in NOTHING:
            return ""
        try:
            return text if text.isdecimal() else plain_number(_amount(text, WHOLE, ONE, self))
        except Refusal:
            return text


def _amount(text: str, measure: Measure, unit: Decimal, notation: Notation) -> Decimal:
    if unit == ONE and _PLAIN.fullmatch(text):
        return Decimal(text)
    parts = _parts(text, measure)
    if not parts:
        raise Refusal(f'"{excerpt(text, 40)}" is not a {measure.what}: write it like {measure.examples}')
    total = sum((_number(part, measure, notation) * measure.sizes.get(part["unit"], unit) for part in parts), ZERO)
    if total <= limits.MONEY:
        nearest = total.quantize(_SMALLEST, ROUND_HALF_UP)
        converted = any(part["over"] or measure.sizes.get(part["unit"], unit) % 1 for part in parts)
        if (converted and nearest) or abs(total - nearest) < _ROUNDING_NOISE:
            total = Decimal(plain_number(nearest))
    return check_decimal(total, f"the {measure.what}")


def _number(part: re.Match[str], measure: Measure, notation: Notation) -> Decimal:
    if part["over"]:
        over, under = int(part["over"]), int(part["under"])
        customary = under in (2, 3, 4, 8) or (measure is WEIGHT and (over == 1 or under == 16))
        if not (customary and over < under and gcd(over, under) == 1) or (notation.is_sterling and not part["unit"]):
            raise Refusal(f'"{over}/{under}" could be a fraction or two {measure.what}s: write one number')
        return int(part["whole"] or 0) + Decimal(over) / under
    number, marks = part["number"], _marks_that_fit(part["number"])
    if len(marks) > 1 and (mark := re.sub("[^.,]", "", number)):
        if mark not in notation.thousands + notation.decimal:
            decimal = plain_number(Decimal(number.replace(",", ".")))
            decimal += "0" * (len(decimal.partition(".")[2]) == 3)
            raise Refusal(f'"{number}" could be {number.replace(mark, "")} or {decimal}: write whichever is meant')
        marks = ["" if mark in notation.thousands else mark]
    return Decimal(re.sub(f"[^0-9{marks[0]}]", "", number).replace(",", ".")).scaleb(int(part["power"] or 0))


def _decimal_marks(cells: Iterable[str]) -> set[str]:
    numbers = {found[0] for cell in cells if (found := re.search(r"[0-9]*[.,][0-9.,]*[0-9]", cell[:60]))}
    return {marks[0] for number in numbers if len(marks := _marks_that_fit(number)) == 1}


def _marks_that_fit(number: str) -> list[str]:
    return [mark for mark, pattern in _GROUPED.items() if pattern.fullmatch(number)]


def _parts(text: str, measure: Measure) -> list[re.Match[str]]:
    """Return each number with its unit, or none if any of the text is something else."""
    if len(text) > 60 or re.search("[²³¹⁰-⁹]", text):  # a footnote's mark would become a digit
        return []
    spaced = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)
    text = " ".join(unicodedata.normalize("NFKC", spaced).replace("⁄", "/").lower().split())
    text = text.strip(CURRENCY_SIGNS + " " if measure is PRICE else " ").removeprefix("+")
    parts, at = [], 0
    while at < len(text):
        part = _PART.match(text, at)
        if not part or not (int(part["under"]) if part["over"] else _marks_that_fit(part["number"])):
            return []
        parts.append(part)
        at = part.end()
    sizes = [measure.sizes.get(part["unit"]) for part in parts]
    bare = len(parts) == 1 and not parts[0]["unit"]
    return parts if bare or (None not in sizes and len(set(sizes)) == len(sizes)) else []
