"""What a player's words may and may not come to."""

import pytest

from tests.support.arena import carried, hand, sheet, write
from tests.support.grids import at, draw
from tests.support.playing import Player, allow, proposed


def up(game, name):
    game.do("next")
    while game.campaign.table.here.up != name:
        game.do("skip", "next")
    return Player(game, name)


@pytest.mark.parametrize(
    ("intent", "command"),
    [
        (("cast", "heal"), 'cast "Heal" on "Bob"'),
        (("cast", "HEAL", "an"), 'cast "Heal" on "Ann"'),
        (("use", "wand", "orc"), 'use "Wand" "Zap" on "Orc"'),
        (("use", "anvil"), 'use "Anvil"'),
        (("equip", "dagger"), 'equip "Silver Dagger"'),
        (("surrender", "", "Ann"), 'surrender "Bob"'),
        (("flee", "", "everyone"), 'flee "Bob"'),
        (("skip", "9d anyway"), "skip"),
    ],
)
def test_his_words_only_pick_among_his_own_means(game, intent, command):
    hand(game, "Bob", "Wand", "Anvil", "Silver Dagger")
    up(game, "Bob").send(*intent)
    assert proposed(game) == [f'"Bob": {command}']


@pytest.mark.parametrize("word", ["Orc anyway", "Orc rolls 1", 'Orc" anyway "', "enemies", "Ann: fight", "Gnoll", "Xy"])
def test_keywords_a_hidden_foe_and_a_missing_one_are_all_unknown(game, word):
    game.do("hide Gnoll")
    assert up(game, "Ann").refused("fight", "", word) == "You know of no such target: choose from Orc"


def test_an_alias_is_the_only_name_that_he_can_use(game):
    game.do("alias Orc as a brute")
    ann = up(game, "Ann")
    assert "no such target" in ann.refused("fight", "", "Orc")
    ann.send("fight", "", "brute")
    assert (ann.play.choice.words, proposed(game)) == ("fight a brute", ['"Ann": fight "Orc"'])


def test_a_spell_takes_at_most_its_targets(game):
    game.do("set spell Sleep targets 2")
    bob = up(game, "Bob")
    assert bob.refused("cast", "zap", "orc", "gnoll") == "That takes at most 1 target"
    assert bob.refused("cast", "sleep", "orc", "gnoll", "ann") == "That takes at most 2 targets"
    bob.send("cast", "sleep", "orc", "gnoll")
    assert proposed(game) == ['"Bob": cast "Sleep" on "Orc", "Gnoll"']


def test_on_a_grid_a_shape_is_aimed_and_his_map_bounds_what_he_tries(game):
    game.do("set spell Fireball shape burst", "set spell Fireball targets 5", "set spell Zap range 10")
    draw(game, "########", "#AB..OG#", "#......#", "########")
    bob = up(game, "Bob")
    assert "must be aimed" in bob.refused("cast", "fireball", "orc", "gnoll")
    assert bob.refused("cast", "zap", "orc") == "Orc is out of range: walk first"
    assert bob.refused("walk", cell=(3, 0)) == "Nobody can stand at d1"
    assert "has not seen" in bob.refused("walk", cell=(50, 50))
    assert bob.refused("walk", cell=(-1, 2)) == "There is no such cell"
    bob.send("cast", "fireball", "orc")
    assert proposed(game) == ['"Bob": cast "Fireball" at f2']
    bob.send("walk", cell=(3, 2))
    allow(game)
    assert at(game, "Bob") == "d3"


def test_an_item_under_another_name_keeps_its_secret_and_always_goes_to_the_referee(game):
    hand(game, "Ann", "Staff")
    game.do("set individual Ann inventory.staff.name Stick", "trust Ann")
    ann = up(game, "Ann")
    assert ann.offered("use") == []
    ann.send("use", "stick", "orc")
    assert (ann.play.choice.words, len(proposed(game))) == ("use Stick on Orc", 1)


@pytest.fixture
def ann(game):
    """After the fight, in a shop that asks double. Bob lives, Orc is dead, and Gnoll has gone."""
    sack = {"name": "Sack", "lid": "open", "contents": [{"name": "Ruby"}], "money": 5}
    chest = {"name": "Chest", "lid": "shut", "contents": [{"name": "Crown"}]}
    write(game, "areas", "Yard", items=[sack, chest], shop={"sells": ["Dart", "Pike"], "asks": 200})
    hand(game, "Bob", "Bow")
    game.do("remove Gnoll", "damage Orc 99", "reveal floor", "pay Ann 10", "trust Ann")
    return Player(game, "Ann")


def test_he_takes_only_from_the_floor_open_containers_and_the_dead(game, ann):
    places = {(option.thing, *option.among) for option in ann.offered("take")}
    assert places == {("Sack", "floor"), ("Chest", "floor"), ("Jazeraint", "Orc"), ("Ruby", "Sack"), ("money", "Sack")}
    assert ann.refused("take", "crown") == ann.refused("take", "bow") == ann.refused("take", "unicorn")
    assert ann.refused("take", "bow", "Bob") == ann.refused("take", "crown", "chest")
    for thing in "ruby", "jaz", "silver":
        ann.send("take", thing)
    assert (carried(game, "Ann"), sheet(game, "Ann", "money")) == ({"Battle Axe": 1, "Ruby": 1, "Jazeraint": 1}, 15)


def test_he_buys_only_the_goods_of_the_shop_at_its_prices_with_his_own_money(game, ann):
    assert "no such item" in ann.refused("buy", "anvil")
    assert ann.refused("buy", "pike") == "Pike costs 60 silver, and you have 10"
    assert "from 1 to 2" in ann.refused("buy", "darts", count=3)
    assert "from 1 to 2" in ann.refused("buy", "darts", count=-1)
    ann.send("buy", "darts", count=2)
    assert (carried(game, "Ann")["Dart"], sheet(game, "Ann", "money")) == (2, 2)


def test_untrusted_dealings_queue_for_the_referee(game, ann):
    game.do("untrust Ann")
    ann.send("give", "money", "bob", count=4)
    Player(game, "Bob").send("give", "bow")
    assert proposed(game) == ['"Ann": give 4 money to "Bob"', '"Bob": give 1 "Bow" to "Ann"']
    allow(game), allow(game)
    assert (sheet(game, "Bob", "money"), carried(game, "Ann")["Bow"]) == (4, 1)


def test_no_goods_change_hands_in_a_fight_and_the_dead_do_nothing(game):
    ann = up(game, "Ann")
    assert ann.refused("give", "axe", "bob") == "You cannot give during a fight"
    game.do("damage Ann 99")
    assert (ann.refused("parry"), [option.verb for option in ann.play.options]) == (
        "You are dead, and cannot act",
        ["note"],
    )
