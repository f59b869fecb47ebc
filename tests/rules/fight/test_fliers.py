"""Fliers, those who pass walls, doors that need hands, and monsters with no path. Orc is the odd one throughout."""

import pytest

from phantasie_tui.forecast.one_fight import play
from phantasie_tui.rules import tactics
from phantasie_tui.rules.figures.bodies import body_of
from phantasie_tui.rules.figures.getting_about import those_aloft
from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.ui.screens.table.panes import conditions_of
from phantasie_tui.ui.screens.table.top_line import blow_line
from tests.support.arena import hand, ready, write
from tests.support.grids import at, draw


def orc_is(game, **fields):
    write(game, "species", "Odd", natural_damage=8, **fields)
    write(game, "individuals", "Orc", species="Odd")


def move(game, who):
    return tactics.propose(game.campaign, who)


@pytest.fixture(params=["on a grid", "off one"])
def sky(game, request):
    """Ann faces Orc alone, outdoors, and Orc flies."""
    orc_is(game, flies=True)
    draw(game, "AO..", outdoors=True)
    if request.param == "off one":
        game.do("grid off")
    return game


@pytest.mark.parametrize("blow", ["fight", "grapple", "trip"])
def test_no_blow_reaches_one_who_is_aloft(sky, blow):
    with pytest.raises(Refusal, match="Orc is aloft"):
        sky.do(f"Ann: {blow} Orc")


def test_he_is_within_reach_from_his_own_blow_until_his_next_turn(sky):
    sky.do("set individual Ann adjustments.life_force 900")
    assert "Orc swoops" in sky.do("Orc: fight Ann")
    assert move(sky, "Ann").kind == "fight"
    sky.do("Ann: skip 1m")
    assert those_aloft(sky.campaign) == set()
    sky.do("next")
    assert those_aloft(sky.campaign) == {"Orc"}
    sky.do("undo")
    assert those_aloft(sky.campaign) == set()


def test_a_touch_brings_him_down_and_a_spell_from_afar_does_not(sky):
    write(sky, "spells", "Sting", range=0, effect={"life_force": -1})
    sky.do("Orc: cast Zap on Ann anyway")
    assert those_aloft(sky.campaign) == {"Orc"}
    sky.do("Orc: cast Sting on Ann anyway")
    assert those_aloft(sky.campaign) == set()


def test_one_who_cannot_reach_him_waits_or_shoots(sky):
    assert move(sky, "Ann").kind == "parry"
    hand(sky, "Ann", "Bow", "Arrow x3")
    assert move(sky, "Ann").stance.fighter.body.weapon.name == "Bow"


def test_the_spell_lifts_its_target_to_where_he_can_strike(sky):
    write(sky, "spells", "Fly", duration="1h", flies=True)
    sky.do("Ann: cast Fly on Ann anyway")
    assert those_aloft(sky.campaign) == {"Ann", "Orc"}
    assert move(sky, "Ann").kind == "fight"


@pytest.mark.parametrize("state", ["helpless", "held"])
def test_a_helpless_or_held_flier_is_down(sky, state):
    write(sky, "spells", "Net", duration="1h", **{state: True})
    sky.do("Ann: cast Net on Orc anyway")
    assert move(sky, "Ann").kind == "fight"


def test_the_top_line_and_the_list_show_who_is_aloft(sky):
    ann, orc = body_of(sky.campaign, "Ann"), body_of(sky.campaign, "Orc")
    assert conditions_of(sky.campaign, orc) == "aloft"
    assert "Orc is aloft" in blow_line(sky.campaign, ann, orc)


def test_a_forecast_against_a_flier_comes_to_an_end(sky):
    assert all(play(sky.campaign, number).beaten for number in range(5))


def test_indoors_he_crosses_a_fence_rough_ground_and_a_trap_but_blows_reach_him(game):
    orc_is(game, flies=True)
    draw(game, "A.=~.O", traps=[{"name": "Pit", "at": "e1", "chance": 100, "damage": 5}])
    assert "Pit" not in game.do("Orc: walk to b1")
    assert (at(game, "Orc"), ready(game, "Orc")) == ("b1", 2)  # four cells at half a second
    assert move(game, "Ann").kind == "fight"


def test_he_who_passes_walls_goes_through_more_than_a_stride_of_rock_and_leaves_the_door_shut(game):
    orc_is(game, passes_walls=True)
    draw(game, "A.+#######O")
    game.do("Orc: play")
    assert (at(game, "Orc"), game.campaign.area.grid) == ("b1", "..+#######.\n")


@pytest.mark.parametrize(("traits", "kind"), [([], "parry"), (["hands"], "fight")])
def test_a_door_needs_hands(game, traits, kind):
    orc_is(game, traits=traits, maximum={"intelligence": 30})
    draw(game, "A.+.O")
    assert move(game, "Orc").kind == kind


def test_with_no_path_he_takes_cover_and_the_forecast_sees_the_standoff(game):
    draw(game, "A.=.O", "###.#", "###..")
    game.do("Orc: play")
    assert (at(game, "Orc"), move(game, "Orc").kind) in {("d2", "parry"), ("d3", "parry")}
    ending = play(game.campaign, 0)
    assert (ending.beaten, ending.actions) == (None, 20)  # ten parries each


def test_with_no_path_and_no_cover_he_leaves(game):
    draw(game, "A.=.O", outdoors=True)
    assert move(game, "Orc").kind == "flee"


def test_he_waits_behind_a_friend_who_blocks_the_way(game):
    draw(game, "AGO")
    assert move(game, "Orc").kind == "parry"


def test_a_flier_hovers_over_the_fence_round_one_cell_and_is_moved_off_it_when_he_falls(game):
    orc_is(game, flies=True)
    draw(game, "===..", "=A=.O", "===..")
    assert "Orc misses Ann" in game.do("Orc: play rolls 20")
    assert at(game, "Orc") == "c2"
    assert "Ann misses Orc" in game.do("Ann: fight Orc rolls 20")
    game.do("condition Prone on Orc")
    assert at(game, "Orc") == "d2"


def test_no_touch_from_the_ground_reaches_one_who_is_aloft(sky):
    write(sky, "spells", "Sting", range=0, effect={"life_force": -30})
    write(sky, "individuals", "Ann", species="Human", player=True, abilities=[{"name": "Sting", "spell": "Sting"}])
    assert "Orc is aloft" in sky.refused("Ann: cast Sting on Orc")
    assert move(sky, "Ann").kind == "parry"
    sky.do("Orc: fight Ann rolls 20")
    assert move(sky, "Ann").kind == "power"


def test_a_thief_on_the_ground_does_not_try_to_rob_one_who_is_aloft(sky):
    write(sky, "individuals", "Orc", species="Odd", money=50)
    write(sky, "individuals", "Ann", species="Human", traits=["thief"])
    assert move(sky, "Ann").kind == "parry"
    sky.do("Orc: fight Ann rolls 20")
    assert move(sky, "Ann").kind == "snatch"
