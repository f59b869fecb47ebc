"""Lines as a referee would type them without looking at the manual."""

import pytest

from phantasie_tui.fields import names
from tests.support.arena import carried, hand, table, timers, write


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("arrows", "Arrow"),
        ("Torches", "Torch"),
        ("axes", "Battle Axe"),
        ("knives", "Knife"),
        ("wolves", "Wolf"),
        ("rubies", "Ruby"),
        ("potions", "Potion of Healing"),
        ("Potions of Healing", "Potion of Healing"),
        ("boots", "Boots"),
        ("glass", "Glass Eye"),
        ("is", None),
    ],
)
def test_a_plural_finds_the_name_unless_it_is_one_itself(typed, meant):
    known = ["Arrow", "Torch", "Battle Axe", "Knife", "Knife Belt", "Wolf", "Ruby", "Potion of Healing"]
    known += ["Boots", "Boot", "Glass Eye", "Iron Key"]
    assert names.find(names.singular(typed, known), known) == meant


def test_goods_are_counted_in_the_plural(game):
    game.do("pay Bob 100", "Bob: buy 20 arrows", "Bob: buy 3 gold pieces", "Bob: sell 5 arrows")
    game.do("Bob: give 4 arrows to Ann", "Bob: drop 2 Gold Pieces", "Ann: take 2 gold pieces")
    assert carried(game, "Bob") == {"Arrow": 11, "Gold Piece": 1}
    assert carried(game, "Ann") == {"Battle Axe": 1, "Arrow": 4, "Gold Piece": 2}


def test_a_species_is_added_in_the_plural(game):
    game.do("add goblins x2 to enemies")
    assert table(game, "enemies") == ["Orc", "Gnoll", "Goblin 1", "Goblin 2"]


def test_a_count_of_nothing_asks_for_the_item(game):
    assert game.refused("give 10 to Bob").startswith("The item, or the word money, is missing")


def test_the_odds_of_the_attacker_himself_are_against_the_defender(game):
    assert game.do("odds Ann").startswith("Ann at Orc: needs 6. Hits 30%")


def test_a_slim_chance_to_kill_is_not_shown_as_none(game):
    # Bare hands deal at most 8 of 35, so a kill needs a hit and four follow-ups: under 0.2 x 0.05^4.
    game.do("modifier Clumsy on Bob strikeroll -2")
    assert "kills <0.01%." in game.do("Bob: odds Gnoll")


def test_a_defender_from_the_attackers_own_list_says_who_has_the_swords_now(game):
    assert game.do("defender Gnoll") == "Gnoll is the defender."
    assert game.do("defender Bob") == "Bob is the defender.\nGnoll is the attacker."


def test_one_spell_point_is_singular(game):
    game.do("set individual Bob spell_points_spent 10")
    assert "Bless costs 1 spell point, and Bob has 0" in game.refused("Bob: cast Bless")


@pytest.mark.parametrize("verb", ["light", "use"])
def test_a_torch_from_a_plain_price_list_burns_for_an_hour(game, verb):
    write(game, "store", "Gear", items=[{"name": "Torch", "value": 1}])
    hand(game, "Bob", "Torch")
    assert game.do(f"Bob: {verb} torch") == "Bob lights a Torch, good for 1h."
    assert (timers(game), carried(game, "Bob")) == ([("Torch", ["Bob"])], {})


def test_a_torchs_own_time_beats_the_house_rule_which_beats_the_usual(game):
    write(game, "store", "Gear", items=[{"name": "Torch"}, {"name": "Candle", "burns": "5m"}])
    hand(game, "Bob", "Torch", "Candle")
    assert "burns.Torch" in game.refused("rule burns.Torch soon")
    assert game.do("rule burns.Torch 20m", "Bob: light torch").endswith("good for 20m.")
    assert game.do("Bob: light candle").endswith("good for 5m.")
