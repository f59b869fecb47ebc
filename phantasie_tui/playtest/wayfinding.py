"""Which ways the party can take, and the nearest place that it wants to be in."""

from collections.abc import Callable
from heapq import heappop, heappush

from ..rules.areas.surroundings import closed_by
from ..rules.figures.passage import in_the_way
from ..rules.model.campaign import Campaign
from ..rules.model.exits import Way, travel_time, ways_from
from ..rules.model.shelf import fold
from .expedition import Expedition
from .result import Cause

RETURNS = 2  # to a place that they have fled from
WAITS = 12  # hours, for the weather to open a way


def ways_out_of(campaign: Campaign, place: str) -> list[Way]:
    areas = campaign.areas
    return [way for way in ways_from(areas, areas.get(place) or campaign.area) if fold(way.to) in areas.by_key]


def bar_to(party: Expedition, way: Way) -> Cause | None:
    """Return what keeps the party, as it is, from taking a way."""
    exit = way.exit
    if exit.secret:
        return "secret"
    if exit.door == "locked" and not party.has(exit.key):
        return "locked"
    if exit.needs and not party.has(exit.needs):
        return "needs a thing"
    if in_the_way(party.campaign, way):
        return "too narrow"
    if party.waits and party.waits[way.start, way.direction] >= WAITS and closed_by(party.campaign, way):
        return "weather"
    return "cut short" if (way.start, way.direction) in party.refused else None


def is_given_up(party: Expedition, place: str) -> bool:
    """Return whether they will not go back to a place that they fled from."""
    flights = party.flights.get(place, 0)
    return flights > RETURNS or (flights > 0 and party.has_lost_half())


def has_no_way_back(campaign: Campaign, way: Way) -> bool:
    return way.exit.one_way and all(back.to != way.start for back in ways_out_of(campaign, way.to))


def route(party: Expedition, is_wanted: Callable[[str], object], daring: bool = True) -> list[Way] | None:
    """Return the way to the nearest wanted place.

    Ways that the weather has closed come late, then places that they fled from, and last ways with no way back.
    Unless they are `daring`, they take none of these, and pass through no place that is new to them.
    """
    campaign, pushed = party.campaign, 0
    came_by: dict[str, Way | None] = {}
    queue: list[tuple[tuple[int, int, int, int], int, str, Way | None]] = [((0, 0, 0, 0), 0, party.here, None)]
    while queue:
        (drops, dangers, storms, time), _, place, arrival = heappop(queue)
        if place in came_by or (not daring and (drops or dangers or storms or place not in party.reached)):
            continue
        came_by[place] = arrival
        if is_wanted(place):
            return _ways_to(place, came_by)
        for way in ways_out_of(campaign, place):
            if way.to not in came_by and not bar_to(party, way) and not is_given_up(party, way.to):
                pushed += 1
                cost = (
                    drops + has_no_way_back(campaign, way),
                    dangers + party.flights.get(way.to, 0),
                    storms + bool(closed_by(campaign, way)),
                    time + travel_time(campaign, way),
                )
                heappush(queue, (cost, pushed, way.to, way))
    return None


def _ways_to(place: str, came_by: dict[str, Way | None]) -> list[Way]:
    ways = []
    while way := came_by[place]:
        ways.append(way)
        place = way.start
    return ways[::-1]
