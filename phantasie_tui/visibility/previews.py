"""What a move on the grid would do, by the rules' own paths and shapes, from a player's view alone.

The console plans his walk with the same calls, so the walk that is played is the one that he was shown.
"""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, cast

from ..rules.grid.aiming import shape_at
from ..rules.grid.cells import FACINGS, around, feet, steps
from ..rules.grid.pathfinding import Ground
from ..rules.grid.reach import reaches
from ..rules.grid.sight import in_sight, visible_from
from ..rules.grid.terrain import Terrain
from ..rules.grid.walker import Walker
from ..rules.model.grid_picture import FLOOR, UNKNOWN, Cell, cell_name
from ..rules.model.limits import GRID_SIDE
from ..rules.model.values import Facing
from ..text import wording
from .offers import Carry, Footing, Option
from .view_types import Grid, View

MANOEUVRES = ("grapple", "trip", "disarm", "snatch")  # made with bare hands, and only within one stride


class Route(NamedTuple):
    path: tuple[Cell, ...] = ()  # this turn's, without his own cell
    beyond: tuple[Cell, ...] = ()  # the rest of the way


class Preview(NamedTuple):
    within: frozenset[Cell] = frozenset()  # his stride, or his range
    route: Route = Route()
    covered: frozenset[Cell] = frozenset()  # by a spell's shape
    words: str = ""


# Walking: what he has not seen is taken for wall


@lru_cache(maxsize=4)
def _known(rows: tuple[str, ...]) -> Terrain:
    width = max(map(len, rows), default=0)
    return Terrain(tuple(row.ljust(width, UNKNOWN) for row in rows))


def _walker(grid: Grid, footing: Footing) -> Walker:
    terrain, foes = _known(grid.rows), set(footing.foes)
    barred = frozenset() if footing.opens_doors else terrain.shut_doors
    ground = Ground(
        terrain, barred, footing.rough_factor, footing.too_tall_for_gaps, footing.flies, footing.passes_walls
    )
    stride = float("inf") if footing.stride is None else footing.stride
    dangers = {*grid.ooze, *(() if footing.flies else grid.traps)}
    return Walker(ground, footing.at, stride, {*footing.friends, *foes}, foes, footing.holders, dangers)


@lru_cache(maxsize=32)
def _within_a_stride(grid: Grid, footing: Footing) -> dict[Cell, Route]:
    if footing.stride is None:
        return {}
    walker = _walker(grid, footing)
    search = walker.search()
    routes = {cell: _route(walker, search.path_to(cell)) for cell in walker.near(search)}
    return {cell: route for cell, route in routes.items() if route.path and not route.beyond}


def _route(walker: Walker, way: list[Cell]) -> Route:
    path = walker.covers(way)
    return Route(tuple(path), tuple(way[len(path) :]))


@lru_cache(maxsize=32)
def route_to(grid: Grid, footing: Footing, goal: Cell) -> Route:
    walker = _walker(grid, footing)
    if not walker.ground.can_stop_at(goal):
        return Route()
    return _within_a_stride(grid, footing).get(goal) or _route(walker, walker.search().quickest({goal}, goal) or [])


@lru_cache(maxsize=32)
def route_up_to(grid: Grid, footing: Footing, mark: Cell, arm: int) -> Route | None:
    """Return the way to where he reaches someone, or None if he does so from where he stands."""
    if reaches(with_unseen_as_floor(grid.rows), footing.at, mark, arm):
        return None
    walker = _walker(grid, footing)
    places = walker.places_to_reach(mark, arm)
    route = _route(walker, walker.way_up_to(mark, places))
    arrivals = (n for n, cell in enumerate(route.path, 1) if cell in places and cell not in walker.taken)
    return Route(route.path[:length]) if (length := next(arrivals, 0)) else route


def _walk_in_words(footing: Footing, route: Route, arrival: str) -> str:
    if not route.path:
        return "others block the way" if route.beyond else "you know no way there"
    length, end = sum(feet(*pace) for pace in pairwise([footing.at, *route.path])), cell_name(route.path[-1])
    return f"stops at {end} this turn, after {length:g} ft" if route.beyond else f"{length:g} ft to {end}{arrival}"


# Aiming: what he has not seen is taken for open floor


@lru_cache(maxsize=4)
def with_unseen_as_floor(rows: tuple[str, ...]) -> Terrain:
    padded = (*rows, *[""] * (GRID_SIDE - len(rows)))
    return Terrain(tuple(row.ljust(GRID_SIDE).replace(UNKNOWN, FLOOR) for row in padded))


def aim_problem(grid: Grid, start: Cell, carry: Carry, cell: Cell, name: str) -> str:
    """Return why a missile or a spell cannot be aimed at a cell, or nothing."""
    terrain = with_unseen_as_floor(grid.rows)
    if not carry.feet and not reaches(terrain, start, cell, carry.arm):
        return f"{name} is out of your reach"
    if carry.feet and feet(start, cell) > carry.feet and steps(start, cell) > 1:
        return f"{name} is out of range"
    return "" if terrain.is_wall(cell) or in_sight(terrain, start, cell) else f"You have no clear line to {name}"


@lru_cache(maxsize=32)
def _in_range(grid: Grid, start: Cell, carry: Carry) -> frozenset[Cell]:
    terrain = with_unseen_as_floor(grid.rows)
    near = {*visible_from(terrain, start, carry.feet or feet((0, 0), (carry.arm, carry.arm))), *around(start)}
    known = (cell for cell in near if grid.symbol_at(cell) and not terrain.is_wall(cell))
    is_plain = carry.feet > feet((0, 0), (1, 1))  # then sight has settled all but the cells beside him
    return frozenset(
        cell for cell in known if (is_plain and steps(start, cell) > 1) or not aim_problem(grid, start, carry, cell, "")
    )


def _aimed(view: View, grid: Grid, start: Cell, carry: Carry, cell: Cell | None) -> Preview:
    within, reach = _in_range(grid, start, carry), f"range {carry.feet} ft" if carry.feet else "within reach"
    if cell is None:
        return Preview(within, words=reach)
    if problem := aim_problem(grid, start, carry, cell, cell_name(cell)):
        return Preview(within, words=f"{problem} ({reach})" if carry.feet else problem)
    words = f"{feet(start, cell):g} ft, {reach}"
    if not carry.shape:
        return Preview(within, words=words)
    facing = next((each.facing for each in view.figures if each.you and each.facing in FACINGS), "n")
    shape = shape_at(with_unseen_as_floor(grid.rows), start, cast(Facing, facing), cell, carry.shape, carry.size)
    covered = frozenset(filter(grid.symbol_at, shape.cells))
    caught = ["you" if each.you else each.name for each in view.figures if each.at in covered and not each.is_dead]
    return Preview(within, Route(), covered, f"catches {wording.series(caught) or 'nobody in sight'}; {words}")


def preview(view: View, option: Option | None = None, cell: Cell | None = None) -> Preview:
    """Return what a move would do at a cell. With no cell it is how far the move goes, and with no move his stride."""
    grid, footing = view.grid, view.play.footing if view.play else None
    if not (grid and footing):
        return Preview()
    carry = option.carry if option else None
    if carry and not carry.closes_in:
        return _aimed(view, grid, footing.at, carry, cell)
    if option and option.verb != "walk" and not carry:
        return Preview()
    within = frozenset(_within_a_stride(grid, footing))
    if cell is None or cell == footing.at:
        return Preview(within, words="" if footing.stride is None else f"stride {footing.stride:g} ft")
    if carry or cell in footing.foes or cell in footing.friends:
        route = route_up_to(grid, footing, cell, carry.arm if carry else 1)
    else:
        route = route_to(grid, footing, cell)
    if route is None:
        return Preview(within, words="within reach")
    if option and option.verb in MANOEUVRES and route.beyond:
        return Preview(within, words="more than a stride away")
    return Preview(within, route, words=_walk_in_words(footing, route, ", and then the blow" if carry else ""))
