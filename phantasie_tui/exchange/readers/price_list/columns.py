"""Which column of a price list holds what: as the book has them, or as a header row says."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple, get_args

from ....fields.parts import GOOD
from ....rules.model.refusal import Refusal, some_of
from ....rules.model.values import TypeCode
from ...parsing.amounts import NOTHING, ONE, PRICE, WEIGHT, Notation
from ...parsing.cells import Row
from ...parsing.findings import Findings, excerpt
from .languages import PRICES_IN, TITLES, Tongues, in_english, tongues_of, unaccented

# The earlier word wins where a header has two for one thing.
_SYNONYMS = {
    "name": "name itemname productname item items good goods product article thing equipment gear weapon weapons "
    "armour armor service title object description",
    "value": "price cost value unitprice unitcost itemprice itemcost baseprice listprice buyprice prices costs worth "
    "purchaseprice buy pay wage wages fee",
    "weight": "weight wt wgt unitweight itemweight encumbrance enc mass",
    "points": "points pts damage dmg protection damageprotection damageprotectionvalue",
    "type": "typecode type code weaponarmortype",
    "category": "category cat section group department",
}
_ROLES = {
    word: (key, titles is TITLES, rank)
    for titles in (TITLES, _SYNONYMS)
    for key, words in titles.items()
    for rank, word in enumerate(words.split())
}
_MEASURES = {"value": PRICE, "weight": WEIGHT}
_FILLERS = ("in", "each", "per", "piece", "pieces", "s", "en", "em", "pro", "stuck")
_FIGURE = re.compile(r"[-+–−][0-9]+$|[0-9]*[dD][0-9]|[0-9]+ ?[-+(\[]\W*[0-9D]|[\W\d]+$")
_DESCRIPTION = re.compile("descri|beschreib", re.IGNORECASE)
_TESTS: dict[str, Callable[[str], bool]] = {
    "name": lambda cell: not _FIGURE.match(cell),  # as against `+1`, `1d6 cut` or `12 + Dex`
    "type": lambda cell: type_code(cell) in get_args(TypeCode),
    "points": lambda cell: Notation().whole(cell).isdecimal(),
}
_PRICES_IN = re.compile(rf"\b(?:price|cost|value)s?\b[a-z ]{{0,30}} in ({'|'.join(PRICE.units)})\b")


@dataclass
class Columns:
    at: dict[str, int]
    width: int
    units: dict[str, Decimal] = field(default_factory=dict)
    header: Row | None = None
    other_coins: dict[int, Decimal] = field(default_factory=dict)  # SP and CP beside GP, by place
    described: dict[int, str] = field(default_factory=dict)  # the columns with no role, each with its label
    tongues: Tongues = frozenset()
    prices: Notation = field(default_factory=Notation)
    weights: Notation = field(default_factory=Notation)


BOOK_COLUMNS = Columns({key: n for n, key in enumerate(GOOD.cells)}, len(GOOD.cells))


class _Role(NamedTuple):
    """What a title such as `Cost (gp)` stands for. The surer of two sorts first."""

    is_only_a_unit: bool
    is_foreign: bool  # or otherwise far-fetched, as Price per Dose is
    rank: int
    key: str
    unit: Decimal


@lru_cache(maxsize=1024)
def _role(title: str, tongues: Tongues = frozenset()) -> _Role | None:
    try:
        plain = re.sub(r" per \w+$", "", unaccented(in_english(title, tongues)))
    except Refusal:
        return None
    is_changed = not tongues and plain != title.casefold()
    words = [word for word in re.findall(r"[^\W_]+", plain) if word not in _FILLERS]
    for key, measure in _MEASURES.items():
        units = [word for word in words if word in measure.sizes]
        rest = "".join(word for word in words if word not in units and word != "unit")
        role, is_foreign, rank = _ROLES.get(rest, ("", False, 0))
        if len(units) == 1 and (role == key if rest else units[0] in measure.units):
            return _Role(not rest, is_foreign or is_changed, rank, key, measure.sizes[units[0]])
    found = _ROLES.get("".join(words)) or _ROLES.get(re.sub(r"\W", "", plain.partition("(")[0]))
    return found and _Role(False, found[1] or is_changed, found[2], found[0], ONE)


def role_of(title: str) -> str:
    return role.key if len(title) < 60 and (role := _role(title)) else ""


def is_header(row: Row) -> bool:
    if len(row.cells) < 2 or row.extra or any(cell[:1].isdigit() for cell in row.cells[:2] if row.cells[0]):
        return False
    if any(re.fullmatch(r"[0-9.,]+( ?[a-z]{2}\.?)?", cell) for cell in row.cells[:6]):
        return False
    roles = [role for cell in row.cells if len(cell) < 60 and (role := _role(cell))]
    # PC alone is seldom a coin.
    keys = {role.key for role in roles if len(roles) > 1 or not (role.is_foreign and role.is_only_a_unit)}
    return len(keys) > 1 or ("value" in keys and not _role(row.cells[0]))


def type_code(text: str) -> str:
    """Return the type code that a spreadsheet may have left as `4a`, `2.0`, `—`."""
    return "" if text.lower() in NOTHING else re.sub(r"[.,]0+$", "", text).upper()


def why_unpriced(header: Row) -> str:
    """Return why no column gives the price, if the header shows it."""
    if {"ac", "hp"} <= {title.lower() for title in header.cells}:
        return "it lists creatures, and needs a header with a column called Name"
    near = [title for title in header.cells if "value" in map(role_of, re.split(" or | ", title)[:4])]
    if near and not any(role_of(title) == "value" for title in header.cells):
        return f"its price could be {excerpt(' or '.join(near), 200)} (call the one that you want Price)"
    return ""


def _suits(key: str, cells: list[str]) -> bool:
    """Return whether most of a column's cells are what its title promises. Other games have a Type too."""
    given = [cell for cell in cells if cell.lower() not in NOTHING]
    return key not in _TESTS or 2 * sum(map(_TESTS[key], given)) >= len(given)


def _are_parts_of_one_price(coins: dict[int, Decimal], sample: list[Row]) -> bool:
    """Return whether columns such as GP and SP add up, rather than give one price twice over."""
    sums = ([Decimal(row.cell(n)) * coins[n] for n in coins if row.cell(n).isdecimal()] for row in sample)
    return all(len(set(each) - {0}) == sum(map(bool, each)) for each in (list(coins.values()), *sums))


def coin_stated_in(row: Row) -> str:
    """Return the coin of a line such as `All prices in gp`, or of a row of units under a header."""
    if len(row.text) > 200 or re.search(r"[,;\t|] *[0-9]", row.text):
        return ""
    filled = [cell.strip("().").lower() for cell in row.cells if cell]
    if all(cell in PRICE.units or cell in ("lb", "lbs") for cell in filled) and not row.cell(0):
        return next((cell for cell in filled if cell in PRICE.units), "")
    foreign = PRICES_IN.search(unaccented(row.text))
    if foreign and (coin := re.split(r"\W", in_english(foreign[1]))[0]) in PRICE.units and coin != "pp":
        return coin
    said = _PRICES_IN.search(row.text.lower())
    return said[1] if said else ""


def read_header(header: Row, below: Sequence[Row], findings: Findings) -> Columns:
    titles, tongues = header.cells, tongues_of(header.cells)
    sample = [row for row in below[:500] if len(row.cells) > 1]
    under = [[row.cell(n) for row in sample] for n in range(len(titles))]
    columns = Columns({}, len(titles), header=header)
    promised = (_role(title, tongues) for title in titles)
    roles = {n: role for n, role in enumerate(promised) if role and _suits(role.key, under[n])}
    is_typed = any(role.key == "type" for role in roles.values())
    coins = {n: r.unit for n, r in roles.items() if r.key == "value" and r.is_only_a_unit and not r.is_foreign}
    for n, role in sorted(roles.items(), key=lambda pair: pair[1][:3]):
        key, taken = role.key, columns.at.get(role.key)
        if key == "points" and not is_typed and not re.match("(?i)p(?!rot)", titles[n]):
            continue  # a Damage or a Protection is another game's, unless our type codes stand beside it
        is_apart = "" in titles[next(m for m in roles if roles[m].key == key) : n]  # in a table alongside
        if key == "name" and (is_apart or _DESCRIPTION.search(titles[n])):
            continue  # it gives the names only if no column before it does
        if taken is None:
            columns.at[key], columns.units[key] = n, role.unit
            if key in _MEASURES and role.unit == ONE and re.search(r"\((?!sp|lb)", titles[n].lower()):
                findings.note(f"the column {titles[n]} is read as {'money' if key == 'value' else 'pounds'}")
        elif (n in coins and taken not in coins) or (role.is_foreign and not roles[taken].is_foreign):
            continue  # beside Price, SP is hardly a coin, nor Valor a price
        elif n in coins and _are_parts_of_one_price(coins, sample):
            columns.other_coins[n] = role.unit
        elif key in (*_MEASURES, "points") and under[n] != under[taken]:
            cause = f"{titles[taken]} and {titles[n]} could be the same thing, and {titles[taken]} was taken"
            findings.problem(f"{cause}: rename one of them", header.line, header.text)
    if columns.other_coins:
        findings.note(f"the columns {', '.join(titles[n] for n in coins)} are added up to make the price")
    _settle_spare_columns(columns, titles, under, findings)
    if "weight" not in columns.at:
        findings.note("there is no weight column, so the goods weigh nothing")
    return columns


def _settle_spare_columns(columns: Columns, titles: list[str], under: list[list[str]], findings: Findings) -> None:
    """Take the names from a column with no role, if need be. The rest, but for row numbers, describe the goods."""
    shown = [excerpt(title, 40) or f"column {n + 1}" for n, title in enumerate(titles)]
    spare = [n for n in range(len(titles)) if n not in (*columns.at.values(), *columns.other_coins)]
    if "name" not in columns.at and (worded := [n for n in spare if any(under[n]) and _suits("name", under[n])]):
        named = columns.at["name"] = next((n for n in worded if 2 * len(set(under[n])) > len(under[n])), worded[0])
        spare.remove(named)
        findings.note(f"no column is called Name or Item, so the names come from {shown[named]}")
    spare = [n for n in spare if titles[n] or not all(map(str.isdecimal, filter(None, under[n])))]
    columns.described = {n: f"{titles[n]}: " if titles[n] and not _DESCRIPTION.search(titles[n]) else "" for n in spare}
    if spare:
        findings.note(f"columns kept only as the goods' descriptions: {some_of([shown[n] for n in spare], 30)}")
