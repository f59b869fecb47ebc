"""Areas, and the ways between them."""

from collections.abc import Callable

from ..fields import names
from ..rules.areas import doors_and_traps, surroundings
from ..rules.areas.doors_and_traps import Spot
from ..rules.bookkeeping import lists
from ..rules.bookkeeping.places import Place
from ..rules.figures import inhabitants
from ..rules.figures.bodies import body_of
from ..rules.figures.passage import in_the_way
from ..rules.model import exits
from ..rules.model.records import Area
from ..rules.model.refusal import Refusal
from ..rules.model.roads import Road, road_here
from ..rules.model.shelf import fold
from ..rules.model.values import Closure
from ..rules.people import carrying
from ..rules.world import restocking, travel
from ..text import reports, wording
from .language.call import Call, nth_of
from .language.registry import commands_for

command = commands_for("World")


def _arrived(call: Call, seat: bool) -> None:
    if seat:
        travel.seat_those_here(call.step, inhabitants.to_be_seated(call.campaign))
    call.data |= {"area": call.campaign.area.name, "waiting": inhabitants.waiting(call.campaign)}


@command("enter AREA [seat]")
def enter(call: Call) -> None:
    """Put the party in any area, in no time. A fight in progress comes along. "seat" seats those who are there."""
    area, seat = call.record(Area), bool(call.line.accept("seat"))
    call.line.end()
    travel.enter(call.step, area)
    _arrived(call, seat)


@command("seat [WHO] [to players|enemies]")
def seat(call: Call) -> None:
    """Seat all who are here, or the ones named. The friendly join the players, as do the good if not hostile."""
    area, waiting = call.here(), inhabitants.waiting(call.campaign)
    chosen: list[str] = []
    while call.line.more(waiting, before=("to",)):
        chosen.append(call.line.name("one waiting here", waiting))
        call.line.accept(",", "and")
    to = call.side() if call.line.accept("to") else None
    call.line.end()
    if not waiting:
        raise Refusal(f"Nobody in {area.name} is waiting to be seated: add seats anyone")
    everyone = chosen or inhabitants.to_be_seated(call.campaign)
    travel.seat_those_here(call.step, [entry for entry in waiting if entry in everyone], to)


def _along_the_road(call: Call, road: Road | None) -> str:
    """Read "on" or "back", unless an exit has that name."""
    directions = {fold(way.direction) for way in exits.ways_here(call.campaign)}
    return call.line.accept(*(word for word in ("on", "back") if road and word not in directions))


@command("go DIRECTION|on|back [careful|hurried|fleeing] [with WHO] [for TIME] [seat]")
def go(call: Call) -> None:
    """Take the party, or some of it, through an exit. Haste saves time and springs traps. "for" halts on the road."""
    road = road_here(call.campaign)
    along = _along_the_road(call, road)
    way, paces = road.way if road and along else call.way(), tuple(call.campaign.rules.trap_chance)
    pace = call.line.accept(*paces)
    who = call.who() if call.line.accept("with") else None
    at_most = call.line.time() if call.line.accept("for") else None
    pace = pace or call.line.accept(*paces) or "careful"
    seat = bool(call.line.accept("seat"))
    call.line.end()
    back = road and along and road.journey.back == (along == "on")
    if who and (back or at_most):
        raise Refusal('Only a whole party can halt on the road or turn back: leave out "with"')
    if road and back:
        _arrived(call, travel.turn_back(call.step, road, pace, at_most) and seat)
        return
    for name in who or ():
        lists.seat_of(call.campaign, name)
        goes = body_of(call.campaign, name).alive or carrying.bearer_of(call.campaign, name)
        call.step.require(goes, f"{name} is dead, and goes only if someone carries him")
    if who and call.named_actor:
        who = list(dict.fromkeys([call.named_actor, *who]))
    _arrived(call, travel.go(call.step, way, pace, who or travel.party(call.campaign), at_most) and seat)


def _route_to(call: Call, goal: Area) -> list[exits.Way]:
    ways = exits.route(call.campaign, goal, lambda way: in_the_way(call.campaign, way))
    if ways is None:
        raise Refusal(f"No way leads from {call.campaign.area.name} to {goal.name}: dig one, or enter it")
    return ways


@command("travel AREA")
def travel_to(call: Call) -> None:
    """Go by the quickest way, as one step. The party stops early at a new place, a meeting, a trap or an event."""
    goal = call.record(Area)
    call.line.end()
    ways = _route_to(call, goal)
    if not ways:
        raise Refusal(f"The party is in {goal.name} already: name another area")
    travel.follow(call.step, ways)
    _arrived(call, seat=False)


@command("switch [AREA|NAME]")
def switch(call: Call) -> None:
    """Turn to another group of a split party."""
    campaign = call.campaign
    groups = {campaign.area_of(group).name: group for group in campaign.table.elsewhere}
    groups |= {seat.name: group for group in campaign.table.elsewhere for seat in group.seats}
    if not groups:
        raise Refusal("The party is all together: go DIRECTION with WHO splits it")
    name = call.line.name("other group", list(groups)) if call.line.more(list(groups)) else next(iter(groups))
    call.line.end()
    travel.switch(call.step, groups[name])


@command("dig DIRECTION NAME [one-way]")
def dig(call: Call) -> None:
    """Make an exit and the way back, and the area too unless there is one of that name."""
    direction = call.line.name_token("direction", list(exits.OPPOSITE)).text
    name, one_way = call.line.new_name("the area's name", "one-way"), bool(call.line.accept("one-way"))
    call.line.end()
    call.here()
    travel.dig(call.step, direction, name, one_way)


def spot(call: Call, wanted: Callable[[Spot], bool] | None = None) -> Spot:
    """A door, by its direction, or a container within reach."""
    campaign, area = call.campaign, call.here()
    spots = [*map(Spot, exits.ways_here(campaign)), *map(Spot, call.containers())]
    labels = [spot.name(campaign) for spot in spots]
    if call.in_follows():
        return Spot(call.place())
    token = call.numbered(call.line.name_token("door or container", labels))
    doors = [spot for spot in spots if not isinstance(spot.at, Place) and spot.closure(campaign)]
    if token.keyword == "door" and len(doors) == 1:
        return doors[0]
    word = exits.spelled_out(token.text)
    if word in exits.COMPASS and word not in labels:  # or north would pass for the start of northeast
        raise Refusal(f"No exit leads {word} from {area.name}: exits lists them")
    name = names.choose(word, "door or container here", labels)
    alike = [spot for spot, label in zip(spots, labels, strict=True) if fold(label) == fold(name)]
    if wanted and not token.nth:
        alike.sort(key=lambda spot: not wanted(spot))
    chosen = nth_of(alike, name, token)
    if isinstance(chosen.at, Place):
        call.line.resolve(token, chosen.at)
    return chosen


def _set_closure(call: Call, closure: Closure, only_from: Closure = "") -> None:
    starts = [only_from] if only_from else [each for each in ("open", "shut", "locked") if each != closure]
    chosen = spot(call, lambda each: each.closure(call.campaign) in starts)
    call.line.end()
    now, label = chosen.closure(call.campaign), chosen.label(call.campaign)
    if not now:
        raise Refusal(f"There is no door {chosen.name(call.campaign)}: the way is clear")
    if only_from and now != only_from:
        raise Refusal(f"Nothing to do: {label} is {now}")
    doors_and_traps.set_closure(call.step, call.actor, chosen, closure)


@command("open DIRECTION|CONTAINER")
def open_up(call: Call) -> None:
    """Open a door or a container, with its key if it is locked."""
    _set_closure(call, "open")


@command("shut DIRECTION|CONTAINER")
def shut(call: Call) -> None:
    """Shut a door or a container."""
    _set_closure(call, "shut", only_from="open")


@command("lock DIRECTION|CONTAINER")
def lock(call: Call) -> None:
    """Lock it, with the key that someone in the party carries."""
    _set_closure(call, "locked")


@command("unlock DIRECTION|CONTAINER")
def unlock(call: Call) -> None:
    """Unlock it, with the key that someone in the party carries."""
    _set_closure(call, "shut", only_from="locked")


@command("light ITEM")
def light(call: Call) -> None:
    """Light a torch, a candle or a lantern. It burns out on the timekeeper, or when you end it."""
    line = call.item(Place(call.actor), equipped=None)
    call.line.end()
    surroundings.light(call.step, call.actor, line)


@command("reset [AREA]")
def reset(call: Call) -> None:
    """Restock an area as it was designed: its individuals, objects, doors and traps."""
    area = call.record(Area) if call.line.more(call.campaign.areas.names()) else call.here()
    call.line.end()
    restocking.reset(call.step, area)


@command("look", "look")
def look(call: Call) -> None:
    """The long description of this area, with your notes and all that is here."""
    call.line.end()
    call.text += reports.area_survey(call.campaign)
    call.data |= {"area": call.campaign.area.name, "description": call.campaign.area.description}


@command("exits", "look")
def list_exits(call: Call) -> None:
    """The ways out of this area."""
    call.line.end()
    ways = exits.ways_here(call.campaign)
    call.text += [reports.way_at_length(call.campaign, way) for way in ways] or ["There are no exits: dig makes one."]
    call.data["exits"] = [
        {"direction": way.direction, "to": way.to, "door": way.exit.door, "secret": way.exit.secret} for way in ways
    ]


@command("route AREA", "look")
def route(call: Call) -> None:
    """The quickest way from here to an area."""
    goal = call.record(Area)
    call.line.end()
    ways = _route_to(call, goal)
    length = sum(reports.time_of_way(call.campaign, way) for way in ways)
    steps = ", ".join(reports.way_in_brief(way, short=False) for way in ways)
    call.text.append(f"To {goal.name}: {steps}. It takes {wording.time(length)}." if ways else "The party is there.")
    call.text += [f"In {way.start}: {why}." for way in ways for why in in_the_way(call.campaign, way)]
    call.data |= {"directions": [way.direction for way in ways], "areas": [way.to for way in ways], "time": length / 10}
