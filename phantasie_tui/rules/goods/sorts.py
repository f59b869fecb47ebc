"""The sorts of goods that one word names: weapons, armour, treasure, and each category of the store."""

import re

from ..bookkeeping.purse import coin_worth
from ..figures.bodies import TRACK_OF_TYPE
from ..model.campaign import Campaign
from ..model.records import Category, Item
from ..model.shelf import Shelf, fold
from .food import fare_of

SORTS = ("weapons", "armour", "treasure")
_VALUABLES = re.compile(r"\b(jewel|gems?\b|gemstone|treasure|valuable)", re.IGNORECASE)


def is_of(campaign: Campaign, item: Item, sort: str | Category) -> bool:
    """A magic weapon, armour or shield belongs to each category that sells its type."""
    if isinstance(sort, Category):
        is_listed = sort.name in _pages_that_list(campaign, item)
        return is_listed or bool(item.magic_item and item.type and item.type in {g.type for g in sort.items})
    if sort == "weapons":
        return item.type in TRACK_OF_TYPE
    return item.type in ("M", "S") if sort == "armour" else _is_treasure(campaign, item)


def _pages_that_list(campaign: Campaign, item: Item) -> set[str]:
    return campaign.shelf(Category).derived(_pages_by_good).get(fold(item.name), set())


def _pages_by_good(store: Shelf[Category]) -> dict[str, set[str]]:
    pages: dict[str, set[str]] = {}
    for page in store:
        for good in page.items:
            pages.setdefault(fold(good.name), set()).add(page.name)
    return pages


def _is_treasure(campaign: Campaign, item: Item) -> bool:
    """Coins, the store's jewels, and whatever else has a value and no use."""
    if coin_worth(item, campaign.rules):
        return True
    if item.type or item.magic_item or item.lid or item.burns or item.speed or fare_of(item):
        return False
    pages = _pages_that_list(campaign, item)
    return any(map(_VALUABLES.search, pages)) if pages else item.value > 0
