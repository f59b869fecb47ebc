"""A party on its way through an adventure: the campaign as it stands, and what they remember."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from ..rules import events
from ..rules.bookkeeping.lists import living_players, living_players_in
from ..rules.figures.bodies import Body, body_of
from ..rules.figures.passage import has_item
from ..rules.model.campaign import Campaign
from ..rules.model.records import Item
from ..rules.model.refusal import Refusal
from ..rules.model.shelf import fold
from ..rules.model.table import Group
from ..rules.tactics.arms import stances
from .moves import Made, Move

Maker = Callable[[Campaign, Sequence[Move]], Made]


class Expedition:
    def __init__(self, campaign: Campaign, make: Maker) -> None:
        self.campaign, self._make = campaign, make
        self.events: Sequence[events.Event] = ()  # of the last step
        self.refusal = ""  # the last one
        self._alive: list[Body] | None = None  # until the next step
        self.names = party_of(campaign)
        self.start = self.here = campaign.area.name
        self.reached = {self.start: None}  # in order
        self.came_from = ""
        self.fell_in: dict[str, str] = {}
        self.done_with: set[str] = set()  # places that have been searched and looted
        self.flights: Counter[str] = Counter()  # from each place, until they have won there
        self.waits: Counter[tuple[str, str]] = Counter()  # for the weather, by place and direction
        self.refused: dict[tuple[str, str], str] = {}  # why the rules kept them from a way
        self.keys_wanted: dict[str, set[str]] = {}  # for the containers that they left locked in each place
        self.in_hand = {name: arms_of(body_of(campaign, name)) for name in self.names}
        self.were_armed = {name for name in self.names if body_of(campaign, name).weapon}
        self.left_arms_in: set[str] = set()  # places that they fled from, and have not looted since
        self.keys = _keys_of(campaign)

    @property
    def fighting(self) -> bool:
        return self.campaign.table.here.fighting

    def do(self, *moves: Move) -> bool:
        """Make moves as one step. Returns False, with nothing changed, if the rules refuse."""
        try:
            self.campaign, self.events = self._make(self.campaign, moves)
        except Refusal as refusal:
            self.refusal = str(refusal)
            return False
        self._alive = None
        if (place := self.campaign.area.name) != self.here:
            self.came_from, self.here, self.reached[place] = self.here, place, None
        for event in self.events:
            if isinstance(event, events.Died) and event.who in self.names:
                self.fell_in[event.who] = self._place_of(event.who)
        return True

    def do_each(self, moves: Sequence[Move]) -> None:
        """Make those of the moves that the rules allow: in one step, unless one of them is refused."""
        if moves and not self.do(*moves):
            for move in moves:
                self.do(move)

    def _place_of(self, name: str) -> str:
        groups = (group for group in self.campaign.groups if any(seat.name == name for seat in group.seats))
        return self.campaign.area_of(next(groups, self.campaign.table.here)).name

    def alive(self) -> list[Body]:
        """Those of the party who are here."""
        if self._alive is None:
            self._alive = [body for body in living_players(self.campaign) if body.name in self.names]
        return self._alive

    def able(self) -> list[Body]:
        is_anyone_helpless = any(timer.helpless for timer in self.campaign.table.timers)
        return list(filter(self.can_act, self.alive())) if is_anyone_helpless else self.alive()

    def can_act(self, body: Body) -> bool:
        return not any(timer.helpless for timer in self.campaign.timers_on(body.name))

    def alive_in(self, group: Group) -> list[Body]:
        return [body for body in living_players_in(self.campaign, group) if body.name in self.names]

    def has_lost_half(self) -> bool:
        return 2 * len(self.fell_in) >= len(self.names)

    def unarmed(self) -> list[str]:
        """Those who set out with a weapon in hand, and now carry none that they can use."""
        names = (body.name for body in self.alive() if body.name in self.were_armed and not body.weapon)
        return [name for name in names if all(stance.line is None for stance in stances(self.campaign, name))]

    def is_disarmed(self) -> bool:
        """Return whether flight has left half of those who bore arms without any."""
        bearers = sum(body.name in self.were_armed for body in self.alive()) if self.left_arms_in else 0
        return 0 < bearers <= 2 * len(self.unarmed())

    def has(self, item: str) -> bool:
        return bool(item) and any(has_item(body.individual.inventory, item) for body in self.alive())


def party_of(campaign: Campaign) -> tuple[str, ...]:
    """Return the living of the players' list in every group, with those who have fled or been charmed out of it."""
    names = [name for group in campaign.groups for name in group.fled]
    for seat in (seat for group in campaign.groups for seat in group.seats):
        if next((timer.home for timer in campaign.timers_on(seat.name) if timer.home), seat.side) == "players":
            names.append(seat.name)
    known = (body_of(campaign, name) for name in names if campaign.is_in_play(name))
    return tuple(dict.fromkeys(body.name for body in known if body.alive))


def arms_of(body: Body) -> list[str]:
    return [item.name for item in (body.weapon, *body.worn) if item and item.type != "M"]


def _keys_of(campaign: Campaign) -> set[str]:
    """Return the folded names of all that opens a lock, or that an exit needs."""
    exits = (exit for area in campaign.areas for exit in area.exits)
    packs = (*(area.items for area in campaign.areas), *(who.inventory for who in campaign.individuals))
    keys = {item.key for pack in packs for item in all_within(pack)}
    return {fold(name) for name in keys.union(*((exit.key, exit.needs) for exit in exits)) if name}


def all_within(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        yield from all_within(item.contents)
