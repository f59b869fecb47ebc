"""The real console, the real host and the real ssh, each in its own process."""

import pytest

from tests.players.harness import Evening
from tests.support.terminal import PHANTASIE


@pytest.mark.slow
def test_referee_and_player_hear_each_other_and_a_killed_console_is_found_again(starter, tmp_path):
    evening = Evening(starter, tmp_path)
    try:
        console = evening.terminal([*PHANTASIE, starter.root])
        evening.shows(console, "Batter Up!")
        evening.start_host()
        tam = evening.join("tam")
        console.send(":whisper Tam The sack moves\r")
        evening.shows(tam, "The sack moves")
        tam.send("I poke it [/]\r")
        evening.shows(console, "Tam says to you: I poke it [/]")
        console.send("z")
        evening.until(lambda: "The sack moves" not in tam.text)
        assert starter.do("who") == "Connected: Tam."

        console.process.kill()
        evening.shows(tam, "Waiting for the referee")
        console = evening.terminal([*PHANTASIE, starter.root])
        evening.until(lambda: "Waiting" not in tam.text and "Batter Up!" in console.text)
        console.send(" ")
        evening.shows(tam, "Mirelle is up")
    finally:
        evening.close()
