"""What the party left and what the referee wrote outlast `remove`, `reset` and the clearing of the dead."""

import tomllib

import pytest
import tomli_w

from tests.rules.goods.test_clearing_away import slaughter
from tests.support.arena import carried, counts, hand, on_the_floor

HALL = '"Snagtooth\'s Hall"'


def homes(game, name):
    return [area.name for area in game.campaign.areas if name in area.individuals]


@pytest.mark.parametrize(
    "writing",
    [
        "rename individual goblin1 to Gimli",
        'rename individual goblin1 to "Guard 2"',
        "set individual goblin1 notes Owes Ann a life",
        "set individual goblin1 description One ear",
        "set individual goblin1 alias A hooded figure",
        "set individual goblin1 abilities.new Sings",
        "hire goblin1",
        "award goblin1 5",
    ],
)
def test_a_copy_who_is_somebody_only_leaves_the_table(game, writing):
    game.do("add Goblin to players", "Ann: give axe to goblin1", writing)
    name = game.campaign.table.here.seats[-1].name
    game.do(f'remove "{name}"')
    assert (carried(game, name)["Battle Axe"], game.campaign.seat(name)) == (1, None)


@pytest.mark.parametrize("line", ["# the chief's son", 'mood = "sour"'])
def test_a_copy_whose_file_the_referee_has_written_in_is_kept(game, line):
    game.do("add Goblin to enemies")
    game.write("copies/goblin-1.toml", f"{line}\n" + game.read("copies/goblin-1.toml"))
    game.do("damage goblin1 1", "remove goblin1")
    assert line in game.read("copies/goblin-1.toml")


def test_a_plain_copy_goes_and_what_the_party_gave_him_falls(game):
    hand(game, "Ann", "Arrow x5")
    game.do("add Goblin x2 to enemies", "pay Ann 50", "Ann: give 5 arrow to goblin1", "Ann: give 50 money to goblin1")
    game.do(
        "goblin1: give everything to goblin2", "set individual goblin2 inventory.new 1,Love Letter", "remove goblins"
    )
    assert not [who for who in game.campaign.individuals if who.copy_of]
    assert (on_the_floor(game), game.campaign.area.money) == ({"Arrow": 5, "Love Letter": 1}, 50)


def test_what_the_party_left_stays_where_it_lay_through_every_reset(starter):
    starter.do("damage enemies 99", "Tam: take everything from sack", 'Aldric: give "Long Sword" to sack')
    told = starter.do("Aldric: drop 50 money", "reset")
    assert "What the party left stays: Long Sword, and 50 silver." in told
    starter.do("reset")
    sack = starter.campaign.area.items[0]
    assert list(counts(sack.contents)) == ["Iron Key", "Smoked Eel", "Long Sword"]
    assert (sack.money, starter.campaign.area.money) == (14, 9 + 50)


def test_the_partys_money_is_followed_into_coins_and_out_of_them(game):
    game.do("add Goblin to enemies", "pay Ann 300", "Ann: change", "Ann: give 200 money to goblin1", "goblin1: change")
    game.do("remove goblin1")
    assert (on_the_floor(game), game.campaign.area.money) == ({"Platinum Piece": 2}, 0)


def test_what_was_left_before_the_count_began_stays_too(starter):
    starter.do("Tam: give sling to goblin1", "withdraw", "Tam: drop dagger")
    table = tomllib.loads(starter.read("table.toml"))
    starter.write("table.toml", tomli_w.dumps({key: part for key, part in table.items() if key != "left"}))
    starter.write("campaign.toml", starter.read("campaign.toml").replace("format = 3", "format = 2"))
    starter.do("reset")
    assert {"Dagger", "Sling"} <= on_the_floor(starter).keys()


def test_an_imported_area_takes_nobody_from_his_home(starter, tmp_path):
    (tmp_path / "annex.toml").write_text('name = "Annex"\nindividuals = ["Snagtooth"]\n')
    starter.do(f'import "{tmp_path / "annex.toml"}"')
    assert homes(starter, "Snagtooth") == ["Snagtooth's Hall"]
    assert starter.campaign.areas["Annex"].individuals == ("Snagtooth x1",)


def test_someone_listed_again_after_he_fled_is_there_once(starter):
    starter.do("withdraw", f"enter {HALL}", "add Snagtooth to enemies", "flee Snagtooth anyway")
    starter.do(f"set area {HALL} individuals.new Snagtooth", "reset anyway")
    assert starter.campaign.area.individuals.count("Snagtooth") == 1


def test_a_coin_that_the_referee_has_described_is_not_changed(game):
    hand(game, "Bob", "Gold Piece", "Platinum Piece")
    game.do("set individual Bob inventory.1.description Bitten", "Bob: change down")
    assert (carried(game, "Bob"), game.campaign.individuals["Bob"].money) == ({"Gold Piece": 1}, 100)


def test_what_the_party_has_taken_back_is_no_longer_counted(starter):
    starter.do("withdraw", "Tam: drop dagger", "Tam: take dagger")
    assert starter.campaign.table.left == ()


def test_an_inhabitant_keeps_what_the_party_gave_him(starter):
    before = carried(starter, "Snagtooth")
    starter.do("withdraw", f"enter {HALL}", "Tam: give sling to Snagtooth", "damage Snagtooth 3", "reset")
    assert carried(starter, "Snagtooth") == before | {"Sling": 1}
    assert starter.campaign.individuals["Snagtooth"].wounds == 0


def test_the_partys_things_on_the_long_dead_outlast_the_clearing_and_a_reset(game):
    game.do("add Goblin to enemies", "Ann: give axe to goblin1", "damage goblin1 99")
    slaughter(game, 8)
    game.do("reset Yard", "reset Lane")
    assert on_the_floor(game) == {"Battle Axe": 1}


@pytest.mark.parametrize("parting", [["remove Wenna"], ["hire Wenna", "dismiss Wenna"], ["surrender Wenna"]])
def test_someone_who_has_moved_away_is_not_touched(starter, parting):
    starter.do("withdraw", 'enter "Pony Stalls"', "add Wenna to players", 'enter "Withy Bridge"')
    starter.do('Aldric: give "Long Sword" to Wenna', "damage Wenna 2", *parting)
    wenna = starter.campaign.individuals["Wenna"]
    starter.do('reset "Withy Bridge"')
    assert "not touched: Wenna" in starter.do('reset "Pony Stalls"')
    assert (starter.campaign.individuals["Wenna"], homes(starter, "Wenna")) == (wenna, ["Withy Bridge"])


def test_someone_left_in_an_area_leaves_his_old_one(starter):
    starter.do("add Snagtooth to enemies", "withdraw")
    assert homes(starter, "Snagtooth") == ["Goblin Guardroom"]


def test_listing_someone_in_an_area_moves_him_for_good(starter):
    assert "Snagtooth no longer lives in Snagtooth's Hall" in starter.do("set area sump individuals.new Snagtooth")
    starter.do("set area sump individuals.new Snagtooth", "damage Snagtooth 999", f"reset {HALL}")
    assert homes(starter, "Snagtooth") == ["The Sump"]
    assert starter.campaign.areas["The Sump"].individuals.count("Snagtooth") == 1


@pytest.fixture
def armoury(game):
    game.do("dig north Armoury", "enter Armoury", 'set area Armoury items.new "Short Sword"')
    game.do("set area Armoury money 9", "add Goblin x2 to enemies")
    return game


@pytest.mark.parametrize(
    "moves",
    [
        ["goblin1: take everything"],
        ["goblin2: take everything", "goblin2: give short sword to goblin1", "goblin2: give 9 money to goblin1"],
    ],
)
def test_what_a_living_copy_has_picked_up_falls_when_he_is_removed(armoury, moves):
    armoury.do(*moves, "remove goblin1")
    assert (on_the_floor(armoury), armoury.campaign.area.money) == ({"Short Sword": 1}, 9)
    assert "Goblin 1" not in armoury.campaign.individuals
    assert armoury.campaign.table.left == ()


@pytest.mark.parametrize("then", [[], ["remove goblin1"]])
def test_what_a_copy_has_picked_up_is_there_once_after_a_reset(armoury, then):
    armoury.do("goblin1: take everything", *then, "reset Armoury anyway")
    assert (on_the_floor(armoury), armoury.campaign.area.money) == ({"Short Sword": 1}, 9)


def test_money_that_a_copy_has_put_down_again_does_not_fall_twice(armoury):
    armoury.do("set individual goblin1 money 20", "goblin1: take 9 money", "goblin1: drop 9 money", "remove goblin1")
    assert armoury.campaign.area.money == 9


@pytest.mark.parametrize("theft", ["snatch Ann", "play"])
def test_what_a_copy_has_snatched_falls_when_he_is_removed(game, theft):
    game.do("add Goblin to enemies", "set individual goblin1 traits thief")
    hand(game, "Ann", "Silver Dagger")
    told = game.do(f"goblin1: {theft} rolls 3 1")
    assert "Silver Dagger" in carried(game, "Goblin 1"), told
    game.do("remove goblin1")
    assert on_the_floor(game) == {"Silver Dagger": 1}
