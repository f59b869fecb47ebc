"""JSON that somebody else wrote, perhaps with trailing commas, comments, fences or a value to a line.

A field that is missing, null or "null" gives the default, and is refused if there is none. One of the wrong type is
always refused, by its path, and never guessed at. Read each record inside `Findings.attempt`, and it costs no other.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from ...rules.model.refusal import Refusal
from .findings import excerpt

DEPTH = 64

# A string that is never closed ends with the text, so that nothing is scanned twice.
_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_COMMENT = r"//[^\n]*+|/\*.*?(?:\*/|\Z)"
_NOT_BRACKETS = re.compile(rf'(?:{_STRING}|{_COMMENT}|[^][{{}}"/]++|/)++', re.DOTALL)
_COMMENTS = re.compile(rf"({_STRING})|{_COMMENT}", re.DOTALL)
_LAST_COMMAS = re.compile(rf"({_STRING})|,(?=\s*+[]}}])", re.DOTALL)
_FENCES = re.compile(r"^[ \t]*+```.*+", re.MULTILINE)
_NOT_BLANK = re.compile(r"\S")
_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}
_GREATEST = 10**15
_NUMBER = re.compile(r"\s*[-+]?[0-9]{1,15}(\.[0-9]{1,20})?\s*")
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")


def parse(text: str, repeated: list[str] | None = None) -> object:
    """Return the value, or a list if several follow each other. A key given two values is added to `repeated`."""
    if text.lstrip().startswith("```"):
        text = _FENCES.sub("", text)
    if any(depth > DEPTH for depth in accumulate(map(_STEPS.__getitem__, _NOT_BRACKETS.sub("", text)))):
        raise Refusal(f"its JSON is nested deeper than the limit of {DEPTH} levels")
    repeated = [] if repeated is None else repeated
    try:
        try:
            return _values(text, repeated)
        except json.JSONDecodeError:
            return _values(_blanked(_LAST_COMMAS, _blanked(_COMMENTS, text)), repeated)
    except json.JSONDecodeError as error:
        cut_short = error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")
        why = "it ends too soon, so save it again" if cut_short else error.msg.removesuffix(" at").lower()
        raise Refusal(f"line {error.lineno}, column {error.colno}: this is not valid JSON: {why}") from None
    except ValueError:
        raise Refusal("its JSON holds a number with thousands of digits") from None


def _values(text: str, repeated: list[str]) -> object:
    def as_object(pairs: list[tuple[str, object]]) -> dict[str, object]:
        found = dict(pairs)
        if len(found) < len(pairs):
            repeated.extend(key for key, value in pairs if found[key] != value)
        return found

    decoder, values = json.JSONDecoder(object_pairs_hook=as_object, strict=False), list[object]()
    at = 0
    while start := _NOT_BLANK.search(text, at):
        if values and start[0] not in "[{":
            raise json.JSONDecodeError("Something follows its end", text, start.start())
        value, at = decoder.raw_decode(text, start.start())
        values.append(value)
    return values[0] if len(values) == 1 else values


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    """Return the text with spaces for what matches outside strings, so that errors keep their lines and columns."""
    return pattern.sub(lambda match: match[1] or re.sub(r"[^\n]", " ", match[0]), text)


@dataclass(frozen=True, slots=True)
class Json:
    """A value and the path to it: `creature["speed"]["walk"].whole(30)`."""

    value: object
    path: str = ""

    def __getitem__(self, key: str) -> "Json":
        return Json(self._object().get(key), f"{self.path}.{key}" if self.path else key)

    def __bool__(self) -> bool:
        """Return whether there is a value at all, even 0 or false."""
        return self.value is not None and self.value != "null"

    def has(self, *keys: str) -> bool:
        return isinstance(self.value, dict) and all(key in self.value for key in keys)

    def text(self, default: str | None = None) -> str:
        """Return text with plain line ends. A number will do."""
        if not self and default is not None:
            return default
        if not self or isinstance(self.value, bool) or not isinstance(self.value, str | int | float):
            raise self.wrong("text")
        return _UNWRITABLE.sub("\ufffd", str(self.value)).replace("\r\n", "\n").replace("\r", "\n").strip()

    def number(self, default: float | None = None) -> float:
        """Return a number, which may be written in quotes."""
        value = self.value
        if (not self or value == "") and default is not None:
            return default
        if isinstance(value, str) and _NUMBER.fullmatch(signed := re.sub("[−–]", "-", value)):
            return float(signed)
        if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) <= _GREATEST:
            raise self.wrong("a number")
        return value

    def whole(self, default: int | None = None) -> int:
        number = self.number(default)
        if number != int(number):
            raise self.wrong("a whole number")
        return int(number)

    def each(self) -> list["Json"]:
        """Return a list's members, whose paths count from 1. A missing list is empty."""
        if not self or self.value == "":
            return []
        if not isinstance(self.value, list):
            raise self.wrong("a list")
        return [Json(member, f"{self.path}.{n}" if self.path else str(n)) for n, member in enumerate(self.value, 1)]

    def one_or_each(self) -> list["Json"]:
        """Return the members of a field that may be one value or a list of them."""
        return self.each() if isinstance(self.value, list) or not self else [self]

    def items(self) -> list[tuple[str, "Json"]]:
        return [(_UNWRITABLE.sub("\ufffd", key), self[key]) for key in self._object()]

    def unpacked(self, or_text: bool = False) -> "Json":
        """Return the JSON that this string holds. Any other value is returned as it is."""
        if not isinstance(self.value, str) or not self.value.lstrip().startswith(("[", "{")):
            return self
        try:
            return Json(parse(self.value), self.path)
        except Refusal as refusal:
            if or_text:  # that only begins with a bracket
                return self
            raise Refusal(f"{self.path}: {refusal}") from None

    def objects_with(self, *keys: str, within: int = 3) -> Iterator["Json"]:
        """Yield the objects that have the keys: this one, or those in the lists and wrappers so many levels down."""
        if self.has(*keys):
            yield self
        elif within and isinstance(self.value, list | dict):
            for inner in (each for _, each in self.items()) if self.has() else self.each():
                yield from inner.objects_with(*keys, within=within - 1)

    def wrong(self, wanted: str) -> Refusal:
        path = _UNWRITABLE.sub("\ufffd", self.path) or "it"
        if not self:
            return Refusal(f"{path} is missing, and should be {wanted}")
        kinds: dict[type, str] = {list: "a list", dict: "an object"}
        found = kinds.get(type(self.value)) or excerpt(repr(self.value), 40)
        return Refusal(f"{path} should be {wanted}, and is {found}")

    def _object(self) -> dict[str, object]:
        if isinstance(self.value, dict):
            return self.value
        if not self or self.value in ("", []):  # some writers cannot tell an empty list from an empty object
            return {}
        raise self.wrong("an object")
