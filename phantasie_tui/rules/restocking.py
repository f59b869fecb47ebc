"""Putting an area and its inhabitants back as they were designed."""

from . import design, events, seating
from .campaign import Campaign
from .changes import replace
from .experience import withdraw_bounty
from .grid.laying import end_what_lies_on
from .lists import unseat
from .records import Area, Individual, Station
from .remains import is_disposable
from .shelf import fold
from .step import Step
from .timers import end_on


def reset(step: Step, area: Area) -> None:
    """Undo what play did in an area. The party keeps what it carried off, and whoever has joined it."""
    campaign = step.campaign
    designed = design.design_of(campaign, area)
    in_party = {fold(seat.name) for group in campaign.groups for seat in group.seats if seat.side == "players"}
    inhabitants = [who for who in _named(campaign, designed) if not who.player and fold(who.name) not in in_party]
    listed = set(map(fold, designed.individuals))
    visitors = [who for who in _named(campaign, area) if fold(who.name) not in listed]
    leaving = [who for who in visitors if who.copy_of and fold(who.name) not in in_party]
    _require_peace(step, area, [*inhabitants, *leaving])
    for who in inhabitants:
        _take_off_the_table(step, who.name)
        as_designed = design.design_of(campaign, who)
        design.keep(step, as_designed, as_designed)
    for who in leaving:
        if is_disposable(campaign, who):
            seating.forget(step, who.name)
        else:
            _take_off_the_table(step, who.name)
    designed = replace(designed, designed_individuals=(step.campaign.areas.get(area.name) or area).designed_individuals)
    players = (who.name for who in visitors if who.player)
    design.keep(step, designed, replace(designed, individuals=(*designed.individuals, *players)))
    _reset_far_sides(step, area)
    end_what_lies_on(step, area)
    stocked = {item.name for item in designed.items}
    step.tell(events.AreaReset(area.name, [item for item in area.items if item.name not in stocked]))


def copy_of_area(campaign: Campaign, model: Area, name: str) -> Area:
    """Return an area with the design of another, but inhabitants of its own, and none of its exits."""
    designed = design.design_of(campaign, model)
    entries, stations = [], list(designed.stations)
    for entry in designed.individuals:
        who = campaign.individuals.get(entry)
        if who is None:
            entries.append(entry)
        elif not who.player:
            entries.append(f"{entry} x1")
            if who.at:
                stations.append(Station(who.copy_of or who.name, who.at))
    copy = replace(designed, name=name, individuals=tuple(entries), stations=tuple(stations), exits=())
    return replace(copy, visited=False, seen="", designed_individuals=())


def _named(campaign: Campaign, area: Area) -> list[Individual]:
    return [who for entry in area.individuals if (who := campaign.individuals.get(entry))]


def _require_peace(step: Step, area: Area, affected: list[Individual]) -> None:
    names = {fold(who.name) for who in affected}
    for group in step.campaign.groups:
        where = step.campaign.area_of(group).name
        if group.fighting and where == area.name:
            step.require(False, f"A fight is on in {where}")
        elif group.fighting and (name := next((s.name for s in group.seats if fold(s.name) in names), None)):
            step.require(False, f"{name}, of {area.name}, is in a fight in {where}")


def _take_off_the_table(step: Step, name: str) -> None:
    end_on(step, name, lambda _: True, quietly=True)
    unseat(step, name)
    withdraw_bounty(step, name)
    seating.move_out(step, name)


def _reset_far_sides(step: Step, area: Area) -> None:
    """Reset the exits that lead into an area. Its doors are its own, even those that are written on a neighbour."""
    step.campaign.areas.require_whole(mentioning=area.name)
    for neighbour in step.campaign.areas:
        if any(fold(exit.to) == fold(area.name) for exit in neighbour.exits):
            designed = design.design_of(step.start, step.start.areas.get(neighbour.name) or neighbour).exits
            origins = design.origins_in_design(designed, neighbour.exits)
            exits = (
                designed[origins[n]] if n in origins and fold(exit.to) == fold(area.name) else exit
                for n, exit in enumerate(neighbour.exits)
            )
            step.change_area(neighbour, exits=tuple(exits))
