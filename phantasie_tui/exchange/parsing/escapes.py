"""The escape for what the plain layout cannot say: JSON, as the last cell of a line or on a final `Also:` line."""

import json
import re
import zlib
from decimal import Decimal
from typing import TypeVar

import msgspec

from ...rules.model.records import Record
from ...rules.model.refusal import Refusal
from ...rules.model.shelf import key_of
from ...rules.model.values import Value
from ...storage.files import reading
from .findings import Findings

V = TypeVar("V", bound=Value)

_REPLACES = "replaces"  # a checksum of each plain value that is overridden, so that a later edit to it is not lost
_ALSO = re.compile(r'Also: (\{".*\})\s*')
_DECODER = msgspec.json.Decoder(dict[str, object], float_hook=Decimal)
_ENCODER = msgspec.json.Encoder(decimal_format="number")


def _parsed(text: str) -> dict[str, object]:
    try:
        return _DECODER.decode(text)
    except (ValueError, ArithmeticError, RecursionError, msgspec.DecodeError) as error:
        raise Refusal(f"the part in braces is not sound JSON ({error}): mend it, or take it out") from None


def _changed(value: V, changes: dict[str, object]) -> V:
    if unknown := [key for key in changes if key not in value.__struct_fields__]:
        raise Refusal(f'the part in braces names "{unknown[0]}", which is no field here: take it out')
    try:
        changed = msgspec.convert(msgspec.to_builtins(value, builtin_types=(Decimal,)) | changes, type(value))
    except (ArithmeticError, RecursionError, msgspec.ValidationError) as error:
        raise Refusal(f"the part in braces is wrong: {error}") from None
    if not getattr(changed, "name", "unnamed").strip():
        raise Refusal("the part in braces leaves the name blank: give one")
    return changed


def with_cell(value: V, extra: str) -> V:
    return _changed(value, _parsed(extra)) if extra else value


def _checksum(part: object) -> str:
    return f"{zlib.crc32(_ENCODER.encode(part)):08x}"


def without_also(text: str, only_last: bool = False) -> tuple[str, str, int]:
    """Return the text without its `Also:` line, that line's JSON, and its number. Other lines may follow it."""
    start = f"\n{text}".rfind('\nAlso: {"')
    line, _, below = text[start:].partition("\n")
    also = _ALSO.fullmatch(line) if start >= 0 else None
    if not also or (only_last and below.strip()):
        return text, "", 0
    body = f"{text[:start]}\n{below}" if below.strip() else text[:start].removesuffix("\n")
    return body, also[1], text.count("\n", 0, start) + 1


def with_also(record: Record, also: str, findings: Findings) -> Record:
    changes = _parsed(also)
    old_keys = reading.take_old_keys(changes, type(record))
    checksums = changes.pop(_REPLACES, {})
    for key, checksum in checksums.items() if isinstance(checksums, dict) else ():
        if key in changes and key in record.__struct_fields__ and checksum != _checksum(getattr(record, key)):
            del changes[key]
            findings.note(f"the {key} has been changed since the export, so the Also line's {key} is ignored")
    record = _changed(record, changes)
    findings.old_keys[key_of(record)] = old_keys
    return record


def differences(wanted: Value, got: Value) -> dict[str, object]:
    return {key: getattr(wanted, key) for key in wanted.__struct_fields__ if getattr(wanted, key) != getattr(got, key)}


def as_json(changes: dict[str, object], ascii_only: bool) -> str:
    text = msgspec.json.format(_ENCODER.encode(changes), indent=0).decode()
    return re.sub("[^ -~]", lambda m: m[0] if m[0].isprintable() and not ascii_only else json.dumps(m[0])[1:-1], text)


def also_line(changes: dict[str, object], plain: Value | None, ascii_only: bool) -> str:
    checksums = {key: _checksum(getattr(plain, key)) for key in changes if plain and getattr(plain, key)}
    return f"Also: {as_json(changes | ({_REPLACES: checksums} if checksums else {}), ascii_only)}\n"
