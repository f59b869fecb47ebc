import pytest

from phantasie_tui.visibility.people_here import bystanders
from tests.support.land import area, person, record


@pytest.mark.parametrize(
    "fields", [{"attitude": "hostile"}, {"alignment": -50}, {"species": "Orc", "attitude": "friendly"}]
)
def test_whoever_is_hostile_by_species_or_attitude_is_not_listed_until_he_is_met(empty, fields):
    record(empty, "species", "Orc", attitude="hostile")
    person(empty, "Ann", "players", player=True)
    person(empty, "Wat")
    person(empty, "Cutter", **fields)
    area(empty, "Inn", individuals=["Wat", "Cutter"])
    empty.do("enter Inn")
    assert [each.shown for each in bystanders(empty.campaign)] == ["Wat"]
    empty.do("talk Cutter", "wait 1m")
    assert [each.shown for each in bystanders(empty.campaign)] == ["Cutter", "Wat"]
