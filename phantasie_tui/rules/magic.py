"""Spells, whether known, held in an item or innate.

A spell's dice are thrown once for all its targets. Each target then makes his check, if the spell allows
one. Life force changes at once and ignores armour; the other numbers last while the spell runs.
"""

from collections.abc import Sequence
from decimal import Decimal

from . import events, timers
from .campaign import Campaign, fold
from .changes import replace
from .checks import check
from .dice import expression
from .individuals import Body, body_of, spell_points
from .lists import home_side
from .places import Place, change_piece, take_out
from .quantities import SECOND, rounded, tenths
from .records import Ability, Item, Spell
from .refusal import Refusal
from .resistance import after_resistance, resistance
from .results import Check
from .step import Step
from .table import Timer, other
from .turns import begin_action, spend_on
from .values import COMBAT_NUMBERS, Effect, Numbers
from .wounds import heal, hurt, revive, tell_life


def cost_of(spell: Spell) -> int:
    return spell.level if spell.cost is None else spell.cost


def casting_seconds(spell: Spell | None, campaign: Campaign) -> Decimal:
    if spell and spell.casting_time:
        return Decimal(tenths(spell.casting_time)) / SECOND
    return campaign.rules.seconds["spell"]


def halved(amount: int) -> int:
    return rounded(Decimal(amount) / 2)


def is_hostile(spell: Spell) -> bool:
    """Whether it is usually cast on the other side."""
    amounts = [getattr(spell.effect, number) for number in Effect.__struct_fields__] + [spell.life]
    harms = sum(expression(amount).mean for amount in amounts) < 0
    return (
        harms
        or spell.helpless
        or spell.held
        or spell.speed < 100
        or bool(spell.check)
        or spell.special in ("charm", "reveal")
    )


def takes_life(spell: Spell) -> bool:
    return expression(spell.effect.life_force).mean < 0 or expression(spell.life).mean < 0


def spells_in(campaign: Campaign, item: Item) -> list[Spell]:
    design = campaign.magic_items.get(item.magic_item)
    return [spell for name in (design.spells if design else ()) if (spell := campaign.spells.get(name))]


def recharging(campaign: Campaign, name: str, ability: Ability) -> Timer | None:
    running = campaign.timers_on(name)
    return next((t for t in running if t.kind == "recharge" and fold(t.name) == fold(ability.name)), None)


def cast(step: Step, name: str, spell: Spell, targets: Sequence[str]) -> None:
    body = begin_action(step, name)
    caster, cost = body.individual, cost_of(spell) if step.rules.spell_points else 0
    points = spell_points(caster, step.rules)
    step.require(fold(spell.name) in map(fold, caster.spells), f"{name} does not know {spell.name}")
    step.require(
        caster.levels.magic >= spell.level,
        f"{spell.name} needs magic level {spell.level}, and {name} has {caster.levels.magic}",
    )
    price = "1 spell point" if cost == 1 else f"{cost} spell points"
    step.require(points >= cost, f"{spell.name} costs {price}, and {name} has {points}")
    cost = min(cost, points)
    step.change(name, spell_points_spent=caster.spell_points_spent + cost)
    left = points - cost if step.rules.spell_points else None
    step.tell(events.Cast(name, spell.name, list(targets), cost, left))
    _release(step, body, spell, targets, casting_seconds(spell, step.campaign))


def use_ability(step: Step, name: str, ability: Ability, targets: Sequence[str]) -> None:
    spell = step.campaign.spells.get(ability.spell)
    if ability.spell and not spell:
        raise Refusal(f"{ability.name} casts {ability.spell}, and there is no such spell")
    body = begin_action(step, name)
    step.require(not recharging(step.campaign, name, ability), f"{name}'s {ability.name} is still recharging")
    step.tell(events.AbilityUsed(name, ability.name, list(targets), ability.description))
    if length := tenths(ability.recharge):
        timers.start(step, Timer(ability.name, "recharge", (name,)), length)
    if spell:
        _release(step, body, spell, targets, casting_seconds(spell, step.campaign))
    else:
        spend_on(step, body, "spell")


def use_item(step: Step, name: str, line: int, spell: Spell, targets: Sequence[str]) -> None:
    """Release a spell from an item. Each release spends one charge, and needs no magic level."""
    body = begin_action(step, name)
    item = body.individual.inventory[line]
    step.require(item.charges != 0, f"{item.name} has no charges left")
    left = item.charges and item.charges - 1
    if not left and step.campaign.magic_items[item.magic_item].consumed:
        take_out(step, Place(name), line)
        left = None
    elif item.charges:
        change_piece(step, Place(name), line, charges=left)
    step.tell(events.ItemUsed(name, item.name, spell.name, list(targets), left))
    if ruling := step.campaign.magic_items[item.magic_item].referee_description:
        step.tell(events.Reminded(item.name, ruling))
    _release(step, body, spell, targets, step.rules.seconds["item"])


def _release(step: Step, caster: Body, spell: Spell, targets: Sequence[str], seconds: Decimal) -> None:
    spend_on(step, caster, seconds)
    if is_hostile(spell):
        timers.reveal(step, caster.name)
    take_effect(step, spell, targets, caster.name)


def take_effect(step: Step, spell: Spell, targets: Sequence[str], caster: str | None = None) -> None:
    if spell.description or spell.referee_description:
        step.tell(events.SpellDescribed(spell.description, spell.referee_description))
    amounts = {number: _throw(step, spell, number) for number in Effect.__struct_fields__}
    lasting: dict[Timer, list[str]] = {}
    for target in targets:
        if not body_of(step.campaign, target).alive and spell.special == "revive":
            revive(step, target)
        if timer := _touch(step, spell, amounts, target, caster):
            lasting.setdefault(timer, []).append(target)
    if not targets and (spell.duration or spell.special in ("light", "darkness")):
        lasting[
            Timer(spell.name, "spell", special=spell.special, area=step.campaign.area.name, parting=spell.parting)
        ] = []
    length = tenths(spell.duration) or None
    for timer, names in lasting.items():
        timer = replace(timer, targets=tuple(names))
        timers.start(step, timer, length)
        step.tell(events.TimerStarted(timer.name, names, timer, length))


def _throw(step: Step, spell: Spell, number: str) -> int:
    roll = expression(getattr(spell.effect, number)).roll(step.dice, spell.name)
    if roll.faces:
        step.tell(events.SpellRolled(number, roll))
    return roll.total


def _touch(step: Step, spell: Spell, amounts: dict[str, int], target: str, caster: str | None) -> Timer | None:
    """Do to one target what happens at once. Returns the timer that he is then under."""
    timer, lingers = timer_of(spell, caster), bool(spell.duration)
    if not body_of(step.campaign, target).alive:
        if timer.helpless or timer.life or any(amounts.values()):
            step.tell(events.NoEffectOnDead(target))
        return None
    resisted = resistance(step.campaign, target, spell.sphere)
    if _shrugs_off(step, spell, target, resisted):
        return None
    if spell.check:
        result = check(step, target, spell.check, spell.check_modifier, step.rules.sure_check)
        outcome: events.CheckOutcome = spell.on_pass if result.passed else "fails"
        step.tell(events.SpellChecked(target, spell.check, result, outcome))
        if outcome == "negates":
            return None
        if outcome == "halves":  # and what has no half is escaped
            amounts = {number: halved(amount) for number, amount in amounts.items()}
            timer, lingers = Timer(spell.name, "spell", ends_on_damage=spell.ends_on_damage), False

    lifted = {fold(name) for name in spell.ends}
    timers.end_on(step, target, lambda running: fold(running.name) in lifted)
    life = amounts["life_force"]
    if life < 0 and resisted:
        step.tell(events.LossResisted(target, spell.sphere, resisted, -life, after_resistance(-life, resisted)))
        life = -after_resistance(-life, resisted)
    change_life(step, target, life, caster, spell.sphere)
    if not body_of(step.campaign, target).alive:
        return None
    timer = replace(timer, numbers=Numbers(*(amounts[number] for number in COMBAT_NUMBERS)))
    timer = _special(step, timer, target, caster)
    does_something = replace(timer, ends_on_damage=False, stopped_by=(), parting="") != Timer(spell.name, "spell")
    return timer if lingers or does_something else None


def _shrugs_off(step: Step, spell: Spell, target: str, resisted: int) -> bool:
    """Return whether his resistance stops the spell. Against one that takes no life force, it is a chance."""
    if resisted == 100:
        step.tell(events.Immune(target, spell.sphere))
        return True
    if resisted <= 0 or takes_life(spell):
        return False
    result = Check(step.dice.d(100, f"{target}'s resistance", resisted), resisted)
    step.tell(events.ResistanceRolled(target, spell.sphere, result))
    return result.passed


def timer_of(spell: Spell, caster: str | None = None) -> Timer:
    every = tenths(spell.every) if spell.life else 0
    return Timer(
        spell.name,
        "spell",
        every=every,
        life=spell.life if every else 0,
        helpless=spell.helpless,
        ends_on_damage=spell.ends_on_damage,
        special="" if spell.special == "revive" else spell.special,
        held=spell.held,
        speed=spell.speed,
        unharmed=spell.unharmed,
        holder=caster if caster and spell.grips else "",
        sphere=spell.sphere if every else "",
        resists=spell.resists,
        stopped_by=spell.stopped_by,
        parting=spell.parting,
    )


def _special(step: Step, timer: Timer, target: str, caster: str | None) -> Timer:
    if timer.special == "hide":
        step.change(target, hidden=True)
        step.tell(events.Hidden(target))
    elif timer.special == "reveal":
        timers.reveal(step, target)
        return replace(timer, special="")
    elif timer.special == "charm" and step.campaign.seat(target):
        home = home_side(step.campaign, target)
        master = step.campaign.seat(caster) if caster else None
        side = master.side if master else other(home)
        timers.cross(step, target, side)
        step.tell(events.ChangedSide(target, side, None))
        return replace(timer, home=home)
    return timer


def change_life(step: Step, target: str, amount: int, by: str | None = None, sphere: str = "") -> None:
    if amount < 0:
        step.tell(events.Damaged(target, -amount))
        hurt(step, target, -amount, by, sphere=sphere)
    elif amount > 0:
        step.tell(events.Healed(target, heal(step, target, amount)))
        tell_life(step, target)
