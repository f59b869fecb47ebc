"""The two lists and the sheet."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from ....drawing.rows import BAR_WIDTH, Row, clip, clip_name, life_bar, plain
from ....fields.names import filtered
from ....rules.bookkeeping import lists
from ....rules.fight.matchup import numbers_of
from ....rules.figures.bodies import Body, max_spell_points, spell_points
from ....rules.figures.getting_about import those_aloft
from ....rules.figures.numbers import fighter_of
from ....rules.model.campaign import Campaign
from ....rules.model.exits import Way
from ....rules.model.known_names import numbered, other_name
from ....rules.model.roads import Road, grid_here
from ....rules.model.table import Side, Timer
from ....text import sheets
from ...session.session import Session
from ...widgets.cursor import Cursor
from ...widgets.pane import FramedPane, Picture

_WIDE = 52  # cells in a list, from which it has room for spell points and all that is on someone
_SHORTEST_NAME = 6


class FoldedDead(NamedTuple):
    """The line that stands for the dead of a list."""

    dead: int


class Local(NamedTuple):
    """Someone of the area who is not at the table, or a crowd such as "Goblin x3"."""

    name: str
    is_foe: bool


ListEntry = Body | FoldedDead | Timer | Local | Way | Road


class _Columns(NamedTuple):
    name_width: int
    figures: int  # the digits of each number of life force
    has_bar: bool


def conditions_of(campaign: Campaign, body: Body) -> str:
    """Return what matters most about a fighter just now, if anything does."""
    fighter = fighter_of(campaign, body.name)
    if not body.alive:
        return "dead"
    states = [
        *(timer.name.lower() for timer in fighter.timers if timer.name in campaign.rules.conditions),
        *(
            "held" if not timer.helpless else "asleep" if timer.ends_on_damage else "helpless"
            for timer in fighter.timers
            if (timer.helpless or timer.held) and timer.name not in campaign.rules.conditions
        ),
        *(["hidden"] if body.individual.hidden else []),
        *(["aloft"] if body.name in those_aloft(campaign) else []),
        *(["parrying"] if fighter.parrying else []),
        *("charmed" for timer in fighter.timers if timer.home),
    ]
    return ", ".join(dict.fromkeys(states))


def _weapon(body: Body) -> str:
    if not body.weapon:
        return "unarmed"
    shots = body.ammunition.count if body.ammunition else 0
    return body.weapon.name + (f" ({shots})" if body.weapon.type[0] == "4" else "")


def _spell_points(campaign: Campaign, bodies: Sequence[Body]) -> dict[str, str]:
    """Return a column of spell points. With no caster in sight there is none."""
    rules = campaign.rules
    points = {
        body.name: f"{spell_points(body.individual, rules)}/{most} sp "
        for body in bodies
        if rules.spell_points and body.alive and (most := max_spell_points(body.individual, rules))
    }
    width = max(map(len, points.values()), default=0)
    return {body.name: points.get(body.name, "").rjust(width) for body in bodies}


def state_in_a_scene(campaign: Campaign, body: Body) -> str:
    """Return someone's conditions and other effects."""
    if not body.alive:
        return "dead"
    others = (
        timer.name.lower()
        for timer in fighter_of(campaign, body.name).timers
        if timer.kind not in ("recharge", "light")
        and not (timer.helpless or timer.held or timer.home or timer.name in campaign.rules.conditions)
    )
    return ", ".join(filter(None, dict.fromkeys([conditions_of(campaign, body), *others])))


def _state_at_length(campaign: Campaign, body: Body) -> str:
    return ", ".join(filter(None, [state_in_a_scene(campaign, body), _weapon(body) if body.alive else ""]))


def _distances(campaign: Campaign, side: Side, bodies: Sequence[Body]) -> dict[str, str]:
    """Return how far each foe is from the attacker, in a column. Without a grid there is none."""
    attacker = lists.attacker(campaign)
    if not (grid_here(campaign) and attacker) or side == campaign.table.here.swords:
        return {}
    from ....rules.grid.board import required_board
    from ....text.cells import distance

    far = {body.name: distance(required_board(campaign), attacker.name, body.name) for body in bodies}
    width = max(map(len, far.values()), default=0)
    return {name: f"{text:>{width}} " for name, text in far.items() if text}


def _numbers_of_top(campaign: Campaign, side: Side) -> str:
    body = lists.top(campaign, side)
    if body is None:
        return ""
    return sheets.numbers_in_brief(numbers_of(campaign, body.name, lists.opponent_of(campaign, body.name)))


def _full_name(campaign: Campaign, body: Body) -> str:
    """Return a fighter's name, and in brackets the players' name for that fighter if that differs."""
    known_as = other_name(campaign, body.individual)
    return f"{body.name[:100]} ({known_as[:100]})" if known_as else body.name[:100]


def _name_cell(name: str, known_as: str, width: int, look: str) -> Row:
    """Where room is short the players' name is clipped first, and both keep their numbers."""
    stem, number = numbered(known_as)
    if number and stem == numbered(name)[0] and cell_len(f"{name} ({known_as})") > width:
        known_as = f"…{number}"
    room = min(cell_len(known_as), max(width - cell_len(name) - 3, min(_SHORTEST_NAME, width - 3 - _SHORTEST_NAME)))
    if room < min(4, cell_len(known_as)) or not known_as:
        return ((clip_name(name, width), look),)
    own = clip_name(name, min(cell_len(name), width - room - 3))
    return (own, look), (clip(f" ({clip_name(known_as, room)})", width - cell_len(own)), look or "dim")


def _name_width(campaign: Campaign, bodies: Sequence[Body], width: int, figures: int) -> int:
    """Return the room for names. A long one takes it from the weapons, but never from a condition."""
    usual = 12 if width >= _WIDE else max(6, 12 + (width - 38) // 2)
    longest = max((cell_len(_full_name(campaign, body)) for body in bodies), default=0)
    if longest <= usual:
        return usual
    conditions = max(len(conditions_of(campaign, body)) for body in bodies)
    return max(usual, min(longest, width - 1 - (1 + BAR_WIDTH) - (2 * figures + 3) - conditions))


def _with_distances(campaign: Campaign, bodies: Sequence[Body], columns: _Columns, width: int) -> _Columns:
    """Return the columns in what the distances leave. Spare room for names goes first, then the bar, then names."""
    name_width, figures, has_bar = columns
    name_width = min(name_width, max(cell_len(_full_name(campaign, body)) for body in bodies))
    conditions = max(len(conditions_of(campaign, body)) for body in bodies if body.alive)
    has_bar = has_bar and name_width + BAR_WIDTH + 2 * figures + 5 + conditions <= width
    return _Columns(min(name_width, max(_SHORTEST_NAME, width - 2 * figures - 4 - conditions)), figures, has_bar)


@lru_cache(maxsize=512)
def _body_row(body: Body, known_as: str, state: str, first: bool, cursor: bool, hue: str, columns: _Columns) -> Row:
    name_width, figures, has_bar = columns
    life, most = max(0, body.life_force), body.max_life_force
    hue = "secret" if body.individual.hidden else f"{hue}-strong" if first else hue
    look = "cursor" if cursor else hue if body.alive else "dim"
    return (
        ("▸" if first and body.alive else " ", "key"),
        *_name_cell(body.name, known_as, name_width, look),
        *(plain(" ") + life_bar(life, most) if has_bar else ()),
        (f" {life:>{figures}}/{most:<{figures}} ", ""),
        (state, "dim"),
    )


class ListPane(FramedPane):
    """A pane of the table that the cursor can be in."""

    def __init__(self, session: Session, id: str) -> None:
        super().__init__(id=id)
        self.session, self.cursor = session, Cursor()
        self.has_cursor = False
        self.filter = ""

    def entries(self) -> Sequence[ListEntry]:
        raise NotImplementedError

    def to_top(self) -> None:
        """Put the cursor on whoever comes first."""
        self.cursor.at = 0

    @property
    def entry(self) -> ListEntry | None:
        entries = self.entries()
        return entries[self.cursor.within(len(entries))] if entries else None


class SideList(ListPane):
    """The players, or the enemies."""

    def __init__(self, session: Session, side: Side) -> None:
        super().__init__(session, side)
        self.side = side
        self.shows_the_dead = side == "players"
        self._followed = ""

    def _top(self) -> str:
        body = lists.top(self.session.campaign, self.side)
        return body.name if body else ""

    def to_top(self) -> None:
        self.cursor.at = 0
        if self.session.config.steady_lists and not self.filter:
            self._followed = top = self._top()
            places = (n for n, entry in enumerate(self.entries()) if isinstance(entry, Body) and entry.name == top)
            self.cursor.at = next(places, 0)

    def follow_the_mark(self) -> None:
        """In a steady list nobody rises to the cursor, so the cursor moves instead."""
        if self.session.config.steady_lists and not self.filter and self._followed != self._top():
            self.to_top()

    def entries(self) -> Sequence[ListEntry]:
        campaign = self.session.campaign
        bodies = lists.listed(campaign, self.side)
        if self.filter:
            return [bodies[n] for n in filtered(self.filter, [_full_name(campaign, body) for body in bodies])]
        living = lists.living(campaign, self.side)
        dead = bodies[len(living) :]
        if self.session.config.steady_lists:
            living = sorted(living, key=lambda body: (lists.seat_of(campaign, body.name).arrival, body.name))
        return [*living, FoldedDead(len(dead)), *(dead if self.shows_the_dead else ())] if dead else living

    def _rows(self, entries: Sequence[ListEntry], shown: range, width: int) -> Iterator[Row]:
        campaign = self.session.campaign
        bodies = [entry for n in shown if isinstance(entry := entries[n], Body)]
        figures = max(2, len(str(max((body.max_life_force for body in bodies), default=0))))
        columns = _Columns(_name_width(campaign, bodies, width, figures), figures, has_bar=width >= 30)
        if distances := _distances(campaign, self.side, bodies):
            columns = _with_distances(campaign, bodies, columns, width - max(map(len, distances.values())))
        points, top = _spell_points(campaign, bodies) if width >= _WIDE else {}, self._top()
        for n in shown:
            entry, has_cursor = entries[n], self.has_cursor and n == self.cursor.at
            if isinstance(entry, Body):
                if points:
                    state = points[entry.name] + _state_at_length(campaign, entry)
                else:
                    state = conditions_of(campaign, entry) or _weapon(entry)
                marked = entry.name == top and not self.filter
                known_as = other_name(campaign, entry.individual)
                state, hue = distances.get(entry.name, "") + state, "friend" if self.side == "players" else "foe"
                yield _body_row(entry, known_as, state, marked, has_cursor, hue, columns)
            elif isinstance(entry, FoldedDead):
                yield plain(f" {entry.dead} dead", "cursor" if has_cursor else "dim")

    def draw(self, width: int, height: int) -> Picture:
        campaign, entries = self.session.campaign, self.entries()
        shown = self.cursor.window(len(entries), height)
        rows = list(self._rows(entries, shown, width))
        if not rows and self.has_cursor:
            rows = [((" ", ""), ("Nobody", "cursor"))]
        title = self.side.capitalize() + (f" ({len(entries)})" if len(shown) < len(entries) else "")
        role = "ATTACKER" if self.side == campaign.table.here.swords else "DEFENDER"
        return Picture(rows, title, role, _numbers_of_top(campaign, self.side), self.has_cursor)


def sheet_of(campaign: Campaign, entry: ListEntry | None) -> Picture:
    """Return the four numbers of whoever has the cursor, each as its sum."""
    if not isinstance(entry, Body):
        return Picture((), "Sheet")
    numbers = numbers_of(campaign, entry.name, lists.opponent_of(campaign, entry.name))
    rows = [((f" {key.capitalize():<16}", "dim"), (sheets.as_sum(total), "")) for key, total in numbers.items()]
    return Picture(rows, entry.name)
