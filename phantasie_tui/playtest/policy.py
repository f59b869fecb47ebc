"""What a playtest's party does next. docs/reference/playtest.md tells the referee the same.

In order: it fights what is hostile, gets free, heals, takes its experience, loots, rests if it is hurt or spent, and
goes on to the nearest place that is unexplored, or whose lock it can open. With none left, or half dead, it goes home.
A party that has dropped its weapons in flight goes only back for them, or home.
"""

from collections import Counter
from collections.abc import Callable

from ..rules import events
from ..rules.areas.surroundings import closed_by
from ..rules.bookkeeping.experience import defeated
from ..rules.goods import treasure
from ..rules.model.campaign import Campaign
from ..rules.model.changes import replace
from ..rules.model.exits import Way, ways_here
from ..rules.model.quantities import HOUR
from ..rules.model.roads import road_here
from ..rules.model.table import Group
from ..rules.world import travel
from . import looting, recovering
from .expedition import Expedition
from .fighting import fight
from .moves import Finish, Go, GoAndMeet, Rest, Seat, Switch, Wait, foes_here
from .result import End
from .wayfinding import bar_to, has_no_way_back, route, ways_out_of

NIGHTS = 3  # of rest, whole or broken by a fight, before they go on as they are
MOST_FIGHTS, MOST_DELAYS = 30, 500  # without getting anywhere
MOST_PASSES = 30  # through one place, with nothing new found meanwhile


def is_home(campaign: Campaign, place: str) -> bool:
    """Return whether treasure that is brought to a place pays."""
    return treasure.is_home(campaign.with_table(replace(campaign.table, here=Group(place))))


class Policy:
    def __init__(self, party: Expedition) -> None:
        self.party = party
        self.plan: list[Way] = []
        self.nights = self.fights = 0
        self.has_fought = False  # since they last looted

    def explore(self, on_the_way: Callable[[], None]) -> End:
        party, delays = self.party, 0
        passes: Counter[str] = Counter()
        while True:
            place, explored = party.here, len(party.done_with)
            if end := self._act():
                return end
            on_the_way()
            if len(party.done_with) > explored:
                passes.clear()
                self.nights = 0
            delays += 1
            if party.here != place:
                self.fights = delays = 0
                passes[place] += 1
            if passes[place] > MOST_PASSES:
                return "loop of exits"
            if self.fights > MOST_FIGHTS or delays > MOST_DELAYS:
                return "endless wanderers"

    def _act(self) -> End | None:
        """Do the most pressing thing. Returns how the run ends, if it does."""
        party = self.party
        if party.fighting and party.alive():
            return self._fight()
        if self._turn_to_others():
            return None
        if not party.alive():
            return "wiped out"
        recovering.keep_a_light(party)
        if foes := foes_here(party.campaign):
            self.nights += bool(party.campaign.table.here.pause)
            return None if party.do(Seat(foes)) else "endless wanderers"  # the table is full
        if recovering.get_free(party):
            return None
        if not party.able():
            return "wiped out"
        recovering.heal(party)
        if self.has_fought and not party.fighting:
            recovering.share_potions(party)
        return None if party.fighting or not party.alive() or self._loot() or self._rest() else self._go_on()

    def _fight(self) -> End | None:
        place = self.party.here
        self.fights, self.has_fought, self.plan = self.fights + 1, True, []
        is_decided = fight(self.party)
        if self.party.here != place:
            self.nights = 0
        return None if is_decided else "stalemate"

    def _can_move(self, group: Group) -> bool:
        party = self.party
        return any(self._can_walk(body.name) and party.can_act(body) for body in party.alive_in(group))

    def _can_walk(self, name: str) -> bool:
        return not any(timer.held for timer in self.party.campaign.timers_on(name))

    def _turn_to_others(self) -> bool:
        """Turn to a group that is in a fight, or to any if nobody is left here."""
        party = self.party
        for number, group in enumerate(party.campaign.table.elsewhere):
            if (group.fighting or not party.alive()) and party.alive_in(group):
                self.plan = []
                return party.do(Switch(number))
        return False

    def _loot(self) -> bool:
        party = self.party
        is_in_a_place = not road_here(party.campaign)
        due = [Finish()] if self.has_fought and defeated(party.campaign) else []
        if is_in_a_place and party.here not in party.done_with:
            party.done_with.add(party.here)
            looting.ransack(party, due)
        elif self.has_fought or (is_in_a_place and self._has_business_in(party.here)):
            looting.loot(party, due)
        else:
            return False
        self.has_fought, self.plan = False, []
        return True

    def _has_business_in(self, place: str) -> bool:
        """Return whether their arms lie in a place, or a container to which they now have the key."""
        party = self.party
        return place in party.left_arms_in or any(map(party.has, party.keys_wanted.get(place, ())))

    def _rest(self) -> bool:
        """Rest, or make for the nearest known place where no wanderers come."""
        party = self.party
        if self.nights >= NIGHTS or not recovering.needs_rest(party) or road_here(party.campaign):
            return False

        def is_quiet(place: str) -> bool:
            area = party.campaign.areas.get(place) or party.campaign.area
            return place in party.done_with and not ((area.wanderers and area.wander_every) or area.modifiers)

        self.plan = []
        if ways := route(party, is_quiet, daring=False):
            self._take(ways[0])
        elif party.do(Rest()):
            self.nights += any(isinstance(event, events.Rested) for event in party.events)
        else:
            self.nights = NIGHTS
        return True

    def _go_on(self) -> End | None:
        party = self.party
        if not any(self._can_walk(body.name) for body in party.able()):
            return "stalemate"
        if (road := road_here(party.campaign)) and not bar_to(party, road.way):
            self._take(road.way)
            return None
        if not (self.plan and self.plan[0].start == party.here):
            self.plan = self._next_route()
        if not self.plan:
            return "loop of exits" if self._goes_round_and_round() else "explored"
        self._take(self.plan.pop(0))
        return None

    def _next_route(self) -> list[Way]:
        """Return the way to the rest of the party, or else to something new, or else home."""
        party, campaign = self.party, self.party.campaign
        wishes: list[Callable[[str], object]] = [
            lambda place: place != party.here and (place not in party.done_with or self._has_business_in(place)),
            lambda place: is_home(campaign, place),
        ]
        if party.has_lost_half():
            del wishes[0]
        elif party.is_disarmed():
            wishes[0] = (party.left_arms_in - {party.here}).__contains__
        others = {campaign.area_of(group).name for group in campaign.table.elsewhere if self._can_move(group)}
        if others := others - {party.here}:
            wishes.insert(0, others.__contains__)
        return next((ways for wish in wishes if (ways := route(party, wish)) is not None), [])

    def _take(self, planned: Way) -> None:
        """Take a way as it is by now, or wait for the weather to open it."""
        party, key = self.party, (planned.start, planned.direction)
        way = next(way for way in ways_here(party.campaign) if (way.direction, way.to) == planned[1:3])
        if bar_to(party, way):
            self.plan = []
        elif closed_by(party.campaign, way):
            party.waits[key] += 1
            party.do(Wait(HOUR))
            self.plan = []
        else:
            who = list(filter(self._can_walk, travel.party(party.campaign)))
            if not (party.do(GoAndMeet(way, "careful", who)) or party.do(Go(way, "careful", who))):
                party.refused[key] = party.refusal

    def _goes_round_and_round(self) -> bool:
        """Return whether one-way exits lead from here only round again, and never to where they set out."""
        party = self.party
        drops = [way for way in ways_out_of(party.campaign, party.here) if has_no_way_back(party.campaign, way)]
        is_out = is_home(party.campaign, party.here)
        return any(way.to in party.reached for way in drops) and not is_out and route(party, party.start.__eq__) is None
