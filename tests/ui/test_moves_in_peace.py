"""The players' moves outside a fight, at the referee's keys."""

from phantasie_tui.players.net.wire import Intent
from tests.support.arena import write
from tests.ui.seat import Seat


def test_y_opens_the_page_of_whoever_a_player_talks_to(game):
    game.do("remove Orc, Gnoll")
    write(game, "individuals", "Duke", species="Human", alias="a beggar", notes="He wants his ring back")
    write(game, "areas", "Yard", individuals=["Duke"])
    seat = Seat(game)

    async def arrive():
        game.waiting_moves.receive("Ann", Intent("talk", "a beggar"))

    seat._await(arrive())
    seat.wait()
    assert seat.top.startswith("y for Ann: talk to Duke.")
    seat.press("y")
    assert "He wants his ring back" in seat.text
