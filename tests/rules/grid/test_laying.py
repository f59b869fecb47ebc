"""Laying and painting grids, and how everyone comes to stand on them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from phantasie_tui.referee import Referee
from phantasie_tui.rules.grid.board import board_of
from phantasie_tui.rules.grid.cells import feet
from phantasie_tui.rules.grid.generators import GENERATORS, exit_cells, generate
from phantasie_tui.rules.model.grid_picture import cell_named
from phantasie_tui.storage.audit import audit
from tests.support.arena import hand, write

HALL = """\
############
#..........#
#..........#
+..........#
#..........#
#..........#
############
"""


def cells(game):
    return {seat.name: seat.at for seat in game.campaign.table.here.seats}


def rows(game, area="Yard"):
    return game.campaign.areas[area].grid.splitlines()


def assert_all_stand_well(game):
    board = board_of(game.campaign)
    assert len(board.who) == len(game.campaign.seats)
    assert all(board.terrain.symbol(cell) in ".~'" for cell in board.who)


def is_connected(floor):
    reached = [min(floor)]
    left = set(floor) - set(reached)
    for x, y in reached:
        beside = left & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
        left -= beside
        reached += beside
    return not left


@pytest.mark.slow
@pytest.mark.parametrize("kind", GENERATORS)
@given(st.integers(5, 30), st.integers(5, 30), st.integers(0, 2**32))
def test_every_generated_grid_is_connected_with_its_exits(kind, width, height, seed):
    plan = generate(kind, width, height, seed)
    exits = [cell for cell in exit_cells(plan, width, height, ["north", "southwest", "east", "down"]) if cell]
    assert len(set(exits)) == len(exits) > 0
    assert is_connected({*plan, *exits})
    assert all(0 <= x < width and 0 <= y < height for x, y in (*plan, *exits))


@pytest.mark.parametrize("kind", GENERATORS)
def test_a_usual_grid_fits_the_screen_stands_everyone_and_takes_one_die_at_most(starter, kind):
    thrown = starter.campaign.table.dice
    data = starter.data(f"grid {kind}")
    assert data["width"] <= 24 and data["height"] <= 16
    assert starter.campaign.table.dice - thrown == (kind in ("cave", "maze"))
    assert_all_stand_well(starter)
    starter.do("undo")
    assert starter.data(f"grid {kind}") == data


@pytest.mark.parametrize("kind", ["open", "room", "corridor", "doorway"])
@pytest.mark.parametrize("apart", [5, 10, 60, 300])
def test_the_front_ranks_stand_as_far_apart_as_was_asked(game, kind, apart):
    assert f"{apart} ft apart" in game.do(f"grid {kind} apart {apart}")
    at = board_of(game.campaign).at
    assert min(feet(at[ours], at[theirs]) for ours in ("Ann", "Bob") for theirs in ("Orc", "Gnoll")) == apart


def test_the_armed_stand_in_front_of_bows_and_casters_and_all_face_the_foe(game):
    hand(game, "Gnoll", "+Bow")
    game.do("grid corridor 15x3 apart 30")
    assert cells(game) == {"Bob": "d2", "Ann": "e2", "Orc": "k2", "Gnoll": "l2"}
    assert board_of(game.campaign).facing == {"Ann": "e", "Bob": "e", "Orc": "w", "Gnoll": "w"}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("grid room 3x4", "has room for 2, and 4 would stand"),
        ("grid open 201x5", "limit is 200x200"),
        ("grid maze 2x2", "at least 5x5"),
        ("grid open 5x5 apart 100", "20 ft apart at most"),
        ("grid room big", "such as 20x12"),
        ("grid rom", "did you mean room?"),
        ("grid off", "no grid"),
        ("paint lava a1", "No terrain"),
        ("paint ? a1", "no symbol"),
        ("paint floor a1 to a201", "limit is 200x200"),
        ("paint floor a0", "from 1"),
    ],
)
def test_bad_input_is_refused_with_its_cause(game, command, cause):
    assert cause in game.refused(command)


def test_a_grid_is_replaced_only_anyway_and_taking_it_up_clears_the_cells(game):
    game.do("grid room 6x4")
    assert game.do("grid").splitlines()[:3] == ["    abcdef", "  1 ######", "  2 #....#"]
    assert "has a grid already" in game.refused("grid cave")
    game.do("grid cave anyway", "grid off")
    assert game.campaign.area.grid == "" and set(cells(game).values()) == {""}


def test_exits_get_cells_on_their_own_sides_wherever_they_are_written(game):
    game.do("join Yard north,Loft,shut", "create area Lane", "join Lane west,Yard", "grid room 9x7")
    assert game.campaign.area.exits[0].at == "e1" and rows(game)[0] == "####+####"
    assert game.campaign.areas["Lane"].exits[0].back_at == "i4" and rows(game)[3] == "#........"


@pytest.fixture
def hall(game):
    """East of the yard, with its door at a4."""
    stations = [{"name": "Goblin", "at": "i2"}, {"name": "Goblin", "at": "i6"}]
    write(game, "individuals", "Chief", species="Goblin", at="k4")
    write(game, "areas", "Hall", grid=HALL, individuals=["Goblin x3", "Chief"], stations=stations)
    write(game, "areas", "Yard", exits=[{"direction": "east", "to": "Hall", "door": "shut", "back_at": "a4"}])
    game.do("remove enemies")
    return game


def test_the_party_stands_by_its_door_and_inhabitants_at_their_cells(hall):
    hall.do("go east seat")
    at = cells(hall)
    assert (at["Chief"], at["Goblin 1"], at["Goblin 2"]) == ("k4", "i2", "i6")
    assert (at["Bob"], at["Ann"]) == ("b4", "c4")
    assert cell_named(at["Goblin 3"])[0] >= 8
    hall.do("go west fleeing")
    assert set(cells(hall).values()) == {""}


def test_one_who_follows_later_comes_in_at_the_door_and_not_beside_his_friend(hall):
    hall.do("go east with Ann")
    hall.write("table.toml", hall.read("table.toml").replace('"b4"', '"j2"'))
    hall.do("switch", "go east")
    assert cells(hall) == {"Ann": "j2", "Bob": "b4"}


def test_a_list_with_nobody_placed_starts_40_feet_from_the_other(hall):
    hall.do("go east with Ann", "add Orc to enemies")
    assert cells(hall) == {"Ann": "b4", "Orc": "j4"}


def test_a_copy_keeps_the_grid_and_stands_its_own_chief_where_the_first_stood(hall):
    hall.do("create area Twin from Hall", "rename species Goblin to Imp", "enter Twin seat")
    assert hall.campaign.area.grid == HALL
    assert (cells(hall)["Chief 1"], cells(hall)["Imp 2"]) == ("k4", "i6")


def test_whoever_is_painted_over_is_moved_and_the_log_says_so(game):
    game.do("grid corridor 15x3 apart 30")
    assert "Ann is moved to f2, since e2 is no floor." in game.do("paint rock e2")


def test_the_revived_gives_way_to_whoever_has_taken_his_cell(game):
    game.do("grid corridor 15x3 apart 30", "damage Ann 99", "paint rock d2")
    assert cells(game)["Bob"] == "e2"
    assert "Ann is moved to f2, since e2 is taken." in game.do("revive Ann")


def test_a_cell_off_the_grid_is_mended_by_the_next_step(game):
    game.do("grid corridor 15x3 apart 30")
    game.write("table.toml", game.read("table.toml").replace('"l2"', '"z9"'))
    assert "Gnoll is moved to n2, since z9 is off the grid." in game.do("next")


def test_painting_draws_lines_and_rectangles_in_any_area_and_grows_the_grid(game):
    game.do("create area Den", "paint floor b2 to e4 filled in Den", "paint % b2 to e4 hollow in Den")
    game.do("paint rough a1 to c3 in Den", "paint \\ f5 in Den")
    assert rows(game, "Den") == ["~#####", "#~%%%#", "#%~.%#", "#%%%%#", "#####\\"]


def test_reset_keeps_what_was_laid_and_painted(game):
    game.do("grid room 8x6", "Ann: drop axe", "paint cover b2", "reset anyway")
    assert rows(game)[1] == "#=.....#"


def test_a_thing_that_is_picked_up_has_no_cell(game):
    write(game, "areas", "Yard", grid=HALL, items=[{"name": "Gem", "count": 2, "at": "c3"}])
    game.do("Ann: take gem")
    assert (game.campaign.individuals["Ann"].inventory[-1].at, game.campaign.area.items[0].at) == ("", "c3")


def test_cells_and_facings_are_read_back_from_the_files(game):
    game.do("grid room")
    with Referee(game.root, use_cache=False) as reopened:
        assert reopened.campaign == game.campaign and reopened.problems == []


def test_the_starters_mage_and_archer_stand_behind_its_warrior(starter):
    starter.do("grid open")
    column = {name: cell[0] for name, cell in board_of(starter.campaign).at.items()}
    assert column["Mirelle"] == column["Tam"] == column["Aldric"] - 1


def test_a_grid_that_is_drawn_by_hand_is_stood_on_before_the_next_command_acts(game):
    write(game, "areas", "Yard", grid=HALL)
    looked = game.do("grid")
    game.do("next")
    assert_all_stand_well(game)
    assert all(f"{name} {cell}" in looked for name, cell in cells(game).items())


def test_a_grid_that_was_made_too_small_by_hand_can_be_taken_up(game):
    write(game, "areas", "Yard", grid="..")
    assert "room for 2" in game.refused("next")
    assert game.do("grid off").startswith("The grid of Yard is taken up.")


@pytest.fixture
def den(game):
    game.do("create individual Hag", "create area Den", "join Yard down: Den")
    things = {"traps": [{"name": "Pit", "at": "b1"}], "items": [{"name": "Pot", "at": "c1"}]}
    write(
        game, "areas", "Den", grid=".....\n", individuals=["Hag"], stations=[{"name": "Goblin", "at": "d1"}], **things
    )
    game.do("set individual Hag at e1", "set area Yard exits.1.back_at a1")
    return game


@pytest.mark.parametrize(
    ("commands", "told"),
    [
        (["grid off in Den", "paint rock a1 in Den"], "Pit has no cell any more, since b1 is off the grid."),
        (["paint rock a1 to e1 in Den"], "The exit up has no cell any more, since a1 is no floor."),
        (["set area Den grid #."], "The exit up is moved to b1, since a1 is no floor."),
        (["set area Den grid ...."], "The place of Hag has no cell any more, since e1 is off the grid."),
        (["set individual Hag at d1"], "The place of Goblin is moved to c1, since d1 is taken."),
        (["paint floor a1", "set area Yard individuals Hag"], "Hag has no cell any more, since e1 is off the grid."),
        (
            ["set area Yard exits.1.door shut", "paint rock a1 in Den", "set area Yard exits.1.door"],
            "The exit up is moved to b1, since a1 is no floor.",
        ),
    ],
)
def test_no_edit_leaves_a_cell_that_the_grid_has_no_place_for(den, commands, told):
    den.do("remove everyone")
    assert told in den.do(*commands)
    assert audit(den.store.folder) == []


def test_a_kept_grid_with_no_floor_can_be_laid_again_while_nobody_is_there(game):
    game.do("remove everyone", "paint rock b1", "grid off", 'grid from "Old grid of Yard"')
    assert rows(game) == ["##"]


def test_a_slip_in_a_file_is_left_for_the_referee_to_mend(den):
    den.write("areas/den.toml", den.read("areas/den.toml").replace('"b1"', '"z9"'))
    den.do("paint rock c1 in Den", "rename area Den to Lair")
    lair = den.campaign.areas["Lair"]
    assert (lair.traps[0].at, lair.items[0].at) == ("z9", "b1")


def test_painting_over_an_exit_a_trap_an_item_or_a_place_moves_it_and_says_so(game):
    game.do("create individual Hag")
    write(
        game,
        "areas",
        "Den",
        grid=".....\n.....\n",
        individuals=["Hag"],
        exits=[{"direction": "north", "to": "Yard", "at": "a1"}],
        traps=[{"name": "Pit", "at": "b1"}],
        items=[{"name": "Pot", "at": "c1"}],
        stations=[{"name": "Hag", "at": "d1"}],
    )
    game.do("set individual Hag at e1")
    told = game.do("paint rock a1 to e1 in Den")
    for what, column in zip(
        ("The exit north", "Pit", "Pot", "The place of Hag", "The place of Hag"), "abcde", strict=True
    ):
        assert f"{what} is moved to {column}2, since {column}1 is no floor." in told
    assert audit(game.store.folder) == []
    game.do("set individual Hag at a2", "grid cave 20x20 in Den anyway")
    assert audit(game.store.folder) == []


def journal(game):
    return game.data("list journal")["names"]


@pytest.mark.parametrize("replacing", ["grid off", "grid corridor anyway"])
def test_a_painted_grid_is_kept_in_the_journal_and_comes_back_with_its_cells(game, replacing):
    game.do("join Yard north,Loft,shut", "grid room 9x7", "paint thin-wall c2 to d2")
    game.do("set area Yard traps.new Pit", "set area Yard traps.1.at b2", "set area Yard stations.new Goblin")
    game.do("set area Yard stations.1.at h6")
    was = game.campaign.area
    assert 'grid from "Old grid of Yard"' in game.do(replacing)
    game.do('grid from "Old grid of Yard" anyway')
    now = game.campaign.area
    assert (now.grid, now.exits, now.traps, now.stations) == (was.grid, was.exits, was.traps, was.stations)
    assert "" not in cells(game).values()


def test_each_old_grid_is_kept_once_and_a_generated_one_not_at_all(game):
    before = journal(game)
    game.do("grid cave", "grid maze anyway", "grid off")
    assert journal(game) == before
    game.do("grid room", "paint rough c3", "grid room anyway", "paint rough d4", "grid off")
    game.do('grid from "Old grid of Yard"', "grid off")
    assert set(journal(game)) - set(before) == {"Old grid of Yard", "Old grid of Yard 2"}
    game.do("note No picture")
    assert "has no picture" in game.refused("grid from Notes")
