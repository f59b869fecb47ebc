"""The one editor: a list of records beside the sheet of the chosen one. Each edit is a command, and one step."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...fields import paths
from ...fields.field import InventoryLine, Line
from ...fields.forms import Flag, Prose
from ...fields.parts import TYPE_CODES
from ...fields.paths import NEW, Hop
from ...fields.records import FIELDS
from ...referee.referee import Outcome
from ...referee.tokens import quote
from ...rules.campaign import KIND_OF, Shelf, fold
from ...rules.records import Record
from ...rules.refusal import Refusal
from .. import dialogs
from ..widgets.cursor import Cursor
from ..widgets.picker import Option, Picker, matching
from ..widgets.prompt import Filter, Prompt
from ..widgets.rows import Row, beside, box, clip_name, plain
from ..widgets.writer import Writer
from . import EDITORS
from .editor_sheet import Sheet, titles
from .screen import Bar, Screen

if TYPE_CHECKING:
    from ..console import Console

_TITLES = {"people": "Individuals", "items": "Magic Items"}


class Editor(Screen):
    scopes: tuple[str, ...] = ("editor",)

    def __init__(self, console: Console, name: str) -> None:
        super().__init__(console, name)
        self.kind = next(kind for kind, screen in EDITORS.items() if screen == name)
        self.noun = KIND_OF[self.kind]
        self.cursor = Cursor()
        self.in_sheet = False
        self.filter = ""
        self._listed: tuple[Shelf[Any] | None, str, Sequence[Record]] = None, "", []
        self._sheets = [Sheet(FIELDS[self.kind])]
        self._opened: list[Hop] = []  # the lines whose own fields are shown, outermost first
        self._typing: Prompt | None = None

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
        self._close_lines()

    def _close_lines(self, keep: int = 0) -> None:
        del self._opened[keep:], self._sheets[keep + 1 :]

    @property
    def value(self) -> Any:
        """What the sheet shows: the record, or a line in it. An undo may have taken the line away."""
        try:
            return paths.value_at(self.chosen(), self._opened, self.campaign)
        except IndexError:
            self._close_lines()
            return self.chosen()

    @property
    def sheet(self) -> Sheet:
        return self._sheets[-1]

    @property
    def hop(self) -> Hop | None:
        """The field or the line that has the cursor, if the sheet has it."""
        value = self.value if self.in_sheet and self.record else None
        return None if value is None else self.sheet.hop(value)

    def stepped(self, outcome: Outcome) -> None:
        for kind, facts in outcome.events:
            if kind in ("created", "renamed") and (name := facts.get("new", facts["name"])) in self.campaign.shelf(
                self.kind
            ):
                self.select(name)

    # Moving

    def move(self, how: str) -> None:
        if self.hop:
            self.sheet.move(how, self.value)
        else:
            self.cursor.move(how, len(self.records))
            self._close_lines()

    def do_right(self) -> None:
        if self.hop:
            self.sheet.column = 1
        else:
            self.in_sheet, self.sheet.column = self.record is not None, 0

    def do_left(self) -> None:
        if self.hop and self.hop != self.sheet.cells(self.value)[0]:
            self.sheet.column = 0
        elif self.hop:
            self.do_back()

    def do_next_pane(self) -> None:
        self.in_sheet = not self.in_sheet and self.record is not None

    def do_back(self) -> None:
        if self.hop and self._opened:
            self._close_lines(len(self._opened) - 1)
        elif self.hop:
            self.in_sheet = False
        elif self.filter:
            self.select(self.record.name if self.record else "")
        else:
            super().do_back()

    def do_filter(self) -> None:
        def changed(text: str) -> None:
            self.filter, self.cursor.at = text, 0
            self._close_lines()

        self.in_sheet = False
        changed("")
        Filter(self.console, changed, self.move, self.do_right).open()

    # Records

    def _naming(self, label: str, help: str, command: str, text: str = "", ending: str = "") -> None:
        dialogs.ask(self.console, label, help, lambda name: f"{command} {quote(name)}{ending}", text)

    def do_new(self) -> None:
        def create(name: str) -> None:
            self.console.do(f"create {self.noun} {quote(name)}")
            self.begin()

        Prompt(self.console, f"New {self.noun}:", create, "Its name.").open()

    def begin(self) -> None:
        """Start on a record that has just been made."""
        self.in_sheet, self.sheet.cursor.at, self.sheet.column = True, 1, 0

    def do_copy(self) -> None:
        name = self.chosen().name
        self._naming(
            "The copy's name:", f"A copy of {name}.", f"create {self.noun}", f"{name} copy", f" from {quote(name)}"
        )

    def do_rename(self) -> None:
        name = self.chosen().name
        self._naming("New name:", FIELDS[self.kind][0].help, f"rename {self.noun} {quote(name)} to", name)

    def address(self, hop: Hop | None = None) -> str:
        path = f" {paths.write_path([*self._opened, hop])}" if hop else ""
        return f"{self.noun} {quote(self.chosen().name)}{path}"

    def do_delete(self) -> None:
        hop = self.hop
        if hop and hop.line in (None, NEW):
            raise Refusal(f"That is no line of a list. To delete the {self.noun}, go back to the list first")
        self.console.do(f"delete {self.address(hop)}")

    # Fields

    def do_choose(self) -> None:
        hop = self.hop
        if hop is None:
            self.chosen()
            self.do_right()
        elif isinstance(hop.field.form, Line) and hop.line not in (None, NEW):
            self._opened.append(hop)
            self._sheets.append(Sheet(hop.field.form.fields))
        else:
            self._edit(hop)

    def do_add_line(self) -> None:
        self.chosen()
        lists = [field for field in self.sheet.fields if field.many]
        hop = self.hop
        if hop and hop.field.many:
            lists = [hop.field]

        def add(field: Any) -> None:
            self.in_sheet = True
            self.sheet.go_to(Hop(field, NEW), self.value)
            self._edit(Hop(field, NEW))

        if len(lists) == 1:
            add(lists[0])
        elif lists:
            Picker(self.console, "Add to", [Option(f.label, f) for f in lists], add, lambda field: field.help).open()
        else:
            raise Refusal("There is no list on this sheet to add a line to")

    def do_edit_text(self) -> None:
        hop = self.hop
        if hop is None:
            raise Refusal("Put the cursor on a field or a line first")
        if isinstance(hop.field.form, Prose):
            Writer(self.console, self.chosen(), [*self._opened, hop], 0).hand_off()
        else:
            self._type(hop)

    def _set(self, hop: Hop, text: str) -> None:
        self.console.do(f"set {self.address(hop)} {quote(text)}")
        if hop.line == NEW:
            self.sheet.go_to(hop, self.value)

    def _edit(self, hop: Hop) -> None:
        field, form = hop.field, hop.field.form
        if isinstance(form, Flag):
            self._set(hop, form.write(not field.get(self.value, self.campaign)))
        elif isinstance(form, Prose):
            Writer(self.console, self.chosen(), [*self._opened, hop], self.list_width(self.console.size[0])).open()
        elif choices := form.choices(self.campaign):
            options = [Option(c or "(none)", c, TYPE_CODES[c] if field.key == "type" else "") for c in choices]
            help = f"Pick one, or type Arrow x20, or {form.pattern}" if isinstance(form, InventoryLine) else field.help
            Picker(
                self.console, field.label, options, lambda c: self._set(hop, c), help, lambda t: self._set(hop, t)
            ).open()
        else:
            self._type(hop)

    def _type(self, hop: Hop) -> None:
        field = hop.field
        text = "" if hop.line == NEW else field.form.write(paths.value_at(self.value, [hop], self.campaign))
        self._typing = Prompt(
            self.console, field.label, lambda typed: self._set(hop, typed), field.help, text, inline=True
        )
        self._typing.open()

    # Drawing

    def help(self) -> str:
        if hop := self.hop:
            opens = isinstance(hop.field.form, Line) and hop.line not in (None, NEW)
            keys = self.key_for("choose"), self.key_for("edit_text"), self.key_for("delete")
            return (
                "{} opens every field of this line, {} retypes it, {} deletes it.".format(*keys)
                if opens
                else hop.field.help
            )
        if self.record is None:
            return f"There is no {self.noun} here. {self.key_for('new')} makes one."
        return f"{self.key_for('choose')} edits it, {self.key_for('filter')} finds another. Each edit is saved."

    def extra_actions(self) -> Bar:
        return []

    def bar(self) -> Bar:
        if hop := self.hop:
            on_line: Bar = [("delete", "Delete line")] if hop.line not in (None, NEW) else []
            return [("choose", "Edit"), "add_line", *on_line, *self.extra_actions(), "back"]
        return ["new", "copy", "rename", "delete", "filter", *self.extra_actions()]

    def list_width(self, width: int) -> int:
        return min(32, width * 3 // 10)

    def foot(self, record: Any) -> str:
        """What stands in the bottom edge of the sheet."""
        return ""

    def summary(self, record: Any) -> list[Row]:
        """Rows that stay above the fields."""
        return []

    def draw_sheet(self, width: int, height: int) -> list[Row]:
        record = self.record
        if record is None:
            return box([], width, height)
        value, summary = self.value, self.summary(record) if height > 8 else []
        typing = self._typing.box if self._typing in self.console.layers and self._typing else None
        room = height - 2 - len(summary)
        rows = self.sheet.draw(value, self.campaign, width - 2, room, self.in_sheet, typing)
        tag = self.sheet.cursor.tag(len(self.sheet.rows(value)), room)
        title = " > ".join(titles(self._opened, record))
        return box(summary + rows, width, height, title, tag, self.foot(record), self.in_sheet)

    def draw(self, width: int, height: int) -> list[Row]:
        records, left = self.records, self.list_width(width)
        marked = "chosen" if self.hop else "cursor"
        rows = [
            plain(" ") + plain(clip_name(records[n].name, max(1, left - 4)).rstrip(), marked * (n == self.cursor.at))
            for n in self.cursor.window(len(records), height - 2)
        ]
        title = _TITLES.get(self.name, self.name.capitalize())
        foot = f"/{self.filter}" if self.filter else self.cursor.tag(len(records), height - 2)
        return beside(
            box(rows, left, height, title, foot=foot, active=not self.hop), self.draw_sheet(width - left, height)
        )


SCREEN = Editor
