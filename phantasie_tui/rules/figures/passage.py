"""Who can get through an exit. It may have a greatest height or load, or need an item."""

from collections.abc import Iterable, Iterator, Sequence

from ..model.campaign import Campaign
from ..model.exits import Way
from ..model.quantities import plain_number
from ..model.records import Exit, Item
from ..model.shelf import fold
from .bodies import body_of


def has_item(items: Iterable[Item], name: str) -> bool:
    """Return whether a thing is among the items. One that is locked away is no use."""
    return any(fold(i.name) == fold(name) or (i.lid != "locked" and has_item(i.contents, name)) for i in items)


def limits_of(exit: Exit) -> list[str]:
    """Return what an exit asks of those who take it, in words."""
    limits = [f"up to {exit.max_height} in tall"] if exit.max_height else []
    limits += [f"load up to {exit.max_load} lb"] if exit.max_load is not None else []
    return limits + ([f"needs {exit.needs}"] if exit.needs else [])


def in_the_way(campaign: Campaign, way: Way) -> list[str]:
    """Return why the party as it is could not take a way."""
    if not limits_of(way.exit):
        return []
    party = (seat.name for seat in campaign.seats.values() if seat.side == "players")
    walkers = [name for name in party if body_of(campaign, name).alive]
    return list(hindrances(campaign, way.exit, way.direction, walkers))


def hindrances(
    campaign: Campaign, exit: Exit, direction: str, walkers: Sequence[str], lenders: Iterable[str] = ()
) -> Iterator[str]:
    """Yield each reason why these cannot take an exit. One item serves them all, and `lenders` may have it."""
    way = f"the way {direction}"
    for name in walkers if exit.max_height or exit.max_load is not None else ():
        body = body_of(campaign, name)
        if exit.max_height and body.height > exit.max_height:
            yield f"{name} is {body.height} in tall, and {way} takes {exit.max_height} at most"
        elif exit.max_load is not None and body.load > exit.max_load:
            yield f"{name} has a load of {plain_number(body.load)} lb, and {way} takes {exit.max_load} at most"
    if exit.needs and walkers:
        packs = (campaign.individuals[name].inventory for name in (*walkers, *lenders))
        if not any(has_item(pack, exit.needs) for pack in packs):
            lack = f"{walkers[0]} has none" if len(walkers) == 1 else "none of those who go has one"
            yield f"The way {direction} needs {exit.needs}, and {lack}"
