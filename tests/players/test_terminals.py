"""The players' view on terminals of every kind."""

import pytest

from phantasie_tui.players.terminal.keys import KeyReader
from tests.support.terminal import PHANTASIE

pytestmark = pytest.mark.slow

KINDS = pytest.mark.parametrize(
    ("variable", "value", "coloured", "bar"),
    [
        ("NO_COLOR", "", True, "■■■■■■"),
        ("NO_COLOR", "1", False, "■■■■■■"),
        ("LC_ALL", "C", True, "######"),
        ("LC_ALL", "de_DE.ISO-8859-1", True, "######"),
        ("TERM", "vt100", False, "######"),
    ],
)


def assert_looks(evening, terminal, coloured, bar):
    evening.shows(terminal, "scroll")
    evening.shows(terminal, bar)
    colours = {colour for row in terminal.screen.buffer.values() for c in row.values() for colour in (c.fg, c.bg)}
    assert (colours != {"default"}) == coloured
    assert terminal.received.isascii() == bar.isascii()
    assert "?" not in terminal.text


@KINDS
def test_watch_suits_its_terminal(evening, variable, value, coloured, bar):
    watch = evening.terminal([*PHANTASIE, "watch", evening.game.root], env={variable: value})
    assert_looks(evening, watch, coloured, bar)


def test_watch_draws_in_ascii_under_lang_c(evening):
    env = {"LC_ALL": "", "LC_CTYPE": "", "LANG": "C"}
    assert_looks(evening, evening.terminal([*PHANTASIE, "watch", evening.game.root], env=env), True, "######")


@KINDS
def test_the_host_suits_each_players_terminal(hosted, variable, value, coloured, bar):
    assert_looks(hosted, hosted.join("tam", f"-oSetEnv={variable}={value}"), coloured, bar)


def test_a_player_types_with_the_keypad_and_any_space_and_unknown_sequences_type_nothing(hosted):
    hosted.join("tam").send("a\xa0b\u3000\x1bOE\x1b[57441;2u\x1b[[A\x1bOq\x1bOM")
    hosted.until(lambda: hosted.heard)
    assert hosted.heard == ["Tam says to you: a\xa0b\u30001"]


def test_a_key_that_is_cut_across_reads_is_whole():
    reader = KeyReader("utf-8")
    assert [key for byte in "\x1b[6~é\x1bOA".encode() for key in reader.feed(bytes([byte]))] == ["pagedown", "é", "up"]
