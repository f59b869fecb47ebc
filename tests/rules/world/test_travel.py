import pytest

from tests.support.land import area, life, person, record, table, way


@pytest.fixture
def land(empty):
    """Hall has the Yard to its north and the Cellar below. The Tower is east of the Yard."""
    area(empty, "Hall", way("north", "Yard"), way("down", "Cellar", time="20s"), description="A long hall.")
    texts = {"description": "Hens scratch here.", "short_description": "The yard.", "notes": "One hen is a witch."}
    area(empty, "Yard", way("e", "Tower", time="4m"), **texts)
    area(empty, "Cellar", individuals=["Rat x2"])
    area(empty, "Tower", way("chute", "Cellar", one_way=True, time="5s"))
    record(empty, "species", "Rat")
    empty.do("enter Hall")
    for name in "Ann", "Bob":
        person(empty, name, "players", player=True)
    return empty


def exits(game):
    return {exit["direction"]: exit["to"] for exit in game.data("exits")["exits"]}


def test_going_takes_the_party_and_spends_the_time_as_one_undo_step(land):
    before = land.files()
    land.do("go n")
    now = table(land)
    assert (now["area"], now["clock"], now["players"]) == ("Yard", 60, ["Ann", "Bob"])
    land.do("undo")
    assert land.files() == before


@pytest.mark.parametrize(("pace", "seconds"), [("careful", 60), ("hurried", 30), ("fleeing", 15)])
def test_haste_saves_time(land, pace, seconds):
    land.do(f"go north {pace}")
    assert table(land)["clock"] == seconds


def test_exits_are_two_way_unless_told(land):
    land.do("go north", "go east")
    assert exits(land) == {"chute": "Cellar", "west": "Yard"}
    land.do("go chute")
    assert exits(land) == {"up": "Hall"}


def test_a_missing_exit_is_refused_with_those_there_are(land):
    assert "north, down" in land.refused("go west")


def test_an_exit_to_nowhere_is_refused(land):
    area(land, "Hall", way("west", "Atlantis"))
    assert "no such area" in land.refused("go west")


def test_the_long_text_comes_first_then_the_short_and_look_repeats_it(land):
    first = land.do("go north")
    assert "Hens scratch here." in first
    assert "Referee: One hen is a witch." in first.splitlines()
    again = land.do("go south", "go north")
    assert "The yard." in again
    assert "Hens" not in again
    assert "Hens scratch here." in land.do("look")


def test_those_who_are_there_are_offered_and_not_seated(land):
    assert land.data("go down")["waiting"] == ["Rat x2"]
    assert table(land)["enemies"] == []
    land.do("seat")
    assert table(land)["enemies"] == ["Rat 1", "Rat 2"]
    assert "Nobody in Cellar" in land.refused("seat")


@pytest.mark.parametrize(
    ("alignment", "command", "side"),
    [(350, "seat", "players"), (349, "seat", "enemies"), (900, "seat Monk to enemies", "enemies")],
)
def test_the_good_join_the_players_unless_the_referee_says(land, alignment, command, side):
    person(land, "Monk", alignment=alignment)
    area(land, "Yard", individuals=["Monk"])
    land.do("go north", command)
    assert "Monk" in table(land)[side]


def test_those_left_behind_stay_wounds_and_all_and_the_dead_are_not_offered(land):
    land.do("go down seat", "damage rat1 3", "damage rat2 99")
    wounded = life(land, "Rat 1")
    assert "A fight is on" in land.refused("go up")
    land.do("go up fleeing")
    assert table(land)["enemies"] == []
    land.do("go down seat")
    assert table(land)["enemies"] == ["Rat 1"]
    assert life(land, "Rat 1") == wounded


def test_the_party_takes_the_dead_whom_it_carries(land):
    land.do("damage Bob 99", "Ann: carry Bob", "go north")
    assert table(land)["players"] == ["Ann", "Bob"]


def test_a_split_party_has_two_areas_and_floors_on_one_clock(land):
    land.do("pay Bob 5", "go north with Bob", "drop money")
    assert table(land)["elsewhere"] == [{"area": "Hall", "names": ["Ann"]}]
    land.do("switch")
    now = table(land)
    assert (now["area"], now["players"], now["clock"]) == ("Hall", ["Ann"], 60)
    assert (land.campaign.areas["Yard"].money, land.campaign.area.money) == (5, 0)
    land.do("go north")
    assert (sorted(table(land)["players"]), table(land)["elsewhere"]) == (["Ann", "Bob"], [])
    assert "all together" in land.refused("switch")


def test_a_fight_waits_for_the_group_that_is_in_it(land):
    land.do("go down with Bob seat", "switch Ann")
    assert not land.campaign.table.here.fighting
    land.do("go down")
    assert land.campaign.table.here.fighting
    assert [sorted(table(land)[side]) for side in ("players", "enemies")] == [["Ann", "Bob"], ["Rat 1", "Rat 2"]]


def test_an_event_breaks_a_journey_and_going_on_costs_only_the_rest(land):
    land.do("event Bell in 25s", "go north")
    assert (table(land)["area"], table(land)["clock"]) == ("Hall", 25)
    land.do("go north")
    assert (table(land)["area"], table(land)["clock"]) == ("Yard", 60)


def test_the_route_is_the_quickest_and_honours_one_way_exits(land):
    assert land.data("route Tower") == {"directions": ["north", "east"], "areas": ["Yard", "Tower"], "time": 300}
    land.do("enter Tower")
    assert land.data("route Yard")["directions"] == ["chute", "up", "north"]  # 85 s against 4 m


def test_the_route_takes_a_secret_door_only_for_want_of_another(land):
    area(land, "Tower", way("hatch", "Hall", secret=True, time="1s"), way("in", "Vault", secret=True))
    area(land, "Vault")
    area(land, "Moon")
    assert land.data("route Vault")["directions"] == ["north", "east", "in"]
    assert "No way leads" in land.refused("route Moon")


def test_digging_makes_the_area_and_both_exits(land):
    land.do("dig sw Root Store", "go southwest")
    assert (table(land)["area"], exits(land)) == ("Root Store", {"northeast": "Hall"})
    land.do("dig trapdoor Cellar one-way", "go trapdoor")
    assert exits(land) == {"up": "Hall"}


def test_digging_over_an_exit_is_refused_at_either_end(land):
    assert "Hall has an exit north already" in land.refused("dig north Attic")
    assert "Tower has an exit west already" in land.refused("dig east Tower")


def test_a_world_can_be_dug_from_nothing(empty):
    empty.do("dig north Cave", "go north", "go south")
    assert table(empty)["area"] == "Open Ground"
