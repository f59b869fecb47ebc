"""From a plan to areas, and a journal entry for its story."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import chain, count

from ....rules.grid.cells import CELL_FEET
from ....rules.model.campaign import Campaign
from ....rules.model.changes import replace
from ....rules.model.exits import OPPOSITE, WAY_OUT
from ....rules.model.records import Area, Entry, Exit, Item, Record, Station
from ....rules.world.travel import party
from ...parsing.document import Document
from ...parsing.findings import excerpt
from .plan import SIDES, Feature, Plan, Room, bounds
from .region_grid import Drawing
from .regions import Cutting, End, Region

_TITLE_LENGTH, _SHORT_TITLE = 120, 20
_UP_TO_OF = re.compile(r"^(.* of )?([Tt]he )?(?=\S)")
_PREFIX_IS = "The names of its areas begin with "
_BEYOND = {WAY_OUT: "Outside", "down": "Below", "up": "Above"}
_MOST_STATIONS = 20  # of one kind


def add_dungeon(document: Document, plan: Plan) -> None:
    cutting = Cutting(plan)
    smallest = min(len(region.squares) for region in cutting.regions)
    if plan.scale == 1 and smallest < len(party(document.known.campaign)):
        document.findings.note("each square is read as 10 ft, since at 5 ft the party would not fit in every room")
        plan.scale = 2
        cutting = Cutting(plan)
    document.findings.records += list(Dungeon(document, plan, cutting).records())


class Dungeon:
    """Makes a plan's records. Its journal entry keeps `fingerprint` and `prefix`, for a second import to find."""

    def __init__(self, document: Document, plan: Plan, cutting: Cutting) -> None:
        self.findings, self.plan, self.cutting = document.findings, plan, cutting
        self.groups = cutting.in_walking_order()
        self.order = {region: n for n, region in enumerate(region for group in self.groups for region in group)}
        self.fingerprint = f"Imported from {plan.maker}, plan {zlib.crc32(repr(sorted(plan.floor)).encode()):08x}."
        endings = _endings(list(self.order))
        wanted = excerpt(" ".join(plan.title.replace('"', "'").split()) or document.name, _TITLE_LENGTH)
        titles, journal = chain([wanted], (f"{wanted} ({n})" for n in count(2))), document.known.campaign.shelf(Entry)
        # The same plan keeps its title, and so clashes with itself.
        self.title = next(name for name in titles if not (entry := journal.get(name)) or self.fingerprint in entry.text)
        self.prefix = _free_prefix(document.known.campaign, self.title, [*endings.values(), *_BEYOND.values()])
        if self.title != wanted:
            self.findings.note(f"there is another {wanted}, so this one is {self.title}")
        self.names = {region: f"{self.prefix} {ending}" for region, ending in endings.items()}
        self.beyond = {way: f"{self.prefix} {ending}" for way, ending in _BEYOND.items()}
        self.outside, self.key = self.beyond[WAY_OUT], Item(f"{self.prefix} Key")
        self.drawings = {region: Drawing(plan, region, cutting.inner_doors) for region in self.order}
        self.directions = {end: name for region in self.order for end, name in _directions(region).items()}
        self.ways_out = sorted((end for end in self.directions if not end.far), key=lambda e: cutting.ways_out[e.gate])
        self.flights = Counter[str]()  # of stairs so far, up and down

    def records(self) -> Iterator[Record]:
        yield from map(self._area, self.order)
        if self.ways_out:
            notes = f"To join it to your world, dig an exit to {self.outside}. The journal has {self.title}."
            yield Area(self.outside, f"The way into {self.title}.", notes=notes)
        for way in self.flights:
            notes = f"To join another level, dig an exit to it from {self.beyond[way]}."
            yield Area(self.beyond[way], f"The stairs {way} from {self.title} end here.", notes=notes)
        last_lines = f"{self.fingerprint}\n{_PREFIX_IS}{self.prefix}."
        yield Entry(self.title, "\n\n".join([*filter(None, self.plan.story), last_lines]))
        for group in self.groups[1:]:
            if not any(not end.far for region in group for end in region.ends):
                self.findings.note(f"no way leads from the first room to {self.names[group[0]]}: dig one, or enter it")
        if pillars := sum(drawing.pillars_left_out for drawing in self.drawings.values()):
            self.findings.note(f"columns that would bar a way were left out: {pillars}")
        if shrunk := [self.names[region] for region, each in self.drawings.items() if each.scale != self.plan.scale]:
            self.findings.note(f"drawn at half size, to keep within a grid's limit: {', '.join(shrunk)}")

    def _exit(self, end: End) -> Exit:
        door, direction, at = end.door, self.directions[end], self.drawings[end.region].exits[end]
        if far := end.far:
            to, back, back_at = self.names[far.region], self.directions[far], self.drawings[far.region].exits[far]
        else:
            to, back, back_at = self.outside, _nth("in", self.ways_out.index(end) + 1), ""
        back, key = "" if back == OPPOSITE.get(direction) else back, self.key.name if door.keyed else ""
        way = Exit(direction, to, back=back, at=at, back_at=back_at, key=key)
        return replace(way, door=door.closure, secret=door.secret, difficulty=door.difficulty, traps=door.traps)

    def _stairs(self, way: str, at: str, others: list[Exit]) -> Exit:
        """Return an exit to the area that stands for the next level."""
        self.flights[way] += 1
        here, there = 1 + sum(exit.to == self.beyond[way] for exit in others), self.flights[way]
        return Exit(_nth(way, here), self.beyond[way], back=_nth(OPPOSITE[way], there) if there > 1 else "", at=at)

    def _area(self, region: Region) -> Area:
        plan, contents, drawing = self.plan, region.room or Room(), self.drawings[region]
        own = [end for end in region.ends if not end.far or self.order[end.far.region] > self.order[region]]
        exits = list(map(self._exit, own))
        for feature in plan.features:
            if feature.square in region.squares or any(end.gate == feature.square for end in region.ends):
                at = "".join(drawing.free_near(feature.square))
                contents.notes.append(f"At {at}: {feature.words}")
                contents.traps += [replace(feature.trap, at=at)] if feature.trap else []
                contents.items += [replace(thing, at=at)] if (thing := _lying_at(feature, self.key)) else []
                exits += [self._stairs(feature.stairs, at, exits)] if feature.stairs else []
        self._add_doors(region, contents)
        return Area(
            self.names[region],
            description=self._description(region),
            notes="\n".join(contents.notes),
            dark=plan.dark,
            individuals=tuple(f"{name} x{number}" for name, number in contents.creatures),
            wander_every="30m" if plan.wanderers else "",
            items=tuple(contents.items),
            exits=tuple(exits),
            traps=tuple(contents.traps),
            wanderers=plan.wanderers,
            grid=drawing.picture(),
            stations=self._stations(region, contents.creatures),
            entrance=any(region is group[0] for group in self.groups),
        )

    def _add_doors(self, region: Region, contents: Room) -> None:
        """Add what is said of each door, and the traps of those that are no exits."""
        drawing, notes = self.drawings[region], contents.notes
        notes += [f"{self.directions[end].capitalize()}: {end.door.words}" for end in region.ends if end.door.words]
        for square in sorted(region.squares & self.cutting.inner_doors.keys()):
            door = self.cutting.inner_doors[square]
            near = "".join(drawing.free_near(square))
            lost = ["secret"] * door.secret + ["locked"] * (door.closure == "locked") + ["trapped"] * bool(door.traps)
            ruling = f"This door is no exit, so it is for you to rule that it is {' and '.join(lost)}." if lost else ""
            if words := " ".join(filter(None, (door.words, ruling))):
                notes.append(f"At {drawing.name(drawing.doors[square]) if door.closure else near}: {words}")
            contents.traps += [replace(trap, at=near) for trap in door.traps]

    def _stations(self, region: Region, creatures: list[tuple[str, int | str]]) -> tuple[Station, ...]:
        """Return a place near the middle for each creature, or just one for those whose number is thrown."""
        names = [name for name, n in creatures for _ in range(min(n, _MOST_STATIONS) if isinstance(n, int) else 1)]
        left, top, width, height = bounds(region.body)
        cells = self.drawings[region].free_near((left + width // 2, top + height // 2), len(names)) if names else []
        return tuple(map(Station, names, cells))

    def _description(self, region: Region) -> str:
        wet = "Water lies on the floor." if region.body & self.plan.water else ""
        if not region.room:
            return f"{'Passages meet here.' if len(region.ends) > 2 else 'A passage.'} {wet}".strip()
        width, height = (side * self.plan.scale * CELL_FEET for side in bounds(region.body)[2:])
        size = f"A {region.room.shape or 'room'}, {width} by {height} feet."
        columns = "Columns hold up the roof." if not region.body.isdisjoint(self.plan.pillars) else ""
        return " ".join(filter(None, (size, columns, wet, region.room.description)))


def _nth(direction: str, n: int) -> str:
    return direction if n == 1 else f"{direction} {n}"


def _lying_at(feature: Feature, key: Item) -> Item | None:
    box = feature.container
    if box and feature.key:
        return replace(box, contents=(key, *(item for item in box.contents if not re.search(r"\bKey\b", item.name))))
    return key if feature.key else box


def _directions(region: Region) -> dict[End, str]:
    """Name each exit by its wall, then by the nearer corner, then by a number. Secret ones choose last."""
    left, top, width, height = bounds(region.body)
    off_centre = {e: (2 * (e.mouth[0] - left) - width + 1, 2 * (e.mouth[1] - top) - height + 1) for e in region.ends}
    named: dict[End, str] = {}
    for end in sorted(region.ends, key=lambda end: (end.door.secret, abs(off_centre[end][end.heading[0] != 0]))):
        side, (x, y), taken = SIDES[end.heading], off_centre[end], set(named.values())
        corner = ("south" if (end.heading[1] or y) > 0 else "north") + ("east" if (end.heading[0] or x) > 0 else "west")
        choices = (side, corner) if end.far else (WAY_OUT,)
        named[end] = next(name for name in chain(choices, (_nth(choices[0], n) for n in count(2))) if name not in taken)
    return named


def _endings(regions: list[Region]) -> dict[Region, str]:
    """Return what follows the title in each name. Rooms keep their maker's numbers, and passages come after them."""
    given = {region.room.number for region in regions if region.room}
    numbers = (n for n in count(1) if n not in given)
    rooms = {region: region.room.number or next(numbers) for region in regions if region.room}
    passages = count(max(rooms.values(), default=0) + 1)
    return {region: str(rooms.get(region) or f"Passage {next(passages)}") for region in regions}


def _free_prefix(campaign: Campaign, title: str, endings: list[str]) -> str:
    """Return what the areas' names begin with. A long title would push their numbers off the screen."""
    entry = campaign.shelf(Entry).get(title)
    if entry and (before := re.search(f"^{_PREFIX_IS}(.+)\\.$", entry.text, re.MULTILINE)):
        return before[1]
    short = [_UP_TO_OF.sub("", title)] if len(title) > _SHORT_TITLE else []
    prefixes = chain(short, [title], (f"{title} ({n})" for n in count(2)))
    return next(prefix for prefix in prefixes if not any(f"{prefix} {ending}" in campaign.areas for ending in endings))
