"""One page about a person, a place, a magic item, a thread or a journal entry: what it is, and what is said of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from ..fields import names
from ..rules.bookkeeping.whereabouts import areas_listing
from ..rules.figures.bodies import body_of
from ..rules.model.campaign import KIND_OF, KINDS, Campaign
from ..rules.model.records import Area, Entry, Individual, Item, MagicItem
from ..rules.model.refusal import Refusal, cited, some_of
from ..rules.model.shelf import fold
from ..rules.model.written_links import without_link_marks
from ..rules.names.spellings import LINKED, Linked, spellings
from ..rules.story.threads import all_threads, deadline
from ..text import reports, wording
from ..text.sheets import Heading
from .chronicle import ChronicleSource, last_met
from .links import links_in
from .search import Hit, Searched, mentions_of, must_wait

_MOST_MENTIONS = 60
_FIRST_SCREEN = 15, 70  # rows and columns that a small terminal surely shows of a page, with a mention under them


class Asked(ChronicleSource, Searched, Protocol): ...


class About(NamedTuple):
    lines: list[str]
    where: str | None  # the name of an area
    mentions: list[Hit]

    @property
    def plain_lines(self) -> list[str]:
        return [without_link_marks(line) for line in self.lines]

    def data(self, record: Linked) -> dict[str, object]:
        mentions = [{"kind": hit.kind, "name": hit.name, "text": without_link_marks(hit.text)} for hit in self.mentions]
        return {"kind": KIND_OF[type(record)], "name": record.name, "where": self.where, "mentions": mentions}


def record_meant(campaign: Campaign, typed: str) -> Linked:
    """Return what a whole name stands for, or else a first name, a former name, or the start of a name's word."""
    shelves = [campaign.shelf(kind) for kind in LINKED]
    found = [record for shelf in shelves if (record := shelf.get(typed))][:1]
    found = found or [campaign.shelf(kind)[name] for kind, name in spellings(campaign).candidates(typed)]
    for matching in names.exact, names.by_prefix:
        found = found or [shelf[name] for shelf in shelves for name in matching(typed, shelf.names())]
    if not found:
        known = [name for shelf in shelves for name in shelf.names()]
        raise names.unknown(typed, "person, place, magic item or journal entry", known)
    if len({fold(record.name) for record in found}) > 1:
        raise Refusal(f"{cited(typed)} could be {some_of(record.name for record in found)}: say which")
    return found[0]


def about(referee: Asked, record: Linked) -> About:
    campaign = referee.store.campaign
    where, place = _whereabouts(campaign, record)
    head = [_title(campaign, record), *filter(None, [place])]
    if record.formerly:
        head.append(f"Formerly {wording.series(record.formerly)}.")
    if isinstance(record, Individual):
        head += last_met(referee, record.name)
    body = [*_prose(campaign, record), *_section("Threads", list(_threads(campaign, record)))]
    if must_wait(referee):
        return About([*head, *body, *_section("Mentions", ["Reading the story: they are on their way…"])], where, [])
    mentions = [_dated(hit) for hit in mentions_of(referee, KIND_OF[type(record)], record.name, _MOST_MENTIONS)]
    told = [_mention(hit) for hit in mentions]
    rows, columns = _FIRST_SCREEN
    is_dated = bool(mentions) and mentions[0].clock is not None
    if is_dated and sum(len(line) // columns + 1 for line in (*head, *body)) > rows:
        return About([*head, *_section("Latest", told[:1]), *body, *_section("Earlier", told[1:])], where, mentions)
    return About([*head, *body, *_section("Mentions", told)], where, mentions)


def _section(heading: str, lines: Sequence[str]) -> list[str]:
    return ["", Heading(heading), *lines] if lines else []


def _dated(hit: Hit) -> Hit:
    """A note begins with its own time and place."""
    is_bare = hit.kind not in KINDS and hit.clock is not None
    return hit._replace(text=f"{wording.minute(hit.clock or 0)}: {hit.text}") if is_bare else hit


def _mention(hit: Hit) -> str:
    return f"• {hit.text}" if hit.clock is not None or hit.text == hit.name else f"• {hit.name}: {hit.text}"


def _title(campaign: Campaign, record: Linked) -> str:
    if isinstance(record, Individual):
        return Heading(f"{record.name}: {reports.standing(campaign, record.name)}")
    if isinstance(record, Entry):
        what = f"a thread, {_state(campaign, record)}" if record.state else "in the journal"
        return Heading(f"{record.name}: {what}")
    if isinstance(record, Area):
        return Heading(f"{record.name}: a place, {'visited' if record.visited else 'not yet visited'}")
    return Heading(f"{record.name}: a magic item")


def _state(campaign: Campaign, thread: Entry) -> str:
    due = deadline(campaign, thread) if thread.state == "open" else None
    when = [] if due is None else [f"due {wording.minute(due)}"]
    return ", ".join([thread.state, *when, *[f"worth {thread.worth}"] * bool(thread.worth)])


def _area_of(campaign: Campaign, who: Individual) -> str | None:
    seated = (group for group in campaign.groups if any(fold(seat.name) == fold(who.name) for seat in group.seats))
    areas = [campaign.area_of(group) for group in seated] or areas_listing(campaign, who.name)
    return areas[0].name if areas else None


def _holds(items: Sequence[Item], name: str) -> bool:
    return any(fold(item.magic_item or item.name) == fold(name) or _holds(item.contents, name) for item in items)


def _whereabouts(campaign: Campaign, record: Linked) -> tuple[str | None, str]:
    """Return the area that something is in, and a line that says so. A place's line says who is in it."""
    if isinstance(record, Individual):
        area, body = _area_of(campaign, record), body_of(campaign, record)
        facts = [record.species, "" if body.alive else "dead", f"in {area}" if area else "in no place"]
        line = ", ".join(filter(None, facts))
        return area, f"{line[0].upper()}{line[1:]}."
    if isinstance(record, Area):
        seated = [seat.name for group in campaign.groups if campaign.area_of(group) == record for seat in group.seats]
        known = ((name, campaign.individuals.get(name)) for name in dict.fromkeys([*record.individuals, *seated]))
        here = [name for name, who in known if who is None or body_of(campaign, who).alive]
        return record.name, f"Here: {wording.series(here)}." if here else ""
    if isinstance(record, MagicItem):
        carriers = [who for who in campaign.individuals if who.inventory and _holds(who.inventory, record.name)]
        floors = [area.name for area in campaign.areas if area.items and _holds(area.items, record.name)]
        said = [f"Carried by {wording.series((who.name for who in carriers), 6)}."] if carriers else []
        said += [f"Lies in {wording.series(floors, 6)}."] if floors else []
        return _area_of(campaign, carriers[0]) if carriers else next(iter(floors), None), " ".join(said)
    return None, ""


def _prose(campaign: Campaign, record: Linked) -> list[str]:
    if isinstance(record, Individual):
        return ["", *reports.portrait(campaign, record.name)[1:]]
    if isinstance(record, Entry):
        return ["", *wording.lines_of(record.text)] if record.text else []
    if isinstance(record, Area):
        public, notes = record.description or record.short_description, record.notes
    else:
        public, notes = record.description, record.referee_description
    lines = ["", *wording.lines_of(public)] if public else []
    return lines + _section("Referee's notes", wording.lines_of(notes) if notes else [])


def _threads(campaign: Campaign, record: Linked) -> Iterator[str]:
    """Yield the threads that name a record, or that its own prose names."""
    its = KIND_OF[type(record)], record.name
    named = {link.name for line in _prose(campaign, record)[:200] for link in links_in(campaign, line)}
    clues = [fold(word) for spelling in spellings(campaign).of(record) for word in spelling.split()[-1:]]
    for thread in all_threads(campaign):
        text = f"{thread.name}\n{thread.text}"
        may_name = any(clue in fold.__wrapped__(text) for clue in clues)
        if thread is not record and (thread.name in named or (may_name and _names(campaign, thread, its))):
            yield f"• {thread.name}: {_state(campaign, thread)}"


def _names(campaign: Campaign, thread: Entry, its: tuple[str, str]) -> bool:
    """A thread's own name is a link as a whole, so it is read without its last word, and without its first."""
    texts = thread.text, thread.name.rpartition(" ")[0], thread.name.partition(" ")[2]
    return any((link.kind, link.name) == its for text in texts for link in links_in(campaign, text))
