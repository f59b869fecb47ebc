"""The price lists of a page. Each needs a column of prices, and goes into the category that its heading names."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

from ....rules.model import limits
from ....rules.model.records import Category, Item
from ...parsing.amounts import ONE, PRICE
from ...parsing.cells import Row, is_a_sentence, lined_up
from ...parsing.document import Document
from ...parsing.findings import Findings, excerpt
from ...parsing.markdown import Block, captions
from ...parsing.markup import from_html, raised
from .columns import coin_stated_in, is_header, role_of, why_unpriced
from .goods import is_good
from .rows import PriceList, unfolded

_SAMPLE = 40  # rows by which a table is judged
_COIN = re.compile(r"[0-9] ?(?:[cegsp]p|(?:gold|silver|copper|shilling)s?|pence)\b", re.IGNORECASE)
_LOOSE = re.compile(r"([^:,;.!?]{1,60}?)(?:[:,;]| [-–—]| ?\.{3,}| ) +([0-9][0-9,./ ]*[cegsp]p\b.{0,30})")
_OF_PRICES = re.compile(r"pri[cx]|co[suû]t|kosten|pre(?:is|[cçz])|tarif|value|buy|gp\b(?<!\w..)|gold")  # in lower case
_OF_TRADE = re.compile(r"pri[cx]|preis|market|shop|store|goods|equipment|gear|wares|for sale", re.IGNORECASE)
_OF_GOODS = re.compile(rf"{_OF_TRADE.pattern}|armou?r|weapon|items", re.IGNORECASE)
_CARRIED = {"active", "attuned", "equipped", "worn", "carried", "readied"}
_LABELLED = re.compile(r"\b(cost|price|weight): *(.{1,200}?)[ .,]{0,3}(?=[|;\n]|\Z|\w+:)", re.IGNORECASE)
_BULLETS = "~•↳–—-"
_SET_IN = re.compile(rf"\|? *(?:[{_BULLETS}] ?\w|&\w\wsp;|[\xa0\u2003])")
_FOOTNOTE = re.compile(r"^\\?(\*(?=[\\ ])|(?<=\\)\*|[†‡¹²³⁴-⁹]|&[dD]agger;)", re.MULTILINE)


def _what_else(header: Row, rows: list[Row]) -> str:
    """Return what a table of prices is, if it sells nothing."""
    titles = {cell.lower() for cell in header.cells}
    coins = titles & PRICE.units.keys()
    if len(coins) > 1 and coins <= {word for row in rows[:20] for word in re.findall(r"\w+", row.cell(0).lower())}:
        return "it gives the rates of exchange"
    return "it lists what a character carries" if titles & _CARRIED else ""


def _coined_column(rows: list[Row]) -> int:
    """Return the first column after the first in which most rows have a sum with its coin, or else 0."""
    sample = [row for row in rows[:_SAMPLE] if len(row.cells) > 1]
    counts = Counter(n for row in sample for n, cell in enumerate(row.cells) if n and _COIN.search(cell[:20]))
    return min((n for n, count in counts.items() if 2 * count > len(sample)), default=0)


def _without_groups(rows: list[Row], findings: Findings) -> list[Row]:
    """Drop the names of groups that stand among other goods. Goods that are set in under one begin with its name."""
    body = rows[is_header(rows[0]) :]
    if not body or (len(body[0].cells) == 1 and not any(_SET_IN.match(row.text) for row in body)):
        return rows
    kept, group = rows[: -len(body)], ""
    for row in body:
        if len(row.cells) == 1 and not re.search("[0-9]", row.cells[0]):
            group = row.cells[0]
            findings.note("a name alone among goods, so it starts no category", row.line, row.text)
        elif group := group if _SET_IN.match(row.text) else "":
            kept.append(row._replace(cells=[f"{group}, {row.cell(0).lstrip(_BULLETS + ' ')}", *row.cells[1:]]))
        else:
            kept.append(row)
    return kept


class _Page:
    def __init__(self, document: Document, blocks: list[Block]) -> None:
        self._document, self._is_asked_for = document, document.kind is Category
        self.list = PriceList(document.name, Findings(document.findings.file))
        self._captions = dict(captions(document.blocks, {block for block in blocks if block.rows}))
        prose = (block for block in blocks if not block.rows and block.kind != "fence")
        said = (block for block in prose if _OF_PRICES.search(block.source.lower()))
        lines = ((block, Row(line.number, line.text, [line.text])) for block in said for line in block.lines)
        self._coins = [(block, row, coin) for block, row in lines if (coin := coin_stated_in(row))]
        self._has_one_coin = len({PRICE.units[coin] for _, _, coin in self._coins}) == 1
        marks = "".join({mark for b in blocks if b.kind == "paragraph" for mark in _FOOTNOTE.findall(raised(b.source))})
        self._marks = marks and re.compile(rf"(?<=\S)(?<!\bm)(?<!\bft)[{from_html(marks)}]+(?!\w)")  # but not m²
        self._siblings = Counter(block.headings for block in blocks if block.rows)
        kinds = Counter("table" if block.rows else block.kind for block in document.blocks)
        self._is_one_list = kinds["table"] == 1 and kinds["heading"] <= 1

    def take_table(self, block: Block, rows: list[Row]) -> list[Block]:
        """Read the rows if they prove to be a price list, and return the block with that of its caption."""
        caption, title = self._captions.get(block, (block, ""))
        context = " ".join([title, *block.path[-2:], self._document.name])
        is_of_trade = bool(self._is_asked_for or self._coins or _OF_TRADE.search(context))
        if marks := self._marks:
            rows = [row._replace(cells=[marks.sub("", cell) for cell in row.cells]) for row in rows]
        rows = unfolded(rows)
        header = next(filter(is_header, rows[:3]), None)
        roles = set(map(role_of, header.cells)) if header else set()
        coined, first = _coined_column(rows), next((row for row in rows if row.cells[1:]), rows[0])
        if header and "value" in roles:  # a Value or an SP may be of anything
            heading = header.text.replace("Value", "").lower()
            is_meant = is_of_trade or coined or "name" in roles or _OF_PRICES.search(heading)
        elif coined and not is_good(first):
            is_meant = is_of_trade or _COIN.search(first.cell(coined))
            top, width = rows[0], max(len(row.cells) for row in rows)
            titled = not re.search("[0-9]", top.cell(coined)) and len(top.cells) > 1
            titles = ["Price" if n == coined else top.cell(n) * titled for n in range(width)]
            rows = [top._replace(cells=titles), *rows[titled:]]
        else:
            is_meant = coined or self._is_asked_for or (is_of_trade and is_good(first))
            if not is_meant and not why_unpriced(rows[0]):
                return []
        why = _what_else(header, rows) if header and not self._is_asked_for else ""
        why = why or (self._shortfall(rows) if is_meant else why_unpriced(rows[0]) or "no column is called Price")
        if why and not (self._is_asked_for and self._is_one_list):
            self.list.findings.resembles("a price list", block.first, why)
            return []
        title = "" if coin_stated_in(Row(0, title, [title])) else title
        if header and not title and self._siblings[block.headings] > 1 and "name" not in roles:
            title = "" if role_of(header.cell(0)) else header.cell(0)  # as in `| Containers | Cost |`
        rows = _without_groups(rows, self.list.findings)
        self._read(block, rows, "" if self._is_one_list else title or "".join(block.path[-1:]))
        return [block, caption] if caption.first == caption.last else [block]

    def take_loose_lines(self, section: list[Block]) -> list[Block]:
        """Read goods such as `- Rope: 1 gp`, if they make up most of a section's prose."""
        lines = [line for block in section for line in block.lines]
        found = [(line, _LOOSE.fullmatch(line.text)) for line in lines if _COIN.search(line.text[:100])]
        rows = [Row(line.number, line.text, [*parts.groups()]) for line, parts in found if parts]
        rows = [row for row in rows if is_good(row) and not is_a_sentence(row.text) and role_of(row.cell(0)) != "value"]
        if 2 * len(rows) < max(len(lines), 1):
            if rows and found[1:]:
                self.list.findings.resembles("a price list", rows[0].line, "most of its section is other text")
            return []
        self._read(section[0], rows, "" if self._is_one_list and self.list.goods else "".join(section[0].path[-1:]))
        return section if len(rows) == len(lines) else []

    def take_described(self, sections: Iterable[list[Block]]) -> None:
        """Read goods that have a heading each, over `Cost: 5 gp`, unless a table has listed them."""
        listed = {origin.found.name.lower() for origin in self.list.findings.origins if isinstance(origin.found, Item)}
        for section in sections:
            said = _LABELLED.findall("\n".join(block.source for block in section).replace("*", ""))
            given, (*above, name) = {label.lower(): words for label, words in said}, section[0].path or [""]
            price = given.get("cost") or given.get("price", "")
            row = Row(section[0].first, f"{name}: {price}", [name, price, given.get("weight", "")])
            if not name or not _COIN.search(price) or name.lower() in listed:
                continue
            if self._is_asked_for or _OF_GOODS.search(" ".join([*above, self._document.name])):
                self._read(section[0], [row], "".join(above[-1:]))
            else:
                self.list.findings.resembles("a good", row.line, "no heading speaks of goods")

    def _shortfall(self, rows: list[Row]) -> str:
        trial = PriceList("trial", Findings())
        trial.read_rows(rows[:_SAMPLE], "|")
        if trial.goods and 3 * trial.goods >= len(trial.findings.problems):
            return ""
        return f"few of its rows have a name and a price ({excerpt([*trial.findings.problems, 'none has'][0], 200)})"

    def _read(self, block: Block, rows: list[Row], title: str) -> None:
        title = title.removeprefix("Table: ").rstrip(": ")[: limits.NAME_LENGTH].strip()
        self.list.category = title or self._document.name
        self.list.read_rows(rows, "|", self._coin_for(block))

    def _coin_for(self, block: Block) -> Decimal:
        """Return the coin that the section names, or else the last one named above, or else the page's only one."""
        at = bisect(self._coins, block.last, key=lambda each: each[1].line)
        above, below = self._coins[max(at - 1, 0) : at], self._coins[at : at + 1]
        own = [each for each in above + below if each[0].headings == block.headings and each[0].kind != "heading"]
        titled = [each for each in above if each[0] in block.headings[-1:]]
        for _, row, coin in (titled or own or above or (below if self._has_one_coin else []))[:1]:
            self.list.findings.note(f"prices without a coin are read as {coin}", row.line, row.text)
            return PRICE.units[coin]
        return ONE


def take(document: Document, blocks: list[Block]) -> list[Block]:
    page, taken, found = _Page(document, blocks), list[Block](), document.findings
    sections: dict[tuple[Block, ...], list[Block]] = {}
    for block in blocks:
        has_coins = block.kind == "paragraph" and _COIN.search(block.source)
        rows = lined_up((line.number, line.text) for line in block.lines) if has_coins else []
        if (block.kind != "paragraph" and block.rows) or (all(row.cells[1:] for row in rows) and _coined_column(rows)):
            taken += page.take_table(block, rows or block.rows)
        elif block.kind in ("paragraph", "list"):
            sections.setdefault(block.headings, []).append(block)
    for section in sections.values() if taken or found.records else ():
        if any(_COIN.search(block.source) for block in section):
            taken += page.take_loose_lines(section)
    page.take_described(sections.values() if len(sections) > 1 else ())  # a note on one thing is no list
    found.take(page.list.finished().findings)
    return taken
