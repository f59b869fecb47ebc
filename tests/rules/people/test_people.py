from decimal import Decimal

import pytest

from phantasie_tui.rules.people import attitudes
from tests.support.land import area, carried, person, record, table, way


@pytest.fixture
def town(empty):
    record(empty, "species", "Folk")
    record(empty, "species", "Orc", alignment=-1, description="Tusks.")
    record(empty, "species", "Hound", maximum={"intelligence": 39})
    record(empty, "species", "Sheep", maximum={"intelligence": 5}, attitude="neutral")
    area(empty, "Town", way("north", "Wood"), individuals=["Porter", "Folk x2", "Orc", "Hound x2", "Sheep x9"])
    area(empty, "Wood")
    person(empty, "Porter", species="Folk", wage=5, description="Broad.", notes="A spy.")
    person(empty, "Ann", "players", player=True, money=8)
    person(empty, "Bob", "players", player=True, money=4)
    return empty


def money(game, *names):
    return [game.campaign.individuals[name].money for name in names]


def test_the_evil_and_the_unintelligent_are_hostile_unless_an_attitude_says_otherwise(town):
    assert attitudes.hostile(town.campaign) == ["Orc", "Hound x2"]
    town.do("set individual Porter attitude hostile", "set species Orc attitude friendly")
    assert attitudes.hostile(town.campaign) == ["Porter", "Hound x2"]
    town.do("seat")
    assert (len(table(town)["enemies"]), town.campaign.seat("Orc 1").side) == (1 + 2 + 2 + 9, "players")


def test_talking_gives_the_description_and_the_notes_and_changes_nothing(town):
    before = town.files()
    assert (
        town.do("talk porter") == "Porter: neutral, 5 silver a day\nFolk, in Town.\n\nBroad.\n\nReferee's notes\nA spy."
    )
    assert town.do("talk orc") == "Orc: hostile\nTusks."
    assert town.files() == before


def test_a_crowd_that_is_met_can_be_robbed_with_no_fight(town):
    assert town.data("meet folk")["names"] == ["Folk 1", "Folk 2"]
    town.do("pay Folk 1 7", "Ann: thief pick-pocket Folk 1 rolls 100")
    assert (money(town, "Ann"), table(town)["enemies"]) == ([15], [])


def test_a_hireling_follows_is_paid_from_the_fullest_purses_and_leaves_when_they_are_empty(town):
    town.do("hire Porter", "go north", "wait 1d")
    assert money(town, "Ann", "Bob", "Porter") == [3, 4, 5]
    assert "Nobody can pay the day's 5 silver, so Porter leaves" in town.do("wait 3d")
    assert money(town, "Ann", "Bob", "Porter") == [2, 0, 10]
    assert (table(town)["players"], town.campaign.area.individuals) == (["Ann", "Bob"], ("Porter",))


def test_an_unpaid_hireling_sees_a_fight_through(town):
    assert "see the fight through" in town.do("hire Porter for 99", "seat Orc", "wait 1d")
    assert "Porter" in table(town)["players"]


@pytest.mark.parametrize(("terms", "gains"), [("", [50, 50, 0]), ("share 50%", [40, 40, 20])])
def test_a_hireling_takes_his_part_of_a_share_or_none(town, terms, gains):
    person(town, "Foe", "enemies", basic_value=100)
    town.do(f"hire Porter for 0.5 {terms}", "damage Foe 99", "finish")
    assert [town.campaign.individuals[name].experience for name in ("Ann", "Bob", "Porter")] == gains


def test_dismissal_ends_the_wage_and_he_stays_where_he_was_dismissed(town):
    town.do("hire Porter for 1", "go north", "dismiss Porter", "wait 2d", "reset Town")
    porter = town.campaign.individuals["Porter"]
    assert (porter.money, porter.wage, porter.hired, town.campaign.area.individuals) == (
        0,
        Decimal(1),
        False,
        ("Porter",),
    )


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("hire Ann", "player's character"),
        ("hire Orc", "hostile"),
        ("hire Porter share 101%", "100"),
        ("hire Porter for lots", "wage"),
        ("dismiss Bob", "not hired"),
    ],
)
def test_a_wrong_hiring_is_refused(town, line, why):
    assert why in town.refused(line)


def test_preparing_starts_no_fight_and_marks_nothing_visited(town):
    town.do("dig east Mill", "forge Folk level 5 named Bandit to here", "set area Wood individuals.new Orc x3")
    assert not town.campaign.table.here.fighting and not any(each.visited for each in town.campaign.areas)
    assert "Bandit" in attitudes.hostile(town.campaign)


def test_rations_are_shared_and_run_out_with_a_warning_unless_a_house_rule_turns_them_off(town):
    sack = {"name": "Sack", "lid": "shut", "contents": [{"name": "Iron Rations", "count": 4}]}
    person(town, "Ann", player=True, inventory=[{"name": "Day's Rations"}, {"name": "Decorations"}, sack])
    assert "ration" not in town.do("rule rations false", "wait 1d")
    town.do("rule rations")
    assert "eats 4 rations, and has 1 left: too few for tomorrow" in town.do("wait 2d")
    assert "run out: the party is 1 short" in town.do("wait 1d")
    assert carried(town, "Ann") == {"Decorations": 1, "Sack": 1}
