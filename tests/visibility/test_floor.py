"""What the players know of a floor: what they dropped, what the dead carried, and what the referee has revealed."""

from types import SimpleNamespace
from unittest.mock import patch

import pytest

from tests.players.harness import log, view
from tests.support.arena import carried, sheet, write
from tests.support.game import Game
from tests.support.playing import Player, allow
from tests.ui.seat import Seat

RING = {"name": "Ring", "hidden": True, "difficulty": 10}


@pytest.fixture
def game(starter):
    sack = {
        "name": "Sack",
        "lid": "open",
        "contents": [{"name": "Ruby"}, {"name": "Pearl", "hidden": True}],
        "money": 5,
    }
    chest = {"name": "Chest", "lid": "shut", "contents": [{"name": "Crown"}, {"name": "Will", "hidden": True}]}
    write(starter, "areas", "Den", items=[{"name": "Idol"}, sack, chest, RING], money=100)
    starter.do("remove goblins", "enter Den")
    return starter


@pytest.fixture
def tam(game):
    return Player(game, "Tam")


def offered(tam):
    return {(option.thing, *option.among, option.count) for option in tam.offered("take")}


def things(tam):
    return {option.thing for option in tam.offered("take")}


def test_nothing_can_be_named_until_the_floor_is_revealed(game, tam):
    assert offered(tam) == set()
    assert tam.refused("take", "idol") == tam.refused("take", "money") == tam.refused("take", "unicorn")
    game.do("reveal floor")
    assert log(game)[-1] == "You see Idol, Sack, Ruby, Chest and 105 silver."
    on_the_floor = {(name, "floor", 0) for name in ("Idol", "Sack", "Chest")}
    assert offered(tam) == on_the_floor | {("money", "floor", 100), ("Ruby", "Sack", 0), ("money", "Sack", 5)}
    assert "have been shown all" in game.refused("reveal floor")
    game.close()
    with Game(game.root) as game:
        assert len(offered(Player(game, "Tam"))) == 6
        game.do("undo")
        assert offered(Player(game, "Tam")) == set()


def test_they_see_and_take_back_only_as_much_as_they_dropped(game, tam):
    purse = sheet(game, "Tam", "money")
    game.do("Tam: drop 3 money", 'Aldric: give "Long Sword" to sack')
    assert offered(tam) == {("money", "floor", 3), ("Sack", "floor", 0), ("Long Sword", "Sack", 0)}
    tam.send("take", "money")
    allow(game)
    assert (sheet(game, "Tam", "money"), game.campaign.area.money, "money" in things(tam)) == (purse, 100, False)


def test_they_see_what_the_dead_carried_but_not_what_a_hidden_foe_drops(game, tam):
    game.do("add Goblin x2 to enemies")
    dead, lurker = (seat.name for seat in game.campaign.table.here.seats if seat.side == "enemies")
    game.do(f'set individual "{dead}" inventory.new 1,Tooth', f'set individual "{lurker}" inventory.new 1,Map')
    game.do(f'hide "{lurker}"', f'"{lurker}": drop map', f'damage "{dead}" 99', f'remove "{dead}"')
    assert things(tam) & {"Tooth", "Map", "Idol"} == {"Tooth"}


def test_what_comes_after_a_reveal_waits_for_the_next_and_reset_hides_it_all(game, tam):
    game.do("reveal floor", "reveal ring", "set area Den items.new 1,Orb", "set area Den money 150")
    assert "Orb" not in things(tam)
    assert ("money", "floor", 100) in offered(tam)
    game.do("reset Den")
    assert offered(tam) == set()
    game.do("reveal floor")
    assert things(tam) & {"Ring", "Orb"} == {"Orb"}


def test_what_they_left_is_still_in_their_sight_after_a_reset(game, tam):
    game.do("reveal floor", "Tam: drop 3 money", 'Aldric: drop "Long Sword"', "reset Den")
    assert offered(tam) == {("money", "floor", 3), ("Long Sword", "floor", 0)}


def test_a_search_finds_the_hidden_that_lie_open(game, tam):
    game.do("Tam: thief find-trap rolls 100", "reveal floor")
    assert not things(tam) & {"Ring", "Pearl", "Will"}
    game.do("Tam: thief find-trap rolls 1")
    assert things(tam) & {"Ring", "Pearl", "Will"} == {"Ring", "Pearl"}
    assert "Tam finds Ring." in log(game)


def test_the_hidden_stay_so_when_things_are_opened_carried_off_or_looted(game, tam):
    game.do("Tam: open chest")
    assert things(tam) == {"Chest", "Crown"}
    game.do("Tam: take everything")
    assert [item.name for item in game.campaign.area.items] == ["Ring"]
    assert not [name for name in ("Pearl", "Will", "Ring.") if name in repr((view(game, "Tam"), tam.play))]
    game.do("reveal pearl", "Tam: take ring")
    assert "Pearl" in things(tam)
    assert "Ring" in carried(game, "Tam")
    assert "Ring" in [each.name for each in view(game, "Tam").sheet.items]


def test_a_drop_that_was_stored_with_no_mark_is_unseen_and_does_not_stop_a_correction(game, tam):
    with patch(
        "phantasie_tui.rules.goods.transfer.is_known_to_players", return_value=False
    ):  # as in an earlier release
        game.do("damage Aldric 1", "Tam: drop 3 money", "damage Tam 1")
    assert offered(tam) == set()
    game.do("void 3")
    assert (game.campaign.individuals["Aldric"].wounds, game.campaign.area.money) == (0, 103)


def test_a_reveal_in_the_dark_names_nothing(game, tam):
    game.do("set area Den dark yes", "reveal floor")
    assert "Idol" not in repr((view(game, "Tam"), tam.play))


def test_the_key_is_offered_while_someone_watches_and_something_is_left(game):
    assert "Reveal floor" not in Seat(game).type("")
    game.audience = SimpleNamespace(connected=lambda: ["Tam"])
    assert "Reveal floor" in Seat(game).type("")
    assert "Reveal floor" not in Seat(game).type("$")
    assert game.campaign.area.items[0].shown


def test_the_void_of_a_reveal_takes_the_floor_out_of_sight_again(starter):
    starter.do("reveal floor", "note Too soon", "void 2")
    assert not any(item.shown for item in starter.campaign.area.items)
