"""The lock and the history are those of the folder that is there now."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.faults.test_disk import read_only
from tests.support.game import Game

HISTORY = ".phantasie/history.sqlite"


def log(game):
    return [step.label.removeprefix("note ") for step in game.recent]


def look_twice(game):
    return [game.follow_folder(), game.follow_folder()]


def delete_and_copy(backup, root):
    shutil.rmtree(root)
    shutil.copytree(backup, root)


RESTORES = {
    "deleted and copied": delete_and_copy,
    "swapped": lambda backup, root: (root.rename(root.with_name("old")), backup.rename(root)),
    "copied over": lambda backup, root: shutil.copytree(backup, root, dirs_exist_ok=True),
}


@pytest.mark.parametrize(
    ("restore", "backed_up"),
    [*((restore, "open") for restore in RESTORES), ("deleted and copied", "closed"), ("swapped", "closed")],
)
@pytest.mark.parametrize("noticed", [False, True])
def test_a_restored_folder_has_its_own_log_undo_and_lock(empty, tmp_path, restore, backed_up, noticed):
    empty.do("note a")
    if backed_up == "closed":
        empty.store.close()
    backup, before = shutil.copytree(empty.root, tmp_path / "backup"), empty.files()
    empty.do("note b")
    assert log(empty) == ["a", "b"]
    RESTORES[restore](backup, empty.root)
    if noticed:
        assert (look_twice(empty), log(empty)) == ([False, True], ["a"])
    empty.do("note c")
    with Game(empty.root) as second:
        assert log(second) == log(empty) == ["a", "c"]
        assert "in use" in second.refused("note d")
    empty.do("undo")
    assert empty.files() == before


@pytest.mark.parametrize("put", [shutil.copyfile, os.replace])
def test_a_history_that_is_replaced_alone_is_the_one_in_use(empty, tmp_path, put):
    empty.do("note a")
    empty.store.close()
    backup = shutil.copyfile(empty.root / HISTORY, tmp_path / "backup")
    empty.do("note b")
    empty.store.close()
    empty.do("note c")
    put(backup, empty.root / HISTORY)
    empty.do("note d")
    with Game(empty.root) as reader:
        assert log(reader) == log(empty) == ["a", "d"]


def test_a_history_that_is_only_touched_loses_nothing(empty):
    empty.do("note a", "note b")
    os.utime(empty.root / HISTORY, (1, 1))
    empty.do("note c")
    assert log(empty) == ["a", "b", "c"]


def test_looking_makes_no_file_that_would_stop_a_stash_from_coming_back(empty):
    def git(*words):
        subprocess.run(
            ["git", "-c", "user.name=R", "-c", "user.email=r@example.org", *words], cwd=empty.root, check=True
        )

    git("init")
    git("add", ".")
    git("commit", "-m", "Start")
    empty.do("note a")
    git("stash", "-a")
    assert (look_twice(empty), log(empty)) == ([False, True], [])
    git("stash", "pop")
    assert (look_twice(empty), log(empty)) == ([False, True], ["a"])
    with Game(empty.root) as second:
        assert "in use" in second.refused("note b")
    assert "Took back" in empty.do("undo")


def test_a_folder_that_is_moved_away_is_let_go_with_its_history(empty):
    empty.do("note a")
    moved = empty.root.rename(empty.root.with_name("moved"))
    look_twice(empty)
    empty.refused("note b")
    assert not empty.root.exists()
    with Game(moved) as game:
        game.do("note c")
        assert log(game) == ["a", "c"]


@pytest.mark.parametrize("copied", ["open", "closed"])
def test_a_folder_that_cannot_be_written_shows_its_log(empty, copied):
    empty.do("note a", "note b")
    if copied == "closed":
        empty.store.close()
    with tempfile.TemporaryDirectory() as folder:  # which another user can reach
        os.chmod(folder, 0o755)
        root = shutil.copytree(empty.root, Path(folder, "c"), ignore=shutil.ignore_patterns("*-shm"))
        with Game(empty.root) as game, read_only(root):
            game.__init__(root)
            assert log(game) == ["a", "b"]
            assert "read-only" in game.refused("note c")
            assert "Noted: b" in game.do("log")
