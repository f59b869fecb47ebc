"""From a value to the bytes of its file. Nothing is written that could not be read back."""

from functools import lru_cache
from itertools import repeat

import msgspec
from msgspec import Struct

from ...rules.model import limits
from ...rules.model.refusal import Refusal
from ...rules.model.values import FrozenDict
from . import reading
from .plain_data import as_data, stated_fields, toml_line
from .problems import NOT_TEXT


def _body(value: Struct, path: str) -> str:
    reading.check_depth(path)
    reading.convert(msgspec.structs.asdict(value), type(value))  # its own fields only: its parts pass as they are
    lines: list[str] = []
    sections: list[str] = []
    for key, part in stated_fields(value).items():
        if type(part) in (str, int, bool):
            lines.append(toml_line(key, part))
        elif isinstance(part, Struct):
            sections.append(_section(part, path + key))
        elif isinstance(part, FrozenDict):
            pairs = (toml_line(name, each).strip() for name, each in part.items())
            lines.append(f"{key} = {{ {', '.join(pairs)} }}\n")
        elif isinstance(part, tuple) and part and isinstance(part[0], Struct):
            sections.append(_sections(part, path + key))
        else:
            lines.append(toml_line(key, as_data(part)))
    return "".join(lines + sections)


@lru_cache(maxsize=256)
def _section(value: Struct, path: str) -> str:
    """Return the text of a part of a record. It is cached, since play seldom changes statistics or levels."""
    return f"\n[{path}]\n{_body(value, f'{path}.')}"


def _sections(lines: tuple[Struct, ...], path: str) -> str:
    return "".join(map(_element, lines, repeat(path)))


@lru_cache(maxsize=4096)
def _element(value: Struct, path: str) -> str:
    """Return the text of one line of a list. It is cached, since a blow changes two seats of a hundred."""
    return f"\n[[{path}]]\n{_body(value, f'{path}.')}"


def text_of(value: Struct) -> str:
    """Return a value as TOML."""
    try:
        return _body(value, "")
    except Refusal:
        reading.convert(as_data(value), type(value))  # slower, but it names the whole path to the field
        raise


def dump(value: Struct, old: bytes | None = None, annotated: bool = False) -> bytes:
    """Return a value's file, keeping the comments, unknown keys (`annotated`) and line ends of the `old` one."""
    try:
        text = text_of(value)
        if old and (annotated or (b"#" in old and reading.comments(reading.text_of(old)))):
            from .rewriting import rewrite  # tomlkit is slow to import, and seldom needed

            text = rewrite(reading.text_of(old), value, _element)
        data = (text.replace("\n", "\r\n") if old and b"\r" in old else text).encode()
    except UnicodeEncodeError:
        raise Refusal(NOT_TEXT) from None
    if len(data) > limits.RECORD_BYTES:
        raise Refusal(f"That record would be larger than the limit of {limits.RECORD_BYTES // 10**6} MB")
    return data
