"""Where to aim a spell that has a shape. He tries his nearest foes' cells and a few round them, not every cell."""

from collections.abc import Iterator, Sequence
from functools import cache

from ..campaign import Campaign
from ..grid import aiming
from ..grid.board import Board, board_of
from ..grid.cells import CELL_FEET, FACINGS, feet, towards
from ..individuals import Body
from ..lists import seat_of
from ..pictures import Cell
from ..records import Spell
from ..spell_kinds import is_hostile
from . import spell_worth
from .powers import Power

_PEOPLE_TRIED = 5
_FRIENDS_COUNT = 3  # times as much as the same harm to a foe


def best_aim(campaign: Campaign, name: str, power: Power, foes: Sequence[Body]) -> tuple[float, Cell] | None:
    """Return the most that a shaped power is worth, and its aim. It is None if no aim in range does any good.

    `foes` are those whom he knows of. Any other foe counts for nothing.
    """
    board, spell = board_of(campaign), power.spell
    if not board or not foes or name not in board.at:
        return None
    side, known, hostile = seat_of(campaign, name).side, {foe.name for foe in foes}, is_hostile(spell)
    friends = {each for each in board.at if seat_of(campaign, each).side == side}

    @cache
    def worth_of_catching(who: str) -> float:
        if who not in friends and who not in known:
            return 0
        if hostile:
            harm = spell_worth.of_harming(campaign, name, spell, who)
            return -_FRIENDS_COUNT * max(harm, 0) if who in friends else harm
        help_given = spell_worth.of_helping(campaign, spell, who, foes[0].name if who in friends else name)
        return help_given if who in friends else -help_given

    best: tuple[float, Cell] | None = None
    wanted = [cell for who, cell in board.at.items() if who in (known if hostile else friends)]
    for aim in dict.fromkeys(_aims(board, board.at[name], spell, wanted)):
        if board.terrain.is_wall(aim) or aiming.problem_at(campaign, name, spell, aim, power.ability is not None):
            continue
        covered = aiming.spread(campaign, name, spell, aim)
        total = sum(worth_of_catching(who) * aiming.share_at(spell, covered, board.at[who]) for who in covered.caught)
        if total > (best[0] if best else 0):
            best = total, aim
    return best


def _aims(board: Board, start: Cell, spell: Spell, wanted: Sequence[Cell]) -> Iterator[Cell]:
    """Yield the cells worth trying. Of two that are worth the same, he takes the earlier."""
    nearest = sorted(wanted, key=lambda cell: feet(start, cell))[:_PEOPLE_TRIED]
    yield from nearest
    if spell.shape == "bolt" or not nearest:
        return
    first = nearest[0]
    for other in nearest[1:]:
        yield (first[0] + other[0]) // 2, (first[1] + other[1]) // 2
    if spell.shape == "cone":  # with the nearest at one edge or the other
        across, down = first[0] - start[0], first[1] - start[1]
        yield start[0] + across + down, start[1] + down - across
        yield start[0] + across - down, start[1] + down + across
        return
    radius = spell.size // CELL_FEET if spell.shape == "burst" else 1
    for x, y in nearest[:2]:  # beyond him, which spares a friend who is fighting him
        across, down = FACINGS[towards(start, (x, y))]
        furthest = radius * 2 // 3 if across and down else radius
        for beyond in (1, furthest // 2, furthest):
            yield x + across * beyond, y + down * beyond
