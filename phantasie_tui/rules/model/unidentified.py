"""Which magic items the players know for what they are.

A line's `identity` is blank where it is the usual one: identified in the party's packs, and unidentified anywhere
else. So it is spelt out as a thing is picked up, and blanked again where it is put down.
"""

from collections.abc import Iterable, Iterator

from .campaign import Campaign
from .changes import replace
from .records import Identity, Item
from .shelf import fold
from .table import Seat


def in_party(campaign: Campaign, name: str) -> bool:
    """Whether the players may know someone's figures: a character's or an ally's. A charm does not change that."""
    who = campaign.individuals.get(name)
    if who and who.player:
        return True
    if who is None or who.alias:
        return False
    seat = campaign.seat(name) or seat_elsewhere(campaign, name)
    homes = (timer.home for timer in campaign.timers_on(name) if timer.home)
    return seat is not None and next(homes, seat.side) == "players"


def seat_elsewhere(campaign: Campaign, name: str) -> Seat | None:
    seats = (seat for group in campaign.table.elsewhere for seat in group.seats)
    return next((seat for seat in seats if fold(seat.name) == fold(name)), None)


def usual_identity(campaign: Campaign, owner: str) -> Identity:
    """Return what a blank identity means with this individual. A floor has no owner."""
    return "identified" if owner and in_party(campaign, owner) else "unidentified"


def spelt_out(item: Item, usual: Identity) -> Item:
    """Return an item and its contents with no identity left blank."""
    if item.contents:
        item = replace(item, contents=tuple(spelt_out(each, usual) for each in item.contents))
    return replace(item, identity=usual) if item.magic_item and not item.identity else item


def as_stored(item: Item, usual: Identity) -> Item:
    """Return an item as a place keeps it. One that comes with no identity is a find."""
    if item.contents:
        item = replace(item, contents=tuple(as_stored(each, usual) for each in item.contents))
    if not item.magic_item:
        return item
    identity = item.identity or "unidentified"
    return replace(item, identity="" if identity == usual else identity)


def is_unidentified(item: Item, usual: Identity = "identified") -> bool:
    return bool(item.magic_item) and (item.identity or usual) == "unidentified"


def unidentified_among(items: Iterable[Item], usual: Identity = "identified") -> Iterator[Item]:
    for item in items:
        if is_unidentified(item, usual):
            yield item
        yield from unidentified_among(item.contents, usual)


def is_stuck(campaign: Campaign, item: Item) -> bool:
    """Return whether a curse keeps an item on whoever has it equipped."""
    if not (item.magic_item and item.equipped) or item.curse_lifted:
        return False
    magic_item = campaign.magic_items.get(item.magic_item)
    return bool(magic_item and magic_item.cursed)
