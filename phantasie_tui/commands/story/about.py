"""The page about a name."""

from ...rules.model.campaign import KIND_OF
from ...rules.names.spellings import LINKED, Linked
from ..language.call import Call
from ..language.registry import commands_for

command = commands_for("Story", "look")


@command("about NAME")
def about(call: Call) -> None:
    """A person, place, thread, magic item or journal entry: what and where it is, and each mention, newest first."""
    from ...story.about import record_meant  # which the first frame does without

    if not call.line.peek():
        call.line.offer(*(call.campaign.shelf(kind).names() for kind in LINKED))
    typed = call.line.rest("the name")
    call.line.end()
    tell_about(call, record_meant(call.campaign, typed))


def tell_about(call: Call, record: Linked) -> None:
    from ...story.about import about  # which the first frame does without

    page = about(call.referee, record)
    call.text += page.lines
    mentions = [{"kind": hit.kind, "name": hit.name, "text": hit.text} for hit in page.mentions]
    call.data |= {"kind": KIND_OF[type(record)], "name": record.name, "where": page.where, "mentions": mentions}
