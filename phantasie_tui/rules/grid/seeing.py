"""What someone sees from where he stands: sight, less the quarter behind him and the dark."""

from ..campaign import Campaign, remembered
from ..daylight import needs_a_light
from ..individuals import body_of
from ..pictures import Cell
from ..shelf import fold
from .board import cell_of, required_board
from .cells import feet, is_behind, steps
from .sight import in_sight


@remembered
def _lights(campaign: Campaign) -> list[Cell] | None:
    """Return where the lights are in a dark place, or None if all of it is lit. Magical darkness beats any light."""
    area, board = campaign.area, required_board(campaign)
    dark = needs_a_light(campaign, campaign.table.here)
    if not campaign.table.timers:
        return [] if dark else None
    borne = [(t.special, cell) for name, cell in board.at.items() for t in campaign.timers_on(name) if t.special]
    on_the_place = {t.special for t in campaign.table.timers if t.special and fold(t.area) == fold(area.name)}
    if "darkness" in on_the_place or any(special == "darkness" for special, _ in borne):
        return []
    return [cell for special, cell in borne if special == "light"] if dark and "light" not in on_the_place else None


def is_all_lit(campaign: Campaign) -> bool:
    return _lights(campaign) is None


def lights_for(campaign: Campaign, name: str) -> list[Cell] | None:
    lights = _lights(campaign)
    return None if lights is None or body_of(campaign, name).species.sees_in_dark else lights


def could_see(campaign: Campaign, name: str, at: Cell, cell: Cell) -> bool:
    """Return whether he would see a cell from `at`, once he had turned to it."""
    terrain, lights = required_board(campaign).terrain, lights_for(campaign, name)
    if not in_sight(terrain, at, cell):
        return False
    if lights is None or steps(at, cell) <= 1:
        return True
    radius = campaign.rules.grid.light_radius
    return any(feet(light, cell) <= radius and in_sight(terrain, light, cell) for light in lights)


def sees_cell(campaign: Campaign, name: str, cell: Cell) -> bool:
    board = required_board(campaign)
    at = cell_of(board, name)
    in_front = steps(at, cell) <= 1 or not is_behind(at, board.facing[name], cell)
    return in_front and could_see(campaign, name, at, cell)
