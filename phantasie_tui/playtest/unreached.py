"""Why a run did not reach a place. A place behind another has the reason of the first thing in the way.

A key that lies behind its own door is a fault of the adventure, so it is named even if the party never got that far.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..rules.figures.bodies import body_of
from ..rules.figures.passage import has_item, limits_of
from ..rules.model.campaign import Campaign
from ..rules.model.changes import replace
from ..rules.model.exits import Way
from ..rules.model.records import Individual
from ..rules.model.shelf import fold
from ..rules.people.attitudes import meant_by
from .expedition import Expedition, all_within
from .result import Cause, End, Unreached
from .wayfinding import bar_to, ways_out_of

_LIKELIEST_FIRST = (
    "died",
    "cut short",
    "driven off",
    "one way",
    "weather",
    "locked",
    "needs a thing",
    "too narrow",
    "secret",
)
_MISHAPS = ("died", "cut short", "driven off")


def unreached(party: Expedition, end: End) -> tuple[Unreached, ...]:
    campaign = party.campaign
    missed = [name for name in campaign.areas.names() if name not in party.reached]
    edge = [way for place in party.reached for way in ways_out_of(campaign, place) if way.to not in party.reached]
    causes = sorted(((_cause(party, way, end), way) for way in edge), key=lambda each: _LIKELIEST_FIRST.index(each[0]))
    found: dict[str, Unreached] = {}
    for cause, way in causes:
        if way.to not in found:
            why = _why(party, way, cause, end)
            for name in _beyond(campaign, way.to, lambda each: each.to not in party.reached and each.to not in found):
                found[name] = Unreached(name, cause, why)
    if mishaps := {name for name, place in found.items() if place.cause in _MISHAPS}:
        found |= {place.name: place for place in _sealed_off(party, end) if place.name in mishaps}
    return tuple(found.get(name) or Unreached(name, "no way", "no way leads there") for name in missed)


def _sealed_off(party: Expedition, end: End) -> Iterator[Unreached]:
    """Yield the places that have no way in but one whose key lies behind it."""
    seals: list[tuple[Way, Cause]] = []

    def is_open(way: Way) -> bool:
        cause = None if way.to in party.reached else _own_seal(party, way)
        if cause:
            seals.append((way, cause))
        return not cause

    def leads_further(way: Way) -> bool:
        return way.to not in settled

    settled = _beyond(party.campaign, party.start, is_open)
    for way, cause in seals:
        if way.to not in settled:
            why, behind = _why(party, way, cause, end), _beyond(party.campaign, way.to, leads_further)
            settled.update(behind)
            yield from (Unreached(name, cause, why) for name in behind)


def _own_seal(party: Expedition, way: Way) -> Cause | None:
    """Return how a way is barred by the want of a thing that lies behind it."""
    wants: dict[Cause, str] = {
        "locked": way.exit.key if way.exit.door == "locked" else "",
        "needs a thing": way.exit.needs,
    }
    for cause, thing in wants.items():
        if thing and not any(has_item(party.campaign.individuals[name].inventory, thing) for name in party.names):
            holder = _nearest_holder(party, thing, way)
            if holder and holder.is_behind:
                return cause
    return None


def _beyond(campaign: Campaign, place: str, is_open: Callable[[Way], bool]) -> set[str]:
    seen, waiting = {place}, [place]
    while waiting:
        for way in ways_out_of(campaign, waiting.pop()):
            if way.to not in seen and is_open(way):
                seen.add(way.to)
                waiting.append(way.to)
    return seen


def _cause(party: Expedition, way: Way, end: End) -> Cause:
    """A run that ended early blames no way, since the party might yet have found its key."""
    if end == "wiped out":
        return "died"
    if end not in ("explored", "loop of exits"):
        return "cut short"
    if way.start in party.done_with and (bar := bar_to(party, way)):
        return bar
    if party.has_lost_half():
        return "died"
    return "driven off" if party.flights else "one way"


def _why(party: Expedition, way: Way, cause: Cause, end: End) -> str:
    exit, there = way.exit, f"{way.direction} from {way.start}"
    match cause:
        case "locked":
            return f"the door {there} is locked, and {_where_is(party, exit.key, way) if exit.key else 'it has no key'}"
        case "needs a thing":
            return f"the way {there} needs {exit.needs}, and {_where_is(party, exit.needs, way)}"
        case "too narrow":
            return f"the way {there} is too narrow: {', '.join(limits_of(replace(exit, needs='')))}"
        case "secret":
            return f"the way {there} is secret, and nobody found it"
        case "weather":
            return f"the weather kept the way {there} closed"
        case "died":
            return "everyone died first" if end == "wiped out" else "half of the party died first, and the rest gave up"
        case "driven off":
            return f"the party was driven from {way.start if party.flights[way.start] else next(iter(party.flights))}"
        case "one way":
            return f"there was no way back to {way.start}"
    return party.refused.get((way.start, way.direction)) or f"the run ended first ({end})"


class _Holder(NamedTuple):
    place: str
    who: str
    is_behind: bool  # the way that asks for the thing


def _where_is(party: Expedition, thing: str, way: Way) -> str:
    """Say where the thing is that a way asks for."""
    if not (holder := _nearest_holder(party, thing, way)):
        return f"no {thing} is to be found in any place"
    place, who, is_behind = holder
    where = f"behind {'its own door' if way.exit.door else 'it'}, in {place}" if is_behind else f"in {place}"
    return f"{who} has {thing}, {where}" if who else f"{thing} lies {where}"


def _nearest_holder(party: Expedition, thing: str, way: Way) -> _Holder | None:
    campaign, door = party.campaign, {way.start, way.to}
    holders = [(area.name, who) for area in campaign.areas for who in _holders_in(campaign, area.name, thing)]
    if not holders:
        return None
    before = _beyond(campaign, party.start, lambda each: {each.start, each.to} != door)
    place, who = min(holders, key=lambda holder: holder[0] not in before)
    return _Holder(place, who, place not in before and place in _beyond(campaign, way.to, lambda _: True))


def _holders_in(campaign: Campaign, place: str, thing: str) -> list[str]:
    """Return who in a place has a thing. A blank stands for the floor and the dead."""
    area, key = campaign.areas[place], fold(thing)
    found = [""] if any(fold(item.name) == key for item in all_within(area.items)) else []
    for who in filter(None, (meant_by(campaign, entry) for entry in area.individuals)):
        if not isinstance(who, Individual):
            found += [who.name] if key in map(fold, who.equipment) else []
        elif any(fold(item.name) == key for item in all_within(who.inventory)):
            found.append(who.name if body_of(campaign, who).alive else "")
    return found
