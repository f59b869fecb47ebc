"""The painter, by keys alone."""

import pytest

from tests.support.arena import write
from tests.ui.seat import Seat
from tests.ui.test_editors import to_field

DEN = "#####\n#...#\n#...#\n#####\n"


@pytest.fixture
def painter(game):
    things = {"individuals": ["Goblin x2", "Chief"], "items": [{"name": "Cup"}]}
    write(game, "individuals", "Chief", species="Human")
    write(game, "areas", "Den", grid=DEN, **things)
    game.do("join Yard north,Den,shut")
    seat = Seat(game)
    seat.press("6/den\n<escape>p")
    return seat


def den(seat):
    return seat.game.campaign.areas["Den"]


def rows(seat):
    return den(seat).grid.splitlines()


def test_a_symbol_paints_itself_and_becomes_the_brush(painter):
    painter.press("lj/l\\l~j ")
    assert rows(painter)[1:3] == ["#/\\~#", "#..~#"]
    painter.press("z")
    assert rows(painter)[2] == "#...#"


def test_lines_and_boxes_are_one_step_each_and_grow_the_grid(painter):
    assert "A line of floor from a1 to c3" in painter.type("\tnlljj")
    painter.press(" bthin\nrllljj\n")
    assert rows(painter) == [".#####", "#...##", "#.%%%%", "##%##%", "##%%%%"]
    painter.press("brough\nfhkf")
    assert rows(painter)[3:] == ["##%#~~", "##%%~~"]
    painter.press("zzz")
    assert den(painter).grid == DEN


def test_escape_gives_up_a_stroke_and_then_goes_back_to_the_area(painter):
    painter.press("ljfll<escape>")
    assert painter.screen.name == "painter" and den(painter).grid == DEN
    painter.press("<escape>")
    assert painter.screen.record.name == "Den"


def test_exits_traps_items_and_inhabitants_are_placed_and_lifted(painter):
    painter.press("ljpgob\nlpgob\nlpchief\njpcup\nhpnew\nPit,2d6\njpsouth\n")
    area = den(painter)
    assert [station.at for station in area.stations] == ["b2", "c2"] and painter.who("Chief").at == "d2"
    assert (area.items[0].at, area.traps[0].at) == ("d3", "c3")
    assert painter.game.campaign.areas["Yard"].exits[0].back_at == "c4"
    painter.press("kdkd")
    assert den(painter).traps[0].at == "" and [station.at for station in den(painter).stations] == ["b2"]


def test_nothing_is_placed_in_rock(painter):
    assert "a1 is rock: the nearest free cell is b2" in painter.type("pchief\n")
    assert "a1 is rock" in painter.type("pnew\n") and den(painter).traps == ()


def test_the_bar_holds_every_key_of_the_painter(painter):
    assert "Space Paint  b Brush  n Line  r Box  f Fill  p Place  d Lift  g Lay" in painter.text


def test_a_campaign_shows_the_fields_of_the_grid_only_once_it_has_one(game):
    seat = Seat(game)
    assert "Battle Grid" not in seat.type("6\n<end>")
    seat.press("proom\n<escape>")
    assert "18x13 cells" in seat.type("<end>")
    to_field(seat, "grid")
    seat.press("\n")
    assert seat.screen.name == "painter"


def test_the_command_grid_shows_the_picture_as_a_page(game):
    game.do("grid room 6x4")
    assert "  2 #....#" in Seat(game).type(":grid\n")
