"""The real process, killed at seeded random moments. PHANTASIE_KILLS sets how often.

Half of the kills fall in the market's round and half in its errand. A third use `phantasie do`, a third the queue, and
a third the queue with its thread.
"""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest

from phantasie_tui.storage.transactions.step_queue import QUEUE
from phantasie_tui.storage.transactions.transaction import MARKER
from tests.faults.market import ERRAND, ROUND, assert_branches_are_whole, assert_conserved, open_market, state_of
from tests.support.game import Game
from tests.support.terminal import PHANTASIE

pytestmark = pytest.mark.slow

KILLS = int(os.environ.get("PHANTASIE_KILLS", 24))
WAYS = ["at once", "after reporting", "in a thread"]  # of writing the files


def writer(root, way):
    if way == "at once":
        return [*PHANTASIE, "do", root, "--json"]
    return [sys.executable, Path(__file__).with_name("deferred_writer.py"), root, way]


def moment_of_the_kill(root):
    if (root / MARKER).exists():
        return "with a marker"
    if (root / QUEUE).stat().st_size:
        return "with steps only in the queue"
    return "while staging" if any(root.glob(".phantasie/staged-[0-9m]*")) else "between saves"


def steps_reported_before_a_kill(command, script, chance):
    # Its input stays open, so that it is still alive however late the kill comes.
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write("".join(f"{line}\n" for line in script).encode())
        process.stdin.flush()
        lines = [process.stdout.readline() for _ in range(chance.randint(1, len(script) - 1))]
        time.sleep(chance.uniform(0, 0.01))
        process.kill()
        lines += process.stdout.readlines()
    assert process.returncode == -signal.SIGKILL
    assert all(json.loads(line)["ok"] for line in lines if line.endswith(b"\n"))
    return len(lines)


@pytest.mark.parametrize("script", [ROUND * 2, ERRAND], ids=["round", "errand"])
def test_a_killed_process_leaves_a_whole_step_and_every_step_that_it_reported(tmp_path, script):
    open_market(tmp_path / "start", script).store.close()
    with Game(shutil.copytree(tmp_path / "start", tmp_path / "unharmed")) as game:
        states = [state_of(game)]
        for command in script:
            game.do(command)
            states.append(state_of(game))

    moments = Counter()
    for seed in range(KILLS // 2):
        root = shutil.copytree(tmp_path / "start", tmp_path / f"seed-{seed}")
        reported = steps_reported_before_a_kill(writer(root, WAYS[seed % len(WAYS)]), script, random.Random(seed))
        moments[moment_of_the_kill(root)] += 1
        with Game(root) as game:
            as_read = game.campaign, game.steps(), game.branches()
            if script is not ERRAND:
                assert_conserved(game.campaign)
            game.claim()
            assert state_of(game) in states[reported : reported + 2], f"seed {seed}"
            assert (game.campaign, game.steps(), game.branches()) == as_read
            assert (game.problems, game.take_notices()) == ([], [])
            assert_branches_are_whole(game, states)
            game.do(f"undo {len(game.steps()) - len(states[0][2])}")
            assert game.files() == states[0][1]
        shutil.rmtree(root)
    print(f"\n{KILLS // 2} kills, no step lost: " + ", ".join(f"{n} {when}" for when, n in sorted(moments.items())))
