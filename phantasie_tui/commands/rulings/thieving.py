"""The thieves menu, and finding the victim, lock or trap that is meant."""

from ...fields import names
from ...rules.areas.doors_and_traps import ARMED, Spot, spots_here
from ...rules.bookkeeping.places import Place
from ...rules.model.refusal import Refusal, some_of
from ...rules.model.results import Check
from ...rules.model.values import ObjectSkill
from ...rules.thieving import setting_traps, skills
from ..language.call import Call, read_cell
from ..language.registry import commands_for
from ..world import spot
from .rulings import check_data

command = commands_for("Rulings")


@command("thief SKILL [NAME|DIFFICULTY] [for ITEM] [at CELL|on DIRECTION|on CONTAINER]")
def thief(call: Call) -> None:
    """Try pick-pocket, hide, move-silently, pick-lock, find-trap, disarm-trap, take-trap, set-trap or climb."""
    word = call.line.name("thieving skill", skills.SKILLS)
    if word == "take-trap":
        result = setting_traps.take_trap(call.step, call.actor, *_trap_to_take(call))
        call.data |= check_data(result) if result else {"passed": True}
        skills.pass_the_time(call.step)
        return
    for deed in skills.AGAINST_AN_OBJECT:
        if deed == word:
            call.data |= check_data(_against_object(call, deed))
            skills.pass_the_time(call.step)
            return
    skill = next(skill for skill in skills.AGAINST_A_VICTIM if skill == word)
    victim = call.one() if call.line.more(call.seated_names(), before=["for"]) else call.facing()
    line = None
    if skill == "pick-pocket" and call.line.accept("for"):
        line = None if call.line.accept("money") else call.item(Place(victim))
    call.line.end()
    call.data["passed"] = skills.against_victim(call.step, call.actor, skill, victim, line)
    skills.pass_the_time(call.step)


def _against_object(call: Call, skill: ObjectSkill) -> Check:
    """Try a skill on an object.

    A number is the difficulty of something that the referee describes. Otherwise the thief tries what is really here.
    """
    if skill == "set-trap":
        return _set_trap(call)
    if call.line.number_follows() or skill == "climb":
        difficulty = call.line.signed("the difficulty") if call.line.more() else 0
        call.line.end()
        return skills.against_object(call.step, call.actor, skill, difficulty)
    if skill == "pick-lock":
        return _pick_lock(call)
    if skill == "disarm-trap":
        return _disarm(call)
    named = _named_spot(call)
    return skills.search(call.step, call.actor, [named] if named else list(spots_here(call.campaign, call.actor)))


def _named_spot(call: Call) -> Spot | None:
    """The door or container that ends the line, if one does."""
    _area, *others = spots_here(call.campaign, call.actor)
    named = spot(call) if call.line.more([other.name(call.campaign) for other in others]) else None
    call.line.end()
    return named


def _pick_lock(call: Call) -> Check:
    campaign = call.campaign
    locked = [s for s in spots_here(campaign, call.actor) if s.closure(campaign) == "locked" and not s.secret(campaign)]
    if chosen := _named_spot(call) or _only_spot(call, locked):
        return skills.pick_lock(call.step, call.actor, chosen)
    return skills.against_object(call.step, call.actor, "pick-lock", 0)


def _disarm(call: Call) -> Check:
    """The trap that is named, or the one on the door or container named, or else the one that has been found."""
    campaign = call.campaign
    armed = [
        (where, line, trap)
        for where in spots_here(campaign, call.actor)
        for line, trap in enumerate(where.thing(campaign).traps)
        if trap.state in ARMED
    ]
    word = call.line.peek()
    if word and (called := names.exact(word.text, [trap.name for _, _, trap in armed])):
        call.line.take("the trap")
        call.line.end()
        meant = [(where, line) for where, line, trap in armed if trap.name == called[0]]
    elif named := _named_spot(call):
        meant = [(where, line) for where, line, _ in armed if where == named]
        if not meant:
            raise Refusal(f"There is no armed trap on {named.label(campaign)}")
    else:
        meant = [(where, line) for where, line, trap in armed if trap.state == "found"]
        if not _only_spot(call, [where for where, _ in meant]):
            return skills.against_object(call.step, call.actor, "disarm-trap", 0)
    return skills.disarm(call.step, call.actor, *meant[0])


def _set_trap(call: Call) -> Check:
    """Set the item that is named, or else the only kind of trap that the thief has."""
    items = call.campaign.individuals[call.actor].inventory
    kinds = {item.name: line for line, item in enumerate(items) if setting_traps.can_be_set(item)}
    if call.line.more(list(kinds), before=["at", "on"]):
        line = call.item(Place(call.actor), equipped=None)
    elif len(kinds) == 1:
        (line,) = kinds.values()
    else:
        raise Refusal(f"That could be {some_of(kinds)}: say which" if kinds else f"{call.actor} carries no trap to set")
    cell = read_cell(call) if call.line.accept("at") else None
    on = spot(call) if not cell and call.line.accept("on") else None
    call.line.end()
    return setting_traps.set_trap(call.step, call.actor, line, cell, on)


def _trap_to_take(call: Call) -> tuple[Spot, int]:
    """The trap that is named, or else the only kind that the thief knows of and could carry."""
    whole = [
        (where, line, trap)
        for where in spots_here(call.campaign, call.actor)
        for line, trap in enumerate(where.thing(call.campaign).traps)
        if trap.state != "sprung"
    ]
    whole.sort(key=lambda each: ("disarmed", "found", "hidden").index(each[2].state))
    known = list(dict.fromkeys(trap.name for _, _, trap in whole if setting_traps.can_be_taken(trap)))
    if whole and call.line.more(known):
        known = [call.line.name("trap", known, [trap.name for _, _, trap in whole])]
    if len(known) != 1:
        raise Refusal(
            f"That could be {some_of(known)}: say which" if known else "No trap that can be carried is known here"
        )
    call.line.end()
    return next((where, line) for where, line, trap in whole if trap.name == known[0])


def _only_spot(call: Call, spots: list[Spot]) -> Spot | None:
    if len(set(spots)) > 1:
        raise Refusal(f"That could be {some_of(s.name(call.campaign) for s in spots)}: say which")
    return spots[0] if spots else None
