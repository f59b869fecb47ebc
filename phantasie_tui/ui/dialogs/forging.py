"""The forge's dialog. It shows the monster's numbers as you type."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...commands.language.call import names_on, shelf_of
from ...commands.language.tokens import quote
from ...drawing.rows import Row, fit, plain, wrap
from ...rules.records import Role
from ...rules.refusal import Refusal
from ...text import sheets
from ..widgets.layer import CANCEL, Layer, centred
from ..widgets.picker import matching
from ..widgets.textbox import TextBox

if TYPE_CHECKING:
    from ..console import Console

_HELP = {
    "Species": "A few letters are enough: the first that fits is taken.",
    "Monster level": "From 0 to 199. Each 5 give one game level.",
    "Role": "How its points are spent, what it carries, and how it fights.",
    "Name": "Blank names it after its species and role.",
    "How many": "More than one makes numbered copies.",
}
_ROLE = 2  # from this field on, Enter forges; before it, Enter goes to the next
_PREVIEW_ROWS = 9


class Forge(Layer):
    def __init__(self, console: Console, ending: str = "", forged: Callable[[str], object] | None = None) -> None:
        """`ending` finishes the command, as " to enemies" does."""
        super().__init__(console)
        self._ending, self._forged = ending, forged
        self._boxes = {label: TextBox("10" if label == "Monster level" else "", selected=True) for label in _HELP}
        self._at = 0

    def _fitting(self, label: str) -> list[str]:
        campaign = self.console.campaign
        known = campaign.species.derived(names_on) if label == "Species" else names_on(shelf_of(campaign, Role))
        return [known[n] for n in matching(self._boxes[label].text, known)]

    def _command(self) -> str:
        species, level, role, name, count = (box.text.strip() for box in self._boxes.values())
        if not species:
            raise Refusal("Type a species, and its numbers appear here.")
        species, role = ([*self._fitting(label), text][0] for label, text in (("Species", species), ("Role", role)))
        return (
            f"forge {quote(species)} level {quote(level)}"
            + (f" as {quote(role)}" if self._boxes["Role"].text.strip() else "")
            + (f" x{count}" if count not in ("", "1") else "")
            + (f" named {quote(name)}" if name else "")
        )

    def key(self, key: str) -> None:
        if key in CANCEL:
            self.close()
        elif key == "enter" and self._at >= _ROLE:
            outcome = self.console.do(self._command() + self._ending)
            self.close()
            if self._forged:
                self._forged(outcome.data["names"][0])
        elif key in ("enter", "tab", "down", "shift+tab", "up"):
            self._at = (self._at + (-1 if key in ("shift+tab", "up") else 1)) % len(_HELP)
        else:
            self._boxes[[*_HELP][self._at]].key(key)

    def paste(self, text: str) -> None:
        self._boxes[[*_HELP][self._at]].insert(text)

    def help(self) -> str:
        return [*_HELP.values()][self._at]

    def hints(self) -> list[tuple[str, str]]:
        return [("Tab ↑↓", "Next field"), ("Enter", "Forge" if self._at >= _ROLE else "Next field"), ("Esc", "Cancel")]

    def _preview(self, width: int) -> list[Row]:
        try:
            call = self.console.referee.rehearse(self._command() + self._ending)
        except Refusal as refusal:
            return wrap(str(refusal), width, "warning")
        lines = sheets.forged_in_full(call.campaign, call.data["names"][0])
        rows = [row for n, line in enumerate(lines) for row in wrap(line, width, "" if n else "strong", 2)]
        return rows + wrap(f"{call.data['lost']} points are lost to the cap.", width, "warning") * bool(
            call.data["lost"]
        )

    def draw(self, under: list[Row], width: int) -> list[Row]:
        inner = min(width - 2, 76)
        rows: list[Row] = []
        for n, (label, box) in enumerate(self._boxes.items()):
            typed = fit(box.line(18) if n == self._at else plain(box.text), 18)
            offers = "  ".join(self._fitting(label)[:8]) if label in ("Species", "Role") else ""
            rows.append(((f" {label:<14}", "key" if n == self._at else "dim"), *typed, (f" {offers}", "dim")))
        preview = [plain(" ") + row for row in self._preview(inner - 2)]
        rows += [(), *preview, *[()] * (_PREVIEW_ROWS - len(preview))]
        return centred(under, width, rows, inner, "Forge a monster")
