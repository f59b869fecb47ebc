"""What the autopilot does next, and what makes it stop."""

from ...rules import events
from ...rules.bookkeeping import lists
from ...rules.bookkeeping.turns import who_is_up
from ...rules.model.campaign import Campaign
from ...rules.model.refusal import Refusal
from ...storage.log_entry import LogEntry
from ..language.builder import CommandText, command
from ..language.outcome import Outcome
from .services import Console, MoveServices

_STOPS: dict[type[events.Event], str] = {
    events.Died: "for a death",
    events.EventCame: "for an event",
    events.ThreadDue: "for a thread",
    events.WanderersCame: "for wanderers",
    events.TrapSprung: "for a trap",
    events.NobodyCanAct: "since nobody can act",
}


class Autopilot:
    def __init__(self, referee: MoveServices) -> None:
        self._referee = referee
        self.is_on = False
        self._switched_at = 0  # the number of the last step when it was turned on or off
        self._last_seen: list[LogEntry] = []  # the last step, if there is one

    def switch(self, on: bool) -> None:
        if on and not self._referee.campaign.table.here.fighting:
            raise Refusal("No fight is on, so the autopilot has no turns to call")
        self.is_on, self._switched_at = on, self._referee.head
        self._last_seen = self._referee.recent[-1:]

    def follow(self, console: Console) -> None:
        """Stop if the last step calls for it, whoever made that step."""
        if self.is_on:
            seen, self._last_seen = self._last_seen, self._referee.recent[-1:]
            if seen != self._last_seen and self._referee.has_gone_back:
                self._stop(console, "since you have gone back")
        is_a_later_step = self.is_on and self._referee.head > self._switched_at
        if is_a_later_step and (reason := _reason_to_stop(self._referee.campaign, self._referee.recent[-1])):
            self._stop(console, reason)

    def take_next_step(self, console: Console) -> None:
        """Make the next step, if there is one."""
        text = next_command(self._referee.campaign) if self.is_on else None
        if text is None or not console.is_free():
            return
        try:
            outcome = self._referee.run(text, by="" if text == "next" else "the autopilot")
        except Refusal as refusal:
            self._stop(console, f"since a rule refuses. {refusal}")
            return
        if self.is_on and _is_stuck(self._referee.campaign, outcome):
            self._stop(console, "since the clock has stopped")
        console.stepped(outcome)

    def _stop(self, console: Console, reason: str) -> None:
        self.is_on = False
        console.say(f"The autopilot has stopped, {reason}.")


def next_command(campaign: Campaign) -> CommandText | None:
    """Return None while it is the turn of a character or an ally."""
    up = who_is_up(campaign)
    if up is None:
        return command("next")
    if up.individual.player or lists.seat_of(campaign, up.name).side == "players":
        return None
    return command("play", by=up.name)


def _reason_to_stop(campaign: Campaign, step: LogEntry) -> str:
    if not campaign.table.here.fighting:
        return "since the fight is over"
    return next((reason for kind, reason in _STOPS.items() if kind.__name__ in step.kinds), "")


def _is_stuck(campaign: Campaign, outcome: Outcome) -> bool:
    return not outcome.logged or (outcome.verb == "next" and who_is_up(campaign) is None)
