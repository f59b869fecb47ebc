"""What the last word of an unfinished line could become.

No command describes its grammar twice. Its handler reads the line so far, and whatever it asks for next is offered.
"""

from __future__ import annotations

import contextlib

from ...fields import names
from ...rules.refusal import Refusal
from ...rules.step import Step
from .arguments import Arguments, ReadToTheEnd
from .call import Call
from .registry import COMMANDS, PURPOSES, commands_of
from .services import Services
from .tokens import Token, actor_and_tokens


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
