"""The thieves menu.

Against a victim, the thief succeeds unless he is noticed, as in a sneak attack. Against an object he passes on
d100 at or under statistic - 40 + 5 x thieving level - difficulty. Outside a fight each try moves the clock.
"""

from collections.abc import Sequence
from typing import get_args

from .. import events
from ..areas.doors_and_traps import Spot, spring
from ..bookkeeping import shown_floor
from ..bookkeeping.checks import check, notices
from ..bookkeeping.lists import fight_is_on
from ..bookkeeping.places import Place
from ..bookkeeping.purse import wealth
from ..bookkeeping.separate_maps import as_known_to
from ..bookkeeping.turns import begin_action, spend_on
from ..fight.matchup import is_on_guard
from ..figures.bodies import Body, is_alive
from ..goods.transfer import move, move_money
from ..grid.reach import in_reach
from ..model.quantities import SECOND
from ..model.records import Exit
from ..model.refusal import Refusal
from ..model.results import Check
from ..model.values import ObjectSkill, Statistic, VictimSkill
from ..step import Step
from ..world.timekeeper import pass_time

AGAINST_A_VICTIM: tuple[VictimSkill, ...] = get_args(VictimSkill)
AGAINST_AN_OBJECT: dict[ObjectSkill, Statistic] = {
    "pick-lock": "hand_to_eye",
    "disarm-trap": "hand_to_eye",
    "find-trap": "perception",
    "climb": "agility",
    "set-trap": "hand_to_eye",
}
SKILLS = (*AGAINST_A_VICTIM, *AGAINST_AN_OBJECT, "take-trap")


def best_first(bodies: Sequence[Body]) -> list[Body]:
    return sorted(bodies, key=lambda body: (-body.individual.levels.thieving, -body.real["hand_to_eye"]))


def pass_the_time(step: Step) -> None:
    """Let a try take its time. In a fight it has cost a turn instead."""
    if not step.rules.try_seconds or fight_is_on(step.campaign):
        return
    length, told = step.rules.try_seconds * SECOND, len(step.events)
    cut_off = pass_time(step, length)
    step.events.insert(told, events.TryTook(length - cut_off))  # ahead of what happened meanwhile


def against_victim(step: Step, name: str, skill: VictimSkill, victim: str, line: int | None = None) -> bool:
    """Try a skill on someone, and return whether it worked.

    A picked pocket yields the item on `line`, else the purse, else the first thing not worn.
    """
    if name == victim:
        raise Refusal(f"{name} cannot be both thief and victim: name someone else")
    in_a_fight = fight_is_on(step.campaign) and step.campaign.seat(name) and step.campaign.seat(victim)
    if skill == "pick-pocket" and in_a_fight:
        step.require(in_reach(step.campaign, name, victim), f"{victim} is out of {name}'s reach")
    spend_on(step, begin_action(step, name), "thieving")
    mark = step.individual(victim)
    purse = wealth(mark, step.rules)
    if skill == "pick-pocket" and line is None and not purse:
        line = next((n for n, item in enumerate(mark.inventory) if not item.equipped), None)
    if line is not None:
        step.require(not mark.inventory[line].equipped, f"{victim} is using the {mark.inventory[line].name}")
    step.tell(events.TriedOnVictim(name, skill, victim))
    if skill == "pick-pocket" and in_a_fight and not step.anyway and is_on_guard(step.campaign, name, victim):
        step.tell(events.OnGuard(victim, name))
        return False
    if notices(step, victim, name):
        return False
    if skill == "hide":
        step.change(name, hidden=True)
        step.tell(events.Hidden(name))
    elif line is not None:
        move(step, Place(victim), line, 1, Place(name))
    elif skill == "pick-pocket" and purse:
        move_money(step, Place(victim), None, Place(name))
    elif skill == "pick-pocket":
        step.tell(events.EmptyPockets(victim))
    return True


def against_object(step: Step, name: str, skill: ObjectSkill, difficulty: int, thing: str = "") -> Check:
    body = begin_action(step, name)
    rules = step.rules
    modifier = body.individual.levels.thieving * rules.thieving_per_level - rules.thieving_penalty - difficulty
    result = check(step, name, AGAINST_AN_OBJECT[skill], modifier)
    spend_on(step, body, "thieving")
    step.tell(events.TriedOnObject(name, skill, thing, difficulty, result))
    return result


def pick_lock(step: Step, name: str, spot: Spot) -> Check:
    label = spot.label(step.campaign)
    is_locked = spot.closure(step.campaign) == "locked"
    step.require(is_locked, f"There is no lock to pick: {label} is not locked")
    result = against_object(step, name, "pick-lock", spot.lock(step.campaign)[1], label)
    if result.passed and is_locked:
        spot.close(step, "shut")
        step.tell(events.LockPicked(label))
    return result


def search(step: Step, name: str, spots: Sequence[Spot]) -> Check:
    """Search for traps, secret doors and hidden items.

    One throw finds all whose difficulty is within its margin. A search of the area takes in the dead.
    """
    result = against_object(step, name, "find-trap", 0)
    told, known = len(step.events), as_known_to(step.campaign, step.table.here)
    for spot in spots:
        thing = spot.thing(known)
        if isinstance(spot.at, Place):
            if any(each.hidden for each in shown_floor.way_in(step.campaign, spot.at)):
                continue
            for place in _searched_with(step, spot.at):
                shown_floor.search(step, name, place, result.margin)
        if isinstance(thing, Exit) and thing.secret:
            if result.margin < thing.difficulty:
                step.tell(
                    events.Overlooked("a secret door", spot.name(step.campaign), thing.difficulty - result.margin)
                )
                continue
            spot.discover(step)
            step.tell(events.DoorFound(name, spot.name(step.campaign)))
        for line, trap in enumerate(thing.traps):
            label = spot.label(step.campaign)
            if trap.state == "hidden" and result.margin >= trap.difficulty:
                spot.set_trap(step, line, "found")
                spot.come_to_notice(step, name)
                step.tell(events.TrapFound(name, trap.name, label))
            elif trap.state == "hidden":
                step.tell(events.Overlooked(trap.name, label, trap.difficulty - result.margin))
    if len(step.events) == told:
        step.tell(events.NothingToFind())
    return result


def _searched_with(step: Step, place: Place) -> list[Place]:
    if place.path:
        return [place]
    people = (step.individual(name) for name in step.campaign.seats)
    hoarders = (who for who in people if any(item.hidden or item.lid for item in who.inventory))
    bodies = [Place(who.name) for who in hoarders if not (who.hidden or is_alive(step.campaign, who))]
    return [place, *(each for body in bodies for each in (body, *body.containers(step.campaign)))]


def disarm(step: Step, name: str, spot: Spot, line: int) -> Check:
    trap = spot.thing(step.campaign).traps[line]
    step.require(trap.state == "found", f"{trap.name} has not been found yet")
    result = against_object(step, name, "disarm-trap", trap.difficulty, trap.name)
    if result.passed:
        spot.set_trap(step, line, "disarmed")
        step.tell(events.TrapDisarmed(name, trap.name))
    elif -result.margin > step.rules.disarm_slip:
        spring(step, spot, line, name)
    return result
