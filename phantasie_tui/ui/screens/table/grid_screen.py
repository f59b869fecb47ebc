"""The battle grid, with the timekeeper and the end of the log beside it. It has every key of the table.

The cursor is a cell, and rests on the defender. With nothing else being aimed, Enter attacks a foe, walks to a free
cell, or makes a friend the attacker.

The window moves only when the cursor nears its edge, since scrolling repaints every row.
"""

from textual.app import ComposeResult
from textual.binding import ActiveBinding
from textual.containers import Horizontal, Vertical

from ....commands.language.builder import CommandText, cell_token, command
from ....referee import Outcome
from ....rules.bookkeeping import lists
from ....rules.figures.bodies import Body, body_of
from ....rules.grid.board import Board, board_of, required_board
from ....rules.grid.cells import feet
from ....rules.model.grid_picture import Cell, cell_name, cell_named
from ....rules.model.refusal import Refusal
from ....rules.model.table import Side
from ....text import cells
from ...base.campaign_screen import Bar
from ...dialogs import common
from ...keys.actions import CURSOR_ACTIONS, CursorMove, ScreenName
from ...session.session import Aim, Preview, Session
from ...widgets.pane import CellPane, FramedPane, Picture
from ...widgets.picker import Choice, Option
from . import previews
from .cursor import starts_a_turn
from .grid_picture import GridPicture, timekeeper_picture, width_needed
from .panes import ListEntry
from .screen import TableScreen
from .timekeeper import clock_of
from .top_line import blow_line, help_line

_SIDE_WIDTH, _WIDE_SIDE_WIDTH = 32, 42
_LEAP = 8  # cells
_MOVES: dict[CursorMove, Cell] = {
    "up": (0, -1),
    "down": (0, 1),
    "page_up": (0, -_LEAP),
    "page_down": (0, _LEAP),
    "first": (-_LEAP, 0),
    "last": (_LEAP, 0),
}


class GridScreen(TableScreen):
    def __init__(self, session: Session, name: ScreenName) -> None:
        super().__init__(session, name)
        self._picture = GridPicture()
        self._grid = CellPane(self._draw_grid, id="grid")
        self._order = FramedPane(lambda *size: timekeeper_picture(self.campaign, *size), id="order")
        self._beside = Vertical(self._order, self._area_and_log)
        self._moved_to: Cell | None = None  # until the referee moves it, the cursor goes with the defender
        self._moved_for = ""  # the attacker at that time
        self._preview = Preview("")

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self._grid, self._beside, id="body")

    # The cursor

    @property
    def _actor(self) -> str:
        if self.session.aim:
            return self.session.aim.name
        attacker = lists.acting(self.campaign)
        return attacker.name if attacker else ""

    @property
    def cursor(self) -> Cell:
        board, aim = required_board(self.campaign), self.session.aim
        if self._moved_to and board.terrain.has(self._moved_to):
            return self._moved_to
        defender = None if aim and aim.at_friends else lists.defender(self.campaign)
        middle = board.terrain.width // 2, board.terrain.height // 2
        return board.at.get(defender.name if defender else self._actor, middle)

    @property
    def entry(self) -> ListEntry | None:
        campaign = self.campaign
        if not (board := board_of(campaign)):
            return None
        cursor = self.cursor
        if cursor in board.who:
            return body_of(campaign, board.who[cursor])
        fallen = (seat.name for seat in campaign.seats.values() if cell_named(seat.at) == cursor)
        return next((body_of(campaign, name) for name in fallen), None)

    @property
    def _side(self) -> Side:
        return lists.seat_of(self.campaign, entry.name).side if isinstance(entry := self.entry, Body) else "enemies"

    def _is_foe(self, name: str) -> bool:
        return lists.seat_of(self.campaign, name).side != lists.seat_of(self.campaign, self._actor).side

    def _put_cursor(self, cell: Cell | None) -> None:
        self._moved_to, self._moved_for = cell, self._actor

    def _shift(self, across: int, down: int) -> None:
        terrain, (x, y) = required_board(self.campaign).terrain, self.cursor
        self._put_cursor((max(0, min(x + across, terrain.width - 1)), max(0, min(y + down, terrain.height - 1))))

    def action_move(self, how: CursorMove) -> None:
        self._shift(*_MOVES[how])

    def action_left(self) -> None:
        self._shift(-1, 0)

    def action_right(self) -> None:
        self._shift(1, 0)

    def _nearest_first(self, board: Board) -> list[str]:
        start = board.at.get(self._actor, self.cursor)
        return sorted(board.at, key=lambda name: (feet(start, board.at[name]), name))

    def action_next_pane(self, way: int = 1) -> None:
        """Go to the next foe, from the nearest. For a helpful spell, or at peace, go through the friends."""
        board, aim = required_board(self.campaign), self.session.aim
        friends = (aim and aim.at_friends) or not lists.fight_is_on(self.campaign)
        ring = [board.at[name] for name in self._nearest_first(board) if self._is_foe(name) != bool(friends)]
        if not ring:
            raise Refusal(f"Nobody is on the grid: {self.key_for('add')} adds someone")
        is_going_round = self.cursor in ring and (self._moved_to or self.cursor == ring[0] or way < 0)
        self._put_cursor(ring[(ring.index(self.cursor) + way) % len(ring)] if is_going_round else ring[0])

    def _begins_a_name(self, key: str) -> bool:
        """Return whether a key is a letter typed during an aim, and so is no hotkey of the table."""
        return bool(
            self.session.aim and not self.dialog and len(key) == 1 and key.isalpha() and board_of(self.campaign)
        )

    def binding_for(self, key: str) -> ActiveBinding | None:
        active = super().binding_for(key)
        return None if active and self._begins_a_name(key) and active.binding.id not in CURSOR_ACTIONS else active

    def take_unbound(self, key: str) -> bool:
        if self._begins_a_name(key):
            self.action_filter()
            return False
        if key == "shift+tab" and not self.dialog:
            self.action_next_pane(-1)
            return True
        return super().take_unbound(key)

    def action_filter(self) -> None:
        board = required_board(self.campaign)

        def typed(text: str) -> None:
            if not ((cell := cell_named(text)) and board.terrain.has(cell)):
                last = cell_name((board.terrain.width - 1, board.terrain.height - 1))
                raise Refusal(f"That is nobody's name, and no cell from a1 to {last}")
            self._put_cursor(cell)

        options = [
            Option(name, board.at[name], cells.distance(board, self._actor, name))
            for name in self._nearest_first(board)
        ]
        self.pick(Choice("Put the cursor on", options, self._put_cursor, "Type a name, or a cell such as c7.", typed))

    # Coming and going

    def shown(self) -> None:
        aim = self.session.aim
        if not aim or aim.from_table or aim.at_friends or aim.start:
            self._put_cursor(aim.start if aim else None)

    def action_grid(self) -> None:
        if board_of(self.campaign):
            self._leave()
        else:
            super().action_grid()

    def action_back(self) -> None:
        aim, self.session.aim = self.session.aim, None
        if aim.from_table if aim else not self._moved_to:
            self._leave()
        self._put_cursor(None)

    def _leave(self) -> None:
        self.session.aim = None
        table = self.go_to("table")
        assert isinstance(table, TableScreen)
        table.face_the_defender()

    def face_the_defender(self) -> None:
        self._put_cursor(None)

    def stepped(self, outcome: Outcome) -> None:
        aim, self.session.aim = self.session.aim, None
        if not board_of(self.campaign) or (aim and aim.from_table):
            self._leave()
            return
        on_another = isinstance(entry := self.entry, Body) and entry.alive and entry.name != self._actor
        if aim or starts_a_turn(outcome) or self._moved_for != self._actor or not on_another:
            self.face_the_defender()

    # Actions

    def _foe_at_cursor(self) -> str:
        name = required_board(self.campaign).who.get(self.cursor)
        return name if name and self._is_foe(name) else ""

    def likeliest_target(self) -> str:
        return entry.name if self._moved_to and isinstance(entry := self.entry, Body) else ""

    def _blow(self, verb: CommandText, foe: str = "") -> None:
        super()._blow(verb, self._foe_at_cursor() if self._moved_to and not self.session.aim else foe)

    def action_choose(self) -> None:
        name = required_board(self.campaign).who.get(self.cursor)
        if aim := self.session.aim:
            common.act(self, aim.name, aim.command(self.campaign, self.cursor))
        elif self._foe_at_cursor():
            self.action_fight()
        elif name is None:
            self._attacker_does(command("walk to {}", cell_token(self.cursor)))
        elif name != self._actor:
            self.run(command("attacker {}", name))
        else:
            self.session.say(f"{name} stands there. Move the cursor to a foe or a free cell.")

    # Drawing

    def _look_ahead(self) -> Preview:
        """Return what Enter would do, or why it would be refused."""
        campaign, key, actor = self.campaign, self.key_for, self._actor
        if not (board := board_of(campaign)):
            return Preview(f"There is no grid here. {key('grid')} lays one, and {key('back')} goes to the table.")
        cursor, name = self.cursor, board.who.get(self.cursor)
        if aim := self.session.aim:
            return self._preview_of(aim, cursor)
        if name is None and actor:
            walk = previews.walk(campaign, actor, cursor)
            return walk._replace(line=f"{key('choose')}: {walk.line}") if walk.lit else walk
        if name and name != actor and not self._is_foe(name):
            return Preview(f"{key('choose')} makes {name} the attacker. {key('sheet')} shows the sheet.")
        defender = lists.defender(campaign)
        if name and name != actor and self._moved_to:
            line = blow_line(campaign, body_of(campaign, actor), body_of(campaign, name))
            return Preview(line, previews.attack(campaign, actor, name).lit)
        lit = previews.attack(campaign, actor, defender.name).lit if defender and defender.name != actor else ()
        return Preview(help_line(campaign, None, key), previews.proposed_blast(campaign) or lit)

    def _preview_of(self, aim: Aim, cursor: Cell) -> Preview:
        try:
            return aim.preview(self.campaign, cursor)
        except Refusal as refusal:  # a file that was edited meanwhile may have taken the attacker off the grid
            return Preview(f"{refusal}.")

    def help(self) -> str:
        return self._preview.line

    def main_action(self) -> Bar:
        return [("back", "Cancel")] if self.session.aim else super().main_action()

    def bar(self) -> Bar:
        if aim := self.session.aim:
            whom = "Next friend" if aim.at_friends else "Next foe"
            return [("choose", aim.title), ("next_pane", whom), ("filter", "Find a name or a cell")]
        moving: Bar = ["walk", "walk_away", "face", "put", "walk_facing"]
        if not lists.fight_is_on(self.campaign):
            return ["walk", "put", "go", "look", "add", "take_up", ("grid", "Table")]
        monster = [id for id in super().bar() if id in ("play", "auto")]
        return [*monster, "fight", ("next_pane", "Aim"), "cast", *moving, "use", "parry", "manoeuvres", "take_up"]

    def corner(self) -> str:
        return "" if self._beside.display else clock_of(self.campaign)

    def _draw_grid(self, width: int, height: int) -> Picture:
        campaign, aim = self.campaign, self.session.aim
        cursor = self.cursor if board_of(campaign) else None
        picture = self._picture.draw(campaign, (width, height), cursor, self._preview.lit, self._actor)
        return picture._replace(title=aim.title if aim else picture.title, active=True)

    def place_body(self) -> None:
        """Give the grid as much as it needs, and the rest to the timekeeper and the log."""
        width, height = self.body.size
        self._preview = self._look_ahead()
        least = 0 if width < 60 or height < 8 else _SIDE_WIDTH if width < 110 else _WIDE_SIDE_WIDTH
        needed = max(width_needed(self.campaign), width // 2)
        side = max(least, width - needed) if least else 0
        upper = max(3, min(len(self.campaign.seats) + len(self.campaign.table.timers) + 2, height // 2))
        self._beside.display, self._beside.styles.width, self._order.styles.height = side > 0, side, upper
        self._area_and_log.share_out(side, height - upper, self._forecast(), shows_area=False)
