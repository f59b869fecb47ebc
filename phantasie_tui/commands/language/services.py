"""What a command may ask of the referee, beyond the campaign."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

from ...rules.records import Record
from ...storage.log_entry import LogEntry
from ...storage.store import Store
from ...storage.talk import Talk
from ...visibility.public_lines import Audience
from .outcome import Outcome


class Services(Protocol):
    root: Path
    store: Store
    audience: Audience | None

    @property
    def talk(self) -> Talk: ...
    def steps(self, most: int = -1) -> list[LogEntry]: ...
    def undo(self, steps: int) -> list[LogEntry]: ...
    def redo(self, steps: int) -> list[LogEntry]: ...
    def reroll(self, rolls: Sequence[int | None]) -> Outcome: ...
    def as_in_its_file(self, record: Record) -> dict[str, Any]: ...
