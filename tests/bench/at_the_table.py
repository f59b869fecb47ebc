"""What the referee waits for in the starter campaign.

A trusted player's Enter is timed when the referee has had no prompt open for a second, since moves are held until then.
On the slow disk, a blow right after Space comes 30 ms after its picture, while its files are still being written.
"""

import sys
import time
from pathlib import Path
from statistics import median

from phantasie_tui.ui.app.player_moves import AFTER_A_DIALOG, TO_NOTICE
from tests.bench import campaigns
from tests.bench.consoles import bare_app, beside_bare, blows, console, first_frames, settled
from tests.bench.report import ratio, report
from tests.bench.stopwatch import CANCEL, QUIET, typical
from tests.players.crowd import crowd

SLOW_DISK = [sys.executable, Path(__file__).with_name("slow_disk.py")]
FORECAST_BEGINS = 0.415  # seconds after the last key


def _openings(terminal, key):
    for _ in range(15):
        yield terminal.press(key)
        terminal.press(CANCEL)


def table(scratch, bare):
    root = campaigns.starter(scratch / "table")
    theirs, ours = first_frames(bare_app, lambda: console(root))
    report("Bare app: first frame", f"{theirs * 1000:.1f} ms", 1)
    ratio("First frame", ours, theirs, 1.5)
    with settled(root) as terminal:
        for what, presses, most, size in (
            ("Cursor move", (terminal.press(key) for key in "jjjkkk" * 6), 2, 600),
            ("Blow, saved and painted", blows(terminal), 2.5, 3 * 1024),
            ("Opening a prompt", _openings(terminal, ":"), 4, 2 * 1024),
            ("Opening a picker", _openings(terminal, "a"), 10, 12 * 1024),
        ):
            cost, key = beside_bare(bare, presses)
            ratio(what, cost.seconds, key, most)
            report(f"{what}: bytes", "", cost.bytes, size, " B")
        report("Bare app: key time", f"{key * 1000:.1f} ms", 1)
        screens = [terminal.press(key) for key in "23456789ML1"]
        ratio("Slowest screen to open, the first time", max(cost.seconds for cost in screens), key, 15)
        report("Largest screen to open: bytes", "", max(cost.bytes for cost in screens), unit=" B")
        terminal.drain(1.5)
        report("Written in 3 idle seconds", "", len(terminal.drain(3)), 0, " B")
        report("Memory", "", terminal.megabytes(), 55, " MB")
        started = time.perf_counter()
        terminal.hang_up()
        terminal.process.wait()
        report("From a closed terminal to the process's end", "", time.perf_counter() - started, 1, " s")


def syncs(scratch, bare):
    with settled(campaigns.starter(scratch / "syncs"), SLOW_DISK) as terminal:
        for what, pause in ("a blow", 0.3), ("a blow right after Space", 0.03):
            cost = typical(list(blows(terminal, rounds=2, pause=pause)))
            report(f"20 ms syncs: {what}", "", cost.seconds * 1000, 45, " ms")


def _moves_in_the_pause(terminal):
    for key in "jk" * 8:
        terminal.press(":roll d6\r")
        time.sleep(FORECAST_BEGINS - QUIET)
        yield terminal.press_amid_painting(key)
        terminal.drain(QUIET)


def moves_during(terminal, command, pairs=5):
    terminal.press(f":{command}")
    terminal.send("\r")
    time.sleep(0.1)
    for key in "jk" * pairs:
        yield terminal.press_amid_painting(key)


def jobs(scratch, bare):
    with settled(campaigns.starter(scratch / "pause")) as terminal:
        cost, key = beside_bare(bare, _moves_in_the_pause(terminal))
        ratio("Cursor move during the forecast of a pause", cost.seconds, key, 3)
    goods = campaigns.price_list(scratch / "goods.csv", 50_000)
    for command in "simulate 500", "balance Rat", f'import "{goods}"':
        verb = command.split()[0]
        with settled(campaigns.starter(scratch / verb)) as terminal:
            moves = list(moves_during(terminal, command))
        ratio(f"Cursor move during {verb}", typical(moves).seconds, key, 3)
        # A job that held one key to its end would leave the median as it was.
        ratio(f"Cursor move during {verb}: the slowest", max(moves).seconds, key, 15)


def trusted_blows(terminal, strike):
    """The referee calls the next. A player who is up strikes, and a goblin's turn is skipped."""
    for _ in range(20):
        terminal.press(" ")
        time.sleep(0.3)
        if (seconds := strike("Goblin 1")) is None:
            terminal.press(":skip\r")
            terminal.drain(AFTER_A_DIALOG)  # for so long, a player's move is held back on purpose
        else:
            yield seconds
            terminal.drain(TO_NOTICE)


def keys_among(whom, one, other):
    """The referee's keys in the other console, which has players, against those in one that has none."""
    for what, presses in ("a blow", blows), ("a cursor move", lambda terminal: map(terminal.press, "jjjkkk" * 6)):
        without, among = map(typical, zip(*zip(presses(one), presses(other), strict=True), strict=True))
        ratio(f"{whom}: {what}, against no players", among.seconds, without.seconds, 1.2)


def viewers(scratch, bare):
    alone, watched = campaigns.twenty_players(scratch / "alone"), campaigns.twenty_players(scratch / "watched")
    with settled(alone) as one, settled(watched) as other, crowd(watched, 20) as strike:
        keys_among("20 SSH players", one, other)
        strike("")
        times = list(trusted_blows(other, strike))
        report("20 SSH players: a trusted Enter to every screen", "", median(times) * 1000, 100, " ms")
        report("20 SSH players: the slowest of those", "", max(times) * 1000, unit=" ms")
