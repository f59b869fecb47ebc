"""Finding a cell for each who has none: his own, a station, by the exit that he came in at, or with his list."""

from collections.abc import Sequence

from .. import events
from ..bookkeeping.before_play import homes_of
from ..bookkeeping.lists import living
from ..figures.bodies import Body, body_of
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.exits import COMPASS, WAY_OUT, way_back, ways_here
from ..model.grid_picture import SHUT_DOOR, Cell, cell_name, cell_named
from ..model.refusal import Refusal
from ..model.shelf import fold
from ..model.table import SIDES, Seat, Side, other
from ..step import Step
from . import formations
from .board import Board, can_stay, cell_of_way
from .cells import CELL_FEET, feet, towards
from .pathfinding import middle_of

_CLEAR_OF_FOES = 2  # steps, so that no newcomer begins engaged


class Placing:
    """One round of standing people, which is stored at its end."""

    def __init__(self, step: Step, board: Board) -> None:
        self.step, self.board, self.campaign = step, board, step.campaign
        self.lists = {side: living(self.campaign, side) for side in SIDES}
        self.bodies = [body for side in SIDES for body in self.lists[side]]
        self.ground = board.terrain.walkable - board.terrain.cells_of(SHUT_DOOR)
        self.free = set(self.ground)
        self.at: dict[str, Cell] = {}

    def stand_the_rest(self) -> None:
        displaced = self._keep_those_who_stand_well()
        self._require_room()
        for name, why in displaced.items():
            self._stand_near(name, self.board.at[name])
            self.step.tell(events.MovedAside(name, cell_name(self.board.at[name]), cell_name(self.at[name]), why))
        self._stand_at_their_own_cells()
        if door := _entrance(self.campaign, self.board):
            for side in SIDES:
                self._stand_by_the_door(side, door)
        for side in sorted(SIDES, key=lambda side: not self._cells_of(side)):
            self._stand_with_the_list(side)
        self._store()

    def stand_face_to_face(self, apart: int, start: Cell | None) -> float:
        """Stand both lists afresh. Returns how many feet of walking lie between their front ranks."""
        self._require_room()
        players, enemies, distance = formations.facing_off(self.ground, apart, start)
        self._form_ranks(self.lists["players"], players, [enemies])
        self._form_ranks(self.lists["enemies"], enemies, self._cells_of("players") or [players])
        self._store()
        return distance

    # Who stands where so far

    def _take(self, cells: dict[str, Cell]) -> None:
        self.at |= cells
        self.free.difference_update(cells.values())

    def _cells_of(self, side: Side) -> list[Cell]:
        return [self.at[body.name] for body in self.lists[side] if body.name in self.at]

    def _unplaced(self, bodies: Sequence[Body]) -> list[Body]:
        return [body for body in bodies if body.name not in self.at]

    def _keep_those_who_stand_well(self) -> dict[str, events.Unfit]:
        """Returns the others who have a cell, with what is wrong with it. Whoever held a cell before keeps it."""
        start, terrain = self.step.start, self.board.terrain

        def held_it(name: str) -> bool:
            seat = start.seat(name)
            return bool(seat and cell_named(seat.at) == self.board.at[name] and body_of(start, name).alive)

        displaced: dict[str, events.Unfit] = {}
        for name in sorted(self.board.at, key=lambda name: not held_it(name)):
            cell = self.board.at[name]
            if not can_stay(self.campaign, terrain, name, cell):
                displaced[name] = "no floor" if terrain.has(cell) else "off the grid"
            elif cell in self.at.values():
                displaced[name] = "taken"
            else:
                self._take({name: cell})
        return displaced

    def _require_room(self) -> None:
        room = len(self.free) + len(self.at)
        if room < len(self.bodies):
            raise Refusal(
                f"The grid of {self.campaign.area.name} has room for {room}, and {len(self.bodies)} would stand on it:"
                " give it more floor, or take it up with grid off"
            )

    # The ways of finding a cell

    def _stand_near(self, name: str, cell: Cell) -> None:
        self._take({name: formations.nearest(self.ground, self.free, cell, 1, 1)[0]})

    def _stand_at_their_own_cells(self) -> None:
        for body in self._unplaced(self.bodies):
            if cell := self._own_cell(body):
                self._stand_near(body.name, cell)
        for station in self.campaign.area.stations:
            cell, unplaced = cell_named(station.at), (b for b in self._unplaced(self.bodies) if not self._came_in(b))
            if cell and cell not in self.at.values():
                fitting = (b.name for b in unplaced if fold(station.name) in (fold(b.name), fold(b.individual.copy_of)))
                if name := next(fitting, None):
                    self._stand_near(name, cell)

    def _own_cell(self, body: Body) -> Cell | None:
        """Return a fighter's `at`, unless it was written for another area, or for the one whom he is a copy of."""
        who, campaign = body.individual, self.campaign
        original = campaign.individuals.get(who.copy_of)
        if not who.at or (original and original.at == who.at) or (self._came_in(body) and self.step.table.here.came_by):
            return None
        homes = [home.name for home in homes_of(campaign, who.name)]
        return cell_named(who.at) if not homes or campaign.area.name in homes else None

    def _came_in(self, body: Body) -> bool:
        start = self.step.start
        return start.seat(body.name) is not None and start.area.name != self.campaign.area.name

    def _stand_by_the_door(self, side: Side, door: Cell) -> None:
        first_here = side == "players" and not self._cells_of(side)
        if bodies := [body for body in self._unplaced(self.lists[side]) if first_here or self._came_in(body)]:
            foes = self._foes_of(side) or [middle_of(self.ground)]
            self._take(formations.by_the_door(self.ground, self._safe(len(bodies)), bodies, door, foes))

    def _stand_with_the_list(self, side: Side) -> None:
        bodies = self._unplaced(self.lists[side])
        if not bodies:
            return
        friends, foes = self._cells_of(side), self._foes_of(side)
        if friends:
            anchor = middle_of(friends)
        elif foes:
            anchor = formations.away_from(self.ground, foes, self.campaign.rules.grid.apart // CELL_FEET)
        else:
            west, east, _ = formations.facing_off(self.ground, self.campaign.rules.grid.apart)
            anchor, foes = (west, [east]) if side == "players" else (east, [west])
        self._form_ranks(bodies, anchor, foes or [middle_of(self.ground)], _CLEAR_OF_FOES)

    def _form_ranks(self, bodies: Sequence[Body], anchor: Cell, foes: Sequence[Cell], gap: int = 1) -> None:
        self._take(formations.in_ranks(self.ground, self._safe(len(bodies)), bodies, anchor, foes, gap))

    def _foes_of(self, side: Side) -> list[Cell]:
        """Return where the other list stands, or where the inhabitants will once they are seated."""
        return self._cells_of(other(side)) or (self._posts() if side == "players" else [])

    def _posts(self) -> list[Cell]:
        area, known = self.campaign.area, self.campaign.individuals
        waiting = (known[entry] for entry in area.individuals if entry in known and not self.campaign.seat(entry))
        names = [*(station.at for station in area.stations), *(who.at for who in waiting)]
        return [cell for cell in map(cell_named, names) if cell and cell in self.ground]

    def _safe(self, needed: int) -> set[Cell]:
        """Return the free cells that are no exit's, trap's or inhabitant's, if there are enough of those."""
        traps = (cell_named(trap.at) for trap in self.campaign.area.traps)
        safe = self.free.difference(self._posts(), traps, map(cell_of_way, ways_here(self.campaign)))
        return safe if len(safe) >= needed else self.free

    def _store(self) -> None:
        cells = {fold(name): cell for name, cell in self.at.items()}
        foes = {side: self._foes_of(side) or [middle_of(self.ground or [(0, 0)])] for side in SIDES}

        def standing(seat: Seat) -> Seat:
            cell = cells.get(fold(seat.name))
            if cell is None:
                return seat
            facing = seat.facing or towards(cell, min(foes[seat.side], key=lambda foe: feet(cell, foe)))
            return replace(seat, at=cell_name(cell), facing=facing)

        self.step.change_group(seats=tuple(map(standing, self.step.table.here.seats)))


def _entrance(campaign: Campaign, board: Board) -> Cell | None:
    """Return the cell of the exit that the party came in at. One that has none is on its side of the grid."""
    came_by, here = campaign.table.here.came_by or (WAY_OUT if campaign.area.entrance else ""), fold(campaign.area.name)
    if not came_by:
        return None
    cells = [cell_of_way(way) for way in ways_here(campaign) if fold(way.direction) == fold(came_by)]
    one_way = (exit for area in campaign.areas for exit in area.exits if exit.one_way and fold(exit.to) == here)
    cells += [cell_named(exit.back_at) for exit in one_way if fold(way_back(exit)) == fold(came_by)]
    if cell := next(filter(None, cells), None):
        return cell
    if came_by not in COMPASS or not board.terrain.walkable:
        return None
    (dx, dy), terrain = COMPASS[came_by], board.terrain
    edge = (terrain.width - 1) * (1 + dx) // 2, (terrain.height - 1) * (1 + dy) // 2
    return min(terrain.walkable, key=lambda cell: (feet(cell, edge), cell))
