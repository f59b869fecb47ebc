"""Laying the road that joins an adventure to a campaign's map."""

import msgspec

from ..rules.model.campaign import Campaign
from ..rules.model.changes import replace
from ..rules.model.exits import COMPASS, OPPOSITE, route, ways_from
from ..rules.model.records import Area, Exit
from ..rules.step import Step


class RoadThere(msgspec.Struct, frozen=True):
    start: str = msgspec.field(default="", name="from")  # the place that it leaves, in a campaign that has it
    direction: str = "north"
    time: str = "4h"


def where_the_road_starts(campaign: Campaign, road: RoadThere) -> Area | None:
    """Return the road's own place, or else the nearest that is outdoors or has a shop, or else where the party is."""
    if own := campaign.areas.get(road.start):
        return own
    in_the_open = (area for area in campaign.areas.sorted() if area.outdoors or area.shop.sells)
    distances = {area.name: len(ways) for area in in_the_open if (ways := route(campaign, area)) is not None}
    return campaign.areas.get(min(distances, key=distances.__getitem__, default=campaign.area.name))


def lay_road(step: Step, road: RoadThere, start: Area, entrance: Area) -> str:
    """Join two places, and return the direction from `start`. The exit is written at the entrance."""
    areas = step.campaign.areas
    taken = {way.direction for way in ways_from(areas, start)}
    taken |= {OPPOSITE.get(way.direction, "") for way in ways_from(areas, entrance)}
    direction = next((each for each in (road.direction, *COMPASS) if each not in taken), f"road to {entrance.name}")
    back = OPPOSITE.get(direction, f"road to {start.name}")
    exit = Exit(back, start.name, back="" if direction in OPPOSITE else direction, time=road.time)
    step.put(replace(entrance, exits=(*entrance.exits, exit)))
    return direction
