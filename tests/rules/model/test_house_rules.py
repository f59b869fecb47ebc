import pytest

from tests.support.arena import ready, sheet
from tests.support.land import house_rules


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
    house_rules(game, "spel_points = false", "base_strikeroll = 25")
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


EDITIONS = {
    1: {"worn_load": 100, "hidden_penalty": 0, "equal_enchantments_add": True, "sure_check": 0}
    | {"new_trap_chance": 0, "try_seconds": 0, "rations": False},
    2: {"worn_load": 25, "hidden_penalty": 5, "equal_enchantments_add": False, "sure_check": 5}
    | {"new_trap_chance": 50, "try_seconds": 60, "rations": True},
}
EDITIONS[3] = EDITIONS[2]


def assert_edition(game, edition):
    rules = game.campaign.rules
    assert (rules.edition, {name: getattr(rules, name) for name in EDITIONS[edition]}) == (edition, EDITIONS[edition])


def test_a_new_campaign_is_of_the_newest_edition_and_can_go_down_and_up(empty):
    assert_edition(empty, 3)
    for edition in 1, 2, 3:
        empty.do(f"rule edition {edition}")
        assert_edition(empty, edition)


@pytest.mark.parametrize("text", ["format = 1", "format = 2\n[rules]\nrest_heals = 5"])
def test_a_campaign_that_names_no_edition_is_of_the_first(empty, text):
    empty.write("campaign.toml", text)
    assert_edition(empty, 1)
    empty.do("rule level_cost 50")
    assert_edition(empty, 1)


def test_an_edition_is_changed_only_by_naming_another(empty):
    assert "is of edition 3: give a number" in empty.refused("rule edition")
    assert "edition" in empty.refused("rule edition 4")


@pytest.mark.parametrize("name", ["full_tactics", "careful_flight", "roads"])
def test_a_retired_house_rule_is_always_on_and_its_stored_key_is_no_problem(empty, name):
    empty.write("campaign.toml", f"format = 2\n[rules]\n{name} = false\nlevel_cost = 7\n")
    assert (empty.problems, empty.data("rule")["rules"]) == ([], {"level_cost": "7"})
    for value in "true", "false", "":
        assert f"{name} is always on" in empty.refused(f"rule {name} {value}")
