"""A run has no rules of its own: commands come to the same end, and so does the forecast."""

import pytest

from phantasie_tui.forecast.one_fight import play
from phantasie_tui.playtest.one_run import explore, play_through
from phantasie_tui.rules.bookkeeping.before_play import as_written
from phantasie_tui.rules.model.changes import replace
from phantasie_tui.rules.model.table import Missed
from tests.playtest.by_commands import maker
from tests.support.game import Game
from tests.support.land import area, person, way, weapon


def _without_pictures(group):
    missed = (replace(each, seen=None) for each in group.missed)
    return replace(group, missed=tuple(sorted((each for each in missed if each != Missed(each.area)), key=repr)))


def _state(campaign):
    """All but what is only kept to be read: the tallies, and the names and parts of grids that the players know."""
    here, *elsewhere = map(_without_pictures, campaign.groups)
    table = replace(
        campaign.table, here=here, elsewhere=tuple(elsewhere), tallies=(), known=type(campaign.table.known)()
    )
    versions = [each for area in campaign.areas.sorted() for each in (area, as_written(campaign, area))]
    areas = [replace(area, seen="", before_play=None, after_play=None) for area in versions]
    table = replace(table, haul=tuple(sorted(table.haul, key=lambda each: each.item)))  # its order means nothing
    return table, campaign.individuals.by_key, areas


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_starter_ends_the_same_when_it_is_played_by_commands(tmp_path, seed):
    with Game.new(tmp_path / "stored", "starter", seed) as game:
        run, typed = explore(game.campaign), []
        by_commands = explore(game.campaign, maker(game, typed))
        assert len(typed) > 100
        assert run[:-1] == by_commands[:-1]
        assert _state(run.campaign) == _state(game.campaign)


@pytest.mark.parametrize("dark", [False, True])
def test_moves_that_share_a_step_end_as_their_commands_do(empty, dark):
    """Arriving and seating share one, and so do the experience, the purses, changing up and the time of a search."""
    area(empty, "Yard", way("north", "Den"))
    area(empty, "Den", individuals=["Imp x2"], money=70, dark=dark)
    person(empty, "Imp", attitude="hostile", tactics={"flees_at": 0}, money=20, adjustments={"life_force": -999})
    empty.do("enter Yard")
    person(empty, "Ann", "players", inventory=[weapon("Sword", 26), {"name": "Torch"}], adjustments={"life_force": 999})
    run = explore(empty.campaign)
    assert (run.fights, run.money) == (1, 70 + 2 * 20)
    assert run[:-1] == explore(empty.campaign, maker(empty, []))[:-1]
    assert _state(run.campaign) == _state(empty.campaign)


@pytest.mark.slow
def test_one_room_is_won_as_often_as_the_forecast_says(empty):
    area(empty, "Yard", way("north", "Den", one_way=True))
    area(empty, "Den", individuals=["Orc"])
    person(empty, "Orc", attitude="hostile", tactics={"flees_at": 0}, inventory=[weapon("Mace", 34)])
    empty.do("enter Yard")
    person(empty, "Ann", "players", inventory=[weapon("Sword", 26)])
    survive = sum(bool(play_through(empty.campaign, number).survivors) for number in range(300)) / 300
    empty.do("go north seat")
    wins = sum(play(empty.campaign, number, fresh=True).beaten == "enemies" for number in range(300)) / 300
    assert 0.15 < wins < 0.85
    assert survive == pytest.approx(wins, abs=3 * (2 * 0.25 / 300) ** 0.5)  # three errors of the difference
