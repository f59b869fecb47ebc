"""Things and money, in words."""

from collections.abc import Sequence
from decimal import Decimal
from typing import assert_never

from ...rules import events
from ...rules.model.house_rules import Rules
from ...rules.model.quantities import plain_number
from ..wording import (
    goods,
    money,
    number_of,
    series,
    things,
    time,
)


def sentence(event: events.GoodsEvent, rules: Rules) -> str:
    match event:
        case events.Equipped(who, item, put_away):
            return f"{who} equips {item}" + (f", and puts away {series(put_away)}." if put_away else ".")
        case events.Unequipped(who, item):
            return f"{who} puts away {item}."
        case events.ArmourTookTime(who, length):
            return f"The armour takes {who} {time(length)}."
        case events.Consumed(who, item, is_food, left, was_hungry):
            deed = f"{who} {'eats' if is_food else 'drinks'} {item}"
            rest = f" ({number_of(left, 'portion')} left)" if left else ""
            return deed + rest + (", and is no longer hungry." if was_hungry else ".")
        case events.TooHungryToHeal(who):
            return f"{who} is hungry, and does not heal."
        case events.Bought(who, items, price, purse, in_coins):
            return f"{who} buys {things(items)} for {money(price, rules)}, and has {_left(purse + in_coins)}."
        case events.Sold(who, items, price, purse, in_coins):
            return f"{who} sells {things(items)} for {money(price, rules)}, and has {plain_number(purse + in_coins)}."
        case events.Paid(who, price, purse, in_coins):
            return f"{who} is paid {money(price, rules)}, and has {plain_number(purse + in_coins)}."
        case events.Charged(who, price, purse, in_coins):
            return f"{who} pays {money(price, rules)}, and has {_left(purse + in_coins)}."
        case events.CoinsBroken(who, items):
            return f"{who} changes {things(items)}." if who else f"Change is left for {things(items)}."
        case events.MoneyChanged(who, items, cash):
            return f"{who} changes money, and has {goods(items, cash, rules)}."
        case events.Moved(how, source, to, items, cash):
            return f"{_moving(how, source, to)}: {goods(items, cash, rules)}."
        case events.ThingsShown(shown):
            return f"The players are shown {all_of(shown, rules)}."
        case events.ItemFound(who, item):
            return f"{who} finds {things([item])}."
        case events.Gathered(who, items):
            return f"{who} gathers {things(items)}."
        case events.Shared(targets, total, each, odd):
            return f"{money(total, rules)} shared among {series(targets)}: {plain_number(each)} each" + (
                f", and {plain_number(odd)} over to the first." if odd else "."
            )
        case events.Identified(_, look, item, cursed):
            return f"{look} is identified: {item}" + (", which is cursed." if cursed else ".")
        case events.CurseLifted(who, items):
            return f"The curse is lifted from {who}'s {series(items)}."
        case events.NotInStore(item):
            return f"The store has no {item}, so that is left out."
        case _:
            assert_never(event)


def _left(purse: Decimal) -> str:
    return f"{plain_number(purse)} left"


def all_of(shown: Sequence[events.FloorThing], rules: Rules) -> str:
    items = [each.what for each in shown if not isinstance(each.what, Decimal)]
    return goods(items, sum((each.what for each in shown if isinstance(each.what, Decimal)), Decimal(0)), rules)


def _moving(how: events.HowMoved, source: events.Keeper, to: events.Keeper) -> str:
    if how == "looted":
        return f"{to.name} loots {source.name}"
    return f"On the floor, from {source.name}" if how == "left behind" else f"From {source.label} to {to.label}"
