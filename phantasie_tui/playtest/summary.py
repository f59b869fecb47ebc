"""The figures of a playtest: what came of many runs through an adventure."""

from collections import Counter
from copy import copy
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple, Self

from ..rules.figures.forecast import likely_range
from ..rules.model.quantities import DAY
from .result import Cause, End, Run

# These say only that a run ended early. A run that went further knows better why a place is out of reach.
_ACCIDENTS: tuple[Cause, ...] = ("died", "cut short")


class PlaceFigures(NamedTuple):
    """The figures of one place. Each is for a run, whether or not that run came there."""

    name: str
    reached: float
    deaths: float
    wiped: float


@dataclass
class Summary:
    runs: int = 0
    fights: int = 0
    unfinished: Counter[tuple[End, str]] = field(default_factory=Counter)  # by how and where they ended
    _survived: int = 0
    _unscathed: int = 0
    _survivors: int = 0
    _experience: float = 0
    _money: Decimal = Decimal(0)
    _tenths: int = 0
    _reached: Counter[str] = field(default_factory=Counter)
    _deaths: Counter[str] = field(default_factory=Counter)
    _wiped: Counter[str] = field(default_factory=Counter)
    _reasons: Counter[tuple[str, Cause, str]] = field(default_factory=Counter)

    @classmethod
    def of(cls, run: Run) -> Self:
        """Return the figures of one run. They are small, so a worker sends them back in its place."""
        lived = bool(run.survivors)
        return cls(
            runs=1,
            fights=run.fights,
            unfinished=Counter([] if run.end in ("explored", "wiped out") else [(run.end, run.ended_in)]),
            _survived=lived,
            _unscathed=not run.deaths,
            _survivors=len(run.survivors),
            _experience=run.experience * len(run.survivors),
            _money=run.money if lived else Decimal(0),
            _tenths=run.tenths if lived else 0,
            _reached=Counter(dict.fromkeys(run.reached, 1)),
            _deaths=Counter(death.area for death in run.deaths),
            _wiped=Counter([run.ended_in] if run.end == "wiped out" else []),
            _reasons=Counter((place.name, place.cause, place.why) for place in run.unreached),
        )

    def __add__(self, other: Self) -> Self:
        both = copy(self)
        for name, figure in vars(other).items():
            setattr(both, name, getattr(self, name) + figure)
        return both

    @property
    def survive(self) -> float:
        """The share of runs that someone lives through."""
        return self._survived / self.runs

    @property
    def margin(self) -> float:
        """Half the width of the 95% range of `survive`."""
        low, high = likely_range(self.survive, self.runs)
        return (high - low) / 2

    @property
    def nobody_dies(self) -> float:
        return self._unscathed / self.runs

    @property
    def deaths(self) -> float:
        return self._deaths.total() / self.runs

    @property
    def experience(self) -> float:
        """The mean for a survivor."""
        return self._experience / max(1, self._survivors)

    @property
    def money(self) -> Decimal:
        """What the party gains, in a run that someone lives through."""
        return self._money / max(1, self._survived)

    @property
    def days(self) -> float:
        """The length of a run that someone lives through."""
        return self._tenths / max(1, self._survived) / DAY

    def place(self, name: str) -> PlaceFigures:
        return PlaceFigures(name, *(counts[name] / self.runs for counts in (self._reached, self._deaths, self._wiped)))

    @property
    def places(self) -> list[PlaceFigures]:
        """Every place: those that were reached, in the order of exploring, and then the rest."""
        return [self.place(name) for name in dict.fromkeys([*self._reached, *self._deaths, *self.unreached])]

    @property
    def unreached(self) -> dict[str, str]:
        """The places that no run reached, each with the commonest reason."""
        missed = [reason for reason in self._reasons if reason[0] not in self._reached]
        whys: dict[str, str] = {}
        for name, _, why in sorted(missed, key=lambda reason: (reason[1] in _ACCIDENTS, -self._reasons[reason])):
            whys.setdefault(name, why)
        return {name: whys[name] for name, _, _ in missed}
