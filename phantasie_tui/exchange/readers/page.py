"""Reads a page of Markdown or text: the stat blocks, random tables and price lists in it, and then its prose.

Each of `_READERS` has `take(document, blocks)`, which is given the blocks not yet taken, adds to the document's
findings, and returns the blocks that it took. A page that shows no reader's sign is never parsed.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module

from ...rules.model.records import Category, Entry, RandomTable, Record, Species
from ..parsing.document import Document
from ..parsing.findings import Findings
from . import monster_signs, table_signs, text_file

_A_COST = re.compile(r"(?:Cost|Price)\**:\** [0-9]")
_READERS: tuple[tuple[str, type[Record], Callable[[str], bool]], ...] = (
    ("monsters", Species, monster_signs.may_be_a_stat_block),
    ("tables", RandomTable, table_signs.may_be_a_page),
    ("price_list", Category, lambda text: table_signs.may_be_a_page(text) or bool(_A_COST.search(text))),
)
_BLOCK_ID = re.compile(r"\^[\w-]+")


def likely_kinds(document: Document) -> list[type[Record]]:
    from .legacy import labels

    labelled = labels.likely_kinds(document)
    if labelled and not monster_signs.may_be_a_stat_block(document.text):
        return []
    found = document.early_reading = _read(document)
    if found.creatures:
        return [Species]
    kinds: list[type[Record]] = [type(record) for record in found.records[:1]]
    return [] if labelled else kinds or ([document.kind or Category] if found.problems else [])


def read(document: Document) -> None:
    found = document.early_reading or _read(document)
    document.findings.take(found)
    if not (found.records or found.creatures or (found.problems and document.kind and not document.kind_is_guessed)):
        text_file.read_entry(document)


def _read(document: Document) -> Findings:
    page = replace(document, findings=Findings(document.findings.file))
    readers = [name for name, kind, shows in _READERS if page.kind in (None, kind) and shows(page.text)]
    left = page.blocks if readers else []
    for name in readers:
        taken = set(import_module(f".{name}.on_a_page", __package__).take(page, left))
        left = [block for block in left if block not in taken]
    found = page.findings
    prose = (block for block in left if block.kind not in ("heading", "front matter"))
    if (found.records or found.creatures) and any(not _BLOCK_ID.fullmatch(block.source) for block in prose):
        found.add(Entry(page.name, page.text))
    return found
