"""A campaign from a stranger cannot make the console read or write outside its folder, or wait for ever."""

import os
import shutil

import msgspec
import pytest

from phantasie_tui.rules.model.records import Species
from phantasie_tui.storage.files import layout, parse_cache
from phantasie_tui.storage.files.deltas import Change, delta_of
from phantasie_tui.storage.history.database import History, TreeMove
from phantasie_tui.storage.log_entry import LogEntry
from phantasie_tui.storage.transactions.transaction import MARKER, Committed, Write
from tests.support.game import Game

SECRET = b'name = "Secret"\n'
ESCAPES = ["../outside/secret.toml", "species/../../outside/secret.toml", "{outside}/secret.toml", ".git/config"]
PRIVATE_FILES = ["lock", "cache", "cache.new", "committed", "staged-0", "staged-marker", ".gitignore"]
PRIVATE_FILES += ["queue", "queue.new"]
PRIVATE_FILES += [f"history.sqlite{end}" for end in ("", "-wal", "-shm", "-journal")]


@pytest.fixture
def outside(tmp_path):
    """A folder beside the campaign, which every test must leave as it was."""
    folder = tmp_path / "outside"
    folder.mkdir()
    (folder / "secret.toml").write_bytes(SECRET)
    yield folder
    assert {file.name: file.read_bytes() for file in folder.iterdir()} == {"secret.toml": SECRET}


@pytest.fixture
def root(empty):
    empty.store.close()
    return empty.root


@pytest.fixture(params=["link", "fifo"])
def plant(request, outside):
    def plant(path, target="secret.toml"):
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
        path.parent.mkdir(exist_ok=True)
        path.symlink_to(outside / target) if request.param == "link" else os.mkfifo(path)

    return plant


def test_a_record_that_is_no_plain_file_is_reported_and_passed_over(root, plant):
    plant(root / "species/secret.toml")
    with Game(root) as game:
        assert [problem.file for problem in game.problems] == ["species/secret.toml"]
        assert not game.campaign.species
        game.do("create species Other", "undo")


@pytest.mark.parametrize(
    ("path", "target", "command"), [("species", ".", "create species Orc"), ("table.toml", "secret.toml", "wait 1s")]
)
def test_nothing_is_saved_through_a_planted_folder_or_table(root, plant, path, target, command):
    plant(root / path, target)
    with Game(root) as game:
        assert ([problem.file for problem in game.problems], len(game.campaign.species)) == ([path], 0)
        with pytest.raises(ValueError, match=path):
            game.do(command)
        game.do("list spell")


def test_planted_settings_are_refused(root, plant):
    plant(root / "campaign.toml")
    with pytest.raises(ValueError, match=r"campaign\.toml: it is"):
        Game(root)


@pytest.mark.parametrize("name", ["", *PRIVATE_FILES])
def test_anything_planted_in_the_private_folder_is_named_and_not_used(root, plant, name):
    plant(root / ".phantasie" / name, "secret.toml" if name else ".")
    with Game(root) as game:
        game.do("table", "log")
        assert game.refused("note hello").startswith(f".phantasie/{name}".rstrip("/") + " is not a plain")
        (root / ".phantasie" / name).unlink()
        game.do("note hello")


@pytest.mark.parametrize("name", ["staged-0", "staged-marker", "cache.new", "queue", "queue.new"])
def test_a_hard_link_is_not_written_through(starter, outside, name):
    os.link(outside / "secret.toml", starter.root / ".phantasie" / name)
    assert starter.run("note hello").logged


@pytest.mark.parametrize(
    "path", [*ESCAPES, "species/secret.toml", "spells/" + "x" * 300 + ".toml"], ids=lambda p: p[:40]
)
@pytest.mark.parametrize("data", [b"harm", None])
def test_a_forged_marker_reaches_nothing(root, outside, path, data):
    (root / "species").symlink_to(outside)
    write = Write(path.format(outside=outside), layout.digest(SECRET), data)
    (root / MARKER).write_bytes(msgspec.msgpack.encode(Committed([write], TreeMove(1))))
    with Game(root) as game:
        game.do("note hello")
    ours = [".phantasie", "campaign.toml", "chronicle.toml", "journal", "species"]
    assert sorted(file.name for file in root.iterdir()) == ours


@pytest.mark.parametrize("path", [*ESCAPES, "species/secret.toml"])
@pytest.mark.parametrize(("before", "after"), [(b"harm", SECRET), (None, SECRET), (b"harm", None)])
def test_a_forged_history_reaches_nothing(root, outside, path, before, after):
    (root / "species").symlink_to(outside)
    history = History(root, writable=True)
    history.apply(TreeMove(1, LogEntry(1, "fight"), [delta_of(Change(path.format(outside=outside), before, after))]))
    history.close()
    with Game(root) as game:
        assert game.refused("undo")
        game.do("note hello")
    assert not (root / ".git").exists()


@pytest.mark.parametrize("path", [*ESCAPES, "species/orc.toml"])
def test_a_forged_cache_is_not_believed(root, outside, path):
    (root / "species").mkdir()
    (root / "species/orc.toml").write_text('name = "Orc"')
    stamp = layout.stamp_of((outside / "secret.toml").stat())
    forged = parse_cache.File(stamp, layout.digest(SECRET), Species("Secret"))
    parse_cache.write_cache(root, {path.format(outside=outside): forged})
    with Game(root) as game:
        assert game.data("list species")["names"] == ["Orc"]


def test_a_rollback_journal_that_names_another_file_is_not_played(root, outside):
    """SQLite deletes the super-journal that a hot journal names."""
    magic, name = bytes.fromhex("d9d505f920a163d7"), os.fsencode(outside / "secret.toml")
    header = magic + b"".join(n.to_bytes(4) for n in (0, 0, 3, 512, 4096))
    trailer = bytes(4) + name + len(name).to_bytes(4) + sum(name).to_bytes(4) + magic
    (root / ".phantasie/history.sqlite-journal").write_bytes(header.ljust(512, b"\0") + trailer)
    with Game(root) as game:
        game.do("log", "note hello", "undo")
    assert (outside / "secret.toml").exists()


def test_a_file_name_that_is_no_text_is_reported(root):
    (root / "species").mkdir()
    try:
        (root / "species/caf\udce9.toml").write_text('name = "Orc"')
    except OSError:
        pytest.skip("this file system allows no such name")
    with Game(root) as game:
        assert "rename the file" in str(*game.problems)
