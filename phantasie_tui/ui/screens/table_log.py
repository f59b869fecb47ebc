"""The table's area and log panes, which share their room, and the recap that the log opens on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...drawing.rows import Row, box, plain, wrap
from ...text import reports
from ..dialogs.common import without_command_hint
from . import table_panes

if TYPE_CHECKING:
    from ..console import Console

Paragraph = tuple[str, str]  # its text, and its look


class AreaAndLog:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._opening = console.referee.recent, reports.recap(console.campaign)

    @property
    def _recap(self) -> list[str]:
        """It stands at the end of the log until the log changes."""
        log, recap = self._opening
        return recap if log is self._console.referee.recent else []

    @property
    def _just_arrived(self) -> bool:
        """The news is then the area itself, and has been shown on a page of its own."""
        steps = self._console.referee.recent
        return bool(steps) and not self._recap and steps[-1].label.split()[0] in ("go", "enter", "travel")

    def _paragraphs(self, most: int) -> tuple[list[Paragraph], list[Paragraph]]:
        """The end of the log: what is old, and the latest news."""
        steps, heard = self._console.referee.recent[-2 * most :], self._console.heard
        old = [(line, "key") for number, line in heard if not steps or number < steps[0].number][-most:]
        news: list[Paragraph] = []
        for step in steps:
            latest, lines = step is steps[-1] and not self._recap, step.lines[-most:]
            if not latest and step.label == "next" and lines[-1].endswith(" is up."):
                lines = lines[:-1]  # what he did says who was up
            paragraphs = news if latest else old
            paragraphs += [(without_command_hint(line[:2000]), "" if latest else "dim") for line in lines]
            paragraphs += [(line, "key") for number, line in heard if number == step.number]
        return old[-most:], news + [(line[:2000], "") for line in self._recap]

    def draw(self, width: int, height: int, forecast: str) -> list[Row]:
        campaign, key_for, inner = self._console.campaign, self._console.keymap.first, max(1, width - 3)
        old, news = (
            [row for text, look in paragraphs for row in wrap(text, inner, look, hanging=2)]
            for paragraphs in self._paragraphs(max(1, height))
        )
        upper = min(9, 4 + max(0, height - 12) // 2)
        area = table_panes.area_rows(campaign, inner, upper - 2)
        upper = min(upper, max(4, len(area) + 2))
        if height < 9 or (len(news) > height - upper - 2 and not self._just_arrived):  # long news borrows the room
            upper = 0
        log = (old + news)[-max(1, height - upper - 2) :]
        tag = f"{key_for('log')} shows it all" if len(news) > len(log) else f"{key_for('undo')} Undo"
        area, log = ([plain(" ") + row for row in rows] for rows in (area, log))
        about = table_panes.area_tag(campaign), table_panes.exits_line(campaign)
        return [
            *box(area, width, upper, campaign.area.name, *about),
            *box(log, width, height - upper, "Recap" if self._recap else "Log", tag, forecast),
        ]
