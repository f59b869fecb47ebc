"""A signal that was ignored when `host` or `watch` started stays ignored."""

import signal
import subprocess

import pytest

from tests.support.terminal import PHANTASIE

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("ignored", ["HUP", "INT", "TERM"])
@pytest.mark.parametrize(("arguments", "ready"), [(["host", "--port", "0"], "Ctrl+C stops"), (["watch"], "Players")])
def test_an_ignored_signal_stays_ignored_and_another_still_ends_it(evening, ignored, arguments, ready):
    ignoring = ["sh", "-c", f'trap "" {ignored}; exec "$@"', "sh"]
    terminal = evening.terminal([*ignoring, *PHANTASIE, *arguments, evening.game.root])
    evening.until(lambda: ready.encode() in terminal.received or ready in terminal.text.replace("\n", ""))
    terminal.process.send_signal(signal.Signals[f"SIG{ignored}"])
    with pytest.raises(subprocess.TimeoutExpired):
        terminal.process.wait(0.7)
    terminal.process.send_signal(signal.SIGHUP if ignored == "TERM" else signal.SIGTERM)
    assert evening.ends(terminal) == 0
