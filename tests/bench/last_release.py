"""Forecasts and imports, beside the last release's. Both play copies of one campaign, which the last release makes.

It is unpacked from the clone's history. `simulate 1000` is the whole of `phantasie do`, by the clock. Ten turns are
Space and f in the starter's first fight, with the forecast left to finish after each key. They and the imports go by
CPU time, with the workers'.
"""

import contextlib
import io
import shutil
import subprocess
import tarfile
import time
from pathlib import Path
from statistics import median
from subprocess import DEVNULL, PIPE

import psutil

from tests.bench import sources
from tests.bench.report import report
from tests.bench.stopwatch import Timed
from tests.support.terminal import PHANTASIE

LAST_RELEASE = "7f37b6a"
TODAY = Path(__file__).parents[2]
RUNS = 3
# The command, which then waits, since the CPU time of a worker that outlives it is counted nowhere.
THEN_WAIT = "import sys; from phantasie_tui.cli import main; print(main(), file=sys.stderr); sys.stdin.read()"
AT_REST = 0.8  # seconds in which next to no CPU is used. It is longer than the pause before a forecast


def _unpacked(scratch):
    """The last release's source, or None if this clone lacks its commit."""
    folder = scratch / "last-release"
    if not folder.exists():
        archive = subprocess.run(["git", "archive", LAST_RELEASE], cwd=TODAY, capture_output=True, check=False)
        if archive.returncode:
            print(f"Not measured: commit {LAST_RELEASE}, the last release, is not in this clone. Fetch its history")
            return None
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar:
            tar.extractall(folder, filter="data")
    return folder


def _phantasie(source, *script):
    """The command that runs one source tree, wherever it is started, with compiled bytecode as when installed."""
    python, *module = PHANTASIE
    return ["env", "-u", "PYTHONDONTWRITEBYTECODE", f"PYTHONPATH={source}", python, "-P", *(script or module)]


def _run(source, *words):
    started = time.perf_counter()
    subprocess.run([*_phantasie(source), *words], check=True, capture_output=True)
    return time.perf_counter() - started


def _two_starters(old, root, *commands):
    """A campaign for the last release, and its copy for today's."""
    _run(old, "new", root, "--starter", "--seed", "7")
    _run(old, "do", root, "table", *commands)
    copy = shutil.copytree(root, root.with_name(f"{root.name} today"))
    _run(TODAY, "do", copy, "table")  # so that each has compiled its code and cached its files
    return (old, root), (TODAY, copy)


def simulate(scratch, bare):
    if old := _unpacked(scratch):
        for where, commands in ("in the starter", []), ("on a grid", ["grid cave 30x20"]):
            pair = _two_starters(old, scratch / f"simulate {where}", *commands)
            times = [[_run(source, "do", root, "simulate 1000") for source, root in pair] for _ in range(RUNS)]
            then, now = map(median, zip(*times, strict=True))
            report(f"simulate 1000 {where}: speed-up", f"{now:.2f} s", then / now, 2, at_least=True)


def _cpu(started):
    """Of a process and all its workers, those that have ended too."""
    parent, total = psutil.Process(started.pid), 0
    for process in parent, *parent.children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def _cpu_once_at_rest(terminal):
    before, after = -1, _cpu(terminal.process)
    while after - before > 0.025:
        terminal.drain(AT_REST)
        before, after = after, _cpu(terminal.process)
    return after


def _ten_turns(source, root):
    with Timed([*_phantasie(source), root], "People") as terminal:
        terminal.wait_for("players win")
        spent = [_cpu_once_at_rest(terminal)]
        for key in " f" * 10:
            terminal.press(key)
            spent.append(_cpu_once_at_rest(terminal))
        assert "players win" in terminal.text, terminal.text
    return spent[-1] - spent[0]


def turns(scratch, bare):
    if old := _unpacked(scratch):
        then, now = (_ten_turns(*each) for each in _two_starters(old, scratch / "ten turns"))
        report("Ten turns at the table: share of the CPU", f"{now:.2f} s", now / then, 0.2)


def _cpu_of_an_import(source, root, path):
    """The least of a few runs, each into a copy of the campaign."""
    spent = []
    for _ in range(RUNS):
        copy = shutil.copytree(root, root.with_name("imported"))
        words = [*_phantasie(source, "-c", THEN_WAIT), "import", copy, path, "--no-tune"]
        with subprocess.Popen(words, stdin=PIPE, stdout=DEVNULL, stderr=PIPE, text=True) as process:
            assert (status := process.stderr.readline()) == "0\n", status
            spent.append(_cpu(process))
        shutil.rmtree(copy)
    return min(spent)


def pages(scratch, bare):
    if old := _unpacked(scratch):
        earlier, today = _two_starters(old, scratch / "imported pages")
        for what, write, count in sources.KINDS:
            small, large = (write(scratch / f"{what} {size}", size) for size in (count, 10 * count))
            then, now = (_cpu_of_an_import(*each, large) for each in (earlier, today))
            report(f"Importing {what}: against the last release", f"{now:.2f} s", now / then, 1)
            report(f"Importing {what}: against a tenth of it", "", now / _cpu_of_an_import(*today, small), 10)
