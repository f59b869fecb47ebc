"""All that a player's terminal is given to show."""

from typing import Literal

from msgspec import Struct

from ..rules.model.grid_picture import Cell
from .offers import Beginnings, Play

LOG_LINES = 60
LONGEST_DESCRIPTION = 20_000  # characters of an area's, or of an item's
MAPPED_AREAS = 200
WARES = 300  # of one shop

CARRIES = "Carries"  # the heading of those lines of a sheet that its `items` give in full

Tone = Literal["", "heading", "said", "private", "roll"]


class Shown(Struct, frozen=True, omit_defaults=True):
    """The base of what goes over the players' socket."""


class ViewLine(Shown, frozen=True, array_like=True):
    text: str
    tone: Tone = ""


class Figure(Shown, frozen=True):
    """Someone at the table. Only one of the party has a life force; the rest have a word for their wounds."""

    name: str
    wounds: str
    life: tuple[int, int] | None = None
    state: str = ""
    up: bool = False
    you: bool = False
    at: Cell | None = None
    facing: str = ""

    @property
    def is_dead(self) -> bool:
        return self.wounds == "dead"


class Grid(Shown, frozen=True):
    """The cells as the party last saw them. A space, or a cell past the end of its row, is unknown."""

    rows: tuple[str, ...] = ()
    traps: tuple[Cell, ...] = ()
    ooze: tuple[Cell, ...] = ()

    def symbol_at(self, cell: Cell) -> str:
        """Return what the party's map has in a cell, or nothing."""
        x, y = cell
        return self.rows[y][x].strip() if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y]) else ""

    def row_ends(self) -> list[Cell]:
        """Return the first and the last known cell of each row that has any."""
        known = ((y, row) for y, row in enumerate(self.rows) if row.strip())
        return [(x, y) for y, row in known for x in (len(row) - len(row.lstrip()), len(row) - 1)]


class Scene(Shown, frozen=True):
    name: str = ""
    description: str = ""
    air: str = ""  # darkness and weather
    exits: tuple[str, ...] = ()
    people: tuple[str, ...] = ()  # those who are here and in neither list


class Passage(Shown, frozen=True, array_like=True):
    direction: str
    to: str = ""  # only if the party has been there


class Place(Shown, frozen=True, array_like=True):
    name: str
    passages: tuple[Passage, ...] = ()


class Chart(Shown, frozen=True):
    """The areas that the party has visited."""

    here: str
    places: tuple[Place, ...]


class Thing(Shown, frozen=True):
    """Something that a character carries, or that is for sale."""

    name: str
    figures: str = ""
    description: str = ""
    depth: int = 0  # in containers
    price: str = ""


class Stall(Shown, frozen=True):
    wares: tuple[Thing, ...]
    unlisted: int = 0  # goods past the limit


class Tally(Shown, frozen=True, array_like=True):
    """Labels and their figures, for a page that sets them out as a table."""

    title: str
    rows: tuple[tuple[str, str], ...]


class Sheet(Shown, frozen=True):
    name: str
    numbers: str
    lines: tuple[ViewLine, ...]
    items: tuple[Thing, ...] = ()
    money: str = ""
    tallies: tuple[Tally, ...] = ()  # what the lines under the first heading say


class Whisper(Shown, frozen=True):
    id: str
    text: str


class Handout(Shown, frozen=True):
    """A journal entry, as it stood when it was handed to a player. Handed out anew, it has a new id."""

    id: str
    title: str
    text: str


class View(Shown, frozen=True, tag=True):
    clock: str = ""
    scene: Scene = Scene()
    players: tuple[Figure, ...] = ()
    enemies: tuple[Figure, ...] = ()
    up: str = ""
    next: tuple[str, ...] = ()
    log: tuple[ViewLine, ...] = ()
    sheet: Sheet | None = None
    whispers: tuple[Whisper, ...] = ()  # those that the player has not read yet
    grid: Grid | None = None
    play: Play | None = None
    handouts: tuple[Handout, ...] = ()  # all that the player has been given, oldest first
    chart: Chart | None = None
    stall: Stall | None = None
    connected: tuple[str, ...] = ()  # characters by name, and then "2 guests"
    previously: str = ""  # the last evening that was adjourned, in paragraphs
    notes: tuple[str, ...] = ()  # the player's own, oldest first
    beginnings: Beginnings | None = None  # only for a newcomer, who is sent nothing of the game

    @property
    def figures(self) -> tuple[Figure, ...]:
        return self.players + self.enemies
