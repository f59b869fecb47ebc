"""The pages of a player's view."""

from ...visibility.view_types import View

TABLE, GRID, SHEET, ITEMS, MAP = "Table", "Grid", "Sheet", "Items", "Map"
SHOP, HANDOUTS, LOG, AREA, HELP = "Shop", "Handouts", "Log", "Area", "Help"
NOTES, PREVIOUSLY = "Notes", "Previously"
ALL = TABLE, GRID, SHEET, ITEMS, MAP, SHOP, HANDOUTS, NOTES, PREVIOUSLY, LOG, AREA, HELP


def pages_of(view: View) -> list[str]:
    """Return those that have something in them."""
    contents = {
        TABLE: True,
        GRID: view.grid,
        SHEET: view.sheet,
        ITEMS: view.sheet and view.sheet.items,
        MAP: view.chart,
        SHOP: view.stall,
        HANDOUTS: view.handouts,
        NOTES: view.notes,
        PREVIOUSLY: view.previously,
        LOG: view.log,
        AREA: True,
    }
    return [page for page, something in contents.items() if something]
