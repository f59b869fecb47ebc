"""A whole campaign as one immutable value."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from operator import attrgetter
from typing import Any, TypeVar, TypeVarTuple

from .chronicle import Chronicle
from .house_rules import Rules
from .records import Area, Category, Entry, Individual, MagicItem, RandomTable, Record, Role, Species, Spell
from .shelf import Shelf, fold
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
_UNKNOWN = object()
DEFAULT_AREA = Area(name="Open Ground")


@dataclass(frozen=True)
class Campaign:
    rules: Rules = field(compare=False, repr=False)  # follows from the settings
    settings: Settings = field(default_factory=Settings)
    table: Table = field(default_factory=Table)
    shelves: Mapping[type[Record], Shelf[Any]] = field(
        default_factory=lambda: {record_type: Shelf() for record_type in KINDS.values()}
    )
    chronicle: Chronicle = field(default_factory=Chronicle, compare=False)  # which alone makes no step

    # What has been worked out: for each of the three `remembered`, and by name for `body_of`.
    memo: dict[object, Any] = field(default_factory=dict, init=False, compare=False, repr=False)
    seating_memo: dict[object, Any] = field(default_factory=dict, init=False, compare=False, repr=False)
    library_memo: dict[object, Any] = field(default_factory=dict, init=False, compare=False, repr=False)
    bodies: dict[str, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    # Made at once, since a turn asks for them dozens of times. Both go by folded name.
    seats_by_name: dict[str, Seat] = field(init=False, compare=False, repr=False)
    _timers_by_target: dict[str, tuple[Timer, ...]] = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        self.__dict__.update(seats_by_name=_by_name(self.table.here.seats), _timers_by_target=_by_target(self.table))

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle without what has been worked out."""
        return Campaign, (self.rules, self.settings, self.table, self.shelves, self.chronicle)

    def shelf(self, record_type: type[R]) -> Shelf[R]:
        return self.shelves[record_type]

    def put(self, *records: Record) -> Campaign:
        shelves, kinds = dict(self.shelves), set(map(type, records))
        for kind in kinds:
            alike = records if len(kinds) == 1 else [record for record in records if type(record) is kind]
            shelves[kind] = shelves[kind].put(*alike)
        only_people_and_places = kinds <= {Individual, Area}
        return self._like(self.table, shelves) if only_people_and_places else replace(self, shelves=shelves)

    def with_people(self, people: Shelf[Individual]) -> Campaign:
        return self._like(self.table, {**self.shelves, Individual: people})

    def with_areas(self, areas: Shelf[Area]) -> Campaign:
        return self._like(self.table, {**self.shelves, Area: areas})

    def with_table(self, table: Table) -> Campaign:
        return self._like(table, self.shelves)

    def with_chronicle(self, chronicle: Chronicle) -> Campaign:
        twin = self._like(self.table, self.shelves)
        twin.__dict__["chronicle"] = chronicle
        return twin

    def _like(self, table: Table, shelves: Mapping[type[Record], Shelf[Any]]) -> Campaign:
        """Return a campaign with the same rules and library, which therefore shares what follows from them."""
        twin = object.__new__(Campaign)  # a blow makes a dozen of these, and a frozen dataclass is slow to make
        known, kept = self.__dict__, twin.__dict__
        old, here = self.table, table.here
        same_seats, same_area = here.seats is old.here.seats, here.area == old.here.area
        same_seating = same_seats and same_area and here.journey is old.here.journey and shelves is self.shelves
        kept["rules"], kept["settings"], kept["table"], kept["shelves"] = self.rules, self.settings, table, shelves
        kept["memo"], kept["seating_memo"], kept["bodies"] = {}, self.seating_memo if same_seating else {}, self.bodies
        kept["library_memo"], kept["chronicle"] = self.library_memo, self.chronicle
        kept["seats_by_name"] = self.seats_by_name if same_seats else _by_name(here.seats)
        kept["_timers_by_target"] = self._timers_by_target if table.timers is old.timers else _by_target(table)
        if same_area and "area" in known and shelves[Area] is self.shelves[Area]:
            kept["area"] = known["area"]
        if same_seats and "seated_anywhere" in known and table.elsewhere is old.elsewhere:
            kept["seated_anywhere"] = known["seated_anywhere"]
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
        if area := self.shelves[Area].by_key.get(fold(group.area)) or self.areas.get(group.area):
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
            if self.shelves[Species].broken or not seats.keys() <= self.shelves[Individual].by_key.keys():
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

    def is_absent(self, name: str) -> bool:
        return fold(name) in map(fold, self.table.absent)

    def seat(self, name: str) -> Seat | None:
        key = fold(name)
        seat = self.seats_by_name.get(key)
        if seat is None or (key in self.shelves[Individual].by_key and not self.shelves[Species].broken):
            return seat
        return seat if self.is_in_play(name) else None

    def timers_on(self, name: str) -> tuple[Timer, ...]:
        return self._timers_by_target.get(fold(name), ())


def _by_name(seats: tuple[Seat, ...]) -> dict[str, Seat]:
    return {fold(seat.name): seat for seat in seats}


def _by_target(table: Table) -> dict[str, tuple[Timer, ...]]:
    found: dict[str, tuple[Timer, ...]] = {}
    for timer in table.timers:
        for target in map(fold, timer.targets):
            found[target] = (*found.get(target, ()), timer)
    return found


def remembered(work_out: Callable[[Campaign, *Given], T]) -> Callable[[Campaign, *Given], T]:
    """Works a thing out once for each campaign, so it can never go stale. Callers must not change the result."""
    return _kept_in(attrgetter("memo"), work_out)


def remembered_with_the_library(work_out: Callable[[Campaign, *Given], T]) -> Callable[[Campaign, *Given], T]:
    """Like `remembered`, for what depends only on the rules and on the records other than people and places."""
    return _kept_in(attrgetter("library_memo"), work_out)


def remembered_while_seated(work_out: Callable[[Campaign, *Given], T]) -> Callable[[Campaign, *Given], T]:
    """Like `remembered`, for what depends only on the records, where the group here is, and its seats."""
    return _kept_in(attrgetter("seating_memo"), work_out)


def _kept_in(
    memo_of: Callable[[Campaign], dict[object, Any]], work_out: Callable[[Campaign, *Given], T]
) -> Callable[[Campaign, *Given], T]:
    @wraps(work_out)
    def recall(campaign: Campaign, *given: *Given) -> T:
        memo, key = memo_of(campaign), (work_out, given)
        result: T = memo.get(key, _UNKNOWN)
        if result is _UNKNOWN:
            result = memo[key] = work_out(campaign, *given)
        return result

    return recall
