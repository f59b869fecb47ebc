"""A table as a reader found it, and the record that it makes. Each fault that `check` would find is told by row."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ....rules.model import limits
from ....rules.model.random_table_rows import table_dice, write_range
from ....rules.model.records import RandomTable, TableRow
from ....rules.model.refusal import Refusal
from ....rules.model.shelf import fold
from ....rules.random_tables.faults import coverage
from ...parsing.cells import Row
from ...parsing.document import Document
from ...parsing.findings import excerpt
from .ranges import DASH, OPEN, Span, closed_ends, one_die, outcomes_of, usual_dice


class Result(NamedTuple):
    span: Span | None
    text: str  # in our own notation, so with its braces doubled
    line: int = 0
    weight: int = 1


@dataclass
class Draft:
    name: str
    dice: str = ""  # as the file gives them
    results: list[Result] = field(default_factory=list)
    description: str = ""
    line: int = 0
    source: str = ""  # the text of that line
    problems: list[tuple[str, int]] = field(default_factory=list)  # each with its line
    notes: list[str] = field(default_factory=list)
    is_exact: bool = False  # a program wrote it, so its ranges are no slips of the pen
    cells: list[Row] = field(default_factory=list)  # under their header, for a link that asks for one column
    table: RandomTable | None = None  # once it is made

    @property
    def spans(self) -> list[Span]:
        return [result.span for result in self.results if result.span]


def row_text(words: str) -> str:
    """Return a row's words in our notation. A heading that was run into the row becomes `Heading: text`."""
    return words.replace(" ### ", ": ").replace("{", "{{").replace("}", "}}")


def add_tables(drafts: Sequence[Draft], document: Document) -> None:
    """Make the records. Namesakes within a file are numbered, since each is a table of its own."""
    findings, seen, lines = document.findings, Counter[str](), document.text.split("\n") if drafts else []
    for draft in drafts:
        name = draft.name.strip()[: limits.NAME_LENGTH - 10].strip() or document.name[: limits.NAME_LENGTH - 10]
        seen[fold(name)] += 1
        draft.name = name if seen[fold(name)] == 1 else f"{name} ({seen[fold(name)]})"
        with findings.attempt(draft.name, draft.line):
            draft.table = _table(draft)
            findings.add(draft.table, draft.line, draft.source)
            for row, result in zip(draft.table.rows, draft.results, strict=True):
                findings.came_from(row, result.line, "".join(lines[result.line - 1 : result.line]))
        for problem, line in draft.problems:
            findings.problem(f"{excerpt(draft.name)}, {problem}", line)
        for note in dict.fromkeys(draft.notes):
            findings.note(f"{excerpt(draft.name)}: {note}", draft.line)


def _table(draft: Draft) -> RandomTable:
    if not 0 < len(draft.results) <= limits.WHOLE_NUMBER:
        raise Refusal(f"its rows pass the limit of {limits.WHOLE_NUMBER:,}" if draft.results else "it has no rows")
    if not draft.spans:
        return _unnumbered(draft)
    results = draft.results = draft.results if draft.is_exact else _mended(draft)
    dice, spans, (low, high) = draft.dice, draft.spans, closed_ends(draft.spans)
    if not dice:
        dice = usual_dice(spans) or one_die(high - low + 1) + f"{low - 1:+}" * (low != 1)
        draft.notes.append(f"it names no dice, so {dice} was taken from its ranges")
    dice = one_die(int(dice[1:])) if dice in ("d66", "d666") and low == 1 else dice
    outcomes = table_dice(dice).outcomes
    spans = spans if draft.is_exact else _as_thrown(spans, outcomes)
    rows = (TableRow(write_range(*span), text=each.text) for span, each in zip(spans, results, strict=True))
    table = RandomTable(draft.name, dice, draft.description, tuple(rows))
    for fault in coverage(table, outcomes):
        draft.problems.append((f"{fault.where.lower()}: {fault.text}", results[int(fault.path.split(".")[1]) - 1].line))
    return table


def _unnumbered(draft: Draft) -> RandomTable:
    faces, throws = sum(result.weight for result in draft.results), len(outcomes_of(draft.dice))
    if draft.dice and throws != faces:
        cause = f"{draft.dice} has {throws} throws, but there are {faces} rows, so it goes by weight instead"
        draft.problems.append((f"row {len(draft.results)}: {cause}", draft.results[-1].line))
    rows = tuple(TableRow(weight=each.weight, text=each.text) for each in draft.results)
    return RandomTable(draft.name, draft.dice if throws == faces else "", draft.description, rows)


def _mended(draft: Draft) -> list[Result]:
    """Give a throw that two neighbours claim to the first, as a draw would. Part rows that ran together in a PDF."""
    rows = draft.results[:1]
    for (low, high), result in zip(draft.spans[1:], draft.results[1:], strict=True):
        (first, reached), above = rows[-1].span or (0, 0), rows[-1]
        if first <= low <= reached < high:
            result = result._replace(span=(reached + 1, high))
            cause = f"both give {write_range(low, reached)}, so it was narrowed to {write_range(reached + 1, high)}"
            draft.problems.append((f"row {len(rows) + 1}: it overlaps row {len(rows)}: {cause}", result.line))
        elif low > reached + 2 and (lost := re.search(rf" 0?{reached + 1}{DASH}0?{low - 1} (?=[A-Z0-9])", above.text)):
            rows[-1] = above._replace(text=above.text[: lost.start()])
            rows.append(Result((reached + 1, low - 1), above.text[lost.end() :], above.line))
            draft.notes.append(f"the row {reached + 1}-{low - 1} had run into the one above, and was parted from it")
        rows.append(result)
    return rows


def _as_thrown(spans: list[Span], outcomes: Sequence[int]) -> list[Span]:
    """Close the open low ends, and count from 1 where a die's faces are given as 0 to 9 or 00 to 99."""
    if outcomes[0] == 1 and len(spans) > 1 and (spans[0][0], spans[-1][1]) == (0, outcomes[-1] - 1):
        return [(low + 1, high + 1) for low, high in spans]
    if spans[-1] == (0, 0) and outcomes[-1] == 10:
        spans[-1] = 10, 10
    return [(min(outcomes[0], high) if low == -OPEN else low, high) for low, high in spans]
