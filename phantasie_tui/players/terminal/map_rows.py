"""The map of the areas that the party has visited, as rows."""

from functools import lru_cache

from ...drawing.area_map import BESIDE_A_NAME, NAME_WIDTH, AreaMap, Label
from ...drawing.map_layout import Link, lay_out
from ...drawing.rows import Row
from ...rules.shelf import fold
from ...visibility.shown import Chart
from .parts import more_beyond, paragraphs
from .state import ScreenState

_UNEXPLORED = "?"
_SHORTEST_NAME = 9  # three areas side by side on a phone
_MARGIN = 2  # columns at the left, for the stump of a way west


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
    rows = [row[2:] if n % 2 else ((row[0][0][name_width + 3 :], "frame"),) for n, row in enumerate(drawn[1:])]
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
