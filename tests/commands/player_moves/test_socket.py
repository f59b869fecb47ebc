"""Moves as they come down the console's socket."""

import pytest

from phantasie_tui.players import limits
from phantasie_tui.players.net import view_server, wire
from phantasie_tui.visibility.view_types import View
from tests.players.harness import Evening


@pytest.fixture
def evening(game, tmp_path, monkeypatch):
    for pause in "_QUIET", "_READING_PAUSE":
        monkeypatch.setattr(view_server, pause, 0.001)
    game.do("next")
    evening = Evening(game, tmp_path)
    evening.open_console()
    yield evening
    evening.close()


def notices(evening, peer, count):
    evening.until(lambda: len(peer.messages(wire.Notice)) >= count)
    return [notice.text for notice in peer.messages(wire.Notice)]


def test_moves_keep_to_the_limits_and_a_guest_has_none(evening):
    ann, guest = evening.peer("Ann"), evening.peer()
    ann.send(wire.Intent("cast", "x" * 201), wire.Intent("fight", targets=("",) * 41), *[wire.Intent("parry")] * 4)
    assert notices(evening, ann, 3) == ["The limit is 200 characters.", "The limit is 40 targets.", limits.TOO_FAST]
    guest.send(wire.Intent("parry"))
    assert "guest" in notices(evening, guest, 1)[0]
    assert guest.messages(View)[-1].play is None


def test_a_word_waits_for_a_player_who_has_dropped(evening):
    waiting_moves, ann = evening.game.waiting_moves, evening.peer("Ann")
    ann.send(wire.Intent("flee"))
    evening.until(waiting_moves.waiting)
    ann.socket.close()
    evening.until(lambda: not evening.game.audience.connected())
    waiting_moves.turn_down(waiting_moves.waiting()[0], "Stand firm")
    assert notices(evening, evening.peer("Ann"), 1) == ["The referee turns down flee: Stand firm"]
