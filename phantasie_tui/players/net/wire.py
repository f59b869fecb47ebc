"""All that passes between the console and a viewer, as one line of JSON a message."""

from typing import Literal

import msgspec

from ...rules.model.grid_picture import Cell
from ...visibility.offers import Verb
from ...visibility.view_types import Shown, View


class Notice(Shown, frozen=True, tag=True):
    """A word from the console to one player, such as why his line was not taken or his move not played."""

    text: str


class Hello(Shown, frozen=True, tag=True):
    """Who a viewer is. The console believes it, since only the referee's own processes can reach its socket."""

    character: str = ""
    over_ssh: bool = False


class Message(Shown, frozen=True, tag=True):
    text: str


class Roll(Shown, frozen=True, tag=True):
    """With no label, whatever words follow the dice are the label, so a viewer may send the line as it was typed."""

    dice: str
    label: str = ""


class Say(Shown, frozen=True, tag=True):
    """A line for the whole table. It comes back in the log, with the tone "said"."""

    text: str


class HasRead(Shown, frozen=True, tag=True):
    """The ids of whispers that were on a player's screen, to their last line, when he put them away."""

    whispers: tuple[str, ...]


class Intent(Shown, frozen=True, tag=True):
    """A move that a player wants to make, or with `cancel` takes back. A Notice says why if it is not taken.

    Names go as he typed or picked them. The console matches them, by prefix and in any case, against his own view.
    What is left out is filled in where only one answer is possible. It counts as one line towards the rate limit,
    its names together may have `limits.LINE` characters, and it may have `limits.TARGETS` targets.
    """

    verb: Verb | Literal["cancel"]
    thing: str = ""  # the spell, ability or item; "money" for coin
    targets: tuple[str, ...] = ()  # whom he strikes, casts on, walks to or gives to; whom or what he takes from
    cell: Cell | None = None
    count: int = 0  # for give, take and buy; 0 if he did not say
    spell: str = ""  # which of an item's spells
    place: str = ""  # where a spell is to take its targets


class Face(Shown, frozen=True, tag=True):
    """What the die that a player was asked for showed. One that fits does not count towards the rate limit."""

    number: int  # of the Asked that it answers
    shown: int | None = None  # None has the console throw this die and the rest of the move's


class NewCharacter(Shown, frozen=True, tag=True):
    """What a newcomer would play. All but the name go exactly as his view offers them."""

    name: str
    species: str
    calling: str = ""
    spells: tuple[str, ...] = ()


FromViewer = Hello | Message | Say | Roll | HasRead | Intent | Face | NewCharacter
FROM_CONSOLE: msgspec.json.Decoder[View | Notice] = msgspec.json.Decoder(View | Notice)
FROM_VIEWER: msgspec.json.Decoder[FromViewer] = msgspec.json.Decoder(FromViewer)


def encode(message: Shown | list[str]) -> bytes:
    return msgspec.json.encode(message) + b"\n"
