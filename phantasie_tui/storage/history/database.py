"""The steps of a campaign, for undo and the log. Losing this database loses nothing else.

`steps` holds the present line of the tree that branches.py describes, and `aside` holds every other step.

A `TreeMove` holds all that a step, an undo or a turn to a branch does to that tree. So it can be applied twice after a
crash, and a reader can lay it over the database.
"""

import contextlib
import errno
import os
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote_from_bytes

import msgspec
from msgspec import Struct

from .. import upgrade
from ..files.deltas import Delta
from ..files.layout import PRIVATE, Look, intruder, look_at
from ..log_entry import LogEntry
from .branches import Branch, HistoryLine, Place, Tree, Turn

T = TypeVar("T")
StoredStep = tuple[LogEntry, list[Delta]]

FILE = "history.sqlite"
_HEADER_BYTES = 16384  # these hold the number of pages and the head, and so tell one history from another
_SCHEMA = """
CREATE TABLE IF NOT EXISTS steps (number INTEGER PRIMARY KEY, telling BLOB NOT NULL, deltas BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS head (one INTEGER PRIMARY KEY CHECK (one = 1), number INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS lines (id INTEGER PRIMARY KEY, line BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS aside (
    owner INTEGER, number INTEGER, telling BLOB NOT NULL, deltas BLOB NOT NULL, PRIMARY KEY (owner, number)
);
"""
_ERRNO_OF_DISK_FAULT = {  # any other error of SQLite's means that the database is damaged
    sqlite3.SQLITE_FULL: errno.ENOSPC,
    sqlite3.SQLITE_IOERR: errno.EIO,
    sqlite3.SQLITE_CANTOPEN: errno.EACCES,
    sqlite3.SQLITE_READONLY: errno.EROFS,
    sqlite3.SQLITE_BUSY: errno.EBUSY,
}
DAMAGED = "The history was damaged, so undo and the log start afresh. The campaign itself is whole."


class TreeMove(Struct, frozen=True):
    """What a step, an undo, a redo or a turn does to the history. Doing it twice is the same as doing it once."""

    head: int
    telling: LogEntry | None = None  # of a new step; an undo or a redo has none
    deltas: list[Delta] = []
    turn: Turn | None = None  # if it sets steps aside
    returning: list[StoredStep] = []  # the steps of the branch that it turns to

    @property
    def steps(self) -> dict[int, StoredStep]:
        """The steps, by number, that take the place of the present line's from the first of them on."""
        steps = [(self.telling, self.deltas)] if self.telling else self.returning
        return dict(enumerate(steps, self.head - len(steps) + 1))


class History:
    def __init__(self, root: Path, writable: bool) -> None:
        self._root = root
        self._file = root / PRIVATE / FILE
        self.writable = writable
        self._db: sqlite3.Connection | None = None
        self._descriptor: int | None = None  # a writer's; closing it any sooner would drop SQLite's locks
        self._seen: Look = (None, None)  # the database and its write-ahead log, as we left them
        self._header = b""
        self._tree: Tree | None = None  # as the database has it, kept only by its writer
        self.was_missing = not os.path.isfile(self._file) or not os.path.getsize(self._file)
        self.damaged = False
        self.unwritten: Callable[[], list[TreeMove]] = (
            list  # moves that have happened, and may not be in the database yet
        )
        self._mutex = threading.RLock()  # the thread that finishes steps writes here too
        self.head()

    def close(self) -> None:
        with self._mutex:
            self._tree = None
            if self._db and self.writable and self.is_replaced():
                with contextlib.suppress(OSError):
                    self._close_sparing_replacement(self._db)
            if self._db:
                self._db.close()
                self._db = None
            if self._descriptor is not None:
                os.close(self._descriptor)
                self._descriptor = None

    def stop_writing(self) -> None:
        """Go on as a reader of whatever history is there."""
        self.close()
        self.writable = False

    def _look(self) -> Look:
        return look_at(self._root, FILE, f"{FILE}-wal")

    def is_replaced(self) -> bool:
        """Return whether somebody else has moved, deleted or written the files that we have open."""
        with self._mutex:
            return self._db is not None and self._look() != self._seen

    def _note_own_writing(self) -> None:
        before, self._seen = self._seen, self._look()
        if self._descriptor is not None and before[0] != self._seen[0]:
            self._header = os.pread(self._descriptor, _HEADER_BYTES, 0)

    def _close_sparing_replacement(self, db: sqlite3.Connection) -> None:
        """Close the database, without SQLite pouring our write-ahead log into its replacement, now or later."""
        database, log = self._look()
        if database is None or (database == self._seen[0] and log is None) or intruder(self._root):
            return
        aside = self._file.with_suffix(".moved")
        if self._seen[0] and database[0] == self._seen[0][0]:  # written over in place
            self._file.rename(aside)  # SQLite leaves a moved database alone
            db.close()
            aside.rename(self._file)
        db.close()
        with self._file.open("rb") as file:
            if log and log == self._seen[1] and file.read(_HEADER_BYTES) != self._header:
                Path(f"{self._file}-wal").unlink()

    def _connect(self) -> sqlite3.Connection:
        if self._db is None:
            self._seen = (None, None)
            self._db = self._open_to_write() if self.writable else self._open_to_read()
            try:
                self._db.execute("PRAGMA trusted_schema = OFF")
                if self._db.execute("SELECT 1 FROM sqlite_master WHERE type IN ('trigger', 'view')").fetchone():
                    raise ValueError("these are not our tables")
                if self.writable:
                    self._db.execute("PRAGMA fullfsync = ON")  # for macOS, as in syncing.py
                    self._db.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; {_SCHEMA}")
                    self._descriptor = os.open(self._file, os.O_RDONLY)
            finally:
                self._note_own_writing()
        return self._db

    def _open(self, mode: str) -> sqlite3.Connection:
        path = quote_from_bytes(os.fsencode(self._file.absolute()))  # a newer Python's `as_uri` imports all of HTTP
        return sqlite3.connect(f"file://{path}?mode={mode}", uri=True, check_same_thread=False)

    def _open_to_write(self) -> sqlite3.Connection:
        # Ours is in WAL mode, and rolling back a stranger's journal can delete any file.
        Path(f"{self._file}-journal").unlink(missing_ok=True)
        return self._open("rwc")

    def _open_to_read(self) -> sqlite3.Connection:
        """Open the database, or a copy where SQLite cannot make the files that it needs beside it even to read."""
        if os.access(self._file.parent, os.W_OK, effective_ids=True):
            return self._open("ro")
        with tempfile.TemporaryDirectory() as folder:
            for name in FILE, f"{FILE}-wal":
                with contextlib.suppress(FileNotFoundError):
                    shutil.copyfile(self._file.with_name(name), Path(folder, name))
            with contextlib.closing(sqlite3.connect(Path(folder, FILE))) as copy:
                in_memory = sqlite3.connect(":memory:", check_same_thread=False)
                copy.backup(in_memory)
                return in_memory

    def _use(self, work: Callable[[sqlite3.Connection], T], otherwise: T, must_succeed: bool = False) -> T:
        """Run `work` on the database, or return `otherwise`. A failing disk raises OSError, if `must_succeed`."""
        with self._mutex:
            return self._use_under_mutex(work, otherwise, must_succeed)

    def _use_under_mutex(self, work: Callable[[sqlite3.Connection], T], otherwise: T, must_succeed: bool) -> T:
        try:
            if self.is_replaced():
                self.stop_writing()
            if not self.writable and not self._db and (intruder(self._root) or not self._file.is_file()):
                return otherwise
            try:
                with self._connect() as db:
                    return work(db)
            finally:
                if self.writable:
                    self._note_own_writing()
        except OSError:
            if must_succeed:
                raise
            return otherwise
        except (sqlite3.DatabaseError, ValueError, TypeError, OverflowError) as error:
            self.close()
            if number := _ERRNO_OF_DISK_FAULT.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
                if not must_succeed:
                    return otherwise
                raise OSError(number, str(error)) from error
            self.discard()
            return otherwise

    def discard(self) -> None:
        """Set a damaged database aside, so that a new one is begun."""
        with self._mutex:
            self.close()
            self.damaged = True
            if self.writable:
                with contextlib.suppress(FileNotFoundError):
                    self._file.replace(self._file.with_suffix(".damaged"))
                for suffix in "-wal", "-shm":
                    Path(f"{self._file}{suffix}").unlink(missing_ok=True)

    def _unwritten_steps(self) -> dict[int, StoredStep]:
        """Return the newest steps by number. They replace all that the database has from the first of them on."""
        steps: dict[int, StoredStep] = {}
        for move in self.unwritten():
            if new := move.steps:
                first = min(new)
                steps = {number: step for number, step in steps.items() if number < first} | new
        return {number: (upgrade.log_entry(entry), deltas) for number, (entry, deltas) in steps.items()}

    def head(self, must_succeed: bool = False) -> int:
        """Return the number of the last step that stands. Those after it wait to be redone."""
        if moves := self.unwritten():
            return moves[-1].head
        return self._use(lambda db: int((db.execute("SELECT number FROM head").fetchone() or [0])[0]), 0, must_succeed)

    def tip(self, must_succeed: bool = False) -> int:
        """Return the number of the present line's last step, whether it stands or waits to be redone."""
        return max(self._unwritten_steps(), default=0) or self._use(_tip, 0, must_succeed)

    def tree(self, must_succeed: bool = False) -> Tree:
        turns = [move.turn for move in self.unwritten() if move.turn]
        tree = self._tree or self._use(self._stored_tree, Tree(), must_succeed)
        with contextlib.suppress(ValueError):  # the queue may belong to another history
            for turn in turns:
                tree = tree.after(turn)
        return tree

    def _stored_tree(self, db: sqlite3.Connection) -> Tree:
        if self._tree:
            return self._tree
        has_lines = db.execute("SELECT 1 FROM sqlite_master WHERE name = 'lines'").fetchone()
        tree = (
            Tree(_decode(line, HistoryLine) for (line,) in db.execute("SELECT line FROM lines"))
            if has_lines
            else Tree()
        )
        self._tree = tree if self.writable else None
        return tree

    def steps_of(self, branch: Branch) -> list[StoredStep] | None:
        """Return a branch's steps, or None if one that leads to its end is gone."""
        tree, numbers = self.tree(must_succeed=True), range(branch.after + 1, branch.line.end + 1)
        unwritten = _steps_by_place(self.unwritten(), tree)

        def fetch(db: sqlite3.Connection) -> list[StoredStep] | None:
            steps = []
            on_its_way_aside = set(self._stored_tree(db).places(self._stored_tree(db).present, numbers))
            for place in tree.places(branch.line, numbers):
                step = unwritten.get(place) or (_step_at(db, place[1]) if place in on_its_way_aside else None)
                if step is None:
                    query = "SELECT telling, deltas FROM aside WHERE owner = ? AND number = ?"
                    step = _step_in(db.execute(query, place).fetchone())
                if step is None:
                    return None
                steps.append(step)
            return steps

        return self._use(fetch, None, must_succeed=True)

    def step(self, number: int, must_succeed: bool = False) -> StoredStep | None:
        if (unwritten := self._unwritten_steps()) and number >= min(unwritten):
            return unwritten.get(number)
        return self._use(lambda db: _step_at(db, number), None, must_succeed)

    def entries(self, last: int, most: int = -1) -> list[LogEntry]:
        """Return up to `most` steps, ending with number `last`."""
        unwritten = self._unwritten_steps()
        newest = [entry for number, (entry, _) in unwritten.items() if number <= last]
        if 0 <= most <= len(newest):
            return newest[len(newest) - most :]
        bounds = min([last, *(number - 1 for number in unwritten)]), most - len(newest)

        def fetch(db: sqlite3.Connection) -> list[LogEntry]:
            query = "SELECT telling FROM steps WHERE number <= ? ORDER BY number DESC LIMIT ?"
            rows: Iterator[tuple[bytes]] = db.execute(query, bounds)
            return [_entry_in(telling) for (telling,) in rows][::-1]

        older: list[LogEntry] = self._use(fetch, [])
        return older + newest

    def apply(self, move: TreeMove) -> None:
        def write(db: sqlite3.Connection) -> bool:
            if steps := move.steps:
                if move.turn:
                    self._turn(db, move.turn, range(min(steps), move.head + 1))
                encode = msgspec.msgpack.encode
                rows = ((number, encode(telling), encode(deltas)) for number, (telling, deltas) in steps.items())
                db.execute("DELETE FROM steps WHERE number >= ?", (min(steps),))
                db.executemany("INSERT INTO steps VALUES (?, ?, ?)", rows)
            db.execute("INSERT OR REPLACE INTO head VALUES (1, ?)", (move.head,))
            return True

        if not self._use(write, False, must_succeed=True):
            self._use(write, False, must_succeed=True)  # into the new database

    def _turn(self, db: sqlite3.Connection, turn: Turn, coming: range) -> None:
        """Set aside the steps that are in the way of those that are coming, unless that has been done."""
        tree = self._stored_tree(db)
        if (tree.present.id, _tip(db)) != (turn.leaves.id, turn.leaves.end):
            return
        self._tree = None
        going = range(coming.start, turn.leaves.end + 1)
        owners = {number: owner for owner, number in tree.places(turn.leaves, going)}
        for number, telling, deltas in db.execute("SELECT * FROM steps WHERE number >= ? ORDER BY 1", (going.start,)):
            db.execute("INSERT OR REPLACE INTO aside VALUES (?, ?, ?, ?)", (owners[number], number, telling, deltas))
        db.executemany("DELETE FROM aside WHERE owner = ? AND number = ?", tree.places(turn.takes, coming))
        for line in turn.leaves, turn.takes:
            db.execute("INSERT OR REPLACE INTO lines VALUES (?, ?)", (line.id, msgspec.msgpack.encode(line)))


def _tip(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT max(number) FROM steps").fetchone()[0] or 0)


def _step_at(db: sqlite3.Connection, number: int) -> StoredStep | None:
    return _step_in(db.execute("SELECT telling, deltas FROM steps WHERE number = ?", (number,)).fetchone())


def _entry_in(data: bytes) -> LogEntry:
    return upgrade.log_entry(_decode(data, LogEntry))


def _step_in(row: tuple[bytes, bytes] | None) -> StoredStep | None:
    return (_entry_in(row[0]), _decode(row[1], list[Delta])) if row else None


def _steps_by_place(moves: list[TreeMove], tree: Tree) -> dict[Place, StoredStep]:
    """Return the steps that these moves put into the tree, which has been through them all."""
    line = next((move.turn.leaves for move in moves if move.turn), tree.present)
    found: dict[Place, StoredStep] = {}
    for move in moves:
        line, steps = move.turn.takes if move.turn else line, move.steps
        found.update(zip(tree.places(line, steps), steps.values(), strict=True))
    return found


def _decode(data: bytes, kind: Any) -> Any:
    try:
        return msgspec.msgpack.decode(data, type=kind)
    except msgspec.DecodeError as error:
        raise ValueError(error) from None
