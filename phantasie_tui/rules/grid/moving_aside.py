"""No step leaves an exit, a trap, an item or someone's place on a cell that the grid has no place for.

What is covered moves to the nearest free floor. What is off the grid, or finds no floor, has no cell any more.
A slip that was in a file already, or that a new record is imported with, is left for the referee to mend.
"""

from typing import Any, TypeVar

from .. import events
from ..bookkeeping import before_play
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.exits import leading_to, spelled_out, way_back
from ..model.grid_picture import cell_name, cell_named
from ..model.records import Area, Individual
from ..model.shelf import fold
from ..step import Step
from .board import Board
from .misplaced import WrittenCell, places_of_inhabitants, unfit_spots
from .terrain import terrain_from

R = TypeVar("R", Area, Individual)


def move_aside(step: Step) -> None:
    """The step's play must have been noted, since these moves are the referee's writing, which `reset` keeps."""
    people, areas = _suspects(step.start.unguarded(), step.campaign.unguarded())
    for name in people:
        if (moved := _mended(step, who := step.individual(name))) is not who:
            step.put(moved)
    for name in areas:
        if (now := _mended(step, area := step.campaign.areas[name])) is not area:
            before_play.keep(step, _mended(step, before_play.as_written(step.campaign, area), quietly=True), now)


def _suspects(start: Campaign, now: Campaign) -> tuple[list[str], list[str]]:
    """Return the individuals and the areas whose cells may have come to fit no longer."""
    people, areas = set(), set()
    for was, who in now.individuals.changes_since(start.individuals):
        if who and who.at and not (was and was.at == who.at):
            people.add(who.name)
            areas |= {home.name for home in before_play.homes_of(now, who.name)}
    for old, area in now.areas.changes_since(start.areas):
        if area is None or (old and _placed_in(old) == _placed_in(area)):
            continue
        areas.add(area.name)
        if area.grid:
            people |= {who.name for who in map(now.individuals.get, before_play.listed_as_written(area)) if who}
            if not old or old.grid != area.grid:
                areas |= {other.name for other in leading_to(now.areas, area.name)}
    return sorted(people), sorted(areas)


def _placed_in(area: Area) -> tuple[object, ...]:
    return area.grid, area.exits, area.traps, area.items, area.stations, area.individuals


def _mended(step: Step, record: R, quietly: bool = False) -> R:
    start, campaign, kind = step.start.unguarded(), step.campaign.unguarded(), type(record)
    old = start.shelf(kind).get(step.renamed.get((kind, fold(record.name)), record.name))
    if old is None or not unfit_spots(campaign, record):
        return record
    slips = {(spot.lines, spot.at) for spot in unfit_spots(start, old)}
    while spot := next((s for s in unfit_spots(campaign, record) if (s.lines, s.at) not in slips), None):
        at, why = _new_cell(campaign, spot)
        if not quietly:
            step.tell(events.MovedAside(_title(record, spot), spot.at, at, why))
        record = _with_cell(record, spot, at)
        slips.add((spot.lines, at))  # someone who is written into two areas may fit in only one
    return record


def _new_cell(campaign: Campaign, spot: WrittenCell) -> tuple[str, events.Unfit]:
    terrain, cell = terrain_from(spot.area.grid), cell_named(spot.at)
    if cell is None or not terrain.has(cell):
        return "", "off the grid"
    taken = {}
    if spot.lines in ("", "stations"):
        taken = places_of_inhabitants(campaign, spot.area)
        taken |= {each: station.name for station in spot.area.stations if (each := cell_named(station.at))}
    nearest = Board(terrain, {}, taken, {}, frozenset()).nearest_free(cell)
    return cell_name(nearest) if nearest else "", "taken" if cell in terrain.walkable else "no floor"


def _title(record: R, spot: WrittenCell) -> str:
    line: Any = getattr(record, spot.lines)[spot.line] if spot.lines else record
    if spot.lines == "exits":
        return f"The exit {spelled_out(line.direction) if spot.field == 'at' else way_back(line)}"
    return line.name if spot.lines in ("traps", "items") else f"The place of {line.name}"


def _with_cell(record: R, spot: WrittenCell, at: str) -> R:
    change: dict[str, Any] = {spot.field: at}
    if spot.lines:
        lines = list(getattr(record, spot.lines))
        lines[spot.line] = replace(lines[spot.line], **change)
        change = {spot.lines: tuple(lines)}
    return replace(record, **change)
