import json

from tests.support.dungeons import CELLAR, donjon, watabou
from tests.ui.seat import Seat


def test_one_key_after_the_import_puts_the_party_on_the_first_grid(peace, tmp_path):
    (tmp_path / "cellar.json").write_text(json.dumps(watabou(CELLAR)))
    peace.press("I")
    peace.paste(str(tmp_path / "cellar.json"))
    assert "area Cellar 1" in peace.type("<enter>")
    assert "Enter puts the party in the first room" in peace.type("<enter>")
    peace.press("<enter>")
    assert (peace.game.campaign.area.name, peace.screen.name) == ("Cellar 1", "grid")
    assert all(seat.at for seat in peace.game.campaign.seats.values())


def in_the_pit(game, tmp_path):
    (tmp_path / "pit.json").write_text(json.dumps(donjon()))
    game.do("character Ann", f'import "{tmp_path / "pit.json"}"', "enter Pit 1")


def test_a_referee_on_the_grid_stays_on_it_from_room_to_room(library, tmp_path):
    in_the_pit(library, tmp_path)
    seat = Seat(library)
    seat.type("B:enter Pit 2\n\n")
    assert (seat.screen.name, len(library.campaign.seats)) == ("grid", 3)


def test_enter_alone_empties_an_open_chest(library, tmp_path):
    in_the_pit(library, tmp_path)
    library.do("enter Pit 2", "Ann: open Hoard", "Ann: give 7 money to Hoard")
    Seat(library).type("otake\n\n\n")
    ann, (hoard,) = library.campaign.individuals["Ann"], library.campaign.area.items
    assert ([(item.name, item.count) for item in ann.inventory], ann.money) == ([("Gold Piece", 4)], 2000)
    assert (hoard.contents, hoard.money) == ((), 0)


def test_the_keys_that_the_top_line_gives_for_adding_enemies_do_so(library):
    seat = Seat(library)
    seat.type(":character Ann\n<left>")
    assert "Tab a adds enemies" in seat.top
    seat.type("\tawolf\n")
    assert library.campaign.seat("Wolf 1").side == "enemies"
