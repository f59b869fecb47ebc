"""Running a playtest: an adventure is played many times, on every core.

Each run takes its dice from its number, and they are counted in that order. So the figures, and the point at which
a playtest stops, are the same on any number of cores.
"""

from collections.abc import Generator
from contextlib import closing
from typing import NamedTuple

from .. import workers
from ..rules.model.campaign import Campaign
from ..rules.model.progress import Progress, unwatched
from .summary import Summary

USUAL_RUNS = 200  # which bring the margin down to 7 points at worst
_FEWEST_RUNS, _ENOUGH_FIGHTS = 30, 4000  # a minute's work or so, after which a long adventure makes do with fewer


class Plan(NamedTuple):
    campaign: Campaign
    runs: int | None = None  # None for as many as suit the adventure
    start: str = ""  # an area, or else wherever the party is

    @property
    def start_name(self) -> str:
        return self.start or self.campaign.area.name

    def expected_runs(self, so_far: Summary) -> int:
        if self.runs:
            return self.runs
        affordable = _ENOUGH_FIGHTS * so_far.runs // so_far.fights if so_far.fights else USUAL_RUNS
        return max(so_far.runs, _FEWEST_RUNS, min(USUAL_RUNS, affordable))


def playing(
    plan: Plan, so_far: Summary | None = None, here_too: bool = True, first_run: Progress = unwatched
) -> Generator[Summary]:
    """Play the runs that are left, and yield the figures after each. Without `here_too`, other processes play all.

    A long adventure keeps those figures waiting, so `first_run` is told how that run stands, and its places so far.
    """
    summary = so_far or Summary()
    numbers = range(summary.runs, plan.runs or USUAL_RUNS)
    with closing(workers.on_all_cores(_play, plan, numbers, here_too, first_run)) as runs:
        for run in runs:
            summary += run
            yield summary
            if summary.runs >= plan.expected_runs(summary):
                return


def _play(progress: Progress, plan: Plan, number: int) -> Summary:
    from .one_run import play_through  # which a process that only waits for the runs does without

    return Summary.of(play_through(plan.campaign, number, plan.start, None if number else progress))
