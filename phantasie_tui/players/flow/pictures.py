"""What stands on a view's grid, and how its map is laid out, for either face to draw."""

from functools import lru_cache
from typing import NamedTuple

from ...drawing import grid as drawing
from ...drawing.area_map import AreaMap, Label, MapLink, lay_out
from ...drawing.marks import marks_for
from ...rules.grid.cells import FACINGS, steps
from ...rules.model.grid_picture import Cell
from ...rules.model.shelf import fold
from ...visibility.view_types import Chart, Figure, Grid, View

_HURT = ("badly wounded", "close to death")  # a foe's mark tells no more than the word for his wounds
UNEXPLORED = "?"


class Picture(NamedTuple):
    scene: drawing.Scene
    corner: Cell  # the left and the top of all that there is to see
    marks: dict[str, str]


@lru_cache(maxsize=64)
def _picture(grid: Grid, players: tuple[Figure, ...], enemies: tuple[Figure, ...]) -> Picture:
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
    return Picture(drawing.Scene(rows, figures, things), (min(columns), min(lines)), marks)


def picture_of(view: View) -> Picture:
    return _picture(view.grid or Grid(), view.players, view.enemies)


def centres(view: View) -> tuple[Cell | None, Cell | None]:
    """Return the player's own cell, or that of whoever is up, and the cell of the nearest foe."""
    living = [each for each in view.figures if each.at and not each.is_dead]
    first = min(living, key=lambda each: (not each.you, not each.up), default=None)
    if first is None or (at := first.at) is None:
        return None, None
    others = view.enemies if first in view.players else view.players
    foes = (each.at for each in others if each.at and not each.is_dead)
    return at, min(foes, key=lambda cell: steps(at, cell), default=None)


@lru_cache(maxsize=8)
def map_of(chart: Chart) -> AreaMap:
    links = {
        fold(place.name): [MapLink(way.direction, fold(way.to), "" if way.to else UNEXPLORED) for way in place.passages]
        for place in chart.places
    }
    labels = {fold(place.name): Label(place.name) for place in chart.places}
    labels[fold(chart.here)] = Label(chart.here, "@", "key")
    ways = {area: [(link.direction, link.to) for link in own] for area, own in links.items()}
    return AreaMap(lay_out(ways), links.__getitem__, labels.__getitem__)
