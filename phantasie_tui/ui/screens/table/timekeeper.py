"""The timekeeper's pane: the turns and the timers that are to come."""

from collections.abc import Sequence

from ....drawing.rows import Row, plain
from ....rules.bookkeeping import lists
from ....rules.bookkeeping.turns import turn_order
from ....rules.figures.bodies import Body, body_of
from ....rules.model.campaign import Campaign, remembered
from ....rules.model.table import Timer
from ....rules.story.threads import deadlines
from ....text import wording
from ...widgets.pane import Picture
from .panes import ListEntry, ListPane

# What follows a timer's name, by its kind, in place of " ends".
_ENDINGS = {"light": " burns out", "recharge": " ready", "wall": " grows", "event": "", "wander": "", "weather": ""}


def _recharges_the_dead(campaign: Campaign, timer: Timer) -> bool:
    return timer.kind == "recharge" and not any(
        body_of(campaign, name).alive for name in timer.targets if campaign.is_in_play(name)
    )


@remembered
def to_come(campaign: Campaign) -> list[tuple[int | None, Body | Timer]]:
    """Return what is to come, soonest first, each with the time until it. Outside a fight there are no turns."""
    clock = campaign.table.clock
    running = (timer for timer in campaign.table.timers if not _recharges_the_dead(campaign, timer))
    timers = [(None if t.ends is None else max(0, t.ends - clock), t) for t in (*running, *deadlines(campaign))]
    turns = [(ready - clock, body) for ready, body in turn_order(campaign)] if lists.fight_is_on(campaign) else []
    return sorted([*timers, *turns], key=lambda entry: (entry[0] is None, entry[0]))


def clock_of(campaign: Campaign) -> str:
    """Return the time. Seconds and tenths matter only in a fight."""
    return (wording.clock if lists.fight_is_on(campaign) else wording.minute)(campaign.table.clock)


def timer_words(timer: Timer) -> str:
    return timer.name + (f" ({len(timer.targets)})" if timer.ends is None else _ENDINGS.get(timer.kind, " ends"))


def timekeeper_row(campaign: Campaign, wait: int | None, entry: Body | Timer, cursor: bool) -> Row:
    when = "-" if wait is None else wording.short_time(wait)
    if isinstance(entry, Body):
        up = entry.name == campaign.table.here.up
        hue = "friend" if lists.seat_of(campaign, entry.name).side == "players" else "foe"
        when, text, look = f"+{when}" if wait else "now", entry.name, f"{hue}-strong" if up else hue
        look = "secret" if entry.individual.hidden else look
    else:
        text, look = timer_words(entry), "warning"
    return (f"{when:>6}  ", "dim"), (text, "cursor" if cursor else look)


class Timekeeper(ListPane):
    def entries(self) -> Sequence[ListEntry]:
        return [entry for _, entry in to_come(self.session.campaign)]

    def draw(self, width: int, height: int) -> Picture:
        campaign, cursor = self.session.campaign, self.cursor
        entries = to_come(campaign)
        shown = cursor.window(len(entries), height)
        rows = [timekeeper_row(campaign, *entries[n], self.has_cursor and n == cursor.at) for n in shown]
        if not rows:
            event = self.session.keymap.first("event")
            rows = [plain(" No timer is running.", "dim"), plain(f" {event} sets an event.", "dim")]
        more = f"+{len(entries) - shown.stop}" if shown.stop < len(entries) else ""
        return Picture(rows, "Timekeeper", more, clock_of(campaign), self.has_cursor)
