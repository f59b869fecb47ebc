"""The command language, as the referee uses it. It is slow to import, so the first frame does without it."""

from ..rules import events
from ..rules.model.campaign import Campaign
from ..rules.model.changes import replace
from ..storage.log_entry import LogEntry, oldest_covered_by
from ..visibility import public_lines
from .language.applying import apply, complete, outcome_of
from .language.call import Call
from .language.outcome import Outcome
from .language.parsing import Sentence, command_in, read_sentence
from .language.registry import help_on_all
from .language.replay import replay_of

__all__ = ["apply", "command_in", "complete", "entry_for", "help_on_all", "outcome_of", "read_sentence"]

# These make a step even when nothing else changes.
_WORTH_A_STEP = (
    events.Checked,
    events.Fell,
    events.Immune,
    events.Opposed,
    events.Rolled,
    events.Said,
    events.TriedOnObject,
    events.Whispered,
)


def entry_for(sentence: Sentence, call: Call, outcome: Outcome, before: Campaign, blank: LogEntry) -> LogEntry | None:
    """Return `blank` filled in with what the log keeps of a command, or None if it was no step."""
    step = call.step
    is_worth_it = call.correction or any(isinstance(event, _WORTH_A_STEP) for event in step.events)
    if step.campaign == before and not is_worth_it:
        return None
    threw = not call.correction and (step.table.dice != before.table.dice or step.dice.fallen)
    if blank.by:
        outcome.text, outcome.asides = [*outcome.text, f"Chosen by {blank.by}."], [*outcome.asides, len(outcome.text)]
    entry = replace(
        blank,
        clock=step.table.clock,
        lines=outcome.text,
        public=public_lines.lines_for(step.start.unguarded() if blank.rerolls else before, step, call.becomes),
        command=sentence.text if threw else "",  # as it was typed, for `reroll`
        verb=outcome.verb,
        kinds=list(dict.fromkeys(type(event).__name__ for event in step.events)),
        hints=outcome.hints,
        asides=outcome.asides,
        briefs=outcome.briefs,
        replay=replay_of(sentence, call),
        correction=call.correction,
    )
    return _with_a_notice(call, before, entry) if entry.correction or entry.rerolls else entry


def _with_a_notice(call: Call, before: Campaign, entry: LogEntry) -> LogEntry:
    """Tell the players that what they saw has been replaced, unless the new lines say so."""
    from ..visibility.revisions import CORRECTED, Telling, notice_of  # it builds views, which few commands need

    if any(line.parts[:1] == [public_lines.THROWN_AGAIN] for line in entry.public):
        return entry
    numbered = replace(entry, number=call.referee.store.history.head() + 1)
    replaced = call.referee.steps(numbered.number - oldest_covered_by(numbered))
    old, new = Telling(before, replaced), Telling(call.step.campaign, [*replaced, numbered])
    notice = notice_of(CORRECTED, old, new, None if entry.correction else call.referee.connected())  # as in an undo
    return replace(entry, public=[*notice, *entry.public])
