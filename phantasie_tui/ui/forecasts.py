"""The forecast that appears by itself, worked out in the background."""

from collections.abc import Callable

from textual.worker import Worker

from ..rules.campaign import Campaign
from ..rules.progress import Stopped
from ..rules.refusal import Refusal
from .background import Background

_FIGHTERS_TIMES_FIGHTS = 10_000
_MOST_FIGHTS = 1000


class Outlook:
    """`text` is the last forecast that was finished. A subject is whatever the fight is made from."""

    def __init__(self, background: Background) -> None:
        self.text = ""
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
            playing = running.playing(campaign, fights, fresh)
            self.text = forecasts.in_brief(running.complete(playing, lambda *_: self._background.give_way()))
        except Stopped:
            pass
        except Refusal:  # there is no fight to forecast
            self.text = ""
