"""The steps of a campaign, for undo and the log. Losing this database loses nothing else."""

import contextlib
import errno
import os
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from .deltas import Delta
from .layout import PRIVATE, intruder

T = TypeVar("T")

FILE = "history.sqlite"
_SCHEMA = """
CREATE TABLE IF NOT EXISTS steps (number INTEGER PRIMARY KEY, telling BLOB NOT NULL, deltas BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS head (one INTEGER PRIMARY KEY CHECK (one = 1), number INTEGER NOT NULL);
"""
_NOT_DAMAGE = {
    sqlite3.SQLITE_FULL: errno.ENOSPC,
    sqlite3.SQLITE_IOERR: errno.EIO,
    sqlite3.SQLITE_CANTOPEN: errno.EACCES,
    sqlite3.SQLITE_READONLY: errno.EROFS,
    sqlite3.SQLITE_BUSY: errno.EBUSY,
}
DAMAGED = "The history was damaged, so undo and the log start afresh. The campaign itself is whole."


class Mention(Struct, frozen=True, array_like=True):
    """An individual in a line for the players: his real name, and what they called him at the time."""

    name: str
    shown: str


class PublicLine(Struct, frozen=True, omit_defaults=True):
    parts: list[str | Mention]
    only_for: str = ""  # a whisper


class Telling(Struct, frozen=True, omit_defaults=True):
    """All that is kept of a step but its changes."""

    number: int
    label: str
    clock: int = 0
    lines: list[str] = []
    public: list[PublicLine] = []
    command: str = ""  # kept only if it threw dice, for `reroll`
    rerolls: int = 0  # how many steps before this one were throws of the same command
    sitting: str = ""  # steps of one sitting in an editor merge into one


class Move(Struct, frozen=True):
    """What a step, an undo or a redo does to the history. Doing it twice is the same as doing it once."""

    head: int
    telling: Telling | None = None
    deltas: list[Delta] = []


class History:
    def __init__(self, root: Path, writable: bool) -> None:
        self._root = root
        self._file = root / PRIVATE / FILE
        self._writable = writable
        self._db: sqlite3.Connection | None = None
        self.was_missing = not os.path.isfile(self._file) or not os.path.getsize(self._file)
        self.damaged = False
        self.head()

    def close(self) -> None:
        if self._db:
            self._db.close()
            self._db = None

    def _connect(self) -> sqlite3.Connection:
        if self._db is None:
            if self._writable:  # ours is in WAL mode, and rolling back a stranger's journal can delete any file
                Path(f"{self._file}-journal").unlink(missing_ok=True)
            mode = "rwc" if self._writable else "ro"
            self._db = sqlite3.connect(f"{self._file.absolute().as_uri()}?mode={mode}", uri=True)
            self._db.execute("PRAGMA trusted_schema = OFF")
            if self._db.execute("SELECT 1 FROM sqlite_master WHERE type IN ('trigger', 'view')").fetchone():
                raise ValueError("these are not our tables")
            if self._writable:
                self._db.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; {_SCHEMA}")
        return self._db

    def _use(self, work: Callable[[sqlite3.Connection], T], otherwise: T, surely: bool = False) -> T:
        """A damaged database is set aside, and a new one begun. A failing disk raises OSError, if `surely`."""
        try:
            if not self._writable and not self._db and (intruder(self._root) or not self._file.is_file()):
                return otherwise
            with self._connect() as db:
                return work(db)
        except OSError:
            if surely:
                raise
            return otherwise
        except (sqlite3.DatabaseError, ValueError, TypeError, OverflowError) as error:
            self.close()
            if number := _NOT_DAMAGE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
                if not surely:
                    return otherwise
                raise OSError(number, str(error)) from error
            self.discard()
            return otherwise

    def discard(self) -> None:
        self.close()
        self.damaged = True
        if self._writable:
            with contextlib.suppress(FileNotFoundError):
                self._file.replace(self._file.with_suffix(".damaged"))
            for suffix in "-wal", "-shm":
                Path(f"{self._file}{suffix}").unlink(missing_ok=True)

    def head(self, surely: bool = False) -> int:
        """The number of the last step that stands. Those after it wait to be redone."""
        return self._use(lambda db: int((db.execute("SELECT number FROM head").fetchone() or [0])[0]), 0, surely)

    def step(self, number: int, surely: bool = False) -> tuple[Telling, list[Delta]] | None:
        def fetch(db: sqlite3.Connection) -> tuple[Telling, list[Delta]] | None:
            row = db.execute("SELECT telling, deltas FROM steps WHERE number = ?", (number,)).fetchone()
            return row and (_decode(row[0], Telling), _decode(row[1], list[Delta]))

        return self._use(fetch, None, surely)

    def tellings(self, last: int, most: int = -1) -> list[Telling]:
        """Up to `most` steps, ending with number `last`."""

        def fetch(db: sqlite3.Connection) -> list[Telling]:
            query = "SELECT telling FROM steps WHERE number <= ? ORDER BY number DESC LIMIT ?"
            rows: Iterator[tuple[bytes]] = db.execute(query, (last, most))
            return [_decode(telling, Telling) for (telling,) in rows][::-1]

        return self._use(fetch, [])

    def apply(self, move: Move) -> None:
        def write(db: sqlite3.Connection) -> bool:
            if move.telling:
                encode = msgspec.msgpack.encode
                db.execute("DELETE FROM steps WHERE number >= ?", (move.head,))
                db.execute("INSERT INTO steps VALUES (?, ?, ?)", (move.head, encode(move.telling), encode(move.deltas)))
            db.execute("INSERT OR REPLACE INTO head VALUES (1, ?)", (move.head,))
            return True

        if not self._use(write, False, surely=True):
            self._use(write, False, surely=True)  # into the new database


def _decode(data: bytes, kind: Any) -> Any:
    try:
        return msgspec.msgpack.decode(data, type=kind)
    except msgspec.DecodeError as error:
        raise ValueError(error) from None
