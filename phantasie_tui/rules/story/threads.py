"""Threads: journal entries with a state, and perhaps a deadline and a worth.

A deadline is kept only in its entry, so the clock follows any edit of it. One that is written without its day, such as
`3d`, is given its day by the first step that meets it.
"""

from .. import events
from ..bookkeeping import experience, lists
from ..model import moments
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.records import Entry, Record
from ..model.refusal import Refusal
from ..model.shelf import Shelf, fold
from ..model.table import Bounty, Timer
from ..step import Step


class Deadline(Timer, frozen=True):
    """A thread's deadline as the timekeeper lists it. It is never among the table's timers."""


def deadline(campaign: Campaign, thread: Entry) -> int | None:
    """Return when a thread falls due, in tenths of a second on the clock."""
    return moments.moment_of(thread.due, campaign.table.clock, campaign.rules) if thread.due else None


def all_threads(campaign: Campaign) -> list[Entry]:
    """Return the open threads, soonest first, and then the closed ones."""

    def order(thread: Entry) -> tuple[bool, bool, int, str]:
        return thread.state != "open", not thread.due, deadline(campaign, thread) or 0, fold(thread.name)

    return sorted(campaign.shelf(Entry).derived(_threads), key=order)


def open_threads(campaign: Campaign) -> list[Entry]:
    return [thread for thread in all_threads(campaign) if thread.state == "open"]


def _threads(journal: Shelf[Entry]) -> list[Entry]:
    return [entry for entry in journal if entry.state]


def _running(journal: Shelf[Entry]) -> list[Entry]:
    return sorted((entry for entry in journal if entry.state == "open" and entry.due), key=lambda entry: entry.name)


def _undated(journal: Shelf[Entry]) -> list[Entry]:
    return [entry for entry in journal if entry.due and not moments.names_its_day(entry.due)]


# The clock


def _awaited(campaign: Campaign) -> list[tuple[int, Entry]]:
    """Return each open thread that the clock has still to stop for, with its moment."""
    clock, running = campaign.table.clock, campaign.shelf(Entry).derived(_running)
    timed = ((moments.moment_of(thread.due, clock, campaign.rules), thread) for thread in running)
    return [(due, thread) for due, thread in timed if due > clock or thread.fell_due != thread.due]


def next_deadline(campaign: Campaign) -> int | None:
    return min((due for due, _ in _awaited(campaign)), default=None)


def deadlines(campaign: Campaign) -> list[Deadline]:
    return [Deadline(thread.name, "event", ends=due) for due, thread in _awaited(campaign)]


def date_deadlines(step: Step) -> None:
    for thread in step.campaign.shelf(Entry).derived(_undated):
        step.put(_due_at(thread, moments.moment_of(thread.due, step.table.clock, step.rules)))


def _due_at(thread: Entry, moment: int | None) -> Entry:
    due = "" if moment is None else moments.written(moment)
    moments.check(due)  # a length can lead past the last day
    return replace(thread, due=due, fell_due="")


def fallen_by(campaign: Campaign, moment: int) -> list[Entry]:
    return [thread for due, thread in _awaited(campaign) if due <= moment]


def tell_due(step: Step, thread: Entry) -> None:
    step.put(replace(thread, fell_due=thread.due))
    step.tell(events.ThreadDue(thread.name, step.table.clock))


def require_no_past_deadline(campaign: Campaign, old: Record | None, new: Record) -> None:
    """Refuse an edit that gives an open thread a deadline which has passed."""
    if isinstance(new, Entry) and new.state == "open" and new.due and new.due != getattr(old, "due", ""):
        moments.moment_to_come(new.due, campaign.table.clock, campaign.rules)


# Opening and closing


def open_thread(step: Step, entry: Entry, due: int | None, worth: int) -> None:
    thread = entry if due == deadline(step.campaign, entry) else _due_at(entry, due)
    step.put(replace(thread, state="open", worth=worth))
    step.tell(events.ThreadOpened(entry.name, due, worth, entry.state == "open"))


def resolve(step: Step, thread: Entry, failed: bool) -> int:
    """Close a thread, and return a share of what it pays."""
    if not thread.state:
        raise Refusal(f"{thread.name} is no thread: the command thread makes it one")
    if thread.state != "open":
        how = "is done" if thread.state == "done" else "has failed"
        raise Refusal(f"{thread.name} {how} already: the command thread opens it again")
    earns = bool(thread.worth) and not failed
    step.put(replace(thread, state="failed" if failed else "done", paid=thread.paid or earns))
    step.tell(events.ThreadResolved(thread.name, failed, earns and thread.paid))
    if not earns or thread.paid:
        return 0
    lists.require_nobody_missing(step.campaign, "players")
    among = experience.survivors(step.campaign)
    if not any(experience.parts_of(step.campaign, among).values()):
        raise Refusal(f"No player is here and alive to earn {thread.name}: seat the party, or make it worth 0")
    return experience.share_out(step, [Bounty(thread.name, thread.worth)], among)
