"""A forecast that is worked out in the pauses between keys."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ..forecast import running
from ..rules.campaign import Campaign
from ..rules.forecast import Forecast
from ..rules.lists import seated
from ..rules.refusal import Refusal
from ..text import forecasts

_FIGHTERS_TIMES_FIGHTS = 10_000
_MOST_FIGHTERS = 40  # one fight of more would keep a key waiting, so they are forecast only when asked


class Outlook:
    """`text` is the last forecast that was finished. Work that a key interrupts is taken up again."""

    def __init__(self) -> None:
        self.text = ""
        self._for: tuple[object, ...] = ()
        self._running: Iterator[Forecast] = iter(())
        self._latest: Forecast | None = None

    def is_for(self, *subject: object) -> bool:
        return len(subject) == len(self._for) and all(a is b for a, b in zip(subject, self._for, strict=True))

    def work(self, fight: Callable[[], Campaign], *subject: object, fresh: bool = False) -> Iterator[None]:
        try:
            if not self.is_for(*subject):
                self._for, self._latest, self._running = subject, None, iter(())
                campaign = fight()
                fights = min(1000, _FIGHTERS_TIMES_FIGHTS // max(1, len(campaign.seats)))
                if sum(body.alive for body in seated(campaign)) <= _MOST_FIGHTERS:
                    self._running = running.playing(campaign, fights, fresh)
            for forecast in self._running:
                self._latest = forecast
                yield
        except Refusal:  # there is no fight to forecast
            self._latest = None
        self.text = forecasts.in_brief(self._latest) if self._latest else ""
