"""Cells that are written in a record, and that its area's grid has no place for."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..bookkeeping.before_play import homes_of
from ..model.campaign import Campaign
from ..model.grid_picture import LOW, Cell, cell_named
from ..model.records import Area, Individual, Record
from ..model.refusal import Refusal
from .board import Board, require_free
from .terrain import terrain_from


class WrittenCell(NamedTuple):
    """A cell that is written in a record."""

    area: Area  # whose grid it is on
    at: str
    lines: str = ""  # the record's list that it is in, such as "traps"
    line: int = 0
    field: str = "at"
    needs_floor: bool = True
    taken: Mapping[Cell, str] = {}

    @property
    def path(self) -> str:
        return f"{self.lines}.{self.line + 1}.{self.field}" if self.lines else self.field

    @property
    def fits(self) -> bool:
        cell = cell_named(self.at)
        if cell is None or not (terrain := terrain_from(self.area.grid)).rows:
            return True
        return cell in terrain.walkable and cell not in self.taken if self.needs_floor else terrain.has(cell)

    @property
    def problem(self) -> str:
        try:
            if not self.fits and (cell := cell_named(self.at)):
                require_free(Board(terrain_from(self.area.grid), {}, dict(self.taken), {}, frozenset()), cell, "")
        except Refusal as refusal:
            return f"in {self.area.name}, {refusal}"
        return ""


def misplaced(campaign: Campaign, record: Record) -> Iterator[tuple[str, str]]:
    """Yield the path of each such cell, and what is wrong with it."""
    return ((spot.path, spot.problem) for spot in unfit_spots(campaign, record))


def unfit_spots(campaign: Campaign, record: Record) -> list[WrittenCell]:
    spots: list[WrittenCell] = []
    if isinstance(record, Area):
        spots += _in_area(campaign, record)
    elif isinstance(record, Individual) and record.at:
        spots += (WrittenCell(home, record.at) for home in homes_of(campaign, record.name))
    return [spot for spot in spots if not spot.fits]


def _in_area(campaign: Campaign, area: Area) -> Iterator[WrittenCell]:
    for n, exit in enumerate(area.exits):
        needs_floor = not (exit.door or exit.secret)  # a door makes its own gap in the rock
        yield WrittenCell(area, exit.at, "exits", n, "at", needs_floor)
        if exit.back_at and (far := campaign.areas.get(exit.to)):
            yield WrittenCell(far, exit.back_at, "exits", n, "back_at", needs_floor)
    if not area.grid:
        return
    for n, trap in enumerate(area.traps):
        yield WrittenCell(area, trap.at, "traps", n)
    for n, item in enumerate(area.items):
        if (cell := cell_named(item.at)) and terrain_from(area.grid).symbol(cell) != LOW:
            yield WrittenCell(area, item.at, "items", n)
    taken = places_of_inhabitants(campaign, area)
    for n, station in enumerate(area.stations):
        yield WrittenCell(area, station.at, "stations", n, taken=dict(taken))
        if cell := cell_named(station.at):
            taken.setdefault(cell, station.name)


def places_of_inhabitants(campaign: Campaign, area: Area) -> dict[Cell, str]:
    inhabitants = (campaign.individuals.get(entry) for entry in area.individuals)
    return {cell: who.name for who in inhabitants if who and not who.copy_of and (cell := cell_named(who.at))}
