"""The part `everything` of `make bench` can run every command and every action, so that none goes untimed."""

import pytest

from phantasie_tui.commands.catalogue import COMMANDS
from tests.bench.command_lines import find_lines
from tests.bench.every_key import TimedSeat
from tests.support.game import Game


@pytest.fixture
def starter(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Game.in_memory(tmp_path / "starter", "starter") as game:
        game.watched = True
        game.do("damage Tam 1d4", "heal Tam 4")
        yield game


@pytest.mark.slow
def test_a_line_is_found_for_every_command(starter):
    lines = find_lines(starter)
    assert [name for name in COMMANDS if name not in lines] == []


@pytest.mark.slow
def test_every_action_is_taken_on_some_screen(starter):
    seat = TimedSeat(starter, patience=0)
    assert seat.time_actions(is_thorough=False) + seat.time_quitting() == []
