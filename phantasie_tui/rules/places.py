"""Where things can be: on an individual, on an area's floor, or in a container in either."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from msgspec.structs import replace

from . import limits
from .campaign import DEFAULT_AREA, Campaign, fold
from .individuals import MISSILE_TYPES, body_of
from .records import Area, Individual, Item
from .refusal import Refusal
from .step import Step


@dataclass(frozen=True)
class Place:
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

    def items(self, campaign: Campaign) -> tuple[Item, ...]:
        holder = self.holder(campaign)
        if isinstance(holder, Individual):
            return holder.inventory
        return holder.items if isinstance(holder, Area) else holder.contents

    def money(self, campaign: Campaign) -> Decimal:
        return self.holder(campaign).money

    def containers(self, campaign: Campaign) -> Iterator[Place]:
        """The containers within reach: those here, and those inside the open ones."""
        for line, item in enumerate(self.items(campaign)):
            if item.lid:
                yield self.inside(line)
                if item.lid == "open":
                    yield from self.inside(line).containers(campaign)


def floor(campaign: Campaign) -> Place:
    return Place(campaign.area.name, is_area=True)


def store(step: Step, place: Place, items: Sequence[Item], money: Decimal | None = None) -> None:
    """Say what is in a place now."""
    holder = place.holder(step.campaign)
    money = holder.money if money is None else money
    if isinstance(holder, Item):
        change_piece(step, place.outside, place.path[-1], contents=tuple(items), money=money)
    elif isinstance(holder, Area):
        step.change_area(holder, items=tuple(items), money=money)
    else:
        _carry(step, holder, tuple(items), money)


def _carry(step: Step, who: Individual, inventory: tuple[Item, ...], money: Decimal) -> None:
    """Putting on or taking off a life force item neither kills nor revives."""
    was_alive = body_of(step.campaign, who).alive
    maximum = body_of(step.campaign, replace(who, inventory=inventory)).max_life_force
    wounds = min(who.wounds, maximum - 1) if was_alive else max(who.wounds, maximum)
    step.change(who.name, inventory=inventory, money=money, wounds=wounds)


def change_piece(step: Step, place: Place, line: int, /, **fields: Any) -> None:
    """Change one piece of a line. It keeps its place, and the rest of a stack moves to the end."""
    items = list(place.items(step.campaign))
    item = items[line]
    items[line] = replace(item, count=1, **fields)
    if item.count > 1:
        items.append(replace(item, count=item.count - 1, equipped=False))
    store(step, place, items)


def stacked(items: Sequence[Item], new: Item) -> tuple[Item, ...]:
    """Like items stack, and items that differ in any field do not. Missiles join those in hand."""
    for line, item in enumerate(items):
        equipped = item.equipped if new.type in MISSILE_TYPES else new.equipped
        if item.name == new.name and item == replace(new, count=item.count, equipped=equipped):
            return (*items[:line], replace(item, count=item.count + new.count), *items[line + 1 :])
    return (*items, new)


def put_in(step: Step, place: Place, item: Item) -> None:
    if len(place.path) + _depth(item) > limits.CONTAINER_DEPTH:
        raise Refusal(f"Containers go no deeper than the limit of {limits.CONTAINER_DEPTH}")
    store(step, place, stacked(place.items(step.campaign), replace(item, equipped=False)))


def _depth(item: Item) -> int:
    return 1 + max(map(_depth, item.contents)) if item.contents else 0


def pieces_of(campaign: Campaign, place: Place, line: int, count: int) -> Item:
    """Some of a line, as they would be once taken out."""
    item = place.items(campaign)[line]
    if count > item.count:
        raise Refusal(f"{place.holder(campaign).name} has only {item.count} {item.name}, not {count}")
    return replace(item, count=count, equipped=False)


def take_out(step: Step, place: Place, line: int, count: int = 1) -> Item:
    taken, items = pieces_of(step.campaign, place, line, count), place.items(step.campaign)
    item = items[line]
    left = [replace(item, count=item.count - count)] if count < item.count else []
    store(step, place, (*items[:line], *left, *items[line + 1 :]))
    return taken


def add_money(step: Step, place: Place, amount: Decimal) -> None:
    store(step, place, place.items(step.campaign), place.money(step.campaign) + amount)


def find(campaign: Campaign, place: Place, name: str) -> tuple[Place, int] | None:
    """Where something of this name is, however deep in his bags."""
    for line, item in enumerate(place.items(campaign)):
        if fold(item.name) == fold(name):
            return place, line
        if item.contents and (found := find(campaign, place.inside(line), name)):
            return found
    return None
