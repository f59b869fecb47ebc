"""What every screen has: the top line, the two bars at its foot, the looks, and a way to bring its panes up to date."""

from typing import Any, Self

from textual import events
from textual.app import ComposeResult
from textual.binding import ActiveBinding
from textual.geometry import Region, Size
from textual.reactive import var
from textual.widget import Widget

from ...drawing.rows import Row, hints, plain, spread, width_of, wrap
from ...rules.model.campaign import Campaign
from ..keys.actions import ActionId
from ..keys.bindings import binding_key
from ..session.session import Session
from ..terminal.private import SteadyScreen, laid_out
from ..widgets.dialog import TextField
from ..widgets.pane import Pane, Picture
from .tab_bar import tab_bar

_MESSAGE_ROWS = 4
_HELP_ROWS = 2
_LONGEST_MESSAGE = 1000


class BaseScreen(SteadyScreen, inherit_bindings=False):
    BLANK = True  # the panes cover the whole screen
    is_arriving = False  # from its first being asked for until its first layout, which paints it all
    focused = var[Widget | None](None)  # as a reactive, each change of it would repaint the whole screen

    def __init__(self, session: Session, name: str | None) -> None:
        super().__init__(name=name)
        self.session = session
        self._top_rows: list[Row] = []
        self._tab_bars: dict[tuple[str, int, Row], Row] = {}  # by name, width and mark
        self._top_line = Pane(lambda *_: Picture(self._top_rows), id="top-line")
        self._foot = Pane(lambda width, height: Picture(self._foot_rows(width, height)), id="foot")
        self._bindings_by_focus: dict[Widget | None, dict[str, ActiveBinding]] = {}
        self._styled_in = self.app.theme
        self._first_size: Size | None = None  # until the terminal has had another

    def compose(self) -> ComposeResult:
        """Yield what stands round the body. A screen yields its `#body` first."""
        yield self._foot
        yield self._top_line

    @property
    def campaign(self) -> Campaign:
        return self.session.campaign

    def key_for(self, id: ActionId) -> str:
        return self.session.keymap.first(id)

    # Keys

    def binding_for(self, key: str) -> ActiveBinding | None:
        """Return what a key is bound to. That depends only on the focus, and takes too long to ask for each key."""
        if self.focused not in self._bindings_by_focus:
            self._bindings_by_focus[self.focused] = self.active_bindings
        return self._bindings_by_focus[self.focused].get(binding_key(key))

    def before_key(self) -> None:
        """Take note that the referee is at the keys, with this screen before him."""

    def take_unbound(self, key: str) -> bool:
        """Take a key that has no binding. Returns False if it is to be pressed again, on what has the keys now."""
        if isinstance(self.focused, TextField):
            self.focused.type_key(key)
        return True

    def paste(self, text: str) -> None:
        if isinstance(self.focused, TextField):
            self.focused.paste(text)

    def wanted_focus(self) -> Widget | None:
        """Return the field that is being typed in. Panes never take the focus, which would restyle them."""
        return None

    @property
    def is_asking(self) -> bool:
        """Whether a dialog or a page has the keys."""
        return self.is_modal or self.wanted_focus() is not None

    def pause(self) -> None:
        """Use a pause in the keys."""

    # What the top line and the bars say

    def help(self) -> str:
        """Return the top line, which explains whatever has the cursor."""
        return ""

    def top_line(self) -> str:
        return self.help()

    def pinned_line(self) -> str:
        """Return what holds the top of the screen, whatever else there is to say."""
        return ""

    def corner(self) -> str:
        """Return what stands at the right of the top line, if there is room."""
        return ""

    def hints(self) -> list[tuple[str, str]]:
        return [("Esc", "Back")]

    def bar_row(self, width: int) -> Row:
        return hints(self.hints(), width)

    def _draw_top(self, width: int, height: int) -> list[Row]:
        """Return the top rows. A pinned line takes the place of the help, and anything else stands under it."""
        if not (pinned := self.pinned_line()):
            return self._draw_top_line(width, height)
        rows = wrap(pinned[:_LONGEST_MESSAGE], width, "key")[: max(1, min(_MESSAGE_ROWS, height - 3))]
        rows[-1] = self._with_corner(rows[-1], width)
        if self.session.message or self.session.job or self.session.aim or self.is_asking:
            rows += self._draw_top_line(width, height)
        return rows[: max(1, height - 3)]

    def _with_corner(self, row: Row, width: int) -> Row:
        corner = plain(self.corner(), "dim")
        return spread(row, corner, width) if width_of(row + corner) < width else row

    def _draw_top_line(self, width: int, height: int) -> list[Row]:
        """Return the top line. A message, or a dialog's long help, runs on over the body."""
        if self.session.message:
            text, look = self.session.message
            return wrap(text[:_LONGEST_MESSAGE], width, look)[: max(1, min(_MESSAGE_ROWS, height - 3))]
        job = self.session.job
        text = f"{job.status}. Esc stops it." if job and not self.is_asking else self.top_line()
        if self.is_asking and len(text) > width:
            return wrap(text[:_LONGEST_MESSAGE], width)[: max(1, min(_HELP_ROWS, height - 3))]
        return [self._with_corner(plain(text), width)]

    def unread(self) -> int:
        """Return how many of the players' lines the referee has yet to see in the log."""
        return self.session.referee.talk.unread

    def _foot_rows(self, width: int, height: int) -> list[Row]:
        if not (unread := self.unread()):
            return [self.bar_row(width), self._screen_bar(width)]
        keys = ("Esc, then " if self.wanted_focus() else "") + self.key_for("log")
        mark: Row = (
            (f" {unread} unread: ", "warning"),
            (keys, "key"),
            (" shows the log " if width >= 70 else " ", "dim"),
        )
        room = max(0, width - width_of(mark))
        if height < 2:
            return [spread(self.bar_row(room), mark, width)]
        return [self.bar_row(width), spread(self._screen_bar(room), mark, width)]

    def _screen_bar(self, width: int) -> Row:
        hosting = self.session.hosting
        mark: Row = ((self.key_for("invite"), "key"), (f" Hosting {len(hosting.connected)} ", "good"))
        name, mark = self.name or "", mark if hosting.host else ()
        wanted = name, width, mark
        if wanted not in self._tab_bars:
            self._tab_bars[wanted] = tab_bar(name, self.key_for, width, mark)
        return self._tab_bars[wanted]

    # Keeping up to date

    @property
    def body(self) -> Region:
        """The room between the top line and the bars. A very low terminal has only one bar."""
        width, height = self.app.size
        return Region(0, 1, width, max(0, height - (3 if height >= 10 else 2)))

    def place_panes(self) -> None:
        """Set the sizes that follow what is shown. The stylesheet has the rest."""
        width, height = self.app.size
        self._top_rows = self._draw_top(width, height)
        self._top_line.styles.height = len(self._top_rows)
        self._foot.styles.height = max(0, height - self.body.bottom)

    def redraw(self) -> None:
        """Bring the layout, the focus and every pane up to date, so that the next key meets them as they now are."""
        with laid_out(self, self.place_panes) as widgets:
            if (wanted := self.wanted_focus()) is not self.focused:
                for field in self.focused, wanted:
                    if field and field.region:
                        field.refresh()
                self.set_focus(wanted, scroll_visible=False)
            for widget in widgets:
                if isinstance(widget, Pane):
                    widget.redraw()

    def refresh(self, *regions: Region, **options: Any) -> Self:
        """Paint a new screen once. Textual asks for a whole repaint at each of three stages of its arrival."""
        if self.is_arriving:
            options["repaint"] = False
        return super().refresh(*regions, **options)

    def on_mount(self) -> None:
        self.place_panes()

    def on_resize(self) -> None:
        if self.app.size != self._first_size:
            self._first_size = None
            self.redraw()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles, self._styled_in = self._styled_in != self.app.theme, self.app.theme
        # Textual's own first layout would paint a frame that `redraw` then paints again. Any later screen is
        # painted when its key has been taken to its end.
        if not self.outer_size and len(self.app.screen_stack) == 1:
            self._first_size, self.is_arriving = self.app.size, True
            self.redraw()
            self.paint_first_frame()
            self.call_next(lambda: setattr(self, "is_arriving", False))

    def on_screen_suspend(self) -> None:
        """Give up the memory of a picture that has been put away. The table's is kept, since it comes back so often."""
        self._styled_in = self.app.theme
        if self not in self.app.screen_stack:
            for pane in self.walk_children(Pane):
                pane.forget_painting()

    @property
    def is_current(self) -> bool:
        """Whether any of it shows. Textual counts a covered screen too, and repaints the cover for its sake."""
        return self.is_active or (super().is_current and self.app.screen.styles.background.a < 1)
