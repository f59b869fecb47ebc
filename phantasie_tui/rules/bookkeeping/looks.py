"""What an unidentified item is taken for.

A look that ends in the name of a good, as Gleaming Long Sword does, has that good's figures. Any other has none.
"""

import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.records import ZERO, Identity, Item
from ..model.unidentified import is_unidentified
from .equipment import on_offer
from .places import Place

_SHAPES = re.compile(
    r"\b(amulet|axe|bag|belt|book|boots|bow|bracers|cloak|crown|dagger|gauntlets|gem|gloves|hammer|helm|horn|lamp|mace"
    r"|mirror|necklace|orb|potion|ring|robe|rod|rope|scroll|shield|sling|spear|staff|stone|sword|wand)\b",
    re.IGNORECASE,
)
_OF_TYPE = {"": "Trinket", "M": "Armour", "S": "Shield", "A": "Arrow", "B": "Bullet", "Q": "Quarrel"}


def look_of(campaign: Campaign, item: Item) -> str:
    """Return what the players call it. A line that the referee has named keeps that name."""
    if item.name.casefold() != item.magic_item.casefold():
        return item.name
    magic_item = campaign.magic_items.get(item.magic_item)
    if magic_item and magic_item.look:
        return magic_item.look
    shape = _SHAPES.search(re.split(r"\s+of\s+", item.name)[0])
    return f"Curious {shape[0].capitalize() if shape else _OF_TYPE.get(item.type, 'Weapon')}"


def taken_for(campaign: Campaign, item: Item) -> Item:
    """Return an unidentified item with nothing in it but what can be seen."""
    look = look_of(campaign, item)
    words = look.split()
    goods = (on_offer(campaign.unguarded(), " ".join(words[n:])) for n in range(len(words)))
    plain = next((good for good in goods if good and not good.magic_item and good.type == item.type), None)
    return Item(
        look,
        item.count,
        value=plain.value if plain else Decimal(campaign.rules.unidentified_value),
        weight=plain.weight if plain else ZERO,
        points=plain.points if plain else 0,
        type=item.type,
        equipped=item.equipped,
        lid=item.lid,
        money=item.money,
        contents=item.contents,
        at=item.at,
        hidden=item.hidden,
        shown=item.shown,
        money_shown=item.money_shown,
        identity="unidentified",
    )


def lines_as_seen(campaign: Campaign, lines: Iterable[tuple[int, Item]], usual: Identity) -> list[tuple[int, Item]]:
    """Return numbered lines as the players see them.

    The unidentified come last, by their looks, and those that look alike are one line with the number of the first.
    Otherwise the way that they stack would tell which are the same.
    """
    known, counts, first = [], Counter[Item](), dict[Item, int]()
    for line, item in lines:
        if item.contents:
            item = replace(item, contents=as_seen(campaign, item.contents, usual))
        if is_unidentified(item, usual):
            piece = replace(taken_for(campaign, item), count=1)
            counts[piece] += item.count
            first.setdefault(piece, line)
        else:
            known.append((line, replace(item, identity="") if item.identity else item))
    return known + [(first[piece], replace(piece, count=counts[piece])) for piece in sorted(counts, key=repr)]


def as_seen(campaign: Campaign, items: Iterable[Item], usual: Identity = "identified") -> tuple[Item, ...]:
    return tuple(item for _, item in lines_as_seen(campaign, enumerate(items), usual))


def looks_in(campaign: Campaign, place: Place) -> dict[int, str]:
    """Return the look of each unidentified line of a place."""
    finds = [(line, item) for line, item in enumerate(place.items(campaign)) if item.magic_item]
    return {
        line: look_of(campaign, item) for line, item in finds if is_unidentified(item, place.usual_identity(campaign))
    }
