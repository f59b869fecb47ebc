"""Laying and painting grids, and moving on them. Cells are given by name."""

from typing import Literal

from ..model.grid_picture import Cell
from ..model.values import Facing
from .happening import Happening

Unfit = Literal["off the grid", "no floor", "taken"]


class GridLaid(Happening, frozen=True):
    area: str
    kind: str
    width: int
    height: int
    apart: float | None  # feet between the lists, if both stand on it


class GridTakenUp(Happening, frozen=True):
    area: str


class GridKept(Happening, frozen=True):
    entry: str


class Painted(Happening, frozen=True):
    area: str
    symbol: str
    start: str
    end: str
    count: int


class MovedAside(Happening, frozen=True):
    who: str
    was: str
    now: str  # blank is no cell
    why: Unfit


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
    feet: float | None  # None if something stopped the walker
    target: str
    arrives: bool
    path: tuple[Cell, ...] = ()  # as far as the walker got, from his first cell
    facing: Facing = ""  # if the walker kept one


class Swooped(Happening, frozen=True):
    who: str


class Bumped(Happening, frozen=True):
    who: str
    other: str


class DoorOpened(Happening, frozen=True):
    who: str
    cell: str


GridEvent = (
    GridLaid | GridTakenUp | GridKept | Painted | MovedAside | Placed | Faced | Walked | Swooped | Bumped | DoorOpened
)
