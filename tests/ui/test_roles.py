"""The editor of callings."""

from phantasie_tui.rules.model.records import Role
from tests.ui.seat import Seat
from tests.ui.test_editors import to_field


def test_a_shipped_calling_is_listed_and_an_edit_makes_it_the_campaigns_own(game):
    seat = Seat(game)
    seat.type("<ctrl+p>callings\n/thief\n\n")
    to_field(seat, "starting_levels.thieving")
    seat.type("\n5\n")
    assert [(role.name, role.starting_levels.thieving) for role in game.campaign.shelf(Role)] == [("Thief", 5)]
    assert [role.name for role in seat.screen.shelf].count("Thief") == 1


def test_the_palette_lists_a_rule_once_however_many_of_its_words_fit(game):
    assert Seat(game).type("<ctrl+p>fire").count("Abilities that fire") == 1
