"""Something that waits for a cell of the grid: a walk, a turn, a placing or a spell."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from ..commands.language.builder import CommandText
from ..rules.campaign import Campaign
from ..rules.pictures import Cell


class Preview(NamedTuple):
    """What Enter would do: the top line, and the cells to light."""

    line: str
    lit: Collection[Cell] = ()


class Aim(NamedTuple):
    title: str
    name: str  # of whoever does it
    preview: Callable[[Campaign, Cell], Preview]
    command: Callable[[Campaign, Cell], CommandText]
    at_friends: bool = False  # whom Tab goes through
    start: Cell | None = None  # of the cursor, if not on his target
    from_table: bool = False  # its key was pressed at the table, so the console goes back there afterwards
