"""Every private name of Textual's that the console relies on, each with its reason.

They are why Textual is held to one minor version. The tests in a pseudo-terminal fail if one of them moves.
"""

import asyncio
import contextlib
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from rich.color import ColorSystem
from rich.console import Console
from rich.style import Style
from textual._compositor import Compositor, CompositorUpdate, ReflowResult
from textual._time import get_time
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.dom import DOMNode
from textual.driver import Driver
from textual.drivers.linux_driver import LinuxDriver
from textual.geometry import Region, Size
from textual.keys import _character_to_key
from textual.message import Message
from textual.messages import Layout
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget
from textual.worker import WorkerFailed


def name_of_character(character: str) -> str:
    """Return the name by which bindings know a character, such as "question_mark". Only the reverse is public."""
    return _character_to_key(character)


def parse_report(sequence: str) -> list[Message]:
    """Return the messages for a terminal's answer to Textual's own question. Only its parser knows which it wants."""
    return list(XTermParser().feed(sequence))


def driver_of(app: App[Any]) -> Driver | None:
    """Return a running app's driver. The app makes it from the class that we give, and keeps it to itself."""
    return app._driver


def mount_ahead(app: App[Any], screen: str) -> None:
    """Make and mount an installed screen, which is most of its first opening. The public ways would show it too."""
    app._get_screen(screen)


def draw_on(driver: LinuxDriver, file: object) -> None:
    """Choose the driver's output. It has no setting for that, and takes standard error, which may be a log."""
    driver._file = file  # type: ignore[assignment]


@contextlib.contextmanager
def laid_out(screen: "SteadyScreen", place: Callable[[], None]) -> Iterator[list[Widget]]:
    """Call `place`, which sets styles, and lay the screen out at once if they changed. The block joins that frame.

    Textual lays out on a timer, and has no public way to do it now. The next key of a burst would meet the old sizes.
    The block is given the widgets.
    """
    compositor, size = screen._compositor, screen.app.size
    _ = compositor.full_map  # or it could be rebuilt with half of the new styles, and their change would go unpainted
    place()
    widgets = screen.all_widgets
    is_resized = screen.outer_size != size

    def lay_out() -> None:
        for widget in widgets:
            if widget._layout_required and isinstance(widget.parent, Widget):
                widget.parent._clear_arrangement_cache()
        screen._refresh_layout(size)
        for widget in widgets:
            widget._layout_required = False  # a container asks again for its new size, in case it has to scroll

    screen.has_new_layout = is_resized or any(widget._layout_required for widget in widgets)
    if not screen.has_new_layout:
        yield widgets
        if screen._repaint_required:  # Textual would then forget which widgets have changed, as on a new screen
            compositor.update_widgets(set(compositor.visible_widgets))
        return
    with screen.app.batch_update():
        lay_out()
        if is_resized:
            place()  # a dialog is placed by the panes under it
            if any(widget._layout_required for widget in widgets):
                lay_out()
        yield widgets
        compositor.update_widgets(set(compositor.visible_widgets))


class _SteadyCompositor(Compositor):
    def reflow(self, parent: Widget, size: Size) -> ReflowResult:
        """Keep the map that it makes. Textual would arrange every widget again at the next look at it."""
        self._full_map_invalidated = False
        return super().reflow(parent, size)

    @property
    def cuts(self) -> list[list[int]]:
        """The edges in each row that are in sight. One behind a dialog would blank a wide character across it."""
        if self._cuts is None:
            rows = [{0, self.size.width} for _ in range(self.size.height)]
            for region, clip in reversed(self.visible_widgets.values()):
                left, top, right, bottom = region.intersection(clip).corners
                for y in range(top, bottom) if left < right else ():
                    rows[y] = {x for x in rows[y] if not left < x < right} | {left, right}
            self._cuts = [sorted(row) for row in rows]
        return self._cuts

    def _render_chops(self, crop: Region, is_rendered_line: Callable[[int], bool]) -> list[dict[int, Any]]:
        """Give each stretch between two cuts to the foremost widget. Textual's own needs a cut at every edge."""
        cuts = self.cuts
        chops: list[dict[int, Strip | None]] = [dict.fromkeys(row[:-1]) for row in cuts]
        for region, clip, strips in self._get_renders(crop):
            left, top, right, bottom = region.intersection(clip).corners
            for y, strip in zip(range(top, bottom), strips, strict=False):
                for start, stop in pairwise(cuts[y]) if is_rendered_line(y) else ():
                    if left <= start and stop <= right and chops[y][start] is None:
                        chops[y][start] = strip.crop(start - left, stop - left)
        return chops


class SteadyScreen(Screen[None], inherit_bindings=False):
    """Is not laid out again for the size that it has. Textual does that up to three times as a screen arrives."""

    def __init__(self, name: str | None) -> None:
        super().__init__(name=name)
        self._compositor = _SteadyCompositor()
        self._looks: dict[str, Style] = {}
        self.in_this_theme: dict[object, Any] = {}  # what its panes have worked out from their styles
        self.has_new_layout = False  # made when it was last drawn
        self._laid_out_at = 0.0
        self._walked: tuple[int, list[Widget]] = -1, []

    @property
    def all_widgets(self) -> list[Widget]:
        """The screen and all that is on it. The tree is walked again only once it has changed."""
        if self._walked[0] != self._nodes._updates:
            self._walked = self._nodes._updates, self.walk_children(Widget, with_self=True)
        return self._walked[1]

    def style_of(self, look: str) -> Style:
        """Return the style of a class of the stylesheet. It is worked out when first wanted.

        As a component class, each would cost every screen a node of its own, used or not.
        """
        if look not in self._looks:
            node = DOMNode(classes=look)
            node._attach(self)
            self.app.stylesheet.apply(node)
            self._looks[look] = node.rich_style
        return self._looks[look]

    def notify_style_update(self) -> None:
        self._looks, self.in_this_theme = {}, {}
        super().notify_style_update()

    def _refresh_layout(self, size: Size | None = None, scroll: bool = False) -> None:
        if (size or self.outer_size) and not scroll:
            self._laid_out_at = get_time()
        super()._refresh_layout(size, scroll)

    def on_layout(self, message: Layout) -> None:
        """Drop a request for a layout that has been made while it was on its way."""
        if message.time < self._laid_out_at:
            message.stop().prevent_default()

    def _screen_resized(self, size: Size) -> None:
        if size != self.outer_size:
            super()._screen_resized(size)

    def mark_changed(self, widget: Widget, regions: list[Region]) -> None:
        """Have parts of a widget repainted. Its `refresh` would tell the screen so by way of three messages."""
        widget._set_dirty(*regions)
        self._compositor.update_widgets({widget})  # now, since a paint that is due would only forget the widget
        if not self._dirty_widgets:
            asyncio.get_running_loop().call_soon(self.check_idle)
        self._dirty_widgets.add(widget)

    def paint_first_frame(self) -> None:
        """Paint at once. After a batch, Textual would first let every widget hear of its size."""
        if not self.app._batch_count:
            self._compositor_refresh()

    def paint_changes(self) -> None:
        """Paint what the widgets have marked, at once. Textual would first pass a message round for each of them."""
        is_more_to_come = self.has_new_layout or self._repaint_required or self in self._dirty_widgets
        if is_more_to_come or self.message_queue_size or self.app._batch_count:
            return
        if changed := {widget for widget in self._compositor.visible_widgets if widget._repaint_regions}:
            self._compositor.update_widgets(changed)
        if self._compositor._dirty_regions:
            self._compositor_refresh()


def _cut(strip: Strip, start: int, stop: int, colours: ColorSystem) -> Iterator[str]:
    """Yield the text for part of a strip whose characters are each one column wide. `Strip.crop` measures them all."""
    x = 0
    for text, style, _ in strip:
        if x >= stop:
            break
        if x + len(text) > start:
            part = text[max(0, start - x) : stop - x]
            yield part if style is None else Strip.render_style(style, part, colours)
        x += len(text)


class _TrimmedUpdate(CompositorUpdate):
    def __init__(self, edges: list[list[int]]) -> None:
        self._edges = edges  # of the widgets in each row
        self.pieces: list[tuple[int, int, Strip, int, int]] = []  # a strip's row and column, and the columns to send

    def render_segments(self, console: Console) -> str:
        sent: list[str] = []
        colours = console._color_system or ColorSystem.TRUECOLOR
        for y, x, strip, start, stop in self.pieces:
            if len(strip.text) == strip.cell_length:
                parts = list(_cut(strip, start - x, stop - x, colours))
            else:  # a wide character must not be cut in half
                edges = self._edges[y]
                start, stop = edges[bisect_right(edges, start) - 1], edges[bisect_left(edges, stop)]
                parts = [strip.crop(start - x, stop - x).render(console)]
            sent += f"\x1b[{y + 1};{start + 1}H", *parts
        return "".join(sent)


class _TrimmingCompositor(_SteadyCompositor):
    def render_partial_update(self) -> _TrimmedUpdate | None:  # type: ignore[override]
        """Share the changed spans out among the widgets, from the front. Textual would cut up each row of them all."""
        update, spans = _TrimmedUpdate(self.cuts), list(self._regions_to_spans(self._dirty_regions))
        self._dirty_regions.clear()
        for widget, (region, clip) in self.visible_widgets.items():
            if not spans:
                break
            shown, strips, behind = region.intersection(clip), None, []
            left, top, right, bottom = shown.corners
            for y, start, stop in spans:
                if top <= y < bottom and start < right and stop > left:
                    strips = strips or widget.render_lines(shown.translate(-region.offset))
                    update.pieces.append((y, left, strips[y - top], max(start, left), min(stop, right)))
                    behind += [(y, *rest) for rest in ((start, left), (right, stop)) if rest[0] < rest[1]]
                else:
                    behind.append((y, start, stop))
            spans = behind
        return update if update.pieces else None


def send_only_changes(screen: Screen[None]) -> None:
    """Have a new screen send only what it repaints. Textual sends each row from the left edge of its widget."""
    screen._compositor = _TrimmingCompositor()


def leave_out_toasts_and_tooltips(app: App[None]) -> None:
    """Spare each screen two widgets that the console never shows. Only `run_test` has settings for them."""
    app._disable_tooltips = app._disable_notifications = True


class QuietlyCrashingApp(App[None], inherit_bindings=False):
    """Keeps an error in `crash`, for a report. Textual would print a traceback, and has no public hook."""

    crash: BaseException | None = None

    def _handle_exception(self, error: Exception) -> None:
        self.crash = self.crash or (error.error if isinstance(error, WorkerFailed) else error)
        super()._handle_exception(error)
        self._exit_renderables.clear()

    def _fatal_error(self) -> None:
        """End at once. Textual would first draw every local of the traceback, and a campaign takes minutes."""
        self._close_messages_no_wait()
