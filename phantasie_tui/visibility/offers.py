"""What a player is told that he can do. Every name in it is one that he sees elsewhere in his view."""

from typing import Literal

from msgspec import Struct

from ..rules.model.grid_picture import Cell

SpecialMove = Literal["sneak", "grapple", "trip", "disarm", "snatch", "subdue", "escape", "flee", "surrender"]
FightMove = Literal["fight", "cast", "use", "parry", "walk", "skip"]
GoodsMove = Literal["equip", "unequip", "give", "take", "drop", "buy", "sell"]
# The `thing` is an exit, a door or a container, a person or a trap. `hide` and `search` have none.
ExploringMove = Literal["go", "open", "search", "pick-lock", "hide", "talk", "set-trap", "take-trap"]
StudyMove = Literal["train", "learn"]  # the `thing` is a track, or a spell
# A `note` is typed, and a `strike` has a note as its `thing`. Neither waits, or replaces a chosen move.
NoteMove = Literal["note", "strike"]
Verb = FightMove | GoodsMove | SpecialMove | ExploringMove | StudyMove | NoteMove

MONEY = "money"  # the `thing` of give, take and drop that means coin, whatever the campaign calls it


class Carry(Struct, frozen=True, omit_defaults=True):
    """How far a blow, a missile or a spell goes on a grid."""

    feet: int = 0  # 0 if it works only within `arm`
    arm: int = 1  # in cells
    closes_in: bool = False  # he walks up to his target first
    shape: str = ""
    size: int = 0


class Footing(Struct, frozen=True, omit_defaults=True):
    """All that a player's walk is planned from, besides his map."""

    at: Cell
    stride: float | None  # in feet; None outside a fight
    rough_factor: int
    friends: tuple[Cell, ...] = ()
    foes: tuple[Cell, ...] = ()
    holders: tuple[Cell, ...] = ()  # the foes who stop whoever comes beside them
    too_tall_for_gaps: bool = False
    flies: bool = False
    passes_walls: bool = False
    opens_doors: bool = True


class Option(Struct, frozen=True, omit_defaults=True):
    """One row of a player's menu. To choose it, send an Intent with its verb, thing and spell, and what it needs."""

    verb: Verb
    thing: str = ""  # the spell, ability, item, exit, person, track or note
    spell: str = ""  # which of an item's spells, for `use` of one that holds several
    note: str = ""  # a few words to show beside it: a cost, a price, charges
    targets: int = 0  # the player picks from 1 to this many of `among`; 0 if it takes none
    among: tuple[str, ...] = ()  # likeliest first. For `give` the takers; for `take` the one place that it lies in
    cell: bool = False  # it is aimed at a cell of the grid. With `among` as well, either will do
    count: int = 0  # the player may say how many, up to this; 0 if there is no choice
    to_cell: bool = False  # it moves its targets, to a cell that the player picks next
    places: tuple[str, ...] = ()  # or to one of these
    typed: bool = False  # the player types a line, which is sent as the Intent's `thing`
    carry: Carry | None = None  # only on a grid


class Choice(Struct, frozen=True, omit_defaults=True):
    """A player's chosen move that has not been played. Another replaces it, and `cancel` takes it back."""

    words: str  # such as "fight Wolf 1"
    ahead: bool = False  # it waits for the player's turn; otherwise it waits for the referee


class Asked(Struct, frozen=True, omit_defaults=True):
    """A die that a player is to throw himself. Answer with a Face that has the same number."""

    number: int  # another for each die that is asked for, so that no answer is taken for the next die's
    low: int
    high: int
    purpose: str  # such as "to hit"


class Play(Struct, frozen=True, omit_defaults=True):
    """A player's part in the game. Only a character's view has one."""

    up: bool = False  # it is his turn in a fight, and he has not yet used it. Ring when this becomes true
    fighting: bool = False  # a move that takes a turn waits for his turn
    trusted: bool = False  # his moves on his own turn go straight in
    options: tuple[Option, ...] = ()  # also when he is not up, to choose ahead
    choice: Choice | None = None
    asked: Asked | None = None  # while there is one, his move can be neither changed nor taken back
    footing: Footing | None = None  # only on a grid


class Pick(Struct, frozen=True, omit_defaults=True):
    """A species, a calling or a spell that a newcomer may choose."""

    name: str
    note: str = ""
    spells: tuple["Pick", ...] = ()  # of a calling, which starts with `most` of them
    most: int = 0


class Beginnings(Struct, frozen=True, omit_defaults=True):
    """What a newcomer makes his character from."""

    species: tuple[Pick, ...] = ()
    callings: tuple[Pick, ...] = ()
