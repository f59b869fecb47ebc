"""Reading a length of time or a moment from a command."""

from ...rules.model import moments
from .arguments import Arguments
from .call import Call


def read_when(call: Call, *before: str) -> int:
    """Return the moment to come that the words up to one of the keywords `before` mean."""
    line = call.line
    line.offer(moments.HOURS_BY_NAME, ["day"])
    words = [line.take("the time").text]
    if words[0].lower() in ("at", "until"):
        line.offer(moments.HOURS_BY_NAME, ["day"])
    while line.more(before, before=before):
        words.append(line.accept(",") or line.take("the time").text)
    return moments.moment_to_come(" ".join(words), call.campaign.table.clock, call.campaign.rules)


def only_a_time_is_left(line: Arguments) -> bool:
    words: list[str] = []
    while token := line.peek(len(words)):
        words.append(token.text)
    return moments.looks_like_one(" ".join(words))
