"""Something that lies over a screen and takes its keys: a picker, a prompt, a page to read."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from ...drawing.rows import Row, box, over
from ..drafts import Draft

if TYPE_CHECKING:
    from ..console import Console

CANCEL = ("escape", "ctrl+g", "ctrl+c")


class Layer:
    holds_prose = False  # Esc with f, b or Backspace is then a word move, as some terminals send it
    draft_kind = "line"

    def __init__(self, console: Console) -> None:
        self.console = console

    def open(self) -> None:
        self.console.layers.append(self)

    def close(self) -> None:
        if self in self.console.layers:
            self.console.layers.remove(self)

    def key(self, key: str) -> None:
        """Take a key to its end."""

    def paste(self, text: str) -> None:
        """Pasted text is text. Where none can be typed, it does nothing."""

    def help(self) -> str:
        """The top line."""
        return ""

    def hints(self) -> list[tuple[str, str]]:
        """The action bar."""
        return [("Esc", "Back")]

    def draw(self, under: list[Row], width: int) -> list[Row]:
        """The body of the screen, with this layer on it."""
        return under

    def foot(self, width: int) -> tuple[Row, Row] | None:
        """The last two rows, if it takes them over."""
        return None

    def idle(self) -> Iterator[None]:
        """Work for a pause in the keys, in small pieces."""
        yield from ()

    def flush(self) -> None:
        """Save prose that has been typed, or else keep it in a draft."""

    def typed(self) -> str:
        """A line that has been typed and not yet entered."""
        return ""

    def put_away(self) -> Path | None:
        """See to the typing, because the process is about to end. Returns the draft that holds any of it."""
        text = self.typed()
        return Draft(self.console.referee.root, self.draft_kind).keep(text) if text.strip() else None


def centred(under: list[Row], width: int, rows: list[Row], inner: int, title: str, tag: str = "") -> list[Row]:
    """A box of rows, so wide inside, over the middle of the body."""
    outer, height = min(width, inner + 2), min(len(under), len(rows) + 2)
    return over(
        under, box(rows, outer, height, title, tag, active=True), (width - outer) // 2, min(1, len(under) - height)
    )
