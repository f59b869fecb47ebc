"""Ordinary things that could grow dear with the size of a file, a paste or a campaign."""

import subprocess
import time
from decimal import Decimal

import psutil
from msgspec.structs import replace

from phantasie_tui.rules.model.records import Individual, Item
from phantasie_tui.storage.files import writing
from tests.bench import campaigns
from tests.bench.consoles import settled
from tests.bench.report import ratio, report
from tests.bench.stopwatch import CANCEL, typical
from tests.support.terminal import PHANTASIE

IDLE = 15  # seconds


def _cpu(terminal):
    return sum(psutil.Process(terminal.process.pid).cpu_times()[:2])


def _do(root, *commands):
    """The CPU time of a whole script."""
    before = sum(psutil.Process().cpu_times()[2:4])
    subprocess.run([*PHANTASIE, "do", root], input="\n".join(commands), text=True, capture_output=True)
    return sum(psutil.Process().cpu_times()[2:4]) - before


def _step(root):
    _do(root, "say Ready")
    return (_do(root, *["say Hello"] * 301) - _do(root, "say Hello")) / 300


def _paste(root, characters):
    with settled(root) as terminal:
        terminal.press("\x05", quiet=1)
        before = _cpu(terminal)
        for _ in range(characters // 1000):  # as much as a terminal's buffer is sure to take
            terminal.send("tide " * 200)
        terminal.send("Ebb")
        terminal.wait_for("Ebb")
        return _cpu(terminal) - before


def _saving():
    ann = Individual("Ann", inventory=tuple(Item(f"Pin {n}", count=2) for n in range(300)))
    data, started = writing.dump(ann).replace(b'"Pin 7"', b'"Pin 7"  # bent'), time.process_time()
    for money in range(20):
        data = writing.dump(replace(ann, money=Decimal(money)), data)
    return (time.process_time() - started) / 20


def waits(scratch, bare):
    short, long = (_paste(campaigns.starter(scratch / f"paste-{n}"), n) for n in (1000, 6000))
    report("Pasting 6,000 characters as keys, in CPU time", "", long, 1, " s")
    ratio("Pasting 6,000 characters as keys, against 1,000", long, short, 7)
    _saving()  # which imports tomlkit
    report("Saving a character with 300 items and a comment", "", _saving() * 1000, 10, " ms")
    small, big = campaigns.starter(scratch / "waits-small"), campaigns.large(scratch / "waits")
    ratio("Large campaign: a step of do, against the starter's", _step(big), _step(small), 2)
    into_itself, looking = _do(big, f"export {big}"), _do(big, "table")
    ratio("Large campaign: a refused export, against a look", into_itself, looking, 1.5)
    with settled(big) as terminal:
        key = typical([bare.press("x") for _ in range(20)]).seconds
        ratio("Large campaign: opening the log", terminal.press("L", quiet=1).seconds, key, 15)
        terminal.press("1")
        terminal.press("\x10", quiet=1)
        terminal.press("check files", quiet=1)
        ratio("Large campaign: the problems page", terminal.press("\r").seconds, key, 15)
        assert "Problems" in terminal.text, terminal.text
        terminal.press(CANCEL)
        terminal.drain(5)
        before = _cpu(terminal)
        time.sleep(IDLE)
        report("Large campaign: an idle console's share of a core", "", (_cpu(terminal) - before) / IDLE * 100, 1, "%")
