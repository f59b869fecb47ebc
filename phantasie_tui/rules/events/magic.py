"""Spells, held magic and innate abilities, and what their shapes do on a grid. Cells are given by name."""

from typing import Literal

from ..model.dice import Roll
from ..model.results import Check
from ..model.values import Facing, Statistic
from .happening import Happening, Names

CheckOutcome = Literal["negates", "halves", "fails"]


class Cast(Happening, frozen=True):
    who: str
    spell: str
    targets: Names
    cost: int
    left: int | None
    aim: str = ""  # the cell at which a spell with a shape was aimed


class AbilityUsed(Happening, frozen=True):
    who: str
    name: str
    targets: Names
    text: str
    aim: str = ""


class ItemUsed(Happening, frozen=True):
    who: str
    item: str
    spell: str
    targets: Names
    left: int | None
    aim: str = ""


class SpellDescribed(Happening, frozen=True):
    text: str
    ruling: str


class SpellRolled(Happening, frozen=True):
    number: str
    roll: Roll


class NoEffectOnDead(Happening, frozen=True):
    target: str


class SpellChecked(Happening, frozen=True):
    target: str
    statistic: Statistic
    check: Check
    outcome: CheckOutcome


class Immune(Happening, frozen=True):
    target: str
    sphere: str


class ResistanceRolled(Happening, frozen=True):
    target: str
    sphere: str
    check: Check


class LossResisted(Happening, frozen=True):
    target: str
    sphere: str
    percent: int
    full: int
    left: int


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


class AbilityFired(Happening, frozen=True):
    who: str
    name: str
    targets: Names
    text: str


class Teleported(Happening, frozen=True):
    targets: Names
    to: str  # a cell or an area; blank is out of the fight


MagicEvent = (
    CaughtNobody
    | AbilityFired
    | Teleported
    | Faded
    | BoltTurned
    | WallsBroken
    | WallsGrew
    | ThrownByWall
    | OozeLies
    | SteppedIn
    | Cast
    | AbilityUsed
    | ItemUsed
    | SpellDescribed
    | SpellRolled
    | NoEffectOnDead
    | SpellChecked
    | Immune
    | ResistanceRolled
    | LossResisted
)
