"""Cutting text into rows and cells.

The csv module lets one stray quote swallow the rest of a file, and refuses a space after a closing quote.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

DELIMITERS = "\t;,|"  # where two fit equally, the earlier wins: `Rope;7,5` has a decimal comma
_MOST_LINES_IN_CELL = 20
_CELL = {
    mark: re.compile(
        rf'[^\S{mark}]*+(?:(?:=?"((?:[^"]++|"")*+)"|“([^“”{mark}]*+[{mark}][^“”]*+)”)[^\S{mark}]*+|([^{mark}]*+))'
        rf"([{mark}]|\Z)"
    )
    for mark in DELIMITERS
}
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b"))
UNCLOSED = "a quote is not closed: close it, or take it out"


class Row(NamedTuple):
    line: int
    text: str
    cells: list[str]  # without the empty ones at the end
    extra: str = ""  # a last cell of JSON
    unclosed: bool = False


def split(text: str, delimiter: str, line: int = 0) -> Row:
    plain, extra, unclosed = text if text.isascii() else text.translate(_INVISIBLE), "", False
    if plain.rstrip().endswith("}") and (at := plain.find(delimiter + '{"')) >= 0 and plain.count('"', 0, at) % 2 == 0:
        plain, extra = plain[:at], plain[at + 1 :]
    if '"' in plain or "“" in plain:
        cells = []
        for quoted, curly, bare, end in _CELL[delimiter].findall(plain):
            cells.append((quoted.replace('""', '"') or curly or bare).strip())
            unclosed |= bare.startswith('"') and bare.count('"') % 2 == 1
            if not end:
                break
    else:
        cells = [cell.strip() for cell in plain.split(delimiter)]
    while cells and not cells[-1]:
        cells.pop()
    if not extra and len(cells) > 1 and cells[-1].startswith('{"'):
        extra = cells.pop()
        while cells and not cells[-1]:
            cells.pop()
    return Row(line, text, cells, extra, unclosed)


def rows(lines: Sequence[str], delimiter: str) -> Iterator[Row]:
    """Those that are not blank. A quoted cell may run over a few lines."""
    at = 0
    while at < len(lines):
        row, end = split(lines[at], delimiter, at + 1), at + 1
        for last in range(at + 1, min(at + _MOST_LINES_IN_CELL, len(lines))) if row.unclosed else ():
            if lines[last].count('"') % 2:
                longer = split("\n".join(lines[at : last + 1]), delimiter, at + 1)
                if not longer.unclosed and any("\n" in cell for cell in longer.cells):
                    row, end = longer, last + 1
                break
        at = end
        if row.cells or row.extra:
            yield row
