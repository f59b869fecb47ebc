"""An area's shop: what it stocks, and its prices, which are percentages of value. Coins keep their worth."""

from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from .campaign import Campaign
from .equipment import on_offer
from .house import Rules
from .records import Area, Category, Item, Shop
from .roads import road_of
from .shelf import fold
from .table import Group

NO_SHOP = Shop()
_PENNY = Decimal("0.01")


class Ware(NamedTuple):
    good: Item
    price: Decimal  # of one piece


def coin_worth(item: Item, rules: Rules) -> int:
    """What a coin pays for, or 0 for anything else."""
    return next((worth for name, worth in rules.coins.items() if fold(name) == fold(item.name)), 0)


def shop_for(campaign: Campaign, group: Group) -> Shop:
    """Return the shop that a group can use. On the road it has left the shop behind."""
    shop = campaign.area_of(group).shop
    return NO_SHOP if shop == NO_SHOP or road_of(campaign, group) else shop


def shop_here(campaign: Campaign) -> Shop:
    return shop_for(campaign, campaign.table.here)


def _priced(item: Item, percent: int | None, rules: Rules) -> Decimal:
    if percent in (None, 100) or coin_worth(item, rules):
        return item.value
    return (item.value * (percent or 0) / 100).quantize(_PENNY, ROUND_HALF_UP)


def asking_price(shop: Shop, good: Item, rules: Rules) -> Decimal:
    return _priced(good, shop.asks, rules)


def offered_price(shop: Shop, item: Item, rules: Rules) -> Decimal:
    return _priced(item, shop.pays, rules)


def wares(campaign: Campaign, area: Area) -> list[Ware]:
    """Return the goods that an area's shop stocks, in its own order, with what it asks for each."""
    names: list[str] = []
    for entry in area.shop.sells:
        page = campaign.shelf(Category).get(entry)
        names += [item.name for item in page.items] if page else [entry]
    goods = {fold(name): on_offer(campaign, name) for name in names}
    return [Ware(good, asking_price(area.shop, good, campaign.rules)) for good in goods.values() if good]
