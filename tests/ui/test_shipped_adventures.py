"""The console's offers of the adventures that come with the program."""

import pytest

from tests.support.game import Game


@pytest.mark.parametrize("keys", ["<ctrl+n>quarter\n", "<ctrl+p>bring in a quarter\n"])
def test_one_is_previewed_and_then_comes_in_as_one_step(seat, keys):
    assert "Import preview" in seat.type(keys)
    assert "Halfpenny Bar" not in seat.game.campaign.areas
    page = seat.type("\n")
    assert "Go in" in page
    assert "Stock" not in page
    assert "Halfpenny Bar" in seat.game.campaign.areas
    seat.game.do("undo")
    assert "Halfpenny Bar" not in seat.game.campaign.areas


def test_the_campaigns_dialog_starts_one(seat, tmp_path, monkeypatch):
    monkeypatch.setattr(seat.app, "_turn_to", lambda root: None)
    seat.type(f"<ctrl+o>new with a quarter\n{tmp_path / 'hills'}\n")
    with Game(tmp_path / "hills") as game:
        assert game.campaign.area.name == "Halfpenny Bar"
