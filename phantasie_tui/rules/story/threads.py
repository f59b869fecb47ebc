"""Threads: journal entries with a state, and perhaps a deadline and a worth."""

from ..model import moments
from ..model.campaign import Campaign
from ..model.records import Entry
from ..model.shelf import fold


def deadline(campaign: Campaign, thread: Entry) -> int | None:
    """Return when a thread falls due, in tenths of a second on the clock."""
    if not thread.due:
        return None
    return moments.moment_of(thread.due, campaign.table.clock, campaign.rules.dawn, campaign.rules.dusk)


def all_threads(campaign: Campaign) -> list[Entry]:
    """Return the open threads, soonest first, and then the closed ones."""

    def order(thread: Entry) -> tuple[bool, bool, int, str]:
        return thread.state != "open", not thread.due, deadline(campaign, thread) or 0, fold(thread.name)

    return sorted((entry for entry in campaign.shelf(Entry) if entry.state), key=order)


def open_threads(campaign: Campaign) -> list[Entry]:
    return [thread for thread in all_threads(campaign) if thread.state == "open"]
