"""One row of a price list: a good, or a remark that is neither a good nor a heading."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import get_args

from ....fields.forms import Name
from ....fields.parts import GOOD
from ....rules.model.quantities import check_decimal, read_whole
from ....rules.model.records import Item
from ....rules.model.refusal import Refusal
from ....rules.model.values import TypeCode
from ...parsing import cells, escapes
from ...parsing.amounts import NOTHING, ONE, PRICE, WEIGHT
from ...parsing.cells import Row
from ...parsing.findings import excerpt
from .columns import BOOK_COLUMNS, Columns, type_code
from .languages import Tongues, in_english

_TYPE_CODES: dict[str, TypeCode] = {code: code for code in get_args(TypeCode)}
_REMARK = re.compile(
    r"(.*?[0-9¼-¾].*?|free)(?:,? *\(([^()]+)\)|,? +((?:per|each|ea|apiece|an?|for|daily|pro|je|par|por|al|la|cada)\b.*)"
    r"| */ *([^\W\d].*))",
    re.IGNORECASE,
)
_SUMS = re.compile(r"(grand |sub-?)?totals?:?|sum:?", re.IGNORECASE)


def read_good(row: Row, columns: Columns = BOOK_COLUMNS) -> Item:
    if row.unclosed:
        raise Refusal(cells.UNCLOSED)
    if len(row.cells) > columns.width:
        pattern = ",".join(columns.header.cells) if columns.header else GOOD.pattern
        remedy = "make them agree" if "|" in row.text else "put quotes round a comma"
        raise Refusal(f"it has {len(row.cells)} cells, and should read {excerpt(pattern)}: {remedy}")
    cell = {key: row.cell(n) for key, n in columns.at.items()}
    if not (name := cells.undecorated(cell.get("name", ""))):
        raise Refusal("the name is missing: write one")
    if not row.extra and re.search(r"[;\t] *[0-9]+$|[,;\t].*\n", Name().read(name, "the name", None)):
        raise Refusal("the name seems to have run into other cells: mend the separators or the quotes")
    if not row.extra and not columns.header and re.fullmatch(r"[0-9.,]+", name):
        raise Refusal(f"a number stands where the name should: the line should read {GOOD.pattern}")
    if ",0" in row.text:
        check_thousands(row, [columns.at[key] for key in ("name", "value", "weight") if key in columns.at])
    if "/" in name and (both := re.match("[0-9]+ ?/ ?[0-9]+", cell.get("value", ""))):
        raise Refusal(f'"{both[0]}" could be a fraction or two prices: give each good a line of its own')
    code = cell.get("type", "")
    if code not in _TYPE_CODES and (code := type_code(code)) not in _TYPE_CODES:
        raise Refusal(f'"{excerpt(cell["type"], 40)}" is not a type code: use one of{" ".join(_TYPE_CODES)}')
    points = read_whole(digits, "the points") if (digits := columns.prices.whole(cell.get("points", ""))) else 0
    price, of_price = _price(row, columns)
    pounds = columns.units.get("weight", ONE)
    weight, of_weight = _amount_and_remark(cell.get("weight", ""), columns.tongues, columns.weights.weight, pounds)
    told = (label + row.cell(n) for n, label in columns.described.items() if row.cell(n).strip("-–—"))
    description = "; ".join(filter(None, [of_price, of_weight and f"weight: {of_weight}", *told]))
    name = Name().read(name.replace("\n", " ").replace("\xa0", " "), "the name", None)
    good = Item(name, value=price, weight=weight, points=points, type=_TYPE_CODES[code], description=description)
    return escapes.with_cell(good, row.extra)


def check_thousands(row: Row, places: Sequence[int]) -> None:
    """Refuse a line like `Spyglass,1,000`, which is hardly a weightless spyglass that costs 1."""
    for n in places:
        if n + 1 < len(row.cells) and re.match(r"0[0-9]{2}\b", row.cells[n + 1]) and row.cells[n][-1:].isdecimal():
            number = f"{row.cells[n]},{row.cells[n + 1]}"
            if number in row.text:
                raise Refusal(f'"{number}" could be one number or two: take out the comma, or put quotes round it')


def remark_in(row: Row) -> str:
    """Return what a row is, if it is neither a good nor a heading."""
    filled = [cell for cell in row.cells if cell]
    if row.extra or not filled:
        return ""
    if re.fullmatch(r"[\s=_*|:,;+-]+|```\w*\s*", row.text):
        return "a rule"
    if filled[0].startswith(("# ", "//")) or (len(filled) == 1 and filled[0].startswith("#")):
        return "a comment"
    return "a sum" if len(filled) > 1 and _SUMS.fullmatch(filled[0]) else ""


def is_good(row: Row) -> bool:
    try:
        return len(row.cells) > 1 and bool(read_good(row))
    except Refusal:
        return False


@lru_cache(maxsize=4096)  # a long list has few different prices
def _amount_and_remark(
    text: str, tongues: Tongues, read: Callable[[str, Decimal], Decimal], unit: Decimal
) -> tuple[Decimal, str]:
    """Return the amount in `5 sp per night`, and the words that follow it."""
    if text.replace(".", "").isdecimal():  # as most are, in a long list
        return read(text, unit), ""
    found = _REMARK.fullmatch(text) if len(text) <= 200 else None
    amount, remark = (found[1], found[2] or found[3] or f"per {found[4]}") if found else (text, "")
    word = in_english(remark.removeprefix("per ").removeprefix("in ")).lower().rstrip(".")
    if found and (word.removesuffix(" pieces") in PRICE.units or word in WEIGHT.units) and found[2]:
        amount, remark = f"{amount} {remark.removeprefix('in ')}", ""  # 5 (gp)
    elif found and amount[-1:].isdecimal() and re.search(r"\b([cegsp]p|gold|silver|copper|platinum)\b", word):
        amount = text  # the coin may be the amount's own
    english = in_english(amount, tongues)
    try:
        return read(english, unit), remark
    except Refusal as refusal:
        raise Refusal(str(refusal).replace(f'"{excerpt(english, 40)}" is', f'"{excerpt(text, 40)}" is')) from None


def _price(row: Row, columns: Columns) -> tuple[Decimal, str]:
    """Return the sum of the price column and any others beside it that hold other coins, and any remark."""
    main = row.cell(columns.at["value"]), columns.units.get("value", ONE)
    if not columns.other_coins:
        return _amount_and_remark(main[0], columns.tongues, columns.prices.price, main[1])
    parts = [main, *((row.cell(n), coin) for n, coin in columns.other_coins.items())]
    filled = [(text, coin) for text, coin in parts if text.lower() not in NOTHING] or [main]
    return check_decimal(sum((columns.prices.price(text, coin) for text, coin in filled), Decimal(0)), "the price"), ""
