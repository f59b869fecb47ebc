"""The page about a name."""

from ...rules.names.spellings import LINKED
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
    record = record_meant(call.campaign, typed)
    page = page_about(call.referee, record)
    call.text, call.with_links = page.plain_lines, page.lines
    call.data |= page.data(record)
