"""Closed standard streams, and a system that the program does not run on."""

import subprocess
import sys

import pytest

from tests.support.terminal import PHANTASIE, Terminal


def run(redirection, *words, cwd=None):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", *PHANTASIE, *words]
    return subprocess.run(command, capture_output=True, text=True, cwd=cwd)


@pytest.mark.slow
@pytest.mark.parametrize("words", ["", "new", "do note_x", "do --json table", "check", "import x", "watch", "host"])
def test_a_closed_output_is_one_clear_line(empty, words):
    words = words.split()
    done = run(">&-", *words[:1], empty.root, *words[1:])
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.startswith("Standard output is closed")


@pytest.mark.slow
@pytest.mark.parametrize(("words", "said"), [(["do"], "input is closed"), (["watch"], "terminal"), ([], "terminal")])
def test_a_closed_input_is_one_clear_line_where_it_is_needed(empty, words, said):
    done = run("<&-", *words, empty.root)
    assert (done.returncode, done.stderr.count("\n"), said in done.stderr) == (1, 1, True)


@pytest.mark.slow
def test_streams_that_are_not_needed_may_be_closed(empty):
    done = run("<&- 2>&-", "do", empty.root, "note a", "nonsense")
    assert (done.returncode, done.stdout) == (1, "Noted: a\n")
    with Terminal(["sh", "-c", 'exec "$@" 2>&-', "sh", *PHANTASIE, empty.root]) as console:
        console.wait_for("Noted: a")


@pytest.mark.slow
def test_windows_is_one_clear_line(empty):
    script = """
import sys
sys.modules["fcntl"] = sys.modules["termios"] = None
import asyncio, platformdirs, subprocess, tempfile
sys.platform = "win32"
platformdirs.PlatformDirs = platformdirs.unix.Unix
from phantasie_tui.cli import main
sys.exit(main())
"""
    done = subprocess.run(
        [sys.executable, "-Wignore", "-c", script, "check", empty.root], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n"), "On Windows, install it in WSL" in done.stderr) == (1, 1, True)
