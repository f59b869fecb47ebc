"""The story, in words."""

from typing import assert_never

from ...rules import events
from ..wording import minute


def sentence(event: events.StoryEvent) -> str:
    match event:
        case events.ThreadOpened(name, due, worth, was_open):
            terms = [f"due {minute(due)}"] if due is not None else []
            terms += [f"worth {worth} experience"] if worth else []
            return ", ".join([f"{'Still open' if was_open else 'A thread opens'}: {name}", *terms]) + "."
        case events.ThreadResolved(name, failed, paid_before):
            again = " Its worth was paid before." if paid_before else ""
            return f"A thread {'has failed' if failed else 'is done'}: {name}.{again}"
        case events.ThreadDue(name, clock):
            return f"A thread falls due: {name} ({minute(clock)})."
        case events.Adjourned(entry):
            return f"The evening is over. What happened is in the journal, as {entry}."
        case _:
            assert_never(event)
