"""The rows of a price list. A line that could be read in two ways is reported, never guessed at."""

import re
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import compress, filterfalse, islice, pairwise

from ....fields.forms import Name
from ....rules.model import limits
from ....rules.model.records import Category, Item
from ....rules.model.refusal import Refusal
from ....rules.model.shelf import fold
from ...parsing.amounts import A_COIN, CURRENCY_SIGNS, NOTHING, ONE, PRICE, WEIGHT, Notation
from ...parsing.cells import DELIMITERS, STATED_DELIMITER, Row, is_a_sentence, lined_up, table, undecorated
from ...parsing.findings import Findings
from ...parsing.markup import from_markdown
from .columns import BOOK_COLUMNS, Columns, coin_stated_in, is_header, read_header, role_of
from .goods import is_good, read_good, remark_in
from .languages import tongues_of

_HEADING = re.compile(r"#{1,6} +(?=\S)")
_SURELY_MARKUP = re.compile(r"\[[^][]+\]\([^() ]*[/#.][^() ]*\)|&#?\w{2,8};|\\[*_]|\*\*\w[^*]*\*\*|\(_\w[^()]*_\)")
_PRICE_RUN_IN = re.compile(
    r"[;,|\t] *[0-9.]+ *($|[;,|\t])|[0-9] ?[cegsp]p\b|\s[0-9.]+\s+[0-9.]+$"
    r"|(:|  |\.\.\.)\s*[0-9.]+( ?[a-zA-Z]{1,3}\.?)?$|\s[0-9]+[sdgc]$"
)
_BOLD_CELL = re.compile(r"\|[| ]*+\*\*[^*]+\*\*[| ]*+$")  # a category's name, however it reads
_FIGURE = re.compile(r"\W?[0-9]")
_STERLING = re.compile(r"[0-9] ?(?:[sd]\b|shilling|pen[cn])", re.IGNORECASE)
_SAMPLE = 200  # lines by which the delimiter is chosen
_Above = tuple[str, str]  # what stands over a category: its list's name, and an outer heading


def _is_prose(row: Row) -> bool:
    if row.extra or any(re.match(r"[$£€.]?[0-9]", cell) for cell in row.cells[1:]) or A_COIN.search(row.text):
        return False
    text = re.sub(r"(?<=\w) \([^()]*\)\**$", "", row.text.strip(",;\t| "))  # a remark does not make a name a sentence
    one_run = len(row.cells) == 1 or not re.search(r"[\t|]|[,;]\S", text)
    is_worded = one_run and (text.startswith("> ") or is_a_sentence(text)) and not _BOLD_CELL.match(row.text)
    return is_worded and not remark_in(row) and not is_header(row) and not is_good(row)


def _with_headings(rows: list[Row], markdown: bool) -> list[Row]:
    """Return the rows with `# Birds` as a name alone, where such lines divide the list and are not mere comments."""
    marked = (n for n, row in enumerate(rows) if _HEADING.match(row.cell(0)))
    headings = [n for n in marked if markdown or any(map(is_header, rows[n + 1 : n + 2]))]
    named = {n: [from_markdown(rows[n].text.strip("#,;\t ")) or "#"] for n in headings if len(headings) > 1}
    return [row._replace(cells=named[n]) if n in named else row for n, row in enumerate(rows)]


def _without_markup(row: Row, markdown: bool) -> Row:
    """Return the row in plain words. Outside Markdown, only what can be nothing but markup is taken for it."""
    if row.extra or not (markdown or _SURELY_MARKUP.search(row.text)):
        return row
    return row.with_cells([from_markdown(c) if markdown or _SURELY_MARKUP.search(c) else c for c in row.cells])


def unfolded(rows: list[Row]) -> list[Row]:
    """Return lists that stand side by side, under like headers or as `name | price | name | price`, as one."""
    top = next((n for n, row in enumerate(rows[:20]) if is_header(row)), None)
    titles = ["Name", "Price"] * 2 if top is None else rows[top].cells
    width = titles.index(titles[0], 1) if titles[0] and titles[0] in titles[1:] else len(titles)
    starts = range(0, len(titles), width)
    if len(starts) < 2 or any("value" not in map(role_of, titles[n : n + width]) for n in starts):
        return rows
    ends = pairwise([*starts, None])
    parts = [row.with_cells(row.cells[n:end]) for n, end in ends for row in rows[top:] if any(row.cells[n:end])]
    is_one_list = top is None and any(row.cells[4:] or (row.cells[2:] and is_good(row)) for row in rows)
    fits = top is not None or (not is_one_list and sum(map(is_good, parts)) >= 0.8 * len(parts))
    return rows[: top or 0] + parts if fits else rows


def _is_unknown_header(rows: list[Row], n: int, at_the_top: bool) -> bool:
    """Return whether a row is titles for the columns of numbers below it, as against a good whose price is wrong."""
    row, titles = rows[n], [cell for cell in rows[n].cells if cell]
    if any(_FIGURE.match(cell) or len(cell) > 40 or cell.lower() in NOTHING for cell in titles) or len(titles) < 2:
        return False
    is_a_phrase = len(titles) == 2 and (not at_the_top or (titles[0][0].isupper() and titles[1][0].islower()))
    below = next((each.cells for each in rows[n + 1 : n + 6] if len(each.cells) > 1 and not remark_in(each)), [])
    if row.extra or is_a_phrase or remark_in(row) or is_good(row) or not any(map(_FIGURE.match, below[1:])):
        return False
    if not at_the_top:
        return len(rows[n - 1].cells) == 1 or rows[n - 1].line < row.line - 1
    set_apart = rows[n + 1].line > row.line + 1 and "|" not in row.text
    return not set_apart or (len(row.cells) >= len(below) and ", " not in row.text)


def _is_words(row: Row) -> bool:
    return "\n" not in row.text and not any(cell[:1].isdigit() for cell in row.cells[1:]) and not is_good(row)


def _fitness(sample: list[str], delimiter: str) -> tuple[int, int, bool]:
    """Return how well the lines read when cut so: rows like goods, rows with several cells, and a header."""
    rows = table(sample, delimiter)
    header = next((n for n, row in enumerate(rows) if is_header(row)), len(rows))
    wide = sum(len(row.cells) > 1 for row in rows[header + 1 :])
    like_goods = sum(map(is_good, rows[:header])) + 2 * wide
    return like_goods, sum(len(row.cells) > 1 for row in rows), header < len(rows)


def _rows_of(text: str) -> tuple[list[Row], str]:
    """Return the rows, and the delimiter that suits them best."""
    lines = text.split("\n")
    if stated := STATED_DELIMITER.fullmatch(lines[0]):
        return table(["", *lines[1:]], stated[1]), stated[1]
    sample = list(islice(filter(str.strip, lines), _SAMPLE))
    fitness = {mark: _fitness(sample, mark) for mark in DELIMITERS if any(mark in line for line in sample)}
    delimiter = max(fitness, key=lambda mark: fitness[mark], default=",")
    aligned = [] if any(scores[0] for scores in fitness.values()) else lined_up(enumerate(lines, 1))
    return (aligned, "\t") if aligned else (table(lines, delimiter), delimiter)


def _find_headers(rows: list[Row]) -> list[int]:
    """Return where the headers are. A row of units below one looks like one too, and so may `Weapons, prices`."""
    alike = {n for n, row in enumerate(rows) if is_header(row)}
    alike -= {n for n in alike if n - 1 in alike and coin_stated_in(rows[n])}
    known = {n for n in alike if n + 1 not in alike}
    first = next((n for n, row in enumerate(rows) if n in alike or is_good(row)), len(rows))
    last = min(known, default=len(rows))  # below a header that we know, odd rows are told one by one
    unknown = (n for n in range(last) if n not in alike and _is_unknown_header(rows, n, n < first))
    return sorted(known.union(unknown))


def _count_titles(rows: list[Row], headers: list[int]) -> int:
    """Return how many rows at the top are no part of the list."""
    if headers and sum(map(is_good, rows[: headers[0]])) <= 1:
        each_has_a_heading = len(headers) > 1 and all(n and len(rows[n - 1].cells) == 1 for n in headers)
        return headers[0] - 1 if each_has_a_heading else headers[0]
    # Words set apart by a blank line are a title, unless that is how this file sets out its categories.
    gaps = [n for n, (row, below) in enumerate(pairwise(rows)) if below.line > row.line + 1]
    apart = [n for n in gaps if _is_words(rows[n])]
    if not apart or not all(map(_is_words, rows[: apart[0]])):
        return 0
    first, double_spaced = apart[0], len(gaps) == len(rows) - 1 > 1
    unlike_the_rest = len(apart) == 1 and not double_spaced
    return first + 1 if unlike_the_rest or len(rows[first].cells) > 1 or _is_words(rows[first + 1]) else first


def _with_notation(columns: Columns, body: list[Row], delimiter: str, coin: Decimal) -> Columns:
    """Return the columns with the language, the coin and the way of writing numbers that their cells show."""
    at, titles = columns.at, columns.header.cells if columns.header else []
    prices, weights = ({row.cell(at[key]) for row in body if key in at} for key in ("value", "weight"))
    tongues = tongues_of([*titles, *prices])
    usual = Notation("." if delimiter == "," and not titles else "", "" if delimiter == ";" or tongues else ",")
    of_prices, of_weights = Notation.of(PRICE, prices, weights, usual), Notation.of(WEIGHT, weights, prices, usual)
    of_prices = of_prices._replace(is_sterling=any(map(_STERLING.search, prices)))
    stated = re.findall("[a-z]+", titles[at["value"]].lower()) if titles else []  # which outranks any sentence
    is_bare = columns.units.get("value", ONE) == ONE and PRICE.units.keys().isdisjoint(stated)
    units = columns.units | {"value": coin} if is_bare else columns.units
    return replace(columns, tongues=tongues, prices=of_prices, weights=of_weights, units=units)


@dataclass
class PriceList:
    """Reads one file, row by row."""

    category: str  # where goods go at present
    findings: Findings
    goods: int = 0
    unread_goods: int = 0  # under a header that was not understood
    rows: int = 0
    has_prose: bool = False
    headed: bool = False
    priced: bool = False  # a header has a column of prices
    top: Row | None = None  # its first row of several cells, which may show why it cannot be read
    _categories: dict[str, tuple[str, dict[_Above, list[Item]]]] = field(default_factory=dict)
    _first_lines: dict[tuple[str, _Above, str], int] = field(default_factory=dict)
    _headings: list[Row] = field(default_factory=list)  # names alone, with nothing under them yet
    _name: str = ""  # of the list that is being read
    _indent: int = 0  # the column of the last heading
    _above: _Above = ("", "")

    def read(self, text: str, markdown: bool = False) -> "PriceList":
        rows, delimiter = _rows_of(text)
        is_headed = any(map(is_header, rows[:20]))
        if markdown or delimiter == "|" or is_headed:  # the book's own files are as they are
            rows = [r for row in rows if (r := _without_markup(row, markdown or delimiter == "|")).cells or r.extra]
        self.read_rows(unfolded(rows) if is_headed else rows, delimiter, markdown=markdown)
        return self.finished()

    def finished(self) -> "PriceList":
        """Add the categories. Those of one name are told apart by the headings above them."""
        for name, parts in self._categories.values():
            differ = [n for n in (0, 1) if len({above[n] for above in parts}) > 1]
            for above, items in parts.items():
                whole = ": ".join([*(above[n] for n in differ if above[n]), name])
                self.findings.records.append(Category(whole[-limits.NAME_LENGTH :].strip(), tuple(items)))
        return self

    def read_rows(self, rows: list[Row], delimiter: str, coin: Decimal = ONE, markdown: bool = False) -> None:
        """Read one list. `coin` is what the words around it say that bare prices are in."""
        self.rows, self.top = self.rows + len(rows), next((row for row in rows if row.cells[1:]), None)
        coin, self._name, self._above = self._coin(rows, coin), self.category, ("", "")
        prose = [_is_prose(row) for row in rows]
        for row in filterfalse(coin_stated_in, compress(rows, prose)):
            self.has_prose = True
            self.findings.note("taken as prose, not a good", row.line, row.text)
        rows = _with_headings([row for row, is_prose in zip(rows, prose, strict=True) if not is_prose], markdown)
        headers = _find_headers(rows)
        self.headed = any(is_header(rows[n]) for n in headers)
        titles = _count_titles(rows, headers)
        for row in rows[:titles]:
            if is_good(row) or A_COIN.search(row.text):
                self.findings.problem("above the list, it could be a title or a good: move it", row.line, row.text)
            else:
                self.findings.note("taken as a title", row.line, row.text)
        for start, end in pairwise([-1, *headers, len(rows)]):
            body = rows[max(start + 1, titles) : end]
            if columns := BOOK_COLUMNS if start < 0 else self._columns(rows[start], body):
                self.priced |= start >= 0
                self._read_body(body, _with_notation(columns, body, delimiter, coin))
            else:
                self.unread_goods += sum(map(is_good, body))
        self._pass_over_headings()

    def _read_body(self, body: list[Row], columns: Columns) -> None:
        named = [fold(cell) for row in body if "category" in columns.at and (cell := row.cell(columns.at["category"]))]
        fills_down = len(set(named)) == len(named)  # each stands only beside its first good, as merged cells are saved
        for row in body:
            try:
                self._row(row, columns, fills_down)
            except Refusal as refusal:
                self.findings.problem(refusal, row.line, row.text)
        signed = (row for row in body if not set(CURRENCY_SIGNS).isdisjoint(row.cell(columns.at["value"])))
        if not columns.prices.is_sterling and (first := next(signed, None)):
            self.findings.note("currency signs are ignored, here and below", first.line, first.text)

    def _coin(self, rows: list[Row], otherwise: Decimal) -> Decimal:
        """Return what a bare price is counted in, if the list says so in words."""
        stated = [(row, coin) for row in rows if (coin := coin_stated_in(row))]
        sizes = {PRICE.units[coin] for _, coin in stated}
        for row, coin in stated:
            if len(sizes) == 1:
                self.findings.note(f"prices without a coin are read as {coin}", row.line, row.text)
            else:
                cause = "another line names another coin, so bare prices were read as money: write each with its coin"
                self.findings.problem(cause, row.line, row.text)
        return sizes.pop() if len(sizes) == 1 else ONE if sizes else otherwise

    def _columns(self, header: Row, body: list[Row]) -> Columns | None:
        cause = "this header is not one that we know, so nothing under it was read: call its columns Name and Price"
        if is_header(header):
            columns = read_header(header, body, self.findings)
            if not (lacking := "Name" if "name" not in columns.at else "Price" if "value" not in columns.at else ""):
                return columns
            cause = f"no column is called {lacking}, so nothing under this header was read: rename one"
        self.findings.problem(cause, header.line, header.text)
        return None

    def _row(self, row: Row, columns: Columns, fills_down: bool) -> None:
        filled = [n for n, cell in enumerate(row.cells) if cell]
        alone = row.cells[filled[0]] if len(filled) == 1 and not row.extra and not row.unclosed else ""
        is_stray = alone and columns.header and not any(map(str.isalnum, alone))
        is_a_name = filled == [columns.at["category"]] if "category" in columns.at else not alone[:1].isdigit()
        if remark := remark_in(row) or ("a stray mark" if is_stray else ""):
            self.findings.note(f"taken as {remark}, not a good", row.line, row.text)
        elif not row.cell(columns.at["name"]) and coin_stated_in(row):
            return  # a row of units, which has been noted
        elif alone and (is_a_name or _BOLD_CELL.match(row.text)):
            if _PRICE_RUN_IN.search(Name().read(alone, "a category's name", None)) and not _BOLD_CELL.match(row.text):
                raise Refusal("it could be a category or a good: separate its cells as the other lines do")
            self._headings.append(row)
        else:
            self._open_heading()
            self._add(row, read_good(row, columns), columns, fills_down)

    def _open_heading(self) -> None:
        """Start a category at the last name alone. One just above it holds for the categories that follow, too."""
        if self._headings:
            *outer, self.category = (undecorated(row.cells[-1]).rstrip(": ") or ":" for row in self._headings)
            is_further_left, self._indent = len(self._headings[-1].cells) < self._indent, len(self._headings[-1].cells)
            self._above = self._name, outer[-1].strip("[]") if outer else "" if is_further_left else self._above[1]
            self.findings.note("a name alone, so it starts a category", *self._headings.pop()[:2])
            self._pass_over_headings()

    def _pass_over_headings(self) -> None:
        while self._headings:
            self.findings.note("taken as a title, since no goods stand under it", *self._headings.pop()[:2])

    def _add(self, row: Row, good: Item, columns: Columns, fills_down: bool) -> None:
        above, name = self._above, self.category
        if "category" in columns.at and (given := row.cell(columns.at["category"])).strip("-–—"):
            above, name = ("", ""), Name().read(given, "the category", None)
            if fills_down:
                self._above, self.category = above, name
        elif "category" in columns.at:
            self.findings.note(f"it has no category, so it goes into {name}", row.line, row.text)
        self._categories.setdefault(fold(name), (name, {}))[1].setdefault(above, []).append(good)
        self.goods += 1
        read = sorted((*columns.at.values(), *columns.other_coins))  # a long description would hide the price
        self.findings.came_from(good, row.line, " | ".join([row.cells[n] for n in read if n < len(row.cells)]))
        if (first := self._first_lines.setdefault((fold(name), above, fold(good.name)), row.line)) != row.line:
            self.findings.note(f"line {first} has this name too, and is the one that is sold", row.line, row.text)
        if good.description and not row.extra and not columns.described:
            self.findings.note(f'"{good.description}" is kept as its description', row.line, row.text)
