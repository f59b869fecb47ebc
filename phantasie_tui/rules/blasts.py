"""A spell on a grid: its range, whom its shape catches, and what it leaves behind."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from . import events, thin_walls, timers
from .campaign import Campaign
from .dice import expression
from .grid import aiming
from .grid.board import alter, board_of, required_board
from .grid.cells import towards
from .numbers import fighter_of
from .pictures import Cell, cell_name
from .quantities import tenths
from .records import Spell
from .refusal import Refusal
from .shelf import fold
from .spell_effects import take_effect
from .spell_kinds import takes_life
from .step import Step
from .table import Timer
from .values import Facing

_BY_D4: tuple[Facing, ...] = ("n", "e", "s", "w")


class Shot(NamedTuple):
    """Whom a spell is to take. One that was aimed by its shape also has the cell's name, and what it covers."""

    targets: Sequence[str]
    aim: str = ""
    covered: aiming.Spread | None = None


def take_aim(step: Step, caster: str, spell: Spell, targets: Sequence[str], aim: Cell | None, ability: bool) -> Shot:
    """Hold a spell to its range and to his sight, turn him towards it, and return whom it takes."""
    campaign = step.campaign
    if aim and spell.shape:
        problem = aiming.problem_at(campaign, caster, spell, aim, ability)
        aiming.spread(campaign, caster, spell, aim)  # what no ruling can allow is refused before any die is thrown
        step.require(not problem, problem)
        covered = aiming.spread(campaign, caster, spell, aim, lambda: _BY_D4[step.dice.d(4, "the screen") - 1])
        _turn(step, caster, aim)
        return Shot(covered.caught, cell_name(aim), covered)
    if aim:
        targets = [whoever_is_at(campaign, spell, aim)]
    for target in targets:
        problem = aiming.problem_with(campaign, caster, spell, target, ability)
        step.require(not problem, problem)
    _turn(step, caster, aiming.place_of(campaign, targets[0]) if targets else None)
    return Shot(targets)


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
        thin_walls.break_among(step, covered.cells)
    if spell.shape == "ooze" and covered.cells and (length := tenths(spell.duration)):
        cells = tuple(map(cell_name, covered.cells))
        timers.start(step, Timer(spell.name, "spell", area=step.campaign.area.name, cells=cells), length)
        step.tell(events.OozeLies(spell.name, len(cells), length))


def oozes(campaign: Campaign) -> list[Timer]:
    """Return the timers of what lies on this grid."""
    lying = (timer for timer in campaign.table.timers if timer.cells and timer.kind == "spell")
    return [timer for timer in lying if fold(timer.area) == fold(campaign.area.name) and board_of(campaign)]


def step_into(step: Step, name: str, cell: Cell) -> bool:
    """Let whatever ooze lies on a cell take him, for as long as it has left. Returns whether that ends his walk.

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
