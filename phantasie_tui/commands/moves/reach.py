"""What a player can tell from his own map will not work. What he has not seen is taken for open floor."""

from functools import lru_cache

from ...rules.grid.aiming import range_of
from ...rules.grid.cells import CELL_FEET, feet, steps
from ...rules.grid.reach import arm_length, missile_range, reaches
from ...rules.grid.sight import in_sight
from ...rules.grid.terrain import Terrain
from ...rules.limits import GRID_SIDE
from ...rules.pictures import FLOOR, Cell, cell_name
from ...rules.refusal import Refusal
from ...visibility.shown import Grid
from ...visibility.viewpoint import Viewpoint
from .resolving import GOODS, Move


@lru_cache(maxsize=2)
def _with_unseen_as_floor(rows: tuple[str, ...]) -> Terrain:
    padded = (*rows, *[""] * (GRID_SIDE - len(rows)))
    return Terrain(tuple(row.ljust(GRID_SIDE).replace(" ", FLOOR) for row in padded))


def require_in_reach(me: Viewpoint, move: Move) -> None:
    verb = move.intent.verb
    if me.grid is None or me.at is None or verb in GOODS or move.means.is_a_try:
        return
    aimed_at = {cell_name(move.cell): move.cell} if move.cell else {each.shown: each.at for each in move.targets}
    for name, cell in aimed_at.items():
        if cell and verb == "walk":
            _require_walkable(me, me.grid, me.at, name, cell, is_someone=not move.cell)
        elif cell and cell != me.at:
            _require_in_range(me, _with_unseen_as_floor(me.grid.rows), me.at, move, name, cell)


def _require_walkable(me: Viewpoint, grid: Grid, start: Cell, name: str, cell: Cell, is_someone: bool) -> None:
    if is_someone:
        if reaches(_with_unseen_as_floor(grid.rows), start, cell, 1):
            raise Refusal(f"You are beside {name} already")
    elif cell == start:
        raise Refusal(f"You are at {name} already")
    elif not (symbol := grid.symbol_at(cell)):
        raise Refusal(f"The party has not seen {name}: walk to a cell on your map")
    elif not Terrain((symbol,)).walkable:
        raise Refusal(f"Nobody can stand at {name}")
    elif there := [each.shown for each in me.seen if each.alive and each.at == cell]:
        raise Refusal(f"{there[0]} stands at {name}")


def _require_in_range(me: Viewpoint, terrain: Terrain, start: Cell, move: Move, name: str, cell: Cell) -> None:
    rules, verb, away = me.campaign.rules, move.intent.verb, feet(start, cell)
    if move.means.spell:
        most = range_of(me.campaign, move.means.spell, move.means.is_innate)
    elif verb in ("grapple", "trip", "disarm"):
        if away > rules.grid.stride * me.body.species.speed / 100 + arm_length(me.body, rules) * CELL_FEET * 1.5:
            raise Refusal(f"{name} is more than a stride away: walk first")
        return
    elif verb in ("cast", "use") or not (most := missile_range(me.body, rules) or 0):
        return
    if not most and not reaches(terrain, start, cell, arm_length(me.body, rules)):
        raise Refusal(f"{name} is out of your reach: walk first")
    if most and away > most and steps(start, cell) > 1:
        raise Refusal(f"{name} is out of range: walk first")
    if not terrain.is_wall(cell) and not in_sight(terrain, start, cell):
        raise Refusal(f"You have no clear line to {name}: walk first")
