"""The page about a name."""

from ...rules.model.campaign import KIND_OF
from ...rules.model.written_links import without_link_marks
from ...rules.names.spellings import LINKED, Linked
from ...story import search
from ...story.about import about as page_about
from ...story.about import record_meant
from ..language.call import Call
from ..language.registry import commands_for
from ..language.slowness import Slow

command = commands_for("Story", "look")


@command("about NAME", slow=Slow(lambda referee, _: not search.is_ready(referee)))
def about(call: Call) -> None:
    """A person, place, thread, magic item or journal entry: what and where it is, and each mention, newest first."""
    if not call.line.peek():
        call.line.offer(*(call.campaign.shelf(kind).names() for kind in LINKED))
    typed = call.line.rest("the name")
    call.line.end()
    tell_about(call, record_meant(call.campaign, typed))


def tell_about(call: Call, record: Linked) -> None:
    page = page_about(call.referee, record)
    call.text += page.lines
    mentions = [{"kind": hit.kind, "name": hit.name, "text": without_link_marks(hit.text)} for hit in page.mentions]
    call.data |= {"kind": KIND_OF[type(record)], "name": record.name, "where": page.where, "mentions": mentions}
