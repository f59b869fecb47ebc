"""Changing a record outside play: an edit, a new name or a deletion, with all that follows from it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace as with_fields
from typing import Any

from msgspec.structs import replace

from . import references, seating
from .campaign import fold
from .equipment import on_offer
from .individuals import body_of
from .places import Place, store
from .records import Area, Category, Individual, Item, MagicItem, Record, Stock
from .refusal import some_of
from .step import Step
from .table import Table
from .values import Value, title_of
from .wounds import pass_away


def pin_area(step: Step, kind: type[Record]) -> None:
    """A table that names no area is in the first. A new name must not move the party."""
    if kind is Area and step.campaign.areas:
        step.change_group(area=step.campaign.area.name)


def revise(step: Step, old: Record, new: Record) -> None:
    """Put an edited record in the place of the old one."""
    if isinstance(old, Individual) and isinstance(new, Individual):
        _revise_individual(step, old, new)
    elif isinstance(old, Category) and isinstance(new, Category):
        _revise_goods(step, old, new)
    elif isinstance(old, Area) and isinstance(new, Area) and old.designed:
        step.put(replace(new, designed=_redesigned(old.designed, old, new)))
    else:
        step.put(new)


def _revise_individual(step: Step, old: Individual, new: Individual) -> None:
    """Taking off a life force item spares him, as it does in play. Wounds that are typed may kill."""
    if new.inventory != old.inventory:
        store(step, Place(old.name), new.inventory)
        return
    step.put(new)
    if body_of(step.campaign, old).alive and not body_of(step.campaign, new).alive:
        pass_away(step, new.name)


def _revise_goods(step: Step, old: Category, new: Category) -> None:
    if len(old.items) != len(new.items):
        _require_goods_unused(step, old, new)
    else:
        for was, now in zip(old.items, new.items, strict=True):
            if was.name != now.name:
                _put_all(step, (new for _, new in references.carry_along(step.campaign, Item, was.name, now.name)))
    step.put(new)


def _redesigned(design: Stock, old: Area, new: Area) -> Stock:
    """An edit to an area that has been played in changes its design too, so that `reset` keeps the edit."""
    changes: dict[str, Any] = {"money": new.money} if new.money != old.money else {}
    for key in "individuals", "items", "exits", "traps":
        before, after = Counter(getattr(old, key)), Counter(getattr(new, key))
        gone = {title_of(line) for line in before - after}
        kept = (line for line in getattr(design, key) if title_of(line) not in gone)
        changes[key] = (*kept, *(after - before).elements())
    return replace(design, **changes)


def _put_all(step: Step, values: Iterable[Value]) -> None:
    changed = list(values)
    for table in changed:
        if isinstance(table, Table):
            step.campaign = with_fields(step.campaign, table=table)
    step.put(*(record for record in changed if isinstance(record, Record)))


def rename(step: Step, record: Record, name: str) -> None:
    """Give a record a new name, and carry it along to everything that refers to it."""
    kind = type(record)
    if name == record.name:
        return
    pin_area(step, kind)
    changes = list(references.carry_along(step.campaign, kind, record.name, name))
    itself = next((changed for holder, changed in changes if holder is record), record)
    others = [changed for holder, changed in changes if holder is not record]
    step.campaign = step.campaign.without(record)
    _put_all(step, [*others, replace(itself, name=name)])
    if kind is MagicItem:
        _relabel_in_store(step, record.name, name)
    step.renamed[kind, fold(name)] = fold(record.name)
    step.tell("renamed", name=record.name, new=name, others=len(others))


def _relabel_in_store(step: Step, old: str, new: str) -> None:
    """A good that bears a magic item's name is that item, and must stay so."""
    for page in step.campaign.shelf(Category):
        goods = tuple(replace(good, name=new) if fold(good.name) == fold(old) else good for good in page.items)
        if goods != page.items:
            step.put(replace(page, items=goods))


def delete(step: Step, record: Record) -> None:
    if isinstance(record, Category):
        _require_goods_unused(step, record, replace(record, items=()))
    else:
        _require_unused(step, type(record), [record.name], apart_from=record)
    if isinstance(record, Individual):
        seating.forget(step, record.name)
    else:
        step.campaign = step.campaign.without(record)


def _require_goods_unused(step: Step, old: Category, new: Category) -> None:
    left = step.campaign.put(new)
    if gone := [good.name for good in old.items if not on_offer(left, good.name)]:
        _require_unused(step, Item, gone, apart_from=old)


def _require_unused(step: Step, kind: type[Value], used: list[str], apart_from: Record) -> None:
    for name, holders in references.users(step.campaign, kind, used).items():
        who = some_of(h.name if isinstance(h, Record) else "the table" for h in holders if h is not apart_from)
        step.require(not who, f"{name} is used by {who}")
