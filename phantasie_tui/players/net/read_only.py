"""All that the players' side may ask of the referee: following the campaign and its log, and handing in moves."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from ...rules.model.campaign import Campaign
from ...storage.history.talk import Talk
from ...storage.log_entry import LogEntry, oldest_covered_by
from ...storage.store import Store
from ...visibility.offers import Play
from ...visibility.public_lines import Audience
from ...visibility.view_types import View
from .. import limits
from .wire import Face, Intent, NewCharacter


class MoveReceiver(Protocol):
    """The only way in which the players' side can change the campaign."""

    changed: Callable[[], None]  # set by the server; called when a view is stale though the campaign is as it was
    tell: Callable[[str, str], None]  # set by the server; takes a character, and a notice for his player

    def play_for(self, character: str) -> Play | None: ...
    def notes_of(self, character: str) -> tuple[str, ...]: ...
    def previously(self) -> str: ...
    def receive(self, character: str, intent: Intent) -> None: ...
    def view_for_newcomer(self, name: str) -> View: ...
    def receive_from_newcomer(self, name: str, wish: NewCharacter | None) -> None: ...
    def fits(self, character: str, face: Face) -> bool: ...
    def throw(self, character: str, face: Face) -> None: ...
    def set_autopilot(self, on: bool) -> None: ...


class ReadOnlyReferee(Protocol):
    root: Path
    store: Store
    subscribers: list[Callable[[], None]]
    audience: Audience | None

    @property
    def campaign(self) -> Campaign: ...
    @property
    def waiting_moves(self) -> MoveReceiver: ...
    @property
    def head(self) -> int: ...
    @property
    def talk(self) -> Talk: ...
    @property
    def recent(self) -> list[LogEntry]: ...


class Backlog:
    """The steps that the players' logs are read from.

    Were they simply the last so many, each secret step would push a line off the top of a log, and so show.
    """

    def __init__(self, referee: ReadOnlyReferee) -> None:
        self._referee = referee
        self._recent: list[LogEntry] = []
        self._steps: list[LogEntry] = []

    def steps(self) -> list[LogEntry]:
        """Return the latest steps that told anyone anything, or that replaced others."""
        recent = self._referee.recent
        if recent is self._recent:
            return self._steps
        goes_on = recent and self._recent and (recent[0] in self._recent or self._recent[0] in recent)
        steps = [*(step for step in self._steps if goes_on and step.number < recent[0].number), *recent]
        telling = [step for step in steps if step.public or oldest_covered_by(step) < step.number]
        self._recent, self._steps = recent, telling[-limits.LOG_STEPS :]
        return self._steps
