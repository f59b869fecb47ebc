"""Moving on the grid: placing, turning, walking, and closing in to strike."""

from .. import events
from ..areas import doors_and_traps
from ..bookkeeping import timers
from ..bookkeeping.lists import seat_of
from ..bookkeeping.places import floor
from ..bookkeeping.swooping import swoop
from ..bookkeeping.timers import require_not_held
from ..bookkeeping.turns import begin_action, spend
from ..figures.bodies import Body, body_of
from ..figures.getting_about import beyond_weapon, flies
from ..figures.numbers import is_hidden_from
from ..grid.board import alter, board_of, cell_of, cell_of_way, require_free, required_board
from ..grid.cells import FACINGS, is_behind, towards
from ..grid.paths import Approach, Walk, approach_to, ground_for, plan_walk_along
from ..grid.reach import can_attack, missile_range, shot_problem
from ..magic import blasts
from ..model.exits import ways_here
from ..model.grid_picture import OPEN_DOOR, SHUT_DOOR, Cell, cell_name, cell_named
from ..model.shelf import fold
from ..model.values import Facing
from ..step import Step


def place(step: Step, name: str, cell: Cell) -> None:
    seat_of(step.campaign, name)
    require_free(required_board(step.campaign), cell, name)
    step.change_seat(name, at=cell_name(cell))
    step.tell(events.Placed(name, cell_name(cell)))


def face(step: Step, name: str, facing: Facing) -> None:
    cell_of(required_board(step.campaign), name)
    step.change_seat(name, facing=facing)
    step.tell(events.Faced(name, facing))


def turn_to(step: Step, name: str, target: str) -> None:
    board = board_of(step.campaign)
    if board and name in board.at and target in board.at and name != target:
        step.change_seat(name, facing=towards(board.at[name], board.at[target]))


def walk(step: Step, name: str, plan: Walk, facing: Facing = "", towards_whom: str = "") -> None:
    """Walk, as a whole action."""
    begin_action(step, name)
    require_not_held(step, name)
    _follow_path(step, name, plan, facing, towards_whom)
    spend(step, name, plan.time)


def close_in(step: Step, body: Body, target: str, must_strike: bool = False) -> int | None:
    """Bring the walker to where he can attack, and return the time that took, which he has yet to pay.

    Returns None if he has only walked, and has paid for that.
    """
    if target in beyond_weapon(step.campaign, body):
        step.require(False, f"{target} is aloft, out of {body.name}'s reach: shoot, cast, or parry until the swoop")
    walked = _walk_up(step, body, target, must_strike)
    if walked is not None and missile_range(body, step.rules) is None:
        swoop(step, body.name)
    return walked


def _walk_up(step: Step, body: Body, target: str, must_strike: bool) -> int | None:
    name, board = body.name, board_of(step.campaign)
    if board is None or name not in board.at or target not in board.at:
        return 0
    approach = None
    if missile_range(body, step.rules) is not None:
        problem = shot_problem(step.campaign, body, board.at[name], target)
        step.require(not problem, f"{problem}: walk first")
    elif step.route:
        require_not_held(step, name)
        plan = plan_walk_along(step.campaign, name, step.route)
        strikes = can_attack(step.campaign, body, plan.path[-1], target)
        approach = Approach(plan._replace(arrives=strikes), strikes)
    else:
        approach = approach_to(step.campaign, name, target, body)
        step.require(approach, f"{target} is out of reach, and {name} has no way there")
    if approach and must_strike and not approach.strikes:
        step.require(False, f"{target} is out of {name}'s reach, by more than a stride")
    elif approach and approach.walk:
        undisturbed = _follow_path(step, name, approach.walk, towards_whom=target)
        if not (undisturbed and approach.strikes and body_of(step.campaign, target).alive):
            spend(step, name, approach.walk.time)
            return None
        turn_to(step, name, target)
        return approach.walk.time
    turn_to(step, name, target)
    return 0


def _follow_path(step: Step, name: str, plan: Walk, facing: Facing = "", towards_whom: str = "") -> bool:
    """Go along a path, cell by cell. Returns whether nothing befell the walker on the way."""
    board, told = required_board(step.campaign), len(step.events)
    start = last = standing = cell_of(board, name)
    for grip in step.table.timers:
        if fold(grip.holder) == fold(name):
            timers.end(step, grip)
    undisturbed, perils = True, _perils(step)
    ground = ground_for(step.campaign, body_of(step.campaign, name))
    for cell in plan.path:
        if cell in board.who and _bumps_into(step, name, board.who[cell]):
            undisturbed = False
            break
        if board.terrain.symbol(cell) == SHUT_DOOR and not ground.passes_walls:
            _open(step, name, cell)
        heading, last = towards(last, cell), cell
        standing = standing if cell in board.who or not ground.can_stop_at(cell) else cell
        if cell in perils or cell == plan.path[-1]:
            step.change_seat(name, at=cell_name(standing), facing=facing or heading)
        if cell in perils and not gets_past(step, name, cell, *_manner(step, heading, facing or heading)):
            undisturbed = False
            break
    if not undisturbed and standing != start:
        step.change_seat(name, at=cell_name(standing), facing=facing or heading)
    covered = plan.feet if undisturbed else None
    trodden = (start, *plan.path)
    path = trodden[: trodden.index(standing) + 1]
    ends = cell_name(start), cell_name(standing)
    step.events.insert(told, events.Walked(name, *ends, covered, towards_whom, plan.arrives, path, facing))
    return undisturbed


def _bumps_into(step: Step, name: str, other: str) -> bool:
    campaign = step.campaign
    is_a_foe = seat_of(campaign, other).side != seat_of(campaign, name).side
    if is_a_foe and is_hidden_from(body_of(campaign, other), body_of(campaign, name)):
        timers.reveal(step, other)
        step.tell(events.Bumped(name, other))
    return is_a_foe


def _open(step: Step, name: str, cell: Cell) -> None:
    way = next((way for way in ways_here(step.campaign) if way.exit.door and cell_of_way(way) == cell), None)
    if way:
        doors_and_traps.change_exit(step, way, door="open")
    else:
        alter(step, {cell: OPEN_DOOR})
    step.tell(events.DoorOpened(name, cell_name(cell)))


def _perils(step: Step) -> set[Cell | None]:
    """Return the cells where something may happen to a walker."""
    traps = (trap.at for trap in step.campaign.area.traps if trap.state in doors_and_traps.ARMED)
    return set(map(cell_named, (*traps, *(cell for timer in step.table.timers for cell in timer.cells))))


def gets_past(step: Step, name: str, cell: Cell, manner: str, usual: int) -> bool:
    """Risk the traps and the ooze of a cell. `usual` is for a trap with no chance. Returns whether he may go on."""
    sprung = False
    traps = () if flies(step.campaign, body_of(step.campaign, name)) else step.campaign.area.traps
    for line, trap in enumerate(traps):
        if trap.state in doors_and_traps.ARMED and cell_named(trap.at) == cell:
            chance = usual if trap.chance is None else trap.chance
            sprung |= doors_and_traps.risk_trap(
                step, doors_and_traps.Spot(floor(step.campaign)), line, name, chance, manner
            )
    return not sprung and not blasts.step_into(step, name, cell)


def _manner(step: Step, heading: Facing, facing: Facing) -> tuple[str, int]:
    (x, y), (across, down), grid = FACINGS[facing], FACINGS[heading], step.rules.grid
    if is_behind((0, 0), facing, (across, down)):
        return "stepping backwards", grid.mine_backwards
    return (
        ("stepping forwards", grid.mine_forwards)
        if x * across + y * down
        else ("stepping sideways", grid.mine_sideways)
    )
