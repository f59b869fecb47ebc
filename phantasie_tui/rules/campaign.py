"""A whole campaign as one immutable value."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, wraps
from typing import Any, Generic, TypeVar, TypeVarTuple

from .house import Rules
from .records import Area, Category, Entry, Individual, MagicItem, Record, Role, Species, Spell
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
}
KIND_OF = {record_type: kind for kind, record_type in KINDS.items()}
_FOREBEARS = 16
DEFAULT_AREA = Area(name="Open Ground")


@lru_cache(maxsize=65536)
def fold(name: str) -> str:
    """Two names are the same if they differ only in case. Accents tell names apart."""
    return unicodedata.normalize("NFC", name).casefold()


class Shelf(Generic[R]):
    """The records of one kind, by name. Never changed: `put` and `without` make another."""

    def __init__(self, records: Iterable[R] = ()) -> None:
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
        return fold(name) in self.by_key

    def __getitem__(self, name: str) -> R:
        return self.by_key[fold(name)]

    def get(self, name: str) -> R | None:
        return self.by_key.get(fold(name))

    def put(self, *records: R) -> Shelf[R]:
        added = {fold(record.name): record for record in records}
        return self._next({**self.by_key, **added}, tuple(added))

    def without(self, name: str) -> Shelf[R]:
        remaining = dict(self.by_key)
        remaining.pop(fold(name), None)
        return self._next(remaining, (fold(name),))

    def _next(self, by_key: dict[str, R], touched: tuple[str, ...]) -> Shelf[R]:
        shelf: Shelf[R] = Shelf()
        shelf.by_key = by_key
        shelf._lineage = [*self._lineage[-_FOREBEARS:], (object(), touched)]
        return shelf

    def touched_since(self, earlier: Shelf[R]) -> list[str]:
        """The keys that may differ from `earlier`: a few if it is a recent forebear, and otherwise all."""
        if earlier._lineage[-1] not in self._lineage:
            return list({**earlier.by_key, **self.by_key})
        since = self._lineage[self._lineage.index(earlier._lineage[-1]) + 1 :]
        return list(dict.fromkeys(key for _, keys in since for key in keys))

    def derived(self, work_out: Callable[[Shelf[R]], T]) -> T:
        """What `work_out` makes of this shelf, worked out only once."""
        if work_out not in self._derived:
            self._derived[work_out] = work_out(self)
        result: T = self._derived[work_out]
        return result

    def sorted(self) -> list[R]:
        return self.derived(_in_order)


def _in_order(shelf: Shelf[R]) -> list[R]:
    return [shelf.by_key[key] for key in sorted(shelf.by_key, key=_natural)]


@lru_cache(maxsize=65536)
def _natural(key: str) -> tuple[str, int, str]:
    """Goblin 9 comes before Goblin 10."""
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

    def shelf(self, record_type: type[R]) -> Shelf[R]:
        return self.shelves[record_type]

    def put(self, *records: Record) -> Campaign:
        shelves = dict(self.shelves)
        for kind in {type(record) for record in records}:
            shelves[kind] = shelves[kind].put(*(record for record in records if type(record) is kind))
        return replace(self, shelves=shelves)

    def without(self, record: Record) -> Campaign:
        kind = type(record)
        return replace(self, shelves={**self.shelves, kind: self.shelves[kind].without(record.name)})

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

    @property
    def area(self) -> Area:
        """There is always a current area: the one named, else the first, else a plain default."""
        return self.area_of(self.table.here)

    def area_of(self, group: Group) -> Area:
        return self.areas.get(group.area) or next(iter(self.areas.sorted()), DEFAULT_AREA)

    @property
    def groups(self) -> tuple[Group, ...]:
        return self.table.here, *self.table.elsewhere

    @cached_property
    def seats(self) -> dict[str, Seat]:
        """The seats here, by folded name. One whose individual is missing is kept, but not in play."""
        known = self.individuals.by_key
        return {key: seat for seat in self.table.here.seats if (key := fold(seat.name)) in known}

    @cached_property
    def seated_anywhere(self) -> frozenset[str]:
        """The folded names of all who have a seat, here or in another group."""
        return frozenset(fold(seat.name) for group in self.groups for seat in group.seats)

    def seat(self, name: str) -> Seat | None:
        return self.seats.get(fold(name))

    @cached_property
    def _timers_by_target(self) -> dict[str, tuple[Timer, ...]]:
        found: dict[str, tuple[Timer, ...]] = {}
        for timer in self.table.timers:
            for target in timer.targets:
                found[fold(target)] = (*found.get(fold(target), ()), timer)
        return found

    def timers_on(self, name: str) -> tuple[Timer, ...]:
        return self._timers_by_target.get(fold(name), ())

    @cached_property
    def _memo(self) -> dict[object, Any]:
        return {}


def remembered(work_out: Callable[[Campaign, *Given], T]) -> Callable[[Campaign, *Given], T]:
    """Works a thing out once for each campaign, so it can never go stale. Callers must not change the result."""

    @wraps(work_out)
    def recall(campaign: Campaign, *given: *Given) -> T:
        key = work_out, given
        if key not in campaign._memo:
            campaign._memo[key] = work_out(campaign, *given)
        result: T = campaign._memo[key]
        return result

    return recall
