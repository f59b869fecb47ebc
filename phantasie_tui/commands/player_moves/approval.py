"""What a player's move must pass before it is played: his own reach, and for some moves the referee's leave.

Some handling of things waits for the referee even from a trusted player. The reason is for the referee alone. The
player sees his move wait as any other does, and every shut container waits, so that he cannot tell by the wait which
are locked or trapped.
"""

from ...rules.areas.doors_and_traps import ARMED
from ...rules.bookkeeping import lists
from ...rules.bookkeeping.places import Place
from ...rules.bookkeeping.shown_floor import way_in
from ...rules.grid.floor import cell_of_thing, is_beyond_arms_reach
from ...rules.grid.reach import reaches
from ...rules.grid.terrain import Terrain
from ...rules.model.campaign import Campaign
from ...rules.model.grid_picture import Cell, cell_name, cell_named
from ...rules.model.refusal import Refusal
from ...rules.model.roads import road_here
from ...rules.people import attitudes
from ...text import wording
from ...visibility.footing import carry_of
from ...visibility.previews import aim_problem, with_unseen_as_floor
from ...visibility.view_types import Grid
from ...visibility.viewpoint import Viewpoint
from .resolving import GOODS, PlayerMove

# The referee's leave


def reason_to_wait(campaign: Campaign, name: str, move: PlayerMove) -> str:
    """Return why a player's move needs the referee's leave, or nothing."""
    verb, possible = move.intent.verb, move.possible
    if possible.spell and possible.spell.opens is not None:
        return "it may open a lock"
    if possible.spell and possible.spell.moves == "place":
        return "it leads to another place"
    if verb not in ("take", "give", "buy", "sell"):
        return ""
    if foes := _hostile_here(campaign):
        return f"{wording.series(foes, 2)} may object"
    if verb == "give" and is_beyond_arms_reach(campaign, name, move.targets[0].at):
        return f"{move.targets[0].name} is out of reach"
    if verb == "take" and possible.place:
        return _in_the_way(
            campaign, name, possible.place if possible.line < 0 else possible.place.inside(possible.line)
        )
    return ""


def _hostile_here(campaign: Campaign) -> list[str]:
    seated = (body.name for body in lists.living(campaign, "enemies") if not body.individual.surrendered)
    return [*seated, *attitudes.hostile(campaign)]


def _cell_of(campaign: Campaign, thing: Place) -> Cell | None:
    seat = None if thing.is_area else campaign.seat(thing.owner)
    return cell_named(seat.at) if seat else cell_of_thing(campaign, thing)


def _in_the_way(campaign: Campaign, name: str, thing: Place) -> str:
    cell = _cell_of(campaign, thing)
    if is_beyond_arms_reach(campaign, name, cell) or (thing.is_area and road_here(campaign)):
        return "it is out of reach"
    handled = way_in(campaign, thing)
    if shut := next((item for item in handled if item.lid in ("shut", "locked")), None):
        return f"{shut.name} is {shut.lid}"
    traps = [trap for item in handled for trap in item.traps]
    traps += [trap for trap in campaign.area.traps if cell and thing.owner != name and cell_named(trap.at) == cell]
    return next((f"{trap.name} is armed" for trap in traps if trap.state in ARMED), "")


# Reach, judged by the player's own map. What he has not seen is taken for open floor.


def require_in_reach(me: Viewpoint, move: PlayerMove) -> None:
    verb, carry = move.intent.verb, carry_of(me, move.possible)
    if me.grid is None or me.at is None or verb in GOODS or move.possible.is_a_try:
        return
    aimed_at = {cell_name(move.cell): move.cell} if move.cell else {each.shown: each.at for each in move.targets}
    for name, cell in aimed_at.items():
        if cell and verb == "walk":
            _require_walkable(me, me.grid, me.at, name, cell, is_someone=not move.cell)
        is_aimed = cell != me.at and carry and not carry.closes_in
        if cell and carry and is_aimed and (problem := aim_problem(me.grid, me.at, carry, cell, name)):
            raise Refusal(f"{problem}: walk first")


def _require_walkable(me: Viewpoint, grid: Grid, start: Cell, name: str, cell: Cell, is_someone: bool) -> None:
    if is_someone:
        if reaches(with_unseen_as_floor(grid.rows), start, cell, 1):
            raise Refusal(f"You are beside {name} already")
    elif cell == start:
        raise Refusal(f"You are at {name} already")
    elif not (symbol := grid.symbol_at(cell)):
        raise Refusal(f"The party has not seen {name}: walk to a cell on your map")
    elif not Terrain((symbol,)).walkable:
        raise Refusal(f"Nobody can stand at {name}")
    elif there := [each.shown for each in me.seen if each.alive and each.at == cell]:
        raise Refusal(f"{there[0]} stands at {name}")
