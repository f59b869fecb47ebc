"""Shops, buying, selling and coins.

Goods change hands at their listed value, at a shop's price, or at one that is named. A shop's prices are
percentages of value. Coins keep their worth.
"""

import re
from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from .. import events
from ..bookkeeping.equipment import on_offer, strip
from ..bookkeeping.looks import taken_for
from ..bookkeeping.places import Place, add_money, put_in, require_no_curse, stacked, store, take_out
from ..bookkeeping.purse import coin_worth, in_coins, take_money, wealth
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.house_rules import Rules
from ..model.quantities import plain_number
from ..model.records import ZERO, Area, Category, Item, Shop
from ..model.refusal import Refusal
from ..model.roads import road_of
from ..model.shelf import Shelf, fold
from ..model.table import Group
from ..model.unidentified import is_unidentified, spelt_out
from ..model.values import Numbers
from ..step import Step

NO_SHOP = Shop()
_PENNY = Decimal("0.01")
_SERVICES = re.compile(r"\bservices?\b", re.IGNORECASE)


class Ware(NamedTuple):
    good: Item
    price: Decimal  # of one piece


def shop_for(campaign: Campaign, group: Group) -> Shop:
    """Return the shop that a group can use. On the road it has left the shop behind."""
    shop = campaign.area_of(group).shop
    return NO_SHOP if shop == NO_SHOP or road_of(campaign, group) else shop


def shop_here(campaign: Campaign) -> Shop:
    return shop_for(campaign, campaign.table.here)


def _services(store: Shelf[Category]) -> frozenset[str]:
    return frozenset(fold(item.name) for page in store if _SERVICES.search(page.name) for item in page.items)


def is_a_service(campaign: Campaign, item: Item) -> bool:
    """A service weighs nothing, and is on a page of the store that has the word in its name."""
    return not item.weight and fold(item.name) in campaign.shelf(Category).derived(_services)


def worth(campaign: Campaign, item: Item) -> Decimal:
    """Return what one piece is worth with the charges that it has left.

    All of a wand's value lies in its charges, and half that of something that is of use without them.
    """
    if coin := coin_worth(item, campaign.rules):
        return Decimal(coin)
    magic_item = campaign.magic_items.get(item.magic_item)
    if not magic_item or not magic_item.charges or item.charges is None or item.charges >= magic_item.charges:
        return item.value
    lasts = not magic_item.consumed and (item.points or magic_item.enchantment != Numbers() or magic_item.resists)
    in_charges = item.value / 2 if lasts else item.value
    return _to_the_penny(item.value - in_charges * (magic_item.charges - item.charges) / magic_item.charges)


def _to_the_penny(price: Decimal) -> Decimal:
    return price.quantize(_PENNY, ROUND_HALF_UP)


def _percent_of(value: Decimal, percent: int | None) -> Decimal:
    return value if percent is None or percent == 100 else _to_the_penny(value * percent / 100)


def asking_price(shop: Shop, good: Item, rules: Rules) -> Decimal:
    return Decimal(coin_worth(good, rules)) or _percent_of(good.value, shop.asks)


def offered_price(campaign: Campaign, item: Item) -> Decimal:
    """Return what one piece fetches here. An unidentified one goes for what it is taken for."""
    if is_unidentified(item):
        return _percent_of(taken_for(campaign, item).value, shop_here(campaign).pays)
    if is_a_service(campaign, item):
        return ZERO
    return _percent_of(worth(campaign, item), None if coin_worth(item, campaign.rules) else shop_here(campaign).pays)


def wares(campaign: Campaign, area: Area) -> list[Ware]:
    """Return the goods that an area's shop stocks, in its own order, with what it asks for each."""
    names: list[str] = []
    for entry in area.shop.sells:
        page = campaign.shelf(Category).get(entry)
        names += [item.name for item in page.items] if page else [entry]
    goods = {fold(name): on_offer(campaign, name) for name in names}
    return [Ware(good, asking_price(area.shop, good, campaign.rules)) for good in goods.values() if good]


def charge(step: Step, name: str, price: Decimal) -> Decimal:
    """Pay in silver, then in the smallest coins, with change. Returns what was paid."""
    rules = step.rules
    has = wealth(step.individual(name), rules)
    step.require(
        has >= price, f"That costs {plain_number(price)} {rules.money_name}, and {name} has {plain_number(has)}"
    )
    price = min(price, has)
    take_money(step, Place(name), price)
    return price


def _left_to(step: Step, name: str) -> tuple[Decimal, Decimal]:
    """Return a customer's money, and the worth of his larger coins."""
    who = step.individual(name)
    return who.money, wealth(who, step.rules) - who.money


def buy(step: Step, name: str, good: Item, count: int, price: Decimal | None) -> None:
    """Buy goods. `price` is for the lot."""
    each = asking_price(shop_here(step.campaign), good, step.rules)
    paid = charge(step, name, each * count if price is None else price)
    bought = replace(good, count=count)
    put_in(step, Place(name), spelt_out(bought, "identified"))
    step.tell(events.Bought(name, [bought], paid, *_left_to(step, name)))


def sell(step: Step, name: str, counts: Mapping[int, int], price: Decimal | None) -> None:
    """Sell so many of each of these lines. `price` is for the lot."""
    sold: list[Item] = []
    parted_with = [step.individual(name).inventory[line] for line in counts]
    for line in sorted(counts, reverse=True):  # so that no sale renumbers a line yet to be sold
        item = step.individual(name).inventory[line]
        step.require(not item.contents and not item.money, f"{item.name} is not empty")
        step.require(not is_a_service(step.campaign, item), f"{item.name} is a service, and cannot be sold")
        require_no_curse(step, Place(name), item)
        sold.insert(0, take_out(step, Place(name), line, counts[line]))
    if price is None:
        price = sum((offered_price(step.campaign, item) * item.count for item in sold), ZERO)
    add_money(step, Place(name), price)
    step.tell(events.Sold(name, sold, price, *_left_to(step, name)))
    strip(step, Place(name), parted_with)


def pay(step: Step, name: str, amount: Decimal) -> None:
    """Money from the world, or to it when the amount is below 0."""
    if amount < 0:
        paid = charge(step, name, -amount)
        step.tell(events.Charged(name, paid, *_left_to(step, name)))
    else:
        add_money(step, Place(name), amount)
        step.tell(events.Paid(name, amount, *_left_to(step, name)))


def _is_a_keepsake(step: Step, coin: Item) -> bool:
    """Return whether the referee has described this very coin."""
    return coin.description not in ("", (on_offer(step.campaign, coin.name) or Item(coin.name)).description)


def change_coins(step: Step, name: str, up: bool) -> None:
    """Turn a customer's money into the fewest coins, or all his coins into silver."""
    rules, who = step.rules, step.individual(name)
    kept = [item for item in who.inventory if not coin_worth(item, rules) or _is_a_keepsake(step, item)]
    money = wealth(who, rules) - in_coins(kept, rules)
    coins = []
    for coin, worth in sorted(rules.coins.items(), key=lambda pair: -pair[1]) if up else ():
        count, money = divmod(money, worth)
        if count:
            piece = on_offer(step.campaign, coin) or Item(coin, value=Decimal(worth), weight=rules.coin_weight)
            coins.append(replace(piece, count=int(count)))
    store(step, Place(name), stacked(kept, *coins), money)
    if money == who.money and {*step.individual(name).inventory} == {*who.inventory}:
        raise Refusal(f"{name} has nothing to change")
    step.tell(events.MoneyChanged(name, coins, money))
