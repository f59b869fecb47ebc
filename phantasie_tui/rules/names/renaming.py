"""New names: carrying one along to all that uses the old, and keeping it from capturing what means another."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from .. import events
from ..bookkeeping import before_play
from ..bookkeeping.equipment import counted, on_offer
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.exits import spelled_out, way_back
from ..model.random_table_rows import between_commas, can_be_called
from ..model.records import (
    Ability,
    Area,
    AreaState,
    Category,
    Exit,
    Individual,
    Item,
    MagicItem,
    RandomTable,
    Record,
    Role,
    Species,
    Weather,
)
from ..model.refusal import some_of
from ..model.shelf import fold
from ..model.table import Group, Table
from ..model.values import Value
from ..step import Step
from . import prose, references


def pin_area(step: Step, kind: type[Record]) -> None:
    """Name the current area in the table. One that names none is in the first, which a new name must not change."""
    if kind is Area and step.campaign.areas:
        step.change_group(area=step.campaign.area.name)


def rename(step: Step, record: Record, name: str, shipped: Iterable[Role] = ()) -> None:
    """Give a record a new name, and carry it along to everything that refers to it."""
    kind = type(record)
    if name == record.name:
        return
    pin_area(step, kind)
    if kind is Species and name in step.campaign.individuals:
        require_unused(step, Species, [record.name], f", where {name} would mean the individual")
    if kind is MagicItem and fold(name) != fold(record.name):
        require_no_good_is_taken_over(step, name)
    if kind is Individual and name in step.campaign.species and fold(name) != fold(record.name):
        _make_way_for_a_namesake(step, record.name, name)
    if kind is Individual and fold(name) != fold(record.name):
        _require_no_crowd_is_taken_over(step, name)
    if kind is RandomTable and not can_be_called(name):
        require_unused(step, kind, [record.name], f", and in braces {name} would not read as a name")
    record = prose.follow_new_name(step, record, name)
    changes = dict(references.carry_along(step.campaign, kind, record.name, name))
    itself = cast(Record, changes.pop(record, record))
    others = [*changes.values(), *_roles_to_adopt(step.campaign, shipped, kind, record.name, name)]
    step.campaign = step.campaign.without(record)
    if isinstance(itself, Individual):
        itself = replace(itself, namesake=name in step.campaign.species)
    _put_all(step, [*others, replace(itself, name=name)])
    if kind is MagicItem:
        _relabel_in_store(step, record.name, name)
    step.renamed[kind, fold(name)] = fold(record.name)
    step.tell(events.Renamed(record.name, name, len(others)))


def _put_all(step: Step, values: Iterable[Value]) -> None:
    changed = list(values)
    for table in changed:
        if isinstance(table, Table):
            step.campaign = dataclasses.replace(step.campaign, table=table)
    step.put(*(record for record in changed if isinstance(record, Record)))


def _roles_to_adopt(
    campaign: Campaign, shipped: Iterable[Role], kind: type[Value], old: str, new: str
) -> Iterator[Role]:
    """Yield the shipped roles that use the old name, changed.

    A role that ships with the program cannot be changed, so the campaign gets its own.
    """
    for role in shipped:
        changed = references.with_new_name(campaign, role, kind, old, new)
        if changed is not role and role.name not in campaign.shelf(Role):
            yield changed


def _relabel_in_store(step: Step, old: str, new: str) -> None:
    """Rename a magic item's goods. A good that bears a magic item's name is that item, and must stay so."""
    for page in step.campaign.shelf(Category):
        goods = tuple(replace(good, name=new) if fold(good.name) == fold(old) else good for good in page.items)
        if goods != page.items:
            step.put(replace(page, items=goods))


def require_unused(step: Step, kind: type[Value], names: list[str], why: str = "", but: Record | None = None) -> None:
    for name, holders in references.users(step.campaign, kind, names).items():
        who = some_of(h.name if isinstance(h, Record) else "the table" for h in holders if h is not but)
        step.require(not who, f"{name} is used by {who}{why}")


def require_no_good_is_taken_over(step: Step, magic_item: str) -> None:
    if on_offer(step.campaign, magic_item):
        require_unused(step, Item, [magic_item], ", and a magic item of that name would take its place")


def keep_apart_from_species(step: Step, newcomer: Individual) -> None:
    """Keep a new individual out of the place of a species that areas already list under his name."""
    _require_no_crowd_is_taken_over(step, newcomer.name)
    species = step.start.species.get(newcomer.name)
    if species and references.users(step.start, Species, [species.name]):
        step.put(replace(newcomer, namesake=True))
        _count_the_species(step, species)


def _require_no_crowd_is_taken_over(step: Step, name: str) -> None:
    """Require that no area or random table says `Rat x2` already, for that would come to mean one individual."""
    stem, count = counted(name)
    if count and references.someone_called(step.start, stem, several=True):
        is_listed = fold(name) in map(fold, _entries(step.start))
        step.require(not is_listed, f"Where an area lists {name}, that means several of {stem}")


def _entries(campaign: Campaign) -> Iterator[str]:
    """Yield whatever individual or species the areas list, now or as written, or the random tables do."""
    for area in campaign.areas:
        yield from (
            *area.individuals,
            *before_play.as_written(campaign, area).individuals,
            *(w.who for w in area.wanderers),
        )
    for table in campaign.shelf(RandomTable):
        yield from (entry for row in table.rows for _, entry in between_commas(row.who))


def _make_way_for_a_namesake(step: Step, old: str, new: str) -> None:
    copied = any(fold(name) == fold(old) and count for name, count in map(counted, _entries(step.campaign)))
    step.require(not copied, f"An area lists copies of {old}, and as {new} they would be of that species instead")
    _count_the_species(step, step.campaign.species[new])


def _count_the_species(step: Step, species: Species) -> None:
    """Write "Wolf" as "Wolf x1" in every area, since without a count it would mean the individual."""
    step.campaign.areas.require_whole(mentioning=species.name)
    for area in step.start.areas:
        if (counting := _counted_in_area(step.campaign.areas[area.name], species)) != area:
            step.put(counting)
    for table in step.start.shelf(RandomTable):
        if (counted_in := _counted_in_rows(step.campaign.shelf(RandomTable)[table.name], species)) != table:
            step.put(counted_in)


def _with_a_count(entry: str, species: Species) -> str:
    return f"{entry} x1" if fold(entry) == fold(species.name) else entry


def _counted_in_rows(table: RandomTable, species: Species) -> RandomTable:
    def pinned(who: str) -> str:
        entries = [entry for _, entry in between_commas(who)]
        counting = [_with_a_count(entry, species) for entry in entries]
        return who if counting == entries else ", ".join(counting)

    return replace(table, rows=tuple(replace(row, who=pinned(row.who)) for row in table.rows))


def _counted_in_area(area: Area, species: Species) -> Area:
    def pinned(entry: str) -> str:
        return _with_a_count(entry, species)

    def in_state(state: AreaState | None) -> AreaState | None:
        return (
            replace(state, individuals=tuple(map(pinned, state.individuals))) if state and state.individuals else state
        )

    area = replace(area, before_play=in_state(area.before_play), after_play=in_state(area.after_play))
    wanderers = tuple(replace(row, who=pinned(row.who)) for row in area.wanderers)
    return replace(area, individuals=tuple(map(pinned, area.individuals)), wanderers=wanderers)


def follow_line(step: Step, record: Record, old: Value, new: Value, shipped: Iterable[Role] = ()) -> None:
    """Carry along the new name of a line of `record`, which has been stored: a good, a key, an exit and so on."""
    if isinstance(old, Item) and isinstance(new, Item) and old.name != new.name:
        _follow_thing(step, old.name, new.name, isinstance(record, Category), shipped)
    elif isinstance(old, Weather) and isinstance(new, Weather) and isinstance(record, Area):
        if fold(record.weather_now) == fold(old.name):
            written = before_play.as_written(step.campaign, record)
            written = replace(written, weather_now=new.name) if written.weather_now == old.name else written
            before_play.keep(step, written, replace(record, weather_now=new.name))
    elif isinstance(old, Exit) and isinstance(new, Exit):
        _follow_direction(step, record.name, spelled_out(old.direction), spelled_out(new.direction))
        _follow_direction(step, new.to, way_back(old), way_back(new))
    elif isinstance(old, Ability) and isinstance(new, Ability):
        _follow_ability(step, record, old.name, new.name)


def _follow_thing(step: Step, old: str, new: str, is_a_good: bool, shipped: Iterable[Role]) -> None:
    """Carry an item's new name along.

    A good takes along all that was bought of it. Any other thing takes its locks along, if it was the only one.
    """
    campaign = step.campaign
    if fold(old) != fold(new) and (on_offer(campaign, old) or (not is_a_good and _any_item_is_called(campaign, old))):
        return
    changed = [holder for _, holder in references.carry_along(campaign, Item, old, new)]
    changed += _roles_to_adopt(campaign, shipped if is_a_good else (), Item, old, new)
    _put_all(step, changed)
    if changed:
        step.tell(events.Renamed(old, new, len(changed)))


def _any_item_is_called(campaign: Campaign, name: str) -> bool:
    def among(items: Sequence[Item]) -> bool:
        return any(fold(item.name) == fold(name) or among(item.contents) for item in items)

    return any(among(who.inventory) for who in campaign.individuals) or any(among(a.items) for a in campaign.areas)


def _follow_direction(step: Step, name: str, old: str, new: str) -> None:
    area = step.campaign.areas.get(name) if old != new else None
    if area is None:
        return

    def followed(direction: str) -> str:
        return new if fold(spelled_out(direction)) == fold(old) else direction

    def in_group(group: Group) -> Group:
        journey = replace(group.journey, direction=followed(group.journey.direction)) if group.journey else None
        return replace(group, journey=journey, came_by=followed(group.came_by))

    step.put(replace(area, weather=tuple(replace(w, closes=tuple(map(followed, w.closes))) for w in area.weather)))
    here, *elsewhere = (in_group(group) if fold(group.area) == fold(name) else group for group in step.campaign.groups)
    step.change_table(here=here, elsewhere=tuple(elsewhere))


def _follow_ability(step: Step, owner: Record, old: str, new: str) -> None:
    def is_his(name: str) -> bool:
        who = step.campaign.individuals.get(name)
        return who is not None and fold(owner.name) == fold(who.species if isinstance(owner, Species) else who.name)

    timers = (
        replace(timer, name=new)
        if (timer.kind, timer.name) == ("recharge", old) and any(map(is_his, timer.targets))
        else timer
        for timer in step.table.timers
    )
    step.change_table(timers=tuple(timers))
