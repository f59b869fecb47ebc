"""Stocking by keys, and the forecast of a draw."""

import json

import pytest

from phantasie_tui.forecast import stocking
from tests.support.arena import write
from tests.support.dungeons import watabou


@pytest.fixture(autouse=True)
def rough(monkeypatch):
    for name in "_ROUGH_FIGHTS", "_FIGHTS_FOR_ONE", "_FIGHTS_FOR_ONE_OF_MANY":
        monkeypatch.setattr(stocking, name, 2)


def test_an_imported_dungeon_offers_to_stock_its_own_rooms(peace, tmp_path):
    (tmp_path / "cellar.json").write_text(json.dumps(watabou(["... ...", "...1...", "... ..."])))
    before = set(peace.game.campaign.areas.names())
    peace.press("I")
    peace.paste(str(tmp_path / "cellar.json"))
    peace.type("\n")
    assert "Stock the empty rooms" in peace.type("\n")
    assert "All 2 empty places: fair" in peace.type("s")
    assert "players win" in peace.type("\n")
    assert all(area.individuals for area in peace.game.campaign.areas if area.name not in before)


def test_a_draw_shows_its_forecast_before_anyone_is_brought_in(peace):
    write(peace.game, "tables", "Doom", rows=[{"who": "Stone Golem x9"}])
    peace.reload()
    seats = peace.game.campaign.table.here.seats
    peace.type(":draw Doom\n")
    peace.wait()
    assert "Hopeless: players win" in peace.text
    assert peace.game.campaign.table.here.seats == seats
