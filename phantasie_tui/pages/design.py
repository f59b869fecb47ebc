"""The design of a record: what the referee wrote, without the state of play. A page shows only this."""

from typing import Any, TypeVar

from msgspec.structs import replace

from ..rules.bookkeeping import before_play
from ..rules.model.campaign import Campaign
from ..rules.model.records import Area, Entry, Individual, Item, MagicItem, Record, Role
from ..rules.model.values import Value
from ..rules.people.forge import USUAL_ROLE
from ..storage import content

R = TypeVar("R", bound=Record)
V = TypeVar("V", bound=Value)

STATE_OF_PLAY: dict[type[Value], tuple[str, ...]] = {
    Area: ("visited", "weather_now", "seen", "money_shown", "before_play", "after_play", "formerly"),
    Individual: (
        *("burden", "hungry", "has_eaten"),
        *("spell_points_spent", "paid_for", "surrendered", "namesake", "copy_of", "before_play", "after_play"),
        "formerly",
    ),
    Item: ("shown", "money_shown"),
    MagicItem: ("formerly",),
    Entry: ("formerly", "handed", "paid", "fell_due"),
}
_PROSE = ("description", "short_description", "referee_description", "notes", "text", "parting", "grid")


def defaults_of(kind: type[Value]) -> dict[str, Any]:
    """Return the default of each field that has one. Those are the last fields."""
    return dict(zip(reversed(kind.__struct_fields__), reversed(kind.__struct_defaults__), strict=False))


def blank(kind: type[R], name: str) -> R:
    """Return the record that a bare heading gives. A role needs percentages, so it has the usual role's."""
    usual = content.roles()[USUAL_ROLE] if kind is Role else None
    shares: dict[str, Any] = {"statistics": usual.statistics, "levels": usual.levels} if usual else {}
    return kind(name, **shares)


def record_called(campaign: Campaign, kind: type[R], name: str) -> R | None:
    """Return the campaign's record, or a role that ships with the program."""
    shipped: Any = content.roles().get(name) if kind is Role else None
    return campaign.shelf(kind).get(name) or shipped


def design_of(campaign: Campaign, record: R) -> R:
    """Return what a page says of a record. Only an inhabitant can have been written with wounds."""
    design = before_play.written_version(campaign, record)
    if isinstance(design, Individual) and not before_play.keeps_play_apart(campaign, record):
        design = replace(design, wounds=0)
    return without_play(design)


def without_play(value: V) -> V:
    """Return a value without the state of play, and its prose without the blank lines that a page cannot show."""
    usual = defaults_of(type(value))
    changes = {key: usual[key] for key in STATE_OF_PLAY.get(type(value), ())}
    for key in value.__struct_fields__:
        part = getattr(value, key)
        if key in _PROSE and part:
            changes[key] = trimmed(part) + "\n" * (key == "grid")
        elif key not in changes and isinstance(part, tuple) and part and isinstance(part[0], Value):
            changes[key] = tuple(map(without_play, part))
    return replace(value, **changes)


def trimmed(text: str) -> str:
    """Return a text without the blank lines at its ends."""
    lines = text.replace("\r\n", "\n").split("\n")
    filled = [n for n, line in enumerate(lines) if line.strip()]
    return "\n".join(lines[filled[0] : filled[-1] + 1]) if filled else ""
