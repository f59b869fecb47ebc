import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.support.arena import arena
from tests.support.game import Game

for variable in "NO_COLOR", "TEXTUAL_THEME":
    os.environ.pop(variable, None)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_configure():
    """A run in the background inherits ignored signals, and would hand them on to the programs that the tests stop."""
    for each in signal.SIGHUP, signal.SIGINT, signal.SIGQUIT:
        if signal.getsignal(each) == signal.SIG_IGN:
            signal.signal(each, signal.SIG_DFL)


def pytest_collection_finish():
    """The modules and the collected tests are never garbage, and searching them takes a tenth of the run."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees or touches the user's own folders."""
    folder = tmp_path / "home"
    monkeypatch.setenv("HOME", str(folder))
    for kind in "CONFIG", "DATA", "STATE", "CACHE":
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(folder / kind.lower()))
    return folder


def _game(stocking):
    @pytest.fixture
    def fixture(tmp_path):
        with Game.new(tmp_path / stocking, stocking) as game:
            yield game

    return fixture


empty = _game("empty")
library = _game("library")
starter = _game("starter")


@pytest.fixture
def game(empty):
    return arena(empty)
