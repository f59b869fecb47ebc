"""How areas join. An exit is written on one of its two areas, and the way back follows from it."""

from collections.abc import Callable
from functools import lru_cache
from heapq import heappop, heappush
from operator import attrgetter
from typing import NamedTuple

from .campaign import Campaign
from .quantities import tenths
from .records import Area, Exit
from .shelf import Shelf, fold

COMPASS = {
    "north": (0, -1),
    "northeast": (1, -1),
    "east": (1, 0),
    "southeast": (1, 1),
    "south": (0, 1),
    "southwest": (-1, 1),
    "west": (-1, 0),
    "northwest": (-1, -1),
}
SHORT = dict(zip([*COMPASS, "up", "down"], ["n", "ne", "e", "se", "s", "sw", "w", "nw", "u", "d"], strict=True))
_PAIRS = [*zip([*COMPASS][:4], [*COMPASS][4:], strict=True), ("up", "down"), ("in", "out")]
OPPOSITE = dict(_PAIRS) | {back: there for there, back in _PAIRS}
WAY_OUT = "out"  # of an entrance: a party that is put there stands by it
_LONG = {short: direction for direction, short in SHORT.items()} | {d: d for d in OPPOSITE}
_JOINS = attrgetter("name", "exits")  # all of an area that the ways depend on


@lru_cache(maxsize=1024)
def spelled_out(direction: str) -> str:
    """Return a direction in full. `n` and `North` are north, and any other name stays as it is."""
    return _LONG.get(direction.lower().replace("-", ""), direction)


class Way(NamedTuple):
    """An exit as seen from one end. `owner` and `line` say where it is written."""

    start: str
    direction: str
    to: str
    exit: Exit
    owner: str
    line: int


def way_back(exit: Exit) -> str:
    """Return the name of the way back. The way back from a named exit has the same name, unless it is given another."""
    direction = spelled_out(exit.direction)
    return spelled_out(exit.back) or OPPOSITE.get(direction, direction)


def _leads_to(area: Area) -> list[str]:
    return [exit.to for exit in area.exits]


def leading_to(areas: Shelf[Area], name: str) -> list[Area]:
    """Return the areas in which an exit to this one is written."""
    return areas.naming(name, _leads_to)


def ways_from(areas: Shelf[Area], area: Area) -> list[Way]:
    """Its own exits, and the ways back that it does not write out itself."""
    areas.require_whole(mentioning=area.name)
    known: dict[object, list[Way]] = areas.memo_of(_JOINS)
    if (ways := known.get(key := _JOINS(area))) is None:
        ways = known[key] = _ways_from(areas, area)
    return list(ways)


def _ways_from(areas: Shelf[Area], area: Area) -> list[Way]:
    ways = [
        Way(area.name, spelled_out(exit.direction), _spelling(areas, exit.to), exit, area.name, line)
        for line, exit in enumerate(area.exits)
    ]
    written = {(fold(way.direction), fold(way.to)) for way in ways}
    for source in leading_to(areas, area.name):
        for line, exit in enumerate(source.exits):
            leads_here = not exit.one_way and fold(exit.to) == fold(area.name)
            if leads_here and (fold(back := way_back(exit)), fold(source.name)) not in written:
                ways.append(Way(area.name, back, source.name, exit, source.name, line))
    return ways


def all_ways(areas: Shelf[Area]) -> dict[str, list[tuple[str, str]]]:
    """Return the direction and the end of all that `ways_from` gives, by folded names, in a quarter of its time."""
    written = {
        fold(area.name): [(spelled_out(exit.direction), fold(exit.to)) for exit in area.exits]
        for area in areas.sorted()
    }
    ways = {key: list(own) for key, own in written.items()}
    for start, source in sorted(areas.by_key.items(), key=lambda each: each[1].name):
        for exit, (_, to) in zip(source.exits, written[start], strict=True):
            if to in ways and not exit.one_way:
                back = way_back(exit)
                if not any(end == start and fold(direction) == fold(back) for direction, end in written[to]):
                    ways[to].append((back, start))
    return ways


def _spelling(areas: Shelf[Area], name: str) -> str:
    area = areas.by_key.get(fold(name))
    return area.name if area else name


def reachable(areas: Shelf[Area], starts: list[Area]) -> set[str]:
    """Return the folded names of some areas, and of all that exits lead to from them."""
    frontier, reached = list(starts), {fold(area.name) for area in starts}
    while frontier:
        for way in ways_from(areas, frontier.pop()):
            if way.to in areas and fold(way.to) not in reached:
                reached.add(fold(way.to))
                frontier.append(areas[way.to])
    return reached


def ways_here(campaign: Campaign) -> list[Way]:
    return ways_from(campaign.areas, campaign.area)


def travel_time(campaign: Campaign, way: Way) -> int:
    return tenths(way.exit.time or campaign.rules.travel_time)


def route(campaign: Campaign, goal: Area, barred: Callable[[Way], object] = lambda _: False) -> list[Way] | None:
    """The quickest way from here, in the fewest moves. It takes no secret or barred one unless there is no other."""
    start = fold(campaign.area.name)
    came_by: dict[str, Way | None] = {}
    queue: list[tuple[int, int, int, int, str, Way | None]] = [(0, 0, 0, 0, start, None)]
    pushed = 0
    while queue and fold(goal.name) not in came_by:
        secrets, time, moves, _, key, arrival = heappop(queue)
        if key in came_by:
            continue
        came_by[key] = arrival
        for way in ways_from(campaign.areas, campaign.areas.get(key) or campaign.area):
            if way.to in campaign.areas:
                pushed += 1
                cost = secrets + way.exit.secret + bool(barred(way)), time + travel_time(campaign, way), moves + 1
                heappush(queue, (*cost, pushed, fold(way.to), way))
    if fold(goal.name) not in came_by:
        return None
    ways: list[Way] = []
    while last := came_by[fold(ways[-1].start if ways else goal.name)]:
        ways.append(last)
    return ways[::-1]
