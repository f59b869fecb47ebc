"""Which record or line is which, as steps rename them, renumber them and move them about.

Each thing bears a tag that says where it came from: it was there at the start, or a certain step made it. The steps
are played twice, as they were and as corrected, and two things are the same if they share a tag. No tag is stored.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ...rules.model import pairing
from ...rules.model.campaign import Campaign
from ...rules.model.records import Area, Individual, Item, Record
from ...rules.model.shelf import Key, fold, key_of
from ...rules.model.values import title_of


class Identity(NamedTuple):
    """A record has one tag. A stack of items has the tags of all that went into it."""

    tags: frozenset[Hashable]
    lists: Mapping[str, tuple[Identity, ...]]  # the lines of each of its lists


class Tagged(NamedTuple):
    """A campaign, with the identities of the records that steps have touched."""

    campaign: Campaign
    touched: Mapping[Key, Identity] = {}
    made: frozenset[Hashable] = frozenset()  # the tags of all the records that steps have made, even if they are gone

    def identity(self, record: Record) -> Identity:
        return self.touched.get(key_of(record)) or _as_found(record, key_of(record))

    def after(
        self, number: int, campaign: Campaign, renamed: Mapping[Key, str], revived: Mapping[Key, Identity] = {}
    ) -> Tagged:
        """Return the campaign that step `number` has made of this one. Its writing may revive lost records."""
        pairs = list(_changed_records(self.campaign, campaign, renamed))
        if not pairs:
            return self._replace(campaign=campaign)
        follower, touched, made = _Follower(number), dict(self.touched), set(self.made)
        for old, new in pairs:
            if old:
                follower.note_departures(old, new, self.identity(old))
                touched.pop(key_of(old), None)
        for old, new in pairs:
            if old and new:
                touched[key_of(new)] = follower.followed(old, new, self.identity(old))
            elif new:
                (tag,) = revived[key_of(new)].tags if key_of(new) in revived else [_free_tag(number, new, made)]
                made.add(tag)
                touched[key_of(new)] = follower.followed(None, new, Identity(frozenset([tag]), {}))
        return Tagged(campaign, touched, frozenset(made))

    def counterpart(self, record: Record, other: Tagged) -> Record | None:
        """Return what a record of this playing is in the other, or None if it is not there."""
        shelf, (tag,) = other.campaign.shelves[type(record)], self._tags(record)
        namesake: Record | None = shelf.get(record.name)
        if namesake and tag in other._tags(namesake):
            return namesake
        if key := next((key for key, each in other.touched.items() if tag in each.tags), None):
            found: Record = shelf[key[1]]
            return found
        if isinstance(tag, tuple) and tag[0] is type(record) and tag not in other.touched and tag[1] in shelf:
            untouched: Record = shelf[tag[1]]  # only this playing has renamed it
            return untouched
        if namesake is None:
            is_open_ground = isinstance(record, Area) and record.name == other.campaign.area.name
            return other.campaign.area if is_open_ground else None
        # Some records are made by whichever step needs them first, as the entry Notes is.
        is_made_later = other._tags(namesake) <= other.made - self.made
        return namesake if is_made_later and not _model_of(namesake) else None

    def _tags(self, record: Record) -> frozenset[Hashable]:
        known = self.touched.get(key_of(record))
        return known.tags if known else frozenset([key_of(record)])


def lines_of(identity: Identity, key: str, lines: Sequence[Any]) -> tuple[Identity, ...]:
    """Return the identities of the lines of a list. In one that is not followed, they go by their titles."""
    known = identity.lists.get(key, ())
    return known if len(known) == len(lines) else _lines_as_found(lines, key)


def same_line(
    line: int, lines: Sequence[Any], identities: Sequence[Identity], others: Sequence[Any], theirs: Sequence[Identity]
) -> int | None:
    """Return where a line of one playing stands among the `others` of the other playing."""
    meant, tags = lines[line], identities[line].tags
    found = [n for n, each in enumerate(theirs) if each.tags & tags]
    if not found:  # an equal line will do, unless it is known to be another line
        taken = frozenset().union(*(each.tags for each in identities))
        found = [n for n, each in enumerate(theirs) if not each.tags & taken and _sort(others[n]) == _sort(meant)]
    return max(found, key=lambda n: (theirs[n].tags == tags, pairing.shared(others[n], meant)), default=None)


def _sort(line: object) -> object:
    """Return an item without what changes when it merely changes hands."""
    return replace(line, count=1, equipped=False, at="") if isinstance(line, Item) else line


def _model_of(record: Record) -> str:
    return fold(record.copy_of) if isinstance(record, Individual) else ""


def _free_tag(number: int, record: Record, taken: set[Hashable]) -> Hashable:
    """Return a tag without the record's name, since a copy's number depends on the steps before."""
    n = 0
    while (tag := (number, type(record), _model_of(record), n)) in taken:
        n += 1
    return tag


def _changed_records(
    before: Campaign, after: Campaign, renamed: Mapping[Key, str]
) -> Iterator[tuple[Record | None, Record | None]]:
    for kind, shelf in after.shelves.items():
        earlier = before.shelves[kind]
        old_names = {was for (of, _), was in renamed.items() if of is kind}
        for old, new in shelf.changes_since(earlier):
            if new and key_of(new) in renamed:
                yield earlier.get(renamed[key_of(new)]), new
            elif new or (old and fold(old.name) not in old_names):
                yield old, new


def _lists(value: object) -> dict[str, tuple[Any, ...]]:
    keys = value.__struct_fields__ if isinstance(value, Struct) else ()
    return {key: lines for key in keys if isinstance(lines := getattr(value, key), tuple) and lines}


def _as_found(value: object, tag: Hashable) -> Identity:
    return Identity(frozenset([tag]), {key: _lines_as_found(lines, (tag, key)) for key, lines in _lists(value).items()})


def _lines_as_found(lines: Sequence[Any], within: Hashable) -> tuple[Identity, ...]:
    seen: Counter[Hashable] = Counter()
    found = []
    for line in lines:
        seen[title := title_of(line)] += 1
        found.append(_as_found(line, (within, title, seen[title])))
    return tuple(found)


class _Follower:
    """Follows the lines through one step. An item that leaves one list and turns up in another is the same item."""

    def __init__(self, number: int) -> None:
        self._number = number
        self._departed: dict[str, list[tuple[Item, Identity]]] = defaultdict(list)
        self._made: Counter[Hashable] = Counter()

    def note_departures(self, old: object, new: object, identity: Identity) -> None:
        for key, lines in _lists(old).items():
            now = getattr(new, key, ())
            if lines == now or not isinstance(lines[0], Item):
                continue
            becomes = {origin: now[n] for n, origin in pairing.origins_after_an_edit(lines, now).items()}
            for n, (item, its) in enumerate(zip(lines, identity.lists[key], strict=True)):
                if n not in becomes or becomes[n].count < item.count:
                    self._departed[item.name].append((item, its))
                self.note_departures(item, becomes.get(n), its)

    def followed(self, old: object, new: object, identity: Identity) -> Identity:
        if old == new:
            return identity
        lists = {
            key: self._followed_lines(getattr(old, key, ()), lines, identity.lists.get(key, ()))
            for key, lines in _lists(new).items()
        }
        return Identity(identity.tags, lists)

    def _followed_lines(
        self, old: Sequence[Any], new: Sequence[Any], were: tuple[Identity, ...]
    ) -> tuple[Identity, ...]:
        if old == new:
            return were
        origins, lines = pairing.origins_after_an_edit(old, new), []
        for n, line in enumerate(new):
            if (origin := origins.get(n)) is None:
                lines.append(self._arrived(line))
                continue
            kept = self.followed(old[origin], line, were[origin])
            has_grown = isinstance(line, Item) and line.count > old[origin].count
            lines.append(kept._replace(tags=kept.tags | self._arrived(line).tags) if has_grown else kept)
        return tuple(lines)

    def _arrived(self, line: object) -> Identity:
        namesakes = self._departed.get(line.name, []) if isinstance(line, Item) else []
        if sources := [each for each in namesakes if _sort(each[0]) == _sort(line)] or namesakes[:1]:
            tags = frozenset().union(*(its.tags for _, its in sources))
            return self.followed(sources[0][0], line, sources[0][1]._replace(tags=tags))
        self._made[title := title_of(line)] += 1
        return self.followed(None, line, Identity(frozenset([(self._number, title, self._made[title])]), {}))
