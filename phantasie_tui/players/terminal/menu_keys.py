"""What keys do in a player's menu."""

from collections.abc import Hashable

from ...rules.model.grid_picture import Cell, cell_named
from ...rules.model.refusal import Refusal
from ...visibility.view_types import View
from ..flow.player import Player
from ..flow.questions import Aim, Listing, knows

_LIST_MOVES = {
    "up": -1,
    "down": 1,
    "shift+tab": -1,
    "tab": 1,
    "pageup": -6,
    "pagedown": 6,
    "home": -(10**6),
    "end": 10**6,
}
_GRID_MOVES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0), "pageup": (0, -8), "pagedown": (0, 8)}


def press(player: Player, key: str, view: View) -> None:
    stage = player.question
    if isinstance(stage, Listing):
        _in_list(player, stage, key)
    elif isinstance(stage, Aim):
        _on_grid(player, stage, key, view)
    elif key == "enter":
        player.choose_amount(stage.id, stage.typed)
    else:
        stage.line.key(key)


def _in_list(player: Player, listing: Listing, key: str) -> None:
    if listing.most > 1 and key == ("tab" if listing.typed else " "):  # within a name, a space is part of it
        _toggle(listing, _under_the_cursor(listing))
    elif key in _LIST_MOVES:
        listing.at = max(0, min(listing.at + _LIST_MOVES[key], len(listing.shown) - 1))
    elif key == "enter":
        if listing.typed.strip() and listing.marked and _under_the_cursor(listing) not in listing.marked:
            _toggle(listing, _under_the_cursor(listing))
        player.answer(listing, list(listing.marked) or [_under_the_cursor(listing)])
    else:
        before = listing.typed
        listing.line.key(key)
        if listing.typed != before:
            listing.at, listing.ranked = 0, len(listing.entries)


def _under_the_cursor(listing: Listing) -> Hashable:
    if not (shown := listing.shown):
        raise Refusal("Nothing fits that: Backspace rubs it out, and Esc goes back.")
    return shown[listing.at].key


def _toggle(listing: Listing, key: Hashable) -> None:
    listing.mark(key, key not in listing.marked)
    listing.line.load("")
    listing.at = next((n for n, entry in enumerate(listing.shown) if entry.key == key), 0)


def _on_grid(player: Player, aim: Aim, key: str, view: View) -> None:
    aim.check_grid(view)
    if key == "enter":
        if aim.typed and cell_named(aim.typed) != aim.cell:
            raise Refusal("That is no cell that you know: give its column and its row, such as c7.")
        player.choose_cell(aim.id, aim.cell)
    elif key in _GRID_MOVES:
        aim.cell = _within(view, aim.cell, _GRID_MOVES[key])
        aim.line.load("")
    elif key in ("tab", "shift+tab"):
        cells = [each.at for each in view.enemies + view.players if each.at and not each.is_dead]
        by = 1 if key == "tab" else -1
        at = cells.index(aim.cell) + by if aim.cell in cells else 0
        aim.cell = cells[at % len(cells)] if cells else aim.cell
        aim.line.load("")
    else:
        aim.line.key(key)
        if (cell := cell_named(aim.typed)) and knows(view, cell):
            aim.cell = cell


def _within(view: View, cell: Cell, by: tuple[int, int]) -> Cell:
    """Move, but not out of the rectangle that holds all the known cells."""
    ends = view.grid.row_ends() if view.grid else []
    xs, ys = zip(cell, *ends, *(each.at for each in view.figures if each.at), strict=True)
    return min(max(cell[0] + by[0], min(xs)), max(xs)), min(max(cell[1] + by[1], min(ys)), max(ys))
