"""Cutting a plan into the parts that become areas.

Each room is one. So is a passage where three or more ways meet, if it has space for a party. Any other corridor goes
with a room that it opens from, and the exit is at its far end. A door that is locked, secret or trapped stays an exit.
"""

from dataclasses import dataclass, field

from ....rules.model.grid_picture import Cell
from ....rules.model.refusal import Refusal
from .plan import Door, Plan, Room, beside, joined_to

_SPACE_FOR_A_PARTY = 8  # cells
_MOST_REGIONS = 2_000


@dataclass(eq=False)
class Region:
    room: Room | None
    body: frozenset[Cell]  # the squares that it began with
    squares: set[Cell]
    ends: list["End"] = field(default_factory=list)


@dataclass(eq=False)
class End:
    """One side of a way between two regions."""

    region: Region
    inner: Cell  # the last square of the region
    gate: Cell  # the square beyond it
    door: Door
    far: "End | None" = None  # None leads out of the dungeon

    def __post_init__(self) -> None:
        self.heading = self.gate[0] - self.inner[0], self.gate[1] - self.inner[1]  # by which it leaves the body
        self.mouth = self.gate  # where it does
        self.region.ends.append(self)
        if self.far:
            self.far.far = self


class Cutting:
    """A plan's regions, joined by their ends. A gate is a door's square that lies between two of them."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.ways_out = plan, {square: n for n, square in enumerate(plan.ways_out)}
        self.regions: list[Region] = []
        self.inner_doors: dict[Cell, Door] = {}  # within a region, and so no exits
        self._region_at: dict[Cell, Region] = {}
        self._gates = self._choose_gates()
        self._find_regions()
        if not self.regions:
            raise Refusal("it has no floor")
        if len(self.regions) > _MOST_REGIONS:
            raise Refusal(f"it has more than the limit of {_MOST_REGIONS:,} rooms and corridors")
        self._join_by_doors()
        self._join_by_touch()
        for region in [region for region in self.regions if not region.room]:
            self._merge_into_neighbour(region)

    def in_walking_order(self) -> list[list[Region]]:
        """Return the groups that are joined to each other, each from its way in outwards."""

        def order_of_entry(region: Region) -> tuple[int, bool, int]:
            nth = min((self.ways_out[end.gate] for end in region.ends if not end.far), default=len(self.ways_out))
            return nth, not region.room, (region.room and region.room.number) or 0

        groups, seen = [], set[Region]()
        for start in sorted(self.regions, key=order_of_entry):
            if start not in seen:
                groups.append(group := [start])
                seen.add(start)
                for region in group:
                    onward = [end.far.region for end in region.ends if end.far and end.far.region not in seen]
                    group += dict.fromkeys(onward)
                    seen.update(onward)
        return groups

    def _choose_gates(self) -> dict[Cell, Door]:
        """Return the doors that may become exits. Of two in a row only the stronger can."""
        plan, ways_out, gates = self.plan, self.ways_out, dict[Cell, Door]()
        doors = dict.fromkeys(plan.ways_out, Door()) | plan.doors
        for square in sorted(doors, key=lambda square: (square not in ways_out, -doors[square].rank)):
            matters = square in ways_out or doors[square].rank > 1 or any(map(plan.floor.get, beside(square)))
            if matters and not any(other in gates and not self._abreast(square, other) for other in beside(square)):
                gates[square] = doors[square]
            else:
                self.inner_doors[square] = doors[square]
        return gates

    def _abreast(self, one: Cell, other: Cell) -> bool:
        """Return whether two doors stand side by side in a room's wall."""
        rooms = (map(self.plan.floor.get, beside(square)) for square in (one, other))
        return any(first and first is second for first, second in zip(*rooms, strict=True))

    def _find_regions(self) -> None:
        squares = sorted(self.plan.floor.keys() - self._gates.keys(), key=lambda square: square[::-1])
        by_room: dict[Room | None, set[Cell]] = {}
        for square in squares:
            by_room.setdefault(self.plan.floor[square], set()).add(square)
        placed = set[Room | None]()  # a second piece of a room is a passage
        for square in squares:
            if square not in self._region_at:
                room = self.plan.floor[square]
                body = joined_to(square, by_room[room])
                self.regions.append(Region(None if room in placed else room, body, set(body)))
                self._region_at |= dict.fromkeys(body, self.regions[-1])
                placed.add(room)

    def _join_by_doors(self) -> None:
        for gate, door in self._gates.items():
            sides = {self._region_at[square]: square for square in beside(gate) if square in self._region_at}
            if not sides:
                continue
            (region, inner), *others = sides.items()
            if gate in self.ways_out:
                End(region, inner, gate, door)
            elif not others:
                region.squares.add(gate)
                self.inner_doors[gate] = door
            for other, square in others:
                End(other, square, gate, door, far=End(region, inner, gate, door))

    def _join_by_touch(self) -> None:
        joined = set[frozenset[Region]]()
        for square, region in sorted(self._region_at.items()):
            for next_to in beside(square):
                other = self._region_at.get(next_to, region)
                if other is not region and (pair := frozenset((region, other))) not in joined:
                    joined.add(pair)
                    End(other, next_to, square, Door(), far=End(region, square, next_to, Door()))

    def _merge_into_neighbour(self, passage: Region) -> None:
        """Add a corridor to a neighbour, unless it is worth an area or would lose a door's lock, secret or trap."""
        if len(passage.ends) > 2 and len(passage.squares) * self.plan.scale**2 >= _SPACE_FOR_A_PARTY:
            return
        barred = {end.far.region for end in passage.ends if end.far and end.door.rank > 1}
        mouths = [end.far for end in passage.ends if end.far and end.far.region not in barred]
        if not mouths:
            return
        mouth = min(mouths, key=lambda end: (end.door.rank, not end.region.room))
        owner = mouth.region
        owner.squares |= passage.squares
        for end in passage.ends:
            if end.far and end.far.region is owner:
                owner.ends.remove(end.far)
                if end.gate in self._gates:
                    owner.squares.add(end.gate)
                    self.inner_doors[end.gate] = end.door
            else:
                end.region = owner
                owner.ends.append(end)
                if len(passage.ends) == 2:
                    end.heading, end.mouth = mouth.heading, mouth.mouth
        self.regions.remove(passage)
