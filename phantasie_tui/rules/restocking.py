"""Putting an area back as it was designed. `Step.change_area` keeps the design when play first disturbs it."""

from msgspec.structs import replace

from . import seating
from .campaign import fold
from .experience import withdraw_bounty
from .lists import unseat
from .records import Area, Individual, Stock
from .step import Step
from .timers import end_on


def _residents(step: Step, area: Area) -> list[Individual]:
    """The named individuals of its design, each as he was before the party met him if that is known."""
    kept = {fold(who.name): who for who in area.designed_individuals}
    named = (step.campaign.individuals.get(entry) for entry in (area.designed or area).individuals)
    return [kept.get(fold(who.name)) or _unharmed(step, who) for who in named if who and not who.player]


def keep_design(step: Step) -> None:
    """Note how those who live in the current area are, before play changes them."""
    step.change_area(step.campaign.area, designed_individuals=tuple(_residents(step, step.campaign.area)))


def reset(step: Step, area: Area) -> None:
    """The party keeps what it carried off, and whoever has joined it."""
    campaign, design = step.campaign, area.designed or area
    if any(group.fighting and campaign.area_of(group).name == area.name for group in campaign.groups):
        step.require(False, f"A fight is on in {area.name}")
    in_party = {fold(seat.name) for group in campaign.groups for seat in group.seats if seat.side == "players"}
    designed = {fold(entry) for entry in design.individuals}
    strays = []
    for entry in area.individuals:
        who = step.campaign.individuals.get(entry)
        if who and fold(entry) not in designed:
            if who.copy_of and fold(entry) not in in_party:
                seating.forget(step, who.name)
            elif who.player:
                strays.append(entry)
    for who in _residents(step, area):
        if fold(who.name) not in in_party:
            _bring_back(step, who)
    stock = {field: getattr(design, field) for field in Stock.__struct_fields__}
    stock["individuals"] += tuple(strays)
    step.put(replace(area, **stock, designed=None, designed_individuals=(), visited=False, weather_now=""))
    _reset_far_sides(step, area)
    step.tell("reset", area=area.name)


def _unharmed(step: Step, who: Individual) -> Individual:
    """Wounds that no tally accounts for are part of his design."""
    fought = any(fold(tally.name) == fold(who.name) for tally in step.table.tallies)
    return replace(who, wounds=0, spell_points_spent=0, paid_for=False) if fought else who


def _bring_back(step: Step, who: Individual) -> None:
    end_on(step, who.name, lambda _: True, quietly=True)
    unseat(step, who.name)
    withdraw_bounty(step, who.name)
    seating.move_out(step, who.name)
    step.put(who)


def _reset_far_sides(step: Step, area: Area) -> None:
    """Its doors are its own, even those that are written on a neighbour."""
    for neighbour in step.campaign.areas:
        if neighbour.designed and neighbour.name != area.name:
            designs = {e.direction: e for e in neighbour.designed.exits if fold(e.to) == fold(area.name)}
            step.change_area(neighbour, exits=tuple(designs.get(e.direction, e) for e in neighbour.exits))
