"""Spells, held magic and innate abilities."""

from typing import Literal

from ..dice import Roll
from ..results import Check
from ..values import Statistic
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


SpellEvent = (
    Cast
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
