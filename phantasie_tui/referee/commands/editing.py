"""Making and changing records. The editors send these commands, so a script can do all that they do."""

from collections import Counter
from dataclasses import replace as with_fields
from decimal import Decimal
from typing import Any

from msgspec.structs import replace

from ...fields import names, paths, wording
from ...fields.forms import Name
from ...fields.records import FIELDS
from ...rules import references, seating
from ...rules.campaign import KIND_OF, fold
from ...rules.equipment import on_offer
from ...rules.individuals import STAND_IN, roll_ratios
from ...rules.records import Area, Category, Entry, Individual, Item, Record, Role, Species, Stock
from ...rules.refusal import Refusal, some_of
from ...rules.step import Step
from ...rules.table import Table
from ...rules.values import Value
from ...storage import content, reading
from ..call import Call
from ..surveys import NOTES
from .registry import commands_for

PURPOSE = "Editing"
command = commands_for(PURPOSE)
_BOOLEANS = {"yes": "true", "no": "false"}


def check_free(call: Call, kind: type[Record], name: str) -> str:
    if taken := call.campaign.shelf(kind).get(name):
        raise Refusal(f"The name {taken.name} is taken by another {KIND_OF[kind]}: choose another")
    return name


@command("create KIND NAME [from NAME] [as SPECIES] [player]")
def create(call: Call) -> None:
    """Make a record, blank or as a copy of another. An individual rolls his ratios; a player gets starting money."""
    kind = call.kind()
    name = check_free(call, kind, call.line.new_name("the name", "from", "as", "player"))
    model = call.record(kind) if call.line.accept("from") else None
    species = call.record(Species) if kind is Individual and not model and call.line.accept("as") else None
    player = kind is Individual and bool(call.line.accept("player"))
    call.line.end()
    record: Record
    if isinstance(model, Individual):
        record = replace(model, name=name, copy_of="", player=model.player or player)
    elif isinstance(model, Area):  # a door cannot lead back to two areas
        record = replace(model, name=name, exits=(), visited=False, designed=None, designed_individuals=())
    elif model or kind is Role:
        record = replace(model or call.shelf(Role)["Warrior"], name=name)
    elif kind is Individual:
        record = _new_individual(call.step, name, species or call.campaign.species.get("Human"), player)
    else:
        record = kind(name)
    _pin_area(call.step, kind)
    call.step.put(record)
    call.step.tell("created", what=KIND_OF[kind], name=name)


def _pin_area(step: Step, kind: type[Record]) -> None:
    """A table that names no area is in the first. A new name must not move the party."""
    if kind is Area and step.campaign.areas:
        step.change_group(area=step.campaign.area.name)


def _new_individual(step: Step, name: str, species: Species | None, player: bool) -> Individual:
    who = seating.new_individual(step, name, STAND_IN if player or not species else species)
    who = replace(who, species=species.name if species else "")
    return replace(who, player=True, money=Decimal(step.rules.starting_money)) if player else who


@command("roll-ratios NAME")
def roll_again(call: Call) -> None:
    """Roll an individual's six ratios afresh."""
    name = call.one()
    call.line.end()
    ratio = roll_ratios(call.step.dice, call.step.rules)
    call.step.change(name, ratio=ratio)
    call.step.tell("ratios", name=name, ratios=[str(ratio.of(key)) for key in ratio.__struct_fields__])


def _path(call: Call, record: Record) -> list[paths.Hop]:
    keys = [field.key + ".new" * field.many for field in FIELDS[type(record)]]
    labels = [field.label for field in FIELDS[type(record)]]
    call.line.offer(keys)
    return paths.read_path(record, call.line.name_token("field", labels if call.line.peek() else []).text)


@command("set KIND NAME FIELD VALUE")
def set_field(call: Call) -> None:
    """Change a field, such as money, ratio.strength or inventory.2.charges. inventory.new adds a line."""
    record = call.record(call.kind())
    hops = _path(call, record)
    field = hops[-1].field
    call.line.offer(field.form.choices(call.campaign) if not call.line.peek() else [])
    text = call.line.rest()
    call.line.end()
    if len(hops) == 1 and field.key == "name":
        _rename(call, record, text)
        return
    changed = paths.with_text(record, hops, text, call.campaign)
    _store(call.step, record, changed)
    if isinstance(record, Category) and len(record.items) == len(changed.items):
        for old, new in zip(record.items, changed.items, strict=True):
            if old.name != new.name:
                _rename_good(call.step, record, old.name, new.name)
    added = hops[-1].line == paths.NEW
    shown = text if len(text) <= 60 and "\n" not in text else ""
    call.step.tell("line-added" if added else "field-set", name=record.name, field=field.label, text=shown)


def _store(step: Step, old: Record, new: Record) -> None:
    if isinstance(old, Area) and isinstance(new, Area) and old.designed:
        new = replace(new, designed=_redesigned(old.designed, old, new))
    step.put(new)


def _redesigned(design: Stock, old: Area, new: Area) -> Stock:
    """An edit to an area that has been played in changes its design too, so that `reset` keeps the edit."""
    changes: dict[str, Any] = {"money": new.money} if new.money != old.money else {}
    for key in "individuals", "items", "exits", "traps":
        before, after = Counter(getattr(old, key)), Counter(getattr(new, key))
        gone = {paths.title_of(line) for line in before - after}
        kept = (line for line in getattr(design, key) if paths.title_of(line) not in gone)
        changes[key] = (*kept, *(after - before).elements())
    return replace(design, **changes)


def _carry_along(step: Step, changes: list[tuple[Value, Value]]) -> None:
    for _, changed in changes:
        if isinstance(changed, Table):
            step.campaign = with_fields(step.campaign, table=changed)
    step.put(*(changed for _, changed in changes if isinstance(changed, Record)))


def _rename_good(step: Step, category: Category, old: str, new: str) -> None:
    _carry_along(step, list(references.carry_along(step.campaign.put(category), Item, old, new)))


def _rename(call: Call, record: Record, text: str) -> None:
    step, kind = call.step, type(record)
    name = Name().read(text, "A name", None)
    if fold(name) != fold(record.name):
        check_free(call, kind, name)
    if record.name not in call.campaign.shelf(kind):
        raise Refusal(f"{record.name} ships with the program: create a role of your own from it")
    _pin_area(step, kind)
    changes = list(references.carry_along(call.campaign, kind, record.name, name))
    itself = next((changed for holder, changed in changes if holder is record), record)
    step.campaign = call.campaign.without(record)
    _carry_along(step, [*(pair for pair in changes if pair[0] is not record), (record, replace(itself, name=name))])
    step.renamed[kind, fold(name)] = fold(record.name)
    step.tell("renamed", name=record.name, new=name, others=sum(holder is not record for holder, _ in changes))


@command("rename KIND NAME to NAME")
def rename(call: Call) -> None:
    """Give a record a new name, and carry it along to everything that refers to it."""
    record = call.record(call.kind())
    call.line.accept("to")
    name = call.line.new_name("the new name")
    call.line.end()
    _rename(call, record, name)


@command("delete KIND NAME [FIELD.N]")
def delete(call: Call) -> None:
    """Delete a record that nothing uses, or one line of a list in it, such as inventory.2."""
    step, kind = call.step, call.kind()
    record = call.record(kind)
    hops = _path(call, record) if call.line.more() else None
    call.line.end()
    if hops:
        changed = paths.without_line(record, hops, call.campaign)
        title = paths.title_of(paths.value_at(record, hops, call.campaign))
        if isinstance(record, Category) and len(hops) == 1:
            _require_unused(step, Item, title)
        _store(step, record, changed)
        step.tell("line-deleted", name=record.name, field=hops[-1].field.label, text=title)
        return
    if record.name not in call.campaign.shelf(kind):
        raise Refusal(f"{record.name} ships with the program, and cannot be deleted")
    if isinstance(record, Category):
        left = call.campaign.without(record)
        _require_unused(step, Item, *(item.name for item in record.items if not on_offer(left, item.name)))
    else:
        _require_unused(step, kind, record.name)
    if isinstance(record, Individual):
        seating.forget(step, record.name)
    else:
        step.campaign = call.campaign.without(record)
    step.tell("deleted", what=KIND_OF[kind], name=record.name)


def _require_unused(step: Step, kind: type[Value], *used: str) -> None:
    for name, holders in references.users(step.campaign, kind, used).items():
        who = (h.name if isinstance(h, Record) else "the table" for h in holders if getattr(h, "name", "") != name)
        if listed := some_of(who):
            step.require(False, f"{name} is used by {listed}")


@command("note TEXT")
def note(call: Call) -> None:
    """Add a line to the journal entry Notes, stamped with the game's time."""
    text = call.line.rest("the note")
    call.line.end()
    entry = call.campaign.shelf(Entry).get(NOTES) or Entry(NOTES)
    earlier = entry.text + "\n" * (entry.text[-1:] not in ("", "\n"))
    call.step.put(replace(entry, text=f"{earlier}{wording.clock(call.campaign.table.clock, exact=False)}: {text}\n"))
    call.step.tell("noted", text=text)


@command("rule NAME VALUE")
def rule(call: Call) -> None:
    """Set a house rule in campaign.toml, such as: rule damage_roll full. No value gives back the usual one."""
    campaign = call.campaign
    known = {".".join(path): value for path, value in content.flattened(content.book_numbers())}
    word = call.line.name_token("house rule", list(known)).text
    name = next(iter(names.exact(word, known)), word)
    text = call.line.rest()
    call.line.end()
    table, _, key = name.partition(".")
    rules: dict[str, Any] = dict(campaign.settings.rules)
    section = dict(rules[table]) if isinstance(rules.get(table), dict) else {}
    target = section if key else rules
    if text:
        target[key or table] = value = text if isinstance(known.get(name), str) else _toml_value(text)
        content.with_house_rule(content.book_numbers(), (table, key) if key else (table,), value)
    elif target.pop(key or table, None) is None:
        raise Refusal(f"{name} is no house rule of this campaign: give a value to set it")
    if key:
        rules[table] = section
    settings = replace(campaign.settings, rules={k: v for k, v in rules.items() if v != {}})
    call.step.campaign = with_fields(campaign, settings=settings, rules=content.house_rules(settings)[0])
    call.step.tell("house-rule", name=name, text=text or "as usual")


def _toml_value(text: str) -> object:
    try:
        return reading.parse(f"value = {_BOOLEANS.get(text, text)}".encode(errors="replace"))["value"]
    except Refusal:
        return text
