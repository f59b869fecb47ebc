"""Which record each page of a text is about, and which earlier page it is an edit of."""

from difflib import SequenceMatcher
from typing import NamedTuple

from ..fields.forms import Name
from ..rules.model.campaign import Campaign
from ..rules.model.records import Record
from ..rules.model.shelf import Key, fold
from .design import record_called
from .labels import KIND_WORD
from .outline import Page, pages_in
from .printing import page_of
from .problems import Findings


class Edit(NamedTuple):
    page: Page
    record: Record | None  # as it stands, which may be under another name than the page's
    opened: Page | None  # what the page said before it was edited, if that is known

    @property
    def name(self) -> str:
        return self.record.name if self.record else self.page.name


def _key(page: Page) -> Key:
    return page.kind, fold(page.name)


def named_pages(text: str, findings: Findings, foreign: bool = False, title: str = "") -> list[Page]:
    """Return the pages that give records. Text above the first heading is a journal entry, if there is a `title`."""
    preamble, *pages = pages_in(text, findings, foreign)
    preamble.name, found = title, dict[Key, Page]()
    for page in preamble, *pages:
        first = next((line for line, text in page.prose if text.strip()), None)
        if page.is_title and first is None and not page.fences and not page.bullets:
            continue
        if page is preamble and not title:
            findings.problem(first or 1, "This stands above the first heading: begin with one, such as ## Chapel Porch")
            continue
        if page.is_title and (earlier := found.get(_key(page))) is preamble:
            preamble.prose += page.prose
            continue
        name, number = page.name, 1
        while foreign and _key(page) in found:
            page.name = f"{name} ({(number := number + 1)})"
        with findings.on_line(page.line):
            Name().read(page.name, "The name in a heading", None)
            if (earlier := found.setdefault(_key(page), page)) is not page:
                findings.problem(page.line, f"{name} has a page on line {earlier.line}: join them, or rename one")
    return list(found.values())


def edits_in(campaign: Campaign, pages: list[Page], opened: str, findings: Findings) -> list[Edit]:
    """Pair pages with those of the text that was `opened`. A page that says it is whole is paired with its record's."""
    standing = [page for page in named_pages(opened, Findings()) if record_called(campaign, page.kind, page.name)]
    before = {_key(page): page for page in standing}
    for page in pages:
        if page.is_whole and _key(page) not in before and (record := record_called(campaign, page.kind, page.name)):
            before = {_key(each): each for each in named_pages(page_of(campaign, record), Findings())} | before
    present = set(map(_key, pages))
    gone = [page for page in standing if _key(page) not in present]
    edits = []
    for page in pages:
        record, was = record_called(campaign, page.kind, page.name), before.get(_key(page))
        if not was and (was := _renamed_from(page, gone, standing)):
            gone.remove(was)
            if record:
                taken = f"The name {record.name} is taken by another {KIND_WORD[page.kind]}: choose another"
                findings.problem(page.line, taken)
            record = record_called(campaign, was.kind, was.name)
        edits.append(Edit(page, record, was))
    return edits


def _renamed_from(page: Page, gone: list[Page], opened: list[Page]) -> Page | None:
    """Return the opened page whose heading this one has replaced. A person under a place must be much as he was."""
    for was in gone:
        is_the_same = (not page.place and was is opened[0]) or (page.place and _likeness(was, page) > 0.5)
        if was.kind is page.kind and is_the_same:
            return was
    return None


def _likeness(one: Page, other: Page) -> float:
    def lines(page: Page) -> list[str]:
        typed = (*page.quote, *page.prose, *(line for bullet in page.bullets for line in bullet.lines))
        return [text.strip() for _, text in typed if text.strip()]

    return SequenceMatcher(None, lines(one), lines(other)).ratio()
