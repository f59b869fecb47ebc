"""What came of a command."""

from dataclasses import dataclass, field
from typing import Any

from ...rules.step import Event


@dataclass
class Outcome:
    verb: str
    text: list[str]
    data: dict[str, Any] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    logged: bool = False  # whether the text is now in the log
