"""What is wrong with a random table: bad dice, gaps, overlaps, and calls that never end."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..model import limits
from ..model.campaign import Campaign, remembered
from ..model.dice import expression
from ..model.random_table_rows import Braces, dice_of, pieces_of, read_range, spans_of, write_range
from ..model.records import RandomTable, TableRow
from ..model.refusal import Refusal, some_of
from ..model.shelf import fold
from .drawing import call_in, company, goods


class Fault(NamedTuple):
    path: str
    text: str
    warning: bool = False

    @property
    def where(self) -> str:
        """Return `Row 2` for `rows.2.range`."""
        key, *within = self.path.split(".")
        return f"Row {within[0]}" if within else key.capitalize()


def faults_in(campaign: Campaign, random_table: RandomTable) -> Iterator[Fault]:
    if not random_table.rows:
        yield Fault("rows", "there are none, so it cannot be drawn; add some", warning=True)
    try:
        outcomes = dice_of(random_table).outcomes
    except Refusal as refusal:
        yield Fault("dice", str(refusal))
    else:
        if random_table.dice and random_table.rows:
            yield from coverage(random_table, outcomes)
    if not random_table.dice and (n := next((n for n, row in enumerate(random_table.rows, 1) if row.range), 0)):
        yield Fault(f"rows.{n}.range", "with no dice, rows go by weight; give the table dice, such as d6", warning=True)
    for n, row in enumerate(random_table.rows, 1):
        yield from (Fault(f"rows.{n}.{key}", text) for key, text in _unreadable(campaign, row))
    yield from _endless(campaign, random_table)


def _unreadable(campaign: Campaign, row: TableRow) -> Iterator[tuple[str, str]]:
    amounts = [("who", count) for _, count in company(campaign, row.who)]
    amounts += [("items", count) for _, count in goods(campaign, row.items)]
    try:
        braces = (piece for piece in pieces_of(row.text) if isinstance(piece, Braces))
        amounts += [("text", each.inside if each.is_dice else call_in(campaign, each)[1]) for each in braces]
    except Refusal as refusal:
        yield "text", str(refusal)
    for key, text in [("range", str(row.range)), *amounts]:
        try:
            if text:
                read_range(text) if key == "range" else expression(text)
        except Refusal as refusal:
            yield key, str(refusal)


def coverage(random_table: RandomTable, outcomes: Sequence[int]) -> Iterator[Fault]:
    """Go through the rows in the order of their ranges, counting off the throws that each one takes."""
    spans = spans_of(random_table)
    done, last = 0, 0  # how many of the outcomes are covered, and the row that reached furthest

    def gap(end: int, row: int, side: str) -> Iterator[Fault]:
        if end > done and None not in spans:  # a range that cannot be read may be meant to fill it
            missing = write_range(outcomes[done], outcomes[end - 1])
            yield Fault(f"rows.{row}.range", f"there is a gap {side} it: no row gives {missing}; widen one, or add one")

    for (low, high), n in sorted((span, n) for n, span in enumerate(spans, 1) if span):
        first, end = bisect_left(outcomes, low), bisect_right(outcomes, high)
        if first == end:
            never = f"{random_table.dice} never gives {write_range(low, high)}"
            yield Fault(f"rows.{n}.range", f"{never}; change the range or the dice", warning=True)
            continue
        yield from gap(first, n, "before")
        if first < done:
            shared = write_range(outcomes[first], outcomes[min(done, end) - 1])
            yield Fault(f"rows.{n}.range", f"it overlaps row {last}: both give {shared}; narrow one")
        if end > done:
            done, last = end, n
    yield from gap(len(outcomes), last or 1, "after")


def _calls(campaign: Campaign, random_table: RandomTable) -> dict[int, set[str]]:
    """Return the random tables that each row is sure to call, for the rows that can be thrown."""
    try:
        outcomes, spans = dice_of(random_table).outcomes, spans_of(random_table)
        return {
            n: set(_called_by(campaign, row))
            for n, (row, span) in enumerate(zip(random_table.rows, spans, strict=True), 1)
            if not span or bisect_left(outcomes, span[0]) < bisect_right(outcomes, span[1])
        }
    except Refusal:  # a fault of its own, which is reported apart
        return {}


def _called_by(campaign: Campaign, row: TableRow) -> Iterator[str]:
    for piece in pieces_of(row.text, strict=False):
        if isinstance(piece, Braces) and not piece.is_dice:
            random_table, count = call_in(campaign, piece)
            if random_table and expression(count or 1).least > 0:
                yield fold(random_table.name)


@remembered
def _depths(campaign: Campaign) -> tuple[dict[str, dict[int, set[str]]], dict[str, int]]:
    """Return the calls of each random table, and the least depth in which it can end. One that never ends has none."""
    calls = {key: _calls(campaign, random_table) for key, random_table in campaign.shelf(RandomTable).by_key.items()}
    callers: dict[str, list[tuple[str, set[str]]]] = {key: [] for key in calls}
    for key, rows in calls.items():
        for unended in map(set, rows.values()):
            for called in unended:
                callers[called].append((key, unended))
    depths = {key: 1 for key, rows in calls.items() if not rows or not all(rows.values())}
    ended = list(depths)
    for called in ended:
        for key, unended in callers[called]:
            unended.discard(called)
            if not unended and key not in depths:
                depths[key] = depths[called] + 1
                ended.append(key)
    return calls, depths


def _endless(campaign: Campaign, random_table: RandomTable) -> Iterator[Fault]:
    """A random table may call itself, as in "roll twice", so long as some row lets it end."""
    if not all(_calls(campaign, random_table).values()):  # a row ends it, so the other tables need not be read
        return
    calls, depths = _depths(campaign)
    key, shelf = fold(random_table.name), campaign.shelf(RandomTable)
    if depths.get(key, limits.TABLE_DEPTH + 1) <= limits.TABLE_DEPTH:
        return
    n = min(calls[key])
    if key in depths:
        yield Fault(f"rows.{n}.text", f"tables nest {depths[key]} deep, past the limit of {limits.TABLE_DEPTH}")
        return
    chain = {key: None}
    while (key := min(calls[key][min(calls[key])] - depths.keys())) not in chain and len(chain) < limits.TABLE_DEPTH:
        chain[key] = None
    names = some_of(shelf[each].name for each in (*chain, key))
    yield Fault(f"rows.{n}.text", f"it is a loop that never ends ({names}); give one a row that calls no table")
