"""A step's lines of the log, each led by its result where it has one."""

from ..storage.log_entry import Brief, LogEntry
from .rows import Row, plain


def rows_of(step: LogEntry, look: str, with_dice: bool = True, longest: int | None = None) -> list[Row]:
    """Return one unwrapped row for each line. `look` is that of what is neither a death nor dice."""
    briefs = {brief.line: brief for brief in step.briefs}
    return [
        _brief_row(briefs[n], look, with_dice) if n in briefs else plain(line[:longest], look)
        for n, line in enumerate(step.for_console)
    ]


def _brief_row(brief: Brief, look: str, with_dice: bool) -> Row:
    working = " ".join(filter(None, [brief.cause, brief.dice if with_dice else ""]))
    spans = (
        (brief.result, "danger" if brief.is_grave else look),
        (working and ("  " if brief.cause else " ") + working, "dice"),
        (brief.more and f"  {brief.more}", look),
    )
    return tuple(span for span in spans if span[0])
