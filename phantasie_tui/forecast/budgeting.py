"""Sharing one budget of danger among several places, so that a playtest of them all gives the word that was asked for.

The budget is in deaths to expect, which add up from fight to fight. The places are filled from the mildest to the
worst, each from what is left, so the last makes up for the misses of the others.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from math import fsum, log, sqrt
from typing import NamedTuple

from ..rules.bookkeeping.equipment import crowd
from ..rules.bookkeeping.lists import living
from ..rules.figures.forecast import Forecast
from ..rules.model.campaign import Campaign
from ..rules.model.records import Individual, Species

# The deaths for each member of the party, and the least part of them that goes to the worst place. Small fights only
# send a party home, so it takes one great one to risk all of their lives. Both are set by playtests.
_BUDGETS = {"easy": (0.01, 0), "fair": (0.07, 0), "hard": (0.28, 0.55), "deadly": (0.78, 0.8)}
_NEAR, _BEARABLE = 1.25, 1.6  # times a share. The last place must be near it
_KINDS_TRIED = 3  # in one place, after which the nearest will do
_MOST_ROUNDS = 4  # of fights
_LEAST_PERIL = 1e-4
_LEAST_CHANCE = 0.45  # to win any one fight


class Fill(NamedTuple):
    kind: str
    number: int
    entry: str
    forecast: Forecast

    @property
    def peril(self) -> float:
        return max(_LEAST_PERIL, self.forecast.peril)

    def miss(self, share: float) -> float:
        return abs(log(self.peril / share))

    def count_for(self, share: float) -> int:
        """Twice as many foes strike about four times as many blows. A slow crowd is reached by steps."""
        return min(round(self.number * sqrt(share / self.peril)), 2 * self.number + 1)

    def is_bearable(self, share: float) -> bool:
        return self.peril <= share * _BEARABLE and self.forecast.players_win >= _LEAST_CHANCE


class Budget:
    """`forecast` plays so many rounds of fights against an entry."""

    def __init__(
        self, party: Campaign, places: int, word: str, forecast: Callable[[Campaign, str, int], Forecast]
    ) -> None:
        a_head, worst = _BUDGETS[word]
        self._left = self._whole = a_head * len(living(party, "players"))
        lesser = [1 / rank for rank in range(2, places + 1)]
        self._weights = [max(1, fsum(lesser) * worst / (1 - worst)), *lesser]
        self._forecast = forecast
        self._known: dict[Hashable, Forecast] = {}
        self._latest: dict[str, Fill] = {}  # of each kind
        self._used: Counter[str] = Counter()

    def spend(self, party: Campaign, kinds: Sequence[Individual | Species], crowds: Sequence[int]) -> Fill | None:
        """Fill the next place, within the first of `crowds` that will do. None leaves its share to the rest."""
        share = self._left * self._weights[-1] / fsum(self._weights)
        self._weights.pop()
        fills: list[Fill] = []
        for most in crowds:
            fills += self._fills(party, kinds, share, most)
            if any(fill.peril * _BEARABLE**2 >= share or fill.number < most for fill in fills):
                break
        best = min(fills, key=lambda fill: fill.miss(share), default=None)
        if best:
            self._left -= best.peril
            self._used[best.kind] += 1
        return best

    def _fills(self, party: Campaign, kinds: Sequence[Individual | Species], share: float, most: int) -> list[Fill]:
        fills = []
        for kind in sorted(dict.fromkeys(kind.name for kind in kinds), key=self._used.__getitem__):
            if fill := self._counted(party, kind, share, most):
                fills.append(fill)
                if self._will_do(fill, share) or len(fills) == _KINDS_TRIED:
                    break
        return fills

    def _will_do(self, fill: Fill, share: float) -> bool:
        return fill.is_bearable(share) and fill.miss(share) <= log(_BEARABLE if self._weights else _NEAR)

    def _counted(self, party: Campaign, kind: str, share: float, most: int) -> Fill | None:
        """Return the count of one kind that comes nearest to a share, or None if even one is too many."""
        latest, tried, low, high = self._latest.get(kind), [], 1, most
        if latest and latest.number == 1 and latest.peril > share * _BEARABLE**2:
            return None
        count = latest.count_for(share) if latest else 1
        while low <= high:
            count = min(max(count, low), high)
            tried.append(fill := self._tried(party, kind, count, share))
            if self._will_do(fill, share):
                break
            is_too_many = fill.peril > share or not fill.is_bearable(share)
            low, high = (low, count - 1) if is_too_many else (count + 1, high)
            count = fill.count_for(share)
        return min((fill for fill in tried if fill.is_bearable(share)), key=lambda fill: fill.miss(share), default=None)

    def _tried(self, party: Campaign, kind: str, count: int, share: float) -> Fill:
        """Forecast a crowd, more closely if it is quick to play or its share is large. Plain places share forecasts."""
        area, entry = party.area, crowd(party, kind, count)
        rounds = min(max(1, round(_MOST_ROUNDS * (1 + 3 * share / self._whole) / count)), _MOST_ROUNDS)
        key = entry, rounds, area.name if area.grid or area.modifiers or area.weather else (area.dark, area.outdoors)
        if key not in self._known:
            self._known[key] = self._forecast(party, entry, rounds)
        self._latest[kind] = Fill(kind, count, entry, self._known[key])
        return self._latest[kind]
