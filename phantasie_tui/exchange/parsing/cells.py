"""Cutting text into rows and cells.

The csv module lets one stray quote swallow the rest of a file, and refuses a space after a closing quote.
"""

import re
from bisect import bisect
from collections.abc import Iterable, Sequence
from typing import NamedTuple

DELIMITERS = "\t;,|"  # where two fit equally, the earlier wins: `Rope;7,5` has a decimal comma
_CELL = {
    mark: re.compile(
        rf'[^\S{mark}]*+(?:(?:=?"((?:[^"]++|"")*+)"|“([^“”{mark}]*+[{mark}][^“”]*+)”)[^\S{mark}]*+|([^{mark}]*+))'
        rf"([{mark}]|\Z)"
    )
    for mark in DELIMITERS
}
_GAP = re.compile(r" ?(?<!\.)\.{3}[. ]*|(?<![: ]) {2,}|: ++(?=[0-9.,]{1,20} ?[cegsp]p$)")
_DECORATION = re.compile(r"^(?:[-*•] +(?=\S))?(?:\*\*([^*\s][^*]*)\*\*$)?")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b"))
STATED_DELIMITER = re.compile(r'"?sep=([,;\t|])"?[,;\s]*')  # Excel's way of saying it, on the first line
UNCLOSED = "a quote is not closed: close it, or take it out"


class Row(NamedTuple):
    line: int
    text: str
    cells: list[str]  # without the empty ones at the end
    extra: str = ""  # a last cell of JSON
    unclosed: bool = False

    def cell(self, n: int) -> str:
        return self.cells[n] if n < len(self.cells) else ""

    def with_cells(self, cells: list[str]) -> "Row":
        drop_trailing_blanks(cells)
        return self._replace(cells=cells)


def undecorated(name: str) -> str:
    """Return the name without the bullet or the bold type of a list that was kept as notes."""
    return _DECORATION.sub(r"\1", name) if name.startswith(("-", "*", "•")) else name


def is_a_sentence(text: str) -> bool:
    """Return whether words are prose, and no name. A category's name may end in `!`, and `Misc.` in a stop."""
    words = text.rstrip("*_\"”') ").split()
    if len(words) < 2 or not any(word[0].islower() for word in words[1:]):
        return False
    stopped = words[-1].endswith((".", "?")) and words[-1].lower() not in ("etc.", "misc.", "&c.")
    return stopped or len(words) > (5 if words[-1].endswith(":") else 8)


def lined_up(lines: Iterable[tuple[int, str]]) -> list[Row]:
    """Return the rows of numbered lines whose columns are lined up with spaces or dots, or none if they are not so.

    An empty cell leaves no trace in such a list, so every row must be as wide as the others.
    """
    found = [split(_GAP.sub("\t", line.strip()), "\t", n)._replace(text=line) for n, line in lines if line.strip()]
    widths = [len(row.cells) for row in found if row.cells[1:]]
    # A long name may reach its price, and leave no gap.
    cramped = any(not row.cells[1:] and row.cell(0)[-1:].isdecimal() for row in found)
    return [row for row in found if row.cells] if len(widths) > 1 and len(set(widths)) == 1 and not cramped else []


def drop_trailing_blanks(cells: list[str]) -> None:
    while cells and not cells[-1]:
        cells.pop()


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
    drop_trailing_blanks(cells)
    if not extra and len(cells) > 1 and cells[-1].startswith('{"'):
        extra = cells.pop()
        drop_trailing_blanks(cells)
    return Row(line, text, cells, extra, unclosed)


def table(lines: Sequence[str], delimiter: str) -> list[Row]:
    """Return the rows that are not blank, less any empty columns on their left. A quoted cell may span many lines."""
    every, end, odd = list[Row](), 0, [n for n, line in enumerate(lines) if line.count('"') % 2]
    for at in range(len(lines)):
        if at < end:
            continue
        row, end = split(lines[at], delimiter, at + 1), at + 1
        if row.unclosed and lines[at].count('"') % 2 and (following := bisect(odd, at)) < len(odd):
            longer = split("\n".join(lines[at : odd[following] + 1]), delimiter, at + 1)
            if not longer.unclosed and any("\n" in cell for cell in longer.cells):
                row, end = longer, odd[following] + 1
        if row.cells or row.extra:
            every.append(row)
    wide = (row for row in every if sum(map(bool, row.cells)) > 1)
    margin = min((next(n for n, cell in enumerate(row.cells) if cell) for row in wide), default=0)
    return [row._replace(cells=row.cells[margin:]) if margin and not any(row.cells[:margin]) else row for row in every]
