"""Opening, resolving and listing threads."""

from ...fields import names
from ...rules.model import limits
from ...rules.model.quantities import SECOND
from ...rules.model.records import Entry
from ...rules.story import threads
from ...text.threads import terms_of
from ..language.call import Call
from ..language.registry import commands_for
from ..language.when import read_when

command = commands_for("Story")


def _entry_or_new(call: Call) -> Entry:
    """Only an entry's whole name means it, since the start of one may be meant as a new name."""
    line, journal = call.line, call.shelf(Entry)
    line.offer(journal.names())
    first = line.peek()
    name = line.new_name("the thread's name", "due", "worth")
    if first and (entry := journal.get(name)):
        line.resolve(first, entry, line.last_taken())
        return entry
    return Entry(name)


@command("thread NAME [due WHEN|never] [worth N]")
def thread(call: Call) -> None:
    """Open a promise, debt, quest or clue, or change its terms. The clock stops when it falls due."""
    line, entry = call.line, _entry_or_new(call)
    due, worth = threads.deadline(call.campaign, entry), entry.worth
    if entry.state != "open" and due is not None and due <= call.campaign.table.clock:
        due = None
    while part := line.accept("due", "worth"):
        if part == "worth":
            worth = line.whole("the worth", 0, limits.WHOLE_NUMBER)
        else:
            due = None if line.accept("never") else read_when(call, "worth")
    line.end()
    threads.open_thread(call.step, entry, due, worth)
    call.data |= _data_of(call, call.shelf(Entry)[entry.name])


@command("resolve NAME [failed]")
def resolve(call: Call) -> None:
    """Close a thread. Unless it failed, its worth is split as experience, as by finish, and only once."""
    line, journal = call.line, call.shelf(Entry)
    pools = [each.name for each in threads.open_threads(call.campaign)], journal.names()
    line.offer(pools[0])
    first = line.peek()
    word = line.words("the thread's name", "failed")
    entry = journal.get(word) or journal[names.choose(word, "thread", *pools)]
    assert first is not None
    line.resolve(first, entry, line.last_taken())
    failed = bool(line.accept("failed"))
    line.end()
    share = threads.resolve(call.step, entry, failed)
    call.data |= _data_of(call, call.shelf(Entry)[entry.name]) | {"share": share}


@command("threads", "look")
def list_threads(call: Call) -> None:
    """List the open threads, soonest first."""
    call.line.end()
    campaign = call.campaign
    lines = [(each.name, terms_of(campaign, each)) for each in threads.open_threads(campaign)]
    call.text += [f"{name}: {terms}" for name, terms in lines] or ["No thread is open: the command thread opens one."]
    call.data["threads"] = [_data_of(call, each) for each in threads.all_threads(campaign)]


def _data_of(call: Call, entry: Entry) -> dict[str, object]:
    due = threads.deadline(call.campaign, entry)
    return {"name": entry.name, "state": entry.state, "due": due and due / SECOND, "worth": entry.worth}
