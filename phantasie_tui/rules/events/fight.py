"""Lists, turns, blows, wounds and forged monsters."""

from ..figures.odds import Swing
from ..model.results import Blow
from ..model.table import Side
from ..model.values import Manoeuvre
from .happening import Happening, Names


class Joined(Happening, frozen=True):
    targets: Names
    side: Side


class Removed(Happening, frozen=True):
    who: str
    unpaid: int


class MadeAttacker(Happening, frozen=True):
    who: str
    unopposed: bool = False


class MadeDefender(Happening, frozen=True):
    who: str


class ChangedSide(Happening, frozen=True):
    who: str
    side: Side
    length: int | None


class CameBack(Happening, frozen=True):
    who: str
    side: Side


class Surprised(Happening, frozen=True):
    who: str
    length: int


class Hidden(Happening, frozen=True):
    who: str


class Revealed(Happening, frozen=True):
    who: str


class FightStarted(Happening, frozen=True):
    pass


class FightOver(Happening, frozen=True):
    unpaid: int


class FightGoesOn(Happening, frozen=True):
    pass


class Up(Happening, frozen=True):
    who: str


class StillUp(Happening, frozen=True):
    who: str


class NobodyCanAct(Happening, frozen=True):
    pass


class Struck(Happening, frozen=True):
    who: str
    target: str
    swing: Swing
    blow: Blow


class OffGuard(Happening, frozen=True):
    target: str
    before: int
    after: int


class LastMissile(Happening, frozen=True):
    who: str
    item: str


class Parried(Happening, frozen=True):
    who: str
    before: int
    after: int


class Skipped(Happening, frozen=True):
    who: str
    length: int


class Fled(Happening, frozen=True):
    who: str


class Withdrew(Happening, frozen=True):
    targets: Names


class AutoPaused(Happening, frozen=True):
    turns: int


class Damaged(Happening, frozen=True):
    who: str
    amount: int


class Healed(Happening, frozen=True):
    who: str
    amount: int


class LifeLeft(Happening, frozen=True):
    who: str
    life: int
    maximum: int


class Died(Happening, frozen=True):
    who: str


class Revived(Happening, frozen=True):
    who: str
    back: int


class LiesLow(Happening, frozen=True):
    who: str
    area: str


class ManoeuvreTried(Happening, frozen=True):
    who: str
    kind: Manoeuvre
    target: str
    die: int
    need: int
    hit: bool


class LetFall(Happening, frozen=True):
    who: str
    items: Names


class EscapeTried(Happening, frozen=True):
    who: str
    hindrance: str
    held: bool


class Surrendered(Happening, frozen=True):
    who: str


class Pursued(Happening, frozen=True):
    who: Names


class OnGuard(Happening, frozen=True):
    who: str
    attacker: str


class FlightBlocked(Happening, frozen=True):
    who: str
    blocker: str


class Forged(Happening, frozen=True):
    targets: Names
    level: int
    role: str
    summary: str
    lost: int


FightEvent = (
    Joined
    | Removed
    | MadeAttacker
    | MadeDefender
    | ChangedSide
    | CameBack
    | Surprised
    | Hidden
    | Revealed
    | FightStarted
    | FightOver
    | FightGoesOn
    | Up
    | StillUp
    | NobodyCanAct
    | Struck
    | OffGuard
    | LastMissile
    | Parried
    | Skipped
    | Fled
    | Withdrew
    | AutoPaused
    | Damaged
    | Healed
    | LifeLeft
    | Died
    | Revived
    | ManoeuvreTried
    | LiesLow
    | LetFall
    | EscapeTried
    | Surrendered
    | FlightBlocked
    | Pursued
    | OnGuard
    | Forged
)
