"""Out of doors: being on the road, and day and night.

A group that is stopped on its way keeps the area that it set out from, and has a journey. The slowest traveller sets
the pace, and each goes at the speed of the fastest mount that he owns. Nobody rides a passage: a way of less than an
hour with neither end outdoors. From dusk to dawn it is dark outdoors, and on a road that has either end outdoors.
"""

from collections.abc import Iterable
from typing import NamedTuple

from .campaign import Campaign
from .exits import Way, travel_time, ways_from
from .quantities import DAY, HOUR, tenths
from .records import Area
from .shelf import fold
from .table import Group, Journey


class Road(NamedTuple):
    way: Way
    journey: Journey

    @property
    def to(self) -> str:
        """Where the group is heading."""
        return self.way.start if self.journey.back else self.way.to


def road_of(campaign: Campaign, group: Group) -> Road | None:
    """Return the road that a group is on. There is none once its exit has been deleted."""
    if journey := group.journey:
        for way in ways_from(campaign.areas, campaign.area_of(group)):
            if fold(way.direction) == fold(journey.direction):
                return Road(way, journey)
    return None


def road_here(campaign: Campaign) -> Road | None:
    return road_of(campaign, campaign.table.here)


def grid_under(campaign: Campaign, group: Group) -> str:
    """Return the grid that a group stands on. On the road there is none, whatever the area that it left has."""
    grid = campaign.area_of(group).grid
    return "" if grid and group.journey and road_of(campaign, group) else grid


def grid_here(campaign: Campaign) -> str:
    here = campaign.table.here
    return grid_under(campaign, here) if here.journey else campaign.area.grid


def far_end(campaign: Campaign, group: Group) -> Area | None:
    road = road_of(campaign, group)
    return campaign.areas.get(road.way.to) if road else None


def wandered_area(campaign: Campaign, group: Group) -> Area:
    """Return the area whose wanderers a group meets. A road out of a place that has none takes the far end's."""
    area = campaign.area_of(group)
    if not (area.wanderers and area.wander_every):
        return far_end(campaign, group) or area
    return area


def _is_ridden(campaign: Campaign, way: Way) -> bool:
    ends = (campaign.areas.get(name) for name in (way.start, way.to))
    return travel_time(campaign, way) >= HOUR or any(area and area.outdoors for area in ends)


def speed_of(campaign: Campaign, travellers: Iterable[str], way: Way) -> int:
    if not _is_ridden(campaign, way):
        return 100
    packs = (campaign.individuals[name].inventory for name in travellers)
    return min((max((item.speed for item in pack if item.speed), default=100) for pack in packs), default=100)


def length_of(campaign: Campaign, way: Way, pace: str, speed: int) -> int:
    return travel_time(campaign, way) * campaign.rules.pace_time.get(pace, 100) // speed


def left_to_go(campaign: Campaign, road: Road, pace: str, speed: int, back: bool) -> int:
    """Return the time to one end of a road, at this pace and speed."""
    way, journey = road
    percent, left = campaign.rules.pace_time, journey.left
    if back != journey.back:
        left = max(0, length_of(campaign, way, journey.pace, journey.speed) - left)
    left = left * percent[pace] * journey.speed // (max(1, percent.get(journey.pace, 100)) * speed)
    return min(left, length_of(campaign, way, pace, speed))


def title_of_here(campaign: Campaign) -> str:
    return "On the road" if road_here(campaign) else campaign.area.name


def groups_at(campaign: Campaign, area: Area) -> list[Group]:
    """Return the groups that are in an area, or on a road from it."""
    return [group for group in campaign.groups if fold(campaign.area_of(group).name) == fold(area.name)]


def meeting_place(campaign: Campaign, area: Area) -> str:
    """Return where an area's wanderers are said to turn up."""
    return "the party's path" if any(group.journey for group in groups_at(campaign, area)) else area.name


def is_under_the_sky(campaign: Campaign, group: Group) -> bool:
    far = far_end(campaign, group)
    return campaign.area_of(group).outdoors or bool(far and far.outdoors)


def until(campaign: Campaign, time_of_day: str) -> int:
    """Return how long it is until the clock next shows a time of day."""
    return (tenths(time_of_day) - campaign.table.clock) % DAY or DAY


def is_night(campaign: Campaign) -> bool:
    return until(campaign, campaign.rules.dawn) < until(campaign, campaign.rules.dusk)


def needs_a_light(campaign: Campaign, group: Group) -> bool:
    return campaign.area_of(group).dark or (is_under_the_sky(campaign, group) and is_night(campaign))
