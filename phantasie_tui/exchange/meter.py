"""Reporting an import's progress from inside its loops, which is also where it can be stopped."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from ..rules.progress import Progress, Stopped, unwatched

T = TypeVar("T")

_ITEMS_BETWEEN_REPORTS = 50  # a line or a record takes some tens of microseconds


class _Unwinding(Exception):
    """Stands in for Stopped, which is a Refusal, and so would be caught and listed as a fault of some file."""


class Meter:
    """Use it in a `with` block, out of which a stop comes as Stopped."""

    def __init__(self, progress: Progress = unwatched) -> None:
        self.share = 0.0  # of the present part of the work
        self._progress = progress
        self._what, self._done, self._total, self._part = "", 0, 1, 0
        self._items = 0

    def __enter__(self) -> "Meter":
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, _Unwinding):
            raise Stopped from None

    def begin(self, what: str, done: int = 0, total: int = 1, part: int = 0) -> None:
        """Report a new piece of work, which takes `done` forward by `part` as `share` goes from 0 to 1."""
        self._what, self._done, self._total, self._part, self.share = what, done, total, part, 0.0
        self.report()

    def report(self) -> None:
        self._items = 0
        try:
            self._progress(self._what, self._done + int(self.share * self._part), self._total)
        except Stopped:
            raise _Unwinding from None

    def tick(self) -> None:
        """Count one small piece of work, and report after every few."""
        self._items += 1
        if self._items >= _ITEMS_BETWEEN_REPORTS:
            self.report()

    def each(self, items: Iterable[T]) -> Iterator[T]:
        """Yield the items, and report after every few. Short loops add up."""
        for item in items:
            self._items += 1
            if self._items >= _ITEMS_BETWEEN_REPORTS:
                self.report()
            yield item
