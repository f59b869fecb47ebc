import pytest

from phantasie_tui.players import limits
from phantasie_tui.players.flow import link
from phantasie_tui.players.net import view_server
from phantasie_tui.players.terminal import viewer
from tests.players.harness import Evening


@pytest.fixture
def evening(starter, tmp_path, monkeypatch):
    for pause in "_QUIET", "_READING_PAUSE", "_INDEXING_PAUSE":
        monkeypatch.setattr(view_server, pause, 0.001)
    monkeypatch.setattr(viewer, "_FRAME", 0.001)
    monkeypatch.setattr(link, "_RETRY", 0.01)
    evening = Evening(starter, tmp_path)
    evening.open_console()
    yield evening
    evening.close()


@pytest.fixture
def hosted(evening, monkeypatch):
    monkeypatch.setattr(limits, "PENALTIES", (0.01,))
    evening.start_host()
    return evening
