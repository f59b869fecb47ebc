"""Reaching a field by a path such as `money`, `ratio.strength` or `inventory.2.charges`, and changing it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from ..rules.bookkeeping.before_play import written_origins
from ..rules.bookkeeping.equipment import with_equipped
from ..rules.bookkeeping.places import stacked
from ..rules.grid.misplaced import misplaced
from ..rules.model.campaign import Campaign
from ..rules.model.records import ZERO, Area, Item, Record
from ..rules.model.refusal import Refusal, capitalized
from ..rules.model.values import Value, title_of
from . import names
from .field import Field, LineForm, Resistance, S, as_new, split_cells
from .forms import Named, Number
from .goods import InventoryLine
from .parts import SIGNED
from .records import edited_fields
from .wanderers import WandererLine, with_wanderer
from .worded import Worded

REPEATABLE = ("individuals", "wanderers", "equipment", "stations", "rows")  # the lists that may hold one name twice
NEW = -1  # the line after the last
_MONEY = Field("money", "Money", "What lies loose beside any list of items.", Number())


class Hop(NamedTuple):
    field: Field
    line: int | None = None

    @property
    def on_a_line(self) -> bool:
        """Return whether this names a line that is there, rather than a field or the place for a new line."""
        return self.line not in (None, NEW)


def write_path(hops: Sequence[Hop]) -> str:
    lines = ("" if line is None else ".new" if line == NEW else f".{line + 1}" for _, line in hops)
    return ".".join(hop.field.key + line for hop, line in zip(hops, lines, strict=True))


def _field_at(fields: Sequence[Field], words: list[str]) -> Field:
    """Return the field that the first one or two words name, by its key or its label, and remove those words."""
    by_key = {field.key: field for field in fields}
    by_label = {field.label: field for field in reversed(fields) if field.label != "Real"}
    for length in 2, 1:
        for known in by_key, by_label:
            if found := names.exact(".".join(words[:length]), known):
                del words[:length]
                return known[found[0]]
    raise names.unknown(".".join(words[:2]), "field", list(by_key))


def _line_at(field: Field, lines: Sequence[object], word: str, whole: bool) -> int:
    if word.lower() == "new":
        return NEW
    if word.isdecimal() and len(word) < 10:
        if not 1 <= int(word) <= len(lines):
            raise Refusal(f"{field.label} has {len(lines)} lines, so there is no line {word}: .new adds one")
        return int(word) - 1
    titles = [title_of(line) for line in lines]
    title = names.choose(word, f"line of {field.label}", titles)
    if whole:
        names.require_whole(word, title)
    return titles.index(title)


def read_path(record: Record, path: str, whole: bool = False) -> list[Hop]:
    """Return where a path leads. With `whole`, a part of a line's name will not do."""
    words, hops = path.split("."), []
    fields, value = edited_fields(type(record)), record
    while words:
        field = _field_at(fields, words)
        if field.key == "resists" and words:
            sphere = words.pop(0).lower()
            field = Resistance(f"resists.{sphere}", f"Resistance to {sphere}", field.help, SIGNED)
        line = _line_at(field, field.get(value, None), words.pop(0), whole) if field.many and words else None
        hops.append(Hop(field, line))
        if words and (line is None or line == NEW or not isinstance(field.form, LineForm)):
            raise Refusal(f'{write_path(hops)} has no part "{words[0]}": end the path there')
        if words and line is not None and isinstance(field.form, LineForm):
            fields, value = field.form.fields, field.get(value, None)[line]
    return hops


def value_at(record: Value, hops: Sequence[Hop], campaign: Campaign | None) -> Any:
    """Return what the path leads to, whose type only the path can tell."""
    value = record
    for field, line in hops:
        held = field.get(value, campaign)
        value = held if line is None else held[line]
    return value


def text_at(record: Record, hops: Sequence[Hop], campaign: Campaign) -> str:
    """Return what is there, as it would be typed."""
    (field, line), value = hops[-1], value_at(record, hops, campaign)
    return ", ".join(map(field.form.write, value)) if field.many and line is None else field.form.write(value)


def label_at(record: Record, hops: Sequence[Hop]) -> str:
    """Return a label such as `Money`, `Real strength` or `Charges of Wand`."""
    field = hops[-1].field
    label = field.key.replace(".", " ").replace("_", "-").capitalize() if field.label == "Real" else field.label
    return f"{label} of {title_of(value_at(record, hops[:-1], None))}" if len(hops) > 1 else label


def _changed(value: S, hops: Sequence[Hop], change: Callable[[Any], object], campaign: Campaign) -> S:
    """Return `value` with `change` applied to the last field of the path."""
    (field, line), *deeper = hops
    old = field.get(value, campaign)
    if not deeper:
        return field.put(value, change(old), campaign)
    assert line is not None
    return field.put(value, _replaced(old, line, _changed(old[line], deeper, change, campaign)), campaign)


def _replaced(lines: tuple[Any, ...], line: int, new: object) -> tuple[Any, ...]:
    """Return the lines with one replaced. What comes to be equipped puts away whatever it cannot go with."""
    old = lines[line]
    changed: tuple[Any, ...] = (*lines[:line], new, *lines[line + 1 :])
    if isinstance(new, Item) and (new.contents or new.money):
        first, *rest = _split_container(old, new)
        changed = (*lines[:line], first, *lines[line + 1 :], *rest)
    if isinstance(new, Item) and new.equipped and (not old.equipped or new.type != old.type):
        return with_equipped(changed, line)
    return changed


def _split_container(old: Item, new: Item) -> list[Item]:
    """Return the lines that an edited container becomes, so that its contents are not multiplied.

    Each piece of a line holds the same, so more pieces are empty ones, and new contents go into one piece.
    """
    if new.count > old.count:
        empty = replace(new, count=new.count - old.count, contents=(), money=ZERO, equipped=False)
        return [replace(new, count=old.count), empty]
    if new.count > 1 and (new.contents, new.money) != (old.contents, old.money):
        return [replace(new, count=1), replace(old, count=new.count - 1, equipped=False)]
    return [new]


def was_split(old: Record, new: Record, hops: Sequence[Hop]) -> bool:
    """Return whether the list that a path leads into has gained a line."""
    whole_list = [*hops[:-1], Hop(hops[-1].field)]
    return len(value_at(new, whole_list, None)) > len(value_at(old, whole_list, None))


def same_place_in(written: Value, played: Value, hops: Sequence[Hop]) -> list[Hop] | None:
    """Return a path through a played record as it runs through the written one, or None if that lacks a line."""
    found: list[Hop] = []
    for hop in hops:
        if hop.line is None or hop.line == NEW:
            return [*found, hop]
        written_lines, lines = hop.field.get(written, None), hop.field.get(played, None)
        origin = written_origins(written_lines, lines).get(hop.line)
        if origin is None:
            return None
        found.append(Hop(hop.field, origin))
        written, played = written_lines[origin], lines[hop.line]
    return found


def with_text(record: S, hops: Sequence[Hop], text: str, campaign: Campaign, said: list[str] | None = None) -> S:
    """Return the record with a field, a line, a new line or a whole list of names set from what was typed.

    A line is typed in a page's words, or between the book's commas. What should be told is added to `said`.
    """
    field = hops[-1].field
    form, said = field.form, [] if said is None else said
    if isinstance(form, Worded) and text.strip() and not form.is_between_commas(text, campaign):
        changed = _with_words(record, hops, form, text, campaign, said)
    else:
        changed = _with_typed(record, hops, text, campaign)
    is_placed = (field.on_grid and field.key != "grid") or isinstance(form, Worded)
    if is_placed and isinstance(record, Record) and isinstance(changed, Record):
        _require_cells_fit(campaign, record, changed)
    return changed


def _with_words(record: S, hops: Sequence[Hop], form: Worded[Any], text: str, campaign: Campaign, said: list[str]) -> S:
    field, line = hops[-1]
    if isinstance(form, WandererLine) and isinstance(record, Area):
        heard = form.hear_with_odds(text, campaign, said)
        wanderers = with_wanderer(record.wanderers, line if hops[-1].on_a_line else None, heard)
        if not heard.every and not record.wander_every:
            said.append("The wanderers are never rolled until you give a time, such as every 30m")
        return replace(record, wanderers=wanderers, wander_every=heard.every or record.wander_every)
    if line is not None and line != NEW:
        new = form.hear(text, campaign, said)
        return _changed(record, hops, lambda old: _replaced(old, line, form.retold(old[line], new)), campaign)
    if isinstance(form, InventoryLine):
        items, money = form.hear_several(text, campaign, said)
        for item in items:
            record = _changed(record, hops, partial(_with_item, item), campaign)
        purse = [*hops[:-1], Hop(_MONEY)]
        return _changed(record, purse, lambda old: old + money, campaign) if money else record
    added = as_new(form.hear(text, campaign, said), campaign)
    return _changed(record, hops, lambda old: _added(field, old, added), campaign)


def _with_item(item: Item, lines: tuple[Item, ...]) -> tuple[Item, ...]:
    return with_equipped((*lines, item), len(lines)) if item.equipped else stacked(lines, item)


def _with_typed(record: S, hops: Sequence[Hop], text: str, campaign: Campaign) -> S:
    field, line = hops[-1]

    def read(text: str) -> Any:
        return field.form.read(text, field.label, campaign)

    def change(old: Any) -> object:
        if not field.many:
            return read(text)
        if line is None and not (text.strip() and isinstance(field.form, LineForm)):
            whole_list: tuple[Any, ...] = ()
            for cell in split_cells(text):
                whole_list = _added(field, whole_list, read(cell))
            return whole_list
        if line is None or line == NEW:
            for each in field.form.several_in(text) if isinstance(field.form, LineForm) else [text]:
                old = _added(field, old, as_new(read(each), campaign))
            return old
        new = read(text)
        return _replaced(
            old, line, _retyped(field.form, old[line], new, text) if isinstance(field.form, LineForm) else new
        )

    return _changed(record, hops, change, campaign)


def _require_cells_fit(campaign: Campaign, old: Record, new: Record) -> None:
    known = set(misplaced(campaign, old))
    for path, problem in misplaced(campaign, new):
        if (path, problem) not in known:
            raise Refusal(capitalized(problem))


def _retyped(form: LineForm[S], old: S, new: S, text: str) -> S:
    """Return the new line with all of the old that its cells do not give, unless it was picked from the store."""
    if isinstance(form, InventoryLine) and not form.typed_out(text):
        assert isinstance(old, Item) and isinstance(new, Item)
        return replace(old, count=new.count) if new.name == old.name else new
    kept = replace(old, **{key: getattr(new, key) for key in form.cells})
    return replace(kept, magic_item=new.magic_item) if isinstance(new, Item) and new.magic_item else kept


def _added(field: Field, lines: tuple[Any, ...], new: Any) -> tuple[Any, ...]:
    if isinstance(field.form, InventoryLine):
        return stacked(lines, new)
    if field.key not in REPEATABLE and names.exact(title_of(new), map(title_of, lines)):
        raise Refusal(f"{field.label} has {title_of(new)} already")
    return (*lines, new)


def without_line(record: S, hops: Sequence[Hop], campaign: Campaign) -> S:
    line = hops[-1].line
    if line is None or line == NEW:
        raise Refusal(f"{write_path(hops)} is no line of a list: name one, like inventory.2, or set the list blank")
    return _changed(record, hops, lambda old: (*old[:line], *old[line + 1 :]), campaign)


def words_of(hop: Hop, value: Value, campaign: Campaign) -> str:
    """Return a line of a list in a page's words, if it has any."""
    form, lines, line = hop.field.form, hop.field.get(value, campaign), hop.line or 0
    if isinstance(form, Worded):
        return form.say_among(lines, line, campaign.unguarded())
    is_counted = isinstance(form, Named) and form.counts
    return form.say(lines[line], campaign.unguarded()) if is_counted else form.brief(lines[line])
