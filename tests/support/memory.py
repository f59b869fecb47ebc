"""A store whose files and history are in memory. Its planning, writing, undo and SQL are the real ones."""

import contextlib
import os
import sqlite3
from collections import deque
from functools import cache
from unittest.mock import patch

from phantasie_tui.storage import store
from phantasie_tui.storage.files import layout, parse_cache
from phantasie_tui.storage.folder import Folder
from phantasie_tui.storage.history.database import _SCHEMA, FILE, History

_parsed_once = cache(parse_cache.from_bytes)


def bytes_in(root):
    found = {}
    for folder, _, names in os.walk(root):  # pathlib takes three times as long
        for path in (f"{folder}/{name}" for name in names if name.endswith(".toml")):
            with open(path, "rb", buffering=0) as file:
                found[path.removeprefix(f"{root}/")] = file.read()
    return found


class MemoryFolder(Folder):
    def __init__(self, root, model, contents):
        """Begin as a copy of the folder `model`, whose files have these contents."""
        vars(self).update(vars(model.supposing([])), root=root, waiting=deque(), _earlier={})
        self.contents = dict(contents)

    def edit(self, written):
        """Take in files that were written by hand, and return the paths of those that changed."""
        changed = sorted(path for path in written if written[path] != self.contents.get(path) and layout.type_at(path))
        self.contents |= written
        self.files |= {path: _parsed_once(path, written[path], parse_cache.UNSTAMPED) for path in changed}
        self._assemble(changed)
        return changed

    def reload(self, distrust=False):
        return []

    def bytes_of(self, path):
        return self.contents.get(path)


class MemoryHistory(History):
    def _connect(self):
        if self._db is None:
            self._db = sqlite3.connect(":memory:", check_same_thread=False)
            self._db.deserialize(_empty_database())
        return self._db

    def _look(self):
        return self._seen

    def copy_to(self, file):
        with contextlib.closing(sqlite3.connect(file)) as copy:
            self._connect().backup(copy)


@cache
def _empty_database():
    with contextlib.closing(sqlite3.connect(":memory:")) as db:
        db.executescript(_SCHEMA)
        return db.serialize()


class MemoryStore(store.Store):
    def __init__(self, folder):
        with patch.object(store, "Folder", lambda *_: folder):
            super().__init__(folder.root)
        self.is_claimed = False

    def _open_history(self, writable):
        return MemoryHistory(self.root, writable=True)

    def claim(self):
        was_claimed, self.is_claimed = self.is_claimed, True
        return not was_claimed

    def follow(self):
        return False

    def close(self):
        self.is_claimed = False

    def _write(self, step, take_note):
        for write in step.writes:
            if write.data is None:
                del self.folder.contents[write.path]
            else:
                self.folder.contents[write.path] = write.data
        self.history.apply(step.move)
        take_note()

    def write_out(self):
        """Make the folder that a real store would have left."""
        (self.root / layout.PRIVATE).mkdir(parents=True)
        write_files(self.root, self.folder.contents)
        self.history.copy_to(self.root / layout.PRIVATE / FILE)
        self.history.close()
        History(self.root, writable=True).close()
        layout.hide_from_git(self.root)


def write_files(root, contents):
    for folder in {path.rpartition("/")[0] for path in contents}:
        (root / folder).mkdir(exist_ok=True)
    for path, data in contents.items():
        with open(f"{root}/{path}", "wb", buffering=0) as file:
            file.write(data)
