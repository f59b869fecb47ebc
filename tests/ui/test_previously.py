"""The console opens on the last evening."""

from phantasie_tui.rules.model.records import Entry
from tests.ui.seat import Seat


def test_after_adjourning_it_opens_on_the_last_evening_which_can_be_handed_out(starter):
    starter.do("damage enemies 999", "note The sexton did it", "adjourn")
    seat = Seat(starter)
    assert "killed four goblins" in seat.text
    assert "sexton" not in seat.text
    seat.type("H")
    assert starter.campaign.shelf(Entry)["Previously, evening 1"].handed


def test_it_is_not_offered_once_play_has_gone_on(starter):
    starter.do("damage enemies 999", "adjourn", "go south")
    assert "Previously" not in Seat(starter).text
