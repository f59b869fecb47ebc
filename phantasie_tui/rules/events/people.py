"""Meeting people, hiring them, and keeping the party paid and fed."""

from decimal import Decimal

from .happening import Happening, Names


class CrowdMet(Happening, frozen=True):
    targets: Names


class LeftWaiting(Happening, frozen=True):
    targets: Names
    area: str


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


PeopleEvent = CrowdMet | LeftWaiting | Hired | Dismissed | WagePaid | WageUnpaid | RationsEaten
