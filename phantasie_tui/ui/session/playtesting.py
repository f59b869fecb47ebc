"""The console's playtest, which other processes play beside the keys. Its figures last until the campaign changes."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING

from textual.worker import Worker

from ...referee import Referee
from ...rules.model.campaign import Campaign
from ...rules.model.refusal import Refusal
from .background import Background

if TYPE_CHECKING:  # the first frame does without these
    from ...playtest.running import Plan
    from ...playtest.summary import Summary

_DRAW_EVERY = 0.2  # seconds


class Playtesting:
    def __init__(self, referee: Referee, background: Background, refuse: Callable[[str], None]) -> None:
        self._referee, self._background, self._refuse = referee, background, refuse
        self._subject: Campaign | None = None
        self._plan: Plan | None = None
        self._summary: Summary | None = None
        self._worker: Worker[None] | None = None
        self.first_run = ""  # how it stands, until there is a summary
        self.when_done: Callable[[], object] = lambda: None  # called from a thread

    @property
    def plan(self) -> Plan | None:
        """What is being played, or has been, unless the campaign has changed since."""
        return self._plan if self._subject is self._referee.campaign else None

    @property
    def summary(self) -> Summary | None:
        return self._summary if self.plan else None

    @property
    def is_running(self) -> bool:
        return bool(self.plan and self._worker)

    def start(self, plan: Plan, so_far: Summary | None = None) -> None:
        self.stop()
        self._subject, self._plan, self._summary = self._referee.campaign, plan, so_far
        self.first_run = ""
        stopped = threading.Event()
        self._worker = self._background.start(lambda: self._wait(plan, so_far, stopped), stopped.set)

    def stop(self) -> None:
        """Play no more runs, and keep the figures so far."""
        if self._worker:
            self._worker.cancel()
        self._worker = None

    def _wait(self, plan: Plan, so_far: Summary | None, stopped: threading.Event) -> None:
        try:
            self._follow(plan, so_far, stopped)
        except Refusal as refusal:
            self._background.end_if_cancelled()
            self._worker = None
            self._refuse(str(refusal))

    def _follow(self, plan: Plan, so_far: Summary | None, stopped: threading.Event) -> None:
        from ...playtest.running import playing

        def note_first_run(what: str, done: int, total: int) -> None:
            if stopped.is_set():  # a long first run would go on to its end, and quitting would wait for it
                raise Refusal("The playtest has been stopped")
            if self._plan is plan and self._worker:
                self.first_run = what
                self._background.changed()

        due = 0.0
        with closing(playing(plan, so_far, here_too=False, first_run=note_first_run)) as summaries:
            for summary in summaries:
                self._background.end_if_cancelled()
                if self.plan is not plan:
                    return
                self._summary = summary
                if time.monotonic() >= due:
                    due = time.monotonic() + _DRAW_EVERY
                    self._background.changed()
        self._worker = None
        self.when_done()
