"""Making and changing records. The editors send these commands, so a script can do all that they do."""

import contextlib
from collections.abc import Callable
from decimal import Decimal

import msgspec

from ...fields import names, paths
from ...fields.creatures import PLACE
from ...fields.field import LineForm
from ...fields.forms import Name
from ...fields.parts import EXIT
from ...fields.records import edited_fields
from ...fields.worded import Worded
from ...rules import events
from ...rules.bookkeeping import before_play, whereabouts
from ...rules.figures.bodies import STAND_IN, roll_ratios
from ...rules.model.campaign import KIND_OF
from ...rules.model.changes import replace
from ...rules.model.records import Area, Category, Entry, Individual, Item, MagicItem, Record, Role, Species
from ...rules.model.refusal import Refusal, RuleRefusal
from ...rules.model.shelf import fold
from ...rules.model.values import STATISTICS, title_of
from ...rules.names import renaming
from ...rules.people import seating
from ...rules.step import Step
from ...rules.story.threads import require_no_past_deadline
from ...rules.world import revision, travel
from ...rules.world.restocking import copy_of_area
from ...storage import content
from ...story import chronicle
from ...text.reports import NOTES
from ..language.arguments import LONGEST_NAME
from ..language.call import Call
from ..language.meanings import FieldAt
from ..language.registry import commands_for
from ..language.slowness import Slow, is_large
from .house_rules import copy_rules_to_renamed_item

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
        record = replace(record, namesake=False, before_play=None, after_play=None)
    elif isinstance(model, Area):
        record = copy_of_area(call.campaign, model, name)
    elif isinstance(model, Entry):
        record = replace(model, name=name, handed=(), paid=False)
    elif model or kind is Role:
        record = replace(model or call.shelf(Role)["Warrior"], name=name)
    elif kind is Individual:
        record = _new_individual(call.step, name, species or call.campaign.species.get("Human"), player)
    else:
        record = kind(name)
    if isinstance(record, Individual | Area | MagicItem | Entry):
        record = msgspec.structs.replace(record, formerly=())
    if kind is MagicItem:
        renaming.require_no_good_is_taken_over(call.step, name)
    renaming.pin_area(call.step, kind)
    call.step.put(record)
    call.step.tell(events.Created(KIND_OF[kind], name))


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
    call.step.put(replace(call.step.individual(name), ratio=ratio))
    call.step.tell(events.RatiosRolled(name, [str(ratio.of(key)) for key in STATISTICS]))


def _path(call: Call, record: Record, whole: bool = False) -> list[paths.Hop]:
    keys = [f"{field.key}.new" if field.many else field.key for field in edited_fields(type(record))]
    labels = [field.label for field in edited_fields(type(record))]
    call.line.offer(keys)
    token = call.line.name_token("field", labels if call.line.peek() else [])
    hops = paths.read_path(record, token.text, whole)
    call.line.resolve(token, FieldAt(record, hops))
    return hops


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
    elif field is PLACE:
        _house(call, record, text)
    else:
        _set(call, record, hops, text)


def _house(call: Call, who: Record, text: str) -> None:
    place = PLACE.form.read(text, PLACE.label, call.campaign)
    if place != PLACE.get(who, call.campaign):
        whereabouts.house(call.step, who.name, place)
        call.step.tell(events.FieldSet(who.name, PLACE.label, place or "blank"))


def _make_area(call: Call, name: str) -> None:
    renaming.pin_area(call.step, Area)
    call.step.put(Area(name))
    call.step.tell(events.Created("area", name))


def _prepare_for_exit(call: Call, area: Area, hop: paths.Hop, text: str) -> None:
    """Make the area that an exit in a page's words leads to, if there is none of that name."""
    exit = EXIT.hear(text, call.campaign, [])
    if not hop.on_a_line:
        travel.require_room_for(call.campaign, area, exit)
    if exit.to not in call.campaign.areas:
        _make_area(call, exit.to)


def _set(call: Call, record: Record, hops: list[paths.Hop], text: str) -> None:
    field = hops[-1].field
    if isinstance(record, Area) and field.form is EXIT and text and not EXIT.is_between_commas(text, call.campaign):
        _prepare_for_exit(call, record, hops[-1], text)
    said: list[str] = []
    changed, rewritten = _edited(
        call, record, hops, lambda old, at: paths.with_text(old, at, text, call.campaign, said)
    )
    if changed == record and rewritten == _written_if_played(call, record):
        return
    if hops[-1].line == paths.NEW or (hops[-1].line is None and isinstance(field.form, LineForm) and text):
        lines = field.form.several_in(text) if isinstance(field.form, LineForm) else [text]
        call.step.tell(events.LineAdded(record.name, field.label, f"{len(lines):,} lines" if lines[1:] else lines[0]))
    else:
        shown = _shown(call, changed, hops) or "blank"
        if len(shown) > _LONGEST_ECHO or "\n" in shown:
            shown = ""
        call.step.tell(events.FieldSet(record.name, paths.label_at(record, hops), shown))
    for remark in dict.fromkeys(said):
        call.step.tell(events.Remarked(remark))
    require_no_past_deadline(call.campaign, record, changed)
    try:
        revision.revise(call.step, record, changed, rewritten)
        _after_editing_a_line(call, record, hops)
    except RuleRefusal as refusal:  # `set` cannot be overruled, since `anyway` would be part of the value
        raise Refusal(f"{refusal}: the command delete can overrule that") from None


def _shown(call: Call, record: Record, hops: list[paths.Hop]) -> str:
    if hops[-1].on_a_line and isinstance(hops[-1].field.form, Worded):
        return paths.words_of(hops[-1], paths.value_at(record, hops[:-1], call.campaign), call.campaign)
    return paths.text_at(record, hops, call.campaign)


@command("join AREA VALUE")
def join(call: Call) -> None:
    """Give any area an exit, such as east: Vestry, locked, 10m. If the other area is new, it is made."""
    area = call.record(Area)
    text = call.line.rest("the exit")
    call.line.end()
    if EXIT.is_between_commas(text, call.campaign):
        to = EXIT.read(text, "Exits", None).to
        if not names.find(to, call.campaign.areas.names()):
            _make_area(call, to)
    _set(call, area, paths.read_path(area, "exits.new"), text)


def _written_if_played(call: Call, record: Record) -> Record | None:
    is_played = before_play.keeps_play_apart(call.campaign, record)
    return before_play.written_version(call.campaign, record) if is_played else None


def _edited(
    call: Call, record: Record, hops: list[paths.Hop], edit: Callable[[Record, list[paths.Hop]], Record]
) -> tuple[Record, Record | None]:
    """Return the record with an edit made, and its written version with the same edit, if play can have changed it."""
    changed, written = edit(record, hops), _written_if_played(call, record)
    if written is None:
        return changed, None
    if same_place := paths.same_place_in(written, record, hops):
        with contextlib.suppress(Refusal):  # the written version may have that line already
            return changed, edit(written, same_place)
        return changed, written
    return changed, _written_if_played(call, changed)  # it is an edit to a line that play brought


def _after_editing_a_line(call: Call, old: Record, hops: list[paths.Hop]) -> None:
    """If a line of a list was edited, carry its new name to whatever refers to it, and say if it was split."""
    to_the_line = hops if hops[-1].on_a_line else hops[:-1]
    if not to_the_line or not isinstance(to_the_line[-1].field.form, LineForm):
        return
    new = call.campaign.shelf(type(old))[old.name]
    was, now = (paths.value_at(record, to_the_line, call.campaign) for record in (old, new))
    if isinstance(was, Item) and (now.contents or now.money) and paths.was_split(old, new, to_the_line):
        call.step.tell(events.LineSplit(now.name))
    if isinstance(was, Item) and isinstance(old, Category) and was.name != now.name:
        copy_rules_to_renamed_item(call, was.name, now.name)
    renaming.follow_line(call.step, new, was, now, content.roles())


def _require_own(call: Call, record: Record) -> None:
    if record.name not in call.campaign.shelf(type(record)):
        raise Refusal(f"{record.name} ships with the program: create a role of your own from it")


def _rename(call: Call, record: Record, text: str) -> None:
    name = Name().read(text, "A name", None)
    if fold(name) != fold(record.name):
        check_free(call, type(record), name)
    _require_own(call, record)
    renaming.rename(call.step, record, name, content.roles())


@command("rename KIND NAME to NAME", slow=Slow(lambda referee, words: is_large(referee)))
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
    """Delete a record that nothing uses, or one line of a list in it, such as inventory.2. Give the whole name."""
    kind = call.kind()
    typed = [call.line.peek(ahead) for ahead in range(LONGEST_NAME)]
    begun, record = call.line.at, call.record(kind)
    called = " ".join(token.text for token in typed[: call.line.at - begun] if token)
    hops = _path(call, record, whole=True) if call.line.more() else None
    call.line.end()
    names.require_whole(called, record.name)
    if hops:
        edited = _edited(call, record, hops, lambda old, at: paths.without_line(old, at, call.campaign))
        revision.revise(call.step, record, *edited)
        title = title_of(paths.value_at(record, hops, call.campaign))
        call.step.tell(events.LineDeleted(record.name, hops[-1].field.label, title or "a line"))
    else:
        _require_own(call, record)
        is_held = isinstance(record, Entry) and record.handed
        call.step.require(not is_held, f"{record.name} has been handed out, and the players would lose it")
        revision.delete(call.step, record)
        call.step.tell(events.Deleted(KIND_OF[type(record)], record.name))


@command("note TEXT")
def note(call: Call) -> None:
    """Add a line to the journal entry Notes, stamped with the time, the place and whom you are talking to."""
    text = call.line.rest("the note")
    call.line.end()
    entry = call.campaign.shelf(Entry).get(NOTES) or Entry(NOTES)
    earlier = entry.text.removesuffix("\n") + "\n" if entry.text else ""
    call.step.put(replace(entry, text=f"{earlier}{chronicle.stamp(call.campaign)}: {text}\n"))
    call.step.tell(events.Noted(text))
