"""Every private name of Textual's that the terminal relies on, each with its reason.

They are why Textual is held to one minor version. The tests in a pseudo-terminal fail if one of them moves.
"""

from typing import Any, TextIO

from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._keyboard_protocol import FUNCTIONAL_KEYS
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.drivers.linux_driver import LinuxDriver
from textual.keys import _character_to_key
from textual.message import Message


def name_of_character(character: str) -> str:
    """Return the name by which bindings know a character, such as "question_mark". Only the reverse is public."""
    return _character_to_key(character)


def name_of_numbered_key(number: int, final: str) -> str:
    """Return the name of a key in kitty's numbering, or "". The table is private, and bindings use its names."""
    return FUNCTIONAL_KEYS.get(f"{number}{final}", "")


def name_of_older_key(sequence: str) -> str:
    """Return the name or the character that an older terminal means, or "". This table of their habits is private."""
    found = ANSI_SEQUENCES_KEYS.get(sequence)
    if isinstance(found, tuple):
        return str(found[-1].value)
    return found if isinstance(found, str) else ""


def parse_report(sequence: str) -> list[Message]:
    """Return the messages for a terminal's answer to Textual's own question. Only its parser knows which it wants."""
    return list(XTermParser().feed(sequence))


def driver_of(app: App[Any]) -> Driver | None:
    """Return a running app's driver. The app makes it from the class that we give, and keeps it to itself."""
    return app._driver


def draw_on(driver: LinuxDriver, file: TextIO) -> None:
    """Choose the driver's output. It has no setting for that, and takes standard error, which may be a log."""
    driver._file = file  # type: ignore[assignment]
