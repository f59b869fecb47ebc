"""A view's two pictures as rows: the grid, and the map of the areas that the party has visited."""

from collections.abc import Sequence

from ...drawing import grid as drawing
from ...drawing.area_map import BESIDE_A_NAME, NAME_WIDTH, AreaMap
from ...drawing.rows import Row
from ...rules.model.grid_picture import FLOOR, Cell
from ...rules.model.shelf import fold
from ...visibility.previews import Preview, preview
from ...visibility.view_types import Chart, Figure, View
from ..flow.menu import pointed_at
from ..flow.pages import GRID
from ..flow.pictures import UNEXPLORED, centres, map_of, picture_of
from . import parts
from .parts import more_beyond, paragraphs
from .state import ScreenState

_WITHIN, _LATER, _STOP = ("• ", "good"), ("o ", "dim"), ("><", "strong")
_SHORTEST_NAME = 9  # three areas side by side on a phone
_MARGIN = 2  # columns at the left, for the stump of a way west


# The grid


def size_wanted(view: View) -> tuple[int, int]:
    """Return the characters and the lines that would show all that is known, with the labels."""
    scene, (left, top), _ = picture_of(view)
    return drawing.width_for(scene.rows) - 2 * left, len(scene.rows) - top + 1


def marked_rows(view: View, figures: Sequence[Figure], width: int) -> list[Row]:
    """Return a list's rows, each after that person's mark on the grid."""
    scene, _, marks = picture_of(view)
    standing = (scene.figures.get(each.at) if each.at and not each.is_dead else None for each in figures)
    heads = [
        (marks[each.name].ljust(2), on.look) if on else ("  ", "") for each, on in zip(figures, standing, strict=True)
    ]
    return [(head, *row) for head, row in zip(heads, parts.figure_rows(figures, width - 2), strict=True)]


def grid_rows(
    state: ScreenState, view: View, width: int, height: int, cursor: Cell | None = None
) -> tuple[list[Row], str]:
    """Return the part of the grid that fits, and arrows for the sides where there is more."""
    scene, (left, top), _ = picture_of(view)
    across, down = len(scene.rows[0]), len(scene.rows)
    centre, other = (cursor, None) if cursor else centres(view)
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
    option, cell = pointed_at(state.menu[-1], view) if state.menu else (None, None)
    if option:
        scene = _with_preview(scene, preview(view, option, cell))
    return drawing.draw_grid(scene._replace(cursor=cursor), window), more


def _with_preview(scene: drawing.Scene, shown: Preview) -> drawing.Scene:
    """The path or the spell's shape is lit. The other signs go only on bare floor, so that they hide nothing."""
    path, beyond = shown.route
    lit = {*path, *shown.covered}
    signs = dict.fromkeys(shown.within, _WITHIN) | dict.fromkeys(beyond, _LATER)
    bare = {(x, y): sign for (x, y), sign in signs.items() if scene.rows[y][x] == FLOOR and (x, y) not in lit}
    stop = dict.fromkeys(path[-1:], _STOP)
    return scene._replace(things=bare | stop | dict(scene.things), lit=lit)


# The map


def map_rows(state: ScreenState, chart: Chart, width: int, height: int) -> tuple[list[Row], str]:
    """Return the part around the party, over the exits that no line can show, and a legend."""
    picture = map_of(chart)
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
    return rows[:height], f"@ you  {UNEXPLORED} unexplored" + (f"  {more}" if more else "")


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
