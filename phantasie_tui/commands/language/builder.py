"""Writing a command. Every name is quoted, so that none can be read as a keyword or as two words."""

from collections.abc import Sequence
from decimal import Decimal

from ...rules.quantities import plain_number
from .tokens import quote


class CommandText(str):
    """Text in the command language. Wrap in it only what the referee typed as such, or a keyword."""


Argument = CommandText | str | int | Decimal | Sequence[str]


def command(template: str, *arguments: Argument, by: str | None = None) -> CommandText:
    """Return the template with an argument for each {}: `command("give {} to {}", item, taker, by=giver)`.

    Text is quoted, unless it is CommandText already. A list becomes its members with commas between.
    """
    text = template.format(*map(_written, arguments)).strip()
    return CommandText(f"{quote(by)}: {text}" if by else text)


def _written(argument: Argument) -> str:
    if isinstance(argument, CommandText | int):
        return str(argument)
    if isinstance(argument, Decimal):
        return plain_number(argument)
    return quote(argument) if isinstance(argument, str) else ", ".join(map(_written, argument))
