"""The bar of screens at the foot: those that are used at a table, or within the Library, its parts."""

from collections.abc import Callable

from ...drawing.rows import Row, plain, spread, width_of
from ..keys.actions import ActionId

Tab = tuple[str, ActionId, str]  # a screen's name, the action that goes to it, and its label

_TABLE: Tab = "table", "screen_table", "Table"
_TRADE: Tab = "trade", "screen_trade", "Trade"
_AT_THE_TABLE: list[Tab] = [
    _TABLE,
    ("people", "screen_people", "People"),
    ("areas", "screen_areas", "Places"),
    ("map", "map", "Map"),
    ("journal", "screen_journal", "Story"),
    ("log", "log", "Log"),
    ("species", "screen_species", "Library"),
]
_LIBRARY: list[Tab] = [
    ("species", "screen_species", "Species"),
    ("spells", "screen_spells", "Spells"),
    ("items", "screen_items", "Items"),
    ("store", "screen_store", "Store"),
    ("tables", "screen_tables", "Tables"),
    ("roles", "roles", "Roles"),
]
_PART_OF = {"grid": "table", "painter": "areas"}


def tab_bar(screen: str, key_for: Callable[[ActionId], str], width: int, mark: Row = ()) -> Row:
    """Return the bar as it stands on a screen. Where room is short the gaps close, and then the other labels go."""
    screen = _PART_OF.get(screen, screen)

    def row(tabs: list[Tab], gap: str, has_labels: bool) -> Row:
        spans: Row = ()
        for name, id, label in tabs:
            spans += plain(f"{key_for(id)} ", "dim")
            if has_labels or name == screen:
                spans += (label, "chosen" if name == screen else "dim"), (gap, "dim")
        return spans

    def bar(gap: str, has_labels: bool) -> Row:
        if any(name == screen for name, _, _ in _LIBRARY):
            return row([_TABLE], gap, has_labels) + plain("│" + gap, "frame") + row(_LIBRARY, gap, has_labels)
        return row([*_AT_THE_TABLE, *([_TRADE] if screen == "trade" else [])], gap, has_labels)

    help: Row = *mark, (key_for("help"), "key"), (" Help", "dim")
    roomy = (bar(gap, True) for gap in ("   ", "  ", " "))
    if tabs := next((each for each in roomy if width_of(each + help) <= width), None):
        return spread(tabs, help, width)
    return spread(bar(" ", False), help[:-1], width)
