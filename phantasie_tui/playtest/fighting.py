"""A playtest's fight: the forecast's, except that the party flees when it is losing."""

from ..forecast.fight_loop import Turn, beaten, play_out
from ..rules import events
from ..rules.bookkeeping.lists import listed, living
from ..rules.bookkeeping.turns import turn_order
from ..rules.model.campaign import Campaign
from ..rules.model.exits import Way
from ..rules.model.roads import road_here
from ..rules.world import travel
from .expedition import Expedition
from .moves import Go, NextTurn, Withdraw
from .wayfinding import bar_to, ways_out_of

LOSING = 1 / 2  # of their whole life force
_NOTHING_WAS_DONE = (events.NobodyCanAct, events.StillUp)


def fight(party: Expedition) -> bool:
    """Play the fight that is on, until it is over or the party has run. Returns False for a stalemate."""
    place, whole = party.here, sum(body.max_life_force for body in party.alive())

    def take_turn(campaign: Campaign) -> Turn:
        way = _way_to_flee(party) if _is_losing(party, whole) else None
        if way and party.do(Go(way, "fleeing", travel.party(campaign))):
            party.left_arms_in.add(place)
            return Turn(party.campaign, party.events, party.here == place)
        played = party.do(NextTurn())
        is_stuck = not played or (party.events and isinstance(party.events[-1], _NOTHING_WAS_DONE))
        return Turn(party.campaign, party.events, not is_stuck and party.here == place)

    play_out(party.campaign, take_turn)
    if party.here != place:
        party.flights[place] += 1
        return True
    loser = beaten(party.campaign)
    if loser == "enemies":
        del party.flights[place]
    return bool(loser and (not party.fighting or party.do(Withdraw())))  # one who is turned to stone still stands


def _is_losing(party: Expedition, whole: int) -> bool:
    """Return whether one of them is next, and they have little life left: a smaller share than the foes have."""
    campaign = party.campaign
    share = sum(body.life_force for body in living(campaign, "players")) / max(1, whole)
    if share >= LOSING or not (order := turn_order(campaign)) or order[0][1].name not in party.names:
        return False
    foes = [body for body in listed(campaign, "enemies") if not body.individual.paid_for or body.alive]
    return share * sum(body.max_life_force for body in foes) < sum(body.life_force for body in foes if body.alive)


def _way_to_flee(party: Expedition) -> Way | None:
    """Return the way on along the road, or else to a place that they know: the one they came from, if they can."""
    campaign = party.campaign
    if road := road_here(campaign):
        return road.way
    known = (
        way
        for way in ways_out_of(campaign, party.here)
        if (way.to in party.reached or campaign.areas[way.to].visited) and way.to != party.here
    )
    safe = [way for way in known if not bar_to(party, way) and not party.flights[way.to]]
    friends = {campaign.area_of(group).name for group in campaign.table.elsewhere}
    return min(safe, key=lambda way: (way.to not in friends, way.to != party.came_from), default=None)
