"""What differs between two campaigns: life force, deaths, goods, experience, and the rest."""

from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal

from ..rules.campaign import KIND_OF, Campaign
from ..rules.individuals import body_of
from ..rules.quantities import plain_number
from ..rules.records import Area, Individual, Item
from ..rules.shelf import fold
from . import wording

_MOST_LINES = 40
_MOST_NAMED = 6


def between(old: Campaign, new: Campaign) -> list[str]:
    lines = list(_lines(old, new))
    return (
        lines if len(lines) <= _MOST_LINES else [*lines[:_MOST_LINES], f"And {len(lines) - _MOST_LINES} more changes."]
    )


def _lines(old: Campaign, new: Campaign) -> Iterator[str]:
    keys = {*new.individuals.touched_since(old.individuals), *old.seated_anywhere, *new.seated_anywhere}
    for key in sorted(keys & old.individuals.by_key.keys() & new.individuals.by_key.keys()):
        if found := list(_of_individual(old, new, key)):
            yield f"{new.individuals[key].name}: {'; '.join(found)}."
    for kind, shelf in new.shelves.items():
        for was, now in shelf.changes_since(old.shelves[kind]):
            if not (was and now):
                yield from (
                    f"The {KIND_OF[kind]} {one.name} is {'gone' if was else 'there'}." for one in (was, now) if one
                )
            elif kind is Area and (found := list(_of_goods(was.items, now.items, was.money, now.money))):
                yield f"The floor of {now.name}: {'; '.join(found)}."
            elif kind not in (Area, Individual):
                yield f"The {KIND_OF[kind]} {now.name} changes."
    if old.area.name != new.area.name:
        yield f"The party is in {new.area.name}, not {old.area.name}."
    elif old.table.here.fighting != new.table.here.fighting:
        yield "The fight goes on." if new.table.here.fighting else "The fight is over."
    if old.table.clock != new.table.clock:
        later = new.table.clock - old.table.clock
        yield f"The clock goes {'on' if later > 0 else 'back'} by {wording.time(abs(later))}."
    if old.settings.rules != new.settings.rules:
        yield "The house rules change."


def _of_individual(old: Campaign, new: Campaign, key: str) -> Iterator[str]:
    was, now = body_of(old, key), body_of(new, key)
    if was.alive != now.alive:
        yield "lives after all" if now.alive else "dies"
    if was.life_force != now.life_force:
        yield f"life force {was.life_force} → {now.life_force}"
    before, after = was.individual, now.individual
    if spent := after.spell_points_spent - before.spell_points_spent:
        yield f"spell points {-spent:+}"
    if before.experience != after.experience:
        yield f"experience {before.experience} → {after.experience}"
    if before.levels != after.levels:
        yield "levels change"
    yield from _of_goods(before.inventory, after.inventory, before.money, after.money)
    had, has = ({timer.name for timer in each.timers_on(key)} for each in (old, new))
    yield from _named(("now under", has - had), ("no longer under", had - has))
    if (key in old.seated_anywhere) != (key in new.seated_anywhere):
        yield "is at the table" if key in new.seated_anywhere else "leaves the table"
    seats = old.seat(key), new.seat(key)
    if seats[0] and seats[1] and seats[1].at and fold(seats[0].at) != fold(seats[1].at):
        yield f"stands at {seats[1].at}"


def _of_goods(had: Iterable[Item], has: Iterable[Item], old_money: Decimal, new_money: Decimal) -> Iterator[str]:
    if old_money != new_money:
        yield f"money {plain_number(old_money)} → {plain_number(new_money)}"
    before, after = _counted(had), _counted(has)
    yield from _named(
        *(
            (verb, [name if count == 1 else f"{count} {name}" for name, count in counts.items()])
            for verb, counts in (("gains", after - before), ("loses", before - after))
        )
    )


def _counted(items: Iterable[Item]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for item in items:
        charges = "" if item.charges is None else f" ({wording.number_of(item.charges, 'charge')})"
        counts[item.name + charges] += item.count
        counts.update(_counted(item.contents))
    return counts


def _named(*groups: tuple[str, Iterable[str]]) -> Iterator[str]:
    return (f"{verb} {wording.series(sorted(names), _MOST_NAMED)}" for verb, names in groups if names)
