import subprocess
import termios

import pytest

from tests.support.terminal import PHANTASIE


@pytest.mark.slow
def test_watch_waits_follows_reconnects_and_gives_the_terminal_back(evening):
    game = evening.game
    evening.close_console()
    watch = evening.terminal([*PHANTASIE, "watch", game.root])
    evening.shows(watch, "Waiting for the referee's console")
    evening.open_console()
    game.do("say Run")
    evening.shows(watch, "Referee: Run")
    game.do("undo")
    evening.until(lambda: "Referee: Run" not in watch.text)
    evening.close_console()
    evening.shows(watch, "Waiting for the referee's console")
    game.do("say Meanwhile")
    evening.open_console()
    evening.until(lambda: "Referee: Meanwhile" in watch.text and "Waiting" not in watch.text)
    watch.resize(100, 30)
    evening.until(lambda: "q quit" in watch.text.split("\n")[29])
    watch.send("q")
    assert evening.ends(watch) == 0
    assert watch.received.endswith(b"\x1b[?1049l")
    assert termios.tcgetattr(watch.master)[3] & termios.ECHO


@pytest.mark.slow
def test_watch_ends_when_its_terminal_closes(evening):
    watch = evening.terminal([*PHANTASIE, "watch", evening.game.root])
    evening.shows(watch, "Players")
    watch.hang_up()
    evening.until(lambda: watch.process.poll() is not None and not evening.game.data("who")["names"])


@pytest.mark.slow
def test_watch_needs_a_campaign_and_a_terminal(starter, tmp_path):
    for folder, cause in (tmp_path, "is no campaign"), (starter.root, "needs a terminal"):
        done = subprocess.run([*PHANTASIE, "watch", folder], capture_output=True, text=True)
        assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
        assert cause in done.stderr
