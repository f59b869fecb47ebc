"""What the autopilot does next, and what makes it stop."""

from ...rules import events, lists
from ...rules.campaign import Campaign
from ...rules.turns import who_is_up
from ...storage.log_entry import LogEntry
from ..language.builder import CommandText, command
from ..language.outcome import Outcome

_STOPS: dict[type[events.Event], str] = {
    events.Died: "for a death",
    events.EventCame: "for an event",
    events.WanderersCame: "for wanderers",
    events.TrapSprung: "for a trap",
    events.NobodyCanAct: "since nobody can act",
}


def next_command(campaign: Campaign) -> CommandText | None:
    """Return None while it is the turn of a character or an ally."""
    up = who_is_up(campaign)
    if up is None:
        return command("next")
    if up.individual.player or lists.seat_of(campaign, up.name).side == "players":
        return None
    return command("play", by=up.name)


def reason_to_stop(campaign: Campaign, step: LogEntry) -> str:
    if not campaign.table.here.fighting:
        return "since the fight is over"
    return next((reason for kind, reason in _STOPS.items() if kind.__name__ in step.kinds), "")


def is_stuck(campaign: Campaign, outcome: Outcome) -> bool:
    return not outcome.logged or (outcome.verb == "next" and who_is_up(campaign) is None)
