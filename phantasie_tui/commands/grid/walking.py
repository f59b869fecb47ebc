"""Moving and measuring on the grid."""

from typing import cast

from ...rules.bookkeeping.lists import seat_of
from ...rules.fight import walking
from ...rules.figures.bodies import body_of
from ...rules.grid import paths
from ...rules.grid.board import Board, cell_of, require_free, required_board
from ...rules.grid.cells import feet, towards
from ...rules.grid.reach import arm_length, reaches
from ...rules.grid.sight import in_sight
from ...rules.model.exits import COMPASS, SHORT, spelled_out
from ...rules.model.grid_picture import Cell, cell_name
from ...rules.model.refusal import Refusal
from ...rules.model.values import Facing
from ..language.call import Call, cell_or_name, read_cell, read_route
from ..language.registry import commands_for

command = commands_for("The grid")


def _direction(call: Call) -> Facing | None:
    call.line.offer(list(COMPASS))
    token = call.line.peek()
    if token is None or token.quoted or spelled_out(token.text) not in COMPASS:
        return None
    return cast(Facing, SHORT[spelled_out(call.line.take("the direction").text)])


def _cell(board: Board, where: Cell | str) -> Cell:
    if isinstance(where, str):
        return cell_of(board, where)
    if not board.terrain.has(where):
        require_free(board, where, "")
    return where


@command("place NAME at CELL")
def place(call: Call) -> None:
    """Put someone on a cell, in no time."""
    name = call.one()
    call.line.expect("at")
    cell = read_cell(call)
    call.line.end()
    walking.place(call.step, name, cell)


@command("walk to CELL|NAME [facing DIRECTION] | walk along CELLS | walk away")
def walk(call: Call) -> None:
    """Walk by the quickest way, as his action. In a fight he goes one stride, and stops beside an able foe.

    With along he goes straight from cell to cell, until something is in the way. A blow takes along too.
    """
    corners = read_route(call)
    goal = cell_or_name(call) if not corners and call.line.expect("to", "away") == "to" else None
    facing: Facing | None = _direction(call) if call.line.accept("facing") else ""
    if facing is None:
        raise call.line.wrong("The direction is one of n, ne, e, se, s, sw, w and nw")
    call.line.end()
    campaign, name = call.campaign, call.actor
    if corners:
        plan = paths.plan_walk_along(campaign, name, corners)
    elif goal is None:
        plan = paths.plan_retreat(campaign, name)
    elif isinstance(goal, str):
        plan = paths.plan_walk_to(campaign, name, goal)
    else:
        plan = paths.plan_walk(campaign, name, goal)
    walking.walk(call.step, name, plan, facing)
    at = seat_of(call.campaign, name).at
    call.data |= {"at": at, "arrived": plan.arrives and at == cell_name(plan.path[-1])}


@command("face DIRECTION|NAME")
def face(call: Call) -> None:
    """Turn, in no time. A blow from behind is easier, and he sees nothing there."""
    facing = _direction(call)
    goal = None if facing else cell_or_name(call)
    call.line.end()
    board = required_board(call.campaign)
    if goal is not None:
        at, mark = cell_of(board, call.actor), _cell(board, goal)
        if at == mark:
            raise Refusal(f"That is {call.actor}'s own cell: give a direction, or someone else")
        facing = towards(at, mark)
    walking.face(call.step, call.actor, facing or "")


@command("distance NAME|CELL [to NAME|CELL]", "look")
def distance(call: Call) -> None:
    """How far it is, from the attacker or between any two, and whether that is in sight and in reach."""
    first = cell_or_name(call)
    second = cell_or_name(call) if call.line.accept("to") else None
    call.line.end()
    ends = (call.actor, first) if second is None else (first, second)
    board = required_board(call.campaign)
    start, end = (_cell(board, each) for each in ends)
    length = arm_length(body_of(call.campaign, ends[0]), call.campaign.rules) if isinstance(ends[0], str) else 1
    apart, seen, near = (
        feet(start, end),
        in_sight(board.terrain, start, end),
        reaches(board.terrain, start, end, length),
    )
    names = " to ".join(each if isinstance(each, str) else cell_name(each) for each in ends)
    call.text.append(f"{names}: {apart:g} ft, {'in' if seen else 'out of'} sight, {'in' if near else 'out of'} reach.")
    call.data |= {"feet": apart, "in_sight": seen, "in_reach": near}
