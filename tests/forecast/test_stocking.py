"""Stocking places, for Ann and Bob against the library's creatures or a table of rats."""

import pytest

from phantasie_tui.forecast import stocking
from phantasie_tui.forecast.budgeting import Budget
from phantasie_tui.forecast.one_fight import play
from phantasie_tui.forecast.staging import fight_alone
from phantasie_tui.playtest.report import verdict
from phantasie_tui.playtest.running import Plan, playing
from phantasie_tui.rules.bookkeeping.experience import value
from phantasie_tui.rules.bookkeeping.lists import living
from phantasie_tui.rules.figures.forecast import Ending, Forecast
from phantasie_tui.rules.model.values import STATISTICS
from phantasie_tui.rules.step import Step
from phantasie_tui.rules.world.furnishing import Sources
from tests.support.arena import write
from tests.tools.fresh_party import fresh_party

ROOMS = [f"Room {letter}" for letter in "ABCDEF"]


@pytest.fixture
def cave(empty):
    write(empty, "species", "Man", natural_damage=12)
    write(empty, "species", "Rat", natural_damage=6, height=30, alignment=-1)
    write(
        empty,
        "species",
        "Titan",
        natural_damage=900,
        natural_protection=900,
        alignment=-1,
        maximum=dict.fromkeys(STATISTICS, 900),
    )
    for name in "Ann", "Bob":
        write(empty, "individuals", name, species="Man", player=True)
    for name in "Gate", *ROOMS:
        write(empty, "areas", name, description="Damp.")
    write(empty, "tables", "Vermin", rows=[{"who": "Rat x1d3"}, {"who": "Titan"}, {"text": "Drips."}])
    empty.do("enter Gate", "add Ann to players", "add Bob to players")
    return empty


@pytest.fixture
def quick(cave, monkeypatch):
    """Few fights, and short ones."""
    write(cave, "species", "Man", natural_damage=30)
    write(cave, "species", "Rat", natural_damage=18, height=30, alignment=-1)
    for name in "_ROUGH_FIGHTS", "_FIGHTS_FOR_ONE", "_FIGHTS_FOR_ONE_OF_MANY":
        monkeypatch.setattr(stocking, name, 8)
    return cave


@pytest.mark.slow
@pytest.mark.parametrize(("word", "least", "most"), [("easy", 0.93, 1), ("deadly", 0.1, 0.85)])
def test_the_fight_in_a_stocked_place_is_as_hard_as_was_asked(cave, word, least, most):
    (place,) = cave.data(f"stock Room A from Vermin {word}")["areas"]
    cave.do("enter Room A", "seat")
    played = cave.data("simulate 100")["players_win"]
    assert least <= played <= most
    assert place["players_win"] == pytest.approx(played, abs=0.25)


def stocked_and_playtested(library, rooms, word):
    names = [f'"Room {n}"' for n in range(rooms)]
    library.do("create area Gate", "enter Gate")
    fresh_party(library, ratio=70)
    for name in names:
        library.do(f"dig north {name}", "go north")
    library.do("enter Gate", f"stock {', '.join(names)} {word}")
    *_, played = playing(Plan(library.campaign, 100))
    return played


@pytest.mark.slow
@pytest.mark.parametrize(("rooms", "word"), [(8, "easy"), (20, "fair")])
def test_a_playtest_of_several_places_gives_the_word_that_was_asked_for(library, rooms, word):
    assert verdict(stocked_and_playtested(library, rooms, word)).lower() == word


@pytest.mark.slow
def test_a_deadly_dungeon_is_survived_in_50_to_85_percent_of_runs_within_the_margin(library):
    played = stocked_and_playtested(library, 8, "deadly")
    assert 0.5 - played.margin < played.survive < 0.85 + played.margin


@pytest.mark.parametrize(("word", "deaths"), [("fair", 0.14), ("hard", 0.56)])  # 0.07 and 0.28 for each of two
@pytest.mark.parametrize("places", [2, 6])
def test_any_number_of_places_share_the_same_deaths_unevenly(cave, word, deaths, places):
    def square_law(_, entry, rounds):
        forecast = Forecast({})
        forecast.count(Ending("enemies", (), 0, 0, peril=int(entry.partition(" x")[2]) ** 2 / 1000))
        return forecast

    budget = Budget(cave.campaign, places, word, square_law)
    perils = [budget.spend(cave.campaign, [cave.campaign.species["Rat"]], [24]).peril for _ in range(places)]
    assert sum(perils) == pytest.approx(deaths, rel=0.2)
    assert perils[-1] > 1.5 * perils[0]


def test_the_peril_of_fights_comes_to_the_deaths_in_them(quick):
    quick.do("add Rat x3 to enemies")
    endings = [play(fight_alone(quick.campaign), number, weighs_peril=True) for number in range(150)]
    deaths = sum(len(ending.fallen) for ending in endings)
    assert deaths > 50
    assert sum(ending.peril for ending in endings) == pytest.approx(deaths, abs=3 * deaths**0.5)
    assert all(ending.peril for ending in endings if ending.actions > 6)


def test_it_is_one_step_and_the_same_for_the_same_seed(quick):
    before = quick.campaign
    first = quick.data("stock Room A, Room B hard")
    after = quick.campaign
    quick.do("undo")
    assert quick.campaign == before != after
    assert (quick.data("stock Room A, Room B hard"), quick.campaign) == (first, after)


def test_of_several_a_third_stay_empty_and_what_is_written_stays(quick):
    write(quick, "areas", "Den", individuals=["Rat x1"])
    places = quick.data(f"stock Den, {', '.join(ROOMS)} from Vermin")["areas"]
    assert places[0]["who"] == ["Rat x1"]
    assert sum(not place["who"] for place in places) == 2
    assert all(entry.startswith("Rat x") for place in places for entry in place["who"])  # a titan suits nobody
    assert {quick.campaign.areas[name].description for name in ROOMS} == {"Damp."}


def test_treasure_is_worth_six_times_the_experience(quick):
    quick.do("stock Room A hard", "enter Room A", "seat")
    worth = sum(value(body, quick.campaign.rules) for body in living(quick.campaign, "enemies")) * 6
    assert worth > 0
    assert float(quick.campaign.area.money) == pytest.approx(worth, rel=0.3, abs=1)


@pytest.mark.parametrize(("price", "goods"), [(120, ["Idol"]), (121, [])])
def test_goods_are_at_most_a_fifth_of_a_hoard(quick, price, goods):
    write(quick, "store", "Curios", items=[{"name": "Idol", "value": price}])
    write(quick, "tables", "Cave Treasure", rows=[{"items": "Idol"}])
    hoard = Sources(Step(quick.campaign), None).hoard_for(quick.campaign.area, experience=100)
    assert ([item.name for item in hoard.items], hoard.money) == (goods, 600 - price * len(goods))


def test_reset_brings_back_what_was_stocked_and_what_was_looted_before(quick):
    write(quick, "areas", "Vault", money=1000)
    quick.do("enter Vault", "Ann: take 1000 silver", "enter Gate")
    (place,) = quick.data("stock Vault hard")["areas"]
    added = quick.campaign.areas["Vault"].money
    quick.do("enter Vault", "seat", "damage enemies 999", "reset Vault anyway")
    assert list(quick.campaign.areas["Vault"].individuals) == place["who"]
    assert quick.campaign.areas["Vault"].money == 1000 + added


def test_it_can_be_voided_and_amended_and_outlasts_other_corrections(quick):
    quick.do("damage Ann 1", "stock Room A", "damage Bob 1")
    stocked = quick.campaign.areas["Room A"]
    quick.do("void 3")
    assert quick.campaign.areas["Room A"] == stocked
    quick.do("undo", "void 2")
    assert not quick.campaign.areas["Room A"].individuals
    quick.do("undo", "amend 2 to stock Room B")
    assert quick.campaign.areas["Room B"].individuals and not quick.campaign.areas["Room A"].individuals


def test_wounds_do_not_make_it_easier(quick):
    rested = quick.data("stock Room A hard")
    quick.do("undo", "damage Ann, Bob 20")
    assert quick.data("stock Room A hard") == rested


def test_refusals_name_the_cause(quick):
    write(quick, "tables", "Noises", rows=[{"text": "Drips."}])
    write(quick, "tables", "Doom", rows=[{"who": "Titan"}])
    assert "Noises gives no creatures" in quick.refused("stock Room A from Noises")
    assert "Nothing suits this party" in quick.refused("stock Room A from Doom easy")
    quick.do("remove Ann", "remove Bob")
    assert "add players" in quick.refused("stock Room A")


def test_a_drawn_encounter_is_forecast_before_it_is_brought_in(cave):
    write(cave, "tables", "Doom", rows=[{"who": "Titan"}])
    cave.do("draw Doom")
    assert cave.data("simulate 5")["players_win"] == 0
    assert not living(cave.campaign, "enemies")


def test_no_more_are_stocked_than_a_grid_has_room_for(quick):
    write(quick, "areas", "Closet", grid="..\n")
    write(quick, "areas", "Cell", grid="..\n..\n")
    closet, cell = quick.data("stock Closet, Cell deadly")["areas"]
    assert (closet["who"], cell["who"]) in [([], ["Rat x1"]), ([], ["Rat x2"])]
