"""Every command, action and screen, taken from their registries, in the starter and in one ten times its size.

Each campaign is played by a process of its own, so that whatever is done only the first time is timed in both.
"""

import contextlib
import gc
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

from phantasie_tui import cli
from phantasie_tui.commands.catalogue import COMMANDS
from phantasie_tui.ui.app import launch
from tests.bench import campaigns
from tests.bench.command_lines import SITUATIONS, Line, find_lines, take_back
from tests.bench.every_key import TimedSeat
from tests.bench.report import ratio, report
from tests.bench.stopwatch import typical
from tests.support.game import Game
from tests.ui import textual_once

TIMES = 10
SHOWN = 25  # of the worst, besides any others that miss the limit
PATIENCE = 2  # seconds for a job. Those that play many fights have parts of their own
STOPPED = f", stopped after {PATIENCE} s"
INTERRUPTED = 130


def _by_keys(root, lines):
    textual_once.uninstall()
    with Game(root) as game:
        game.claim()
        seat = TimedSeat(game, PATIENCE)
        seat.app.call_later(launch._get_ready_for_keys, seat.app)
        seat.wait()
        seat.skip(1)
        not_run = seat.time_actions() + seat.time_commands(lines) + seat.time_quitting()
        seat.close()
    return seat.costs, not_run


def _by_do(root, lines):
    """The program's `main` is called here, so the start of Python and the work of other processes are left out."""
    costs, not_run = {}, []
    gc.freeze()
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    for situation, commands in SITUATIONS.items():
        with Game(root) as game:
            start = game.head
            for command in commands:
                game.run(command)
            head = game.head
        for text in (line.text for line in lines if line.situation == situation):
            gc.collect()  # what the earlier calls have left
            started = time.process_time()
            signal.alarm(PATIENCE)
            status = cli.main(["do", str(root), text])
            signal.alarm(0)
            costs[f"do {text}{STOPPED * (status == INTERRUPTED)}"] = time.process_time() - started
            if status not in (0, INTERRUPTED):
                not_run.append(f"do {text}")
            with Game(root) as game:
                take_back(game, head)
        with Game(root) as game:
            take_back(game, start)
    return costs, not_run


def _in_a_process(way, root, lines):
    asked = json.dumps([way, str(root), lines])
    subprocess.run([sys.executable, "-m", __name__], input=asked, text=True, check=True, stdout=subprocess.DEVNULL)
    return json.loads(root.with_suffix(".json").read_text())


def _print_the_worst(title, seconds, yardsticks, limit):
    print(f"{title}: the worst of {len(seconds)}")
    for n, name in enumerate(sorted(seconds, key=lambda name: -seconds[name] / yardsticks(name))):
        if n < SHOWN or (limit and seconds[name] > limit * yardsticks(name)):
            ratio(f"  {name[:53]}", seconds[name], yardsticks(name), limit)


def everything(scratch, bare):
    (folder := scratch / "everything").mkdir()
    with contextlib.chdir(folder), Game(campaigns.multiplied(folder / "lines", 1)) as game:
        game.watched = True
        lines = find_lines(game)
    not_run = [name for name in COMMANDS if name not in lines]
    keys, do = {}, {}
    presses = []
    for times in 1, TIMES:
        root = campaigns.multiplied(folder / f"times-{times}", times)
        for way, costs in ("keys", keys), ("do", do):
            presses += [bare.press("x") for _ in range(5)]
            costs[times], refused = _in_a_process(way, root, list(lines.values()))
            not_run += [f"{name}, at {times} times the starter" for name in refused]
    key = typical(presses).seconds
    report("Everything: the bare app's key", f"{key * 1000:.1f} ms", 1)
    _print_the_worst("Keys in the starter", keys[1], lambda _: key, 15)
    _print_the_worst("Keys at ten times its size", keys[TIMES], lambda _: key, 15)
    _print_the_worst("`phantasie do` at ten times its size", do[TIMES], lambda _: key, None)
    usual = keys[1] | do[1]
    grown = {
        name: seconds for name, seconds in (keys[TIMES] | do[TIMES]).items() if name in usual and STOPPED not in name
    }
    _print_the_worst("Growth from the starter to ten times its size", grown, usual.get, TIMES)
    report("Everything: what could not be run", "", len(not_run), 0, "")
    for name in not_run:
        print(f"  {name}")


def _play_one_campaign():
    way, root, lines = json.load(sys.stdin)
    root = Path(root)
    (files := root.with_name(f"{root.name}-{way}")).mkdir()
    os.chdir(files)
    result = {"keys": _by_keys, "do": _by_do}[way](root, [Line(*line) for line in lines])
    root.with_suffix(".json").write_text(json.dumps(result))


if __name__ == "__main__":
    _play_one_campaign()
