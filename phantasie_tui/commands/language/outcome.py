"""What came of a command."""

from typing import Any

from msgspec import Struct

from ...rules.events import Event
from ...storage.log_entry import Brief, without_hints


class Outcome(Struct):
    verb: str
    text: list[str]
    data: dict[str, Any] = {}
    events: list[Event] = []
    hints: list[str] = []  # the ends of lines that tell a script what to type next
    logged: bool = False  # whether the text is now in the log
    asides: list[int] = []  # the places of the lines that are only flavour and notes
    briefs: list[Brief] = []
    with_links: list[str] = []  # a page's text with its [[marks]], which the console follows

    @property
    def has_problems(self) -> bool:
        """Whether the command had to leave something out, as an import or an export may."""
        return bool(self.data.get("problems"))

    @property
    def for_console(self) -> list[str]:
        return without_hints(self.text, self.hints)
