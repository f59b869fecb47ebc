"""What came of one run through an adventure."""

from decimal import Decimal
from typing import Literal, NamedTuple

from ..rules.model.campaign import Campaign

# "explored" is the usual end: nothing is left that the party can reach, and dares to.
End = Literal["explored", "wiped out", "stalemate", "loop of exits", "endless wanderers"]
Cause = Literal[
    "locked", "secret", "too narrow", "needs a thing", "weather", "driven off", "one way", "no way", "died", "cut short"
]


class Death(NamedTuple):
    name: str
    area: str  # on a road, the place that they set out from


class Unreached(NamedTuple):
    name: str
    cause: Cause
    why: str  # "the door east from Hall is locked, and Iron Key lies behind it, in Vault"


class Run(NamedTuple):
    reached: tuple[str, ...]  # in order, from the start
    deaths: tuple[Death, ...]  # of the party
    end: End
    ended_in: str
    unreached: tuple[Unreached, ...]
    survivors: tuple[str, ...]
    experience: float  # gained, as the mean for a survivor
    money: Decimal  # what the survivors have, less what the party set out with
    tenths: int
    fights: int
    came_home: bool
    campaign: Campaign  # at the end. It is large, so leave it behind in a worker
