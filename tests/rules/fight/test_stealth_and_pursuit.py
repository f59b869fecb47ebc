import pytest

from phantasie_tui.rules.figures.bodies import body_of
from phantasie_tui.rules.people.attitudes import hostile
from phantasie_tui.rules.tactics.choosing import propose
from phantasie_tui.ui.screens.table.top_line import proposal
from tests.support.arena import numbers, timers, write
from tests.support.grids import draw


@pytest.fixture(autouse=True)
def newest(game):
    game.do("rule edition 3")


def trait(game, who, name):
    game.do(f"set individual {who} traits.new {name}")


def reseat(game, who, side):
    game.do(f"remove {who}", f"add {who} to {side}")


def test_one_who_has_acted_sees_a_sneak_coming_and_throws_no_check(game):
    game.do("Orc: skip")
    told = game.do("Ann: sneak Orc rolls 7")
    assert "Orc is on guard" in told and "with a 7, needing 6" in told  # 20 - 14


@pytest.mark.parametrize(
    ("before", "word"),
    [
        (["surprise Orc"], ""),
        (["Orc: skip"], "anyway"),
        (["Orc: skip", "hide Ann"], ""),
        (["Orc: skip", "condition blind on Orc"], ""),
        (["Orc: skip", "rule edition 2"], ""),
        (["Orc: skip", "withdraw", "seat Orc to enemies"], ""),
    ],
)
def test_the_unaware_still_have_only_their_check(game, before, word):
    game.do(*before)
    assert "needing 17" in game.do(f"Ann: sneak Orc {word} rolls 71 3 20")  # 20 - 3


def test_hiding_is_no_help_against_one_who_sees_the_invisible(game):
    trait(game, "Orc", "sees invisible")
    game.do("Orc: skip", "hide Ann")
    assert "on guard" in game.do("Ann: sneak Orc rolls 20")


@pytest.mark.parametrize(("facing", "is_seen"), [("west", True), ("east", False)])
def test_a_wary_foe_can_be_taken_from_behind(game, facing, is_seen):
    draw(game, ".AO.")
    game.do("Orc: skip", f"Orc: face {facing}")
    assert ("on guard" in game.do("Ann: sneak Orc")) == is_seen


def test_a_hidden_monster_sneaks_and_his_move_can_be_corrected(game):
    game.do("hide Orc")
    assert "Ann does not notice Orc" in game.do("Orc: play rolls 71 3 20")
    assert "notice" not in game.do("Orc: play rolls 20")
    game.do(f"void {len(game.steps())}")
    assert not game.campaign.individuals["Orc"].hidden


def test_hiding_seats_an_enemy_hidden_and_is_worth_two_thieving_levels(game):
    trait(game, "Orc", "hiding")
    reseat(game, "Orc", "enemies")
    assert game.campaign.individuals["Orc"].hidden
    assert "does not notice" in game.do("Orc: sneak Ann rolls 61")  # 70 - 2 x 5
    game.do("undo")
    assert "Ann notices" in game.do("Orc: sneak Ann rolls 60")


def test_the_invisible_are_hard_to_hit_except_for_one_who_sees_them(game):
    trait(game, "Orc", "invisible")
    trait(game, "Bob", "sees invisible")
    reseat(game, "Orc", "enemies")
    assert timers(game) == [("Invisibility", ["Orc"])]
    assert [game.data(f"{who}: odds Orc")["need"] for who in ("Ann", "Bob")] == [6 - 5, 6]
    game.do("Orc: fight Ann rolls 20")
    assert timers(game) == []


@pytest.mark.parametrize(("own", "die", "poisoned"), [([], 1, True), ([], 20, False), (["Poison"], 1, False)])
def test_a_poisonous_wound_poisons_unless_he_has_a_poison_of_his_own(game, own, die, poisoned):
    write(game, "spells", "Poison", duration="30s", life=-2, every="10s", sphere="poison")
    write(game, "individuals", "Orc", species="Human", traits=["poison"], spells=own)
    game.do(f"Orc: fight Ann rolls {die}" + " 4 1 20" * (die == 1))
    assert (("Poison", ["Ann"]) in timers(game)) == poisoned


def test_the_blind_have_the_conditions_numbers_once_and_darkness_adds_nothing(game):
    trait(game, "Gnoll", "blind")
    assert numbers(game, "Gnoll")[:2] == (20 - 5, 14 - 2)
    game.do("condition blind on Gnoll", "set area Yard dark yes")
    assert numbers(game, "Gnoll")[:2] == (15, 12)


def test_a_friend_of_thieves_leaves_them_till_last_and_greets_their_party(game):
    write(game, "species", "Fence", alignment=-500, traits=["friendly to thieves"])
    write(game, "areas", "Yard", individuals=["Fence x1"])
    trait(game, "Orc", "friendly to thieves")
    assert (propose(game.campaign, "Orc").targets, hostile(game.campaign)) == (("Ann",), ["Fence x1"])
    game.do("set individual Ann levels.thieving 1")
    assert (propose(game.campaign, "Orc").targets, hostile(game.campaign)) == (("Bob",), [])


def chase(game, speed, traits=(), **exit):
    write(game, "species", "Hound", speed=speed, traits=list(traits), height=80)
    write(game, "individuals", "Orc", species="Hound")
    write(game, "areas", "Cellar")
    write(game, "areas", "Hall", exits=[{"direction": "down", "to": "Cellar"}])
    write(game, "areas", "Yard", exits=[{"direction": "east", "to": "Hall", **exit}])


@pytest.mark.parametrize(
    ("speed", "traits", "exit", "before", "follows"),
    [
        (150, [], {}, [], True),
        (100, [], {}, [], False),
        (100, ["aggressive"], {}, [], True),
        (85, ["aggressive"], {}, [], False),
        (85, [], {}, ["condition slowed on Bob"], True),
        (150, [], {"time": "40m"}, [], True),  # a quarter of it is 600 seconds
        (150, [], {"time": "41m"}, [], False),
        (150, [], {"max_height": 75}, [], False),
        (150, [], {}, ["damage Orc 27"], False),  # 8 of 35 is under a quarter
        (150, [], {}, ["condition held on Orc"], False),
        (150, [], {}, ["rule edition 2"], False),
    ],
)
def test_the_fast_and_the_aggressive_pursue(game, speed, traits, exit, before, follows):
    chase(game, speed, traits, **exit)
    told = game.do(*before, "go east fleeing")
    assert (bool(game.campaign.seat("Orc")), game.campaign.table.here.fighting) == (follows, follows)
    assert ("In pursuit: Orc" in told, "Orc" not in game.campaign.areas["Yard"].individuals) == (follows, follows)


def test_pursuit_ends_after_one_exit(game):
    chase(game, 150)
    game.do("go east fleeing", "go down fleeing")
    assert (game.campaign.seat("Orc"), game.campaign.areas["Hall"].individuals) == (None, ("Orc",))


def test_nobody_pursues_while_one_of_the_party_stays(game):
    chase(game, 150)
    game.do("go east fleeing with Ann")
    assert game.campaign.seat("Orc") is None


def test_pursuers_are_stood_on_the_next_grid(game):
    chase(game, 150)
    write(game, "areas", "Hall", grid="......\n......\n......")
    game.do("go east fleeing")
    assert len({game.campaign.seat(who).at for who in ("Ann", "Bob", "Orc")} - {""}) == 3


def test_the_top_line_says_that_a_hidden_monster_would_sneak(game):
    game.do("hide Orc")
    orc, ann = (body_of(game.campaign, who) for who in ("Orc", "Ann"))
    assert proposal(game.campaign, orc, ann) == "sneak up on Ann"
