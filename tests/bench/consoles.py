"""Starting the console and the bare app, and timing one beside the other."""

import contextlib
import sys
from pathlib import Path
from statistics import median

from tests.bench.stopwatch import QUIET, Timed, typical
from tests.support.terminal import PHANTASIE

LAUNCHES = 7


def bare_app():
    return Timed([sys.executable, Path(__file__).with_name("bare.py")], "Ready")


def console(root, program=PHANTASIE):
    return Timed([*program, root], "People")


@contextlib.contextmanager
def settled(root, program=PHANTASIE):
    with console(root, program) as terminal:
        terminal.drain(1.5)
        yield terminal


def first_frames(*launchers):
    """Medians of launches taken in turn, after one of each to warm the caches."""
    times = []
    for _ in range(LAUNCHES + 1):
        times.append([])
        for launch in launchers:
            with launch() as terminal:
                times[-1].append(terminal.first_frame)
    return [median(column) for column in zip(*times[1:], strict=True)]


def beside_bare(bare, presses):
    """The typical cost of some presses, and the bare app's key time taken between them."""
    pairs = [(cost, bare.press("x")) for cost in presses]
    return typical([ours for ours, _ in pairs]), typical([theirs for _, theirs in pairs]).seconds


def blows(terminal, rounds=3, pause=QUIET):
    """Ten turns at a time, taken back so that the fight never ends. `pause` is between Space's paint and f."""
    for _ in range(rounds):
        for _ in range(10):
            terminal.press(" ", quiet=pause)
            yield terminal.press("f")
        terminal.press(":undo 20\r")
