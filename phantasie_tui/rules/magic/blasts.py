"""A spell on a grid: its range, whom its shape catches, and what it leaves behind.

Ooze stays on its cells. Thin walls break, and in an area that `regrows` they come back in the order broken.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from .. import events
from ..bookkeeping import timers
from ..bookkeeping.checks import fall
from ..figures.bodies import body_of
from ..figures.numbers import fighter_of
from ..grid import aiming
from ..grid.board import Board, alter, board_of, required_board
from ..grid.cells import CELL_FEET, feet, towards
from ..grid.terrain import terrain_from
from ..model.campaign import Campaign
from ..model.dice import expression
from ..model.grid_picture import FLOOR, THIN_WALL, Cell, cell_name, cell_named
from ..model.quantities import tenths
from ..model.records import Spell
from ..model.refusal import Refusal
from ..model.shelf import fold
from ..model.spell_kinds import takes_life
from ..model.table import Group, Timer
from ..model.values import Facing
from ..step import Step
from .effects import take_effect

_BY_D4: tuple[Facing, ...] = ("n", "e", "s", "w")
THIN_WALLS = "Thin wall"


class Shot(NamedTuple):
    """Whom a spell is to take. One that was aimed by its shape also has the cell's name, and what it covers."""

    targets: Sequence[str]
    aim: str = ""
    covered: aiming.Spread | None = None


def take_aim(step: Step, caster: str, spell: Spell, targets: Sequence[str], aim: Cell | None, ability: bool) -> Shot:
    """Hold a spell to its range and to the caster's sight, turn him towards it, and return whom it takes."""
    campaign = step.campaign
    if aim and spell.shape:
        problem = aiming.problem_at(campaign, caster, spell, aim, ability)
        aiming.spread(campaign, caster, spell, aim)  # what no ruling can allow is refused before any die is thrown
        step.require(not problem, problem)
        covered = let_fly(step, caster, spell, aim)
        _turn(step, caster, aim)
        return Shot(covered.caught, cell_name(aim), covered)
    if aim:
        targets = [whoever_is_at(campaign, spell, aim)]
    for target in targets:
        problem = aiming.problem_with(campaign, caster, spell, target, ability)
        step.require(not problem, problem)
    _turn(step, caster, aiming.place_of(campaign, targets[0]) if targets else None)
    return Shot(targets)


def let_fly(step: Step, caster: str, spell: Spell, aim: Cell) -> aiming.Spread:
    """Return what a shape covers, with a die for each screen that it meets."""
    return aiming.spread(step.campaign, caster, spell, aim, lambda: _BY_D4[step.dice.d(4, "the screen") - 1])


def whoever_is_at(campaign: Campaign, spell: Spell, cell: Cell) -> str:
    """Return whom a spell with no shape takes at a cell. One that revives looks for the dead first."""
    standing = required_board(campaign).who.get(cell)
    there = [seat.name for seat in campaign.seats.values() if aiming.place_of(campaign, seat.name) == cell]
    there.sort(key=lambda name: (name == standing) == (spell.special == "revive"))
    if not there:
        raise Refusal(f"Nobody is at {cell_name(cell)}, and {spell.name} has no shape: say on whom")
    return there[0]


def _turn(step: Step, caster: str, cell: Cell | None) -> None:
    start = aiming.place_of(step.campaign, caster)
    if start and cell and cell != start:
        step.change_seat(caster, facing=towards(start, cell))


def land(step: Step, caster: str, spell: Spell, covered: aiming.Spread) -> None:
    """Let a shaped spell take effect, on those whom it catches and on the grid."""
    for turn in covered.turns:
        step.tell(events.BoltTurned(spell.name, cell_name(turn.cell), turn.towards))
    at = required_board(step.campaign).at
    shares: dict[str, Fraction] = {name: aiming.share_at(spell, covered, at[name]) for name in covered.caught}
    take_effect(step, spell, covered.caught, caster, shares)  # even on nobody, or its dice would betray the hidden
    if not covered.caught:
        step.tell(events.CaughtNobody(spell.name))
    if covered.mirrors:
        alter(step, covered.mirrors)
    if spell.shape in ("burst", "bolt") and takes_life(spell):
        break_among(step, covered.cells)
    if spell.shape == "ooze" and covered.cells and (length := tenths(spell.duration)):
        cells = tuple(map(cell_name, covered.cells))
        timers.start(step, Timer(spell.name, "spell", area=step.campaign.area.name, cells=cells), length)
        step.tell(events.OozeLies(spell.name, len(cells), length))


def oozes(campaign: Campaign) -> list[Timer]:
    """Return the timers of what lies on this grid."""
    spells = (timer for timer in campaign.table.timers if timer.cells and timer.kind == "spell")
    return [timer for timer in spells if fold(timer.area) == fold(campaign.area.name) and board_of(campaign)]


def step_into(step: Step, name: str, cell: Cell) -> bool:
    """Let whatever ooze lies on a cell take a walker, for as long as it has left. Returns whether that ends his walk.

    It takes him once in a walk, however many of its cells he crosses.
    """
    taken = False
    for pool in oozes(step.campaign):
        spell, seat = step.campaign.spells.get(pool.name), step.campaign.seat(name)
        this_walk = ("ooze", name, pool.name, step.table.clock, seat and seat.ready)
        if not spell or cell_name(cell) not in pool.cells or this_walk in step.done_once:
            continue
        step.done_once.add(this_walk)
        is_under = any(fold(timer.name) == fold(spell.name) for timer in step.campaign.timers_on(name))
        if is_under and not expression(spell.effect.life_force).mean:
            continue
        step.tell(events.SteppedIn(name, spell.name, cell_name(cell)))
        take_effect(step, spell, [name], length=pool.ends and pool.ends - step.table.clock)
        taken = True
    if not taken:
        return False
    fighter = fighter_of(step.campaign, name)
    return not fighter.able or bool(fighter.held)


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
            swap_groups(step, number)
            killed |= _throw_clear(step, gaps)
            swap_groups(step, number)
    return killed


def swap_groups(step: Step, number: int) -> None:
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
