"""The map of the areas, with the party's place and what has been visited."""

from typing import ClassVar, Literal

from textual.app import ComposeResult
from textual.binding import BindingType

from ...commands.language.builder import command
from ...drawing.rows import Row, Span, clip_name, plain
from ...rules.campaign import Campaign, fold, remembered
from ...rules.exits import COMPASS, Way, route, ways_from
from ...rules.records import Area
from ...rules.refusal import Refusal
from ...text import reports
from ..actions import Move, ScreenName
from ..bindings import bindings_in
from ..campaign_screen import Bar, CampaignScreen
from ..session import Session
from ..terminal.private import send_only_changes
from ..widgets.pane import FramedPane, Picture
from ..widgets.picker import Choice, Option
from .map_layout import Cell, Layout, lay_out

_NAME = 15
_CELL = _NAME + 4  # brackets, and two columns for the way east
_STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0), "page_up": (0, -8), "page_down": (0, 8)}
_LEGEND = "@ party  & others  [visited]  (not yet)  + door  ? secret  * more exits"


@remembered
def _ways_out(campaign: Campaign, area: str) -> list[Way]:
    return ways_from(campaign.areas, campaign.areas[area])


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
            self._shelf, self._laid = areas, self._laid if shape == self._laid[0] else (shape, lay_out(areas))
        return self._laid[1]

    def shown(self) -> None:
        self._at = self.campaign.area.name

    def select(self, name: str) -> None:
        self._at = name

    @property
    def area(self) -> Area:
        return self.campaign.areas.get(self._at) or self.campaign.area

    def action_move(self, how: Move | Literal["left", "right"]) -> None:
        """Move to the nearest area that lies that way."""
        layout = self.plan
        if how not in _STEPS or not layout.cells:
            self.shown()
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

    def action_jump(self) -> None:
        self.go_to("table").run(command("enter {}", self.area.name))

    def action_choose(self) -> None:
        if route(self.campaign, self.area) is None:
            raise Refusal(f"No way leads there: {self.key_for('jump')} puts the party there all the same")
        self.run(command("travel {}", self.area.name))
        self.go_to("table")

    def help(self) -> str:
        ways = sorted(ways_from(self.campaign.areas, self.area), key=self._is_drawn)
        return f"{self.area.name}: " + (", ".join(f"{reports.way_in_brief(w)} {w.to}" for w in ways) or "no exits")

    def bar(self) -> Bar:
        return [("choose", "Travel there"), "jump", "edit_area", "filter", ("first", "The party"), "back"]

    def _is_drawn(self, way: Way) -> bool:
        cells = self.plan.cells
        (x, y), step = cells.get(fold(way.start), (0, 0)), COMPASS.get(way.direction)
        return step is not None and cells.get(fold(way.to)) == (x + step[0], y + step[1])

    def _ways(self, cell: Cell) -> list[Way]:
        key = self.plan.areas.get(cell)
        return _ways_out(self.campaign, key) if key else []

    def _join(self, cell: Cell, direction: str, line: str, arrows: str = "") -> str:
        """The mark between a cell and its neighbour: a line, a door, or an arrow if it is one-way."""
        dx, dy = COMPASS[direction]
        for n, (start, step) in enumerate([(cell, (dx, dy)), ((cell[0] + dx, cell[1] + dy), (-dx, -dy))]):
            for way in self._ways(start):
                if COMPASS.get(way.direction) == step and self._is_drawn(way):
                    shut = "?" if way.exit.secret else ("+" if way.exit.closed else "")
                    return shut or (arrows[n] if way.exit.one_way and arrows else line)
        return " "

    def _label(self, cell: Cell) -> Span:
        campaign, key = self.campaign, self.plan.areas.get(cell)
        if key is None:
            return " " * (_NAME + 2), ""
        area = campaign.areas[key]
        others = any(campaign.area_of(group) is area for group in campaign.table.elsewhere)
        mark = "@" if area is campaign.area else ("&" if others else "")
        more = "*" if not all(map(self._is_drawn, self._ways(cell))) else ""
        name = mark + clip_name(area.name, _NAME - len(mark + more)) + more
        look = "cursor" if area is self.area else "key" if mark else "" if area.visited else "dim"
        return f"[{name}]" if area.visited or mark else f"({name})", look

    def _in_sight(self, columns: int, lines: int) -> Cell:
        """The top left cell. The view stays still until the cursor leaves it."""
        corner = list(self._corner)
        for axis, (at, size) in enumerate(zip(self.plan.cells[fold(self.area.name)], (columns, lines), strict=True)):
            if not corner[axis] <= at < corner[axis] + size:
                corner[axis] = max(0, at - size // 2)
        self._corner = corner[0], corner[1]
        return self._corner

    def _grid(self, left: int, top: int, columns: int, lines: int) -> list[Row]:
        rows: list[Row] = []
        for y in range(top, top + lines):
            names: list[Span] = [(" ", "")]
            below = " "
            for x in range(left, left + columns):
                east = self._join((x, y), "east", "─", "→←")
                names += self._label((x, y)), (east + ("─" if east != " " else " "), "frame")
                crossing = self._join((x, y), "southeast", "╲") + self._join((x + 1, y), "southwest", "╱")
                below += self._join((x, y), "south", "│", "↓↑").center(_NAME + 2) + crossing
            rows += tuple(names), plain(below, "frame")
        return rows

    def _draw_map(self, width: int, height: int) -> Picture:
        if not self.plan.cells:
            return Picture([plain(" There are no areas yet. The command dig makes one.")], "Map")
        columns, lines = max(1, (width + 1) // _CELL), max(1, (height + 1) // 2)
        left, top = self._in_sight(columns, lines)
        rows = self._grid(left, top, columns, lines)
        beyond = sum(not (left <= x < left + columns and top <= y < top + lines) for x, y in self.plan.areas)
        return Picture(rows, "Map", f"{beyond} more out of sight" if beyond else "", _LEGEND, active=True)
