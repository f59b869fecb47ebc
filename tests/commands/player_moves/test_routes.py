"""What a player is shown of a walk or an aim, and that the walk which is played is that one. A stride is 30 ft."""

import random

import pytest
from msgspec.structs import replace

from phantasie_tui.rules.model.grid_picture import cell_name, cell_named, packed
from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.visibility.previews import preview
from tests.players.harness import view
from tests.support.arena import hand, write
from tests.support.grids import at, draw
from tests.support.playing import Player, allow


def ann_in(game, *rows, **area):
    draw(game, *rows, **area)
    game.do("trust Ann", "next")
    return Player(game, "Ann")


def shown(ann, verb, cell=None):
    seen = replace(view(ann.game, "Ann"), play=ann.play)
    return preview(seen, ann.offered(verb)[0], cell and cell_named(cell))


def names(cells):
    return " ".join(map(cell_name, cells))


def test_a_long_walk_shows_where_it_ends_this_turn_and_ends_there(game):
    ann = ann_in(game, "A..........O")
    walk = shown(ann, "walk", "j1")
    assert (names(sorted(walk.within)), names(walk.route.beyond)) == ("b1 c1 d1 e1 f1 g1", "h1 i1 j1")
    assert walk.words == "stops at g1 this turn, after 30 ft"
    ann.send("walk", cell=cell_named("j1"))
    assert at(game, "Ann") == "g1"


def test_a_foe_in_sight_holds_the_line(game):
    ann = ann_in(game, "A......", "...O...")
    assert shown(ann, "walk", "g1").words == "stops at c1 this turn, after 10 ft"


def test_a_short_cut_that_he_has_not_seen_is_neither_shown_nor_taken(game):
    ann = ann_in(game, ".....", ".===.", "A=..O", ".===.", ".....", facing={"Ann": "s"}, seen="")
    assert view(game, "Ann").grid.symbol_at((0, 0)) == ""
    assert all(y >= 2 for _, y in shown(ann, "walk", "e2").route.path)
    ann.send("walk", cell=cell_named("e2"))
    assert at(game, "Ann") == "e4"  # round by the south: 5, 7.5, 5, 5 and 7.5 ft


def test_a_place_with_no_known_way_to_it_is_refused(game):
    ann = ann_in(game, "....", ".=..", "A=.O", facing={"Ann": "se"})
    assert shown(ann, "walk", "c3").words == "you know no way there"
    assert ann.refused("walk", cell=cell_named("c3")) == "You know no way to c3"
    assert ann.refused("fight", "", "Orc") == "You know no way to Orc"


def test_an_unseen_foe_changes_nothing_that_is_shown_and_stops_the_walk(game):
    known = packed(["........", "###.####", "###.####"])
    alone = shown(ann_in(game, "A......O", "###.####", "###.####", seen=known), "walk", "f1")
    ann = ann_in(game, "A..G...O", "###.####", "###.####", seen=known)
    game.do("hide Gnoll")
    assert shown(ann, "walk", "f1") == alone
    ann.send("walk", cell=cell_named("f1"))
    assert at(game, "Ann") == "c1"


def test_a_blow_closes_in_by_the_path_that_is_shown(game):
    ann = ann_in(game, "A...O")
    assert shown(ann, "fight", "e1").words == "15 ft to d1, and then the blow"
    ann.send("fight", "", "Orc")
    assert (at(game, "Ann"), "along d1" in game.recent[-1].command) == ("d1", True)


def test_a_walk_chosen_ahead_keeps_its_path_when_a_better_one_opens(game):
    draw(game, "B.......O", "A.G......", ".........", ".........", ".........")
    game.do("next")
    bob = Player(game, "Bob")
    seen = replace(view(game, "Bob"), play=bob.play)
    end = preview(seen, bob.offered("walk")[0], cell_named("g1")).route.path[-1]
    bob.send("walk", cell=cell_named("g1"))
    game.do("remove Gnoll", "Ann: skip", "next")
    allow(game)
    assert at(game, "Bob") == cell_name(end) != "g1"


def test_a_bow_shows_its_range_as_far_as_he_sees(game):
    hand(game, "Ann", "+Bow", "+Arrow")
    ann = ann_in(game, "A..O#..")
    assert names(sorted(shown(ann, "fight").within)) == "a1 b1 c1 d1"
    assert shown(ann, "fight", "d1").words == f"15 ft, range {game.campaign.rules.grid.bow_range} ft"


def test_a_burst_shows_what_it_covers_and_whom_it_catches(game):
    write(game, "spells", "Zap", shape="burst", size=5, range=20, effect={"life_force": -1})
    game.do("set individual Ann spells Zap", "set individual Ann levels.magic 3")
    ann = ann_in(game, "A..BO...")
    burst = shown(ann, "cast", "e1")
    assert (names(sorted(burst.covered)), burst.words) == ("d1 e1 f1", "catches Bob and Orc; 20 ft, range 20 ft")
    assert shown(ann, "cast", "f1").words == "f1 is out of range (range 20 ft)"


def test_walk_along_stops_short_of_a_wall_and_refuses_to_start_into_one(game):
    draw(game, "A..#.")
    game.do("Ann: walk along e1")
    assert at(game, "Ann") == "c1"
    with pytest.raises(Refusal, match="cannot take a step towards e1"):
        game.do("Ann: walk along e1")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_the_walk_played_is_the_start_of_the_walk_shown(game, seed):
    dice = random.Random(seed)
    cells = dice.choices("......#~=+", k=77) + list("ABOG")
    dice.shuffle(cells)
    ann = ann_in(game, *("".join(cells[n : n + 9]) for n in range(0, 81, 9)))
    seen = view(game, "Ann")
    free = [(x, y) for x in range(9) for y in range(9) if seen.grid.symbol_at((x, y)) == "." == cells[9 * y + x]]
    paths = {goal: shown(ann, "walk", cell_name(goal)).route.path for goal in free}
    assert all(seen.grid.symbol_at(cell) for path in paths.values() for cell in path)
    goal = dice.choice([goal for goal, path in paths.items() if path])
    ann.send("walk", cell=goal)
    assert cell_named(at(game, "Ann")) in (paths[goal][-1:] if len(seen.enemies) == 2 else paths[goal])
