"""Writing a long text. It is saved at each pause in the typing, and the whole sitting is one undo step."""

from __future__ import annotations

import contextlib
import uuid
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ...commands.language.tokens import quote
from ...drawing.rows import Row, box, over, plain
from ...fields import paths
from ...rules.campaign import KIND_OF
from ...rules.records import Entry, Record
from ...rules.refusal import Refusal
from ..drafts import Draft
from ..terminal.outside import OutsideEdit
from .layer import CANCEL, Layer
from .textbox import TextBox

if TYPE_CHECKING:
    from ..console import Console


class Writer(Layer):
    holds_prose = True

    def __init__(self, console: Console, record: Record, hops: Sequence[paths.Hop], left: int) -> None:
        """It covers the body from column `left` on."""
        super().__init__(console)
        self._kind, self._name, self._hops, self._left = type(record), record.name, hops, left
        self._saved: str = paths.value_at(record, hops, console.campaign)
        self.box = TextBox(self._saved, multiline=True)
        self._sitting = uuid.uuid4().hex
        self._draft = Draft(console.referee.root)  # holds the text for as long as saving it is refused
        self._give_up = self._saving = False

    def _stored(self) -> str | None:
        record = self.console.campaign.shelf(self._kind).get(self._name)
        try:
            return paths.value_at(record, self._hops, self.console.campaign) if record else None
        except IndexError:
            return None

    def flush(self) -> None:
        try:
            self._save_once()
        except Refusal:
            self._draft.keep(self.box.text)

    def put_away(self) -> Path | None:
        if self.box.text != self._saved:
            with contextlib.suppress(Refusal):
                self._draft.keep(self.box.text)  # first, since a newer console will not wait long for the save
            with contextlib.suppress(Refusal):
                self._save_once()
        return self._draft.file

    def _save_or_keep(self) -> None:
        """Save the text. If that is refused, the refusal says where it is kept."""
        try:
            self._save_once()
        except Refusal as refusal:
            try:
                kept = f"Your typing is kept in {self._draft.keep(self.box.text)}"
            except Refusal as failure:
                kept = str(failure)
            raise Refusal(f"{refusal}. {kept}") from None

    def _save_once(self) -> None:
        if not self._saving:  # a hang-up can arrive in the middle of a save
            self._saving = True
            try:
                self._save()
                self._draft.drop()
            finally:
                self._saving = False

    def _save(self) -> None:
        if self.box.text != self._saved:
            self.console.referee.reload()
        if (stored := self._stored()) != self._saved:
            self._yield_to(stored)
        if self.box.text != self._saved:
            field = f"{KIND_OF[self._kind]} {quote(self._name)} {paths.write_path(self._hops)}"
            self.console.referee.run(f"set {field} {quote(self.box.text)}", sitting=self._sitting)
            self._saved = self.box.text

    def _yield_to(self, stored: str | None) -> None:
        """The file was edited under us. It is never overwritten, and unsaved typing goes on in a new entry."""
        if self.box.text == self._saved and stored is not None:
            at, self._saved, self.box = self.box.at, stored, TextBox(stored, multiline=True)
            self.box.at = min(at, len(stored))
            return
        entries = self.console.campaign.shelf(Entry)
        names = (f"{self._name[:400]} (my version{f' {n}' * (n > 1)})" for n in range(1, len(entries) + 2))
        name = next(name for name in names if name not in entries)
        self.console.referee.run(f"create journal {quote(name)}")
        self.console.refuse(f"{self._name} was changed outside the console. Your text goes on in the entry {name}")
        self._kind, self._name, self._saved = Entry, name, ""
        self._hops = paths.read_path(Entry(name), "text")

    def idle(self) -> Iterator[None]:
        self._save_or_keep()
        yield

    def key(self, key: str) -> None:
        if key in CANCEL:
            self._leave()
            return
        self._give_up = False
        if key == "ctrl+o":
            self.hand_off()
        else:
            self.box.key(key)

    def _leave(self) -> None:
        try:
            self._save_or_keep()
        except Refusal as refusal:
            if not self._give_up:
                self._give_up = True
                raise Refusal(f"Esc again leaves it unsaved. {refusal}") from None
            self.console.refuse(str(refusal))
        self.close()

    def hand_off(self) -> None:
        """Edit the text in the user's own editor, as part of this sitting."""
        self._save_or_keep()
        self.console.outside = OutsideEdit(self.console.referee.root, self.box.text, self._take_back)

    def _take_back(self, text: str) -> None:
        self.box = TextBox(text, multiline=True)
        self._save_once()

    def paste(self, text: str) -> None:
        self.box.insert(text)

    def help(self) -> str:
        return f"{self._hops[-1].field.help} Saved as you pause."

    def hints(self) -> list[tuple[str, str]]:
        return [
            ("Esc", "Done"),
            ("Ctrl+O", "$EDITOR"),
            ("Ctrl+Z", "Undo"),
            ("Ctrl+K", "Cut line"),
            ("Ctrl+Y", "Put back"),
        ]

    def draw(self, under: list[Row], width: int) -> list[Row]:
        left = self._left if width - self._left >= 30 else 0
        rows = [plain(" ") + row for row in self.box.rows(width - left - 3, len(under) - 2)]
        title = self._name if self._kind is Entry else f"{self._name}: {self._hops[-1].field.label}"
        state = "saved" if self.box.text == self._saved else "writing"
        return over(under, box(rows, width - left, len(under), title, state, active=True), left, 0)
