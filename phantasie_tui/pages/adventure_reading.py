"""From an adventure's file to its records, as they would be in a campaign that had none of them."""

import dataclasses
import re
from typing import NamedTuple

from ..rules.model.campaign import Campaign
from ..rules.model.records import Area, Entry, Record
from ..rules.model.shelf import Shelf, key_of
from ..rules.model.table import Table
from ..rules.step import Step
from .design import blank
from .edits import named_pages
from .foreign import in_our_form, without_tags
from .labels import HEADING_WORDS
from .outline import Page, pages_in
from .problems import Findings, PageRefusal, Problem
from .writing import problems_in, write_pages

_WORD = re.compile(r"[^\W\d_]+")
_CALLOUT = re.compile(r"\[![^]]*\]")


class Adventure(NamedTuple):
    records: list[tuple[Record, int]]  # each with the line of its heading, if it has one
    problems: list[Problem]  # and remarks
    is_whole: bool  # every word of its prose is in the records


def read_adventure(campaign: Campaign, text: str, title: str, foreign: bool) -> Adventure:
    """Return all that can be read. `title` names any text above the first heading.

    A `foreign` text does not say that it is an adventure, so it may have been written with no thought of our form.
    """
    ours = in_our_form(text, campaign) if foreign else text
    pages = named_pages(ours, Findings(), foreign, title)
    step = Step(before := _without(campaign, pages))
    try:
        problems = write_pages(step, ours, foreign=foreign, title=title).remarks
    except PageRefusal as refusal:  # the step still has all that the other lines gave
        problems = [*refusal.problems, *(each for each in problems_in(before, ours, foreign=foreign) if each.is_remark)]
    made = ((step.campaign.shelf(page.kind).get(page.name), page.line) for page in pages)
    records = [(record, line) for record, line in made if record]
    known = {key_of(record) for record, _ in records}
    records += [
        (area, 0) for area in step.campaign.areas if area.name not in before.areas and key_of(area) not in known
    ]
    if not foreign and all(each.is_remark for each in problems):
        return Adventure(records, problems, True)
    every_page = pages_in(ours, Findings(), foreign)
    records += [(entry, line) for entry, line in _bare_titles(every_page) if foreign and key_of(entry) not in known]
    return Adventure(records, problems, _has_every_word(text, every_page, [record for record, _ in records]))


def _without(campaign: Campaign, pages: list[Page]) -> Campaign:
    """Return a campaign of which the pages can change nothing. Its dice start afresh, so each reading is alike."""
    campaign = campaign.unguarded().without(*(blank(page.kind, page.name) for page in pages))
    bare_places = Shelf(Area(area.name) for area in campaign.areas)
    return dataclasses.replace(campaign, table=Table(), shelves={**campaign.shelves, Area: bare_places})


def _bare_titles(pages: list[Page]) -> list[tuple[Entry, int]]:
    """Return an entry for each title with no text under it, which lists the places that follow."""
    chapters: dict[Page, list[str]] = {}
    places: list[str] = []
    for page in pages:
        if page.is_title:
            places = chapters[page] = []
        elif page.kind is Area:
            places.append(f"- {page.name}")
    bare = (page for page in chapters if page.name and not any(text.strip() for _, text in page.prose))
    return [(Entry(page.name, "\n".join(chapters[page])), page.line) for page in bare]


def _has_every_word(text: str, pages: list[Page], records: list[Record]) -> bool:
    mechanics = {line for page in pages for bullet in page.bullets for line, _ in bullet.lines}
    prose = "\n".join(line for n, line in enumerate(text.split("\n"), 1) if n not in mechanics)
    texts = (str(getattr(record, key)) for record in records for key in record.__struct_fields__)
    kept = " ".join([*texts, *HEADING_WORDS, "phantasie adventure grid toml read aloud boxed text"])
    return _words(_CALLOUT.sub("", without_tags(prose))) <= _words(kept)


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))
