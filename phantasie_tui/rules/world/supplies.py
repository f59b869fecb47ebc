"""What the party has to go on with: light, food and money."""

from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from ..areas.surroundings import burning_time
from ..bookkeeping.lists import living_players_in
from ..bookkeeping.purse import wealth
from ..goods.food import is_hungry, rations_of
from ..model.campaign import Campaign, remembered
from ..model.house_rules import Rules
from ..model.quantities import tenths
from ..model.records import Individual, Item
from ..model.shelf import fold
from ..model.table import Group


class Supplies(NamedTuple):
    light: int | None  # tenths until the last burning light goes out. None is a light with no end
    spare_light: int  # tenths that all the unlit would give, one after another
    rations: int
    days: int  # for which the rations feed everyone
    money: Decimal
    hungry: list[str]


@remembered
def supplies_of(campaign: Campaign) -> Supplies:
    """Return the supplies of the living players of the group that is here."""
    company = [campaign.individuals[name] for name in company_of(campaign, campaign.table.here)]
    ends = [timer.ends for who in company for timer in campaign.timers_on(who.name) if timer.special == "light"]
    light = None if None in ends else max((end - campaign.table.clock for end in ends if end), default=0)
    spare = sum(_unlit(who, campaign.rules) for who in company)
    rations = sum(rations_of(campaign, who.name) for who in company)
    money = sum((wealth(who, campaign.rules) for who in company), Decimal(0))
    hungry = [who.name for who in company if is_hungry(who, campaign.rules)]
    return Supplies(light, spare, rations, rations // max(1, len(company)), money, hungry)


def company_of(campaign: Campaign, group: Group) -> list[str]:
    """Return the living of the players' list, less those who are only charmed into it."""
    names = (body.name for body in living_players_in(campaign, group))
    return [name for name in names if not any(timer.home == "enemies" for timer in campaign.timers_on(name))]


def _unpacked(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        yield from _unpacked(item.contents)


def _unlit(who: Individual, rules: Rules) -> int:
    """A torch burns itself, and a lantern its bearer's fuel."""
    counts: Counter[str] = Counter()
    lengths: dict[str, int] = {}
    for item in _unpacked(who.inventory):
        counts[fold(item.name)] += item.count
        if length := tenths(burning_time(item, rules)):
            burnt = fold(item.fuel or item.name)
            lengths[burnt] = max(length, lengths.get(burnt, 0))
    return sum(counts[burnt] * length for burnt, length in lengths.items())
