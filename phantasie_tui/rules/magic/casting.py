"""Casting a spell, whether known, held in an item or innate. `effects` has what it then does.

On a grid, `aim` is the cell that it is aimed at, and takes the place of `targets`.
"""

from collections.abc import Sequence
from decimal import Decimal

from .. import events
from ..bookkeeping import timers
from ..bookkeeping.identifying import identify
from ..bookkeeping.places import Place, change_piece, take_out
from ..bookkeeping.swooping import swoop
from ..bookkeeping.turns import begin_action, spend_on
from ..figures.bodies import Body, spell_points
from ..grid.aiming import attacks_by_touch
from ..model.campaign import Campaign
from ..model.grid_picture import Cell
from ..model.quantities import SECOND, tenths
from ..model.records import Ability, Item, Spell
from ..model.refusal import Refusal
from ..model.roads import grid_here
from ..model.shelf import fold
from ..model.spell_kinds import is_hostile
from ..model.table import Timer
from ..model.unidentified import in_party, is_unidentified
from ..step import Step
from . import blasts
from .effects import take_effect


def cost_of(spell: Spell) -> int:
    return spell.level if spell.cost is None else spell.cost


def casting_seconds(spell: Spell | None, campaign: Campaign) -> Decimal:
    if spell and spell.casting_time:
        return Decimal(tenths(spell.casting_time)) / SECOND
    return campaign.rules.seconds["spell"]


def spells_in(campaign: Campaign, item: Item) -> list[Spell]:
    magic_item = campaign.magic_items.get(item.magic_item)
    return [spell for name in (magic_item.spells if magic_item else ()) if (spell := campaign.spells.get(name))]


def recharging(campaign: Campaign, name: str, ability: Ability) -> Timer | None:
    running = campaign.timers_on(name)
    return next((t for t in running if t.kind == "recharge" and fold(t.name) == fold(ability.name)), None)


def is_dumb(campaign: Campaign, name: str) -> bool:
    running = campaign.timers_on(name)
    return bool(running) and any(timer.dumb for timer in running)


def cast(step: Step, name: str, spell: Spell, targets: Sequence[str], aim: Cell | None = None) -> None:
    body = begin_action(step, name)
    caster, cost = body.individual, cost_of(spell) if step.rules.spell_points else 0
    points = spell_points(caster, step.rules)
    step.require(not is_dumb(step.campaign, name), f"{name} is dumb, and cannot cast")
    step.require(fold(spell.name) in map(fold, caster.spells), f"{name} does not know {spell.name}")
    step.require(
        caster.levels.magic >= spell.level,
        f"{spell.name} needs magic level {spell.level}, and {name} has {caster.levels.magic}",
    )
    price = "1 spell point" if cost == 1 else f"{cost} spell points"
    step.require(points >= cost, f"{spell.name} costs {price}, and {name} has {points}")
    shot = _shot(step, name, spell, targets, aim)
    cost = min(cost, points)
    step.change(name, spell_points_spent=caster.spell_points_spent + cost)
    left = points - cost if step.rules.spell_points else None
    step.tell(events.Cast(name, spell.name, list(shot.targets), cost, left, shot.aim))
    _release(step, body, spell, shot, casting_seconds(spell, step.campaign))


def use_ability(step: Step, name: str, ability: Ability, targets: Sequence[str], aim: Cell | None = None) -> None:
    spell = step.campaign.spells.get(ability.spell)
    if ability.spell and not spell:
        raise Refusal(f"{ability.name} casts {ability.spell}, and there is no such spell")
    body = begin_action(step, name)
    step.require(not recharging(step.campaign, name, ability), f"{name}'s {ability.name} is still recharging")
    shot = _shot(step, name, spell, targets, aim, ability=True)
    step.tell(events.AbilityUsed(name, ability.name, list(shot.targets), ability.description, shot.aim))
    if length := tenths(ability.recharge):
        timers.start(step, Timer(ability.name, "recharge", (name,)), length)
    if spell:
        _release(step, body, spell, shot, casting_seconds(spell, step.campaign))
    else:
        spend_on(step, body, "spell")


def use_item(step: Step, name: str, line: int, spell: Spell, targets: Sequence[str], aim: Cell | None = None) -> None:
    """Release a spell from an item. Each release spends one charge, and needs no magic level."""
    body = begin_action(step, name)
    item = body.individual.inventory[line]
    step.require(item.charges != 0, f"{item.name} has no charges left")
    shot = _shot(step, name, spell, targets, aim)
    if is_unidentified(item) and in_party(step.campaign, name):
        identify(step, Place(name), line, restack=False)
    left = item.charges and item.charges - 1
    if not left and step.campaign.magic_items[item.magic_item].consumed:
        take_out(step, Place(name), line)
        left = None
    elif item.charges:
        change_piece(step, Place(name), line, charges=left)
    step.tell(events.ItemUsed(name, item.name, spell.name, list(shot.targets), left, shot.aim))
    if ruling := step.campaign.magic_items[item.magic_item].referee_description:
        step.tell(events.Reminded(item.name, ruling))
    _release(step, body, spell, shot, step.rules.seconds["item"])


def _shot(
    step: Step, name: str, spell: Spell | None, targets: Sequence[str], aim: Cell | None, ability: bool = False
) -> blasts.Shot:
    if by_touch := spell and attacks_by_touch(step.campaign, spell, ability):
        swoop(step, name)
    if spell and (aim or by_touch or grid_here(step.campaign)):
        return blasts.take_aim(step, name, spell, targets, aim, ability)
    return blasts.Shot(targets)


def _release(step: Step, caster: Body, spell: Spell, shot: blasts.Shot, seconds: Decimal) -> None:
    spend_on(step, caster, seconds)
    if is_hostile(spell):
        timers.reveal(step, caster.name)
    if shot.covered:
        blasts.land(step, caster.name, spell, shot.covered)
    else:
        take_effect(step, spell, shot.targets, caster.name, present=step.in_the_place)
