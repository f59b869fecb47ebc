"""All that knows how earlier releases stored things. Everything above storage/ sees the present format alone.

The history holds byte deltas with digests, so no file is changed outside a step. A file is upgraded as it is read:
`keys` sees to what one file tells, and `whole_campaign` to what takes several. The next step writes each file that
was read otherwise than it stands, and undoing that step brings the old bytes back.
"""

import dataclasses
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache
from itertools import pairwise
from typing import Any

from msgspec import Struct
from msgspec.json import decode
from msgspec.structs import asdict, fields, replace

from ..rules import events
from ..rules.bookkeeping import before_play
from ..rules.bookkeeping.equipment import counted, counted_goods
from ..rules.model.campaign import KINDS, Campaign
from ..rules.model.dice import expression
from ..rules.model.quantities import check_decimal
from ..rules.model.records import (
    ZERO,
    Ability,
    Area,
    Entry,
    Exit,
    Individual,
    IndividualState,
    Item,
    MagicItem,
    Record,
    Role,
    Species,
    Spell,
    Trap,
    Wanderer,
)
from ..rules.model.refusal import Refusal
from ..rules.model.secret_text import public_text
from ..rules.model.shelf import Key, fold
from ..rules.model.table import FORMAT, Group, Left, Seat, Settings, Table, Timer
from ..rules.model.values import Name, Value
from .log_entry import LogEntry, Remark
from .shipped import CONTENT

# One file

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
_RETIRED_RULES = ("careful_flight", "full_tactics", "roads")  # format 2 could turn these off


class _Stock(Value, frozen=True):
    """An area as it was before play."""

    individuals: tuple[Name, ...] = ()
    money: Decimal = ZERO
    items: tuple[Item, ...] = ()
    exits: tuple[Exit, ...] = ()
    traps: tuple[Trap, ...] = ()

    def __post_init__(self) -> None:
        check_decimal(self.money, "money")


class OldKeys(Value, frozen=True):
    """The mark of a file that has old keys, with those that only the whole campaign gives a meaning.

    Format 1 kept an area and its inhabitants as written in the area's file, and no note of how play left them.
    """

    designed: _Stock | None = None
    designed_individuals: tuple[Individual, ...] = ()


@cache
def keys_since_format_1(kind: type[Struct]) -> dict[str, object]:
    """Return the new keys of a struct, with their defaults. A referee may already use one for his own purpose."""
    if kind not in _LAST_IN_FORMAT_1:
        return {}
    later = fields(kind)[kind.__struct_fields__.index(_LAST_IN_FORMAT_1[kind]) + 1 :]
    return {field.name: field.default for field in later}


def keys(file: dict[str, Any], kind: type[Struct]) -> dict[str, Any] | None:
    """Bring a file's keys up to date, in place. They may be plain data or tomlkit's, and have not been checked.

    Returns None if they were so already, and otherwise the keys for its `OldKeys`.
    """
    if kind is Area:
        return {key: file.pop(key) for key in OldKeys.__struct_fields__ if key in file} or None
    if kind is Settings:
        changed = [_drop_retired_rules(rules) for rules in _sections_at(file, "rules")]
    elif kind is Table:
        changed = [_move_journey(group) for key in ("here", "elsewhere") for group in _sections_at(file, key)]
    elif kind is Entry:
        changed = [_drop_secrets(copy) for copy in _sections_at(file, "handed")]
    else:
        return None
    return {} if any(changed) else None


def _sections_at(section: dict[str, Any], key: str) -> list[dict[str, Any]]:
    found = section.get(key)
    return [each for each in (found if isinstance(found, list) else [found]) if isinstance(each, dict)]


def _drop_retired_rules(rules: dict[str, Any]) -> bool:
    return bool([rules.pop(name) for name in _RETIRED_RULES if name in rules])


def refuse_retired_rule(name: str) -> None:
    if name.casefold() in _RETIRED_RULES:
        raise Refusal(f"{name} is always on, in every edition, so there is no house rule to set")


def _move_journey(group: dict[str, Any]) -> bool:
    """Format 1 kept a journey as a pause in `go DIRECTION`."""
    pause = group.get("pause")
    if not isinstance(pause, dict) or "left" not in pause or not str(pause.get("what")).startswith("go "):
        return False
    del group["pause"]
    group["journey"] = {"direction": pause["what"].removeprefix("go "), "left": pause["left"]}
    return True


def _drop_secrets(copy: dict[str, Any]) -> bool:
    """Format 2 kept the referee's own part of a journal entry in the copy that the players hold."""
    texts = {key: copy[key] for key in ("title", "text") if isinstance(copy.get(key), str)}
    public = {key: public_text(text) for key, text in texts.items() if public_text(text) != text}
    copy.update(public)
    return bool(public)


# The whole campaign

_FIRST_FORMAT_TO_COUNT = 3  # what the party has left


def whole_campaign(campaign: Campaign, old_keys: Mapping[Key, OldKeys]) -> Campaign:
    """Return the campaign in the present format, given the values of its files and the old keys of its records."""
    campaign = _with_written_versions(campaign, old_keys)
    if campaign.settings.format < _FIRST_FORMAT_TO_COUNT and not campaign.table.left:
        campaign = campaign.with_table(replace(campaign.table, left=tuple(_left_by_the_party(campaign))))
    return dataclasses.replace(campaign, settings=replace(campaign.settings, format=FORMAT))


def imported(campaign: Campaign, records: Sequence[Record], old_keys: Mapping[Key, OldKeys]) -> list[Record]:
    """Return the records that an import brings to a campaign, in the present format."""
    before = campaign.unguarded().put(*records)
    after = _with_written_versions(before, old_keys)
    return [after.shelves[type(r)][r.name] if before.shelves[type(r)][r.name] is r else r for r in records]


def _with_written_versions(campaign: Campaign, old_keys: Mapping[Key, OldKeys]) -> Campaign:
    """Give areas and their inhabitants the written versions that format 1 kept for them."""
    for (kind, name), old in old_keys.items():
        if kind is not Area or (area := campaign.areas.get(name)) is None:
            continue
        if old.designed and not (area.before_play and area.after_play):
            area = _with_guessed_writing(area, _area_before_play(campaign, area, old.designed))
            campaign = campaign.put(area)
        at_home = set(map(fold, before_play.listed_as_written(area)))
        for was in old.designed_individuals:
            who = campaign.individuals.get(was.name)
            if who and fold(who.name) in at_home and not who.player and not (who.before_play and who.after_play):
                campaign = campaign.put(_with_guessed_writing(who, _inhabitant_before_play(who, was)))
    return campaign


def names_in(old: OldKeys) -> list[str]:
    """Return the individuals whose files must be read before these keys can be dropped."""
    return [who.name for who in old.designed_individuals]


def _area_before_play(campaign: Campaign, area: Area, stock: _Stock) -> dict[str, Any]:
    brought = {fold(counted(row.who)[0]) for row in area.wanderers} | campaign.individuals.by_key.keys()
    added = (entry for entry in area.individuals if entry not in stock.individuals)
    listed = (*stock.individuals, *(entry for entry in added if fold(counted(entry)[0]) not in brought))
    return asdict(stock) | {"individuals": listed, "visited": False, "weather_now": ""}


def _inhabitant_before_play(who: Individual, was: Individual) -> dict[str, Any]:
    """Play seldom enriches an inhabitant, so what he has gained is taken to be the referee's."""
    gained = tuple(item for item in who.inventory if item.name not in [each.name for each in was.inventory])
    kept = {"inventory": was.inventory + gained, "money": max(was.money, who.money), "levels": who.levels}
    return {key: getattr(was, key) for key in IndividualState.__struct_fields__} | kept


def _with_guessed_writing(now: before_play.Playable, earlier: dict[str, Any]) -> before_play.Playable:
    guesses = {key: _guessed(was, getattr(now, key)) for key, was in earlier.items()}
    return before_play.with_written(now, replace(now, **guesses))


def _guessed(written: Any, now: Any) -> Any:
    """Return `written` with each difference that play cannot have made, such as a new exit or a description."""
    if not isinstance(now, tuple):
        return written
    pairs = before_play.written_origins(written, now)
    if all(isinstance(line, Exit | Trap) for line in (*written, *now)):
        return tuple(_guessed_line(written[pairs[n]], line) if n in pairs else line for n, line in enumerate(now))
    still_here = {origin: now[n] for n, origin in pairs.items()}
    return tuple(_guessed_line(line, still_here.get(n, line)) for n, line in enumerate(written))


def _guessed_line(written: Any, now: Any) -> Any:
    if type(now) not in before_play.CHANGED_IN_PLAY:
        return written
    played = before_play.CHANGED_IN_PLAY[type(now)]
    return replace(now, **{key: _guessed(getattr(written, key), getattr(now, key)) for key in played})


def _left_by_the_party(campaign: Campaign) -> Iterator[Left]:
    """Whatever play has brought anywhere may be the party's."""
    from ..rules.goods import belongings  # which the first frame does without

    for area in campaign.areas:
        written = before_play.as_written(campaign, area)
        yield from belongings.beyond(area, written.items, written.money)
    for who in campaign.individuals:
        if not who.player:
            yield from belongings.beyond(who, *_began_with(campaign, who))


def _began_with(campaign: Campaign, who: Individual) -> tuple[Sequence[Item], Decimal]:
    if original := campaign.individuals.get(who.copy_of or who.name):
        written = before_play.as_written(campaign, original)
        return written.inventory, written.money
    species = campaign.species.get(who.copy_of) or Species(who.copy_of)
    kit = {fold(counted_goods(campaign, entry)[0]) for entry in species.equipment}
    usual = [item for item in who.inventory if fold(item.name) in kit]
    return usual, who.money if who.money <= 2 * expression(species.money).mean else ZERO


# The library

_UNRECORDED = ("7f37b6a", "d478401")  # releases 2.0 and 1.0, whose campaigns do not say what they have had


def released_libraries(digits: int) -> list[dict[Key, str]]:
    """Return the fingerprints of the libraries that campaigns keep no record of, newest first."""
    releases = (decode((CONTENT / "releases" / f"{name}.json").read_bytes()) for name in _UNRECORDED)
    return [
        {(KINDS[kind], fold(name)): mark[:digits] for kind, marks in release.items() for name, mark in marks.items()}
        for release in releases
    ]


def unrecorded_library(releases: Sequence[dict[Key, str]], records: Sequence[tuple[Key, str]]) -> dict[Key, str]:
    """Return the newest library that one of these fingerprints came from, or most of whose new names they bear."""
    values: set[tuple[type[Record], str]] = {(key[0], mark) for key, mark in records}
    names = {key for key, _ in records}
    for release, before in pairwise([*releases, {}]):
        new_values = {(key[0], mark) for key, mark in release.items() if before.get(key) != mark}
        new_names = release.keys() - before.keys()
        if values & new_values or 2 * len(names & new_names) > len(new_names):
            return release
    return {}


# The history, and the players' talk

# These match the words of release 1.0, which never change. A colon after a verb that takes text names no actor.
_VERB = re.compile(
    r'(?:"(?:[^"\\]|\\.)*" ?:|(?!(?:alias|note|rule|say|set|whisper) )[^":,]+:)? ?([^\s,"]*)', re.IGNORECASE
)
_HINT = re.compile(r" The command (seat|finish) [^.]*\.$")


def log_entry(entry: LogEntry) -> LogEntry:
    """Format 1 did not store a step's verb or its kinds of event, so they are made out from its words."""
    if entry.verb:
        return entry
    verb = _VERB.match(entry.label)
    called_someone = entry.label == "next" and bool(entry.lines) and entry.lines[-1].endswith(" is up.")
    return replace(
        entry,
        verb=verb[1].lower() if verb else "",
        kinds=[events.Up.__name__] if called_someone else [],
        hints=[hint[0] for line in entry.lines if (hint := _HINT.search(line))],
        beyond_correction="was stored by an earlier release",
    )


def remarks(newest_first: Iterable[Remark]) -> Iterator[Remark]:
    """Format 2 knew only the first line of the history, and let any remark say that later steps were undone."""
    head = 2**62
    for remark in newest_first:
        if remark.line is None:
            head = min(head, remark.after)
            remark = replace(remark, after=head, line=0)
        yield remark
