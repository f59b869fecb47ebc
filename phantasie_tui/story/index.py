"""The index of all passages, in SQLite's FTS5. It follows the campaign by difference, and only when it is asked.

It lives in memory, so no two programs share one. After much work it is saved whole, with a checksum, as a start for the
next program. Nothing in a saved index is believed before its records and its last step have been compared with the
campaign's, so the file may be deleted, damaged or out of date.

A passage's id is its rank and then a count. So the highest ids are the best and newest hits, and a search never sorts.
"""

import contextlib
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

from msgspec import msgpack

from .. import __version__
from ..rules.model.campaign import KIND_OF, Campaign
from ..rules.model.quantities import MINUTE
from ..rules.model.records import Record
from ..rules.model.refusal import Refusal
from ..rules.model.shelf import fold
from ..storage.files import layout
from ..storage.files.syncing import replace_whole
from ..storage.history.database import History
from ..storage.history.talk import Talk
from ..storage.log_entry import LogEntry, oldest_covered_by
from ..storage.store import Store
from . import passages
from .passages import Passage, Rank, words_in

FILE = f"{layout.PRIVATE}/cache-of-search"
MUCH = 800  # records and steps, which take too long for a key to wait, and long enough to be worth saving
_AT_A_TIME = 20  # records, between two keys
_RANK_BITS = 40
_LOG, _TALK = "log", "talk"  # the sources that are not records
_SCHEMA = """
CREATE VIRTUAL TABLE words USING fts5(text, content='', tokenize=ascii, detail=none, columnsize=0, prefix='1 2 3');
CREATE TABLE passages (id INTEGER PRIMARY KEY, source, rank, kind, name, text, clock, step);
CREATE INDEX by_source ON passages (source, step);
CREATE TABLE records (source PRIMARY KEY, checksum) WITHOUT ROWID;
CREATE TABLE steps (number INTEGER PRIMARY KEY, checksum, line, covers, minute, note);
CREATE TABLE renames (step, kind, old, new);
CREATE INDEX notes ON steps (minute) WHERE note != '';
"""
_COLUMNS = "passages.rank, kind, name, passages.text, clock, step"


def _checksum(value: object) -> int:
    return zlib.crc32(msgpack.encode(value))


def _seal(image: bytes | memoryview) -> bytes:
    return zlib.crc32(image, _checksum([__version__, _SCHEMA])).to_bytes(4)


def _source_of(record: Record) -> str:
    return f"{KIND_OF[type(record)]}/{fold(record.name)}"


def _tables(db: sqlite3.Connection) -> list[tuple[str]]:
    return db.execute("SELECT sql FROM sqlite_master ORDER BY name").fetchall()


def _empty() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", check_same_thread=False)
    db.executescript(f"PRAGMA trusted_schema = OFF; {_SCHEMA}")
    return db


class Index:
    def __init__(self, image: bytes | memoryview = b"", campaign: Campaign | None = None) -> None:
        """Begin empty, or with the `image` of another. `campaign` is what that one was known to hold."""
        self._db = sqlite3.connect(":memory:", check_same_thread=False) if image else _empty()
        if image:
            self._db.deserialize(image)
            self._db.execute("PRAGMA trusted_schema = OFF")
        self._campaign = campaign
        self._talk: object = None

    def __del__(self) -> None:
        self._db.close()

    @classmethod
    def saved_in(cls, root: Path) -> "Index":
        """Return the index that was last saved, or an empty one."""
        empty = cls()
        with contextlib.suppress(OSError, Refusal, sqlite3.Error):
            data = memoryview(layout.read(root, FILE, most=2**30) or b"")
            if data[:4] == _seal(data[4:]) and _tables((saved := cls(data[4:]))._db) == _tables(empty._db):
                return saved
        return empty

    def image(self) -> bytes:
        return self._db.serialize()

    def save(self, root: Path) -> None:
        """Where nothing can be written, the next program builds its own."""
        with contextlib.suppress(OSError):
            if not layout.intruder(root):
                image = self.image()
                replace_whole(root / FILE, _seal(image) + image, synced=False, writer=f"-{os.getpid()}")

    # Asking

    def matching(self, query: str, lowest: Rank = Rank.EDITING, highest: Rank = Rank.NOTE) -> Iterator[Passage]:
        """Yield the passages that fit a query of FTS5's, by rank and then newest first."""
        rows = self._db.execute(
            f"SELECT {_COLUMNS} FROM words CROSS JOIN passages ON id = words.rowid "
            "WHERE words MATCH ? AND words.rowid >= ? AND words.rowid < ? ORDER BY words.rowid DESC",
            (query, lowest << _RANK_BITS, highest + 1 << _RANK_BITS),
        )
        return map(Passage._make, rows)

    def step_of(self, note: Passage) -> int:
        """Return the step that wrote a note, or 0 if it was written by hand."""
        query = "SELECT max(number) FROM steps WHERE note != '' AND minute = ? AND instr(?, note)"
        return self._db.execute(query, ((note.clock or 0) // MINUTE, note.text)).fetchone()[0] or 0

    def former_names(self) -> dict[tuple[str, str], list[tuple[str, int]]]:
        """Return what the log has called each record, and up to which step, by its kind and its present name."""
        known: dict[tuple[str, str], list[tuple[str, int]]] = {}
        for step, kind, old, new in self._db.execute("SELECT * FROM renames ORDER BY step"):
            known[kind, new] = [*known.pop((kind, old), []), (old, step)]
        return known

    # Following the campaign

    def work_ahead(self, store: Store) -> int:
        """Return about how many records and steps `follow` would have to read or forget."""
        last, head = self._last_step(), store.history.head()
        shelves = store.campaign.shelves
        if self._campaign is None:
            records = sum(map(len, shelves.values()))
        else:
            records = sum(len(shelf.changes_since(self._campaign.shelves[kind])) for kind, shelf in shelves.items())
        return records + max(last, head) - self._steps_in_common(store.history)

    def follow(self, store: Store, talk: Talk) -> int:
        """Catch up. Returns how many records and steps had to be read."""
        with self._db:
            read = self._follow_records(store.campaign) + self._follow_steps(store.history)
            head = store.history.head()
            latest = list(talk.newest_first(head))
            if latest != self._talk:
                self._add(self._differences(_TALK, passages.of_talk(talk.since(0, head))))
        self._campaign, self._talk = store.campaign, latest
        return read

    def _follow_records(self, campaign: Campaign) -> int:
        changed: dict[str, Record | None] = {}
        if self._campaign is None:
            known = dict(self._db.execute("SELECT source, checksum FROM records"))
            for record in (record for shelf in campaign.shelves.values() for record in shelf):
                if known.pop(_source_of(record), None) != _checksum(record):
                    changed[_source_of(record)] = record
            changed |= dict.fromkeys(known)
        else:
            for kind, shelf in campaign.shelves.items():
                for old, new in shelf.changes_since(self._campaign.shelves[kind]):
                    changed[_source_of(new or old)] = new  # type: ignore[arg-type]
        self._take_in(changed)
        return len(changed)

    def reading(self, campaign: Campaign) -> Iterator[None]:
        """Take in the records a few at a time, to spare the first `follow` most of its work. That ends it."""
        records = (record for shelf in campaign.shelves.values() for record in shelf)
        while self._campaign is None and (some := list(islice(records, _AT_A_TIME))):
            with self._db:
                self._take_in({_source_of(record): record for record in some})
            yield

    def _take_in(self, changed: Mapping[str, Record | None]) -> None:
        fresh: list[tuple[str, Passage]] = []
        for source, now in changed.items():
            fresh += self._differences(source, passages.of_record(now) if now else [])
            self._db.execute("REPLACE INTO records VALUES (?, ?)", (source, now and _checksum(now)))
        self._add(fresh)

    def _last_step(self) -> int:
        return self._db.execute("SELECT max(number) FROM steps").fetchone()[0] or 0

    def _steps_in_common(self, history: History) -> int:
        """Return the number of the last step that is indexed as the history has it."""
        last = self._db.execute("SELECT number, line FROM steps ORDER BY number DESC LIMIT 1").fetchone()
        shared = min(last[0], history.head(), history.tree().shared.get(last[1], 0)) if last else 0
        for entry in reversed(history.entries(shared, 2)):  # typing rewrites the last step in its place
            query = "SELECT 1 FROM steps WHERE number = ? AND checksum = ?"
            if self._db.execute(query, (entry.number, _checksum(entry))).fetchone():
                return entry.number
        return 0

    def _follow_steps(self, history: History) -> int:
        first, head = self._steps_in_common(history) + 1, history.head()
        while True:  # a correction that comes or goes changes the steps that it covers
            entries: list[LogEntry] = history.entries(head, max(0, head - first + 1))
            (covered,) = self._db.execute("SELECT min(covers) FROM steps WHERE number >= ?", (first,)).fetchone()
            oldest = max(1, min([covered or first, *map(oldest_covered_by, entries)]))
            if oldest >= first:
                break
            first = oldest
        self._remove(self._db.execute("SELECT id, text FROM passages WHERE source = ? AND step >= ?", (_LOG, first)))
        self._db.execute("DELETE FROM steps WHERE number >= ?", (first,))
        self._db.execute("DELETE FROM renames WHERE step >= ?", (first,))
        self._db.executemany("INSERT INTO renames VALUES (?, ?, ?, ?)", passages.renames_in(entries))
        line = history.tree().present.id
        self._db.executemany(
            "REPLACE INTO steps VALUES (?, ?, ?, ?, ?, ?)",
            (
                (e.number, _checksum(e), line, oldest_covered_by(e), e.clock // MINUTE, passages.note_in(e))
                for e in entries
            ),
        )
        self._add([(_LOG, passage) for passage in passages.of_steps(entries)])
        return len(entries)

    def _differences(self, source: str, wanted: Sequence[Passage]) -> list[tuple[str, Passage]]:
        """Remove the passages that a source has lost, and return those that it has gained."""
        rows = self._db.execute(f"SELECT id, {_COLUMNS} FROM passages WHERE source = ?", (source,))
        had, kept = {Passage._make(row[1:]): row[0] for row in rows}, dict.fromkeys(wanted)
        self._remove((id, passage.text) for passage, id in had.items() if passage not in kept)
        return [(source, passage) for passage in kept if passage not in had]

    def _remove(self, going: Iterable[tuple[int, str]]) -> None:
        for id, text in sorted(going):
            self._db.execute("INSERT INTO words (words, rowid, text) VALUES ('delete', ?, ?)", (id, _indexed(text)))
            self._db.execute("DELETE FROM passages WHERE id = ?", (id,))

    def _add(self, coming: Sequence[tuple[str, Passage]]) -> None:
        for rank in sorted({passage.rank for _, passage in coming}):  # FTS5 is fastest when the ids rise
            low, high = rank << _RANK_BITS, rank + 1 << _RANK_BITS
            (last,) = self._db.execute("SELECT max(id) FROM passages WHERE id < ?", (high,)).fetchone()
            rows = list(enumerate((each for each in coming if each[1].rank == rank), max(low, last or 0) + 1))
            self._db.executemany(
                "INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                ((id, source, *passage) for id, (source, passage) in rows),
            )
            self._db.executemany(
                "INSERT INTO words (rowid, text) VALUES (?, ?)", ((id, _indexed(each[1].text)) for id, each in rows)
            )


def _indexed(text: str) -> str:
    return " ".join(words_in(text))
