"""A long text that is being typed: how it wraps, and how it is saved."""

import contextlib
import os
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from ...commands.language.builder import CommandText, command
from ...drawing.rows import Row, breaks, plain
from ...drawing.secret_rows import with_secrets
from ...fields import paths
from ...fields.field import Field
from ...rules.model.campaign import KIND_OF
from ...rules.model.records import Entry, Record
from ...rules.model.refusal import Refusal
from ...terminal.edit_buffer import EditBuffer
from ...text.wording import sanitize
from ..session.drafts import Draft, where_kept
from ..session.outside_editor import OutsideEdit
from ..session.session import Session

EDITING_KEYS = {
    "arrows, Home, End, PgUp, PgDn": "Move. Ctrl+A and Ctrl+E also go to the start and the end of the line.",
    "Ctrl+Home, Ctrl+End": "Go to the start or the end of the text.",
    "Ctrl+Left, Ctrl+Right": "Move by a word. So do Alt+Left and Alt+Right, and Alt+B and Alt+F.",
    "Alt+Backspace, Alt+D": "Cut the word before, or the word after the cursor.",
    "Ctrl+W, Ctrl+U, Ctrl+K": "Cut the word before, the line before, or the line after the cursor.",
    "Ctrl+Y": "Put back what was cut. Several Ctrl+K in a row cut several lines.",
    "Ctrl+Z": "Undo typing, a word at a time.",
    "Tab, Shift+Tab": "In a page, complete a label, a direction or a name, and go through all that fit.",
    "Ctrl+S, Esc": "Save a page, as one step. Esc leaves it unsaved, and its next opening offers your typing back.",
    "Ctrl+N": "In a page, go to the next line that is marked.",
}
_TYPED_BY = {"enter": "\n", "tab": "    "}


@lru_cache(maxsize=128)
def _row_starts(line: str, width: int) -> tuple[int, ...]:
    return breaks(sanitize(line), width)


class TextBox(EditBuffer):
    """Text with soft wrapping. Only the rows in sight are wrapped."""

    def __init__(self, text: str = "") -> None:
        super().__init__(text)
        self._top = 0
        self._size = (78, 19)
        self.in_sight: list[tuple[int, int]] = []  # where each row that was last drawn starts, and the next

    def key(self, key: str) -> None:
        if key in _TYPED_BY:
            self.insert(_TYPED_BY[key])
        elif rows := {"up": -1, "down": 1, "pageup": -self._size[1], "pagedown": self._size[1]}.get(key):
            start, end = self._row(self._rows_on(self.at, rows))
            self.move_to(min(start + self.at - self._row(self.at)[0], end - 1))
        else:
            super().key(key)

    def _row(self, at: int) -> tuple[int, int]:
        """The start of the wrapped row that holds a place, and the start of the next."""
        home, end = self.line_round(at)
        starts = _row_starts(self.text[home:end], self._size[0] - 1)
        n = min(bisect_right(starts, at - home), len(starts) - 1)
        return home + starts[n - 1], home + starts[n] + (n == len(starts) - 1)

    def _rows_on(self, at: int, rows: int) -> int:
        start, end = self._row(at)
        for _ in range(abs(rows)):
            start, end = self._row(max(0, start - 1) if rows < 0 else min(len(self.text), end))
        return start

    def _with_cursor(self, start: int, end: int) -> Row:
        under = self.text[self.at : self.at + 1].replace("\n", "") or " "
        return (self.text[start : self.at], ""), (under, "cursor"), (self.text[self.at + 1 : end].rstrip("\n"), "")

    def rows(self, width: int, height: int) -> list[Row]:
        self._size = max(4, width), max(1, height)
        top = self._row(min(self._top, self.at))[0]
        self._top = at = max(top, self._rows_on(self.at, 1 - self._size[1]))
        rows: list[Row] = []
        self.in_sight = []
        while len(rows) < height and at <= len(self.text):
            start, at = self._row(at)
            self.in_sight.append((start, at))
            rows.append(
                self._with_cursor(start, at) if start <= self.at < at else plain(self.text[start:at].rstrip("\n"))
            )
        return with_secrets(rows, self.text[: self._top])


class LongText:
    """Saves the text at each pause in the typing. From opening to closing is one undo step."""

    def __init__(self, session: Session, record: Record, hops: Sequence[paths.Hop]) -> None:
        self._session = session
        self._kind, self._name, self._hops = type(record), record.name, hops
        self._saved: str = paths.value_at(record, hops, session.campaign)
        self.box = TextBox(self._saved)
        self._typing_id = os.urandom(16).hex()
        self._draft = Draft(session.referee.root)  # holds the text for as long as saving it is refused
        self._saving = False

    @property
    def field(self) -> Field:
        return self._hops[-1].field

    @property
    def title(self) -> str:
        return self._name if self._kind is Entry else f"{self._name}: {self.field.label}"

    @property
    def is_saved(self) -> bool:
        return self.box.text == self._saved

    def _stored(self) -> str | None:
        record = self._session.campaign.shelf(self._kind).get(self._name)
        try:
            return paths.value_at(record, self._hops, self._session.campaign) if record else None
        except IndexError:
            return None

    def flush(self) -> None:
        try:
            self._save_once()
        except Refusal:
            self._draft.keep(self.box.text)

    def save_typing_at_exit(self) -> Path | None:
        if not self.is_saved:
            with contextlib.suppress(Refusal):
                self._draft.keep(self.box.text)  # first, since a newer console will not wait long for the save
            with contextlib.suppress(Refusal):
                self._save_once()
        return self._draft.file

    def save_or_keep(self) -> None:
        """Save the text. If that is refused, the refusal says where it is kept."""
        try:
            self._save_once()
        except Refusal as refusal:
            try:
                kept = where_kept([self._draft.keep(self.box.text)])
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
        if not self.is_saved:
            self._session.referee.reload()
        if (stored := self._stored()) != self._saved:
            self._follow_outside_change(stored)
        if not self.is_saved:
            kind, path = CommandText(KIND_OF[self._kind]), CommandText(paths.write_path(self._hops))
            text = command("set {} {} {} {}", kind, self._name, path, self.box.text)
            self._session.referee.run(text, typing_id=self._typing_id)
            self._saved = self.box.text

    def _follow_outside_change(self, stored: str | None) -> None:
        """The file was edited under us. It is never overwritten, and unsaved typing goes on in a new entry."""
        if self.is_saved and stored is not None:
            at, self._saved, self.box = self.box.at, stored, TextBox(stored)
            self.box.at = min(at, len(stored))
            return
        entries = self._session.campaign.shelf(Entry)
        names = (f"{self._name[:400]} (my version{f' {n}' if n > 1 else ''})" for n in range(1, len(entries) + 2))
        name = next(name for name in names if name not in entries)
        self._session.referee.run(command("create journal {}", name))
        self._session.refuse(f"{self._name} was changed outside the console. Your text goes on in the entry {name}")
        self._kind, self._name, self._saved = Entry, name, ""
        self._hops = paths.read_path(Entry(name), "text")

    def hand_off(self) -> None:
        """Edit the text in the user's own editor, within the same undo step."""
        self.save_or_keep()
        self._session.outside = OutsideEdit(Draft(self._session.referee.root), self.box.text, self._take_back)

    def _take_back(self, text: str) -> None:
        self.box = TextBox(text)
        self._save_once()
