"""The referee's seat at the real app, with no terminal: keys go in, and what is painted is read as text."""

import asyncio
import contextvars
import re

import pyte
from rich.cells import cell_len
from textual import events
from textual._context import visible_screen_stack

from phantasie_tui.rules.individuals import body_of
from phantasie_tui.ui.app import PhantasieApp
from phantasie_tui.ui.bindings import binding_key
from phantasie_tui.ui.config import Config

SEATED = []  # closed after each test


def keys_of(typing):
    """Each character is a key. A named one is written <enter>, and a newline is Enter too."""
    names = {" ": "space", "\n": "enter", "\t": "tab"}
    return [named or names.get(key, key) for named, key in re.findall(r"<([a-z][a-z0-9+]+)>|(.)", typing, re.DOTALL)]


def as_shown(cells):
    """A terminal blanks what is left of a wide character when half of it is overwritten. pyte does not."""
    shown = []
    for before, cell, after in zip([" ", *cells], cells, [*cells[1:], ""], strict=False):
        is_half = (cell == "" and cell_len(before) < 2) or (after != "" and not cell.isascii() and cell_len(cell) == 2)
        shown.append(" " if is_half else cell)
    return "".join(shown)


class UnhurriedApp(PhantasieApp):
    """Its pauses come when a test says so, and never by the clock."""

    def restart_pause_timer(self):
        pass


async def come_to_rest(pilot, workers=True):
    """Wait until the workers have ended and every message and paint is through. Nothing is redrawn from here."""
    app, was_still = pilot.app, False
    for _ in range(100):
        await pilot.pause(0)
        working = [worker for worker in app.workers if workers and worker.group == "background"]
        nodes = [app, *(node for screen in app.screen_stack for node in screen.walk_children(with_self=True))]
        is_painted = not (app.screen._dirty_widgets or app.screen._repaint_required)
        is_still = not working and is_painted and not any(node.message_queue_size for node in nodes)
        if working:
            await asyncio.gather(*(worker.wait() for worker in working), return_exceptions=True)
        elif app.return_code is not None or (is_still and was_still):
            break
        was_still = is_still


class SeatedApp(UnhurriedApp):
    """What it would send to a terminal is kept, so that a cell that is not repainted shows."""

    def __init__(self, game, config):
        super().__init__(game, config)
        self.sent = []
        self.editor = lambda file: file.write_text(file.read_text() + " (edited outside)") and 0

    async def edit_outside(self, edit):
        return self.editor(edit.file)

    async def _watch(self):
        """A test reloads the files itself."""

    def _display(self, screen, renderable):
        if renderable is not None and not self._batch_count:
            self.sent.append(renderable.render_segments(self.console))


class Seat:
    def __init__(self, game, config=None, size=(80, 24)):
        self.game, self.size = game, size
        self.app = SeatedApp(game, Config(config))
        self.session = self.app.session
        self._terminal = pyte.Screen(*size)
        self._terminal.set_mode(pyte.modes.LNM)
        self._stream = pyte.Stream(self._terminal)
        self._loop, self._context = asyncio.new_event_loop(), contextvars.copy_context()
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
            self.app.post_message(events.Key(binding_key(key), key if len(key) == 1 else None))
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

    def reload(self):
        self.session.reload()
        self.app.changed()
        self.wait()

    def resize(self, size):
        if size != self.size:
            self.app.sent.clear()
        self.size = size
        self._terminal.resize(size[1], size[0])
        self._await(self.pilot.resize_terminal(*size))
        while self.screen.outer_size != size:
            self._await(asyncio.sleep(0.01))
        self.wait(workers=False)

    @property
    def screen(self):
        return self.app.screen

    @property
    def lines(self):
        self._stream.feed("".join(self.app.sent))
        self.app.sent.clear()
        width, height = self.size
        return [as_shown([self._terminal.buffer[y][x].data for x in range(width)]) for y in range(height)]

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
