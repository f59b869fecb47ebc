"""Setting a trap from an item, and taking one up. An item with a trap and no lid is one that can be set."""

from .. import events
from ..areas.doors_and_traps import ARMED, Spot, spring
from ..bookkeeping.equipment import on_offer
from ..bookkeeping.places import Place, floor, put_in, take_out
from ..bookkeeping.shown_floor import is_of_the_party
from ..bookkeeping.turns import begin_action, spend_on
from ..grid.board import board_of
from ..grid.cells import FACINGS, around
from ..model.changes import replace
from ..model.grid_picture import Cell, cell_name
from ..model.records import Item, Trap
from ..model.refusal import Refusal
from ..model.results import Check
from ..model.roads import road_here
from ..step import Step
from . import skills


def can_be_set(item: Item) -> bool:
    return bool(item.traps) and not item.lid


def can_be_taken(trap: Trap) -> bool:
    return trap.state in ("found", "disarmed") and not trap.fall


def set_trap(step: Step, name: str, line: int, cell: Cell | None = None, on: Spot | None = None) -> Check:
    """Try to set an item's trap on the floor, or `on` a door or a container. A bad slip springs it on the thief."""
    item = step.individual(name).inventory[line]
    if not can_be_set(item):
        raise Refusal(f"{item.name} is no trap: buy one, take one up, or give it one in its editor")
    if road_here(step.campaign):
        raise Refusal("A trap is set in a place, and the party is on the road")
    if on and not on.closure(step.campaign):
        raise Refusal(f"The way {on.name(step.campaign)} has no door: set the trap on the floor")
    spot, at = on or Spot(floor(step.campaign)), "" if on else _cell_for(step, name, cell)
    result = skills.against_object(step, name, "set-trap", 0, item.name)
    if not result.passed and -result.margin <= step.rules.disarm_slip:
        return result
    ours = is_of_the_party(step.campaign, name)
    for trap in item.traps:
        chance = step.rules.set_trap_chance if trap.chance is None else trap.chance
        laid = replace(trap, state="found" if ours else "hidden", ours=ours, at=at, chance=chance)
        earlier = spot.thing(step.campaign).traps
        spot.store_traps(step, (*earlier, laid))
        if result.passed:
            step.tell(events.TrapSet(name, trap.name, at, on.label(step.campaign) if on else ""))
        else:
            spring(step, spot, len(earlier), name)
    take_out(step, Place(name), line)  # last, since it renumbers the containers that he carries
    return result


def _cell_for(step: Step, name: str, cell: Cell | None) -> str:
    """Return where a trap goes on a grid: the cell that is named, or else the free one ahead, or else his own."""
    board, seat = board_of(step.campaign), step.campaign.seat(name)
    if board is None or seat is None or name not in board.at:
        if cell:
            raise Refusal(f"{name} stands on no grid: leave out the cell")
        return ""
    own, others = board.at[name], {at for who, at in board.at.items() if who != name}
    if cell is None:
        across, down = FACINGS.get(seat.facing, (0, 0))
        ahead = own[0] + across, own[1] + down
        return cell_name(ahead if ahead in board.terrain.walkable and ahead not in others else own)
    if cell not in board.terrain.walkable or cell in others:
        raise Refusal(f"A trap needs free ground, and {cell_name(cell)} is none: name another cell")
    step.require(cell == own or cell in around(own), f"{name} is not beside {cell_name(cell)}")
    return cell_name(cell)


def take_trap(step: Step, name: str, spot: Spot, line: int) -> Check | None:
    """Take a trap up as an item. One that is armed must be disarmed first, unless the thief's own party set it."""
    trap = spot.thing(step.campaign).traps[line]
    step.require(not trap.fall, f"{trap.name} is a fall, which nobody can carry off")
    result = None
    if trap.state in ARMED and not (trap.ours and is_of_the_party(step.campaign, name)):
        result = skills.disarm(step, name, spot, line)
        if not result.passed:
            return result
    else:
        spend_on(step, begin_action(step, name), "thieving")
    traps = spot.thing(step.campaign).traps
    spot.store_traps(step, (*traps[:line], *traps[line + 1 :]))
    good = on_offer(step.campaign, trap.name)
    item = good if good and can_be_set(good) else Item(trap.name, weight=step.rules.trap_weight)
    put_in(step, Place(name), replace(item, count=1, traps=(replace(trap, state="disarmed", ours=False, at=""),)))
    step.tell(events.TrapTaken(name, trap.name))
    return result
