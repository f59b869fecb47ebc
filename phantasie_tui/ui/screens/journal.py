"""The Story screen: the journal's open threads, its evenings and its other entries, searched as one."""

import re
from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType

from ...commands.language.builder import command
from ...drawing.rows import Row, clip_name, plain, spread, wrap
from ...drawing.secret_rows import with_secrets
from ...fields import paths
from ...referee import Outcome
from ...rules import events
from ...rules.model.records import Entry
from ...rules.model.refusal import capitalized
from ...rules.model.shelf import Shelf
from ...rules.story.threads import deadline, open_threads
from ...rules.world.handouts import holders, is_outdated
from ...text import wording
from ...text.threads import terms_of, time_left
from ..base.campaign_screen import Bar
from ..dialogs import common
from ..keys.bindings import bindings_in
from ..widgets.long_text import LongText
from ..widgets.pane import Picture
from ..widgets.prose import linked_rows
from .browser import Browser

_EVENING = re.compile(r"Evening [0-9]+")


def _who_holds(entry: Entry) -> str:
    if not entry.handed:
        return ""
    names = holders(entry)
    who = ", ".join(names) if len(", ".join(names)) <= 16 else f"{len(names)} of the party"
    return f"{'older copy' if any(is_outdated(copy, entry) for copy in entry.handed) else 'handed'} to {who}"


class JournalScreen(Browser[Entry]):
    kind = Entry
    BINDINGS: ClassVar[list[BindingType]] = bindings_in("journal")
    scopes = ("journal", "editor")

    def narrowed(self, shelf: Shelf[Entry]) -> Sequence[Entry]:
        """Those whose names fit, and then those whose texts hold the words."""
        if not self.filter:
            return self._in_order(shelf)
        named, words = super().narrowed(shelf), self.filter.lower()
        taken = {record.name for record in named}
        return [*named, *(entry for entry in shelf.sorted() if entry.name not in taken and words in entry.text.lower())]

    def _in_order(self, shelf: Shelf[Entry]) -> list[Entry]:
        """The open threads, soonest first; the evenings, latest first; and the rest by name."""
        others = [entry for entry in shelf.sorted() if entry.state != "open"]
        evenings = [entry for entry in reversed(others) if _EVENING.fullmatch(entry.name)]
        return [*open_threads(self.campaign), *evenings, *(e for e in others if not _EVENING.fullmatch(e.name))]

    def stepped(self, outcome: Outcome) -> None:
        super().stepped(outcome)
        for event in outcome.events:
            if isinstance(event, events.ThreadOpened):
                self.select(event.name)
        if outcome.verb == "adjourn":
            self.select(outcome.data["entry"])

    def _found_at(self, text: str) -> int:
        """Return where the filter's words are in a text, or -1."""
        return text.lower().find(self.filter.lower()) if self.filter else -1

    def _long_text(self) -> LongText:
        entry = self.chosen()
        return LongText(self.session, entry, paths.read_path(entry, "text"))

    def action_right(self) -> None:
        if self.record:
            text, found = self._long_text(), self._found_at(self.record.text)
            if found >= 0:
                text.box.at = min(found, text.box.at)
            self.writer.open(text)

    def action_next_pane(self) -> None:
        self.show_about("journal", self.chosen().name)

    def action_edit_text(self) -> None:
        self._long_text().hand_off()

    def action_hand_out(self) -> None:
        from ..dialogs.handing_out import hand_out

        hand_out(self, self.chosen())

    def action_thread(self) -> None:
        from ..dialogs.threads import open_thread

        open_thread(self, self.record)

    def action_resolve(self) -> None:
        from ..dialogs.threads import resolve

        resolve(self, self.chosen())

    def action_adjourn(self) -> None:
        self.run(command("adjourn"))

    def action_previously(self) -> None:
        from ..dialogs.previously import offer

        offer(self)

    def action_export_log(self) -> None:
        common.export_log(self)

    def help(self) -> str:
        keys = self.key_for("choose"), self.key_for("filter")
        return (
            "{} writes in this entry. {} searches the names and texts of all.".format(*keys)
            if self.record
            else super().help()
        )

    def bar(self) -> Bar:
        on_a_thread: Bar = ["resolve"] if self.record and self.record.state == "open" else []
        last_time: Bar = ["previously"] if self.campaign.chronicle.evenings else []
        first: Bar = [("choose", "Write"), ("next_pane", "Read"), "new", "thread", *on_a_thread, "hand_out", "adjourn"]
        return [*first, *last_time, "filter", "delete", ("edit_text", "$EDITOR"), ("export_log", "Log"), "rename"]

    def _look_of(self, thread: Entry) -> str:
        due = deadline(self.campaign, thread)
        if thread.state != "open" or due is None:
            return "dim"
        return "warning" if due > self.campaign.table.clock else "danger"

    def row_for(self, record: Entry, width: int, look: str) -> Row:
        if not record.state:
            return super().row_for(record, width, look)
        left = time_left(self.campaign, record)
        name = clip_name(record.name, max(1, width - len(left) - 2)).rstrip()
        return spread(plain(" ") + plain(name, look), plain(left, self._look_of(record)), width)

    def draw_sheet(self, width: int, height: int) -> Picture:
        entry = self.record
        if entry is None:
            return Picture()
        found = self._found_at(entry.text)
        start = max(entry.text.rfind("\n", 0, found) + 1, found - width * 4) if found >= 0 else 0
        rows: list[Row] = []
        if entry.state:
            terms = wrap(capitalized(terms_of(self.campaign, entry)), width - 2, self._look_of(entry))
            rows += [*(plain(" ") + row for row in terms), ()]
        lines = wording.lines_of(entry.text[start : start + width * (height + 2)])[: height + 1]
        text = [plain(" ") + row for line in lines for row in self._paragraph(line, width - 2)]
        rows += with_secrets(text, entry.text[:start])
        foot = f"{self.key_for('next_pane')} shows the rest" if len(rows) > height or start > 0 else ""
        return Picture(rows, entry.name, _who_holds(entry), foot)

    def _paragraph(self, line: str, width: int) -> list[Row]:
        """Mark the words that are sought, or else the links."""
        if self.filter:
            return [self._marked(row[0][0]) for row in wrap(line, width)]
        return linked_rows(self.campaign, line, width)

    def _marked(self, text: str) -> Row:
        at = self._found_at(text)
        end = at + len(self.filter)
        return ((text[:at], ""), (text[at:end], "cursor"), (text[end:], "")) if at >= 0 else plain(text)
