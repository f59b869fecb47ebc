import pytest

from tests.support.arena import carried, hand, ready, sheet


@pytest.mark.parametrize(("skill", "need"), [("pick-lock", 55), ("disarm-trap", 55), ("find-trap", 25), ("climb", 35)])
def test_against_an_object_the_need_is_statistic_less_40_plus_5_a_level_less_difficulty(game, skill, need):
    game.do("set individual Ann ratio.hand_to_eye 90", "set individual Ann ratio.perception 60")
    game.do("set individual Ann levels.thieving 3")
    assert game.data(f"thief {skill} 10 rolls {need}")["passed"]
    assert not game.data(f"thief {skill} 10 rolls {need + 1}")["passed"]
    assert ready(game, "Ann") == 10


@pytest.mark.parametrize("skill", ["pick-pocket", "hide", "move-silently"])
def test_against_a_victim_he_fails_if_he_is_noticed(game, skill):
    game.do("set individual Ann levels.thieving 3")
    assert not game.data(f"thief {skill} Bob rolls 65")["passed"]
    assert game.data(f"thief {skill} Bob rolls 66")["passed"]
    assert game.campaign.individuals["Ann"].hidden == (skill == "hide")


def test_a_picked_pocket_really_moves_the_money_or_the_item(game):
    hand(game, "Orc", "Wand")
    game.do("pay Orc 7", "thief pick-pocket rolls 1")
    assert sheet(game, "Orc", "money") == 7
    game.do("thief pick-pocket rolls 99", "thief pick-pocket Orc for wand rolls 99")
    assert (sheet(game, "Ann", "money"), sheet(game, "Orc", "money")) == (7, 0)
    assert (carried(game, "Orc"), "Wand" in carried(game, "Ann")) == ({"Jazeraint": 1}, True)
