"""Turning to another campaign from inside the console."""

import threading

import pytest

from phantasie_tui import home
from phantasie_tui.players.net import rendezvous
from phantasie_tui.referee import Referee
from phantasie_tui.storage import content
from phantasie_tui.takeover import give_way_to_console
from tests.support.game import Game
from tests.support.terminal import PHANTASIE, Terminal
from tests.ui.seat import keys_of


def test_a_bad_path_or_a_broken_campaign_leaves_this_one_open(seat, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("phantasie_tui.takeover._TO_END", 0)  # the wait for a short script to finish
    for name, file, text in ("torn", "table.toml", "clock = ["), ("later", "campaign.toml", "format = 99"):
        content.create(tmp_path / name, "empty")
        (tmp_path / name / file).write_text(text)
    busy = Game.new(tmp_path / "busy", "empty")
    busy.claim()
    refusals = {
        "open\nnowhere": "nowhere is not a campaign",
        "open\ntor\t": "torn is not opened. Mend this file first: table.toml",
        "open\nlater": "upgrade phantasie",
        "open\nbusy": "is in use",
        f"open\n{seat.game.root}": "is the campaign that is open",
        "new and\ntorn": "is there already",
        "new and\ntorn/table.toml/under": "cannot be made",
        "new and\n": "The folder is missing",
    }
    for keys, why in refusals.items():
        assert why in " ".join(seat.type(f"<ctrl+o>{keys}\n").split())
        assert (seat.app.next_campaign, seat.app.return_code) == (None, None)
        seat.press("<escape>")
    busy.close()
    seat.press(":note Still here\n")
    assert seat.last_command == "note Still here"


def test_keys_typed_while_a_campaign_is_made_are_not_played_in_this_one(seat, tmp_path, monkeypatch):
    typed = threading.Event()
    monkeypatch.setattr(
        home, "create_campaign", lambda root, stocking: typed.wait(9) and content.create(root, stocking)
    )
    head = seat.game.head
    seat.send(keys_of(f"<ctrl+o>new and\n{tmp_path / 'fresh'}\nf"))
    assert "Making" in seat.text and seat.game.head == head
    seat.send(["escape"])
    typed.set()
    seat.wait()
    assert "fresh is made" in seat.top and seat.app.next_campaign is None


def test_recent_campaigns_are_the_latest_first_and_only_those_still_there(tmp_path):
    for name in "a", "b", "gone", "a":
        if not (tmp_path / name).exists():
            content.create(tmp_path / name, "empty")
        home.remember(tmp_path / name)
    (tmp_path / "gone" / "campaign.toml").unlink()
    assert [root.name for root in home.recent_campaigns()] == ["a", "b"]


@pytest.mark.slow
def test_the_locks_the_socket_and_the_last_step_are_handed_over(starter, tmp_path):
    old, new = starter.root.resolve(), tmp_path.resolve() / "fresh"
    with Terminal([*PHANTASIE, old], cwd=tmp_path) as terminal:
        terminal.wait_until(rendezvous.socket_path(old).exists)
        terminal.send(":note Last words\r:simulate 100000\r\x0fnew and\rfresh\r")
        terminal.wait_for("fresh is open.")
        terminal.wait_until(rendezvous.socket_path(new).exists)
        assert not rendezvous.socket_path(old).exists()
        assert "Last words" in (old / "journal" / "notes.toml").read_text()
        with Referee(old) as script:
            give_way_to_console(script)  # which asks after the second lock
            script.run("note From a script")
        with Terminal([*PHANTASIE, old]) as second:
            second.wait_for("From a script")
            terminal.send("\x0f\r")  # back to the most recent, which is taken over
            assert second.wait_for_exit() == 0
        terminal.wait_for("From a script")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    assert home.recent_campaigns()[:2] == [old, new]
