"""Being moved by a spell, across a grid or out of a fight. `world/teleporting.py` has the moves to a named place."""

from .. import events
from ..bookkeeping import timers
from ..bookkeeping.experience import offer_bounty
from ..figures.bodies import body_of
from ..grid import aiming
from ..grid.board import Board, board_of, required_board
from ..grid.cells import feet
from ..model.campaign import Campaign
from ..model.grid_picture import Cell, cell_name
from ..model.records import Spell
from ..step import Step
from ..targeting import foes_of
from .fleeing import get_away
from .walking import gets_past


def take_hold(step: Step) -> dict[str, Spell]:
    """Return those here who are due to be moved, and free them. No hold lasts, on them or of theirs."""
    due, step.to_move = step.to_move, {}
    due = {
        name: spell for name, spell in due.items() if step.campaign.seat(name) and body_of(step.campaign, name).alive
    }
    for name in due:
        timers.end_on(step, name, lambda timer: timer.held or timer.holder)
    for timer in step.table.timers:
        if timer.holder in due:
            timers.end(step, timer)
    return due


def land_at(step: Step, name: str, cell: Cell) -> None:
    """A taken cell is no reason to refuse, since that would betray the hidden."""
    board = required_board(step.campaign)
    if landing := cell if board.who.get(cell) == name else board.nearest_free(cell):
        step.change_seat(name, at=cell_name(landing))
        step.tell(events.Teleported([name], cell_name(landing)))
        gets_past(step, name, landing, "landing", step.rules.grid.mine_forwards)


def send_away(step: Step) -> None:
    """Move those for whom nobody has said where."""
    for name, spell in take_hold(step).items():
        board = board_of(step.campaign)
        if spell.moves == "cell" and board and name in board.at:
            land_at(step, name, _refuge(step.campaign, board, name, spell))
        elif step.table.here.fighting:
            step.tell(events.Teleported([name], ""))
            offer_bounty(step, name)
            get_away(step, name)


def _refuge(campaign: Campaign, board: Board, name: str, spell: Spell) -> Cell:
    """Return the free cell in range and sight that is farthest from the nearest foe."""
    start, most = board.at[name], aiming.range_of(campaign, spell)
    foes = [board.at[foe.name] for foe in foes_of(campaign, name)] or [start]
    near = sorted(cell for cell in board.terrain.walkable if feet(start, cell) <= most and board.is_free(cell))
    near.sort(key=lambda cell: -min(feet(cell, foe) for foe in foes))
    return next((cell for cell in near if not aiming.problem_at(campaign, name, spell, cell)), start)
