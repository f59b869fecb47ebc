"""What the players' side may ask of the referee: it can follow the campaign, and hand in moves at the desk."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from ...rules.campaign import Campaign
from ...storage.log_entry import LogEntry
from ...storage.store import Store
from ...storage.talk import Talk
from ...visibility.public_lines import Audience
from .desk import MoveDesk


class ReadOnlyReferee(Protocol):
    root: Path
    store: Store
    subscribers: list[Callable[[], None]]
    audience: Audience | None

    @property
    def campaign(self) -> Campaign: ...
    @property
    def desk(self) -> MoveDesk: ...
    @property
    def head(self) -> int: ...
    @property
    def talk(self) -> Talk: ...
    @property
    def recent(self) -> list[LogEntry]: ...
