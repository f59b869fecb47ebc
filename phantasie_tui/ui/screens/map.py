"""The map of the areas, with the party's place and what has been visited, or else what a playtest has found."""

from functools import partial
from typing import ClassVar, Literal

from textual.app import ComposeResult
from textual.binding import BindingType

from ...commands.language.builder import command
from ...drawing.area_map import BESIDE_A_NAME, NAME_WIDTH, AreaMap, Cell, Label, Layout, MapLink, lay_out
from ...drawing.rows import plain
from ...fields.parts import EXIT
from ...playtest import report
from ...rules.model.campaign import Campaign, remembered
from ...rules.model.exits import Way, all_ways, route, ways_from
from ...rules.model.records import Area
from ...rules.model.refusal import Refusal
from ...rules.model.shelf import fold
from ...text import reports, wording
from ..base.campaign_screen import Bar, CampaignScreen
from ..base.page_screen import Offer, Page
from ..keys.actions import CursorMove, ScreenName
from ..keys.bindings import bindings_in
from ..session.session import Session
from ..terminal.private import send_only_changes
from ..widgets.pane import FramedPane, Picture
from ..widgets.picker import Choice, Option
from ..widgets.prompt import Question

_CELL = NAME_WIDTH + BESIDE_A_NAME
_STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0), "page_up": (0, -8), "page_down": (0, 8)}
_LEGEND = "@ party  & others  [visited]  (not yet)  + door  ? secret  * more exits"
_DANGER_LEGEND = "✓ no deaths  ! a few  !! many  X often all die  (never reached)"
_DANGERS: dict[report.Danger, tuple[str, str]] = {  # a mark, and a look
    "unreached": ("", "dim"),
    "safe": ("✓ ", "good"),
    "risky": ("! ", "warning"),
    "deadly": ("!! ", "bad"),
    "fatal": ("X ", "danger"),
}


def _link(way: Way) -> MapLink:
    mark = "?" if way.exit.secret else ("+" if way.exit.closed else "")
    return MapLink(way.direction, fold(way.to), mark, way.exit.one_way)


@remembered
def _ways_out(campaign: Campaign, area: str) -> list[MapLink]:
    return [_link(way) for way in ways_from(campaign.areas, campaign.areas[area])]


class MapScreen(CampaignScreen):
    BINDINGS: ClassVar[list[BindingType]] = bindings_in("map")
    scopes = ("map",)

    def __init__(self, session: Session, name: ScreenName) -> None:
        super().__init__(session, name)
        send_only_changes(self)
        self._at = ""
        self._corner = (0, 0)
        self._laid: tuple[list[object], Layout] = [], Layout({}, {})
        self._shelf: object = None

    def compose(self) -> ComposeResult:
        yield FramedPane(self._draw_map, id="body")
        yield from super().compose()

    @property
    def plan(self) -> Layout:
        """Play changes areas all the time, but seldom the ways between them."""
        areas = self.campaign.areas
        if areas is not self._shelf:
            shape: list[object] = [(a.name, [(e.direction, e.to, e.back, e.one_way) for e in a.exits]) for a in areas]
            if shape != self._laid[0]:
                self._laid = shape, lay_out(all_ways(areas))
            self._shelf = areas
        return self._laid[1]

    def shown(self) -> None:
        playtesting = self.session.playtesting
        plan = playtesting.plan
        self._at = plan.start_name if plan and playtesting.is_running else self.campaign.area.name
        playtesting.when_done = partial(self.app.call_later, self._playtest_ended)

    def select(self, name: str) -> None:
        self._at = name

    @property
    def area(self) -> Area:
        return self.campaign.areas.get(self._at) or self.campaign.area

    def record_in_hand(self) -> Area:
        return self.area

    def action_move(self, how: CursorMove | Literal["left", "right"]) -> None:
        """Move to the nearest area that lies that way."""
        layout = self.plan
        if how not in _STEPS or not layout.cells:
            self.select(self.campaign.area.name)
            return
        (x, y), (dx, dy) = layout.cells[fold(self.area.name)], _STEPS[how]
        goal = x + dx, y + dy
        if goal not in layout.areas:
            ahead = [(cx, cy) for cx, cy in layout.areas if (cx - x) * dx + (cy - y) * dy > 0]
            goal = min(ahead, key=lambda cell: abs(cell[0] - x - dx) + abs(cell[1] - y - dy), default=(x, y))
        self._at = layout.areas[goal]

    def action_left(self) -> None:
        self.action_move("left")

    def action_right(self) -> None:
        self.action_move("right")

    def action_filter(self) -> None:
        self.pick(Choice("Find", [Option(a.name, a.name) for a in self.campaign.areas.sorted()], self.select))

    def action_edit_area(self) -> None:
        self.open_record(self.area)

    def action_dig(self) -> None:
        start = self.area.name

        def dig(text: str) -> None:
            if start not in self.campaign.areas:  # the open ground of a new campaign
                EXIT.hear(text, self.campaign, [])
                self.run(command("create area {}", start))
            self.run(command("join {} {}", start, text))
            self.select(self.campaign.areas[start].exits[-1].to)

        self.ask(Question(f"Dig from {start}:", dig, f"Such as {EXIT.example}. A new name makes the area."))

    def action_stock(self) -> None:
        from ..base.stock_choice import stock_choice

        if self.area.name not in self.campaign.areas:
            raise Refusal(f"There are no areas to stock: {self.key_for('dig')} digs one")
        self.pick(stock_choice(self.area, self.campaign.areas.sorted(), self.run_any))

    def action_jump(self) -> None:
        self.go_to("table").run(command("enter {}", self.area.name))

    def action_choose(self) -> None:
        if self.session.playtesting.is_running:  # whoever presses it then wants the figures, and not a journey
            self.action_playtest()
            return
        if route(self.campaign, self.area) is None:
            raise Refusal(f"No way leads there: {self.key_for('jump')} puts the party there all the same")
        self.run(command("travel {}", self.area.name))
        if self.is_active:  # and no page tells of the arrival
            self.go_to("table")

    def action_playtest(self) -> None:
        """Begin a playtest, or else show the figures that there are."""
        playtesting = self.session.playtesting
        if playtesting.summary:
            playtesting.stop()
            self._show_report()
        elif not playtesting.is_running:
            self._playtest_from_cursor()

    def action_back(self) -> None:
        if not self.session.playtesting.is_running:
            super().action_back()
            return
        self.session.playtesting.stop()
        if self.session.playtesting.summary:
            self._show_report()
        else:
            self.session.say("Stopped before the first run had ended.")

    def _playtest_from_cursor(self) -> None:
        is_here = self.area is self.campaign.area
        self.run(command("playtest") if is_here else command("playtest from {}", self.area.name))

    def _playtest_ended(self) -> None:
        if self.app.screen is self and not self.dialog:
            self._show_report()
        else:
            self.session.say(f"The playtest is done: {self.key_for('playtest')} on the map shows its report.")
        self.session.background.changed()

    def _show_report(self) -> None:
        playtesting = self.session.playtesting
        plan, summary = playtesting.plan, playtesting.summary
        if not (plan and summary):
            return
        offers: dict[str, Offer] = {}
        help = "Esc shows it on the map."
        if summary.runs < (wanted := plan.expected_runs(summary)):
            offers["space"] = "Play on", partial(playtesting.start, plan, summary)
            help = f"Stopped at {summary.runs:,} of {wanted:,} runs. {help}"
        if self.area.name != plan.start_name:
            offers["f"] = f"From {self.area.name}", self._playtest_from_cursor
        self.show_page(Page("Playtest", report.in_detail(plan, summary), help, offers))

    def _title(self) -> str:
        playtesting = self.session.playtesting
        plan, summary = playtesting.plan, playtesting.summary
        if not (plan and summary):
            return f"Playtest, first run: {playtesting.first_run or 'setting out'}" if playtesting.is_running else "Map"
        if playtesting.is_running:
            return f"Playtest, {summary.runs} of {plan.expected_runs(summary)} runs: {report.at_a_glance(summary)}"
        return f"Playtest, {wording.number_of(summary.runs, 'run')}: {report.at_a_glance(summary)}"

    def help(self) -> str:
        if summary := self.session.playtesting.summary:
            return report.about_place(summary, self.area.name)
        ways = sorted(ways_from(self.campaign.areas, self.area), key=self._is_drawn)
        return f"{self.area.name}: " + (", ".join(f"{reports.way_in_brief(w)} {w.to}" for w in ways) or "no exits")

    def bar(self) -> Bar:
        if self.session.playtesting.is_running:
            return [("back", "Stop"), "filter", ("first", "The party")]
        playtest = "Report" if self.session.playtesting.summary else "Playtest"
        return [
            ("choose", "Travel"),
            "jump",
            "dig",
            ("playtest", playtest),
            "stock",
            "edit_page",
            "filter",
            ("first", "The party"),
            "back",
        ]

    def _is_drawn(self, way: Way) -> bool:
        return self.plan.draws(fold(way.start), _link(way))

    def _label(self, key: str) -> Label:
        campaign = self.campaign
        area = campaign.areas[key]
        others = any(campaign.area_of(group) is area for group in campaign.table.elsewhere)
        mark = "@" if area is campaign.area else ("&" if others else "")
        if summary := self.session.playtesting.summary:
            sign, look = _DANGERS[report.danger(summary.place(area.name))]
            return Label(area.name, mark + sign, "cursor" if area is self.area else look, "[]" if sign else "()")
        look = "cursor" if area is self.area else "key" if mark else "" if area.visited else "dim"
        return Label(area.name, mark, look, "[]" if area.visited or mark else "()")

    def _in_sight(self, columns: int, lines: int) -> Cell:
        """The top left cell. The view stays still until the cursor leaves it."""
        corner = list(self._corner)
        for axis, (at, size) in enumerate(zip(self.plan.cells[fold(self.area.name)], (columns, lines), strict=True)):
            if not corner[axis] <= at < corner[axis] + size:
                corner[axis] = max(0, at - size // 2)
        self._corner = corner[0], corner[1]
        return self._corner

    def _draw_map(self, width: int, height: int) -> Picture:
        if not self.plan.cells:
            return Picture([plain(f" There are no areas yet: {self.key_for('dig')} digs one.")], "Map")
        columns, lines = max(1, (width + 1) // _CELL), max(1, (height + 1) // 2)
        left, top = self._in_sight(columns, lines)
        picture = AreaMap(self.plan, partial(_ways_out, self.campaign), self._label, secret_mark="?")
        rows = picture.rows(left, top, columns, lines)
        beyond = sum(not (left <= x < left + columns and top <= y < top + lines) for x, y in self.plan.areas)
        legend = _DANGER_LEGEND if self.session.playtesting.summary else _LEGEND
        return Picture(rows, self._title(), f"{beyond} more out of sight" if beyond else "", legend, active=True)
