"""Cutting a text into pages, and each page into its quotation, prose, mechanics and fences.

markdown-it finds the blocks, and the lines are then taken as they were typed. Unlike Markdown, a line never runs on
from a quotation or a list item unless it is marked or indented, so a missing blank line changes nothing.

A backslash in front keeps a line of prose from being taken for anything else, and `%\\%` is two percent signs.
"""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..rules.model.records import Area, Entry, Individual, Record
from ..rules.model.secret_text import MARK
from ..text.markdown_parser import FRONT_MATTER, block_parser
from .design import trimmed
from .labels import KIND_WORD, THREAD, kind_called, labelled
from .problems import Findings

_WHOLE_MARK = re.compile(r"\s*<!-- The whole page of .*-->\s*")
_HEADING = re.compile(r"\s*#+\s*(.*?)(?:\s+#+)?\s*")
_KIND_GIVEN = re.compile(r"(.*?)\s*\(([^()]*)\)")
_EMPHASIS = re.compile(r"(\*\*?|__?)([^*_]+)\1|\[\[([^][|]+)\]\]")
_QUOTED = re.compile(r"\s*> ?(.*)")
_CALLOUT = re.compile(r"\s*> ?\[!([\w-]+)[^]]*\][-+]? *(.*)")
_READ_ALOUD = ("quote", "cite", "read", "read-aloud", "readaloud", "description")
_BULLET = re.compile(r"\s*[-*+](?:\s+|$)")
_ESCAPABLE = re.compile(r"(\s*)(?=[-*+>#`~<\\])")
_ESCAPED = re.compile(r"\A(\s*)\\(?=[-*+>#`~<\\])")
_FROM_THE_WEB = re.compile(r"^[ \xa0]*(?:#+|[-*+])\xa0.*", re.MULTILINE)  # copied with no-break spaces
_SECTION = re.compile(r"#{1,3} |- \w")
_NO_MARK = "%\\%"
_MOST_PASSES = 6
_TOKENS_NEEDED = {"list_item_open", "list_item_close", "inline", "fence", "heading_open", "blockquote_open"}


class Typed(NamedTuple):
    line: int
    text: str


@dataclass
class Bullet:
    line: int
    lines: list[Typed]  # as typed, with all that is nested in it
    head: list[Typed]  # its first paragraph
    children: "list[Bullet]"

    @property
    def text(self) -> str:
        return _BULLET.sub("", " ".join(each.text.strip() for each in self.head), count=1)

    @property
    def loose(self) -> list[Typed]:
        """Return the lines that belong neither to its first paragraph nor to a nested item."""
        taken = {each.line for part in (self.head, *(child.lines for child in self.children)) for each in part}
        return [each for each in self.lines if each.line not in taken and each.text.strip()]


@dataclass(eq=False)
class Page:
    kind: type[Record]
    name: str
    line: int
    place: "Page | None" = None  # that a person stands under
    people: list[str] = field(default_factory=list)  # who stand under a place
    text: str = ""  # as typed, from its heading to the next page's
    is_title: bool = False
    is_thread: bool = False  # by its heading
    is_whole: bool = False
    quote: list[Typed] = field(default_factory=list)
    prose: list[Typed] = field(default_factory=list)
    bullets: list[Bullet] = field(default_factory=list)  # only the mechanics
    listed: list[Bullet] = field(default_factory=list)  # those that stay in the prose
    fences: list[tuple[str, Typed]] = field(default_factory=list)  # each with its language and its first line


class _Block(NamedTuple):
    kind: str
    end: int  # the index of the line after it
    info: str = ""  # a heading's marks, or a fence's language
    bullet: Bullet | None = None


def joined(lines: Iterable[Typed], gap: str = "\n") -> str:
    """Return lines as one text. Where other lines stood between them, blank lines do not pile up."""
    runs: list[list[str]] = []
    last = -1
    for line, text in sorted(lines):
        runs += [[]] if line != last + 1 or not runs else []
        runs[-1].append(text)
        last = line
    whole, is_apart = "", False
    for run in runs:
        if text := trimmed("\n".join(run)):
            whole += ("\n\n" if is_apart or not run[0].strip() else gap) * bool(whole) + text
        is_apart = not run[-1].strip()
    return whole


def indent_of(text: str) -> int:
    return len(wide := text.expandtabs(4)) - len(wide.lstrip())


class _Token(NamedTuple):
    """What is needed of markdown-it's token. Its lines are counted from the start of its section."""

    type: str
    level: int
    start: int
    end: int
    info: str
    markup: str
    is_open_fence: bool


@lru_cache(maxsize=1024)
def _tokens_of(section: str) -> list[_Token]:
    found = []
    for token in block_parser("lheading", "html_block", "any_table").parse(section):
        if token.type in _TOKENS_NEEDED:
            start, end = token.map or (0, 0)
            is_open = token.type == "fence" and end - start - token.content.count("\n") != 2
            found.append(_Token(token.type, token.level, start, end, token.info, token.markup, is_open))
    return found


def _tokens(lines: list[str]) -> Iterator[tuple[int, int, _Token]]:
    """Yield each token with the indexes of its first line and of the line after it.

    A heading or an item at the margin ends every block but a fence, so each section is parsed alone, and only once.
    """
    cuts = [0, *(n for n, line in enumerate(lines) if n and _SECTION.match(line)), len(lines)]
    for first, last in pairwise(cuts):
        tokens = _tokens_of("\n".join(lines[first:last]) + "\n")
        runs_on = any(token.is_open_fence and not token.level for token in tokens)
        for token in _tokens_of("\n".join(lines[first:]) + "\n") if runs_on else tokens:
            yield first + token.start, first + token.end, token
        if runs_on:
            return


def _blocks(lines: list[str]) -> dict[int, _Block]:
    """Return the outermost blocks by the index of their first lines. Each item of a list is a block."""
    blocks: dict[int, _Block] = {}
    within: list[Bullet] = []
    for start, end, token in _tokens(lines):
        if token.type == "list_item_open":
            typed = (n for n in range(start + 1, end) if lines[n].strip())
            end = next((n for n in typed if indent_of(lines[n]) <= indent_of(lines[start])), end)
            while not lines[end - 1].strip():
                end -= 1
            own = [Typed(n + 1, lines[n]) for n in range(start, end)]
            bullet = Bullet(start + 1, own, own[:1], [])
            if within and within[-1].line < bullet.line <= within[-1].lines[-1].line:
                within[-1].children.append(bullet)
            elif token.level == 1 and not token.info:
                blocks[start] = _Block("item", end, bullet=bullet)
            within.append(bullet)
        elif token.type == "list_item_close":
            within.pop()
        elif token.type == "inline" and within and within[-1].line == start + 1:
            within[-1].head = within[-1].lines[: end - start]
        elif token.type == "fence" and not token.level:
            blocks[start] = _Block("open fence" if token.is_open_fence else "fence", end, token.info.strip().lower())
        elif token.type == "heading_open" and not token.level:
            blocks[start] = _Block("heading", end, token.markup)
        elif token.type == "blockquote_open" and not token.level:
            callout = _CALLOUT.fullmatch(lines[start])
            quoted = () if callout and callout[1].lower() not in _READ_ALOUD else range(start, end)
            blocks |= {n: _Block("quote", n + 1) for n in quoted if _QUOTED.match(lines[n])}
    return blocks


def _read_heading(line: str) -> tuple[str, type[Record] | None]:
    """Return a heading's name, and its kind if it gives one. Before a kind, a name may be quoted as in JSON."""
    found = _HEADING.fullmatch(line)
    name, kind = found[1] if found else "", None
    if (given := _KIND_GIVEN.fullmatch(name)) and (kind := kind_called(given[2])):
        name = given[1]
        with suppress(ValueError):
            if name.startswith('"'):
                return json.loads(name), kind
    marked = _EMPHASIS.fullmatch(name)
    return (marked[2] or marked[3]).strip() if marked else name, kind


def heading_for(kind: type[Record], name: str, under_a_place: bool = False) -> str:
    marks, is_obvious = ("###", True) if under_a_place else ("##", kind is Area)
    plain = f"{marks} {name}" + ("" if is_obvious else f" ({KIND_WORD[kind]})")
    for heading in plain, f"{marks} {name} ({KIND_WORD[kind]})":
        if name.isprintable() and _read_heading(heading)[0] == name:
            return heading
    return f"{marks} {json.dumps(name, ensure_ascii=not name.isprintable())} ({KIND_WORD[kind]})"


def whole_mark(kind: type[Record], name: str) -> str:
    """Return the line that says a page is whole. It names the record, so that it cannot come to mean another page."""
    title = heading_for(kind, name).removeprefix("## ").replace(">", "&gt;").replace("%", "&#37;")
    return f"<!-- The whole page of {title}: what you take out is removed -->"


class _Outliner:
    def __init__(self, text: str, findings: Findings, foreign: bool) -> None:
        text = re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))
        text = _FROM_THE_WEB.sub(lambda line: line[0].replace("\xa0", " "), text)
        if front := FRONT_MATTER.match(text):
            text = "\n" * front[0].count("\n") + text[front.end() :]
        self.lines, self.findings, self.foreign = text.split("\n"), findings, foreign
        self.blocks = _blocks(self.lines)
        self.pages = [Page(Entry, "", 1, is_title=True)]
        self.place: Page | None = None
        self.whole_marks: set[str] = set()
        self.secret_from = 0  # the line of a mark in the prose that is still open
        self.last_mark = max((n for n, line in enumerate(self.lines) if MARK in line), default=-1)

    def read(self) -> list[Page]:
        n = 0
        while n < len(self.lines):
            n = self._take(n, self.blocks.get(n) or _Block("prose", n + 1))
        pages = list(dict.fromkeys(self.pages))
        for page, end in zip(pages, [*(each.line - 1 for each in pages[1:]), len(self.lines)], strict=True):
            page.text = "\n".join(self.lines[page.line - 1 : end]).rstrip()
        for page in pages if self.whole_marks else ():
            page.is_whole = whole_mark(page.kind, page.name) in self.whole_marks
        return pages

    def _take(self, n: int, block: _Block) -> int:
        """Give the block at an index to its page, and return the index of the next."""
        page, line = self.pages[-1], self.lines[n]
        if self.secret_from and block.kind == "heading" and n > self.last_mark:
            self.secret_from = 0
        if self.secret_from and block.kind != "open fence":
            is_mechanics = block.bullet and labelled(page.kind, block.bullet.text)
            if (block.kind == "heading" and len(block.info) < 4) or (is_mechanics and n > self.last_mark):
                self.findings.remark(self.secret_from, f"The {MARK} here makes notes of line {n + 1}, and more")
            block = _Block("prose", n + 1)
        if block.kind == "heading" and self._begin_page(n, len(block.info)):
            return block.end
        if block.kind == "open fence":
            self.findings.problem(n + 1, f"This fence is never closed: end it with {line.strip()[:3]}")
        elif block.kind == "fence":
            self._fence(n, block)
        elif block.kind == "quote" and page.kind is not Entry:
            quoted = _CALLOUT.fullmatch(line) or _QUOTED.fullmatch(line)
            page.quote.append(Typed(n + 1, quoted.groups()[-1] if quoted else ""))
        elif block.bullet and (said := labelled(page.kind, block.bullet.text)):
            page.bullets.append(block.bullet)
            self.secret_from = n + 1 if said.value.count(MARK) % 2 and not said.label.is_text else 0
        elif _WHOLE_MARK.fullmatch(line):
            self.whole_marks.add(line.strip())
        else:
            page.listed += [block.bullet] if block.bullet else []
            self._prose(n)
            return n + 1
        return block.end

    def _prose(self, n: int) -> None:
        line = self.lines[n]
        if line.count(MARK) % 2:
            self.secret_from = 0 if self.secret_from else n + 1
        self.pages[-1].prose.append(Typed(n + 1, _ESCAPED.sub(r"\1", line).replace(_NO_MARK, MARK)))

    def _fence(self, n: int, block: _Block) -> None:
        page = self.pages[-1]
        if block.info == "toml" or (block.info == "grid" and page.kind is Area):
            margin = re.compile(f"^ {{0,{indent_of(self.lines[n])}}}")
            inside = (margin.sub("", line) + "\n" for line in self.lines[n + 1 : block.end - 1])
            page.fences.append((block.info, Typed(n + 2, "".join(inside))))
        else:
            page.prose += (Typed(at + 1, self.lines[at]) for at in range(n, block.end))

    def _begin_page(self, n: int, level: int) -> bool:
        name, kind = _read_heading(self.lines[n])
        is_person = level == 3 and kind in (None, Individual) and (self.place is not None or len(self.pages) == 1)
        if is_person and self.foreign and not kind and not self._has_a_species(n):
            self._go_back_to_the_place()
            return False
        if level > 3 or (level == 3 and not kind and not is_person):
            return False
        usual = Individual if is_person else Entry if level == 1 else Area
        page = Page(kind or usual, name, n + 1, self.place if is_person else None, is_title=level == 1 and not kind)
        page.is_thread = kind is Entry and THREAD in self.lines[n].rpartition("(")[2].lower()
        self.pages.append(page)
        if page.place:
            page.place.people.append(name)
        if level < 3 or page.kind is Area:
            self.place = page if page.kind is Area else None
        return True

    def _has_a_species(self, n: int) -> bool:
        for block in filter(None, map(self.blocks.get, range(n + 1, len(self.lines)))):
            if block.kind == "heading" and len(block.info) < 4:
                break
            if block.bullet and (found := labelled(Individual, block.bullet.text)) and found.word == "species":
                return True
        return False

    def _go_back_to_the_place(self) -> None:
        if self.place and self.pages[-1] is not self.place:
            self.pages.append(self.place)


def pages_in(text: str, findings: Findings, foreign: bool = False) -> list[Page]:
    """Return the pages of a text. The first has no name, and holds whatever stands above the first heading.

    In a `foreign` text, which was not written for us, `###` is a person only if it gives his species.
    """
    return _Outliner(text, findings, foreign).read()


def escaped(kind: type[Record], prose: str, under_a_place: bool) -> str:
    """Return prose with a backslash before each line that would otherwise not read as itself."""
    wanted = prose.split("\n")
    if prose.count(MARK) % 2:
        before, _, after = prose.rpartition(MARK)
        prose = before + _NO_MARK + after
    lines = prose.split("\n")
    above = [*[heading_for(Area, "Any")] * under_a_place, heading_for(kind, "Any", under_a_place)]
    for _ in range(_MOST_PASSES if any(map(_ESCAPABLE.match, lines)) else 0):
        pages = pages_in("\n".join([*above, *lines]), Findings())
        read = dict(each for page in pages for each in page.prose)
        wrong = [
            n
            for n, line in enumerate(wanted)
            if read.get(len(above) + n + 1) != line
            and _ESCAPABLE.match(line)
            and lines[n].count("\\") <= line.count("\\")
        ]
        if not wrong:
            break
        for n in wrong:
            lines[n] = _ESCAPABLE.sub(r"\1\\", lines[n], count=1)
    return "\n".join(lines)
