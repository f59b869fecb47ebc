"""The command that plays a whole adventure."""

import pytest

from phantasie_tui import workers
from phantasie_tui.playtest import running


def test_a_playtest_changes_nothing(starter):
    before, files = starter.campaign, starter.files()
    assert starter.data("playtest 2")["runs"] == 2
    assert (starter.campaign, starter.files()) == (before, files)


def test_it_starts_from_the_place_that_is_named(starter):
    starter.do("create area Attic", "join Attic east: Loft", "create area Well")
    data = starter.data("playtest 2 from Attic")
    assert [area["name"] for area in data["areas"] if area["reached"] == 1] == ["Attic", "Loft"]
    assert "Well" in [area["name"] for area in data["unreached"]]


def test_it_says_what_is_missing(starter):
    starter.do("create area Well")
    assert "nowhere to go from Well" in starter.refused("playtest from Well")
    assert "10,000" in starter.refused("playtest 10001")
    starter.do("remove players")
    assert "needs a party" in starter.refused("playtest")


def test_the_first_run_tells_how_it_stands(starter, monkeypatch):
    monkeypatch.setattr(workers, "_TELL_EVERY", 0)
    starter.do("create area Attic", "join Attic east: Loft")
    told, places = [], len(starter.campaign.areas)
    list(running.playing(running.Plan(starter.campaign, 2, "Attic"), first_run=lambda *report: told.append(report)))
    assert told == sorted(told)  # of one run alone
    assert sorted(set(told)) == [(f"{n} of {places} places, 0 deaths", n, places) for n in (1, 2)]


@pytest.mark.slow
def test_other_processes_give_the_same_figures(starter, monkeypatch):
    plan = running.Plan(starter.campaign, 6)
    alone = list(running.playing(plan))
    monkeypatch.setattr(workers, "IN_PLACE", False)
    assert list(running.playing(plan, here_too=False)) == alone
    workers.dismiss()
