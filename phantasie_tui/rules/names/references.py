"""Where one record names another. One list serves renaming, "who uses this?" and the check for dangling names."""

import dataclasses
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

import msgspec

from ..bookkeeping.before_play import as_written
from ..bookkeeping.equipment import counted, on_offer
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.random_table_rows import between_commas, random_tables_in
from ..model.records import (
    Ability,
    Area,
    AreaState,
    Category,
    Exit,
    Handed,
    Individual,
    IndividualState,
    Item,
    MagicItem,
    Modifier,
    RandomTable,
    Record,
    Role,
    Shop,
    Species,
    Spell,
    Station,
    TableRow,
    Trap,
    Wanderer,
)
from ..model.shelf import fold
from ..model.table import (
    Bounty,
    Carried,
    Drawn,
    Group,
    Haul,
    Journey,
    Left,
    Missed,
    Plunder,
    Seat,
    Stranger,
    Table,
    Tally,
    Timer,
)
from ..model.values import Value

V = TypeVar("V", bound=Value)


class NameLink(NamedTuple):
    to: tuple[type[Value], ...]  # Item stands for a good in the store
    counted: bool = False  # may end in " x3"
    label: bool = False  # a thing's own name, which is that of the good that it once was
    weak: bool = False  # follows a new name, but may dangle and keeps nothing from being deleted
    within: Callable[[str], Iterable[tuple[int, str]]] | None = None  # finds the names in a longer text


_SPELL = NameLink((Spell,))
_SOMEONE = NameLink((Individual, Species), counted=True)
_GOODS = NameLink((MagicItem, Item), counted=True)
_TABLE = NameLink((RandomTable,))
_MENTIONED = NameLink((Individual,), weak=True)
_THING = NameLink((MagicItem, Item), weak=True)  # which need not be in the store

LINKS: dict[type[Value], dict[str, NameLink]] = {
    Ability: {"spell": _SPELL},
    Area: {"treasure": _TABLE, "individuals": _SOMEONE},
    AreaState: {"individuals": _SOMEONE._replace(weak=True)},
    Bounty: {"name": _MENTIONED},
    Carried: {"name": _MENTIONED, "by": _MENTIONED},
    Drawn: {"who": _SOMEONE._replace(weak=True), "items": _GOODS._replace(weak=True)},
    Exit: {"to": NameLink((Area,)), "needs": _THING, "key": _THING},
    Group: {"area": NameLink((Area,)), "up": _MENTIONED, "fled": _MENTIONED},
    Handed: {"to": _MENTIONED},
    Haul: {"item": _THING},
    Individual: {
        "name": _MENTIONED,
        "species": NameLink((Species,)),
        "spells": _SPELL,
        "copy_of": NameLink((Individual, Species), counted=True, weak=True),
    },
    Item: {
        "name": NameLink((Item,), label=True, weak=True),
        "magic_item": NameLink((MagicItem,)),
        "key": _THING,
        "fuel": _THING,
        "spell": _SPELL,
    },
    Left: {"area": NameLink((Area,), weak=True), "who": _MENTIONED, "inside": _THING, "item": _THING},
    MagicItem: {"spells": _SPELL},
    Modifier: {"name": NameLink((Spell,), weak=True)},
    Missed: {"area": NameLink((Area,), weak=True)},
    Plunder: {"area": NameLink((Area,), weak=True)},
    Role: {
        "spells": NameLink((Spell,), weak=True),
        "equipment": _GOODS._replace(weak=True),
        "starting_kit": _GOODS._replace(weak=True),
    },
    Seat: {"name": NameLink((Individual,)), "target": _MENTIONED},
    Shop: {"sells": NameLink((Category, MagicItem, Item))},
    Journey: {"behind": _SOMEONE._replace(weak=True)},
    Species: {"spells": _SPELL, "equipment": _GOODS, "treasure": _TABLE},
    Spell: {"ends": NameLink((Spell,), weak=True)},
    Station: {"name": NameLink((Individual, Species), weak=True)},
    Stranger: {"species": NameLink((Species,), weak=True)},
    Table: {"drawn_from": _TABLE._replace(weak=True), "trusted": _MENTIONED, "absent": _MENTIONED},
    TableRow: {
        "text": _TABLE._replace(counted=True, within=random_tables_in),
        "who": _SOMEONE._replace(within=between_commas),
        "items": _GOODS,
    },
    Tally: {"name": _MENTIONED},
    Timer: {
        "targets": _MENTIONED,
        "holder": _MENTIONED,
        "spared": _MENTIONED,
        "area": NameLink((Area,), weak=True),
        "name": NameLink((Spell,), weak=True),
    },
    Trap: {"spell": _SPELL},
    Wanderer: {"who": _SOMEONE, "table": _TABLE},
}


_HOLDS_LINKS = (tuple, Shop, Journey, AreaState, IndividualState, Group, Drawn)


class Reference(NamedTuple):
    path: str
    link: NameLink
    name: str
    found: type[Value] | None  # what the name stands for now


def someone_called(campaign: Campaign, name: str, several: bool) -> Individual | Species | None:
    """Return whom an area means by a name. An individual beats a species, unless copies of a namesake are meant."""
    who = campaign.individuals.get(name)
    if who is None or (several and (who.namesake or who.player)):
        return campaign.species.get(name) or who
    return who


def _exists(campaign: Campaign, kind: type[Value], name: str) -> bool:
    """Return whether there is such a record or good. One whose file is broken exists."""
    if issubclass(kind, Record):
        return name in campaign.shelves[kind] or campaign.shelves[kind].broken_file_of(name) is not None
    return bool(on_offer(campaign, name)) or any(page.may_mention(name) for page in campaign.shelf(Category).broken)


def _resolve(campaign: Campaign, path: str, link: NameLink, text: str, several: bool) -> Reference:
    if link.label:
        return Reference(path, link, text, None)
    name = text
    for name in text, counted(text)[0] if link.counted else text:
        if link.to == _SOMEONE.to and (someone := someone_called(campaign, name, several or name != text)):
            return Reference(path, link, name, type(someone))
        for kind in link.to:
            if _exists(campaign, kind, name):
                return Reference(path, link, name, kind)
    return Reference(path, link, name, None)


def _rewrite(campaign: Campaign, value: V, rename: Callable[[Reference], str], at: str = "") -> V:
    links = LINKS.get(type(value), {})
    if isinstance(value, Timer) and value.kind != "spell":  # an event or an ability may share a spell's name
        links = {field: link for field, link in links.items() if field != "name"}
    if isinstance(value, Timer) and value.kind == "light":
        links = links | {"name": LINKS[Item]["name"]}
    changes: dict[str, Any] = {}

    def visit(field: str, path: str, part: object) -> object:
        if isinstance(part, Value):
            return _rewrite(campaign, part, rename, path + ".")
        if isinstance(part, tuple):
            return tuple(visit(field, f"{path}.{n}", element) for n, element in enumerate(part, 1))
        if isinstance(part, str) and field in links and links[field].within:
            return _rewrite_within(campaign, path, links[field], part, rename)
        if isinstance(part, str) and field in links:
            of_copies = field == "copy_of" or isinstance(value, Station)
            reference = _resolve(campaign, path, links[field], part, of_copies) if part else None
            return rename(reference) + part[len(reference.name) :] if reference else part
        return part

    for field in value.__struct_fields__:
        old = getattr(value, field)
        if old and (field in links or isinstance(old, _HOLDS_LINKS)):
            new = visit(field, at + field, old)
            if new != old:
                changes[field] = new
    if isinstance(value, Item) and "magic_item" in changes and value.name == value.magic_item:
        changes["name"] = changes["magic_item"]  # a copy that was never given a name of its own
    return replace(value, **changes) if changes else value


def _rewrite_within(
    campaign: Campaign, path: str, link: NameLink, text: str, rename: Callable[[Reference], str]
) -> str:
    assert link.within
    is_one_name = link.within is between_commas and _resolve(campaign, path, link, text, False).found
    pieces, done = [], 0
    for start, entry in [(0, text)] if is_one_name else link.within(text):
        reference = _resolve(campaign, path, link, entry, False)
        pieces += [text[done:start], rename(reference)]
        done = start + len(reference.name)
    return "".join(pieces) + text[done:]


def references_in(campaign: Campaign, value: Value) -> list[Reference]:
    found: list[Reference] = []

    def note(reference: Reference) -> str:
        found.append(reference)
        return reference.name

    _rewrite(campaign.unguarded(), value, note)
    return [reference for reference in found if not reference.link.label]


def holders(campaign: Campaign, mentioning: Iterable[str] = ()) -> Iterator[Record | Table]:
    """Yield all that can hold a reference. A broken file that may mention one of the names is refused."""
    for shelf in campaign.shelves.values():
        for name in mentioning:
            shelf.require_whole(name)
        yield from shelf
    yield campaign.table


def _may_name(names: Iterable[str]) -> Callable[[Record | Table], bool]:
    """Return a test for whether any of the names is anywhere in a record. It is far quicker than its references."""

    def spelt(value: object) -> str:
        return unicodedata.normalize("NFC", msgspec.json.encode(value).decode()).casefold()

    sought = re.compile("|".join(f"{re.escape(spelt(name)[1:-1])}(?![a-z])" for name in names))  # a Rat is no ratio
    return lambda holder: bool(sought.search(spelt(holder)))


def users(campaign: Campaign, kind: type[Value], names: Iterable[str]) -> dict[str, list[Record | Table]]:
    """Return who needs each of these names, if anyone does. An area needs what its written version names, too."""
    wanted = {fold(name): name for name in names}
    found: dict[str, list[Record | Table]] = {}
    may_name = _may_name(wanted.values())
    for holder in holders(campaign, wanted):
        if not may_name(holder):  # an area's written version is made of what the area holds
            continue
        references = references_in(campaign, holder)
        if isinstance(holder, Area) and holder.before_play:
            references += references_in(campaign, as_written(campaign, holder))
        needed = {fold(r.name) for r in references if r.found is kind and not r.link.weak}
        for key in needed & wanted.keys():
            found.setdefault(wanted[key], []).append(holder)
    return found


def carry_along(campaign: Campaign, kind: type[Value], old: str, new: str) -> Iterator[tuple[Value, Value]]:
    """Yield each record (or the table) that names `old`, and the same with `new` in its place."""
    may_name = _may_name([old])
    for holder in holders(campaign, [old]):
        if may_name(holder) and (changed := with_new_name(campaign, holder, kind, old, new)) is not holder:
            yield holder, changed


def with_new_name(campaign: Campaign, holder: V, kind: type[Value], old: str, new: str) -> V:
    def rename(reference: Reference) -> str:
        found = reference.found or (Item if Item in reference.link.to else None)
        return new if found is kind and fold(reference.name) == fold(old) else reference.name

    return _rewrite(campaign.unguarded(), holder, rename)


def guarded(campaign: Campaign) -> Campaign:
    """Return the campaign as commands get it, which refuses whatever needs a broken file."""
    if not campaign.has_broken_records:
        return campaign
    shelves = dict(campaign.shelves)
    for kind, shelf in campaign.shelves.items():
        if shelf.broken:
            suspects = () if all(file.names for file in shelf.broken) else _not_found(campaign, kind)
            broken = tuple(file if file.names else file._replace(suspects=suspects) for file in shelf.broken)
            shelves[kind] = shelf.with_guard(True, broken)
    return dataclasses.replace(campaign, shelves=shelves)


def _not_found(campaign: Campaign, kind: type[Record]) -> tuple[str, ...]:
    references = (reference for holder in holders(campaign) for reference in references_in(campaign, holder))
    return tuple({r.name: None for r in references if r.found is None and kind in r.link.to and not r.link.weak})
