"""Threads, and the rest of the story."""

from .happening import Happening


class ThreadOpened(Happening, frozen=True):
    name: str
    due: int | None
    worth: int
    was_open: bool = False  # so only its terms have changed


class ThreadResolved(Happening, frozen=True):
    name: str
    failed: bool
    paid_before: bool = False


class ThreadDue(Happening, frozen=True):
    name: str
    clock: int


class Adjourned(Happening, frozen=True):
    entry: str


StoryEvent = Adjourned | ThreadOpened | ThreadResolved | ThreadDue
