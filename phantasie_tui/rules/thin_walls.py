"""Thin walls, which break, and in an area that `regrows` come back in the order broken."""

from collections.abc import Sequence

from . import events, timers
from .checks import fall
from .grid.board import Board, alter, board_of, required_board
from .grid.cells import CELL_FEET, feet
from .grid.terrain import terrain_from
from .individuals import body_of
from .pictures import FLOOR, THIN_WALL, Cell, cell_name, cell_named
from .quantities import tenths
from .shelf import fold
from .step import Step
from .table import Group, Timer

THIN_WALLS = "Thin wall"


def break_among(step: Step, cells: Sequence[Cell]) -> None:
    terrain, area = required_board(step.campaign).terrain, step.campaign.area
    broken = [cell for cell in cells if terrain.symbol(cell) == THIN_WALL]
    if not broken:
        return
    alter(step, dict.fromkeys(broken, FLOOR))
    names, length = tuple(map(cell_name, broken)), tenths(area.regrows)
    if length:
        timers.start(step, Timer(THIN_WALLS, "wall", area=area.name, cells=names), length)
    step.tell(events.WallsBroken(names, length))


def regrow(step: Step, timer: Timer) -> bool:
    """Bring back the walls of a timer, wherever the party is. Returns whether that killed anyone."""
    timers.swap(step, timer, None)
    area = step.campaign.areas.get(timer.area)
    if area is None:
        return False
    terrain = terrain_from(area.grid)
    gaps = [cell for name in timer.cells if (cell := cell_named(name)) and terrain.symbol(cell) == FLOOR]
    if not gaps:  # the area has been reset or painted since
        return False
    step.change_area(area, grid=terrain.with_symbols(dict.fromkeys(gaps, THIN_WALL)).picture)
    step.tell(events.WallsGrew([cell_name(cell) for cell in gaps], area.name))
    killed = False
    for number, group in enumerate(step.campaign.groups):
        if fold(step.campaign.area_of(group).name) == fold(area.name):
            _swap_groups(step, number)
            killed |= _throw_clear(step, gaps)
            _swap_groups(step, number)
    return killed


def _swap_groups(step: Step, number: int) -> None:
    """Swap a group with the one that is here, since the rules work only on that one."""
    groups: list[Group] = list(step.campaign.groups)
    groups[0], groups[number] = groups[number], groups[0]
    step.change_table(here=groups[0], elsewhere=tuple(groups[1:]))


def _throw_clear(step: Step, walls: Sequence[Cell]) -> bool:
    """Throw whoever stands in the new walls, and push the dead aside. Returns whether anyone died of it."""
    killed = False
    for wall in walls:
        for name in [seat.name for seat in step.campaign.seats.values() if cell_named(seat.at) == wall]:
            board, alive = board_of(step.campaign), body_of(step.campaign, name).alive
            landing = board and (_landing(step, board, wall) if alive else board.nearest_free(wall))
            step.change_seat(name, at=cell_name(landing) if landing else "")
            if alive and landing:
                step.tell(events.ThrownByWall(name, cell_name(wall), cell_name(landing)))
                if step.rules.grid.thrown_fall:
                    fall(step, name, step.rules.grid.thrown_fall)
                killed |= not body_of(step.campaign, name).alive
    return killed


def _landing(step: Step, board: Board, wall: Cell) -> Cell | None:
    """Return a free cell near by, at random, or failing that the nearest."""
    most, (x, y) = step.rules.grid.thrown_within, wall
    radius = most // CELL_FEET
    rows = range(max(0, y - radius), min(board.terrain.height, y + radius + 1))
    columns = range(max(0, x - radius), min(board.terrain.width, x + radius + 1))
    near = ((column, row) for row in rows for column in columns)
    free = [cell for cell in near if board.is_free(cell) and feet(wall, cell) <= most]
    return free[step.dice.draw(0, len(free) - 1)] if free else board.nearest_free(wall)
