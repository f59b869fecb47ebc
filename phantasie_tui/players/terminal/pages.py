"""The pages that are lists to read: a player's items, a shop, handouts, and the help."""

from collections.abc import Sequence

from rich.cells import cell_len

from ...drawing.rows import Row, plain, spread
from ...visibility.view_types import Handout, Stall, Thing
from ..flow.slash import COMMANDS
from .parts import paragraphs

_HELP = (
    "Enter on an empty line opens your moves. You may choose before your turn, and choose again. "
    "The referee has the last word.",
    "Any other line goes to those named before it, unless it is one of these. The start of a name is enough.",
)
_KEYS = {
    "Tab, Shift+Tab": "Turn the pages. So do /sheet, /map and so on",
    "Ctrl+T": "Talk to everyone, or to the referee alone",
    "↑ ↓, Page Up, Page Down": "Scroll",
    "← →, Home, End": "Move in the line, or sideways on a map",
    "Ctrl+W, Ctrl+U": "Rub out a word, the line",
    "Ctrl+P": "Bring back your last line",
    "Esc": "Go back",
    "Ctrl+L": "Draw the screen again",
}


def _with_remark(head: str, look: str, remark: str, width: int, indent: str, column: int = 0) -> list[Row]:
    """Return a name and a remark in one row if they fit, and otherwise the remark below."""
    padded = indent + head + " " * max(2, column - cell_len(head))
    if cell_len(padded + remark) <= width:
        return [((padded, look), (remark, ""))]
    return _indented(head, look, width, indent) + _indented(remark, "", width, indent + "  ")


def _indented(text: str, look: str, width: int, indent: str) -> list[Row]:
    return [plain(indent) + row for row in paragraphs(text, look, width - len(indent))] if text else []


def item_rows(items: Sequence[Thing], width: int) -> list[Row]:
    rows = []
    for item in items:
        indent = "  " * min(item.depth, width // 8)
        rows += _with_remark(item.name, "strong", item.figures, width, indent)
        rows += _indented(item.description.strip(), "air", width, indent + "  ")
    return rows


def shop_rows(stall: Stall, width: int) -> list[Row]:
    column = min(max(cell_len(ware.name) for ware in stall.wares) + 2, width // 2)
    rows = []
    for ware in stall.wares:
        first, *others = _with_remark(ware.name, "strong", ware.figures, width - cell_len(ware.price) - 1, "", column)
        rows += [spread(first, plain(ware.price), width), *others]
    return rows + ([plain(f"And {stall.unlisted:,} more: ask the referee.", "dim")] if stall.unlisted else [])


def handout_rows(handouts: Sequence[Handout], width: int) -> list[Row]:
    rows: list[Row] = []
    for handout in reversed(handouts):
        rows += [*paragraphs(handout.title, "heading", width), *paragraphs(handout.text.strip(), "", width), ()]
    return rows[:-1]


def note_rows(notes: Sequence[str], width: int) -> list[Row]:
    return [row for note in notes for row in paragraphs(f"- {note}", "", width, "  ")]


def help_rows(width: int) -> list[Row]:
    rows = [row for text in _HELP for row in (*paragraphs(text, "", width), ())]
    column = 25 if width >= 70 else 0
    for form, does in [*COMMANDS.values(), ("", ""), *_KEYS.items()]:
        rows += _with_remark(form, "key", does, width, "", column)
    return rows
