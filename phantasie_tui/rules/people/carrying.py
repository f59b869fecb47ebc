"""Carrying the dead. A body keeps its seat and goes where its bearer goes, and its weight and goods add to his load."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from .. import events
from ..bookkeeping.turns import begin_action, spend_on
from ..figures.bodies import body_of, weight_of
from ..figures.inhabitants import fallen
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.quantities import rounded
from ..model.refusal import Refusal
from ..model.shelf import fold
from ..model.table import Carried, Seat, Side
from ..step import Step

_USUAL_WEIGHT = Decimal(160)  # pounds, where neither his sheet nor his species gives any


def bearer_of(campaign: Campaign, name: str) -> str:
    return next((each.by for each in campaign.table.carried if fold(each.name) == fold(name)), "")


def with_those_carried(campaign: Campaign, names: Sequence[str]) -> list[str]:
    """Return who goes when these go: the carried go with their bearers, and with nobody else."""
    if not campaign.table.carried:
        return list(names)
    walking = [name for name in names if not bearer_of(campaign, name)]
    return walking + [each.name for each in campaign.table.carried if fold(each.by) in map(fold, walking)]


def dead_weight(campaign: Campaign, name: str) -> int:
    body = body_of(campaign, name)
    who = body.individual
    own = who.weight or body.species.weight or _USUAL_WEIGHT
    return rounded(own + weight_of(who.inventory, who.money, campaign.rules))


def carry(step: Step, bearer: str, name: str) -> None:
    campaign, who = step.campaign, step.individual(name)
    if body_of(campaign, name).alive:
        raise Refusal(f"{name} is alive, and goes with the party anyway: only the dead are carried")
    if not (campaign.seat(name) or name in fallen(campaign)):
        raise Refusal(f"{name} does not lie here: go back to where he fell")
    if bearer_of(campaign, name) == bearer:
        raise Refusal(f"{bearer} carries {name} already: put-down ends that")
    if not campaign.seat(bearer) or not body_of(campaign, bearer).alive:
        raise Refusal(f"{bearer} can carry nobody: name someone living at the table, with NAME: in front")
    body = begin_action(step, bearer)
    if not campaign.seat(name):
        side: Side = "players" if who.player or who.hired else "enemies"
        seats = step.table.here.seats
        seat = Seat(name, side, step.table.clock, max(each.arrival for each in seats) + 1)
        step.change_group(seats=(*seats, seat))
    step.change_table(carried=(*_others(step, name), Carried(name, bearer)))
    spend_on(step, body, "item")
    step.tell(events.BodyLifted(bearer, name, dead_weight(campaign, name)))


def put_down(step: Step, name: str) -> None:
    if not (bearer := bearer_of(step.campaign, name)):
        raise Refusal(f"Nobody carries {name}: carry picks up the dead")
    step.change_table(carried=_others(step, name))
    if (seat := step.campaign.seat(bearer)) and seat.at:
        step.change_seat(name, at=seat.at)
    step.tell(events.BodyPutDown(bearer, name))


def _others(step: Step, name: str) -> tuple[Carried, ...]:
    return tuple(each for each in step.table.carried if fold(each.name) != fold(name))


def weigh(step: Step) -> None:
    """Drop each body whose bearer has died or left it, and bring every bearer's burden up to date."""
    known = step.campaign.individuals
    for each in step.table.carried:
        if each.name not in known or each.by not in known or body_of(step.campaign, each.name).alive:
            step.change_table(carried=_others(step, each.name))
        elif not _still_bears(step.campaign, each):
            put_down(step, each.name)
    burdens: Counter[str] = Counter()
    for each in step.table.carried:
        burdens[fold(each.by)] += dead_weight(step.campaign, each.name)
    for who in list(known):
        if who.burden != burdens[fold(who.name)]:
            step.put(replace(who, burden=burdens[fold(who.name)]))


def _still_bears(campaign: Campaign, carried: Carried) -> bool:
    groups = ({fold(seat.name) for seat in group.seats} for group in campaign.groups)
    together = any({fold(carried.name), fold(carried.by)} <= names for names in groups)
    return together and body_of(campaign, carried.by).alive
