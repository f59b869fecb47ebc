"""All that one player's terminal shows."""

from dataclasses import dataclass, field

from ...drawing.grid import Window
from ...visibility.shown import View
from .inbox import Inbox

TABLE, GRID, SHEET, LOG, AREA = "Table", "Grid", "Sheet", "Log", "Area"


@dataclass
class ScreenState:
    view: View | None = None
    live: bool = False  # whether the console is there
    typed: str | None = None  # None for those who only watch
    notice: str = ""
    page: str = TABLE
    scroll: int = 0  # rows down from the top of a page, or below 0 up from the end of the log
    pan: int = 0  # cells to the right, on the Grid page
    window: Window = field(default_factory=Window)
    inbox: Inbox = field(default_factory=Inbox)

    @property
    def pages(self) -> list[str]:
        view = self.view or View()
        return [TABLE, *([GRID] if view.grid else []), *([SHEET] if view.sheet else []), LOG, AREA]

    def turn_page(self, by: int) -> None:
        at = self.pages.index(self.page) if self.page in self.pages else 0
        self.page, self.scroll, self.pan = self.pages[(at + by) % len(self.pages)], 0, 0
