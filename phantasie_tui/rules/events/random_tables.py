"""Drawing from random tables. All of it is the referee's secret."""

from collections.abc import Sequence

from ..model.table import Drawn, Stranger
from .happening import Happening, Items


class TableDrawn(Happening, frozen=True):
    table: str
    results: Sequence[tuple[int | None, str]]  # the throw, if the random table has dice, and the text
    brought: Drawn
    waits: bool  # for `bring`
    strangers: tuple[Stranger, ...] = ()  # for `stranger`
    modifier: int = 0  # which the throws include


class TableFailed(Happening, frozen=True):
    """A random table that is drawn by itself has a fault, which must not hold up the game."""

    fault: str


class Laid(Happening, frozen=True):
    items: Items
    money: int


class Met(Happening, frozen=True):
    """Those whom a random table brought, and who were not seated."""

    entries: Sequence[str]


class CannotCome(Happening, frozen=True):
    who: str


class NobodyWandered(Happening, frozen=True):
    area: str


RandomTableEvent = TableDrawn | TableFailed | Laid | Met | CannotCome | NobodyWandered
