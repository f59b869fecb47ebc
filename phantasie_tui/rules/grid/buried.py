"""Moving the exits, traps, items and places that painting has covered to the nearest floor."""

from collections.abc import Iterable
from typing import TypeVar

from .. import events
from ..campaign import Campaign
from ..changes import replace
from ..exits import ways_from
from ..pictures import LOW, Cell, cell_name, cell_named
from ..records import Area, Item, Station, Trap
from ..step import Step
from .board import Board, cell_of_way
from .laying import place_exit, redesign, with_a_place
from .terrain import terrain_from

Placed = TypeVar("Placed", Trap, Item, Station)


def move_what_is_buried(step: Step, area: Area, painted: set[Cell]) -> None:
    def tell(what: str, was: str, now: str) -> None:
        if now != was:
            step.tell(events.MovedAside(what, was, now, "no floor"))

    for way in ways_from(step.campaign.areas, area):
        cell = None if way.exit.door or way.exit.secret else cell_of_way(way)  # a door makes its own gap in the rock
        if cell and (at := _on_the_floor(area, painted, cell_name(cell))) != cell_name(cell):
            place_exit(step, way, at)
            tell(f"The exit {way.direction}", cell_name(cell), at)
    for who in with_a_place(step.campaign, area):
        if (at := _on_the_floor(area, painted, who.at, _places(step.campaign, area))) != who.at:
            step.put(replace(who, at=at))
            tell(f"The place of {who.name}", who.at, at)
    campaign = step.campaign
    redesign(step, campaign.areas[area.name], lambda old: _dug_out(campaign, old, painted))
    now = step.campaign.areas[area.name]
    for station, moved in zip(area.stations, now.stations, strict=True):
        tell(f"The place of {station.name}", station.at, moved.at)
    things: list[Trap | Item] = [*area.traps, *area.items]
    for thing, at in zip(things, [*(trap.at for trap in now.traps), *(item.at for item in now.items)], strict=True):
        tell(thing.name, thing.at, at)


def _dug_out(campaign: Campaign, area: Area, painted: set[Cell]) -> Area:
    taken = _places(campaign, area)

    def moved(thing: Placed) -> Placed:
        if isinstance(thing, Station):
            taken.append(_on_the_floor(area, painted, thing.at, taken))
            return replace(thing, at=taken[-1])
        cell = cell_named(thing.at)
        is_on_a_table = isinstance(thing, Item) and cell and terrain_from(area.grid).symbol(cell) == LOW
        return thing if is_on_a_table else replace(thing, at=_on_the_floor(area, painted, thing.at))

    traps, items = tuple(map(moved, area.traps)), tuple(map(moved, area.items))
    return replace(area, traps=traps, items=items, stations=tuple(map(moved, area.stations)))


def _places(campaign: Campaign, area: Area) -> list[str]:
    return [*(who.at for who in with_a_place(campaign, area)), *(station.at for station in area.stations)]


def _on_the_floor(area: Area, painted: set[Cell], at: str, taken: Iterable[str] = ()) -> str:
    """Return the nearest free floor to a cell that has just been covered. Any other cell stays as it is."""
    terrain, cell = terrain_from(area.grid), cell_named(at)
    if cell is None or cell not in painted or cell in terrain.walkable:
        return at
    others = {each: name for name in taken if (each := cell_named(name))}
    nearest = Board(terrain, {}, others, {}, frozenset()).nearest_free(cell)
    return cell_name(nearest) if nearest else at
