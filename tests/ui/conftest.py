import gc

import pytest

from tests.support.idle import fall_idle
from tests.ui.seat import SEATED, Seat


@pytest.fixture(autouse=True)
def pilot_without_sleep(monkeypatch):
    """The pilot would sleep until the process seemed idle."""
    monkeypatch.setattr("textual.pilot.wait_for_idle", fall_idle)


@pytest.fixture(autouse=True)
def few_fights(request, monkeypatch):
    """Any pause starts the live forecast, and only the tests that show it need a figure."""
    is_shown = "snapshot" in request.node.nodeid or "forecast" in request.node.nodeid
    monkeypatch.setattr("phantasie_tui.ui.session.forecasts.MOST_FIGHTS", 20 if is_shown else 1)
    if not is_shown:
        monkeypatch.setattr("phantasie_tui.playtest.running.USUAL_RUNS", 3)
        monkeypatch.setattr("phantasie_tui.forecast.appraising._MOST_FIGHTS", 2)


@pytest.fixture(autouse=True)
def leave_every_seat():
    yield
    while SEATED:
        SEATED.pop().close()
    gc.freeze()  # a closed app is half a megabyte of cycles, and collecting them takes a twelfth of these tests' time


@pytest.fixture
def seat(starter):
    return Seat(starter)


@pytest.fixture
def peace(starter):
    """The first fight is won."""
    starter.do("damage enemies 999")
    return Seat(starter)
