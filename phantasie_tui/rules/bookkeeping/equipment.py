"""What is worn and wielded, and the goods that are on offer."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache

from .. import events
from ..figures.bodies import MISSILE_TYPES, TRACK_OF_TYPE
from ..figures.numbers import fighter_of
from ..model.campaign import Campaign, remembered_with_the_library
from ..model.changes import replace
from ..model.dice import in_plain_signs, is_made_of_dice
from ..model.house_rules import Rules
from ..model.records import ZERO, Category, Item, MagicItem
from ..model.refusal import Refusal
from ..model.shelf import BrokenFile, Shelf, fold
from ..model.unidentified import is_stuck
from ..step import Step
from .lists import seat_of
from .places import Place, require_no_curse, stacked, store
from .turns import begin_action, spend_on

BOTH_HANDS = ("2", "4A", "4B", "4Q", "5")
STAYS_ON = "It is cursed, and stays on until the curse is lifted."


def _slot(item: Item) -> str:
    """Return the place that an item takes when equipped.

    One weapon, one armour, one shield and one line of each ammunition. Trinkets take no slot.
    """
    return "weapon" if item.type in TRACK_OF_TYPE else item.type


def clash(one: Item, another: Item) -> bool:
    """Return whether two items cannot be equipped together."""
    types = {one.type, another.type}
    return bool(one.type and _slot(one) == _slot(another)) or ("S" in types and bool(types & {*BOTH_HANDS}))


def with_equipped(inventory: Sequence[Item], line: int) -> tuple[Item, ...]:
    """Return the inventory with a line equipped.

    One piece of a line is put on (all, of missiles), and whatever it cannot go with is put away.
    """
    chosen = inventory[line]
    items = [replace(i, equipped=False) if i.equipped and clash(i, chosen) else i for i in inventory]
    count = chosen.count if chosen.type in MISSILE_TYPES else 1
    items[line] = replace(chosen, count=count, equipped=True)
    if count < chosen.count:
        items.append(replace(chosen, count=chosen.count - count, equipped=False))
    return tuple(items)


def armour_seconds(rules: Rules, on: Iterable[Item] = (), off: Iterable[Item] = ()) -> Decimal:
    """Return how long it takes in a fight to put these on and take those off. Only body armour takes any time."""
    pounds_on, pounds_off = (sum((i.weight for i in items if i.type == "M"), ZERO) for items in (on, off))
    return pounds_on * rules.armour_on + pounds_off * rules.armour_off


def seconds_to_change(rules: Rules, inventory: Sequence[Item], line: int) -> Decimal:
    """Return how long it takes in a fight to equip a line, or to put it away if it is equipped."""
    item = inventory[line]
    if item.equipped:
        return armour_seconds(rules, off=[item])
    return armour_seconds(rules, [item], (held for held in inventory if held.equipped and clash(held, item)))


def spend_on_armour(step: Step, name: str, seconds: Decimal) -> None:
    if seconds and step.table.here.fighting and (seat := step.campaign.seat(name)):
        start = max(step.table.clock, seat.ready)
        spend_on(step, begin_action(step, name), seconds)
        step.tell(events.ArmourTookTime(name, seat_of(step.campaign, name).ready - start))


def strip(step: Step, wearer: Place, items: Iterable[Item], taker: Place | None = None) -> None:
    """Spend the time to get worn armour off as it changes hands: its wearer's if he is able, or else the taker's."""
    seconds = armour_seconds(step.rules, off=(item for item in items if item.equipped))
    if seconds and not wearer.is_area:
        doer = wearer if fighter_of(step.campaign, wearer.owner).able else taker
        if doer and not doer.is_area and fighter_of(step.campaign, doer.owner).able:
            spend_on_armour(step, doer.owner, seconds)


def equip(step: Step, name: str, line: int) -> None:
    before = step.individual(name).inventory
    item = before[line]
    if item.equipped:
        raise Refusal(f"{name} has {item.name} equipped already")
    after = list(with_equipped(before, line))
    for n, held in enumerate(before):
        if item.type == "S" and held.equipped and held.type in BOTH_HANDS:
            step.require(False, f"No shield goes with {held.name}, which takes both hands")
            after[n] = held
    for old, new in zip(before, after, strict=False):
        if old.equipped and not new.equipped:
            require_no_curse(step, Place(name), old)
    store(step, Place(name), after)
    put_away = [old.name for old, new in zip(before, after, strict=False) if old.equipped and not new.equipped]
    step.tell(events.Equipped(name, item.name, put_away))
    if item.type == "M":
        spend_on_armour(step, name, seconds_to_change(step.rules, before, line))
    if (magic_item := step.campaign.magic_items.get(item.magic_item)) and magic_item.referee_description:
        step.tell(events.Reminded(item.name, magic_item.referee_description))
    if is_stuck(step.campaign, after[line]):
        step.tell(events.Reminded(item.name, STAYS_ON))


def unequip(step: Step, name: str, line: int) -> None:
    items = list(step.individual(name).inventory)
    item = items[line]
    if not item.equipped:
        raise Refusal(f"{name} does not have {item.name} equipped")
    require_no_curse(step, Place(name), item)
    items[line] = replace(item, equipped=False)
    merged = stacked(items[:line] + items[line + 1 :], items[line])
    store(step, Place(name), merged if len(merged) < len(items) else items)
    step.tell(events.Unequipped(name, item.name))
    spend_on_armour(step, name, armour_seconds(step.rules, off=[item]))


def new_magic_item(magic_item: MagicItem) -> Item:
    return Item(
        magic_item.name,
        value=magic_item.value,
        weight=magic_item.weight,
        points=magic_item.points,
        type=magic_item.type,
        charges=magic_item.charges,
        magic_item=magic_item.name,
        description=magic_item.description,
    )


def _goods(store: Shelf[Category]) -> dict[str, Item]:
    return {
        fold(item.name): replace(item, weight=ZERO) if category.name.endswith("!") else item
        for category in reversed(store.sorted())  # the first category to list a name wins
        for item in reversed(category.items)
    }


def on_offer(campaign: Campaign, name: str) -> Item | None:
    """One new piece of a good or a magic item. A good that bears a magic item's name is that item."""
    campaign.shelf(Category).require_whole(mentioning=name)
    good = campaign.shelf(Category).derived(_goods).get(fold(name))
    magic_item = campaign.magic_items.get(name)
    if magic_item:
        return replace(new_magic_item(magic_item), value=(good or magic_item).value)
    return replace(good, count=1, equipped=False) if good else None


def names_on_offer(campaign: Campaign) -> list[str]:
    goods = campaign.shelf(Category).derived(_goods)
    magic = [name for name in campaign.magic_items.names() if fold(name) not in goods]
    return [item.name for item in reversed(goods.values())] + magic + _on_broken_pages(campaign.shelf(Category))


def _on_broken_pages(store: Shelf[Category]) -> list[str]:
    """Return the goods of the store's broken pages. A command must not take another good for one of these."""
    for page in store.broken if store.guarded else ():
        if page.text is None:
            raise BrokenFile(page.problem)
    return [name for page in store.broken if store.guarded for name in page.line_names]


@lru_cache(maxsize=1024)
def counted(entry: str) -> tuple[str, str]:
    """Split `Arrow x12` or `Wolf x1d3 + 1` into the name and the count. No count gives an empty one."""
    for times in re.finditer(r"(?<=[^ ]) +[xX×]", entry):
        count = entry[times.end() :].lstrip(" ")
        plain = in_plain_signs(count)
        is_whole = is_made_of_dice(plain) and plain[0] not in "%+-x)" and plain[-1] not in "d+-x("
        # Only dice are multiplied, so that `Plank 2 x4 x3` is three planks.
        if is_whole and ("d" in plain or "x" not in plain):
            return entry[: times.start()], count
    return entry, ""


def counted_people(campaign: Campaign, entry: str) -> tuple[str, str]:
    """Like `counted`, but the whole name of an individual has no count, however it ends."""
    return (entry, "") if entry in campaign.individuals else counted(entry)


def crowd(campaign: Campaign, name: str, count: int) -> str:
    """Return the entry for so many copies. A space keeps it apart from an individual who is called `Rat x2`."""
    return f"{name} x {count}" if f"{name} x{count}" in campaign.individuals else f"{name} x{count}"


def counted_goods(campaign: Campaign, entry: str) -> tuple[str, str]:
    """Like `counted`, but the whole name of a good has no count, however it ends."""
    return (entry, "") if on_offer(campaign, entry) else counted(entry)


def kit(step: Step, entries: Iterable[str]) -> tuple[Item, ...]:
    """The usual equipment of a species or a role, with the first of each sort equipped."""
    lots = []
    for name, count, item in _goods_meant(step.campaign, tuple(entries)):
        if item is None:
            step.tell(events.NotInStore(name))
        else:
            lots.append(replace(item, count=step.amount(count, name, least=1)) if count else item)
    return _as_a_kit(step.campaign, tuple(lots))


@remembered_with_the_library
def _goods_meant(campaign: Campaign, entries: tuple[str, ...]) -> list[tuple[str, str, Item | None]]:
    named = (counted_goods(campaign, entry) for entry in entries)
    return [(name, count, on_offer(campaign, name)) for name, count in named]


@remembered_with_the_library
def _as_a_kit(campaign: Campaign, lots: tuple[Item, ...]) -> tuple[Item, ...]:
    return with_usual_equipped(campaign, stacked((), *lots))


def with_usual_equipped(campaign: Campaign, items: tuple[Item, ...]) -> tuple[Item, ...]:
    """Return the items with the first of each sort equipped."""
    for line, item in enumerate(items):
        magic_item = campaign.magic_items.get(item.magic_item)
        wearable = item.type not in ("", "A", "B", "Q") or (magic_item and not magic_item.consumed)
        if wearable and not any(held.equipped and clash(held, item) for held in items):
            items = with_equipped(items, line)
    return items
