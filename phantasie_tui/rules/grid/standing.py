"""On a grid, everyone who is seated and alive has a cell of his own and a facing. Elsewhere nobody has."""

import contextlib

from ..figures.bodies import seated_bodies
from ..model.changes import replace
from ..model.refusal import Refusal
from ..step import Step
from .board import Board, board_of, can_stay


def stand_everyone(step: Step) -> None:
    board = board_of(step.campaign)
    if board is None:
        here = step.table.here  # the cells outlast a slip in the area's file, and are kept for any who stay behind
        is_kept = step.campaign.area.grid or step.campaign.areas.broken_file_of(here.area)
        if not is_kept and [seat for seat in here.seats if seat.at or seat.facing]:
            clear_cells(step)
    elif not _all_stand_well(step, board):
        from .placing import Placing  # imported late: only a grid needs it

        Placing(step, board).stand_the_rest()


def stand_after_hand_edits(step: Step) -> None:
    """Stand everyone before a command is read. If there is no room, the command may be the one that makes it."""
    with contextlib.suppress(Refusal):
        if step.campaign.area.grid:
            stand_everyone(step)


def clear_cells(step: Step) -> None:
    step.change_group(seats=tuple(replace(seat, at="", facing="") for seat in step.table.here.seats))


def _all_stand_well(step: Step, board: Board) -> bool:
    return (
        len(board.who) == len(board.at)
        and all(can_stay(step.campaign, board.terrain, board.who[c], c) for c in {*board.who} - board.terrain.walkable)
        and all(board.facing.values())
        and len(board.at) == sum([body.alive for body in seated_bodies(step.campaign).values()])
    )
