"""A whisper waits until its player has had it on his screen."""

import re
import signal
import sqlite3

import msgspec
import pytest

from phantasie_tui.players import limits
from phantasie_tui.players.net import whispers
from phantasie_tui.players.terminal.state import Inbox
from phantasie_tui.storage import log_entry
from phantasie_tui.storage.files import layout
from phantasie_tui.storage.history import database
from phantasie_tui.visibility.view_types import View, Whisper
from tests.players.harness import codes

BOX = "From the referee, to you alone"


def waiting(game, character, index=None):
    index = index or whispers.Whispers(game)
    while not index.complete:
        index.index_older()
    return [whisper.text for whisper in index.waiting_for(character)]


def pass_steps(game, count):
    """Add so many lines to the log, in steps that change no file."""
    head = game.store.history.head()
    steps = (log_entry.LogEntry(head + n, "say", public=[log_entry.PublicLine(["Drip."])]) for n in range(1, count + 1))
    rows = [(step.number, msgspec.msgpack.encode(step), msgspec.msgpack.encode([])) for step in steps]
    with sqlite3.connect(game.root / layout.PRIVATE / database.FILE) as db:
        db.executemany("INSERT INTO steps VALUES (?, ?, ?)", rows)
        db.execute("UPDATE head SET number = ?", (head + count,))
    db.close()
    game.do("say Later", "undo")


def test_it_is_in_sight_after_a_thousand_steps_and_a_restart_until_he_puts_it_away(hosted):
    hosted.close_console()
    hosted.game.do("whisper Tam The sack moves")
    pass_steps(hosted.game, 1000)
    hosted.open_console()
    tam, aldric = hosted.join("tam"), hosted.join("aldric")
    hosted.shows(tam, "The sack moves")
    hosted.game.do("say Onward")
    hosted.until(lambda: "Onward" in tam.text and "Onward" in aldric.text)
    assert "The sack moves" in tam.text and b"sack moves" not in aldric.received
    tam.send("\r")
    hosted.until(lambda: BOX not in tam.text and not waiting(hosted.game, "Tam"))
    hosted.close_console()
    hosted.game.do("whisper Tam It has teeth")
    hosted.open_console()
    hosted.shows(tam, BOX)
    tam.send("\x03")
    hosted.until(lambda: not waiting(hosted.game, "Tam"))


def test_painting_it_for_a_frozen_connection_does_not_count(hosted):
    tam, aldric = hosted.join("tam"), hosted.join("aldric")
    tam.process.send_signal(signal.SIGSTOP)
    hosted.game.do("whisper Tam Psst", "say Onward")
    hosted.shows(aldric, "Onward")
    tam.process.kill()
    hosted.until(lambda: hosted.game.do("who") == "Connected: Aldric.")
    assert waiting(hosted.game, "Tam") == ["Psst"]


def test_every_word_of_many_and_of_long_whispers_comes_into_sight(hosted, monkeypatch):
    monkeypatch.setattr(limits, "WHISPERS_AT_ONCE", 25)
    words = [f"w{n:03}." for n in range(360)]
    hosted.game.do(*(f"whisper Tam {word}" for word in words[:30]), f"whisper Tam {' '.join(words[30:])}")
    pass_steps(hosted.game, 100)
    tam, seen = hosted.client("ssh", "tam@127.0.0.1", code=codes(hosted.game)["tam"]), []

    def in_sight():
        return re.findall(r"w\d{3}\.", tam.text)

    def has_the_next_page():
        """It is full, or the last, and nothing is left of the page before."""
        shown = in_sight()
        return shown and set(shown).isdisjoint(seen) and ("Enter shows more" in tam.text or words[-1] in shown)

    while len(seen) < len(words):
        hosted.until(has_the_next_page)
        seen += in_sight()
        assert waiting(hosted.game, "Tam")
        tam.send("\r")
    assert seen == words
    hosted.until(lambda: not waiting(hosted.game, "Tam"))


def test_what_he_reads_while_the_console_is_away_is_reported_when_it_is_back(hosted):
    hosted.game.do("whisper Tam Psst")
    tam = hosted.join("tam")
    hosted.shows(tam, BOX)
    hosted.close_console()
    hosted.shows(tam, "Waiting for the referee")
    tam.send("\r")
    hosted.until(lambda: BOX not in tam.text)
    hosted.open_console()
    hosted.until(lambda: not waiting(hosted.game, "Tam"))


def test_it_follows_him_through_renames_and_does_not_pass_to_a_namesake(starter):
    starter.do("whisper Tam One", "whisper Aldric Two", "whisper Mirelle Three", "rename individual Tam to Tom")
    starter.do("rename individual Aldric to Tam", "whisper Tom Four", "delete individual Mirelle anyway")
    starter.do("create individual Mirelle as Human player")
    pass_steps(starter, 500)
    assert [waiting(starter, name) for name in ("Tom", "Tam", "Mirelle")] == [["One", "Four"], ["Two"], []]


def test_it_follows_undo_and_redo_and_the_same_words_are_news_again(starter):
    starter.do("whisper Tam One")
    index = whispers.Whispers(starter)
    starter.subscribers.append(index.follow)
    starter.do("whisper Tam Two", "say Hush", "undo 2", "say Hush", "say Hush")
    assert waiting(starter, "Tam", index) == ["One"]
    starter.do("undo 3", "redo")
    [one] = index.waiting_for("Tam")
    index.mark_read("Aldric", [one.id])
    assert waiting(starter, "Tam") == ["One"]
    index.mark_read("Tam", [one.id])
    assert waiting(starter, "Tam") == []
    starter.do("undo", "whisper Tam One")
    assert waiting(starter, "Tam", index) == waiting(starter, "Tam") == ["One"]


def test_a_join_reads_no_more_of_a_long_history_than_of_a_short_one(evening, monkeypatch):
    evening.game.do("whisper Tam Psst")
    pass_steps(evening.game, 5000)
    read, entries = [], database.History.entries
    monkeypatch.setattr(database.History, "entries", lambda *given: read.append(given[2]) or entries(*given))
    tam = evening.peer("Tam")
    evening.until(lambda: tam.messages(View)[-1].whispers)
    assert max(read) == 200 and not tam.messages(View)[0].whispers
    read.clear()
    evening.game.do("say Onward")
    evening.until(lambda: tam.log()[-1] == "Referee: Onward")
    assert read == [1]


def test_a_second_enter_or_a_resize_skips_no_row():
    inbox, long = Inbox(), [Whisper("1", "aaaa bbbb cccc")]

    def page(width):
        return [text.strip() for [(text, _)] in inbox.page(long, width, 1)[0]]

    assert page(7) == ["aaaa"]
    assert inbox.turn_page() == inbox.turn_page() == ()
    assert (page(7), page(11)) == (["bbbb"], ["aaaa bbbb"])
    assert (inbox.turn_page(), page(11), inbox.turn_page()) == ((), ["cccc"], ("1",))


@pytest.mark.parametrize("correction", ["void 2", "amend 2 to rename individual Tam to Tim"])
def test_it_stays_with_him_when_his_rename_is_corrected(starter, correction):
    starter.do("whisper Tam One", "rename individual Tam to Tom", "whisper Tom Two", correction)
    assert waiting(starter, "Tam" if correction == "void 2" else "Tim") == ["One", "Two"]
