"""Everyone needs 6 to hit, and wins hand-to-eye against strength on 50 or less."""

import pytest

from phantasie_tui.rules import tactics
from tests.support.arena import carried, hand, write


@pytest.fixture
def robbery(game):
    write(game, "individuals", "Gnoll", species="Human", traits=["thief"])
    hand(game, "Ann", "Short Sword", "Silver Dagger x2", "Anvil")
    return game


def test_a_thief_takes_one_of_the_dearest_thing_that_is_not_in_use(robbery):
    told = robbery.do("Gnoll: play rolls 6 50")
    assert carried(robbery, "Gnoll") == {"Silver Dagger": 1}
    assert carried(robbery, "Ann") == {"Battle Axe": 1, "Short Sword": 1, "Silver Dagger": 1, "Anvil": 1}
    assert "tries to snatch from Ann" in told


@pytest.mark.parametrize(("theft", "seen"), [("play rolls 6 50", True), ("thief pick-pocket Ann rolls 100", False)])
def test_the_players_see_a_snatch_and_not_a_picked_pocket(robbery, theft, seen):
    robbery.do(f"Gnoll: {theft}")
    assert len(carried(robbery, "Gnoll")) == 1
    told = str([line.parts for line in robbery.recent[-1].public if not line.only_for])
    assert (next(iter(carried(robbery, "Gnoll"))) in told) is seen


def test_a_thief_goes_for_a_purse_that_is_worth_more(robbery):
    robbery.do("set individual Bob money 91", "Gnoll: play rolls 6 50")
    assert [robbery.campaign.individuals[who].money for who in ("Bob", "Gnoll")] == [0, 91]


def test_a_thief_who_fails_has_nothing_and_tries_again(robbery):
    robbery.do("Gnoll: play rolls 6 51")
    assert carried(robbery, "Gnoll") == {}
    assert tactics.propose(robbery.campaign, "Gnoll").kind == "snatch"


def test_what_is_worn_or_heavy_cannot_be_snatched(game):
    hand(game, "Orc", "Anvil")
    assert "worth snatching" in game.refused("Ann: snatch Orc")


def test_he_runs_next_door_unpaid_for_and_the_booty_is_on_him(robbery):
    robbery.do("dig north Den", "Gnoll: play rolls 6 50", "Gnoll: play")
    assert robbery.campaign.areas["Den"].individuals == ("Gnoll",)
    assert robbery.campaign.table.bounties == ()
    robbery.do("damage Orc 99", "go north", "seat Gnoll", "damage Gnoll 99", "Ann: loot Gnoll")
    assert carried(robbery, "Ann")["Silver Dagger"] == 2


def test_with_no_exit_he_hides_where_he_is(robbery):
    robbery.do("Gnoll: play rolls 6 50", "Gnoll: play")
    assert not robbery.campaign.seat("Gnoll") and "Gnoll" in robbery.campaign.area.individuals
    assert robbery.campaign.individuals["Gnoll"].hidden


def test_a_theft_outlasts_the_voiding_of_an_earlier_step(robbery):
    robbery.do("damage Bob 3", "Gnoll: play rolls 6 50")
    robbery.do("void 2")
    assert carried(robbery, "Gnoll") == {"Silver Dagger": 1}
    assert robbery.campaign.individuals["Bob"].wounds == 0


def test_a_forecast_says_how_often_the_thief_gets_away_with_booty(robbery):
    assert robbery.data("simulate 3")["robbed"] < 1
    robbery.do("damage Orc 99", "Gnoll: play rolls 6 50", "Ann: skip 1m", "Bob: skip 1m", "condition held on players")
    outcome = robbery.run("simulate 3")
    assert (outcome.data["players_win"], outcome.data["robbed"]) == (1, 1)
    assert "robbed 100%" in outcome.text[0]


def test_previously_tells_a_theft_as_a_loss_unless_the_thief_is_killed(robbery):
    robbery.do("Gnoll: snatch Ann rolls 1 1")
    assert "They lost a Silver Dagger to Gnoll." in robbery.do("previously")
    assert "Dagger" not in robbery.do("damage Gnoll 35", "Ann: loot Gnoll", "previously")
