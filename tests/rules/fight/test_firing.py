"""Abilities that fire by themselves. Everybody has 35 life force."""

import pytest

from phantasie_tui.rules import tactics
from tests.rules.magic.test_blasts import lay
from tests.support.arena import life, write


def arm(game, who, fires, harm=10, recharge="", **spell):
    write(game, "spells", f"Bang {who}", effect={"life_force": -harm}, **spell)
    ability = {"name": "Bang", "spell": f"Bang {who}", "fires": fires, "recharge": recharge}
    write(game, "individuals", who, species="Human", abilities=[ability])


def lives(game, *names):
    return [life(game, name) for name in names]


@pytest.mark.parametrize(
    "cause", [["damage Gnoll 35"], ["modifier Rot on Gnoll life -35 every 10s", "wait 10s"], ["Bob: cast Zap on Gnoll"]]
)
def test_a_death_by_any_cause_sets_it_off(game, cause):
    arm(game, "Gnoll", "dies", targets=2)
    game.do("damage Gnoll 34")
    assert lives(game, "Ann", "Bob") == [35, 35]
    game.do(*cause)
    assert lives(game, "Ann", "Bob", "Orc") == [25, 25, 35]


def test_it_takes_whoever_hurt_him_and_then_recharges(game):
    arm(game, "Gnoll", "hurt", recharge="1m")
    game.do("Bob: cast Zap on Gnoll rolls 1 1", "Bob: cast Zap on Gnoll rolls 1 1")
    assert lives(game, "Ann", "Bob") == [35, 25]


def test_two_who_answer_each_wound_do_so_once_each(game):
    arm(game, "Gnoll", "hurt")
    arm(game, "Ann", "hurt", harm=3)
    game.do("damage Gnoll 1")
    assert lives(game, "Ann", "Gnoll") == [25, 31]


def test_on_a_grid_one_burst_sets_off_the_next_and_undo_takes_all_back(game):
    arm(game, "Gnoll", "dies", harm=35, shape="burst", size=10)
    arm(game, "Orc", "dies", shape="burst", size=10)
    lay(game, Gnoll="h1", Orc="f1", Ann="d1")
    game.do("damage Gnoll 35")
    assert lives(game, "Orc", "Ann", "Bob") == [0, 25, 35]
    game.do("undo")
    assert lives(game, "Gnoll", "Orc", "Ann") == [35, 35, 35]


def test_tactics_never_spend_a_turn_on_it(game):
    arm(game, "Gnoll", "dies", harm=30)
    assert tactics.propose(game.campaign, "Gnoll").kind == "fight"
