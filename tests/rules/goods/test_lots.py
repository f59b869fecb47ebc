"""Sorts of goods, the capacity of containers, and the time that armour takes."""

import pytest

from phantasie_tui.commands.interpreter import complete
from tests.support.land import carried, person, record, weapon

PLATE = {"name": "Plate", "type": "M", "weight": 30, "points": 20}
KIT = [weapon("Sword", 20), weapon("Dagger", 5, equipped=False), PLATE, {"name": "Cup", "value": 9}, {"name": "Torch"}]
ALL = {item["name"] for item in KIT}


@pytest.fixture
def hall(empty):
    record(empty, "store", "Light and Fire", items=[{"name": "Torch", "value": 1}, {"name": "Axe", "type": "1"}])
    person(empty, "Ann", "players", player=True, money=10, inventory=KIT)
    person(empty, "Bob", "players", player=True)
    return empty


@pytest.mark.parametrize(
    ("words", "gone", "money"),
    [
        ("drop all weapons", {"Sword", "Dagger"}, 10),
        ("drop weapons and armor except dagger", {"Sword", "Plate"}, 10),
        ("give all treasure to Bob", {"Cup"}, 0),
        ("move all except weapons, torch and money from Ann to Bob", {"Plate", "Cup"}, 10),
        ("drop all light and fire", {"Torch"}, 10),
        ("sell all treasure", {"Cup"}, 19),
        ("sell torch, weapons except sword for 3", {"Torch", "Dagger"}, 13),
    ],
)
def test_one_word_names_a_sort_of_goods(hall, words, gone, money):
    hall.do(f"Ann: {words}")
    assert (ALL - set(carried(hall, "Ann")), hall.campaign.individuals["Ann"].money) == (gone, money)


def test_a_slip_after_except_moves_nothing(hall):
    assert "to leave out" in hall.refused("Ann: drop all except swrod")
    assert "Bob has no weapons" in hall.refused("Bob: drop all weapons")


def test_the_dead_are_looted_by_sort(hall):
    person(hall, "Orc", "enemies", wounds=99, money=4, inventory=KIT)
    hall.do("Bob: loot weapons except dagger")
    assert set(carried(hall, "Bob")) == {"Sword"}
    hall.do("Bob: loot all except armour from Orc")
    assert (set(carried(hall, "Orc")), hall.campaign.individuals["Bob"].money) == ({"Plate"}, 4)


def test_sorts_are_completed(hall):
    assert complete(hall, "Ann: drop all wea")[1] == ["weapons"]
    assert "except" in complete(hall, "Ann: drop all weapons ")[1]


def test_a_correction_takes_whatever_is_then_of_the_sort(hall):
    hall.do("Ann: buy torch")
    bought = hall.head
    hall.do("Ann: give weapons except dagger to Bob", f"amend {bought} to Ann: buy axe")
    assert set(carried(hall, "Bob")) == {"Sword", "Axe"}


def test_a_container_counts_coin_and_what_is_in_its_own_containers(empty):
    pouch = {"name": "Pouch", "lid": "open", "weight": 1}
    sack = {"name": "Sack", "lid": "open", "capacity": 32, "contents": [pouch]}
    person(empty, "Ann", "players", money=1000, inventory=[sack, PLATE | {"count": 2}])
    pound = empty.campaign.rules.money_per_pound
    empty.do("give plate to pouch", f"give {pound} money to sack")
    for words in "plate to pouch", "1 money to pouch", "money to sack", "all armour to sack":
        assert "Sack holds 32 lb and has room for 0" in empty.refused(f"give {words}")


def test_an_overfull_container_can_be_rearranged_and_emptied(empty):
    pouch = {"name": "Pouch", "lid": "open", "contents": [PLATE | {"count": 3}]}
    person(empty, "Ann", "players", inventory=[{"name": "Sack", "lid": "open", "capacity": 5, "contents": [pouch]}])
    empty.do("move all plate from pouch to sack", "take plate from sack", "take armour from sack")
    assert carried(empty, "Ann")["Plate"] == 3


@pytest.mark.parametrize("off", ["unequip plate", "drop plate", "drop all", "sell plate"])
def test_armour_takes_its_time_in_a_fight_alone(hall, off):
    person(hall, "Ann", player=True, inventory=[PLATE | {"weight": 5}])  # too light to slow her
    seat = hall.campaign.seat("Ann")
    hall.do("Ann: equip plate", "Ann: unequip plate")
    assert hall.campaign.seat("Ann") == seat
    person(hall, "Orc", "enemies")
    hall.do("next")
    start = max(hall.campaign.table.clock, hall.campaign.seat("Ann").ready)
    hall.do("Ann: equip plate")
    on = hall.campaign.seat("Ann").ready
    hall.do(f"Ann: {off}")
    assert (on - start, hall.campaign.seat("Ann").ready - on) == (100, 50)  # 5 lb, at 2 s and at 1 s


@pytest.fixture
def cursed(hall):
    record(hall, "magic-items", "Biter", cursed=True)
    person(hall, "Cat", "players", player=True, inventory=[weapon("Sword", 20, magic_item="Biter"), *KIT[1:]])
    return hall


@pytest.mark.parametrize("words", ["drop all weapons", "give everything to Bob", "sell all weapons"])
def test_a_cursed_thing_stays_and_the_rest_of_a_lot_goes(cursed, words):
    assert "Sword: It is cursed" in cursed.do(f"Cat: {words}")
    assert {"Sword", "Dagger"} & set(carried(cursed, "Cat")) == {"Sword"}


@pytest.mark.parametrize("verb", ["drop", "sell"])
def test_a_lot_of_nothing_but_the_cursed_is_refused_unless_overruled(cursed, verb):
    assert "is cursed" in cursed.refused(f"Cat: {verb} all weapons except dagger")
    cursed.do(f"Cat: {verb} all weapons anyway")
    assert not {"Sword", "Dagger"} & set(carried(cursed, "Cat"))
