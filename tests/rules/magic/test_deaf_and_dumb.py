"""Everybody has perception 70, and 35 life force."""

import pytest

from phantasie_tui.rules import tactics
from tests.support.arena import hand, life, write


@pytest.mark.parametrize("cause", ["condition dumb on Bob", "Gnoll: cast Gag on Bob"])
def test_the_dumb_cast_nothing_but_may_use_a_wand(game, cause):
    write(game, "spells", "Gag", dumb=True, duration="1m")
    write(game, "individuals", "Gnoll", species="Human", levels={"magic": 1}, spells=["Gag"])
    assert tactics.propose(game.campaign, "Bob").kind == "power"
    game.do(cause)
    assert "is dumb" in game.refused("Bob: cast Zap on Gnoll")
    assert tactics.propose(game.campaign, "Bob").kind == "fight"
    hand(game, "Bob", "Wand")
    game.do("Bob: use Wand on Gnoll rolls 1 2")
    assert life(game, "Gnoll") == 32


@pytest.mark.parametrize("cause", ["condition deaf on Gnoll", "Bob: cast Din on Gnoll anyway"])
@pytest.mark.parametrize(("die", "unnoticed"), [(40, False), (41, True)])
def test_the_deaf_notice_at_30_less(game, cause, die, unnoticed):
    write(game, "spells", "Din", deaf=True, duration="1m")
    game.do(cause, f"Ann: thief hide Gnoll rolls {die}")
    assert game.campaign.individuals["Ann"].hidden is unnoticed


@pytest.mark.parametrize(("sense", "lack", "other"), [("hearing", "Deaf", "Blind"), ("sight", "Blind", "Deaf")])
def test_a_song_spares_the_deaf_and_a_gaze_the_blind_and_tactics_know_it(game, sense, lack, other):
    write(game, "spells", "Lure", sense=sense, effect={"life_force": -20})
    write(game, "individuals", "Gnoll", species="Human", abilities=[{"name": "Lure", "spell": "Lure"}])
    game.do(f"condition {lack} on Ann", f"condition {other} on Bob", "Gnoll: cast Lure on Ann, Bob")
    assert (life(game, "Ann"), life(game, "Bob")) == (35, 35 - 20)
    assert tactics.propose(game.campaign, "Gnoll").kind == "power"
    game.do(f"condition {lack} on Bob")
    assert tactics.propose(game.campaign, "Gnoll").kind != "power"


def test_the_librarys_song_and_gaze_go_by_the_senses(starter):
    starter.do("add Harpy to enemies", "add Basilisk to enemies", "condition Deaf on Tam", "condition Blind on Tam")
    for power in "harpy1: cast Song on Tam", "basilisk1: cast Gaze on Tam":
        assert "does nothing" in starter.do(power)
