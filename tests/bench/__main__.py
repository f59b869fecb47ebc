"""`make bench`: the real process in a pseudo-terminal, as ratios to a bare Textual app in the same run.

Name some of the parts below to run only those.
"""

import contextlib
import os
import platform
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from phantasie_tui.forecast import running
from phantasie_tui.rules import combat, lists, timekeeper
from phantasie_tui.rules.step import Step
from phantasie_tui.ui.app import PAUSE
from tests.bench import campaigns, growth
from tests.bench.stopwatch import Timed, typical
from tests.players.crowd import crowd
from tests.support.game import Game
from tests.support.terminal import PHANTASIE

LAUNCHES = 7
PEER = ["roll-for-initiative==0.16.1", "prompt_toolkit==2.0.10"]


def report(what, measured, figure, limit=None, unit="x", at_least=False):
    met = limit is None or (figure >= limit if at_least else figure <= limit)
    goal = "" if limit is None else f"{'at least' if at_least else 'at most'} {limit:g}{unit}"
    print(
        f"{what:<48}{measured:>10}{figure:>9.{2 * (figure < 100)}f}{unit:<3} {goal:<16}{'MISSED' * (not met)}",
        flush=True,
    )


def ratio(what, seconds, yardstick, limit=None):
    report(what, f"{seconds * 1000:.1f} ms", seconds / yardstick, limit)


def bare_app():
    return Timed([sys.executable, Path(__file__).with_name("bare.py")], "Ready")


def console(root):
    return Timed([*PHANTASIE, root], "Journal")


@contextlib.contextmanager
def settled(root):
    with console(root) as terminal:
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


def blows(terminal, rounds=3):
    """Ten turns at a time, taken back so that the fight never ends."""
    for _ in range(rounds):
        for _ in range(10):
            terminal.press(" ")
            yield terminal.press("f")
        terminal.press(":undo 20\r")


def table(scratch, bare):
    root = campaigns.starter(scratch / "table")
    theirs, ours = first_frames(bare_app, lambda: console(root))
    report("Bare app: first frame", f"{theirs * 1000:.1f} ms", 1)
    ratio("First frame", ours, theirs, 1.75)
    with settled(root) as terminal:
        for what, presses, most, size in (
            ("Cursor move", (terminal.press(key) for key in "jjjkkk" * 6), 3, 600),
            ("Blow, saved and painted", blows(terminal), 6, 4096),
        ):
            cost, key = beside_bare(bare, presses)
            ratio(what, cost.seconds, key, most)
            report(f"{what}: bytes", "", cost.bytes, size, " B")
        report("Bare app: key time", f"{key * 1000:.1f} ms", 1)

        def in_a_forecast():
            for key in "jk" * 8:
                terminal.press(":roll d6\r")
                time.sleep(PAUSE - 0.12 + 0.015)
                yield terminal.press(key)

        cost, key = beside_bare(bare, in_a_forecast())
        ratio("Cursor move while a forecast runs", cost.seconds, key, 3)
        ratio("Slowest screen to open, the first time", max(terminal.press(k).seconds for k in "23456789ML1"), key, 30)
        terminal.drain(1.5)
        report("Written in 3 idle seconds", "", len(terminal.drain(3)), 0, " B")
        report("Memory", "", terminal.megabytes(), 60, " MB")
        started = time.perf_counter()
        terminal.hang_up()
        terminal.process.wait()
        report("From a closed terminal to the process's end", "", time.perf_counter() - started, 1, " s")


def editors(scratch, bare):
    with settled(campaigns.many_species(scratch / "editors")) as terminal:
        opening = terminal.press("3")

        def letters():
            for word in "goblin", "dragon", "kin49", "wolf":
                terminal.press("/")
                yield from map(terminal.press, word)
                terminal.press("\x07")

        cost, key = beside_bare(bare, letters())
        ratio("5,000 species: opening their editor", opening.seconds, key, 30)
        ratio("5,000 species: a letter of the filter", cost.seconds, key, 8)


def large(scratch, bare):
    small, big = campaigns.starter(scratch / "small"), campaigns.large(scratch / "large")
    theirs, ours = first_frames(bare_app, lambda: console(big))
    ratio("Large campaign: first frame", ours, theirs, 2.5)
    with settled(small) as usual, settled(big) as terminal:
        in_small, in_big = map(typical, zip(*zip(blows(usual), blows(terminal), strict=True), strict=True))
        ratio("Large campaign: a blow, to the starter's", in_big.seconds, in_small.seconds, 1.5)
        report("Large campaign: memory", "", terminal.megabytes(), 120, " MB")
    report(
        "Large campaign: history for each step",
        "",
        (big / ".phantasie/history.sqlite").stat().st_size / 50_000,
        unit=" B",
    )


def long(scratch, bare):
    for finishing, how in (True, "with finish"), (False, "no finish"):
        with growth.dungeon(scratch / f"new {how}") as new, growth.played(scratch / how, 5000, finishing) as old:
            room = partial(growth.a_step_of_a_whole_room, finishing=finishing)
            [usual], [late] = growth.in_turn(room, new, old, times=5)
            ratio(f"5,000 dead, {how}: any step, to new", late, usual, 1.3)
            for game in new, old:
                game.do("add Goblin x4 to enemies")
            usual, late = growth.in_turn(growth.a_blow_and_its_undo, new, old, times=41)
            ratio(f"5,000 dead, {how}: a blow, to new", late[0], usual[0], 1.3)
            ratio(f"5,000 dead, {how}: an undo, to new", late[1], usual[1], 1.3)


def sizes(scratch, bare):
    """Ten times the size should cost about ten times as much. Its square would cost a hundred."""
    for what, prepare, size in (
        ("take everything: 2,000 lines, to 200", growth.taking_everything, 200),
        ("damage enemies 1: 480 seats, to 48", growth.damaging, 48),
        ("Five ticks: 480 seats, to 48", growth.ticking, 48),
        ("check: 1,000 dangling names, to 100", growth.checking, 100),
    ):
        folder = scratch / prepare.__name__
        with Game.new(folder / "few", "starter") as few, Game.new(folder / "many", "starter") as many:
            few.watched = many.watched = True
            works = prepare(few, size), prepare(many, size * 10)
            [small], [big] = growth.in_turn(lambda work: [work()], *works, times=3)
            ratio(what, big, small, 15)


def world(scratch, bare):
    with settled(campaigns.land(scratch / "land")) as terminal:

        def journeys():
            for direction in ["east", "south"] * 12:
                terminal.press(f"g{direction}")
                yield terminal.press("\r")

        cost, key = beside_bare(bare, journeys())
        ratio("1,000 areas: go", cost.seconds, key, 6)
        ratio("1,000 areas: opening the map", terminal.press("M").seconds, key, 30)
        cost, key = beside_bare(bare, (terminal.press(key) for key in "ljhk" * 8))
        ratio("1,000 areas: a move on the map", cost.seconds, key, 3)
        report("1,000 areas: a move on the map: bytes", "", cost.bytes, 600, " B")


def viewers(scratch, bare):
    alone, watched = campaigns.starter(scratch / "alone"), campaigns.starter(scratch / "watched")
    with settled(alone) as one, settled(watched) as other, crowd(watched, 20):
        without, among = map(typical, zip(*zip(blows(one), blows(other), strict=True), strict=True))
        ratio("20 SSH viewers: a blow, to one with none", among.seconds, without.seconds, 1.2)


def forecast(scratch, bare):
    with Game.new(scratch / "forecast", "starter") as game:
        game.do("add Goblin x2 to enemies")
        campaign = game.campaign
    started = time.perf_counter()
    running.complete(running.playing(campaign, 10_000))
    fast, started = time.perf_counter() - started, time.perf_counter()
    for n in range(200):
        step = Step(campaign, anyway=True)
        step.dice.thrown = n * 400
        while step.table.here.fighting:
            timekeeper.batter_up(step)
            combat.attack(step, lists.attacker(step.campaign).name, lists.defender(step.campaign).name)
            timekeeper.settle(step)
    slow = (time.perf_counter() - started) * 10_000 / 200
    report("10,000 fights of 4 against 6: speed-up", f"{fast:.2f} s", slow / fast, 30, at_least=True)


def imports(scratch, bare):
    times = []
    for goods in 5000, 50_000:
        root, file = (
            campaigns.starter(scratch / f"import{goods}"),
            campaigns.price_list(scratch / f"{goods}.csv", goods),
        )
        started = time.perf_counter()
        subprocess.run([*PHANTASIE, "import", root, file], check=True, capture_output=True)
        times.append(time.perf_counter() - started)
    report("Importing 5,000 goods", "", times[0], unit=" s")
    report("Importing 50,000 goods, to 5,000", f"{times[1]:.2f} s", times[1] / times[0], 10)


def peer(scratch, bare):
    """Another terminal tracker for referees, in an environment of its own."""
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


def main():
    parts = {
        part.__name__: part for part in (table, editors, large, long, sizes, world, viewers, forecast, imports, peer)
    }
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as folder, bare_app() as bare:
        for kind in "CONFIG", "DATA", "STATE":
            os.environ[f"XDG_{kind}_HOME"] = folder
        for name in sys.argv[1:] or parts:
            parts[name](Path(folder), bare)


if __name__ == "__main__":
    main()
