"""The forge's dialog. It shows the monster's numbers as you type."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.screen import ModalScreen

from ...commands.language.builder import CommandText, command
from ...commands.language.shelves import shelf_of
from ...drawing.rows import Row, plain, wrap
from ...fields.names import filtered
from ...rules.model.records import Role
from ...rules.model.refusal import Refusal, RuleRefusal
from ...text import sheets
from ..base.campaign_screen import CampaignScreen
from ..base.screen import BaseScreen
from ..keys.bindings import CANCEL
from ..widgets.dialog import centred
from ..widgets.line_input import LineInput
from ..widgets.pane import Pane, Picture, place

_HELP = {
    "Name": "Blank names it after its species and role.",
    "Species": "A few letters are enough: the first that fits is taken.",
    "Monster level": "From 0 to 199. Each 5 give one game level.",
    "Role": "How its points are spent, what it carries, and how it fights.",
    "How many": "More than one makes numbered copies.",
}
_ROLE = 3  # from this field on, Enter forges; before it, Enter goes to the next
_PREVIEW_ROWS = 9
_WIDTH, _LABEL_WIDTH, _FIELD_WIDTH = 78, 15, 18


class ForgeScreen(BaseScreen, ModalScreen[None]):
    BLANK = False  # the screen under it shows round the form
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(CANCEL, "cancel"),
        Binding("enter", "accept"),
        Binding("tab,down", "to_field(1)"),
        Binding("shift+tab,up", "to_field(-1)"),
    ]

    def __init__(self, under: CampaignScreen, seats: bool, forged: Callable[[str], object] | None = None) -> None:
        """With `seats`, the monster joins the enemies in a fight. At peace it waits in the area, and starts none."""
        super().__init__(under.session, under.name)
        self._under, self._seats, self._forged = under, seats, forged
        self._inputs = {label: LineInput() for label in _HELP}
        self._form = Pane(self._draw_form, id="forge")
        self._at = 0
        self._preview_rows: list[Row] = []

    def compose(self) -> ComposeResult:
        with self._form:
            yield from self._inputs.values()
        yield from super().compose()

    def on_mount(self) -> None:
        self._inputs["Monster level"].load("10", offered=True)

    def wanted_focus(self) -> LineInput:
        return [*self._inputs.values()][self._at]

    def _fitting(self, label: str) -> list[str]:
        campaign = self.campaign
        known = campaign.species.names() if label == "Species" else shelf_of(campaign, Role).names()
        return [known[n] for n in filtered(self._inputs[label].value, known)]

    def _command(self) -> CommandText:
        name, species, level, role, count = (field.value.strip() for field in self._inputs.values())
        if not species:
            raise Refusal("Type a species, and its numbers appear here.")
        text = command("forge {} level {}", next(iter(self._fitting("Species")), species), level)
        if role:
            text = command("{} as {}", text, next(iter(self._fitting("Role")), role))
        if count not in ("", "1"):
            text = command("{} x{}", text, CommandText(count))
        if name:
            text = command("{} named {}", text, name)
        if not self._seats:
            return text
        return command("{} to enemies" if self.campaign.table.here.fighting else "{} to here", text)

    def _destination(self) -> str:
        if not self._seats:
            return "He goes into the library, and is in no place yet."
        if self.campaign.table.here.fighting:
            return "He joins the enemies in this fight."
        return f"He waits in {self.campaign.area.name}, where the party is."

    def action_cancel(self) -> None:
        self.dismiss()

    def action_to_field(self, way: int) -> None:
        self._at = (self._at + way) % len(_HELP)

    def action_accept(self) -> None:
        if self._at < _ROLE:
            self.action_to_field(1)
            return
        try:
            outcome = self._under.run(self._command())
        except RuleRefusal:
            self.dismiss()  # or the key that overrules the refusal would be typed in a field
            raise
        self.dismiss()
        if self._forged:
            self._forged(outcome.data["names"][0])

    def help(self) -> str:
        return [*_HELP.values()][self._at]

    def corner(self) -> str:
        return self._under.corner()

    def hints(self) -> list[tuple[str, str]]:
        return [("Tab ↑↓", "Next field"), ("Enter", "Forge" if self._at >= _ROLE else "Next field"), ("Esc", "Cancel")]

    def _preview(self, width: int) -> list[Row]:
        try:
            call = self.session.referee.try_out(self._command())
        except Refusal as refusal:
            return wrap(str(refusal), width, "warning")
        lines = sheets.forged_in_full(call.campaign, call.data["names"][0])
        rows = [row for n, line in enumerate(lines) for row in wrap(line, width, "" if n else "strong", 2)]
        if lost := call.data["lost"]:
            rows += wrap(f"{lost} points are lost to the cap.", width, "warning")
        return rows

    def place_panes(self) -> None:
        super().place_panes()
        self._preview_rows = self._preview(max(1, min(self.body.width, _WIDTH) - 4))
        height = len(_HELP) + 2 + max(_PREVIEW_ROWS, len(self._preview_rows)) + 2
        place(self._form, centred(self.body, _WIDTH, height))
        for n, field in enumerate(self._inputs.values()):
            place(field, Region(_LABEL_WIDTH, n, _FIELD_WIDTH, 1))

    def redraw(self) -> None:
        self._under.redraw()  # it shows round the form
        super().redraw()

    def _draw_form(self, width: int, height: int) -> Picture:
        rows: list[Row] = []
        for n, label in enumerate(_HELP):
            offers = "  ".join(self._fitting(label)[:8]) if label in ("Species", "Role") else ""
            padded = f" {label}".ljust(_LABEL_WIDTH + _FIELD_WIDTH)
            rows.append(((padded, "key" if n == self._at else "dim"), (f" {offers}", "dim")))
        rows.append(plain(f" {self._destination()}", "active"))
        return Picture([*rows, (), *(plain(" ") + row for row in self._preview_rows)], "Forge a monster", active=True)
