"""Grappling, tripping, disarming, snatching, escaping and surrender.

A manoeuvre takes an unarmed attack's time. It needs the d20 to hit, and then an opposed check against strength.
"""

from typing import NamedTuple

from .. import events
from ..bookkeeping import timers
from ..bookkeeping.checks import check, oppose, opposed_need
from ..bookkeeping.equipment import STAYS_ON
from ..bookkeeping.experience import offer_bounty
from ..bookkeeping.lists import seat_of
from ..bookkeeping.places import Place, floor, put_all_in, take_out
from ..bookkeeping.turns import begin_action, spend_on
from ..figures.bodies import body_of
from ..figures.odds import succeeds, winning_faces
from ..grid.floor import falls_at
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.records import Item
from ..model.refusal import Refusal
from ..model.unidentified import is_stuck
from ..model.values import Manoeuvre, Statistic
from ..people import seating
from ..step import Step
from . import walking
from .combat import begin_attack
from .matchup import swing_between
from .snatching import has_loose_goods, snatch

_STATISTIC: dict[Manoeuvre, Statistic] = {
    "grapple": "strength",
    "trip": "strength",
    "disarm": "hand_to_eye",
    "snatch": "hand_to_eye",
}


class Attempt(NamedTuple):
    hit: bool
    won: bool


def chances(campaign: Campaign, name: str, target: str, kind: Manoeuvre) -> float:
    """Return the chance that a manoeuvre both hits and wins."""
    swing = swing_between(campaign, name, target)
    return swing.hit * opposed_need(campaign, name, _STATISTIC[kind], target, "strength") / 100


def attempt(step: Step, name: str, target: str, kind: Manoeuvre) -> Attempt:
    body, weapon = begin_attack(step, name, target), body_of(step.campaign, target).weapon
    if kind == "disarm" and weapon is None:
        raise Refusal(f"{target} has no weapon in hand to lose: try grapple or trip")
    if kind == "snatch" and not has_loose_goods(step.campaign, target):
        raise Refusal(f"{target} has no money, and nothing loose and light that is worth snatching")
    walked = walking.close_in(step, replace(body, weapon=None), target, must_strike=True)
    if walked is None:
        return Attempt(False, False)
    timers.reveal(step, name)
    need = swing_between(step.campaign, name, target).need
    die = step.dice.d(20, "to hit", winning_faces(need))
    hit = succeeds(die, need)
    step.tell(events.ManoeuvreTried(name, kind, target, die, need, hit))
    spend_on(step, body, "UC", at_least=walked)
    step.change_seat(name, target=target)
    won = hit and oppose(step, name, _STATISTIC[kind], target, "strength").passed
    if won and kind == "grapple":
        timers.put_under(step, timers.HELD, [target], holder=name)
    elif won and kind == "trip":
        timers.put_under(step, timers.PRONE, [target])
    elif won and kind == "snatch":
        snatch(step, name, target)
    elif won and weapon and is_stuck(step.campaign, weapon):
        step.tell(events.Reminded(weapon.name, STAYS_ON))
    elif won and weapon:
        let_fall(step, target, [weapon])
    return Attempt(hit, won)


def let_fall(step: Step, name: str, items: list[Item]) -> None:
    """Put things that a fighter has in hand on the floor."""
    ground, items = floor(step.campaign), [item for item in items if not is_stuck(step.campaign, item)]
    if items:
        at = falls_at(step.campaign, Place(name), ground)
        fallen = [take_out(step, Place(name), step.individual(name).inventory.index(item)) for item in items]
        put_all_in(step, ground, fallen, at=at, shown=not step.individual(name).hidden)
        step.tell(events.LetFall(name, [item.name for item in items]))


def escape_chance(campaign: Campaign, name: str) -> float:
    hindrance = timers.hindrance(campaign, name)
    if hindrance and hindrance.holder:
        return opposed_need(campaign, name, "strength", hindrance.holder, "strength") / 100
    if hindrance and hindrance.held:
        return min(100, body_of(campaign, name).real["strength"]) / 100
    return 1


def escape(step: Step, name: str) -> bool:
    """Stand up, or break a hold: by strength against the holder's, or by a strength check if there is no holder."""
    hindrance = timers.hindrance(step.campaign, name)
    if hindrance is None:
        raise Refusal(f"{name} is neither held nor prone, so there is nothing to escape")
    spend_on(step, begin_action(step, name), "UC")
    step.tell(events.EscapeTried(name, hindrance.name, bool(hindrance.held or hindrance.holder)))
    free = True
    if hindrance.holder:
        free = oppose(step, name, "strength", hindrance.holder, "strength").passed
    elif hindrance.held:
        result = check(step, name, "strength")
        step.tell(events.Checked(name, "strength", result))
        free = result.passed
    if free:
        timers.end(step, hindrance, [name])
    return free


def surrender(step: Step, name: str) -> None:
    """Have a fighter yield. He counts as defeated, leaves the list, and stays in the area."""
    seat_of(step.campaign, name)
    if not body_of(step.campaign, name).alive:
        raise Refusal(f"{name} is dead, and past surrender")
    offer_bounty(step, name)
    step.change(name, surrendered=True, hidden=False)
    step.tell(events.Surrendered(name))
    seating.stay_behind(step, [name])
