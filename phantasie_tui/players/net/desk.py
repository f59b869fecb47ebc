"""Where the players' side hands in their moves. It is given no other way to change the campaign."""

from collections.abc import Callable
from typing import Protocol

from ...visibility.offers import Play
from .wire import Face, Intent


class MoveDesk(Protocol):
    changed: Callable[[], None]  # set by the server; called when a view is stale though the campaign is as it was
    tell: Callable[[str, str], None]  # set by the server; takes a character, and a notice for his player

    def play_for(self, character: str) -> Play | None: ...
    def receive(self, character: str, intent: Intent) -> None: ...
    def fits(self, character: str, face: Face) -> bool: ...
    def throw(self, character: str, face: Face) -> None: ...
    def set_autopilot(self, on: bool) -> None: ...
