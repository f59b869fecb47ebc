"""A whole campaign as one immutable value."""

from __future__ import annotations

import copy
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, wraps
from typing import Any, Generic, TypeVar, TypeVarTuple

from .broken import Broken, BrokenFile
from .house import Rules
from .records import Area, Category, Entry, Individual, MagicItem, RandomTable, Record, Role, Species, Spell
from .table import Group, Seat, Settings, Table, Timer

R = TypeVar("R", bound=Record)
T = TypeVar("T")
Given = TypeVarTuple("Given")

KINDS: dict[str, type[Record]] = {
    "species": Species,
    "spell": Spell,
    "individual": Individual,
    "magic-item": MagicItem,
    "area": Area,
    "store": Category,
    "journal": Entry,
    "role": Role,
    "table": RandomTable,
}
KIND_OF = {record_type: kind for kind, record_type in KINDS.items()}
_FOREBEARS = 16
_UNKNOWN = object()
DEFAULT_AREA = Area(name="Open Ground")


@lru_cache(maxsize=65536)
def fold(name: str) -> str:
    """Return the key that a name is known by.

    Two names are the same if they differ only in case. Accents tell names apart.
    """
    return unicodedata.normalize("NFC", name).casefold()


class Shelf(Generic[R]):
    """The records of one kind, by name. Never changed: `put` and `without` make another.

    `broken` are the files of this kind that cannot be read. A screen passes them over. Commands get a `guarded` shelf,
    which refuses to say that such a record is not there.
    """

    def __init__(self, records: Iterable[R] = (), broken: tuple[Broken, ...] = ()) -> None:
        self.broken, self.guarded = broken, False
        self.by_key: Mapping[str, R] = {fold(record.name): record for record in records}
        self._derived: dict[object, Any] = {}
        self._lineage: list[tuple[object, tuple[str, ...]]] = [
            (object(), ())
        ]  # recent forebears, and what each changed

    def __iter__(self) -> Iterator[R]:
        return iter(self.by_key.values())

    def __len__(self) -> int:
        return len(self.by_key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shelf) and self.by_key == other.by_key

    def __repr__(self) -> str:
        return f"Shelf({self.sorted()})"

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None

    def __getitem__(self, name: str) -> R:
        return self.by_key.get(fold(name)) or self.get(name) or self.by_key[fold(name)]

    def get(self, name: str) -> R | None:
        record = self.by_key.get(fold(name))
        if record is None and self.guarded and (broken := self.broken_file_of(name)):
            raise BrokenFile(broken.problem)
        return record

    def broken_file_of(self, name: str) -> Broken | None:
        if not self.broken or fold(name) in self.by_key:
            return None
        return next((broken for broken in self.broken if broken.may_be(name)), None)

    def require_whole(self, mentioning: str = "") -> None:
        """Refuse, if guarded, to go through all the records while one is broken that may mention a name."""
        for broken in self.broken if self.guarded else ():
            if broken.may_mention(mentioning):
                raise BrokenFile(broken.problem)

    def with_guard(self, guarded: bool, broken: tuple[Broken, ...] | None = None) -> Shelf[R]:
        twin = copy.copy(self)
        twin.guarded, twin.broken, twin._derived = guarded, broken or self.broken, {}
        return twin

    def put(self, *records: R) -> Shelf[R]:
        added = {fold(record.name): record for record in records}
        return self._next({**self.by_key, **added}, tuple(added))

    def without(self, *names: str) -> Shelf[R]:
        remaining = dict(self.by_key)
        for name in names:
            remaining.pop(fold(name), None)
        return self._next(remaining, tuple(map(fold, names)))

    def _next(self, by_key: dict[str, R], touched: tuple[str, ...]) -> Shelf[R]:
        shelf: Shelf[R] = Shelf()
        shelf.by_key, shelf.broken, shelf.guarded = by_key, self.broken, self.guarded
        shelf._lineage = [*self._lineage[-_FOREBEARS:], (object(), touched)]
        return shelf

    def touched_since(self, earlier: Shelf[R]) -> list[str]:
        """The keys that may differ from `earlier`: a few if it is a recent forebear, and otherwise all."""
        if earlier._lineage[-1] not in self._lineage:
            return list({**earlier.by_key, **self.by_key})
        since = self._lineage[self._lineage.index(earlier._lineage[-1]) + 1 :]
        return list(dict.fromkeys(key for _, keys in since for key in keys))

    def changes_since(self, earlier: Shelf[R]) -> list[tuple[R | None, R | None]]:
        """Return each record that differs, as it was and as it is. None is no record."""
        if self.by_key is earlier.by_key:
            return []
        pairs = ((earlier.by_key.get(key), self.by_key.get(key)) for key in self.touched_since(earlier))
        return [(old, new) for old, new in pairs if old != new]

    def derived(self, work_out: Callable[[Shelf[R]], T]) -> T:
        """What `work_out` makes of this shelf, worked out only once."""
        if work_out not in self._derived:
            self._derived[work_out] = work_out(self)
        result: T = self._derived[work_out]
        return result

    def sorted(self) -> list[R]:
        return self.derived(_in_order)

    def names(self) -> list[str]:
        """Return the names in order. If guarded, the broken are among them, so that no other is taken for one."""
        return self.derived(_names)


def _names(shelf: Shelf[R]) -> list[str]:
    names = [record.name for record in shelf.sorted()]
    if not shelf.guarded:
        return names
    names += [name for broken in shelf.broken for name in broken.likely_names if fold(name) not in shelf.by_key]
    return sorted(names, key=lambda name: _natural(fold(name)))


def _in_order(shelf: Shelf[R]) -> list[R]:
    return [shelf.by_key[key] for key in sorted(shelf.by_key, key=_natural)]


@lru_cache(maxsize=65536)
def _natural(key: str) -> tuple[str, int, str]:
    """Return a key to sort names by. Goblin 9 comes before Goblin 10."""
    stem = key.rstrip("0123456789")
    return stem, len(key), key


@dataclass(frozen=True)
class Campaign:
    rules: Rules = field(compare=False, repr=False)  # follows from the settings
    settings: Settings = field(default_factory=Settings)
    table: Table = field(default_factory=Table)
    shelves: Mapping[type[Record], Shelf[Any]] = field(
        default_factory=lambda: {record_type: Shelf() for record_type in KINDS.values()}
    )

    # What has been worked out: for `remembered` and `remembered_while_seated`, and by name for `body_of`.
    memo: dict[object, Any] = field(default_factory=dict, init=False, compare=False, repr=False)
    seating_memo: dict[object, Any] = field(default_factory=dict, init=False, compare=False, repr=False)
    bodies: dict[str, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    def shelf(self, record_type: type[R]) -> Shelf[R]:
        return self.shelves[record_type]

    def put(self, *records: Record) -> Campaign:
        shelves = dict(self.shelves)
        for kind in {type(record) for record in records}:
            shelves[kind] = shelves[kind].put(*(record for record in records if type(record) is kind))
        only_people_and_places = all(type(record) in (Individual, Area) for record in records)
        return self._like(self.table, shelves) if only_people_and_places else replace(self, shelves=shelves)

    def with_table(self, table: Table) -> Campaign:
        return self._like(table, self.shelves)

    def _like(self, table: Table, shelves: Mapping[type[Record], Shelf[Any]]) -> Campaign:
        """Return a campaign with the same rules, species and magic items, which therefore shares `bodies`."""
        twin = object.__new__(Campaign)  # a blow makes a dozen of these, and a frozen dataclass is slow to make
        known, kept = self.__dict__, twin.__dict__
        same_seats, same_area = table.here.seats is self.table.here.seats, table.here.area == self.table.here.area
        kept.update(rules=self.rules, settings=self.settings, table=table, shelves=shelves, bodies=self.bodies, memo={})
        kept["seating_memo"] = self.seating_memo if same_seats and same_area and shelves is self.shelves else {}
        if same_seats and "seats_by_name" in known:
            kept["seats_by_name"] = known["seats_by_name"]
        if "_timers_by_target" in known and table.timers is self.table.timers:
            kept["_timers_by_target"] = known["_timers_by_target"]
        if same_area and "area" in known and shelves[Area] is self.shelves[Area]:
            kept["area"] = known["area"]
        return twin

    def without(self, *records: Record) -> Campaign:
        shelves = dict(self.shelves)
        for kind in {type(record) for record in records}:
            shelves[kind] = shelves[kind].without(*(record.name for record in records if type(record) is kind))
        return replace(self, shelves=shelves)

    @property
    def has_broken_records(self) -> bool:
        return any(shelf.broken for shelf in self.shelves.values())

    def unguarded(self) -> Campaign:
        if not self.has_broken_records:
            return self
        shelves = {kind: shelf.with_guard(False) if shelf.guarded else shelf for kind, shelf in self.shelves.items()}
        return replace(self, shelves=shelves)

    @property
    def individuals(self) -> Shelf[Individual]:
        return self.shelves[Individual]

    @property
    def species(self) -> Shelf[Species]:
        return self.shelves[Species]

    @property
    def spells(self) -> Shelf[Spell]:
        return self.shelves[Spell]

    @property
    def magic_items(self) -> Shelf[MagicItem]:
        return self.shelves[MagicItem]

    @property
    def areas(self) -> Shelf[Area]:
        return self.shelves[Area]

    @cached_property
    def area(self) -> Area:
        """There is always a current area: the one named, else the first, else a plain default."""
        return self.area_of(self.table.here)

    def area_of(self, group: Group) -> Area:
        if area := self.areas.get(group.area):
            return area
        if broken := self.areas.broken_file_of(group.area):
            return Area(group.area, description=f"Mend this file: {broken.problem}")
        self.areas.require_whole()
        return next(iter(self.areas.sorted()), DEFAULT_AREA)

    @property
    def groups(self) -> tuple[Group, ...]:
        return self.table.here, *self.table.elsewhere

    @property
    def seats(self) -> dict[str, Seat]:
        """The seats here, by folded name. One whose individual is missing is kept, but not in play."""
        seats: dict[str, Seat] | None = self.seating_memo.get("seats")
        if seats is None:
            seats = self.seats_by_name
            if self.species.broken or not seats.keys() <= self.individuals.by_key.keys():
                seats = {key: seat for key, seat in seats.items() if self.is_in_play(key)}
            self.seating_memo["seats"] = seats
        return seats

    def is_in_play(self, name: str) -> bool:
        """Return whether there is such an individual, and his numbers can be worked out."""
        who = self.individuals.get(name)
        if who is None or not self.species.broken:
            return who is not None
        return who.species in self.species or not self.species.broken_file_of(who.species)

    @cached_property
    def seated_anywhere(self) -> frozenset[str]:
        """The folded names of all who have a seat, here or in another group."""
        return frozenset(fold(seat.name) for group in self.groups for seat in group.seats)

    def seat(self, name: str) -> Seat | None:
        key = fold(name)
        seat = self.seats_by_name.get(key)
        if seat is None or (key in self.shelves[Individual].by_key and not self.shelves[Species].broken):
            return seat
        return seat if self.is_in_play(name) else None

    def timers_on(self, name: str) -> tuple[Timer, ...]:
        return self._timers_by_target.get(fold(name), ())

    @cached_property
    def seats_by_name(self) -> dict[str, Seat]:
        return {fold(seat.name): seat for seat in self.table.here.seats}

    @cached_property
    def _timers_by_target(self) -> dict[str, tuple[Timer, ...]]:
        found: dict[str, tuple[Timer, ...]] = {}
        for timer in self.table.timers:
            for target in timer.targets:
                found[fold(target)] = (*found.get(fold(target), ()), timer)
        return found


def remembered(work_out: Callable[[Campaign, *Given], T]) -> Callable[[Campaign, *Given], T]:
    """Works a thing out once for each campaign, so it can never go stale. Callers must not change the result."""

    @wraps(work_out)
    def recall(campaign: Campaign, *given: *Given) -> T:
        key = work_out, given
        result: T = campaign.memo.get(key, _UNKNOWN)
        if result is _UNKNOWN:
            result = campaign.memo[key] = work_out(campaign, *given)
        return result

    return recall


def remembered_while_seated(work_out: Callable[[Campaign, *Given], T]) -> Callable[[Campaign, *Given], T]:
    """Like `remembered`, for what depends only on the records, the current area and the seats here."""

    @wraps(work_out)
    def recall(campaign: Campaign, *given: *Given) -> T:
        key = work_out, given
        result: T = campaign.seating_memo.get(key, _UNKNOWN)
        if result is _UNKNOWN:
            result = campaign.seating_memo[key] = work_out(campaign, *given)
        return result

    return recall
