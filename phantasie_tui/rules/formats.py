"""Which format a campaign needs. It stays in format 1 until a step writes what an older release would misread."""

from functools import cache

from msgspec import Struct
from msgspec.structs import fields

from .campaign import Campaign
from .records import (
    Ability,
    Area,
    Entry,
    Exit,
    Individual,
    Item,
    MagicItem,
    RandomTable,
    Role,
    Species,
    Spell,
    Trap,
    Wanderer,
)
from .table import FORMAT, Group, Seat, Table, Timer

# The last field that each struct had in format 1. Those after it are new.
_LAST_IN_FORMAT_1: dict[type[Struct], str] = {
    Ability: "description",
    Area: "weather",
    Entry: "text",
    Exit: "traps",
    Group: "pause",
    Item: "traps",
    Seat: "target",
    Individual: "inventory",
    MagicItem: "enchantment",
    Role: "tactics",
    Species: "abilities",
    Spell: "effect",
    Table: "tallies",
    Timer: "numbers",
    Trap: "description",
    Wanderer: "weight",
}


@cache
def keys_since_format_1(kind: type[Struct]) -> dict[str, object]:
    """Return the new keys of a struct, with their defaults. A referee may already use one for his own purpose."""
    if kind not in _LAST_IN_FORMAT_1:
        return {}
    later = fields(kind)[kind.__struct_fields__.index(_LAST_IN_FORMAT_1[kind]) + 1 :]
    return {field.name: field.default for field in later if not field.name.startswith("designed")}


def format_needed(before: Campaign, after: Campaign) -> int:
    """Return the format that the campaign must be marked with once `after` is stored."""
    if before.settings.format >= FORMAT:
        return before.settings.format
    written = (new for kind, shelf in after.shelves.items() for _, new in shelf.changes_since(before.shelves[kind]))
    new_rules = after.settings.rules.keys() & after.rules.since_format_1()
    if after.table.drawn or after.table.drawn_from:
        return FORMAT
    return FORMAT if new_rules or _is_beyond_format_1((*after.groups, *after.table.timers, *written)) else 1


def _is_beyond_format_1(value: object) -> bool:
    if isinstance(value, tuple):
        return any(map(_is_beyond_format_1, value))
    if not isinstance(value, Struct):
        return False
    if isinstance(value, RandomTable) or (isinstance(value, Spell) and value.special == "scan"):
        return True
    if any(getattr(value, key) != usual for key, usual in keys_since_format_1(type(value)).items()):
        return True
    return any(
        _is_beyond_format_1(part) for key in value.__struct_fields__ if isinstance(part := getattr(value, key), tuple)
    )
