"""Abilities that fire by themselves, when their owner is hurt or dies.

`wounds` notes them, and they fire once the deed that set them off is done. Each fires once in a chain, so chains end.
"""

from .. import events
from ..bookkeeping import timers
from ..figures.bodies import body_of
from ..grid import aiming
from ..grid.board import board_of
from ..magic import blasts
from ..magic.casting import recharging
from ..magic.effects import take_effect
from ..model.campaign import Campaign
from ..model.quantities import tenths
from ..model.records import Ability, Spell
from ..model.spell_kinds import is_hostile
from ..model.table import Timer
from ..step import Step
from ..targeting import foes_of, friends_of
from .vanishing import send_away


def fire_abilities(step: Step) -> None:
    send_away(step)
    fired = set()
    while step.to_fire:
        name, ability, by = step.to_fire.pop(0)
        groups = (n for n, group in enumerate(step.campaign.groups) if any(seat.name == name for seat in group.seats))
        number = next(groups, None)
        if number is None or (name, ability) in fired or recharging(step.campaign, name, ability):
            continue
        fired.add((name, ability))
        blasts.swap_groups(step, number)  # a poison may have killed him in another group
        _fire(step, name, ability, by)
        send_away(step)
        blasts.swap_groups(step, number)


def _fire(step: Step, name: str, ability: Ability, by: str | None) -> None:
    spell = step.campaign.spells.get(ability.spell)
    covered = _covered(step, name, spell, by) if spell else None
    targets = covered.caught if covered else _targets(step.campaign, name, spell, by) if spell else []
    if spell and is_hostile(spell):
        timers.reveal(step, name)
    step.tell(events.AbilityFired(name, ability.name, targets, ability.description))
    if length := tenths(ability.recharge):
        timers.start(step, Timer(ability.name, "recharge", (name,)), length)
    if spell and covered:
        blasts.land(step, name, spell, covered)
    elif spell and targets:
        take_effect(step, spell, targets, name)


def _covered(step: Step, name: str, spell: Spell, by: str | None) -> aiming.Spread | None:
    """Return what a shape covers, on a grid."""
    campaign = step.campaign
    aim = aiming.place_of(campaign, name)
    if not (spell.shape and aim and board_of(campaign)):
        return None
    if spell.shape in ("bolt", "cone") and by:
        aim = aiming.place_of(campaign, by) or aim
    covered = blasts.let_fly(step, name, spell, aim)
    return covered._replace(caught=[each for each in covered.caught if each != name or not is_hostile(spell)])


def _targets(campaign: Campaign, name: str, spell: Spell, by: str | None) -> list[str]:
    friends = [body.name for body in friends_of(campaign, name) if body.name != name]
    if is_hostile(spell):
        culprit = [by] if by and by != name and campaign.seat(by) and body_of(campaign, by).alive else []
        order = [*culprit, *(foe.name for foe in foes_of(campaign, name)), *(friends if spell.shape else ())]
    else:
        order = [name, *friends] if body_of(campaign, name).alive or spell.special == "revive" else friends
    return [each for each in dict.fromkeys(order) if _reaches(campaign, name, spell, each)][: spell.targets]


def _reaches(campaign: Campaign, name: str, spell: Spell, target: str) -> bool:
    start, cell = aiming.place_of(campaign, name), aiming.place_of(campaign, target)
    if target == name or not (start and cell and board_of(campaign)):
        return True
    return not aiming.problem_at(campaign, name, spell, cell, ability=True)
