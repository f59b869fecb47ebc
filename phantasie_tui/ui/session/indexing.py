"""Building the search's index in a worker, where a large campaign would keep a key waiting."""

import asyncio
from collections.abc import Callable

from ...referee import Referee
from ...rules.model.refusal import Refusal
from .background import Background


class Indexing:
    def __init__(self, referee: Referee, background: Background, refuse: Callable[[str], None]) -> None:
        self._referee, self._background, self._refuse = referee, background, refuse
        self._is_under_way = False
        self.when_done: Callable[[], object] = lambda: None  # set by whatever last went without the index

    def start(self) -> None:
        from ... import workers  # which the first frame does without
        from ...story import search

        if self._is_under_way:
            return
        self._is_under_way = True
        referee, campaign, loop = self._referee, self._referee.campaign, asyncio.get_running_loop()
        task = workers.Task(search.built_index, referee.root, referee.store.folder.detached())

        def wait() -> None:
            failure = ""
            try:
                search.adopt_index(referee, task.result(lambda *_: None), campaign)
            except Refusal as refusal:
                failure = str(refusal)
            loop.call_soon_threadsafe(self._ended, failure)

        self._background.start(wait, task.stop)

    def _ended(self, failure: str) -> None:
        self._is_under_way = False
        if failure:
            self._refuse(failure)
        else:
            self.when_done()
