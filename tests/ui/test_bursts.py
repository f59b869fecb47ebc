"""In a real terminal, keys that arrive together do what they do when typed slowly."""

import pytest

from tests.support.game import Game
from tests.support.terminal import PHANTASIE, Terminal
from tests.ui.seat import Seat

ESC, DOWN, PAGE_DOWN = "\x1b", "\x1b[B", "\x1b[6~"
KEYS = [
    *" csle\r2\t4\t\r",  # one picker after another
    *"mFog\r  \rstrike -2 for 1m\r",  # a prompt, a picker and a prompt
    *"N\torc\t9\t\r",  # a modal screen with fields
    *"i\tf",  # a page that gives way
    *("3", PAGE_DOWN, *"cTwin\r\rjj\r77\r"),  # a page's length on a screen that has only just been mounted
    *("\x10", *"parry\r"),  # the palette, from another screen
    *("9", *"nLog\rq z", ESC, "1", *"nend\r"),
]


def files_after(pieces, root):
    """Send each piece once the console is still. The last of them must note "end"."""
    with Game.new(root, "starter") as game, Terminal([*PHANTASIE, game.root]) as terminal:
        terminal.wait_for("Batter Up!")
        for piece in pieces:
            terminal.send(piece)
            while drawn := terminal.read(0.2):  # or Esc and the next key could go together, as Alt
                terminal.feed(drawn)
        terminal.wait_for("Noted: end")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        return game.files()


@pytest.mark.slow
def test_a_burst_with_dialogs_that_are_cancelled_does_what_slow_typing_does(tmp_path):
    keys = [*"aorc\r", "a", ESC, "p", "d", ESC, " ", "?", ESC, DOWN, "\r", ":", ESC, "3", *"nImp\r", ESC, ESC]
    keys += ["\x1b[200~f\x1b[201~", *"9nLog\rfb", ESC, "1", "i", ESC, "\r", *"nend\r"]
    files = files_after(["".join(keys)], tmp_path / "burst" / "c")
    assert files == files_after(keys, tmp_path / "slow" / "c")
    assert b"fb" in files["journal/log.toml"]
    assert {"copies/orc-1.toml", "species/imp.toml"} <= files.keys()


@pytest.mark.slow
def test_a_burst_through_every_kind_of_dialog_does_what_slow_typing_does(tmp_path):
    files = files_after(["".join(KEYS)], tmp_path / "burst" / "c")
    assert files == files_after(KEYS, tmp_path / "slow" / "c")
    assert b"height = 77" in files["species/twin.toml"]
    assert b"q z" in files["journal/log.toml"]
    assert b"Fog" in files["table.toml"]


def test_keys_typed_ahead_of_a_screens_first_opening_are_all_painted(starter):
    seat = Seat(starter, size=(120, 40))
    seat.press("2jjjj")
    assert seat.lines == seat.lines_afresh


def test_a_burst_of_typing_is_drawn_once_and_before_the_key_that_ends_it(seat, monkeypatch):
    seat.press("n")
    drawn, redraw = [], seat.screen.redraw
    monkeypatch.setattr(seat.screen, "redraw", lambda: (drawn.append(seat.screen.prompt.text), redraw()))
    seat.press("a long note<left>")
    assert set(drawn) == {"a long note"}
    assert len(drawn) <= 3
    drawn.clear()
    seat.press("xyz<end>!")
    assert drawn[0] == "a long notxyze"
    assert "a long notxyze!" in seat.text


@pytest.mark.parametrize("burst", ["/4\nf", "/4\njk f", "nRain\n f", "a<escape>jf"])
def test_keys_that_come_before_a_new_layout_is_painted_are_painted_too(seat, burst):
    seat.press(burst)
    assert seat.lines == seat.lines_afresh
