"""A page to read. It is never in the way: a key that means nothing to it closes it and acts on the screen."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ...drawing.rows import Row, box, plain, wrap
from ...text.sheets import Heading
from .layer import CANCEL, Layer

if TYPE_CHECKING:
    from ..console import Console

Offer = tuple[str, Callable[[], object]]  # a label, and what its key does


def paragraph(line: str, width: int) -> list[Row]:
    """A sum, or a line that is set in, runs on under its own start."""
    indent = re.match(r".{0,20} = | *", line)
    hanging = indent.end() if indent else 0
    return wrap(line, width, "active" if isinstance(line, Heading) else "", hanging)


class Pager(Layer):
    def __init__(
        self, console: Console, title: str, lines: Sequence[str], help: str = "", offers: dict[str, Offer] | None = None
    ) -> None:
        super().__init__(console)
        self.title, self.lines, self._help, self._offers = title, lines, help, offers or {}
        self._rows: tuple[int, list[Row]] = (0, [])
        self._top = 0

    def _wrapped(self) -> list[Row]:
        width = self.console.size[0]
        if self._rows[0] != width:
            self._rows = (
                width,
                [plain(" ") + row for line in self.lines for row in paragraph(line, min(width - 4, 110))],
            )
        return self._rows[1]

    def key(self, key: str) -> None:
        page, length = max(1, self.console.size[1] - 5), len(self._wrapped())
        moves = {"up": -1, "down": 1, "page_up": -page, "page_down": page, "first": -length, "last": length}
        action = self.console.keymap.find(key, "everywhere")
        if action in moves:
            self._top = max(0, min(self._top + moves[action], length - page))
            return
        self.close()
        if key in self._offers:
            self._offers[key][1]()
        elif key not in (*CANCEL, "enter") and action not in ("quit", "help"):
            self.console.key(key)

    def help(self) -> str:
        return self._help or "Esc goes back. Any other key goes back and does its usual work."

    def hints(self) -> list[tuple[str, str]]:
        offers = [(self.console.keymap.spelling(key), label) for key, (label, _) in self._offers.items()]
        return [*offers, ("↑↓ PgUp PgDn", "Scroll"), ("Esc", "Back")]

    def draw(self, under: list[Row], width: int) -> list[Row]:
        rows, page = self._wrapped(), len(under) - 2
        top = max(0, min(self._top, len(rows) - page))
        below = len(rows) - top - page
        foot = f"{below} more below" if below > 0 else ""
        return box(rows[top : top + page], width, len(under), self.title, foot=foot, active=True)
