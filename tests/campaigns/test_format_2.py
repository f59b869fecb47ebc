"""The starter in format 2, frozen with its history in the middle of a fight on a grid."""

import hashlib
import json
from pathlib import Path

import pytest

from phantasie_tui.storage.audit import audit
from tests.campaigns.test_releases import assert_still_holds, unpacked
from tests.support.game import Game

FORMAT_2 = Path(__file__).parent / "format-2"
TABLES = json.loads((FORMAT_2 / "table.json").read_text())
STEPS = 14


@pytest.fixture
def game(tmp_path):
    with Game(unpacked(FORMAT_2 / "played.zip", tmp_path)) as game:
        yield game


def test_the_frozen_campaign_has_not_been_changed():
    data = b"".join(file.read_bytes() for file in sorted(FORMAT_2.iterdir()))
    assert hashlib.sha256(data).hexdigest()[:16] == "b4bd30189f9fcfad"


def test_it_opens_whole(game):
    assert (game.campaign.settings.format, audit(game.store.folder)) == (2, [])
    assert_still_holds(TABLES["after"], game.data("table"), "table")
    assert (game.campaign.rules.grid.stride, game.campaign.area.grid[0]) == (35, "%")
    assert game.campaign.individuals["Goblin 2"].surrendered


def test_its_log_reads_and_its_undo_goes_back_to_the_start(game):
    assert len(game.data("log all")["steps"]) == STEPS
    game.do(f"undo {STEPS}")
    assert_still_holds(TABLES["before"], game.data("table"), "table")
