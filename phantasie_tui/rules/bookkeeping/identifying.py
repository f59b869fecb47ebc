"""Making magic items known to the players, and lifting their curses."""

from .. import events
from ..model.changes import replace
from ..model.records import Item
from ..model.unidentified import is_stuck, is_unidentified
from ..step import Step
from .looks import look_of
from .places import Place, stacked, store


def identify(step: Step, place: Place, line: int, restack: bool = True) -> None:
    """Identify a line, which then joins any like it unless its number is still needed."""
    items = list(place.items(step.campaign))
    known = _identified(step, place, items.pop(line))
    merged = stacked(items, known) if restack and not known.equipped else ()
    store(step, place, merged if merged and len(merged) == len(items) else [*items[:line], known, *items[line:]])


def identify_all(step: Step, place: Place) -> bool:
    """Identify all that lies open in a place. Returns whether there was anything."""
    usual, told = place.usual_identity(step.campaign), len(step.events)

    def known(items: tuple[Item, ...]) -> tuple[Item, ...]:
        lines, before = [], len(step.events)
        for item in items:
            if not item.hidden and is_unidentified(item, usual):
                item = _identified(step, place, item)
            lines.append(
                replace(item, contents=known(item.contents)) if item.lid == "open" and not item.hidden else item
            )
        if len(step.events) == before:
            return items
        joined: tuple[Item, ...] = ()
        for item in lines:
            joined = (*joined, item) if item.equipped else stacked(joined, item)
        return joined

    store(step, place, known(place.items(step.campaign)))
    return len(step.events) > told


def _identified(step: Step, place: Place, item: Item) -> Item:
    magic_item, owner = step.campaign.magic_items.get(item.magic_item), "" if place.is_area else place.owner
    is_cursed = bool(magic_item and magic_item.cursed and not item.curse_lifted)
    ours = place.usual_identity(step.campaign) == "identified"
    in_sight = not item.hidden and (ours or item.shown)
    step.tell(events.Identified(owner, look_of(step.campaign, item), item.magic_item, is_cursed, in_sight))
    return replace(item, identity="" if ours else "identified")


def lift_curses(step: Step, name: str) -> None:
    """Let the cursed things that someone has on come off, now and for good. They keep their enchantment."""
    items = step.individual(name).inventory
    if stuck := [item for item in items if is_stuck(step.campaign, item)]:
        store(step, Place(name), [replace(item, curse_lifted=True) if item in stuck else item for item in items])
        step.tell(events.CurseLifted(name, [item.name for item in stuck]))
