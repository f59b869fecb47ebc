import json

from tests.support.dungeons import CELLAR, watabou


def test_one_key_after_the_import_puts_the_party_on_the_first_grid(peace, tmp_path):
    (tmp_path / "cellar.json").write_text(json.dumps(watabou(CELLAR)))
    peace.press("I")
    peace.paste(str(tmp_path / "cellar.json"))
    assert "area Cellar 1" in peace.type("<enter>")
    assert "Enter puts the party in the first room" in peace.type("<enter>")
    peace.press("<enter>")
    assert (peace.game.campaign.area.name, peace.screen.name) == ("Cellar 1", "grid")
    assert all(seat.at for seat in peace.game.campaign.seats.values())
