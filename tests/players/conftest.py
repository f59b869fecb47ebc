import pytest

from phantasie_tui.players import limits
from tests.players.harness import Evening


@pytest.fixture
def evening(starter, tmp_path):
    evening = Evening(starter, tmp_path)
    evening.open_console()
    yield evening
    evening.close()


@pytest.fixture
def hosted(evening, monkeypatch):
    monkeypatch.setattr(limits, "PENALTIES", (0.01,))
    evening.start_host()
    return evening
