"""Leaving a fight: alone, through an exit, or by both sides drawing apart.

Walls and locks decide whether there is anywhere to flee to, and foes decide whether anyone blocks the way.
"""

from collections.abc import Sequence

from .. import events
from ..areas.doors_and_traps import key_holder
from ..areas.surroundings import closed_by
from ..bookkeeping.checks import oppose, opposed_need
from ..bookkeeping.experience import offer_bounty, withdraw_bounty
from ..bookkeeping.lists import home_side, living, seat_of
from ..bookkeeping.timers import require_not_held
from ..bookkeeping.turns import begin_action, spend_on
from ..bookkeeping.whereabouts import move_out
from ..figures.bodies import Body, body_of, size_class, size_classes_in_order
from ..figures.getting_about import has_hands
from ..figures.numbers import fighter_of
from ..figures.passage import hindrances
from ..grid.board import Board, board_of, cell_of_way
from ..grid.cells import around, feet
from ..grid.pathfinding import Search
from ..grid.paths import ground_for
from ..grid.reach import in_reach
from ..model.campaign import Campaign, remembered
from ..model.exits import Way, ways_here
from ..model.grid_picture import Cell
from ..model.records import Area
from ..model.refusal import Refusal
from ..model.roads import road_here
from ..model.table import Side, other
from ..people import seating
from ..step import Step
from ..targeting import foes_of
from .manoeuvres import let_fall
from .start_and_end import is_unseen_ambush


def _size_of(campaign: Campaign, body: Body) -> int:
    rules = campaign.rules
    return size_classes_in_order(rules).index(size_class(body.individual.weight or body.species.weight, rules))


@remembered
def _undead_or_large(campaign: Campaign, side: Side, large: int) -> set[str]:
    return {foe.name for foe in living(campaign, side) if foe.has_trait("undead") or _size_of(campaign, foe) >= large}


def _daunting(campaign: Campaign, name: str) -> set[str]:
    """Return a fighter's foes who are undead, or much larger than he."""
    large = _size_of(campaign, body_of(campaign, name)) + campaign.rules.blocking_size_classes
    return _undead_or_large(campaign, other(seat_of(campaign, name).side), large)


def blocker_of(campaign: Campaign, name: str) -> Body | None:
    """Return the nimblest able foe who is undead or much larger, and so stands in his way."""
    daunting = _daunting(campaign, name)
    foes = (foe for foe in foes_of(campaign, name) if foe.name in daunting)
    able = (foe for foe in foes if in_reach(campaign, foe.name, name) and fighter_of(campaign, foe.name).able)
    return max(able, key=lambda foe: foe.real["agility"], default=None)


def chance_to_flee(campaign: Campaign, name: str) -> float:
    if fighter_of(campaign, name).held or not has_a_way_out(campaign, name):
        return 0
    blocker = blocker_of(campaign, name)
    return opposed_need(campaign, name, "agility", blocker.name, "agility") / 100 if blocker else 1


def break_away(step: Step, names: Sequence[str]) -> list[str]:
    """Get past whoever blocks the way, dropping weapon and shield. Returns those who fail, which costs their turn."""
    faced = {name for name in names if _daunting(step.campaign, name)}  # asked first, since each drop forgets it
    return [n for n in names if not _gets_past(step, n, blocker_of(step.campaign, n) if n in faced else None)]


def _gets_past(step: Step, name: str, blocker: Body | None) -> bool:
    body = body_of(step.campaign, name)
    if blocker and not oppose(step, name, "agility", blocker.name, "agility").passed:
        step.tell(events.FlightBlocked(name, blocker.name))
        spend_on(step, body, "UC")
        return False
    let_fall(step, name, [item for item in (body.weapon, *body.worn) if item and item.type != "M"])
    return True


def flee(step: Step, name: str) -> bool:
    """Have a fighter flee, and return whether he got away. An enemy who does counts as defeated."""
    seat_of(step.campaign, name)
    begin_action(step, name)
    require_not_held(step, name)
    step.require(has_a_way_out(step.campaign, name), f"{name} has no way out, and cannot flee")
    bounties = step.table.bounties
    offer_bounty(step, name)  # before the fugitive drops his arms, which add to his worth
    if break_away(step, [name]):
        step.change_table(bounties=bounties)
        return False
    get_away(step, name)
    return True


def get_away(step: Step, name: str) -> None:
    """Take a fugitive off the table. A thief with booty is not defeated, and can be found again."""
    is_a_player, has_booty = home_side(step.campaign, name) == "players", seat_of(step.campaign, name).has_booty
    lair = _lair(step.campaign, name) if has_booty and not is_a_player else None
    step.tell(events.Fled(name))
    seating.leave(step, name)
    move_out(step, name)
    if is_a_player:
        step.change_group(fled=(*step.table.here.fled, name))
    elif lair:
        withdraw_bounty(step, name)
        if lair.name == step.campaign.area.name:
            step.change(name, hidden=True)
        step.change_area(lair, individuals=(*(each for each in lair.individuals if each != name), name))
        step.tell(events.LiesLow(name, lair.name))


def _lair(campaign: Campaign, name: str) -> Area:
    """Return where a thief runs: next door, and if he can to where the party has not been. With no exit he stays."""
    ways = (way for way in ways_here(campaign) if _is_passable(campaign, name, way) and can_get_to(campaign, name, way))
    beyond = filter(None, (campaign.areas.get(way.to) for way in ways))
    return min(beyond, key=lambda area: area.visited, default=campaign.area)


def rally(step: Step) -> None:
    """Bring back the players who fled, once the fight is over. Foes who still stand are left in the area."""
    here = step.table.here
    if not here.fled or here.fighting:
        return
    step.change_group(fled=())
    back = [name for name in here.fled if name in step.campaign.individuals and not step.campaign.seat(name)]
    if back and (foes := [body.name for body in living(step.campaign, "enemies")]):
        seating.stay_behind(step, foes)
        step.tell(events.Withdrew(foes))
    if back:
        seating.seat(step, back, "players")


def withdraw(step: Step) -> None:
    """End the fight at no cost. The living enemies stay in the area, with all they have."""
    if not step.table.here.fighting:
        raise Refusal("No fight is on, so there is none to withdraw from")
    names = [body.name for body in living(step.campaign, "enemies")]
    if not is_unseen_ambush(step.campaign):
        step.change_group(up="")
    seating.stay_behind(step, names)
    step.tell(events.Withdrew(names))


def has_a_way_out(campaign: Campaign, name: str) -> bool:
    """Flight needs a passable exit, or open country. A place with no exits is left the way that it was entered."""
    ways, board = ways_here(campaign), board_of(campaign)
    passable = [way for way in ways if _is_passable(campaign, name, way)]
    is_open = not ways or campaign.area.outdoors
    if board is None or name not in board.at:
        return bool(is_open or passable or road_here(campaign))
    goals = _open_edge(board).difference(map(cell_of_way, ways))
    goals.update(*(_threshold(board, way) for way in passable))
    if (is_open and not goals) or not all(map(cell_of_way, passable)):
        # The grid does not show that way out, so it is taken to be where the other side stands.
        foes = living(campaign, other(seat_of(campaign, name).side))
        goals |= {board.at[foe.name] for foe in foes if foe.name in board.at} or {board.at[name]}
    return _can_walk_to(campaign, board, name, goals)


def can_get_to(campaign: Campaign, name: str, way: Way) -> bool:
    """Return False if walls stand between a fighter and an exit."""
    board = board_of(campaign)
    if board is None or name not in board.at or cell_of_way(way) is None:
        return True
    return _can_walk_to(campaign, board, name, _threshold(board, way))


def _is_passable(campaign: Campaign, name: str, way: Way) -> bool:
    friends = (body.name for body in living(campaign, seat_of(campaign, name).side)) if way.exit.needs else ()
    if any(hindrances(campaign, way.exit, way.direction, [name], friends)):
        return False
    body = body_of(campaign, name)
    is_locked = way.exit.door == "locked" and not key_holder(campaign, name, way.exit.key)
    needs_hands = way.exit.closed and not has_hands(body, campaign.rules)
    is_barred = (is_locked or needs_hands) and not body.species.passes_walls
    return not (way.exit.secret or is_barred or closed_by(campaign, way))


def _threshold(board: Board, way: Way) -> set[Cell]:
    """Return the cell of an exit, and those from which one steps into it."""
    cell = cell_of_way(way)
    return {cell, *(each for each in around(cell) if not board.terrain.cuts_corner(each, cell))} if cell else set()


def _open_edge(board: Board) -> set[Cell]:
    terrain = board.terrain
    across = ((x, y) for x in range(terrain.width) for y in (0, terrain.height - 1))
    down = ((x, y) for y in range(terrain.height) for x in (0, terrain.width - 1))
    return {cell for cell in (*across, *down) if cell in terrain.walkable}


def _can_walk_to(campaign: Campaign, board: Board, name: str, goals: set[Cell]) -> bool:
    start = board.at[name]
    nearest = min(goals, key=lambda cell: feet(start, cell), default=None)
    search = Search(ground_for(campaign, body_of(campaign, name)), start, {})
    return nearest is not None and search.quickest(goals, nearest) is not None
