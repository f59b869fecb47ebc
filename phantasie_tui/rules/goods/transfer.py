"""Things and money changing hands."""

from collections.abc import Collection, Mapping, Sequence
from decimal import ROUND_DOWN, Decimal
from functools import partial
from math import ceil
from typing import NamedTuple

from .. import events
from ..bookkeeping.equipment import STAYS_ON, strip
from ..bookkeeping.places import (
    Place,
    add_money,
    carrying,
    floor,
    pieces_of,
    put_all_in,
    put_in,
    require_no_curse,
    stacked,
    stays_on,
    store,
    take_out,
)
from ..bookkeeping.purse import coin_worth, in_coins, take_money, wealth
from ..bookkeeping.shown_floor import is_known_to_players, show
from ..figures.bodies import AMMUNITION_OF_TYPE, MISSILE_TYPES, is_alive, weight_of
from ..grid.floor import cell_of_thing, falls_at, is_out_of_reach
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.grid_picture import cell_name, cell_named
from ..model.quantities import plain_number
from ..model.records import ZERO, Individual, Item
from ..model.refusal import Refusal
from ..model.shelf import fold
from ..step import Step

SMALLEST_SHARE = Decimal("0.01")


def _require_access(step: Step, source: Place, to: Place) -> None:
    if source == to:
        raise Refusal(f"That is with {to.holder(step.campaign).name} already: name another place")
    if not (source.path or to.path):
        return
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


def _require_room(step: Step, source: Place, to: Place, items: Sequence[Item], money: Decimal = ZERO) -> None:
    """Require room in each container that the things enter. One that they are in already gets no fuller."""
    for depth in range(len(to.path), 0, -1):
        box = to.at_depth(depth).holder(step.campaign)
        if isinstance(box, Item) and box.capacity is not None and source.at_depth(depth) != to.at_depth(depth):
            added = weight_of(items, money, step.rules)
            room = max(ZERO, box.capacity - weight_of(box.contents, box.money, step.rules))
            most, free, pounds = map(plain_number, (box.capacity, room, added))
            step.require(added <= room, f"{box.name} holds {most} lb and has room for {free}, but that is {pounds} lb")


def _tell(step: Step, how: events.HowMoved, source: Place, to: Place, items: Sequence[Item], money: Decimal) -> None:
    step.tell(events.Moved(how, _keeper(step.campaign, source), _keeper(step.campaign, to), items, money))
    for place, other in (source, to), (to, source):
        if place.is_area and place.path and is_known_to_players(step.campaign, other):
            show(step, place)  # the players have had a hand in that container


def _keeper(campaign: Campaign, place: Place) -> events.Keeper:
    name = place.holder(campaign).name
    return events.Keeper(name, place.label(campaign) if place.path else name)


class _Load(NamedTuple):
    """Whole lines and money that are on their way out of a place."""

    source: Place
    lines: Collection[int]
    items: list[Item]
    money: Decimal


def _deliver(step: Step, loads: Sequence[_Load], to: Place, at: str = "", shown: bool = False) -> None:
    """Move loads from different places. The taker is served first, since taking a line out renumbers containers."""
    items, money = [item for load in loads for item in load.items], sum([load.money for load in loads], ZERO)
    put_all_in(step, to, items, money, at, shown)
    givers = []
    for source, lines, _, money in loads:
        holder = source.holder(step.campaign)
        left = tuple([item for line, item in enumerate(source.items(step.campaign)) if line not in lines])
        if isinstance(holder, Individual):
            givers.append(carrying(step.campaign, holder, left, holder.money - money))
        else:
            store(step, source, left, holder.money - money)
    step.change_to(givers)


def move(step: Step, source: Place, line: int, count: int, to: Place) -> None:
    _require_access(step, source, to)
    inside = source.inside(line)
    if to.at_depth(len(inside.path)) == inside:
        raise Refusal("A container cannot go inside itself")
    if not source.path:
        _require_at_hand(step, inside, to)
    require_no_curse(step, source, source.items(step.campaign)[line])
    item = pieces_of(step.campaign, source, line, count)
    if source.is_area and to.is_area:  # nobody has handled the container
        item = replace(item, hidden=source.items(step.campaign)[line].hidden)
    _require_room(step, source, to, [item])
    _tell(step, "moved", source, to, [item], ZERO)
    strip(step, source, [source.items(step.campaign)[line]], to)
    at, shown = falls_at(step.campaign, source, to), is_known_to_players(step.campaign, source)
    put_in(step, to, item, at, shown)  # first, since taking a line out renumbers the containers after it
    take_out(step, source, line, count)


def _is_a_coin_at_hand(campaign: Campaign, taker: Place, item: Item) -> bool:
    return bool(coin_worth(item, campaign.rules)) and not is_out_of_reach(campaign, taker.owner, cell_named(item.at))


def _purse(step: Step, source: Place, to: Place) -> _Load:
    _require_access(step, source, to)
    campaign = step.campaign
    coins = {line: item for line, item in enumerate(source.items(campaign)) if _is_a_coin_at_hand(campaign, to, item)}
    purse = _Load(source, coins, list(coins.values()), source.money(campaign))
    if not (purse.money or in_coins(purse.items, step.rules)):
        raise Refusal(f"{source.holder(campaign).name} has no {step.rules.money_name}")
    return purse


def take_purses(step: Step, sources: Sequence[Place], taker: str) -> None:
    """Give someone the whole purse of each of these places, none of which lies in another."""
    to = Place(taker)
    purses = [_purse(step, source, to) for source in dict.fromkeys(sources)]
    for purse in purses:
        _tell(step, "moved", purse.source, to, purse.items, purse.money)
    _deliver(step, purses, to)


def move_money(step: Step, source: Place, amount: Decimal | None, to: Place) -> None:
    """Move an amount, making change from coins. The whole purse, which no amount means too, goes as it is."""
    campaign, rules, purse = step.campaign, step.rules, _purse(step, source, to)
    name, has = source.holder(campaign).name, purse.money + in_coins(purse.items, rules)
    if amount is None or amount == has:
        _require_room(step, source, to, purse.items, purse.money)
        _tell(step, "moved", source, to, purse.items, purse.money)
        _deliver(step, [purse], to, falls_at(campaign, source, to), is_known_to_players(campaign, source))
    elif 0 < amount <= has:
        _require_room(step, source, to, [], amount)
        _tell(step, "moved", source, to, [], amount)
        add_money(step, to, amount, is_known_to_players(campaign, source))
        if source.is_area and is_known_to_players(campaign, to):  # the players take what they know of first
            store(
                step, source, source.items(step.campaign), money_shown=max(ZERO, source.money_shown(campaign) - amount)
            )
        take_money(step, source, amount, partial(_is_a_coin_at_hand, campaign, to))
    else:
        raise Refusal(f"{name} has {plain_number(has)} {rules.money_name}, so {plain_number(amount)} cannot be moved")


def without_the_cursed(step: Step, place: Place, lines: Sequence[int]) -> list[int]:
    """Return the lines of a lot that can come off, and tell of the rest. With `anyway`, all can."""
    held = place.items(step.campaign)
    stuck = [line for line in lines if not step.anyway and stays_on(step.campaign, place, held[line])]
    for line in stuck:
        step.tell(events.Reminded(held[line].name, STAYS_ON))
    return [line for line in lines if line not in stuck]


def move_everything(
    step: Step,
    source: Place,
    to: Place,
    how: events.HowMoved = "moved",
    only: Sequence[int] | None = None,
    with_money: bool = True,
) -> bool:
    """Move all the items, or `only` those lines, and the money.

    Returns whether there was anything to move. A container that is being filled stays where it is, and so does
    what is hidden, unless its owner leaves it behind.
    """
    if load := _pick_up(step, source, to, how, only, with_money):
        at = falls_at(step.campaign, source, to) if how == "moved" else ""
        _deliver(step, [load], to, at, is_known_to_players(step.campaign, source))
    return bool(load)


def loot(step: Step, lots: Mapping[Place, Sequence[int] | None], looter: str, with_money: bool) -> bool:
    """Like `move_everything`, from several places at once. Each has the lines that are wanted, or None for all."""
    picked = (_pick_up(step, source, Place(looter), "looted", only, with_money) for source, only in lots.items())
    loads = [load for load in picked if load]
    _deliver(step, loads, Place(looter))
    return bool(loads)


def _pick_up(
    step: Step, source: Place, to: Place, how: events.HowMoved, only: Sequence[int] | None, with_money: bool
) -> _Load | None:
    _require_access(step, source, to)
    depth = len(source.path)
    filling = to.path[depth] if to.at_depth(depth) == source else None
    held = source.items(step.campaign)
    moving = {line for line, item in enumerate(held) if line != filling and (how == "left behind" or not item.hidden)}
    if only is not None:
        moving &= set(only)
    money = source.money(step.campaign) if with_money else ZERO
    if how != "left behind":
        free = without_the_cursed(step, source, sorted(moving))
        if free or money or how == "looted":
            moving = set(free)
        for line in sorted(moving):
            require_no_curse(step, source, held[line])
    items = [source.in_hand(step.campaign, held[line]) for line in sorted(moving)]
    if not items and not money:
        return None
    for line in () if source.path else sorted(moving):
        _require_at_hand(step, source.inside(line), to)
    _require_room(step, source, to, items, money)
    _tell(step, how, source, to, items, money)
    if how != "left behind":
        strip(step, source, items, to)
    return _Load(source, moving, items, money)


def gather(step: Step, name: str) -> bool:
    """Pick up the missiles on the floor. Each sort goes to a companion who uses it, else to the gatherer."""
    ground = floor(step.campaign)
    on_the_floor = ground.items(step.campaign)
    found: dict[str, list[Item]] = {}
    for item in on_the_floor:
        if item.type in MISSILE_TYPES and not item.hidden:
            found.setdefault(_user_of(step.campaign, item, name), []).append(item)
    store(step, ground, [item for item in on_the_floor if item.type not in MISSILE_TYPES or item.hidden])
    for taker, items in found.items():
        put_all_in(step, Place(taker), items)
        step.tell(events.Gathered(taker, list(stacked((), *items))))
    return bool(found)


def _user_of(campaign: Campaign, missile: Item, gatherer: str) -> str:
    seat = campaign.seat(gatherer)
    company = [each.name for each in campaign.seats.values() if seat and each.side == seat.side]
    for who in (campaign.individuals[name] for name in (gatherer, *company)):
        uses = (it.name == missile.name or AMMUNITION_OF_TYPE.get(it.type) == missile.type for it in who.inventory)
        if any(uses) and (fold(who.name) == fold(gatherer) or is_alive(campaign, who)):
            return who.name
    return gatherer


def share(step: Step, names: Sequence[str]) -> None:
    """Pool the sharers' purses and deal them out equally. The first gets what will not divide."""
    purses = [wealth(step.individual(name), step.rules) for name in names]
    total = sum(purses, ZERO)
    each = (total / len(names)).quantize(SMALLEST_SHARE, ROUND_DOWN)
    odd = total - each * len(names)
    shares = [each + odd, *[each] * (len(names) - 1)]
    if purses != shares:
        _deal_out(step, names, shares)
    step.tell(events.Shared(list(names), total, each, odd))


def _deal_out(step: Step, names: Sequence[str], shares: Sequence[Decimal]) -> None:
    """Coins stay coins as far as they go round, since loose money is heavy. The rest are changed."""
    rules = step.rules
    carried = (item for name in names for item in step.individual(name).inventory if coin_worth(item, rules))
    coins = sorted(stacked((), *carried), key=lambda coin: -coin_worth(coin, rules))
    left = [coin.count for coin in coins]
    for served, (name, due) in enumerate(zip(names, shares, strict=True)):
        items = [item for item in step.individual(name).inventory if not coin_worth(item, rules)]
        for sort, coin in enumerate(coins):
            worth = coin_worth(coin, rules)
            if count := min(ceil(left[sort] / (len(names) - served)), int(due // worth)):
                items.append(replace(coin, count=count))
                left[sort], due = left[sort] - count, due - count * worth
        store(step, Place(name), items, due)
