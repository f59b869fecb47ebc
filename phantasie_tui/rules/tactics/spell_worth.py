"""What a spell is worth in a fight, as the life force that it would take from foes or save for friends.

What lasts is counted for the few seconds that a fight usually has left. Checks and resistances are counted too.
A spell with a shape is tried at the cells of the caster's nearest foes and a few round them, not at every cell.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from math import fsum

from ..bookkeeping.checks import bounded_need
from ..bookkeeping.lists import seat_of
from ..figures.bodies import Body
from ..figures.getting_about import sky_fliers
from ..figures.numbers import Fighter, cannot_sense, fighter_of, resistance_of
from ..figures.odds import swing_of
from ..grid import aiming
from ..grid.aiming import problem_with
from ..grid.board import Board, board_of
from ..grid.cells import CELL_FEET, FACINGS, feet, towards
from ..magic.effects import timer_of
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.dice import expression
from ..model.grid_picture import Cell
from ..model.house_rules import Rules
from ..model.quantities import SECOND, tenths
from ..model.records import Spell
from ..model.shelf import fold
from ..model.spell_kinds import is_hostile
from ..model.table import Timer
from ..model.values import COMBAT_NUMBERS, Numbers
from ..targeting import friends_of
from .powers import Power

_LOOKING_AHEAD = 12 * SECOND
_PEOPLE_TRIED = 5
_FRIENDS_COUNT = 3  # times as much as the same harm to a foe


def aim(campaign: Campaign, name: str, power: Power, foes: Sequence[Body]) -> tuple[float, list[str]]:
    """Return the most that a power is worth, and on whom. `foes` are in the order that he would go for them."""
    spell, rules = power.spell, campaign.rules
    if is_hostile(spell) or spell.special == "darkness":
        caster = fighter_of(campaign, name).unhurt
        worths = [(_on_a_foe(rules, caster, spell, _unhurt(campaign, b), b.life_force), b.name) for b in foes]
    elif not _may_help(spell):
        return 0, []
    else:
        only_himself = spell.targets == 1 and (power.line is not None or power.ability is not None)
        others = [] if only_himself else [b for b in friends_of(campaign, name) if b.name != name]
        friends, rival = (fighter_of(campaign, name).body, *others), _unhurt(campaign, foes[0])
        worths = [
            (_on_a_friend(rules, spell, _unhurt(campaign, b), b.individual.wounds, rival), b.name) for b in friends
        ]
    useful = [pair for pair in worths if pair[0] > 0]
    if not power.mean:  # a harmful spell goes where the monster's blow would, and any other where it does most
        useful.sort(key=lambda pair: -pair[0])
    in_range = (pair for pair in useful if not problem_with(campaign, name, spell, pair[1], power.ability is not None))
    is_hindered = board_of(campaign) or sky_fliers(campaign)
    chosen = list(islice(in_range, spell.targets)) if is_hindered else useful[: spell.targets]
    return fsum(worth for worth, _ in chosen), [target for _, target in chosen]


def _unhurt(campaign: Campaign, body: Body) -> Fighter:
    """`remembered` by hand, since each of a caster's spells asks it of everyone."""
    fighter: Fighter | None = campaign.memo.get(key := ("unhurt", body.name))
    if fighter is None:
        fighter = campaign.memo[key] = fighter_of(campaign, body.name).unhurt
    return fighter


def of_harming(campaign: Campaign, caster: str, spell: Spell, victim: str) -> float:
    foe = fighter_of(campaign, victim)
    return _on_a_foe(campaign.rules, fighter_of(campaign, caster).unhurt, spell, foe.unhurt, foe.body.life_force)


def of_helping(campaign: Campaign, spell: Spell, name: str, rival: str) -> float:
    fighter = fighter_of(campaign, name)
    healed = min(expression(spell.effect.life_force).mean, fighter.body.individual.wounds)
    return healed + _of_lasting_help(campaign, spell, name, rival)


def _of_lasting_help(campaign: Campaign, spell: Spell, name: str, rival: str) -> float:
    friend, foe = fighter_of(campaign, name), fighter_of(campaign, rival)
    return _on_a_friend(campaign.rules, spell, friend.unhurt, friend.body.individual.wounds, foe.unhurt)


@lru_cache(maxsize=512)
def _lasting(spell: Spell) -> int:
    return min(tenths(spell.duration) or _LOOKING_AHEAD, _LOOKING_AHEAD)


def _is_under(fighter: Fighter, spell: Spell) -> bool:
    return any(timer.kind == "spell" and timer.name == spell.name for timer in fighter.timers)


@lru_cache(maxsize=512)
def _ticks(spell: Spell) -> float:
    every = tenths(spell.every)
    return expression(spell.life).mean * max(1, _lasting(spell) // every) if every else 0


def _dealing(rules: Rules, attacker: Fighter, defender: Fighter) -> float:
    """Return the life force that the monster takes in a tenth of a second."""
    if attacker.helpless:
        return 0
    return swing_of(attacker, defender, rules).mean / attacker.hastened(attacker.body.attack_time(rules))


@lru_cache(maxsize=512)
def _usual_timer(spell: Spell) -> Timer | None:
    """Return the spell's timer with its mean numbers, or None if it changes nothing in a swing."""
    numbers = Numbers(*(round(expression(getattr(spell.effect, number)).mean) for number in COMBAT_NUMBERS))
    if numbers == Numbers() and spell.speed == 100 and not spell.helpless:
        return None
    return replace(timer_of(spell), numbers=numbers)


@lru_cache(maxsize=2048)
def _change_in_edge(rules: Rules, spell: Spell, target: Fighter, rival: Fighter) -> float:
    """Return how much more the target deals, and how much less he takes, for as long as the spell's numbers last."""
    timer = _usual_timer(spell)
    if timer is None:
        return 0
    changed = replace(target, timers=(*target.timers, timer))
    dealt = _dealing(rules, changed, rival) - _dealing(rules, target, rival)
    taken = 0 if spell.helpless else _dealing(rules, rival, changed) - _dealing(rules, rival, target)
    return (dealt - taken) * _lasting(spell)


@lru_cache(maxsize=4096)
def _on_a_foe(rules: Rules, caster: Fighter, spell: Spell, foe: Fighter, life_force: int) -> float:
    if cannot_sense(foe, spell):
        return 0
    through = (100 - resistance_of(foe, spell.sphere)) / 100
    sure = rules.sure_check
    passes = bounded_need(foe.body.real[spell.check] + spell.check_modifier, sure) / 100 if spell.check else 0
    at_once = min(-expression(spell.effect.life_force).mean * through, 2 * life_force)
    worth = at_once * (1 - passes / (2 if spell.on_pass == "halves" else 1))
    if _is_under(foe, spell):
        return worth
    lasting = -_ticks(spell) - _change_in_edge(rules, spell, foe, caster)
    if spell.special == "charm":
        lasting += 2 * _dealing(rules, foe, caster) * _lasting(spell)
    if spell.dumb and foe.body.individual.spells and foe.body.individual.levels.magic:
        lasting += (
            2 * _dealing(rules, caster, foe) * _lasting(spell)
        )  # what he would cast is unknown, so it is set against blows
    if spell.held and not foe.held:
        lasting += 1
    return worth + lasting * (1 - passes) * min(through, 1)


@lru_cache(maxsize=512)
def _may_help(spell: Spell) -> bool:
    return bool(_usual_timer(spell) or _ticks(spell) or spell.ends or spell.special == "hide")


@lru_cache(maxsize=4096)
def _on_a_friend(rules: Rules, spell: Spell, friend: Fighter, wounds: int, foe: Fighter) -> float:
    if _is_under(friend, spell):
        return 0
    worth = min(_ticks(spell), wounds) + _change_in_edge(rules, spell, friend, foe)
    if spell.special == "hide" and not friend.body.individual.hidden and not foe.body.has_trait("sees invisible"):
        worth += _dealing(rules, foe, friend) * _lasting(spell) / 4
    lifted = set(map(fold, spell.ends))
    if any(fold(timer.name) in lifted and timer.helpless for timer in friend.timers):
        worth += _dealing(rules, replace(friend, timers=()), foe) * _LOOKING_AHEAD
    return worth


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
            harm = of_harming(campaign, name, spell, who)
            return -_FRIENDS_COUNT * max(harm, 0) if who in friends else harm
        help_given = of_helping(campaign, spell, who, foes[0].name if who in friends else name)
        return help_given if who in friends else -help_given

    best: tuple[float, Cell] | None = None
    wanted = [cell for who, cell in board.at.items() if who in (known if hostile else friends)]
    for aim in dict.fromkeys(_aims(board, board.at[name], spell, wanted)):
        if board.terrain.is_wall(aim) or aiming.problem_at(campaign, name, spell, aim, power.ability is not None):
            continue
        covered = aiming.spread(campaign, name, spell, aim)
        # Plain `sum` rounds by the order and the version of Python, and would break a tie between two cells by chance.
        total = fsum(worth_of_catching(who) * aiming.share_at(spell, covered, board.at[who]) for who in covered.caught)
        if total > (best[0] if best else 0):
            best = total, aim
    return best


def _aims(board: Board, start: Cell, spell: Spell, wanted: Sequence[Cell]) -> Iterator[Cell]:
    """Yield the cells worth trying. Of two that are worth the same, the monster takes the earlier."""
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
    for x, y in nearest[:2]:  # beyond the foe, which spares a friend who is fighting him
        across, down = FACINGS[towards(start, (x, y))]
        furthest = radius * 2 // 3 if across and down else radius
        for beyond in (1, furthest // 2, furthest):
            yield x + across * beyond, y + down * beyond
