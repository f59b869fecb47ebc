"""Reaching a field by a path such as `money`, `ratio.strength` or `inventory.2.charges`, and changing it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from ..rules.campaign import Campaign
from ..rules.equipment import with_equipped
from ..rules.places import stacked
from ..rules.records import Item, Record
from ..rules.refusal import Refusal
from . import names
from .field import Field, InventoryLine, Line, split_cells
from .records import FIELDS

NEW = -1  # the line after the last


class Hop(NamedTuple):
    field: Field
    line: int | None = None


def write_path(hops: Sequence[Hop]) -> str:
    lines = ("" if line is None else ".new" if line == NEW else f".{line + 1}" for _, line in hops)
    return ".".join(hop.field.key + line for hop, line in zip(hops, lines, strict=True))


def _field_at(fields: Sequence[Field], words: list[str]) -> Field:
    """Takes the one or two words that name a field, by its key or its label."""
    by_key = {field.key: field for field in fields}
    by_label = {field.label: field for field in reversed(fields) if field.label != "Real"}
    for length in 2, 1:
        for known in by_key, by_label:
            if found := names.exact(".".join(words[:length]), known):
                del words[:length]
                return known[found[0]]
    raise names.unknown(".".join(words[:2]), "field", list(by_key))


def _line_at(field: Field, lines: Sequence[Any], word: str) -> int:
    if word.lower() == "new":
        return NEW
    if word.isdecimal() and len(word) < 10:
        if not 1 <= int(word) <= len(lines):
            raise Refusal(f"{field.label} has {len(lines)} lines, so there is no line {word}: .new adds one")
        return int(word) - 1
    titles = [title_of(line) for line in lines]
    return titles.index(names.choose(word, f"line of {field.label}", titles))


def title_of(line: Any) -> str:
    return line if isinstance(line, str) else getattr(line, line.__struct_fields__[0])


def read_path(record: Record, path: str) -> list[Hop]:
    words, hops = path.split("."), []
    fields, value = FIELDS[type(record)], record
    while words:
        field = _field_at(fields, words)
        line = _line_at(field, field.get(value, None), words.pop(0)) if field.many and words else None
        hops.append(Hop(field, line))
        if words and (line is None or line == NEW or not isinstance(field.form, Line)):
            raise Refusal(f'{write_path(hops)} has no part "{words[0]}": end the path there')
        if words and line is not None and isinstance(field.form, Line):
            fields, value = field.form.fields, field.get(value, None)[line]
    return hops


def value_at(value: Any, hops: Sequence[Hop], campaign: Campaign) -> Any:
    for field, line in hops:
        value = field.get(value, campaign)
        value = value if line is None else value[line]
    return value


def _changed(value: Any, hops: Sequence[Hop], change: Callable[[Any], Any], campaign: Campaign) -> Any:
    """`value`, with `change` applied to the last field of the path."""
    (field, line), *deeper = hops
    old = field.get(value, campaign)
    if not deeper:
        return field.put(value, change(old), campaign)
    assert line is not None
    new = _changed(old[line], deeper, change, campaign)
    lines = (*old[:line], new, *old[line + 1 :])
    if isinstance(new, Item) and new.equipped and (not old[line].equipped or new.type != old[line].type):
        lines = with_equipped(lines, line)
    return field.put(value, lines, campaign)


def with_text(record: Any, hops: Sequence[Hop], text: str, campaign: Campaign) -> Any:
    """The record with a field, a line, a new line or a whole list of names set from what was typed."""
    field, line = hops[-1]

    def read(text: str) -> Any:
        return field.form.read(text, field.label, campaign)

    def change(old: Any) -> Any:
        if not field.many:
            return read(text)
        if line is None and not isinstance(field.form, Line):
            return tuple(map(read, split_cells(text)))
        new = read(text)
        if line is None or line == NEW:
            return _added(field, old, new)
        if isinstance(field.form, Line):
            new = replace(old[line], **{key: getattr(new, key) for key in field.form.cells})
        return (*old[:line], new, *old[line + 1 :])

    return _changed(record, hops, change, campaign)


def _added(field: Field, lines: tuple[Any, ...], new: Any) -> tuple[Any, ...]:
    if isinstance(field.form, InventoryLine):
        return stacked(lines, new)
    repeatable = field.key in ("individuals", "wanderers", "equipment")
    if not repeatable and names.exact(title_of(new), map(title_of, lines)):
        raise Refusal(f"{field.label} has {title_of(new)} already")
    return (*lines, new)


def without_line(record: Any, hops: Sequence[Hop], campaign: Campaign) -> Any:
    line = hops[-1].line
    if line is None or line == NEW:
        raise Refusal(f"{write_path(hops)} is no line of a list: name one, like inventory.2, or set the field blank")
    return _changed(record, hops, lambda old: (*old[:line], *old[line + 1 :]), campaign)
