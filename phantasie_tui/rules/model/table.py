"""What is on the referee's table: the clock, the two lists and the timekeeper. Times are in tenths."""

from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta

from .dice import expression
from .refusal import Refusal
from .values import (
    NO_RESISTS,
    Amount,
    CellName,
    Facing,
    Large,
    Name,
    Numbers,
    Resists,
    Special,
    Speed,
    Value,
    check_fields,
    freeze_resists,
)

Side = Literal["players", "enemies"]
TimerKind = Literal["modifier", "spell", "event", "side", "recharge", "light", "area", "wander", "weather", "wall"]
SIDES: tuple[Side, Side] = ("players", "enemies")


def other(side: Side) -> Side:
    return "enemies" if side == "players" else "players"


class Seat(Value, frozen=True):
    name: Name
    side: Side
    ready: Large = 0
    arrival: Large = 0
    parrying: bool = False
    target: str = ""
    at: CellName = ""
    facing: Facing = ""
    has_booty: bool = False  # he has snatched something, and means to run with it
    wary: bool = False  # he has acted in this fight
    pursued: bool = False  # he has followed the party here, and follows no farther
    low: bool = False  # a flier who has struck, and has not had his next turn


class Timer(Value, frozen=True):
    """A line of the timekeeper. A `side` timer sends its targets back to the `home` list when it ends."""

    name: Name
    kind: TimerKind
    targets: tuple[Name, ...] = ()
    ends: Large | None = None
    every: Large = 0  # between the repeats of an event, or the ticks of `life`
    life: Amount = 0
    started: Large = 0
    helpless: bool = False
    ends_on_damage: bool = False
    special: Special = ""  # as in a spell
    home: Side | None = None
    area: str = ""
    numbers: Numbers = Numbers()
    held: bool = False
    speed: Speed = 100
    unharmed: bool = False
    holder: str = ""  # whose grip it is
    sphere: str = ""  # of its ticks
    resists: Resists = NO_RESISTS
    stopped_by: tuple[Name, ...] = ()
    parting: str = ""
    cells: tuple[CellName, ...] = ()  # that ooze covers, or where a wall will grow back
    fills: bool = False  # it belongs to its area, and its targets are whoever is there
    spared: tuple[Name, ...] = ()  # those there who have shaken it off
    secret: bool = False  # from the players
    flies: bool = False
    deaf: bool = False
    dumb: bool = False

    def __post_init__(self) -> None:
        freeze_resists(self, self.resists)
        check_fields(self, expression, "life")


class Pause(Value, frozen=True):
    """A rest that an event broke into. Taking it up again costs only what is left."""

    what: str
    left: Large


class Journey(Value, frozen=True):
    """A way that an event broke into. It outlasts camps, waits and fights, until the group goes elsewhere."""

    direction: str
    left: Large
    pace: str = "careful"  # at which so much is left
    speed: Speed = 100  # likewise
    back: bool = False  # they have turned back, and so much is left to where they set out
    behind: tuple[Name, ...] = ()  # those of the area who are not on the road with them


class Missed(Value, frozen=True):
    """What others of a split party have learned of an area, and a group has not: see separate_maps.py."""

    area: Name
    visit: bool = False  # they have never been there
    seen: str | None = None  # their own picture of its grid, where that is not the area's
    exits: tuple[str, ...] = ()  # directions that have been made since they were there
    secret_doors: tuple[str, ...] = ()  # likewise, those that others have found
    traps: tuple[CellName, ...] = ()


class Group(Value, frozen=True):
    """Everybody in one place. The first living one of each list is its attacker or defender."""

    area: str = ""
    swords: Side = "players"
    up: str = ""  # called by Batter Up! and yet to act
    fighting: bool = False
    seats: tuple[Seat, ...] = ()
    pause: Pause | None = None
    journey: Journey | None = None
    fled: tuple[Name, ...] = ()  # players, who are back in the list when the fight ends
    came_by: str = ""  # the exit here that the party came in at
    missed: tuple[Missed, ...] = ()


class Bounty(Value, frozen=True):
    """What an enemy was worth when he fell or fled, until it is paid."""

    name: Name
    value: Large


class Counts(Value, frozen=True):
    swings: Large = 0
    hits: Large = 0
    faced: Large = 0
    dodged: Large = 0
    dealt: Large = 0
    taken: Large = 0
    stopped: Large = 0
    kills: Large = 0
    friends_killed: Large = 0
    deaths: Large = 0


class Tally(Value, frozen=True):
    name: Name
    fight_number: Large = 0
    fight: Counts = Counts()
    campaign: Counts = Counts()


class Drawn(Value, frozen=True):
    """What the last draw from a random table brought, until it is placed. Its dice have all been thrown."""

    who: tuple[Name, ...] = ()  # "Goblin x2"
    items: tuple[Name, ...] = ()
    money: Large = 0


class Stranger(Value, frozen=True):
    """A person whom a draw described, until he is kept."""

    name: str
    species: str = ""
    trade: str = ""
    quirk: str = ""
    want: str = ""


class Carried(Value, frozen=True):
    name: Name
    by: Name


class KnownAs(Value, frozen=True):
    name: Name
    shown: str


class Known(Value, frozen=True):
    """What the players call people, where that is not obvious: see known_names.py. It bears on no rule."""

    names: tuple[KnownAs, ...] = ()
    unseen: tuple[Name, ...] = ()  # copies whom they have yet to see, though these are not hidden


class Left(Value, frozen=True):
    """So much of a thing that the party has left in an area or with someone: see belongings.py."""

    area: str = ""
    who: str = ""
    inside: str = ""  # the container that it is in
    item: str = ""  # none is money
    amount: Decimal = Decimal(0)
    picked_up: bool = False  # by a copy, and not the party's: it outlasts `remove`, but not `reset`

    def __post_init__(self) -> None:
        _check_amount(self.amount, "amount")


class Haul(Value, frozen=True):
    """Treasure that the party has found, and is yet to bring home: see treasure.py."""

    item: str = ""  # none is money
    worth: Decimal = Decimal(0)

    def __post_init__(self) -> None:
        _check_amount(self.worth, "worth")


class Plunder(Value, frozen=True):
    """The worth of what the party has taken from an area since its last reset, and of what resets have put back."""

    area: str = ""
    taken: Decimal = Decimal(0)
    put_back: Decimal = Decimal(0)

    def __post_init__(self) -> None:
        _check_amount(self.taken, "taken")
        _check_amount(self.put_back, "put_back")


def _check_amount(amount: Decimal, key: str) -> None:
    if not amount.is_finite() or amount < 0:
        raise Refusal(f"{key} must be 0 or more, not {amount}")


class Table(Value, frozen=True):
    clock: Large = 0
    dice: Large = 0  # how many have been thrown
    fights: Large = 0  # how many have started
    public_rolls: bool = False
    here: Group = Group()
    elsewhere: tuple[Group, ...] = ()
    timers: tuple[Timer, ...] = ()
    bounties: tuple[Bounty, ...] = ()
    tallies: tuple[Tally, ...] = ()
    drawn: Drawn | None = None
    drawn_from: tuple[Name, ...] = ()  # random tables, the latest first
    known: Known = Known()
    trusted: tuple[Name, ...] = ()  # characters whose players' moves go straight in
    left: tuple[Left, ...] = ()
    generated: tuple[int, ...] = ()  # fingerprints of grids as they were laid: see old_grids.py
    absent: tuple[Name, ...] = ()  # characters who are set aside
    carried: tuple[Carried, ...] = ()  # the dead who go along
    strangers: tuple[Stranger, ...] = ()  # of the last draw
    haul: tuple[Haul, ...] = ()
    plundered: tuple[Plunder, ...] = ()


FORMAT = 3


class Settings(Value, frozen=True, omit_defaults=False):
    """campaign.toml. `rules` holds the house rules as they were typed."""

    format: Annotated[int, Meta(ge=1)] = 1
    name: str = "Campaign"
    seed: int = 0
    library_had: str | None = None  # see storage/library.py. It is written before the section of rules
    rules: dict[str, object] = {}  # noqa: RUF012 (msgspec makes a new one for each instance)
