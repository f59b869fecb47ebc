"""The changes that play may make to each record, so that mypy checks their names and their values."""

from decimal import Decimal
from typing import TYPE_CHECKING, TypedDict

from .records import Exit, Item, Trap
from .table import (
    Bounty,
    Carried,
    Drawn,
    Group,
    Haul,
    Journey,
    Known,
    Left,
    Pause,
    Plunder,
    Seat,
    Side,
    Stranger,
    Tally,
    Timer,
)
from .values import Closure, Facing, Levels

if TYPE_CHECKING:  # mypy checks the fields that are given to this one, and not those given to msgspec's
    from dataclasses import replace as replace
else:
    from msgspec.structs import replace as replace


class IndividualChange(TypedDict, total=False):
    alias: str
    hidden: bool
    money: Decimal
    experience: int
    wounds: int
    spell_points_spent: int
    paid_for: bool
    surrendered: bool
    levels: Levels
    inventory: tuple[Item, ...]
    hired: bool
    wage: Decimal
    share: int
    hungry: bool
    has_eaten: bool


class AreaChange(TypedDict, total=False):
    visited: bool
    weather_now: str
    individuals: tuple[str, ...]
    money: Decimal
    items: tuple[Item, ...]
    exits: tuple[Exit, ...]
    traps: tuple[Trap, ...]
    grid: str
    seen: str
    money_shown: Decimal


class ItemChange(TypedDict, total=False):
    charges: int | None
    lid: Closure
    money: Decimal
    money_shown: Decimal
    contents: tuple[Item, ...]
    traps: tuple[Trap, ...]


class ExitChange(TypedDict, total=False):
    door: Closure
    secret: bool
    traps: tuple[Trap, ...]


class TableChange(TypedDict, total=False):
    clock: int
    dice: int
    fights: int
    public_rolls: bool
    here: Group
    elsewhere: tuple[Group, ...]
    timers: tuple[Timer, ...]
    bounties: tuple[Bounty, ...]
    tallies: tuple[Tally, ...]
    drawn: Drawn | None
    drawn_from: tuple[str, ...]
    known: Known
    trusted: tuple[str, ...]
    left: tuple[Left, ...]
    generated: tuple[int, ...]
    absent: tuple[str, ...]
    carried: tuple[Carried, ...]
    haul: tuple[Haul, ...]
    plundered: tuple[Plunder, ...]
    strangers: tuple[Stranger, ...]


class GroupChange(TypedDict, total=False):
    area: str
    swords: Side
    up: str
    fighting: bool
    seats: tuple[Seat, ...]
    pause: Pause | None
    journey: Journey | None
    fled: tuple[str, ...]
    came_by: str


class SeatChange(TypedDict, total=False):
    ready: int
    parrying: bool
    low: bool
    has_booty: bool
    target: str
    at: str
    facing: Facing
    wary: bool
    pursued: bool


class Counted(TypedDict, total=False):
    swings: int
    hits: int
    faced: int
    dodged: int
    dealt: int
    taken: int
    stopped: int
    kills: int
    friends_killed: int
    deaths: int
