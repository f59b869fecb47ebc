"""The scene's list: the party and its supplies, who is here, the exits and what is coming, under one cursor."""

from collections.abc import Mapping, Sequence

from rich.cells import cell_len

from ....drawing.rows import BAR_WIDTH, Row, Span, clip, clip_name, life_bar, plain, spread, width_of, wrap
from ....fields.names import filtered
from ....rules.areas.surroundings import closed_by, is_dark
from ....rules.bookkeeping import lists
from ....rules.figures.bodies import Body, max_spell_points, spell_points
from ....rules.figures.passage import in_the_way
from ....rules.model import roads
from ....rules.model.campaign import Campaign, remembered
from ....rules.model.exits import Way, ways_here
from ....rules.model.records import Individual
from ....rules.model.table import Side, Timer
from ....rules.people import attitudes
from ....rules.story.threads import Deadline, deadline, open_threads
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


@remembered
def _coming(campaign: Campaign) -> list[Timer]:
    """Return the threads that are overdue, and then the timers and the next few deadlines."""
    timers = [entry for _, entry in to_come(campaign) if isinstance(entry, Timer)]
    timers = [timer for timer in timers if timer.kind != "area" or timer.ends]  # the place's tag has its darkness
    later = {timer.name for timer in [each for each in timers if isinstance(each, Deadline)][_MOST_THREADS:]}
    first = ((thread.name, deadline(campaign, thread)) for thread in open_threads(campaign)[:_MOST_THREADS])
    overdue = [
        Deadline(name, "event", ends=due) for name, due in first if due is not None and due <= campaign.table.clock
    ]
    awaited = [timer for timer in timers if not (isinstance(timer, Deadline) and timer.name in later)]
    return [*(each for each in overdue if each not in awaited), *awaited]


@remembered
def _supplies(campaign: Campaign, width: int) -> list[Row]:
    """Food and light are named only where they are used, or are wanting."""
    from ....rules.world.supplies import supplies_of  # which the first frame of a fight does without

    if not lists.top(campaign, "players"):
        return []
    supplies, is_dark_here = supplies_of(campaign), is_dark(campaign, campaign.table.here)
    facts: list[Span] = []
    if supplies.money:
        facts.append((wording.money(supplies.money, campaign.rules), "dim"))
    if supplies.rations:
        food = f"food {supplies.days}d" if supplies.days else wording.number_of(supplies.rations, "ration")
        facts.append((food, "dim" if supplies.days > 1 else "warning"))
    if supplies.light or (supplies.light == 0 and is_dark_here):
        facts.append(
            (f"light {wording.short_time(supplies.light)}", "dim") if supplies.light else ("no light", "warning")
        )
    facts += [(name if n else f"hungry: {name}", "warning") for n, name in enumerate(supplies.hungry)]
    rows: list[Row] = []
    for text, look in facts:
        if rows and width_of(rows[-1]) + len(text) + 2 <= width:
            rows[-1] += ((f"  {text}", look),)
        else:
            rows.append(plain(f" {text}", look))
    return rows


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
    return who.want if isinstance(who, Individual) else ""


def _member_row(campaign: Campaign, body: Body, look: str, figures: int, width: int) -> Row:
    """In a narrow list, a condition takes the place of the bar."""
    life, most = max(0, body.life_force), body.max_life_force
    state, bar = conditions_of(campaign, body), life_bar(life, most)
    if width >= _WIDE and (state := state_in_a_scene(campaign, body)):
        bar = ((clip(state, min(len(state), width - _WIDE + 12)) + " ", "warning"), *bar)
    elif state:
        bar = plain(clip(state, min(len(state), BAR_WIDTH + 2)), "warning" if body.alive else "dim")
    if (
        width >= _WIDE
        and not state
        and campaign.rules.spell_points
        and (full := max_spell_points(body.individual, campaign.rules))
    ):
        bar = ((f"{spell_points(body.individual, campaign.rules)}/{full} sp ", "dim"), *bar)
    remark = (*bar, (f" {life:>{figures}}/{most:<{figures}}", ""))
    return _with_remark(body.name, look or ("friend" if body.alive else "dim"), remark, width)[1:]


def _way_row(campaign: Campaign, way: Way, look: str, width: int) -> Row:
    barred: str = "closed" if closed_by(campaign, way) else way.exit.door if way.exit.closed else ""
    barred = barred or ("limits" if in_the_way(campaign, way) else "")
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
    left = None if entry.ends is None else entry.ends - campaign.table.clock
    when = "" if left is None else wording.short_time(left) if left > 0 else "due"
    return _with_remark(timer_words(entry), look, plain(when, "danger" if when == "due" else "warning"), width)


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

    def _rows(self, width: int, want_rows: int, has_gaps: bool) -> tuple[list[Row], int]:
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
                if want_rows and (want := _want(campaign, entry)):
                    lines = wrap(f"wants {want[:200]}", width - 3, "secret")
                    lines = lines if len(lines) <= want_rows else [plain(f"wants {want[:200]}", "secret")]
                    rows += [plain("  ") + line for line in lines]
                place += 1
            if heading == "Party":
                rows += _supplies(campaign, width)
        if self.filter and not rows:
            hint = f"Nothing here has that name. {self.session.keymap.first('palette')} searches the story."
            rows = [plain(" ") + line for line in wrap(hint, max(1, width - 2), "dim")]
        return rows, cursor_row

    def _fitted(self, width: int, height: int) -> tuple[list[Row], int]:
        """Where room is short the wants go first, since the top line has them too, and then the gaps."""
        roomy = [(3, True), (1, True), (0, True)] if len(self.entries()) <= height else []
        for want_rows, has_gaps in *roomy, (0, False):
            rows, cursor_row = self._rows(width, want_rows, has_gaps)
            if len(rows) <= height:
                break
        return rows, cursor_row

    def shows_everyone(self, width: int, height: int) -> bool:
        room = height + len(_coming(self.session.campaign))
        return len(self.entries()) <= room and len(self._fitted(width, height)[0]) <= room

    def draw(self, width: int, height: int) -> Picture:
        self.cursor.window(len(self.entries()), height)
        rows, self._window.at = self._fitted(width, height)
        shown, acting = self._window.window(len(rows), height), lists.acting(self.session.campaign)
        tag = f"{clip_name(acting.name, max(4, width - 17)).rstrip()} acts" if acting else ""
        more = f"  {len(rows) - shown.stop} more" if shown.stop < len(rows) else ""
        foot = clock_of(self.session.campaign) + more
        return Picture(rows[shown.start : shown.stop], next(iter(self._parts()), ""), tag, foot, self.has_cursor)
