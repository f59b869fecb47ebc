import pytest

from phantasie_tui.forecast import running
from phantasie_tui.playtest import one_run
from phantasie_tui.ui.keys.config import Config
from tests.ui.scenes import PRICES, SCENES, play
from tests.ui.seat import UnhurriedApp

_RUNS = []


def play_through_once(campaign, number, start, progress, play_through=one_run.play_through):
    """Several scenes show the same playtest, whose runs take their dice from their numbers."""
    if not (known := [run for given, run in _RUNS if given == (number, start, campaign)]):
        known = [play_through(campaign, number, start, progress)]
        _RUNS.append(((number, start, campaign), *known))
    return known[0]


@pytest.mark.parametrize("size", [(80, 24), pytest.param((120, 40), marks=pytest.mark.slow)], ids=["80x24", "120x40"])
@pytest.mark.parametrize("name", SCENES)
def test_snapshot(name, size, starter, snap_compare, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(running, "MOST_FIGHTS", 20)  # a picture needs no good figure
    monkeypatch.setattr(one_run, "play_through", play_through_once)
    (tmp_path / "prices.csv").write_text(PRICES)
    scene = SCENES[name]
    starter.claim()  # as the console does
    app = UnhurriedApp(starter, Config({"theme": scene.theme}))
    assert snap_compare(app, terminal_size=size, run_before=lambda pilot: play(pilot, scene))
