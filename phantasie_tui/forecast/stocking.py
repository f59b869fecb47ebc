"""Filling places with creatures that are a given match for the party, and with treasure in proportion.

Kinds of creature are tried in the order that a random table gives them. For one place, a few fights of `balancing`
point to a count. That is forecast in the place itself, and moved up or down until the forecast has the word that is
wanted. Several places share a budget instead, in `budgeting`.
All the dice follow from the campaign's seed, and none is taken from the table's.
"""

from collections.abc import Sequence
from contextlib import closing
from random import Random
from typing import NamedTuple

from msgspec.structs import replace as with_fields

from .. import workers
from ..rules.bookkeeping.equipment import crowd
from ..rules.bookkeeping.experience import value
from ..rules.bookkeeping.lists import living
from ..rules.figures.forecast import Ending, Forecast
from ..rules.model.campaign import Campaign
from ..rules.model.dice import Dice
from ..rules.model.progress import Progress
from ..rules.model.records import Area, Individual, RandomTable, Species
from ..rules.model.refusal import Refusal
from ..rules.people import attitudes
from ..rules.step import Step
from ..rules.world import furnishing
from ..text.forecasts import verdict, verdict_is_settled
from . import balancing
from .budgeting import Budget, Fill
from .one_fight import play
from .staging import against_entries, fight_alone, party_alone

CHANCES = {"easy": 0.99, "fair": 0.95, "hard": 0.8, "deadly": 0.5}  # to win, in the middle of each word's range
_WORDS = (*CHANCES, "hopeless", "stalemate")
_ONE_EMPTY_IN = 3
_HANDY_CROWD, _LARGEST_CROWD = 12, 24  # a larger one is slow to referee, so it is a last resort
_ROUGH_FIGHTS = 24  # for a kind's first count
_FEWEST_FIGHTS, _FIGHTS_FOR_ONE_OF_MANY, _FIGHTS_FOR_ONE = 8, 30, 150
_KINDS_FORECAST = 4  # in one place, after which the nearest will do
_NO_ROOM = "its grid has no room for a fight"


class Stocked(NamedTuple):
    name: str
    who: tuple[str, ...]  # all who are there
    forecast: Forecast | None = None  # against the hostile, if there are any
    hoard: furnishing.Hoard = furnishing.Hoard()
    why_none: str = ""  # were added, where some were wanted


class _Trial(NamedTuple):
    entry: str
    forecast: Forecast
    aim: str

    @property
    def too_hard_by(self) -> int:
        return _WORDS.index(verdict(self.forecast).lower()) - _WORDS.index(self.aim)

    @property
    def miss(self) -> tuple[int, bool, float]:
        """Of two that miss by as many words, the easier is the better."""
        return abs(self.too_hard_by), self.too_hard_by > 0, abs(self.forecast.players_win - CHANCES[self.aim])


def stock(
    step: Step, areas: Sequence[Area], source: RandomTable | None, word: str, progress: Progress
) -> list[Stocked]:
    luck = Random(f"{step.campaign.settings.seed}:stock:{step.table.dice}:{[area.name for area in areas]}")
    rested = _rested(party_alone(step.campaign, step.campaign.area))
    wanted = _to_be_filled(step.campaign, areas, luck)
    budget = Budget(rested, len(wanted), word, _weighed) if areas[1:] else None
    throws = Step(rested)
    throws.dice = Dice(luck.getrandbits(64), 0)
    sources, stocked = furnishing.Sources(throws, source), {}
    for done, area in enumerate({area.name: area for area in (*wanted, *areas)}.values()):
        progress(f"Stocking {area.name}", done, len(areas))
        party, kinds = party_alone(rested, area), sources.creatures_for(area)
        luck.shuffle(kinds)
        foes, why_none = attitudes.hostile(party), ""
        best: Fill | _Trial | None = None
        as_it_is = _forecast(party, foes, _FIGHTS_FOR_ONE_OF_MANY if budget else _FIGHTS_FOR_ONE) if foes else None
        if done < len(wanted) and not (as_it_is and _Trial("", as_it_is, word).too_hard_by >= 0):
            room = _room_for(party, foes, kinds[0])
            if budget:
                best = budget.spend(party, kinds, sorted({min(room, _HANDY_CROWD), room}))
            elif room:
                best = _Matcher().best(party, foes, kinds, word)
            why_none = f"even one of any kind would be far worse than {word}" if room else _NO_ROOM
        if best:
            bodies = living(against_entries(party, [best.entry], 0), "enemies")
            hoard = sources.hoard_for(area, sum(value(body, party.rules) for body in bodies))
            furnishing.furnish(step, area, best.entry, hoard)
            stocked[area.name] = Stocked(area.name, (*area.individuals, best.entry), best.forecast, hoard)
        else:
            stocked[area.name] = Stocked(area.name, area.individuals, as_it_is, why_none=why_none)
    return [stocked[area.name] for area in areas]


def _rested(party: Campaign) -> Campaign:
    """A place is stocked for another day, so the wounds of this one must not make it easier."""
    players = (body.individual for body in living(party, "players"))
    return party.put(*(with_fields(who, wounds=0, spell_points_spent=0) for who in players))


def _off_the_grid(party: Campaign) -> Campaign:
    return party.put(with_fields(party.area, grid=""))


def _has_room(party: Campaign, entries: Sequence[str]) -> bool:
    if party.area.grid:
        try:
            against_entries(party, entries, 0)
        except Refusal:
            return False
    return True


def _room_for(party: Campaign, foes: Sequence[str], kind: Individual | Species) -> int:
    fitting = (n for n in range(_LARGEST_CROWD, 0, -1) if _has_room(party, [*foes, crowd(party, kind.name, n)]))
    return next(fitting, 0)


def _to_be_filled(campaign: Campaign, areas: Sequence[Area], luck: Random) -> Sequence[Area]:
    """Return the places that are to get creatures, the mildest first. Of several, the lived-in and others get none."""
    if len(areas) == 1:
        return areas
    free = [area for area in areas if furnishing.is_empty(area)]
    luck.shuffle(free)
    free.sort(key=lambda area: not (area.entrance or area.name == campaign.area.name))  # the first to stay empty
    return free[len(free) // _ONE_EMPTY_IN :]


class _Matcher:
    """Finds a kind and a count that give one place the forecast's word."""

    def __init__(self) -> None:
        self._curves: dict[str, balancing.Curves] = {}

    def best(
        self, party: Campaign, foes: Sequence[str], kinds: Sequence[Individual | Species], aim: str
    ) -> _Trial | None:
        """Return None if every kind is two words too hard, or hopeless."""
        trials: list[_Trial] = []
        misfits: list[tuple[tuple[float, int], Individual | Species]] = []
        for kind in {kind.name: kind for kind in kinds}.values():
            curves, wanted = self._curves_of(party, kind, aim), CHANCES[aim]
            too_strong_by = wanted - curves.chance(1) if curves.chance(1) < wanted - 0.2 else 0
            if too_strong_by or curves.count_for(wanted) > _HANDY_CROWD:
                misfits.append(((too_strong_by, curves.count_for(wanted)), kind))
                continue
            trials.append(self._counted(party, foes, kind, aim))
            if not trials[-1].too_hard_by or len(trials) == _KINDS_FORECAST:
                break
        if misfits and all(trial.too_hard_by for trial in trials):
            trials.append(self._counted(party, foes, min(misfits, key=lambda pair: pair[0])[1], aim))
        bearable = (t for t in trials if t.too_hard_by <= 1 and verdict(t.forecast).lower() in CHANCES)
        return min(bearable, key=lambda trial: trial.miss, default=None)

    def _curves_of(self, party: Campaign, kind: Individual | Species, aim: str) -> balancing.Curves:
        if kind.name not in self._curves:
            self._curves[kind.name] = balancing.fit(
                _off_the_grid(party), kind, CHANCES[aim], fights=_ROUGH_FIGHTS, most=_LARGEST_CROWD
            )
        return self._curves[kind.name]

    def _counted(self, party: Campaign, foes: Sequence[str], kind: Individual | Species, aim: str) -> _Trial:
        """Return the count of one kind that comes nearest."""
        curves, trials, low, high = self._curves_of(party, kind, aim), [], 1, _room_for(party, foes, kind)
        count = curves.count_for(CHANCES[aim])
        while low <= high:
            count = min(max(count, low), high)
            entry = crowd(party, kind.name, count)
            trials.append(trial := _Trial(entry, _forecast(party, [*foes, entry], _FIGHTS_FOR_ONE), aim))
            for n in range(0 if foes else trial.forecast.fights):
                curves.learn(count, won=n < trial.forecast.wins)
            if not trial.too_hard_by:
                break
            low, high = (low, count - 1) if trial.too_hard_by > 0 else (count + 1, high)
            count -= trial.too_hard_by * max(1, count // 6)
        return min(trials, key=lambda trial: trial.miss)


def _forecast(party: Campaign, foes: Sequence[str], fights: int, until_settled: bool = True) -> Forecast:
    party = party if _has_room(party, foes) else _off_the_grid(party)
    forecast = Forecast({body.name: 0 for body in living(party, "players")})
    with closing(workers.on_all_cores(_play_against, (party, foes), range(fights))) as endings:
        for ending in endings:
            forecast.count(ending)
            is_settled = until_settled and forecast.fights >= _FEWEST_FIGHTS and verdict_is_settled(forecast)
            if forecast.hopeless or is_settled:
                break
    return forecast


def _weighed(party: Campaign, entry: str, rounds: int) -> Forecast:
    return _forecast(party, [entry], rounds * _FIGHTS_FOR_ONE_OF_MANY, until_settled=False)


def _play_against(sides: tuple[Campaign, Sequence[str]], number: int) -> Ending:
    return play(fight_alone(against_entries(*sides, number)), number, weighs_peril=True)
