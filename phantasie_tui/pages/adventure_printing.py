"""From records to an adventure's file: which of them it needs, and an order that reads well."""

import dataclasses
import re
from collections import deque
from collections.abc import Iterator, Sequence

from ..rules.model.campaign import Campaign
from ..rules.model.exits import ways_from
from ..rules.model.progress import Progress
from ..rules.model.records import (
    Area,
    Category,
    Entry,
    Individual,
    MagicItem,
    RandomTable,
    Record,
    Role,
    Species,
    Spell,
)
from ..rules.model.shelf import Shelf, fold, key_of
from ..rules.model.table import Table
from ..storage import libraries
from .adventure_reading import read_adventure
from .design import design_of
from .exits import could_be_joined
from .outline import pages_in
from .printing import page_of, people_in
from .problems import Findings

_FRONT_MATTER = "---\nphantasie: adventure\n---\n"
_KINDS_IN_ORDER = Entry, Individual, Species, Spell, MagicItem, RandomTable, Category, Role


def as_designed(campaign: Campaign) -> Campaign:
    """Return a campaign with nobody at the table, and each record as the referee wrote it."""
    shelves = {kind: Shelf(design_of(campaign, each) for each in shelf) for kind, shelf in campaign.shelves.items()}
    return dataclasses.replace(campaign, table=Table(), shelves=shelves)


def prepared_in(campaign: Campaign) -> Iterator[Record]:
    """Yield every record but the players' characters and the numbered copies, which come of play."""
    for shelf in campaign.shelves.values():
        yield from (each for each in shelf if not (isinstance(each, Individual) and (each.player or each.copy_of)))


def adventure_of(
    campaign: Campaign, designs: Sequence[Record], chosen: Sequence[Record], called: str, progress: Progress
) -> tuple[list[Record], str]:
    """Return those of the designs that were chosen or that the library lacks, and their file, which is `called` so."""
    library = Campaign(campaign.rules, campaign.settings).put(*libraries.records_in(progress))
    asked_for = set(map(key_of, chosen))
    records = [each for each in designs if key_of(each) in asked_for or not _is_in(library, each)]
    theirs = library.put(*records)  # all that the reader has, so a page says whatever else it takes
    places = _as_they_are_met(theirs, [each.name for each in chosen if isinstance(each, Area)])
    title = _title_entry(records, places, called)
    printed = {key_of(who) for place in places for who in people_in(theirs, place)}
    others = [
        each for each in records if not isinstance(each, Area) and each is not title and key_of(each) not in printed
    ]
    others.sort(key=lambda each: (_KINDS_IN_ORDER.index(type(each)), fold(each.name)))
    entries = [each for each in others if isinstance(each, Entry)]
    background = len(entries) if len(entries) <= len(places) else 0  # a long journal would bury the places
    in_order = [*others[:background], *places, *others[background:]]

    def text(with_ways_back: set[str]) -> str:
        pages = [_title_page(theirs, title, called)]
        for n, record in enumerate(in_order):
            progress("Writing the pages", n, len(in_order))
            pages.append(page_of(theirs, record, ways_back=record.name in with_ways_back))
        return _FRONT_MATTER + "\n".join(pages)

    fuller = text(reached := _reached_from_above(theirs, places))
    if reached and not set(places) <= {record for record, _ in read_adventure(library, fuller, called, False).records}:
        return records, text(set())
    return records, fuller


def _reached_from_above(campaign: Campaign, places: list[Area]) -> set[str]:
    """Return the places whose pages can give their ways back. Of two pages that give an exit, the first stores it."""
    earlier: set[str] = set()
    reached: set[str] = set()
    for place in places:
        owners = {way.owner for way in ways_from(campaign.areas, place)} - {place.name}
        if owners and owners <= earlier and not could_be_joined(campaign, place):
            reached.add(place.name)
        earlier.add(place.name)
    return reached


def _is_in(library: Campaign, design: Record) -> bool:
    shipped = library.shelf(type(design)).get(design.name)
    return shipped is not None and design_of(library, shipped) == design


def _as_they_are_met(campaign: Campaign, chosen: list[str]) -> list[Area]:
    """Return the places by how many moves they are from the way in, and last those behind secret doors."""
    areas = campaign.areas
    led_to = {fold(exit.to) for area in areas for exit in area.exits}
    starts = sorted(
        areas.sorted(), key=lambda a: (not a.entrance, a.name not in chosen, fold(a.name) in led_to, not a.exits)
    )
    met: dict[str, Area] = {}
    for start in starts:
        ahead, hidden = deque([start]), deque[Area]()
        while ahead or hidden:
            area = (ahead or hidden).popleft()
            if area.name not in met:
                met[area.name] = area
                ways = [way for way in ways_from(areas, area) if way.to in areas]
                ahead += (areas[way.to] for way in ways if not way.exit.secret)
                hidden += (areas[way.to] for way in ways if way.exit.secret)
    return list(met.values())


def _letters(name: str) -> str:
    return re.sub(r"[\W_]+", "", fold(name))


def _title_entry(records: list[Record], places: list[Area], called: str) -> Entry | None:
    """Return the entry that opens the adventure: the only one, or one that is named for the file or the first place."""
    entries = sorted(
        (each for each in records if isinstance(each, Entry) and each.text and not each.state),
        key=lambda each: each.name,
    )
    names = filter(None, map(_letters, [called, *(place.name for place in places[:1])]))
    named = [entry for name in names for entry in entries if name in _letters(entry.name)]
    return next((each for each in (entries if len(entries) == 1 else named) if _is_a_title(each.name)), None)


def _is_a_title(name: str) -> bool:
    pages = pages_in(f"# {name}", Findings())[1:]
    return name.isprintable() and [(page.name, page.is_title) for page in pages] == [(name, True)]


def _title_page(campaign: Campaign, entry: Entry | None, called: str) -> str:
    if entry:
        return f"# {entry.name}\n" + page_of(campaign, entry).partition("\n")[2]
    name = re.sub(r"[-_\s]+", " ", called).strip()
    return f"# {name[:1].upper()}{name[1:]}\n" if name and _is_a_title(name) else ""
