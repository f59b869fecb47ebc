"""The Textual app. It passes keys to the console, paints its rows, and gives it the pauses between keys."""

import asyncio
import contextlib
import os
import time
from collections.abc import Callable

from textual import events
from textual.app import App, ComposeResult

from ..drawing.rows import clip
from ..referee import Referee
from .config import THEMES, Config
from .console import Console
from .terminal.keyboard import Keyboard, name_of
from .terminal.outside import OutsideEdit
from .widgets.canvas import Canvas, Seam

PAUSE = 0.4  # seconds without a key, after which typing is saved and forecasts are worked out
_SLICE = 0.001  # seconds of work in a pause, between looks for a key
WATCH_EVERY = 0.5  # seconds between looks at the files

Serving = Callable[[Referee, Callable[[str], None]], contextlib.AbstractAsyncContextManager[None]]


class PhantasieApp(App[None], inherit_bindings=False):
    TITLE = "Phantasie"
    CSS_PATH = "console.tcss"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None

    def __init__(self, referee: Referee, config: Config, serving: Serving | None = None) -> None:
        super().__init__(driver_class=Keyboard)
        self.theme = config.theme
        self.crash: Exception | None = None
        self.desk = Console(referee, config, self)
        self._canvas = Canvas(self.desk.draw)
        self._serving = serving
        self._pause: asyncio.Task[None] | None = None
        self._progress_shown = 0.0
        referee.watched, referee.progress = True, self._show_progress

    def compose(self) -> ComposeResult:
        yield from (Seam(id="second-quarter"), Seam(id="last-quarter"), self._canvas)

    def on_ready(self) -> None:
        self.run_worker(self._watch())
        self._after_change()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste):
            if not self._exit:
                self.desk.size = self.size
                if isinstance(event, events.Key):
                    self.desk.key(name_of(event))
                else:
                    self.desk.paste(event.text)
                if self.desk.outside:
                    await self._edit_outside(self.desk.outside)
                self._after_change()
        elif not isinstance(event, events.AppBlur | events.AppFocus):  # which would repaint everything
            await super().on_event(event)

    async def _edit_outside(self, edit: OutsideEdit) -> None:
        """Later keys wait for the editor, but the loop does not, so the players' views go on."""
        with self.suspend():
            status = await edit.run()
        self.desk.back_from_editor(status)

    def _after_change(self) -> None:
        self._canvas.redraw()
        if self._progress_shown:
            self._progress_shown = 0
            self._canvas.refresh()
        if self._pause:
            self._pause.cancel()
        self._pause = asyncio.create_task(self._use_pause())

    async def _use_pause(self) -> None:
        await asyncio.sleep(PAUSE)
        try:
            rested = time.monotonic()
            for _ in self.desk.idle():
                if time.monotonic() - rested > _SLICE:
                    await asyncio.sleep(_SLICE)  # a real sleep, so that the keyboard's thread gets the interpreter
                    rested = time.monotonic()
            self._canvas.redraw()
        except Exception as error:
            self._handle_exception(error)

    async def _watch(self) -> None:
        """For as long as the console runs: serve the players, and pick up files that are edited by hand."""
        referee = self.desk.referee
        working_folder = "."
        with contextlib.suppress(OSError):
            working_folder = os.getcwd()
        async with self._serving(referee, self._hear) if self._serving else contextlib.nullcontext():
            while True:
                started = time.monotonic()
                stamps = await asyncio.to_thread(referee.scan)
                spent = time.monotonic() - started
                if referee.follow_folder():
                    with contextlib.suppress(OSError):
                        os.chdir(working_folder)  # it may have been replaced too
                    self.desk.folder_replaced()
                    self._after_change()
                if referee.differs_from(stamps):
                    self.desk.reload()
                    self._after_change()
                await asyncio.sleep(max(WATCH_EVERY, min(2, 40 * spent)))  # a large campaign is looked at less often

    def _hear(self, line: str) -> None:
        self.desk.hear(line)
        self._canvas.redraw()

    def _show_progress(self, what: str, done: int, total: int) -> None:
        """A step runs to its end before anything else does, painting included, so this writes past Textual."""
        if self._driver and time.monotonic() - self._progress_shown > 0.1:
            self._progress_shown = time.monotonic()
            line = clip(f"{what}: {done:,} of {total:,}", max(1, self.size.width))
            self._driver.write(f"\x1b[H\x1b[0;7m{line}\x1b[0m")
            self._driver.flush()

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print a traceback. The launcher writes a report instead."""
        self.crash = self.crash or error
        super()._handle_exception(error)
        self._exit_renderables.clear()

    # What the console asks of its terminal

    def leave(self) -> None:
        self.exit()

    def switch_theme(self) -> None:
        self.theme = THEMES["light" if self.theme == THEMES["dark"] else "dark"]
