"""What came of reading one file."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from ...rules.model.records import Record
from ...rules.model.refusal import Refusal
from ...rules.model.shelf import Key
from ...storage.upgrade import OldKeys
from .creature import Creature


def excerpt(text: str, most: int = 80) -> str:
    text = text.strip()
    return text if len(text) <= most else text[: most - 1] + "…"


class Origin(NamedTuple):
    found: object  # a record, a creature, a good or a row
    line: int
    text: str


@dataclass
class Findings:
    """A problem is something that was left out. A note is something that was taken in a way worth knowing."""

    file: str = ""
    records: list[Record] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    creatures: list[Creature] = field(default_factory=list)  # of other games, which are yet to become records
    old_keys: dict[Key, OldKeys | None] = field(default_factory=dict)  # for storage to make sense of, once all is read
    origins: list[Origin] = field(default_factory=list)
    is_adventure: bool = False  # so its records are designs, and a party may begin at its first place
    may_be_adventure: bool = False  # it has `##` headings

    def add(self, found: Record | Creature, line: int = 0, text: str = "") -> None:
        if isinstance(found, Record):
            self.records.append(found)
        else:
            self.creatures.append(found)
        self.came_from(found, line, text)

    def came_from(self, found: object, line: int, text: str) -> None:
        self.origins.append(Origin(found, line, text))

    def resembles(self, what: str, line: int, why: str) -> None:
        """Say that something fell short of being `what`, such as "a random table"."""
        self.note(f"it resembles {what}, but {why}, so it stays prose", line)

    def problem(self, cause: object, line: int = 0, text: str = "") -> None:
        self.problems.append(self._placed(cause, line, text))

    def note(self, remark: str, line: int = 0, text: str = "") -> None:
        self.notes.append(self._placed(remark, line, text))

    def note_empty_file(self) -> None:
        self.note("it is empty, so it was skipped")

    @contextmanager
    def attempt(self, what: str, line: int = 0) -> Iterator[None]:
        """Turn a Refusal into the problem that `what` was left out, and go on with the rest of the file."""
        try:
            yield
        except Refusal as refusal:
            self.problem(f"{excerpt(what)} was left out: {refusal}", line)

    def take(self, other: "Findings") -> None:
        self.records += other.records
        self.creatures += other.creatures
        self.origins += other.origins
        self.problems += other.problems
        self.notes += dict.fromkeys(other.notes)  # a header may be on every page
        self.old_keys |= other.old_keys

    def _placed(self, message: object, line: int, text: str) -> str:
        parts = self.file, f"line {line}" if line else "", excerpt(text), excerpt(str(message), 600)
        return ": ".join(filter(None, parts))
