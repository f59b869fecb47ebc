"""Where a list stands when nobody has said: together, the armed and armoured in front, bows and casters behind."""

from collections.abc import Sequence, Set
from functools import partial
from itertools import accumulate, islice, pairwise, takewhile

from ..figures.bodies import AMMUNITION_OF_TYPE, TRACK_OF_TYPE, Body
from ..model.grid_picture import Cell
from .cells import feet, steps
from .pathfinding import largest_part, middle_of, spread, way_between

_CELLS_TO_CHOOSE_FROM = 6  # for each of a list, and for three more
_OUT_OF_RANK = 15  # feet: a rank grows so far to each side before anyone stands behind it


def stays_behind(body: Body) -> bool:
    """Return whether a fighter shoots, or is better with spells than with his weapon and has no shield."""
    levels = body.individual.levels
    is_caster = bool(body.individual.spells) and levels.magic > levels.of(TRACK_OF_TYPE[body.weapon_type])
    return body.weapon_type in AMMUNITION_OF_TYPE or (is_caster and all(item.type != "S" for item in body.worn))


def front_first(bodies: Sequence[Body]) -> list[Body]:
    return sorted(bodies, key=lambda body: (stays_behind(body), -sum(i.points for i in body.worn), not body.weapon))


def facing_off(ground: frozenset[Cell], apart: float, start: Cell | None = None) -> tuple[Cell, Cell, float]:
    """Return two cells on the way across the ground, and the feet of walking between them: `apart`, if there is room.

    They lie about its middle, unless the first is given.
    """
    part = largest_part(ground)
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*part, strict=True))
    x, y = (left + right) // 2, (top + bottom) // 2
    ends = [(x, top), (x, bottom)] if bottom - top > right - left else [(left, y), (right, y)]
    first, last = (min(part, key=lambda cell: (feet(cell, end), cell)) for end in ends)
    way = way_between(part, start or first, last)
    along = [0, *accumulate(feet(a, b) for a, b in pairwise(way))]

    def nearest_to(distance: float) -> int:
        return min(range(len(way)), key=lambda n: abs(along[n] - distance))

    near = 0 if start else nearest_to((along[-1] - apart) / 2)
    far = nearest_to(along[near] + apart)
    return way[near], way[far], along[far] - along[near]


def away_from(ground: frozenset[Cell], foes: Sequence[Cell], distance: int) -> Cell:
    """Return a cell that is so many steps from the nearest of the foes, or as far as the ground allows."""
    reached = list(takewhile(lambda each: each.steps <= distance, spread(ground, foes)))
    ring = [each.cell for each in reached if each.steps == reached[-1].steps]
    theirs, centre = middle_of(foes), middle_of(ground)
    return min(ring, key=lambda cell: feet(cell, theirs) + feet(cell, centre) / 2)


def nearest(ground: frozenset[Cell], free: Set[Cell], anchor: Cell, least: int, most: int) -> list[Cell]:
    """Return the free cells that are nearest by walking. Only if there are too few, others make up the `least`."""
    found = list(islice((each.cell for each in spread(ground, [anchor]) if each.cell in free), most))
    if len(found) < least:
        found += sorted(free - set(found), key=lambda cell: (feet(cell, anchor), cell))[: least - len(found)]
    return found


def in_ranks(
    ground: frozenset[Cell], free: Set[Cell], bodies: Sequence[Body], anchor: Cell, foes: Sequence[Cell], gap: int
) -> dict[str, Cell]:
    """Return a cell for each, in ranks that face the foes. The front rank is at the anchor, or `gap` steps off."""
    bodies = front_first(bodies)
    choices = nearest(ground, free, anchor, len(bodies), _CELLS_TO_CHOOSE_FROM * (len(bodies) + 3))
    depth = _steps_from(ground, foes, [anchor, *choices])
    front = max(depth[anchor], gap)

    def misfit(cell: Cell, rank: int) -> tuple[bool, float]:
        return depth[cell] < front, abs(depth[cell] - rank) * _OUT_OF_RANK + feet(cell, anchor)

    ranks = [front + (stays_behind(body) and not stays_behind(bodies[0])) for body in bodies]
    best_first = {rank: iter(sorted(choices, key=partial(misfit, rank=rank))) for rank in set(ranks)}
    chosen: dict[Cell, None] = {}
    for rank in ranks:
        chosen[next(cell for cell in best_first[rank] if cell not in chosen)] = None
    return dict(zip((body.name for body in bodies), sorted(chosen, key=depth.__getitem__), strict=True))


def by_the_door(
    ground: frozenset[Cell], free: Set[Cell], bodies: Sequence[Body], door: Cell, foes: Sequence[Cell]
) -> dict[str, Cell]:
    """Return a cell for each of those who have just come in, as near to the door as can be."""
    chosen = nearest(ground, free, door, len(bodies), len(bodies))
    depth = _steps_from(ground, foes, chosen)
    chosen.sort(key=lambda cell: (depth[cell], -feet(cell, door)))
    return dict(zip((body.name for body in front_first(bodies)), chosen, strict=True))


def _steps_from(ground: frozenset[Cell], foes: Sequence[Cell], cells: Sequence[Cell]) -> dict[Cell, int]:
    """Return how far each cell is from the nearest foe: by walking, or where there is no way, straight."""
    found, wanted = {}, set(cells)
    for reached in spread(ground, foes):
        if reached.cell in wanted:
            found[reached.cell] = reached.steps
            if len(found) == len(wanted):
                break
    return found | {cell: min(steps(cell, foe) for foe in foes) for cell in wanted - found.keys()}
