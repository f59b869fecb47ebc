"""Reads an adventure, which is one file of pages."""

from ...pages.adventure_reading import read_adventure
from ...rules.model.records import Area
from ..parsing.document import Document
from .prose import keep_whole


def read(document: Document) -> None:
    text, findings, lines = document.text, document.findings, ["", *document.text.split("\n")]
    findings.is_adventure = True
    adventure = read_adventure(document.known.campaign, text, document.name, foreign=not document.says_adventure)
    for record, line in adventure.records:
        findings.add(record, line, lines[line])
    for each in adventure.problems:
        (findings.note if each.is_remark else findings.problem)(each.message, each.line)
    if not adventure.is_whole:
        keep_whole(document)
    if document.as_adventure and not any(isinstance(record, Area) for record in findings.records):
        findings.note("it has no places: each begins with a heading such as ## Chapel Porch")
