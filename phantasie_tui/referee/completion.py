"""What the last word of an unfinished line could become.

No command describes its grammar twice. Its handler reads the line so far, and whatever it asks for next is offered.
"""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING

from ..fields import names
from ..rules.refusal import Refusal
from ..rules.step import Step
from .call import Call
from .commands import COMMANDS, PURPOSES
from .commands.registry import commands_of
from .line import Line, ReadToTheEnd
from .tokens import Token, actor_and_tokens

if TYPE_CHECKING:
    from .referee import Referee


def complete(referee: Referee, text: str) -> tuple[int, list[str]]:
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


def _asked_for_next(referee: Referee, text: str, actor: Token | None, tokens: list[Token]) -> list[str]:
    verb, *arguments = tokens
    if verb.keyword not in COMMANDS:
        return []
    line = Line(text, arguments, "", lenient=False, completing=True)
    with contextlib.suppress(Refusal, ReadToTheEnd):
        COMMANDS[verb.keyword].handler(Call(referee, Step(referee.campaign), line, actor))
    return list(dict.fromkeys(line.offers))
