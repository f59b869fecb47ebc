"""A sitting over a long text. It is saved at each pause in the typing, and the whole sitting is one undo step."""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path

from ..commands.language.builder import CommandText, command
from ..fields import paths
from ..fields.field import Field
from ..rules.campaign import KIND_OF
from ..rules.records import Entry, Record
from ..rules.refusal import Refusal
from .drafts import Draft, where_kept
from .session import Session
from .terminal.outside import OutsideEdit
from .textbox import TextBox


class LongText:
    def __init__(self, session: Session, record: Record, hops: Sequence[paths.Hop]) -> None:
        self._session = session
        self._kind, self._name, self._hops = type(record), record.name, hops
        self._saved: str = paths.value_at(record, hops, session.campaign)
        self.box = TextBox(self._saved)
        self._sitting = os.urandom(16).hex()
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
            self._session.referee.run(text, sitting=self._sitting)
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
        """Edit the text in the user's own editor, as part of this sitting."""
        self.save_or_keep()
        self._session.outside = OutsideEdit(self._session.referee.root, self.box.text, self._take_back)

    def _take_back(self, text: str) -> None:
        self.box = TextBox(text)
        self._save_once()
