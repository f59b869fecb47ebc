"""Finding how many foes make a fair fight.

There is no time for hundreds of fights at each count. So every fight goes toward one curve of chance against count, and
the next few are played at the count that the curve then points to.
"""

from math import exp, fsum, log, sqrt
from typing import NamedTuple

from .. import workers
from ..rules.figures.forecast import Ending
from ..rules.model import limits
from ..rules.model.campaign import Campaign
from ..rules.model.progress import Progress, unwatched
from ..rules.model.records import Individual, Species
from .one_fight import play
from .staging import against_copies, fight_alone, party_alone

_FIGHTS = 400
_WORK = 2_000_000  # actions x the cost of one, which is some seconds
_COST_OF_AN_ACTION = 60  # and one more for each foe


class Balance(NamedTuple):
    chances: dict[int, float]  # the players', against some counts
    margins: dict[int, float]  # of 95%


def balance(
    campaign: Campaign, original: Individual | Species, wanted: float, progress: Progress = unwatched
) -> Balance:
    """Return the players' chance against the counts that come nearest to the chance wanted."""
    curves = fit(campaign, original, wanted, _FIGHTS, progress)
    best = curves.count_for(wanted)
    near = range(max(1, best - 1), min(best + 1, limits.COPIES_AT_ONCE) + 1)
    return Balance({n: curves.chance(n) for n in near}, {n: curves.margin(n) for n in near})


def fit(
    campaign: Campaign,
    original: Individual | Species,
    wanted: float,
    fights: int,
    progress: Progress = unwatched,
    most: int = limits.COPIES_AT_ONCE,
) -> "Curves":
    """Play fights against no more than `most`, near the count that gives the chance wanted."""
    sides = party_alone(campaign, campaign.area), original
    curves, count, played, work = Curves(), 1, 0, 0
    while played < fights and work < _WORK:
        more = min(1 + played // 3, fights - played)  # the surer the curve, the more are played before it is asked
        for ending in workers.on_all_cores(_play_against, sides, [(count, played + n) for n in range(more)]):
            curves.learn(count, won=ending.beaten == "enemies")
            played, work = played + 1, work + ending.actions * (_COST_OF_AN_ACTION + count)
            if work >= _WORK:
                break
            progress(f"Trying x{count}", max(100 * played // fights, 100 * work // _WORK), 100)
        count = min(curves.count_for(wanted), count + 1 + count // 2, most)  # a slow crowd is reached by steps
    return curves


def _play_against(sides: tuple[Campaign, Individual | Species], trial: tuple[int, int]) -> Ending:
    count, number = trial
    return play(fight_alone(against_copies(*sides, count, number)), number)


class Curves:
    """Ways that the players' chance may fall as foes are added, each weighed by how well it fits the fights so far.

    A curve is 1 / (1 + (count / even) ^ steepness), where `even` is the count that gives an even chance.
    """

    def __init__(self) -> None:
        evens = [1.06**n for n in range(-40, round(log(4 * limits.COPIES_AT_ONCE, 1.06)))]
        self._weights = {(even, steepness): 1.0 for even in evens for steepness in (2, 3, 4, 6, 8, 12)}
        self._rescale()

    def learn(self, count: int, won: bool) -> None:
        for curve in self._weights:
            chance = _chance(count, *curve)
            self._weights[curve] *= chance if won else 1 - chance
        self._rescale()

    def _rescale(self) -> None:
        total = fsum(self._weights.values())
        self._weights = {curve: weight / total for curve, weight in self._weights.items()}

    def count_for(self, wanted: float) -> int:
        odds = log(1 / wanted - 1)
        count = exp(fsum(weight * (log(even) + odds / steep) for (even, steep), weight in self._weights.items()))
        return min(max(1, round(count)), limits.COPIES_AT_ONCE)

    def chance(self, count: int) -> float:
        return fsum(weight * _chance(count, *curve) for curve, weight in self._weights.items())

    def margin(self, count: int) -> float:
        mean = self.chance(count)
        return 1.96 * sqrt(fsum(w * (_chance(count, *curve) - mean) ** 2 for curve, w in self._weights.items()))


def _chance(count: int, even: float, steepness: int) -> float:
    return 1 / (1 + (count / even) ** steepness)
