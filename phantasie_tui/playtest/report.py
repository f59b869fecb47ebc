"""A playtest put into words, and as data."""

from typing import Any, Literal

from ..drawing.rows import clip
from ..rules.model.quantities import DAY
from ..rules.model.refusal import capitalized
from ..text import wording
from ..text.sheets import Alarm, Heading
from ..text.wording import number_of, percent
from .running import Plan
from .summary import PlaceFigures, Summary

Danger = Literal["unreached", "safe", "risky", "deadly", "fatal"]

_HOW_IT_IS_PLAYED = (
    "Copies of the party take the nearest new place, fight the hostile, loot, search, heal, rest and flee."
    " They never bargain or scheme, so good players do better."
)
_MOST_LISTED = 10
_NAME_WIDTH = 30
_OFTEN, _OFTEN_WIPED = 0.25, 0.1  # for each visit: deaths, and the deaths of all
_UNFINISHED = {
    "stalemate": "a fight that neither side could win",
    "loop of exits": "a loop of exits",
    "endless wanderers": "wanderers without end",
}


def danger(place: PlaceFigures) -> Danger:
    """Judge a place by what befalls those who come there, however few they are."""
    if not place.deaths:
        return "safe" if place.reached else "unreached"
    if place.wiped >= _OFTEN_WIPED * place.reached and place.wiped:
        return "fatal"
    return "deadly" if place.deaths >= _OFTEN * place.reached else "risky"


def verdict(summary: Summary) -> str:
    if summary.survive < 0.5:
        return "Hopeless"
    if summary.survive < 0.85:
        return "Deadly"
    if summary.survive < 0.95 or summary.nobody_dies < 0.5:
        return "Hard"
    return "Fair" if summary.nobody_dies < 0.9 else "Easy"


def at_a_glance(summary: Summary) -> str:
    return f"someone survives {percent(summary.survive)}, {_mean(summary.deaths)} deaths a run"


def about_place(summary: Summary, name: str) -> str:
    place = summary.place(name)
    if danger(place) == "unreached":
        why = summary.unreached.get(name)
        return f"{name}: never reached" + (f": {why}." if why else ".")
    reached = f"{name}: reached in {percent(place.reached)} of runs"
    if not place.deaths:
        return f"{reached}, and nobody died here."
    return f"{reached}, {_mean(place.deaths)} deaths a run, all die in {percent(place.wiped)}."


def in_detail(plan: Plan, summary: Summary) -> list[str]:
    parts = _whole(plan, summary), _deadliest(summary), _unreached(summary), _unfinished(summary), _seldom(summary)
    return [line for part in parts if part for line in (*part, "")] + [_HOW_IT_IS_PLAYED]


def _mean(figure: float) -> str:
    """Write a mean. What has happened is never shown as 0."""
    return f"{max(figure, 0.01):.2f}" if figure else "0"


def _whole(plan: Plan, summary: Summary) -> list[str]:
    runs = f"{number_of(summary.runs, 'run')} from {plan.start_name}"
    lives = f"someone lives through {percent(summary.survive)} (give or take {max(summary.margin, 0.01):.0%})"
    places = summary.places
    reached = f"{sum(bool(place.reached) for place in places)} of {number_of(len(places), 'place')} reached"
    lines: list[str] = [
        Heading(f"{verdict(summary)}: {lives}."),
        f"{runs}, and {reached}.",
        f"All live through {percent(summary.nobody_dies)}. A run has {_mean(summary.deaths)} deaths"
        f" and {summary.fights / summary.runs:.1f} fights.",
    ]
    if summary.survive:
        gain = f"{'gain' if summary.money >= 0 else 'lose'} {abs(summary.money):,.0f} {plan.campaign.rules.money_name}"
        length = f"{summary.days:.1f} days" if summary.days >= 1 else wording.short_time(round(summary.days * DAY))
        lines.append(f"Survivors earn {summary.experience:,.0f} experience each, and {gain} in all, in {length}.")
    if unfinished := summary.unfinished.total():
        lines.append(Alarm(f"{number_of(unfinished, 'run')} could not be played to the end: see below."))
    return lines


def _deadliest(summary: Summary) -> list[str]:
    deadly = sorted((place for place in summary.places if place.deaths), key=lambda place: -place.deaths)
    if not deadly:
        return []
    lines: list[str] = [Heading(f"{'The deadliest places':<{_NAME_WIDTH}}  Reached  Deaths a run  All die")]
    for place in deadly[:_MOST_LISTED]:
        figures = f"{percent(place.reached):>9}{_mean(place.deaths):>14}{percent(place.wiped):>9}"
        lines.append(clip(place.name, _NAME_WIDTH) + figures)
    if rest := deadly[_MOST_LISTED:]:
        lines.append(f"There were fewer deaths in {wording.series((place.name for place in rest), 6)}.")
    return lines


def _unreached(summary: Summary) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for name, why in summary.unreached.items():
        by_reason.setdefault(why, []).append(name)
    lines = [f"• {wording.series(names, 6)}: {why}." for why, names in by_reason.items()]
    return [Heading("Never reached"), *lines] if lines else []


def _unfinished(summary: Summary) -> list[str]:
    lines = [
        f"• {capitalized(_UNFINISHED[end])}, in {area}: {number_of(runs, 'run')}."
        for (end, area), runs in summary.unfinished.most_common()
    ]
    return [Heading("Runs that could not go on"), *lines] if lines else []


def _seldom(summary: Summary) -> list[str]:
    seldom = sorted((place for place in summary.places if 0 < place.reached < 0.5), key=lambda place: place.reached)
    listed = wording.series((f"{place.name} {percent(place.reached)}" for place in seldom), _MOST_LISTED)
    return [Heading("Seldom reached"), f"{listed}."] if seldom else []


def as_data(summary: Summary) -> dict[str, Any]:
    return {
        "runs": summary.runs,
        "survive": summary.survive,
        "margin": summary.margin,
        "deaths": summary.deaths,
        "experience": summary.experience,
        "areas": [place._asdict() for place in summary.places],
        "unreached": [{"name": name, "why": why} for name, why in summary.unreached.items()],
    }
