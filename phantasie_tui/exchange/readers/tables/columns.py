"""Random tables in rows and columns, whether from Markdown or a spreadsheet."""

import re
from collections.abc import Sequence
from heapq import merge
from itertools import pairwise

from ....rules.model import limits
from ....rules.model.dice import expression
from ...parsing.cells import Row
from ...parsing.findings import excerpt
from ..price_list.columns import is_header
from . import ranges
from .draft import Draft, Result, row_text
from .ranges import OPEN, ascend, dice_in, fill, mostly_adjoin, span_in, spans_in, title_and_dice

_ROLL_TITLE = re.compile(r"(?:(?:die|dice) )?(?:roll|result)s?|di?c?e|range|throw|%|wurf|jet|tirada|tiro|dado|dé", re.I)
_NUMBER_TITLE = re.compile(r"|#|n[or]?\.?|number", re.IGNORECASE)
_ANY_RESULT = re.compile(r"results?|text|entry|outcome", re.IGNORECASE)
_DRAWN = re.compile(r"results?|outcome|encounters?|events?", re.IGNORECASE)
_WEIGHT_TITLE = re.compile(r"weights?|chance|odds|frequency|probability|%", re.IGNORECASE)
_BOUND_TITLES = ("min", "max"), ("low", "high"), ("from", "to")
_BLANK = ("", "-", "–", "—")


def drafts_in(rows: Sequence[Row], named: Sequence[str], sure: bool) -> list[Draft]:
    """Return the tables in the rows, or none if they are something else. Each is named by its column, if by anything.

    `named` are the dice that the words above it name, and `sure` means that the user said it is a table.
    """
    if len(rows) < 2:
        return []
    if len(rows) > 3 and not rows[0].cell(0) and rows[1].cell(0) and not span_in(rows[1].cell(0)):  # a header in tiers
        joined = [f"{rows[0].cell(n)} {cell}".strip() for n, cell in enumerate(rows[1].cells)]
        rows = [rows[1]._replace(cells=joined), *rows[2:]]
    if len(parts := _parts(rows)) > 1:
        return [draft for part in parts for draft in drafts_in(part, named, sure)]
    header, body = _header_and_body(throws_first(_upright(rows)))
    width, spans = max((len(row.cells) for row in body), default=0), spans_in([row for row in body if row.cell(0)])
    told = _dice_atop(header.cell(0))
    if width == 1 and not any(spans) and len(body) == len(ranges.outcomes_of(dice := told or "".join(named[:1]))):
        results = [Result(None, row_text(row.cell(0)), row.line) for row in body]
        return [Draft(title_and_dice(header.cell(0))[0], dice, results, line=header.line, source=header.text)]
    if not told and (weighted := _weighted(header, body, spans, sure)):
        return [weighted]
    named, filled = [*dice_in(header.cell(0)), *named], fill(spans, "".join(dice_in(header.cell(0))[:1]))
    begins = told and any(span and (sure or len(spans) > 3 or span[0] <= expression(told).least) for span in spans)
    if width < 2 or not (begins if told else ascend(spans) and (sure or filled or _is_thrown_on(header, body, named))):
        return []
    drafts: list[tuple[str, Draft]] = []  # each with the title of its ranges
    for start, end in pairwise([*_columns_of_ranges(header, body, width), width]):
        draft = _draft(header, body, start, end)
        if drafts and _goes_on(whole := drafts[-1][1], draft):
            whole.results = list(merge(whole.results, draft.results, key=lambda result: result.span or ()))
            whole.problems += draft.problems
        else:
            drafts.append((header.cell(start), draft))
    for title, draft in drafts:
        titled = _dice_atop(title)  # which may be one of several, as in d6/d12
        draft.dice = next((dice for dice in (dice_in(title) if titled else named) if fill(draft.spans, dice)), titled)
        if titled and re.search(r"(?:\+ ?|[0-9]-)[^\W\d]{2}", title):
            draft.description = f"Thrown with {title}"
            draft.notes.append(f"it is thrown with {excerpt(title)}, and a draw adds nothing to the {draft.dice}")
    return [draft for _, draft in drafts]


def _parts(rows: Sequence[Row]) -> list[Sequence[Row]]:
    """Return the tables that share a frame: under a header each, or with a column of throws each for the same rows."""
    top = rows[0]
    if not dice_in(top.cell(0)):
        return []
    if heads := [n for n, row in enumerate(rows) if row.cell(0) == top.cell(0) and row.cells != top.cells]:
        return [rows[: heads[0]], rows[heads[0] :]]
    others = [span for span in spans_in(rows, 1) if span]
    if len(top.cells) < 3 or len(set(others)) < len(others) or not fill(others, "".join(dice_in(top.cell(1)))):
        return []
    return [[r._replace(cells=[r.cell(n), *r.cells[2:]]) for r in rows if r.cell(n) not in _BLANK] for n in (0, 1)]


def _dice_atop(title: str) -> str:
    """Return the dice of a column's title, such as `d6`, `Roll (2d6)` or `d20 + Luck`."""
    words, dice = title_and_dice(title)
    follows_words = words and title.startswith(words) and not _ROLL_TITLE.fullmatch(words)  # as in Damage d6
    return "" if follows_words or len(words) > 40 else dice


def _header_and_body(rows: Sequence[Row]) -> tuple[Row, Sequence[Row]]:
    """Part them, and make one column of throws out of Min and Max, or of two d6 that are read as digits."""
    header = Row(rows[0].line, "", []) if span_in(rows[0].cell(0)) else rows[0]
    body = [row for row in rows if row.cells != header.cells]  # a header may be on every page
    faces, firsts = list("123456"), [row.cell(0) for row in body]
    if header.cells[1:] == faces == firsts and dice_in(header.cell(0)) in ([], ["d6"], ["d66"], ["d6", "d6"]):
        body = [row._replace(cells=[row.cell(0) + face, row.cell(int(face))]) for row in body for face in faces]
        return header._replace(cells=["d66" if header.cell(0) else ""]), body
    if [row.cell(1) for row in body] == faces * 6 and firsts[::6] == faces:
        throws = ["d66", *(tens + ones for tens in faces for ones in faces)]
    elif (header.cell(0).lower(), header.cell(1).lower()) in _BOUND_TITLES:
        throws = ["Range", *(f"{row.cell(0)} to {row.cell(1) or row.cell(0)}" for row in body)]
    else:
        return header, body
    header, *body = (row._replace(cells=[n, *row.cells[2:]]) for n, row in zip(throws, [header, *body], strict=True))
    return header, body


def _weighted(header: Row, body: Sequence[Row], spans: Sequence[ranges.Span | None], sure: bool) -> Draft | None:
    """Return the table under a header such as `Result,Weight`. Goods have weights too, so it needs more proof."""
    at = next((n for n, title in enumerate(header.cells) if _WEIGHT_TITLE.fullmatch(title)), None)
    if at is None or len(header.cells) < 2 or (all(spans) and ascend(spans) and (at or mostly_adjoin(spans))):
        return None
    draft = Draft("", line=header.line, source=header.text)
    for row in body:
        text = "; ".join(cell for n, cell in enumerate(row.cells) if cell and n != at)
        weight = row.cell(at).rstrip("% ").removesuffix(".0")
        if re.fullmatch("[0-9]{0,7}", weight) and 0 < int(weight or 1) <= limits.WHOLE_NUMBER:
            draft.results.append(Result(None, row_text(text), row.line, int(weight or 1)))
        else:
            draft.problems.append((f"the row of {text[:30]} was left out: its weight is no whole number", row.line))
    is_whole = sum(result.weight for result in draft.results) == 100 and header.cell(at)[0] not in "wW"
    return draft if sure or (draft.results and (is_whole or any(map(_DRAWN.fullmatch, header.cells)))) else None


def throws_first(rows: Sequence[Row]) -> Sequence[Row]:
    """Move the column of throws to the front, where a header puts it elsewhere."""
    titles = rows[0].cells if len(rows) > 2 and not span_in(rows[1].cell(0)) else []
    at = next((n for n, title in enumerate(titles) if title and title_and_dice(title)[0].lower() in ("", "roll")), 0)
    if not at or is_header(rows[0]) or not ascend(spans_in(rows[1:50], at)):
        return rows
    return [row._replace(cells=[row.cell(at), *row.cells[:at], *row.cells[at + 1 :]]) for row in rows]


def _upright(rows: Sequence[Row]) -> Sequence[Row]:
    """Turn a table whose ranges run along its top."""
    along = [span_in(cell) for cell in rows[0].cells[1:] if len(rows) <= 3]
    if not all(along) or not ascend(along) or span_in(rows[1].cell(0)):
        return rows
    return [Row(rows[0].line, "", [row.cell(n) for row in rows]) for n in range(max(len(row.cells) for row in rows))]


def _is_thrown_on(header: Row, body: Sequence[Row], named: Sequence[str]) -> bool:
    """Return whether a column with no dice atop is for throws, and not for levels, years or the numbers of goods."""
    title, spans = header.cell(0), spans_in(body)
    everywhere = [span_in(cell) for row in body for cell in row.cells[::2]]
    filled = any(fill(each, dice) for dice in named for each in (spans, everywhere))
    usual = filled or bool(ranges.usual_dice(spans) or ranges.usual_dice(everywhere))
    ranged = any(span and span[0] < span[1] for span in spans) and spans[0] is not None and spans[0][0] <= 3
    if not (mostly_adjoin(spans) or (usual and ranged)) or ranges.NO_THROWS.search(title):
        return False
    if _ROLL_TITLE.fullmatch(title):
        return usual or (title.lower() not in ("range", "result") and not is_header(header))
    if is_header(header) or not any(re.search(r"[^\W\d]{2}", cell) for row in body for cell in row.cells[1:]):
        return False
    priced = all(len(row.cells) == 3 and row.cells[2][:1].isdigit() for row in body)
    return ranged or filled or (usual and not priced) if _NUMBER_TITLE.fullmatch(title) else filled and ranged


def _columns_of_ranges(header: Row, body: Sequence[Row], width: int) -> list[int]:
    """Return them all, since a table may be folded to save paper or stand beside another."""
    starts, last = [0], spans_in(body[-1:])
    for n in range(2, min(width - 1, 100)):
        title, spans = header.cell(n), spans_in([row for row in body if row.cell(n)], n)
        may_be = n - starts[-1] > 1 and spans and spans[0] and (ascend(spans) or len(spans) == 1)
        if may_be and (_dice_atop(title) or (title == header.cell(0) if title else ranges.follows(spans[0], last))):
            starts, last = [*starts, n], spans[-1:]
    return starts


def _goes_on(earlier: Draft, later: Draft) -> bool:
    """Return whether the later rows are more of one table. Its folds may interleave, page by page."""
    first, spans = later.spans[0][0], earlier.spans
    return bool(spans) and first > spans[0][0] and not any(low <= first <= high < OPEN for low, high in spans)


def _draft(header: Row, body: Sequence[Row], start: int, end: int) -> Draft:
    used = sorted({n for row in body for n, cell in enumerate(row.cells[start + 1 : end], start + 1) if cell})
    titles = [header.cell(n) for n in used if header.cell(n) and not _ANY_RESULT.fullmatch(header.cell(n))]
    draft = Draft(", ".join(titles[:3]), line=header.line, source=header.text)
    if sum(bool(header.cell(n)) for n in used) > 1:
        draft.notes.append("it has several columns of results, and one throw gives the whole row")
    for row in body:
        given = [(header.cell(n), row.cell(n)) for n in used if row.cell(n) not in _BLANK]
        labelled = [f"{title}: {cell}" if title and len(used) > 1 else cell for title, cell in given]
        text = row_text("; ".join(labelled)) or next(filter(None, row.cells[start + 1 : end]), "")
        if span := span_in(row.cell(start)):
            draft.results.append(Result(span, text, row.line))
        elif text and not row.cell(start) and draft.results:
            draft.results[-1] = draft.results[-1]._replace(text=f"{draft.results[-1].text} {text}")
            draft.notes.append(f"line {row.line} has no range, and was joined to the row above")
        elif text or row.cell(start):
            cause = f'"{excerpt(row.cell(start), 30)}" is no range like 5, 1-4 or 11+, so it was left out'
            hint = " (a spreadsheet may have made a date of it)" * bool(re.search("[0-9]", row.cell(start)))
            draft.problems.append((f"the row of {excerpt(text, 30)}: {cause}{hint}", row.line))
    return draft
