"""Running a forecast: by the shortcut where that is exact, and otherwise by the real rules.

The enemies play as `auto` would. The players strike, heal and cast, keep the weapon in hand, and never flee.
"""

from collections.abc import Iterator
from random import Random

from ..rules.campaign import Campaign
from ..rules.forecast import Forecast
from ..rules.progress import Progress, unwatched
from .coverage import NotModelled
from .real import RealFights
from .shortcut import Shortcut
from .staging import fight_alone

USUAL_FIGHTS, USUAL_REAL_FIGHTS = 2000, 200
# Some seconds' work, after which a forecast of very long fights makes do with fewer.
_ACTIONS, _REAL_ACTIONS = 1_000_000, 20_000
_ACTIONS_A_FIGHT, _REAL_ACTIONS_A_FIGHT = 200, 100
_DOING = "Playing fights"


def playing(
    campaign: Campaign,
    fights: int | None = None,
    fresh: bool = False,
    progress: Progress = unwatched,
    real_fights: int | None = None,
) -> Iterator[Forecast]:
    """Play fights, and yield the forecast after each. The same table gives the same figures.

    When the shortcut comes upon something that it does not model, the count begins again by the real rules.
    """
    try:
        yield from by_shortcut(campaign, fights or USUAL_FIGHTS, fresh, progress)
    except NotModelled:
        yield from by_the_rules(campaign, real_fights or fights or USUAL_REAL_FIGHTS, fresh, progress)


def by_shortcut(
    campaign: Campaign, fights: int, fresh: bool = False, progress: Progress = unwatched, actions: int = 0
) -> Iterator[Forecast]:
    engine = Shortcut(fight_alone(campaign), _luck(campaign).random, fresh)
    for forecast in _repeat(engine, fights, actions or max(_ACTIONS, fights * _ACTIONS_A_FIGHT)):
        progress(_DOING, forecast.fights, fights)
        yield forecast


def by_the_rules(
    campaign: Campaign, fights: int, fresh: bool = False, progress: Progress = unwatched
) -> Iterator[Forecast]:
    def each_turn() -> None:
        progress(_DOING, engine.forecast.fights, fights)

    engine: RealFights = RealFights(fight_alone(campaign), _luck(campaign), fresh, each_turn)
    return _repeat(engine, fights, max(_REAL_ACTIONS, fights * _REAL_ACTIONS_A_FIGHT))


def complete(running: Iterator[Forecast]) -> Forecast:
    *_, forecast = running
    return forecast


def _luck(campaign: Campaign) -> Random:
    return Random(f"{campaign.settings.seed}:{campaign.table.dice}")


def _repeat(engine: Shortcut | RealFights, fights: int, actions: int) -> Iterator[Forecast]:
    forecast = engine.forecast
    while forecast.fights < fights and forecast.actions < actions and not forecast.hopeless:
        engine.play()
        yield forecast
