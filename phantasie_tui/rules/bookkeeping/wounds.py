"""Damage, healing and death."""

from .. import events
from ..figures.bodies import Body, body_of
from ..model.shelf import fold
from ..model.values import Trigger
from ..step import Step
from . import timers
from .experience import offer_bounty, withdraw_bounty
from .lists import send_to_bottom
from .reminders import remind
from .tallies import count


def hurt(step: Step, name: str, amount: int, by: str | None = None, quietly: bool = False, sphere: str = "") -> None:
    """Take life force. `by` gets the credit in the tallies."""
    before = body_of(step.campaign, name)
    if amount <= 0:
        return
    if step.table.absent:
        step.require(not step.campaign.is_absent(name), f"{name} is absent, and safe from harm")
    step.change(name, wounds=before.individual.wounds + amount)
    if not before.alive:
        return
    count(step, name, taken=amount)
    if by:
        count(step, by, dealt=amount)
    if amount >= before.life_force:
        _die(step, name, by)
        return
    _set_off(step, before, "hurt", by)
    if not quietly:
        tell_life(step, name)
    timers.end_on(step, name, lambda timer: timer.ends_on_damage or fold(sphere) in map(fold, timer.stopped_by))
    if not quietly:
        remind(step, name, "hurt")


def _set_off(step: Step, owner: Body, trigger: Trigger, by: str | None) -> None:
    for ability in owner.abilities:
        if ability.fires == trigger:
            step.to_fire.append((owner.name, ability, by))


def _die(step: Step, name: str, by: str | None) -> None:
    count(step, name, deaths=1)
    victim, killer = step.campaign.seat(name), step.campaign.seat(by) if by else None
    if by:
        friendly = victim and killer and victim.side == killer.side
        count(step, by, friends_killed=bool(friendly), kills=not friendly)
    after_death(step, name, by)


def after_death(step: Step, name: str, by: str | None = None) -> None:
    """Draw the consequences of a death. The dead are out of the turn order, and past poison, sleep and charm."""
    step.tell(events.Died(name))
    timers.end_on(step, name, lambda timer: timer.life or timer.helpless or timer.home or timer.held, quietly=True)
    send_to_bottom(step, name)
    step.change_seat(name, parrying=False)
    if fold(step.table.here.up) == fold(name):
        step.change_group(up="")
    offer_bounty(step, name)
    remind(step, name, "dies")
    _set_off(step, body_of(step.campaign, name), "dies", by)


def heal(step: Step, name: str, amount: int) -> int:
    """Give life force back, never past the maximum. Returns how much was wanted."""
    wounds = step.individual(name).wounds
    step.change(name, wounds=max(0, wounds - amount))
    return min(wounds, amount)


def revive(step: Step, name: str) -> None:
    """Bring someone back from the dead, with 1 life force and ready now. His next death would be a new one."""
    step.change(name, wounds=body_of(step.campaign, name).max_life_force - 1)
    after_revival(step, name)


def after_revival(step: Step, name: str) -> None:
    """Draw the consequences of an individual's coming back to life."""
    step.change(name, paid_for=False)
    step.change_seat(name, ready=step.table.clock)
    withdraw_bounty(step, name)
    step.tell(events.Revived(name, body_of(step.campaign, name).life_force))


def tell_life(step: Step, name: str) -> None:
    body = body_of(step.campaign, name)
    step.tell(events.LifeLeft(name, body.life_force, body.max_life_force))
