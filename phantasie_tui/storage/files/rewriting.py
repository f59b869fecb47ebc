"""Changing a file that somebody has written in, keeping his comments, his layout and his own keys."""

import contextlib
import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec
import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, Item

from ...rules.model import pairing
from ...rules.model.refusal import Refusal
from .. import upgrade
from . import reading
from .plain_data import as_data, toml_line

_MARK = "#\ue000"  # a private-use character, which stands in a header's line for the comments above it
_COMMENTED_HEADER = re.compile(
    rf"{reading.STRING}|^((?:[ \t]*#[^\n]*\n)++)([ \t]*\[\[?[\w.]+\]\]?)(?=[ \t]*[#\n])|#[^\n]*",
    re.DOTALL | re.MULTILINE,
)
_LONG = 20  # lines of a list


def rewrite(text: str, new: msgspec.Struct, sections_of: Callable[[tuple[Any, ...], str], str]) -> str:
    """Return the text changed to hold `new`. `sections_of` gives a list's text as we write it, under a key."""
    old = reading.load(text.encode(), type(new))[0]
    with contextlib.suppress(Refusal):
        if result := _without_long_lists(text, old, new, sections_of):
            return result
    return _rewritten(text, old, new)


def _without_long_lists(
    text: str, old: msgspec.Struct, new: msgspec.Struct, sections_of: Callable[[tuple[Any, ...], str], str]
) -> str | None:
    """Spare tomlkit, which is slow, each long list that stays as it is or that nobody has written in.

    Its first line keeps its place meanwhile. Returns None if there is none, or the result would not read back.
    """
    short_old, short_new, whole = old, new, {}
    for key, was in _parts(old).items():
        now = getattr(new, key)
        if not (isinstance(was, tuple) and len(was) >= _LONG and isinstance(was[0], msgspec.Struct) and now):
            continue
        found = re.search(rf"\n\[\[{key}\]\].*?(?=\n\[(?!\[?{key}[].])|\Z)", text, re.DOTALL)
        if found and (was == now or found[0] == sections_of(was, key)):
            first = sections_of(was[:1], key)
            whole[first] = found[0] if was == now else sections_of(now, key)
            text = text[: found.start()] + first + text[found.end() :]
            short_old, short_new = (msgspec.structs.replace(each, **{key: was[:1]}) for each in (short_old, short_new))
    if not whole:
        return None
    text = _rewritten(text, short_old, short_new)
    for first, sections in whole.items():
        if text.count(first) != 1:
            return None
        text = text.replace(first, sections)
    return text if _holds(text, new) else None


def _holds(text: str, new: msgspec.Struct) -> bool:
    value, _, old_keys = reading.load_with_old_keys(text.encode(), type(new))
    return value == new and old_keys is None


def _rewritten(text: str, old: msgspec.Struct, new: msgspec.Struct) -> str:
    for prepare in str, _regular:
        try:
            source, above = _pinned(prepare(text).rstrip("\n") + "\n")
            document = tomlkit.parse(source)
            upgrade.keys(document, type(new))
            _update(document, old, new)
            result = _unpinned(document.as_string(), above)
            if _holds(result, new):
                break
        except (TOMLKitError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            continue  # a layout that tomlkit cannot change in place
    else:
        raise Refusal("its layout cannot be changed without losing your own keys; write it with plain [tables]")
    # A comment whose line has gone moves to the end of the file.
    orphans = Counter(reading.comments(text)) - Counter(reading.comments(result))
    return "\n".join([result.rstrip("\n"), *orphans.elements(), ""])


def _pinned(text: str) -> tuple[str, list[str]]:
    """Tie the comments above a header to it, since tomlkit counts them as part of the section before."""
    above: list[str] = []

    def pin(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        above.append(match[1])
        return f"{match[2]}{_MARK}{len(above) - 1};"

    return _COMMENTED_HEADER.sub(pin, text), above


def _unpinned(text: str, above: list[str]) -> str:
    for n, comments in enumerate(above):
        before, mark, after = text.partition(f"{_MARK}{n};")
        start = before.rfind("\n") + 1
        text = before[:start] + comments + before[start:] + after if mark else text
    return text


def _regular(text: str) -> str:
    """Return the same data in the layout that tomlkit handles best."""
    document = tomlkit.document()
    for key, value in sorted(reading.parse(text.encode()).items(), key=lambda pair: _is_table(pair[1])):
        document[key] = toml_item(value, key=key)
    return document.as_string()


def _is_table(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and bool(value) and isinstance(value[0], dict))


def toml_item(value: Any, inline: bool = False, key: str = "") -> Item:
    if isinstance(value, dict):
        section = tomlkit.inline_table() if inline else tomlkit.table()
        for name, part in sorted(value.items(), key=lambda pair: _is_table(pair[1])):
            section[name] = toml_item(part, inline, name)
        return section
    if _is_table(value):
        sections: Any = tomlkit.array() if inline else tomlkit.aot()
        sections.extend(toml_item(part, inline) for part in value)
        result: Item = sections
        return result
    key = key if key == "grid" else "key"  # no other key has a special form
    return tomlkit.value(toml_line(key, value).removeprefix(f"{key} = ").rstrip())  # tomlkit rejects a Decimal


def _parts(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else msgspec.structs.asdict(value)


def _is_optional(value: Any, key: str) -> bool:
    """Return whether a missing key means None, so that an empty list has to be written out."""
    return isinstance(value, msgspec.Struct) and key in _optional_keys(type(value))


@cache
def _optional_keys(kind: type[msgspec.Struct]) -> frozenset[str]:
    return frozenset(field.name for field in msgspec.structs.fields(kind) if field.default is None)


def _update(section: Any, old: Any, new: Any) -> None:
    inline = isinstance(section, tomlkit.items.InlineTable)
    before, after = _parts(old), _parts(new)
    for key in before | after:
        was, now = before.get(key), after.get(key)
        if was == now:
            continue
        if now is None or (now == () and _is_table(as_data(was))):
            section.pop(key, None)
            if now == () and _is_optional(new, key):
                section[key] = tomlkit.array()
        elif key in section and isinstance(now, msgspec.Struct | dict) and was is not None:
            _update(section[key], was, now)
        elif key in section and isinstance(now, tuple) and was:
            _update_lines(section[key], was, now)
        else:
            section[key] = toml_item(as_data(now), inline, key)


def _update_lines(lines: AoT | Array, old: tuple[Any, ...], new: tuple[Any, ...]) -> None:
    """Change a list, keeping the user's comments and keys with their lines as others come, go and move."""
    origins = pairing.origins(old, new, pairing.AFTER_AN_EDIT)
    order: list[int | None] = list(range(len(old)))
    for n in sorted(set(range(len(old))) - set(origins.values()), reverse=True):
        del lines[n], order[n]
    for n, line in enumerate(new):
        origin = origins.get(n)
        if origin is None or order[n] != origin:
            entry: Any = toml_item(as_data(line), isinstance(lines, Array))
            if origin is not None:
                at = order.index(origin)
                entry = lines[at]
                del lines[at], order[at]
            elif isinstance(lines, AoT) and n and not lines[n - 1].as_string().endswith("\n\n"):
                entry.trivia.indent = "\n"  # tomlkit leaves no blank line above the last
            lines.insert(n, entry)
            order.insert(n, origin)
        if origin is not None and old[origin] != line:
            _update(lines[n], old[origin], line)
