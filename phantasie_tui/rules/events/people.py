"""Making, meeting, hiring and training people, and keeping the party paid and fed."""

from collections.abc import Sequence
from decimal import Decimal

from ..model.table import Bounty
from ..model.values import Track
from .happening import Happening, Names


class CrowdMet(Happening, frozen=True):
    targets: Names


class LeftWaiting(Happening, frozen=True):
    targets: Names
    area: str


class StrangerMade(Happening, frozen=True):
    who: str
    species: str
    trade: str
    quirk: str
    want: str


class SetAside(Happening, frozen=True):
    targets: Names


class BodyLifted(Happening, frozen=True):
    who: str
    target: str
    pounds: int


class BodyPutDown(Happening, frozen=True):
    who: str
    target: str


class BodiesLeft(Happening, frozen=True):
    targets: Names
    area: str


class BodiesFound(Happening, frozen=True):
    targets: Names


class Hired(Happening, frozen=True):
    who: str
    wage: Decimal
    share: int


class Dismissed(Happening, frozen=True):
    who: str


class WagePaid(Happening, frozen=True):
    who: str
    price: Decimal
    days: int
    payers: Names


class WageUnpaid(Happening, frozen=True):
    who: str
    wage: Decimal
    leaves: bool


class RationsEaten(Happening, frozen=True):
    targets: Names
    eaten: int
    short: int
    left: int
    hungry: Names = ()


class RatiosRolled(Happening, frozen=True):
    name: str
    ratios: Names


class CharacterMade(Happening, frozen=True):
    name: str
    species: str
    calling: str
    ratios: Names
    spells: Names


class ExperienceSplit(Happening, frozen=True):
    bounties: Sequence[Bounty]
    total: int
    share: int


class Awarded(Happening, frozen=True):
    who: str
    amount: int
    total: int


class Trained(Happening, frozen=True):
    who: str
    track: Track
    level: int
    price: int


class SpellLearned(Happening, frozen=True):
    who: str
    spell: str
    price: Decimal


PeopleEvent = (
    CrowdMet
    | LeftWaiting
    | StrangerMade
    | SetAside
    | BodyLifted
    | BodyPutDown
    | BodiesLeft
    | BodiesFound
    | Hired
    | Dismissed
    | WagePaid
    | WageUnpaid
    | RationsEaten
    | RatiosRolled
    | CharacterMade
    | ExperienceSplit
    | Awarded
    | Trained
    | SpellLearned
)
