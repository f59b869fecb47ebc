"""Reads the JSON of donjon's dungeon generators, whose squares are 10 feet."""

import re

from ....rules.grid.laying import require_within_limit
from ....rules.model.grid_picture import Cell
from ....rules.model.records import Item, Wanderer
from ....rules.model.refusal import Refusal, some_of
from ...parsing.document import Document
from ...parsing.json_fields import Json
from .areas import add_dungeon
from .plan import SIDES, Door, Feature, Plan, Room, beside
from .prose import TRAP_WORDS, as_sentence, chest, creatures_in, difficulty, filled, one_line, trap_in

_DOOR_KINDS = "secret", "trapped", "locked", "portcullis", "door", "arch"
_HEADINGS = {name: step for step, name in SIDES.items()}
_QUIET_ROLLS = 5  # for each that brings wanderers


def read(document: Document) -> None:
    for dungeon in document.json.objects_with("cells", "cell_bit"):
        with document.findings.attempt("the dungeon"):
            reading = Reading(dungeon, document)
            add_dungeon(document, reading.plan)
            if reading.lacking:
                lacks = f"the library has no {some_of(sorted(reading.lacking), 12)}"
                document.findings.note(f"{lacks}, so they are only in the notes. Import monsters first")


def _lines(value: Json) -> list[str]:
    """Return the sentences of a field, which may be one or a list of them."""
    return [text for part in value.one_or_each() if (text := one_line(part.text(""))).strip("-")]


def _door(kind: str, words: str = "", secret: str = "", trap: str = "") -> Door:
    if kind == "arch":
        return Door()
    trapped = trap or ("A trap" if kind == "trapped" else "")
    return Door(
        "locked" if kind == "locked" or re.search(r"\bLocked\b", words) else "shut",
        " ".join(map(as_sentence, filter(None, (words or "A portcullis" * (kind == "portcullis"), secret)))),
        secret=kind == "secret",
        difficulty=difficulty(words) or difficulty(secret),
        traps=(trap_in(trapped),) if trapped else (),
    )


class Reading:
    def __init__(self, dungeon: Json, document: Document) -> None:
        self.findings, self.library = document.findings, document.known.campaign
        self.plan = Plan(dungeon["settings"]["name"].text(""), "donjon", scale=2)
        self.rooms, self.lacking = dict[int, Room](), set[str]()
        self._lay_floor(dungeon)
        for room in filter(None, dungeon["rooms"].each()):
            self._read_room(room)
        self._find_ways_out(dungeon)
        for _, feature in dungeon["corridor_features"].items():
            with self.findings.attempt(feature.path):
                words = " ".join(_lines(feature["detail"]) or _lines(feature["summary"]))
                trap, marks = trap_in(words) if TRAP_WORDS.search(words) else None, feature["marks"].each()
                self.plan.features += [Feature(self._square(at, padded=True), as_sentence(words), trap) for at in marks]
                self.plan.story += [] if marks else [as_sentence(words)]
        self._read_story(dungeon)
        self._read_wanderers(dungeon)

    def _lay_floor(self, dungeon: Json) -> None:
        rows, bits, settings = dungeon["cells"].each(), dungeon["cell_bit"], dungeon["settings"]
        columns = max((len(row.value) for row in rows if isinstance(row.value, list)), default=0)
        require_within_limit(columns, len(rows))
        spare = columns - settings["n_cols"].whole(columns), len(rows) - settings["n_rows"].whole(len(rows))
        self.padding = spare[0] // 2, spare[1] // 2
        in_room, room_id = bits["room"].whole(), bits["room_id"].whole(0)
        doors = {kind: bits[kind].whole(0) for kind in _DOOR_KINDS}
        in_corridor = bits["corridor"].whole() | bits["stair_up"].whole(0) | bits["stair_down"].whole(0)
        for y, row in enumerate(rows):
            for x, cell in enumerate(row.each()):
                mask = cell.whole()
                if kind := next((kind for kind, bit in doors.items() if mask & bit), None):
                    self.plan.floor[x, y], self.plan.doors[x, y] = None, _door(kind)
                elif mask & in_room:
                    number = (mask & room_id) // (room_id & -room_id) if room_id > 0 else 0
                    self.plan.floor[x, y] = self.rooms.setdefault(number, Room(number or None))
                elif mask & in_corridor:
                    self.plan.floor[x, y] = None

    def _square(self, place: Json, padded: bool = False) -> Cell:
        """Return a place among the cells. Only the marks of corridor features count the padding themselves."""
        square = place["col"].whole(), place["row"].whole()
        if not padded or square not in self.plan.floor:
            square = square[0] + self.padding[0], square[1] + self.padding[1]
        if square not in self.plan.floor:
            raise Refusal(f"{place.path} is in solid rock, so cells does not agree with n_rows and n_cols")
        return square

    def _read_room(self, given: Json) -> None:
        room = self.rooms.get(given["id"].whole())
        if room is None:
            self.findings.problem(f"room {given['id'].whole()} was left out: none of the cells is its own")
            return
        room.shape = {"circle": "round room", "polygon": "many-sided room"}.get(given["shape"].text(""), "")
        for _, doors in given["doors"].items():
            for door in doors.each():
                square, words = self._square(door), (" ".join(_lines(door[key])) for key in ("desc", "secret", "trap"))
                if square not in self.plan.doors:
                    raise Refusal(f"{door.path} is at no door, so cells does not agree with n_rows and n_cols")
                self.plan.doors[square] = _door(door["type"].text(), *words)
        contents = given["contents"]
        for key, detail in contents["detail"].items():
            with self.findings.attempt(detail.path):
                self._read_room_detail(room, key, _lines(detail))
        if not contents["detail"].items() and (summary := contents["summary"].text("")) not in ("", "Empty"):
            room.notes.append(as_sentence(summary))

    def _read_room_detail(self, room: Room, key: str, lines: list[str]) -> None:
        if key == "room_features":
            room.description = " ".join(map(as_sentence, lines))
        elif key == "trap":
            room.traps += map(trap_in, lines)
        elif lines:
            room.notes.append(f"{key.replace('_', ' ').capitalize()}: {' '.join(map(as_sentence, lines))}")
        if key == "hidden_treasure":
            room.items += chest(lines, self.library)
        if key == "monster" and lines:
            room.creatures = creatures_in(lines[0], self.library, self.lacking)  # the rest is treasure or statistics
            hoards = (line.removeprefix("Treasure: ") for line in lines[1:] if line.startswith("Treasure: "))
            room.items += [filled(Item("Hoard", lid="shut"), listed, self.library) for listed in hoards]

    def _find_ways_out(self, dungeon: Json) -> None:
        plan, up = self.plan, []
        for egress in dungeon["egress"].each():
            with self.findings.attempt(egress.path):
                square = self._square(egress)
                if step := _HEADINGS.get(egress["dir"].text("")):
                    while (ahead := (square[0] + step[0], square[1] + step[1])) in plan.floor:
                        square = ahead
                    if sum(next_to in plan.floor for next_to in beside(square)) > 1 or plan.floor[square]:
                        square = ahead  # it is no corridor's end, so the way out is a gap in the wall
                        plan.floor[square] = None
                plan.ways_out.append(square)
        for stairs in dungeon["stairs"].each():
            with self.findings.attempt(stairs.path):
                square, way = self._square(stairs), "up" if stairs["key"].text() == "up" else "down"
                if way == "up" and not plan.ways_out:
                    up.append(square)
                    plan.doors[square] = Door("", "Stairs go up.")
                else:
                    plan.features.append(Feature(square, f"Stairs go {way}.", stairs=way))
        plan.ways_out = list(dict.fromkeys(plan.ways_out + up))

    def _read_story(self, dungeon: Json) -> None:
        for key, detail in sorted(dungeon["details"].items(), key=lambda pair: (pair[0] != "history", pair[0])):
            with self.findings.attempt(detail.path):
                if words := " ".join(_lines(detail)):
                    self.plan.story.append(words if key == "history" else f"{key.capitalize()}: {words}")
                    self.plan.dark |= key == "illumination" and words.startswith("Dark")

    def _read_wanderers(self, dungeon: Json) -> None:
        plan, table, rows = self.plan, [], list[Wanderer]()
        for roll, row in sorted(dungeon["wandering_monsters"].items(), key=lambda pair: pair[0].zfill(3)):
            with self.findings.attempt(row.path):
                words = " ".join(_lines(row))
                known = creatures_in(words, self.library, self.lacking)
                table.append(f"{roll}. {words}")
                rows += [Wanderer(f"{name} x{number}") for name, number in known[:1]]
                if len(known) > 1:
                    self.findings.note(f"wanderers are of one kind, so row {roll} brings only its {known[0][0]}")
        if table:
            plan.story.append("\n".join(["Wandering monsters:", *table]))
        if rows:
            plan.wanderers = (Wanderer(weight=(_QUIET_ROLLS + 1) * len(table) - len(rows)), *rows)
