"""Many runs add up to the figures of a playtest, and to its report."""

from decimal import Decimal

import pytest

from phantasie_tui.playtest import report
from phantasie_tui.playtest.result import Death, Run, Unreached
from phantasie_tui.playtest.running import Plan
from phantasie_tui.playtest.summary import PlaceFigures, Summary
from phantasie_tui.rules.model.quantities import DAY

LOCKED = Unreached("Vault", "locked", "its key lies behind its door")
DEAD = Unreached("Vault", "died", "the party died first")
SAFE = Run(("Gate", "Hall"), (), "explored", "Hall", (LOCKED,), ("Ann", "Bo"), 100, Decimal(30), DAY, 1, True, None)
COSTLY = SAFE._replace(
    deaths=(Death("Bo", "Hall"),), survivors=("Ann",), experience=400, money=Decimal(10), tenths=3 * DAY
)
WIPED = SAFE._replace(
    reached=("Gate",),
    deaths=(Death("Ann", "Gate"), Death("Bo", "Gate")),
    end="wiped out",
    ended_in="Gate",
    unreached=(DEAD, DEAD._replace(name="Hall")),
    survivors=(),
)


def summed(*runs):
    return sum(map(Summary.of, runs), Summary())


def test_the_figures_are_shares_and_means_of_the_runs():
    summary = summed(SAFE, COSTLY, WIPED, WIPED)
    assert report.as_data(summary) == {
        "runs": 4,
        "survive": 0.5,
        "margin": pytest.approx(0.35, abs=0.001),  # Wilson's interval for 2 of 4 is 15% to 85%
        "deaths": 5 / 4,
        "experience": (100 + 100 + 400) / 3,
        "areas": [
            {"name": "Gate", "reached": 1, "deaths": 1, "wiped": 0.5},
            {"name": "Hall", "reached": 0.5, "deaths": 0.25, "wiped": 0},
            {"name": "Vault", "reached": 0, "deaths": 0, "wiped": 0},
        ],
        "unreached": [{"name": "Vault", "why": LOCKED.why}],  # though more runs died on the way
    }
    assert (summary.money, summary.days) == (20, 2)


def test_the_report_has_the_verdict_then_the_deadliest_then_the_unreached_then_the_stalemates(empty):
    lines = report.in_detail(Plan(empty.campaign, 4, "Gate"), summed(SAFE._replace(end="stalemate"), COSTLY, WIPED))
    starts = "Deadly: someone lives through 67%", "Gate ", "Hall ", "• Vault: its key", "• A fight that neither"
    places = [next(n for n, line in enumerate(lines) if line.startswith(start)) for start in starts]
    assert places == sorted(places) and places[0] == 0
    assert lines[places[1]].split() == ["Gate", "100%", "0.67", "33%"]
    assert lines[places[4]].endswith("in Hall: 1 run.")


@pytest.mark.parametrize(
    ("figures", "danger"),
    [
        ((0, 0, 0), "unreached"),
        ((1, 0, 0), "safe"),
        ((1, 0.05, 0.01), "risky"),
        ((0.1, 0.05, 0), "deadly"),
        ((0.05, 0.05, 0.01), "fatal"),
    ],
)
def test_a_place_is_judged_by_what_befalls_those_who_come(figures, danger):
    assert report.danger(PlaceFigures("Hall", *figures)) == danger


@pytest.mark.parametrize(("fights_a_run", "runs"), [(0, 200), (10, 200), (40, 100), (1000, 30)])
def test_a_long_adventure_is_played_fewer_times(empty, fights_a_run, runs):
    assert Plan(empty.campaign).expected_runs(summed(SAFE._replace(fights=fights_a_run))) == runs
