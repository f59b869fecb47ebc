"""Ready times. There are no rounds: an action resolves at once, and the actor pays for it in time."""

from decimal import Decimal

from .. import events
from ..figures.bodies import Body, body_of, seated_bodies
from ..figures.numbers import fighter_of
from ..model.campaign import Campaign, remembered
from ..model.changes import replace
from ..model.refusal import Refusal
from ..model.shelf import fold
from ..step import Step
from .lists import seat_of


def begin_action(step: Step, name: str) -> Body:
    """Start an action, and return the actor's body. He must be able to act. Acting ends a parry or a swoop."""
    fighter = fighter_of(step.campaign, name)
    if not fighter.body.alive:
        raise Refusal(f"{name} is dead and cannot act: use revive first")
    if fighter.helpless:
        held_by = next(timer.name for timer in fighter.timers if timer.helpless)
        step.require(False, f"{name} is helpless ({held_by}) and cannot act")
    if fighter.parrying:
        step.change_seat(name, parrying=False)
    if (seat := step.campaign.seat(name)) and seat.low:
        step.change_seat(name, low=False)
    return fighter.body


def spend(step: Step, name: str, length: int, acts: bool = True) -> None:
    """Move the actor's ready time on. Acting out of turn is allowed, and paid for."""
    seat, table = step.campaign.seat(name), step.table
    here, seats = table.here, table.here.seats
    if seat:
        wary = seat.wary or (acts and here.fighting and step.rules.wary_in_a_fight)
        spent = replace(seat, ready=max(table.clock, seat.ready) + length, wary=wary)
        seats = seats if spent == seat else tuple([spent if each is seat else each for each in seats])
    step.change_group(seats=seats, up="" if fold(here.up) == fold(name) else here.up)


def spend_on(step: Step, body: Body, action: str | Decimal, at_least: int = 0) -> None:
    """Spend the time of an action that the rules name, or some seconds, at the actor's own pace."""
    seconds = step.rules.seconds[action] if isinstance(action, str) else action
    spend(step, body.name, max(at_least, fighter_of(step.campaign, body.name).hastened(body.time_for(seconds))))


def first_ready(step: Step, name: str) -> int:
    """A random moment within one attack's length."""
    return step.table.clock + step.dice.draw(0, body_of(step.campaign, name).attack_time(step.rules))


def surprise(step: Step, name: str, length: int | None) -> None:
    seat_of(step.campaign, name)
    if length is None:
        length = body_of(step.campaign, name).attack_time(step.rules)
    spend(step, name, length, acts=False)
    step.tell(events.Surprised(name, length))


@remembered
def turn_order(campaign: Campaign) -> list[tuple[int, Body]]:
    """Those who can act, soonest first. A ready time that has passed counts as now.

    Whoever has been called up stays first. Ties go to higher agility, then to the earlier arrival.
    """
    clock, up = campaign.table.clock, fold(campaign.table.here.up)
    helpless = {fold(name) for timer in campaign.table.timers if timer.helpless for name in timer.targets}
    known, ranked = seated_bodies(campaign), []
    for key, seat in campaign.seats.items():
        body = known[key]
        if body.alive and key not in helpless:
            ranked.append((key != up, max(clock, seat.ready), -body.real["agility"], seat.arrival, key, body))
    return [(ready, body) for _, ready, _, _, _, body in sorted(ranked)]


def who_is_up(campaign: Campaign) -> Body | None:
    """The one whom Batter Up! called, if he has not acted and still can."""
    up = campaign.table.here.up
    fighter = fighter_of(campaign, up) if up and campaign.seat(up) else None
    return fighter.body if fighter and fighter.able else None
