"""Going from area to area, as one party or as several, and whom the party meets on the way.

Whoever does not go stays in his area as he is.
"""

from collections.abc import Sequence

from .. import events
from ..areas import surroundings
from ..areas.doors_and_traps import Spot, change_exit, risk_traps, set_closure
from ..areas.surroundings import closed_by, roll_weather
from ..bookkeeping.before_play import as_written
from ..bookkeeping.equipment import counted_people
from ..bookkeeping.lists import living_players, require_nobody_missing, seated
from ..bookkeeping.places import floor
from ..bookkeeping.timers import require_not_held
from ..fight import fleeing
from ..fight.fleeing import can_get_to
from ..fight.pursuit import pursuers
from ..figures.bodies import body_of, outlook
from ..figures.getting_about import flies, has_hands
from ..figures.inhabitants import fallen, to_be_seated, waiting
from ..figures.passage import hindrances
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.exits import Way, spelled_out, way_back, ways_from, ways_here
from ..model.records import Area, Exit, Individual
from ..model.refusal import Refusal
from ..model.roads import Road, left_to_go, length_of, road_here, speed_of
from ..model.shelf import fold
from ..model.table import Group, Journey, Seat, Side
from ..people import seating
from ..people.attitudes import at_hand, attitude_of, meant_by
from ..people.carrying import with_those_carried
from ..step import Step
from .timekeeper import pass_time, settle


def party(campaign: Campaign) -> list[str]:
    """The living of the players' list, and the dead whom they carry."""
    return with_those_carried(campaign, [body.name for body in living_players(campaign)])


def usual_side(campaign: Campaign, name: str) -> Side:
    """Players' characters and the friendly join the players, and of the neutral, the good."""
    body = body_of(campaign, name)
    attitude = attitude_of(campaign, body.individual)
    is_well_meaning = attitude == "neutral" and outlook(body.alignment, campaign.rules) == "good"
    return "players" if body.individual.player or attitude == "friendly" or is_well_meaning else "enemies"


def as_individuals(step: Step, entry: str) -> list[str]:
    """Return whom an entry of the current area means.

    `Goblin x7` becomes seven numbered goblins, who from then on live here under their own names.
    """
    campaign = step.campaign
    name, count = counted_people(campaign, entry)
    original = meant_by(campaign, entry)
    if original is None:
        step.tell(events.NobodyCalled(name))
        return []
    if isinstance(original, Individual):
        if not count:
            return [original.name]
        original = as_written(campaign, original)
    names = seating.make_copies(step, original, step.amount(count or 1, name, least=1))
    living_here = campaign.area.individuals
    at = living_here.index(entry)
    step.change_area(campaign.area, individuals=(*living_here[:at], *names, *living_here[at + 1 :]))
    return names


def seat_those_here(step: Step, entries: Sequence[str], side: Side | None = None) -> None:
    for entry in entries:
        if names := [name for name in as_individuals(step, entry) if not step.campaign.seat(name)]:
            seating.seat(step, names, side or usual_side(step.campaign, names[0]))


def go(step: Step, way: Way, pace: str, travellers: Sequence[str], at_most: int | None = None) -> bool:
    """Take travellers through an exit.

    Returns whether they arrived. They stop after `at_most`, or at an event, and going on costs only the rest.
    """
    campaign = step.campaign
    travellers = with_those_carried(campaign, travellers)
    if way.to not in campaign.areas:
        raise Refusal(f"The way {way.direction} leads to {way.to}, and there is no such area")
    walkers = [name for name in travellers if body_of(campaign, name).alive]
    road = road_here(campaign)
    if road and fold(road.way.direction) != fold(way.direction) and set(party(campaign)) <= set(travellers):
        return turn_back(step, road, pace, at_most) and at_most is None and go(step, way, pace, travellers)
    step.change_table(strangers=())  # one who was drawn and not kept is left behind
    if blocked := _set_off(step, way.direction, pace, walkers, way):
        travellers, walkers = ([name for name in names if name not in blocked] for names in (travellers, walkers))
        travellers = with_those_carried(campaign, travellers)
        if not walkers:
            return False
    if way.exit.closed and walkers:
        _get_through_door(step, way, walkers)
    else:
        step.require(way.exit.door != "locked", f"The door {way.direction} is locked, and nobody is here to open it")
        if way.exit.secret:
            change_exit(step, way, secret=False)

    staying = [seat.name for seat in step.table.here.seats if seat.name not in travellers]
    chase = pursuers(step.campaign, way, walkers) if pace == "fleeing" and step.table.here.fighting else []
    begun, set_out = step.table.here.journey, step.table.clock
    if not travel_along(step, way, pace, speed_of(campaign, walkers, way), at_most, staying=staying):
        return False
    step.change_group(journey=begun)  # for any who stay behind
    step.tell(events.Went(list(travellers), way.direction, pace, step.table.clock - set_out))
    risk_spot(step, Spot(way), pace, walkers)
    came_by = way_back(way.exit) if way.owner == way.start else spelled_out(way.exit.direction)
    chase = [name for name in chase if step.campaign.seat(name) and body_of(step.campaign, name).alive]
    for name in chase:
        step.change_seat(name, pursued=True)
    arrive(step, step.campaign.areas[way.to], [*travellers, *chase], came_by)
    if chase:
        step.tell(events.Pursued(chase))
    risk_spot(step, Spot(floor(step.campaign)), pace, walkers)
    return True


def _get_through_door(step: Step, way: Way, walkers: Sequence[str]) -> None:
    """Have the first who has hands open a door, unless they all pass through it."""
    bodies = [body_of(step.campaign, name) for name in walkers]
    if not all(body.species.passes_walls for body in bodies):
        set_closure(step, max(bodies, key=lambda body: has_hands(body, step.rules)).name, Spot(way), "open")


def turn_back(step: Step, road: Road, pace: str, at_most: int | None = None) -> bool:
    """Take the party back along its road to where it set out. Returns whether it got there."""
    travellers = party(step.campaign)
    walkers = [name for name in travellers if body_of(step.campaign, name).alive]
    if _set_off(step, "back", pace, walkers):
        return False
    if not road.journey.back:
        step.tell(events.TurnedBack(road.to))
    set_out = step.table.clock
    if not travel_along(step, road.way, pace, speed_of(step.campaign, walkers, road.way), at_most, back=True):
        return False
    step.tell(events.Went(travellers, "back", pace, step.table.clock - set_out))
    arrive(step, step.campaign.area, travellers)
    return True


def _set_off(step: Step, direction: str, pace: str, walkers: Sequence[str], way: Way | None = None) -> list[str]:
    """Require that the travellers can go. Returns those who try to flee, and are blocked."""
    step.require(
        pace == "fleeing" or not (step.table.here.fighting and walkers),
        f"A fight is on: end it, withdraw, or go {direction} fleeing",
    )
    for name in walkers:
        require_not_held(step, name)
    if way:
        step.require(not way.exit.secret, f"The way {direction} is a secret door that nobody has found")
        if weather := closed_by(step.campaign, way):
            step.require(False, f"{weather.name} has closed the way {direction}")
        if not road_here(step.campaign) and (why := list(hindrances(step.campaign, way.exit, direction, walkers))):
            step.require(False, ". ".join(why))
        for name in walkers if step.table.here.fighting else ():
            step.require(can_get_to(step.campaign, name, way), f"{name} cannot get to the way {direction}")
    if pace == "fleeing" and step.table.here.fighting:
        return fleeing.break_away(step, walkers)
    return []


def follow(step: Step, ways: Sequence[Way]) -> None:
    """Go one way after another, until there is something for the referee to tell or decide."""
    for way in ways:
        told, known = len(step.events), step.campaign.areas[way.to].visited
        now = next(w for w in ways_here(step.campaign) if (w.direction, w.to) == (way.direction, way.to))
        arrived = go(step, now, "careful", party(step.campaign))
        settle(step)
        sprung = any(isinstance(event, events.TrapSprung) for event in step.events[told:])
        if not arrived or not known or sprung or to_be_seated(step.campaign) or step.table.here.fighting:
            return


def risk_spot(step: Step, spot: Spot, pace: str, walkers: Sequence[str]) -> None:
    """Risk the traps of a spot. Traps catch whoever is in front, and those of the ground pass over fliers."""
    if not spot.thing(step.campaign).traps:
        return
    if not (isinstance(spot.at, Way) and spot.at.exit.door):
        walkers = [name for name in walkers if not flies(step.campaign, body_of(step.campaign, name))]
    if leader := next((name for name in walkers if body_of(step.campaign, name).alive), None):
        risk_traps(step, spot, pace, leader)


def enter(step: Step, area: Area) -> None:
    """Put the party in an area, in no time. A fight in progress comes along, as it stands."""
    fighting = step.table.here.fighting
    everyone = with_those_carried(step.campaign, [body.name for body in seated(step.campaign) if body.alive])
    step.change_table(strangers=())
    staying = fold(area.name) == fold(step.campaign.area.name)
    going = [body.name for body in seated(step.campaign)] if staying else party(step.campaign)
    arrive(step, area, list(dict.fromkeys(going + everyone)) if fighting else going)
    if fighting:
        step.tell(events.FightGoesOn())


def arrive(step: Step, area: Area, travellers: Sequence[str], came_by: str = "") -> None:
    """Bring travellers into an area, describe it, and draw its treasure and its weather if they are due."""
    _move_seats(step, area, travellers, came_by)
    look(step, at_length=not area.visited)
    if ours := [name for name in fallen(step.campaign) if (who := step.individual(name)).player or who.hired]:
        step.tell(events.BodiesFound(ours))
    step.change_area(area, visited=True)
    if area.treasure and not area.visited:
        from ..people import encounters  # imported late, to spare the first frame

        encounters.stock(step, area)
    if not step.campaign.area.weather_now:
        roll_weather(step, step.campaign.area)


def _move_seats(step: Step, area: Area, travellers: Sequence[str], came_by: str) -> None:
    """Make the travellers the group that is here, with any group that they meet. The others stay where they were."""
    require_nobody_missing(step.campaign, "players")
    origin, here = step.campaign.area, step.table.here
    going = {fold(name) for name in travellers}
    seats = tuple(seat for seat in here.seats if fold(seat.name) in going)
    behind = tuple(seat for seat in here.seats if fold(seat.name) not in going)
    others = list(step.table.elsewhere)
    party_splits = any(_is_a_living_player(step.campaign, seat) for seat in behind)
    if party_splits:  # those who stay keep lists of their own
        others.append(replace(here, area=origin.name, seats=behind, up=""))
    else:
        if dead := [seat.name for seat in behind if _was_of_the_party(step.campaign, seat)]:
            step.tell(events.BodiesLeft(dead, origin.name))
        seating.stay_behind(step, [seat.name for seat in behind if seat.name in step.campaign.individuals])
    if fold(origin.name) != fold(area.name):
        seats = tuple(replace(seat, at="", facing="") for seat in seats)
        origin = step.campaign.areas.get(origin.name) or origin
        if not going.isdisjoint(map(fold, origin.individuals)):
            step.change_area(origin, individuals=tuple(e for e in origin.individuals if fold(e) not in going))
        if origin.weather_every and len(others) == len(step.table.elsewhere):
            step.change_area(origin, weather_now="")  # an empty area rolls no weather, so the old must not stick

    met = next((group for group in others if fold(group.area) == fold(area.name)), None)
    if met:
        others.remove(met)
        group = replace(met, seats=met.seats + seats)
    else:
        still_up = here.up if fold(here.up) in going else ""
        facing = {seat.side for seat in seats} == {"players", "enemies"}
        group = Group(area.name, here.swords if facing else "players", still_up, here.fighting and facing, seats)
        group = replace(group, missed=here.missed)
        if not party_splits:
            group = replace(group, fled=here.fled)
        if fold(origin.name) == fold(area.name):
            group = replace(group, pause=here.pause, journey=here.journey, came_by=here.came_by)
    if came_by and area.grid:  # without a grid it is of no use
        group = replace(group, came_by=came_by)
    step.change_table(here=group, elsewhere=tuple(others))


def _is_a_living_player(campaign: Campaign, seat: Seat) -> bool:
    return seat.side == "players" and seat.name in campaign.individuals and body_of(campaign, seat.name).alive


def _was_of_the_party(campaign: Campaign, seat: Seat) -> bool:
    who = campaign.individuals.get(seat.name)
    return bool(who and (who.player or seat.side == "players") and not body_of(campaign, who).alive)


def look(step: Step, at_length: bool = True) -> None:
    campaign = step.campaign
    step.tell(events.Arrived(campaign.area, at_length, ways_here(campaign), waiting(campaign)))


def switch(step: Step, group: Group) -> None:
    here = replace(step.table.here, area=step.campaign.area.name)
    others = [other for other in step.table.elsewhere if other is not group]
    step.change_table(here=group, elsewhere=(*others, here) if here.seats else tuple(others))
    step.tell(events.Switched(step.campaign.area.name, party(step.campaign)))


def require_room_for(campaign: Campaign, here: Area, exit: Exit) -> None:
    """Refuse a new exit whose direction is taken, at either end."""
    far = campaign.areas.get(exit.to) or Area(exit.to)
    for area, wanted in [(here, spelled_out(exit.direction))] + ([] if exit.one_way else [(far, way_back(exit))]):
        for way in ways_from(campaign.areas, area):
            if fold(way.direction) == fold(wanted):
                raise Refusal(f"{area.name} has an exit {wanted} already, to {way.to}")


def dig(step: Step, direction: str, name: str, one_way: bool = False) -> None:
    """Make an exit, and the area behind it unless there is one of that name."""
    here, direction = step.campaign.area, spelled_out(direction)
    far = step.campaign.areas.get(name) or Area(name)
    exit = Exit(direction, far.name, one_way=one_way)
    if fold(far.name) == fold(here.name):
        raise Refusal(f"The party is in {here.name}: name another area")
    require_room_for(step.campaign, here, exit)
    is_new = far.name not in step.campaign.areas
    step.put(far, replace(here, exits=(*here.exits, exit)))
    step.change_group(area=here.name)
    step.tell(events.Dug(direction, far.name, is_new, "" if one_way else way_back(exit)))


def travel_along(
    step: Step, way: Way, pace: str, speed: int, at_most: int | None, back: bool = False, staying: Sequence[str] = ()
) -> bool:
    """Spend the time of a way, or what is left of it at this pace. Returns whether they came to its end."""
    length, road = length_of(step.campaign, way, pace, speed), road_here(step.campaign)
    if road and (road.way.direction, road.way.to) == (way.direction, way.to):
        length = left_to_go(step.campaign, road, pace, speed, back)
        passed_by = [entry for entry in at_hand(step.campaign) if entry not in step.campaign.individuals]
        _take_off_the_list(step, passed_by)  # or wanderers met on the road would wait in the area left
    journey = Journey(way.direction, length, pace, speed, back, tuple(waiting(step.campaign)))
    step.change_group(pause=None, journey=replace(journey, behind=(*journey.behind, *staying)))
    surroundings.apply(step)
    stretch = min(length, at_most or length)
    cut_off = pass_time(step, stretch)
    left = length - stretch + cut_off
    if not left and not back and waiting(step.campaign):  # whoever came at the last moment is met at the far end
        step.change_group(journey=journey)
        _send_ahead(step, way, at_hand(step.campaign))
    step.change_group(pause=None, journey=replace(journey, left=left) if left else None)
    if cut_off and not back:
        step.tell(events.JourneyBroken(way.direction, left))
    elif left:
        step.tell(events.Halted(way.start if back else way.to, left))
    return not left


def _take_off_the_list(step: Step, entries: list[str]) -> None:
    listed = list(reversed(step.campaign.area.individuals))  # the latest to come are the last
    for entry in entries:
        listed.remove(entry)
    step.change_area(step.campaign.area, individuals=tuple(reversed(listed)))


def _send_ahead(step: Step, way: Way, entries: list[str]) -> None:
    if entries:
        far = step.campaign.areas[way.to]
        _take_off_the_list(step, entries)
        step.change_area(far, individuals=(*far.individuals, *entries))
