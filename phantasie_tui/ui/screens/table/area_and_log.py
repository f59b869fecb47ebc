"""The table's area and log panes, which share their room, and the recap that the log opens on."""

import time
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Vertical

from ....drawing.log_rows import rows_of
from ....drawing.rows import Row, clip, plain, wrap, wrap_row
from ....referee import LogEntry
from ....rules import events
from ....rules.areas.surroundings import filling, is_dark
from ....rules.goods import trade
from ....rules.model import roads
from ....rules.model.campaign import Campaign
from ....rules.model.exits import ways_here
from ....rules.people import attitudes
from ....text import reports
from ...session.forecasts import fitting
from ...session.session import Session
from ...widgets.pane import FramedPane, Picture

_SECONDS_TO_READ = 3  # a player's line. In a run of quick keys it may come and go unseen


class Paragraph(NamedTuple):
    row: Row
    is_aside: bool = False  # a spell's flavour, note or working, or the description of a place


def _log_rows(paragraphs: Sequence[Paragraph], width: int, room: int | None = None) -> list[Row]:
    """Wrap the paragraphs. Asides get what room the results leave, and the last is served first."""
    wrapped = [list(wrap_row(row, width, hanging=2)) for row, _ in paragraphs]
    if room is not None:
        asides = [rows for rows, paragraph in zip(wrapped, paragraphs, strict=True) if paragraph.is_aside]
        room -= sum(map(len, wrapped)) - sum(map(len, asides))
        for rows in reversed(asides):
            if len(rows) > room > 0:
                text, look = "".join(text for text, _ in rows[room - 1]), rows[room - 1][-1][1]
                rows[room - 1] = plain(clip(text + "…", width), look)
            del rows[max(0, room) :]
            room -= len(rows)
    return [row for rows in wrapped for row in rows]


def _last_of(step: LogEntry, lines: Sequence[Row], most: int, shows_asides: bool) -> list[Paragraph]:
    last = range(max(0, len(lines) - most - len(step.asides)), len(lines))
    return [Paragraph(lines[n], n in step.asides) for n in last if shows_asides or n not in step.asides]


def _as_old_news(step: LogEntry, most: int) -> list[Paragraph]:
    lines = rows_of(step, "dim", with_dice=False, longest=2000)
    if step.verb == "next" and step.kinds[-1:] == [events.Up.__name__]:
        lines = lines[:-1]  # the lines of the action name who was up
    return _last_of(step, lines, most, shows_asides=False)


def area_tag(campaign: Campaign) -> str:
    table = campaign.table
    states = ["dark" if is_dark(campaign, table.here) else "", campaign.area.weather_now]
    states += [timer.name for timer in filling(campaign, table.here)]
    states.append("shop" if trade.shop_here(campaign) != trade.NO_SHOP else "")
    return ", ".join(filter(None, [*states, "party split" if table.elsewhere else ""]))


def _exits_line(campaign: Campaign) -> str:
    if road := roads.road_here(campaign):
        return f"From {road.way.to if road.journey.back else road.way.start}"
    ways = ways_here(campaign)
    return f"Exits: {', '.join(map(reports.way_in_brief, ways))}" if ways else ""


def _area_rows(campaign: Campaign, width: int, height: int) -> list[Row]:
    """The description gets whatever room the facts leave."""
    area, waiting = campaign.area, attitudes.at_hand(campaign)
    things = reports.floor_in_brief(area, campaign.rules.money_name)
    facts = ([f"Here: {', '.join(waiting[:20])}"] if waiting else []) + ([f"On the floor: {things}"] if things else [])
    room = max(0, height - len(facts))
    if road := roads.road_here(campaign):
        return wrap(f"{reports.on_the_road(road)}.", width)[:room] + [plain(fact, "dim") for fact in facts]
    described = wrap(" ".join(area.description[:2000].split()), width, "aloud") if area.description else []
    if len(described) > room and area.short_description:
        described = wrap(" ".join(area.short_description[:2000].split()), width, "aloud")
    if len(described) > room > 0:
        described[room - 1] += plain(" " + described[room][0][0])  # so that it ends in an ellipsis
    return described[:room] + [plain(fact, "dim") for fact in facts]


def _opening_lines(session: Session) -> list[str]:
    """An adventure that begins in a fight has no scene to show its notes, so their first line ends the recap."""
    campaign = session.campaign
    begins_in_a_fight = campaign.table.here.fighting and not session.referee.recent
    return [*reports.recap(campaign), *(campaign.area.notes.strip().splitlines()[:1] if begins_in_a_fight else ())]


class AreaAndLog(Vertical):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        session.opening = self._opening = session.opening or (session.referee.recent, _opening_lines(session))
        self._talk_at_opening = self._heard(1)
        self._area = self._log = Picture()
        # The old steps in sight, by identity and room. Each is held, so that no other can get its identity.
        self._old: dict[tuple[int, int], tuple[LogEntry, list[Paragraph]]] = {}
        self.is_under_the_place = False  # whose pane has the words of an arrival already
        self.unread_in_sight, self._in_sight_since = 0, 0.0  # all of the players' unread lines, or none
        self._area_pane = FramedPane(lambda *_: self._area, id="area")

    def compose(self) -> ComposeResult:
        yield self._area_pane
        yield FramedPane(lambda *_: self._log, id="log")

    @property
    def _recap(self) -> list[str]:
        """It stands at the end of the log until the log changes."""
        log, recap = self._opening
        return recap if log is self._session.referee.recent and self._heard(1) == self._talk_at_opening else []

    @property
    def _just_arrived(self) -> bool:
        """The news is then the area itself, and has been shown on a page of its own."""
        steps = self._session.referee.recent
        return bool(steps) and not self._recap and steps[-1].verb in ("go", "enter", "travel")

    def _heard(self, most: int) -> list[tuple[int, str]]:
        """Return the players' last lines, each with the number of the step that it follows."""
        referee = self._session.referee
        if not referee.talk:
            return []
        from ....text.talk import for_referee

        return [(each.after, for_referee(each)) for each in islice(referee.talk.newest_first(referee.head), most)][::-1]

    def _look_for_the_unread(self, log: Sequence[Row], width: int) -> None:
        unread = self._session.referee.talk.unread
        lines = [Paragraph(plain(line, "key")) for _, line in self._heard(unread)] if 0 < unread <= len(log) else []
        in_sight = unread if lines and not Counter(_log_rows(lines, width)) - Counter(log) else 0
        if in_sight != self.unread_in_sight:
            self.unread_in_sight, self._in_sight_since = in_sight, time.monotonic()

    def take_as_read(self) -> None:
        """Count the players' lines as read, if they have all stood in the log for long enough."""
        talk = self._session.referee.talk
        if talk.unread == self.unread_in_sight and time.monotonic() - self._in_sight_since >= _SECONDS_TO_READ:
            talk.mark_read()
            self.unread_in_sight = 0

    def _paragraphs(self, most: int) -> tuple[list[Paragraph], list[Paragraph]]:
        """The end of the log: what is old, and the latest news."""
        steps, heard = self._session.referee.recent[-2 * most :], self._heard(most)
        old = [Paragraph(plain(line, "key")) for number, line in heard if not steps or number < steps[0].number]
        news: list[Paragraph] = []
        known, self._old = self._old, {}
        for step in steps:
            talk = [Paragraph(plain(line, "key")) for number, line in heard if number == step.number] if heard else []
            if step is steps[-1] and not self._recap:
                shows_asides = not (self.is_under_the_place and events.Arrived.__name__ in step.kinds)
                news = _last_of(step, rows_of(step, "", longest=2000), most, shows_asides) + talk
            else:
                key = id(step), most
                self._old[key] = known.get(key) or (step, _as_old_news(step, most))
                old += self._old[key][1] + talk
        return old[-most:], news + [Paragraph(plain(line[:2000])) for line in self._recap]

    def share_out(self, width: int, height: int, forecast: Sequence[str], shows_area: bool = True) -> None:
        """Work out both panes, and divide the height between them."""
        campaign, key_for, inner = self._session.campaign, self._session.keymap.first, max(1, width - 3)
        earlier, latest = self._paragraphs(max(1, height))
        old, news = _log_rows(earlier, inner), _log_rows(latest, inner)
        upper = min(9, max(4 + max(0, height - 12) // 2, height - len(old + news) - 2 if self._recap else 0))
        area = _area_rows(campaign, inner, upper - 2) if shows_area else []
        upper = min(upper, max(4, len(area) + 2))
        talk = _log_rows([each for each in latest if each.row[0][1] == "key"], inner)  # which never ousts the area
        news_needs_the_room = len(news) - len(talk) > height - upper - 2 and not self._just_arrived
        if height < 9 or news_needs_the_room or not shows_area:
            upper = 0
        room = max(1, height - upper - 2)
        log = (old + (_log_rows(latest, inner, room) if len(news) > room else news))[-room:]
        self._look_for_the_unread(log if width > 3 else [], inner)
        tag = f"{key_for('log')} shows it all" if len(news) > len(log) else f"{key_for('undo')} Undo"
        area, log = ([plain(" ") + row for row in rows] for rows in (area, log))
        about = (area_tag(campaign), _exits_line(campaign)) if shows_area else ("", "")
        self._area = Picture(area, roads.title_of_here(campaign), *about)
        self._log = Picture(log, "Recap" if self._recap else "Log", tag, fitting(forecast, width - 4))
        self._area_pane.display, self._area_pane.styles.height = upper > 0, upper
