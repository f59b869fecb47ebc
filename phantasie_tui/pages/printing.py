"""From a record to its page. Each page is read back, and whatever would not come back the same goes into TOML."""

import contextlib
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from itertools import groupby
from typing import Any

import tomli_w
from msgspec.structs import replace

from ..fields.field import Field, LineForm, as_new
from ..fields.forms import Prose
from ..fields.goods import InventoryLine
from ..fields.parts import WANDERER
from ..fields.phrases import parts_of
from ..fields.records import FIELDS
from ..rules.model.campaign import Campaign, remembered_with_the_library
from ..rules.model.exits import OPPOSITE, SHORT
from ..rules.model.quantities import plain_number
from ..rules.model.records import (
    ZERO,
    Ability,
    Area,
    Category,
    Exit,
    Individual,
    Item,
    MagicItem,
    RandomTable,
    Record,
    Role,
    Species,
    Spell,
    Trap,
)
from ..rules.model.refusal import Refusal
from ..rules.model.shelf import BrokenFile, fold
from ..storage.files.plain_data import as_data
from . import rows
from .design import blank, design_of
from .exits import could_be_joined, with_ways_back
from .labels import CONTAINER, GROUPS, part_word, prose_keys, shown_fields, word_for
from .outline import escaped, heading_for, pages_in, whole_mark
from .problems import Findings
from .reading import USUAL_CHANCE, read_page, with_people

_FIRST = {  # the rest follow in the order of their editor
    Area: ("short_description", "dark", "outdoors", "exits", "individuals", "items", "money", "traps"),
    Individual: ("species", "monster_level", "attitude", "inventory", "money", "abilities", "spells"),
}
_TEMPLATES: dict[type[Record], tuple[str, ...]] = {  # a label with nothing after it says nothing
    Area: ("north", "here", "items"),
    Individual: ("species", "level", "attitude", "carries"),
    Species: ("height", "weight", "natural damage", "natural protection", "ability"),
    Spell: ("level", "duration", "life force"),
    MagicItem: ("value", "weight", "charges", "spells"),
    Category: ("item",),
    RandomTable: ("dice",),
    Role: ("equipment", "spells"),
}
_NEXT_PAGE = "\n## Next\n%%\n"  # which an open fence or secret would swallow


def template(kind: type[Record], name: str) -> str:
    """Return a page to fill in. As it stands, it gives a blank record."""
    bullets = "\n".join(f"- {label}: " for label in _TEMPLATES.get(kind, ()))
    return "\n\n".join(filter(None, (heading_for(kind, name), "> " if prose_keys(kind)[0] else "", bullets))) + "\n"


def page_of(campaign: Campaign, record: Record, ways_back: bool = True) -> str:
    """Return a record's page, which for a place has its people too.

    Without `ways_back`, a place has only the exits that it stores, so that several pages give the same records again.
    """
    design = design_of(campaign, record)
    if not isinstance(design, Area):
        return _checked(campaign, design)
    people = people_in(campaign, design)
    in_toml = {"exits"} if not ways_back and could_be_joined(campaign, design) else set()
    place = _checked(campaign, with_ways_back(campaign, design) if ways_back else design, people, in_toml)
    return "\n".join([place, *(page_under_a_place(campaign, who) for who in people)])


def page_under_a_place(campaign: Campaign, who: Individual) -> str:
    """Return a person's part of a place's page. It names no other person or place, so it outlasts changes to them."""
    design, printed = design_of(campaign, who), _people_printed(campaign)
    last = printed.get(who.name)
    if last is None or last[0] is not who or last[1] != design:
        last = printed[who.name] = who, design, _checked(campaign, design, is_under=True)
    return last[2]


@remembered_with_the_library
def _people_printed(campaign: Campaign) -> dict[str, tuple[Individual, Individual, str]]:
    """By name: a person as he was when last printed, his design, and his page."""
    return {}


def get_ready(campaign: Campaign) -> None:
    """Print a small page, so that the parser and the patterns are there for the first real one."""
    page_of(campaign, Area("Any", exits=(Exit("north", "Other"),), items=(Item("Any"),), traps=(Trap("Any"),)))
    page_of(campaign, Individual("Any", abilities=(Ability("Any"),)))


def printing_people(campaign: Campaign, place: Area) -> Iterator[str]:
    """Print a place's people one at a time, so that its page finds them done."""
    with contextlib.suppress(Refusal):  # the page will say why
        yield from (page_under_a_place(campaign, who) for who in people_in(campaign, design_of(campaign, place)))


def whole_page_of(campaign: Campaign, record: Record) -> str:
    """Return a page with a last line that tells `write` to remove what is taken out of it."""
    return f"{page_of(campaign, record)}\n{whole_mark(type(record), record.name)}\n"


def people_in(campaign: Campaign, design: Area) -> list[Individual]:
    """Return those whose pages stand under a place's."""
    named = (campaign.individuals.get(key) for key in dict.fromkeys(map(fold, design.individuals)))
    return [who for who in named if who and not who.player and not who.copy_of]


def _checked(
    campaign: Campaign,
    design: Record,
    people: list[Individual] | None = None,
    in_toml: set[str] | None = None,
    is_under: bool = False,
) -> str:
    kind, names, in_toml = type(design), [who.name for who in people or ()], in_toml or set()
    keys = set(kind.__struct_fields__[1:])
    while True:
        text = _Printer(campaign, design, names, in_toml).page(is_under)
        findings = Findings()
        _, page, *others = pages_in(text + _NEXT_PAGE, findings)
        read = read_page(campaign, page, findings).record
        read = with_people(read, names) if names else read
        wrong = {key for key in keys if getattr(read, key) != getattr(design, key)}
        if len(others) != 1 or any(not each.is_remark for each in findings.found):
            wrong = wrong or set(filter(None, prose_keys(kind))) - in_toml or keys
        if not wrong or in_toml == keys:
            return text
        if spoilt := wrong & set(prose_keys(kind)) - in_toml:  # a line that ran over shows in the notes too
            wrong = wrong - spoilt - in_toml or spoilt
        in_toml = in_toml | wrong if wrong - in_toml else keys


def _grouped(kind: type[Record]) -> list[tuple[str, list[Field]]]:
    """Return the keys of a record in the order of its page, each with its fields."""
    first = _FIRST.get(kind, ())
    fields = shown_fields(kind, FIELDS[kind])
    fields.sort(key=lambda field: first.index(field.key) if field.key in first else len(first))
    return [(key, list(run)) for key, run in groupby(fields, lambda field: field.key.split(".")[0])]


_GROUPED = {kind: _grouped(kind) for kind in FIELDS}


@cache
def _nested_fields(form: LineForm[Any]) -> list[Field]:
    return [field for field in shown_fields(form.kind, form.fields) if not field.is_short]


class _Printer:
    def __init__(self, campaign: Campaign, design: Record, people: list[str], in_toml: set[str]) -> None:
        self.campaign, self.kind, usual = campaign, type(design), blank(type(design), design.name)
        self.toml = {key: getattr(design, key) for key in self.kind.__struct_fields__ if key in in_toml}
        self.toml = {key: value for key, value in self.toml.items() if value != getattr(usual, key)}
        self.usual, self.in_toml = usual, in_toml
        self.record: Any = replace(design, **{key: getattr(usual, key) for key in in_toml})
        listed = getattr(self.record, "individuals", ())
        others = listed[: len(listed) - len(people)]
        if people and list(listed[len(others) :]) == people and not {*others} & {*people}:
            self.record = replace(self.record, individuals=others)  # or `here` names the people too, for their order

    def page(self, is_under: bool) -> str:
        record, (quoted, noted) = self.record, prose_keys(self.kind)
        quote = getattr(record, quoted) if quoted else ""
        parts = [
            heading_for(self.kind, record.name, is_under),
            quote and "\n".join(f"> {line}" if line else ">" for line in quote.split("\n")),
            escaped(self.kind, getattr(record, noted), is_under) if noted else "",
            "\n".join(self._bullets()),
            "\n".join(rows.lines_for(self.campaign, record)) if self.kind is RandomTable and record.rows else "",
            f"```grid\n{record.grid}```" if self.kind is Area and record.grid else "",
            f"```toml\n{tomli_w.dumps(as_data(self.toml))}```" if self.toml else "",
        ]
        return "\n\n".join(filter(None, parts)) + "\n"

    def _bullets(self) -> Iterator[str]:
        record = self.record
        apart = (*prose_keys(self.kind), "grid", "rows", *self.in_toml)
        for key, group in _GROUPED[self.kind]:
            if key in apart or self._is_said_with_another(key):
                continue
            if key in GROUPS and "." in group[0].key:
                yield from self._numbers(GROUPS[key], record, self.usual if key != "ratio" else None, group)
            elif isinstance(form := group[0].form, LineForm) and not group[0].many:
                yield from self._numbers(key, getattr(record, key), form.kind(), list(form.fields))
            else:
                yield from (line for field in group for line in self._field(self.kind, field, record, self.usual))

    def _is_said_with_another(self, key: str) -> bool:
        if key == "money" and self.kind in (Area, Individual):
            return not self.in_toml & {"items", "inventory"}
        return key == "wander_every" and bool(self.record.wanderers)

    def _numbers(self, word: str, value: Any, usual: Any, group: list[Field]) -> Iterator[str]:
        said = [field for field in group if usual is None or field.get(value, None) != field.get(usual, None)]
        if said:
            yield f"- {word}: " + ", ".join(f"{part_word(field)} {field.get(value, None)}" for field in said)

    def _field(self, owner: type[Record] | LineForm[Any], field: Field, value: Any, usual: Any) -> Iterator[str]:
        form, held = field.form, field.get(value, None)
        is_usual = held == field.get(usual, None)
        if is_usual and not isinstance(form, InventoryLine):
            return
        word = word_for(owner, field)
        if isinstance(form, InventoryLine):
            nested = isinstance(owner, LineForm)
            yield from self._items(form, "" if nested else f"{word}: ", () if is_usual else held, value.money)
        elif isinstance(form, Prose):
            lines = held.split("\n")
            first, *rest = lines if lines[0] == lines[0].strip() else ["", *lines]
            yield from (f"- {word}: {first}", *(line and f"  {line}" for line in rest))
        elif form is WANDERER:
            yield from (f"- {word}: {text}" for text in WANDERER.say_all(held, value.wander_every, self.campaign))
        elif isinstance(form, LineForm):
            yield from (text for line in held for text in self._line(form, f"{word}: ", line))
        elif field.many:
            yield f"- {word}: " + ", ".join(form.say(each, self.campaign) for each in held)
        else:
            yield f"- {word}" if held is True else f"- {word}: {form.say(held, self.campaign)}"

    def _items(self, form: InventoryLine, label: str, items: tuple[Item, ...], money: Decimal) -> Iterator[str]:
        """Yield plain items several to a line, with the money last, and any other on a line of its own."""
        lines: list[str] = []
        last_run = -1
        for item in items:
            first, *nested = self._line(form, f"{CONTAINER}: " if item.lid and label else label, item)
            is_plain = label and not nested and not item.lid and len(parts_of(first.removeprefix(f"- {label}"))) == 1
            if is_plain and lines and last_run == len(lines) - 1:
                lines[-1] += ", " + first.removeprefix(f"- {label}")
            else:
                last_run = len(lines) if is_plain else last_run
                lines += [first, *nested]
        purse = f"{plain_number(money)} {self.campaign.rules.money_name}"
        if money and last_run >= 0:
            lines[last_run] += f", {purse}"
        elif money:
            lines.append(f"- {label}{purse}")
        yield from lines

    def _line(self, form: LineForm[Any], label: str, line: Any) -> Iterator[str]:
        is_nested_money = isinstance(form, InventoryLine) and isinstance(line, Item)
        head = form.say(replace(line, money=ZERO) if is_nested_money else line, self.campaign)
        try:
            usual = form.hear(head, self.campaign, [])
        except BrokenFile:
            raise
        except Refusal:  # it names something that is gone, so it will go into TOML
            usual = line
        if isinstance(line, Exit):
            label = "" if line.direction in (*OPPOSITE, *SHORT.values()) else "exit "
        if isinstance(line, Trap) and as_new(line, self.campaign) != line:
            head += USUAL_CHANCE
        yield f"- {label}{head}"
        shown = line if is_nested_money or not isinstance(line, Item) else replace(line, money=ZERO)
        for field in _nested_fields(form):
            yield from (text and f"  {text}" for text in self._field(form, field, shown, usual))
