"""Log entries that format 1 stored, which did not say what their verb was or what kinds of thing happened."""

import re

from msgspec.structs import replace

from ...rules import events
from ...storage.log_entry import LogEntry
from .tokens import actor_and_tokens

_VERBS_WITH_TEXT = ("alias", "note", "rule", "say", "set", "whisper")  # in which a colon names no actor
_HINT = re.compile(r" The command (seat|finish) [^.]*\.$")


def brought_up_to_date(entry: LogEntry) -> LogEntry:
    """Return the entry with what can be made out from its words. That release's words will never change."""
    if entry.verb:
        return entry
    _, words = actor_and_tokens(entry.label, _VERBS_WITH_TEXT)
    called_someone = entry.label == "next" and bool(entry.lines) and entry.lines[-1].endswith(" is up.")
    hints = [hint[0] for line in entry.lines if (hint := _HINT.search(line))]
    kinds = [events.Up.__name__] if called_someone else []
    return replace(entry, verb=words[0].keyword if words else "", kinds=kinds, hints=hints, of_format_1=True)
