"""What a spell does to its targets.

Its dice are thrown once for them all. Each target then makes his check, if the spell allows one. Life force
changes at once and ignores armour; the other numbers last while the spell runs.
"""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from .. import events
from ..bookkeeping import timers
from ..bookkeeping.checks import check
from ..bookkeeping.identifying import identify_all, lift_curses
from ..bookkeeping.lists import home_side
from ..bookkeeping.places import Place
from ..bookkeeping.wounds import heal, hurt, revive, tell_life
from ..figures.bodies import body_of
from ..figures.numbers import after_resistance, cannot_sense, fighter_of, resistance
from ..model.changes import replace
from ..model.dice import expression
from ..model.quantities import rounded, tenths
from ..model.records import Spell
from ..model.results import Check
from ..model.shelf import fold
from ..model.spell_kinds import takes_life
from ..model.table import Timer, other
from ..model.unidentified import in_party
from ..model.values import COMBAT_NUMBERS, Effect, Numbers
from ..step import Step


def halved(amount: int) -> int:
    return rounded(Decimal(amount) / 2)


def take_effect(
    step: Step,
    spell: Spell,
    targets: Sequence[str],
    caster: str | None = None,
    shares: Mapping[str, Fraction] | None = None,
    length: int | None = None,
    present: Sequence[str] = (),
) -> None:
    """Do a spell to its targets. A shape gives the `shares` that reach each, and `length` replaces the duration.

    One that is cast on a place has no targets, and does what happens at once to all who are `present`.
    """
    if caster and not targets and spell.special == "scan":  # a scan shows a side its foes, so someone must bear it
        targets = [caster]
    can_lie_on_a_place = spell.duration and shares is None and spell.special not in ("hide", "charm", "reveal")
    on_the_place = spell.special in ("light", "darkness") or can_lie_on_a_place
    if not (targets or on_the_place or spell.moves):
        targets = present
    if spell.description or spell.referee_description:
        step.tell(events.SpellDescribed(spell.description, spell.referee_description))
    amounts = {number: _throw(step, spell, number) for number in Effect.__struct_fields__}
    lasting: dict[Timer, list[str]] = {}
    for target in targets:
        if not body_of(step.campaign, target).alive and spell.special == "revive":
            revive(step, target)
        reaching = _faded(step, target, amounts, shares[target]) if shares else amounts
        if timer := _affect_target(step, spell, reaching, target, caster):
            lasting.setdefault(timer, []).append(target)
    length = length or tenths(spell.duration) or None
    if on_the_place and not targets:
        _lay_on_the_place(step, spell, amounts, present, caster, length)
    for timer, names in lasting.items():
        timer = replace(timer, targets=tuple(names))
        timers.start(step, timer, length)
        step.tell(events.TimerStarted(timer.name, names, timer, length))


def _lay_on_the_place(
    step: Step, spell: Spell, amounts: dict[str, int], present: Sequence[str], caster: str | None, length: int | None
) -> None:
    """Start a place's timer. One check settles both what the spell does at once to someone, and what lasts of it."""
    timer = timer_for_a_place(spell, Numbers(*(amounts[number] for number in COMBAT_NUMBERS)))
    timer = replace(timer, area=step.campaign.area.name)
    caught: list[str] = []
    if amounts["life_force"] or spell.ends:
        at_once, life = replace(spell, special="", moves=""), amounts | dict.fromkeys(COMBAT_NUMBERS, 0)
        caught = [name for name in present if _affect_target(step, at_once, life, name, caster)]
        if timer.fills:
            timer = replace(timer, targets=tuple(caught), spared=tuple(name for name in present if name not in caught))
    timers.start(step, timer, length)
    step.tell(events.TimerStarted(timer.name, [], timer, length))
    if timer.targets:
        step.tell(events.TimerStarted(timer.name, caught, Timer(timer.name, timer.kind), None))


def timer_for_a_place(spell: Spell, numbers: Numbers) -> Timer:
    """Return what lasts of a spell on a place. It fills the place if it does anything to those who are there."""
    timer = replace(timer_of(spell), numbers=numbers, special="", parting="")
    if replace(timer, ends_on_damage=False, stopped_by=()) == Timer(spell.name, "spell"):
        return Timer(spell.name, "spell", special=spell.special, parting=spell.parting)
    special = spell.special if spell.special in ("light", "darkness") else ""
    return replace(timer, special=special, parting=spell.parting, fills=True)


def escapes_in_a_place(step: Step, spell: Spell, name: str) -> bool:
    """Return whether someone's resistance or his check keeps the spell of a place off him."""
    if _shrugs_off(step, spell, name, resistance(step.campaign, name, spell.sphere)):
        return True
    if not spell.check:
        return False
    result = check(step, name, spell.check, spell.check_modifier, step.rules.sure_check)
    step.tell(events.SpellChecked(name, spell.check, result, "negates" if result.passed else "fails"))
    return result.passed


def _throw(step: Step, spell: Spell, number: str) -> int:
    roll = expression(getattr(spell.effect, number)).roll(step.dice, spell.name)
    if roll.faces:
        step.tell(events.SpellRolled(number, roll))
    return roll.total


def _faded(step: Step, target: str, amounts: dict[str, int], share: Fraction) -> dict[str, int]:
    left = {
        number: rounded(Decimal(amount * share.numerator) / share.denominator) for number, amount in amounts.items()
    }
    if left["life_force"] != amounts["life_force"]:
        step.tell(events.Faded(target, abs(amounts["life_force"]), abs(left["life_force"])))
    return left


def _affect_target(step: Step, spell: Spell, amounts: dict[str, int], target: str, caster: str | None) -> Timer | None:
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
        if outcome == "halves":  # a check that halves also escapes the effects that cannot be halved
            amounts = {number: halved(amount) for number, amount in amounts.items()}
            timer, lingers = Timer(spell.name, "spell", ends_on_damage=spell.ends_on_damage), False

    lifted = {fold(name) for name in spell.ends}
    timers.end_on(step, target, lambda running: fold(running.name) in lifted)
    if spell.identifies and caster and in_party(step.campaign, caster):
        identify_all(step, Place(target))
    if spell.lifts_curses:
        lift_curses(step, target)
    life = amounts["life_force"]
    if life < 0 and resisted:
        step.tell(events.LossResisted(target, spell.sphere, resisted, -life, after_resistance(-life, resisted)))
        life = -after_resistance(-life, resisted)
    change_life(step, target, life, caster, spell.sphere)
    if not body_of(step.campaign, target).alive:
        return None
    timer = replace(timer, numbers=Numbers(*(amounts[number] for number in COMBAT_NUMBERS)))
    timer = _special(step, timer, target, caster)
    if spell.moves:
        step.to_move[target] = spell
    does_something = replace(timer, ends_on_damage=False, stopped_by=(), parting="") != Timer(spell.name, "spell")
    return timer if lingers or does_something else None


def _shrugs_off(step: Step, spell: Spell, target: str, resisted: int) -> bool:
    """Return whether a target's resistance stops the spell. Against one that takes no life force, it is a chance."""
    if spell.sense and cannot_sense(fighter_of(step.campaign, target), spell):
        step.tell(events.Immune(target, spell.name))
        return True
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
        deaf=spell.deaf,
        dumb=spell.dumb,
        flies=spell.flies,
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
        timers.put_in_list(step, target, side)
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
