"""Things and money."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

from ..model.records import Item
from .happening import Happening, Items, Names

HowMoved = Literal["moved", "looted", "left behind"]


class Keeper(NamedTuple):
    """An individual, an area or a container."""

    name: str
    label: str  # for a container, it says whose


class FloorThing(NamedTuple):
    """An item or a sum of money, and its cell if it has one."""

    what: Item | Decimal
    at: str


class ThingsShown(Happening, frozen=True):
    things: Sequence[FloorThing]


class ItemFound(Happening, frozen=True):
    who: str
    item: Item


class Equipped(Happening, frozen=True):
    who: str
    item: str
    put_away: Names


class Unequipped(Happening, frozen=True):
    who: str
    item: str


class ArmourTookTime(Happening, frozen=True):
    who: str
    length: int


class Consumed(Happening, frozen=True):
    who: str
    item: str
    is_food: bool
    portions_left: int
    was_hungry: bool


class TooHungryToHeal(Happening, frozen=True):
    who: str


class Bought(Happening, frozen=True):
    who: str
    items: Items
    price: Decimal
    purse: Decimal
    in_coins: Decimal = Decimal(0)  # what the holder could spend besides


class Sold(Happening, frozen=True):
    who: str
    items: Items
    price: Decimal
    purse: Decimal
    in_coins: Decimal = Decimal(0)


class Paid(Happening, frozen=True):
    who: str
    price: Decimal
    purse: Decimal
    in_coins: Decimal = Decimal(0)


class Charged(Happening, frozen=True):
    who: str
    price: Decimal
    purse: Decimal
    in_coins: Decimal = Decimal(0)


class CoinsBroken(Happening, frozen=True):
    who: str  # nobody, for coins that lie in an area
    items: Items


class MoneyChanged(Happening, frozen=True):
    who: str
    items: Items
    cash: Decimal


class Moved(Happening, frozen=True):
    how: HowMoved
    source: Keeper
    to: Keeper
    items: Items
    cash: Decimal


class Gathered(Happening, frozen=True):
    who: str
    items: Items


class Shared(Happening, frozen=True):
    targets: Names
    total: Decimal
    each: Decimal
    odd: Decimal


class Identified(Happening, frozen=True):
    who: str  # nobody, for what lies in an area
    look: str
    item: str
    cursed: bool
    in_sight: bool  # the players know that it is there


class CurseLifted(Happening, frozen=True):
    who: str
    items: Names


class NotInStore(Happening, frozen=True):
    item: str


GoodsEvent = (
    Equipped
    | Unequipped
    | ArmourTookTime
    | Consumed
    | TooHungryToHeal
    | Bought
    | Sold
    | Paid
    | Charged
    | CoinsBroken
    | MoneyChanged
    | Moved
    | Gathered
    | ThingsShown
    | ItemFound
    | Shared
    | Identified
    | CurseLifted
    | NotInStore
)
