"""What the history holds besides the log's steps, in words: the players' lines and rolls, and branches set aside."""

from collections.abc import Iterable, Sequence

from ..storage.history.branches import Branch
from ..storage.history.talk import Remark
from ..storage.log_entry import LogEntry
from .wording import number_of, sanitize


def aloud(remark: Remark, speaker: str) -> str:
    """Return a line or a roll as the table hears it. The result comes last, so that no label can pass for one."""
    if remark.kind != "roll":
        return sanitize(f"{speaker} says: {remark.text}")
    return sanitize(f"{speaker} rolls {f'for “{remark.label}”: ' if remark.label else ''}{remark.text}.")


def for_referee(remark: Remark) -> str:
    if remark.kind == "message":
        return sanitize(f"{remark.who} says to you: {remark.text}")
    return sanitize(f"{remark.who} says to all: {remark.text}") if remark.kind == "say" else aloud(remark, remark.who)


def among(steps: Sequence[LogEntry], remarks: Iterable[Remark]) -> list[LogEntry]:
    """Return the steps with the players' lines between them, each as a LogEntry that is never stored."""
    lines = (LogEntry(remark.after, "", remark.clock, [for_referee(remark)]) for remark in remarks)
    return sorted([*steps, *lines], key=lambda entry: entry.number)


def branch_in_words(branch: Branch) -> str:
    return f"{number_of(branch.steps, 'step')}, ending with: {branch.line.last_line}"
