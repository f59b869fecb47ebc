"""What can be seen from a cell, before facing and light.

One cell sees another if the line between their centres crosses only clear cells. A line that runs exactly between two
cells may take either side, so long as it keeps to that side. No line slips between two walls that touch at a corner.

`in_sight` follows one such line. `visible_from` finds them all by symmetric shadowcasting, a quarter at a time. Slopes
are whole-number fractions, so the two always agree, and whoever is seen can see back.
"""

from collections.abc import Iterator

from ..pictures import Cell
from .cells import CELL_FEET, feet
from .terrain import Terrain

_VIEWS_KEPT = 64
_PAIRS_KEPT = 50_000
_QUARTERS = (((0, -1), (1, 0)), ((0, 1), (1, 0)), ((1, 0), (0, 1)), ((-1, 0), (0, 1)))  # ahead, and across


def in_sight(terrain: Terrain, a: Cell, b: Cell) -> bool:
    """Return whether two cells see each other. What is in the two cells themselves does not matter."""
    known: dict[tuple[Cell, Cell], bool] = terrain.memo.setdefault("pairs in sight", {})
    pair = (a, b) if a < b else (b, a)
    seen = known.get(pair)
    if seen is None:
        if len(known) >= _PAIRS_KEPT:
            known.clear()
        seen = known[pair] = line_is_clear(terrain.clear, a, b, 0) or line_is_clear(terrain.clear, a, b, 1)
    return seen


def line_is_clear(clear: frozenset[Cell], a: Cell, b: Cell, lean: int) -> bool:
    """Follow the line from `a` to `b`. `lean`, 0 or 1, is the side that it takes between two cells."""
    last_x, last_y = a
    across, down = b[0] - last_x, b[1] - last_y
    length = max(abs(across), abs(down))
    whole = 2 * length
    far_x, far_y = last_x * whole + length - lean, last_y * whole + length - lean
    for left in range(length - 1, -1, -1):
        far_x += 2 * across
        far_y += 2 * down
        x, y = far_x // whole, far_y // whole
        if left and (x, y) not in clear:
            return False
        if x != last_x and y != last_y and (x, last_y) not in clear and (last_x, y) not in clear:
            return False
        last_x, last_y = x, y
    return True


def visible_from(terrain: Terrain, cell: Cell, limit: float | None = None) -> frozenset[Cell]:
    """Return the cells seen from one, with itself and the walls that are seen, up to `limit` feet away."""
    known: dict[tuple[Cell, float | None], frozenset[Cell]] = terrain.memo.setdefault("views", {})
    view = known.get((cell, limit))
    if view is None:
        depth = max(terrain.width, terrain.height) if limit is None else int(limit // CELL_FEET)
        seen = {cell}
        for ahead, across in _QUARTERS:
            seen.update(_quarter(terrain, cell, ahead, across, depth))
        if len(known) >= _VIEWS_KEPT:
            known.clear()
        view = known[cell, limit] = frozenset(seen if limit is None else (c for c in seen if feet(cell, c) <= limit))
    return view


def _quarter(terrain: Terrain, origin: Cell, ahead: Cell, across: Cell, deepest: int) -> Iterator[Cell]:
    """Yield what is seen in one quarter. Each row is lit between two slopes, `low / low_by` and `high / high_by`."""
    clear, width, height = terrain.clear, terrain.width, terrain.height
    (ahead_x, ahead_y), (across_x, across_y) = ahead, across
    rows = [(1, -1, 1, 1, 1)]
    while rows:
        depth, low, low_by, high, high_by = rows.pop()
        if depth > deepest:
            continue
        middle_x, middle_y = origin[0] + depth * ahead_x, origin[1] + depth * ahead_y
        first, last = (2 * depth * low + low_by) // (2 * low_by), -((high_by - 2 * depth * high) // (2 * high_by))
        was_open = None
        for column in range(first, last + 1):
            cell = x, y = middle_x + column * across_x, middle_y + column * across_y
            is_open = cell in clear
            if not is_open and 0 <= x < width and 0 <= y < height:
                yield cell
            if is_open and column and (x - ahead_x, y - ahead_y) not in clear:
                inward = -1 if column > 0 else 1
                is_open = (x + inward * across_x, y + inward * across_y) in clear  # or two walls touch before it
            if is_open and column * low_by >= depth * low and column * high_by <= depth * high:
                yield cell
            if is_open and was_open is False:
                low, low_by = 2 * column - 1, 2 * depth
            elif was_open and not is_open:
                rows.append((depth + 1, low, low_by, 2 * column - 1, 2 * depth))
            was_open = is_open
        if was_open:
            rows.append((depth + 1, low, low_by, high, high_by))
