"""Reads the JSON of Watabou's One Page Dungeon."""

import math
import re
from itertools import product

from ....rules.grid.laying import require_within_limit
from ....rules.model.grid_picture import Cell
from ....rules.model.refusal import Refusal
from ...parsing.document import Document
from ...parsing.json_fields import Json
from .areas import add_dungeon
from .plan import Door, Feature, Plan, Room, beside, bounds
from .prose import container_in

_WAY_OUT, _DOUBLE, _STAIRS = 3, 5, 8
_DOORS = {
    **dict.fromkeys((0, _WAY_OUT, _STAIRS), Door()),
    1: Door("shut"),
    2: Door("", "A narrow opening."),
    4: Door("shut", "A portcullis."),
    _DOUBLE: Door("shut", "A double door."),
    6: Door("shut", secret=True),
    7: Door("shut", "A steel door."),
    9: Door("", "Steps."),
}
_MOST_SQUARES = 400_000  # in all the rectangles, which may lie over each other


def read(document: Document) -> None:
    for dungeon in document.json.objects_with("rects"):
        with document.findings.attempt("the dungeon"):
            add_dungeon(document, _plan(dungeon, document))


def _square(place: Json) -> Cell:
    return math.floor(place["x"].number()), math.floor(place["y"].number())


def _plan(dungeon: Json, document: Document) -> Plan:
    findings = document.findings
    plan = Plan(dungeon["title"].text(""), "Watabou's One Page Dungeon", story=[dungeon["story"].text("")])
    _lay_floor(plan, dungeon)
    for door in dungeon["doors"].each():
        square, kind = _square(door), door["type"].whole()
        if square not in plan.floor and not any(next_to in plan.floor for next_to in beside(square)):
            findings.problem(f"{door.path} was left out: it is beside no floor")
            continue
        if kind not in _DOORS:
            findings.note(f"{door.path} is of type {kind}, which we do not know, and is taken for a plain door")
        plan.floor[square], plan.doors[square] = None, _DOORS.get(kind, _DOORS[1])
        plan.ways_out += [square] * (kind == _WAY_OUT and square not in plan.ways_out)
        plan.features += [Feature(square, "Stairs go down.", stairs="down")] * (kind == _STAIRS)
    plan.ways_out.sort(key=lambda square: square != (0, 0))  # the generator starts from the main entrance
    plan.pillars = [_square(column) for column in dungeon["columns"].each()]
    plan.water = {_square(pool) for pool in dungeon["water"].each()} & plan.floor.keys()
    for note in dungeon["notes"].each():
        with findings.attempt(note.path):
            text = note["text"].text()
            if note["pos"] and (square := _square(note["pos"])) in plan.floor:
                plan.features.append(Feature(square, text, container=container_in(text, document.known.campaign)))
            else:
                plan.story.append(text)
                findings.note(f"{note.path} is in no room, so it is in the journal entry")
    _lock(plan)
    return plan


def _lay_floor(plan: Plan, dungeon: Json) -> None:
    given = dungeon["rects"].each()
    rects = [(rect, rect["x"].whole(), rect["y"].whole(), rect["w"].whole(), rect["h"].whole()) for rect in given]
    if flat := [rect["w" if w < 1 else "h"] for rect, _, _, w, h in rects if min(w, h) < 1]:
        raise flat[0].wrong("1 or more")
    require_within_limit(*bounds([at for _, x, y, w, h in rects for at in ((x, y), (x + w - 1, y + h - 1))])[2:])
    if sum(w * h for *_, w, h in rects) > _MOST_SQUARES:
        raise Refusal(f"its rectangles cover more than the limit of {_MOST_SQUARES:,} squares between them")
    for rect, x, y, w, h in rects:
        room = Room(shape="round room" * (rect["rotunda"].value is True)) if min(w, h) > 1 else None
        if room and rect["ending"].value is True:
            room.notes.append("This is the dungeon's goal.")
        for square in product(range(x, x + w), range(y, y + h)):
            plan.floor[square] = plan.floor.get(square) or room


def _lock(plan: Plan) -> None:
    """Lock the double door that a note gives a keyhole, if other notes say where its keys lie."""
    keys = [n for n, feature in enumerate(plan.features) if re.search(r"\bkey\b", feature.words)]
    halls = {plan.floor[each.square] for each in plan.features if "keyhole" in each.words} - {None}
    for square, door in plan.doors.items():
        if keys and door == _DOORS[_DOUBLE] and halls.intersection(map(plan.floor.get, beside(square))):
            several = f" It wants all {len(keys)} keys, though one opens it here." if len(keys) > 1 else ""
            plan.doors[square] = Door("locked", f"A double door.{several}", keyed=True)
            for n in keys:
                plan.features[n] = plan.features[n]._replace(key=True)
