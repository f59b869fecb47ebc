"""Reads an Obsidian canvas as a journal entry: its cards from the top down, and then the arrows between them."""

from ...rules.model.records import Entry
from ..parsing.document import Document
from ..parsing.findings import excerpt


def read(document: Document) -> None:
    cards, titles = [], {}
    for node in sorted(document.json["nodes"].each(), key=lambda node: (node["y"].number(0), node["x"].number(0))):
        note = node["file"].text("").rpartition("/")[2].removesuffix(".md")
        cards.append(f"[[{note}]]" if note else node["text"].text("") or node["label"].text("") or node["url"].text(""))
        titles[node["id"].text("")] = excerpt(cards[-1].partition("\n")[0].strip("# "))
    for edge in document.json["edges"].each():
        start, end = (titles.get(edge[key].text(""), "?") for key in ("fromNode", "toNode"))
        cards.append(f"- {start} → {end}: {edge['label'].text('')}".removesuffix(": "))
    document.findings.add(Entry(document.name, "\n\n".join(filter(None, cards))))
