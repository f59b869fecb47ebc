"""Laying and painting grids, and standing on them."""

from typing import Literal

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


class Painted(Happening, frozen=True):
    area: str
    symbol: str
    start: str
    end: str
    count: int


class MovedAside(Happening, frozen=True):
    who: str
    was: str
    now: str
    why: Unfit


GridEvent = GridLaid | GridTakenUp | Painted | MovedAside
