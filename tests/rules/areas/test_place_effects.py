import pytest

from phantasie_tui.visibility.view import view_for
from tests.support.land import area, life, person, record, way


def hall(game, **fields):
    """Everybody has 35 life force, and a way takes a minute."""
    area(game, "Hall", way("north", "Yard"), **fields)
    area(game, "Yard")
    game.do("enter Hall")
    person(game, "Ann", "players", player=True)


def under(game, name):
    return [timer.name for timer in game.campaign.timers_on(name)]


def test_a_fire_burns_those_who_come_later_and_not_those_who_have_left(empty):
    hall(empty)
    empty.do("modifier Fire on here strikeroll -5 life -2 every 10s", "wait 20s")
    person(empty, "Bob", "players", player=True)
    empty.do("wait 10s")
    assert (life(empty, "Ann"), life(empty, "Bob")) == (35 - 6, 35 - 2)
    empty.do("go north", "wait 1m")
    assert (life(empty, "Ann"), under(empty, "Ann")) == (29, [])
    assert "Fire is on Ann and Bob" in empty.do("go south")
    empty.do("wait 10s")
    assert life(empty, "Ann") == 27
    assert empty.campaign.timers_on("Ann")[0].numbers.strikeroll == -5


def test_those_who_stay_burn_while_the_others_walk_off(empty):
    hall(empty)
    person(empty, "Bob", "players", player=True)
    person(empty, "Cob", "enemies")
    empty.do("withdraw", "modifier Fire on here life -1 every 10s", "go north with Ann")
    assert [life(empty, name) for name in ("Ann", "Bob", "Cob")] == [35, 29, 29]


def test_one_who_is_freed_is_spared_until_he_comes_again(empty):
    hall(empty)
    empty.do("condition Blind on here", "end Blind on Ann", "wait 1m")
    assert under(empty, "Ann") == []
    empty.do("go north", "go south")
    assert under(empty, "Ann") == ["Blind"]
    empty.do("end Blind on here")
    assert empty.campaign.table.timers == ()
    empty.do("undo")
    assert under(empty, "Ann") == ["Blind"]


def test_it_runs_out_while_nobody_is_there_and_is_renewed_by_its_name(empty):
    hall(empty)
    empty.do("modifier Smoke on here strikeroll -5", "modifier Smoke on here strikeroll -9 for 90s")
    assert [timer.numbers.strikeroll for timer in empty.campaign.table.timers] == [-9]
    empty.do("go north", "go south")
    assert empty.campaign.table.timers == ()


def test_a_spell_on_a_place_gives_each_comer_one_check(empty):
    record(empty, "spells", "Reek", duration="1h", check="constitution", effect={"strikeroll": -10})
    hall(empty)
    empty.do("Ann: cast Reek on here anyway rolls 1", "wait 1m")
    person(empty, "Bob")
    empty.do("add Bob to players rolls 100")
    assert (under(empty, "Ann"), under(empty, "Bob")) == ([], ["Reek"])


def test_a_place_is_written_with_a_modifier_which_resistance_lessens(empty):
    hall(empty)
    person(empty, "Bob", "players", resists={"heat": 50})
    empty.do('set area Hall modifiers.new "Fire, life -4, every 5s, sphere heat"', "wait 10s")
    assert (life(empty, "Ann"), life(empty, "Bob")) == (27, 31)
    assert "Fire, life -4, every 5s, sphere heat" in empty.do("page area Hall")
    assert "Fire" in empty.do("look")
    assert view_for(empty.campaign, [], "Ann").scene.air == "Fire."


def test_a_written_modifier_does_what_the_condition_of_its_name_does(empty):
    hall(empty, modifiers=[{"name": "Held"}])
    assert "Ann is held" in empty.refused("go north")


def test_a_reset_puts_the_fire_out(empty):
    hall(empty)
    empty.do("modifier Fire on here life -1 every 10s", "go north", "reset Hall")
    assert empty.campaign.table.timers == ()


def test_a_correction_takes_the_fire_and_its_burns_out(empty):
    hall(empty)
    empty.do("modifier Fire on here life -2 every 10s")
    step = empty.recent[-1].number
    empty.do("wait 20s", f"void {step}")
    assert life(empty, "Ann") == 35


def test_the_forecast_plays_what_holds_in_the_place(empty):
    hall(empty, modifiers=[{"name": "Fire", "life": -40, "every": "0.1s", "sphere": "heat"}])
    empty.do('set individual Ann resists "heat 100"')
    person(empty, "Cob", "enemies", levels={"unarmed": 20})
    assert empty.data("simulate 20")["players_win"] == 1


@pytest.mark.parametrize(("on", "left"), [("here", 35 - 7), ("nobody", 35)])
def test_a_spell_on_the_place_wounds_all_who_are_in_it(empty, on, left):
    hall(empty)
    person(empty, "Bob", "players", player=True)
    record(empty, "spells", "Blaze", effect={"life_force": -7})
    empty.do(f"Ann: cast Blaze on {on} anyway")
    assert [life(empty, name) for name in ("Ann", "Bob")] == [left, left]


def test_one_check_settles_both_the_wound_and_what_lasts_of_a_spell_on_the_place(empty):
    hall(empty)
    person(empty, "Bob", "players", player=True)
    effect = {"life_force": -8, "strikeroll": -2}
    record(empty, "spells", "Fumes", effect=effect, duration="1m", check="agility", on_pass="halves")
    empty.do("Ann: cast Fumes on here rolls 1 100 anyway")
    assert [(life(empty, name), under(empty, name)) for name in ("Ann", "Bob")] == [(31, []), (27, ["Fumes"])]


@pytest.mark.parametrize("harm", ["modifier Fire on here life -2 every 10s", "cast Blaze on here anyway rolls 2"])
def test_harm_to_a_place_reaches_a_crowd_that_is_not_seated(empty, harm):
    record(empty, "spells", "Blaze", effect={"life_force": "-1d4"})
    person(empty, "Cob")
    hall(empty, individuals=["Cob x2"])
    empty.do(harm, "wait 10s")
    assert [life(empty, name) for name in ("Ann", "Cob 1", "Cob 2")] == [35 - 2] * 3


def test_a_spell_that_hides_takes_all_who_are_in_the_place(empty):
    record(empty, "spells", "Veil", duration="1m", special="hide")
    hall(empty)
    empty.do("cast Veil on here anyway")
    assert empty.campaign.individuals["Ann"].hidden
    empty.do("wait 1m")
    assert not empty.campaign.individuals["Ann"].hidden


def test_the_timekeeper_says_where_a_fire_burns_with_nobody_in_it(empty):
    hall(empty)
    assert "Fire in Hall" in empty.do("modifier Fire on here life -2 every 10s", "go north", "table")


def test_a_stranger_who_burns_to_death_behind_the_party_does_not_halt_it(empty):
    person(empty, "Cob")
    hall(empty, individuals=["Cob"])
    empty.do("modifier Fire on here life -20 every 10s", "go north")
    assert (life(empty, "Cob"), life(empty, "Ann"), empty.campaign.area.name) == (35 - 40, 35, "Yard")
