"""Going far back to correct a step."""

import time
from statistics import median

from tests.bench.report import report
from tests.support.game import Game


def corrections(scratch, bare):
    with Game.new(scratch / "corrected", "starter") as game:
        game.do("add Troll x6 to players", "add Troll x6 to enemies")
        while len(game.steps()) < 203:
            game.do("next", "play")
        back, seconds = len(game.steps()) - 3, []  # the first move
        for _ in range(5):
            started = time.perf_counter()
            game.do(f"void {back}")
            seconds.append(time.perf_counter() - started)
            game.do("undo")
    report(f"Voiding a blow {back} steps back, saved", "", median(seconds), 1, " s")
