"""Another terminal tracker for referees, in an environment of its own."""

import subprocess
import sys

from tests.bench.consoles import bare_app, beside_bare, first_frames
from tests.bench.report import ratio, report
from tests.bench.stopwatch import Timed

PEER = ["roll-for-initiative==0.16.1", "prompt_toolkit==2.0.10"]


def peer(scratch, bare):
    venv = scratch / "peer"
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    if subprocess.run([venv / "bin/pip", "install", "--quiet", *PEER], capture_output=True).returncode:
        print("roll-for-initiative could not be installed, so it is left out.")
        return

    def launch():
        return Timed([venv / "bin/rfi"], ">")

    theirs, its = first_frames(bare_app, launch)
    ratio("roll-for-initiative: first frame", its, theirs)
    with launch() as terminal:
        terminal.drain(2)
        for n in range(8):
            terminal.press(f"add fighter{n} {n + 1}\r")

        def turns():
            for _ in range(20):
                terminal.press("next")
                yield terminal.press("\r")

        cost, key = beside_bare(bare, turns())
        ratio("roll-for-initiative: next turn (nothing saved)", cost.seconds, key)
        report("roll-for-initiative: memory", "", terminal.megabytes(), unit=" MB")
