"""The players' moves at the referee's keys."""

import pytest

from phantasie_tui.players.net.wire import Intent
from phantasie_tui.ui.app import player_moves
from tests.support.arena import life
from tests.ui.seat import Seat


@pytest.fixture
def seat(game, monkeypatch):
    monkeypatch.setattr(player_moves, "TO_NOTICE", 60)  # so that no test turns on how fast it runs
    game.do("next")
    return Seat(game)


def sends(seat, name, verb, *targets):
    async def arrive():
        seat.game.waiting_moves.receive(name, Intent(verb, targets=targets))

    seat._await(arrive())
    seat.wait()


def until(seat, condition):
    for _ in range(500):
        if condition():
            return
        seat.skip(0.05)
    raise AssertionError(seat.text)


def test_y_plays_the_proposal_in_the_top_line(seat):
    assert seat.session.moves is None
    sends(seat, "Ann", "fight", "gnoll")
    assert seat.top.startswith("y for Ann: fight Gnoll. - turns it down.")
    seat.press("y")
    assert seat.last_command == '"Ann": fight "Gnoll"'


def test_a_key_turns_it_down_with_a_word(seat):
    told = []
    sends(seat, "Ann", "flee")
    seat.game.waiting_moves.tell = lambda *notice: told.append(notice)
    seat.press("-No way out\n")
    assert told == [("Ann", "The referee turns down flee: No way out")]
    assert seat.top.startswith("Fight: Ann")


@pytest.mark.parametrize("change", ["flee", "cancel"])
def test_a_proposal_that_has_just_changed_is_not_played_unseen(seat, change):
    sends(seat, "Ann", "parry")
    sends(seat, "Ann", change)
    seat.press("y")
    assert (seat.last_command, "did nothing" in seat.text) == ("next", True)
    seat.press("y")
    assert seat.game.recent[-1].verb == {"flee": "flee", "cancel": "fight"}[change]


def test_a_proposal_that_came_behind_a_page_is_not_played_by_the_next_keys(seat):
    seat.press("i")
    sends(seat, "Ann", "flee")
    seat.press("<escape>y")
    assert seat.last_command == "next"


@pytest.mark.parametrize("keys", ["", "d", "m", ":rubbish\n"])
def test_nothing_covers_a_waiting_move(seat, keys):
    sends(seat, "Ann", "parry")
    seat.press(keys)
    sends(seat, "Ann", "flee")
    seat.app._say_for_server("Ann says: ok")
    seat.wait()
    assert ("flee" in seat.top, "Ann says: ok" in seat.lines[1]) == (True, True)


def test_keys_typed_ahead_do_not_play_a_move_that_was_chosen_ahead(seat):
    sends(seat, "Bob", "flee")
    seat.press("s yy")
    assert (seat.last_command, "y for Bob: flee" in seat.top) == ("next", True)
    seat.press("y")
    assert seat.game.recent[-1].verb == "flee"


def test_the_word_for_a_move_that_was_taken_back_is_no_hotkeys(seat):
    sends(seat, "Ann", "flee")
    sends(seat, "Ann", "cancel")
    seat.press("-save it\n")
    assert (seat.last_command, seat.screen.dialog) == ("next", None)
    seat.pause()
    seat.press("p")
    assert seat.game.recent[-1].verb == "parry"


def test_a_trusted_move_waits_until_the_dialog_is_done(seat, monkeypatch):
    monkeypatch.setattr(player_moves, "AFTER_A_DIALOG", 0)
    seat.press(":trust Ann\nd")
    sends(seat, "Ann", "trip", "gnoll")
    assert seat.last_command == "trust Ann"
    seat.press("5\n")
    assert life(seat.game, "Orc") == 30
    until(seat, lambda: seat.game.recent[-1].verb == "trip")
    seat.press("f")
    assert (seat.game.recent[-1].verb, "did nothing" in seat.top) == ("trip", True)


def test_y_plays_a_player_whom_the_autopilot_waits_for(seat, monkeypatch):
    for pace in "BEFORE_A_CALL", "BEFORE_A_MOVE", "TO_NOTICE":
        monkeypatch.setattr(player_moves, pace, 0)
    seat.press("sC")
    until(seat, lambda: "waits for Bob. y plays him" in seat.top)
    head = seat.game.head
    seat.press("y")
    assert (seat.game.head > head, seat.game.waiting_moves.autopilot.is_on) == (True, True)


def test_the_autopilot_runs_by_itself_goes_on_after_y_and_stops_at_another_key(seat, monkeypatch):
    for pace in "BEFORE_A_CALL", "BEFORE_A_MOVE", "TO_NOTICE":
        monkeypatch.setattr(player_moves, pace, 0)
    seat.press("sC")
    until(seat, lambda: "waits for Bob" in seat.top)
    sends(seat, "Bob", "parry")
    seat.press("y")
    until(seat, lambda: any(step.by == "the autopilot" for step in seat.game.recent) and "waits for" in seat.top)
    seat.press("j")
    assert (seat.game.waiting_moves.autopilot.is_on, "has stopped" in seat.top) == (False, True)
