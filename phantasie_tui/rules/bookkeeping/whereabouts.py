"""Where a named individual lives. One area at most lists him, so coming to one takes him from another."""

from .. import events
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.records import Area
from ..model.shelf import fold
from ..step import Step
from . import before_play


def areas_listing(campaign: Campaign, name: str) -> list[Area]:
    campaign.areas.require_whole(mentioning=name)
    return campaign.areas.naming(name, _entries)


def _entries(area: Area) -> tuple[str, ...]:
    return area.individuals


def move_out(step: Step, name: str) -> None:
    """Take an individual off every area's list. He no longer lives in any area."""
    for area in areas_listing(step.campaign, name):
        step.change_area(area, individuals=_without(area.individuals, name))


def write_out(step: Step, area: Area, name: str) -> None:
    """Take an individual off an area's list, both as it is and as written."""
    written = before_play.as_written(step.campaign, area)
    before_play.keep(step, *(replace(each, individuals=_without(each.individuals, name)) for each in (written, area)))


def house(step: Step, name: str, area_name: str) -> None:
    """Write an individual into an area, or with no name into none, and out of every other."""
    homes = (*areas_listing(step.campaign, name), *before_play.homes_of(step.campaign, name))
    for home in dict.fromkeys(each.name for each in homes if fold(each.name) != fold(area_name)):
        write_out(step, step.campaign.areas[home], name)
    if area_name:
        area = step.campaign.areas[area_name]
        both = before_play.as_written(step.campaign, area), area
        before_play.keep(step, *(replace(a, individuals=_only_once((*a.individuals, name), name)) for a in both))


def keep_each_in_one_place(step: Step) -> None:
    """Take whoever this step has listed in an area off every other list."""
    for old, new in step.campaign.areas.changes_since(step.start.areas):
        key = Area, fold(new.name if new else "")
        if new is None or key in step.renamed or (old and old.individuals == new.individuals):
            continue
        before = [fold(entry) for entry in old.individuals] if old else []
        after = [fold(entry) for entry in new.individuals]
        for entry in dict.fromkeys(new.individuals):
            is_new = after.count(fold(entry)) > before.count(fold(entry))
            if is_new and entry in step.start.individuals and entry in step.campaign.individuals:
                _come(step, step.campaign.areas[new.name], entry, old, is_play=key in step.unplayed)


def _come(step: Step, area: Area, name: str, old: Area | None, is_play: bool) -> None:
    others = [other for other in areas_listing(step.campaign, name) if other is not area]
    if len(others) == len(areas_listing(step.campaign, name)):  # another area of this step has taken this individual
        return
    once = _only_once(area.individuals, name)
    if is_play:
        step.change_area(area, individuals=once)
        for other in others:
            step.change_area(other, individuals=_without(other.individuals, name))
    elif old is None and others:  # an imported area has copies of its own, as a copied one does
        step.put(replace(area, individuals=tuple(f"{e} x1" if fold(e) == fold(name) else e for e in once)))
    elif not any(isinstance(event, events.AreaReset) for event in step.events):
        written = before_play.as_written(step.campaign, area)
        once_as_written = _only_once(written.individuals, name)
        if (once, once_as_written) != (area.individuals, written.individuals):
            before_play.keep(step, replace(written, individuals=once_as_written), replace(area, individuals=once))
        for home in dict.fromkeys(each.name for each in (*others, *before_play.homes_of(step.campaign, name))):
            if home != area.name:
                write_out(step, step.campaign.areas[home], name)
                step.tell(events.Rehoused(name, home))


def _without(entries: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(entry for entry in entries if fold(entry) != fold(name))


def _only_once(entries: tuple[str, ...], name: str) -> tuple[str, ...]:
    keys = [fold(entry) for entry in entries]
    return tuple(entry for n, entry in enumerate(entries) if keys[n] != fold(name) or n == keys.index(keys[n]))
