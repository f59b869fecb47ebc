"""Where things can be: on an individual, on an area's floor, or in a container in either."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Unpack

from msgspec import Struct

from ..figures.bodies import MISSILE_TYPES, body_of
from ..model import limits
from ..model.campaign import DEFAULT_AREA, Campaign
from ..model.changes import ItemChange, replace
from ..model.records import ZERO, Area, Identity, Individual, Item
from ..model.refusal import Refusal
from ..model.shelf import fold
from ..model.unidentified import as_stored, is_stuck, spelt_out, usual_identity
from ..step import Step


class Place(Struct, frozen=True):
    owner: str
    is_area: bool = False
    path: tuple[int, ...] = ()  # the line of each container on the way in

    def inside(self, line: int) -> Place:
        return Place(self.owner, self.is_area, (*self.path, line))

    def at_depth(self, depth: int) -> Place:
        """The place on the way in that lies within so many containers."""
        return Place(self.owner, self.is_area, self.path[:depth])

    @property
    def outside(self) -> Place:
        return self.at_depth(len(self.path) - 1)

    def holder(self, campaign: Campaign) -> Individual | Area | Item:
        if self.path:
            return self.outside.items(campaign)[self.path[-1]]
        if self.is_area:
            return campaign.areas.get(self.owner) or DEFAULT_AREA
        return campaign.individuals[self.owner]

    def label(self, campaign: Campaign) -> str:
        """Return its name, and for a container whose it is."""
        name = self.holder(campaign).name
        if not self.path:
            return name
        if not self.is_area:
            return f"{self.owner}'s {name}"
        return f"the {name} on the floor" if self.owner == campaign.area.name else f"the {name} in {self.owner}"

    def items(self, campaign: Campaign) -> tuple[Item, ...]:
        holder = self.holder(campaign)
        if isinstance(holder, Individual):
            return holder.inventory
        return holder.items if isinstance(holder, Area) else holder.contents

    def usual_identity(self, campaign: Campaign) -> Identity:
        return usual_identity(campaign, "" if self.is_area else self.owner)

    def in_hand(self, campaign: Campaign, item: Item) -> Item:
        """Return an item of this place in a form that keeps its identity wherever it goes."""
        return spelt_out(item, self.usual_identity(campaign)) if item.magic_item or item.contents else item

    def money(self, campaign: Campaign) -> Decimal:
        return self.holder(campaign).money

    def money_shown(self, campaign: Campaign) -> Decimal:
        holder = self.holder(campaign)
        return ZERO if isinstance(holder, Individual) else min(holder.money, holder.money_shown)

    def containers(self, campaign: Campaign) -> Iterator[Place]:
        """The containers within reach: those here, and those inside the open ones."""
        for line, item in enumerate(self.items(campaign)):
            if item.lid:
                yield self.inside(line)
                if item.lid == "open":
                    yield from self.inside(line).containers(campaign)


def floor(campaign: Campaign) -> Place:
    return Place(campaign.area.name, is_area=True)


def store(
    step: Step, place: Place, items: Sequence[Item], money: Decimal | None = None, money_shown: Decimal | None = None
) -> None:
    """Say what is in a place now."""
    holder = place.holder(step.campaign)
    money = holder.money if money is None else money
    if isinstance(holder, Individual):
        step.change_to([carrying(step.campaign, holder, tuple(items), money)])
        return
    known = min(money, holder.money_shown if money_shown is None else money_shown)
    if isinstance(holder, Item):
        change_piece(step, place.outside, place.path[-1], contents=tuple(items), money=money, money_shown=known)
    else:
        step.change_area(holder, items=tuple(items), money=money, money_shown=known)


def carrying(campaign: Campaign, who: Individual, inventory: tuple[Item, ...], money: Decimal) -> Individual:
    return replace(who, inventory=inventory, money=money, wounds=wounds_carrying(campaign, who, inventory))


def wounds_carrying(campaign: Campaign, who: Individual, inventory: tuple[Item, ...]) -> int:
    """Return an individual's wounds with another inventory. Changing a life force item neither kills nor revives."""
    if inventory == who.inventory or _enchanted(inventory) == _enchanted(who.inventory):
        return who.wounds
    maximum = body_of(campaign, replace(who, inventory=inventory)).max_life_force
    return min(who.wounds, maximum - 1) if body_of(campaign, who).alive else max(who.wounds, maximum)


def _enchanted(inventory: Sequence[Item]) -> list[str]:
    return [item.magic_item for item in inventory if item.equipped and item.magic_item]


def change_piece(step: Step, place: Place, line: int, /, **fields: Unpack[ItemChange]) -> None:
    """Change one piece of a line. It keeps its place, and the rest of a stack moves to the end."""
    items = list(place.items(step.campaign))
    item = items[line]
    items[line] = replace(item, count=1, **fields)
    if item.count > 1:
        items.append(replace(item, count=item.count - 1, equipped=False))
    store(step, place, items)


def stacked(items: Sequence[Item], *newcomers: Item) -> tuple[Item, ...]:
    """Return the lines with the new items among them.

    Like items stack, and items that differ in any field do not. Missiles join those in hand.
    """
    lines = list(items)
    first_alike = {_sort_of(item): line for line, item in reversed(list(enumerate(items)))}
    for new in newcomers:
        line = first_alike.setdefault(_sort_of(new), len(lines))
        if line == len(lines):
            lines.append(new)
        else:
            lines[line] = replace(lines[line], count=lines[line].count + new.count)
    return tuple(lines)


@lru_cache(maxsize=4096)
def _sort_of(item: Item) -> Item:
    return replace(item, count=1, equipped=item.equipped and item.type not in MISSILE_TYPES)


def marked(item: Item, shown: bool) -> Item:
    """Return an item as shown to the players or not, with all that lies open in it. The hidden are never shown."""
    shown = shown and not item.hidden
    if shown and item.lid != "open":
        return replace(item, shown=True)
    if not (shown or item.shown or item.money_shown or item.contents):
        return item
    contents = tuple(marked(each, shown) for each in item.contents)
    return replace(item, shown=shown, money_shown=item.money if shown else ZERO, contents=contents)


def put_in(step: Step, place: Place, item: Item, at: str = "", shown: bool = False) -> None:
    put_all_in(step, place, [item], at=at, shown=shown)


def put_all_in(
    step: Step, place: Place, items: Sequence[Item], money: Decimal = ZERO, at: str = "", shown: bool = False
) -> None:
    """Add to a place. `shown` says that the players know of these, which only a floor has to remember."""
    if len(place.path) + max(map(_depth, items), default=0) > limits.CONTAINER_DEPTH:
        raise Refusal(f"Containers go no deeper than the limit of {limits.CONTAINER_DEPTH}")
    campaign, shown = step.campaign, shown and place.is_area
    holder, lines = place.holder(campaign), place.items(campaign)
    if items:
        if any(item.magic_item or item.contents for item in items):
            items = [as_stored(item, place.usual_identity(campaign)) for item in items]
        lines = stacked(lines, *[marked(replace(item, equipped=False, at=at), shown) for item in items])
    store(step, place, lines, holder.money + money, place.money_shown(campaign) + (money if shown else 0))


def _depth(item: Item) -> int:
    return 1 + max(map(_depth, item.contents)) if item.contents else 0


def pieces_of(campaign: Campaign, place: Place, line: int, count: int) -> Item:
    """Some of a line, as they would be once taken out."""
    item = place.items(campaign)[line]
    if count > item.count:
        raise Refusal(f"{place.holder(campaign).name} has only {item.count} {item.name}, not {count}")
    item = place.in_hand(campaign, item)
    return marked(replace(item, count=count, equipped=False, at="", hidden=False), shown=False)


def stays_on(campaign: Campaign, place: Place, item: Item) -> bool:
    """Return whether a curse keeps an item where it is. The dead give up anything."""
    return is_stuck(campaign, item) and not place.is_area and body_of(campaign, place.owner).alive


def require_no_curse(step: Step, place: Place, item: Item) -> None:
    if stays_on(step.campaign, place, item):
        step.require(False, f"{place.owner}'s {item.name} is cursed, and stays on until the curse is lifted")


def take_out(step: Step, place: Place, line: int, count: int = 1) -> Item:
    taken, items = pieces_of(step.campaign, place, line, count), place.items(step.campaign)
    item = items[line]
    left = [replace(item, count=item.count - count)] if count < item.count else []
    store(step, place, (*items[:line], *left, *items[line + 1 :]))
    return taken


def add_money(step: Step, place: Place, amount: Decimal, shown: bool = False) -> None:
    campaign = step.campaign
    known = place.money_shown(campaign) + (amount if shown and place.is_area else 0)
    store(step, place, place.items(campaign), place.money(campaign) + amount, known)


def find(campaign: Campaign, place: Place, name: str) -> tuple[Place, int] | None:
    """Where something of this name is, however deep in an individual's bags."""
    for line, item in enumerate(place.items(campaign)):
        if fold(item.name) == fold(name):
            return place, line
        if item.contents and (found := find(campaign, place.inside(line), name)):
            return found
    return None
