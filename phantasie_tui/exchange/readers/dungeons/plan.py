"""A dungeon as one map, whoever drew it. Its squares are the maker's own, and may have any coordinates."""

from collections.abc import Collection, Iterator, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from ....rules.grid.pathfinding import spread
from ....rules.model.grid_picture import Cell
from ....rules.model.records import Item, Trap, Wanderer
from ....rules.model.values import Closure

SIDES = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}


class Door(NamedTuple):
    closure: Closure = ""  # blank is an opening
    words: str = ""  # what the rest cannot say
    secret: bool = False
    difficulty: int = 0
    traps: tuple[Trap, ...] = ()
    keyed: bool = False  # the dungeon's key opens it

    @property
    def rank(self) -> int:
        """Return 0 for an opening, 1 for a door that a grid can hold, and 2 for one that only an exit can."""
        return 2 if self.secret or self.traps or self.closure == "locked" else int(bool(self.closure))


@dataclass(eq=False)
class Room:
    number: int | None = None  # None numbers it by its distance from the way in
    shape: str = ""
    description: str = ""
    notes: list[str] = field(default_factory=list)
    traps: list[Trap] = field(default_factory=list)
    creatures: list[tuple[str, int | str]] = field(default_factory=list)  # a species, and how many
    items: list[Item] = field(default_factory=list)


class Feature(NamedTuple):
    square: Cell
    words: str
    trap: Trap | None = None
    key: bool = False
    container: Item | None = None  # which holds the key, if there is one
    stairs: str = ""  # "up" or "down"


@dataclass
class Plan:
    title: str
    maker: str
    scale: int = 1  # our cells to the side of a square
    story: list[str] = field(default_factory=list)
    floor: dict[Cell, Room | None] = field(default_factory=dict)  # None is a corridor's or a door's
    doors: dict[Cell, Door] = field(default_factory=dict)
    ways_out: list[Cell] = field(default_factory=list)  # the main one first
    pillars: list[Cell] = field(default_factory=list)
    water: set[Cell] = field(default_factory=set)
    features: list[Feature] = field(default_factory=list)
    dark: bool = False
    wanderers: tuple[Wanderer, ...] = ()


def beside(square: Cell) -> Iterator[Cell]:
    return ((square[0] + dx, square[1] + dy) for dx, dy in SIDES)


def joined_to(start: Cell, squares: Set[Cell]) -> frozenset[Cell]:
    return frozenset(reached.cell for reached in spread(squares, [start]))


def bounds(squares: Collection[Cell]) -> tuple[int, int, int, int]:
    """Return the left, the top, the width and the height."""
    xs, ys = [x for x, _ in squares] or [0], [y for _, y in squares] or [0]
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
