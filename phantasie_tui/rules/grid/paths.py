"""Planning the walks of those at the table, by the rule in `walker.py`. The hidden are ignored."""

from collections import deque
from collections.abc import Iterable
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from ..bookkeeping.lists import listed, seat_of
from ..figures.bodies import Body, body_of
from ..figures.getting_about import flies, has_hands, those_above, those_aloft
from ..figures.numbers import fighter_of, is_hidden_from
from ..model.campaign import Campaign, remembered, remembered_while_seated
from ..model.changes import replace
from ..model.grid_picture import LOW, SHUT_DOOR, Cell, cell_name, cell_named
from ..model.refusal import Refusal
from ..model.shelf import fold
from ..model.table import Side, other
from .board import cell_of, require_free, required_board
from .cells import feet, steps
from .pathfinding import STRAIGHT, Ground, Search
from .reach import INCHES_IN_A_FOOT, arm_length, can_attack, missile_range, reaches
from .sight import in_sight
from .walker import Walker


class Walk(NamedTuple):
    path: tuple[Cell, ...]  # without the walker's own cell
    feet: float
    time: int
    arrives: bool


class Approach(NamedTuple):
    walk: Walk | None  # None if the walker can attack from where he stands
    strikes: bool


@remembered_while_seated
def _places(campaign: Campaign) -> set[tuple[str, str, str, bool]]:
    return {(seat.name, seat.side, seat.at, seat.low) for seat in campaign.table.here.seats}


def ground_for(campaign: Campaign, body: Body) -> Ground:
    board, grid = required_board(campaign), campaign.rules.grid
    barred = board.locked if has_hands(body, campaign.rules) else board.terrain.shut_doors
    is_too_tall = body.height > grid.tall * INCHES_IN_A_FOOT
    return Ground(
        board.terrain, barred, grid.rough_factor, is_too_tall, flies(campaign, body), body.species.passes_walls
    )


def stride_of(campaign: Campaign, body: Body) -> float:
    """Return how many feet one walk covers in a fight."""
    return campaign.rules.grid.stride * body.species.speed / 100


def holders_among(campaign: Campaign, name: str, foes: Iterable[Body]) -> list[str]:
    """Return the foes who stop a walker who comes beside them: the able, unless they are at another height."""
    above, is_aloft = those_above(campaign, name), name in those_aloft(campaign)
    level = (foe.name for foe in foes if foe.name not in above and not (is_aloft and not flies(campaign, foe)))
    return [foe for foe in level if not any(timer.helpless for timer in campaign.timers_on(foe))]


class _Walker(Walker):
    """Someone at the table, on the real grid."""

    def __init__(self, campaign: Campaign, name: str) -> None:
        board, body = required_board(campaign), body_of(campaign, name)
        self.campaign, self.name, self.body = campaign, name, body
        at, side, ground = cell_of(board, name), seat_of(campaign, name).side, ground_for(campaign, body)
        foes = [foe for foe in listed(campaign, other(side)) if foe.name in board.at and not is_hidden_from(foe, body)]
        known = (each.name for each in (*listed(campaign, side), *foes))
        self.who = {board.at[each]: each for each in known if each in board.at and board.at[each] != at}
        self._walks: dict[tuple[str, int], Walk | None] = {}
        super().__init__(
            ground,
            at,
            stride_of(campaign, body) if campaign.table.here.fighting else float("inf"),
            self.who,
            {board.at[foe.name] for foe in foes},
            (board.at[foe] for foe in holders_among(campaign, name, foes)),
            _dangers(campaign, side, ground),
        )

    def holds_for(self, campaign: Campaign) -> bool:
        """Return whether a campaign differs from the walker's in nothing that bears on a walk."""
        old, then, now = self.campaign, self.campaign.table, campaign.table
        if campaign is old:
            return True
        if campaign.shelves is not old.shelves or campaign.rules is not old.rules or now.timers is not then.timers:
            return False
        is_alike = (now.here.area, now.here.fighting) == (then.here.area, then.here.fighting)
        return is_alike and _places(campaign) == _places(old)

    def along(self, way: list[Cell]) -> Walk | None:
        """Return as much of a way as one walk covers, or None if that is nothing."""
        path = self.covers(way)
        return self.walk_of(path, len(path) == len(way)) if path else None

    def walk_of(self, path: list[Cell], arrives: bool) -> Walk:
        rules, paces = self.campaign.rules, list(pairwise([self.at, *path]))
        cells = Decimal(sum(self.ground.cost(*pace) for pace in paces)) / STRAIGHT
        seconds = cells * rules.grid.step_seconds * 100 / self.body.species.speed
        if self.at in self.held and path[0] in self.held:  # a shift of one cell
            seconds = rules.seconds["UC"]
        time = fighter_of(self.campaign, self.name).hastened(self.body.time_for(seconds))
        return Walk(tuple(path), sum(feet(*pace) for pace in paces), time, arrives)

    def up_to(self, target: str, length: int) -> Walk:
        """Return the walk towards a cell from which the walker reaches someone, or to wait behind those who do."""
        if (target, length) not in self._walks:
            self._walks[target, length] = self._up_to(target, length)
        if walk := self._walks[target, length]:
            return walk
        raise Refusal(f"{self.name} has no way to {target}")

    def _up_to(self, target: str, length: int) -> Walk | None:
        mark = cell_of(required_board(self.campaign), target)
        places = self.places_to_reach(mark, length)
        walk = self.along(self.way_up_to(mark, places))
        return walk and walk._replace(arrives=walk.path[-1] in places)


def _dangers(campaign: Campaign, side: Side, ground: Ground) -> set[Cell]:
    """Return the cells of ooze, and of the traps that a side knows of. The enemies know those of their own home."""
    area, known = campaign.area, ("found",) if side == "players" else ("found", "hidden")
    traps = () if ground.flies else area.traps
    oozes = (t for t in campaign.table.timers if t.kind == "spell" and fold(t.area) == fold(area.name))
    names = [
        *(trap.at for trap in traps if trap.state in known and (side == "players" or not trap.ours)),
        *(c for timer in oozes for c in timer.cells),
    ]
    return {cell for name in names if (cell := cell_named(name))}


# Not `remembered`: a walker refers to his campaign, and reference cycles are slow to free.
_latest: deque[_Walker] = deque(maxlen=3)


def _walker(campaign: Campaign, name: str) -> _Walker:
    """Return what the walker knows. Batter Up! changes none of it, so his move reuses the work of his call."""
    for walker in tuple(_latest)[::-1]:
        if walker.name == name and walker.holds_for(campaign):
            return walker
    _latest.append(walker := _Walker(campaign, name))
    return walker


def plan_walk(campaign: Campaign, name: str, goal: Cell) -> Walk:
    walker, board = _walker(campaign, name), required_board(campaign)
    if goal == walker.at:
        raise Refusal(f"{name} is at {cell_name(goal)} already")
    hovers_there = board.terrain.symbol(goal) == LOW and walker.ground.flies and goal not in walker.taken
    if not hovers_there and (board.terrain.symbol(goal) != SHUT_DOOR or walker.ground.passes_walls):
        require_free(replace(board, who=walker.who), goal, name)
    if goal in board.locked:
        raise Refusal(f"The door at {cell_name(goal)} is locked: open it first")
    if goal in walker.ground.locked:
        raise Refusal(f"{name} has no hands to open the door at {cell_name(goal)}")
    if walk := walker.along(walker.search().quickest({goal}, goal) or []):
        return walk
    raise Refusal(f"{name} has no way to {cell_name(goal)}: place puts anyone anywhere")


def plan_walk_along(campaign: Campaign, name: str, corners: list[Cell]) -> Walk:
    """Return the walk in straight lines through some cells. It stops short of whatever is in the way."""
    walker = _walker(campaign, name)
    if walk := walker.along(walker.way_through(corners)):
        return walk._replace(arrives=walk.path[-1] == corners[-1])
    raise Refusal(f"{name} cannot take a step towards {cell_name(corners[0])}")


def plan_walk_to(campaign: Campaign, name: str, target: str) -> Walk:
    """Return the walk to someone's side."""
    walker, board = _walker(campaign, name), required_board(campaign)
    if reaches(board.terrain, walker.at, cell_of(board, target), 1):
        raise Refusal(f"{name} is beside {target} already")
    return walker.up_to(target, 1)


def plan_retreat(campaign: Campaign, name: str) -> Walk:
    """Return the walk of one stride that ends farthest from the nearest foe."""
    walker = _walker(campaign, name)
    if not walker.foes:
        raise Refusal(f"{name} has nobody to walk away from: say where to")

    def safety(cell: Cell) -> tuple[bool, float]:
        return cell not in walker.held, min(feet(cell, foe) for foe in walker.foes)

    search = walker.search()
    better = (cell for cell in walker.near(search) if cell not in walker.dangers and safety(cell) > safety(walker.at))
    for cell in sorted(better, key=safety, reverse=True):
        if (walk := walker.along(search.path_to(cell))) and walk.arrives:
            return walk
    raise Refusal(f"{name} is cornered, and can get no farther away")


def is_cut_off(campaign: Campaign, name: str) -> bool:
    """Return whether the ground itself keeps someone from every foe that he knows of, whoever stands in the way."""
    walker = _walker(campaign, name)
    search, length = Search(walker.ground, walker.at, {}), arm_length(walker.body, campaign.rules)
    ways = (search.quickest(walker.places_to_reach(foe, length), foe) for foe in walker.foes)
    return bool(walker.foes) and all(way is None for way in ways)


def is_exposed(campaign: Campaign, name: str, cell: Cell | None = None) -> bool:
    """Return whether a foe that he knows of has a clear line to a cell, or to his own."""
    walker = _walker(campaign, name)
    return any(in_sight(walker.ground.terrain, foe, cell or walker.at) for foe in walker.foes)


def plan_cover(campaign: Campaign, name: str) -> Walk | None:
    """Return the walk towards the nearest cell that no foe has a line to, if there is one."""
    walker = _walker(campaign, name)
    search = walker.search()
    for cell, _ in search.cells():
        is_free = walker.ground.can_stop_at(cell) and cell not in walker.taken and cell not in walker.dangers
        if is_free and not is_exposed(campaign, name, cell):
            return walker.along(search.path_to(cell))
    return None


def plan_attack(campaign: Campaign, name: str, target: str, armed: Body | None = None) -> Approach:
    """Return how a fighter gets to attack, with his weapon or as `armed`. He never walks and shoots in one step."""
    found = approach_to(campaign, name, target, armed)
    if found is None:
        raise Refusal(f"{target} is out of reach, and {name} has no way there")
    return found


@remembered
def _approach(campaign: Campaign, name: str, target: str, body: Body) -> Approach | None:
    if can_attack(campaign, body, cell_of(required_board(campaign), name), target):
        return Approach(None, True)
    walker = _walker(campaign, name)
    if fighter_of(campaign, name).held:
        return None
    reach, is_a_missile = arm_length(body, campaign.rules), missile_range(body, campaign.rules) is not None
    try:
        walk = walker.up_to(target, reach)
    except Refusal:
        return None
    if not is_a_missile and reach == 1:
        return Approach(walk, walk.arrives)
    for length, cell in enumerate(walk.path, 1):
        if cell not in walker.taken and walker.ground.can_stop_at(cell) and can_attack(campaign, body, cell, target):
            return Approach(walker.walk_of(list(walk.path[:length]), True), not is_a_missile)
    return Approach(walk, False)


def approach_to(campaign: Campaign, name: str, target: str, armed: Body | None = None) -> Approach | None:
    """Return what `plan_attack` does, or None where it refuses."""
    return _approach(campaign, name, target, armed or body_of(campaign, name))


def may_close_with(campaign: Campaign, name: str, target: str, body: Body) -> bool:
    """Return False if it is plain, with no search, that one stride brings him to no free cell beside someone."""
    if arm_length(body, campaign.rules) > 1 or missile_range(body, campaign.rules) is not None:
        return True
    walker = _walker(campaign, name)
    near = walker.beside(required_board(campaign).at[target])
    free = (cell for cell in near if cell not in walker.taken and walker.ground.can_stop_at(cell))
    return any(feet(walker.at, cell) <= walker.stride or steps(walker.at, cell) == 1 for cell in free)
