"""A list of records that filters as you type, beside the chosen one: new, copy, rename and delete."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...commands.language.tokens import quote
from ...drawing.rows import Row, beside, box, clip_name, plain
from ...fields.records import FIELDS
from ...referee import Outcome
from ...rules import events
from ...rules.campaign import KIND_OF, Shelf, fold
from ...rules.records import Record
from ...rules.refusal import Refusal
from ..dialogs import common
from ..widgets.cursor import Cursor
from ..widgets.picker import matching
from ..widgets.prompt import Filter, Prompt
from . import EDITORS
from .screen import Screen

if TYPE_CHECKING:
    from ..console import Console

_NOUNS = {"items": "magic item", "store": "category", "journal": "entry"}
_TITLES = {"people": "Individuals", "items": "Magic Items"}


class Browser(Screen):
    scopes: tuple[str, ...] = ("editor",)

    def __init__(self, console: Console, name: str) -> None:
        super().__init__(console, name)
        self.kind = next(kind for kind, screen in EDITORS.items() if screen == name)
        self.keyword = KIND_OF[self.kind]  # as a command names the kind
        self.noun = _NOUNS.get(name, self.keyword)
        self.cursor = Cursor()
        self.in_sheet = False
        self.filter = ""
        self._listed: tuple[Shelf[Any] | None, str, Sequence[Record]] = None, "", []

    # What is chosen

    def narrowed(self, shelf: Shelf[Any]) -> Sequence[Record]:
        records = shelf.sorted()
        return [records[n] for n in matching(self.filter, [r.name for r in records])] if self.filter else records

    @property
    def records(self) -> Sequence[Record]:
        """The list. When the campaign changes under it, the cursor stays with its record."""
        shelf, (was, filter, old) = self.campaign.shelf(self.kind), self._listed
        if shelf is not was or filter != self.filter:
            self._listed = shelf, self.filter, self.narrowed(shelf)
            if old and shelf is not was:
                self._point_at(old[min(self.cursor.at, len(old) - 1)].name)
        return self._listed[2]

    def _point_at(self, name: str) -> None:
        key = fold(name)
        self.cursor.at = next((n for n, r in enumerate(self._listed[2]) if fold(r.name) == key), self.cursor.at)

    @property
    def record(self) -> Record | None:
        records = self.records
        return records[self.cursor.within(len(records))] if records else None

    def chosen(self) -> Any:
        if self.record is None:
            raise Refusal(f"There is no {self.noun} here: {self.key_for('new')} makes one")
        return self.record

    def select(self, name: str) -> None:
        self.filter = ""
        if self.records:
            self._point_at(name)
        self.turned_away()

    def turned_away(self) -> None:
        """Another record has been chosen."""

    def stepped(self, outcome: Outcome) -> None:
        for event in outcome.events if outcome.verb != "join" else ():
            if isinstance(event, events.Created | events.Renamed):
                name = event.new if isinstance(event, events.Renamed) else event.name
                if name in self.campaign.shelf(self.kind):
                    self.select(name)

    def move(self, how: str) -> None:
        self.cursor.move(how, len(self.records))
        self.turned_away()

    def do_right(self) -> None:
        """Go into the chosen record."""

    def do_choose(self) -> None:
        self.chosen()
        self.do_right()

    def do_back(self) -> None:
        if self.filter:
            self.select(self.record.name if self.record else "")
        else:
            super().do_back()

    def do_filter(self) -> None:
        def changed(text: str) -> None:
            self.filter, self.cursor.at = text, 0
            self.turned_away()

        self.in_sheet = False
        changed("")
        Filter(self.console, changed, self.move, lambda: None).open()

    # Records

    def _naming(self, label: str, help: str, command: str, text: str = "", ending: str = "") -> None:
        common.ask(self.console, label, help, lambda name: f"{command} {quote(name)}{ending}", text)

    def do_new(self) -> None:
        def create(name: str) -> None:
            self.console.do(f"create {self.keyword} {quote(name)}")
            self.begin()

        Prompt(self.console, f"New {self.noun}:", create, "Its name.").open()

    def begin(self) -> None:
        """Start on a record that has just been made."""
        self.do_right()

    def do_copy(self) -> None:
        name = self.chosen().name
        self._naming(
            "The copy's name:", f"A copy of {name}.", f"create {self.keyword}", f"{name} copy", f" from {quote(name)}"
        )

    def do_rename(self) -> None:
        name = self.chosen().name
        self._naming("New name:", FIELDS[self.kind][0].help, f"rename {self.keyword} {quote(name)} to", name)

    def do_delete(self) -> None:
        self.console.delete(f"{self.keyword} {quote(self.chosen().name)}")

    # Drawing

    def help(self) -> str:
        if self.record is None and self.filter:
            return f"Nothing fits that. {self.key_for('back')} shows them all."
        if self.record is None:
            return f"There is no {self.noun} here. {self.key_for('new')} makes one."
        return f"{self.key_for('choose')} edits it, {self.key_for('filter')} finds another. Each edit is saved."

    def list_width(self, width: int) -> int:
        return min(32, width * 3 // 10)

    def draw_sheet(self, width: int, height: int) -> list[Row]:
        return box([], width, height)

    def draw(self, width: int, height: int) -> list[Row]:
        self.in_sheet &= self.record is not None
        records, left = self.records, self.list_width(width)
        marked = "chosen" if self.in_sheet else "cursor"
        rows = [
            plain(" ")
            + plain(clip_name(records[n].name, max(1, left - 4)).rstrip(), marked if n == self.cursor.at else "")
            for n in self.cursor.window(len(records), height - 2)
        ]
        title = _TITLES.get(self.name, self.name.capitalize())
        foot = f"/{self.filter}" if self.filter else self.cursor.tag(len(records), height - 2)
        return beside(
            box(rows, left, height, title, foot=foot, active=not self.in_sheet), self.draw_sheet(width - left, height)
        )
