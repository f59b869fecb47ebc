"""What the players are told when a step is undone, redone, thrown again or corrected."""

import pytest

from phantasie_tui.players.net.wire import Intent
from phantasie_tui.referee import RECENT
from phantasie_tui.visibility.revisions import CORRECTED, NOTICES
from phantasie_tui.visibility.view import view_for
from phantasie_tui.visibility.view_types import View
from tests.players.harness import codes
from tests.support.game import Game

UNDONE, REDONE, TURNED = NOTICES.values()
THREE, FIVE = "Ann takes 3 damage. Ann has 32 of 35.", "Ann takes 5 damage. Ann has 30 of 35."


def log(game, character="Ann"):
    shown = view_for(game.campaign, game.recent, character, game.talk.with_notices(game.head))
    return [line.text for line in shown.log]


def test_they_are_told_of_an_undo_a_redo_and_a_branch(game):
    game.do("damage Ann 3", "undo")
    assert log(game) == log(game, "") == [UNDONE]
    game.do("redo")
    assert log(game) == [UNDONE, THREE, REDONE]
    game.do("undo", "damage Ann 5")
    assert log(game) == [UNDONE, REDONE, UNDONE, FIVE]
    game.do("branch 1")
    assert (log(game)[-1], THREE in log(game), FIVE in log(game)) == (TURNED, True, False)
    assert (game.talk.unread, game.talk.since(0, game.head)) == (0, [])
    told = log(game)
    game.close()
    with Game(game.root) as again:
        assert log(again) == told


@pytest.mark.parametrize(("revision", "notice"), [("undo 2", UNDONE), ("void 2", CORRECTED)])
def test_only_those_who_saw_a_step_hear_that_it_is_gone(game, revision, notice):
    game.do("whisper Bob Run", "note Secret", revision)
    assert [log(game, who) for who in ("Bob", "Ann", "")] == [[notice], [], []]


def test_a_group_elsewhere_is_not_told(game):
    game.do("remove enemies", "dig down Cellar", "go down with Ann")
    his = log(game, "Bob")
    game.do("damage Ann 3", "undo")
    assert (log(game)[-1], log(game, "Bob")) == (UNDONE, his)


def test_a_correction_rewrites_the_later_lines(game):
    game.do("damage Ann 3", "damage Ann 2", "say Ouch", "amend 3 to damage Ann 5")
    assert log(game) == [FIVE, "Ann takes 2 damage. Ann has 28 of 35.", "Referee: Ouch", CORRECTED]
    game.do("void 4")
    assert log(game) == ["Ann takes 2 damage. Ann has 33 of 35.", "Referee: Ouch", CORRECTED]
    game.do("undo 2")
    assert log(game) == [THREE, "Ann takes 2 damage. Ann has 30 of 35.", "Referee: Ouch", UNDONE]


def test_an_amended_announcement_is_told_once(game):
    game.do("say Left", "amend 1 to say Right")
    assert log(game) == ["Referee: Right", CORRECTED]


def test_a_reroll_takes_the_place_of_the_first_throw(game):
    game.do("Ann: fight Orc rolls 20", "reroll rolls 1")
    assert [line[:26] for line in log(game)] == ["Thrown again. Ann hits Orc"]


def test_one_who_watches_is_told_of_a_step_that_had_no_line(evening):
    tam, aldric = evening.peer("Tam"), evening.peer("Aldric")
    evening.game.do("set individual Tam money 777", "undo", "say Next")
    evening.until(lambda: tam.log() == [UNDONE, "Referee: Next"] and aldric.log() == ["Referee: Next"])


def test_a_corrected_whisper_waits_as_it_now_stands(evening):
    evening.game.do("whisper Tam One", "whisper Tam Two", "whisper Tam Three", "void 3", "amend 3 to whisper Tam Four")
    evening.game.do("note Aside", "void 1")
    assert sorted(whisper.text for whisper in evening.peer("Tam").messages(View)[-1].whispers) == ["Four", "Three"]


def test_secret_steps_push_no_line_out_of_the_log(evening, monkeypatch):
    monkeypatch.setattr("phantasie_tui.referee.RECENT", RECENT // 50)
    evening.game.do("say First")
    tam = evening.peer("Tam")
    evening.game.do(*["roll d6"] * 8, "say Last")
    evening.until(lambda: "Referee: Last" in tam.log())
    assert tam.log() == ["Referee: First", "Referee: Last"]


@pytest.mark.parametrize("back", [["note Aside", "undo"], ["note One", "undo", "note Two", "branch 1"]])
def test_trust_pauses_until_the_referees_next_step(game, back):
    game.do("trust Ann", "next", *back)
    head = game.head
    game.waiting_moves.receive("Ann", Intent("parry"))
    assert (game.head, len(game.waiting_moves.waiting())) == (head, 1)
    game.do("note Onwards")
    game.waiting_moves.receive("Ann", Intent("skip"))
    assert game.recent[-1].by == "Ann's player"


def test_a_join_code_follows_its_character_through_a_rename_and_its_undo(game):
    hers = codes(game)["ann"]
    game.do("rename individual Ann to Anne", "rename individual Bob to Ann")
    assert codes(game)["anne"] == hers != codes(game)["ann"]
    game.do("undo 2")
    assert codes(game)["ann"] == hers


@pytest.mark.slow
def test_a_renamed_player_stays_and_is_told_his_new_login(hosted):
    tam = hosted.join("tam")
    hosted.game.do("rename individual Tam to Wren")
    hosted.shows(tam, "join as wren")
    hosted.loop.call_soon(hosted.host.disconnect_old_codes)
    tam.send("Still here\r")
    hosted.until(lambda: any("Wren" in line and "Still here" in line for line in hosted.heard))


def test_an_undo_stops_the_autopilot(game):
    game.do("Ann: skip 1m", "Bob: skip 1m")
    game.waiting_moves.set_autopilot(True)
    game.waiting_moves.autopilot.take_next_step(game.waiting_moves.console)
    game.do("undo")
    game.waiting_moves.autopilot.take_next_step(game.waiting_moves.console)
    assert (game.waiting_moves.autopilot.is_on, game.has_gone_back) == (False, True)


def test_join_codes_follow_their_characters_through_the_void_of_a_rename_and_its_undo(game):
    first = codes(game)
    game.do("rename individual Ann to Anne", "rename individual Bob to Ann")
    renamed = codes(game)
    game.do("void 2")
    assert codes(game) == first
    game.do("undo")
    assert codes(game) == renamed
