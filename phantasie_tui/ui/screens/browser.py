"""A list of records that filters as you type, beside the chosen one: new, copy, rename and delete."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal

from ...commands.language.builder import CommandText, command
from ...drawing.rows import Row, clip_name, plain
from ...fields.names import filtered
from ...fields.records import FIELDS
from ...referee import Outcome
from ...rules import events
from ...rules.model.campaign import KIND_OF
from ...rules.model.records import Record
from ...rules.model.refusal import Refusal
from ...rules.model.shelf import Shelf, fold
from ..base.campaign_screen import CampaignScreen
from ..dialogs import common
from ..keys.actions import CursorMove, Scope, ScreenName
from ..keys.bindings import bindings_in
from ..session.session import Session
from ..widgets.cursor import Cursor
from ..widgets.pane import FramedPane, Picture
from ..widgets.prompt import Filter, Question
from ..widgets.writer import Writer

R = TypeVar("R", bound=Record)

_NOUNS = {"items": "magic item", "store": "category", "journal": "entry"}
_TITLES = {
    "journal": "Story",
    "people": "Individuals",
    "areas": "Places",
    "items": "Magic Items",
    "roles": "Callings and Roles",
}


class Browser(CampaignScreen, Generic[R]):
    BINDINGS: ClassVar[list[BindingType]] = bindings_in("editor")
    scopes: ClassVar[tuple[Scope, ...]] = ("editor",)
    kind: type[R]

    def __init__(self, session: Session, name: ScreenName) -> None:
        super().__init__(session, name)
        self.keyword = CommandText(KIND_OF[self.kind])  # as a command names the kind
        self.noun = _NOUNS.get(name, KIND_OF[self.kind])
        self._list_title = _TITLES.get(name, name.capitalize())
        self.cursor = Cursor()
        self.in_sheet = False
        self.filter = ""
        self.asked_for = ""  # the record that was last gone to by its name, which the list must not leave out
        self._listed: tuple[Shelf[R] | None, str, Sequence[R]] = None, "", []
        self._list_pane = FramedPane(self._draw_list, id="records")
        self.sheet_pane = FramedPane(self.draw_sheet, id="record")
        self.writer = Writer(session, lambda: self._list_pane.region.right)
        self.dialogs.append(self.writer)

    def compose(self) -> ComposeResult:
        yield Horizontal(self._list_pane, self.sheet_pane, id="body")
        yield from super().compose()

    # What is chosen

    @property
    def shelf(self) -> Shelf[R]:
        return self.campaign.shelf(self.kind)

    def narrowed(self, shelf: Shelf[R]) -> Sequence[R]:
        records = shelf.sorted()
        return [records[n] for n in filtered(self.filter, [r.name for r in records])] if self.filter else records

    @property
    def records(self) -> Sequence[R]:
        """The list. When the campaign changes under it, the cursor stays with its record."""
        shelf, (was, filter, old) = self.shelf, self._listed
        if shelf is not was or filter != self.filter:
            self._listed = shelf, self.filter, self.narrowed(shelf)
            if old and shelf is not was:
                self._point_at(old[min(self.cursor.at, len(old) - 1)].name)
        return self._listed[2]

    def _point_at(self, name: str) -> None:
        key = fold(name)
        self.cursor.at = next((n for n, r in enumerate(self._listed[2]) if fold(r.name) == key), self.cursor.at)

    @property
    def record(self) -> R | None:
        records = self.records
        return records[self.cursor.within(len(records))] if records else None

    def record_in_hand(self) -> R | None:
        return self.record

    def chosen(self) -> R:
        if self.record is None:
            raise Refusal(f"There is no {self.noun} here: {self.key_for('new')} makes one")
        return self.record

    def select(self, name: str) -> None:
        self.filter, self.asked_for, self._listed = "", name, (None, "", [])
        if self.records:
            self._point_at(name)
        self.chosen_record_changed()

    def bring_up(self, name: str) -> None:
        self.in_sheet = False
        self.select(name)

    def chosen_record_changed(self) -> None:
        """Another record has been chosen."""

    def stepped(self, outcome: Outcome) -> None:
        is_beyond_an_exit = outcome.verb in ("join", "set")  # the area that these make is not the one being edited
        for event in outcome.events:
            if isinstance(event, events.Renamed) or (isinstance(event, events.Created) and not is_beyond_an_exit):
                name = event.new if isinstance(event, events.Renamed) else event.name
                if name in self.shelf:
                    self.select(name)

    def action_move(self, how: CursorMove) -> None:
        self.cursor.move(how, len(self.records))
        self.chosen_record_changed()

    def action_right(self) -> None:
        """Go into the chosen record."""

    def action_choose(self) -> None:
        self.chosen()
        self.action_right()

    def action_back(self) -> None:
        if self.filter:
            self.select(self.record.name if self.record else "")
        else:
            super().action_back()

    def action_filter(self) -> None:
        name, filter, in_sheet = self.record.name if self.record else "", self.filter, self.in_sheet

        def narrow(text: str, stays: bool) -> None:
            before = self.record
            self.filter, self.cursor.at = text, 0
            if self.records and stays:
                self._point_at(name)
            if self.record is not before:
                self.chosen_record_changed()

        def put_back() -> None:
            narrow(filter, stays=True)
            self.in_sheet = in_sheet

        self.in_sheet = False
        narrow("", stays=True)
        self.ask(Filter(lambda text: narrow(text, stays=not text), self.action_move, put_back=put_back))

    # Records

    def action_new(self) -> None:
        def create(name: str) -> None:
            self.run(command("create {} {}", self.keyword, name))
            self.start_on_new_record()

        self.ask(Question(f"New {self.noun}:", create, "Its name."))

    def start_on_new_record(self) -> None:
        """Start on a record that has just been made."""
        self.action_right()

    def action_copy(self) -> None:
        name = self.chosen().name

        def copying(new: str) -> CommandText:
            return command("create {} {} from {}", self.keyword, new, name)

        common.ask(self, "The copy's name:", f"A copy of {name}.", copying, f"{name} copy")

    def action_rename(self) -> None:
        name, help = self.chosen().name, FIELDS[self.kind][0].help
        common.ask(self, "New name:", help, lambda new: command("rename {} {} to {}", self.keyword, name, new), name)

    def action_delete(self) -> None:
        self.delete(command("{} {}", self.keyword, self.chosen().name))

    def delete(self, what: CommandText) -> None:
        """Delete with no offer to overrule. Overruling could leave names dangling, so it takes a typed `anyway`."""
        try:
            self.run(command("delete {}", what))
        finally:
            self.session.overrule = None

    def action_roles(self) -> None:
        self.go_to("roles")

    def action_add_line(self) -> None:
        self.does_nothing("add_line")

    # Drawing

    def help(self) -> str:
        if self.record is None and self.filter:
            return f"Nothing fits that. {self.key_for('back')} shows them all."
        if self.record is None:
            return f"There is no {self.noun} here. {self.key_for('new')} makes one."
        keys = self.key_for("choose"), self.key_for("edit_page"), self.key_for("filter")
        return "{} edits it, {} opens its page, {} finds another. Each edit is saved.".format(*keys)

    def place_panes(self) -> None:
        self.in_sheet &= self.record is not None
        super().place_panes()

    def draw_sheet(self, width: int, height: int) -> Picture:
        raise NotImplementedError

    def row_for(self, record: R, width: int, look: str) -> Row:
        return plain(" ") + plain(clip_name(record.name, max(1, width - 2)).rstrip(), look)

    def _draw_list(self, width: int, height: int) -> Picture:
        records = self.records
        marked = "chosen" if self.in_sheet else "cursor"
        rows = [
            self.row_for(records[n], width, marked if n == self.cursor.at else "")
            for n in self.cursor.window(len(records), height)
        ]
        foot = f"/{self.filter}" if self.filter else self.cursor.tag(len(records), height)
        return Picture(rows, self._list_title, foot=foot, active=not self.in_sheet)
