"""Moving on the grid."""

from ..pictures import Cell
from ..values import Facing
from .happening import Happening


class Placed(Happening, frozen=True):
    who: str
    cell: str


class Faced(Happening, frozen=True):
    who: str
    facing: Facing


class Walked(Happening, frozen=True):
    who: str
    start: str
    end: str
    feet: float | None  # None if something stopped him
    target: str
    arrives: bool
    path: tuple[Cell, ...] = ()  # as far as he got, from his first cell
    facing: Facing = ""  # if he kept one


class Bumped(Happening, frozen=True):
    who: str
    other: str


class DoorOpened(Happening, frozen=True):
    who: str
    cell: str


WalkingEvent = Placed | Faced | Walked | Bumped | DoorOpened
