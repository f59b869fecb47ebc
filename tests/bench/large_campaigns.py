"""The console in campaigns of thousands of records."""

from tests.bench import campaigns
from tests.bench.at_the_table import moves_during
from tests.bench.consoles import bare_app, beside_bare, blows, console, first_frames, settled
from tests.bench.report import ratio, report
from tests.bench.stopwatch import CANCEL, typical


def editors(scratch, bare):
    with settled(campaigns.many_species(scratch / "editors")) as terminal:
        opening = terminal.press("3")

        def letters():
            for word in "goblin", "dragon", "kin49", "wolf":
                terminal.press("/")
                yield from map(terminal.press, word)
                terminal.press(CANCEL)

        cost, key = beside_bare(bare, letters())
        ratio("5,000 species: opening their editor", opening.seconds, key, 15)
        ratio("5,000 species: a letter of the filter", cost.seconds, key, 8)


def large(scratch, bare):
    small, big = campaigns.starter(scratch / "small"), campaigns.large(scratch / "large")
    theirs, ours = first_frames(bare_app, lambda: console(big))
    ratio("Large campaign: first frame", ours, theirs, 2.2)
    with settled(small) as usual, settled(big) as terminal:
        in_small, in_big = map(typical, zip(*zip(blows(usual), blows(terminal), strict=True), strict=True))
        ratio("Large campaign: a blow, against the starter's", in_big.seconds, in_small.seconds, 1.5)
        report("Large campaign: memory", "", terminal.megabytes(), 120, " MB")
    report(
        "Large campaign: history for each step",
        "",
        (big / ".phantasie/history.sqlite").stat().st_size / 50_000,
        unit=" B",
    )


def slow(scratch, bare):
    """The cursor is moved from the start of each command until its result is in."""
    root = campaigns.large(scratch / "slow")
    goods = campaigns.price_list(scratch / "slow.csv", 5000)
    commands = "undo 180", "redo 180", "void 30", "log all", f"export {scratch}/out", "update-library", "simulate 20"
    commands += f"import {goods}", "rename species Goblin to Gob", "grid cave 200x200"
    with settled(root) as terminal:
        key = typical([bare.press("x") for _ in range(20)]).seconds
        for command in commands:
            moves = []
            for cost in moves_during(terminal, command, pairs=10_000):
                if cost.seconds < 10 or "Esc Back" not in terminal.text:  # a result's page has no cursor
                    moves.append(cost)
                if "Esc stops it" not in terminal.text:
                    break
            ratio(f"Large campaign: the slowest key during {command.split()[0]}", max(moves).seconds, key, 15)
            terminal.send(CANCEL + "1")
            terminal.drain(0.5)


def world(scratch, bare):
    with settled(campaigns.land(scratch / "land")) as terminal:

        def journeys():
            for direction in ["east", "south"] * 12:
                terminal.press(f"g{direction}")
                yield terminal.press("\r")

        cost, key = beside_bare(bare, journeys())
        ratio("1,000 areas: go", cost.seconds, key, 6)
        ratio("1,000 areas: opening the map", terminal.press("M").seconds, key, 15)
        cost, key = beside_bare(bare, (terminal.press(key) for key in "ljhk" * 8))
        ratio("1,000 areas: a move on the map", cost.seconds, key, 3)
        report("1,000 areas: a move on the map: bytes", "", cost.bytes, 600, " B")
