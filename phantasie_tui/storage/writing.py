"""From a value to the bytes of its file. Nothing is written that could not be read back."""

from decimal import Decimal
from functools import cache, lru_cache
from itertools import repeat
from typing import Any

import msgspec
import tomli_w
from msgspec import Struct

from ..rules import limits
from ..rules.quantities import plain
from ..rules.refusal import Refusal
from ..rules.table import Settings
from ..rules.values import Statistics
from . import reading
from .problems import NOT_TEXT


@cache
def _defaults(kind: type[Struct]) -> dict[str, Any]:
    return {field.name: field.default for field in msgspec.structs.fields(kind)}


def _stated(value: Struct) -> dict[str, Any]:
    """The fields that are worth writing: those not at their default, and all six statistics."""
    every = msgspec.structs.asdict(value)
    if isinstance(value, Statistics):
        return every
    if isinstance(value, Settings):
        return {key: part for key, part in every.items() if part != {}}
    defaults = _defaults(type(value))
    return {key: part for key, part in every.items() if part != defaults[key] or isinstance(part, Statistics)}


def as_data(value: Any) -> Any:
    """Plain dicts and lists, as in the file. A whole decimal becomes an int, and any other loses its zeros."""
    if isinstance(value, Struct):
        value = _stated(value)
    if isinstance(value, dict):
        return {key: as_data(part) for key, part in value.items()}
    if isinstance(value, tuple | list):
        return [as_data(part) for part in value]
    if isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < 30:
        return int(value) if value == value.to_integral_value() else Decimal(plain(value))
    return value


def toml_line(key: str, value: Any) -> str:
    # A multi-line string would lose its carriage returns.
    multiline = isinstance(value, str) and "\r" not in value
    return tomli_w.dumps({key: value}, multiline_strings=multiline)


def _body(value: Struct, path: str) -> str:
    reading.check_depth(path)
    reading.convert(msgspec.structs.asdict(value), type(value))  # its own fields only: its parts pass as they are
    lines: list[str] = []
    tables: list[str] = []
    for key, part in _stated(value).items():
        if isinstance(part, Struct):
            tables.append(f"\n[{path}{key}]\n{_body(part, f'{path}{key}.')}")
        elif isinstance(part, tuple) and part and isinstance(part[0], Struct):
            tables += map(_element, part, repeat(path + key))
        else:
            lines.append(toml_line(key, as_data(part)))
    return "".join(lines + tables)


@lru_cache(maxsize=4096)
def _element(value: Struct, path: str) -> str:
    """A blow changes two seats of a hundred and one line of an inventory. The rest is written from memory."""
    return f"\n[[{path}]]\n{_body(value, f'{path}.')}"


def _text(value: Struct) -> str:
    try:
        return _body(value, "")
    except Refusal:
        reading.convert(as_data(value), type(value))  # slower, but it names the whole path to the field
        raise


def dump(value: Struct, old: bytes | None = None, annotated: bool = False) -> bytes:
    """`old` is the file as it stands. Its comments, unknown keys (`annotated`) and line ends are kept."""
    try:
        text = _text(value)
        if old and (annotated or (b"#" in old and reading.comments(reading.text_of(old)))):
            from .rewriting import rewrite  # tomlkit is slow to import, and seldom needed

            text = rewrite(reading.text_of(old), value)
        data = (text.replace("\n", "\r\n") if old and b"\r" in old else text).encode()
    except UnicodeEncodeError:
        raise Refusal(NOT_TEXT) from None
    if len(data) > limits.RECORD_BYTES:
        raise Refusal(f"That record would be larger than the limit of {limits.RECORD_BYTES // 10**6} MB")
    return data
