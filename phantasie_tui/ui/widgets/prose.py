"""Prose with its links marked, for any page or pane."""

from bisect import bisect_right
from collections.abc import Callable
from typing import NamedTuple

from ...drawing.rows import Row, Span, breaks, wrap_row
from ...drawing.secret_rows import with_secrets
from ...rules.model.campaign import Campaign
from ...story.links import Link, links_in
from ...text.wording import sanitize


class Prose(NamedTuple):
    """A paragraph as it is read: each link's words stand in its place, and its start and end are theirs."""

    text: str
    links: list[Link]

    def rows(self, width: int, look: str = "", hanging: int = 0, chosen: Link | None = None) -> list[Row]:
        spans: list[Span] = []
        done = 0
        for link in self.links:
            mark = "cursor" if link == chosen else "link" if link.kind else look
            spans += [(self.text[done : link.start], look), (self.text[link.start : link.end], mark)]
            done = link.end
        return with_secrets(wrap_row((*spans, (self.text[done:], look)), width, hanging))

    def rows_of_links(self, width: int, hanging: int = 0) -> list[tuple[int, Link]]:
        starts = breaks(self.text, width, min(hanging, width // 2))[1:-1] if self.links else []
        return [(bisect_right(starts, link.start), link) for link in self.links]


def prose_of(campaign: Campaign, line: str, is_wanted: Callable[[Link], bool] = lambda link: True) -> Prose:
    """A link to nothing keeps its brackets, which tell it from the others."""
    line = sanitize(line)
    text, done, links = "", 0, []
    for link in links_in(campaign, line):
        words = (link.words or link.name) if link.kind else line[link.start : link.end]
        text += line[done : link.start] + words
        done = link.end
        if is_wanted(link):
            links.append(link._replace(start=len(text) - len(words), end=len(text)))
    return Prose(text + line[done:], links)


def linked_rows(campaign: Campaign, line: str, width: int, look: str = "", hanging: int = 0) -> list[Row]:
    """Wrap a line as `wrap` does, with its links marked."""
    return prose_of(campaign, line).rows(width, look, hanging)
