"""One run through small adventures. Each is played by commands too, and must end the same."""

import pytest

from phantasie_tui.playtest import moves
from phantasie_tui.playtest.expedition import Expedition
from phantasie_tui.playtest.one_run import explore, play_through
from phantasie_tui.playtest.policy import Policy
from phantasie_tui.rules.model.refusal import Refusal
from tests.playtest.by_commands import maker
from tests.support.land import area, person, record, way, weapon

NEVER = 200  # a difficulty that no throw beats
LOCKED = {"door": "locked", "key": "Key", "difficulty": NEVER}
KEY = {"name": "Key"}
MIGHTY = {"adjustments": {"strikeroll": 200, "damage": 200, "maneuverability": 200}}
HARMLESS = {"attitude": "hostile", "tactics": {"flees_at": 0}, "adjustments": {"strikeroll": -200, "damage": -200}}


def set_out(game, **ann):
    game.do("enter Gate")
    person(game, "Ann", "players", player=True, **ann)


def play(game):
    """Return the run, and its commands."""
    run, typed = explore(game.campaign), []
    assert explore(game.campaign, maker(game, typed))[:-1] == run[:-1]
    assert game.campaign.table.dice == run.campaign.table.dice
    return run, typed


def count(typed, words):
    return sum(words in text for text in typed)


def test_the_nearest_place_comes_first(empty):
    area(empty, "Gate", way("north", "Far", time="9m"), way("east", "Near", time="1m"))
    area(empty, "Near", way("east", "Next", time="1m"))
    area(empty, "Next")
    area(empty, "Far")
    set_out(empty)
    run, _ = play(empty)
    assert (run.reached, run.end, run.unreached) == (("Gate", "Near", "Next", "Far"), "explored", ())


def test_they_come_back_to_a_door_and_a_chest_with_the_key(empty):
    chest = {"name": "Chest", "lid": "locked", "key": "Pin", "difficulty": NEVER, "money": 30, "weight": 900}
    area(empty, "Gate", way("north", "Vault", **LOCKED), way("east", "Shed"), items=[chest])
    area(empty, "Shed", items=[{"name": "Box", "lid": "shut", "contents": [KEY]}])
    area(empty, "Vault", money=12, items=[{"name": "Pin"}])
    set_out(empty)
    run, typed = play(empty)
    assert (run.reached, run.money, count(typed, "pick-lock")) == (("Gate", "Shed", "Vault"), 42, 6)


@pytest.mark.parametrize(
    ("limit", "cause", "why"),
    [
        (LOCKED, "locked", "the door north from Gate is locked, and Key lies behind its own door, in Vault"),
        ({**LOCKED, "key": ""}, "locked", "the door north from Gate is locked, and it has no key"),
        ({"secret": True, "difficulty": NEVER}, "secret", "the way north from Gate is secret, and nobody found it"),
        ({"max_height": 20}, "too narrow", "the way north from Gate is too narrow: up to 20 in tall"),
        ({"needs": "Oar"}, "needs a thing", "the way north from Gate needs Oar, and Ferryman has Oar, in Gate"),
    ],
)
def test_what_lies_behind_a_barred_way_has_its_reason(empty, limit, cause, why):
    area(empty, "Gate", way("north", "Hall", **limit), individuals=["Ferryman"])
    area(empty, "Hall", way("north", "Vault"))
    area(empty, "Vault", items=[KEY])
    area(empty, "Island")
    person(empty, "Ferryman", attitude="friendly", inventory=[{"name": "Oar"}])
    set_out(empty)
    run = play_through(empty.campaign, 0)
    assert run.unreached == (("Hall", cause, why), ("Island", "no way", "no way leads there"), ("Vault", cause, why))
    assert run.fights == 0


def test_easy_secrets_locks_and_traps_give_way(empty):
    needle = {"name": "Needle", "difficulty": -NEVER, "damage": 999}
    area(empty, "Gate", way("north", "Hall", secret=True, door="locked", difficulty=-NEVER))
    area(empty, "Hall", items=[{"name": "Chest", "lid": "shut", "money": 150, "traps": [needle]}])
    set_out(empty, levels={"thieving": 30})
    run, _ = play(empty)
    assert (run.survivors, run.money) == (("Ann",), 150)


def test_a_spell_opens_the_lock_that_cannot_be_picked(empty):
    record(empty, "spells", "Knock", opens=NEVER)
    area(empty, "Gate", way("north", "Hall", **LOCKED))
    area(empty, "Hall")
    set_out(empty, spells=["Knock"], levels={"magic": 1})
    assert play(empty)[0].reached == ("Gate", "Hall")


def test_the_hidden_are_fought_by_torchlight_and_paid_for(empty):
    area(empty, "Gate", way("north", "Den"))
    area(empty, "Den", dark=True, individuals=["Lurker"])
    person(empty, "Lurker", hidden=True, basic_value=70, **HARMLESS)
    set_out(empty, inventory=[{"name": "Torch", "count": 2, "burns": "1h"}], **MIGHTY)
    run, typed = play(empty)
    assert (run.fights, run.experience, count(typed, "light")) == (1, 70, 1)
    assert typed.index('"Ann": light "Torch"') < typed.index('seat "Lurker" to enemies')


def test_a_deadly_trap_is_blamed_on_its_place(empty):
    area(empty, "Gate", way("north", "Pit"))
    area(empty, "Pit", way("north", "End"), traps=[{"name": "Blade", "damage": 999, "chance": 100}])
    area(empty, "End")
    set_out(empty)
    run, _ = play(empty)
    assert (run.end, run.deaths, run.survivors) == ("wiped out", (("Ann", "Pit"),), ())
    assert run.unreached == (("End", "died", "everyone died first"),)


def test_a_key_behind_its_own_door_is_named_though_everyone_dies_first(empty):
    area(empty, "Gate", way("north", "Pit"))
    area(empty, "Pit", way("north", "Hall"), traps=[{"name": "Blade", "damage": 999, "chance": 100}])
    area(empty, "Hall", way("north", "Vault", **LOCKED), way("east", "Shed", **LOCKED | {"key": "Pin"}))
    area(empty, "Vault", way("down", "Crypt"))
    area(empty, "Crypt", items=[KEY])
    area(empty, "Shed")
    set_out(empty)
    why = "the door north from Hall is locked, and Key lies behind its own door, in Crypt"
    reasons = {place.name: place.why for place in play_through(empty.campaign, 0).unreached}
    assert reasons == {"Hall": "everyone died first", "Shed": "everyone died first", "Vault": why, "Crypt": why}


@pytest.mark.parametrize(("one_way", "ended_in", "experience"), [(False, "Gate", 40), (True, "Vault", 0)])
def test_they_walk_home_if_they_can_and_only_there_does_treasure_pay(empty, one_way, ended_in, experience):
    area(empty, "Gate", way("north", "Hall", one_way=one_way), entrance=True)
    area(empty, "Hall", way("north", "Vault"))
    area(empty, "Vault", money=40)
    empty.do("rule treasure_experience 100")
    set_out(empty)
    run, _ = play(empty)
    assert (run.ended_in, run.came_home, run.money, run.experience) == (ended_in, not one_way, 40, experience)


FLOOD = {"name": "Flood", "closes": ["north"]}


def test_they_wait_for_the_weather_to_open_a_way(empty):
    skies = {"weather": [FLOOD, {"name": "Fair", "weight": 9999}], "weather_now": "Flood", "weather_every": "150m"}
    area(empty, "Gate", way("north", "Ford"), **skies)
    area(empty, "Ford")
    set_out(empty)
    run, typed = play(empty)
    assert (run.reached, count(typed, "wait 3600.0s")) == (("Gate", "Ford"), 3)  # an hour at a time


def test_they_go_elsewhere_before_they_wait_for_the_weather(empty):
    ways = way("north", "Ford", time="1s"), way("east", "Shed", time="9m")
    area(empty, "Gate", *ways, weather=[FLOOD], weather_now="Flood")
    area(empty, "Ford")
    area(empty, "Shed")
    set_out(empty)
    typed = play(empty)[1]
    assert next(text for text in typed if "go " in text or "wait 3600.0s" in text).startswith("go ")


def test_they_give_up_on_the_weather_after_twelve_hours(empty):
    area(empty, "Gate", way("north", "Ford"), weather=[FLOOD], weather_now="Flood")
    area(empty, "Ford")
    set_out(empty)
    run, typed = play(empty)
    assert (run.end, count(typed, "wait 3600")) == ("explored", 12)
    assert run.unreached == (("Ford", "weather", "the weather kept the way north from Gate closed"),)


def test_spells_come_before_potions_and_rest_comes_last(empty):
    record(empty, "spells", "Mend", cost=1, effect={"life_force": 20})
    record(empty, "magic-items", "Potion", spells=["Mend"], charges=1, consumed=True)
    area(empty, "Gate")
    potion = {"name": "Potion", "magic_item": "Potion", "charges": 1, "identity": "identified"}
    set_out(empty, wounds=20, inventory=[potion], spells=["Mend"], levels={"magic": 1})
    assert [count(play(empty)[1], "cast"), len(empty.campaign.individuals["Ann"].inventory)] == [1, 1]
    empty.do("set individual Ann levels.magic 0", "set individual Ann wounds 20")
    assert count(play(empty)[1], "use") == 1
    empty.do("set individual Ann wounds 20")
    assert count(play(empty)[1], "rest") == 1  # 15 of 35, and then 19


@pytest.mark.parametrize(("spent", "nights"), [(5, 0), (6, 1)])
def test_a_caster_rests_with_over_half_of_his_ten_points_spent(empty, spent, nights):
    area(empty, "Gate")
    set_out(empty, levels={"magic": 2}, spell_points_spent=spent)
    assert count(play(empty)[1], "rest") == nights


def test_potions_are_shared_out_after_a_fight(empty):
    record(empty, "spells", "Mend", effect={"life_force": 20})
    record(empty, "magic-items", "Potion", spells=["Mend"], charges=1, consumed=True)
    area(empty, "Gate", individuals=["Rat"])
    person(empty, "Rat", **HARMLESS)
    potions = {"name": "Potion", "count": 4, "magic_item": "Potion", "charges": 1, "identity": "identified"}
    set_out(empty, inventory=[potions], **MIGHTY)
    person(empty, "Bob", "players", player=True, **MIGHTY)
    last = play(empty)[0].campaign
    assert [sum(item.count for item in last.individuals[name].inventory) for name in ("Ann", "Bob")] == [2, 2]


def test_with_half_of_them_dead_the_rest_give_up(empty):
    area(empty, "Gate", way("north", "Den"))
    area(empty, "Den", way("north", "End"), traps=[{"name": "Blade", "damage": 999, "chance": 100}])
    area(empty, "End")
    set_out(empty)
    person(empty, "Bob", "players", player=True, adjustments={"life_force": 9000})
    run, _ = play(empty)
    assert (run.survivors, run.reached) == (("Bob",), ("Gate", "Den"))
    assert run.unreached == (("End", "died", "half of the party died first, and the rest gave up"),)


def test_the_losing_flee_and_come_back_twice(empty):
    area(empty, "Gate", way("north", "Den", door="shut"))
    area(empty, "Den", way("north", "End"), individuals=["Ogre"])
    area(empty, "End")
    person(empty, "Ogre", **HARMLESS | {"adjustments": {"strikeroll": -200, "damage": -200, "life_force": 5000}})
    empty.do("rule rest_heals 0")
    set_out(empty, wounds=900, adjustments={"life_force": 965}, inventory=[weapon("Sword", 9)])
    run, typed = play(empty)
    assert (run.end, run.survivors, count(typed, "fleeing")) == ("explored", ("Ann",), 3)
    assert run.unreached == (("End", "driven off", "the party was driven from Den"),)


def driven_from_the_den(game, *pack, **gate):
    """Ann flees the Den each time, and drops her sword there. The Shed is a long way off."""
    area(game, "Gate", way("north", "Den", door="shut"), way("east", "Shed", time="9m"), **gate)
    area(game, "Den", individuals=["Ogre"])
    area(game, "Shed")
    person(game, "Ogre", **HARMLESS | {"adjustments": {"strikeroll": -200, "damage": -200, "life_force": 5000}})
    game.do("rule rest_heals 0")
    set_out(game, wounds=900, adjustments={"life_force": 965}, inventory=[weapon("Sword", 9), *pack])
    return play(game)


def test_with_no_weapon_left_they_go_nowhere_new(empty):
    run, _ = driven_from_the_den(empty)
    assert (run.reached, run.ended_in) == (("Gate", "Den"), "Gate")
    assert run.unreached == (("Shed", "driven off", "the party was driven from Den"),)


@pytest.mark.parametrize("is_carried", [True, False])
def test_after_a_flight_they_take_up_the_best_weapon_at_hand_and_go_on(empty, is_carried):
    spares = [weapon(name, points) | {"equipped": False} for name, points in (("Pin", 2), ("Knife", 5))]
    run, typed = driven_from_the_den(empty, *spares) if is_carried else driven_from_the_den(empty, items=spares)
    assert run.reached == ("Gate", "Den", "Shed")
    assert next(text for text in typed if "equip" in text) == '"Ann": equip "Knife"'


def test_they_go_back_for_what_they_dropped_in_a_place_that_they_had_done_with(empty):
    area(empty, "Gate", way("north", "Den", door="shut"))
    area(empty, "Den")
    set_out(empty, inventory=[weapon("Sword", 9)])
    party = Expedition(empty.campaign, moves.make)
    empty.do("go north", "Ann: drop Sword", "go south")
    party.campaign, party.done_with, party.left_arms_in = empty.campaign, {"Gate", "Den"}, {"Den"}
    Policy(party).explore(lambda: None)
    assert [body.weapon.name for body in party.alive()] == ["Sword"]


def test_a_one_way_exit_is_taken_last(empty):
    area(empty, "Gate", way("down", "Pit", one_way=True, time="1s"), way("east", "Hall", time="9m"))
    area(empty, "Hall", way("down", "Well", one_way=True))
    area(empty, "Pit")
    area(empty, "Well")
    set_out(empty)
    run, _ = play(empty)
    assert run.reached == ("Gate", "Hall", "Well")
    assert run.unreached == (("Pit", "one way", "there was no way back to Gate"),)


def test_a_loop_of_exits_ends_the_run(empty):
    for here, there in ("Gate", "A"), ("A", "B"), ("B", "C"), ("C", "A"):
        area(empty, here, way("north", there, one_way=True))
    set_out(empty)
    assert play_through(empty.campaign, 0).end == "loop of exits"


def test_endless_wanderers_end_the_run(empty):
    record(empty, "species", "Gnat", attitude="hostile")
    area(empty, "Gate", way("north", "End", time="9h"), wander_every="1m", wanderers=[{"who": "Gnat x1"}])
    area(empty, "End")
    set_out(empty, adjustments={**MIGHTY["adjustments"], "life_force": 9000})
    run = play_through(empty.campaign, 0)
    assert (run.end, run.unreached[0].cause) == ("endless wanderers", "cut short")


def test_a_stalemate_ends_the_run(empty):
    area(empty, "Gate", individuals=["Wall"], grid="#####\n#.#.#\n#####")
    person(empty, "Wall", at="d2", **HARMLESS)
    set_out(empty)
    empty.do("place Ann at b2")
    assert play_through(empty.campaign, 0).end == "stalemate"


def test_a_split_party_gathers_and_one_on_the_road_goes_on(empty):
    area(empty, "Gate", way("north", "Hall", time="2h"), way("east", "Shed"))
    area(empty, "Hall")
    area(empty, "Shed")
    set_out(empty)
    person(empty, "Bob", "players", player=True)
    empty.do("go east with Bob", "switch Ann", "go north for 1h")
    run, _ = play(empty)
    assert (run.reached, run.survivors) == (("Gate", "Hall", "Shed"), ("Ann", "Bob"))
    assert not run.campaign.table.elsewhere


def test_from_an_area_the_party_leaves_its_fight_behind(starter):
    run = play_through(starter.campaign, 0, "Withy Bridge")
    assert run.reached[0] == "Withy Bridge"
    assert len(run.survivors) + len(run.deaths) == 4


def test_the_dice_follow_from_the_number_alone(empty):
    area(empty, "Gate", individuals=["Orc"])
    person(empty, "Orc", attitude="hostile")
    set_out(empty)
    first = play_through(empty.campaign, 1)
    empty.do("roll 3d6")
    assert play_through(empty.campaign, 1) == first
    assert play_through(empty.campaign, 2).tenths != first.tenths


def test_there_must_be_a_party(empty):
    with pytest.raises(Refusal, match="needs a party"):
        play_through(empty.campaign, 0)
