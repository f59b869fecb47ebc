"""Spells that move their targets."""

import pytest

from phantasie_tui.commands.player_moves.resolving import resolve
from phantasie_tui.players.net.wire import Intent
from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.visibility.viewpoint import viewpoint_of
from tests.rules.magic.test_blasts import lay
from tests.support.arena import timers, write
from tests.support.grids import draw


def teach(game, who="Bob", **more):
    write(game, "spells", "Hop", moves="cell", range=30)
    write(game, "spells", "Home", moves="place", targets=2)
    write(game, "spells", "Begone", moves="place", check="agility")
    write(game, "areas", "Inn", visited=True)
    write(game, "areas", "Vault")
    known = ["Hop", "Home", "Begone"]
    write(game, "individuals", who, species="Human", player=who == "Bob", levels={"magic": 9}, spells=known, **more)


def test_a_hop_goes_to_a_cell_in_range_and_breaks_a_hold(game):
    lay(game, Gnoll="b1")
    teach(game)
    game.do("condition held on Bob")
    assert "reaches 30 ft" in game.refused("Bob: cast Hop to h1")
    game.do("Bob: cast Hop to g1")
    assert (game.campaign.seat("Bob").at, timers(game)) == ("g1", [])


def test_a_taken_cell_gives_the_nearest_free_one(game):
    lay(game, Gnoll="d1")
    teach(game)
    game.do("Bob: cast Hop to d1")
    assert game.campaign.seat("Bob").at == "c1"


def test_the_party_goes_to_a_known_place_and_leaves_its_foes(game):
    teach(game)
    assert "never been to Vault" in game.refused("Bob: cast Home to Vault")
    assert "Say where" in game.refused("Bob: cast Home")
    game.do("Bob: cast Home on Ann, Bob to Inn")
    assert (game.campaign.area.name, [seat.name for seat in game.campaign.table.here.seats]) == ("Inn", ["Ann", "Bob"])
    assert game.campaign.areas["Yard"].individuals == ("Orc", "Gnoll")


def test_one_who_goes_alone_splits_the_party(game):
    teach(game)
    game.do("Bob: cast Home to Inn")
    assert [(group.area, len(group.seats)) for group in game.campaign.groups] == [("Inn", 1), ("Yard", 3)]


def test_only_a_foe_who_fails_his_check_is_sent_off(game):
    teach(game)
    game.do("Bob: cast Begone on Orc, Gnoll to Inn rolls 70 71")
    assert (game.campaign.area.name, game.campaign.areas["Inn"].individuals) == ("Yard", ("Gnoll",))


def test_a_beaten_monster_escapes_by_it_though_he_is_held(game):
    teach(game, "Gnoll", wounds=30)
    game.do("condition held on Gnoll", "Gnoll: play")
    assert not game.campaign.seat("Gnoll")


def test_a_player_picks_a_cell_or_a_place_that_he_knows(game):
    lay(game, Gnoll="p7")
    teach(game)
    me = viewpoint_of(game.campaign, "Bob")
    with pytest.raises(Refusal, match=r"no such place: choose from Inn$"):
        resolve(me, Intent("cast", "Home", place="Vault"))
    game.do(str(resolve(me, resolve(me, Intent("cast", "Hop", cell=(2, 2))).intent).command))
    assert game.campaign.seat("Bob").at == "c3"
    game.do(str(resolve(me, resolve(me, Intent("cast", "Home", place="in")).intent).command))
    assert game.campaign.area.name == "Inn"


@pytest.mark.parametrize(("flies", "wounds"), [(False, 5), (True, 0)])
def test_landing_on_a_cell_springs_its_trap_unless_he_flies(game, flies, wounds):
    teach(game)
    draw(game, "B....", traps=[{"name": "Pit", "at": "d1", "chance": 100, "damage": 5}])
    game.do(f"set species Human flies {'yes' if flies else 'no'}", "Bob: cast Hop to d1")
    assert game.campaign.individuals["Bob"].wounds == wounds


def test_landing_in_a_place_springs_its_trap(game):
    teach(game)
    write(game, "areas", "Inn", visited=True, traps=[{"name": "Pit", "chance": 100, "damage": 5}])
    game.do("Bob: cast Home on Bob to Inn")
    assert game.campaign.individuals["Bob"].wounds == 5
