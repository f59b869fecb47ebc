"""How far a spell reaches, and what it would cover. The preview and the spell itself both work from `spread`."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from ..figures.bodies import body_of
from ..figures.getting_about import those_above
from ..model.campaign import Campaign
from ..model.grid_picture import ROCK, Cell, cell_name, cell_named
from ..model.records import Spell
from ..model.refusal import Refusal
from ..model.spell_kinds import is_hostile
from ..model.table import Side
from ..model.values import Facing
from . import shapes
from .board import Board, board_of, cell_of, require_free, required_board
from .cells import CELL_FEET, FACINGS, around, feet, steps
from .reach import arm_length, reaches
from .sight import could_see, in_sight, visible_from
from .terrain import Terrain

_FROM_THE_CASTER = ("bolt", "cone")


class Preview(NamedTuple):
    cells: list[Cell]
    caught: list[str]
    problem: str


class Spread(NamedTuple):
    """What a spell covers, nearest to its beginning first. Only a bolt has `turns` and `mirrors`."""

    cells: list[Cell]
    caught: list[str]
    turns: list[shapes.Turn]
    mirrors: dict[Cell, str]


def range_of(campaign: Campaign, spell: Spell, ability: bool = False) -> int:
    """Return how far away a spell may be aimed, in feet. 0 is within reach."""
    if spell.shape in _FROM_THE_CASTER:
        return spell.range or _length(campaign, spell)
    if spell.range is not None:
        return spell.range
    by_touch = ability and not spell.shape and spell.targets == 1 and is_hostile(spell)
    return 0 if by_touch else campaign.rules.grid.spell_range


def attacks_by_touch(campaign: Campaign, spell: Spell, ability: bool) -> bool:
    return is_hostile(spell) and not range_of(campaign, spell, ability)


def _length(campaign: Campaign, spell: Spell) -> int:
    return spell.size or spell.range or campaign.rules.grid.spell_range


def place_of(campaign: Campaign, name: str) -> Cell | None:
    """Return where someone at the table stands, or lies dead."""
    seat = campaign.seat(name)
    return cell_named(seat.at) if seat else None


def _start_of(campaign: Campaign, board: Board, caster: str) -> Cell:
    """Return where a spell comes from. An ability may fire from where its owner lies dead."""
    return place_of(campaign, caster) or cell_of(board, caster)


def problem_with(campaign: Campaign, caster: str, spell: Spell, target_name: str, ability: bool = False) -> str:
    """Return why the caster cannot cast on a target, or "". Off the grid, only a flier's height hinders it."""
    if target_name in those_above(campaign, caster) and attacks_by_touch(campaign, spell, ability):
        return f"{spell.name} works only within reach, and {target_name} is aloft"
    board, cell = board_of(campaign), place_of(campaign, target_name)
    if not board or not cell or caster not in board.at or caster == target_name:
        return ""
    problem = _problem(campaign, board, caster, spell, cell, ability, target_name)
    if problem or could_see(campaign, caster, board.at[caster], cell):
        return problem
    return f"{caster} cannot see {target_name}"


def problem_at(campaign: Campaign, caster: str, spell: Spell, aim: Cell, ability: bool = False) -> str:
    """Return why the caster cannot aim at a cell, or "". He may aim into the dark."""
    return _problem(campaign, required_board(campaign), caster, spell, aim, ability, cell_name(aim))


def _problem(campaign: Campaign, board: Board, caster: str, spell: Spell, cell: Cell, ability: bool, what: str) -> str:
    start, terrain, most = _start_of(campaign, board, caster), board.terrain, range_of(campaign, spell, ability)
    away = feet(start, cell)
    if not most and not reaches(terrain, start, cell, arm_length(body_of(campaign, caster), campaign.rules)):
        return f"{spell.name} works only within reach, and {what} is out of {caster}'s"
    if most and away > most and steps(start, cell) > 1:
        return f"{spell.name} reaches {most} ft, and {what} is {away:g} ft away"
    if in_sight(terrain, start, cell):
        return ""
    shows_a_face = cell not in terrain.clear and cell in visible_from(terrain, start, max(most, away))
    return "" if shows_a_face else f"{caster} cannot see {what}"


def spread(
    campaign: Campaign, caster: str, spell: Spell, aim: Cell, scatter: Callable[[], Facing] | None = None
) -> Spread:
    """Return what a spell covers. A bolt or cone that the caster aims at his own cell goes the way he faces."""
    board = required_board(campaign)
    terrain, start = board.terrain, _start_of(campaign, board, caster)
    if not terrain.has(aim) or (terrain.symbol(aim) == ROCK and spell.shape not in _FROM_THE_CASTER):
        require_free(board, aim, caster)
    facing, size = board.facing.get(caster) or "n", size_of(campaign, spell)
    cells, turns, mirrors = shape_at(terrain, start, facing, aim, spell.shape, size, scatter)
    return Spread(cells, [board.who[cell] for cell in cells if cell in board.who], turns, mirrors)


def size_of(campaign: Campaign, spell: Spell) -> int:
    return _length(campaign, spell) if spell.shape in _FROM_THE_CASTER else spell.size


def shape_at(
    terrain: Terrain,
    start: Cell,
    facing: Facing,
    aim: Cell,
    shape: str,
    size: int,
    scatter: Callable[[], Facing] | None = None,
) -> shapes.Flight:
    """Return the cells that a shape covers, on the real grid or on a player's map."""
    heading = (aim[0] - start[0], aim[1] - start[1]) if aim != start else FACINGS[facing]
    if shape == "bolt":
        flight = shapes.bolt(terrain, start, heading, size, scatter)
        return flight._replace(cells=list(dict.fromkeys(flight.cells)))
    if shape == "cone":
        cells = shapes.cone(terrain, start, heading, size)
    elif shape == "burst":
        lands = _short_of(terrain, start, aim, lambda cell: not terrain.is_wall(cell))
        cells = shapes.burst(terrain, lands, size) if lands else []
    elif shape == "ooze":
        lands = _short_of(terrain, start, aim, lambda cell: shapes.takes_ooze(terrain, cell))
        cells = shapes.ooze(terrain, lands, max(1, size)) if lands else []
    else:
        cells = [aim]
    return shapes.Flight(cells, [], {})


def _short_of(terrain: Terrain, start: Cell, aim: Cell, has_room: Callable[[Cell], bool]) -> Cell | None:
    """Return where a spell lands: at its aim, or if there is no room for it there, on the caster's side."""
    if has_room(aim):
        return aim
    beside = filter(has_room, around(aim))
    return min(beside, key=lambda cell: (not in_sight(terrain, start, cell), feet(start, cell)), default=None)


def share_at(spell: Spell, covered: Spread, cell: Cell) -> Fraction:
    """Return how much of a spell reaches a cell that it covers."""
    if not spell.fades or spell.shape != "burst":
        return Fraction(1)
    return 1 - Fraction(feet(covered.cells[0], cell)) / (spell.size + CELL_FEET)


def preview(campaign: Campaign, caster: str, spell: Spell, aim: Cell, ability: bool = False) -> Preview:
    """Return what a spell would cover and catch. It leaves out the hidden, and stops at a screen."""
    try:
        covered = spread(campaign, caster, spell, aim)
    except Refusal as refusal:
        return Preview([], [], str(refusal))
    caught = [name for name in covered.caught if name == caster or not campaign.individuals[name].hidden]
    if not spell.shape and caught:
        return Preview(covered.cells, caught, problem_with(campaign, caster, spell, caught[0], ability))
    return Preview(covered.cells, caught, problem_at(campaign, caster, spell, aim, ability))


def scanned_by(campaign: Campaign, side: Side) -> bool:
    """Return whether someone living on a side is under a scan, which shows them their foes through walls."""
    scanning = (name for timer in campaign.table.timers if timer.special == "scan" for name in timer.targets)
    return any(
        (seat := campaign.seat(name)) and seat.side == side and body_of(campaign, name).alive for name in scanning
    )
