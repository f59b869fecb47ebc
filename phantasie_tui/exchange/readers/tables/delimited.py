"""Reads random tables from CSV: a column of ranges, and one or more of results."""

from collections.abc import Sequence

from ....rules.model.records import RandomTable, Record
from ...parsing.cells import DELIMITERS, STATED_DELIMITER, Row, table
from ...parsing.document import Document
from .columns import drafts_in, throws_first
from .draft import Draft, add_tables
from .ranges import Span, dice_in, span_in, title_and_dice


def likely_kinds(document: Document) -> list[type[Record]]:
    return [RandomTable] if _drafts(document)[0] else []


def read(document: Document) -> None:
    drafts, titles = _drafts(document)
    for row in titles:
        document.findings.note("taken as a title", row.line, row.text)
    add_tables(drafts, document)


def _rows(document: Document) -> tuple[Sequence[Row], str]:
    lines = ["" if line.startswith("```") else line for line in document.text.replace("\xa0", " ").split("\n")]
    lines[0] = "" if STATED_DELIMITER.fullmatch(lines[0]) else lines[0]

    def fitness(mark: str) -> tuple[int, int]:
        sample = [[cell for cell in row.cells if cell] for row in table(lines[:200], mark)]
        wide = [row for row in sample if len(row) > 1]
        return sum(bool(span_in(row[0])) for row in wide), sum(bool(span_in(row[-1])) for row in wide)

    mark = max(DELIMITERS, key=fitness)
    return throws_first(table(lines, mark)) if any(fitness(mark)) else [], mark


def _drafts(document: Document) -> tuple[list[Draft], list[Row]]:
    """Return the tables, and the rows above them that are no part of any."""
    sure, (rows, mark) = document.kind is RandomTable, _rows(document)
    starts, drafts = [n for n in range(len(rows)) if _opens_a_table(rows, n)], list[Draft]()
    tops = [n - bool(n and len(rows[n - 1].cells) == 1 and not span_in(rows[n - 1].cell(0))) for n in starts]  # titles
    if not starts or (tops[0] > 5 and not sure):
        return drafts_in(rows, [], sure) if rows and not _throw(rows[0]) else [], []
    for top, start, end in zip(tops, starts, [*tops[1:], len(rows)], strict=True):
        title, dice = title_and_dice(rows[top].cell(0).strip("# ")) if top < start else ("", "")
        counted = end - start > 2 and all(row.cells[:-1] == [str(n)] for n, row in enumerate(rows[start:end], 1))
        dice = dice or (f"d{end - start}" if counted and document.has_extension(".csv", ".tsv") and not title else "")
        if not (found := drafts_in(_whole_texts(rows[start:end], mark), [dice], sure)):
            return [], []
        for draft in found:
            alone = len(starts) == len(found) == 1
            draft.name = (title if dice else "") if alone else ": ".join(filter(None, [title, draft.name]))
        drafts += found
    return drafts, [row for row in rows[: starts[0]] if not any(row.cell(0).endswith(d.name or "\n") for d in drafts)]


def _throw(row: Row) -> Span | None:
    return span_in(row.cell(0)) if len(row.cells) > 1 else None


def _opens_a_table(rows: Sequence[Row], n: int) -> bool:
    """Return whether a row is a header of its own, or else the first of all results."""
    if own := _throw(rows[n]):
        return n == 0 or (len(rows[n - 1].cells) == 1 and own[0] <= 1)
    if len(rows[n].cells) < 2 or n + 1 == len(rows) or not (following := _throw(rows[n + 1])):
        return False
    worded = not rows[n].cell(0)[:1].isdigit() or bool(dice_in(rows[n].cell(0)))
    return (n < 6 and not any(map(_throw, rows[:n]))) or (worded and following[0] <= 2)


def _whole_texts(rows: Sequence[Row], mark: str) -> Sequence[Row]:
    """Put together again the results that have a comma in them, and no quotes."""
    spaced = mark in ",;" and all(f"{mark} " in row.text.partition(mark)[2] for row in rows if len(row.cells) > 2)
    if not spaced or (len(rows[0].cells) > 2 and not _throw(rows[0])):
        return rows
    return [row._replace(cells=[row.cell(0), f"{mark} ".join(row.cells[1:])][: len(row.cells)]) for row in rows]
