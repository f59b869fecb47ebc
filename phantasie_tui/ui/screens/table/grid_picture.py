"""The referee's picture of the grid, for its own screen and for a large table."""

from collections.abc import Collection

from ....drawing.grid import SIGNS, Figure, Scene, Window, draw_grid, width_for
from ....drawing.marks import marks_for
from ....drawing.rows import Row, Span, clip_name, life_bar, plain, width_of
from ....rules.bookkeeping import lists
from ....rules.figures.bodies import Body
from ....rules.grid.board import Board, board_of
from ....rules.model.campaign import Campaign, remembered
from ....rules.model.grid_picture import FLOOR, Cell
from ....text import cells
from ...widgets.pane import Picture
from .panes import conditions_of
from .timekeeper import clock_of, timekeeper_row, to_come

_LEAST_WIDTH, _LONGEST_NAME, _LONGEST_CONDITION = 40, 18, 9


@remembered
def marks_of(campaign: Campaign) -> dict[str, str]:
    players, enemies = lists.listed(campaign, "players"), lists.listed(campaign, "enemies")
    return marks_for((body.name for body in players), (body.name for body in enemies))


@remembered
def figures_of(campaign: Campaign) -> dict[Cell, Figure]:
    board, marks = board_of(campaign), marks_of(campaign)
    return {
        board.at[body.name]: Figure(
            marks[body.name],
            foe=is_foe,
            facing=board.facing[body.name],
            hurt=body.life_force * 2 <= body.max_life_force,
            hidden=body.individual.hidden,
        )
        for is_foe in (False, True)
        for body in lists.listed(campaign, "enemies" if is_foe else "players")
        if board and body.name in board.at
    }


def _things(campaign: Campaign, board: Board) -> dict[Cell, Span]:
    """An exit that is a door shows as the door."""
    return {
        cell: SIGNS[feature.kind]
        for cell, feature in cells.features(campaign).items()
        if feature.kind != "exit" or board.terrain.symbol(cell) == FLOOR
    }


@remembered
def timekeeper_picture(campaign: Campaign, width: int, height: int) -> Picture:
    """Return the timekeeper. With no lists in sight, it also gives each one's mark, and wounds or condition."""
    board, figures, entries = board_of(campaign), figures_of(campaign), to_come(campaign)
    rows: list[Row] = []
    for wait, entry in entries[:height]:
        (when, _), (text, look) = timekeeper_row(campaign, wait, entry, False)
        if not (isinstance(entry, Body) and board and entry.name in board.at):
            rows.append(((when[:-1], "dim"), (text, look)))
            continue
        figure, wounds = figures[board.at[entry.name]], life_bar(entry.life_force, entry.max_life_force)
        if condition := conditions_of(campaign, entry):
            wounds = plain(condition[:_LONGEST_CONDITION], wounds[0][1])
        state = plain(" ") + wounds
        name = clip_name(text, max(1, min(_LONGEST_NAME, width - len(when) - len(figure.mark) - width_of(state) - 1)))
        rows.append(((when[:-1], "dim"), (figure.mark, figure.look), (f" {name}", look), *state))
    more = f"+{len(entries) - height}" if len(entries) > height else ""
    return Picture(rows, "Timekeeper", more, clock_of(campaign))


def width_needed(campaign: Campaign) -> int:
    """Return the width of a pane that shows every column, and has room for its labels."""
    board = board_of(campaign)
    return max(_LEAST_WIDTH, width_for(board.terrain.rows) + 3 if board else 0)


class GridPicture:
    """Remembers which part of the grid is in sight."""

    def __init__(self) -> None:
        self._window = Window()

    def centred_on(self, campaign: Campaign, size: tuple[int, int], name: str) -> Picture:
        """Return the cells round someone, with the attacker in sight too if there is room."""
        board, attacker = board_of(campaign), lists.acting(campaign)
        return self.draw(campaign, size, board.at.get(name) if board else None, (), attacker.name if attacker else "")

    def draw(
        self, campaign: Campaign, size: tuple[int, int], cursor: Cell | None, lit: Collection[Cell], onlooker: str
    ) -> Picture:
        """Return the cells round the cursor. The onlooker is in sight too, if there is room for both."""
        board = board_of(campaign)
        if board is None:
            return Picture([plain(" There is no grid here.", "dim")], campaign.area.name)
        terrain, start = board.terrain, board.at.get(onlooker)
        self._window = self._window.showing(terrain.rows, cursor or start, start, *size)
        scene = Scene(terrain.rows, figures_of(campaign), _things(campaign, board), lit, cursor)
        about = cells.about(campaign, board, cursor, onlooker) if cursor else ""
        return Picture(draw_grid(scene, self._window), campaign.area.name, f"{terrain.width}x{terrain.height}", about)
