"""A playtest on the map: it runs beside the keys, and its figures last until the campaign changes."""

import pytest

from tests.ui.seat import Seat, keys_of
from tests.ui.test_jobs import wait_for


@pytest.fixture
def attic(starter):
    starter.do("remove enemies", "create area Attic", "join Attic east: Loft", "create area Well", "enter Attic")
    return Seat(starter)


def test_the_report_comes_up_and_the_map_keeps_its_figures(attic):
    assert "Easy: someone lives through 100%" in attic.type(":playtest 3\n")
    assert "[✓ Loft" in attic.type("<escape>")
    assert "Loft: reached in 100% of runs, and nobody died here." in attic.type("l")
    assert "Well: never reached" in attic.type("/well\n")
    assert "3 runs from Attic" in attic.type("P")


def test_the_figures_go_when_the_campaign_changes(attic):
    attic.type(":playtest 3\n")
    assert "✓" in attic.type("<escape>")
    text = attic.type(":damage Tam 1\n")
    assert "✓" not in text and "[visited]" in text


def test_keys_work_meanwhile_and_esc_keeps_the_figures_so_far(attic):
    attic.send(keys_of(":playtest 10000\n"))
    wait_for(attic, r"\d+ of 10000 runs: someone survives 100%")
    attic.send(["l"])
    assert (attic.screen.area.name, attic.session.playtesting.is_running) == ("Loft", True)
    assert "Stopped at" in attic.type("<escape>")
    assert 0 < attic.session.playtesting.summary.runs < 10000
    assert "[✓ Loft" in attic.type("<escape>")


def test_enter_during_a_playtest_shows_the_report_and_moves_nobody(attic):
    attic.send(keys_of(":playtest 10000\n"))
    wait_for(attic, r"\d+ of 10000 runs: someone survives 100%")
    attic.send(["l"])
    assert "Stopped at" in attic.type("\n")
    assert attic.game.campaign.area.name == "Attic"


def test_the_key_says_when_there_is_nowhere_to_go(attic):
    assert "nowhere to go from Well" in attic.type("M/well\nP")
