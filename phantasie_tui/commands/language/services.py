"""What a command may ask of the referee, beyond the campaign."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from ...rules.model.records import Record
from ...storage.history.branches import Branch
from ...storage.history.talk import Talk
from ...storage.log_entry import LogEntry
from ...storage.store import Store
from ...visibility.public_lines import Audience
from .outcome import Outcome

if TYPE_CHECKING:
    from ...players.net.read_only import MoveReceiver
    from ...playtest.running import Plan


class Services(Protocol):
    root: Path
    store: Store
    audience: Audience | None
    index_elsewhere: Callable[[], None] | None
    playtest_elsewhere: Callable[[Plan], None] | None

    @property
    def talk(self) -> Talk: ...
    @property
    def head(self) -> int: ...
    @property
    def has_console(self) -> bool: ...
    @property
    def waiting_moves(self) -> MoveReceiver: ...
    def connected(self) -> list[str]: ...
    def steps(self, most: int = -1) -> list[LogEntry]: ...
    def undo(self, steps: int) -> list[LogEntry]: ...
    def redo(self, steps: int) -> list[LogEntry]: ...
    def branches(self) -> list[Branch]: ...
    def turn_to(self, branch: Branch) -> list[LogEntry]: ...
    def reroll(self, rolls: Sequence[int | None]) -> Outcome: ...
    def as_in_its_file(self, record: Record) -> dict[str, Any]: ...
