"""Each step is stored so that it can be played again."""

import random

import pytest

from phantasie_tui.rules.model.refusal import Refusal
from tests.commands.test_any_commands import furnished, offered, plausible


def stored(game, command):
    game.do(command)
    return game.steps(1)[0].replay


@pytest.mark.parametrize(
    ("typed", "resolved"),
    [
        ("fight", '"Ann": fight "Orc"'),
        ("next", '"Ann": next'),
        ("b: cast za anyway", '"Bob": cast "Zap" on "Orc" anyway'),
        ("damage everyone except gn, bob 1d4 rolls 3", 'damage "Ann", "Orc" 1d4'),
        ("unequip battle", '"Ann": unequip "Battle Axe"'),
        ("thief pick-p for money", '"Ann": thief "pick-pocket" "Orc" for money'),
        ("note anyway, he rolls 4", "note anyway, he rolls 4"),
    ],
)
def test_who_acted_on_whom_and_with_what_is_spelt_out(game, typed, resolved):
    assert stored(game, typed).command == resolved


def test_the_faces_are_kept_with_what_each_was_for(game):
    faces = stored(game, "Bob: fight rolls 2 8 11").faces
    assert faces == [("to hit", 2, True), ("damage", 8, True), ("to get past armour", 11, True)]


def test_each_move_of_an_auto_is_kept_with_its_own_faces(game):
    game.do("skip 1m", "Bob: skip 2.5s")
    moves = stored(game, "auto rolls 20 19").moves
    assert [(move.command, [face.shown for face in move.faces]) for move in moves] == [
        ('"Orc": fight "Ann"', [20]),
        ('"Gnoll": fight "Ann"', [19]),
    ]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_playing_any_step_again_gives_the_same_campaign(empty, seed, tmp_path, monkeypatch, few_fights):
    monkeypatch.chdir(tmp_path)
    game, chance, played = furnished(empty), random.Random(seed), 0
    for _ in range(400):
        before, line = game.campaign, chance.choice([plausible, plausible, offered])(chance, game)
        try:
            outcome = game.run(line + chance.choice(["", "", " rolls 1 2"]))
        except Refusal:
            continue
        if outcome.logged and outcome.verb not in ("void", "amend", "update-library", "adventure"):
            assert game.play_again(game.steps(1)[0].replay, before).campaign == game.campaign, line
            played += 1
    assert played > 60


def test_an_item_that_was_revealed_is_stored_by_its_name(game):
    game.do("Ann: drop Battle Axe", "set area Yard items.1.hidden yes")
    assert stored(game, "reveal battle").command == 'reveal "Battle Axe"'
