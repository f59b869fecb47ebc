"""The steps as they now stand.

The history only ever grows. A correction is one more entry, which holds its own version of the steps from some number
on. A reroll is a correction too, of the throws before it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ...rules.model import limits
from ...rules.model.refusal import Refusal
from ...storage.log_entry import LogEntry, Played, amended_steps, oldest_covered_by, standing_steps
from ..language.services import Services


class Timeline(NamedTuple):
    """The entries from the oldest that must be played again, to the last."""

    entries: list[LogEntry]

    @property
    def first(self) -> int:
        return self.entries[0].number

    @property
    def last(self) -> int:
        return self.entries[-1].number

    def entry(self, number: int) -> LogEntry:
        return self.entries[number - self.first]

    def back(self, number: int) -> int:
        """Return how far back a step is, as `void` counts."""
        return self.last - number + 1

    def standing(self, without: int | None = None) -> list[Played]:
        """Return the steps that make up the present, or that would if one entry had never been."""
        return standing_steps(entry for entry in self.entries if entry.number != without)

    def replaced_by(self, number: int) -> LogEntry | None:
        """Return the last correction or reroll that was made over an entry."""
        return next((e for e in reversed(self.entries) if oldest_covered_by(e) <= number < e.number), None)


def timeline_for(referee: Services, back: int) -> Timeline:
    """Return the entries from so many back, and any older ones that a correction among them is built on."""
    entries: Sequence[LogEntry] = referee.steps(back)
    if len(entries) < back:
        there = {0: "are no steps", 1: "is only 1 step"}.get(len(entries), f"are only {len(entries)} steps")
        raise Refusal(f"There {there} to correct")
    while (oldest := min(map(oldest_covered_by, entries))) < entries[0].number:
        wanted = entries[-1].number - oldest + 1
        if wanted > 2 * limits.CORRECTED_STEPS:
            raise Refusal(f"Earlier corrections tie that step to more than {2 * limits.CORRECTED_STEPS:,} others")
        if len(entries := referee.steps(wanted)) < wanted:
            raise Refusal("The history lacks a step that an earlier correction was built on")
    return Timeline(list(entries))


def marks_of_corrected(entries: Sequence[LogEntry]) -> dict[int, str]:
    """Return a word, by number, for each step of a log that a correction has taken out or amended."""
    corrections = {entry.number: entry.correction for entry in entries if entry.correction}
    if not corrections:
        return {}
    standing = {step.number for step in Timeline(list(entries)).standing()}
    voided = {each.number for each in corrections.values() if each.is_void}
    covered = {number for last, each in corrections.items() for number in range(each.first, last)}
    gone = (covered - standing - corrections.keys()) | (voided & corrections.keys())
    return dict.fromkeys(amended_steps(entries), "amended") | dict.fromkeys(gone, "taken out")
