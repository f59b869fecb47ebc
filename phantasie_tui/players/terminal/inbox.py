"""A player's place in the whispers that wait for him. One is read only once its last row has been on his screen."""

from collections.abc import Sequence
from typing import NamedTuple

from ...drawing.rows import Row
from ...visibility.shown import Whisper
from .parts import paragraphs


class _Place(NamedTuple):
    """So many rows into a whisper, as it is wrapped at one width."""

    whisper: Whisper
    width: int
    rows: int


class Inbox:
    def __init__(self) -> None:
        self.read: set[str] = set()  # ids, until the console stops sending them
        self._begun: _Place | None = None
        self._whole_in_sight: list[str] = []
        self._part_in_sight: _Place | None = None

    def page(self, whispers: Sequence[Whisper], width: int, height: int) -> tuple[tuple[Row, ...], bool]:
        """Return the rows to show and whether more follow, and note what is then in sight."""
        shown: list[Row] = []
        self._whole_in_sight, self._part_in_sight = [], None
        for whisper in (whisper for whisper in whispers if whisper.id not in self.read):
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
        self.read.update(finished)
        if finished or self._part_in_sight:
            self._begun = self._part_in_sight
        self._part_in_sight = None
        return finished
