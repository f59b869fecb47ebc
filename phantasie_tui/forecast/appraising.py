"""What a species is worth in ordinary men: how many of them are an even match for one.

n men who all strike at once, and fall one by one, deal n(n + 1) / 2 times what one man would. So a side's strength is
that sum, and the worth follows from the strength that the men lose while the creature loses all of its own.
`reckoned` works that out from mean blows, at once. `played` corrects it by winning and losing fights.
"""

from collections.abc import Iterator
from dataclasses import replace as with_fields
from functools import cache, lru_cache, partial
from math import ceil, exp, fsum, sqrt
from operator import mul
from random import Random
from typing import NamedTuple

from ..rules.bookkeeping.equipment import kit
from ..rules.bookkeeping.experience import value
from ..rules.figures.bodies import Body, body_of, spell_points, threshold
from ..rules.figures.numbers import fighter_of
from ..rules.figures.odds import Swing, swing_of
from ..rules.model import limits
from ..rules.model.campaign import Campaign
from ..rules.model.changes import replace
from ..rules.model.dice import expression
from ..rules.model.quantities import tenths
from ..rules.model.records import Category, Individual, Item, MagicItem, Species, Spell
from ..rules.model.spell_kinds import is_hostile
from ..rules.people import seating
from ..rules.step import Step
from ..rules.tactics.arms import stances
from ..rules.tactics.powers import every_power
from ..rules.tactics.spell_worth import of_harming
from ..rules.world.timekeeper import settle
from .one_fight import play

_MAN, _CREATURE = "Man", "Creature"
_HUMAN = Species("Ordinary Human", natural_damage=8)
_ARMS = (Item("Sword", points=27, type="1", equipped=True), Item("Jerkin", points=6, type="M", equipped=True))
_LEAST_WORTH, _MOST_WORTH = 0.01, 1000.0
_LONGEST_RECKONING = 300  # actions
_LARGEST_CROWD = 25  # the largest crowd that is played in tuning
_MOST_FIGHTS, _MOST_ACTIONS = 40, 2000  # that `played` waits for
_STRIDE = 0.7  # how far one fight moves the logarithm of the worth, before it is scaled down


def _strength(count: float) -> float:
    return count * (count + 1) / 2


def worth_of(strength: float) -> float:
    """Return the worth of a creature that has the strength of so many single men."""
    if strength < 1:
        return max(_LEAST_WORTH, 1 / worth_of(1 / max(strength, 1e-9)))
    return min(_MOST_WORTH, (sqrt(8 * strength + 1) - 1) / 2)


class _Deed(NamedTuple):
    """One thing that the creature can do to the men: its blow, or a harmful power."""

    kills: float  # men, for each target
    time: int
    targets: int = 1
    recharge: int = 0
    cost: int = 0


class Appraiser:
    """Judges species by a campaign's rules and store, and nothing else in it. A species always gets one figure."""

    def __init__(self, campaign: Campaign) -> None:
        blank = Campaign(campaign.rules)
        shelves = dict(blank.shelves)
        shelves[Category], shelves[MagicItem] = campaign.shelves[Category], campaign.magic_items
        self._arena = with_fields(blank, shelves=shelves)
        self._arena = self._arena.put(_HUMAN, Individual(_MAN, _HUMAN.name, inventory=_ARMS))

    def _arena_with(self, species: Species, spells: tuple[Spell, ...]) -> Campaign:
        """Return the arena with a typical member of the species in it."""
        arena = self._arena.put(replace(species, name=_CREATURE), *spells)
        arms = kit(Step(arena), species.equipment) if species.equipment else ()
        return arena.put(Individual(_CREATURE, _CREATURE, levels=species.levels, spells=species.spells, inventory=arms))

    def experience(self, species: Species) -> int:
        return value(body_of(self._arena_with(species, ()), _CREATURE), self._arena.rules)

    def reckoned(self, species: Species, spells: tuple[Spell, ...]) -> float:
        arena = self._arena_with(species, spells)
        man, body = fighter_of(arena, _MAN), body_of(arena, _CREATURE)
        ways = [
            (_Deed(kills_a_swing(swing_of(way.fighter, man, arena.rules), man.body.life_force), way.time), way.fighter)
            for way in stances(arena, _CREATURE)
        ]
        blow, fighter = max(ways, key=lambda way: way[0].kills / way[0].time)
        swing = swing_of(man, fighter, arena.rules)
        harm = swing.mean / man.body.attack_time(arena.rules)
        # The last term is what the killing blow wastes.
        life = body.life_force - threshold(arena, body, "flees_at") + swing.mean / swing.hit * 0.75
        deeds, mending = _powers(arena, body, man.body)
        men, points = 1.0, spell_points(body.individual, arena.rules)
        for _ in range(4):
            strength = _strength_lost(men, life, harm, mending, blow, deeds, points)
            men = max(1, worth_of(strength))
        return worth_of(strength)

    def staged(self, species: Species, spells: tuple[Spell, ...], men: int, creatures: int) -> Campaign:
        step = Step(self._arena_with(species, spells), anyway=True)
        seating.seat(step, seating.make_copies(step, step.individual(_MAN), men), "players")
        seating.seat(step, seating.make_copies(step, step.individual(_CREATURE), creatures), "enemies")
        settle(step)
        return step.campaign

    def played(self, species: Species, spells: tuple[Spell, ...]) -> float:
        """Return the worth by as many fights as a referee will wait for. A great crowd takes too long for even one."""
        guess = self.reckoned(species, spells)
        if not 1 / _LARGEST_CROWD <= guess <= _LARGEST_CROWD:
            return guess
        results, fights, actions = self.closing_in(species, spells, 0), 0, 0
        while fights < _MOST_FIGHTS and actions < _MOST_ACTIONS:
            (guess, actions), fights = next(results), fights + 1
        return guess

    def closing_in(self, species: Species, spells: tuple[Spell, ...], seed: int) -> Iterator[tuple[float, int]]:
        """Play fights without end, and yield after each the worth, and the actions taken so far.

        The odds begin at the reckoning. They rise when the creature wins and fall when it loses, by ever less.
        """
        staged = cache(partial(self.staged, species, spells))
        luck, worth, actions = Random(seed), self.reckoned(species, spells), 0
        reversals, won_last = 0, None
        while True:
            crowd = int(min(max(worth, 1 / worth), limits.COPIES_AT_ONCE - 1) + luck.random())  # right on average
            fight = staged(crowd, 1) if worth >= 1 else staged(1, crowd)
            ending = play(fight, luck.getrandbits(31), fresh=True)
            won = ending.beaten != "enemies"
            reversals, won_last = reversals + (won != won_last), won
            stride = _STRIDE / (reversals + 2) / (1 + crowd / _LARGEST_CROWD)  # a crowd's fights leave less to luck
            worth = min(max(worth * exp(stride if won else -stride), _LEAST_WORTH), _MOST_WORTH)
            actions += ending.actions
            yield worth, actions


@lru_cache(maxsize=1024)
def kills_a_swing(swing: Swing, life_force: int) -> float:
    """Return the men that a swing kills, in the long run. What it deals beyond a man's death is wasted."""
    at_least = [swing.kill(amount) for amount in range(1, life_force + 1)]
    if not at_least[0]:
        return 0
    exactly = [at_least[amount - 1] - at_least[amount] for amount in range(1, life_force)]
    swings = [0.0]
    for left in range(1, life_force + 1):
        swings.append((1 + fsum(map(mul, exactly, swings[left - 1 : 0 : -1]))) / at_least[0])
    return 1 / swings[-1]


def _powers(arena: Campaign, body: Body, man: Body) -> tuple[list[_Deed], float]:
    """Return the harm that a creature can do besides striking, and the life force that it regains each tenth."""
    deeds, mending = [], 0.0
    for power in every_power(arena, body):
        spell = power.spell
        if is_hostile(spell):
            kills = min(1, of_harming(arena, _CREATURE, spell, _MAN) / man.life_force)
            deeds.append(_Deed(kills, power.time, spell.targets, power.recharge, power.cost))
        elif power.ability and spell.every:
            mending += expression(spell.life).mean / max(1, tenths(spell.every))
    return deeds, mending


def _strength_lost(
    men: float, life: float, harm: float, mending: float, blow: _Deed, deeds: list[_Deed], points: int
) -> float:
    """Fight on mean figures, and return the strength that the men lose for the whole of the creature's."""
    left, wounds, now, charged = men, 0.0, 0, dict.fromkeys(deeds, 0)
    for _ in range(_LONGEST_RECKONING):
        deed, kills = blow, blow.kills * min(blow.targets, ceil(left))
        for other in deeds:
            if other.cost <= points and charged[other] <= now:
                its_kills = other.kills * min(other.targets, ceil(left))
                if its_kills / other.time > kills / deed.time:
                    deed, kills = other, its_kills
        taken = max(0.1 * harm, max(1, left + 0.5 - kills / 2) * harm - mending) * deed.time
        share = min(1, (life - wounds) / taken, left / kills if kills else 1)
        left, wounds, now, points = left - kills * share, wounds + taken * share, now + deed.time, points - deed.cost
        charged[deed] = now + deed.recharge
        if share < 1 or left <= 0:
            break
    lost = _strength(men) - _strength(left) if men > 1 else men - left
    return lost * life / max(wounds, 1e-9)
