"""All that passes between the console and a viewer, as one line of JSON a message."""

from typing import Literal

import msgspec
from msgspec import Struct

Tone = Literal["", "heading", "said", "private", "roll"]


class Shown(Struct, frozen=True, omit_defaults=True):
    pass


class Line(Shown, frozen=True, array_like=True):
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


class Scene(Shown, frozen=True):
    name: str = ""
    description: str = ""
    air: str = ""  # darkness and weather
    exits: tuple[str, ...] = ()


class Sheet(Shown, frozen=True):
    name: str
    numbers: str
    lines: tuple[Line, ...]


class Whisper(Shown, frozen=True):
    id: str
    text: str


class View(Shown, frozen=True, tag=True):
    clock: str = ""
    scene: Scene = Scene()
    players: tuple[Figure, ...] = ()
    enemies: tuple[Figure, ...] = ()
    up: str = ""
    next: tuple[str, ...] = ()
    log: tuple[Line, ...] = ()
    sheet: Sheet | None = None
    whispers: tuple[Whisper, ...] = ()  # those that he has not read yet


class Notice(Shown, frozen=True, tag=True):
    """Why the console did not take a viewer's line."""

    text: str


class Hello(Shown, frozen=True, tag=True):
    """The console believes this, since only the referee's own processes can reach its socket."""

    character: str = ""
    over_ssh: bool = False


class Message(Shown, frozen=True, tag=True):
    text: str


class Throw(Shown, frozen=True, tag=True):
    dice: str


class HasRead(Shown, frozen=True, tag=True):
    """The ids of whispers that were on his screen, to their last line, when he put them away."""

    whispers: tuple[str, ...]


FromViewer = Hello | Message | Throw | HasRead
FROM_CONSOLE: msgspec.json.Decoder[View | Notice] = msgspec.json.Decoder(View | Notice)
FROM_VIEWER: msgspec.json.Decoder[FromViewer] = msgspec.json.Decoder(FromViewer)


def encode(message: Shown | list[str]) -> bytes:
    return msgspec.json.encode(message) + b"\n"
