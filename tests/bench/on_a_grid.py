"""What the referee waits for on a battle grid."""

import time

from phantasie_tui.forecast import running
from tests.bench.consoles import beside_bare, settled
from tests.bench.report import ratio, report
from tests.bench.stopwatch import CANCEL
from tests.support.game import Game

RIGHT_ROUND = "hhhhkkkklllljjjj" * 2


def battle(root, size, fighters):
    """The starter's party and some orcs against goblins, half and half, in a cave. Mirelle knows Fireball."""
    with Game.new(root, "starter") as game:
        game.do(f"add Orc x{fighters // 2 - 4} to players", f"add Goblin x{fighters // 2 - 4} to enemies")
        game.do("set individual Mirelle spells Fireball", f"grid cave {size}")
        return root, game.campaign


def _walks_and_blows(terminal):
    """The first two rounds of twenty, so that there is closing as well as striking."""
    for _ in range(40):
        terminal.press(" ")
        yield terminal.press("f")
    terminal.press(":undo 80\r")


def _ten_monsters(terminal):
    """With every player's turn put off by as long as a blow takes, `A` plays each of the goblins."""
    terminal.press(":surprise players\r")
    for _ in range(7):
        yield terminal.press("A", quiet=0.3)
        terminal.press("z")
    terminal.press("z")


def _keys(terminal, bare, title):
    for what, opening in ("a walk's path", ">"), ("a fireball's cells", ":attacker Mirelle\rcfireball\r"):
        terminal.press(opening)
        cost, key = beside_bare(bare, (terminal.press(key) for key in RIGHT_ROUND))
        ratio(f"{title}: cursor move with {what}", cost.seconds, key, 3)
        report(f"{title}: the same, bytes", "", cost.bytes, 1536, " B")
        terminal.press(CANCEL)
    cost, key = beside_bare(bare, _walks_and_blows(terminal))
    ratio(f"{title}: walk or blow, saved and painted", cost.seconds, key, 6)


def grids(scratch, bare):
    root, campaign = battle(scratch / "grid", "60x40", 20)
    with settled(root) as terminal:
        terminal.press("B")
        cost, key = beside_bare(bare, _ten_monsters(terminal))
        ratio("60x40, 20 fighters: A for ten monsters", cost.seconds, key, 30)
        _keys(terminal, bare, "60x40, 20 fighters")
    started = time.process_time()
    rate = running.complete(running.playing(campaign, 30)).fights / (time.process_time() - started)
    report("60x40, 20 fighters: forecast fights a second", "", rate, 15, unit="", at_least=True)
    with settled(battle(scratch / "vast-grid", "200x200", 100)[0]) as terminal:
        terminal.press("B")
        _keys(terminal, bare, "200x200, 100 fighters")
