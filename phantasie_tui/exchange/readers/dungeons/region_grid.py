"""One region of a plan as a grid."""

from heapq import nsmallest
from itertools import product

from ....rules.grid.cells import around
from ....rules.grid.laying import require_within_limit
from ....rules.model import limits
from ....rules.model.grid_picture import FLOOR, ROCK, ROUGH, SHUT_DOOR, Cell, cell_name
from .plan import Door, Plan, beside, bounds, joined_to
from .regions import Region


class Drawing:
    """A square is the plan's, and a cell is ours: `scale` cells go to the side of a square."""

    def __init__(self, plan: Plan, region: Region, inner_doors: dict[Cell, Door]) -> None:
        _, _, width, height = bounds(region.squares)
        fits = max(width, height) * plan.scale + 2 <= limits.GRID_SIDE
        self.scale = plan.scale if fits or region.room else 1  # corridors may wind round a whole large dungeon
        self.symbols = {cell: ROUGH if at in plan.water else FLOOR for at in region.squares for cell in self._cells(at)}
        shut = sorted(square for square in region.squares & inner_doors.keys() if inner_doors[square].closure)
        self.doors = {square: self._draw_door(square, region) for square in shut}
        self.gates = {end: self._beyond(end.inner, end.gate) for end in region.ends}
        for end, cell in self.gates.items():
            self.symbols[cell] = ROCK if end.door.secret else SHUT_DOOR if end.door.closure else FLOOR
            step = end.inner[0] - end.gate[0], end.inner[1] - end.gate[1]
            self.symbols.setdefault((cell[0] + step[0], cell[1] + step[1]), FLOOR)
        self.pillars_left_out = self._place_pillars([square for square in plan.pillars if square in region.squares])
        left, top, width, height = bounds(self.symbols.keys() - self.gates.values())
        corners = (left - 1, top - 1), (left + width, top + height)  # of its walls, in which the exits lie
        self.left, self.top, self.width, self.height = bounds([*corners, *self.gates.values()])
        self.exits = {end: self.name(cell) for end, cell in self.gates.items()}
        require_within_limit(self.width, self.height)

    def picture(self) -> str:
        columns, rows = range(self.left, self.left + self.width), range(self.top, self.top + self.height)
        return "".join("".join(self.symbols.get((x, y), ROCK) for x in columns) + "\n" for y in rows)

    def name(self, cell: Cell) -> str:
        return cell_name((cell[0] - self.left, cell[1] - self.top))

    def free_near(self, square: Cell, count: int = 1) -> list[str]:
        """Return the cells nearest to a square on which someone could stand."""
        x, y = self._cells(square)[0]
        free = {cell for cell, symbol in self.symbols.items() if symbol in (FLOOR, ROUGH)} - set(self.gates.values())
        return [self.name(cell) for cell in nsmallest(count, free, lambda c: ((c[0] - x) ** 2 + (c[1] - y) ** 2, c))]

    def _cells(self, square: Cell) -> list[Cell]:
        x, y = square[0] * self.scale, square[1] * self.scale
        return list(product(range(x, x + self.scale), range(y, y + self.scale)))

    def _beyond(self, inner: Cell, gate: Cell) -> Cell:
        """Return the cell of the gate's square that touches the inner one."""
        x, y = self._cells(gate)[0]
        return x + (self.scale - 1) * (inner[0] > gate[0]), y + (self.scale - 1) * (inner[1] > gate[1])

    def _draw_door(self, square: Cell, region: Region) -> Cell:
        """Draw a door one cell wide, with rock beside it."""
        (x, y), first = square, self._cells(square)[0]
        across = (x - 1, y) in region.squares or (x + 1, y) in region.squares
        down = (x, y - 1) in region.squares or (x, y + 1) in region.squares
        self.symbols |= {cell: ROCK for cell in self._cells(square) if across != down and cell[across] != first[across]}
        self.symbols[first] = SHUT_DOOR
        return first

    def _place_pillars(self, pillars: list[Cell]) -> int:
        """Turn the pillars to rock, and return how many were left out because they would bar a way."""
        kept_clear = {cell for gate in self.gates.values() for cell in (gate, *beside(gate))} | set(self.doors.values())
        cells = list(dict.fromkeys(self._cells(square)[0] for square in pillars))
        ground = {cell for cell, symbol in self.symbols.items() if symbol != ROCK}
        rest = ground - (set(cells) - kept_clear)
        harmless = bool(cells and rest) and joined_to(min(rest), rest) == rest
        for cell in (cell for cell in cells if cell not in kept_clear):
            ring = ground.intersection(around(cell))
            sides = ring.intersection(beside(cell))
            if harmless or (sides and joined_to(min(sides), ring) >= sides):  # it can be walked round
                ground.discard(cell)
                self.symbols[cell] = ROCK
        return sum(cell in ground for cell in cells)
