"""Undo and redo, and what they cost."""

import random

import msgspec
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from phantasie_tui.rules.model.records import Entry
from phantasie_tui.storage.files.deltas import Change, delta_of
from tests.support.game import Game

PLAY = ["next", "fight anyway", "add orc x2 to enemies", "rename individual tam to Tom", "remove goblin1", "note hi"]


def test_undo_and_redo_go_through_every_state_with_a_restart_at_each_step(starter):
    def restarted(command):
        with Game(starter.root) as game:
            game.do(command)
            assert game.campaign == Game(starter.root).campaign
            return game.files()

    states = [starter.files(), *map(restarted, PLAY)]
    assert [restarted("undo") for _ in PLAY] == states[-2::-1]
    assert [restarted("redo") for _ in PLAY] == states[1:]


def test_a_new_step_ends_redo_and_too_many_undos_do_none(empty):
    empty.do("note a", "note b", "undo", "note c")
    assert empty.refused("redo") == "There is nothing to redo."
    assert empty.refused("undo 3") == "There are only 2 steps to undo."
    assert [step.label for step in empty.steps()] == ["note a", "note c"]


def test_a_stretch_of_typing_in_the_journal_is_one_step(empty):
    empty.do("create journal Day")
    texts = []
    for typing_id, text in ("a", "One"), ("a", "One two"), ("a", "One, two, three"), ("b", "Four"), ("b", "Five"):
        empty.run(f"set journal Day text {text}", typing_id=typing_id)
    assert len(empty.steps()) == 3
    for command in "undo", "undo", "redo", "redo":
        empty.do(command)
        texts.append(empty.campaign.shelf(Entry)["Day"].text)
    assert texts == ["One, two, three", "", "One, two, three", "Five"]


def test_a_hand_edit_splits_a_stretch_of_typing(empty):
    empty.do("create journal Day")
    empty.run("set journal Day text One", typing_id="a")
    empty.write("journal/day.toml", 'name = "Day"\ntext = "Mine"\n')
    empty.run("set journal Day text Two", typing_id="a")
    empty.do("undo")
    assert empty.campaign.shelf(Entry)["Day"].text == "Mine"


def last_step_size(game):
    return len(msgspec.msgpack.encode(game.store.history.step(game.store.history.head())[1]))


def test_history_grows_by_what_changed(starter):
    starter.write(
        "journal/notes.toml", f'name = "Notes"\ntext = """\n{random.Random(1).randbytes(200_000).hex()}\n"""\n'
    )
    starter.do("note a few words")
    assert last_step_size(starter) < 300
    starter.do("add goblin x200 to enemies", "add orc x200 to enemies", "next", "orc200: fight aldric anyway")
    assert len(starter.files()["table.toml"]) > 30_000
    assert last_step_size(starter) < 1000


versions = st.none() | st.lists(st.sampled_from([b"a" * 20, b"0123456789" * 500, b"\n"]) | st.binary()).map(b"".join)


@settings(suppress_health_check=[HealthCheck.too_slow])
@given(versions, versions)
def test_either_version_of_a_file_gives_the_other(before, after):
    delta = delta_of(Change("table.toml", before, after))
    assert (delta.other_version(after, forward=False), delta.other_version(before, forward=True)) == (before, after)


def test_a_long_list_of_like_lines_that_loses_its_first_and_gains_a_last_is_stored_as_little_more_than_those():
    fact = b'\n[[tonight]]\nwho = "Goblin %d"\nkind = "killed"\narea = "Room %d"\nseen = true\n'
    facts = [fact % (4000 + n, n // 10 % 10) for n in range(1001)]
    before, after = b"".join(facts[:-1]), b"".join(facts[1:])
    delta = delta_of(Change("chronicle.toml", before, after))
    assert (delta.other_version(after, forward=False), delta.other_version(before, forward=True)) == (before, after)
    assert len(msgspec.msgpack.encode(delta.recipes)) < 4 * len(facts[0])
