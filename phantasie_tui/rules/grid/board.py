"""The grid of the current area as it stands, with everyone on it."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from msgspec import Struct

from ..figures.bodies import body_of, seated_bodies
from ..figures.getting_about import flies
from ..model.campaign import Campaign
from ..model.exits import Way, ways_here
from ..model.grid_picture import LOW, OPEN_DOOR, ROCK, SHUT_DOOR, Cell, cell_name, cell_named
from ..model.records import Area
from ..model.refusal import Refusal
from ..model.roads import grid_here
from ..model.shelf import Shelf, fold
from ..model.values import Facing
from ..step import Step
from .cells import feet
from .terrain import Terrain, terrain_from


class Board(Struct, frozen=True):
    terrain: Terrain  # with the doors of the exits as they stand
    at: dict[str, Cell]  # of the living: the dead take no cell
    who: dict[Cell, str]
    facing: dict[str, Facing]
    locked: frozenset[Cell]

    def is_free(self, cell: Cell) -> bool:
        return cell in self.terrain.walkable and cell not in self.who and self.terrain.symbol(cell) != SHUT_DOOR

    def nearest_free(self, cell: Cell) -> Cell | None:
        start = min(max(cell[0], 0), self.terrain.width - 1), min(max(cell[1], 0), self.terrain.height - 1)
        best: tuple[float, int, int] | None = None
        for radius in range(max(self.terrain.width, self.terrain.height)):
            if best and feet(start, (start[0] + radius, start[1])) > best[0]:
                break
            for x, y in filter(self.is_free, _ring(start, radius)):
                best = min(best or (float("inf"), 0, 0), (feet(start, (x, y)), y, x))
        return best and (best[2], best[1])


def _ring(centre: Cell, radius: int) -> Iterator[Cell]:
    for down in range(-radius, radius + 1):
        for across in range(-radius, radius + 1) if abs(down) == radius else (-radius, radius):
            yield centre[0] + across, centre[1] + down


def cell_of_way(way: Way) -> Cell | None:
    return cell_named(way.exit.at if fold(way.owner) == fold(way.start) else way.exit.back_at)


def board_of(campaign: Campaign) -> Board | None:
    memo: dict[object, Board | None] = campaign.seating_memo  # remembered by hand, since a turn asks forty times
    if "board" not in memo:
        memo["board"] = _board(campaign) if grid_here(campaign) else None
    return memo["board"]


def _board(campaign: Campaign) -> Board | None:
    area, terrains = campaign.area, campaign.areas.derived(_terrains)
    if area.name not in terrains:
        terrains[area.name] = _with_doors(area.grid, tuple(_doors(campaign)))
    terrain, locked = terrains[area.name]
    at, who, facing, bodies = {}, {}, {}, seated_bodies(campaign)
    for key, seat in campaign.seats.items():
        if (body := bodies[key]).alive and (cell := cell_named(seat.at)):
            at[body.name], who[cell], facing[body.name] = cell, body.name, seat.facing
    return Board(terrain, at, who, facing, locked) if terrain.rows else None


def _terrains(_: Shelf[Area]) -> dict[str, tuple[Terrain, frozenset[Cell]]]:
    """Return a place to keep each area's terrain, for as long as no area changes."""
    return {}


def _doors(campaign: Campaign) -> Iterator[tuple[Cell, str]]:
    for way in ways_here(campaign):
        if (way.exit.secret or way.exit.door) and (cell := cell_of_way(way)):
            yield cell, "secret" if way.exit.secret else way.exit.door


@lru_cache(maxsize=8)
def _with_doors(picture: str, doors: tuple[tuple[Cell, str], ...]) -> tuple[Terrain, frozenset[Cell]]:
    symbols = {cell: {"secret": ROCK, "open": OPEN_DOOR}.get(door, SHUT_DOOR) for cell, door in doors}
    return terrain_from(picture).with_symbols(symbols), frozenset(cell for cell, door in doors if door == "locked")


def required_board(campaign: Campaign) -> Board:
    if board := board_of(campaign):
        return board
    if campaign.area.grid and not grid_here(campaign):
        raise Refusal(f"The party is on the road, and has left the grid of {campaign.area.name}")
    raise Refusal(f"{campaign.area.name} has no grid: lay one with grid room")


def cell_of(board: Board, name: str) -> Cell:
    if name not in board.at:
        raise Refusal(f"{name} is not on the grid: only the living who are at the table stand on it")
    return board.at[name]


def can_stay(campaign: Campaign, terrain: Terrain, name: str, cell: Cell) -> bool:
    """Return whether a cell has floor, or is a fence or a table that a flier hovers over."""
    return cell in terrain.walkable or (terrain.symbol(cell) == LOW and flies(campaign, body_of(campaign, name)))


def require_free(board: Board, cell: Cell, name: str) -> None:
    """Refuse a cell where a fighter cannot stand, and name the nearest one where he can."""
    if board.is_free(cell) or board.who.get(cell) == name:
        return
    if not board.terrain.has(cell):
        why = f"is off the grid, which ends at {cell_name((board.terrain.width - 1, board.terrain.height - 1))}"
    elif cell in board.who:
        why = f"is taken by {board.who[cell]}"
    else:
        why = {ROCK: "is rock", SHUT_DOOR: "is a shut door"}.get(board.terrain.symbol(cell), "is no place to stand")
    nearest = board.nearest_free(cell)
    cure = f"the nearest free cell is {cell_name(nearest)}" if nearest else "no cell is free"
    raise Refusal(f"{cell_name(cell)} {why}: {cure}")


def alter(step: Step, symbols: Mapping[Cell, str]) -> None:
    """Change cells of the current area in play, which `reset` undoes."""
    area = step.campaign.area
    step.change_area(area, grid=terrain_from(area.grid).with_symbols(symbols).picture)
