"""A page to read. It is never in the way: a key that means nothing to it closes it and acts on the screen."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import ModalScreen
from textual.widget import Widget

from ...drawing.rows import Row, plain, wrap
from ...text.searching import entries_with
from ...text.sheets import Alarm, Aloud, Heading
from ..keys.actions import MOVES, CursorMove
from ..keys.bindings import CANCEL, bindings_for
from ..session.forecasts import LiveForecast, fitting
from ..session.session import Session
from ..widgets.cursor import distance
from ..widgets.pane import FramedPane, Picture
from ..widgets.prompt import Filter, Prompt
from .screen import BaseScreen

if TYPE_CHECKING:
    from ...story.links import Link
    from ..widgets.prose import Prose

Offer = tuple[str, Callable[[], object]]  # a label, and what its key does
_WIDEST = 110
_LOOKS: dict[type[str], str] = {Heading: "active", Aloud: "aloud", Alarm: "danger"}
_AT_HAND = 1000  # lines that are wrapped at once. To wrap a whole log would take seconds
_MOST_FOUND = 300  # lines, which are wrapped afresh at each letter


class Page(NamedTuple):
    title: str
    lines: Sequence[str]
    help: str = ""
    offers: Mapping[str, Offer] = {}  # by key
    searched: Callable[[], Sequence[str]] | None = None  # the lines that / looks through, if it does
    opens_at: int = 0  # the line that is at the top to begin with
    is_prose: bool = False  # whether its names are links
    subject: tuple[str, str] | None = None  # the kind and name of what it is about, which is no link here
    drawn: Callable[[int], list[Row]] | None = None  # its rows for a width, in place of lines
    forecast: LiveForecast | None = None  # for its foot


class _Place(NamedTuple):
    """A link on a page."""

    line: int
    row: int
    link: Link


class _Visit(NamedTuple):
    """A page as it was left, to go back to."""

    page: Page
    first_line: int
    first_row: int
    chosen: _Place | None


def _hanging(line: str) -> int:
    """A sum, a point of a list, or a line that is set in, runs on under its own start."""
    indent = re.match(r".{0,20} = | *(• )?", line)
    return indent.end() if indent else 0


def _look(line: str) -> str:
    return _LOOKS.get(type(line), "")


def link_help(link: Link, key: str = "Enter") -> str:
    return f"{key} opens {link.name}." if link.kind else f"Nothing is called {link.name}. {key} makes it."


class PageScreen(BaseScreen, ModalScreen[None]):
    """It is installed once, and shows each page in turn."""

    BINDINGS: ClassVar[list[BindingType]] = bindings_for(MOVES)

    def __init__(self, session: Session) -> None:
        super().__init__(session, None)
        self.page = Page("", ())
        self._under: BaseScreen | None = None
        self._follow: Callable[[Link], Page | None] = lambda link: None
        self._visits: list[_Visit] = []
        self._prose: dict[str, Prose] = {}  # by line
        self._places: list[_Place] = []  # in the rows that are wrapped
        self._chosen: _Place | None = None
        self._wrapped: tuple[int, list[Row]] = 0, []
        self._first_line = 0  # of the lines that are wrapped
        self._first_row = 0
        self._line_to_open_at = 0  # until the width is known, and with it that line's row
        self._pane = FramedPane(self._draw_page, id="body")
        self._prompt = Prompt(session)
        self.sought = ""
        self._found: Sequence[str] = ()
        self._searched: Sequence[str] = ()  # made once for a page, since the rule book is slow to put into words

    def compose(self) -> ComposeResult:
        yield self._pane
        yield from super().compose()
        yield self._prompt

    def turn_to(self, page: Page, under: BaseScreen, follow: Callable[[Link], Page | None]) -> None:
        """`follow` gives the page that a link leads to, or else None, having dealt with it on the screen."""
        self._under, self._follow, self._visits = under, follow, []
        self._open(page)

    def _open(self, page: Page) -> None:
        self.page, self._wrapped, self._first_row = page, (0, []), 0
        self._prose, self._places, self._chosen = {}, [], None
        self._first_line = max(0, page.opens_at - _AT_HAND // 2) if len(page.lines) > _AT_HAND else 0
        self.sought, self._searched, self._line_to_open_at = "", (), page.opens_at - self._first_line

    def rewrite(self, lines: Sequence[str]) -> None:
        self._open(self.page._replace(lines=lines))

    def _search(self, text: str, first_row: int = 0) -> None:
        self.sought, self._wrapped, self._first_row = text.strip(), (0, []), first_row
        if self.sought and self.page.searched:
            self._searched = self._searched or self.page.searched()
            self._found = entries_with(self.sought, self._searched) or ["Nothing has those words."]
            if (more := len(self._found) - _MOST_FOUND) > 0:
                self._found = [*self._found[:_MOST_FOUND], f"  and {more:,} more lines: type more letters"]

    def wanted_focus(self) -> Widget | None:
        return self._prompt.field if self._prompt.is_open else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.focused is None

    def place_panes(self) -> None:
        super().place_panes()
        self._prompt.place_or_hide(self.body)

    @property
    def name(self) -> str | None:
        return self._under.name if self._under else None

    @property
    def _at_hand(self) -> Sequence[str]:
        return self.page.lines[self._first_line : self._first_line + _AT_HAND]

    @property
    def _out_of_hand(self) -> tuple[int, int]:
        """How many lines lie above those that are wrapped, and how many below."""
        below = max(0, len(self.page.lines) - self._first_line - _AT_HAND)
        return (0, 0) if self.sought else (self._first_line, below)

    def _slide(self, lines: int, width: int) -> None:
        """Wrap lines further down, or further up. The same row stays at the top."""
        start, end = sorted((self._first_line, self._first_line + lines))
        rows = sum(len(self._paragraph(line, min(width - 2, _WIDEST))) for line in self.page.lines[start:end])
        self._first_row -= rows if lines > 0 else -rows
        self._first_line, self._wrapped = self._first_line + lines, (0, [])

    def _prose_of(self, line: str) -> Prose:
        from ..widgets.prose import prose_of  # which the first frame does without

        if line not in self._prose:
            self._prose[line] = prose_of(self.campaign, line, lambda link: (link.kind, link.name) != self.page.subject)
        return self._prose[line]

    def _paragraph(self, line: str, width: int, chosen: Link | None = None) -> list[Row]:
        if self.page.is_prose:
            return self._prose_of(line).rows(width, _look(line), _hanging(line), chosen)
        return wrap(line, width, _look(line), _hanging(line))

    def _wrap(self, lines: Sequence[str], room: int) -> list[Row]:
        rows: list[Row] = []
        self._places = []
        for number, line in enumerate(lines, self._first_line):
            chosen = self._chosen.link if self._chosen and self._chosen.line == number else None
            if self.page.is_prose:
                links = self._prose_of(line).rows_of_links(room, _hanging(line))
                self._places += (_Place(number, len(rows) + row, link) for row, link in links)
            rows += (plain(" ") + row for row in self._paragraph(line, room, chosen))
        return rows

    def _rows(self, width: int) -> list[Row]:
        if self.page.drawn and not self.sought:
            return self.page.drawn(width)
        if self._wrapped[0] != width:
            room, lines = min(width - 2, _WIDEST), self._found if self.sought else self._at_hand
            self._wrapped = width, self._wrap(lines, room)
            if self._line_to_open_at and room > 0:
                self._first_row = sum(len(self._paragraph(line, room)) for line in lines[: self._line_to_open_at])
                self._line_to_open_at = 0
        return self._wrapped[1]

    def action_move(self, how: CursorMove) -> None:
        width, height = self._pane.size
        above, below = self._out_of_hand
        if jump := {"first": -above, "last": below}.get(how):
            self._first_line, self._wrapped = self._first_line + jump, (0, [])
        elif above and self._first_row < 2 * height:
            self._slide(-min(above, _AT_HAND // 2), width)
        elif below and self._first_row > len(self._rows(width)) - 3 * height:
            self._slide(min(below, _AT_HAND // 2), width)
        length, height = len(self._rows(width)), max(1, height)
        last = max(0, length - height)
        self._first_row = max(0, min(min(self._first_row, last) + distance(how, height, length), last))

    # Links

    def _links(self) -> list[_Place]:
        if self.page.is_prose:
            self._rows(self.body.width - 2)
        return self._places

    def _choose_link(self, by: int) -> None:
        """Go to the next link or the one before, or else to the nearest in sight. It is scrolled into view."""
        places, height = self._links(), max(1, self._pane.size.height)
        top = self._first_row = max(0, min(self._first_row, len(self._wrapped[1]) - height))
        in_sight = [n for n, place in enumerate(places) if top <= place.row < top + height]
        at = next((n for n in in_sight if self._chosen and places[n][::2] == self._chosen[::2]), None)
        if at is not None:
            at += by
        elif by > 0:
            at = sum(place.row < top for place in places)
        else:
            at = sum(place.row < top + height for place in places) - 1
        self._chosen, self._wrapped = places[at % len(places)], (0, [])
        self._first_row = min(self._chosen.row, max(top, self._chosen.row - height + 1))

    def _take_link_key(self, key: str) -> bool:
        if key in ("tab", "shift+tab") and self._links():
            self._choose_link(1 if key == "tab" else -1)
        elif key == "enter" and self._chosen:
            if not self._chosen.link.kind:
                self.dismiss()
            if page := self._follow(self._chosen.link):
                self._visits.append(_Visit(self.page, self._first_line, self._first_row, self._chosen))
                self._open(page)
        elif key in ("escape", "backspace") and self._visits:
            visit = self._visits.pop()
            self._open(visit.page)
            _, self._first_line, self._first_row, self._chosen = visit
            self._line_to_open_at = 0
        else:
            return False
        return True

    def take_unbound(self, key: str) -> bool:
        if self._prompt.is_open:
            return super().take_unbound(key)
        if self.page.searched and self.session.keymap.find(key, "everywhere") == "filter":
            put_back = partial(self._search, "", 0 if self.sought else self._first_row)
            self._prompt.open(Filter(self._search, self.action_move, put_back=put_back))
            return True
        if self._take_link_key(key):
            return True
        if self.page.forecast:
            self.page.forecast.cancel()
        self.dismiss()
        if key == "backspace" and self.page.is_prose:
            return True
        if key in self.page.offers:
            self.page.offers[key][1]()
            return True
        return key in (*CANCEL.split(","), "enter") or self.session.keymap.find(key, "everywhere") in ("quit", "help")

    def help(self) -> str:
        if self._prompt.is_open:
            return "Type a word or two. Enter keeps what is found, and Esc shows the whole page."
        if self._chosen:
            return link_help(self._chosen.link)
        return self.page.help or "Esc goes back. Any other key goes back and does its usual work."

    def corner(self) -> str:
        return self._under.corner() if self._under else ""

    def hints(self) -> list[tuple[str, str]]:
        labels = {key: label for key, (label, _) in self.page.offers.items()}
        if self._chosen:
            labels["enter"] = "Follow" if self._chosen.link.kind else "Make it"
        if self._links():
            labels["tab"] = "Links"
        offers = [(self.session.keymap.spelling(key), label) for key, label in labels.items()]
        if self.page.searched:
            offers.append((self.key_for("filter"), "Search"))
        width, height = self.body.size
        if len(self._rows(width - 2)) > height - 2:
            offers.append(("↑↓ PgUp PgDn", "Scroll"))
        return [*offers, ("Esc", "Back")]

    def _draw_page(self, width: int, height: int) -> Picture:
        rows = self._rows(width)
        first = max(0, min(self._first_row, len(rows) - height))
        above, below = first + self._out_of_hand[0], len(rows) - first - height + self._out_of_hand[1]
        foot = f"{below} more below" if below > 0 else ""
        if self.page.forecast and (odds := fitting(self.page.forecast.wordings, width - len(foot) - 6)):
            foot = f"{odds}. {foot}" if foot else odds
        tag = f"/{self.sought[:30]}" if self.sought else f"{above} more above" if above else ""
        return Picture(rows[first : first + height], self.page.title, tag, foot, active=True)
