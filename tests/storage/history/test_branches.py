"""The history as a tree: no step is thrown away."""

import contextlib
import random
import sqlite3

import msgspec
import pytest

from phantasie_tui.players.net.whispers import Whispers
from phantasie_tui.rules.model.records import Entry
from phantasie_tui.storage.history.database import History
from phantasie_tui.storage.transactions import transaction
from tests.campaigns.test_format_2 import EVENING
from tests.campaigns.test_releases import unpacked
from tests.storage.saving.test_deferred import stalled_disk
from tests.support.game import Game


def notes(game):
    return "".join(step.label[-1] for step in game.steps())


def listed(game):
    return [(each["steps"], each["command"]) for each in game.data("branches")["branches"]]


def test_a_step_after_undo_sets_the_undone_aside_and_says_so(empty):
    assert (empty.do("branches"), listed(empty)) == ("No steps have been set aside.", [])
    last_line = empty.do("note a", "note b", "note c", "note d")
    assert "3 undone steps are set aside" in empty.do("undo 3", "note e")
    assert "set aside" not in empty.do("note f")
    [branch] = empty.data("branches")["branches"]
    assert (branch["number"], branch["steps"], branch["after"], branch["last_line"]) == (1, 3, 1, last_line)
    assert empty.do("branch 1").startswith("Brought back 3 steps, and set 2 aside as branch 1.")
    assert (notes(empty), listed(empty)) == ("abcd", [(2, "note f")])
    assert empty.refused("branch 2") == "There is no branch 2: there is only 1"


def test_steps_that_wait_to_be_redone_are_set_aside_with_the_present(empty):
    empty.do("note a", "note b", "undo", "note c", "note d", "undo 3", "branch 1")
    assert (notes(empty), listed(empty)) == ("ab", [(2, "note d")])


def test_the_very_same_step_again_makes_no_branch(starter):
    first = starter.do("next")
    assert (starter.do("undo", "next"), listed(starter)) == (first, [])


def play_at_random(game, chance, moves, ends):
    """`ends` has the letters of each line, the present first and then the newest."""
    for _ in range(moves):
        head, pick = len(notes(game)), chance.random()
        if pick < 0.25 and head:
            game.do(f"undo {chance.randint(1, min(head, 4))}")
        elif pick < 0.5 and len(ends) > 1:
            game.do(f"branch {(number := chance.randrange(1, len(ends)))}")
            ends.insert(0, ends.pop(number))
            assert notes(game) == ends[0]
        else:
            letter = chr(0x4E00 + len(set("".join(ends))))
            game.do(f"note {letter}")
            ends[: head == len(ends[0])] = [ends[0][:head] + letter]
        with Game(game.root) as reader:
            own = [(len(set(end) - set(ends[0])), f"note {end[-1]}") for end in ends[1:]]
            assert (notes(reader), listed(reader), reader.campaign) == (notes(game), own, game.campaign)
        text = "".join(entry.text for entry in game.campaign.shelf(Entry))
        assert "".join(letter for letter in text if letter >= chr(0x4E00)) == notes(game)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_every_branch_of_a_random_tree_stays_in_reach_across_restarts(empty, seed):
    chance, ends = random.Random(seed), [""]
    for _ in range(4):
        with Game(empty.root) as game:
            play_at_random(game, chance, 20, ends)
    assert len(ends) > 5


def test_turns_wait_for_no_disk_and_a_reader_sees_them_in_the_queue(empty):
    chance, ends = random.Random(3), [""]
    play_at_random(empty, chance, 15, ends)
    empty.watched = empty.store.defer_writing = True
    for _ in range(2):
        with stalled_disk(empty):
            play_at_random(empty, chance, 25, ends)


def test_a_move_that_is_applied_twice_is_applied_once(empty, monkeypatch):
    apply = History.apply
    monkeypatch.setattr(History, "apply", lambda history, move: apply(history, move) or apply(history, move))
    play_at_random(empty, random.Random(5), 30, [""])


def test_a_marker_of_an_older_release_is_finished(empty):
    empty.do("note a")
    empty.close()
    move = {"head": 2, "telling": {"number": 2, "label": "say b", "lines": ["b"]}, "deltas": []}
    (empty.root / transaction.MARKER).write_bytes(msgspec.msgpack.encode({"writes": [], "move": move}))
    with Game(empty.root) as game:
        game.do("undo", "note c", "branch 1")
        assert notes(game) == "ab"


def test_a_stretch_of_typing_does_not_merge_over_undone_steps_or_into_a_fork(empty):
    empty.do("create journal Day")
    empty.run("set journal Day text One", typing_id="a")
    empty.do("wait 1s", "undo")
    for text in "Two", "Three":
        empty.run(f"set journal Day text {text}", typing_id="a")
    assert (len(empty.steps()), empty.do("log 1").count("1 undone step is set aside")) == (3, 1)
    empty.do("branch 1")
    assert (empty.campaign.shelf(Entry)["Day"].text, empty.campaign.table.clock > 0) == ("One", True)


@pytest.mark.parametrize("step", ["reroll", "void 1"])
def test_a_reroll_or_a_correction_sets_aside_too(empty, step):
    empty.do("roll 3d6", "note a", "undo")
    assert empty.do(step).count("1 undone step is set aside") == 1
    assert listed(empty) == [(1, "note a")]


def test_a_step_of_a_branch_that_came_back_can_be_corrected(starter):
    starter.do("damage Tam 1", "damage Tam 2", "damage Tam 3", "undo 2", "damage Tam 5", "branch 1", "void 2")
    assert starter.campaign.individuals["Tam"].wounds == 1 + 3


def test_a_hand_edit_refuses_the_turn_by_name_until_it_is_taken_out(empty):
    empty.do("create journal Day", "set journal Day text One", "undo", "wait 1s")
    as_it_was = (empty.root / "journal/day.toml").read_text()
    empty.write("journal/day.toml", 'name = "Day"\ntext = "Mine"\n')
    assert "journal/day.toml has been edited by hand" in empty.refused("branch 1")
    empty.write("journal/day.toml", as_it_was)
    empty.do("branch 1")
    assert empty.campaign.shelf(Entry)["Day"].text == "One"


def test_a_branch_that_has_lost_a_step_is_refused(empty):
    empty.do("wait 1s", "wait 2s", "note a", "undo", "note b", "undo")
    empty.close()
    with contextlib.closing(sqlite3.connect(empty.root / ".phantasie/history.sqlite")) as db:
        db.executescript("DELETE FROM aside")
    with Game(empty.root) as game:
        assert "the history has lost some of its steps" in game.refused("branch 1")


def test_an_older_history_lists_no_branches_and_its_waiting_steps_are_kept(tmp_path):
    with Game(unpacked(EVENING, tmp_path)) as game:
        assert listed(game) == []
        game.do("undo 5")
    with Game(game.root) as game:
        game.do(f"redo {game.store.history.tip() - game.head}")
        whole = game.files(), game.steps()
        game.do("undo 5", "note a", "branch 1")
        assert (game.files(), game.steps()) == whole


def test_whispers_follow_a_turn(starter):
    starter.claim()
    whispers = Whispers(starter)
    starter.subscribers.append(whispers.follow)
    starter.do("whisper Tam One", "undo", "whisper Tam Two", "branch 1")
    assert [whisper.text for whisper in whispers.waiting_for("Tam")] == ["One"]
