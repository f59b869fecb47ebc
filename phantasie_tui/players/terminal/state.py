"""All that one player's terminal shows, and how far he has read in his whispers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...drawing.grid import Window
from ...drawing.rows import Row
from ...terminal.edit_buffer import EditBuffer
from ...visibility.view_types import Whisper
from .. import limits
from ..flow.player import Player
from ..net.codes import login_of
from .parts import paragraphs


class _Place(NamedTuple):
    """So many rows into a whisper, as it is wrapped at one width."""

    whisper: Whisper
    width: int
    rows: int


class Inbox:
    """The whispers that wait for a player. One is read only once its last row has been on his screen."""

    def __init__(self) -> None:
        self._begun: _Place | None = None
        self._whole_in_sight: list[str] = []
        self._part_in_sight: _Place | None = None

    def page(self, whispers: Sequence[Whisper], width: int, height: int) -> tuple[tuple[Row, ...], bool]:
        """Return the rows to show and whether more follow, and note what is then in sight."""
        shown: list[Row] = []
        self._whole_in_sight, self._part_in_sight = [], None
        for whisper in whispers:
            every = paragraphs(whisper.text, "whisper", width, "  ")
            start = self._begun.rows if self._begun and self._begun[:2] == (whisper, width) else 0
            if len(shown) + len(every) - start > height:
                if not shown:  # it is longer than a page
                    shown += every[start : start + height]
                    self._part_in_sight = _Place(whisper, width, start + height)
                return tuple(shown), True
            shown += every[start:]
            self._whole_in_sight.append(whisper.id)
        return tuple(shown), False

    @property
    def in_sight(self) -> bool:
        return bool(self._whole_in_sight or self._part_in_sight)

    def turn_page(self) -> tuple[str, ...]:
        """Put away what is in sight. Returns the ids of the whispers that this finishes."""
        finished, self._whole_in_sight = tuple(self._whole_in_sight), []
        if finished or self._part_in_sight:
            self._begun = self._part_in_sight
        self._part_in_sight = None
        return finished


@dataclass
class ScreenState(Player):
    line: EditBuffer = field(default_factory=lambda: EditBuffer(most=limits.LINE))
    scroll: int = 0  # rows down from the top of a page, or below 0 up from the end of the log
    pan: int = 0  # cells to the right, on the Grid and Map pages
    window: Window = field(default_factory=Window)
    inbox: Inbox = field(default_factory=Inbox)
    q_quits: bool = False  # on the referee's own machine, where coming back costs nothing

    def show(self, page: str) -> None:
        super().show(page)
        self.scroll = self.pan = 0

    def rename(self, name: str) -> None:
        super().rename(name)
        self.notice += f" Next time, join as {login_of(name)}."

    def turn_page(self, by: int) -> None:
        at = self.pages.index(self.page) if self.page in self.pages else 0
        self.show(self.pages[(at + by) % len(self.pages)])
