"""Playtesting: on two cores against one, against its fights alone, as the places grow, and its first figures."""

import time
from functools import partial
from statistics import median
from unittest.mock import patch

from phantasie_tui import workers
from phantasie_tui.commands.language.builder import command
from phantasie_tui.forecast import one_fight, staging
from phantasie_tui.playtest import policy, running
from phantasie_tui.playtest.one_run import play_through
from phantasie_tui.rules.figures import bodies
from tests.bench import campaigns
from tests.bench.consoles import settled
from tests.bench.growth import in_turn, seconds
from tests.bench.report import ratio, report
from tests.support.game import Game

RUNS, RUNS_ON_CORES = 20, 200


def caves(root, places, foes):
    """The starter's party, at the mouth of a row of caves."""
    pages = (f"## Cave {n}\n\n- west: Cave {n - 1}\n- here: {foes}\n- items: 9 silver\n" for n in range(1, places + 1))
    with Game.new(root, "starter") as game:
        text = "---\nphantasie: adventure\n---\n## Cave 0\n\nThe mouth.\n\n" + "\n".join(pages)
        game.do("remove enemies", command("write {}", text), 'enter "Cave 0"')
        return game.campaign


def _on_cores(campaign, cores):
    with patch.object(workers, "CORES", cores):
        took = seconds(list, running.playing(running.Plan(campaign, RUNS_ON_CORES)))
    workers.dismiss()  # so that each time pays for starting them
    return (took,)


def _against_its_fights(campaign):
    """A run, and the part of it that is spent in fights."""
    fight, in_fights = policy.fight, []

    def timed(party):
        began = time.process_time()
        result = fight(party)
        in_fights.append(time.process_time() - began)
        return result

    with patch.object(policy, "fight", timed):
        began = time.process_time()
        for number in range(RUNS):
            play_through(campaign, number)
        return (time.process_time() - began) / RUNS, sum(in_fights) / RUNS


def _against_a_forecast(campaign):
    """A run, and as many fights of a forecast. That meets the same four each time, and works out their odds once."""
    fight = staging.fight_alone(staging.against_area(campaign, campaign.areas["Cave 1"]))
    in_runs = in_fights = played = 0
    for number in range(RUNS):
        began = time.process_time()
        fights = play_through(campaign, number).fights
        between = time.process_time()
        for each in range(played, played + fights):
            one_fight.play(fight, each)
        in_runs, in_fights = in_runs + between - began, in_fights + time.process_time() - between
        played += fights
    return in_runs / RUNS, in_fights / RUNS


def _against_forecasts_of_its_fights(campaign):
    """A run, and a forecast's playing of each of its fights: the same foes, met anew by a party as hurt."""
    fight, staged = policy.fight, []

    def noted(party):
        staged.append(staging.fight_alone(party.campaign))
        return fight(party)

    def play_runs():
        for number in range(RUNS):
            play_through(campaign, number)

    def play_fights():
        for number, each in enumerate(staged):
            one_fight.play(each, number)

    def from_cold(play):
        bodies._body.cache_clear()  # all odds are remembered by body
        began = time.process_time()
        play()
        return (time.process_time() - began) / RUNS

    with patch.object(policy, "fight", noted):
        play_runs()
    return from_cold(play_runs), from_cold(play_fights)


def _whole_run(campaign):
    began = time.process_time()
    reached = play_through(campaign, 0).reached
    assert len(reached) == sum(name.startswith("Cave ") for name in campaign.areas.names()), "The run ended early"
    return (time.process_time() - began,)


def _first_figures(root, words="survive"):
    with settled(root) as terminal:
        terminal.press("M")
        began = time.perf_counter()
        terminal.send("P")
        while words not in terminal.text:
            assert time.perf_counter() < began + 60, terminal.text
            terminal.feed(terminal.read(1))
        return time.perf_counter() - began


def playtest(scratch, bare):
    guarded = caves(scratch / "guarded caves", 6, "4 Goblin")
    (one,), (two,) = in_turn(partial(_on_cores, guarded), 1, 2, times=3)
    report("playtest: two cores against one", f"{two:.2f} s", one / two, 1.7, at_least=True)
    ratio("playtest: a run, against its fights", *_against_its_fights(guarded), 1.3)
    ratio("playtest: a run, against as many of a forecast", *_against_a_forecast(guarded), 1.3)
    ratio("playtest: a run, against forecasts of its fights", *_against_forecasts_of_its_fights(guarded), 1.3)
    few, many = (caves(scratch / f"{places} caves", places, "Rat") for places in (30, 300))
    (small,), (large,) = in_turn(_whole_run, few, many, times=3)
    ratio("playtest: a run of 300 places, against 30", large, small, 12)
    root = campaigns.starter(scratch / "playtest")
    report("playtest: the first figures", "", median(_first_figures(root) for _ in range(3)), 2, unit=" s")
    took = median(_first_figures(scratch / "300 caves", "death") for _ in range(3))
    report("playtest: the first figures, of 300 places", "", took, 2, unit=" s")
