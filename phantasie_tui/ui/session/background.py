"""Work that goes on beside the keys. It is done in other processes, and a thread here only waits for them."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from textual.app import App
from textual.worker import Worker, get_current_worker

from ...referee import Referee
from ...rules.model.refusal import Refusal

if TYPE_CHECKING:  # the commands are imported when the first is run
    from ...commands.language.registry import Command
    from ...rehearsing import Rehearsal

_BETWEEN_PIECES = 0.005  # seconds


class _Cancelled(Exception):
    pass


class Background:
    """Starts the threads. `changed` brings the screen up to date, and any thread may call it."""

    def __init__(self, app: App[None], changed: Callable[[], object]) -> None:
        self._app, self.changed = app, changed

    def start(self, wait: Callable[[], object], stop: Callable[[], object] = lambda: None) -> Worker[None]:
        """Call `wait` in a thread. `stop` is called at its end, or sooner if it is cancelled or the app ends."""

        async def in_thread() -> None:
            try:
                with contextlib.suppress(_Cancelled):
                    await asyncio.to_thread(wait)
            finally:
                stop()
            await asyncio.sleep(0)  # what the thread left for the loop comes first, even if it ended at once
            self.changed()

        return self._app.run_worker(in_thread, group="background")

    def prepare(self, pieces: Iterable[object]) -> None:
        """Work something out ahead of its key, a short piece at a time, with room for keys between the pieces.

        A thread would not do: a key would wait its turn for the interpreter after each of its system calls.
        """

        async def piece_by_piece() -> None:
            for _ in pieces:
                await asyncio.sleep(_BETWEEN_PIECES)

        _: Worker[None] = self._app.run_worker(piece_by_piece, group="background")

    def end_if_cancelled(self) -> None:
        """Leave the thread's `wait`, if its worker has been cancelled."""
        if get_current_worker().is_cancelled:
            raise _Cancelled


class Job:
    """A slow command that is being rehearsed. Nothing changes until `deliver`, which belongs to the app's thread."""

    def __init__(
        self,
        background: Background,
        referee: Referee,
        text: str,
        done: Callable[[Rehearsal], object],
        refused: Callable[[Refusal], object],
    ) -> None:
        from ... import rehearsing, workers

        known = referee.command_in(text)
        assert known and known.slow
        self.command: Command = known
        self.slow = known.slow
        self.status = "Working"
        self.keys_of_result: tuple[str, ...] = ()  # typed ahead, they mean the result and nothing else
        self.started = time.monotonic()
        self.ended = asyncio.Event()
        self._background, self._referee, self._done, self._refused = background, referee, done, refused
        self._loop = asyncio.get_running_loop()
        self._began = rehearsing.bookmark(referee)
        given = referee.root, referee.store.folder.detached(), text, referee.connected()
        self._task = workers.Task(rehearsing.rehearse, *given)
        self._result: Rehearsal | Refusal
        background.start(self._wait, self.stop)

    def _wait(self) -> None:
        try:
            self._result = self._task.result(self._progress)
        except Refusal as refusal:
            self._result = refusal
        self._loop.call_soon_threadsafe(self.ended.set)

    def _progress(self, what: str, done: int, total: int) -> None:
        self.status = f"{what}: {done:,} of {total:,}" if total > 1 else what
        self._background.changed()

    def stop(self) -> None:
        self._task.stop()

    def deliver(self) -> None:
        """Hand on the rehearsal, or raise its refusal."""
        from ...rehearsing import received

        try:
            rehearsal = received(self._referee, self._result, self._began)
        except Refusal as refusal:
            self._refused(refusal)
            raise
        self._done(rehearsal)
