"""The kinds of value that records are made of. Their bounds are checked whenever a file is read or written."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar, get_args

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from . import limits
from .dice import expression
from .quantities import tenths
from .refusal import Refusal

Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
Signed = Annotated[int, Meta(ge=-limits.WHOLE_NUMBER, le=limits.WHOLE_NUMBER)]
Whole = Annotated[int, Meta(ge=0, le=limits.WHOLE_NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=limits.WHOLE_NUMBER)]
Large = Annotated[int, Meta(ge=0, le=limits.EXPERIENCE)]
Count = Annotated[int, Meta(ge=1, le=limits.COUNT)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Alignment = Annotated[int, Meta(ge=-1000, le=1000)]
Time = str  # as typed, such as "30s"; `tenths` gives its length
CellName = str  # such as "c7"; blank is nowhere in particular
Feet = Annotated[int, Meta(ge=0, le=limits.WHOLE_NUMBER)]
Amount = int | str  # a number, or dice such as "-3d10"
Resists = dict[str, int]  # percent, by sphere
Speed = Annotated[int, Meta(ge=1, le=limits.SPEED)]  # percent of the usual
T = TypeVar("T")

Statistic = Literal["strength", "agility", "hand_to_eye", "intelligence", "perception", "constitution"]
# The book's codes. 1 one-handed, 2 two-handed, 3 thrown, 4A bow, 4B sling, 4Q crossbow, 5 pole arm, UC unarmed combat;
# A arrows, B bullets, Q quarrels; S shield, M body armour.
TypeCode = Literal["", "1", "2", "3", "4A", "4B", "4Q", "5", "UC", "A", "B", "Q", "S", "M"]
AbilityKind = Literal["useful", "defensive", "offensive"]
Closure = Literal["", "open", "shut", "locked"]
Attitude = Literal["", "hostile", "neutral", "friendly"]
Sex = Literal["", "female", "male", "none"]
Special = Literal["", "light", "darkness", "hide", "reveal", "charm", "revive", "scan"]
Shape = Literal["", "burst", "bolt", "cone", "ooze"]
Facing = Literal["", "n", "ne", "e", "se", "s", "sw", "w", "nw"]
Track = Literal["one_handed", "two_handed", "thrown", "ranged", "pole_arm", "unarmed", "magic", "thieving"]
CombatNumber = Literal["strikeroll", "maneuverability", "damage", "protection"]
Moment = Literal["", "seated", "attacks", "attacked", "hurt", "dies"]
Trigger = Literal["", "hurt", "dies"]
Moves = Literal["", "cell", "place"]
Sense = Literal["", "sight", "hearing"]
Manoeuvre = Literal["grapple", "trip", "disarm", "snatch"]
VictimSkill = Literal["pick-pocket", "hide", "move-silently"]
ObjectSkill = Literal["pick-lock", "disarm-trap", "find-trap", "climb", "set-trap"]

STATISTICS: tuple[Statistic, ...] = get_args(Statistic)


class Value(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """Immutable and hashable, so that whatever is worked out from one can be remembered."""


class FrozenDict(dict[str, T]):
    """A section of a record's file. It is never changed, so it can be hashed with the record."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


NO_RESISTS: Resists = FrozenDict()


def freeze_resists(value: Struct, resists: Resists) -> None:
    """Check a record's resistances, and make them hashable."""
    if type(resists) is FrozenDict:
        return
    for sphere, percent in resists.items():
        if not -limits.WEAKNESS <= percent <= 100:
            cure = "100 is proof against it" if percent > 100 else f"the limit is -{limits.WEAKNESS:,}"
            raise Refusal(f"resists.{sphere}: {percent} is no resistance, which is in percent: {cure}")
    force_setattr(value, "resists", FrozenDict({sphere.strip().lower(): n for sphere, n in resists.items()}))


class Statistics(Value, frozen=True, omit_defaults=False):
    strength: Positive = 100
    agility: Positive = 100
    hand_to_eye: Positive = 100
    intelligence: Positive = 100
    perception: Positive = 100
    constitution: Positive = 100

    def of(self, statistic: Statistic) -> int:
        value: int = getattr(self, statistic)
        return value


class Ratios(Statistics, frozen=True):
    """Each statistic as a percentage of the species' maximum."""

    strength: Positive = 70
    agility: Positive = 70
    hand_to_eye: Positive = 70
    intelligence: Positive = 70
    perception: Positive = 70
    constitution: Positive = 70


class Levels(Value, frozen=True):
    one_handed: Whole = 0
    two_handed: Whole = 0
    thrown: Whole = 0
    ranged: Whole = 0
    pole_arm: Whole = 0
    unarmed: Whole = 0
    magic: Whole = 0
    thieving: Whole = 0

    def of(self, track: Track) -> int:
        value: int = getattr(self, track)
        return value

    def raised(self, track: Track) -> "Levels":
        return Levels(*(self.of(each) + (each == track) for each in TRACKS))

    def each(self) -> list[int]:
        return [self.of(track) for track in TRACKS]


class Numbers(Value, frozen=True):
    """Changes to the four combat numbers and to maximum life force."""

    strikeroll: Signed = 0
    maneuverability: Signed = 0
    damage: Signed = 0
    protection: Signed = 0
    life_force: Signed = 0


class Effect(Value, frozen=True):
    """What a spell does. Life force changes at once; the others last for the spell's duration."""

    strikeroll: Amount = 0
    maneuverability: Amount = 0
    damage: Amount = 0
    protection: Amount = 0
    life_force: Amount = 0

    def __post_init__(self) -> None:
        check_fields(self, expression, *self.__struct_fields__)


class Tactics(Value, frozen=True):
    """Percentages of life force. What is left out comes from the species, and then from the house rules."""

    heals_at: Percent | None = None
    flees_at: Percent | None = None


TRACKS: tuple[Track, ...] = get_args(Track)
COMBAT_NUMBERS: tuple[CombatNumber, ...] = get_args(CombatNumber)


def title_of(line: Any) -> Any:
    """What a line of a list is called: its first field, or itself if it has none."""
    return getattr(line, line.__struct_fields__[0]) if isinstance(line, Struct) else line


def check_fields(value: Struct, read: Callable[[T], object], *fields: str) -> None:
    """Refuse text that `read` does not understand, naming the field."""
    for field in fields:
        try:
            read(getattr(value, field))
        except Refusal as refusal:
            raise Refusal(f"{field}: {refusal}") from None


def check_times(value: Struct, *fields: str) -> None:
    for field in fields:
        if getattr(value, field):
            check_fields(value, tenths, field)
