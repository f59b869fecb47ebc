"""The figures of a forecast: what came of playing one fight many times over."""

from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from ..model.table import Side

_PATIENCE = 15_000  # actions, spent on fights with no winner, after which a forecast ends early
_SURE = 1.96  # standard errors, for 95%


class Ending(NamedTuple):
    """How one playing of the fight ended."""

    beaten: Side | None  # None if nobody won
    fallen: tuple[str, ...]  # of the players
    tenths: int
    actions: int
    robbed: bool = False  # a thief got away with his booty
    peril: float = 0  # the players' deaths that it risked, if that was asked for


def likely_range(share: float, fights: int, errors: float = _SURE) -> tuple[float, float]:
    """Return the Wilson interval: where a chance lies, given the share of some fights in which the thing happened."""
    pull = errors * errors / fights
    middle, reach = share + pull / 2, sqrt(pull * share * (1 - share) + pull * pull / 4)
    return (middle - reach) / (1 + pull), (middle + reach) / (1 + pull)


@dataclass
class Forecast:
    fallen: dict[str, int]  # how often each player has died
    fights: int = 0
    wins: int = 0
    undecided: int = 0
    actions: int = 0
    robbed: int = 0
    _peril: float = 0
    _tenths: int = 0
    _wasted: int = 0

    def count(self, ending: Ending) -> None:
        self.fights += 1
        self.actions += ending.actions
        self.robbed += ending.robbed
        self._peril += ending.peril
        for name in ending.fallen:
            self.fallen[name] += 1
        if ending.beaten:
            self.wins += ending.beaten == "enemies"
            self._tenths += ending.tenths
        else:
            self.undecided += 1
            self._wasted += ending.actions

    @property
    def players_win(self) -> float:
        return self.wins / self.fights

    @property
    def margin(self) -> float:
        """Half the width of the 95% range of the chance to win."""
        low, high = likely_range(self.players_win, self.fights)
        return (high - low) / 2

    @property
    def greatest_doubt(self) -> float:
        """How far out the chance to win, or any chance of dying, may be."""
        shares = self.players_win, *self.deaths.values()
        return max(abs(end - share) for share in shares for end in likely_range(share, self.fights))

    @property
    def deaths(self) -> dict[str, float]:
        return {name: count / self.fights for name, count in self.fallen.items()}

    @property
    def peril(self) -> float:
        """The players' deaths to expect of a fight."""
        return self._peril / self.fights

    @property
    def usual_length(self) -> int:
        """The mean of the fights that were decided, in tenths."""
        return self._tenths // max(1, self.fights - self.undecided)

    @property
    def hopeless(self) -> bool:
        """So many fights have had no winner that more would only keep the referee waiting."""
        return self.undecided == self.fights >= 10 or self._wasted >= _PATIENCE
