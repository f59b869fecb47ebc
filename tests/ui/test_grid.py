"""The battle grid by keys. The figures are worked by hand from the arena's round numbers."""

import pytest

from phantasie_tui.rules.model.grid_picture import cell_named
from tests.support.arena import arena, hand, write
from tests.ui.seat import Seat
from tests.ui.test_hard_use import assert_whole

YARD = "\n".join(["#" * 20, *["#" + "." * 18 + "#"] * 7, "#" * 20])
BLAST = {"shape": "burst", "size": 5, "range": 40, "effect": {"life_force": -10}}


@pytest.fixture
def game(empty):
    """Ann is up at c5, with Bob behind her. Orc is 20 ft off, and Gnoll 65."""
    arena(empty)
    write(empty, "areas", "Yard", grid=YARD)
    write(empty, "spells", "Fireball", **BLAST)
    empty.do("place Ann at s2", "place Bob at s3", "place Orc at s4", "place Gnoll at s5")
    empty.do("place Ann at c5", "place Bob at b5", "place Orc at g5", "place Gnoll at p5")
    empty.do("Ann: face e", "Bob: face e", "Orc: face w", "Gnoll: face w", "next")
    return empty


@pytest.fixture
def grid(game):
    seat = Seat(game)
    seat.press("B")
    return seat


def at(seat, name):
    return seat.game.campaign.seat(name).at


def row(seat, number):
    """The cells of one row of the grid, from column a."""
    return seat.lines[2 + number][3:43]


@pytest.mark.parametrize(
    ("keys", "kind"),
    [("Bo", "open"), ("Br", "room"), ("Bco", "corridor"), ("Bd", "doorway"), ("Bca", "cave"), ("Bm", "maze")],
)
def test_at_most_three_keys_lay_a_grid_and_stand_both_sides(seat, keys, kind):
    seat.press(keys)
    assert (seat.last_command, seat.screen.name) == (f"grid {kind}", "grid")
    assert len(set(seat.game.data("table")["positions"].values())) == 8
    assert all(word in seat.text for word in ("Timekeeper", "has a grid", "A Aldric", "3 Goblin 3"))


def test_undoing_the_grid_or_taking_it_up_leads_back_to_the_table(seat):
    seat.press("Brz")
    assert seat.screen.name == "table"
    seat.press("BrU")
    assert (seat.screen.name, seat.game.campaign.area.grid) == ("table", "")


def test_b_and_esc_go_back_to_the_table(grid):
    grid.press("B")
    assert grid.screen.name == "table"
    grid.press("Bk<escape>")
    assert (grid.screen.name, grid.screen.cursor) == ("grid", (6, 4))
    grid.press("<escape>")
    assert grid.screen.name == "table"


def test_the_top_line_says_whether_f_strikes_closes_or_only_walks(grid):
    # Strikeroll 20 against maneuverability 14 needs 6 or less.
    assert "at Orc. Closes 15 ft. Hits 30%" in grid.top
    assert row(grid, 5).startswith("██B→A→::::::←o")
    assert "at Gnoll. Only walks " in grid.type("\t").splitlines()[0]
    assert "Hits" not in grid.top
    grid.press(":place Orc at d5\n<escape>")
    assert "at Orc. Hits 30%" in grid.top


def test_the_odds_of_closing_are_those_where_he_will_stand(grid):
    grid.press(":Orc: face e\n")
    assert "Closes 15 ft. Hits 40%" in grid.top  # 2 more from behind


def test_f_closes_and_strikes_the_foe_under_the_cursor(grid):
    grid.press(":place Gnoll at c8\n/gnoll\nf")
    assert (grid.last_command, at(grid, "Ann")) == ('"Ann": fight "Gnoll"', "c7")


def test_a_monsters_proposed_walk_says_where_it_ends(grid):
    grid.press(":Ann: skip 1m\n:Bob: skip 1m\n:Orc: skip 1m\n ")
    assert "y for Gnoll: walk to j5, for Ann." in grid.top


def test_a_monsters_proposed_blast_is_lit(grid):
    write(grid.game, "spells", "Fireball", **BLAST | {"effect": {"life_force": -30}})
    grid.game.do("set individual Orc spells Fireball", "set individual Orc levels.magic 9")
    grid.press(":Ann: skip 1m\n:Bob: skip 1m\n ")
    assert "y for Orc: Fireball at " in grid.top
    assert "::" in row(grid, 4)


def test_an_archer_with_no_shot_walks_to_get_one(grid):
    hand(grid.game, "Ann", "Arrow x5", "+Bow")
    assert "Has no shot, so walks" in grid.type(":paint rock e5\n").splitlines()[0]
    grid.press("f")
    assert grid.game.data("Ann: distance Orc")["in_sight"]


def test_every_change_of_a_moving_blast_is_painted(grid):
    grid.press(':rename individual Orc to "龍龍"\n:attacker Bob\ncfireb\n')
    for key in "hhhkkllljjj/\n":
        grid.press(key)
        assert_whole(grid)


def test_a_shot_lights_its_flight_and_counts_the_range(grid):
    hand(grid.game, "Ann", "Arrow x5", "+Bow")
    grid.press(":place Orc at g2\n/gnoll\n")
    assert "at Gnoll. Hits 25%" in grid.top  # 65 ft is over a third of 180
    assert row(grid, 5)[6:30] == ":" * 24


def test_tab_goes_through_the_foes_from_the_nearest(grid):
    grid.press(":defender Gnoll\n")
    assert grid.screen.cursor == (15, 4)
    visited = []
    for key in "\t", "\t", "\t", "<shift+tab>":
        grid.press(key)
        visited.append(grid.screen.entry.name)
    assert visited == ["Orc", "Gnoll", "Orc", "Gnoll"]


def test_a_walk_is_lit_and_priced_before_enter_takes_it(grid):
    grid.press("hhhhkkk")
    assert "Enter: Ann walks to c2, 15 ft in 1.5s." in grid.top
    assert [row(grid, n)[4:6] for n in (2, 3, 4)] == ["[]", "::", "::"]
    grid.press("\n")
    assert at(grid, "Ann") == "c2"
    assert grid.screen.entry.name == "Orc"


def test_a_walk_too_long_says_where_it_ends(grid):
    grid.press(":place Ann at c2\n/s2\n")
    assert "Ann gets only as far as i2, 30 ft in 3s." in grid.top


def test_he_can_walk_keeping_his_facing_walk_away_and_turn(grid):
    grid.press("K/c3\n\n")
    assert (at(grid, "Ann"), grid.game.campaign.seat("Ann").facing) == ("c3", "e")
    assert "Ann turns to face sw" in grid.type("Vjh")
    grid.press("\n")
    assert grid.game.campaign.seat("Ann").facing == "sw"
    grid.press(":place Ann at e5\n<")
    assert grid.last_command == '"Ann": walk away'


def test_placing_says_why_not_and_waits_for_a_better_cell(grid):
    assert "c5 is taken by Ann" in grid.type("@hhhh").splitlines()[0]
    grid.press("\n")
    assert at(grid, "Orc") == "g5"
    grid.press("j\n")
    assert at(grid, "Orc") == "c6"


def test_a_shaped_spell_is_aimed_from_the_table_and_ends_there(game):
    game.do("attacker Bob", "place Ann at f5")
    seat = Seat(game)
    seat.press("cfireb\n")
    assert seat.screen.name == "grid"
    assert "Catches 1 friend (Ann) and 1 foe (Orc)." in seat.top
    assert "Catches 1 foe (Orc)." in seat.type("l")
    assert row(seat, 4)[12:18] == "· ::· "
    assert "Fireball reaches 40 ft, and p5 is 70 ft away." in seat.type("\t\t")
    seat.press("/h5\n\n")
    assert seat.screen.name == "table"
    assert [seat.body(name).life_force for name in ("Ann", "Orc")] == [35, 25]


def test_an_items_spell_is_aimed_too_and_a_refusal_can_be_overruled(grid):
    grid.game.do('set individual Ann inventory.new "Flame Sword"', 'Ann: equip "Flame Sword"')
    assert "! does it anyway" in grid.type("u\n\t\n")
    grid.press("!")
    assert (grid.screen.name, grid.session.aim, grid.body("Gnoll").life_force) == ("grid", None, 25)


def test_the_cast_key_asks_where_a_spell_is_to_move_him(grid):
    write(grid.game, "spells", "Hop", moves="cell")
    write(grid.game, "spells", "Home", moves="place")
    write(grid.game, "areas", "Inn", visited=True)
    grid.game.do("set individual Bob spells Hop, Home")
    assert "Hop lands at b3." in grid.type(":attacker Bob\nchop\nbob\nkk")
    grid.press("\n")
    assert grid.game.campaign.seat("Bob").at == "b3"
    grid.press(":attacker Bob\nchome\nbob\n\n")
    assert grid.game.campaign.area.name == "Inn"


def test_esc_gives_up_an_aim_and_so_does_another_screen(game):
    seat, steps = Seat(game), len(game.recent)
    seat.press("><escape>")
    assert seat.screen.name == "table"
    seat.press(">21B")
    assert (seat.session.aim, len(game.recent)) == (None, steps)


def test_the_list_of_targets_gives_each_ones_distance(game):
    game.do("attacker Bob")
    text = Seat(game).type("czap\n")
    assert "25 ft, 35/35" in text
    assert "70 ft, out of range or sight" in text


def test_a_spell_with_no_shape_offers_whoever_has_the_cursor_first(grid):
    grid.press(":place Gnoll at h7\n:attacker Bob\n\tczap\n\n")
    assert grid.last_command == '"Bob": cast "Zap" on "Gnoll"'


@pytest.mark.parametrize(("typing", "cell"), [("gnoll", "p5"), ("f3", "f3"), ("Orc", "g5")])
def test_letters_typed_during_an_aim_find_a_name_or_a_cell(grid, typing, cell):
    steps = len(grid.game.steps())
    grid.press(f"V{typing}\n")
    assert (len(grid.game.steps()), grid.session.aim.title, grid.screen.cursor) == (steps, "Face", cell_named(cell))


def test_the_letters_that_move_the_cursor_do_so_during_an_aim(grid):
    grid.press("@lj\n")
    assert at(grid, "Orc") == "h6"


def test_a_condition_keeps_its_room_beside_the_distance(game):
    game.do('rename individual Orc to "Orcish Chief"', "condition Prone on Gnoll")
    assert "65 ft prone" in Seat(game).lines[3]


def test_the_tables_other_keys_go_by_the_cell_under_the_cursor(grid):
    grid.press("\td4\n")
    assert grid.body("Gnoll").life_force == 31
    assert "Put the cursor on someone first" in grid.type("kd")
    grid.press("/bob\n\n")
    assert grid.last_command == 'attacker "Bob"'


def test_the_lists_show_each_foes_distance_and_a_large_table_the_grid(game):
    small, large = Seat(game), Seat(game, size=(120, 40))
    assert "20 ft" in small.lines[2]
    assert "65 ft" in small.lines[3]
    assert "B→A→" in large.text
    assert "B→A→" not in small.text
    large.press("U")
    assert " ft" not in "".join(large.lines[1:10])
    assert_whole(large)


def test_help_lists_the_grids_keys_only_where_there_is_one(seat):
    seat.press("??")
    assert "With a battle grid" not in seat.screen.page.lines
    seat.press("<escape>Br??")
    assert "With a battle grid" in seat.screen.page.lines


@pytest.mark.parametrize("key", "><KV@U")
def test_its_keys_say_so_where_there_is_no_grid(seat, key):
    assert "has no grid" in seat.type(key)
    assert (seat.screen.name, seat.game.recent) == ("table", [])


def test_a_grid_that_is_edited_away_during_an_aim_breaks_nothing(grid):
    grid.press(">")
    write(grid.game, "areas", "Yard")
    grid.reload()
    assert "There is no grid here" in grid.text
    grid.press("k\t\nf/<escape><escape>")
    assert grid.screen.name == "table"


def test_a_users_own_binding_wins_a_clash_with_a_usual_key(starter):
    seat = Seat(starter, {"keys": {"parry": "B", "skip": "V"}})
    assert 'config.toml: "B" is the key of both parry and grid; parry has it, so give grid another' in (
        seat.session.config.faults
    )
    seat.press("B<ctrl+p>battle grid\nrV")
    assert [step.verb for step in starter.recent] == ["parry", "grid", "skip"]


def test_a_long_name_gives_way_to_the_distance(game):
    game.do("set individual Gnoll alias a most peculiar hooded figure")
    assert "35/35 65 ft" in Seat(game).lines[3]
