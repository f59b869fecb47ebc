"""A page as a flat list of blocks, cut by markdown-it. Plain text is cut alike, but keeps its marks.

What stands in a quote or a callout is listed like any other block, and so is a table or a fence within a list.
A block's words are worked out only when a reader asks, since that is the slow part.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from ...text.markdown_parser import FRONT_MATTER, RULE, block_parser, cells_in
from .cells import Row, is_a_sentence, split
from .markup import from_html, from_markdown, html_lines, raised, without_marks

Kind = Literal["heading", "paragraph", "list", "table", "fence", "html", "front matter"]

_OBSIDIAN_COMMENT = re.compile(r"%%.*?%%", re.DOTALL)
_ADMONITION = re.compile(r"(?m)^(`{3,})ad-.*\n((?:(?:title|collapse|icon|color):.*\n)*+)((?s:.*?))(?:^\1 *$|\Z)")
_CALLOUT = re.compile(r"\A\[![\w|-]+\][-+]? *")
_OWN_FIELD = re.compile(r"`= ?this\.([\w.]+)`")  # Obsidian's Dataview shows a field of the front matter there
_INNER_TABLE = re.compile(r"<table(?:(?!<table).)*?</table>(?=\s*+</td)", re.DOTALL)  # only words of its cell
_HTML_CELL = re.compile(r"<t[dh]\b(?:[^<>]*?rowspan=\W?([1-9][0-9]?))?[^<>]*>(.*?)(?=</?t[dh]\b|\Z)", re.DOTALL)
_PANDOC = "Table: ", ": "  # how a caption begins that may stand below its table
_TABLE = re.compile(r"^(?:Table[:-]|:) +")
_TITLE = re.compile(r"(?![0-9]+ [a-z]|(?i:roll (?:once|twice)$))\w[^`]{0,59}(?<!\.)")
_HEADING_ID = re.compile(r"\{[#:.][^{}]*\}$")


class Line(NamedTuple):
    number: int
    text: str  # without marks. In HTML, a tab stands between cells
    source: str  # with its inline marks, such as `**`, but no `>`, `#` or bullet
    mark: str = ""  # `-` or `3.` where an item of a list begins, and `#` for a heading
    depth: int = 0  # 1 in a list, 2 in a list within that


@dataclass(eq=False)
class Block:
    kind: Kind
    first: int
    last: int
    headings: "tuple[Block, ...]" = ()  # that it stands under, from the outermost
    level: int = 0  # of a heading
    language: str = ""  # of a fence
    quote: int = 0  # the first line of the quote or callout that it stands in
    is_markdown: bool = True
    pieces: list[Line] = field(default_factory=list, repr=False)  # each is a source of one or more lines

    @cached_property
    def source(self) -> str:
        """Return it with its inline marks: cheap to search, and all that a fence or front matter holds."""
        return "\n".join(piece.source for piece in self.pieces)

    @cached_property
    def lines(self) -> list[Line]:
        if self.kind == "table":
            return [Line(row.line, "\t".join(row.cells), row.text) for row in self.rows]
        if self.kind == "html":
            found = html_lines(self.source)
            return [Line(self.first + n, without_marks(text).strip(), text, mark) for n, text, mark in found]
        return [line for piece in self.pieces for line in self._lines_of(piece) if line.text or line.mark]

    @cached_property
    def text(self) -> str:
        return " ".join(word for line in self.lines for word in line.text.split())

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(heading.text for heading in self.headings)

    @cached_property
    def rows(self) -> list[Row]:
        if self.kind == "html" and "<tr" in self.source:
            source = _INNER_TABLE.sub(lambda inner: re.sub(r"</?t\w+", " <span", inner[0]), raised(self.source))
            found = map(_HTML_CELL.findall, re.split("<tr|<thead", source)[1:])
            stacks = [[[from_html(words)] * int(span or 1) for span, words in row] for row in found]
            for above, row in pairwise(stacks):  # a cell that spans several rows stands in them all
                for n, stack in enumerate(above[:100]):
                    row[n:n] = [stack[1:]] if stack[1:] else []
            parts = ([stack[0] for stack in row] for row in stacks)
            return [Row(self.first, f"| {' | '.join(row)} |", []).with_cells(row) for row in parts if any(row)]
        if self.kind == "paragraph" and all("\t" in line or line[:1] == "|" for line in self.source.split("\n")):
            mark = "|" if self.source[:1] == "|" else "\t"  # a Markdown table may have lost its rule
            return [split(line.text.removeprefix("|"), mark, line.number) for line in self.lines]
        pieces = (piece for piece in self.pieces if self.kind == "table" and not RULE.fullmatch(piece.source))
        rows = (Row(n, row, list(map(from_markdown, cells_in(row.removesuffix(" |"))))) for n, _, row, *_ in pieces)
        return [row if row.cells[-1] else row.with_cells(row.cells) for row in rows if any(row.cells)]

    def _lines_of(self, piece: Line) -> list[Line]:
        sources = texts = piece.source.split("\n")
        if self.kind not in ("fence", "front matter") and (self.is_markdown or "**" in piece.source):
            texts = without_marks(piece.source).split("\n")
            if len(texts) != len(sources):  # code or a link ran over the end of a line
                texts = [without_marks(source).replace("\n", " ") for source in sources]
        return [
            Line(piece.number + n, text.strip(), source.strip(), "" if n else piece.mark, piece.depth)
            for n, (text, source) in enumerate(zip(texts, sources, strict=True))
        ]


def _as_quote(admonition: re.Match[str]) -> str:
    """Return the fence of Obsidian's Admonition as the callout that it shows, on the same lines."""
    title = re.sub(r"title: *(.*)|.+", r"\1", admonition[2])
    return "\n" + re.sub(r"(?m)^(?!\Z)", "> ", title + admonition[3])


def captions(blocks: list[Block], tables: Collection[Block]) -> Iterator[tuple[Block, tuple[Block, str]]]:
    """Yield each table that has a title of its own, with the block that holds the title and its words."""
    marked = [n for n, block in enumerate(blocks) if block.kind == "paragraph" and block.source.startswith(_PANDOC)]
    below = set(marked) if all(n and blocks[n - 1].rows for n in marked) else set()
    siblings = Counter(table.headings for table in tables)
    for n, table in (each for each in enumerate(blocks) if each[1] in tables):
        if table.kind == "html" and (own := re.search("<caption.{0,300}?</caption>", table.source, re.DOTALL)):
            yield table, (table, from_html(own[0]))
        elif n + 1 in below:
            yield table, (blocks[n + 1], _TABLE.sub("", blocks[n + 1].text))
        elif n and n - 1 not in below and blocks[n - 1].kind == "paragraph":
            _, words, source, *_ = (blocks[n - 1].lines or blocks[n - 1].pieces)[-1]
            stands_out = source[:1] in "*_" and source.rstrip(":").endswith(("*", "_", ")"))
            is_a_title = _TITLE.fullmatch(words) and not is_a_sentence(words)
            if is_a_title and (stands_out or not table.headings or siblings[table.headings] > 1):
                yield table, (blocks[n - 1], _TABLE.sub("", words))


def blocks_of(text: str, is_markdown: bool = True) -> list[Block]:
    blocks: list[Block] = []
    if found := FRONT_MATTER.match(text):
        count = found[1].count("\n") + 2
        blocks.append(Block("front matter", 1, count, pieces=[Line(2, "", found[1])]))
        text = "\n" * count + text[found.end() :]
    if is_markdown:
        text = _OBSIDIAN_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
        text = _ADMONITION.sub(_as_quote, text) if "```ad-" in text else text
    headings: tuple[Block, ...] = ()
    quotes: list[int] = []
    depth, level, mark, in_list = 0, 0, "", None

    def add(kind: Kind, *pieces: Line) -> Block:
        quote = quotes[0] if quotes else 0
        blocks.append(Block(kind, first, last, headings, quote=quote, is_markdown=is_markdown, pieces=list(pieces)))
        return blocks[-1]

    fields = dict(re.findall(r"""^(\w+): *["']?(.*?)["']?$""", found[1], re.MULTILINE)) if found else {}
    for token in block_parser().parse(text):
        first, last = (token.map[0] + 1, token.map[1]) if token.map else (0, 0)
        match token.type:
            case "blockquote_open":
                quotes.append(first)
            case "blockquote_close":
                quotes.pop()
            case "heading_open":
                level = int(token.tag[1])
            case "list_item_open":
                depth, mark = depth + 1, token.info + token.markup
            case "list_item_close":
                depth -= 1
            case "bullet_list_close" | "ordered_list_close" if not depth:
                in_list = None
            case "inline" if depth:
                if in_list is None or in_list is not blocks[-1]:
                    in_list = add("list")
                in_list.pieces.append(Line(first, "", token.content, mark, depth))
                in_list.last, level, mark = last, 0, ""
            case "inline" if level:
                above, _, title = token.content.rpartition("\n")  # only the line above `---` is meant as a heading
                if above:
                    add("paragraph", Line(first, "", above)).last = last - 1
                    first = last
                headings = tuple(heading for heading in headings if heading.level < level)
                title = _OWN_FIELD.sub(lambda shown: fields.get(shown[1], ""), title)
                heading = add("heading", Line(first, "", _HEADING_ID.sub("", title), "#"))
                heading.level, level, headings = level, 0, (*headings, heading)
            case "inline":
                add("paragraph", Line(first, "", _CALLOUT.sub("", token.content) if quotes else token.content))
            case "table":
                if not add("table", *(Line(number, "", row) for number, row in token.meta["rows"])).rows:
                    blocks.pop()
            case "fence":
                add("fence", Line(first + 1, "", token.content)).language = token.info.strip().lower()
            case "html_block" if html_lines(token.content):
                add("html", Line(first, "", token.content))
    return blocks
