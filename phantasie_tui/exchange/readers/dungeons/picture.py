"""Reads a plain picture in our own symbols as one area."""

from ....rules.grid.terrain import terrain_from
from ....rules.model.grid_picture import FLOOR, SYMBOLS
from ....rules.model.records import Area, Record
from ....rules.model.refusal import Refusal
from ...parsing.document import Document


def likely_kinds(document: Document) -> list[type[Record]]:
    """Return the area for what is mostly symbols, so that a stray letter is told and makes no journal entry."""
    lines = [line for line in document.first_lines if not line.startswith("```")]
    marks = "".join("".join(line[:1000].split()) for line in lines)
    mostly = 5 * sum(map(marks.count, SYMBOLS)) >= 4 * len(marks)
    return [Area] if mostly and (FLOOR in marks or document.kind is Area) and (len(lines) > 1 or "#" in marks) else []


def read(document: Document) -> None:
    lines = [line.rstrip() for line in document.text.replace("\xa0", " ").split("\n") if not line.startswith("```")]
    try:
        terrain = terrain_from("\n".join(lines))
    except Refusal as refusal:
        raise Refusal(f"it is a grid's picture, but {refusal}") from None
    if not terrain.walkable:
        raise Refusal("it is a grid's picture, but has no floor: a space is rock, and a full stop is floor")
    document.findings.records.append(Area(document.name, grid=terrain.picture, entrance=True))
