"""The commands `void` and `amend`, which correct an old step and keep what came after."""

from collections.abc import Sequence

from ...rules import events
from ...rules.model import limits
from ...rules.model.refusal import Refusal
from ...storage.log_entry import LogEntry
from ...text import differences, log_lines
from ..language.call import Call
from ..language.parsing import faces_in, read_sentence
from ..language.registry import commands_for
from ..language.services import Services
from ..language.slowness import Slow, first_number, is_large
from .correction import Corrected, Request, correct

command = commands_for("History", "correction")
_MOST_NAMED = 12
_MANY_STEPS = 10


def _replays_much(referee: Services, words: Sequence[str]) -> bool:
    return first_number(words) > _MANY_STEPS or is_large(referee)


def _step_and_move(call: Call) -> tuple[int, int]:
    back = call.line.whole("the number of steps back", 1, limits.CORRECTED_STEPS)
    return back, call.line.whole("the move", 1) if call.line.accept("move") else 0


@command("void N [move K]", slow=Slow(_replays_much))
def void(call: Call) -> None:
    """Take out the step N back, where 1 is the last, or move K of a run of auto. Later steps are played again."""
    request = Request(*_step_and_move(call))
    call.line.end()
    _correct(call, request)


@command("amend N [move K] rolls DICE|to COMMAND", slow=Slow(_replays_much))
def amend(call: Call) -> None:
    """Play the step N back with other dice, or put another command in its place. The later steps are played again."""
    request, line = Request(*_step_and_move(call)), call.line
    if line.expect("rolls", "to") == "rolls":
        request = request._replace(rolls=faces_in(line.tokens_left()))
    else:
        request = request._replace(command=line.rest("the command"))
    line.end()
    if request.command and (other := read_sentence(request.command).command).nature != "step":
        raise Refusal(f"{other.name} cannot stand in for a step: give a command that plays or edits")
    _correct(call, request)


def _correct(call: Call, request: Request) -> None:
    before, result = call.campaign.unguarded(), correct(call.referee, request)
    changes = differences.between(before, result.campaign, result.becomes)
    speeches = [event for event in result.events if isinstance(event, events.Said | events.Whispered)]
    call.data |= {
        "changes": changes,
        "left_out": [
            {"step": result.timeline.back(each.number), "command": each.command, "reason": each.reason}
            for each in result.left_out
        ],
        "dropped": [result.timeline.back(number) for number in result.dropped],
    }
    told = log_lines.tell([event for event in result.events if event not in speeches], call.campaign.rules).lines
    entry = result.timeline.entry(result.stored.number)
    as_told = log_lines.tell(result.events, call.campaign.rules).lines
    if result.campaign == before and not request.voids and set(as_told) <= set(entry.lines):
        call.text.append("Nothing changes: the step comes to the same.")
        return
    call.step.campaign, call.correction = result.campaign, result.stored
    call.talked_to = [*result.talked_to, *call.referee.talk.talked_to_after(call.referee.head)]
    call.was_called, call.becomes = result.was_called, result.becomes
    call.text.append(f"Correction: {_what_is_done(entry, result, request)}")
    call.text += [f"Now: {line}" if not n else line for n, line in enumerate(told)]
    call.text += changes or ["Nobody's life force, goods or experience changes."]
    call.text += _what_is_lost(result)
    call.step.events += speeches


def _what_is_done(entry: LogEntry, result: Corrected, request: Request) -> str:
    which = f"move {request.move} of step {entry.number}" if request.move else f"step {entry.number}"
    return f"{which} is {'taken out' if request.voids else 'amended'}. It was: {_unquoted(result.was) or _title(entry)}"


def _title(entry: LogEntry) -> str:
    return entry.for_console[0] if entry.lines else entry.label


def _unquoted(text: str) -> str:
    return text.replace('"', "")


def _what_is_lost(result: Corrected) -> list[str]:
    entry = result.timeline.entry
    lines = [
        f"Left out: step {number}, {_unquoted(text)[:80] or entry(number).label}. {reason.partition(': ')[0]}."
        for number, text, reason in result.left_out
    ]
    if result.dropped:
        count = len(result.dropped)
        later = "1 later step is" if count == 1 else f"{count} later steps are"
        lines.append(f"The fight no longer ends there, so {later} dropped:")
        lines += [f"  step {number}: {_title(entry(number))[:100]}" for number in result.dropped[:_MOST_NAMED]]
        lines += [f"  and {count - _MOST_NAMED} more"] * (count > _MOST_NAMED)
    return lines
