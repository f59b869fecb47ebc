"""One call of a command: its line, its step, and the ways of naming individuals, records, things and cells."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from ...fields import names
from ...rules.bookkeeping import lists
from ...rules.bookkeeping.looks import looks_in
from ...rules.bookkeeping.places import Place, floor
from ...rules.figures.bodies import Body
from ...rules.model import limits
from ...rules.model.campaign import KIND_OF, KINDS, Campaign
from ...rules.model.exits import Way, spelled_out, ways_here
from ...rules.model.grid_picture import Cell, cell_named
from ...rules.model.progress import Progress, unwatched
from ...rules.model.records import Area, Item, Record
from ...rules.model.refusal import Refusal, cited, some_of
from ...rules.model.shelf import Key, Shelf, fold
from ...rules.model.table import SIDES, Side
from ...rules.step import Step
from ...storage.log_entry import Correction
from .arguments import Arguments
from .meanings import LineAt
from .services import Services
from .shelves import shelf_of
from .tokens import Token

R = TypeVar("R", bound=Record)
T = TypeVar("T")

_EVERYONE = ("everyone", "all")
_AFTER_AN_ITEM = ("to", "from", "for", "in", "on", "at", ",", "")
_AS_ON_A_PAGE = {"place": "area", "person": "individual"}
_BEARINGS = ("north", "south", "east", "west")  # never taken for the start of northeast


def nth_of(alike: Sequence[T], name: str, token: Token) -> T:
    """The one that `chest#2` picks, or with no number the first."""
    if not 0 <= token.nth <= len(alike):
        raise Refusal(f"There are {len(alike)} of {name} within reach: number them from #1 to #{len(alike)}")
    return alike[max(0, token.nth - 1)]


class Call:
    def __init__(
        self, referee: Services, step: Step, line: Arguments, actor: Token | None, progress: Progress = unwatched
    ) -> None:
        self.referee, self.step, self.line = referee, step, line
        self.progress = progress
        self.verb = ""
        self.unnamed_actor = ""  # who acted, if the line did not say
        self.text: list[str] = []
        self.with_links: list[str] = []
        self.data: dict[str, Any] = {}
        self.is_about_here = False
        self.talked_to: Sequence[str] = ()  # since the step before
        self.correction: Correction | None = None
        self.was_called: Mapping[Key, str] = {}  # what a correction's records were called before the steps it replays
        self.becomes: Mapping[Key, str] = {}  # what a correction calls the present records, or "" for gone
        self.named_actor = self._individual(actor.text) if actor else None

    @property
    def campaign(self) -> Campaign:
        return self.step.campaign

    @property
    def actor(self) -> str:
        """The attacker acts, unless `NAME:` says who does."""
        if self.named_actor:
            return self.named_actor
        acting = lists.acting(self.campaign)
        if acting is None:
            raise Refusal("Nobody is at the table to act: add someone, or say who with NAME: in front")
        self.unnamed_actor = self.unnamed_actor or acting.name
        return acting.name

    def opponent(self) -> str:
        """The one named next, or else the top of the list that faces the actor."""
        return self.one() if self.line.more(self.seated_names()) else self.facing()

    def facing(self) -> str:
        lists.seat_of(self.campaign, self.actor)
        facing = lists.opponent_of(self.campaign, self.actor)
        if facing is None:
            raise Refusal(f"Nobody living faces {self.actor}: add an opponent, or name a target")
        self.line.resolve_unsaid(facing.name)
        return facing.name

    # Individuals

    def seated_names(self) -> list[str]:
        return [body.name for body in lists.seated(self.campaign)]

    def _pools(self) -> tuple[list[str], ...]:
        """Return the names to choose from, likeliest first.

        The living at the table come first, so `gob` means the one goblin who is left.
        """
        seated = lists.seated(self.campaign)
        everyone = self.campaign.individuals.names()
        return [b.name for b in seated if b.alive], [b.name for b in seated], everyone

    def _individual(self, word: str) -> str:
        known = self.campaign.individuals.get(word)
        if known or (found := names.find(word, *self._pools())):
            return known.name if known else str(found)
        earlier = word.rstrip("0123456789") + "(earlier)"
        if word[-1:].isdecimal() and (folded := names.exact(earlier, (t.name for t in self.campaign.table.tallies))):
            raise Refusal(f"{cited(word)} is not here. Those long dead are cleared away, and counted as {folded[0]}")
        raise names.unknown(word, "individual", [name for pool in self._pools() for name in pool])

    def one(self) -> str:
        """The name of one individual."""
        token = self.line.name_token("name", *self._pools())
        name = self._individual(token.text)
        self.line.resolve(token, name)
        return name

    def who(self, dead: bool | None = False, besides: Sequence[str] = ()) -> list[str]:
        """Several individuals. A group means its living, its dead (`dead`), or with None all of it."""
        first = self.line.peek()
        chosen = self._several(dead, besides)
        assert first is not None
        if self.line.accept("except"):
            left_out = self._several(None)
            chosen = [name for name in chosen if name not in left_out]
        if not chosen:
            nobody = {None: "nobody", True: "nobody dead", False: "nobody living"}[dead]
            raise Refusal(f"That is {nobody}: name someone else")
        self.line.resolve(first, chosen, self.line.last_taken())
        return chosen

    def _several(self, dead: bool | None, besides: Sequence[str] = ()) -> list[str]:
        chosen: list[str] = []
        species = dict.fromkeys(body.species.name for body in lists.seated(self.campaign))
        kinds = dict.fromkeys(names.plurals(name)[0] for name in species)
        while True:
            token = self.line.name_token("name", SIDES, *self._pools(), list(kinds))
            group = None if token.quoted and token.text in self.campaign.individuals else self._group(token)
            if group is None:
                chosen += names.exact(token.text, besides)[:1] or [self._individual(token.text)]
            else:
                chosen += [body.name for body in group if dead is None or body.alive != dead]
            if not self.line.accept(",", "and"):
                return list(dict.fromkeys(chosen))

    def _group(self, token: Token) -> list[Body] | None:
        seated = lists.seated(self.campaign)
        for side in SIDES:
            if token.keyword == side:
                lists.require_nobody_missing(self.campaign, side)
                return lists.listed(self.campaign, side)
        if token.keyword in _EVERYONE:
            lists.require_nobody_missing(self.campaign, *SIDES)
            return seated
        if token.text in self.campaign.individuals:
            return None
        return [body for body in seated if names.exact(token.text, names.plurals(body.species.name))] or None

    def side(self) -> Side:
        return self.line.name("list", SIDES)

    # Records

    def kind(self) -> type[Record]:
        word = self.line.name_token("kind", list(KINDS)).text
        if word.lower() == "magic" and self.line.peek():
            self.line.accept("item", "items")
        word = _AS_ON_A_PAGE.get(word.lower(), word)
        singular = names.exact(word.lower().removesuffix("s"), KINDS)
        return KINDS[singular[0] if singular else names.choose(word, "kind", list(KINDS))]

    def shelf(self, kind: type[R]) -> Shelf[R]:
        return shelf_of(self.campaign, kind)

    def record(self, kind: type[R]) -> R:
        shelf = self.shelf(kind)
        known = shelf.names()
        token = self.line.name_token(KIND_OF[kind], known)
        record = shelf.get(token.text) or shelf[names.choose(token.text, KIND_OF[kind], known)]
        self.line.resolve(token, record)
        return record

    def here(self) -> Area:
        """Return the current area, as what the command is about. A correction will not play it in another."""
        self.is_about_here = True
        return self.campaign.area

    def way(self) -> Way:
        area, ways = self.here(), ways_here(self.campaign)
        directions, places = [way.direction for way in ways], [way.to for way in ways]
        word = spelled_out(self.line.name_token("direction", directions, places).text)
        found = next(iter(names.exact(word, directions + places)), None)
        if found is None and word not in _BEARINGS:
            found = names.find(word, directions, places)
        for way in ways:
            if found in (way.direction, way.to):
                return way
        leading = f"the exits are {some_of(directions, 12)}" if ways else "it has no exits, and dig makes one"
        raise Refusal(f"No exit leads {word[:40]} from {area.name}: {leading}")

    # Things

    def count(self) -> int | None:
        """The N or `all` before an item. All is None."""
        if self.line.goes_on() and self.line.number_follows():
            return self.line.whole("the count", 1, limits.COUNT)
        return None if self.line.goes_on() and self.line.accept("all") else 1

    def item_names(self, place: Place) -> list[str]:
        """Return what the things in a place can be called: their names, and the looks of the unidentified."""
        return [*(item.name for item in place.items(self.campaign)), *looks_in(self.campaign, place).values()]

    def item_token(self, *places: Place) -> Token:
        token = self.line.name_token("item", *map(self.item_names, places))
        return self.numbered(self._with_stray_words(token, places))

    def _with_stray_words(self, token: Token, places: Sequence[Place]) -> Token:
        """Take in the words of a name that fits nothing, so that the refusal is about the name and not the grammar."""
        held = [name for place in places for name in self.item_names(place)]
        word = names.singular(token.text.partition("#")[0], held)
        if token.quoted or not self.line.lenient or names.exact(word, held):
            return token
        while (following := self.line.peek()) and following.keyword not in _AFTER_AN_ITEM:
            token = token._replace(text=f"{token.text} {self.line.take('the item').text}", end=following.end)
        return token

    @staticmethod
    def numbered(token: Token) -> Token:
        """Split the number off `wand#2`."""
        numbered = None if token.quoted else re.fullmatch(r"(.+)#([0-9]{1,9})", token.text)
        return token._replace(text=numbered[1], nth=int(numbered[2]) or -1) if numbered else token

    def line_in(self, place: Place, token: Token, equipped: bool | None = False, usable: bool = False) -> int:
        """The index of the item that a name means.

        Of several with that name, those are preferred that are `equipped` as asked and, for `usable`, have a charge.
        """
        line = self._line_in(place, token, equipped, usable)
        self.line.resolve(token, LineAt(place, line))
        return line

    def _line_in(self, place: Place, token: Token, equipped: bool | None, usable: bool) -> int:
        items, holder = place.items(self.campaign), place.holder(self.campaign).name
        held, looks = [item.name for item in items], looks_in(self.campaign, place)
        name = names.find(names.singular(token.text, [*held, *looks.values()]), held, list(looks.values()))
        if name is None:
            raise Refusal(
                f"{holder} has no {cited(token.text)}: there is {some_of(dict.fromkeys(held), 8) or 'nothing'}"
            )
        lines = [line for line, item in enumerate(items) if fold(item.name) == fold(name)]
        lines = lines or [line for line, look in looks.items() if fold(look) == fold(name)]
        if token.nth:
            if not 1 <= token.nth <= len(lines):
                raise Refusal(f"{holder} has {len(lines)} of {name}: number them from #1 to #{len(lines)}")
            return lines[token.nth - 1]
        fitting = [n for n in lines if equipped in (None, items[n].equipped) and not (usable and items[n].charges == 0)]
        lines = fitting or lines
        if len({_apart_from_count(items[line]) for line in lines}) > 1:
            raise Refusal(f"{holder} has {len(lines)} different lines of {name}: say which, as in {token.text}#2")
        return lines[0]

    def item(self, place: Place, equipped: bool | None = False) -> int:
        return self.line_in(place, self.item_token(place), equipped)

    def containers(self) -> list[Place]:
        """Return those on the actor, and then those on the floor."""
        carrier = self.actor if self.named_actor or self._pools()[0] else None
        around = [*([Place(carrier)] if carrier else []), floor(self.campaign)]
        return [container for place in around for container in place.containers(self.campaign)]

    def place(self, holding: Callable[[Place], bool] | None = None) -> Place:
        """An individual, a container within reach, `floor` or an area. `in` opens any: `sack in Tam`.

        Of containers that share a name the actor's comes first, unless only another is `holding` what is wanted.
        """
        first = self.line.peek()
        if self.line.accept("floor", "ground", "here"):
            return floor(self.campaign)
        place = self._named_place(holding)
        assert first is not None
        self.line.resolve(first, place, self.line.last_taken())
        return place

    def _named_place(self, holding: Callable[[Place], bool] | None) -> Place:
        campaign, containers = self.campaign, self.containers()
        labels = [container.holder(campaign).name for container in containers]
        living, seated, everyone = self._pools()
        areas = campaign.areas.names()
        if self.line.goes_on() and self.line.accept("area"):
            return Place(self.line.name("area", [*areas, campaign.area.name]), is_area=True)
        if self.in_follows():
            return self._container_in_a_place(containers)
        token = self.numbered(self.line.name_token("name", seated, labels, everyone, areas))
        name = names.choose(token.text, "individual, container or area", living, seated, labels, everyone, areas)
        alike = [container for container, label in zip(containers, labels, strict=True) if fold(label) == fold(name)]
        if name in campaign.individuals and (name in seated or not alike):
            return Place(name)
        if holding and not token.nth:
            alike.sort(key=lambda container: not holding(container))
        return nth_of(alike, name, token) if alike else Place(name, is_area=True)

    def _container_in_a_place(self, likely: list[Place]) -> Place:
        token = self.item_token(*(container.outside for container in likely))
        self.line.expect("in")
        outer = self.place()
        line = self.line_in(outer, token, None)
        item = outer.items(self.campaign)[line]
        if not item.contents and not item.lid:
            raise Refusal(f"{item.name} is no container: give it a lid in its editor first")
        return outer.inside(line)

    def in_follows(self) -> bool:
        """Whether the line goes on as in `sack in Tam`."""
        after = self.line.peek(1)
        return after is not None and after.keyword == "in"


def _apart_from_count(item: Item) -> tuple[object, ...]:
    return tuple(getattr(item, key) for key in item.__struct_fields__ if key not in ("count", "equipped", "shown"))


# Cells


def read_cell(call: Call) -> Cell:
    token = call.line.take("the cell")
    if (cell := cell_named(token.text)) is None:
        raise call.line.wrong(f'"{token.text[:40]}" is no cell, such as c7')
    return cell


def cell_follows(call: Call) -> bool:
    token = call.line.peek()
    return bool(token and not token.quoted and cell_named(token.text))


def cell_or_name(call: Call) -> Cell | str:
    """Read a cell, or someone's name. A name that looks like a cell goes in quotes."""
    return read_cell(call) if cell_follows(call) else call.one()


def read_route(call: Call) -> list[Cell]:
    """Read `along` and its cells, if they follow."""
    corners = [read_cell(call)] if call.line.accept("along") else []
    while corners and cell_follows(call):
        corners.append(read_cell(call))
    return corners
