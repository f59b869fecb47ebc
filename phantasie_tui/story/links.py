"""The links in a piece of prose: plain names, and those that are written in double brackets."""

from collections.abc import Iterator
from typing import NamedTuple

from ..rules.model.campaign import KIND_OF, KINDS, Campaign
from ..rules.model.written_links import WRITTEN_LINK, name_in, words_of
from ..rules.names.spellings import spellings


class Link(NamedTuple):
    start: int  # these two take in the brackets
    end: int
    kind: str  # as in KINDS, so a thread is "journal". Blank for a written link to nothing
    name: str
    words: str  # what is read in its place


def links_in(campaign: Campaign, text: str, is_hurried: bool = False) -> list[Link]:
    known, done = spellings(campaign), 0
    links: list[Link] = []

    def plain_names(end: int) -> Iterator[Link]:
        for first, last, named in known.names_in(text, done, end, is_hurried):
            yield Link(first, last, KIND_OF[named.kind], named.name, text[first:last])

    for written in WRITTEN_LINK.finditer(text):
        links += plain_names(written.start())
        if named := known.written(written):
            links.append(Link(*written.span(), KIND_OF[named.kind], named.name, words_of(written)))
        elif name_in(written):
            links.append(Link(*written.span(), "", name_in(written), words_of(written)))
        done = written.end()
    return [*links, *plain_names(len(text))]


def spellings_of(campaign: Campaign, kind: str, name: str) -> list[str]:
    """Return all that prose may call a record: its name, and any short or former name that is its alone."""
    record = campaign.shelves[KINDS[kind]].get(name)
    return spellings(campaign).of(record) if record else [name]
