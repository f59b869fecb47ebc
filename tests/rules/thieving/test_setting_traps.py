from tests.support.land import area, carried, life, person, record, way

JAWS = {"name": "Jaws", "damage": 6}
KIT = {"name": "Jaws", "traps": [JAWS | {"state": "disarmed"}]}


def hall(game, inventory=(KIT,), **fields):
    """Ann is a thief of level 2, so her checks need 70 - 40 + 10 = 40. Everybody has 35 life force."""
    area(game, "Hall", way("north", "Yard"), **fields)
    area(game, "Yard")
    game.do("enter Hall")
    person(game, "Ann", "players", player=True, levels={"thieving": 2}, inventory=list(inventory))
    person(game, "Cob")
    person(game, "Dob")


def states(game):
    return [trap.state for trap in game.campaign.areas["Hall"].traps]


def test_a_set_trap_is_risked_by_each_foe_who_walks_in_until_it_springs(empty):
    hall(empty)
    empty.do("thief set-trap rolls 40")
    assert carried(empty, "Ann") == {}
    empty.do("add Cob to enemies rolls 76", "wait 10s", "add Dob to enemies rolls 75")
    assert (life(empty, "Cob"), life(empty, "Dob"), states(empty)) == (35, 29, ["sprung"])


def test_the_party_never_springs_its_own(empty):
    hall(empty, [KIT | {"traps": [JAWS | {"chance": 100}]}])
    empty.do("thief set-trap Jaws rolls 1", "go north hurried", "go south hurried")
    assert (life(empty, "Ann"), states(empty)) == (35, ["found"])


def test_a_miss_keeps_the_trap_and_a_bad_slip_springs_it_on_the_thief(empty):
    hall(empty)
    empty.do("thief set-trap rolls 60")
    assert (carried(empty, "Ann"), states(empty)) == ({"Jaws": 1}, [])
    empty.do("thief set-trap rolls 61")
    assert (carried(empty, "Ann"), life(empty, "Ann")) == ({}, 29)


def test_a_trap_that_is_taken_up_can_be_set_elsewhere_and_a_reset_brings_it_back(empty):
    hall(empty, [], traps=[JAWS | {"state": "found", "difficulty": 10}])
    empty.do("thief take-trap rolls 31")
    assert states(empty) == ["found"]
    empty.do("thief take-trap rolls 30")
    assert (carried(empty, "Ann"), states(empty)) == ({"Jaws": 1}, [])
    empty.do("go north", "thief set-trap rolls 1", "add Cob to enemies rolls 1", "reset Hall")
    assert (life(empty, "Cob"), states(empty)) == (29, ["found"])


def test_the_party_takes_up_its_own_with_no_check(empty):
    hall(empty)
    empty.do("thief set-trap rolls 1")
    assert "tries" not in empty.do("thief take-trap")
    assert carried(empty, "Ann") == {"Jaws": 1}


def test_a_pit_stays_where_it_is_and_a_plain_thing_is_no_trap(empty):
    hall(empty, [{"name": "Rope"}], traps=[{"name": "Pit", "fall": 10, "state": "disarmed"}])
    assert "nobody can carry off" in empty.refused("thief take-trap Pit")
    assert "Rope is no trap" in empty.refused("thief set-trap Rope")


def test_on_a_grid_a_foe_does_not_know_of_it_and_steps_on_it(empty):
    hall(empty, grid="#######\n#.....#\n#.....#\n#######\n")
    empty.do("place Ann at b2")
    assert "not beside" in empty.refused("thief set-trap at e2")
    empty.do("thief set-trap at c2 rolls 1", "add Cob to enemies", "place Cob at d2", "place Ann at f3")
    assert states(empty) == ["found"]
    empty.do("Cob: walk to b2 rolls 75")
    assert life(empty, "Cob") == 29


def test_the_store_sells_a_trap_that_works(starter):
    starter.do("Tam: buy Bear Trap anyway", "Tam: thief set-trap rolls 1")
    assert "Bear Trap" in [trap.name for trap in starter.campaign.area.traps if trap.ours]


def test_a_flier_comes_in_over_it(empty):
    hall(empty, [KIT | {"traps": [JAWS | {"chance": 100}]}])
    record(empty, "species", "Bat", flies=True)
    empty.do("thief set-trap rolls 1", "add Bat x1 to enemies")
    assert states(empty) == ["found"]


def test_a_pursuer_runs_into_it(empty):
    hall(empty, [KIT | {"traps": [JAWS | {"chance": 100}]}])
    record(empty, "species", "Hound", attitude="hostile", speed=200, maximum={"agility": 200})
    empty.do("thief set-trap rolls 1", "go north", "add Hound x1 to enemies")
    assert "springs Jaws" in empty.do("go south fleeing")


BOX = {"name": "Box", "lid": "shut"}


def test_a_trap_on_a_container_catches_a_foe_who_opens_it_and_not_the_party(empty):
    hall(empty, items=[BOX])
    assert "sets Jaws on Box" in empty.do("thief set-trap on Box rolls 40")
    empty.do("Ann: open Box", "Ann: shut Box", "add Cob to enemies")
    assert (life(empty, "Ann"), life(empty, "Cob"), states(empty)) == (35, 35, [])
    empty.do("Cob: open Box")
    assert life(empty, "Cob") == 35 - 6


def test_a_trap_goes_on_the_container_named_though_it_is_carried_behind_the_trap(empty):
    hall(empty, [KIT, BOX, BOX | {"name": "Urn"}])
    empty.do("thief set-trap Jaws on Box rolls 40")
    assert {item.name: len(item.traps) for item in empty.campaign.individuals["Ann"].inventory} == {"Box": 1, "Urn": 0}


def test_a_trap_on_a_door_catches_a_pursuer_and_only_through_that_door(empty):
    hall(empty, [KIT | {"traps": [JAWS | {"chance": 100}]}])
    assert "no door" in empty.refused("thief set-trap on north")
    area(empty, "Hall", way("north", "Yard", door="open"), way("east", "Den"))
    area(empty, "Den")
    person(empty, "Cob", traits=["aggressive"])
    empty.do("thief set-trap on north rolls 40", "add Cob to enemies", "go east fleeing")
    assert (empty.data("table")["enemies"], life(empty, "Cob")) == (["Cob"], 35)
    empty.do("undo", "go north fleeing")
    assert (life(empty, "Ann"), life(empty, "Cob")) == (35, 35 - 6)


def test_a_trap_on_the_only_door_is_risked_by_whoever_comes(empty):
    hall(empty)
    area(empty, "Hall", way("north", "Yard", door="shut"))
    empty.do("thief set-trap on north rolls 40", "add Cob to enemies rolls 75")
    assert life(empty, "Cob") == 35 - 6
