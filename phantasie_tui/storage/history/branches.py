"""The shape of the history, which is a tree.

A line is the run of steps from the first to one tip of the tree, and a step's number is its place in its line. One line
is the present, and each of the others is a branch that has been set aside. A step that follows an undo begins a new
line. That line owns the steps after its fork, and shares the earlier ones with its parent. Its parent and its fork
never change, so turning to a branch changes only which line is the present.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..log_entry import LogEntry

Place = tuple[int, int]  # of a step in the tree: the id of the line that owns it, and its number
_HINT = " The command branches lists them all."


class HistoryLine(Struct, frozen=True, omit_defaults=True):
    id: int = 0  # always above its parent's
    parent: int = 0
    fork: int = 0  # the number of the last step that it shares with its parent
    left: int = 0  # counts up as lines are set aside. The present line leaves this and the rest unset
    end: int = 0  # the number of its last step
    label: str = ""  # of its last step, as are the fields below
    last_line: str = ""
    clock: int = 0


class Turn(Struct, frozen=True):
    """Another line becomes the present."""

    leaves: HistoryLine
    takes: HistoryLine


class Branch(NamedTuple):
    number: int  # 1 is the one that was set aside last
    line: HistoryLine
    after: int  # the number of the last step that it shares with the present

    @property
    def steps(self) -> int:
        return self.line.end - self.after


class Tree:
    def __init__(self, lines: Iterable[HistoryLine] = ()) -> None:
        """Take the last that is given of each line. Raises ValueError if they make no tree."""
        self._lines = {line.id: line for line in (HistoryLine(), *lines)}
        present = [line for line in self._lines.values() if not line.left]
        rooted = (line.parent < line.id and line.parent in self._lines for line in self._lines.values() if line.id)
        if len(present) != 1 or not all(rooted):
            raise ValueError("the lines make no tree")
        self.present = present[0]

    def after(self, turn: Turn) -> "Tree":
        """Return the tree after a turn, whether or not it has been through that turn or later ones."""
        return Tree([*self._lines.values(), replace(self.present, left=turn.leaves.left), turn.leaves, turn.takes])

    def _ancestry(self, line: HistoryLine) -> list[tuple[HistoryLine, int]]:
        """Return a line and its ancestors, each with the number of the last step that it shares with the line."""
        found = [(line, 2**62)]
        while line.id:
            found.append((self._lines[line.parent], min(found[-1][1], line.fork)))
            line = found[-1][0]
        return found

    @cached_property
    def shared(self) -> dict[int, int]:
        """For each line, the number of the last step that it shares with the present. The present's is boundless."""
        shared = {line.id: last for line, last in self._ancestry(self.present)}
        for id, line in sorted(self._lines.items()):
            if id not in shared:
                shared[id] = min(line.fork, shared[line.parent])
        return shared

    def places(self, line: HistoryLine, numbers: Iterable[int]) -> list[Place]:
        """Return the places of some steps of a line, whose numbers rise."""
        ancestry, places = self._ancestry(line), []
        for number in numbers:
            while ancestry[-1][1] < number:
                ancestry.pop()
            places.append((ancestry[-1][0].id, number))
        return places

    def branches(self) -> list[Branch]:
        """Return what has been set aside, newest first."""
        aside = (line for line in self._lines.values() if line.left and line.end > self.shared[line.id])
        newest_first = sorted(aside, key=lambda line: -line.left)
        return [Branch(n, line, self.shared[line.id]) for n, line in enumerate(newest_first, 1)]

    def new_line(self, fork: int) -> HistoryLine:
        return HistoryLine(max(self._lines) + 1, self.present.id, fork)

    def turn_to(self, line: HistoryLine, tip: LogEntry) -> Turn:
        """Return the turn that sets aside the present, whose last step is `tip`."""
        told = [text for n, text in enumerate(without_note(tip).for_console) if n not in tip.asides]
        last_line = told[-1] if told else tip.label
        left = max(each.left for each in self._lines.values()) + 1
        leaves = replace(
            self.present, left=left, end=tip.number, label=tip.label, last_line=last_line[:200], clock=tip.clock
        )
        return Turn(leaves, HistoryLine(line.id, line.parent, line.fork))


def note_on(steps: int) -> str:
    """Return the last line of a step that sets others aside."""
    return f"{'1 undone step is' if steps == 1 else f'{steps} undone steps are'} set aside as a branch.{_HINT}"


def note_of(entry: LogEntry) -> str:
    return entry.lines[-1] if entry.lines and _HINT in entry.hints else ""


def with_note(entry: LogEntry, note: str) -> LogEntry:
    return replace(entry, lines=[*entry.lines, note], hints=[*entry.hints, _HINT]) if note else entry


def without_note(entry: LogEntry) -> LogEntry:
    return replace(entry, lines=entry.lines[:-1], hints=entry.hints[:-1]) if note_of(entry) else entry
