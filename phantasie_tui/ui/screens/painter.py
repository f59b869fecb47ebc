"""The painter: an area's grid, drawn by keys. Each stroke is a command, and one step."""

from collections.abc import Iterator
from typing import ClassVar, Literal, NamedTuple

from textual.app import ComposeResult
from textual.binding import ActiveBinding, BindingType
from textual.containers import Horizontal

from ...commands.language.builder import CommandText, command
from ...drawing.grid import SIGNS, Figure, Scene, Window, draw_grid
from ...drawing.marks import marks_for
from ...drawing.rows import Row, plain
from ...fields.field import join_cells
from ...fields.grids import TERRAINS
from ...fields.parts import TRAP
from ...rules.bookkeeping.before_play import as_written
from ...rules.bookkeeping.equipment import counted
from ...rules.grid.board import board_of, cell_of_way
from ...rules.grid.generators import GENERATORS
from ...rules.grid.misplaced import WrittenCell
from ...rules.grid.painting import Stroke, cells_of_stroke
from ...rules.model import limits
from ...rules.model.campaign import Campaign, remembered
from ...rules.model.exits import ways_from
from ...rules.model.grid_picture import ROCK, Cell, cell_name, cell_named, rows_of
from ...rules.model.records import Area
from ...rules.model.refusal import Refusal, capitalized
from ..base.campaign_screen import Bar, CampaignScreen
from ..keys.actions import CursorMove, ScreenName
from ..keys.bindings import bindings_in
from ..session.session import Session
from ..widgets.pane import FramedPane, Picture
from ..widgets.picker import Choice, Option
from ..widgets.prompt import Question

_STEPS = {"up": (0, -1), "down": (0, 1), "page_up": (0, -8), "page_down": (0, 8)}
_STROKES: dict[Stroke, str] = {"line": "line", "hollow": "box", "filled": "filled box"}
_SIGNS = {kind: SIGNS[kind] for kind in ("item", "trap", "exit")}


class Placeable(NamedTuple):
    """What the painter can give a cell: an exit, a trap, an item or an inhabitant of the area."""

    kind: Literal["exit", "trap", "item", "inhabitant"]
    name: str
    cell: Cell | None
    field: CommandText  # as `set` names it
    is_station: bool = False  # then the field is a whole line of the area's stations

    def placing(self, cell: Cell) -> CommandText:
        value = join_cells([self.name, cell_name(cell)]) if self.is_station else cell_name(cell)
        return command("set {} {}", self.field, value)

    def lifting(self) -> CommandText:
        return command("delete {}" if self.is_station else "set {}", self.field)


@remembered
def placeables(campaign: Campaign, name: str) -> list[Placeable]:
    area = campaign.areas.get(name) or campaign.area
    found = []
    for way in ways_from(campaign.areas, area):
        key = CommandText("at" if way.owner == way.start else "back_at")
        field = command("area {} exits.{}.{}", way.owner, way.line + 1, key)
        found.append(Placeable("exit", f"{way.direction} to {way.to}", cell_of_way(way), field))
    found += _inhabitants(campaign, area)
    for n, trap in enumerate(area.traps, 1):
        found.append(Placeable("trap", trap.name, cell_named(trap.at), command("area {} traps.{}.at", area.name, n)))
    for n, item in enumerate(area.items, 1):
        found.append(Placeable("item", item.name, cell_named(item.at), command("area {} items.{}.at", area.name, n)))
    return found


def _inhabitants(campaign: Campaign, area: Area) -> Iterator[Placeable]:
    """Yield each named inhabitant, a new station for each sort of copy, and the stations that there are."""
    sorts: dict[str, None] = {}
    for entry in as_written(campaign, area).individuals:
        if who := campaign.individuals.get(entry):
            yield Placeable("inhabitant", who.name, cell_named(who.at), command("individual {} at", who.name))
        else:
            sorts[counted(entry)[0]] = None
    for sort in sorts:
        yield Placeable("inhabitant", sort, None, command("area {} stations.new", area.name), True)
    for n, station in enumerate(area.stations, 1):
        field = command("area {} stations.{}", area.name, n)
        yield Placeable("inhabitant", station.name, cell_named(station.at), field, True)


class PainterScreen(CampaignScreen):
    BINDINGS: ClassVar[list[BindingType]] = bindings_in("painter")
    scopes = ("painter",)

    def __init__(self, session: Session, name: ScreenName) -> None:
        super().__init__(session, name)
        self._area_name = ""
        self.cursor: Cell = (0, 0)
        self.brush = ROCK
        self._begun: tuple[Stroke, Cell] | None = None  # a line or a box, and its first corner
        self._window = Window()

    def compose(self) -> ComposeResult:
        yield Horizontal(FramedPane(self._draw_grid), FramedPane(self._draw_legend, id="legend"), id="body")
        yield from super().compose()

    @property
    def area(self) -> Area:
        return self.campaign.areas.get(self._area_name) or self.campaign.area

    @property
    def _rows(self) -> tuple[str, ...]:
        return rows_of(self.area.grid)

    @property
    def _placed(self) -> list[Placeable]:
        return [each for each in placeables(self.campaign, self.area.name) if each.cell]

    def record_in_hand(self) -> Area:
        return self.area

    def shown(self) -> None:
        self._begun = None

    def select(self, name: str) -> None:
        if name != self._area_name:
            self._area_name, self.cursor = name, (0, 0)
        if not self._rows:
            self.action_lay_grid()

    def _run_here(self, text: CommandText) -> None:
        self.run(command("{} in {}", text, self.area.name) if self.area.name in self.campaign.areas else text)

    # Moving. The cursor may pass the right and the bottom edge, where painting makes the grid grow.

    def _shift(self, across: int, down: int) -> None:
        x, y = (min(max(at, 0), limits.GRID_SIDE - 1) for at in (self.cursor[0] + across, self.cursor[1] + down))
        self.cursor = x, y

    def action_move(self, how: CursorMove) -> None:
        if how in _STEPS:
            self._shift(*_STEPS[how])
        else:
            self.cursor = len(self._rows[0]) - 1 if how == "last" and self._rows else 0, self.cursor[1]

    def action_left(self) -> None:
        self._shift(-1, 0)

    def action_right(self) -> None:
        self._shift(1, 0)

    def action_back(self) -> None:
        if self._begun:
            self._begun = None
        else:
            self.go_to("areas").select(self.area.name)

    # Painting

    def binding_for(self, key: str) -> ActiveBinding | None:
        """A mirror's symbol is also the key that finds, which has no use here."""
        active = super().binding_for(key)
        return None if active and key in TERRAINS and active.binding.id == "filter" else active

    def take_unbound(self, key: str) -> bool:
        if key not in TERRAINS or self.dialog:
            return super().take_unbound(key)
        self.brush = key
        self.action_paint()
        return True

    def action_brush(self) -> None:
        options = [Option(words.word, symbol, symbol) for symbol, words in TERRAINS.items()]
        self.pick(Choice("Brush", options, self._take_brush, lambda symbol: TERRAINS[symbol].help))

    def _take_brush(self, symbol: str) -> None:
        self.brush = symbol

    def action_next_pane(self) -> None:
        symbols = list(TERRAINS)
        self.brush = symbols[(symbols.index(self.brush) + 1) % len(symbols)]

    def action_choose(self) -> None:
        self.action_paint()

    def action_paint(self) -> None:
        cells = cell_name(self.cursor)
        if self._begun:
            cells = f"{cell_name(self._begun[1])} to {cells} {self._begun[0]}"
        self._run_here(CommandText(f"paint {TERRAINS[self.brush].word} {cells}"))
        self._begun = None

    def _begin(self, stroke: Stroke) -> None:
        """Begin a stroke, or turn the one that is begun into another. Its own key again finishes it."""
        if self._begun and self._begun[0] == stroke:
            self.action_paint()
        else:
            self._begun = stroke, self._begun[1] if self._begun else self.cursor

    def action_paint_line(self) -> None:
        self._begin("line")

    def action_paint_box(self) -> None:
        self._begin("hollow")

    def action_paint_filled(self) -> None:
        self._begin("filled")

    def action_lay_grid(self) -> None:
        def lay(words: str) -> None:
            self._run_here(CommandText(f"grid {words}"))

        options = [Option[str](kind, kind, "{}x{}".format(*each.usual)) for kind, each in GENERATORS.items()]
        options += [Option("none", "off", "take it up")] if self._rows else []
        self.pick(Choice("Lay a grid", options, lay, "Pick one to start from, or type cave 40x30.", typed=lay))

    # Placing

    def action_put_here(self) -> None:
        def put(thing: Placeable | None) -> None:
            if thing:
                self.run(thing.placing(self.cursor))
            else:
                self._require_floor()
                self.ask(Question("New trap", self._new_trap, f"Such as {TRAP.example}."))

        if not self._rows:
            raise Refusal(f"There is no grid to place anything on: {self.key_for('lay_grid')} lays one")
        things = sorted(placeables(self.campaign, self.area.name), key=lambda thing: thing.cell is not None)
        options: list[Option[Placeable | None]] = [
            Option(thing.name, thing, f"{thing.kind}, at {cell_name(thing.cell)}" if thing.cell else thing.kind)
            for thing in things
        ]
        help = "The Area editor's lists give an area more exits, items and inhabitants."
        self.pick(Choice(f"Place at {cell_name(self.cursor)}", [*options, Option("New trap", None)], put, help))

    def _require_floor(self) -> None:
        if problem := WrittenCell(self.area, cell_name(self.cursor)).problem:
            raise Refusal(capitalized(problem))

    def _new_trap(self, text: str) -> None:
        self.run(command("set area {} traps.new {}", self.area.name, text))
        self.run(command("set area {} traps.{}.at {}", self.area.name, len(self.area.traps), cell_name(self.cursor)))

    def action_lift(self) -> None:
        here = [thing for thing in self._placed if thing.cell == self.cursor]
        if not here:
            raise Refusal(f"Nothing has been placed at {cell_name(self.cursor)}")
        self.run(here[-1].lifting())

    # Drawing

    def help(self) -> str:
        (x, y), rows, brush = self.cursor, self._rows, TERRAINS[self.brush].word
        if self._begun:
            stroke, start = self._begun
            ends = f"from {cell_name(start)} to {cell_name(self.cursor)}"
            return f"A {_STROKES[stroke]} of {brush} {ends}. Move to its end, and {self.key_for('paint')} paints it."
        terrain = TERRAINS[rows[y][x]].word if y < len(rows) and x < len(rows[0]) else "beyond the edge"
        here = ", ".join([terrain, *(thing.name for thing in self._placed if thing.cell == self.cursor)])
        return f"{cell_name(self.cursor)}: {here}. {self.key_for('paint')} paints {brush}, or type any symbol."

    def bar(self) -> Bar:
        if self._begun:
            return ["paint", "brush", "paint_line", "paint_box", "paint_filled", ("back", "Cancel")]
        return ["paint", "brush", "paint_line", "paint_box", "paint_filled", "put_here", "lift", "lay_grid", "back"]

    def _figures(self) -> dict[Cell, Figure]:
        """Return the inhabitants at their own cells, and dimly, whoever stands on the grid just now."""
        board = board_of(self.campaign) if self.area.name == self.campaign.area.name else None
        standing = board.at if board else {}
        players = {name for name in standing if (seat := self.campaign.seat(name)) and seat.side == "players"}
        posted = {thing.cell: thing.name for thing in self._placed if thing.cell and thing.kind == "inhabitant"}
        marks = marks_for(players, {*standing, *posted.values()} - players)
        figures = {cell: Figure(marks[name], faint=True) for name, cell in standing.items()}
        return figures | {cell: Figure(marks[name], foe=True) for cell, name in posted.items()}

    def _draw_grid(self, width: int, height: int) -> Picture:
        rows, lit = self._rows, cells_of_stroke(self._begun[1], self.cursor, self._begun[0]) if self._begun else []
        size = len(rows[0]) if rows else 0, len(rows)
        corners = [self.cursor, self._begun[1] if self._begun else self.cursor]
        across, down = (max(size[axis], *(corner[axis] + 1 for corner in corners)) for axis in (0, 1))
        padded = [row.ljust(across) for row in (*rows, *[""] * (down - len(rows)))]
        things = {thing.cell: _SIGNS[thing.kind] for thing in self._placed if thing.cell and thing.kind in _SIGNS}
        self._window = self._window.follow(padded, self.cursor, width, height)
        picture = draw_grid(Scene(padded, self._figures(), things, lit, self.cursor), self._window)
        foot = f"{self.key_for('back')} Back to the area"
        return Picture(picture, self.area.name, "{}x{}".format(*size) if rows else "no grid", foot, active=True)

    def _draw_legend(self, width: int, height: int) -> Picture:
        rows: list[Row] = [
            ((f" {symbol}  ", "key"), (words.word, "cursor" if symbol == self.brush else ""))
            for symbol, words in TERRAINS.items()
        ]
        rows += [(), *(((f" {sign}", look), (f" {kind}", "")) for kind, (sign, look) in _SIGNS.items())]
        waiting = [t for t in placeables(self.campaign, self.area.name) if not t.cell and not t.is_station]
        if waiting:
            rows += [(), plain(" Not placed", "active"), *(plain(f" {thing.name}", "dim") for thing in waiting)]
        return Picture(rows, "Brush", self.key_for("next_pane"))
