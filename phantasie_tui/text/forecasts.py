"""A forecast put into words."""

from collections.abc import Callable
from typing import Any

from ..rules.figures.forecast import Forecast, likely_range
from ..rules.model import limits
from . import wording
from .sheets import Heading

HOW_IT_IS_PLAYED = "The enemies play as auto would, flight included. The players strike, heal and cast, and never flee."
_BAR = 30
_FAIRLY_SURE = 1.28  # standard errors, for nine times in ten
_BORDERLINE = 0.02  # a chance so near to the border between two words is as well served by either


def chance_to_win(share: float, rough: bool = False) -> str:
    """Write the share of trial fights that were won. Winning them all does not make the next one certain."""
    return f"about {share:.0%}" if rough else wording.percent(min(share, 0.999))


def balance_in_words(name: str, wanted: int, best: int, chances: dict[int, float], margin: float) -> list[str]:
    return [_nearest(name, wanted, best, chances), f"That is from few fights: give or take {max(margin, 0.01):.0%}."]


def _nearest(name: str, wanted: int, best: int, chances: dict[int, float]) -> str:
    near = [count for count in sorted(chances) if count != best and abs(count - best) == 1]
    others = "".join(f" x{count}: {chance_to_win(chances[count])}." for count in near)
    if best == limits.COPIES_AT_ONCE and chances[best] > wanted / 100:
        return f"Even against {name} x{best}, players win {chance_to_win(chances[best])}."
    if best == 1 and chances[best] < wanted / 100:
        return f"One {name} is too many for {wanted}%: players win {chance_to_win(chances[best])}."
    return f"{name} x{best} comes nearest to {wanted}%: players win {chance_to_win(chances[best])}.{others}"


def verdict(forecast: Forecast) -> str:
    return _verdict(forecast, forecast.players_win, max(forecast.deaths.values()))


def verdict_is_settled(forecast: Forecast) -> bool:
    """Return whether more fights are unlikely to change the word."""

    def doubt(share: float) -> tuple[float, float]:
        low, high = likely_range(share, forecast.fights, _FAIRLY_SURE)
        return min(share, low + _BORDERLINE), max(share, high - _BORDERLINE)

    wins, deaths = doubt(forecast.players_win), doubt(max(forecast.deaths.values()))
    return _verdict(forecast, min(wins), max(deaths)) == _verdict(forecast, max(wins), min(deaths))


def _verdict(forecast: Forecast, win: float, death: float) -> str:
    if forecast.undecided > forecast.fights / 2:
        return "Stalemate"
    if win < 0.15:
        return "Hopeless"
    if win < 0.7 or death >= 0.6:
        return "Deadly"
    if win < 0.9 or death >= 0.3:
        return "Hard"
    return "Fair" if win < 0.98 or death >= 0.1 else "Easy"


def in_brief(forecast: Forecast, rough: bool = False) -> str:
    if forecast.undecided == forecast.fights:
        return "Stalemate: nobody can win this fight"
    name, death = max(forecast.deaths.items(), key=lambda pair: pair[1])
    dying = f", {name} dies {wording.percent(death)}" if death else ""
    return f"{verdict(forecast)}: players win {chance_to_win(forecast.players_win, rough)}{_robbed(forecast)}{dying}"


def _robbed(forecast: Forecast) -> str:
    return f", robbed {wording.percent(forecast.robbed / forecast.fights)}" if forecast.robbed else ""


def at_a_glance(forecast: Forecast) -> tuple[str, ...]:
    """Return wordings for the foot of a pane, longest first. Each keeps the figure that the verdict rests on."""
    if forecast.undecided == forecast.fights:
        return in_brief(forecast), "Stalemate"
    name, death = max(forecast.deaths.items(), key=lambda pair: pair[1])
    word, win = verdict(forecast), f"~{forecast.players_win:.0%}"
    dying = f"{name} dies {wording.percent(death)}"
    if word == _verdict(forecast, forecast.players_win, 0):
        both = [f"{word}: players win {win}, {dying}"] if death else []
        robbed = [f"{word}: win {win}{_robbed(forecast)}"] if forecast.robbed else []
        return in_brief(forecast, rough=True), *(robbed or [*both, f"{word}: players win {win}"]), f"{word}: win {win}"
    return (
        f"{word}: players win {chance_to_win(forecast.players_win, rough=True)}, but {dying}",
        f"{word}: players win {win}, but {dying}",
        f"{word}: win {win}, but {dying}",
        f"{word}: {dying}",
        f"{word}: a death {wording.percent(death)}",
    )


def in_detail(forecast: Forecast) -> list[str]:
    def bar(chance: float, label: str, write: Callable[[float], str] = wording.percent) -> str:
        filled = round(chance * _BAR)
        return f"{'█' * filled}{'░' * (_BAR - filled)} {write(chance):>4}  {label}"

    undecided = forecast.undecided / forecast.fights
    return [
        Heading(in_brief(forecast)),
        "",
        bar(forecast.players_win, f"Players win, give or take {forecast.margin:.1%}", chance_to_win),
        *(bar(death, f"{name} dies") for name, death in forecast.deaths.items()),
        *([bar(forecast.robbed / forecast.fights, "A thief gets away with booty")] if forecast.robbed else []),
        *([bar(undecided, "Nobody wins")] if undecided else []),
        "",
        f"From {forecast.fights:,} fights."
        + (f" The usual one takes {wording.time(forecast.usual_length)}." if undecided < 1 else ""),
        *(["It stopped early, since so many had no winner."] if forecast.hopeless and undecided < 1 else []),
        HOW_IT_IS_PLAYED,
    ]


def as_data(forecast: Forecast) -> dict[str, Any]:
    return {
        "players_win": forecast.players_win,
        "margin": forecast.margin,
        "deaths": forecast.deaths,
        "length": forecast.usual_length / 10,
        "undecided": forecast.undecided / forecast.fights,
        "robbed": forecast.robbed / forecast.fights,
        "fights": forecast.fights,
        "left_out": [],  # a forecast leaves nothing out, but programs read this key
        "real_rules": True,  # likewise
    }
