"""The forecast that appears by itself, worked out in the background."""

import time
from collections.abc import Callable, Sequence

from rich.cells import cell_len
from textual.worker import Worker

from ..rules.campaign import Campaign
from ..rules.progress import Stopped
from ..rules.refusal import Refusal
from .background import Background

_FIGHTERS_TIMES_FIGHTS = 10_000
_MOST_FIGHTS = 1000
REAL_FIGHTS = 200
_FEWEST_FIGHTS = 10  # behind a figure that is shown early: one lost fight would read as hopeless
_WIDE_MARGIN = 0.07  # above this a final figure is rough. REAL_FIGHTS fights never leave a margin so wide
_FIRST_FIGURE, _BETTER_FIGURE = 0.3, 1.0  # seconds


def fitting(wordings: Sequence[str], room: int) -> str:
    """Return the first wording that is not cut off, or else the last."""
    return next((each for each in wordings if cell_len(each) <= room), wordings[-1] if wordings else "")


class LiveForecast:
    """A forecast that gets better as it goes. `wordings` say its latest figure, the longest first.

    Its subject is the values that the fight is made from. They are compared by identity, to tell when it is stale.
    """

    def __init__(self, background: Background) -> None:
        self.wordings: tuple[str, ...] = ()
        self._background = background
        self._subject: tuple[object, ...] = ()
        self._worker: Worker[None] | None = None

    def is_for(self, *subject: object) -> bool:
        return len(subject) == len(self._subject) and all(a is b for a, b in zip(subject, self._subject, strict=True))

    def start(self, fight: Callable[[], Campaign], *subject: object, fresh: bool = False) -> None:
        """Begin on the subject, unless it is in hand already."""
        if not self.is_for(*subject):
            self.cancel()
            self._subject = subject
            self._worker = self._background.start(lambda: self._work(fight, fresh))

    def cancel(self) -> None:
        if self._worker:
            self._worker.cancel()
        self._worker, self._subject = None, ()

    def _work(self, fight: Callable[[], Campaign], fresh: bool) -> None:
        from ..forecast import running
        from ..text import forecasts

        try:
            campaign = fight()
            fights = max(1, min(_MOST_FIGHTS, _FIGHTERS_TIMES_FIGHTS // max(1, len(campaign.seats))))
            show_at = time.monotonic() + _FIRST_FIGURE
            for forecast in running.playing(campaign, fights, fresh, self._give_way, min(fights, REAL_FIGHTS)):
                if time.monotonic() >= show_at and forecast.fights >= _FEWEST_FIGHTS:
                    self._show(forecasts.at_a_glance(forecast, rough=True))
                    show_at = time.monotonic() + _BETTER_FIGURE
            self._show(forecasts.at_a_glance(forecast, rough=forecast.margin > _WIDE_MARGIN))
        except Stopped:
            pass
        except Refusal:  # there is no fight to forecast
            self.wordings = ()

    def _give_way(self, *_: object) -> None:
        self._background.give_way()

    def _show(self, wordings: tuple[str, ...]) -> None:
        self._background.give_way()  # which stops here if the table has changed
        if wordings != self.wordings:
            self.wordings = wordings
            self._background.changed()
