"""What an area does to those in it: darkness, weather and wandering monsters.

The timers for these, and for the modifiers that it is written with, are never started by hand.
`apply` works out which should be running and makes it so.
"""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from .. import events
from ..bookkeeping import timers
from ..bookkeeping.equipment import counted_people, crowd
from ..bookkeeping.lists import members
from ..bookkeeping.places import Place, find, take_out
from ..bookkeeping.turns import begin_action, spend_on
from ..figures.bodies import body_of
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.exits import Way, spelled_out, way_back
from ..model.house_rules import Rules
from ..model.quantities import tenths
from ..model.records import Area, Item, Wanderer, Weather
from ..model.refusal import Refusal
from ..model.roads import groups_at, meeting_place, needs_a_light, wandered_area
from ..model.shelf import fold
from ..model.table import Group, Timer
from ..model.values import Numbers
from ..step import Step

DARK = "Dark"
ROLLED = {"wander": "Wanderers", "weather": "Weather"}

Weighted = TypeVar("Weighted", Wanderer, Weather)


def is_dark(campaign: Campaign, group: Group) -> bool:
    """Return whether it is dark where a group is.

    A light that anybody there bears lights the place for all. Magical darkness beats any light.
    """
    shining = [timer for timer in campaign.table.timers if timer.special in ("light", "darkness")]
    if not shining:
        return needs_a_light(campaign, group)
    area = campaign.area_of(group)
    present = {fold(seat.name) for seat in group.seats} | {fold(name) for name in area.individuals}
    specials = {
        timer.special
        for timer in shining
        if fold(timer.area) == fold(area.name) or present.intersection(map(fold, timer.targets))
    }
    return "darkness" in specials or (needs_a_light(campaign, group) and "light" not in specials)


def weather_in(area: Area) -> Weather | None:
    return next((weather for weather in area.weather if fold(weather.name) == fold(area.weather_now)), None)


def filling(campaign: Campaign, group: Group) -> list[Timer]:
    """Return what holds in the place where a group is."""
    here = fold(campaign.area_of(group).name)
    return [] if group.journey else [t for t in campaign.table.timers if t.fills and fold(t.area) == here]


def closed_by(campaign: Campaign, way: Way) -> Weather | None:
    """The weather at either end that closes a way."""
    if not any(area and area.weather_now for area in map(campaign.areas.get, (way.start, way.to))):
        return None
    written_here = fold(way.owner) == fold(way.start)
    back = way_back(way.exit) if written_here else spelled_out(way.exit.direction)
    for name, direction in (way.start, way.direction), (way.to, back):
        weather = weather_in(campaign.areas[name]) if name in campaign.areas else None
        if weather and any(fold(spelled_out(closed)) == fold(direction) for closed in weather.closes):
            return weather
    return None


def _wanted(campaign: Campaign, group: Group) -> Iterator[Timer]:
    area = campaign.area_of(group)
    if is_dark(campaign, group):
        sighted = (body for body in members(campaign, group) if not body.has_trait("blind"))
        blind = sorted(body.name for body in sighted if not body.species.sees_in_dark)
        if blind:
            yield Timer(DARK, "area", tuple(blind), area=area.name, numbers=campaign.rules.dark)
    if (weather := weather_in(area)) and weather.modifier != Numbers() and group.seats:
        everyone = tuple(sorted(seat.name for seat in group.seats))
        yield Timer(weather.name, "area", everyone, area=area.name, numbers=weather.modifier)
    if area.modifiers:
        from . import place_effects  # imported late, to spare the first frame

        yield from place_effects.written_on(campaign, area)
    wandered = wandered_area(campaign, group)
    if wandered.wanderers and (every := tenths(wandered.wander_every)):
        yield Timer(ROLLED["wander"], "wander", every=every, area=area.name)
    if area.weather and (every := tenths(area.weather_every)):
        yield Timer(ROLLED["weather"], "weather", every=every, area=area.name)


def apply(step: Step) -> None:
    wanted = [timer for group in step.campaign.groups for timer in _wanted(step.campaign, group)]
    if not wanted and not step.table.timers:
        return
    before, kept, has_fills = step.campaign, [], bool(wanted) and any(timer.fills for timer in wanted)
    for timer in step.table.timers:
        has_fills |= timer.fills
        if timer.kind != "area" and timer.kind not in ROLLED:
            kept.append(timer)
        elif (unstarted := _unstarted(timer)) in wanted:
            wanted.remove(unstarted)
            kept.append(timer)
    if wanted or len(kept) < len(before.table.timers):
        step.change_table(timers=(*kept, *[_started(timer, step.table.clock) for timer in wanted]))
    if step.campaign is not before and _darkened(step.campaign) and not _darkened(before):
        step.tell(events.Darkened(_darkened(step.campaign), step.rules.dark))
    if has_fills:
        from . import place_effects  # imported late, to spare the first frame

        place_effects.follow_those_there(step)


def _started(timer: Timer, clock: int) -> Timer:
    if timer.fills:
        return replace(timer, started=clock)
    return replace(timer, ends=clock + timer.every if timer.every else None)


def _unstarted(timer: Timer) -> Timer:
    return replace(timer, targets=(), spared=(), started=0) if timer.fills else replace(timer, ends=None)


def _darkened(campaign: Campaign) -> list[str]:
    here = (t for t in campaign.table.timers if t.kind == "area" and t.area == campaign.area.name)
    return [name for timer in here if timer.name == DARK for name in timer.targets]


def roll(step: Step, timer: Timer) -> bool:
    """Roll for an area's wanderers. Returns whether somebody came, which stops the clock."""
    area = step.campaign.areas.get(timer.area)
    if area and timer.kind == "weather":
        roll_weather(step, area)
    elif area and (rows := _wanderers_at(step.campaign, area)):
        row = _pick(step, rows, "wanderers")
        came = bool(row.who) and _come(step, area, row.who)
        if row.table:
            from ..people import encounters  # imported late, to spare the first frame

            came |= encounters.wander(step, area, row.table)
        return came
    return False


def _come(step: Step, area: Area, who: str) -> bool:
    name, count = counted_people(step.campaign, who)
    entry = crowd(step.campaign, name, step.amount(count, name, least=1)) if count else name
    if entry in step.campaign.individuals and _cannot_come(step.campaign, area, entry):
        return False
    step.change_area(area, individuals=(*area.individuals, entry))
    step.tell(events.WanderersCame(entry, meeting_place(step.campaign, area), step.table.clock))
    return True


def _wanderers_at(campaign: Campaign, area: Area) -> tuple[Wanderer, ...]:
    return next((wandered_area(campaign, group) for group in groups_at(campaign, area)), area).wanderers


def _cannot_come(campaign: Campaign, area: Area, name: str) -> bool:
    """Return whether a named wanderer is dead, here already, or at the table."""
    present = {*map(fold, area.individuals), *campaign.seated_anywhere}
    return fold(name) in present or not body_of(campaign, name).alive


def roll_weather(step: Step, area: Area) -> None:
    if area.weather and (weather := _pick(step, area.weather, "weather")) != weather_in(area):
        step.change_area(area, weather_now=weather.name)
        step.tell(events.WeatherChanged(area.name, weather.name, weather.description, weather.closes))


def _pick(step: Step, rows: Sequence[Weighted], purpose: str) -> Weighted:
    die = step.dice.d(sum(row.weight for row in rows), purpose)
    for row in rows:
        die -= row.weight
        if die <= 0:
            break
    return row


def burning_time(item: Item, rules: Rules) -> str:
    """Return how long an item burns.

    Blank for what gives no light. A price list gives a Torch no time, so the house rules know the usual one.
    """
    usual = (time for name, time in rules.burns.items() if fold(name) == fold(item.name))
    return item.burns or next(usual, "")


def light(step: Step, name: str, line: int) -> None:
    """Light an item. Lighting a torch uses it up, and a lantern its fuel. The flame then runs on the timekeeper."""
    item = body_of(step.campaign, name).individual.inventory[line]
    length = tenths(burning_time(item, step.rules))
    if not length:
        raise Refusal(f"{item.name} gives no light: its burning time is blank, so give it one in its editor")
    body = begin_action(step, name)
    fuel = find(step.campaign, Place(name), item.fuel) if item.fuel else (Place(name), line)
    step.require(fuel, f"{item.name} burns {item.fuel}, and {name} has none")
    if fuel:
        take_out(step, *fuel)
    timers.start(step, Timer(item.name, "light", (name,), special="light"), length)
    spend_on(step, body, "item")
    step.tell(events.Lit(name, item.name, length))
