"""Changing a record outside play: an edit or a deletion, with all that follows from it."""

from .. import events
from ..bookkeeping import before_play, whereabouts
from ..bookkeeping.equipment import on_offer
from ..bookkeeping.places import wounds_carrying
from ..goods import belongings
from ..model.changes import replace
from ..model.records import Area, Category, Individual, Item, Record
from ..model.refusal import Refusal, some_of
from ..model.shelf import fold
from ..model.values import Value
from ..names.references import without_the_lost
from ..names.renaming import require_unused
from ..people import seating
from ..step import Step


def revise(step: Step, old: Record, new: Record, rewritten: Record | None = None) -> None:
    """Put an edited record in the place of the old one. `rewritten` is its written version, edited alike."""
    gone = _goods_gone(step, old, new) if isinstance(old, Category) and isinstance(new, Category) else []
    if isinstance(old, Individual) and isinstance(new, Individual) and new.inventory != old.inventory:
        new = replace(new, wounds=wounds_carrying(step.campaign, old, new.inventory))
        _tell_what_is_put_away(step, old, new)
    if isinstance(new, Area) and isinstance(rewritten, Area):  # noqa: SIM114 (each branch has its own type)
        before_play.keep(step, rewritten, new)
    elif isinstance(new, Individual) and isinstance(rewritten, Individual):
        before_play.keep(step, rewritten, new)
    else:
        step.put(new)
    _take_out(step, Item, gone)


def _tell_what_is_put_away(step: Step, old: Individual, new: Individual) -> None:
    for was, now in zip(old.inventory, new.inventory, strict=False):
        if was.equipped and now == replace(was, equipped=False):
            step.tell(events.Unequipped(new.name, was.name))


def delete(step: Step, record: Record) -> None:
    """Delete a record. If the referee overrules those who use it, they do without."""
    if isinstance(record, Area) and fold(record.name) in (fold(group.area) for group in step.campaign.groups):
        raise Refusal(f"The party is in {record.name}: enter another area first")
    gone = _goods_gone(step, record, replace(record, items=())) if isinstance(record, Category) else []
    require_unused(step, type(record), [record.name], but=record)
    if isinstance(record, Area):
        belongings.forget(step, record)
    if isinstance(record, Individual):
        for area in before_play.homes_of(step.campaign, record.name):
            whereabouts.write_out(step, area, record.name)
        seating.forget(step, record.name)
    else:
        step.campaign = step.campaign.without(record)
    _take_out(step, Item, gone)
    _take_out(step, type(record), [record.name])


def _goods_gone(step: Step, old: Category, new: Category) -> list[str]:
    """Return the goods that the store would no longer sell, which must be unused."""
    if len(old.items) == len(new.items):
        return []
    left = step.campaign.put(new)
    if gone := [good.name for good in old.items if not on_offer(left, good.name)]:
        require_unused(step, Item, gone, but=old)
    return gone


def _take_out(step: Step, kind: type[Value], names: list[str]) -> None:
    if names and step.anyway and (changed := list(without_the_lost(step.campaign, kind, names))):
        step.put(*changed)
        step.tell(events.TakenOut(some_of(names), some_of(record.name for record in changed)))
