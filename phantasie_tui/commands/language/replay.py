"""A step as it is stored to be played again: who acted, on whom and with what, and the faces of its dice."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

from ...rules import events
from ...rules.model.changes import replace
from ...rules.step import Step
from ...storage.log_entry import Replay
from .builder import CommandText, command
from .call import Call
from .meanings import Meant, spelled
from .parsing import Sentence, verb_in

# Past these a step is not kept for playing again, since the log is read at every start.
_LONGEST_COMMAND = 4000
_MOST_FACES = 2000
_KEPT_BY_WHAT_THEY_WROTE = ("write", "stock")  # to stock again would be slow, and might give other creatures


def replay_of(sentence: Sentence, call: Call) -> Replay | None:
    """Return None for a step that read other files, or that is too large to keep."""
    if sentence.command.nature != "step":
        return None
    if call.verb == "write" and not _only_wrote(call.step):
        return resolved_step(call)  # whatever its size, since what it wrote is not all that it did
    if len(call.step.dice.fallen) > _MOST_FACES:
        return None
    replay = replace(resolved_step(call), only_wrote=call.verb in _KEPT_BY_WHAT_THEY_WROTE)
    return replay if len(replay.command) <= _LONGEST_COMMAND else None


def _only_wrote(step: Step) -> bool:
    """Return whether a step left the table and the house rules alone, and every record under its name."""
    start, now = step.start, step.campaign
    pairs = (pair for kind, shelf in now.shelves.items() for pair in shelf.changes_since(start.shelves[kind]))
    same_table = replace(start.table, known=now.table.known, dice=now.table.dice) == now.table
    return same_table and start.settings == now.settings and not step.renamed and all(new for _, new in pairs)


def resolved_step(call: Call) -> Replay:
    step = call.step
    text = resolved_command(call, partial(spelled, step.start))
    calls = step.table.here.up if call.verb in ("next", "auto") else ""
    return Replay(
        text, step.dice.fallen, step.start.table.dice, list(_moves(step)), calls, talked_to=list(call.talked_to)
    )


def resolved_command(call: Call, spell: Callable[[Meant], str]) -> str:
    actor = call.named_actor or call.unnamed_actor
    words = [actor and f"{spell(actor)}:", call.verb, call.line.resolved(spell), "anyway" if call.step.anyway else ""]
    return " ".join(filter(None, words))


def _moves(step: Step) -> Iterator[Replay]:
    """Yield what tactics chose in a `play` or an `auto`, as the commands that would have done the same."""
    for (first, face), (last, last_face) in pairwise([*step.moves_begin, (len(step.events), len(step.dice.fallen))]):
        for text in map(str, _commands_for(step.events[first:last])):
            if prepares(text):
                yield Replay(text)
            else:  # whatever comes after the deed follows from it
                yield Replay(text, step.dice.fallen[face:last_face])
                break


def prepares(text: str) -> bool:
    """Return whether a command of tactics only takes up a weapon for the deed that follows."""
    return verb_in(text) in ("equip", "unequip", "take")


def _commands_for(move: Sequence[events.Event]) -> Iterator[CommandText]:
    for event in move:
        match event:
            case events.Equipped(who, item):
                yield command("equip {}", item, by=who)
            case events.Unequipped(who, item):
                yield command("unequip {}", item, by=who)
            case events.ManoeuvreTried(who, kind, target):
                yield command("{} {}", CommandText(kind), target, by=who)
            case events.Struck(who, target):
                is_a_sneak = any(isinstance(each, events.Watched | events.Oblivious) for each in move)
                yield command("sneak {}" if is_a_sneak else "fight {}", target, by=who)
            case events.Cast(who, name, aim=aim) | events.AbilityUsed(who, name, aim=aim) if aim:
                yield command("cast {} at {}", name, CommandText(aim), by=who)
            case events.ItemUsed(who, item, spell, aim=aim) if aim:
                yield command("use {} {} at {}", item, spell, CommandText(aim), by=who)
            case events.Cast(who, name, targets) | events.AbilityUsed(who, name, targets):
                yield command("cast {} on {}", name, targets or CommandText("here"), by=who)
            case events.ItemUsed(who, item, spell, targets):
                yield command("use {} {} on {}", item, spell, targets or CommandText("here"), by=who)
            case events.Walked(who, _, end) if not any(
                isinstance(each, events.Struck | events.ManoeuvreTried) for each in move
            ):
                yield command("walk to {}", CommandText(end), by=who)
            case events.Parried(who):
                yield command("parry", by=who)
            case events.Moved("moved", _, taker, items):
                yield command("take {}", items[0].name, by=taker.name)
            case events.EscapeTried(who):
                yield command("escape", by=who)
            case events.Fled(who) | events.FlightBlocked(who):
                yield command("flee {}", who)
