"""Moving the clock. Only Batter Up!, waiting, resting and travel do, and it never runs back.

At each moment on the way, life force ticks first, then timers end, then events happen and threads fall due. Either
of those, or a death by poison, stops the clock so that the referee can react.
"""

from decimal import Decimal

from .. import events
from ..areas import surroundings
from ..bookkeeping import timers
from ..bookkeeping.lists import make_attacker, seat_of, set_against
from ..bookkeeping.tallies import enter_counts
from ..bookkeeping.timers import loosen_grips
from ..bookkeeping.turns import begin_action, turn_order, who_is_up
from ..bookkeeping.wounds import heal, hurt
from ..fight.fleeing import rally
from ..fight.start_and_end import notice_fight
from ..figures.bodies import Body, body_of, is_alive
from ..figures.numbers import after_resistance, resistance
from ..grid.standing import stand_everyone
from ..magic import blasts
from ..model import limits
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.dice import expression
from ..model.quantities import DAY, rounded, tenths
from ..model.refusal import Refusal
from ..model.shelf import fold
from ..model.table import Pause, Timer
from ..step import Step
from ..story import threads
from ..targeting import target_when_called


def settle(step: Step) -> None:
    """Draw the consequences that any change may have. Every step ends with this."""
    stand_everyone(step)
    if step.to_fire or step.to_move:
        from ..fight.firing import fire_abilities  # few steps set any off

        fire_abilities(step)
        stand_everyone(step)
    enter_counts(step)
    loosen_grips(step)
    notice_fight(step)
    if step.table.here.fled:
        rally(step)
        stand_everyone(step)
    surroundings.apply(step)


def batter_up(step: Step) -> None:
    """Go to whoever is ready next and make him the attacker, facing his last target."""
    threads.date_deadlines(step)
    if step.recalls:
        _recall(step, step.recalls)
        return
    if waiting := who_is_up(step.campaign):
        _face(step, waiting.name)
        step.tell(events.StillUp(waiting.name))
        return
    step.change_group(up="")
    if not turn_order(step.campaign):
        endings = [t.ends for t in step.table.timers if t.ends is not None and t.kind not in surroundings.ROLLED]
        if not endings:
            step.tell(events.NobodyCanAct())
            return
        if not advance(step, min(endings)):
            return
    while order := turn_order(step.campaign):
        ready, body = order[0]
        moment = _next_moment(step.campaign)
        if moment is None or moment > ready:
            _call(step, body.name, ready)
            return
        if not advance(step, moment):  # an ending may wake someone, so look again
            return


def _recall(step: Step, name: str) -> None:
    """Call the one who was called the first time that this step was played, whoever is ready before him now."""
    step.change_group(up="")
    while not advance(step, max(step.table.clock, seat_of(step.campaign, name).ready)):
        pass  # the referee has dealt with the event already
    begin_action(step, name)
    _call(step, name, step.table.clock)


def _call(step: Step, name: str, ready: int) -> None:
    step.change_table(clock=ready, here=replace(step.table.here, up=name))
    step.change_seat(name, parrying=False, low=False)
    _face(step, name)
    step.tell(events.Up(name))


def _face(step: Step, name: str) -> None:
    if target := target_when_called(step.campaign, name):
        set_against(step, name, target.name)
    else:
        make_attacker(step, name)


def advance(step: Step, until: int) -> bool:
    """Run the clock on. Returns False if something stopped it for the referee."""
    threads.date_deadlines(step)
    while (moment := _next_moment(step.campaign)) is not None and moment <= until:
        step.ticks += max(1, sum(len(_ticking_on(step.campaign, timer)) for timer in _ticking_at(step, moment)))
        if step.ticks > limits.TICKS_IN_STEP:
            raise Refusal(f"That passes the limit of {limits.TICKS_IN_STEP:,} timer ticks: wait in shorter steps")
        if _arrive_at(step, moment):
            return False
    step.change_table(clock=max(until, step.table.clock))
    return True


def _next_moment(campaign: Campaign) -> int | None:
    clock, moments = campaign.table.clock, []
    for timer in campaign.table.timers:
        if timer.ends is not None:
            moments.append(max(clock, timer.ends))
        if timer.life and _ticking_on(campaign, timer):
            moments.append(_next_tick(timer, clock))
    if (due := threads.next_deadline(campaign)) is not None:
        moments.append(max(clock, due))
    return min(moments, default=None)


def _next_tick(timer: Timer, clock: int) -> int:
    return clock + timer.every - (clock - timer.started) % timer.every


def _ticking_on(campaign: Campaign, timer: Timer) -> list[str]:
    """Whom a tick would change. Regeneration with nothing to mend lets time pass at no cost."""
    if not timer.life or not timer.every:
        return []
    only_heals = expression(timer.life).least >= 0
    bodies = (
        body_of(campaign, name)
        for name in timer.targets
        if name in campaign.individuals and not campaign.is_absent(name)
    )
    return [body.name for body in bodies if body.alive and (body.individual.wounds or not only_heals)]


def _ticking_at(step: Step, moment: int) -> list[Timer]:
    if moment <= step.table.clock:
        return []
    return [t for t in step.table.timers if t.life and t.every and _next_tick(t, moment - 1) == moment]


def _due(campaign: Campaign) -> Timer | None:
    due = (timer for timer in campaign.table.timers if timer.ends is not None and timer.ends <= campaign.table.clock)
    return min(due, key=lambda timer: timer.kind == "event", default=None)


def _arrive_at(step: Step, moment: int) -> bool:
    """Do all that is due at a moment. Returns whether the clock must stop here."""
    ticking = _ticking_at(step, moment)
    fallen = threads.fallen_by(step.campaign, moment)
    step.change_table(clock=moment)
    stop = bool(fallen)
    for timer in ticking:
        for name in _ticking_on(step.campaign, timer):
            stop |= _tick(step, timer, name)
    while due := _due(step.campaign):
        if due.kind == "event" or due.kind in surroundings.ROLLED:
            timers.swap(step, due, replace(due, ends=moment + due.every) if due.every else None)
        if due.kind == "event":
            step.tell(events.EventCame(due.name, moment))
            stop = True
        elif due.kind in surroundings.ROLLED:
            stop |= surroundings.roll(step, due)
        elif due.kind == "wall":
            stop |= blasts.regrow(step, due)
        else:
            timers.end(step, due)
    for thread in fallen:
        threads.tell_due(step, thread)
    settle(step)
    return stop


def _tick(step: Step, timer: Timer, name: str) -> bool:
    """Apply one tick to one target. Returns whether his death stops the clock. A run of ticks is told as its sum."""
    resisted = resistance(step.campaign, name, timer.sphere)
    amount = expression(timer.life).roll(step.dice, timer.name).total
    amount = heal(step, name, amount) if amount > 0 else -after_resistance(-amount, resisted)
    body = body_of(step.campaign, name)
    if len(step.events) != next(reversed(step.ticks_told.values()), -1) + 1:  # something else has happened since
        step.ticks_told.clear()
    at = step.ticks_told.setdefault((timer.name, name), len(step.events))
    total, ticks = amount, 1
    if at < len(step.events) and isinstance(earlier := step.events[at], events.Ticked):
        total, ticks = total + earlier.amount, ticks + earlier.ticks
    life = body.life_force + min(amount, 0)
    step.events[at : at + 1] = [events.Ticked(timer.name, name, total, ticks, life, body.max_life_force)]
    hurt(step, name, -amount, quietly=True, sphere=timer.sphere)
    is_a_bystander = timer.fills and fold(name) not in step.campaign.seated_anywhere
    return not (body_of(step.campaign, name).alive or is_a_bystander)


def wait(step: Step, length: int) -> None:
    start = step.table.clock
    advance(step, start + length)
    if step.table.clock > start:
        step.change_group(up="")
    passed = step.table.clock - start
    step.tell(events.Waited(passed, length - passed, step.table.clock))


def pass_time(step: Step, length: int) -> int:
    """Spend the time of a rest, a journey or a thief's try. Returns how much an event has cut off."""
    until = step.table.clock + length
    advance(step, until)
    step.change_group(up="")
    return until - step.table.clock


def midnights_passed(step: Step) -> int:
    return step.table.clock // DAY - step.start.table.clock // DAY


def heal_by_the_day(step: Step, days: int) -> None:
    """Heal the living for each midnight that has passed, if a house rule says so."""
    if not step.rules.heals_per_day:
        return
    from .upkeep import days_unfed  # most steps pass no midnight

    unfed = days_unfed(step.campaign, days)
    for who in step.campaign.individuals:
        body, fed = body_of(step.campaign, who), days - unfed.get(who.name, 0)
        if who.wounds and body.alive and fed:
            healed = heal(step, who.name, fed * _share_of_life(body, step.rules.heals_per_day))
            if fold(who.name) in step.campaign.seated_anywhere:
                step.tell(events.Recovered(who.name, healed, body.life_force + healed, body.max_life_force))


def _share_of_life(body: Body, percent: int) -> int:
    return max(1, rounded(Decimal(body.max_life_force * percent) / 100))


def _hungry_by_now(step: Step) -> set[str]:
    """Return who is hungry, counting the meals of any midnight that this step has passed."""
    from ..goods.food import is_hungry  # a fight does without these
    from .upkeep import days_unfed

    if days := midnights_passed(step):
        return set(days_unfed(step.campaign, days))
    return {who.name for who in step.campaign.individuals if is_hungry(who, step.rules)}


def rest(step: Step) -> None:
    """Rest for the night. A night's rest refills spell points and heals a tenth of maximum life force."""
    here = step.table.here
    step.require(not here.fighting, "Nobody can rest while a fight is on")
    left = pass_time(
        step, here.pause.left if here.pause and here.pause.what == "rest" else tenths(step.rules.rest_time)
    )
    step.change_group(pause=Pause("rest", left) if left else None)
    if left:
        step.tell(events.RestBroken(left))
        return
    step.tell(events.Rested(step.table.clock))
    hungry = _hungry_by_now(step)
    for group in step.campaign.groups:
        if group is step.table.here or not group.fighting:
            for name in [seat.name for seat in group.seats if step.campaign.is_in_play(seat.name)]:
                who = step.individual(name)
                if (who.wounds or who.spell_points_spent) and is_alive(step.campaign, who):
                    _recover(step, body_of(step.campaign, who), who.name in hungry)


def _recover(step: Step, body: Body, is_hungry: bool) -> None:
    step.change(body.name, spell_points_spent=0)
    if is_hungry and body.individual.wounds:
        step.tell(events.TooHungryToHeal(body.name))
    elif healed := heal(step, body.name, _share_of_life(body, step.rules.rest_heals)):
        step.tell(events.Recovered(body.name, healed, body.life_force + healed, body.max_life_force))
