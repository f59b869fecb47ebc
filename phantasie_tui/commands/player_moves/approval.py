"""What a player's move must pass before it is played: his own reach, and for some moves the referee's leave.

Some handling of things waits for the referee even from a trusted player. The reason is for the referee alone. The
player sees his move wait as any other does, and every shut container waits, so that he cannot tell by the wait which
are locked or trapped.
"""

from functools import lru_cache

from ...rules.areas.doors_and_traps import ARMED
from ...rules.bookkeeping import lists
from ...rules.bookkeeping.places import Place
from ...rules.bookkeeping.shown_floor import way_in
from ...rules.figures.bodies import body_of
from ...rules.grid.aiming import range_of
from ...rules.grid.cells import CELL_FEET, feet, steps
from ...rules.grid.floor import cell_of_thing, is_beyond_arms_reach
from ...rules.grid.reach import arm_length, missile_range, reaches
from ...rules.grid.sight import in_sight
from ...rules.grid.terrain import Terrain
from ...rules.model.campaign import Campaign
from ...rules.model.grid_picture import FLOOR, Cell, cell_name, cell_named
from ...rules.model.limits import GRID_SIDE
from ...rules.model.refusal import Refusal
from ...rules.model.roads import road_here
from ...rules.people import attitudes
from ...text import wording
from ...visibility.beliefs import as_believed
from ...visibility.view_types import Grid
from ...visibility.viewpoint import Viewpoint
from .resolving import GOODS, Move

# The referee's leave


def reason_to_wait(campaign: Campaign, name: str, move: Move) -> str:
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


@lru_cache(maxsize=2)
def _with_unseen_as_floor(rows: tuple[str, ...]) -> Terrain:
    padded = (*rows, *[""] * (GRID_SIDE - len(rows)))
    return Terrain(tuple(row.ljust(GRID_SIDE).replace(" ", FLOOR) for row in padded))


def require_in_reach(me: Viewpoint, move: Move) -> None:
    verb = move.intent.verb
    if me.grid is None or me.at is None or verb in GOODS or move.possible.is_a_try:
        return
    aimed_at = {cell_name(move.cell): move.cell} if move.cell else {each.shown: each.at for each in move.targets}
    for name, cell in aimed_at.items():
        if cell and verb == "walk":
            _require_walkable(me, me.grid, me.at, name, cell, is_someone=not move.cell)
        elif cell and cell != me.at:
            _require_in_range(me, _with_unseen_as_floor(me.grid.rows), me.at, move, name, cell)


def _require_walkable(me: Viewpoint, grid: Grid, start: Cell, name: str, cell: Cell, is_someone: bool) -> None:
    if is_someone:
        if reaches(_with_unseen_as_floor(grid.rows), start, cell, 1):
            raise Refusal(f"You are beside {name} already")
    elif cell == start:
        raise Refusal(f"You are at {name} already")
    elif not (symbol := grid.symbol_at(cell)):
        raise Refusal(f"The party has not seen {name}: walk to a cell on your map")
    elif not Terrain((symbol,)).walkable:
        raise Refusal(f"Nobody can stand at {name}")
    elif there := [each.shown for each in me.seen if each.alive and each.at == cell]:
        raise Refusal(f"{there[0]} stands at {name}")


def _require_in_range(me: Viewpoint, terrain: Terrain, start: Cell, move: Move, name: str, cell: Cell) -> None:
    rules, verb, away = me.campaign.rules, move.intent.verb, feet(start, cell)
    if move.possible.spell:
        most = range_of(me.campaign, move.possible.spell, move.possible.is_innate)
    elif verb in ("grapple", "trip", "disarm", "snatch"):
        if away > rules.grid.stride * me.body.species.speed / 100 + arm_length(me.body, rules) * CELL_FEET * 1.5:
            raise Refusal(f"{name} is more than a stride away: walk first")
        return
    elif verb in ("cast", "use") or not (
        most := missile_range(body_of(as_believed(me.campaign), me.body.name), rules) or 0
    ):
        return
    if not most and not reaches(terrain, start, cell, arm_length(me.body, rules)):
        raise Refusal(f"{name} is out of your reach: walk first")
    if most and away > most and steps(start, cell) > 1:
        raise Refusal(f"{name} is out of range: walk first")
    if not terrain.is_wall(cell) and not in_sight(terrain, start, cell):
        raise Refusal(f"You have no clear line to {name}: walk first")
