from math import sqrt

import pytest

from phantasie_tui import workers
from phantasie_tui.forecast import balancing, running, staging
from tests.support.fights import assert_agreement
from tests.support.game import Game
from tests.support.land import area, person, record, weapon

FIGHTS = 150
WALL = {"life_force": 1_000_000, "protection": 1000}
STEADY = {"flees_at": 0}


@pytest.mark.slow
def test_it_agrees_with_fights_of_armour_modifiers_and_a_parry(empty):
    person(empty, "Ann", "players", inventory=[weapon("Axe", 50, "2"), weapon("Mail", 12, "M")])
    person(empty, "Bob", "players", levels={"one_handed": 2}, inventory=[weapon("Sword", 25)])
    person(empty, "Orc", "enemies", ratio={"agility": 90}, inventory=[weapon("Mace", 35), weapon("Hide", 6, "M")])
    person(empty, "Imp", "enemies", wounds=15, inventory=[weapon("Spear", 45, "5")])
    empty.do("modifier Rage on Orc strikeroll 5 for 6s", "modifier Daze on Imp helpless for 4s", "Bob: parry")
    assert_agreement(empty, empty.data("simulate 400"), FIGHTS)


@pytest.mark.slow
def test_it_agrees_with_played_spells_breath_potions_and_arrows(empty):
    record(empty, "spells", "Bolt", cost=2, check="agility", on_pass="halves", effect={"life_force": "-4d8"})
    record(empty, "spells", "Fire", targets=2, check="constitution", effect={"life_force": "-3d10"})
    record(empty, "spells", "Mend", cost=3, effect={"life_force": "2d8"})
    record(empty, "magic-items", "Potion", spells=["Mend"], charges=1, consumed=True)
    bow = [weapon("Bow", 70, "4A"), weapon("Arrow", 9, "A", count=2), weapon("Dirk", 30, equipped=False)]
    potions = {"name": "Potion", "magic_item": "Potion", "charges": 1, "count": 2}
    mage = {"spells": ["Bolt", "Mend"], "levels": {"magic": 2}, "inventory": [weapon("Staff", 30)]}
    breath = {"name": "Breath", "spell": "Fire", "recharge": "9s"}
    person(empty, "Ann", "players", tactics=STEADY, inventory=bow)
    person(empty, "Bob", "players", tactics=STEADY, **mage)
    worm = {"adjustments": {"strikeroll": 4, "damage": 20, "life_force": 30}, "abilities": [breath]}
    person(empty, "Worm", "enemies", tactics=STEADY, inventory=[potions], **worm)
    assert_agreement(empty, empty.data("simulate 400"), FIGHTS)


@pytest.mark.slow
def test_a_duel_to_the_first_hit_has_the_odds_worked_by_hand(empty):
    """Each hit kills, Ann swings first and they take turns: 0.3 / (1 - 0.7 x 0.7) = 0.588."""
    for name, side in ("Ann", "players"), ("Orc", "enemies"):
        person(empty, name, side, wounds=34, tactics=STEADY)
    empty.do("wait 5s", "surprise Orc 1s")
    forecast = empty.data("simulate 1000")
    assert forecast["players_win"] == pytest.approx(0.3 / 0.51, abs=0.047)  # three standard errors
    assert forecast["deaths"]["Ann"] == pytest.approx(1 - forecast["players_win"])
    assert forecast["margin"] == pytest.approx(1.96 * sqrt(0.588 * 0.412 / 1000), rel=0.02)


def test_it_changes_nothing_and_gives_the_same_figures_again(starter):
    starter.do("add Basilisk to enemies")
    before = starter.files()
    text = starter.do("simulate 20")
    assert "From 20 fights" in text
    assert (starter.do("simulate 20"), starter.files()) == (text, before)


def test_it_needs_two_sides(empty):
    assert "someone alive in each list" in empty.refused("simulate")


@pytest.mark.parametrize("bound", [pytest.param(False, marks=pytest.mark.slow), True])
def test_a_fight_that_nobody_can_win_ends_and_says_so(empty, bound):
    person(empty, "Ann", "players", adjustments=WALL)
    person(empty, "Orc", "enemies", adjustments=WALL)
    if bound:
        empty.do("modifier Bound on everyone helpless")
    outcome = empty.run("simulate 100000")
    assert "nobody can win" in outcome.text[0]
    assert (outcome.data["undecided"], outcome.data["players_win"]) == (1, 0)
    assert outcome.data["fights"] <= 10


@pytest.mark.slow
def test_it_ends_early_when_only_some_fights_stall(empty):
    """Ann's one arrow kills the Orc 3 times in 10. After it, neither can do the other any real harm."""
    bow = [weapon("Bow", 1_000_000, "4A"), weapon("Arrow", 0, "A")]
    person(empty, "Ann", "players", adjustments=WALL, inventory=bow)
    person(empty, "Orc", "enemies", adjustments=WALL | {"life_force": 100_000})
    outcome = empty.run("simulate 100000")
    assert outcome.data["fights"] < 200
    assert outcome.data["undecided"] == pytest.approx(0.7, abs=0.2)
    assert "stopped early" in "\n".join(outcome.text)


@pytest.mark.slow
def test_very_long_fights_are_played_fewer_times(empty):
    for name, side in ("Ann", "players"), ("Orc", "enemies"):
        person(empty, name, side, adjustments={"life_force": 1000})
    forecast = running.complete(running.playing(empty.campaign, 200))
    assert (forecast.undecided, 10 < forecast.fights < 40) == (0, True)  # about 1,000 swings each


def test_a_sleeper_wakes_when_he_is_hurt(empty):
    """Ann cannot kill the Orc with one blow, and he kills her with any."""
    record(empty, "spells", "Sleep", helpless=True, ends_on_damage=True)
    person(empty, "Ann", "players", wounds=34)
    person(empty, "Orc", "enemies", adjustments={"life_force": 5000})
    empty.do("cast sleep on Orc anyway")
    assert empty.data("simulate 200")["deaths"] == {"Ann": 1}


@pytest.mark.slow
def test_balance_gives_the_count_that_the_forecast_bears_out(starter):
    starter.do("remove enemies", "remove Tam, Odo")
    before = starter.files()
    even, safe = starter.data("balance pitguard to 50%"), starter.data("balance pitguard")
    assert starter.files() == before
    assert safe["count"] < even["count"]
    assert safe["players_win"] == pytest.approx(0.8, abs=0.1)
    starter.do(f"add pitguard x{even['count']} to enemies")
    fresh = running.complete(running.playing(starter.campaign, 400, fresh=True))
    assert fresh.players_win == pytest.approx(even["players_win"], abs=0.1)


@pytest.mark.slow
def test_balance_against_an_equal_is_one_and_needs_a_party(empty):
    person(empty, "Twin", inventory=[weapon("Sword", 40)], tactics=STEADY)
    assert "needs a party" in empty.refused("balance Twin")
    empty.do("add Twin x1 to players")
    found = empty.data("balance Twin to 50%")
    assert found["count"] == 1
    assert found["players_win"] == pytest.approx(0.5, abs=2 * found["margin"])
    assert found["margin"] == pytest.approx(1.96 * sqrt(0.25 / 400), rel=0.3)


@pytest.mark.slow
def test_an_area_is_forecast_with_its_darkness(empty):
    record(empty, "species", "Mole", sees_in_dark=True)
    person(empty, "Digger", species="Mole", inventory=[weapon("Sword", 40)], tactics=STEADY)
    area(empty, "Field", individuals=["Digger"])
    area(empty, "Tunnel", individuals=["Digger"], dark=True)
    person(empty, "Ann", "players", inventory=[weapon("Sword", 40)])
    fights = [staging.against_area(empty.campaign, empty.campaign.areas[name]) for name in ("Field", "Tunnel")]
    light, dark = (running.complete(running.playing(fight, 200, fresh=True)).players_win for fight in fights)
    assert light == pytest.approx(0.5, abs=0.1)
    assert dark < 0.2


@pytest.mark.slow
def test_one_goblin_more_in_a_score_makes_no_cliff_in_the_balance(tmp_path):
    with Game.new(tmp_path / "campaign", "starter", seed=1) as game:
        game.do("next")
        chances = balancing.balance(game.campaign, game.campaign.species["Goblin"], 0.8).chances
    steps = [abs(chances[count] - chances[count + 1]) for count in chances if count + 1 in chances]
    assert steps
    assert max(steps) < 0.2


def test_a_party_of_statues_has_lost(empty):
    person(empty, "Ann", "players")
    person(empty, "Orc", "enemies")
    empty.do("condition Petrified on Ann")
    forecast = empty.data("simulate 20")
    assert (forecast["players_win"], forecast["undecided"], forecast["deaths"]) == (0, 0, {"Ann": 0})
    assert (forecast["fights"], forecast["real_rules"], forecast["left_out"]) == (20, True, [])


def test_plain_simulate_stops_when_the_margin_is_five_points(empty):
    """With every fight won the chance may be 3.84 / (n + 3.84) less, so it takes 73. An even one takes over 300."""
    for name, side in ("Ann", "players"), ("Orc", "enemies"):
        person(empty, name, side, wounds=34, tactics=STEADY)
    even = empty.data("simulate")
    assert even["fights"] > 300
    assert even["margin"] == pytest.approx(0.049, abs=0.001)
    empty.do("modifier Bound on Orc helpless")
    assert empty.data("simulate")["fights"] == 73


@pytest.mark.slow
@pytest.mark.parametrize("command", ["simulate", "simulate 150", "balance Orc"])
def test_the_figures_are_the_same_on_any_number_of_cores(starter, monkeypatch, command):
    monkeypatch.setattr(workers, "IN_PLACE", True)
    alone = starter.data(command)
    monkeypatch.setattr(workers, "IN_PLACE", False)
    monkeypatch.setattr(workers, "CORES", 3)
    monkeypatch.setattr(workers, "_WORTH_SHARING", 0)
    assert starter.data(command) == alone
