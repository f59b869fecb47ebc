"""A place in a list, and the part of the list that is in sight."""

from ..keys.actions import CursorMove


def distance(how: CursorMove, page: int, length: int) -> int:
    """Return how many lines a move goes down a list."""
    return {"up": -1, "down": 1, "page_up": -page, "page_down": page, "first": -length, "last": length}[how]


class Cursor:
    def __init__(self) -> None:
        self.at = 0
        self._top = 0
        self._page = 10

    def within(self, length: int) -> int:
        self.at = max(0, min(self.at, length - 1))
        return self.at

    def move(self, how: CursorMove, length: int) -> None:
        self.at = self.within(length) + distance(how, self._page, length)
        self.within(length)

    def window(self, length: int, height: int) -> range:
        """Return the lines in sight. It scrolls half a page at a time, since scrolling repaints every row."""
        self._page = height = max(1, height)
        if not self._top <= self.within(length) < self._top + height:
            self._top = self.at - height // 2
        self._top = max(0, min(self._top, length - height))
        return range(self._top, min(length, self._top + height))

    def tag(self, length: int, height: int) -> str:
        return f"{self.within(length) + 1} of {length}" if length > height else ""
