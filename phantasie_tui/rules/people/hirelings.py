"""Taking someone into the party's service, and letting him go. `upkeep` pays him."""

from decimal import Decimal

from .. import events
from ..bookkeeping.lists import unseat
from ..bookkeeping.whereabouts import move_out
from ..figures.bodies import body_of
from ..model.refusal import Refusal
from ..model.shelf import fold
from ..step import Step
from . import seating
from .attitudes import attitude_of


def hire(step: Step, name: str, wage: Decimal | None, share: int | None) -> None:
    """Seat a hireling with the players. Terms left out are those on his sheet, and hiring again changes them."""
    who, seat = step.individual(name), step.campaign.seat(name)
    if who.player:
        raise Refusal(f"{name} is a player's character, and works for nobody: add seats a player")
    if not body_of(step.campaign, name).alive:
        raise Refusal(f"{name} is dead: hire someone living")
    if seat and seat.side == "enemies":
        raise Refusal(f"{name} is among the enemies: take a surrender first")
    willing = seat or who.surrendered or attitude_of(step.campaign, who) != "hostile"
    step.require(willing, f"{name} is hostile, and will not be hired")
    wage, share = who.wage if wage is None else wage, who.share if share is None else share
    step.change(name, hired=True, wage=wage, share=share)
    step.tell(events.Hired(name, wage, share))
    if not seat:
        if fold(name) not in map(fold, step.campaign.area.individuals):
            move_out(step, name)
        seating.seat(step, [name], "players")


def dismiss(step: Step, name: str) -> None:
    if not step.individual(name).hired:
        raise Refusal(f"{name} is not hired: remove takes anyone off the table")
    if step.campaign.is_absent(name):
        raise Refusal(f"{name} is absent: present brings him back, to be dismissed")
    step.tell(events.Dismissed(name))
    let_go(step, name)


def let_go(step: Step, name: str) -> None:
    """End a hireling's service. He keeps what he carries, and lives from now on where his group is."""
    step.change(name, hired=False)
    for group in step.campaign.groups:
        if any(fold(seat.name) == fold(name) for seat in group.seats):
            area = step.campaign.area_of(group)
            if step.campaign.seat(name):
                seating.leave(step, name)
            else:
                unseat(step, name)
            if fold(name) not in map(fold, area.individuals):
                step.change_area(area, individuals=(*area.individuals, name))
