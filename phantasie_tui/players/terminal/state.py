"""All that one player's terminal shows."""

from dataclasses import dataclass, field

from ...visibility.shown import View
from .inbox import Inbox

TABLE, SHEET, LOG, AREA = "Table", "Sheet", "Log", "Area"


@dataclass
class ScreenState:
    view: View | None = None
    live: bool = False  # whether the console is there
    typed: str | None = None  # None for those who only watch
    notice: str = ""
    page: str = TABLE
    scroll: int = 0  # rows down from the top of a page, or below 0 up from the end of the log
    inbox: Inbox = field(default_factory=Inbox)

    @property
    def pages(self) -> list[str]:
        return [TABLE, SHEET, LOG, AREA] if self.view and self.view.sheet else [TABLE, LOG, AREA]

    def turn_page(self, by: int) -> None:
        at = self.pages.index(self.page) if self.page in self.pages else 0
        self.page, self.scroll = self.pages[(at + by) % len(self.pages)], 0
