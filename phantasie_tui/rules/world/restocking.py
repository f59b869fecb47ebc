"""Putting an area and its inhabitants back as the referee wrote them."""

from .. import events
from ..bookkeeping import before_play
from ..bookkeeping.experience import withdraw_bounty
from ..bookkeeping.lists import unseat
from ..bookkeeping.timers import end_on
from ..bookkeeping.whereabouts import areas_listing, move_out
from ..figures.bodies import body_of
from ..goods import belongings, treasure
from ..goods.belongings import in_the_party
from ..goods.clearing_away import is_disposable
from ..grid.laying import end_what_lies_on
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.records import ZERO, Area, Individual, Station
from ..model.shelf import fold
from ..people import seating
from ..step import Step


def reset(step: Step, area: Area) -> None:
    """Undo what play did in an area.

    The party keeps what it carried off, and what it left stays. Whoever has moved away or moved in is not touched.
    """
    campaign = step.campaign
    written = before_play.as_written(campaign, area)
    own = _named(campaign, written)
    away = [who.name for who in own if _has_moved_away(campaign, who, area)]
    inhabitants = [who for who in own if who.name not in away and not in_the_party(campaign, who)]
    visitors = [who for who in _named(campaign, area) if who not in own]
    copies = [who for who in visitors if who.copy_of and not in_the_party(campaign, who)]
    _require_peace(step, area, [*inhabitants, *copies])
    for who in inhabitants:
        _take_off_the_table(step, who.name)
        _restore(step, who)
    lots = belongings.to_keep(campaign, area, written)
    for who in copies:
        if is_disposable(campaign, who):
            lots += [lot._replace(inside="") for lot in belongings.to_keep(campaign, who)]
            seating.forget(step, who.name)
            visitors.remove(who)
        else:
            _take_off_the_table(step, who.name)
    at_home = (entry for entry in written.individuals if fold(entry) not in map(fold, away))
    restocked = belongings.put_back(step, written, lots)
    before_play.keep(step, written, replace(restocked, individuals=(*at_home, *(who.name for who in visitors))))
    treasure.put_back(step, area)
    _reset_far_sides(step, area)
    end_what_lies_on(step, area)
    step.change_table(timers=tuple(t for t in step.table.timers if not (t.fills and fold(t.area) == fold(area.name))))
    there = {item.name for item in restocked.items}
    gone, kept = [item for item in area.items if item.name not in there], [item for lot in lots for item in lot.items]
    step.tell(events.AreaReset(area.name, gone, kept, sum((lot.money for lot in lots), ZERO), away))


def _restore(step: Step, who: Individual) -> None:
    written = before_play.as_written(step.start, who)
    before_play.keep(step, written, belongings.put_back(step, written, belongings.to_keep(step.campaign, who, written)))


def _has_moved_away(campaign: Campaign, who: Individual, home: Area) -> bool:
    """Return whether someone has a life elsewhere. One who only fled, or was killed on another field, has none."""
    places = [area.name for area in areas_listing(campaign, who.name)]
    if home.name in places:
        return False
    has_adventured = who.hired or who.experience > before_play.as_written(campaign, who).experience
    will_be_back = any(fold(who.name) in map(fold, group.fled) for group in campaign.groups)
    lives_elsewhere = bool(places) and body_of(campaign, who).alive
    return in_the_party(campaign, who) or has_adventured or will_be_back or lives_elsewhere


def copy_of_area(campaign: Campaign, model: Area, name: str) -> Area:
    """Return an area written like another, but with inhabitants of its own, and none of its exits."""
    written = before_play.as_written(campaign, model)
    entries, stations = [], list(written.stations)
    for entry in written.individuals:
        who = campaign.individuals.get(entry)
        if who is None:
            entries.append(entry)
        elif not who.player:
            entries.append(f"{entry} x1")
            if who.at:
                stations.append(Station(who.copy_of or who.name, who.at))
    copy = replace(written, name=name, individuals=tuple(entries), stations=tuple(stations), exits=())
    return replace(copy, visited=False, seen="")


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
    move_out(step, name)


def _reset_far_sides(step: Step, area: Area) -> None:
    """Reset the exits that lead into an area. Its doors are its own, even those that are written on a neighbour."""
    step.campaign.areas.require_whole(mentioning=area.name)
    for neighbour in step.campaign.areas:
        if any(fold(exit.to) == fold(area.name) for exit in neighbour.exits):
            written = before_play.as_written(step.start, step.start.areas.get(neighbour.name) or neighbour).exits
            origins = before_play.written_origins(written, neighbour.exits)
            exits = (
                written[origins[n]] if n in origins and fold(exit.to) == fold(area.name) else exit
                for n, exit in enumerate(neighbour.exits)
            )
            step.change_area(neighbour, exits=tuple(exits))
