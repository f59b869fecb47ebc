"""How the cost of a step grows with the length of a campaign, and with the size of what it handles.

These steps are timed in the process, to the end of their saving.
"""

import time
from functools import partial
from statistics import median

from msgspec.structs import replace

from phantasie_tui.referee import LogEntry, Referee
from phantasie_tui.rules.bookkeeping import lists
from phantasie_tui.rules.model.records import Area, Exit, Individual, Item
from phantasie_tui.storage.audit import audit
from tests.bench import campaigns
from tests.bench.report import ratio
from tests.support.game import Game

ROOMS = 10
FOES_IN_A_ROOM = 10


def seconds(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def in_turn(measure, *games, times):
    """The median of each figure that `measure` returns, for each game. They take turns, to share the noise."""
    rounds = [[measure(game) for game in games] for _ in range(times)]
    return [[median(figures) for figures in zip(*column, strict=True)] for column in zip(*rounds, strict=True)]


# A long campaign


class Rehearsal(Referee):
    """Plays by the real commands and stores nothing, which is many times faster."""

    campaign = None

    def __init__(self, game):
        super().__init__(game.root)
        self.campaign = game.campaign

    def do(self, *commands):
        for command in commands:
            self.campaign = self.try_out(command).campaign


def dungeon(root):
    """A ring of rooms, and a party that cannot lose."""
    game = Game.new(root, "starter")
    rooms = (Area(f"Room {n}", exits=(Exit("east", f"Room {(n + 1) % ROOMS}"),)) for n in range(ROOMS))
    campaigns.write(game, rooms)
    game.watched = True  # as in the console, where no step looks through the folder
    game.do("remove enemies", 'enter "Room 0"', "modifier Might on players strikeroll 20 damage 99")
    for body in lists.listed(game.campaign, "players"):
        game.do(f'set individual "{body.name}" ratio.constitution 10000')
    return game


def clear_a_room(game, finishing):
    """Fight, loot and walk on. Returns how many foes died."""
    game.do(f"add Goblin x{FOES_IN_A_ROOM} to enemies")
    foes = [body.name for body in lists.listed(game.campaign, "enemies") if body.alive]
    while game.campaign.table.here.fighting:
        game.do("next", "fight anyway")
    game.do("Aldric: loot", "heal players 5000", *(["finish"] if finishing else []), "go east")
    return len(foes)


def played(root, dead, finishing):
    """The dungeon, after so many foes have died in it."""
    game = dungeon(root)
    with Rehearsal(game) as rehearsal:
        while dead > 0:
            dead -= clear_a_room(rehearsal, finishing)
    game.store.save(rehearsal.campaign, LogEntry(0, "many evenings"), {})
    return game


def a_blow_and_its_undo(game):
    """The same killing blow in any campaign. Left to the dice, one may get a miss, which writes a file less."""
    foe = next(body.name for body in lists.listed(game.campaign, "enemies") if body.alive)
    blow = seconds(game.do, f'Aldric: fight "{foe}" anyway rolls 15')
    assert foe not in [body.name for body in lists.listed(game.campaign, "enemies") if body.alive]
    return blow, seconds(game.do, "undo")


def a_step_of_a_whole_room(game, finishing):
    first = game.store.history.head()
    return [seconds(clear_a_room, game, finishing) / (game.store.history.head() - first)]


# Things of many parts. Each function prepares a game, and returns the work to time.


def _taken_back(game, command):
    def work():
        taken = seconds(game.do, command)
        game.do("undo")
        return taken

    return work


def taking_everything(game, lines):
    items = tuple(Item(f"Trinket {n}") for n in range(lines))
    campaigns.write(game, [Area("Hoard", items=items)])
    game.do("remove enemies", "enter Hoard")
    return _taken_back(game, "Aldric: take everything")


def _seat(game, seats):
    game.do("remove enemies", *[f"add Troll x{seats // 4} to enemies"] * 4)


def damaging(game, seats):
    _seat(game, seats)
    return _taken_back(game, "damage enemies 1")


def ticking(game, seats):
    _seat(game, seats)
    game.do("remove players", "modifier Smoke on enemies life -1 every 1s")
    return _taken_back(game, "wait 5s")


def checking(game, names):
    campaigns.write(game, (Individual(f"Stray {n}", species=f"Lost Kind {n}") for n in range(names)))
    campaigns.write(game, (replace(game.campaign.species["Orc"], name=f"Orc Kin {n}") for n in range(names)))
    assert len(audit(game.store.folder)) >= names
    return lambda: seconds(audit, game.store.folder)


# The parts of the benchmark


def long(scratch, bare):
    for finishing, how in (True, "with finish"), (False, "no finish"):
        with dungeon(scratch / f"new {how}") as new, played(scratch / how, 5000, finishing) as old:
            room = partial(a_step_of_a_whole_room, finishing=finishing)
            [usual], [late] = in_turn(room, new, old, times=5)
            ratio(f"5,000 dead, {how}: any step, against new", late, usual, 1.3)
            for game in new, old:
                game.do("add Goblin x4 to enemies")
            usual, late = in_turn(a_blow_and_its_undo, new, old, times=41)
            ratio(f"5,000 dead, {how}: a blow, against new", late[0], usual[0], 1.3)
            ratio(f"5,000 dead, {how}: an undo, against new", late[1], usual[1], 1.3)


def sizes(scratch, bare):
    """Ten times the size should cost about ten times as much. Its square would cost a hundred."""
    for what, prepare, size in (
        ("take everything: 2,000 lines, against 200", taking_everything, 200),
        ("damage enemies 1: 480 seats, against 48", damaging, 48),
        ("Five ticks: 480 seats, against 48", ticking, 48),
        ("check: 1,000 dangling names, against 100", checking, 100),
    ):
        folder = scratch / prepare.__name__
        with Game.new(folder / "few", "starter") as few, Game.new(folder / "many", "starter") as many:
            few.watched = many.watched = True
            works = prepare(few, size), prepare(many, size * 10)
            [small], [big] = in_turn(lambda work: [work()], *works, times=3)
            ratio(what, big, small, 15)
