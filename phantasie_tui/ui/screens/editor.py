"""The one editor: a list of records beside the sheet of the chosen one. Each edit is a command, and one step."""

from collections.abc import Callable

from textual.geometry import Region

from ...commands.language.builder import CommandText, command
from ...drawing.rows import Row
from ...fields import paths
from ...fields.field import Field, LineForm
from ...fields.forms import Flag, Prose
from ...fields.grids import uses_grids
from ...fields.parts import TYPE_CODES
from ...fields.paths import NEW, Hop
from ...fields.records import edited_fields
from ...fields.worded import Worded
from ...rules.model.records import Item
from ...rules.model.refusal import Refusal
from ...rules.model.values import Value
from ..base.campaign_screen import Bar
from ..keys.actions import CursorMove, ScreenName
from ..session.session import Session
from ..widgets.long_text import LongText
from ..widgets.pane import Picture
from ..widgets.picker import Choice, Option
from ..widgets.prompt import Question
from .browser import Browser, R
from .editor_sheet import FOLD, Sheet, titles


class Editor(Browser[R]):
    def __init__(self, session: Session, name: ScreenName) -> None:
        super().__init__(session, name)
        self._sheets = [Sheet(edited_fields(self.kind))]
        self._opened: list[Hop] = []  # the lines whose own fields are shown, outermost first

    # What is chosen

    def chosen_record_changed(self) -> None:
        self._close_lines()

    def _close_lines(self, keep: int = 0) -> None:
        del self._opened[keep:], self._sheets[keep + 1 :]

    @property
    def value(self) -> Value:
        """What the sheet shows: the record, or a line in it. An undo may have taken the line away."""
        try:
            shown: Value = paths.value_at(self.chosen(), self._opened, self.campaign)
        except IndexError:
            self._close_lines()
            return self.chosen()
        return shown

    @property
    def sheet(self) -> Sheet:
        self._sheets[-1].show_grid_fields(self.shows_grid_fields())
        return self._sheets[-1]

    def shows_grid_fields(self) -> bool:
        return uses_grids(self.campaign)

    @property
    def hop(self) -> Hop | None:
        """The field or the line that has the cursor, if the sheet has it."""
        value = self.value if self.in_sheet and self.record else None
        return None if value is None else self.sheet.hop(value)

    # Moving

    def action_move(self, how: CursorMove) -> None:
        if self.hop:
            self.sheet.move(how, self.value)
        else:
            super().action_move(how)

    def action_right(self) -> None:
        if self.hop:
            self.sheet.column = 1
        else:
            self.in_sheet, self.sheet.column = self.record is not None, 0

    def action_left(self) -> None:
        if self.hop and self.hop != self.sheet.cells(self.value)[0]:
            self.sheet.column = 0
        elif self.hop:
            self.action_back()

    def action_next_pane(self) -> None:
        self.in_sheet = not self.in_sheet and self.record is not None

    def action_back(self) -> None:
        if self.hop and self._opened:
            self._close_lines(len(self._opened) - 1)
        elif self.hop:
            self.in_sheet = False
        else:
            super().action_back()

    # Editing

    def start_on_new_record(self) -> None:
        self.in_sheet, self.sheet.cursor.at, self.sheet.column = True, 1, 0

    def address(self, hop: Hop | None = None) -> CommandText:
        """Return the record, or a field in it, as a command names it."""
        path = CommandText(paths.write_path([*self._opened, hop]) if hop else "")
        return command("{} {} {}", self.keyword, self.chosen().name, path)

    def action_delete(self) -> None:
        hop = self.hop
        if hop and not hop.on_a_line:
            raise Refusal(f"That is no line of a list. To delete the {self.noun}, go back to the list first")
        self.delete(self.address(hop))

    def action_choose(self) -> None:
        hop = self.hop
        if hop is None:
            super().action_choose()
        elif hop.field is FOLD:
            self.sheet.fold_or_unfold()
        elif isinstance(hop.field.form, LineForm) and hop.on_a_line:
            self._opened.append(hop)
            self._sheets.append(Sheet(hop.field.form.fields))
        else:
            self._edit(hop)

    def action_add_line(self) -> None:
        self.chosen()
        lists = [field for field in self.sheet.fields if field.many]
        hop = self.hop
        if hop and hop.field.many:
            lists = [hop.field]

        def add(field: Field) -> None:
            self.in_sheet = True
            self.sheet.go_to(Hop(field, NEW), self.value)
            self._edit(Hop(field, NEW))

        if len(lists) == 1:
            add(lists[0])
        elif lists:
            self.pick(Choice("Add to", [Option(f.label, f) for f in lists], add, lambda field: field.help))
        else:
            raise Refusal("There is no list on this sheet to add a line to")

    def action_edit_text(self) -> None:
        hop = self.hop
        if hop is None or hop.field is FOLD:
            raise Refusal("Put the cursor on a field or a line first")
        if isinstance(hop.field.form, Prose):
            self._long_text(hop).hand_off()
        else:
            self._type(hop)

    def _long_text(self, hop: Hop) -> LongText:
        return LongText(self.session, self.chosen(), [*self._opened, hop])

    def set_command(self, hop: Hop) -> CommandText:
        """Return the command that sets a field, all but the value."""
        return command("set {}", self.address(hop))

    def _setter(self, hop: Hop) -> Callable[[str], None]:
        """Return what sets a field of the record that is chosen now, whatever a reload does to the list meanwhile."""
        start = self.set_command(hop)

        def set_to(text: str) -> None:
            self.run(command("{} {}", start, text))
            if hop.line == NEW:
                form, lines = hop.field.form, hop.field.get(self.value, self.campaign)
                has_more_to_it = isinstance(form, LineForm) and form.kind is not Item
                self.sheet.go_to(Hop(hop.field, len(lines) - 1) if has_more_to_it else hop, self.value)

        return set_to

    def _edit(self, hop: Hop) -> None:
        field, form, set_to = hop.field, hop.field.form, self._setter(hop)
        if isinstance(form, Flag):
            set_to(form.write(not field.get(self.value, self.campaign)))
        elif isinstance(form, Prose):
            self.writer.open(self._long_text(hop))
        elif choices := form.choices(self.campaign):
            options = [Option(c or "(none)", c, TYPE_CODES[c] if field.key == "type" else "") for c in choices]
            self.pick(Choice(field.label, options, set_to, field.help, typed=set_to))
        else:
            self._type(hop)

    def _type(self, hop: Hop) -> None:
        field, form, set_to = hop.field, hop.field.form, self._setter(hop)
        old = None if hop.line == NEW else paths.value_at(self.value, [hop], self.campaign)
        if not hop.on_a_line or not isinstance(form, Worded):
            self.ask(
                Question(
                    field.label, set_to, field.help, "" if old is None else form.write(old), at=self._place_of_field
                )
            )
            return
        words = paths.words_of(hop, self.value, self.campaign)

        def retype(text: str) -> None:
            if text != words:
                set_to(form.with_omissions(old, text, self.campaign))

        self.ask(Question(field.label, retype, f"Such as {form.example}.", words, at=self._place_of_field))

    def _place_of_field(self) -> Region:
        inside = self.sheet_pane.content_region
        if self.record is None:  # a reload has taken it away
            return Region(inside.x, inside.y, inside.width, 1)
        above = len(self._summary_in(self.record, inside.height))
        return self.sheet.place_of_value(self.value, inside.width, inside.height - above).translate(
            (inside.x, inside.y + above)
        )

    # Drawing

    def help(self) -> str:
        if hop := self.hop:
            opens = isinstance(hop.field.form, LineForm) and hop.on_a_line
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

    def foot(self, record: R, room: int) -> str:
        """What stands in the bottom edge of the sheet."""
        return ""

    def summary(self, record: R) -> list[Row]:
        """Rows that stay above the fields."""
        return []

    def _summary_in(self, record: R, height: int) -> list[Row]:
        return self.summary(record) if height > 6 else []

    def draw_sheet(self, width: int, height: int) -> Picture:
        record = self.record
        if record is None:
            return Picture()
        value, summary = self.value, self._summary_in(record, height)
        room = height - len(summary)
        rows = self.sheet.draw(value, self.campaign, width, room, self.in_sheet, bool(self.prompt.question.at))
        tag = self.sheet.cursor.tag(len(self.sheet.rows(value)), room)
        title = " > ".join(titles(self._opened, record))
        return Picture(summary + rows, title, tag, self.foot(record, width - 2), self.in_sheet)
