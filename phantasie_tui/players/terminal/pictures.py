"""A view's two pictures as rows: the grid, and the map of the areas that the party has visited."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ...drawing import grid as drawing
from ...drawing.area_map import BESIDE_A_NAME, NAME_WIDTH, AreaMap, Label, Link, lay_out
from ...drawing.marks import marks_for
from ...drawing.rows import Row
from ...rules.grid.cells import FACINGS, steps
from ...rules.model.grid_picture import Cell
from ...rules.model.shelf import fold
from ...visibility.view_types import Chart, Figure, Grid, View
from ..flow.pages import GRID
from . import parts
from .parts import more_beyond, paragraphs
from .state import ScreenState

_HURT = ("badly wounded", "close to death")  # a foe's mark tells no more than the word for his wounds
_UNEXPLORED = "?"
_SHORTEST_NAME = 9  # three areas side by side on a phone
_MARGIN = 2  # columns at the left, for the stump of a way west


# The grid


class _Picture(NamedTuple):
    scene: drawing.Scene
    corner: Cell  # the left and the top of all that there is to see
    marks: dict[str, str]


@lru_cache(maxsize=64)
def _picture(grid: Grid, players: tuple[Figure, ...], enemies: tuple[Figure, ...]) -> _Picture:
    marks = marks_for((each.name for each in players), (each.name for each in enemies))
    things = dict.fromkeys(grid.ooze, drawing.SIGNS["ooze"])
    figures = {}
    for foe, side in (False, players), (True, enemies):
        for each in side:
            if each.at and each.is_dead:
                things[each.at] = drawing.SIGNS["dead"]
            elif each.at:
                hurt = each.life[0] * 2 <= each.life[1] if each.life else each.wounds in _HURT
                facing = each.facing if each.facing in FACINGS else ""
                figures[each.at] = drawing.Figure(marks[each.name], foe, facing, hurt)
    things |= dict.fromkeys(grid.traps, drawing.SIGNS["trap"])
    columns, lines = zip(*([*grid.row_ends(), *figures, *things] or [(0, 0)]), strict=True)
    rows = [row.ljust(max(columns) + 1) for row in (*grid.rows, *[""] * (max(lines) + 1 - len(grid.rows)))]
    return _Picture(drawing.Scene(rows, figures, things), (min(columns), min(lines)), marks)


def _picture_of(view: View) -> _Picture:
    return _picture(view.grid or Grid(), view.players, view.enemies)


def size_wanted(view: View) -> tuple[int, int]:
    """Return the characters and the lines that would show all that is known, with the labels."""
    scene, (left, top), _ = _picture_of(view)
    return drawing.width_for(scene.rows) - 2 * left, len(scene.rows) - top + 1


def marked_rows(view: View, figures: Sequence[Figure], width: int) -> list[Row]:
    """Return a list's rows, each after that person's mark on the grid."""
    scene, _, marks = _picture_of(view)
    standing = (scene.figures.get(each.at) if each.at and not each.is_dead else None for each in figures)
    heads = [
        (marks[each.name].ljust(2), on.look) if on else ("  ", "") for each, on in zip(figures, standing, strict=True)
    ]
    return [(head, *row) for head, row in zip(heads, parts.figure_rows(figures, width - 2), strict=True)]


def grid_rows(
    state: ScreenState, view: View, width: int, height: int, cursor: Cell | None = None
) -> tuple[list[Row], str]:
    """Return the part of the grid that fits, and arrows for the sides where there is more."""
    scene, (left, top), _ = _picture_of(view)
    across, down = len(scene.rows[0]), len(scene.rows)
    centre, other = (cursor, None) if cursor else _centres(view)
    window = state.window.showing(scene.rows, centre, other, width, height)
    if across - left <= window.columns:
        window = window._replace(left=across - window.columns)
    if down - top <= window.rows:
        window = window._replace(top=down - window.rows)
    state.window = window
    if state.page == GRID and not cursor:
        x = min(max(window.left + state.pan, min(left, window.left)), across - window.columns)
        y = min(max(window.top + state.scroll, min(top, window.top)), down - window.rows)
        state.pan, state.scroll = x - window.left, y - window.top
        window = window._replace(left=x, top=y)
    more = parts.more_beyond(
        left=window.left > left,
        up=window.top > top,
        down=window.top + window.rows < down,
        right=window.left + window.columns < across,
    )
    return drawing.draw_grid(scene._replace(cursor=cursor), window), more


def _centres(view: View) -> tuple[Cell | None, Cell | None]:
    """Return the player's own cell, or that of whoever is up, and the cell of the nearest foe."""
    living = [each for each in view.figures if each.at and not each.is_dead]
    first = min(living, key=lambda each: (not each.you, not each.up), default=None)
    if first is None or (at := first.at) is None:
        return None, None
    others = view.enemies if first in view.players else view.players
    foes = (each.at for each in others if each.at and not each.is_dead)
    return at, min(foes, key=lambda cell: steps(at, cell), default=None)


# The map


@lru_cache(maxsize=8)
def _map_of(chart: Chart) -> AreaMap:
    links = {
        fold(place.name): [Link(way.direction, fold(way.to), "" if way.to else _UNEXPLORED) for way in place.passages]
        for place in chart.places
    }
    labels = {fold(place.name): Label(place.name) for place in chart.places}
    labels[fold(chart.here)] = Label(chart.here, "@", "key")
    return AreaMap(lay_out(links), links.__getitem__, labels.__getitem__)


def map_rows(state: ScreenState, chart: Chart, width: int, height: int) -> tuple[list[Row], str]:
    """Return the part around the party, over the exits that no line can show, and a legend."""
    picture = _map_of(chart)
    layout = picture.layout
    across, down = (max(cell[axis] for cell in layout.areas) + 1 for axis in (0, 1))
    name_width = min(max((width - _MARGIN) // across - BESIDE_A_NAME, _SHORTEST_NAME), NAME_WIDTH + 5)
    columns = max(1, min(across, (width - _MARGIN) // (name_width + BESIDE_A_NAME)))
    spare = height // 4 if any(_undrawn(picture, area) for area in layout.cells) else 0
    lines = max(1, min(down, (height - spare - 1) // 2))
    x, y = layout.cells[fold(chart.here)]
    left, state.pan = _start(x, state.pan, columns, across)
    top, state.scroll = _start(y, state.scroll, lines, down)
    # One more area above and to the left, of which only the ways are kept.
    drawn = picture._replace(name_width=name_width).rows(left - 1, top - 1, columns + 1, lines + 1)
    rows = [row[2:] if n % 2 else ((row[0][0][name_width + 3 :], "dim"),) for n, row in enumerate(drawn[1:])]
    near = sorted(layout.areas, key=lambda cell: abs(cell[0] - x) + abs(cell[1] - y))
    for cx, cy in near:
        if 0 <= cx - left < columns and 0 <= cy - top < lines and (ways := _undrawn(picture, layout.areas[cx, cy])):
            rows += paragraphs(f"* {picture.label(layout.areas[cx, cy]).name}: {ways}", "", width, "  ")
    more = more_beyond(left=left > 0, up=top > 0, down=top + lines < down, right=left + columns < across)
    return rows[:height], f"@ you  {_UNEXPLORED} unexplored" + (f"  {more}" if more else "")


def _start(party: int, moved: int, shown: int, length: int) -> tuple[int, int]:
    """Return the first area in sight along one axis, and how far that really is from where it would be unmoved."""
    centred = max(0, min(party - shown // 2, length - shown))
    start = max(0, min(centred + moved, length - shown))
    return start, start - centred


def _undrawn(picture: AreaMap, area: str) -> str:
    ways = (link for link in picture.links(area) if not picture.layout.draws(area, link))
    return ", ".join(
        f"{way.direction} to {picture.label(way.to).name}" if way.to in picture.layout.cells else way.direction
        for way in ways
    )
