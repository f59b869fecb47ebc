"""When a trusted player's handling of things waits for the referee."""

import pytest

from phantasie_tui.visibility.offers import Choice
from tests.support.arena import carried, write
from tests.support.game import Game
from tests.support.playing import Player, allow, proposed

ITEMS = [
    {"name": "Cup", "at": "c2"},
    {"name": "Bell", "at": "k2"},
    {"name": "Chest", "lid": "locked", "at": "c2"},
    {"name": "Box", "lid": "shut", "at": "c2"},
    {"name": "Urn", "lid": "open", "at": "c2", "traps": [{"name": "Asp"}], "contents": [{"name": "Fig"}], "money": 2},
    {"name": "Idol", "at": "b3"},
]


@pytest.fixture
def tam(tmp_path):
    with Game.in_memory(tmp_path / "camp", "starter") as game:
        grid = "\n".join(["#" * 12, *["#..........#"] * 3, "#" * 12])
        write(game, "areas", "Den", items=ITEMS, grid=grid, traps=[{"name": "Plate", "at": "b3", "chance": 0}])
        game.do("remove goblins", "remove Mirelle, Odo", "enter Den", "place Aldric at k4", "place Tam at h4")
        game.do("place Tam at b2", "reveal floor", "trust Tam")
        yield Player(game, "Tam")


def test_what_is_at_hand_goes_straight_in(tam):
    tam.send("take", "cup")
    assert "Cup" in carried(tam.game, "Tam")


@pytest.mark.parametrize("thing", ["bell", "chest", "box", "urn", "fig", "money", "idol"])
def test_what_is_far_shut_or_trapped_waits_and_he_is_not_told_why(tam, thing):
    before = tam.game.campaign
    tam.send("take", thing)
    assert (tam.game.campaign is before, len(proposed(tam.game)), tam.told) == (True, 1, [])
    allow(tam.game)
    assert tam.game.recent[-1].verb == "take"


def test_a_gift_across_the_room_waits(tam):
    tam.send("give", "money", "Aldric", count=1)
    assert len(proposed(tam.game)) == 1


@pytest.mark.parametrize("foe", ["set area Den individuals.new Goblin x1", "add Goblin x1 to enemies hidden"])
def test_anyone_hostile_makes_it_wait_as_an_untrusted_move_does(tam, foe):
    tam.game.do(foe)
    tam.send("take", "cup")
    assert (tam.play.choice, tam.told) == (Choice("take Cup from floor"), [])
    assert "Cup" not in carried(tam.game, "Tam")


def test_a_foe_who_comes_while_the_referee_is_busy_counts_too(tam, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(tam.waiting_moves.console, "is_free", lambda: False)
        tam.send("take", "cup")
        tam.game.do("set area Den individuals.new Goblin x1")
    tam.waiting_moves.work()
    assert len(proposed(tam.game)) == 1


def test_a_player_eats_with_the_referees_leave(tam):
    tam.game.do("Tam: buy loaf")
    tam.send("use", "loaf")
    allow(tam.game)
    assert "Loaf" not in carried(tam.game, "Tam") and tam.game.campaign.individuals["Tam"].has_eaten
