"""Store files and price lists. A line that could be read in two ways is reported, never guessed at."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import get_args

from ..fields.forms import Name
from ..fields.parts import GOOD
from ..rules.campaign import fold
from ..rules.quantities import read_whole
from ..rules.records import Category, Item
from ..rules.refusal import Refusal
from ..rules.values import TypeCode
from . import cells, extras
from .amounts import CURRENCY_SIGNS, ONE, POINTS, Notation
from .cells import Row
from .columns import BOOK, Columns, is_header, read_header, type_code
from .findings import Findings, Progress, excerpt

_TYPE_CODES = get_args(TypeCode)
_SUMS = re.compile(r"(grand |sub-?)?totals?:?|sum:?", re.IGNORECASE)
_PRICE_RUN_IN = re.compile(r"[;,|\t] *[0-9.]+ *($|[;,|\t])|[0-9] ?[cgsp]p\b|\s[0-9.]+\s+[0-9.]+$|(:|  )\s*[0-9.]+$")
_SAMPLE = 200  # lines by which the delimiter is chosen


def read_good(row: Row, columns: Columns = BOOK, notation: Notation = POINTS) -> Item:
    given = row.cells
    if row.unclosed:
        raise Refusal(cells.UNCLOSED)
    if len(given) > columns.width:
        pattern = ",".join(columns.header.cells) if columns.header else GOOD.pattern
        raise Refusal(f"it has {len(given)} cells, and should read {excerpt(pattern)}: put quotes round a comma")
    cell = {key: given[n] for key, n in columns.at.items() if n < len(given)}
    name = cell.get("name", "")
    if not name:
        raise Refusal("the name is missing: write one")
    if not row.extra and re.search(r"[;\t] *[0-9]+$|[,;\t].*\n", Name().read(name, "the name", None)):
        raise Refusal("the name seems to have run into other cells: mend the separators or the quotes")
    if not row.extra and not columns.header and re.fullmatch(r"[0-9.,]+", name):
        raise Refusal(f"a number stands where the name should: the line should read {GOOD.pattern}")
    check_thousands(row, [columns.at[key] for key in ("name", "value", "weight") if key in columns.at])
    code = cell.get("type", "")
    if code not in _TYPE_CODES and (code := type_code(code)) not in _TYPE_CODES:
        raise Refusal(f'"{excerpt(cell["type"], 40)}" is not a type code: use one of{" ".join(_TYPE_CODES)}')
    points = notation.whole(cell.get("points", ""))
    good = Item(
        Name().read(name.replace("\n", " ").replace("\xa0", " "), "the name", None),
        value=notation.price(cell.get("value", ""), columns.units.get("value", ONE)),
        weight=notation.weight(cell.get("weight", ""), columns.units.get("weight", ONE)),
        points=read_whole(points, "the points") if points else 0,
        type=code,  # type: ignore[arg-type]
    )
    return extras.with_cell(good, row.extra)


def check_thousands(row: Row, places: Sequence[int]) -> None:
    """`Spyglass,1,000` is hardly a weightless spyglass that costs 1."""
    for n in places:
        if n + 1 < len(row.cells) and re.match(r"0[0-9]{2}\b", row.cells[n + 1]) and row.cells[n][-1:].isdecimal():
            number = f"{row.cells[n]},{row.cells[n + 1]}"
            if number in row.text:
                raise Refusal(f'"{number}" could be one number or two: take out the comma, or put quotes round it')


def remark_in(row: Row) -> str:
    """What a row is, if it is neither a good nor a heading."""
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


def _is_words(row: Row) -> bool:
    return "\n" not in row.text and not any(cell[:1].isdigit() for cell in row.cells[1:]) and not is_good(row)


def _without_margin(rows: list[Row]) -> list[Row]:
    """A table need not start in a sheet's first column."""
    wide = (row for row in rows if sum(map(bool, row.cells)) > 1)
    margin = min((next(n for n, cell in enumerate(row.cells) if cell) for row in wide), default=0)
    return [row._replace(cells=row.cells[margin:]) if margin and not any(row.cells[:margin]) else row for row in rows]


def _delimiter(lines: list[str]) -> str:
    sample = [line for line in lines if line.strip()][:_SAMPLE]

    def merit(delimiter: str) -> tuple[int, int, bool]:
        rows = _without_margin(list(cells.rows(sample, delimiter)))
        header = next((n for n, row in enumerate(rows) if is_header(row)), len(rows))
        wide = sum(len(row.cells) > 1 for row in rows[header + 1 :])
        return sum(map(is_good, rows[:header])) + 2 * wide, sum(len(row.cells) > 1 for row in rows), header < len(rows)

    return max((mark for mark in cells.DELIMITERS if any(mark in line for line in sample)), key=merit, default=",")


@dataclass
class PriceList:
    """Reads one file, row by row."""

    category: str  # where goods go at present
    findings: Findings
    goods: int = 0
    rows: int = 0
    headed: bool = False
    _shelves: dict[str, tuple[str, list[Item]]] = field(default_factory=dict)
    _first_lines: dict[tuple[str, str], int] = field(default_factory=dict)
    _heading: Row | None = None  # a name alone, with nothing under it yet
    _signed: bool = False

    def read(self, text: str, progress: Progress = lambda share: None) -> "PriceList":
        lines = text.split("\n")
        if stated := re.fullmatch(r'"?sep=([,;\t|])"?[,;\s]*', lines[0]):  # Excel's way of saying it
            lines[0] = ""
        delimiter = stated[1] if stated else _delimiter(lines)
        rows = _without_margin(list(cells.rows(lines, delimiter)))
        self.rows = len(rows)
        starts = [n for n, row in enumerate(rows) if is_header(row)]
        starts = [n for n, following in pairwise([*starts, -1]) if following != n + 1]  # such as "Weapons, prices"
        self.headed = bool(starts)
        titles = self._titles(rows, starts)
        for start, end in zip([-1, *starts], [*starts, len(rows)], strict=True):
            body = rows[max(start + 1, titles) : end]
            columns = BOOK if start < 0 else read_header(rows[start], body, self.findings)
            if lacking := [title for key, title in (("name", "Name"), ("value", "Price")) if key not in columns.at]:
                cause = f"no column is called {lacking[0]}, so nothing under this header was read: rename one"
                self.findings.problem(cause, rows[start].line, rows[start].text)
                continue
            amounts = [columns.at[key] for key in ("value", "weight") if key in columns.at]
            notation = Notation.of((row.cells[n] for row in body for n in amounts if n < len(row.cells)), delimiter)
            for n, row in enumerate(body, 1):
                if n % 1000 == 0:
                    progress(row.line / len(lines))
                try:
                    self._row(row, columns, notation)
                except Refusal as refusal:
                    self.findings.problem(refusal, row.line, row.text)
        self._head(None)
        self.findings.notes[:] = dict.fromkeys(self.findings.notes)  # a header may be repeated on every page
        self.findings.records += (Category(name, tuple(items)) for name, items in self._shelves.values())
        return self

    def _titles(self, rows: list[Row], starts: list[int]) -> int:
        """How many rows at the top are no part of the list."""
        count = 0
        if starts and sum(map(is_good, rows[: starts[0]])) <= 1:
            count = starts[0]
            each_has_a_heading = len(starts) > 1 and all(n and len(rows[n - 1].cells) == 1 for n in starts)
            count -= each_has_a_heading
        else:  # words set apart by a blank line, unless that is how this file sets out its categories
            apart = [n for n, (row, below) in enumerate(pairwise(rows)) if below.line > row.line + 1 and _is_words(row)]
            if apart and all(map(_is_words, rows[: apart[0]])):
                spaced_throughout = all(below.line > row.line + 1 for row, below in pairwise(rows)) and len(rows) > 2
                unlike_the_rest = len(apart) == 1 and not spaced_throughout
                count = apart[0] + (unlike_the_rest or len(rows[apart[0]].cells) > 1 or _is_words(rows[apart[0] + 1]))
        for row in rows[:count]:
            if is_good(row) or re.search(r"[0-9] ?[cgsp]p\b", row.text):
                self.findings.problem("above the list, it could be a title or a good: move it", row.line, row.text)
            else:
                self.findings.note("taken as a title", row.line, row.text)
        return count

    def _row(self, row: Row, columns: Columns, notation: Notation) -> None:
        filled = [n for n, cell in enumerate(row.cells) if cell]
        first = row.cells[filled[0]] if filled else ""
        alone = len(filled) == 1 and not row.extra and not row.unclosed
        if remark := remark_in(row):
            self.findings.note(f"taken as {remark}, not a good", row.line, row.text)
        elif alone and (filled[0] == columns.at["category"] if "category" in columns.at else not first[0].isdigit()):
            if _PRICE_RUN_IN.search(Name().read(first, "a category's name", None)):
                raise Refusal("it could be a category or a good: separate its cells as the other lines do")
            self._head(row)
        else:
            self._open_heading()
            self._add(row, read_good(row, columns, notation), columns)

    def _head(self, row: Row | None) -> None:
        if self._heading:
            self.findings.note("taken as a title, since no goods stand under it", *self._heading[:2])
        self._heading = row

    def _open_heading(self) -> None:
        if self._heading:
            self.category = self._heading.cells[-1]
            self.findings.note("a name alone, so it starts a category", *self._heading[:2])
            self._heading = None

    def _add(self, row: Row, good: Item, columns: Columns) -> None:
        category, at = self.category, columns.at.get("category", len(row.cells))
        if at < len(row.cells) and row.cells[at]:
            category = Name().read(row.cells[at], "the category", None)
        elif "category" in columns.at:
            self.findings.note(f"it has no category, so it goes into {category}", row.line, row.text)
        self._shelves.setdefault(fold(category), (category, []))[1].append(good)
        self.goods += 1
        first = self._first_lines.setdefault((fold(category), fold(good.name)), row.line)
        if first != row.line:
            self.findings.note(f"line {first} has this name too, and is the one that is sold", row.line, row.text)
        if not self._signed and any(sign in row.cells[columns.at["value"]] for sign in CURRENCY_SIGNS):
            self._signed = True
            self.findings.note("currency signs are ignored, here and below", row.line, row.text)
