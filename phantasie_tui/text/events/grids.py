"""Laying and painting grids, in words."""

from typing import assert_never

from ...fields.grids import TERRAINS
from ...rules import events

_WHY: dict[events.Unfit, str] = {"off the grid": "is off the grid", "no floor": "is no floor", "taken": "is taken"}


def sentence(event: events.GridEvent) -> str:
    match event:
        case events.GridLaid(area, kind, width, height, apart):
            lists = "" if apart is None else f" The lists stand {apart:g} ft apart."
            return f"{area} has a grid: {kind}, {width}x{height}.{lists}"
        case events.GridTakenUp(area):
            return f"The grid of {area} is taken up."
        case events.Painted(area, symbol, start, end, count):
            where = f"at {start}" if count == 1 else f"on {count:,} cells from {start} to {end}"
            return f"{area}: painted {TERRAINS[symbol].word} {where}."
        case events.MovedAside(who, was, now, why):
            return f"{who} is moved to {now}, since {was} {_WHY[why]}."
        case _:
            assert_never(event)
