"""What differs between two campaigns: life force, deaths, goods, experience, and the rest."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal

from msgspec.structs import replace

from ..rules.figures.bodies import body_of
from ..rules.model.campaign import KIND_OF, Campaign
from ..rules.model.exits import reachable, spelled_out
from ..rules.model.quantities import plain_number
from ..rules.model.records import Area, Individual, Item, Record
from ..rules.model.shelf import Key, fold, key_of
from . import wording

Pair = tuple[Record | None, Record | None]
_MOST_LINES = 40
_MOST_NAMED = 6


def between(old: Campaign, new: Campaign, becomes: Mapping[Key, str]) -> list[str]:
    """`becomes` has the new name of each old record that does not keep its own, or "" if it is gone."""
    lines = list(_lines(old, new, becomes))
    return (
        lines if len(lines) <= _MOST_LINES else [*lines[:_MOST_LINES], f"And {len(lines) - _MOST_LINES} more changes."]
    )


def _pairs(old: Campaign, new: Campaign, kind: type[Record], becomes: Mapping[Key, str]) -> Iterator[Pair]:
    """Yield the records that may differ, each as it was and as it is."""
    then, now = old.shelves[kind], new.shelves[kind]
    names = {key: fold(name) for (of, key), name in becomes.items() if of is kind}
    seated = [*old.seated_anywhere, *new.seated_anywhere] if kind is Individual else []
    for key in sorted({*now.touched_since(then), *names, *seated}):
        if key in then.by_key:
            yield then.by_key[key], now.by_key.get(names.get(key, key))
        if key in now.by_key and key not in names.values() and (key in names or key not in then.by_key):
            yield None, now.by_key[key]


def _lines(old: Campaign, new: Campaign, becomes: Mapping[Key, str]) -> Iterator[str]:
    for kind in sorted(new.shelves, key=lambda kind: kind is not Individual):
        for was, now in _pairs(old, new, kind, becomes):
            if was and now:
                yield from _of_record(old, new, was, now)
            elif one := was or now:
                yield f"The {KIND_OF[kind]} {one.name} is {'gone' if was else 'there'}."
    yield from _of_ways(old, new, becomes)
    if becomes.get(key_of(old.area), old.area.name) != new.area.name:
        yield f"The party is in {new.area.name}, not {old.area.name}."
    elif old.table.here.fighting != new.table.here.fighting:
        yield "The fight goes on." if new.table.here.fighting else "The fight is over."
    if old.table.clock != new.table.clock:
        later = new.table.clock - old.table.clock
        yield f"The clock goes {'on' if later > 0 else 'back'} by {wording.time(abs(later))}."
    if old.settings.rules != new.settings.rules:
        yield "The house rules change."


def _of_ways(old: Campaign, new: Campaign, becomes: Mapping[Key, str]) -> Iterator[str]:
    """Name the exits that are gone between places that remain, and the places that the party is cut off from."""

    def remains(name: str) -> Area | None:
        return new.areas.by_key.get(fold(becomes.get((Area, fold(name)), name)))

    has_lost_a_way = False
    for was, now in _pairs(old, new, Area, becomes):
        ways = {(spelled_out(each.direction), fold(each.to)) for each in now.exits} if isinstance(now, Area) else ()
        for exit in was.exits if isinstance(was, Area) else ():
            direction, end = spelled_out(exit.direction), remains(exit.to)
            if not (end and (direction, fold(end.name)) in ways):
                has_lost_a_way = True
                if now and end:
                    yield f"The way {direction} from {now.name} to {end.name} is gone."
    if has_lost_a_way and not (old.has_broken_records or new.has_broken_records):
        before = reachable(old.areas, [area for area in old.areas if remains(area.name) is new.area])
        after = reachable(new.areas, [new.area])
        if cut_off := sorted(area.name for area in map(remains, before) if area and fold(area.name) not in after):
            yield f"No way leads from {new.area.name} to {wording.series(cut_off, _MOST_NAMED)} any more."


def _of_record(old: Campaign, new: Campaign, was: Record, now: Record) -> Iterator[str]:
    if was.name != now.name:
        yield f"{was.name} is now called {now.name}."
    if isinstance(was, Individual):
        if found := list(_of_individual(old, new, fold(was.name), fold(now.name))):
            yield f"{now.name}: {'; '.join(found)}."
    elif isinstance(was, Area) and isinstance(now, Area):
        if found := list(_of_goods(was.items, now.items, was.money, now.money)):
            yield f"The floor of {now.name}: {'; '.join(found)}."
    elif replace(was, name=now.name) != now:
        yield f"The {KIND_OF[type(now)]} {now.name} changes."


def _of_individual(old: Campaign, new: Campaign, old_key: str, key: str) -> Iterator[str]:
    was, now = body_of(old, old_key), body_of(new, key)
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
    had, has = ({timer.name for timer in timers} for timers in (old.timers_on(old_key), new.timers_on(key)))
    yield from _named(("now under", has - had), ("no longer under", had - has))
    if (old_key in old.seated_anywhere) != (key in new.seated_anywhere):
        yield "is at the table" if key in new.seated_anywhere else "leaves the table"
    seats = old.seat(old_key), new.seat(key)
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
