"""Reads store categories from the book's store files, and from price lists as people keep them."""

import re

from ....rules.records import Category, Record
from ..document import Document
from ..findings import Findings
from ..text_file import read_text_file
from .table import PriceList


def likely_kinds(document: Document) -> list[type[Record]]:
    if document.has_extension(".csv", ".tsv"):
        return [Category]
    trial = PriceList("trial", Findings(), document.meter).read("\n".join(document.first_lines))
    failed, categories = len(trial.findings.problems), len(trial.findings.records)
    mostly_goods = trial.goods >= failed and 2 * trial.goods + categories > trial.rows
    return [Category] if trial.goods and (trial.headed or mostly_goods) else []


def read(document: Document) -> None:
    def read_body(body: str) -> Findings | None:
        listed = PriceList(document.name, Findings(document.findings.file), document.meter).read(body)
        if listed.headed and not listed.goods and not listed.findings.problems:
            document.findings.note("it has a header but no goods, so it was skipped")
            return None
        return Findings(document.findings.file) if _is_prose(listed, body) else listed.findings

    read_text_file(document, read_body)


def _is_prose(listed: PriceList, text: str) -> bool:
    """Return whether the text is no list at all, as against a list of which every line is wrong."""
    problems = len(listed.findings.problems)
    if listed.goods or (listed.headed and problems):
        return False
    sentence_ends = (re.search(r"[a-z][.!?][\"”]?$", line[-3:]) for line in listed.meter.each(text.split("\n")))
    return 2 * problems <= listed.rows or any(sentence_ends)
