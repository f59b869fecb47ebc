"""Whatever a player sends, two campaigns that differ only in secrets send him the same bytes until a move is played.

The bytes are the view server's own. Only the socket and the clock are left out.
"""

import asyncio
import random
from typing import get_args

import pytest

from phantasie_tui.players import limits
from phantasie_tui.players.net import wire
from phantasie_tui.players.net.view_server import Connection, ViewServer
from phantasie_tui.visibility.offers import SpecialMove, Verb
from tests.support.arena import arena, write
from tests.support.game import Game
from tests.support.grids import draw

VERBS = [verb for kind in get_args(Verb) for verb in get_args(kind)] + ["cancel"]
WORDS = [
    *(
        "Orc",
        "o",
        "Gnoll",
        "g",
        "Ann",
        "me",
        "Goblin",
        "Goblin 1",
        "enemies",
        "floor",
        "Chest",
        "Crown",
        "Ruby",
        "Stick",
    ),
    *(
        "Zap",
        "Fireball",
        "Knock",
        "Wand",
        "Staff",
        "money",
        "north",
        "east",
        "Pit",
        "Dart",
        "",
        '"',
        "Orc anyway",
        "#2",
        "Reeve",
        "Spy",
        "Unmaking",
        "Idol",
    ),
]
ROOM = ("##########", "#AB...O..#", "#........#", "##########", "#........#", "##########")


def campaign(root, secrets, grid, fight):
    game = arena(Game.in_memory(root, "empty"))
    write(game, "spells", "Knock", opens=50)
    write(game, "areas", "Vault")
    chest = {"name": "Chest", "lid": "shut", "shown": True}
    door = {"direction": "east", "to": "Vault", "door": "shut"}
    area = {"items": [chest, {"name": "Ruby", "shown": True}], "exits": [door], "shop": {"sells": ["Dart"]}}
    area["individuals"] = ["Reeve"]
    rows = list(ROOM)
    write(game, "individuals", "Reeve", species="Human")
    write(game, "individuals", "Gnoll", species="Human", hidden=True)
    write(game, "individuals", "Orc", species="Human")
    if secrets:
        chest |= {"contents": [{"name": "Crown"}], "money": 9, "traps": [{"name": "Needle"}]}
        area["items"][:0] = [{"name": "Ruby", "value": 9}, {"name": "Crown", "hidden": True, "lid": "shut"}]
        area["money"] = 70
        area["individuals"] = ["Spy", "Reeve", "Cutter"]
        write(game, "individuals", "Spy", species="Human", hidden=True)
        write(game, "individuals", "Reeve", species="Human", want="Gold", notes="A traitor")
        write(game, "individuals", "Cutter", species="Human", attitude="hostile")
        write(game, "spells", "Unmaking")
        chest |= {"lid": "locked", "difficulty": 30}
        door |= {"door": "locked"}
        area["exits"].append({"direction": "north", "to": "Vault", "door": "shut", "secret": True})
        area |= {"notes": "Beware", "traps": [{"name": "Pit", "damage": "1d6"} | ({"at": "d3"} if grid else {})]}
        rows[2], rows[4] = "#...G....#", "#..##..~.#"
        write(game, "individuals", "Orc", species="Human", levels={"magic": 9}, notes="A spy", spells=["Zap"])
    if grid:
        draw(game, *rows, **area)
    else:
        write(game, "areas", "Yard", **area)
        game.do("note Gnoll waits" if secrets else "remove Gnoll")
    wand, stick = {"name": "Wand", "magic_item": "Wand", "charges": 2}, {"name": "Stick"}
    bob = {"player": True, "levels": {"magic": 2}, "spells": ["Zap", "Fireball", "Heal", "Knock"]}
    stick |= {"magic_item": "Staff"} if secrets else {}
    idol = {"name": "Idol"} | ({"value": 500, "traps": [{"name": "Fang"}]} if secrets else {})
    dart = {"name": "Dart", "count": 2, "value": 90 if secrets else 2}
    snare = {"name": "Snare", "traps": [{"name": "Snare", "state": "disarmed"}]}
    bob |= {"inventory": [wand, stick, idol, dart, snare], "experience": 5000, "money": 900}
    write(game, "individuals", "Bob", species="Human", **bob)
    game.do("set spell Fireball shape burst")
    if not fight:
        game.do("damage Orc 999")
    return game


class Line:
    """A viewer's connection, and all that has come down it."""

    def __init__(self, game):
        self.game, self.received = game, []
        self.server = ViewServer(game, lambda line: None)
        game.subscribers.append(self.server.changed)
        self.connection = Connection(self.server)
        self.connection.connection_made(self)
        self.send(wire.Hello("Bob"))

    def write(self, data):
        self.received.append(data)

    def set_write_buffer_limits(self, high): ...
    def pause_reading(self): ...
    def resume_reading(self): ...

    def send(self, message):
        self.connection.data_received(wire.encode(message))
        self.flush()

    def flush(self):
        while self.server._behind:
            self.server._send_next_view()


def anything(chance, options):
    """An option of his own menu, perhaps spoilt, or words at random."""
    if chance.random() < 0.05:
        return wire.Face(chance.randrange(3), chance.choice([None, 1, 20, -1]))
    cell = chance.choice([None, None, (chance.randrange(-1, 11), chance.randrange(7)), (4, 2), (3, 2)])
    verb, thing, pool = chance.choice(VERBS), chance.choice(WORDS), WORDS
    if options and chance.random() < 0.7:
        verb = chance.choice(sorted({option.verb for option in options}))
        option = chance.choice([option for option in options if option.verb == verb])
        verb, thing, pool = option.verb, option.thing, chance.choice([option.among or WORDS, WORDS])
    targets = tuple(chance.choices(pool, k=chance.choice([0, 1, 1, 1, 2])))
    return wire.Intent(verb, thing, targets, cell, chance.choice([0, 0, 0, 1, 2, -3]), chance.choice(WORDS))


@pytest.mark.slow
@pytest.mark.parametrize("fight", [True, False], ids=["fight", "peace"])
@pytest.mark.parametrize("grid", [True, False], ids=["grid", "lists"])
def test_secrets_change_nothing_that_he_is_sent(tmp_path, monkeypatch, grid, fight):
    monkeypatch.setattr(limits, "MESSAGES_AT_ONCE", 10**6)
    assert {*get_args(SpecialMove), "fight", "buy"} < set(VERBS)
    chance = random.Random(17 + 2 * grid + fight)

    async def play(games):
        lines, taken = [Line(game) for game in games], set()
        for stage in ("ahead", "up", "trusted") if fight else ("ahead",):
            for game, line in zip(games, lines, strict=True):
                if stage == "up":
                    game.do("Ann: skip 1m", "surprise enemies 1m", "next")
                if stage == "trusted":
                    game.do("trust Bob", "set individual Bob own_dice yes")
                line.flush()
            for _ in range(300 if stage != "trusted" else 15):
                heads = [game.head for game in games]
                message = anything(chance, games[0].waiting_moves.play_for("Bob").options)
                for line in lines:
                    line.send(message)
                plays = [game.waiting_moves.play_for("Bob") for game in games]
                if heads != [game.head for game in games] or any(play.asked for play in plays):
                    start_again(lines, heads)  # it is in play, and may reveal something
                    taken.add("played")
                    continue
                for sent in zip(lines[0].received, lines[1].received, strict=True):
                    assert sent[0].split(b",") == sent[1].split(b","), message
                for line in lines:
                    line.received.clear()
                taken |= {plays[0].choice.words.split()[0]} if plays[0].choice else set()
        return taken

    with (
        campaign(tmp_path / "plain", False, grid, fight) as plain,
        campaign(tmp_path / "secret", True, grid, fight) as secret,
    ):
        taken = asyncio.run(play([plain, secret]))
    in_peace = "cast take give buy drop sell go open search pick hide talk set train learn"
    assert taken >= set(("fight cast use trip snatch set played" if fight else in_peace).split())


def start_again(lines, heads):
    for line, head in zip(lines, heads, strict=True):
        if line.game.head != head:
            line.game.do("undo")
        line.game.do("note Once more")  # or trust would lapse in only the campaign that went back
        for proposal in line.game.waiting_moves.waiting():
            line.game.waiting_moves.turn_down(proposal, "")
        line.flush()
        line.received.clear()


HIDDEN_ACTS = """
    add Goblin x3 to enemies hidden
    damage goblin1 2
    modifier Fury on goblin1 strikeroll +2 for 1m
    event Pounce in 5s
    surprise goblin2
    note They wait
    alias goblin1 as a shape
    rename individual "Goblin 3" to Fang
    set individual Fang notes Rabid
    goblin1: parry
    attacker goblin1
    roll 2d6
    undo
    redo
    reroll
    side goblin2
    side goblin2
    damage goblin2 999
    amend 1 to damage goblin2 998
    note More
    void 1
    remove goblin2
    Fang: flee
    remove goblin1
    add Goblin x2 to enemies hidden
    undo
    add Goblin x1 to enemies hidden
    branch 1
"""


@pytest.mark.parametrize("fight", [True, False], ids=["fight", "peace"])
@pytest.mark.parametrize("grid", [True, False], ids=["grid", "lists"])
def test_the_referees_hidden_acts_send_nothing_to_one_who_is_up(tmp_path, grid, fight):
    async def play(game):
        game.do("Ann: skip 1m", "Ann: parry", *["surprise enemies 1m"] * fight, "next")
        line = Line(game)
        line.send(wire.Intent("cast", "Heal", ("Ann",)))
        assert game.campaign.table.here.up == "Bob"
        (proposal,) = game.waiting_moves.waiting()
        line.received.clear()
        for act in [*HIDDEN_ACTS.strip().split("\n"), *["withdraw"] * (not fight)]:
            game.do(act.strip())
            line.flush()
            assert (line.received, game.waiting_moves.waiting()) == ([], [proposal]), (act, game.recent[-1].lines)

    with campaign(tmp_path, False, grid, fight) as game:
        asyncio.run(play(game))


def test_an_ambush_round_the_corner_leaves_him_his_turn(game):
    draw(game, *(row.replace("O", ".") for row in ROOM))
    write(game, "individuals", "Orc", species="Human", at="f5")
    game.do("next", "add Orc to enemies")
    assert (game.campaign.table.here.fighting, game.campaign.table.here.up) == (True, "Ann")
