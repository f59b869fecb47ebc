"""Where one record names another. One table serves renaming, "who uses this?" and the check for dangling names."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from .campaign import Campaign, fold
from .equipment import counted, on_offer
from .records import (
    Ability,
    Area,
    Exit,
    Individual,
    Item,
    MagicItem,
    Record,
    Role,
    Species,
    Spell,
    Stock,
    Trap,
    Wanderer,
)
from .table import Bounty, Group, Seat, Table, Tally, Timer
from .values import Value

V = TypeVar("V", bound=Value)


class Link(NamedTuple):
    to: tuple[type[Value], ...]  # Item stands for a good in the store
    counted: bool = False  # may end in " x3"
    weak: bool = False  # follows a new name, but may dangle and keeps nothing from being deleted


_SPELL = Link((Spell,))
_SOMEONE = Link((Individual, Species), counted=True)
_GOODS = Link((MagicItem, Item), counted=True)
_MENTIONED = Link((Individual,), weak=True)

LINKS: dict[type[Value], dict[str, Link]] = {
    Ability: {"spell": _SPELL},
    Area: {"individuals": _SOMEONE},
    Bounty: {"name": _MENTIONED},
    Exit: {"to": Link((Area,)), "key": Link((MagicItem,), weak=True)},
    Group: {"area": Link((Area,)), "up": _MENTIONED},
    Individual: {
        "name": _MENTIONED,
        "species": Link((Species,)),
        "spells": _SPELL,
        "copy_of": Link((Individual, Species), weak=True),
    },
    Item: {"magic_item": Link((MagicItem,)), "key": Link((MagicItem,), weak=True)},
    MagicItem: {"spells": _SPELL},
    Role: {"spells": Link((Spell,), weak=True), "equipment": _GOODS._replace(weak=True)},
    Seat: {"name": Link((Individual,)), "target": _MENTIONED},
    Species: {"spells": _SPELL, "equipment": _GOODS},
    Spell: {"ends": Link((Spell,), weak=True)},
    Stock: {"individuals": _SOMEONE._replace(weak=True)},
    Tally: {"name": _MENTIONED},
    Timer: {"targets": _MENTIONED, "area": Link((Area,), weak=True), "name": Link((Spell,), weak=True)},
    Trap: {"spell": _SPELL},
    Wanderer: {"who": _SOMEONE},
}


class Reference(NamedTuple):
    path: str
    link: Link
    name: str
    found: type[Value] | None  # what the name stands for now


def _resolve(campaign: Campaign, path: str, link: Link, text: str) -> Reference:
    name = text
    for name in text, counted(text)[0] if link.counted else text:
        for kind in link.to:
            if name in campaign.shelves[kind] if issubclass(kind, Record) else on_offer(campaign, name):
                return Reference(path, link, name, kind)
    return Reference(path, link, name, None)


def _rewrite(campaign: Campaign, value: V, rename: Callable[[Reference], str], at: str = "") -> V:
    links = LINKS.get(type(value), {})
    if isinstance(value, Timer) and value.kind != "spell":  # an event or an ability may share a spell's name
        links = {field: link for field, link in links.items() if field != "name"}
    changes: dict[str, Any] = {}

    def visit(field: str, path: str, part: object) -> object:
        if isinstance(part, Value):
            return _rewrite(campaign, part, rename, path + ".")
        if isinstance(part, tuple):
            return tuple(visit(field, f"{path}.{n}", element) for n, element in enumerate(part, 1))
        if isinstance(part, str) and field in links:
            reference = _resolve(campaign, path, links[field], part) if part else None
            return rename(reference) + part[len(reference.name) :] if reference else part
        return part

    for field in value.__struct_fields__:
        old = getattr(value, field)
        if old and (field in links or isinstance(old, tuple | Stock | Group)):
            new = visit(field, at + field, old)
            if new != old:
                changes[field] = new
    if isinstance(value, Item) and "magic_item" in changes and value.name == value.magic_item:
        changes["name"] = changes["magic_item"]  # a copy that was never given a name of its own
    return replace(value, **changes) if changes else value


def references_in(campaign: Campaign, value: Value) -> list[Reference]:
    found: list[Reference] = []

    def note(reference: Reference) -> str:
        found.append(reference)
        return reference.name

    _rewrite(campaign, value, note)
    return found


def _holders(campaign: Campaign) -> Iterator[Record | Table]:
    for shelf in campaign.shelves.values():
        yield from shelf
    yield campaign.table


def users(campaign: Campaign, kind: type[Value], names: Iterable[str]) -> dict[str, list[Record | Table]]:
    """Who needs each of these names, if anyone does."""
    wanted = {fold(name): name for name in names}
    found: dict[str, list[Record | Table]] = {}
    for holder in _holders(campaign):
        needed = {fold(r.name) for r in references_in(campaign, holder) if r.found is kind and not r.link.weak}
        for key in needed & wanted.keys():
            found.setdefault(wanted[key], []).append(holder)
    return found


def carry_along(campaign: Campaign, kind: type[Value], old: str, new: str) -> Iterator[tuple[Value, Value]]:
    """Each record (or the table) that names `old`, and the same with `new` in its place."""

    def rename(reference: Reference) -> str:
        return new if reference.found is kind and fold(reference.name) == fold(old) else reference.name

    for holder in _holders(campaign):
        if (changed := _rewrite(campaign, holder, rename)) is not holder:
            yield holder, changed
