"""A damaged or missing history costs only undo and the log, and says so."""

import contextlib
import random
import shutil
import sqlite3

import pytest

from phantasie_tui.rules.model.refusal import Refusal
from tests.faults.market import ROUND, open_market
from tests.support.game import Game


def sql(statement):
    def run(file):
        with contextlib.closing(sqlite3.connect(file)) as db:
            db.executescript(statement)

    return run


DAMAGE = {
    "deleted": lambda file: file.unlink(),
    "folder deleted": lambda file: shutil.rmtree(file.parent),
    "emptied": lambda file: file.write_bytes(b""),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:5000]),
    "noise": lambda file: file.write_bytes(random.Random(1).randbytes(9000)),
    "other columns": sql("DROP TABLE steps; CREATE TABLE steps (x)"),
    "bad entries": sql("UPDATE steps SET telling = x'c1'"),
    "bad deltas": sql("UPDATE steps SET deltas = 7"),
    "trigger": sql("CREATE TRIGGER t AFTER INSERT ON steps BEGIN DELETE FROM steps; END"),
}


@pytest.fixture
def played(tmp_path):
    with open_market(tmp_path / "market") as game:
        game.do(*ROUND)
    return game


@pytest.mark.slow
@pytest.mark.parametrize("damage", DAMAGE)
def test_the_campaign_is_whole_the_user_is_told_and_undo_starts_afresh(played, damage):
    before = played.files()
    DAMAGE[damage](played.root / ".phantasie/history.sqlite")
    with Game(played.root) as game:
        assert game.campaign == played.campaign
        game.do("log")
        assert "undo and the log start afresh" in game.refused("undo")
        game.do("share", "undo")
        assert game.files() == before


def contents(game):
    """A changed byte in the name of a deleted file brings the same record back under another file name."""
    return game.campaign, sorted(game.files().values())


@pytest.mark.slow
def test_a_changed_byte_anywhere_never_gives_a_wrong_campaign(played, tmp_path):
    sound = (played.root / ".phantasie/history.sqlite").read_bytes()
    with Game(shutil.copytree(played.root, tmp_path / "sound")) as game:
        states = [contents(game), *(game.do("undo") and contents(game) for _ in game.steps())]
    places = [at for at, byte in enumerate(sound) if byte]
    for at in random.Random(3).sample(places, 60):
        root = shutil.copytree(played.root, tmp_path / str(at))
        (root / ".phantasie/history.sqlite").write_bytes(sound[:at] + bytes([sound[at] ^ 0x55]) + sound[at + 1 :])
        with Game(root) as game:
            game.do("log")
            with contextlib.suppress(Refusal):
                game.do("undo 9")
            assert contents(game) in states
            game.do("note still here")
