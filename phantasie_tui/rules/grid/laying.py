"""Laying a grid in an area, and taking it up. Both are the referee's writing, which `reset` keeps."""

from collections.abc import Callable
from typing import TypeVar

from .. import events
from ..bookkeeping import before_play
from ..model import limits
from ..model.changes import replace
from ..model.exits import Way, ways_from
from ..model.grid_picture import FLOOR, OPEN_DOOR, ROCK, SHUT_DOOR, Cell, cell_name, cell_named, rows_of
from ..model.records import Area, Entry, Exit, Item, Station, Trap
from ..model.refusal import Refusal
from ..model.shelf import fold
from ..step import Step
from . import old_grids
from .board import required_board
from .cells import CELL_FEET
from .generators import GENERATORS, Kind, Plan, doorway_of, exit_cells, generate
from .placing import Placing
from .standing import clear_cells

Placed = TypeVar("Placed", Trap, Item)

_BEHIND_THE_LISTS = 7  # cells, walls included, that a grid has beyond the distance between the lists


def lay(step: Step, area: Area, kind: Kind, size: tuple[int, int] | None = None, apart: int | None = None) -> None:
    """Lay a new grid, give each exit a cell, and stand both lists on it if they are there."""
    _make_way(step, area)
    width, height = size or _usual_size(kind, apart)
    require_within_limit(width, height)
    plan = generate(kind, width, height, step.dice.draw(0, 2**32) if GENERATORS[kind].uses_dice else 0)
    ways = ways_from(step.campaign.areas, area)
    cells = exit_cells(plan, width, height, [way.direction for way in ways])
    plan |= {cell: _symbol_of(way.exit) for way, cell in zip(ways, cells, strict=True) if cell}
    picture = "".join("".join(plan.get((x, y), ROCK) for x in range(width)) + "\n" for y in range(height))
    rewrite(step, area, lambda old: _with_new_grid(old, picture, plan))
    old_grids.note_generated(step, picture)
    for way, cell in zip(ways, cells, strict=True):
        place_exit(step, way, cell_name(cell) if cell else "")
    for who in old_grids.with_a_place(step.campaign, area):
        if cell_named(who.at) not in plan:
            step.put(replace(who, at=""))
    _clear_the_table(step, area)
    distance = None
    if area.name == step.campaign.area.name:
        door = doorway_of(width, height)
        distance = _stand_the_lists(step, apart, (door[0] - 1, door[1]) if kind == "doorway" else None)
    step.tell(events.GridLaid(area.name, kind, width, height, distance))


def lay_again(step: Step, area: Area, entry: Entry) -> None:
    """Lay a grid that the journal has kept, and give things the cells that they had on it."""
    picture, cells = old_grids.read(entry)
    _make_way(step, area)
    rows = rows_of(picture)
    plan = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol != ROCK}
    rewrite(step, area, lambda old: _with_new_grid(_with_cells(old, cells), picture, plan))
    for way in ways_from(step.campaign.areas, area):
        place_exit(step, way, cells.get(("exit", way.direction), [""])[0])
    for who in filter(None, map(step.campaign.individuals.get, area.individuals)):
        at = cells.get(("individual", who.name), [who.at])[0]
        step.put(replace(who, at=at if cell_named(at) in plan else ""))
    _clear_the_table(step, area)
    distance = _stand_the_lists(step, None, None) if area.name == step.campaign.area.name else None
    step.tell(events.GridLaid(area.name, entry.name, len(rows[0]), len(rows), distance))


def _make_way(step: Step, area: Area) -> None:
    step.require(not area.grid, f"{area.name} has a grid already, which a new one would replace")
    old_grids.keep(step, area)


def _with_cells(area: Area, cells: old_grids.Cells) -> Area:
    left = {key: iter(each) for key, each in cells.items()}

    def placed(sort: str, thing: Placed) -> Placed:
        return replace(thing, at=next(left.get((sort, thing.name), iter(())), thing.at))

    stations = tuple(Station(name, at) for (sort, name), each in cells.items() if sort == "station" for at in each)
    traps, items = tuple(placed("trap", each) for each in area.traps), tuple(placed("item", i) for i in area.items)
    return replace(area, traps=traps, items=items, stations=stations or area.stations)


def _usual_size(kind: Kind, apart: int | None) -> tuple[int, int]:
    """Return the usual size, made wider if the lists are to stand further apart than that allows."""
    width, height = GENERATORS[kind].usual
    needed = (apart or 0) // CELL_FEET + _BEHIND_THE_LISTS
    return min(limits.GRID_SIDE, max(width, needed * 3 // 2 if kind == "doorway" else needed)), height


def _stand_the_lists(step: Step, apart: int | None, start: Cell | None) -> float | None:
    placing = Placing(step, required_board(step.campaign))
    if not (placing.ground or placing.bodies):
        return None
    distance = placing.stand_face_to_face(apart or step.rules.grid.apart, start)
    if apart and distance < apart - CELL_FEET:
        raise Refusal(f"On that grid the lists can stand {distance:g} ft apart at most: make it larger, or say less")
    return distance if all(placing.lists.values()) else None


def _symbol_of(exit: Exit) -> str:
    return SHUT_DOOR if exit.closed else OPEN_DOOR if exit.door else FLOOR


def _with_new_grid(area: Area, picture: str, plan: Plan) -> Area:
    """Return the area with another grid. What would lie in its rock has no cell any more."""

    def kept(thing: Placed) -> Placed:
        return thing if cell_named(thing.at) in plan else replace(thing, at="")

    stations = tuple(station for station in area.stations if cell_named(station.at) in plan)
    traps, items = tuple(map(kept, area.traps)), tuple(map(kept, area.items))
    return replace(area, grid=picture, seen="", stations=stations, traps=traps, items=items)


def place_exit(step: Step, way: Way, at: str) -> None:
    def placed(exit: Exit) -> Exit:
        if (exit.direction, exit.to) != (way.exit.direction, way.exit.to):
            return exit
        return replace(exit, at=at) if way.owner == way.start else replace(exit, back_at=at)

    rewrite(step, step.campaign.areas[way.owner], lambda old: replace(old, exits=tuple(map(placed, old.exits))))


def take_up(step: Step, area: Area) -> None:
    if not area.grid:
        raise Refusal(f"{area.name} has no grid to take up")
    step.tell(events.GridTakenUp(area.name))
    old_grids.keep(step, area)
    rewrite(step, area, lambda old: replace(old, grid="", seen=""))
    _clear_the_table(step, area)


def rewrite(step: Step, area: Area, edit: Callable[[Area], Area]) -> None:
    """Make one edit to an area both as it is and as written, so that `reset` keeps it."""
    if area.name not in step.campaign.areas:
        step.change_group(area=area.name)  # the default area stays current once it is a record
    before_play.keep(step, edit(before_play.as_written(step.campaign, area)), edit(area))


def _clear_the_table(step: Step, area: Area) -> None:
    """Forget all that the table knows of an area's old grid."""
    end_what_lies_on(step, area)
    if area.name == step.campaign.area.name:
        clear_cells(step)
    elsewhere = (
        replace(group, seats=tuple(replace(seat, at="", facing="") for seat in group.seats))
        if fold(group.area) == fold(area.name)
        else group
        for group in step.table.elsewhere
    )
    step.change_table(elsewhere=tuple(elsewhere))


def end_what_lies_on(step: Step, area: Area) -> None:
    """End the ooze on an area's grid, and the growing back of its walls. What ooze has done to anyone runs on."""
    timers = (replace(t, cells=()) if fold(t.area) == fold(area.name) else t for t in step.table.timers)
    pairs = zip(step.table.timers, timers, strict=True)
    step.change_table(timers=tuple(now for was, now in pairs if now == was or now.targets))


def require_within_limit(width: int, height: int) -> None:
    if max(width, height) > limits.GRID_SIDE:
        side = limits.GRID_SIDE
        raise Refusal(f"That needs a grid of {width:,}x{height:,} cells, and the limit is {side}x{side}")
