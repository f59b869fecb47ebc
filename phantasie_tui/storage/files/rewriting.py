"""Changing a file that somebody has written in, keeping his comments, his layout and his own keys.

tomlkit does that, but slowly. So the text is cut at its headers, and tomlkit is given only the pieces that change.
A layout that cannot be cut so is given to it whole. Either way, the result counts only if it reads back.
"""

import contextlib
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import pairwise, starmap
from typing import Any, NamedTuple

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
_PLACE = '"\ue001"'  # another, the key that stands for a part which is changed apart
_COMMENTED_HEADER = re.compile(
    rf"{reading.STRING}|^((?:[ \t]*#[^\n]*\n)++)([ \t]*\[\[?[\w.]+\]\]?)(?=[ \t]*[#\n])|#[^\n]*",
    re.DOTALL | re.MULTILINE,
)
_ABOVE = r"(?:[ \t]*#[^\n]*\n)*+"
_HEADER = re.compile(
    rf"{reading.STRING}|^\n?{_ABOVE}[ \t]*\[\[?([^][\n]+)\]\]?(?=[ \t]*[#\n])|#[^\n]*", re.DOTALL | re.MULTILINE
)
# An entry of a list in brackets, on a line of its own: all up to its closing brace, and what follows its comma.
_ENTRY = re.compile(rf"""(\s*(?:#.*\s*)*+\{{(?:{reading.STRING}|[^"'#\n])*\}}),?([ \t]*(?:#.*)?\n)""")
_LAYOUT_FAULTS = TOMLKitError, ValueError, LookupError, TypeError, AttributeError, RecursionError

OurText = Callable[[Any, str], str]  # of one line of the list at a path, as we write it


class _Section(NamedTuple):
    """A header, with the comments above it and the keys below."""

    path: str
    text: str


def rewrite(text: str, new: msgspec.Struct, ours: OurText) -> str:
    """Return the text changed to hold `new`. A comment whose line has gone moves to the end of the file."""
    old, old_keys = _read(text, type(new))
    ways: list[Callable[[], str]] = [lambda: _whole(text, old, new), lambda: _whole(_regular(text), old, new)]
    if old_keys is None:
        ways.insert(0, lambda: _spliced(_sections(text), old, new, ours))
    for way in ways:
        with contextlib.suppress(*_LAYOUT_FAULTS):
            result = way()
            orphans = Counter(reading.comments(text)) - Counter(reading.comments(result))
            result = "\n".join([result.rstrip("\n"), *orphans.elements(), ""])
            if _read(result, type(new)) == (new, None):
                return result
    raise Refusal("its layout cannot be changed without losing your own keys; write it with plain [tables]")


@lru_cache(maxsize=8)
def _read(text: str, kind: type[msgspec.Struct]) -> tuple[msgspec.Struct, upgrade.OldKeys | None]:
    """It is cached, since what one step reads back is what the next starts from."""
    value, _, old_keys = reading.load_with_old_keys(text.encode(), kind)
    return value, old_keys


def _whole(text: str, old: msgspec.Struct, new: msgspec.Struct) -> str:
    def change(document: Any) -> None:
        upgrade.keys(document, type(new))
        _update(document, old, new)

    return _by_tomlkit(text.rstrip("\n") + "\n", change)


def _by_tomlkit(text: str, change: Callable[[Any], object]) -> str:
    source, above = _pinned(text)
    change(document := tomlkit.parse(source))
    return _unpinned(document.as_string(), above)


def _sections(text: str) -> list[_Section]:
    text = text.rstrip("\n") + "\n"
    headers = [match for match in _HEADER.finditer(text) if match[1]]
    edges = pairwise([0, *(header.start() for header in headers), len(text)])
    paths = ["", *(re.sub(r"""[ \t"']""", "", header[1]) for header in headers)]
    return [_Section(path, text[start:end]) for path, (start, end) in zip(paths, edges, strict=True)]


def _text(sections: Sequence[_Section]) -> str:
    return "".join(section.text for section in sections)


def _spliced(sections: list[_Section], old: msgspec.Struct, new: msgspec.Struct, ours: OurText) -> str:
    """Change a section and those under it. Each part is changed apart, while a mark keeps its place."""
    path, before, after = sections[0].path, _parts(old), _parts(new)
    parts: dict[str, str] = {}  # by mark
    for key, was in list(before.items()):
        now, within = after[key], f"{path}.{key}".lstrip(".")
        if not (was and now and isinstance(was[0] if isinstance(was, tuple) else was, msgspec.Struct)):
            continue
        found = [n for n, section in enumerate(sections) if f"{section.path}.".startswith(f"{within}.")]
        if found and found[-1] - found[0] < len(found) and sections[found[0]].path == within:
            mark, span = f"[{within}]\n{_PLACE} = 0\n", slice(found[0], found[-1] + 1)
            parts[mark] = _part(sections[span], was, now, ours).removeprefix("\n")
            gap = "\n" * sections[span.start].text.startswith("\n")
            sections = [*sections[: span.start], _Section(within, gap + mark), *sections[span.stop :]]
        elif not found and isinstance(was, tuple) and (entries := _entries(sections[0].text, key, len(was))):
            mark, text = f"{{ {_PLACE} = '{key}' }},\n", sections[0].text
            parts[mark] = _in_brackets(entries, was, now)
            sections = [_Section(path, text[: entries[0].start()] + mark + text[entries[-1].end() :]), *sections[1:]]
        else:
            continue
        before[key] = now
    text = _text(sections)
    if before != after:
        text = _by_tomlkit(text, lambda document: _update(_section_at(document, path), before, new))
    for mark, part in parts.items():
        text = text.replace(mark, part)
    return text


def _section_at(document: Any, path: str) -> Any:
    for key in path.split(".") if path else ():
        document = document[key][0] if isinstance(document[key], AoT) else document[key]
    return document


def _part(sections: list[_Section], old: Any, new: Any, ours: OurText) -> str:
    """Change the sections of one key, which holds a struct or a list of them."""
    if old == new:
        return _text(sections)
    if not isinstance(old, tuple):
        return _spliced(sections, old, new, ours)
    path = sections[0].path
    starts = [n for n, section in enumerate(sections) if section.path == path]
    lines = [sections[start:end] for start, end in pairwise([*starts, len(sections)])]

    def line(now: msgspec.Struct, origin: int | None) -> str:
        if origin is not None and old[origin] == now:
            return _text(lines[origin])
        if origin is None or _text(lines[origin]) == ours(old[origin], path):
            return ours(now, path)
        return _spliced(lines[origin], old[origin], now, ours)

    return "".join(starmap(line, _with_origins(old, new)))


def _entries(text: str, key: str, count: int) -> list[re.Match[str]]:
    """Return the entries of a list in brackets, if each has a line to itself."""
    found: list[re.Match[str]] = []
    match = re.search(rf"^[ \t]*{key}[ \t]*=[ \t]*\[[ \t]*(?:#.*)?\n", text, re.MULTILINE)
    while match and (match := _ENTRY.match(text, match.end())):
        found.append(match)
    return found if len(found) == count else []


def _in_brackets(entries: list[re.Match[str]], old: tuple[Any, ...], new: tuple[Any, ...]) -> str:
    if old == new:
        return "".join(entry[0] for entry in entries)
    first = entries[0][1].rpartition("\n")[2]

    def line(now: msgspec.Struct, origin: int | None) -> str:
        if origin is None:
            return f"{first[: first.index('{')]}{toml_item(as_data(now), inline=True).as_string()},\n"
        text, was = entries[origin][1], old[origin]
        if was != now:
            start = "list = [\n"
            text = _by_tomlkit(f"{start}{text}]", lambda each: _update(each["list"][0], was, now))[len(start) : -1]
        return f"{text},{entries[origin][2]}"

    return "".join(starmap(line, _with_origins(old, new)))


def _with_origins(old: tuple[Any, ...], new: tuple[Any, ...]) -> list[tuple[Any, int | None]]:
    origins = pairing.origins(old, new, pairing.AFTER_AN_EDIT)
    return [(line, origins.get(n)) for n, line in enumerate(new)]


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
