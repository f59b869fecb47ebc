"""Running a forecast, and finding a balanced fight."""

from collections.abc import Iterator
from dataclasses import replace as with_fields
from random import Random

from msgspec.structs import replace

from ..rules import limits, lists, seating, travel
from ..rules.campaign import Campaign
from ..rules.forecast import Forecast
from ..rules.progress import Progress, unwatched
from ..rules.records import Area, Individual, Species
from ..rules.refusal import Refusal
from ..rules.step import Step
from ..rules.table import Group
from ..rules.timekeeper import settle

_ROSTERS = 8  # sets of freshly rolled copies that `balance` tries for each count
_FIGHTS_A_ROSTER = 100
_ACTIONS_A_ROSTER = 10_000
_FEWEST_ROSTERS = 3
_CLEAR_GAP = 0.15  # from the chance wanted, at which so few are enough
_ACTIONS = 1_000_000  # a few seconds' work, after which a forecast of very long fights makes do with fewer
_ACTIONS_A_FIGHT = 200


def playing(campaign: Campaign, fights: int, fresh: bool = False, actions: int = 0) -> Iterator[Forecast]:
    """Play fights, and yield the forecast so far.

    Yields after each fight, so that a caller can attend to other things. The same table gives the same figures.
    """
    forecast = Forecast(campaign, Random(f"{campaign.settings.seed}:{campaign.table.dice}").random)
    forecast.fresh = fresh
    actions = actions or max(_ACTIONS, fights * _ACTIONS_A_FIGHT)
    while forecast.fights < fights and forecast.actions < actions and not forecast.hopeless:
        forecast.play()
        yield forecast


def complete(running: Iterator[Forecast], progress: Progress = unwatched, fights: int = 0) -> Forecast:
    for forecast in running:
        progress("Playing fights", forecast.fights, fights)
    return forecast


def _party_alone(campaign: Campaign, area: Area) -> Step:
    seats = tuple(seat for seat in campaign.table.here.seats if seat.side == "players")
    if not lists.living(campaign, "players"):
        raise Refusal("A forecast needs a party: add players to the table first")
    table = replace(campaign.table, here=Group(area.name, seats=seats), elsewhere=())
    return Step(with_fields(campaign, table=table), anyway=True)


def against_area(campaign: Campaign, area: Area) -> Campaign:
    """The party as it is now, facing those who are in an area."""
    step = _party_alone(campaign, area)
    travel.seat_those_here(step, travel.waiting(step.campaign))
    settle(step)
    return step.campaign


def _is_clear(wins: list[float], wanted: float) -> bool:
    """Return whether more rosters would change nothing.

    Rosters differ widely, so each one must be far to the same side before the rest are spared.
    """
    return len(wins) >= _FEWEST_ROSTERS and (min(wins) > wanted + _CLEAR_GAP or max(wins) < wanted - _CLEAR_GAP)


def balance(
    campaign: Campaign, original: Individual | Species, wanted: float, progress: Progress = unwatched
) -> dict[int, float]:
    """The players' chance against some counts, among them the two on either side of the chance wanted."""
    chances: dict[int, float] = {}

    def easy_enough(count: int) -> bool:
        step, wins = _party_alone(campaign, campaign.area), list[float]()
        start = step.campaign
        while len(wins) < _ROSTERS and not _is_clear(wins, wanted):
            step.campaign = start
            seating.seat(step, seating.make_copies(step, original, count), "enemies")
            settle(step)
            step.change_table(dice=step.dice.thrown)
            for forecast in playing(step.campaign, _FIGHTS_A_ROSTER, True, _ACTIONS_A_ROSTER):
                progress(
                    f"Trying x{count}", len(wins) * _FIGHTS_A_ROSTER + forecast.fights, _ROSTERS * _FIGHTS_A_ROSTER
                )
            wins.append(forecast.players_win)
        chances[count] = sum(wins) / len(wins)
        return chances[count] >= wanted

    low, high = 0, 1
    while easy_enough(high) and high < limits.COPIES_AT_ONCE:
        low, high = high, min(high * 2, limits.COPIES_AT_ONCE)
    while high - low > 1 and chances[high] < wanted:
        middle = (low + high) // 2
        low, high = (middle, high) if easy_enough(middle) else (low, middle)
    return chances
