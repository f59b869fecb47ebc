import pytest

from tests.support.land import carried, person, weapon


@pytest.fixture
def street(empty):
    """The mark notices on 70 - 5 x 4 + 5 x 1 = 55 or less."""
    person(empty, "Ann", "players", levels={"thieving": 4})
    person(empty, "Mark", "enemies", money=12, levels={"magic": 1}, inventory=[weapon("Sword", 20), {"name": "Gem"}])
    return empty


@pytest.mark.parametrize(("die", "gain"), [(55, 0), (56, 12)])
def test_a_pocket_is_picked_unless_the_victim_notices(street, die, gain):
    street.do(f"thief pick-pocket rolls {die}")
    assert [street.data(f"sheet {name}")["money"] for name in ("Ann", "Mark")] == [gain, 12 - gain]


def test_a_named_item_is_taken_but_not_one_in_use(street):
    assert "is using the Sword" in street.refused("thief pick-pocket for sword")
    street.do("thief pick-pocket Mark for gem rolls 99")
    assert (carried(street, "Ann"), carried(street, "Mark")) == ({"Gem": 1}, {"Sword": 1})


def test_hiding_unnoticed_hides_him(street):
    street.do("thief hide rolls 56")
    assert street.campaign.individuals["Ann"].hidden


def test_a_difficulty_comes_off_a_check_against_an_object(street):
    assert street.data("thief climb 15 rolls 36") == {"die": 36, "need": 35, "passed": False, "margin": -1}


def test_nobody_picks_the_pocket_of_one_who_is_on_guard(street):
    assert "on guard" in street.do("Mark: parry", "Ann: thief pick-pocket Mark")
    assert street.campaign.individuals["Mark"].money == 12
    street.do("hide Ann", "Ann: thief pick-pocket Mark rolls 56")
    assert street.campaign.individuals["Mark"].money == 0


@pytest.mark.parametrize("apart", [["grid room"], ["enter Gorse Moor", "Mirelle: cast Fly on goblin1 anyway"]])
def test_nobody_picks_a_pocket_that_is_out_of_reach(starter, apart):
    starter.do(*apart)
    assert "out of Tam's reach" in starter.refused("Tam: thief pick-pocket goblin1")
