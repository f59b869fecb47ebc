"""The power is cut after each write, rename and sync of some steps in turn."""

import contextlib
import math
import shutil

import pytest

from phantasie_tui.storage.saving import saver
from tests.faults.market import ERRAND, assert_branches_are_whole, open_market, state_of
from tests.faults.volatile_disk import VolatileDisk
from tests.storage.saving.test_deferred import stalled_disk
from tests.support.game import Game

pytestmark = pytest.mark.slow

COMMANDS = ["ann: give 7 money to bo", "rename individual ann to Anne", "add rat to enemies", "void 3", "undo 2"]
COMMANDS += ["draw Ditch", "grid room", "handout Rumour", "amend 2 to grid open"]
COMMANDS += ["undo 2", "branch 1", "undo 3", "share", "branch 2"]


def cuts_while_playing(game, script, way):
    """Return what each cut leaves, with the most steps that had been shown when it could be left."""
    disk, cuts, shown = VolatileDisk(game.root), {}, []

    def cut():
        cuts.update(dict.fromkeys(disk.outcomes(), len(shown)))

    with disk.calling_after_each_write(cut), stalled_disk(game) if way == "queued up" else contextlib.nullcontext():
        for command in script:
            shown.append(game.do(command))
            disk.cut_now(cut)
            game.store.finish_writing(wait=way != "queued up")  # a step of many files is written in a thread
    return cuts


@pytest.mark.parametrize(
    ("script", "way"),
    [(COMMANDS, "at once"), (COMMANDS, "deferred"), (COMMANDS, "queued up"), (ERRAND, "deferred")],
    ids=["at once", "deferred", "queued up", "errand"],
)
def test_a_power_cut_leaves_a_whole_step_and_every_step_that_was_shown(tmp_path, monkeypatch, script, way):
    with open_market(tmp_path / "unharmed" / "market", script) as game:
        states = [state_of(game)]
        for command in script:
            game.do(command)
            states.append(state_of(game))
    monkeypatch.setattr(saver, "SLOW_SYNC", math.inf)
    with open_market(tmp_path / "market", script) as game:
        game.watched, game.store.defer_writing = True, way != "at once"
        cuts = cuts_while_playing(game, script, way)
    assert set(cuts.values()) == set(range(len(script) + 1))
    for files, shown in cuts.items():
        root = tmp_path / "cut"
        for path, data in files:
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(data)
        with Game(root) as game:
            as_read = game.campaign, game.steps(), game.branches()
            game.claim()
            assert state_of(game) in states[shown : shown + 2]
            assert (game.campaign, game.steps(), game.branches()) == as_read
            assert (game.problems, game.take_notices()) == ([], [])
            assert_branches_are_whole(game, states)
        shutil.rmtree(root)
