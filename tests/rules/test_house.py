import pytest

from tests.support.arena import ready, sheet


def test_a_house_rule_holds_until_it_is_blanked(game):
    game.do("rule parry_factor 2", "rule seconds.parry 1.5", "parry")
    assert (sheet(game, "Ann", "maneuverability"), ready(game, "Ann")) == (28, 1.5)
    game.do("rule parry_factor", "rule seconds.parry")
    assert sheet(game, "Ann", "maneuverability") == 21
    assert b"parry" not in game.files()["campaign.toml"]


def test_undo_takes_a_house_rule_back(game):
    game.do("rule base_strikeroll 25", "undo")
    assert sheet(game, "Ann", "strikeroll") == 20


def test_an_unknown_house_rule_in_the_file_names_the_nearest_and_spoils_no_other(game):
    game.write("campaign.toml", "format = 1\n[rules]\nspel_points = false\nbase_strikeroll = 25\n")
    assert "spell_points" in str(game.problems[0])
    assert sheet(game, "Ann", "strikeroll") == 25


@pytest.mark.parametrize(
    ("rule", "word"),
    [
        ("damage_rol full", "damage_roll"),
        ("damage_roll half", "damage_roll"),
        ("bonus_step 0", "bonus_step"),
        ("parry_factor nan", "parry_factor"),
        ("seconds.UC 0", "above 0"),
        ("rest_time soon", "not a time"),
    ],
)
def test_a_wrong_house_rule_is_refused(game, rule, word):
    assert word in game.refused(f"rule {rule}")


def test_money_can_be_renamed(game):
    game.do("rule money_name groats", "pay Ann 5")
    assert game.do("give 2 groats to Bob") == "From Ann to Bob: 2 groats."
