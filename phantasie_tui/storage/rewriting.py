"""Changing a file that somebody has written in, keeping his comments, his layout and his own keys."""

import re
from difflib import SequenceMatcher
from typing import Any

import msgspec
import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, Item

from ..rules.refusal import Refusal
from . import reading
from .writing import as_data, toml_line

_COMMENT_OR_STRING = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\\n])*"|\'[^\'\n]*\'|(#[^\n]*)', re.DOTALL
)


def _comments(text: str) -> list[str]:
    return [comment.rstrip() for comment in _COMMENT_OR_STRING.findall(text) if comment]


def rewrite(text: str, old: msgspec.Struct, new: msgspec.Struct, plain_text: str) -> str:
    """`plain_text` is the new value as we would write it, if the file has nothing of the user's to keep."""
    comments = _comments(text)
    if not comments and not reading.load(text.encode(), type(old))[1]:
        return plain_text
    for source in text, _regular(text):
        try:
            document = tomlkit.parse(source)
            _update(document, old, new)
            result = document.as_string()
            if reading.load(result.encode(), type(new))[0] == new:
                break
        except (TOMLKitError, ValueError, KeyError, TypeError):
            continue  # a layout that tomlkit cannot change in place
    else:
        raise Refusal("its layout cannot be changed without losing your own keys; write it with plain [tables]")
    # A comment whose line has gone moves to the end of the file.
    kept = _comments(result)
    orphans = [comment for comment in comments if comment not in kept]
    return "\n".join([result.rstrip("\n"), *orphans, ""])


def _regular(text: str) -> str:
    """The same data in the layout that tomlkit handles best."""
    document = tomlkit.document()
    for key, value in sorted(reading.parse(text.encode()).items(), key=lambda pair: _is_table(pair[1])):
        document[key] = _item(value)
    return document.as_string()


def _is_table(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and bool(value) and isinstance(value[0], dict))


def _item(value: Any, inline: bool = False) -> Item:
    if isinstance(value, dict):
        table = tomlkit.inline_table() if inline else tomlkit.table()
        for key, part in sorted(value.items(), key=lambda pair: _is_table(pair[1])):
            table[key] = _item(part, inline)
        return table
    if _is_table(value):
        tables: Any = tomlkit.array() if inline else tomlkit.aot()
        tables.extend(_item(part, inline) for part in value)
        result: Item = tables
        return result
    return tomlkit.value(toml_line("key", value).removeprefix("key = ").rstrip())  # tomlkit rejects a Decimal


def _parts(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else msgspec.structs.asdict(value)


def _update(table: Any, old: Any, new: Any) -> None:
    inline = isinstance(table, tomlkit.items.InlineTable)
    before, after = _parts(old), _parts(new)
    for key in before | after:
        was, now = before.get(key), after.get(key)
        if was == now:
            continue
        if now is None or (now == () and _is_table(as_data(was))):
            table.pop(key, None)
        elif key in table and isinstance(now, msgspec.Struct | dict) and was is not None:
            _update(table[key], was, now)
        elif key in table and isinstance(now, tuple) and was:
            _update_lines(table[key], was, now)
        else:
            table[key] = _item(as_data(now), inline)


def _update_lines(lines: AoT | Array, old: tuple[Any, ...], new: tuple[Any, ...]) -> None:
    """Lines are paired by name, so that a comment stays with its line when others come and go."""
    old_names, new_names = ([getattr(line, "name", line) for line in side] for side in (old, new))
    pairing = SequenceMatcher(None, old_names, new_names, autojunk=False)
    for _, old_from, old_to, new_from, new_to in reversed(pairing.get_opcodes()):
        paired = min(old_to - old_from, new_to - new_from) if isinstance(old[0], msgspec.Struct) else 0
        if old[old_from:old_to] == new[new_from:new_to]:
            continue
        for n in range(paired):
            _update(lines[old_from + n], old[old_from + n], new[new_from + n])
        for n in reversed(range(old_from + paired, old_to)):
            del lines[n]
        for n, line in enumerate(new[new_from + paired : new_to], old_from + paired):
            added: Any = _item(as_data(line), isinstance(lines, Array))
            lines.insert(n, added)
