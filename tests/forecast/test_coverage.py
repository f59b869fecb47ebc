import pytest

from phantasie_tui.forecast import coverage
from phantasie_tui.forecast.coverage import MODELLED
from phantasie_tui.rules.house import Rules
from phantasie_tui.rules.records import Area, Species, Spell
from phantasie_tui.rules.table import Timer
from tests.support.land import area, person, weapon

# The fields that the shortcut leaves to the real rules on purpose.
LEFT_TO_THE_RULES = {
    Timer: "life home held unharmed holder stopped_by cells",
    Spell: "helpless life resists held speed unharmed grips",
    Species: "",
    Rules: "wounds_weaken",
}


@pytest.mark.parametrize("kind", LEFT_TO_THE_RULES)
def test_each_field_is_either_modelled_or_left_to_the_real_rules(kind):
    assert sorted(f"{MODELLED[kind]} {LEFT_TO_THE_RULES[kind]}".split()) == sorted(kind.__struct_fields__)


@pytest.fixture
def duel(empty):
    area(empty, "Cave", dark=True)
    person(empty, "Ann", "players", inventory=[weapon("Sword", 40), {"name": "Taper", "burns": "9s"}])
    person(empty, "Orc", "enemies", inventory=[weapon("Sword", 40)])
    assert not empty.data("simulate 20")["real_rules"]
    return empty


def test_a_field_that_the_shortcut_has_not_heard_of_takes_the_real_rules(duel, monkeypatch):
    monkeypatch.setitem(MODELLED, Area, MODELLED[Area].replace(" dark ", " "))
    monkeypatch.setattr(coverage, "_others", coverage._others.__wrapped__)
    assert duel.data("simulate 20")["real_rules"]


def test_a_light_that_goes_out_in_the_fight_takes_the_real_rules_200_times(duel):
    duel.do("Ann: light taper")
    forecast = duel.data("simulate")
    assert (forecast["real_rules"], forecast["fights"]) == (True, 200)


def test_a_party_of_statues_has_lost(duel):
    duel.do("condition Petrified on Ann")
    forecast = duel.data("simulate 20")
    assert (forecast["players_win"], forecast["undecided"], forecast["deaths"]) == (0, 0, {"Ann": 0})
