"""The one editor: a list of records beside the sheet of the chosen one. Each edit is a command, and one step."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ...commands.language.tokens import quote
from ...drawing.rows import Row, box
from ...fields import paths
from ...fields.field import InventoryLine, Line
from ...fields.forms import Flag, Prose
from ...fields.parts import TYPE_CODES
from ...fields.paths import NEW, Hop
from ...fields.records import FIELDS
from ...rules.records import Item
from ...rules.refusal import Refusal
from ..widgets.picker import Option, Picker
from ..widgets.prompt import Prompt
from ..widgets.writer import Writer
from .browser import Browser
from .editor_sheet import Sheet, titles
from .screen import Bar

if TYPE_CHECKING:
    from ..console import Console


class Editor(Browser):
    def __init__(self, console: Console, name: str) -> None:
        super().__init__(console, name)
        self._sheets = [Sheet(FIELDS[self.kind])]
        self._opened: list[Hop] = []  # the lines whose own fields are shown, outermost first
        self._typing: Prompt | None = None

    # What is chosen

    def turned_away(self) -> None:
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

    # Moving

    def move(self, how: str) -> None:
        if self.hop:
            self.sheet.move(how, self.value)
        else:
            super().move(how)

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
        else:
            super().do_back()

    # Editing

    def begin(self) -> None:
        self.in_sheet, self.sheet.cursor.at, self.sheet.column = True, 1, 0

    def address(self, hop: Hop | None = None) -> str:
        path = f" {paths.write_path([*self._opened, hop])}" if hop else ""
        return f"{self.keyword} {quote(self.chosen().name)}{path}"

    def do_delete(self) -> None:
        hop = self.hop
        if hop and not hop.on_a_line:
            raise Refusal(f"That is no line of a list. To delete the {self.noun}, go back to the list first")
        self.console.delete(self.address(hop))

    def do_choose(self) -> None:
        hop = self.hop
        if hop is None:
            super().do_choose()
        elif isinstance(hop.field.form, Line) and hop.on_a_line:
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

    def setter(self, hop: Hop, verb: str = "set") -> Callable[[str], None]:
        """Bound to the record that is chosen now, whatever a reload does to the list meanwhile."""
        address = self.address(hop) if verb == "set" else quote(self.chosen().name)

        def set_to(text: str) -> None:
            self.console.do(f"{verb} {address} {quote(text)}")
            if hop.line == NEW:
                form, lines = hop.field.form, hop.field.get(self.value, self.campaign)
                has_more_to_it = isinstance(form, Line) and form.kind is not Item
                self.sheet.go_to(Hop(hop.field, len(lines) - 1) if has_more_to_it else hop, self.value)

        return set_to

    def _edit(self, hop: Hop) -> None:
        field, form, set_to = hop.field, hop.field.form, self.setter(hop)
        if isinstance(form, Flag):
            set_to(form.write(not field.get(self.value, self.campaign)))
        elif isinstance(form, Prose):
            Writer(self.console, self.chosen(), [*self._opened, hop], self.list_width(self.console.size[0])).open()
        elif choices := form.choices(self.campaign):
            options = [Option(c or "(none)", c, TYPE_CODES[c] if field.key == "type" else "") for c in choices]
            help = f"Pick one, or type Arrow x20, or {form.pattern}" if isinstance(form, InventoryLine) else field.help
            Picker(self.console, field.label, options, set_to, help, typed=set_to).open()
        else:
            self._type(hop)

    def _type(self, hop: Hop) -> None:
        field = hop.field
        text = "" if hop.line == NEW else field.form.write(paths.value_at(self.value, [hop], self.campaign))
        self._typing = Prompt(self.console, field.label, self.setter(hop), field.help, text, inline=True)
        self._typing.open()

    # Drawing

    def help(self) -> str:
        if hop := self.hop:
            opens = isinstance(hop.field.form, Line) and hop.on_a_line
            keys = self.key_for("choose"), self.key_for("edit_text"), self.key_for("delete")
            return (
                "{} opens every field of this line, {} retypes it, {} deletes it.".format(*keys)
                if opens
                else hop.field.help
            )
        return super().help()

    def extra_actions(self) -> Bar:
        return []

    def bar(self) -> Bar:
        if hop := self.hop:
            on_line: Bar = [("delete", "Delete line")] if hop.on_a_line else []
            return [("choose", "Edit"), "add_line", *on_line, *self.extra_actions(), "back"]
        return ["new", "copy", "rename", "delete", "filter", *self.extra_actions()]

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


SCREEN = Editor
