"""What a spell with a shape does on a grid, in words."""

from typing import assert_never

from ...rules import events
from ...rules.exits import spelled_out
from ..wording import number_of, series, time


def sentence(event: events.BlastEvent) -> str:
    match event:
        case events.CaughtNobody(spell):
            return f"{spell} catches nobody."
        case events.Faded(target, full, left):
            return f"It fades before it reaches {target}: {full} becomes {left}."
        case events.BoltTurned(spell, cell, towards):
            if towards:
                return f"The screen at {cell} sends {spell} {spelled_out(towards)}."
            return f"The mirror at {cell} turns {spell}, and flips."
        case events.WallsBroken(cells, regrows):
            again = f" It grows back in {time(regrows)}." if regrows else ""
            return f"The thin wall breaks at {series(cells, 8)}.{again}"
        case events.WallsGrew(cells, area):
            return f"The thin wall grows back at {series(cells, 8)} in {area}."
        case events.ThrownByWall(who, wall, landing):
            return f"The wall throws {who} from {wall} to {landing}."
        case events.OozeLies(spell, cells, length):
            return f"{spell} lies on {number_of(cells, 'cell')} for {time(length)}."
        case events.SteppedIn(who, spell, cell):
            return f"{who} steps into {spell} at {cell}."
        case _:
            assert_never(event)
