"""Rows as a terminal's escape sequences, in its own sixteen colours."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, Self

from rich.color import ColorSystem
from rich.style import Style

from ...drawing.glyphs import locale_encoding, to_ascii
from ...drawing.rows import Row

ENTER = "\x1b[?1049h\x1b[?7l\x1b[?25l\x1b[?2004h"  # the other screen: no wrapping, no cursor, pastes marked
LEAVE = "\x1b[?2004l\x1b[0m\x1b[?25h\x1b[?7h\x1b[?1049l"
_HIDE_CURSOR, _SHOW_CURSOR, _CLEAR = "\x1b[?25l", "\x1b[?25h", "\x1b[2J"

STYLES = {
    # The looks that the console has too
    "": "none",
    "dim": "dim",
    "frame": "blue",
    "strong": "bold",
    "key": "bold yellow",
    "cursor": "reverse",
    "good": "green",
    "warning": "yellow",
    "bad": "red",
    # The grid's
    "friend-strong": "bold cyan",
    "friend-hurt": "bold underline cyan",
    "foe-strong": "bold red",
    "danger": "bold red",
    "secret": "italic magenta",
    "foe-hurt": "bold underline red",
    "lit": "bold yellow",
    "caught": "bold reverse red",
    # The tones of the log's lines
    "heading": "bold cyan",
    "said": "bold yellow",
    "private": "italic magenta",
    "roll": "cyan",
    # The players' own
    "air": "italic",
    "alert": "bold reverse yellow",
    "banner": "bold reverse",
    "dire": "bold red",
    "whisper": "bold magenta",
}


class Display(NamedTuple):
    """What a terminal can show."""

    colour: bool = True
    encoding: str = "utf-8"

    @classmethod
    def of(cls, environment: Mapping[str, str]) -> Self:
        """Return what TERM, NO_COLOR and the locale say of a terminal."""
        if re.fullmatch(r"vt\d+", environment.get("TERM", "")):
            return cls(colour=False, encoding="ascii")
        return cls(not environment.get("NO_COLOR"), locale_encoding(environment))


@lru_cache(maxsize=4096)
def _as_ansi(row: Row, display: Display) -> str:
    pieces = []
    for text, look in row:
        style = Style.parse(STYLES[look])
        style = style if display.colour else style.without_color
        pieces.append(style.render(to_ascii(text, display.encoding), color_system=ColorSystem.STANDARD))
    return "".join(pieces)


class Painter:
    """Remembers what is on one screen, so that only the rows that change are sent."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self._rows: list[Row] = []
        self._cursor: tuple[int, int] | None = None

    def forget(self) -> None:
        """Make the next painting a whole one."""
        self._rows = []

    def changes(self, rows: list[Row], cursor: tuple[int, int] | None) -> str:
        """Return what to write to show these rows, with the cursor at a column and row. It may be nothing."""
        old, old_cursor = self._rows, self._cursor
        if (rows, cursor) == (old, old_cursor):
            return ""
        self._rows, self._cursor = rows, cursor
        changed = [(y, row) for y, row in enumerate(rows) if not old or row != old[y]]
        lines = "".join(f"\x1b[{y + 1};1H{_as_ansi(row, self._display)}" for y, row in changed)
        placing = f"\x1b[{cursor[1] + 1};{cursor[0] + 1}H{_SHOW_CURSOR}" if cursor else ""
        return _HIDE_CURSOR + ("" if old else _CLEAR) + lines + placing
