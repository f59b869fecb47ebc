"""Knowing how deadly a whole adventure is."""

from ...rules.bookkeeping.lists import living
from ...rules.model import limits, roads
from ...rules.model.exits import ways_from
from ...rules.model.records import Area
from ...rules.model.refusal import Refusal
from ..language.call import Call
from ..language.registry import commands_for

command = commands_for("Monsters")


@command("playtest [N] [from AREA]", "look")
def playtest(call: Call) -> None:
    """Send copies of the party through every place that they can reach, N times, and say where they would die."""
    line, campaign = call.line, call.campaign
    runs = line.whole("the number of runs", 1, limits.PLAYTEST_RUNS) if line.more(["from"], before=["from"]) else None
    start = call.record(Area) if line.accept("from") else None
    line.end()
    if not living(campaign, "players"):
        raise Refusal("A playtest needs a party: add players to the table first")
    area = start or campaign.area
    if not ways_from(campaign.areas, area) and (start or not roads.road_here(campaign)):
        raise Refusal(f"There is nowhere to go from {area.name}: give it an exit, or playtest from another place")

    from ...playtest import report, running  # which no other command needs

    plan = running.Plan(campaign, runs, start.name if start else "")
    if call.referee.playtest_elsewhere:
        call.referee.playtest_elsewhere(plan)
        call.text.append(f"Playing from {area.name}.")
        return
    for summary in running.playing(plan, first_run=call.progress):
        call.progress(report.at_a_glance(summary), summary.runs, plan.expected_runs(summary))
    call.text += report.in_detail(plan, summary)
    call.data |= report.as_data(summary)
