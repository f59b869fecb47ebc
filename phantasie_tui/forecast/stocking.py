"""Filling places with creatures that are a given match for the party, and with treasure in proportion.

Kinds of creature are tried in the order that a random table gives them. A few fights of `balancing` point to a count.
That count is then forecast in the place itself, and moved up or down until the forecast has the word that is wanted.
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
from .one_fight import play
from .staging import against_entries, fight_alone, party_alone

CHANCES = {"easy": 0.99, "fair": 0.95, "hard": 0.8, "deadly": 0.5}  # to win, in the middle of each word's range
_WORDS = (*CHANCES, "hopeless", "stalemate")
_AROUND = 0, -1, -1, 0, -1, 1  # how the words of several places differ from the one that was asked for
_ONE_EMPTY_IN = 3
_HANDY_CROWD, _LARGEST_CROWD = 12, 24  # a larger one is slow to referee, so it is a last resort
_ROUGH_FIGHTS = 24  # for a kind's first count
_FEWEST_FIGHTS, _FIGHTS_FOR_ONE_OF_MANY, _FIGHTS_FOR_ONE = 8, 30, 150
_KINDS_FORECAST = 4  # in one place, after which the nearest will do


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
    aims, stocked = _aims(step.campaign, areas, word, luck), []
    matcher = _Matcher(_FIGHTS_FOR_ONE if len(aims) <= _ONE_EMPTY_IN else _FIGHTS_FOR_ONE_OF_MANY)
    throws = Step(rested)
    throws.dice = Dice(luck.getrandbits(64), 0)
    sources = furnishing.Sources(throws, source)
    for done, area in enumerate(areas):
        progress(f"Stocking {area.name}", done, len(areas))
        party, kinds = party_alone(rested, area), sources.creatures_for(area)
        foes, aim = attitudes.hostile(party), aims.get(area.name)
        as_it_is = _Trial("", matcher.forecast(party, foes), aim or word) if foes else None
        result = Stocked(area.name, area.individuals, as_it_is.forecast if as_it_is else None)
        if aim and not _has_room(party, [*foes, crowd(party, kinds[0].name, 1)]):
            result = result._replace(why_none="its grid has no room for a fight")
        elif aim and not (as_it_is and as_it_is.too_hard_by >= 0):
            luck.shuffle(kinds)
            if best := matcher.best(party, foes, kinds, aim):
                bodies = living(against_entries(party, [best.entry], 0), "enemies")
                hoard = sources.hoard_for(area, sum(value(body, party.rules) for body in bodies))
                furnishing.furnish(step, area, best.entry, hoard)
                result = Stocked(area.name, (*area.individuals, best.entry), best.forecast, hoard)
            else:
                result = result._replace(why_none=f"even one of any kind would be far worse than {aim}")
        stocked.append(result)
    return stocked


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


def _aims(campaign: Campaign, areas: Sequence[Area], word: str, luck: Random) -> dict[str, str]:
    """Return the word for each place that is to get creatures. Of several, the lived-in and some others get none."""
    if len(areas) == 1:
        return {areas[0].name: word}
    free = [area for area in areas if furnishing.is_empty(area)]
    luck.shuffle(free)
    free.sort(key=lambda area: area.entrance or area.name == campaign.area.name)  # these are the first to stay empty
    words, at = list(CHANCES), list(CHANCES).index(word)
    return {
        area.name: words[min(max(at + _AROUND[n % len(_AROUND)], 0), len(words) - 1)]
        for n, area in enumerate(free[: len(free) - len(free) // _ONE_EMPTY_IN])
    }


class _Matcher:
    """Finds a kind and a count for a word. What one place teaches of a kind is kept for the next that is like it."""

    def __init__(self, most_fights: int) -> None:
        self._most_fights = most_fights
        self._curves: dict[tuple[str, bool, bool], balancing.Curves] = {}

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
        key = kind.name, party.area.dark, party.area.outdoors
        if key not in self._curves:
            self._curves[key] = balancing.fit(
                _off_the_grid(party), kind, CHANCES[aim], fights=_ROUGH_FIGHTS, most=_LARGEST_CROWD
            )
        return self._curves[key]

    def _counted(self, party: Campaign, foes: Sequence[str], kind: Individual | Species, aim: str) -> _Trial:
        """Return the count of one kind that comes nearest."""
        curves, trials, low, high = self._curves_of(party, kind, aim), [], 1, _LARGEST_CROWD
        count = curves.count_for(CHANCES[aim])
        while high and not _has_room(party, [*foes, crowd(party, kind.name, high)]):
            high -= 1
        while low <= high:
            count = min(max(count, low), high)
            entry = crowd(party, kind.name, count)
            trials.append(trial := _Trial(entry, self.forecast(party, [*foes, entry]), aim))
            for n in range(0 if foes else trial.forecast.fights):
                curves.learn(count, won=n < trial.forecast.wins)
            if not trial.too_hard_by:
                break
            low, high = (low, count - 1) if trial.too_hard_by > 0 else (count + 1, high)
            count -= trial.too_hard_by * max(1, count // 6)
        return min(trials, key=lambda trial: trial.miss)

    def forecast(self, party: Campaign, foes: Sequence[str]) -> Forecast:
        party = party if _has_room(party, foes) else _off_the_grid(party)
        forecast = Forecast({body.name: 0 for body in living(party, "players")})
        with closing(workers.on_all_cores(_play_against, (party, foes), range(self._most_fights))) as endings:
            for ending in endings:
                forecast.count(ending)
                if forecast.hopeless or (forecast.fights >= _FEWEST_FIGHTS and verdict_is_settled(forecast)):
                    break
        return forecast


def _play_against(sides: tuple[Campaign, Sequence[str]], number: int) -> Ending:
    return play(fight_alone(against_entries(*sides, number)), number)
