"""The scene's list: the party and its supplies, who is here, the exits and what is coming, under one cursor."""

from collections.abc import Mapping, Sequence

from rich.cells import cell_len

from ....drawing.rows import BAR_WIDTH, Row, clip, clip_name, life_bar, plain, spread, wrap
from ....fields.names import filtered
from ....rules.areas.surroundings import closed_by
from ....rules.bookkeeping import lists
from ....rules.figures.bodies import Body
from ....rules.model import roads
from ....rules.model.campaign import Campaign, remembered
from ....rules.model.exits import Way, ways_here
from ....rules.model.records import Entry, Individual
from ....rules.model.table import Side, Timer
from ....rules.people import attitudes
from ....rules.story.threads import deadline, open_threads
from ....text import reports, wording
from ...session.session import Session
from ...widgets.cursor import Cursor
from ...widgets.pane import Picture
from .panes import FoldedDead, ListEntry, ListPane, Local, SideList, conditions_of, state_in_a_scene
from .timekeeper import clock_of, timer_words, to_come

_MOST_THREADS = 4
_ATTITUDE_LOOKS = {"hostile": "foe", "friendly": "friend"}
_WIDE = 36  # cells, from which the party has both its bars and its conditions


@remembered
def _locals(campaign: Campaign) -> list[Local]:
    """Return those at hand, the hostile first."""
    foes = set(attitudes.hostile(campaign))
    return sorted((Local(name, name in foes) for name in attitudes.at_hand(campaign)), key=lambda who: not who.is_foe)


@remembered
def _exits(campaign: Campaign) -> Sequence[Way | roads.Road]:
    road = roads.road_here(campaign)
    return [road] if road else sorted(ways_here(campaign), key=lambda way: way.exit.secret)


def _time_left(campaign: Campaign, entry: Timer | Entry) -> int | None:
    ends = entry.ends if isinstance(entry, Timer) else deadline(campaign, entry)
    return None if ends is None else ends - campaign.table.clock


@remembered
def _coming(campaign: Campaign) -> list[Timer | Entry]:
    """Return the timers and the threads with a deadline, soonest first."""
    coming: list[Timer | Entry] = [entry for _, entry in to_come(campaign) if type(entry) is Timer]  # and no Deadline
    coming += [thread for thread in open_threads(campaign)[:_MOST_THREADS] if thread.due]
    return sorted(coming, key=lambda entry: ((left := _time_left(campaign, entry)) is None, left))


def _supplies(campaign: Campaign, width: int) -> list[Row]:
    return []


def _label(entry: ListEntry) -> str:
    match entry:
        case Way():
            return f"{entry.direction} {entry.to}"
        case roads.Road():
            return entry.to
        case FoldedDead():
            return ""
    return entry.name


def _with_remark(name: str, look: str, remark: Row, width: int) -> Row:
    """Return a name, with a remark at the right of its row."""
    room = max(1, width - 3 - sum(cell_len(text) for text, _ in remark))
    name = clip_name(name, room).rstrip()
    return (" ", ""), (name, look), (" " * (room - cell_len(name) + 1), ""), *remark


def _want(campaign: Campaign, entry: ListEntry) -> str:
    who = attitudes.meant_by(campaign, entry.name) if isinstance(entry, Local) else None
    return getattr(who, "want", "") if isinstance(who, Individual) else ""


def _member_row(campaign: Campaign, body: Body, look: str, figures: int, width: int) -> Row:
    """In a narrow list, a condition takes the place of the bar."""
    life, most = max(0, body.life_force), body.max_life_force
    state, bar = conditions_of(campaign, body), life_bar(life, most)
    if width >= _WIDE and (state := state_in_a_scene(campaign, body)):
        bar = ((clip(state, min(len(state), width - _WIDE + 12)) + " ", "warning"), *bar)
    elif state:
        bar = plain(clip(state, min(len(state), BAR_WIDTH + 2)), "warning" if body.alive else "dim")
    remark = (*bar, (f" {life:>{figures}}/{most:<{figures}}", ""))
    return _with_remark(body.name, look or ("friend" if body.alive else "dim"), remark, width)[1:]


def _way_row(campaign: Campaign, way: Way, look: str, width: int) -> Row:
    barred = "closed" if closed_by(campaign, way) else way.exit.door if way.exit.closed else ""
    state = plain(" secret", "secret") if way.exit.secret else plain(f" {barred}", "warning") if barred else ()
    return spread(((" ", ""), (way.direction, look), (f" {way.to}", "dim")), (*state, (" ", "")), width)


def _row(campaign: Campaign, entry: ListEntry, look: str, figures: int, width: int) -> Row:
    match entry:
        case Body():
            acting = lists.acting(campaign)
            mark = "▸" if acting and acting.name == entry.name else " "
            return ((mark, "key"), *_member_row(campaign, entry, look, figures, width))
        case FoldedDead():
            return (" ", ""), (f"{entry.dead} dead", look or "dim")
        case Local():
            standing = reports.standing(campaign, entry.name).partition(",")[0]
            return _with_remark(entry.name, look, plain(standing, _ATTITUDE_LOOKS.get(standing, "dim")), width)
        case Way():
            return _way_row(campaign, entry, look, width)
        case roads.Road():
            return _with_remark(f"on to {entry.to}", look, plain(wording.short_time(entry.journey.left), "dim"), width)
    left = _time_left(campaign, entry)
    when = "" if left is None else wording.short_time(left) if left > 0 else "due"
    name = timer_words(entry) if isinstance(entry, Timer) else entry.name
    return _with_remark(name, look, plain(when, "danger" if when == "due" else "warning"), width)


class SceneList(ListPane):
    def __init__(self, session: Session, sides: Mapping[Side, SideList]) -> None:
        super().__init__(session, "scene")
        self._sides = sides
        self._window = Cursor()  # among the rows, of which the headings are some

    def _parts(self) -> dict[str, Sequence[ListEntry]]:
        """Return the entries under each heading that has any."""
        campaign = self.session.campaign
        parts: dict[str, Sequence[ListEntry]] = {
            "Party": self._sides["players"].entries(),
            "Here": [*_locals(campaign), *self._sides["enemies"].entries()],
            "Exits": _exits(campaign),
            "Coming": _coming(campaign),
        }
        if self.filter:
            entries = [entry for part in parts.values() for entry in part]
            return {"Found": [entries[n] for n in filtered(self.filter, list(map(_label, entries)))]}
        return {heading: part for heading, part in parts.items() if part}

    def entries(self) -> Sequence[ListEntry]:
        return [entry for part in self._parts().values() for entry in part]

    def starts(self) -> dict[str, int]:
        """Return the place of the first entry under each heading."""
        starts, place = {}, 0
        for heading, part in self._parts().items():
            starts[heading], place = place, place + len(part)
        return starts

    @property
    def side(self) -> Side:
        return "players" if self.cursor.at < len(self._sides["players"].entries()) else "enemies"

    def _rows(self, width: int, has_wants: bool, has_gaps: bool) -> tuple[list[Row], int]:
        """Return the rows, and which of them has the cursor. The first heading is in the frame."""
        campaign, place, cursor_row = self.session.campaign, 0, 0
        figures = max((len(str(body.max_life_force)) for body in lists.seated(campaign)), default=2)
        rows: list[Row] = []
        for heading, part in self._parts().items():
            if rows:
                rows += [()] * has_gaps + [plain(f" {heading}", "strong")]
            for entry in part:
                if has_cursor := self.has_cursor and place == self.cursor.at:
                    cursor_row = len(rows)
                rows.append(_row(campaign, entry, "cursor" if has_cursor else "", figures, width))
                if has_wants and (want := _want(campaign, entry)):
                    rows += [plain("   ") + row for row in wrap(f"wants {want[:200]}", width - 4, "secret")[:2]]
                place += 1
            if heading == "Party":
                rows += _supplies(campaign, width)
        return rows, cursor_row

    def _fitted(self, width: int, height: int) -> tuple[list[Row], int]:
        """Where room is short the wants go first, since the top line has them too, and then the gaps."""
        for has_wants, has_gaps in (True, True), (False, True), (False, False):
            rows, cursor_row = self._rows(width, has_wants, has_gaps)
            if len(rows) <= height:
                break
        return rows, cursor_row

    def shows_everyone(self, width: int, height: int) -> bool:
        return len(self._fitted(width, height)[0]) - len(_coming(self.session.campaign)) <= height

    def draw(self, width: int, height: int) -> Picture:
        self.cursor.window(len(self.entries()), height)
        rows, self._window.at = self._fitted(width, height)
        shown, acting = self._window.window(len(rows), height), lists.acting(self.session.campaign)
        tag = f"{clip_name(acting.name, max(4, width - 17)).rstrip()} acts" if acting else ""
        more = f"  {len(rows) - shown.stop} more" if shown.stop < len(rows) else ""
        foot = clock_of(self.session.campaign) + more
        return Picture(rows[shown.start : shown.stop], next(iter(self._parts()), ""), tag, foot, self.has_cursor)
