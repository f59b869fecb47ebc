"""One swing as numbers, and its exact distribution.

`combat` throws dice against a Swing. `odds` and the tactics sum over it.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil, fsum
from typing import NamedTuple

from ..model.house_rules import Rules
from .numbers import Fighter, damage, maneuverability, protection, strikeroll


def succeeds(d20: int, need: int) -> bool:
    """Return whether a d20 succeeds. At or under the need. A 1 always succeeds and a 20 always fails."""
    return d20 <= winning_faces(need)


def winning_faces(need: int) -> int:
    return min(max(need, 1), 19)


class Stretch(NamedTuple):
    """The amounts from `low` to `high`, each of which a hit deals with the chance `each`."""

    low: int
    high: int
    each: float


@dataclass(frozen=True)
class Swing:
    need: int
    follow_up_need: int
    least: int
    most: int
    protection: int
    harmless: bool = False  # the defender is unharmed by blows

    @cached_property
    def hit(self) -> float:
        """The chance to hit, which is also the chance to get past armour."""
        return winning_faces(self.need) / 20

    @cached_property
    def follow_up(self) -> float:
        return winning_faces(self.follow_up_need) / 20

    @cached_property
    def amounts(self) -> tuple[Stretch, ...]:
        """What a hit deals before follow-ups, leaving out the hits that armour stops wholly."""
        if self.harmless:
            return ()
        rolls = self.most - self.least + 1
        past_armour = Stretch(self.least, self.most, self.hit / rolls)
        held = Stretch(max(1, self.least - self.protection), self.most - self.protection, (1 - self.hit) / rolls)
        return tuple(run for run in (past_armour, held) if run.low <= run.high)

    def kill(self, life_force: int) -> float:
        """The chance that this swing kills: an amount that must land n times needs n - 1 follow-ups."""
        chance = 0.0
        for low, high, each in self.amounts if life_force > 0 else ():
            while low <= high:  # one turn for all the amounts that need the same number of landings
                landings = ceil(life_force / low)
                last = high if landings == 1 else min(high, (life_force - 1) // (landings - 1))
                chance += (last - low + 1) * each * self.follow_up ** (landings - 1)
                low = last + 1
        return self.hit * chance

    @cached_property
    def mean(self) -> float:
        """The mean damage of a swing at someone who never falls."""
        first = fsum((low + high) / 2 * (high - low + 1) * each for low, high, each in self.amounts)
        return self.hit * first / (1 - self.follow_up)


def swing_of(
    attacker: Fighter, defender: Fighter, rules: Rules, caught_at: int | None = None, penalty: int = 0
) -> Swing:
    """Work out one swing. `caught_at` is the maneuverability that a sneak attack has left to the defender."""
    return _swing(attacker.unhurt, defender.unhurt, rules, caught_at, penalty)


@lru_cache(maxsize=2048)
def _swing(attacker: Fighter, defender: Fighter, rules: Rules, caught_at: int | None, penalty: int) -> Swing:
    defence = maneuverability(defender, attacker.body, rules).value if caught_at is None else caught_at
    need = strikeroll(attacker, defender.body, rules).value - penalty - defence
    most = damage(attacker, rules).value
    least = 1 if rules.damage_roll == "full" else (most + 1) // 2
    return Swing(
        need,
        need - rules.follow_up_penalty,
        least,
        most,
        protection(defender).value,
        any(t.unharmed for t in defender.timers),
    )
