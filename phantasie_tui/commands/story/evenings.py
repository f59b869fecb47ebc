"""Ending an evening, and telling it again at the next."""

from itertools import count

from ...rules import events
from ...rules.model.changes import replace
from ...rules.model.records import Entry
from ...rules.model.refusal import Refusal
from ...storage.files import layout
from ...story import chronicle, summary
from ..language.call import Call
from ..language.registry import commands_for

command = commands_for("Story")


@command("adjourn")
def adjourn(call: Call) -> None:
    """End the evening, and write what happened into the journal as Evening 1 and so on."""
    call.line.end()
    call.referee.store.folder.require_whole(layout.CHRONICLE)
    campaign, kept = call.campaign, call.campaign.chronicle
    if not kept.tonight:
        since = f" since Evening {kept.evenings} was adjourned" if kept.evenings else " yet"
        raise Refusal(f"Nothing has happened{since}, so there is no evening to adjourn")
    number = next(n for n in count(kept.evenings + 1) if f"Evening {n}" not in campaign.shelf(Entry))
    entry = Entry(f"Evening {number}", "\n\n".join(summary.for_referee(campaign.unguarded(), kept.tonight)) + "\n")
    closed = replace(kept, evenings=number, tonight=(), last_evening=kept.tonight, talking_to="", met_here=())
    call.step.campaign = campaign.put(entry).with_chronicle(closed)
    call.step.tell(events.Adjourned(entry.name))
    call.data |= {"entry": entry.name, "text": entry.text}


@command("previously", "look")
def previously(call: Call) -> None:
    """The last evening as the players know it, to read aloud. "handout previously" gives it to them."""
    call.line.end()
    call.referee.store.folder.require_whole(layout.CHRONICLE)
    call.data["text"] = text = chronicle.previously(chronicle.up_to_date(call.referee)).text
    call.text += text.split("\n")
