"""Values as the plain dicts, lists and lines that their files hold."""

import re
from decimal import Decimal
from functools import cache
from typing import Any

import msgspec
import tomli_w
from msgspec import Struct

from ...rules.model.quantities import plain_number
from ...rules.model.table import Settings
from ...rules.model.values import Statistics

_BEYOND_A_LITERAL = re.compile(r"'''|[^ -~\n]")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")  # but for the tab and the line feed


@cache
def _defaults(kind: type[Struct]) -> dict[str, Any]:
    """Return the value of each field that goes without saying. Statistics never do."""
    defaults = {field.name: field.default for field in msgspec.structs.fields(kind)}
    return {name: msgspec.NODEFAULT if isinstance(part, Statistics) else part for name, part in defaults.items()}


def stated_fields(value: Struct) -> dict[str, Any]:
    """Return the fields that are worth writing: those not at their default, and all six statistics."""
    every = msgspec.structs.asdict(value)
    if isinstance(value, Statistics):
        return every
    if isinstance(value, Settings):
        return {key: part for key, part in every.items() if part not in ({}, None)}
    defaults = _defaults(type(value))
    return {key: part for key, part in every.items() if part != defaults[key]}


def as_data(value: Any) -> Any:
    """Return plain dicts and lists, as in the file. A whole decimal becomes an int, and any other loses its zeros."""
    if isinstance(value, Struct):
        value = stated_fields(value)
    if isinstance(value, dict):
        return {key: as_data(part) for key, part in value.items()}
    if isinstance(value, tuple | list):
        return [as_data(part) for part in value]
    if isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < 30:
        return int(value) if value == value.to_integral_value() else Decimal(plain_number(value))
    return value


def toml_line(key: str, value: Any) -> str:
    if key.isidentifier() and key.isascii():  # most lines are one of these, which are ten times as quick
        if type(value) is int:
            return f"{key} = {value}\n"
        if type(value) is bool:
            return f"{key} = {str(value).lower()}\n"
        if type(value) is str and key != "grid" and not _CONTROL.search(value):
            text = value.replace("\\", "\\\\").replace('"', '\\"')
            return f'{key} = """\n{text}"""\n' if "\n" in text else f'{key} = "{text}"\n'
    if key == "grid" and isinstance(value, str) and "\n" in value and not _BEYOND_A_LITERAL.search(value):
        return f"grid = '''\n{value}'''\n"  # a mirror's backslash stays one character, so the picture keeps its shape
    # A multi-line string would lose its carriage returns.
    multiline = isinstance(value, str) and "\r" not in value
    return tomli_w.dumps({key: value}, multiline_strings=multiline)
