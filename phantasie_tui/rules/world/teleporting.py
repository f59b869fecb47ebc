"""A spell that takes its targets where the caster says: to a cell, or to a place that the party knows."""

from .. import events
from ..areas.doors_and_traps import Spot
from ..bookkeeping.experience import offer_bounty
from ..bookkeeping.lists import home_side, seat_of
from ..bookkeeping.places import floor
from ..bookkeeping.whereabouts import move_out
from ..fight import vanishing
from ..grid.aiming import problem_at
from ..grid.board import required_board
from ..model.campaign import Campaign
from ..model.grid_picture import Cell, cell_name
from ..model.records import Area, Spell
from ..model.refusal import Refusal
from ..model.roads import grid_here, road_here
from ..model.spell_kinds import is_hostile
from ..people import seating
from ..people.carrying import with_those_carried
from ..step import Step
from . import travel


def known_places(campaign: Campaign) -> list[Area]:
    """Return the other places that the group here has visited."""
    unknown = {each.area for each in campaign.table.here.missed if each.visit} | {campaign.area.name}
    return [area for area in campaign.areas.sorted() if area.visited and area.name not in unknown]


def problem_with_landing(campaign: Campaign, caster: str, spell: Spell, cell: Cell) -> str:
    """Return why the spell does not reach a cell, or "". One where nobody could stand is refused."""
    if cell not in required_board(campaign).terrain.walkable:
        raise Refusal(f"{cell_name(cell)} is no place to stand: choose open ground")
    return problem_at(campaign, caster, spell, cell)


def require_possible(step: Step, caster: str, spell: Spell, to: Cell | Area | None) -> None:
    campaign = step.campaign
    if isinstance(to, Area):
        if to.name == campaign.area.name and not road_here(campaign):
            raise Refusal(f"{caster} is in {to.name} already: name another place")
        is_known = to in known_places(campaign) or to.name == campaign.area.name
        step.require(is_known or home_side(campaign, caster) == "enemies", f"{caster} has never been to {to.name}")
    elif to:
        problem = problem_with_landing(campaign, caster, spell, to)
        step.require(not problem, problem)
    elif spell.moves == "place":
        may_flee = campaign.table.here.fighting and (is_hostile(spell) or home_side(campaign, caster) == "enemies")
        if not may_flee:
            raise Refusal(f'Say where {spell.name} leads: add "to" and a place that the party has visited')
    elif not (grid_here(campaign) or campaign.table.here.fighting):
        raise Refusal(f"{spell.name} moves across a grid or out of a fight, and here there is neither")


def send(step: Step, to: Cell | Area) -> None:
    """Move those of whom the spell has just taken hold."""
    names = list(vanishing.take_hold(step))
    if not isinstance(to, Area):
        for name in names:
            vanishing.land_at(step, name, to)
        return
    if names:
        step.tell(events.Teleported(names, to.name))
    if any(seat_of(step.campaign, name).side == "players" for name in names):
        travel.arrive(step, to, with_those_carried(step.campaign, names))
        travel.risk_spot(step, Spot(floor(step.campaign)), "hurried", names)  # nobody chooses where he lands
        return
    for name in names:  # the referee's table stays with the party
        if step.table.here.fighting:
            offer_bounty(step, name)
        seating.leave(step, name)
        move_out(step, name)
        step.change_area(to, individuals=(*step.campaign.areas[to.name].individuals, name))
