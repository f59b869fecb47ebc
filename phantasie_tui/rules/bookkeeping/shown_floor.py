"""What the players have been shown of an area's floor.

They know what they dropped, what the dead carried and what they have opened. The rest waits for the referee. Each line
that they know is marked `shown`, at any depth, and each place keeps how much of its money they know. A `hidden` item
is passed over until a search finds it.
"""

from collections.abc import Iterator, Sequence

from .. import events
from ..figures.bodies import body_of
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.records import ZERO, Area, Item
from ..step import Step
from .places import Place, floor, marked, stacked, store


def is_of_the_party(campaign: Campaign, name: str) -> bool:
    who, seat = campaign.individuals[name], campaign.seat(name)
    return who.player or bool(seat and seat.side == "players" and not who.alias)


def is_known_to_players(campaign: Campaign, source: Place) -> bool:
    """Return whether the players know of what is put down from this place: one of their own packs, or a body."""
    if source.is_area:
        return False
    body = body_of(campaign, source.owner)
    return is_of_the_party(campaign, body.name) or not (body.alive or body.individual.hidden)


def _not_yet_shown(holder: Area | Item, at: str = "") -> Iterator[events.FloorThing]:
    """Yield the items and the sums that lie open in a place. What is in a container lies in the container's cell."""
    for item in holder.items if isinstance(holder, Area) else holder.contents:
        if not (item.hidden or item.shown):
            yield events.FloorThing(item, at or item.at)
        if not item.hidden and item.lid == "open":
            yield from _not_yet_shown(item, at or item.at)
    if (unknown := holder.money - holder.money_shown) > 0:
        yield events.FloorThing(unknown, at)


def apart_from_what_is_shown(area: Area) -> Area:
    """Return an area in a form for comparing, which is the same whatever the players know of it."""
    items = stacked((), *(marked(item, shown=False) for item in area.items))
    return replace(area, items=items, money_shown=ZERO, before_play=None, after_play=None)


def has_more_to_show(campaign: Campaign) -> bool:
    return any(_not_yet_shown(campaign.area))


def show_floor(step: Step) -> None:
    """Show all that lies open here, but for the hidden."""
    area = step.campaign.area
    step.tell(events.ThingsShown(list(_not_yet_shown(area))))
    store(step, floor(step.campaign), [marked(item, shown=True) for item in area.items], money_shown=area.money)


def show(step: Step, thing: Place, with_contents: bool = False) -> None:
    """Bring one line out of hiding, with the containers that it lies in."""
    outermost = thing.at_depth(0)

    def along(items: Sequence[Item], path: Sequence[int]) -> tuple[Item, ...]:
        item = replace(items[path[0]], hidden=False, shown=thing.is_area)
        if path[1:]:
            item = replace(item, contents=along(item.contents, path[1:]))
        elif with_contents:
            item = marked(item, shown=thing.is_area)
        return (*items[: path[0]], item, *items[path[0] + 1 :])

    if thing.path:
        store(step, outermost, along(outermost.items(step.campaign), thing.path))


def way_in(campaign: Campaign, thing: Place) -> list[Item]:
    """Return the containers that lead to a line, from the outside in, and last the line itself."""
    return [thing.at_depth(depth).items(campaign)[line] for depth, line in enumerate(thing.path)]


def every_line(campaign: Campaign, place: Place) -> Iterator[tuple[Place, Item]]:
    """Yield each line of a place, and those in its containers whether they are open or not."""
    for line, item in enumerate(place.items(campaign)):
        yield place.inside(line), item
        if item.contents:
            yield from every_line(campaign, place.inside(line))


def search(step: Step, name: str, place: Place, margin: int) -> None:
    """Find each hidden item of a place whose difficulty is within the margin of a search."""
    campaign = step.campaign
    if any(each.hidden or each.lid != "open" for each in way_in(campaign, place)):
        return
    for line, item in enumerate(place.items(campaign)):
        if item.hidden and margin >= item.difficulty:
            show(step, place.inside(line), with_contents=True)
            step.tell(events.ItemFound(name, place.in_hand(campaign, item)))
        elif item.hidden:
            step.tell(events.Overlooked(item.name, place.holder(campaign).name, item.difficulty - margin))
