"""The players' talk and rolls, from the socket to the file and to every log."""

import os

import pytest

from phantasie_tui.players.net import wire
from phantasie_tui.players.net.remarks import remark_of
from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.storage.history.talk import AT_HAND, Remark, Talk
from phantasie_tui.ui.screens.table import area_and_log
from phantasie_tui.visibility.view import view_for
from tests.support.game import Game
from tests.ui.seat import Seat


def hear(game, who, message):
    game.claim()
    game.talk.add(remark_of(game.campaign, game.head, who, message))


def log(game, character=""):
    shown = view_for(game.campaign, game.recent, character, game.talk.newest_first(game.head))
    return [line.text for line in shown.log]


def file_of(game):
    return game.root / ".phantasie" / "talk.jsonl"


def test_say_reaches_everyone_and_is_on_disk_at_once(evening):
    tam, guest = evening.peer("Tam"), evening.peer()
    tam.send(wire.Message("psst"), wire.Say("Run [b]now\x1b"))
    evening.until(guest.log)
    assert guest.log() == ["Tam says: Run [b]now␛"]
    with Game(evening.game.root) as beside:
        assert beside.run("log").text == ["Tam says to you: psst", "Tam says to all: Run [b]now␛"]
        assert (beside.steps(), beside.talk.unread) == ([], 2)


@pytest.mark.parametrize(
    ("message", "told"),
    [
        (wire.Roll("2d1+1", "luck"), "for “luck”: 1 and 1 on 2d1+1, making 3."),
        (wire.Roll("2d1 + 1 for 2 xorns"), "for “2 xorns”: 1 and 1 on 2d1+1, making 3."),
        (wire.Roll("2d1 xorn"), "for “xorn”: 1 and 1 on 2d1, making 2."),
        (wire.Roll("2d1 +1"), "1 and 1 on 2d1+1, making 3."),
    ],
)
def test_a_roll_takes_a_label(starter, message, told):
    hear(starter, "Tam", message)
    assert log(starter) == [f"Tam rolls {told}"]


@pytest.mark.parametrize("message", [wire.Say("x" * 201), wire.Roll("d6", "x" * 200), wire.Say(" "), wire.Roll("")])
def test_too_much_or_nothing_is_refused(starter, message):
    with pytest.raises(Refusal):
        hear(starter, "Tam", message)


def test_talk_keeps_its_place_through_undo_new_steps_and_a_restart(starter):
    starter.do("say 1", "say 2")
    hear(starter, "Tam", wire.Say("a"))
    starter.do("undo")
    assert log(starter) == ["Referee: 1", "Tam says: a"]
    starter.do("redo")
    assert log(starter) == ["Referee: 1", "Referee: 2", "Tam says: a"]
    starter.do("undo")
    starter.close()
    with Game(starter.root) as game:
        game.do("say 3", "say 4")
        assert log(game) == ["Referee: 1", "Tam says: a", "Referee: 3", "Referee: 4"]
        assert [step["number"] for step in game.data("log")["steps"]] == [1, 2, 3]
        assert game.run("log").text[1] == "Tam says to all: a"
        assert "Tam" not in game.do("log 2")


def test_talk_comes_back_with_its_branch_and_waits_at_the_fork_meanwhile(starter):
    starter.do("say 1", "say 2", "say 3")
    hear(starter, "Tam", wire.Say("a"))
    starter.do("undo 2")
    hear(starter, "Tam", wire.Say("b"))
    starter.do("say 4")
    hear(starter, "Tam", wire.Say("c"))
    starter.do("branch 1")
    assert "".join(line[-1] for line in starter.run("log").text) == "1bc23a"
    starter.close()
    with Game(starter.root) as game:
        game.do("say 5", "branch 1")
        assert "".join(line[-1] for line in game.run("log").text if "aside" not in line) == "1ab4c"


def test_talk_of_an_older_release_keeps_its_place_and_comes_back_with_its_branch(starter):
    starter.do("say 1", "say 2", "say 3")
    lines = (f'{{"kind":"say","after":{after},"who":"Tam","text":"{text}"}}\n' for after, text in ("9a", "1b", "3c"))
    file_of(starter).write_text("".join(lines))
    starter.close()
    with Game(starter.root) as game:
        game.do("undo 2", "say 4", "branch 1")
        assert "".join(line[-1] for line in game.run("log").text) == "1ab23c"


def test_talk_stays_ahead_of_a_history_that_starts_afresh(starter):
    starter.do("say 1", "say 2")
    hear(starter, "Tam", wire.Say("a"))
    starter.close()
    file_of(starter).with_name("history.sqlite").unlink()
    with Game(starter.root) as game:
        game.do("say 3", "say 4")
        assert "".join(line[-1] for line in game.run("log").text) == "a34"


def test_a_private_line_follows_its_writer_and_not_his_name(starter, tmp_path):
    hear(starter, "Tam", wire.Message("I <b>steal"))
    starter.do("rename individual Tam to Tom", "rename individual Aldric to Tam", f'log to "{tmp_path}/log.md"')
    assert (log(starter, "Tom"), log(starter, "Tam"), log(starter)) == (["You, to the referee: I <b>steal"], [], [])
    assert r"Tam says to you: I \<b\>steal" in (tmp_path / "log.md").read_text()


def test_damage_costs_only_the_lines_that_it_touches(starter):
    for word in "one", "two", "three":
        hear(starter, "Tam", wire.Say(word))
    file_of(starter).write_bytes(file_of(starter).read_bytes().replace(b'"two"', b"\xff" * 200_000)[:-5])
    Talk(starter.root).add(Remark("say", 0, 0, "Tam", "four"))
    assert [remark.text for remark in Talk(starter.root).since(0, 0)] == ["one", "four"]


def test_only_the_end_of_a_long_file_is_read_until_all_is_asked_for(starter, monkeypatch):
    hear(starter, "Tam", wire.Say("x" * 50))
    file_of(starter).write_bytes(file_of(starter).read_bytes() * 30 * AT_HAND)
    sizes, pread = [], os.pread
    monkeypatch.setattr(os, "pread", lambda *given: sizes.append(given[1]) or pread(*given))
    talk = Talk(starter.root)
    assert sum(sizes) < file_of(starter).stat().st_size / 10
    assert len(talk.since(0, 0)) == 30 * AT_HAND


def test_a_link_is_not_written_through_and_the_referee_is_told(evening, tmp_path):
    evening.game.claim()
    file_of(evening.game).symlink_to(tmp_path / "outside")
    evening.peer("Tam").send(wire.Say("hello"))
    evening.until(lambda: evening.heard)
    assert "will be lost when the console closes" in evening.heard[0]
    assert not (tmp_path / "outside").exists()


def test_the_mark_is_on_other_screens_until_the_log_is_opened_and_its_keys_count_only_steps(starter):
    starter.do("say 1", "say 2")
    seat = Seat(starter)
    assert "unread" not in seat.text
    hear(starter, "Tam", wire.Say("Wait [/]"))
    for keys in "3", "9", "?":
        assert "1 unread: L shows the log" in seat.type(keys)
    assert "1 unread: Esc, then L" in seat.type("<escape>H")
    shown = seat.type("<escape>L")
    assert ("Tam says to all: Wait [/]" in shown, "unread" in shown, Talk(starter.root).unread) == (True, False, 0)
    seat.type("kg")
    assert starter.head == 1
    assert "Wait [/]" in seat.text


@pytest.mark.parametrize(("seconds_to_read", "is_missed"), [(0, False), (10**6, True)])
def test_a_line_in_the_tables_log_is_unread_only_if_it_leaves_too_soon(
    starter, monkeypatch, seconds_to_read, is_missed
):
    monkeypatch.setattr(area_and_log, "_SECONDS_TO_READ", seconds_to_read)
    seat = Seat(starter)
    hear(starter, "Tam", wire.Say("Wait for me"))
    assert "Tam says to all: Wait for me" in seat.type("j") and "unread" not in seat.text
    assert "Wait for me" not in seat.type(":say Rain.\n" * 14)
    assert ("1 unread" in seat.text, Talk(starter.root).unread) == (is_missed, is_missed)


def test_more_lines_than_the_tables_log_shows_stay_unread(starter, monkeypatch):
    monkeypatch.setattr(area_and_log, "_SECONDS_TO_READ", 0)
    seat = Seat(starter)
    for _ in range(30):
        hear(starter, "Tam", wire.Say("Wait"))
    assert "30 unread" in seat.type("jj")
