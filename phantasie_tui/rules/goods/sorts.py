"""The sorts of goods that one word names: weapons, armour, treasure, and each category of the store."""

import re

from ..bookkeeping.purse import coin_worth
from ..figures.bodies import TRACK_OF_TYPE
from ..model.campaign import Campaign
from ..model.records import Category, Item
from ..model.shelf import fold
from .food import fare_of

SORTS = ("weapons", "armour", "treasure")
_VALUABLES = re.compile(r"\b(jewel|gems?\b|gemstone|treasure|valuable)", re.IGNORECASE)


def is_of(campaign: Campaign, item: Item, sort: str | Category) -> bool:
    """A magic weapon, armour or shield belongs to each category that sells its type."""
    if isinstance(sort, Category):
        return _lists(sort, item) or bool(item.magic_item and item.type and item.type in {g.type for g in sort.items})
    if sort == "weapons":
        return item.type in TRACK_OF_TYPE
    return item.type in ("M", "S") if sort == "armour" else _is_treasure(campaign, item)


def _lists(page: Category, item: Item) -> bool:
    return any(fold(good.name) == fold(item.name) for good in page.items)


def _is_treasure(campaign: Campaign, item: Item) -> bool:
    """Coins, the store's jewels, and whatever else has a value and no use."""
    if coin_worth(item, campaign.rules):
        return True
    if item.type or item.magic_item or item.lid or item.burns or item.speed or fare_of(item):
        return False
    pages = [page for page in campaign.shelf(Category) if _lists(page, item)]
    return any(_VALUABLES.search(page.name) for page in pages) if pages else item.value > 0
