"""A campaign on disk, played through the one way in."""

from functools import cache
from unittest.mock import patch

import pytest

from phantasie_tui.commands import interpreter
from phantasie_tui.referee import Referee
from phantasie_tui.rules.refusal import Refusal
from phantasie_tui.rules.step import Again
from phantasie_tui.storage import content, reading

# Most tests begin with the same few hundred files, and the records that they give are frozen.
_load_once = cache(reading.load)


class Game(Referee):
    @classmethod
    def new(cls, root, stocking, seed=7):
        """An empty campaign is of edition 1, as the book's examples are. The others are as `new` makes them."""
        content.create(root, stocking, seed)
        if stocking == "empty":
            settings = root / "campaign.toml"
            settings.write_text(settings.read_text().partition("\n[rules]")[0])
        with patch.object(reading, "load", _load_once):
            return cls(root)

    def do(self, *commands):
        """Run each command, and return the last one's text."""
        return ["\n".join(self.run(command).text) for command in commands][-1]

    def data(self, command):
        return self.run(command).data

    def play_again(self, replay, campaign):
        """What a stored step does to a campaign, with the faces that its dice showed. Nothing is saved."""
        return interpreter.apply(self, interpreter.read_sentence(replay.command), campaign, again=Again(replay.faces))

    def refused(self, command):
        """The message of a refusal, which must have changed nothing."""
        before = self.files()
        with pytest.raises(Refusal) as refusal:
            self.run(command)
        assert self.files() == before
        return str(refusal.value)

    def write(self, path, text):
        """Edit a file by hand."""
        (self.root / path).parent.mkdir(exist_ok=True)
        (self.root / path).write_text(text, encoding="utf-8")
        self.reload()

    def files(self):
        return {str(file.relative_to(self.root)): file.read_bytes() for file in self.root.rglob("*.toml")}
