"""The records of a campaign's library. A field's name here is its key in the record's file."""

from decimal import Decimal
from typing import Literal

from msgspec.structs import force_setattr

from . import moments
from .dice import expression
from .grid_picture import check_cell, rows_of
from .quantities import check_decimal
from .refusal import Refusal
from .values import (
    NO_RESISTS,
    STATISTICS,
    AbilityKind,
    Alignment,
    Amount,
    Attitude,
    CellName,
    Closure,
    Count,
    Effect,
    Feet,
    Large,
    Levels,
    Moment,
    Moves,
    Name,
    Numbers,
    Percent,
    Positive,
    Ratios,
    Resists,
    Sense,
    Sex,
    Shape,
    Signed,
    Special,
    Speed,
    Statistic,
    Statistics,
    Tactics,
    Time,
    Trigger,
    TypeCode,
    Value,
    Whole,
    check_fields,
    check_times,
    freeze_resists,
)

ZERO = Decimal(0)
Fare = Literal["", "food", "drink"]
ThreadState = Literal["", "open", "done", "failed"]
Identity = Literal["", "identified", "unidentified"]
TrapState = Literal["hidden", "found", "disarmed", "sprung"]


class Record(Value, frozen=True):
    """Anything that has a file of its own. It is known by its name, whatever the file is called."""

    name: Name


class Trap(Value, frozen=True):
    name: Name
    state: TrapState = "hidden"
    difficulty: Signed = 0
    damage: Amount = 0
    fall: Whole = 0  # feet
    spell: str = ""
    description: str = ""
    chance: Percent | None = None  # to spring on the careful; None takes the house rule
    at: CellName = ""
    ours: bool = False  # the party has set it, and steps round it

    def __post_init__(self) -> None:
        check_fields(self, check_cell, "at")
        check_fields(self, expression, "damage")


class Item(Value, frozen=True):
    """A line of an inventory, a floor or a store. Value, weight and charges are for one piece."""

    name: Name
    count: Count = 1
    value: Decimal = ZERO
    weight: Decimal = ZERO
    points: Whole = 0
    type: TypeCode = ""
    charges: Whole | None = None  # None never runs out
    magic_item: str = ""  # the link, which outlasts a new name
    equipped: bool = False
    description: str = ""
    burns: Time = ""  # how long it gives light
    fuel: str = ""  # what lighting it uses up, if not the thing itself
    lid: Closure = ""  # only a container has one
    key: str = ""
    difficulty: Signed = 0
    money: Decimal = ZERO
    contents: "tuple[Item, ...]" = ()
    traps: tuple[Trap, ...] = ()
    range: Feet | None = None  # of a missile; None goes by its type
    at: CellName = ""
    speed: Speed | None = None  # at which its owner travels
    hidden: bool = False  # until a search finds it
    shown: bool = False  # these two are what the players know of it on a floor: see shown_floor.py
    money_shown: Decimal = ZERO
    identity: Identity = ""  # blank goes by where it is: see unidentified.py
    curse_lifted: bool = False
    capacity: Decimal | None = None  # pounds; None holds anything
    fare: Fare = ""  # its charges are then its portions
    spell: str = ""  # on whoever eats or drinks it

    def __post_init__(self) -> None:
        if self.at:
            check_fields(self, check_cell, "at")
        check_decimal(self.value, "value")
        check_decimal(self.weight, "weight")
        if self.money:
            check_decimal(self.money, "money")
        if self.money_shown:
            check_decimal(self.money_shown, "money_shown")
        if self.capacity:
            check_decimal(self.capacity, "capacity")
        if self.burns:
            check_times(self, "burns")


class Ability(Value, frozen=True):
    name: Name
    kind: AbilityKind = "useful"
    spell: str = ""
    recharge: Time = ""
    description: str = ""
    remind: Moment = ""  # when the referee is told the description
    fires: Trigger = ""  # when it goes off by itself

    def __post_init__(self) -> None:
        check_times(self, "recharge")


class Species(Record, frozen=True):
    description: str = ""
    height: Positive = 72  # inches
    weight: Decimal | None = None
    natural_damage: Whole | None = None  # None takes what the weight's size class suggests
    natural_protection: Whole = 0
    sees_in_dark: bool = False
    sex: Sex = ""
    alignment: Alignment = 0
    traits: tuple[Name, ...] = ()
    equipment: tuple[Name, ...] = ()  # for new members: "Short Bow", "Arrow x12"
    money: Amount = 0
    spells: tuple[Name, ...] = ()
    maximum: Statistics = Statistics()
    levels: Levels = Levels()
    tactics: Tactics = Tactics()
    abilities: tuple[Ability, ...] = ()
    resists: Resists = NO_RESISTS
    value_percent: Whole = 100  # of the experience that the formula gives
    speed: Speed = 100  # on a grid
    treasure: str = ""  # a random table, whose goods and money each new member carries
    attitude: Attitude = ""
    notes: str = ""  # for the referee alone
    flies: bool = False
    passes_walls: bool = False

    def __post_init__(self) -> None:
        freeze_resists(self, self.resists)
        check_fields(self, expression, "money")
        check_decimal(self.weight or ZERO, "weight")


class Spell(Record, frozen=True):
    level: Whole = 1
    cost: Whole | None = None  # None costs the level
    casting_time: Time = ""  # blank takes the usual time
    duration: Time = ""
    description: str = ""
    referee_description: str = ""
    targets: Positive = 1  # how many it usually catches; tactics and the forecast aim at so many
    check: Statistic | Literal[""] = ""
    check_modifier: Signed = 0
    on_pass: Literal["negates", "halves"] = "negates"
    helpless: bool = False
    ends_on_damage: bool = False
    life: Amount = 0  # a change to life force, again and `every` so often while it lasts
    every: Time = ""
    special: Special = ""
    ends: tuple[Name, ...] = ()  # spells and modifiers that it lifts from its targets
    effect: Effect = Effect()
    sphere: str = ""  # what resists it
    resists: Resists = NO_RESISTS
    held: bool = False
    speed: Speed = 100
    unharmed: bool = False  # by blows
    grips: bool = False  # it is a hold of the caster's, and ends when he falls
    stopped_by: tuple[Name, ...] = ()  # spheres whose damage ends it
    parting: str = ""  # told to the referee when it ends
    opens: Signed | None = None  # the greatest difficulty of lock
    range: Feet | None = None  # 0 is within reach, and None is the usual
    shape: Shape = ""
    size: Feet = 0  # for ooze, in cells
    fades: bool = False  # a burst, towards its edge
    identifies: bool = False  # all that its targets carry
    lifts_curses: bool = False  # of what its targets have on
    flies: bool = False
    deaf: bool = False
    dumb: bool = False
    moves: Moves = ""  # its targets
    sense: Sense = ""  # it does nothing to one who lacks that

    def __post_init__(self) -> None:
        freeze_resists(self, self.resists)
        check_times(self, "casting_time", "duration", "every")
        check_fields(self, expression, "life")


class MagicItem(Record, frozen=True):
    description: str = ""
    value: Decimal = ZERO
    weight: Decimal = ZERO
    points: Whole = 0
    type: TypeCode = ""
    charges: Whole | None = None  # when new; each carried copy keeps its own
    consumed: bool = False  # gone with its last charge, like a potion
    spells: tuple[Name, ...] = ()
    enchantment: Numbers = Numbers()
    resists: Resists = NO_RESISTS
    referee_description: str = ""
    formerly: tuple[Name, ...] = ()  # names that prose still uses
    look: str = ""  # what the players call it until it is identified
    cursed: bool = False

    def __post_init__(self) -> None:
        freeze_resists(self, self.resists)
        check_decimal(self.value, "value")
        check_decimal(self.weight, "weight")


class IndividualState(Value, frozen=True):
    """The fields of an inhabitant that play can change. Those that it has not changed are None."""

    alias: str | None = None
    hidden: bool | None = None
    money: Decimal | None = None
    experience: Large | None = None
    wounds: Large | None = None
    spell_points_spent: Large | None = None
    paid_for: bool | None = None
    surrendered: bool | None = None
    levels: Levels | None = None
    inventory: tuple[Item, ...] | None = None
    hired: bool | None = None
    wage: Decimal | None = None
    share: Percent | None = None
    hungry: bool | None = None
    has_eaten: bool | None = None

    def __post_init__(self) -> None:
        check_decimal(self.money or ZERO, "money")


class Individual(Record, frozen=True):
    species: str = ""
    player: bool = False
    own_dice: bool = False
    description: str = ""
    notes: str = ""
    alias: str = ""
    hidden: bool = False
    copy_of: str = ""  # set on numbered copies, which are kept apart from the library
    height: Positive | None = None  # these four are the species' unless given
    weight: Decimal | None = None
    sex: Sex = ""
    alignment: Alignment | None = None
    monster_level: Whole | None = None
    money: Decimal = ZERO
    experience: Large = 0
    wounds: Large = 0
    spell_points_spent: Large = 0
    basic_value: Large | None = None  # typed by the referee, in place of the formula
    paid_for: bool = False  # experience has been awarded for this defeat
    traits: tuple[Name, ...] = ()
    spells: tuple[Name, ...] = ()
    ratio: Ratios = Ratios()
    levels: Levels = Levels()
    adjustments: Numbers = Numbers()
    tactics: Tactics = Tactics()
    abilities: tuple[Ability, ...] = ()
    inventory: tuple[Item, ...] = ()
    namesake: bool = False  # only shares a species' name, so "Wolf x3" in an area still means the species
    before_play: IndividualState | None = None  # these two are for `reset`: see before_play.py
    after_play: IndividualState | None = None
    resists: Resists = NO_RESISTS
    surrendered: bool = False
    at: CellName = ""  # where an individual stands when he is seated
    attitude: Attitude = ""
    hired: bool = False
    wage: Decimal = ZERO  # for a day
    share: Percent = 0  # of a share of experience
    formerly: tuple[Name, ...] = ()  # names that prose still uses
    trade: str = ""  # these three are for the referee alone
    quirk: str = ""
    want: str = ""
    burden: Whole = 0  # pounds of the dead whom he carries: see carrying.py
    hungry: bool = False
    has_eaten: bool = False  # since midnight

    def __post_init__(self) -> None:
        if self.at:
            check_fields(self, check_cell, "at")
        freeze_resists(self, self.resists)
        if self.money:
            check_decimal(self.money, "money")
        if self.weight:
            check_decimal(self.weight, "weight")
        if self.wage:
            check_decimal(self.wage, "wage")


class Exit(Value, frozen=True):
    """A way out. It is written on one of its two areas, and the other has the way back."""

    direction: Name
    to: Name
    back: str = ""  # the name of the way back; blank is the opposite direction
    one_way: bool = False
    time: Time = ""  # blank takes the usual time
    door: Closure = ""
    secret: bool = False
    key: str = ""
    difficulty: Signed = 0
    traps: tuple[Trap, ...] = ()
    at: CellName = ""
    back_at: CellName = ""  # its cell in the other area
    max_height: Positive | None = None  # inches
    max_load: Whole | None = None  # pounds
    needs: str = ""  # an item, which one of those who go must have

    def __post_init__(self) -> None:
        check_fields(self, check_cell, "at", "back_at")
        check_times(self, "time")

    @property
    def closed(self) -> bool:
        return self.door in ("shut", "locked")


class Wanderer(Value, frozen=True):
    who: str = ""  # "Wolf x1d3"; blank is nobody
    weight: Positive = 1
    table: str = ""  # a random table to draw from


class Station(Value, frozen=True):
    """A cell for one of an area's creatures. Two stations for "Goblin" stand the first two goblins."""

    name: Name
    at: CellName = ""

    def __post_init__(self) -> None:
        check_fields(self, check_cell, "at")


class Weather(Value, frozen=True):
    name: Name
    weight: Positive = 1
    description: str = ""
    closes: tuple[Name, ...] = ()  # directions
    modifier: Numbers = Numbers()


class Modifier(Value, frozen=True):
    """What holds for whoever is in an area. One that is named for a condition or a spell adds to what that does."""

    name: Name
    numbers: Numbers = Numbers()
    life: Amount = 0
    every: Time = "10s"
    sphere: str = ""
    speed: Speed = 100

    def __post_init__(self) -> None:
        check_times(self, "every")
        check_fields(self, expression, "life")


class Shop(Value, frozen=True):
    """Prices are in percent of value, and None is the value itself."""

    sells: tuple[Name, ...] = ()  # categories of the store, or single goods
    asks: Whole | None = None
    pays: Whole | None = None


class AreaState(Value, frozen=True):
    """The fields of an area that play can change. Those that it has not changed are None."""

    visited: bool | None = None
    weather_now: str | None = None
    individuals: tuple[Name, ...] | None = None
    money: Decimal | None = None
    items: tuple[Item, ...] | None = None
    exits: tuple[Exit, ...] | None = None
    traps: tuple[Trap, ...] | None = None
    grid: str | None = None
    seen: str | None = None
    money_shown: Decimal | None = None

    def __post_init__(self) -> None:
        check_decimal(self.money or ZERO, "money")


class Area(Record, frozen=True):
    description: str = ""
    short_description: str = ""
    notes: str = ""
    dark: bool = False
    visited: bool = False
    individuals: tuple[Name, ...] = ()  # "Ember", "Goblin x7"
    money: Decimal = ZERO
    wander_every: Time = ""
    weather_every: Time = ""
    weather_now: str = ""
    items: tuple[Item, ...] = ()
    exits: tuple[Exit, ...] = ()
    traps: tuple[Trap, ...] = ()
    wanderers: tuple[Wanderer, ...] = ()
    weather: tuple[Weather, ...] = ()
    before_play: AreaState | None = None  # these two are for `reset`: see before_play.py
    after_play: AreaState | None = None
    grid: str = ""
    regrows: Time = ""  # how long a broken thin wall takes to come back
    stations: tuple[Station, ...] = ()
    seen: str = ""  # the cells that the players know
    treasure: str = ""  # a random table, drawn on the first visit
    outdoors: bool = False
    shop: Shop = Shop()
    entrance: bool = False  # a party may begin here
    money_shown: Decimal = ZERO  # to the players
    formerly: tuple[Name, ...] = ()  # names that prose still uses
    modifiers: tuple[Modifier, ...] = ()

    def __post_init__(self) -> None:
        if self.money or self.money_shown:
            check_decimal(self.money_shown, "money_shown")
            check_decimal(self.money, "money")
        check_times(self, "wander_every", "weather_every", "regrows")
        if self.grid:
            check_fields(self, rows_of, "grid")


class Category(Record, frozen=True):
    """One page of the store. Goods from a category whose name ends in `!` weigh nothing."""

    items: tuple[Item, ...] = ()


class Handed(Value, frozen=True):
    """A journal entry as the players were given it."""

    title: str
    text: str
    to: tuple[Name, ...] = ()  # none is everyone
    order: Large = 0  # among all the handouts


class Entry(Record, frozen=True):
    text: str = ""
    handed: tuple[Handed, ...] = ()
    state: ThreadState = ""  # an entry with a state is a thread
    due: str = ""  # "day 3 23:59"; `deadline` in story/threads.py gives it as a number
    worth: Whole = 0  # experience
    paid: bool = False
    fell_due: str = ""  # the deadline that the clock has stopped for
    formerly: tuple[Name, ...] = ()  # names that prose still uses

    def __post_init__(self) -> None:
        check_fields(self, moments.check, "due")
        if not self.state and (self.due or self.worth):
            force_setattr(self, "state", "open")


class TableRow(Value, frozen=True):
    """A row's range and braces are read only when needed, so that one slip does not lose the random table."""

    range: int | str = ""  # "5", "1-4" or "11+"; blank follows the row above
    weight: Positive = 1
    text: str = ""  # "{2d4} crows, and {Trinkets}"
    who: str = ""  # "Goblin x1d3, Wolf"
    items: tuple[Name, ...] | str = ()  # a file may give a single one without brackets
    money: Amount = 0

    def __post_init__(self) -> None:
        force_setattr(self, "range", str(self.range))
        if isinstance(self.items, str):
            force_setattr(self, "items", (self.items,) if self.items else ())
        check_fields(self, expression, "money")


class RandomTable(Record, frozen=True):
    dice: str = ""  # blank goes by weight
    description: str = ""
    rows: tuple[TableRow, ...] = ()


class Shares(Value, frozen=True):
    strength: Percent = 0
    agility: Percent = 0
    hand_to_eye: Percent = 0
    intelligence: Percent = 0
    perception: Percent = 0
    constitution: Percent = 0


class Role(Record, frozen=True):
    """How the forge spends a monster's points. Both sets of percentages sum to 100.

    One with starting levels is also a calling, which a new character can follow.
    """

    description: str = ""
    equipment: tuple[Name, ...] = ()
    spells: tuple[Name, ...] = ()
    statistics: Shares = Shares()
    levels: Levels = Levels()
    tactics: Tactics = Tactics()
    starting_levels: Levels = Levels()
    starting_kit: tuple[Name, ...] = ()  # besides the equipment
    starting_spells: Whole = 0  # how many a new character chooses
    monsters_only: bool = False

    def __post_init__(self) -> None:
        shares = sum(getattr(self.statistics, statistic) for statistic in STATISTICS)
        for field, total in ("statistics", shares), ("levels", sum(self.levels.each())):
            if total != 100:
                raise Refusal(f"{field}: the percentages sum to {total}, and must sum to 100")
