"""A purse: the loose money of an individual, a floor or a container, and the coins that lie with it."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import lru_cache
from math import ceil

from .. import events
from ..model.campaign import Campaign
from ..model.house_rules import Rules
from ..model.records import Individual, Item
from ..model.shelf import fold
from ..step import Step
from .places import Place, add_money, take_out


def coin_worth(item: Item, rules: Rules) -> int:
    """What a coin pays for, or 0 for anything else. Nobody can spend a coin that has not been found."""
    return 0 if item.hidden else worth_as_coin(item.name, rules)


@lru_cache(maxsize=1024)
def worth_as_coin(thing: str, rules: Rules) -> int:
    return next((worth for name, worth in rules.coins.items() if fold(name) == fold(thing)), 0)


def in_coins(items: Iterable[Item], rules: Rules) -> Decimal:
    return Decimal(sum(item.count * coin_worth(item, rules) for item in items))


def wealth(who: Individual, rules: Rules) -> Decimal:
    return who.money + in_coins(who.inventory, rules)


def purse_in(campaign: Campaign, place: Place) -> Decimal:
    return place.money(campaign) + in_coins(place.items(campaign), campaign.rules)


def take_money(step: Step, place: Place, amount: Decimal, is_at_hand: Callable[[Item], bool] = lambda _: True) -> None:
    """Take loose money, and then the smallest coins, leaving change. The purse must hold enough."""
    while (short := amount - place.money(step.campaign)) > 0:
        items = place.items(step.campaign)
        worth, line = min(
            (worth, line)
            for line, item in enumerate(items)
            if (worth := coin_worth(item, step.rules)) and is_at_hand(item)
        )
        coins = take_out(step, place, line, min(items[line].count, ceil(short / worth)))
        add_money(step, place, Decimal(coins.count * worth))
        step.tell(events.CoinsBroken("" if place.is_area else place.owner, [coins]))
    add_money(step, place, -amount)
