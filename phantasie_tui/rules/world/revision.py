"""Changing a record outside play: an edit or a deletion, with all that follows from it."""

from .. import events
from ..bookkeeping import before_play, whereabouts
from ..bookkeeping.equipment import on_offer
from ..bookkeeping.places import wounds_carrying
from ..goods import belongings
from ..model.changes import replace
from ..model.records import Area, Category, Individual, Item, Record
from ..names.renaming import require_unused
from ..people import seating
from ..step import Step


def revise(step: Step, old: Record, new: Record, rewritten: Record | None = None) -> None:
    """Put an edited record in the place of the old one. `rewritten` is its written version, edited alike."""
    if isinstance(old, Category) and isinstance(new, Category) and len(old.items) != len(new.items):
        _require_goods_unused(step, old, new)
    if isinstance(old, Individual) and isinstance(new, Individual) and new.inventory != old.inventory:
        new = replace(new, wounds=wounds_carrying(step.campaign, old, new.inventory))
        _tell_what_is_put_away(step, old, new)
    if isinstance(new, Area) and isinstance(rewritten, Area):  # noqa: SIM114 (each branch has its own type)
        before_play.keep(step, rewritten, new)
    elif isinstance(new, Individual) and isinstance(rewritten, Individual):
        before_play.keep(step, rewritten, new)
    else:
        step.put(new)


def _tell_what_is_put_away(step: Step, old: Individual, new: Individual) -> None:
    for was, now in zip(old.inventory, new.inventory, strict=False):
        if was.equipped and now == replace(was, equipped=False):
            step.tell(events.Unequipped(new.name, was.name))


def delete(step: Step, record: Record) -> None:
    if isinstance(record, Category):
        _require_goods_unused(step, record, replace(record, items=()))
    require_unused(step, type(record), [record.name], but=record)
    if isinstance(record, Area):
        belongings.forget(step, record)
    if not isinstance(record, Individual):
        step.campaign = step.campaign.without(record)
        return
    for area in before_play.homes_of(step.campaign, record.name):
        whereabouts.write_out(step, area, record.name)
    seating.forget(step, record.name)


def _require_goods_unused(step: Step, old: Category, new: Category) -> None:
    left = step.campaign.put(new)
    if gone := [good.name for good in old.items if not on_offer(left, good.name)]:
        require_unused(step, Item, gone, but=old)
