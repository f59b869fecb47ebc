"""Fliers and the handless on the move, and where fliers come from."""

import pytest

from phantasie_tui.commands.language.builder import command
from tests.support.arena import write


@pytest.fixture
def alone(game):
    game.do("remove Orc", "remove Gnoll", "remove Bob")
    return game


def ann_is(game, **fields):
    write(game, "species", "Odd", **fields)
    write(game, "individuals", "Ann", species="Odd", player=True)


@pytest.mark.parametrize(("flies", "door", "wounds"), [(False, "", 5), (True, "", 0), (True, "open", 5)])
def test_a_flier_passes_over_the_traps_of_a_way_but_not_those_of_a_door(alone, flies, door, wounds):
    ann_is(alone, flies=flies)
    write(alone, "areas", "Den")
    trap = {"name": "Spikes", "chance": 100, "damage": 5}
    write(alone, "areas", "Hall", exits=[{"direction": "north", "to": "Den", "door": door, "traps": [trap]}])
    alone.do("enter Hall", "go north")
    assert alone.campaign.individuals["Ann"].wounds == wounds


@pytest.mark.parametrize("attempt", ["go north", "Ann: open north"])
def test_a_shut_door_stops_one_with_no_hands_until_a_friend_comes(alone, attempt):
    ann_is(alone, traits=["no hands"])
    write(alone, "areas", "Den")
    write(alone, "areas", "Hall", exits=[{"direction": "north", "to": "Den", "door": "shut"}])
    alone.do("enter Hall")
    assert "Ann has no hands" in alone.refused(attempt)
    alone.do("add Bob to players", "go north")
    assert alone.campaign.area.name == "Den"


@pytest.mark.parametrize(("speed", "flies"), [("10 ft., fly 60 ft.", True), ("30 ft.", False)])
def test_an_imported_monster_flies_if_its_speed_says_so(empty, speed, flies):
    block = (
        f"Snark\nMedium beast, unaligned\nArmor Class 12\nHit Points 11 (2d8 + 2)\nSpeed {speed}\n"
        "STR DEX CON INT WIS CHA\n12 (+1) 14 (+2) 12 (+1) 3 (-4) 12 (+1) 6 (-2)\nChallenge 1/4 (50 XP)\nActions\n"
        "Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage.\n"
    )
    empty.do(f"{command('import pasted {}', block)} tune off")
    assert empty.campaign.species["Snark"].flies is flies
