"""Writing Markdown in which the users' text stays text."""

import re
from collections.abc import Sequence

from ..storage.log_entry import LogEntry
from . import wording

# Markup, formulas, mentions, and what would start a link or an emoji. The colon of a time of day does neither.
_SPECIAL = r"[\\`*_\[\]<>#|~&!$@]|(?<![0-9]):(?=\S)|:(?=[^\s0-9])|(?<=www)\."


def within_a_line(text: str) -> str:
    return re.sub(_SPECIAL, r"\\\g<0>", wording.sanitize(text))


def in_markdown(text: str) -> str:
    """Return text that Markdown takes for no markup, even at the start of a line."""
    text = within_a_line(text).strip()
    return re.sub(r"^([0-9]*)([-+=.)])", r"\1\\\2", text) if re.match(r"[-+=]|[0-9]+[.)](\s|$)", text) else text


def log_as_markdown(title: str, steps: Sequence[LogEntry]) -> list[str]:
    lines, day = [f"# {within_a_line(title)}"], None
    for step in steps:
        today, _, time = wording.clock(step.clock).rpartition(" ")
        lines += ["", f"## {today}", ""] if today != day else []
        lines += [f"- {time} {within_a_line(line)}" for line in step.lines]
        day = today
    return lines
