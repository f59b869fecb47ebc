"""An attack, in the book's order.

The need is the attacker's strikeroll less the defender's maneuverability. A d20 hits. A roll gives the
damage. A second d20 gets past armour, or else protection comes off. Then each d20 that makes the need less 3
deals the same amount again, until one fails or the defender dies.
"""

from .. import events
from ..bookkeeping.checks import notices
from ..bookkeeping.lists import seat_of
from ..bookkeeping.places import Place, floor, put_in, take_out
from ..bookkeeping.reminders import remind
from ..bookkeeping.shown_floor import is_of_the_party
from ..bookkeeping.tallies import count
from ..bookkeeping.timers import UNCONSCIOUS, put_under, reveal
from ..bookkeeping.turns import begin_action, spend, spend_on
from ..bookkeeping.wounds import hurt
from ..figures.bodies import AMMUNITION_OF_TYPE, Body, body_of
from ..figures.numbers import fighter_of, is_hidden_from, maneuverability
from ..figures.odds import Swing, succeeds, swing_of, winning_faces
from ..grid.reach import with_grid_terms
from ..model.dice import Dice, Die
from ..model.quantities import SECOND, rounded, tenths
from ..model.refusal import Refusal
from ..model.results import Blow
from ..model.unidentified import is_stuck
from ..step import Step
from . import walking
from .matchup import sees_it_coming

AMMUNITION_NAMES = {"A": "arrows", "B": "bullets", "Q": "quarrels"}


def strike(swing: Swing, life_force: int, dice: Dice) -> Blow:
    to_hit = dice.d(20, "to hit", winning_faces(swing.need))
    if not succeeds(to_hit, swing.need):
        return Blow(to_hit)

    if swing.harmless:
        return Blow(to_hit, True)
    roll = dice.throw(Die(swing.least, swing.most, "damage"))
    armour_die = dice.d(20, "to get past armour", winning_faces(swing.need))
    past_armour = succeeds(armour_die, swing.need)
    amount = roll if past_armour else max(0, roll - swing.protection)

    landings = 1
    follow_ups: list[int] = []
    while amount > 0 and amount * landings < life_force:
        follow_ups.append(dice.d(20, "to follow up", winning_faces(swing.follow_up_need)))
        if not succeeds(follow_ups[-1], swing.follow_up_need):
            break
        landings += 1
    return Blow(to_hit, True, roll, armour_die, past_armour, amount, tuple(follow_ups), landings)


def begin_attack(step: Step, name: str, target: str) -> Body:
    """Start an action against someone, and return the attacker's body."""
    seat_of(step.campaign, name)
    seat_of(step.campaign, target)
    if name == target:
        him = body_of(step.campaign, name).him
        raise Refusal(f"{name} cannot attack {him}self: name someone else, or use damage")
    if not body_of(step.campaign, target).alive:
        raise Refusal(f"{target} is dead already: choose someone living")
    return begin_action(step, name)


def attack(step: Step, name: str, target: str, sneak: bool = False, subdue: bool = False) -> Blow | None:
    """Strike one blow. Returns None if, on a grid, he could only walk towards his target."""
    body = begin_attack(step, name, target)
    if body.weapon and (code := AMMUNITION_OF_TYPE.get(body.weapon.type)):
        step.require(body.ammunition, f"{name} has no {AMMUNITION_NAMES[code]} for the {body.weapon.name}")
    walked = walking.close_in(step, body, target)
    if walked is None:
        return None
    is_unseen = sneak and is_hidden_from(body, body_of(step.campaign, target))
    reveal(step, name)

    attacker, defender = with_grid_terms(
        step.campaign, fighter_of(step.campaign, name), fighter_of(step.campaign, target)
    )
    caught_at = None
    if sneak and not (is_unseen or step.anyway) and sees_it_coming(step.campaign, attacker, defender):
        step.tell(events.OnGuard(target, name))
    elif sneak:
        caught_at = _catch_off_guard(step, body, target)
    penalty = step.rules.subdue_penalty if subdue else 0
    swing = swing_of(attacker, defender, step.rules, caught_at, penalty)
    blow = strike(swing, defender.body.life_force, step.dice)
    step.tell(events.Struck(name, target, swing, blow))

    count(step, name, swings=1, hits=blow.hit)
    count(step, target, faced=1, dodged=not blow.hit, stopped=blow.roll - blow.amount)
    spend_on(step, body, body.weapon_type, at_least=walked)
    step.change_seat(name, target=target)
    if subdue and blow.total >= defender.body.life_force:
        hurt(step, target, defender.body.life_force - 1, by=name)
        put_under(step, UNCONSCIOUS, [target], tenths(step.rules.subdued_for))
    else:
        hurt(step, target, blow.total, by=name)
    if blow.total and body.has_trait("poison"):
        _poison(step, body, target)
    _spend_missile(step, body)
    remind(step, name, "attacks")
    remind(step, target, "attacked")
    return blow


def _poison(step: Step, body: Body, victim: str) -> None:
    """Poison a wound. One who has a poison among his own spells and abilities uses that instead, as a move."""
    from ..magic.effects import take_effect  # imported late, to spare the first frame

    spells = step.campaign.spells
    own = map(spells.get, (*body.individual.spells, *(ability.spell for ability in body.abilities)))
    if any(spell and spell.sphere == "poison" for spell in own) or not body_of(step.campaign, victim).alive:
        return
    if poison := spells.get(step.rules.poison_spell):
        take_effect(step, poison, [victim], body.name)
    elif step.rules.poison_spell:
        step.tell(events.Reminded(body.name, f"It is poisonous, but there is no spell {step.rules.poison_spell}."))


def _catch_off_guard(step: Step, sneak: Body, victim: str) -> int | None:
    """Return the maneuverability that a sneak attack leaves, if it is unnoticed.

    Unnoticed, the victim's maneuverability becomes d(maneuverability) for this attack alone.
    """
    usual = maneuverability(fighter_of(step.campaign, victim), sneak, step.rules).value
    if notices(step, victim, sneak.name) or usual <= 0:
        return None
    caught_at = step.dice.d(usual, f"{victim}'s maneuverability")
    step.tell(events.OffGuard(victim, usual, caught_at))
    return caught_at


def _spend_missile(step: Step, body: Body) -> None:
    """Spend a fighter's missile. Ammunition and thrown weapons land in the current area, hit or miss."""
    if (missile := body.missile) and is_stuck(step.campaign, missile):
        step.tell(events.Reminded(missile.name, f"It is cursed, and comes back to {body.name}."))
    elif missile:
        line = body.individual.inventory.index(missile)
        spent = take_out(step, Place(body.name), line)
        put_in(step, floor(step.campaign), spent, shown=is_of_the_party(step.campaign, body.name))
        if missile.count == 1:
            step.tell(events.LastMissile(body.name, missile.name))


def parry(step: Step, name: str) -> None:
    seat_of(step.campaign, name)
    body = begin_action(step, name)
    before = maneuverability(fighter_of(step.campaign, name), None, step.rules).value
    step.change_seat(name, parrying=True)
    after = maneuverability(fighter_of(step.campaign, name), None, step.rules).value
    spend_on(step, body, "parry")
    step.tell(events.Parried(name, before, after))


def skip(step: Step, name: str, length: int | None = None) -> None:
    seat_of(step.campaign, name)
    begin_action(step, name)
    if length is None:
        length = max(1, rounded(step.rules.seconds["skip"] * SECOND))
    spend(step, name, length)
    step.tell(events.Skipped(name, length))
