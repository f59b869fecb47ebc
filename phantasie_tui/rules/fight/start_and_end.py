"""When a fight starts and ends."""

from .. import events
from ..bookkeeping.experience import unpaid
from ..bookkeeping.lists import fight_is_on, living
from ..bookkeeping.turns import first_ready
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.roads import grid_here
from ..model.shelf import fold
from ..model.table import Seat
from ..step import Step


def notice_fight(step: Step) -> None:
    """Start or end the fight, if it has.

    A fight is on while both lists hold someone alive. When one starts, ready times are drawn afresh.
    An ambush that the party cannot see leaves whoever is up his turn, and whoever parries his parry.
    """
    on = fight_is_on(step.campaign)
    if on == step.table.here.fighting:
        return
    here = step.table.here
    seats = tuple([replace(seat, wary=False, pursued=False, low=False) for seat in here.seats])
    if not on:
        step.change_group(fighting=False, seats=seats)
        step.tell(events.FightOver(unpaid(step.campaign)))
        return
    is_unseen = bool(here.up or any(seat.parrying for seat in seats)) and is_unseen_ambush(step.campaign)
    up = here.up if is_unseen else ""

    def afresh(seat: Seat) -> Seat:
        ready = first_ready(step, seat.name)
        return seat if fold(seat.name) == fold(up) else replace(seat, ready=ready, parrying=seat.parrying and is_unseen)

    seats = tuple([afresh(seat) if step.campaign.seat(seat.name) else seat for seat in seats])
    step.change_table(here=replace(here, fighting=True, seats=seats, up=up), fights=step.table.fights + 1)
    step.tell(events.FightStarted())


def is_unseen_ambush(campaign: Campaign) -> bool:
    """Return whether every living enemy is hidden, or out of the party's sight on a grid."""
    foes = [body.name for body in living(campaign, "enemies") if not body.individual.hidden]
    if not (foes and grid_here(campaign)):
        return not foes
    from ..grid.exploring import is_sighted  # imported late: only a grid needs it

    return not any(is_sighted(campaign, name) for name in foes)
