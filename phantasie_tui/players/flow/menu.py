"""A player's menu: from the options in his view, by way of a few questions, to the move that he sends."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import cast, get_args

from msgspec.structs import replace

from ...fields import names
from ...rules.grid.cells import steps
from ...rules.model.grid_picture import Cell, cell_name
from ...rules.model.refusal import Refusal
from ...visibility.offers import MONEY, Choice, Option, Play, SpecialMove
from ...visibility.previews import preview
from ...visibility.view_types import View
from ..net.wire import Intent
from .questions import Aim, Amount, Answer, Entry, Listing, Stage, knows
from .slash import COMMANDS, WITH_A_THING

_MANOEUVRES = "manoeuvre"
_A_CELL = ("a cell",)  # no name is a tuple
_PREVIEWED = 12  # targets of a list, since each may take a search of the grid
_TALK = "say", "roll", "help"
# For the verbs that do not read well as they are: the row of the first list, and the words before a thing
_WORDING = {
    "talk": ("Talk to", "Talk to"),
    "pick-lock": ("Pick a lock", "Pick the lock:"),
    "set-trap": ("Set a trap", "Set"),
    "take-trap": ("Take up a trap", "Take up"),
    "note": ("Write a note", "Write a note"),
    "strike": ("Strike out a note", "Strike out:"),
}


def _options(view: View) -> dict[Hashable, Option]:
    return _by_key(view.play.options if view.play else ())


def _by_key(options: Sequence[Option]) -> dict[Hashable, Option]:
    """Return each option under a key that stays the same from one view to the next."""
    return {(o.verb, o.thing, o.spell, o.among if o.verb == "take" else ()): o for o in options}


def _heading(option: Option) -> str:
    """The row of the first list that an option is found under, or "" if it has its own."""
    return option.verb if option.verb in WITH_A_THING else _MANOEUVRES if option.verb in get_args(SpecialMove) else ""


def _thing(option: Option) -> str:
    source = f" from {option.among[0]}" if option.verb == "take" and option.among else ""
    return option.thing + (f" for {option.spell}" if option.spell else "") + source


def _title(heading: str) -> str:
    return _WORDING[heading][0] if heading in _WORDING else heading.capitalize()


def _words(option: Option) -> str:
    verb = _WORDING[option.verb][1] if option.verb in _WORDING else option.verb.capitalize()
    return f"{verb} {_thing(option)}".strip()


def _note(option: Option) -> str:
    return option.note or ("" if option.verb in WITH_A_THING else COMMANDS[option.verb].does.lower())


def first_list(view: View) -> Listing:
    def offered(view: View) -> tuple[Entry, ...]:
        play = view.play or Play()
        return _first_entries(play.options, play.choice)

    listing = Listing("Your moves", offered, _first_chosen, id="moves")
    listing.follow(view)
    listing.at = int("cancel" in listing.entries)  # start below that row, so that keys pressed from habit still work
    return listing


@lru_cache(maxsize=64)
def _first_entries(options: tuple[Option, ...], choice: Choice | None) -> tuple[Entry, ...]:
    """A page asks for these with every view, and another's step seldom changes them."""
    taking_back = [Entry("cancel", "Take back your move", choice.words)] if choice else []
    return (*taking_back, *_entries_for(_by_key(options)))


def _entries_for(options: dict[Hashable, Option]) -> Iterator[Entry]:
    under: dict[str, list[str]] = {}
    for option in options.values():
        under.setdefault(_heading(option), []).append(option.thing or option.verb)
    for key, option in options.items():
        if not (heading := _heading(option)):
            yield Entry(key, _words(option), _note(option))
        elif things := under.pop(heading, None):
            yield Entry(heading, f"{_title(heading)}...", ", ".join(dict.fromkeys(things[:12])))
    yield from (Entry(command, command.capitalize(), COMMANDS[command].does.lower()) for command in _TALK)
    yield from (Entry(key, _words(o), _note(o), only_if_filtered=True) for key, o in options.items() if _heading(o))


def _first_chosen(view: View, keys: list[Hashable]) -> Answer:
    [key] = keys
    if key == "cancel":
        return Intent("cancel")
    if key in _TALK:
        return cast(Answer, key)
    return list_under(key, view) if isinstance(key, str) else _ask_targets(key, view)


def list_under(heading: str, view: View) -> Listing:
    def offered(view: View) -> list[Entry]:
        under = ((key, option) for key, option in _options(view).items() if _heading(option) == heading)
        return [Entry(key, _thing(option) or _words(option), _note(option)) for key, option in under]

    listing = Listing(_title(heading), offered, lambda view, keys: _ask_targets(keys[0], view), id=heading)
    listing.follow(view)
    return listing


def question_left_by(intent: Intent, view: View) -> Stage | None:
    """Return what a typed move leaves open, as `/cast` leaves the spell. None if the console can take it as it is."""
    options = {key: option for key, option in _options(view).items() if option.verb == intent.verb}
    if not options or intent.targets or intent.cell or intent.count or intent.spell or intent.place:
        return None
    if intent.verb in WITH_A_THING:
        if not intent.thing:
            return list_under(intent.verb, view)
        things = [option.thing for option in options.values()]
        meant = names.exact(intent.thing, things) or names.by_prefix(intent.thing, things)
        options = {key: option for key, option in options.items() if option.thing in meant}
    if len(options) != 1:
        return None
    [(key, option)] = options.items()
    is_open = option.cell or option.to_cell or option.places or (option.targets and len(option.among) > 1)
    return cast(Stage, _ask_targets(key, view)) if is_open else None


def _still_on_offer(key: Hashable, view: View) -> Option:
    if option := _options(view).get(key):
        return option
    raise Refusal("That move is no longer on offer: go back.")


def _ask_targets(key: Hashable, view: View) -> Answer:
    """Return the first question that an option needs: of targets, a cell or a count. With none, return the move."""
    option = _still_on_offer(key, view)
    if option.typed:
        return "note"
    if option.verb == "take":
        return _ask_count(key, view, option.among[:1])
    if not (option.targets and option.among):
        return _ask_cell(key, view) if option.cell else _ask_count(key, view)

    def chosen(view: View, keys: list[Hashable]) -> Answer:
        if keys == [_A_CELL]:
            return _ask_cell(key, view)
        if _A_CELL in keys:
            raise Refusal("Choose either a cell or those that you have marked.")
        return _ask_where(key, view, [str(name) for name in keys])

    joining = {"cast": " on", "use": " on", "give": " to", "walk": " to"}.get(option.verb, "")
    listing = Listing(f"{_words(option)}{joining}", lambda view: _targets(key, view), chosen, option.targets, move=key)
    listing.follow(view)
    return listing


def _targets(key: Hashable, view: View) -> list[Entry]:
    option = _options(view).get(key)
    if option is None:
        return []
    notes = {each.name: condition_of(view, each.name) for each in view.figures}
    for each in [each for each in view.figures if each.name in option.among[:_PREVIEWED] and not each.you]:
        if each.at and (words := preview(view, option, each.at).words):
            notes[each.name] += f"; {words}"
    people = [Entry(name, name, notes.get(name, "")) for name in option.among]
    cell = [Entry(_A_CELL, "A cell...", "with a cursor on the grid")] if option.cell else []
    return cell + people if option.verb == "walk" else people + cell


def condition_of(view: View, name: str) -> str:
    """Return how someone looks, in a few words."""
    for figure in view.figures:
        if figure.name == name:
            life = "{}/{}".format(*figure.life) if figure.life else figure.wounds
            return f"you, {life}" if figure.you else life
    return ""


def own_cell(view: View) -> Cell | None:
    return next((figure.at for figure in view.figures if figure.you), None)


def _ask_cell(key: Hashable, view: View) -> Aim:
    option, start = _still_on_offer(key, view), own_cell(view) or (0, 0)
    foes = [foe.at for foe in view.enemies if foe.at and not foe.is_dead and option.verb != "walk"]
    cell = min(foes, key=lambda cell: steps(start, cell), default=start)
    return _aim(key, view, cell)


def _aim(key: Hashable, view: View, cell: Cell) -> Aim:
    def chosen(view: View, cell: Cell) -> Answer:
        option = _still_on_offer(key, view)
        if (name := _target_at(view, option, cell)) and (option.verb == "walk" or not option.cell):
            return _ask_where(key, view, [name])
        if not option.cell:
            raise Refusal(f"You see no target at {cell_name(cell)}.")
        return _ask_count(key, view, cell=cell)

    option = _still_on_offer(key, view)
    return Aim(f"{_words(option)} {'to' if option.verb == 'walk' else 'at'}", view.scene.name, cell, chosen, move=key)


def _target_at(view: View, option: Option, cell: Cell) -> str:
    return next((each.name for each in view.figures if each.at == cell and each.name in option.among), "")


def pointed_at(stage: Stage, view: View) -> tuple[Option | None, Cell | None]:
    """Return the move that a question aims, and the cell of its cursor or of the target under its cursor."""
    option = _options(view).get(stage.move)
    if isinstance(stage, Listing):
        names = [entry.key for entry in stage.shown[stage.at : stage.at + 1]]
        return option, next((each.at for each in view.figures if option and each.name in names), None)
    return option, stage.cell if isinstance(stage, Aim) else None


def aim_in_words(aim: Aim, view: View) -> str:
    """Return who is under the cursor, and what would come of the move there."""
    if not knows(view, aim.cell):
        return "not seen"
    there = [f"{each.name} ({condition_of(view, each.name)})" for each in view.figures if each.at == aim.cell]
    option, own = pointed_at(aim, view)[0], own_cell(view)
    away = f"{steps(own, aim.cell)} away" if own and own != aim.cell else ""
    return ", ".join(filter(None, [*there[:1], (option and preview(view, option, aim.cell).words) or away]))


def listed_at(listing: Listing, view: View, cell: Cell) -> str:
    option = _options(view).get(listing.move)
    return _target_at(view, option, cell) if option else ""


def aim_by_tap(stage: Stage | None, view: View, cell: Cell) -> Aim:
    """Return the question that a tap on the grid begins: of the move in hand, or else of a blow or a walk."""
    options = _options(view)
    if isinstance(stage, Listing) and stage.move in options:
        keys = [stage.move]
    else:
        keys = [key for verb in ("fight", "walk") for key, option in options.items() if option.verb == verb]
    fitting = [key for key in keys if options[key].cell or _target_at(view, options[key], cell)]
    if not fitting:
        raise Refusal(f"You see no target at {cell_name(cell)}." if keys else "You cannot move now.")
    aim = _aim(fitting[0], view, cell)
    aim.point_at(view, cell)
    aim.is_guessed = not (isinstance(stage, Listing) and stage.move in options)
    return aim


def _ask_where(key: Hashable, view: View, targets: Sequence[str]) -> Answer:
    """Return the question of where a spell is to take its targets, if it moves them."""
    option = _still_on_offer(key, view)
    intent, title = Intent(option.verb, option.thing, tuple(targets), spell=option.spell), f"{_words(option)} to"
    if option.to_cell:
        return Aim(title, view.scene.name, own_cell(view) or (0, 0), lambda _, cell: replace(intent, cell=cell))
    if not option.places:
        return _ask_count(key, view, targets)
    entries = [Entry(place, place, "") for place in option.places]
    listing = Listing(title, lambda _: entries, lambda _, keys: replace(intent, place=str(keys[0])))
    listing.follow(view)
    return listing


def _ask_count(key: Hashable, view: View, targets: Sequence[str] = (), cell: Cell | None = None) -> Answer:
    """Return the move, now that it is aimed, unless the player has yet to say how many."""
    option = _still_on_offer(key, view)
    intent = Intent(option.verb, option.thing, tuple(targets), cell, spell=option.spell)
    if option.count <= 1:
        return intent

    def counted(view: View, count: int) -> Intent:
        _still_on_offer(key, view)
        return replace(intent, count=count)

    title = f"{_words(option)}: how {'much' if option.thing == MONEY else 'many'}?"
    return Amount(title, option.count, option.count if option.verb == "take" else 1, counted)
