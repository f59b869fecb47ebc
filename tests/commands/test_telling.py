"""A step does what was meant, and tells every consequence."""

import pytest

from tests.support.arena import carried, hand, table


def test_his_own_container_comes_first_and_the_log_says_whose_it_was(starter):
    assert "to Aldric's Sack" in starter.do("Aldric: buy sack", "Aldric: give all gold to sack")
    assert "to the Sack on the floor" in starter.do("Tam: give dagger to sack")
    assert "From the Sack on the floor" in starter.do("Aldric: take key from sack")


@pytest.mark.parametrize(
    "command", ["give Long Bow to Tam", "drop Long Bow", "equip Long Bow", "sell 2 Long Bow for 3"]
)
def test_a_thing_that_he_lacks_is_named_in_full(starter, command):
    assert 'Aldric has no "Long Bow"' in starter.refused(command)


@pytest.mark.parametrize(
    ("edit", "told"),
    [
        ("set individual Orc ratio.constitution 100", "Orc lives again, with 10 life force."),  # 50 - 40
        ("set species Human maximum.constitution 200", "Orc lives again, with 30 life force."),
        ("rule constitution_per_life 1", "Orc lives again, with 30 life force."),
        ("set species Human maximum.constitution 50", "Gnoll dies."),  # 18 against 20 wounds
    ],
)
def test_an_edit_that_revives_or_kills_says_so(game, edit, told):
    game.do("damage Orc 40", "damage Gnoll 20")
    assert told in game.do(edit)
    assert game.data("finish")["defeated"] == (["Orc", "Gnoll"] if "dies" in told else [])


def test_whatever_gives_way_to_another_of_its_name_is_told(starter):
    starter.do("Aldric: light torch", "wait 20m")
    assert "The earlier Torch on Aldric gives way to the new one, with 40m left." in starter.do("Aldric: light torch")
    assert "The earlier Bell gives way" in starter.do("event Bell in 1h", "event Bell in 2h")


def test_nothing_is_multiplied_with_its_container(game):
    hand(game, "Ann", "Sack")
    game.do("set individual Ann inventory.sack.money 7")
    assert "Only one Sack" in game.do("set individual Ann inventory.sack.count 3")
    game.do("set individual Ann inventory.3.money 2")
    assert [(i.count, i.money) for i in game.campaign.individuals["Ann"].inventory[1:]] == [(1, 7), (1, 2), (1, 0)]


def test_undo_names_the_verb(starter):
    assert starter.do("brother odo: parry", "undo").startswith("Took back parry:")


def test_a_refusal_gives_the_real_reason_and_the_pronoun_of_the_sheet(starter):
    assert "Mirelle cannot attack herself" in starter.refused("Mirelle: fight Mirelle")
    starter.do("damage enemies 99")
    assert starter.refused("Mirelle: play") == "Mirelle has no move: there is nobody to fight"


def test_a_search_tells_the_referee_what_it_missed_and_by_how_much(game):
    game.do("set area Yard traps.new Dart,1,12")
    assert "Dart (Yard) is missed, by 7." in game.do("thief find-trap rolls 25")  # he needs 30, and 12 to spare
    assert "nothing hidden" in game.do("thief find-trap rolls 1", "thief find-trap rolls 1")


def test_a_first_weapon_is_bought_and_taken_up_in_one_step(game):
    game.do("Bob: buy pike for 0 equipped")
    assert game.campaign.individuals["Bob"].inventory[0].equipped
    game.do("undo")
    assert carried(game, "Bob") == {}


@pytest.mark.parametrize(
    ("between", "hours"),
    [(["rest"], 80), (["wait 1h"], 73), (["add Orc to enemies", "damage Orc 99"], 72), (["enter Yard"], 72)],
)
def test_a_journey_outlasts_camps_waits_and_fights(game, between, hours):
    game.do("remove enemies", "dig north Keep", "set area Yard exits.1.time 3d", "event Owl in 16h", "go north")
    game.do(*between, "go north")
    assert (table(game, "area"), table(game, "clock")) == ("Keep", hours * 3600)


def test_what_is_left_of_a_journey_goes_at_the_new_pace(game):
    game.do("remove enemies", "dig north Keep", "set area Yard exits.1.time 3d", "event Owl in 16h", "go north")
    game.do("go north hurried")
    assert table(game, "clock") == (16 + 56 / 2) * 3600
