"""A thread's state, deadline and worth, in words."""

from ..rules.model.campaign import Campaign
from ..rules.model.records import Entry
from ..rules.story.threads import deadline
from .wording import minute, short_time


def time_left(campaign: Campaign, thread: Entry) -> str:
    """Return a word for a list: how long an open thread has, or else how it stands."""
    due, clock = deadline(campaign, thread), campaign.table.clock
    if thread.state != "open" or due is None:
        return thread.state
    return short_time(due - clock) if due > clock else "overdue" if due < clock else "due now"


def terms_of(campaign: Campaign, thread: Entry) -> str:
    due, left = deadline(campaign, thread), time_left(campaign, thread)
    if thread.state != "open" or due is None:
        when = left
    else:
        when = f"due {minute(due)}, in {left}" if due > campaign.table.clock else f"{left} ({minute(due)})"
    return when + (f", worth {thread.worth}" if thread.worth else "")
