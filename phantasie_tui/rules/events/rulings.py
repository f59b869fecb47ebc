"""Checks, falls, thieving, plain dice, and what the referee overrules or is reminded of."""

from ..model.dice import Roll
from ..model.results import Check
from ..model.values import ObjectSkill, Statistic, VictimSkill
from .happening import Happening, Names


class Rolled(Happening, frozen=True):
    roll: Roll


class Checked(Happening, frozen=True):
    who: str
    statistic: Statistic
    check: Check


class Fell(Happening, frozen=True):
    who: str
    feet: int
    check: Check
    amount: int


class Watched(Happening, frozen=True):
    who: str
    target: str
    check: Check


class Oblivious(Happening, frozen=True):
    target: str


class TriedOnVictim(Happening, frozen=True):
    who: str
    skill: VictimSkill
    target: str


class EmptyPockets(Happening, frozen=True):
    target: str


class TriedOnObject(Happening, frozen=True):
    who: str
    skill: ObjectSkill
    thing: str
    difficulty: int
    check: Check


class LockPicked(Happening, frozen=True):
    thing: str


class DoorFound(Happening, frozen=True):
    who: str
    direction: str


class TrapFound(Happening, frozen=True):
    who: str
    name: str
    thing: str


class Overlooked(Happening, frozen=True):
    name: str
    thing: str
    by: int


class NothingToFind(Happening, frozen=True):
    pass


class TrapDisarmed(Happening, frozen=True):
    who: str
    name: str


class TrapSet(Happening, frozen=True):
    who: str
    name: str
    at: str
    thing: str  # the door or the container, if it is on one


class TrapTaken(Happening, frozen=True):
    who: str
    name: str


class Opposed(Happening, frozen=True):
    who: str
    statistic: Statistic
    rival: str
    theirs: Statistic
    check: Check


class LockHolds(Happening, frozen=True):
    thing: str
    difficulty: int


class TryTook(Happening, frozen=True):
    length: int


class Overruled(Happening, frozen=True):
    rule: str


class ThrownAgain(Happening, frozen=True):
    pass


class DiceLeftOver(Happening, frozen=True):
    faces: Names


class Reminded(Happening, frozen=True):
    about: str
    text: str


RulingEvent = (
    Rolled
    | Checked
    | Fell
    | Watched
    | Oblivious
    | TriedOnVictim
    | EmptyPockets
    | TriedOnObject
    | LockPicked
    | DoorFound
    | TrapFound
    | Overlooked
    | NothingToFind
    | TrapDisarmed
    | TrapSet
    | TrapTaken
    | Opposed
    | LockHolds
    | TryTook
    | Overruled
    | ThrownAgain
    | DiceLeftOver
    | Reminded
)
