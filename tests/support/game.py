"""A campaign, played through the one way in.

One that is made `in_memory` stays there until somebody asks for its `root`. It then moves to the disk, history and all,
and goes on with the real store.
"""

import contextlib
import tempfile
from functools import cache
from pathlib import Path
from unittest.mock import patch

import pytest

from phantasie_tui import referee
from phantasie_tui.commands import interpreter
from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.rules.step import FirstPlaying
from phantasie_tui.storage import content
from phantasie_tui.storage.files import parse_cache
from phantasie_tui.storage.folder import Folder
from phantasie_tui.storage.history.talk import AT_HAND, Talk
from phantasie_tui.storage.store import Store
from tests.support.memory import MemoryFolder, MemoryStore, bytes_in, write_files


@cache
def _model(name, stocking, seed):
    with tempfile.TemporaryDirectory() as folder:
        content.create(root := Path(folder, name), stocking, seed)
        return Folder(root), bytes_in(root)


class _TalkInMemory(Talk):
    def __init__(self, game):
        super().__init__(game.store.root, lambda: game.store.history.tree())
        self._game, self._unwritten = game, []

    def add(self, remark):
        if not self._game.is_in_memory:
            return super().add(remark)
        with contextlib.suppress(FileNotFoundError):  # it is at hand all the same
            super().add(remark)
        self._unwritten.append(self._latest[0])
        if len(self._unwritten) == AT_HAND:  # older lines are looked for in the file
            self._game.move_to_disk()
        return None

    def write_out(self):
        talk = Talk(self._root)
        for remark in self._unwritten:
            talk.add(remark)


class Game(referee.Referee):
    @classmethod
    def new(cls, root, stocking, seed=7):
        content.create(root, stocking, seed)
        return cls(root)

    @classmethod
    def in_memory(cls, root, stocking, seed=7):
        model, contents = _model(root.name, stocking, seed)
        game = cls(root, store=MemoryStore(MemoryFolder(root, model, contents)))
        game._model = model.files
        return game

    @classmethod
    def on_disk(cls, root, stocking, seed=7):
        """Like `new`, in a third of the time, for a test that does not care how the folder was made or first read."""
        game = cls.in_memory(root, stocking, seed)
        game.move_to_disk()
        return game

    @property
    def is_in_memory(self):
        return isinstance(self.store, MemoryStore)

    def move_to_disk(self):
        if self.is_in_memory:
            old = self.store
            old.write_out()
            if self._talk is not None:
                self._talk.write_out()
            with patch.object(parse_cache, "read_cache", self._untouched_files):
                self.store = Store(old.root)
            self.store.folder.uncached = len(self.store.folder.files)  # so that a claim writes the real cache
            assert self.store.campaign == old.campaign
            self.store.folder.campaign = old.campaign  # the very same, since a command may be under way
            self.store.defer_writing = old.defer_writing
            if old.is_claimed:
                self.store.claim()

    def _untouched_files(self, _root, stamps):
        """Those that are still the model's own were parsed for it. Any other is read back from the disk."""
        files = self.store.folder.files
        return {
            path: file._replace(stamp=stamps[path]) for path, file in self._model.items() if files.get(path) is file
        }

    @property
    def root(self):
        self.move_to_disk()
        return self._root

    @root.setter
    def root(self, root):
        self._root = root

    @property
    def talk(self):
        if self._talk is None and self.is_in_memory:
            self._talk = _TalkInMemory(self)
        return super().talk

    def scan(self):
        if self.is_in_memory:
            return {path: file.stamp for path, file in self.store.folder.files.copy().items()}
        return super().scan()

    def _carry_join_codes(self, gone, come):
        if not self.is_in_memory:  # where none can have been issued
            super()._carry_join_codes(gone, come)

    def do(self, *commands):
        """Run each command, and return the last one's text."""
        return ["\n".join(self.run(command).text) for command in commands][-1]

    def data(self, command):
        return self.run(command).data

    def play_again(self, replay, campaign):
        """What a stored step does to a campaign, with the faces that its dice showed. Nothing is saved."""
        return interpreter.apply(
            self, interpreter.read_sentence(replay.command), campaign, again=FirstPlaying(replay.faces)
        )

    def refused(self, command):
        """The message of a refusal, which must have changed nothing."""
        before = self.files()
        with pytest.raises(Refusal) as refusal:
            self.run(command)
        assert self.files() == before
        return str(refusal.value)

    def write(self, path, text):
        """Edit a file by hand."""
        self.write_all({path: text})

    def write_all(self, texts):
        contents = {path: text.encode() for path, text in texts.items()}
        if not self.is_in_memory:
            write_files(self.root, contents)
            self.reload()
        elif self.store.folder.edit(contents):
            self._changed()

    def read(self, path):
        data = self.store.folder.contents[path] if self.is_in_memory else (self.root / path).read_bytes()
        return data.decode()

    def files(self):
        return dict(self.store.folder.contents) if self.is_in_memory else bytes_in(self.root)
