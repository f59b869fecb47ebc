"""The adventures that come with the program, and the road that joins one to a campaign's map.

Each is one file of pages in content/adventures/. Its front matter says how it is offered.
"""

import re
from functools import cache
from pathlib import Path

import msgspec

from ..rules.model.campaign import Campaign
from ..rules.model.changes import replace
from ..rules.model.exits import COMPASS, OPPOSITE, route, ways_from
from ..rules.model.records import Area, Exit
from ..rules.model.refusal import Refusal, cited
from ..rules.model.shelf import fold
from ..rules.step import Step
from ..storage.shipped import adventure_files
from ..text.markdown_parser import FRONT_MATTER
from .parsing import yaml_text

_TITLE = re.compile(r"^# +(.+)", re.MULTILINE)


class Road(msgspec.Struct, frozen=True):
    start: str = msgspec.field(default="", name="from")  # the place that it leaves, in a campaign that has it
    direction: str = "north"
    time: str = "4h"


class ShippedAdventure(msgspec.Struct, frozen=True):
    name: str  # of its file
    title: str
    number: int  # the starter is the first
    summary: str
    road: Road = Road()
    party: dict[str, dict[str, int]] = {}  # the levels that the starter's characters have reached by then

    @property
    def path(self) -> Path:
        return adventure_files()[self.name]


@cache
def adventures() -> list[ShippedAdventure]:
    """Return them in the order of play."""
    found = []
    for name, path in adventure_files().items():
        text = path.read_text("utf-8")
        front, title = FRONT_MATTER.match(text), _TITLE.search(text)
        assert front and title, f"{path} needs front matter and a title"
        keys = msgspec.convert(yaml_text.parse(front[1]), dict) | {"name": name, "title": title[1].strip()}
        found.append(msgspec.convert(keys, ShippedAdventure, strict=False))
    return sorted(found, key=lambda each: each.number)


def adventure_called(words: str) -> ShippedAdventure:
    """Return the one whose name or title begins so."""
    sought = fold(words.strip())
    found = [each for each in adventures() if each.name.startswith(sought) or fold(each.title).startswith(sought)]
    if len(found) != 1:
        raise Refusal(f"No adventure is called {cited(words)}: choose from {', '.join(a.name for a in adventures())}")
    return found[0]


def where_the_road_starts(campaign: Campaign, road: Road) -> Area | None:
    """Return the road's own place, or else the nearest that is outdoors or has a shop, or else where the party is."""
    if own := campaign.areas.get(road.start):
        return own
    in_the_open = (area for area in campaign.areas.sorted() if area.outdoors or area.shop.sells)
    distances = {area.name: len(ways) for area in in_the_open if (ways := route(campaign, area)) is not None}
    return campaign.areas.get(min(distances, key=distances.__getitem__, default=campaign.area.name))


def lay_road(step: Step, road: Road, start: Area, entrance: Area) -> str:
    """Join two places, and return the direction from `start`. The exit is written at the entrance."""
    areas = step.campaign.areas
    taken = {way.direction for way in ways_from(areas, start)}
    taken |= {OPPOSITE.get(way.direction, "") for way in ways_from(areas, entrance)}
    direction = next((each for each in (road.direction, *COMPASS) if each not in taken), f"road to {entrance.name}")
    back = OPPOSITE.get(direction, f"road to {start.name}")
    exit = Exit(back, start.name, back="" if direction in OPPOSITE else direction, time=road.time)
    step.put(replace(entrance, exits=(*entrance.exits, exit)))
    return direction
