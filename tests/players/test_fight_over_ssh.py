"""A fight played from three real OpenSSH clients on loopback."""

import pytest

from tests.players.harness import codes, log
from tests.players.keyboard import DOWN


def call(game, name):
    """Let the others' turns go by until he is up."""
    game.do("next")
    while game.campaign.table.here.up != name:
        game.do("skip 1s", "next")


@pytest.mark.slow
def test_three_players_fight_and_one_drops_and_comes_back(hosted):
    game = hosted.game
    game.do("trust Mirelle", "trust Aldric", "set individual Aldric own_dice yes")
    mirelle, aldric = hosted.join("mirelle"), hosted.join("aldric", "-oSetEnv=LC_ALL=C")
    tam = hosted.client("ssh", "tam@127.0.0.1", code=codes(game)["tam"], size=(45, 20))

    def all_see(text):
        for terminal in mirelle, aldric, tam:
            hosted.shows(terminal, text)

    def last_step():
        return game.recent[-1].by, game.recent[-1].verb

    hosted.shows(tam, "Exits: north")
    tam.send("/fight goblin 3\r")
    hosted.shows(tam, "On your turn: fight Goblin 3")
    tam.send(f"\r\r{DOWN * 3}\r")
    hosted.shows(tam, "On your turn: fight Goblin 4")
    tam.process.kill()
    hosted.shows(mirelle, "Connected: Aldric, Mirelle ")

    call(game, "Mirelle")
    hosted.shows(mirelle, "Your turn")
    mirelle.send("\rpar\r")
    hosted.shows(aldric, "Mirelle parries")
    assert last_step() == ("Mirelle's player", "parry")

    call(game, "Aldric")
    hosted.shows(aldric, "Your turn")
    aldric.send("/fight goblin2\r")
    hosted.shows(aldric, "Throw d20")
    aldric.send("20\r")  # too high to hit
    hosted.shows(mirelle, "Aldric misses Goblin 2")
    assert last_step() == ("Aldric's player", "fight")

    call(game, "Tam")
    tam = hosted.client("ssh", "tam@127.0.0.1", code=codes(game)["tam"], size=(45, 20))
    hosted.shows(tam, "With the referee: fight Goblin 4")
    [proposal] = game.waiting_moves.waiting()
    game.waiting_moves.allow(proposal)
    assert last_step() == ("Tam's player", "fight")
    all_see(next(line for line in reversed(log(game)) if line.startswith("Tam "))[:20])
    tam.send("/say That one is mine\r")
    all_see("That one is mine")
    assert [terminal.received.count(b"\a") for terminal in (mirelle, aldric, tam)] == [1, 1, 1]
    assert aldric.received.isascii()
