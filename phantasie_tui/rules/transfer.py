"""Things and money changing hands."""

from collections.abc import Sequence
from decimal import ROUND_DOWN, Decimal

from . import events
from .campaign import Campaign
from .grid.lying import cell_of_thing, falls_at, is_out_of_reach
from .individuals import AMMUNITION_OF_TYPE, MISSILE_TYPES, body_of
from .lists import living
from .pictures import cell_name
from .places import Place, add_money, floor, pieces_of, put_all_in, put_in, stacked, store, take_out
from .quantities import plain_number
from .records import ZERO, Item
from .refusal import Refusal
from .step import Step

SMALLEST_SHARE = Decimal("0.01")


def _require_access(step: Step, source: Place, to: Place) -> None:
    if source == to:
        raise Refusal(f"That is with {to.holder(step.campaign).name} already: name another place")
    for place in source, to:
        holder = place.holder(step.campaign)
        if isinstance(holder, Item):
            step.require(holder.lid == "open", f"{holder.name} is {holder.lid}: open it first")
    _require_at_hand(step, source, to)
    _require_at_hand(step, to, source)


def _require_at_hand(step: Step, thing: Place, other: Place) -> None:
    """Require that whoever takes or fills something on the floor of a grid can reach it."""
    cell = None if other.is_area else cell_of_thing(step.campaign, thing)
    if cell and is_out_of_reach(step.campaign, other.owner, cell):
        name = thing.at_depth(1).holder(step.campaign).name
        step.require(False, f"{name} is at {cell_name(cell)}, out of {other.owner}'s reach: walk there first")


def _tell(step: Step, how: events.HowMoved, source: Place, to: Place, items: Sequence[Item], money: Decimal) -> None:
    giver, taker = (events.Keeper(each.holder(step.campaign).name, each.label(step.campaign)) for each in (source, to))
    step.tell(events.Moved(how, giver, taker, items, money))


def move(step: Step, source: Place, line: int, count: int, to: Place) -> None:
    _require_access(step, source, to)
    inside = source.inside(line)
    if to.at_depth(len(inside.path)) == inside:
        raise Refusal("A container cannot go inside itself")
    if not source.path:
        _require_at_hand(step, inside, to)
    item = pieces_of(step.campaign, source, line, count)
    _tell(step, "moved", source, to, [item], ZERO)
    at = falls_at(step.campaign, source, to)
    put_in(step, to, item, at)  # first, since taking a line out renumbers the containers after it
    take_out(step, source, line, count)


def move_money(step: Step, source: Place, amount: Decimal, to: Place) -> None:
    _require_access(step, source, to)
    has = source.money(step.campaign)
    name, money = source.holder(step.campaign).name, step.rules.money_name
    if not has:
        raise Refusal(f"{name} has no {money}")
    if not 0 < amount <= has:
        raise Refusal(f"{name} has {plain_number(has)} {money}, so {plain_number(amount)} cannot be moved")
    _tell(step, "moved", source, to, [], amount)
    add_money(step, to, amount)
    add_money(step, source, -amount)


def move_everything(step: Step, source: Place, to: Place, how: events.HowMoved = "moved") -> bool:
    """Move all the items and money.

    Returns whether there was anything to move. A container that is being filled stays where it is.
    """
    _require_access(step, source, to)
    depth = len(source.path)
    filling = to.path[depth] if to.at_depth(depth) == source else None
    items = [item for line, item in enumerate(source.items(step.campaign)) if line != filling]
    money = source.money(step.campaign)
    if not items and not money:
        return False
    for line in () if source.path else range(len(source.items(step.campaign))):
        _require_at_hand(step, source.inside(line), to)
    _tell(step, how, source, to, items, money)
    held = len(source.items(step.campaign))
    put_all_in(step, to, items, money, falls_at(step.campaign, source, to) if how == "moved" else "")
    left = [item for line, item in enumerate(source.items(step.campaign)) if line == filling or line >= held]
    store(step, source, left, ZERO)
    return True


def gather(step: Step, name: str) -> bool:
    """Pick up the missiles on the floor. Each sort goes to a companion who uses it, else to the gatherer."""
    ground = floor(step.campaign)
    lying = ground.items(step.campaign)
    found: dict[str, list[Item]] = {}
    for item in lying:
        if item.type in MISSILE_TYPES:
            found.setdefault(_user_of(step.campaign, item, name), []).append(item)
    store(step, ground, [item for item in lying if item.type not in MISSILE_TYPES])
    for taker, items in found.items():
        put_all_in(step, Place(taker), items)
        step.tell(events.Gathered(taker, list(stacked((), *items))))
    return bool(found)


def _user_of(campaign: Campaign, missile: Item, gatherer: str) -> str:
    seat = campaign.seat(gatherer)
    for body in body_of(campaign, gatherer), *(living(campaign, seat.side) if seat else ()):
        for item in body.individual.inventory:
            if item.name == missile.name or AMMUNITION_OF_TYPE.get(item.type) == missile.type:
                return body.name
    return gatherer


def share(step: Step, names: Sequence[str]) -> None:
    """Pool their loose money and deal it out equally. The first gets what will not divide."""
    total = sum((step.individual(name).money for name in names), ZERO)
    each = (total / len(names)).quantize(SMALLEST_SHARE, ROUND_DOWN)
    odd = total - each * len(names)
    for name in names:
        step.change(name, money=each + (odd if name == names[0] else 0))
    step.tell(events.Shared(list(names), total, each, odd))
