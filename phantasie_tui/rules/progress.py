"""How a long job says how far it has come, and how it is stopped."""

from collections.abc import Callable
from contextvars import ContextVar

from .refusal import Refusal

# What is being done, how much of it is, and of how much. It is called every few milliseconds, and may raise Stopped.
Progress = Callable[[str, int, int], None]


class Stopped(Refusal):
    def __init__(self) -> None:
        super().__init__("Stopped. Nothing has changed")


def unwatched(what: str, done: int, total: int) -> None:
    """Take no notice of progress."""


# Called often during a long search. A thread that works beside the keys sets it, to wait there while one is answered.
stand_aside: ContextVar[Callable[[], object]] = ContextVar("stand_aside", default=lambda: None)
