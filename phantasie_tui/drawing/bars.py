"""The bar of life force, which the referee and the players see alike."""

from .rows import Row

BAR_WIDTH = 6
# Neither fills its cell's height, so the bars of neighbouring rows stay apart. They differ without colour too.
_FULL, _EMPTY = "■", "·"


def health_look(life: int, most: int) -> str:
    """Return the look for a life force: good above a half, a warning above a quarter, and else bad."""
    if life * 2 > most:
        return "good"
    return "warning" if life * 4 > most else "bad"


def life_bar(life: int, most: int) -> Row:
    """Return a bar of BAR_WIDTH cells. It is full only for the unhurt, and empty only for the dead."""
    if life <= 0:
        filled = 0
    elif life >= most:
        filled = BAR_WIDTH
    else:
        filled = min(BAR_WIDTH - 1, -(-life * BAR_WIDTH // most))
    return ((_FULL * filled + _EMPTY * (BAR_WIDTH - filled), health_look(life, most)),)
