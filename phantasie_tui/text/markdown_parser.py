"""The parser that cuts Markdown into blocks, for imports and for pages. It leaves the words within them alone."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock

FRONT_MATTER = re.compile(
    r"---[ \t]*\n((?:(?:[\w\"'][^:\n]{0,60}:(?:[ \xa0].*)?|[ \t\xa0#-].*|)\n)+?)---[ \t]*(?:\n|\Z)"
)
RULE = re.compile(r"(?=[-:+ \t\xa0]*+\|)(?=[|:+ \t\xa0]*+-)[-|:+ \t\xa0]++")  # under a table's header
_BORDER = re.compile(r"\+[-+=: ]+")
_CELL = re.compile(r"((?:\[\[[^][]{0,200}\]\]|\\.|[^|])*+)(?:\||$)")


def cells_in(row: str) -> list[str]:
    """Return the cells of a table's row, with their spaces and inline marks."""
    inner = row.removeprefix("|")
    pieces = _CELL.findall(inner) if "\\" in inner or "[[" in inner else inner.split("|")
    return [piece.replace("\\|", "|") for piece in pieces]


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Stand in for markdown-it's rule, which drops extra cells, cuts `[[a|b]]` in two and needs a header."""

    def line(n: int) -> str:
        inside = n < end and state.sCount[n] >= state.blkIndent
        return state.src[state.bMarks[n] + state.tShift[n] : state.eMarks[n]].rstrip() if inside else ""

    first = line(start)
    if "|" not in first or not (first[0] == "|" == first[-1] or RULE.fullmatch(line(start + 1))):
        return False
    if not silent:
        rows, at = [], start
        while "|" in (text := line(at)) or _BORDER.fullmatch(text):
            if "|" in text:
                rows.append((at + 1, text))
            state.line = at = at + 1
            after_a_gap = state.skipEmptyLines(at)
            if line(after_a_gap).startswith("|") and not RULE.fullmatch(line(state.skipEmptyLines(after_a_gap + 1))):
                at = after_a_gap
        token = state.push("table", "", 0)
        token.map, token.meta = [start, state.line], {"rows": rows}
    return True


@cache
def block_parser(*without: str) -> MarkdownIt:
    """Return the parser, less the rules that are named. A table's token has its numbered lines in `meta["rows"]`."""
    from markdown_it import MarkdownIt  # late, since most subcommands do without

    parser = MarkdownIt()
    parser.block.ruler.before("lheading", "any_table", _table, {"alt": ["paragraph"]})
    return parser.disable(["normalize", "inline", "text_join", "code", "reference", *without])  # people indent freely
