"""Running a command's handler, with nothing saved: to apply a whole line, or to complete an unfinished one.

No command describes its grammar twice. Its handler reads the line so far, and whatever it asks for next is offered.
"""

from __future__ import annotations

import contextlib
from collections.abc import Sequence

from ...fields import names
from ...rules import events
from ...rules.grid.standing import stand_after_hand_edits
from ...rules.model.campaign import Campaign
from ...rules.model.changes import replace
from ...rules.model.progress import Progress, unwatched
from ...rules.model.refusal import Refusal
from ...rules.model.shelf import BrokenFile
from ...rules.names.references import guarded
from ...rules.step import FirstPlaying, Step
from ...rules.world.end_of_step import conclude
from ...storage.files import layout
from ...story import chronicler
from ...text import log_lines
from ...visibility.naming import hold_names
from .arguments import Arguments, ReadToTheEnd
from .call import Call
from .outcome import Outcome
from .parsing import Sentence
from .registry import COMMANDS, PURPOSES, commands_of
from .services import Services
from .tokens import Token, actor_and_tokens


def apply(
    referee: Services,
    sentence: Sentence,
    campaign: Campaign,
    ask: bool = False,
    progress: Progress = unwatched,
    again: FirstPlaying | None = None,
    talked_to: Sequence[str] | None = None,
) -> Call:
    """Read the line strictly, and then leniently. If neither reads, the one that got further says why."""
    command = sentence.command
    is_played = command.is_step and command.nature != "correction"
    only_looks_at_the_table = command.needs_the_table and not command.is_step
    if command.needs_the_table:
        referee.store.folder.require_whole(layout.TABLE, layout.SETTINGS)
    if talked_to is None:
        talked_to = referee.talk.talked_to_after(referee.head) if is_played and referee.talk else ()
    campaign = guarded(chronicler.with_talk(campaign, talked_to))
    failures: list[tuple[int, Refusal]] = []
    for lenient in False, True:
        line = Arguments(sentence.text, sentence.arguments, command.usage, sentence.after_verb, lenient=lenient)
        step = Step(campaign, sentence.rolls, sentence.anyway, ask)
        if again:
            step.dice.repeat(again.faces, again.fresh_from)
            step.recalls = again.recalls
        if is_played or only_looks_at_the_table:
            stand_after_hand_edits(step)
        if only_looks_at_the_table:  # the table shows where people will stand, but nobody has been moved yet
            step.events.clear()
        try:
            call = Call(referee, step, line, sentence.actor, progress)
            call.verb, call.talked_to = command.name, talked_to
            command.handler(call)
        except Refusal as refusal:
            if line.ended or isinstance(refusal, BrokenFile):
                raise
            failures.append((line.at, refusal))
            continue
        if is_played:
            conclude(step)
        step.campaign = step.campaign.unguarded()
        if command.is_step:
            hold_names(step)
        if is_played:
            chronicler.record(step)
        return call
    raise max(failures, key=lambda failure: failure[0])[1]


def outcome_of(call: Call) -> Outcome:
    step = call.step
    if step.dice.left_over:
        step.tell(events.DiceLeftOver([str(face or "?") for face in step.dice.left_over]))
    told = log_lines.tell(step.events, step.rules)
    text = (call.text + told.lines) or ["Nothing changes."]
    asides = [len(call.text) + n for n in told.asides]
    briefs = [replace(brief, line=len(call.text) + brief.line) for brief in told.briefs]
    return Outcome(
        call.verb, text, call.data, step.events, told.hints, asides=asides, briefs=briefs, with_links=call.with_links
    )


def complete(referee: Services, text: str) -> tuple[int, list[str]]:
    """Where the last word starts, and the words that fit there."""
    actor, tokens = actor_and_tokens(text, COMMANDS)
    start, word = len(text), ""
    if tokens and tokens[-1].end == len(text) and tokens[-1].text != ",":
        typing = tokens.pop()
        start, word = typing.start, typing.text.strip('"')
    if not tokens:
        verbs = [command.name for purpose in PURPOSES for command in commands_of(purpose)]
        return start, [verb for verb in verbs if verb.startswith(word.lower())]
    offers = _asked_for_next(referee, text, actor, tokens)
    if word:
        key = names.typed_key(word)
        offers = [offer for offer in offers if key in names.searchable(offer.strip('"'))]
    return start, offers


def _asked_for_next(referee: Services, text: str, actor: Token | None, tokens: list[Token]) -> list[str]:
    verb, *arguments = tokens
    if verb.keyword not in COMMANDS:
        return []
    line = Arguments(text, arguments, completing=True)
    with contextlib.suppress(Refusal, ReadToTheEnd):
        COMMANDS[verb.keyword].handler(Call(referee, Step(referee.store.campaign), line, actor))
    return list(dict.fromkeys(line.offers))
