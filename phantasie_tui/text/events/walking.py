"""Moving on the grid, in words."""

from typing import assert_never

from ...rules import events
from ...rules.exits import spelled_out


def sentence(event: events.WalkingEvent) -> str:
    match event:
        case events.Placed(who, cell):
            return f"{who} stands at {cell}."
        case events.Faced(who, facing):
            return f"{who} faces {spelled_out(facing)}."
        case events.Walked():
            return _walked(event)
        case events.Bumped(who, other):
            return f"{who} has walked into {other}."
        case events.DoorOpened(who, cell):
            return f"{who} opens the door at {cell}."
        case _:
            assert_never(event)


def _walked(walk: events.Walked) -> str:
    if walk.feet is None:
        return f"{walk.who} sets out from {walk.start}, and is stopped at {walk.end}."
    if walk.target:
        return f"{walk.who} walks {walk.feet:g} ft towards {walk.target}, to {walk.end}."
    return f"{walk.who} walks {walk.feet:g} ft to {walk.end}{'' if walk.arrives else ', and gets no farther for now'}."
