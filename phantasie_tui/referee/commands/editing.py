"""Making and changing records. The editors send these commands, so a script can do all that they do."""

from decimal import Decimal

from msgspec.structs import replace

from ...fields import paths, wording
from ...fields.field import Line
from ...fields.forms import Name
from ...fields.records import FIELDS
from ...rules import revision, seating
from ...rules.campaign import KIND_OF, fold
from ...rules.individuals import STAND_IN, roll_ratios
from ...rules.records import Area, Entry, Individual, Record, Role, Species
from ...rules.refusal import Refusal, RuleRefusal
from ...rules.step import Step
from ...rules.values import title_of
from ..call import Call
from ..surveys import NOTES
from .registry import commands_for

command = commands_for("Editing")
_LONGEST_ECHO = 60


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
    revision.pin_area(call.step, kind)
    call.step.put(record)
    call.step.tell("created", what=KIND_OF[kind], name=name)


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
    keys = [f"{field.key}.new" if field.many else field.key for field in FIELDS[type(record)]]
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
    if changed == record:
        return
    if hops[-1].line == paths.NEW or (hops[-1].line is None and isinstance(field.form, Line) and text):
        call.step.tell("line-added", name=record.name, field=field.label, text=text)
    else:
        shown = paths.text_at(changed, hops, call.campaign) or "blank"
        if len(shown) > _LONGEST_ECHO or "\n" in shown:
            shown = ""
        call.step.tell("field-set", name=record.name, field=paths.label_at(record, hops), text=shown)
    try:
        revision.revise(call.step, record, changed)
    except RuleRefusal as refusal:  # here `anyway` would be taken for the value
        raise Refusal(f"{refusal}: the command delete can overrule that") from None


def _require_own(call: Call, record: Record) -> None:
    if record.name not in call.campaign.shelf(type(record)):
        raise Refusal(f"{record.name} ships with the program: create a role of your own from it")


def _rename(call: Call, record: Record, text: str) -> None:
    name = Name().read(text, "A name", None)
    if fold(name) != fold(record.name):
        check_free(call, type(record), name)
    _require_own(call, record)
    revision.rename(call.step, record, name)


@command("rename KIND NAME to NAME")
def rename(call: Call) -> None:
    """Give a record a new name, and carry it along to everything that refers to it."""
    record = call.record(call.kind())
    following = call.line.peek()
    if not (following and following.quoted):  # or the second word of the old name would pass for the new one
        call.line.expect("to")
    name = call.line.new_name("the new name")
    call.line.end()
    _rename(call, record, name)


@command("delete KIND NAME [FIELD.N]")
def delete(call: Call) -> None:
    """Delete a record that nothing uses, or one line of a list in it, such as inventory.2."""
    record = call.record(call.kind())
    hops = _path(call, record) if call.line.more() else None
    call.line.end()
    if hops:
        revision.revise(call.step, record, paths.without_line(record, hops, call.campaign))
        title = title_of(paths.value_at(record, hops, call.campaign))
        call.step.tell("line-deleted", name=record.name, field=hops[-1].field.label, text=title or "a line")
    else:
        _require_own(call, record)
        revision.delete(call.step, record)
        call.step.tell("deleted", what=KIND_OF[type(record)], name=record.name)


@command("note TEXT")
def note(call: Call) -> None:
    """Add a line to the journal entry Notes, stamped with the game's time."""
    text = call.line.rest("the note")
    call.line.end()
    entry = call.campaign.shelf(Entry).get(NOTES) or Entry(NOTES)
    earlier = entry.text.removesuffix("\n") + "\n" if entry.text else ""
    call.step.put(replace(entry, text=f"{earlier}{wording.clock(call.campaign.table.clock, exact=False)}: {text}\n"))
    call.step.tell("noted", text=text)
