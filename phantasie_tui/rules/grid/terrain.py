"""The cells of a grid with nobody on it."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any

from ..model.grid_picture import (
    FLOOR,
    LOW,
    MIRRORS,
    OPEN_DOOR,
    ROCK,
    ROUGH,
    SCREEN,
    SHUT_DOOR,
    THIN_WALL,
    UNKNOWN,
    Cell,
    rows_of,
)

_WALLS = ROCK + THIN_WALL + MIRRORS + SHUT_DOOR + UNKNOWN  # only a player's map has the unknown


class Terrain:
    """Never changed, and shared by all equal pictures, so `memo` can keep what has been worked out from it."""

    def __init__(self, rows: tuple[str, ...]) -> None:
        self.rows = rows
        self.width, self.height = len(rows[0]) if rows else 0, len(rows)
        self.memo: dict[object, Any] = {}

    @property
    def picture(self) -> str:
        return "".join(f"{row}\n" for row in self.rows)

    def has(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def symbol(self, cell: Cell) -> str:
        """Return what a cell is. Beyond the edge there is only rock."""
        x, y = cell
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else ROCK

    def cells_of(self, symbols: str) -> frozenset[Cell]:
        return frozenset((x, y) for y, row in enumerate(self.rows) for x, each in enumerate(row) if each in symbols)

    @cached_property
    def walkable(self) -> frozenset[Cell]:
        return self.cells_of(FLOOR + ROUGH + SHUT_DOOR + OPEN_DOOR + SCREEN)

    @cached_property
    def shut_doors(self) -> frozenset[Cell]:
        return self.cells_of(SHUT_DOOR)

    @cached_property
    def clear(self) -> frozenset[Cell]:
        """The cells that can be seen through."""
        return self.cells_of(FLOOR + ROUGH + LOW + OPEN_DOOR)

    def is_wall(self, cell: Cell) -> bool:
        return self.symbol(cell) in _WALLS

    def cuts_corner(self, a: Cell, b: Cell) -> bool:
        """Return whether the way between two neighbours is a diagonal that brushes a wall."""
        return a[0] != b[0] and a[1] != b[1] and (self.is_wall((a[0], b[1])) or self.is_wall((b[0], a[1])))

    def with_symbols(self, symbols: Mapping[Cell, str]) -> "Terrain":
        """Return the terrain with some cells changed. Any beyond the edge are passed over."""
        rows = list(self.rows)
        for (x, y), symbol in symbols.items():
            if self.has((x, y)) and rows[y][x] != symbol:
                rows[y] = rows[y][:x] + symbol + rows[y][x + 1 :]
        return _shared(tuple(rows))


_shared = lru_cache(maxsize=8)(Terrain)


def terrain_from(picture: str) -> Terrain:
    return _shared(rows_of(picture))
