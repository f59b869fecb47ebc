"""A view's two pictures as HTML: the grid as a table of buttons, and the map as a drawing.

`Markup.format` escapes all that it is given. The grid has hundreds of cells that seldom change, so each is made once.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from ...drawing.area_map import AreaMap
from ...drawing.grid import ARROWS
from ...drawing.rows import clip_name
from ...rules.grid.cells import steps
from ...rules.model.exits import COMPASS
from ...rules.model.grid_picture import Cell, cell_name, column_name
from ...rules.model.shelf import fold
from ...visibility.offers import Option
from ...visibility.previews import Preview, preview
from ...visibility.view_types import Chart, Grid, View
from ..flow.menu import condition_of, own_cell
from ..flow.pictures import UNEXPLORED, centres, map_of, picture_of

_SIDE = 21  # cells that are sent across and down, however many are known
_TERRAIN = {  # a class, a sign, and words
    "": ("dark", "", "not seen"),
    "#": ("rock", "", "rock"),
    ".": ("", "", ""),
    "~": ("rough", "≈", "rough ground"),
    "=": ("low", "=", "low wall"),
    "+": ("door", "+", "shut door"),
    "'": ("door open", "", "open door"),
    "%": ("thin", "", "thin wall"),
    "/": ("low", "╱", "mirror"),
    "\\": ("low", "╲", "mirror"),
    "*": ("low", "*", "screen"),
}
_Look = tuple[str, str, str]
_EMPTY = Markup()


@dataclass
class Pictures:
    """One browser's pictures. It keeps the part of a large grid that he has turned to, until he moves."""

    _looks_at: Cell | None = None
    _cursor: Cell | None = None
    _drawn_for: object = None

    def look_at(self, view: View, cell: Cell) -> None:
        self._looks_at = cell if view.grid else None

    def grid(self, view: View, option: Option | None = None, cursor: Cell | None = None) -> Markup:
        if view.grid is None:
            return _EMPTY
        own, (scene, (left, top), _) = own_cell(view) or centres(view)[0], picture_of(view)
        if self._drawn_for != (view.scene.name, own):
            self._drawn_for, self._looks_at = (view.scene.name, own), None
        across, down = range(left, len(scene.rows[0])), range(top, len(scene.rows))
        middle = self._looks_at or own or (left, top)
        is_sent = cursor and cursor[0] in _part_of(across, middle[0]) and cursor[1] in _part_of(down, middle[1])
        if cursor and cursor != self._cursor and not is_sent:
            middle = self._looks_at = cursor
        self._cursor = cursor
        columns, rows = _part_of(across, middle[0]), _part_of(down, middle[1])
        shown = preview(view, option, cursor)
        return Markup(
            '<div class="pane grid" id="grid-pane" data-middle="{middle}" data-aim="{aim}"><table aria-label="{label}">'
            "<thead><tr><td></td>{letters}</tr></thead><tbody>{rows}</tbody></table></div>"
            '<div class="under-grid"><p>{legend}</p>{turns}</div>'
        ).format(
            middle=_nearest(middle, columns, rows),
            aim=cell_name(cursor) if cursor else "",
            label=f"The grid of {view.scene.name}. The arrow keys move, and Enter chooses a cell.",
            letters=_letters(columns),
            rows=_EMPTY.join(_rows(view.grid, _overlay(view, view.grid, shown, option, cursor), columns, rows)),
            legend=_legend(view, option),
            turns=_EMPTY.join(_turns(across, down, columns, rows, own)),
        )

    def map(self, view: View) -> Markup:
        options = view.play.options if view.play else ()
        return _map(view.chart, tuple(each.thing for each in options if each.verb == "go")) if view.chart else _EMPTY


# The grid


def _part_of(known: range, middle: int) -> range:
    start = max(known.start, min(middle - _SIDE // 2, known.stop - _SIDE))
    return range(start, min(start + _SIDE, known.stop))


@lru_cache(maxsize=32)
def _letters(columns: range) -> Markup:
    return _EMPTY.join(Markup('<th scope="col">{}</th>').format(column_name(x)) for x in columns)


def _nearest(cell: Cell, columns: range, rows: range) -> str:
    return cell_name((min(max(cell[0], columns[0]), columns[-1]), min(max(cell[1], rows[0]), rows[-1])))


def _legend(view: View, option: Option | None) -> str:
    if not (view.play and view.play.footing):
        return ""
    if how_far := preview(view, option).words:
        return f"Dotted: {how_far}." + ("" if option else " Tap a cell or a foe.")
    return "" if option else "Tap a cell to see the way there."


def _turns(across: range, down: range, columns: range, rows: range, own: Cell | None) -> Iterator[Markup]:
    """Yield a button for each side on which more is known than is sent."""
    x, y = columns[len(columns) // 2], rows[len(rows) // 2]
    sides = (
        ("←", "More to the west", columns.start > across.start, (max(columns.start - 1, 0), y)),
        ("↑", "More to the north", rows.start > down.start, (x, max(rows.start - 1, 0))),
        ("↓", "More to the south", rows.stop < down.stop, (x, rows.stop)),
        ("→", "More to the east", columns.stop < across.stop, (columns.stop, y)),
        ("◎", "Back to the party", own and (len(across) > _SIDE or len(down) > _SIDE), own or (0, 0)),
    )
    button = Markup('<button id="look-{0}" name="look" value="{1}" aria-label="{2}" title="{2}">{3}</button>')
    return (button.format(n, cell_name(to), words, sign) for n, (sign, words, more, to) in enumerate(sides) if more)


def _overlay(
    view: View, grid: Grid, shown: Preview, option: Option | None, cursor: Cell | None
) -> dict[Cell, list[_Look]]:
    """Return what the cells show besides their terrain. A later sign covers an earlier one."""
    overlay: dict[Cell, list[_Look]] = {}
    scene, aims = picture_of(view).scene, option and option.carry and not option.carry.closes_in
    for cells, look in (
        (grid.ooze, ("ooze", "∴", "ooze")),
        (grid.traps, ("trap", "!", "trap")),
        (shown.within, ("near", "", "in range" if aims else "in stride")),
        (shown.covered, ("hit", "", "covered")),
        (shown.route.beyond, ("later", "", "on the way, after this turn")),
        (shown.route.path[:-1], ("way", "", "on the way")),
        (shown.route.path[-1:], ("stop", "", "you would stop here")),
        ([cursor] if cursor else [], ("aim", "", "chosen")),
    ):
        for cell in cells:
            overlay.setdefault(cell, []).append(look)
    for each in sorted(view.figures, key=lambda each: not each.is_dead):
        if each.at and each.is_dead:
            overlay.setdefault(each.at, []).append(("", "×", f"{each.name}, dead"))
        elif each.at:
            figure = scene.figures[each.at]
            kinds = {"foe": figure.foe, "friend": not figure.foe, "hurt": figure.hurt, "you": each.you, "up": each.up}
            sign = _sign(" ".join(f"is-{kind}" for kind, so in kinds.items() if so), figure.mark, figure.facing)
            facts = each.name, "foe" * figure.foe, condition_of(view, each.name), each.state, "up" * each.up
            overlay.setdefault(each.at, []).append(("", sign, ", ".join(filter(None, facts))))
    return overlay


@lru_cache(maxsize=512)
def _sign(classes: str, mark: str, facing: str) -> Markup:
    return Markup('<b class="{}">{}</b><i>{}</i>').format(classes, mark, ARROWS.get(facing, ""))


def _rows(grid: Grid, overlay: dict[Cell, list[_Look]], columns: range, rows: range) -> Iterator[Markup]:
    covered: dict[int, dict[int, list[_Look]]] = {}
    for (x, y), looks in overlay.items():
        if x in columns:
            covered.setdefault(y, {})[x] = looks
    for y in rows:
        cells = list(_bare_row(grid, y, columns))
        for x, looks in covered.get(y, {}).items():
            cells[x - columns.start] = _cell((x, y), (_terrain_at(grid, (x, y)), *looks))
        yield Markup(f'<tr><th scope="row">{y + 1}</th>{"".join(cells)}</tr>')


def _terrain_at(grid: Grid, cell: Cell) -> _Look:
    return _TERRAIN.get(grid.symbol_at(cell), _TERRAIN[""])


@lru_cache(maxsize=512)
def _bare_row(grid: Grid, y: int, columns: range) -> tuple[Markup, ...]:
    return tuple(_cell((x, y), (_terrain_at(grid, (x, y)),)) for x in columns)


@lru_cache(maxsize=8192)
def _cell(cell: Cell, layers: tuple[_Look, ...]) -> Markup:
    classes, signs, words = (list(filter(None, each)) for each in zip(*layers, strict=True))
    return Markup('<td{}><button type="button" data-cell="{}" aria-label="{}">{}</button></td>').format(
        Markup(' class="{}"').format(" ".join(f"c-{name}" for name in " ".join(classes).split())) if classes else "",
        cell_name(cell),
        ", ".join([cell_name(cell), *words]),
        signs[-1] if signs else "",
    )


# The map, in pixels

_PLACE, _APART, _EDGE = (92, 48), (116, 84), 28
_NAME_WIDTH = 13
_IN_WORDS = 30  # the nearest places, whose ways are written out too


@lru_cache(maxsize=8)
def _map(chart: Chart, offered: tuple[str, ...]) -> Markup:
    """`offered` are the exits that he may propose to take."""
    picture, here = map_of(chart), fold(chart.here)
    across, down = map(max, zip(*(_middle_of(picture, area) for area in picture.layout.cells), strict=True))
    exits = {link.direction: link for link in picture.links(here) if link.direction in offered}
    neighbours = {link.to: direction for direction, link in exits.items() if link.to in picture.layout.cells}
    places = (_place(picture, area, area == here, neighbours.get(area, "")) for area in picture.layout.cells)
    lines, stumps = _ways(picture)
    nearest = sorted(picture.layout.cells, key=lambda area: steps(*map(picture.layout.cells.__getitem__, (area, here))))
    corners = (_corner_of(picture, area) for area in nearest[1:] if area not in neighbours)
    button = Markup('<button name="go" value="{}">Go {}</button>')
    return Markup(
        '<div class="pane map" id="map-pane" data-middle="{here}"><svg width="{}" height="{}" role="group" '
        'aria-label="The map"><path d="{}"/><path class="places" d="{}"/><g aria-hidden="true">{}</g>{}</svg></div>'
        '<div class="under-map">{}</div>'
        '<details id="map-words"><summary>The map in words</summary><ul>{}</ul></details>'
    ).format(
        across + _PLACE[0] // 2 + _EDGE,
        down + _PLACE[1] // 2 + _EDGE,
        lines,
        "".join("M{} {}h{}v{}h-{}z".format(*corner, *_PLACE, _PLACE[0]) for corner in corners),
        stumps,
        _EMPTY.join(places),
        _EMPTY.join(button.format(way, _way_in_words(picture, way, link.to)) for way, link in exits.items()),
        _EMPTY.join(Markup("<li>{}</li>").format(_place_in_words(picture, area)) for area in nearest[:_IN_WORDS]),
        here=chart.here,
    )


def _middle_of(picture: AreaMap, area: str) -> Cell:
    x, y = picture.layout.cells[area]
    return _EDGE + _PLACE[0] // 2 + x * _APART[0], _EDGE + _PLACE[1] // 2 + y * _APART[1]


def _corner_of(picture: AreaMap, area: str) -> Cell:
    x, y = _middle_of(picture, area)
    return x - _PLACE[0] // 2, y - _PLACE[1] // 2


def _ways(picture: AreaMap) -> tuple[str, Markup]:
    """Return the path of all the lines, and the signs at the ends of the unexplored ones."""
    lines: dict[str, None] = {}
    signs = []
    for area in picture.layout.cells:
        x, y = _middle_of(picture, area)
        for link in picture.links(area):
            if link.to in picture.layout.cells:
                ends = sorted([(x, y), _middle_of(picture, link.to)])
                lines["M{} {}L{} {}".format(*ends[0], *ends[1])] = None
            elif link.direction in COMPASS:
                dx, dy = COMPASS[link.direction]
                end = x + dx * _APART[0] // 2, y + dy * (_APART[1] // 2 - 2)
                lines[f"M{x} {y}L{end[0] - 6 * dx} {end[1] - 9 * dy}"] = None
                signs.append(Markup('<text x="{}" y="{}">{}</text>').format(*end, UNEXPLORED))
    return "".join(lines), _EMPTY.join(signs)


def _place(picture: AreaMap, area: str, is_here: bool, way_there: str) -> Markup:
    name, (x, y) = picture.label(area).name, _middle_of(picture, area)
    box = Markup('x="{}" y="{}" width="{}" height="{}"').format(*_corner_of(picture, area), *_PLACE)
    if way_there:
        button = '<foreignObject {}><button name="go" value="{}" aria-label="Go {}">{}</button></foreignObject>'
        return Markup(button).format(box, way_there, _way_in_words(picture, way_there, area), name)
    if is_here:
        return Markup('<foreignObject {}><p aria-current="location">{}</p></foreignObject>').format(box, name)
    label = clip_name(name, _NAME_WIDTH).strip()
    return Markup('<text x="{}" y="{}">{}</text>').format(x, y, label)


def _way_in_words(picture: AreaMap, direction: str, to: str) -> str:
    return f"{direction} to {picture.label(to).name}" if to in picture.layout.cells else f"{direction} (unexplored)"


def _place_in_words(picture: AreaMap, area: str) -> str:
    ways = ", ".join(_way_in_words(picture, link.direction, link.to) for link in picture.links(area))
    return f"{picture.label(area).name}: {ways or 'no known way out'}"
