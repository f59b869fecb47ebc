"""The referee's seat at the real app, with no terminal: keys go in, and what is painted is read as text."""

import asyncio
import contextvars
import re

from rich.cells import split_graphemes
from textual import events
from textual._context import visible_screen_stack

from phantasie_tui.rules.figures.bodies import body_of
from phantasie_tui.ui.app.console import PhantasieApp
from phantasie_tui.ui.keys.bindings import binding_key
from phantasie_tui.ui.keys.config import Config
from tests.support.idle import fall_idle
from tests.ui import textual_once

textual_once.install()

_NARROW = r"[ -~─-▟·]*"
SEATED = []  # closed after each test


def keys_of(typing):
    """Each character is a key. A named one is written <enter>, and a newline is Enter too."""
    names = {" ": "space", "\n": "enter", "\t": "tab"}
    return [named or names.get(key, key) for named, key in re.findall(r"<([a-z][a-z0-9+]+)>|(.)", typing, re.DOTALL)]


def key_event(key):
    return events.Key(binding_key(key), key if len(key) == 1 else None)


class Glass:
    """As much of a terminal as Textual's painting needs. pyte, which reads the real console's, is far slower."""

    def __init__(self, width, height):
        self._rows = [[" "] * width for _ in range(height)]

    def feed(self, sent):
        x = y = 0
        for row, column, text in re.findall(
            r"\x1b\[(\d+);(\d+)H|(\n|[^\n\x1b]+|\x1b)", re.sub(r"\x1b\[[\d;]*m", "", sent)
        ):
            if row:
                x, y = int(column) - 1, int(row) - 1
            elif text == "\n":
                x, y = 0, y + 1
            else:
                assert not re.search(r"[\x00-\x1f\x7f-\x9f]", text), f"A control character was sent: {text!r}"
                x = self._write(text, x, y)

    def _write(self, text, x, y):
        cells, row = text, self._rows[y]
        if not re.fullmatch(_NARROW, text):
            cells = [cell for a, b, width in split_graphemes(text)[0] for cell in (text[a:b], "")[:width]]
        end = x + len(cells)
        assert end <= len(row), f"Row {y} runs off the screen: {text!r}"
        # What is left of a wide character is blanked when half of it is overwritten.
        if cells and row[x] == "":
            row[x - 1] = " "
        if row[end : end + 1] == [""]:
            row[end] = " "
        row[x:end] = cells
        return end

    @property
    def lines(self):
        return ["".join(row) for row in self._rows]


class UnhurriedApp(PhantasieApp):
    """Its pauses come when a test says so, and never by the clock."""

    def restart_pause_timer(self):
        pass

    async def _watch(self):
        """A test reloads the files itself."""


async def _keys_taken(app):
    """The app takes its messages in order, and a key may be waiting for a job."""
    is_through = asyncio.Event()
    app.call_later(is_through.set)
    await fall_idle()
    while not is_through.is_set() and app.return_code is None and not app.crash:
        await asyncio.sleep(0.001)


async def come_to_rest(pilot, workers=True):
    """Wait until the workers have ended and every message and paint is through. Nothing is redrawn from here."""
    app = pilot.app
    for _ in range(100):
        await _keys_taken(app)
        if not app.screen_stack or app.return_code is not None:
            break
        screen = app.screen
        screen._on_timer_update()  # which paints, and would come in a sixtieth of a second
        await fall_idle()
        working = [worker for worker in app.workers if workers and worker.group == "background"]
        is_due = screen._dirty_widgets or screen._repaint_required or screen._layout_required or screen._callbacks
        if working:
            await asyncio.gather(*(worker.wait() for worker in working), return_exceptions=True)
        elif not is_due and screen is app.screen and not app.message_queue_size:
            break


class SeatedApp(UnhurriedApp):
    """What it would send to a terminal is kept, so that a cell that is not repainted shows."""

    def __init__(self, game, config):
        super().__init__(game, config)
        self.sent = []
        self.glass_size = None  # once it has been resized
        self.editor = lambda file: file.write_text(file.read_text() + " (edited outside)") and 0

    async def edit_outside(self, edit):
        return self.editor(edit.file)

    def _display(self, screen, renderable):
        is_of_an_old_size = self.glass_size not in (None, screen.outer_size)
        if renderable is not None and not self._batch_count and not is_of_an_old_size:
            self.sent.append(renderable)


class SkippingLoop(asyncio.SelectorEventLoop):
    """Its clock can be moved on, so that a timer is not waited for."""

    skipped = 0.0

    def time(self):
        return super().time() + self.skipped


class Seat:
    def __init__(self, game, config=None, size=(80, 24)):
        self.game, self.size = game, size
        self.app = SeatedApp(game, Config(config))
        self.session = self.app.session
        self._glass = Glass(*size)
        self._loop, self._context = SkippingLoop(), contextvars.copy_context()
        self._running = self.app.run_test(size=size)
        self.pilot = self._await(self._running.__aenter__())
        SEATED.append(self)
        self.wait()

    def _await(self, work):
        return self._loop.run_until_complete(self._loop.create_task(work, context=self._context))

    def close(self):
        try:
            self._await(self._running.__aexit__(None, None, None))
        finally:
            self._loop.run_until_complete(self._loop.shutdown_default_executor())
            self._loop.close()

    def wait(self, workers=True):
        self._await(come_to_rest(self.pilot, workers))
        self.game.store.finish_writing(wait=True)
        if self.app.crash:
            raise self.app.crash

    def send(self, keys, workers=False):
        """Send keys as one burst. Without `workers`, do not wait for any job that they start."""
        for key in keys:
            self.app.post_message(key_event(key))
        self.wait(workers)

    def press(self, typing):
        self.send(keys_of(typing), workers=True)

    def type(self, typing):
        self.press(typing)
        return self.text

    def paste(self, text):
        self.app.post_message(events.Paste(text))
        self.wait()
        return self.text

    def pause(self):
        self.app.call_later(self.app.use_pause)
        self.wait()
        return self.text

    def skip(self, seconds):
        """Bring the loop's timers so much nearer."""
        self._loop.skipped += seconds
        self.wait(workers=False)

    def reload(self):
        self.session.reload()
        self.app.changed()
        self.wait()

    def resize(self, size):
        if size != self.size:
            self.app.sent.clear()
            self._glass, self.app.glass_size = Glass(*size), size
        self.size = size
        self._await(self.pilot.resize_terminal(*size))
        while self.screen.outer_size != size:
            self.skip(0.01)
        self.wait(workers=False)

    @property
    def screen(self):
        return self.app.screen

    @property
    def lines(self):
        self._glass.feed("".join(update.render_segments(self.app.console) for update in self.app.sent))
        self.app.sent.clear()
        return self._glass.lines

    @property
    def lines_afresh(self):
        """The screen as a full repaint would leave it."""

        def render():
            visible_screen_stack.set(self.app._background_screens)  # what shows round a form
            return [strip.text for strip in self.screen._compositor.render_strips()]

        return self._context.run(render)

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def top(self):
        return self.lines[0]

    def who(self, name):
        return self.game.campaign.individuals[name]

    def body(self, name):
        return body_of(self.game.campaign, name)

    def carried(self, name):
        return {item.name: item.count for item in self.who(name).inventory}

    @property
    def last_command(self):
        return self.game.recent[-1].label
