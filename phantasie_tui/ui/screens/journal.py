"""The journal: entries of any length, searched as one."""

from collections.abc import Sequence
from typing import Any

from ...drawing.rows import Row, box, plain, wrap
from ...fields import paths
from ...rules.campaign import Shelf
from ...rules.records import Entry, Record
from ...text import wording
from ..dialogs import common
from ..widgets.writer import Writer
from .browser import Browser
from .screen import Bar


class Journal(Browser):
    scopes = ("journal", "editor")

    def narrowed(self, shelf: Shelf[Any]) -> Sequence[Record]:
        """Those whose names fit, and then those whose texts hold the words."""
        named, words = super().narrowed(shelf), self.filter.lower()
        taken = {record.name for record in named}
        return [*named, *(entry for entry in shelf.sorted() if entry.name not in taken and words in entry.text.lower())]

    def _found_at(self, entry: Entry) -> int:
        return entry.text.lower().find(self.filter.lower()) if self.filter else -1

    def _writer(self) -> Writer:
        entry = self.chosen()
        return Writer(self.console, entry, paths.read_path(entry, "text"), self.list_width(self.console.size[0]))

    def do_right(self) -> None:
        if self.record:
            writer, found = self._writer(), self._found_at(self.chosen())
            writer.box.at = min(found, writer.box.at) if found >= 0 else writer.box.at
            writer.open()

    do_next_pane = do_right

    def do_edit_text(self) -> None:
        self._writer().hand_off()

    def do_export_log(self) -> None:
        common.export_log(self.console)

    def help(self) -> str:
        keys = self.key_for("choose"), self.key_for("filter")
        return (
            "{} writes in this entry. {} searches the names and texts of all.".format(*keys)
            if self.record
            else super().help()
        )

    def bar(self) -> Bar:
        return [
            ("choose", "Write"),
            "new",
            "delete",
            "filter",
            ("edit_text", "$EDITOR"),
            ("export_log", "Log"),
            "rename",
        ]

    def draw_sheet(self, width: int, height: int) -> list[Row]:
        entry = self.record
        if not isinstance(entry, Entry):
            return box([], width, height)
        found = self._found_at(entry)
        start = max(entry.text.rfind("\n", 0, found) + 1, found - width * 4) if found >= 0 else 0
        rows: list[Row] = []
        for line in wording.lines_of(entry.text[start : start + width * height])[:height]:
            rows += (plain(" ") + self._marked(row[0][0]) for row in wrap(line, width - 4))
        foot = f"{self.key_for('choose')} shows the rest" if len(rows) > height - 2 or start > 0 else ""
        return box(rows, width, height, entry.name, foot=foot)

    def _marked(self, text: str) -> Row:
        at = text.lower().find(self.filter.lower()) if self.filter else -1
        end = at + len(self.filter)
        return ((text[:at], ""), (text[at:end], "cursor"), (text[end:], "")) if at >= 0 else plain(text)


SCREEN = Journal
