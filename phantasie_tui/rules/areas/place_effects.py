"""Modifiers, conditions and spells that belong to a place, and hold for whoever is in it.

Such a timer `fills` its area, and its targets follow who is there. One who shakes it off is spared until he leaves.
"""

from collections.abc import Iterator

from .. import events
from ..bookkeeping import timers
from ..bookkeeping.lists import members
from ..figures.bodies import body_of
from ..magic.effects import escapes_in_a_place, timer_for_a_place
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.dice import expression
from ..model.quantities import tenths
from ..model.records import Area, Modifier
from ..model.refusal import Refusal
from ..model.roads import road_here
from ..model.shelf import fold
from ..model.table import Timer
from ..model.values import COMBAT_NUMBERS, Numbers
from ..step import Step


def put_on_here(step: Step, timer: Timer, length: int | None) -> None:
    if road_here(step.campaign):
        raise Refusal(f"The party is on the road, and in no place: put {timer.name} on all, or on those you name")
    timer = replace(timer, targets=(), area=step.campaign.area.name, fills=True)
    timers.start(step, timer, length)
    step.tell(events.TimerStarted(timer.name, [], timer, length))


def written_on(campaign: Campaign, area: Area) -> Iterator[Timer]:
    """Yield the timers of the modifiers that an area is written with, as they are before anyone is under them."""
    for modifier in area.modifiers:
        timer = _named_for(campaign, modifier)
        sums = (getattr(timer.numbers, number) + getattr(modifier.numbers, number) for number in COMBAT_NUMBERS)
        if modifier.life:
            timer = replace(timer, life=modifier.life, every=tenths(modifier.every))
        yield replace(
            timer,
            name=modifier.name,
            kind="area",
            area=area.name,
            fills=True,
            numbers=Numbers(*sums),
            sphere=modifier.sphere or timer.sphere,
            speed=timer.speed if modifier.speed == 100 else modifier.speed,
        )


def _named_for(campaign: Campaign, modifier: Modifier) -> Timer:
    """Return the timer of the condition or the spell of a modifier's name. A spell's dice count as their middle."""
    for name in campaign.rules.conditions:
        if fold(name) == fold(modifier.name):
            return timers.timer_for(campaign.rules, name)
    if spell := campaign.spells.get(modifier.name):
        dice = (expression(getattr(spell.effect, number)) for number in COMBAT_NUMBERS)
        return timer_for_a_place(spell, Numbers(*(int((each.least + each.most) / 2) for each in dice)))
    return Timer(modifier.name, "area")


def follow_those_there(step: Step) -> None:
    """Put each timer of a place on those who have come, and take it off those who have left."""
    for timer in step.table.timers:
        if not timer.fills:
            continue
        there = _those_under(step.campaign, timer)
        come = [name for name in there if name not in timer.targets and name not in timer.spared]
        spell = step.campaign.spells.get(timer.name) if timer.kind != "modifier" else None
        caught = [name for name in come if not (spell and escapes_in_a_place(step, spell, name))]
        targets = (*(name for name in timer.targets if name in there), *caught)
        now = replace(timer, targets=targets, spared=tuple(name for name in there if name not in targets))
        if now != timer:
            timers.swap(step, timer, now)
        if caught:
            bare = Timer(timer.name, timer.kind, secret=timer.secret)
            is_told = any(isinstance(e, events.TimerStarted) and e.name == timer.name for e in step.events)
            step.tell(events.TimerStarted(timer.name, caught, bare if is_told else now, None))


def those_here(campaign: Campaign) -> list[str]:
    """Return whom a spell that is cast on this place finds in it."""
    if road_here(campaign):
        return [body.name for body in members(campaign, campaign.table.here) if body.alive]
    return _those_under(campaign, Timer(campaign.area.name, "spell", area=campaign.area.name))


def _those_under(campaign: Campaign, timer: Timer) -> list[str]:
    """Return the living who are in a timer's place. What it is written with spares its people until they are seated."""
    names = []
    for group in campaign.groups:
        if fold(campaign.area_of(group).name) == fold(timer.area):
            bodies = members(campaign, group)
            names += [body.name for body in bodies if not group.journey or body.name in group.journey.behind]
    if timer.kind != "area" and (area := campaign.areas.get(timer.area)):
        listed = (campaign.individuals.get(entry) for entry in area.individuals)
        names += [who.name for who in listed if who and fold(who.name) not in campaign.seated_anywhere]
    return [name for name in dict.fromkeys(names) if body_of(campaign, name).alive]
