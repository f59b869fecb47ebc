"""Treasure that is brought home pays experience, once.

Money and valuables join the party's `haul` as it takes them from a place or a stranger. What the party itself has left
there does not, and neither does what it buys or is paid. At home, as much of the haul as it carries is paid for.
An area that is reset yields nothing until the party has again taken as much as it took before.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from .. import events
from ..bookkeeping import experience
from ..bookkeeping.before_play import homes_of
from ..bookkeeping.purse import worth_as_coin
from ..model.campaign import Campaign, remembered_with_the_library
from ..model.records import ZERO, Area, Individual, Item
from ..model.roads import road_of
from ..model.table import Bounty, Haul, Plunder
from ..step import Step
from .belongings import MONEY, Change, counted_with, in_the_party, left_with, lines_of
from .sorts import is_of
from .trade import NO_SHOP

Worths = defaultdict[str, Decimal]  # by the name of the thing. Coins count as money


def is_home(campaign: Campaign) -> bool:
    """Return whether the group is at peace where there is a shop, or at an entrance in a world that has none."""
    here, area = campaign.table.here, campaign.area
    if here.fighting or road_of(campaign, here):
        return False
    return area.shop != NO_SHOP or (area.entrance and all(a.shop == NO_SHOP for a in campaign.unguarded().areas))


def follow(step: Step, changed: Sequence[Change]) -> None:
    if step.rules.treasure_experience:
        _note_finds(step, changed)
        if step.table.haul:
            _note_sales(step)
            if is_home(step.campaign):
                _pay(step)


def put_back(step: Step, area: Area) -> None:
    """Note that what the party took from an area lies there again."""
    if was := next((each for each in step.table.plundered if each.area == area.name and each.taken), None):
        others = (each for each in step.table.plundered if each.area != area.name)
        step.change_table(plundered=(*others, Plunder(area.name, ZERO, was.put_back + was.taken)))


def _note_finds(step: Step, changed: Sequence[Change]) -> None:
    ours, theirs = [each for each in changed if each.is_ours], [each for each in changed if not each.is_ours]
    if not (ours and theirs):
        return
    campaign = step.campaign
    gained = _worths(campaign, ((each.come, each.now.money) for each in ours))
    for thing, worth in _worths(campaign, ((each.gone, each.was.money) for each in ours)).items():
        gained[thing] -= worth
    if not any(worth > 0 for worth in gained.values()):
        return
    haul, plundered = _haul(campaign), {each.area: each for each in step.table.plundered}
    for each in theirs:
        for thing, lost in _own_losses(step, each):
            if (found := min(gained[thing], lost)) > 0:
                gained[thing] -= found
                haul[thing] += _plunder(campaign, plundered, each.was, found)
    step.change_table(plundered=tuple(plundered.values()), haul=_as_stored(haul))


def _own_losses(step: Step, change: Change) -> Iterable[tuple[str, Decimal]]:
    """Return how much less of each treasure of his own a holder has."""
    if counted_with(step.start, change.was) or counted_with(step.campaign, change.now):
        had, has = _own_worths(step.start, change.was), _own_worths(step.campaign, change.now)
    elif not (change.gone or change.come):
        return [(MONEY, change.was.money - change.now.money)]
    else:
        had = _worths(step.campaign, [(change.gone, change.was.money)])
        has = _worths(step.campaign, [(change.come, change.now.money)])
    return [(thing, worth - has[thing]) for thing, worth in had.items()]


def _note_sales(step: Step) -> None:
    """Count a piece that was sold on the way home as the money that it fetched."""
    for sale in step.events:
        if isinstance(sale, events.Sold) and in_the_party(step.campaign, step.individual(sale.who)):
            haul, fetched = _haul(step.campaign), sale.price
            for item in sale.items:
                sold = min(haul[item.name], item.value * item.count, fetched)
                haul[item.name], haul[MONEY], fetched = haul[item.name] - sold, haul[MONEY] + sold, fetched - sold
            step.change_table(haul=_as_stored(haul))


def _pay(step: Step) -> None:
    campaign = step.campaign
    among, haul = experience.survivors(campaign), _haul(campaign)
    carried = _worths(campaign, ((who.inventory, who.money) for who in map(step.individual, among)))
    brought = {thing: min(worth, carried[thing]) for thing, worth in haul.items()}
    earned = int(sum(brought.values(), ZERO) * step.rules.treasure_experience / 100)
    if earned and any(experience.parts_of(campaign, among).values()):
        step.change_table(haul=_as_stored({thing: worth - brought[thing] for thing, worth in haul.items()}))
        experience.share_out(step, [Bounty("treasure brought home", earned)], among)


def _unpacked(lines: Sequence[Item], copies: int = 1) -> Iterator[tuple[Item, int]]:
    for line in lines:
        yield line, line.count * copies
        if line.contents:
            yield from _unpacked(line.contents, line.count * copies)


@remembered_with_the_library
def _sort_of(campaign: Campaign, item: Item) -> tuple[int, bool]:
    """Return what an item is worth as a coin, and whether it is treasure of another sort."""
    coin = worth_as_coin(item.name, campaign.rules)
    return coin, not coin and is_of(campaign.unguarded(), item, "treasure")


def _worths(campaign: Campaign, lots: Iterable[tuple[Sequence[Item], Decimal]]) -> Worths:
    found: Worths = defaultdict(Decimal)
    for lines, money in lots:
        found[MONEY] += money
        for item, count in _unpacked(lines):
            coin, is_valuable = _sort_of(campaign, item)
            if coin or item.money:
                found[MONEY] += (item.money + coin) * count
            if is_valuable:
                found[item.name] += item.value * count
    return found


def _own_worths(campaign: Campaign, holder: Area | Individual) -> Worths:
    """Return a holder's treasure, without what the party has left with him."""
    found = _worths(campaign, [(lines_of(holder), holder.money)])
    for (_, thing), amount in left_with(campaign, holder).items():
        if coin := 1 if thing == MONEY else worth_as_coin(thing, campaign.rules):
            thing, each = MONEY, Decimal(coin)
        elif thing not in found:  # it is no treasure
            continue
        else:
            each = max((item.value for item, _ in _unpacked(lines_of(holder)) if item.name == thing), default=ZERO)
        found[thing] = max(ZERO, found[thing] - each * amount)
    return found


def _plunder(campaign: Campaign, plundered: dict[str, Plunder], holder: Area | Individual, worth: Decimal) -> Decimal:
    """Count treasure against the area whose reset would bring it back. Returns the part that is new."""
    homes = [holder] if isinstance(holder, Area) else homes_of(campaign, holder.name)
    area = (homes[0] if homes else campaign.area).name
    was = plundered.pop(area, None) or Plunder(area)
    again = min(worth, was.put_back)
    plundered[area] = Plunder(area, was.taken + worth, was.put_back - again)
    return worth - again


def _haul(campaign: Campaign) -> Worths:
    return defaultdict(Decimal, {each.item: each.worth for each in campaign.table.haul})


def _as_stored(haul: dict[str, Decimal]) -> tuple[Haul, ...]:
    return tuple([Haul(thing, worth) for thing, worth in haul.items() if worth > 0])
