import pytest

from tests.support.land import carried, life, person, record

LOAF = {"name": "Loaf", "fare": "food"}


@pytest.fixture
def camp(empty):
    """Both have 35 life force, of which a rest heals 4."""
    person(empty, "Ann", "players", player=True, wounds=20, inventory=[{"name": "Rations"}])
    person(empty, "Bob", "players", player=True, wounds=20)
    return empty


def hungry(game):
    return [member["name"] for member in game.data("party")["members"] if member["hungry"]]


def give_bob(game, *items):
    person(game, "Bob", player=True, wounds=20, inventory=list(items))


def test_a_day_without_food_stops_rest_from_healing_until_he_eats(camp):
    assert "will not heal Bob" in camp.do("wait 1d")
    assert hungry(camp) == ["Bob"] and "hungry" in camp.do("party")
    assert "Bob is hungry, and does not heal" in camp.do("rest")
    assert (life(camp, "Ann"), life(camp, "Bob")) == (19, 15)
    person(camp, "Cy", "players", player=True, inventory=[LOAF])
    assert camp.do("Bob: eat") == "Bob eats Loaf, and is no longer hungry."
    camp.do("rest")
    assert (life(camp, "Bob"), carried(camp, "Cy")) == (19, {})


def test_a_rest_through_midnight_counts_that_midnights_meal(camp):
    camp.do("wait 20h", "rest")
    assert (life(camp, "Ann"), life(camp, "Bob")) == (19, 15)


@pytest.mark.parametrize("rule", ["rations false", "hunger false", "edition 2"])
def test_nobody_is_hungry_where_the_rule_is_off(camp, rule):
    camp.do(f"rule {rule}", "wait 2d", "rest")
    assert (hungry(camp), life(camp, "Bob")) == ([], 19)


def test_daily_healing_counts_only_the_days_that_he_ate(camp):
    camp.do("rule heals_per_day 10", "wait 3d")
    assert (life(camp, "Ann"), life(camp, "Bob")) == (19, 15)


def test_whoever_has_eaten_needs_no_ration_at_midnight(camp):
    give_bob(camp, {"name": "Sack", "lid": "shut", "contents": [LOAF | {"count": 2, "charges": 3}]})
    camp.do("Bob: use loaf", "Bob: eat loaf", "wait 1d")
    assert (camp.data("party")["rations"], hungry(camp)) == (4, [])


def test_a_drink_holds_a_spell_and_is_no_meal(camp):
    record(camp, "spells", "Cheer", effect={"life_force": 5})
    give_bob(camp, {"name": "Mead", "fare": "drink", "spell": "Cheer"}, {"name": "Rope"})
    camp.do("wait 1d", "rename spell Cheer to Glow", "Bob: drink mead")
    assert (life(camp, "Bob"), carried(camp, "Bob"), hungry(camp)) == (20, {"Rope": 1}, ["Bob"])
    assert "neither food nor drink" in camp.refused("Bob: eat rope")


def test_the_referees_sheet_shows_hunger(starter):
    assert "hungry" not in starter.do("remove enemies", "sheet Tam")
    assert "Life force 34 of 34, hungry" in starter.do("wait 1d", "sheet Tam")
