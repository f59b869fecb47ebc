"""The console's socket, and the limits that it keeps whatever a viewer does."""

import contextlib
import json
import re

import pytest

from phantasie_tui.cli.serving import serving
from phantasie_tui.players import limits
from phantasie_tui.players.net import rendezvous, view_server, wire
from phantasie_tui.visibility.revisions import NOTICES
from phantasie_tui.visibility.view_types import View
from tests.players.harness import Peer
from tests.support.terminal import PHANTASIE


def test_a_viewer_follows_steps_undo_and_files_edited_by_hand(evening):
    game, peer = evening.game, evening.peer()
    game.do("say Run")
    evening.until(lambda: peer.log() == ["Referee: Run"])
    game.do("undo")
    evening.until(lambda: peer.log() == [NOTICES["undo"]])
    game.write("areas/goblin-guardroom.toml", 'name = "Goblin Guardroom"\ndescription = "Bare."\n')
    evening.until(lambda: peer.messages(View)[-1].scene.description == "Bare.")


def test_no_view_is_built_during_a_step_and_a_burst_builds_one_for_each_character(evening, monkeypatch):
    built, view_for = [], view_server.view_for
    peers = [evening.peer("Tam"), *(evening.peer() for _ in range(3))]
    evening.game.do("say Ready")
    evening.until(lambda: all(peer.log() for peer in peers))
    monkeypatch.setattr(view_server, "view_for", lambda *given: built.append(given[2]) or view_for(*given))
    evening.game.do("say One", "say Two", "say Three")
    assert built == []
    evening.until(lambda: all(len(peer.log()) == 4 for peer in peers))
    assert sorted(built) == ["", "Tam"]


def test_a_secret_step_sends_not_one_byte(evening):
    tam, plain = evening.peer("Tam"), evening.peer()
    evening.game.do("add Nettle to enemies", "event Doom in 1m", "roll d20", "whisper Tam Psst")
    evening.until(tam.log)
    assert len(plain.messages(View)) == 1


def test_a_message_reaches_the_referee_alone_and_a_roll_reaches_all_without_a_step(evening):
    game, tam, aldric = evening.game, evening.peer("Tam"), evening.peer("Aldric")
    before = game.files()
    tam.send(wire.Message("I hide \x1b[2J[/]"), wire.Roll("3d6+2"))
    evening.until(aldric.log)
    assert evening.heard[0] == "Tam says to you: I hide ␛[2J[/]"
    assert aldric.log() == evening.heard[1:]
    *faces, total = map(
        int, re.fullmatch(r"Tam rolls (.), (.) and (.) on 3d6\+2, making (\d+)\.", evening.heard[1]).groups()
    )
    assert total == sum(faces) + 2
    assert (game.files(), game.steps()) == (before, [])


def test_a_roll_keeps_its_place_in_the_log_through_undo(evening):
    game, tam = evening.game, evening.peer("Tam")
    game.do("say One", "say Two")
    tam.send(wire.Roll("d1"))
    evening.until(lambda: len(tam.log()) == 3)
    game.do("undo")
    evening.until(lambda: "Referee: Two" not in tam.log())
    game.do("say Three")
    evening.until(lambda: tam.log() == ["Referee: One", "Tam rolls 1 on d1.", NOTICES["undo"], "Referee: Three"])


def test_bad_dice_long_lines_and_a_watchers_words_are_refused(evening):
    tam, watcher = evening.peer("Tam"), evening.peer()
    tam.send(wire.Roll("soup"), wire.Roll("101d6"), wire.Roll("18"), wire.Message("x" * 201))
    watcher.send(wire.Message("Boo"))
    evening.until(lambda: len(tam.messages(wire.Notice)) == 4 and watcher.messages(wire.Notice))
    causes = "nor dice", "1 to 100 dice", "1 to 100 dice", "200 characters"
    assert all(cause in notice.text for cause, notice in zip(causes, tam.messages(wire.Notice), strict=True))
    assert evening.heard == []


def test_a_second_connection_gives_a_character_no_more_lines(evening, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)
    peers = evening.peer("Tam"), evening.peer("Tam")
    for peer in peers:
        peer.send(*[wire.Message("Me!")] * 4)
    evening.until(lambda: sum(len(peer.messages(wire.Notice)) for peer in peers) == 3)
    assert len(evening.heard) == 5


def test_a_rate_limit_comes_back_at_its_rate_and_no_further_than_it_began():
    now = 0
    limit = limits.RateLimit(2, 0.5, lambda: now)
    assert [limit.spend() for _ in range(3)] == [True, True, False]
    now = 2
    assert [limit.spend() for _ in range(2)] == [True, False]
    now = 100
    assert [limit.spend() for _ in range(3)] == [True, True, False]


def test_a_viewer_that_floods_or_talks_nonsense_is_dropped(evening):
    for data in b"x" * 20000, b"\xff{\n", wire.encode(wire.Message("Hi")) * 50:
        peer = evening.peer("Tam")
        peer.socket.sendall(data)
        evening.until(lambda peer=peer: peer.messages(View) and peer.closed)
    assert (evening.heard, evening.game.data("who")["names"]) == ([], [])


def test_a_stalled_viewer_is_skipped_and_then_gets_the_newest_view(evening):
    game, stalled, reading = evening.game, evening.peer(), evening.peer()
    connection = game.audience.connections[0]
    game.do(*[f"say {'龍' * 2000}"] * 20)
    for n in range(50):
        waiting = connection.stalled and connection.transport.get_write_buffer_size()
        game.do(f"say {n}")
        evening.until(lambda n=n: reading.log()[-1:] == [f"Referee: {n}"])
        if waiting:
            break
    assert connection.transport.get_write_buffer_size() == waiting
    evening.until(lambda: stalled.log()[-1:] == [f"Referee: {n}"])


def test_viewers_past_the_limit_are_turned_away(evening, monkeypatch):
    monkeypatch.setattr(limits, "VIEWERS", 1)
    evening.peer()
    late = Peer(evening.game.root)
    with contextlib.closing(late.socket):
        evening.until(lambda: not late.messages(View) and late.closed)


@pytest.mark.slow
def test_who_and_the_codes_answer_from_a_script_beside_the_console(evening):
    evening.game.claim()
    evening.peer("Tam"), evening.peer(), evening.peer()
    assert evening.game.do("who") == "Connected: Tam and a watcher (x2)."
    script = evening.terminal([*PHANTASIE, "do", evening.game.root, "--json", "who", "renew Tam"])
    assert evening.ends(script) == 0
    who, renewed = map(json.loads, script.received.splitlines())
    assert who["data"]["names"] == ["Tam", "a watcher", "a watcher"]
    assert renewed["data"]["codes"][0] in evening.game.data("codes")["codes"]


def test_a_stale_socket_in_a_very_deep_folder_is_no_obstacle(evening, monkeypatch, tmp_path):
    evening.close_console()
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / ("deep" * 50)))
    rendezvous.listen(evening.game.root).close()
    evening.open_console()
    assert evening.peer().messages(View)[0].scene.name == "Goblin Guardroom"
    assert rendezvous.socket_path(evening.game.root).stat().st_mode & 0o077 == 0


def test_a_console_that_cannot_serve_says_so_and_goes_on(evening):
    async def second_console():
        async with serving(evening.game, evening.heard.append):
            pass

    evening.run(second_console())
    assert evening.heard == ["The players cannot follow this console: another console is serving them"]
    assert evening.peer()
