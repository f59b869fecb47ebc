import pytest

from phantasie_tui.rules.forecast import Forecast
from phantasie_tui.text.forecasts import at_a_glance
from phantasie_tui.ui.forecasts import fitting


@pytest.mark.parametrize(
    ("wins", "deaths", "room", "foot"),
    [
        (100, 13, 49, "Fair: players win about 100%, but Aldric dies 13%"),
        (100, 13, 28, "Fair: Aldric dies 13%"),
        (100, 5, 49, "Easy: players win about 100%, Aldric dies 5%"),
        (100, 5, 28, "Easy: players win >99%"),
        (10, 90, 28, "Hopeless: players win 10%"),
    ],
)
def test_the_foot_fits_and_keeps_the_figure_behind_its_verdict(wins, deaths, room, foot):
    forecast = Forecast({"Aldric": deaths}, True, 0, fights=100, wins=wins)
    assert fitting(at_a_glance(forecast, rough=True), room) == foot
