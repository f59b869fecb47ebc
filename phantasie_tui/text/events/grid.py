"""Laying and painting grids, and moving on them, in words."""

from typing import assert_never

from ...fields.grids import TERRAINS
from ...rules import events
from ...rules.model.exits import spelled_out

_WHY: dict[events.Unfit, str] = {"off the grid": "is off the grid", "no floor": "is no floor", "taken": "is taken"}


def sentence(event: events.GridEvent) -> str:
    match event:
        case events.Placed(who, cell):
            return f"{who} stands at {cell}."
        case events.Faced(who, facing):
            return f"{who} faces {spelled_out(facing)}."
        case events.Walked():
            return _walked(event)
        case events.Swooped(who):
            return f"{who} swoops within reach."
        case events.Bumped(who, other):
            return f"{who} has walked into {other}."
        case events.DoorOpened(who, cell):
            return f"{who} opens the door at {cell}."
        case events.GridLaid(area, kind, width, height, apart):
            lists = "" if apart is None else f" The lists stand {apart:g} ft apart."
            return f"{area} has a grid: {kind}, {width}x{height}.{lists}"
        case events.GridTakenUp(area):
            return f"The grid of {area} is taken up."
        case events.GridKept(entry):
            return f'The old grid is kept in the journal: grid from "{entry}" lays it again.'
        case events.Painted(area, symbol, start, end, count):
            where = f"at {start}" if count == 1 else f"on {count:,} cells from {start} to {end}"
            return f"{area}: painted {TERRAINS[symbol].word} {where}."
        case events.MovedAside(who, was, now, why):
            return f"{who} {f'is moved to {now}' if now else 'has no cell any more'}, since {was} {_WHY[why]}."
        case _:
            assert_never(event)


def _walked(walk: events.Walked) -> str:
    if walk.feet is None:
        return f"{walk.who} sets out from {walk.start}, and is stopped at {walk.end}."
    if walk.target:
        return f"{walk.who} walks {walk.feet:g} ft towards {walk.target}, to {walk.end}."
    return f"{walk.who} walks {walk.feet:g} ft to {walk.end}{'' if walk.arrives else ', and gets no farther for now'}."
