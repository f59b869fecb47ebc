"""The referee sees what the players have yet to identify, and identifies it by keys."""

import pytest

from tests.ui.seat import Seat


@pytest.fixture
def game(starter):
    starter.do("remove goblins", "attacker Aldric", "set area Withy Bridge items.new Wand of Frost")
    starter.do("Aldric: take Wand of Frost from area Withy Bridge")
    return starter


def is_known(game):
    return not game.campaign.individuals["Aldric"].inventory[-1].identity


def test_the_goods_menu_identifies_a_find(game):
    seat = Seat(game)
    assert "Wand of Frost (Pale Wand)" in seat.type("oIdentify\n")
    seat.type("\n")
    assert is_known(game)


def test_the_sheet_marks_a_find_and_identifies_it(game):
    assert "Wand of Frost (unidentified, 8 charges)" in game.do("sheet Aldric")
    Seat(game).type("ii\n")
    assert is_known(game)


def test_trade_gives_the_look_and_identifies_the_line_under_the_cursor(game):
    seat = Seat(game)
    assert "To the players it is: Pale Wand." in seat.type("8" + "j" * 30)
    seat.type("o")
    assert is_known(game)
