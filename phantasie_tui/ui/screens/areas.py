"""The Area editor, with a forecast of how the party would fare there."""

from collections.abc import Callable, Iterator
from functools import cached_property

from ...commands.language.tokens import quote
from ...drawing.rows import Row, plain
from ...fields.paths import NEW, Hop
from ...forecast import running
from ...rules.exits import ways_from
from ...rules.records import Area
from ...text import reports
from ..forecasts import Outlook
from .editor import Editor
from .screen import Bar


class Areas(Editor):
    scopes = ("areas", "editor")

    @cached_property
    def _outlook(self) -> Outlook:
        return Outlook()

    def setter(self, hop: Hop, verb: str = "set") -> Callable[[str], None]:
        """A new exit to an area that is not there yet makes the area, as dig does."""
        return super().setter(hop, "join" if (hop.field.key, hop.line) == ("exits", NEW) else verb)

    def do_enter(self) -> None:
        name = self.chosen().name
        self.console.go_to("table")
        self.console.do(f"enter {quote(name)}")

    def do_reset(self) -> None:
        self.console.do(f"reset {quote(self.chosen().name)}")

    def extra_actions(self) -> Bar:
        return ["enter", "reset", "map"]

    def idle(self) -> Iterator[None]:
        campaign, area = self.campaign, self.record
        if isinstance(area, Area):
            if not self._outlook.is_for(campaign, area):
                self._outlook.text = ""
            here = area is campaign.area and campaign.table.here.fighting
            fight = (lambda: campaign) if here else lambda: running.against_area(campaign, area)
            yield from self._outlook.work(fight, campaign, area, fresh=not here)

    def summary(self, record: Area) -> list[Row]:
        ways = ", ".join(f"{reports.way_in_brief(way)} {way.to}" for way in ways_from(self.campaign.areas, record))
        return [plain(f" {'The party is here. ' * (record is self.campaign.area)}{ways or 'No exits.'}", "strong")]

    def foot(self, record: Area) -> str:
        return self._outlook.text if self._outlook.is_for(self.campaign, record) else ""


SCREEN = Areas
