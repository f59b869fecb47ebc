"""All that passes between the console and a viewer, as one line of JSON a message."""

import msgspec

from ...visibility.shown import Shown, View


class Notice(Shown, frozen=True, tag=True):
    """Why the console did not take a viewer's line."""

    text: str


class Hello(Shown, frozen=True, tag=True):
    """Who a viewer is. The console believes it, since only the referee's own processes can reach its socket."""

    character: str = ""
    over_ssh: bool = False


class Message(Shown, frozen=True, tag=True):
    text: str


class Roll(Shown, frozen=True, tag="Throw"):  # the tag that a host still running from version 1.0 sends
    dice: str


class HasRead(Shown, frozen=True, tag=True):
    """The ids of whispers that were on his screen, to their last line, when he put them away."""

    whispers: tuple[str, ...]


FromViewer = Hello | Message | Roll | HasRead
FROM_CONSOLE: msgspec.json.Decoder[View | Notice] = msgspec.json.Decoder(View | Notice)
FROM_VIEWER: msgspec.json.Decoder[FromViewer] = msgspec.json.Decoder(FromViewer)


def encode(message: Shown | list[str]) -> bytes:
    return msgspec.json.encode(message) + b"\n"
