"""What the painter can give a cell: an area's exits, traps, items and inhabitants."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ...commands.language.builder import CommandText, command
from ...fields.field import join_cells
from ...rules.campaign import Campaign, remembered
from ...rules.design import design_of
from ...rules.equipment import counted
from ...rules.exits import ways_from
from ...rules.grid.board import cell_of_way
from ...rules.pictures import Cell, cell_name, cell_named
from ...rules.records import Area


class Placeable(NamedTuple):
    kind: Literal["exit", "trap", "item", "inhabitant"]
    name: str
    cell: Cell | None
    field: CommandText  # as `set` names it
    is_station: bool = False  # then the field is a whole line of the area's stations

    def placing(self, cell: Cell) -> CommandText:
        value = join_cells([self.name, cell_name(cell)]) if self.is_station else cell_name(cell)
        return command("set {} {}", self.field, value)

    def lifting(self) -> CommandText:
        return command("delete {}" if self.is_station else "set {}", self.field)


@remembered
def placeables(campaign: Campaign, name: str) -> list[Placeable]:
    area = campaign.areas.get(name) or campaign.area
    found = []
    for way in ways_from(campaign.areas, area):
        key = CommandText("at" if way.owner == way.start else "back_at")
        field = command("area {} exits.{}.{}", way.owner, way.line + 1, key)
        found.append(Placeable("exit", f"{way.direction} to {way.to}", cell_of_way(way), field))
    found += _inhabitants(campaign, area)
    for n, trap in enumerate(area.traps, 1):
        found.append(Placeable("trap", trap.name, cell_named(trap.at), command("area {} traps.{}.at", area.name, n)))
    for n, item in enumerate(area.items, 1):
        found.append(Placeable("item", item.name, cell_named(item.at), command("area {} items.{}.at", area.name, n)))
    return found


def _inhabitants(campaign: Campaign, area: Area) -> Iterator[Placeable]:
    """Yield each named inhabitant, a new station for each sort of copy, and the stations that there are."""
    sorts: dict[str, None] = {}
    for entry in design_of(campaign, area).individuals:
        if who := campaign.individuals.get(entry):
            yield Placeable("inhabitant", who.name, cell_named(who.at), command("individual {} at", who.name))
        else:
            sorts[counted(entry)[0]] = None
    for sort in sorts:
        yield Placeable("inhabitant", sort, None, command("area {} stations.new", area.name), True)
    for n, station in enumerate(area.stations, 1):
        field = command("area {} stations.{}", area.name, n)
        yield Placeable("inhabitant", station.name, cell_named(station.at), field, True)
