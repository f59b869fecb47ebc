"""What a spell with a shape does on a grid. Cells are given by name."""

from ..values import Facing
from .happening import Happening, Names


class CaughtNobody(Happening, frozen=True):
    spell: str


class Faded(Happening, frozen=True):
    target: str
    full: int
    left: int


class BoltTurned(Happening, frozen=True):
    spell: str
    cell: str
    towards: Facing  # blank for a mirror


class WallsBroken(Happening, frozen=True):
    cells: Names
    regrows: int


class WallsGrew(Happening, frozen=True):
    cells: Names
    area: str


class ThrownByWall(Happening, frozen=True):
    who: str
    wall: str
    landing: str


class OozeLies(Happening, frozen=True):
    spell: str
    cells: int
    length: int


class SteppedIn(Happening, frozen=True):
    who: str
    spell: str
    cell: str


BlastEvent = CaughtNobody | Faded | BoltTurned | WallsBroken | WallsGrew | ThrownByWall | OozeLies | SteppedIn
