"""The records of one kind, and the key that a name is known by.

A record whose file cannot be read is broken, which is not the same as missing. The shelf keeps what can be made out.
"""

from __future__ import annotations

import copy
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

from .records import Record
from .refusal import Refusal
from .values import FrozenDict

R = TypeVar("R", bound=Record)
T = TypeVar("T")
Key = tuple[type[Record], str]  # a kind, and a folded name
_FOREBEARS = 16


class BrokenFile(Refusal):
    """A command needs what a broken file holds."""

    def __init__(self, problem: object) -> None:
        super().__init__(f"Mend this file first: {problem}")


def letters_of(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold())


class Broken(NamedTuple):
    problem: str  # begins with the file's path
    stem: str  # of the file's name; blank for a whole folder that cannot be read
    names: tuple[str, ...] = ()  # that the text gives the record: a merge conflict may give two
    line_names: tuple[str, ...] = ()  # of its lines, such as the goods of a page of the store
    text: str | None = None  # None if some of it may be missing
    suspects: tuple[str, ...] = ()  # with no name in the text: the names that now lead nowhere
    is_copy: bool = False

    @property
    def likely_names(self) -> tuple[str, ...]:
        return self.names or self.suspects or (self.stem.replace("-", " "),)

    def may_be(self, name: str) -> bool:
        known = map(letters_of, (self.stem, *self.names, *self.suspects))
        return bool(name) and (not self.stem or letters_of(name) in known)

    def may_mention(self, name: str) -> bool:
        return self.text is None or letters_of(name) in letters_of(self.text)


@lru_cache(maxsize=65536)
def fold(name: str) -> str:
    """Return the key that a name is known by.

    Two names are the same if they differ only in case. Accents tell names apart.
    """
    return unicodedata.normalize("NFC", name).casefold()


def key_of(record: Record) -> Key:
    return type(record), fold(record.name)


class FileFacts(NamedTuple):
    """What the files of a shelf show, and its records do not. Both go by folded name."""

    twins: Mapping[str, str] = FrozenDict()  # the paths of the files, where several bear one name
    written_in: frozenset[str] = frozenset()  # copies whose files have comments or keys of the referee's own


_PLAIN_FILES = FileFacts()


class Shelf(Generic[R]):
    """The records of one kind, by name. Never changed: `put` and `without` make another.

    `broken` are the files of this kind that cannot be read. A screen passes them over. Commands get a `guarded` shelf,
    which refuses to say that such a record is not there.
    """

    def __init__(
        self, records: Iterable[R] = (), broken: tuple[Broken, ...] = (), files: FileFacts = _PLAIN_FILES
    ) -> None:
        self.broken, self.guarded, self.files = broken, False, files
        self.by_key: Mapping[str, R] = {fold(record.name): record for record in records}
        self._derived: dict[object, Any] = {}
        # Shared with the shelves that are made from this one: each index, with the records that it was made for.
        self._indexes: dict[object, tuple[Mapping[str, R], dict[str, frozenset[str]]]] = {}
        self._lasting: dict[Callable[[R], object], dict[Any, Any]] = {}
        # A token for each recent shelf that led to this one, itself last, with the keys that each changed.
        self._lineage: list[tuple[object, tuple[str, ...]]] = [(object(), ())]

    def __getstate__(self) -> dict[str, Any]:
        """Pickle and copy without what has been worked out."""
        return self.__dict__ | {"_derived": {}, "_indexes": {}, "_lasting": {}}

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
        twin.guarded, twin.broken = guarded, broken or self.broken
        return twin

    def put(self, *records: R) -> Shelf[R]:
        return self.put_by_key({fold(record.name): record for record in records})

    def put_by_key(self, added: Mapping[str, R]) -> Shelf[R]:
        shelf = self._next({**self.by_key, **added}, tuple(added))
        for part, memo in list(self._lasting.items()):
            if all(key in self.by_key and part(self.by_key[key]) == part(new) for key, new in added.items()):
                shelf._lasting[part] = memo
        return shelf

    def without(self, *names: str) -> Shelf[R]:
        remaining = dict(self.by_key)
        for name in names:
            if paths := self.files.twins.get(fold(name)):  # the other file of that name would take this record's place
                raise Refusal(f"{name} is the name in {paths}: delete one of the files, or give it another name, first")
            remaining.pop(fold(name), None)
        return self._next(remaining, tuple(map(fold, names)))

    def _next(self, by_key: dict[str, R], touched: tuple[str, ...]) -> Shelf[R]:
        shelf: Shelf[R] = object.__new__(Shelf)
        shelf.broken, shelf.guarded, shelf.files = self.broken, self.guarded, self.files
        shelf.by_key, shelf._derived, shelf._indexes, shelf._lasting = by_key, {}, self._indexes, {}
        shelf._lineage = [*self._lineage[-_FOREBEARS:], (object(), touched)]
        return shelf

    def touched_since(self, earlier: Shelf[R]) -> list[str]:
        """The keys that may differ from `earlier`: a few if it is a recent forebear, and otherwise all."""
        since: tuple[str, ...] = ()
        for token, keys in reversed(self._lineage):
            if token is earlier._lineage[-1][0]:
                return list(dict.fromkeys(since))
            since = keys + since
        return list({**earlier.by_key, **self.by_key})

    def changes_since(self, earlier: Shelf[R]) -> list[tuple[R | None, R | None]]:
        """Return each record that differs, as it was and as it is. None is no record."""
        if self.by_key is earlier.by_key:
            return []
        then, now = earlier.by_key, self.by_key
        return [(old, new) for key in self.touched_since(earlier) if (old := then.get(key)) != (new := now.get(key))]

    def derived(self, work_out: Callable[[Shelf[R]], T]) -> T:
        """What `work_out` makes of this shelf, worked out only once."""
        if work_out not in self._derived:
            self._derived[work_out] = work_out(self)
        result: T = self._derived[work_out]
        return result

    def memo_of(self, part: Callable[[R], object]) -> dict[Any, Any]:
        """Return a place for what follows from one `part` of each record. It is handed on until such a part changes."""
        return self._lasting.setdefault(part, {})

    def naming(self, name: str, names_in: Callable[[R], Iterable[str]]) -> list[R]:
        """Return the records in which `names_in` finds a name, in the order of their own names.

        Only the records that have changed since the last such question are read again.
        """
        then, index = self._indexes.get(names_in) or ({}, {})
        if then is not self.by_key:
            index, now = dict(index), self.by_key
            changed = [key for key, record in now.items() if then.get(key) is not record]
            for key in *changed, *(then.keys() - now.keys()):
                were, are = names_in(then[key]) if key in then else (), names_in(now[key]) if key in now else ()
                if were != are:
                    index.update({each: index[each] - {key} for each in map(fold, were)})
                    index.update({each: index.get(each, frozenset()) | {key} for each in map(fold, are)})
            self._indexes[names_in] = now, index
        keys = index.get(fold(name))
        return sorted([self.by_key[key] for key in keys], key=attrgetter("name")) if keys else []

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
