"""Whom a weapon can touch from a cell, and what the ground adds to the swing."""

from itertools import islice

from ..bookkeeping.lists import seat_of
from ..figures.bodies import Body, body_of
from ..figures.getting_about import those_above, those_aloft
from ..figures.numbers import Fighter, Term, fighter_of, is_hidden_from
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.grid_picture import LOW, Cell
from ..model.house_rules import Rules
from .board import Board, board_of, cell_of, required_board
from .cells import CELL_FEET, around, feet, is_behind, line, steps
from .sight import could_see, in_sight
from .terrain import Terrain

INCHES_IN_A_FOOT = 12
FROM_BEHIND = "from behind"


def missile_range(body: Body, rules: Rules) -> int | None:
    """Return how far a fighter's weapon carries, or None if it is no missile."""
    if body.weapon is None or body.weapon.type[0] not in "34":
        return None
    grid = rules.grid
    usual = {"3": grid.thrown_range, "4B": grid.sling_range, "4A": grid.bow_range, "4Q": grid.crossbow_range}
    return usual[body.weapon.type] if body.weapon.range is None else body.weapon.range


def arm_length(body: Body, rules: Rules) -> int:
    """Return a fighter's reach in cells."""
    return rules.grid.long_reach if body.weapon_type == "5" or body.height >= rules.grid.tall * INCHES_IN_A_FOOT else 1


def is_beside(terrain: Terrain, a: Cell, b: Cell) -> bool:
    return steps(a, b) == 1 and not terrain.cuts_corner(a, b)


def reaches(terrain: Terrain, a: Cell, b: Cell, length: int) -> bool:
    apart = steps(a, b)
    return not terrain.cuts_corner(a, b) if apart <= 1 else apart <= length and in_sight(terrain, a, b)


def in_reach(campaign: Campaign, name: str, target: str) -> bool:
    """Return whether a fighter can touch someone without a step. With no grid, he can touch all but the aloft."""
    if target in those_above(campaign, name):
        return False
    board = board_of(campaign)
    if board is None or name not in board.at or target not in board.at:
        return True
    return reaches(board.terrain, board.at[name], board.at[target], arm_length(body_of(campaign, name), campaign.rules))


def shot_problem(campaign: Campaign, body: Body, at: Cell, target: str) -> str:
    """Return why a fighter's missile cannot be loosed at someone from a cell, or nothing if it can."""
    mark, carries = cell_of(required_board(campaign), target), missile_range(body, campaign.rules) or 0
    if feet(at, mark) > carries:
        return f"{target} is {feet(at, mark):g} ft away, out of {body.name}'s range of {carries} ft"
    return "" if could_see(campaign, body.name, at, mark) else f"{target} is out of {body.name}'s sight"


def can_attack(campaign: Campaign, body: Body, at: Cell, target: str) -> bool:
    if missile_range(body, campaign.rules) is not None:
        return not shot_problem(campaign, body, at, target)
    board = required_board(campaign)
    return reaches(board.terrain, at, cell_of(board, target), arm_length(body, campaign.rules))


def attackable(campaign: Campaign, body: Body, foes: list[Body]) -> list[Body]:
    """Return those whom he can attack from where he stands, of some foes with the nearest first."""
    at, carries = required_board(campaign).at, missile_range(body, campaign.rules)
    here, most = at[body.name], arm_length(body, campaign.rules) * 1.5 * CELL_FEET if carries is None else carries
    found = []
    for foe in foes:
        if feet(here, at[foe.name]) > most:
            break
        if can_attack(campaign, body, here, foe.name):
            found.append(foe)
    return found


def is_engaged(campaign: Campaign, name: str, at: Cell) -> bool:
    """Return whether an able foe that the fighter knows of is beside a cell."""
    board, side, body = required_board(campaign), seat_of(campaign, name).side, body_of(campaign, name)
    near = (board.who[cell] for cell in around(at) if cell in board.who and is_beside(board.terrain, at, cell))
    foes = (fighter_of(campaign, each) for each in near if seat_of(campaign, each).side != side)
    level = (foe for foe in foes if foe.body.name not in those_above(campaign, name))
    return any(
        foe.able and not is_hidden_from(foe.body, body) and name not in those_above(campaign, foe.body.name)
        for foe in level
    )


def _has_cover(campaign: Campaign, board: Board, shooter: Body, at: Cell, mark: Cell) -> bool:
    """Return whether a body or a low wall is in the way. An archer shoots over the one that he stands at."""
    between = list(islice(line(at, mark), steps(at, mark) - 1))
    bodies = (body_of(campaign, board.who[cell]) for cell in between if cell in board.who)
    if any(body.name != shooter.name and not is_hidden_from(body, shooter) for body in bodies):
        return True
    return any(board.terrain.symbol(cell) == LOW for cell in between[1:] or between)


def with_grid_terms(
    campaign: Campaign, attacker: Fighter, defender: Fighter, at: Cell | None = None
) -> tuple[Fighter, Fighter]:
    """Return both with the terms that their places give them, for an attack from the attacker's cell or from `at`."""
    board, name, target = board_of(campaign), attacker.body.name, defender.body.name
    if board is None or name not in board.at or target not in board.at or name == target:
        return attacker, defender
    at, mark, grid = at or board.at[name], board.at[target], campaign.rules.grid
    aim = [Term(FROM_BEHIND, grid.rear_bonus)] if is_behind(mark, board.facing[target], at) else []
    if (carries := missile_range(attacker.body, campaign.rules)) is not None:
        aim.append(Term("range", -grid.range_penalty * int(3 * feet(at, mark) // max(carries, 1))))
        if is_engaged(campaign, name, at):
            aim.append(Term("foe beside", -grid.engaged_penalty))
        if _has_cover(campaign, board, attacker.body, at, mark) and target not in those_aloft(campaign):
            defender = replace(defender, cover=(Term("cover", grid.cover_bonus),))
    return replace(attacker, aim=tuple(aim)), defender
