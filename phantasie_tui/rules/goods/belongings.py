"""What is never thrown out with an area's leavings or with a plain copy: the party's things, and the referee's own.

The table counts what the party has `left` with each area and each individual who is no player's character. The count
follows the things from hand to hand. The referee's own things are known by words that no store or written record has.
What else a copy has `picked_up` is counted apart, since `reset` puts that back where it was written.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from math import ceil
from typing import NamedTuple, TypeVar

from ..bookkeeping.before_play import as_written
from ..bookkeeping.equipment import on_offer
from ..bookkeeping.places import Place, stacked
from ..bookkeeping.purse import worth_as_coin
from ..figures.bodies import body_of
from ..model.campaign import Campaign, remembered
from ..model.changes import replace
from ..model.records import ZERO, Area, Individual, Item
from ..model.shelf import fold
from ..model.table import Left
from ..step import Step

Holder = TypeVar("Holder", Area, Individual)
Amounts = defaultdict[tuple[str, str], Decimal]  # by the name of the container, if any, and of the thing
HEAP = "Goods of the Fallen"
MONEY = ""  # no item has this name


class Pile(NamedTuple):
    """Things that lie together."""

    inside: str  # the container's name, or nothing for those that lie loose
    items: list[Item]
    money: Decimal


def in_the_party(campaign: Campaign, who: Individual) -> bool:
    return who.player or fold(who.name) in _companions(campaign)


@remembered
def _companions(campaign: Campaign) -> set[str]:
    seated = [seat.name for group in campaign.groups for seat in group.seats if seat.side == "players"]
    return set(map(fold, (*seated, *campaign.table.absent)))


class Change(NamedTuple):
    """Someone, or an area, whose goods or money a step's play has changed."""

    was: Area | Individual
    now: Area | Individual
    is_ours: bool
    gone: list[Item]  # these two may leave out the lines that have stayed as they were
    come: list[Item]


def changes(step: Step) -> list[Change]:
    found = []
    for was in step.unplayed.values():
        now = step.campaign.shelves[type(was)].get(was.name)
        if not now:
            continue
        had, has = lines_of(was), lines_of(now)
        if was.money != now.money or had != has:
            is_ours = isinstance(was, Individual) and in_the_party(step.start, was)
            found.append(Change(was, now, is_ours, *_gone_and_come(had, has)))
    return found


def _gone_and_come(had: Sequence[Item], has: Sequence[Item]) -> tuple[list[Item], list[Item]]:
    if had == has:
        return [], []
    before, after = set(had), set(has)
    if len(before) < len(had) or len(after) < len(has):  # of two like lines, only one may have stayed
        return list(had), list(has)
    return [line for line in had if line not in after], [line for line in has if line not in before]


def follow(step: Step, changed: Sequence[Change]) -> None:
    """Count what this step's play has taken from the party and put elsewhere, and what has moved on from there."""
    others = [each for each in changed if not _is_a_player(each.now)]
    is_any_taker = any(map(_may_have_gained, others))  # or else it is of no account what the players have lost
    if not (is_any_taker or (others and step.table.left)):
        return
    loose: defaultdict[str, Decimal] = defaultdict(Decimal)
    counts = [
        (each, left_with(step.campaign, each.now))
        for each in (changed if is_any_taker else others)
        if each.is_ours or _may_have_gained(each) or counted_with(step.campaign, each.now)
    ]
    for each, left in counts:
        for key, lost in _lost(each) if each.is_ours or left else ():
            sort, worth = _sort_of(step, key[1])
            loose[sort] += worth * (lost if each.is_ours else min(lost, left[key]))
            left[key] = max(ZERO, left[key] - lost)
    for each, left in sorted(counts, key=lambda pair: pair[0].is_ours):
        if _is_a_player(each.now) or not (each.is_ours or left or loose):
            continue
        for key, gained in _gained(each) if is_any_taker else ():
            from_the_party = _drawn_from(step, loose, key[1], gained)
            left[key] += gained if each.is_ours else from_the_party
        _count(step, each.now, left)
    if is_any_taker or any(entry.picked_up for entry in step.table.left):
        _follow_picked_up(step, [each for each in changed if not each.is_ours])


def _follow_picked_up(step: Step, changed: Sequence[Change]) -> None:
    """Count what copies have taken that is not the party's. What one living copy had from the start does not count."""
    copies = [each for each in changed if isinstance(each.now, Individual) and each.now.copy_of]
    if not any(_may_have_gained(each) or counted_with(step.campaign, each.now, picked_up=True) for each in copies):
        return
    loose: defaultdict[str, Decimal] = defaultdict(Decimal)
    takers = []
    for each in changed:
        was, now = each.was, each.now
        had, has = left_with(step.start, was), left_with(step.campaign, now)
        picked_up = left_with(step.campaign, now, picked_up=True)
        is_a_copy = isinstance(now, Individual) and bool(now.copy_of)
        has_a_kit = is_a_copy and body_of(step.campaign, now.name).alive
        for key, amount in _lost(each):
            lost = amount - (had[key] - has[key])
            sort, worth = _sort_of(step, key[1])
            loose[sort] += worth * (min(lost, picked_up[key]) if has_a_kit else lost)
            picked_up[key] = max(ZERO, picked_up[key] - lost)
        if is_a_copy:
            gains = [(key, amount - (has[key] - had[key])) for key, amount in _gained(each)]
            takers.append((now, picked_up, gains))
    for who, picked_up, gains in takers:
        for key, gained in gains:
            picked_up[key] += _drawn_from(step, loose, key[1], gained)
        _count(step, who, picked_up, picked_up=True)


def _drawn_from(step: Step, loose: defaultdict[str, Decimal], name: str, gained: Decimal) -> Decimal:
    """Return how much of a gain is among the things that are changing hands, and take that off them."""
    sort, worth = _sort_of(step, name)
    drawn = min(gained, loose[sort] if name == MONEY else Decimal(ceil(loose[sort] / worth)))
    loose[sort] = max(ZERO, loose[sort] - worth * drawn)
    return drawn


def _is_a_player(holder: Area | Individual) -> bool:
    return isinstance(holder, Individual) and holder.player


def _may_have_gained(change: Change) -> bool:
    return bool(change.come) or change.now.money > change.was.money


def _lost(change: Change) -> list[tuple[tuple[str, str], Decimal]]:
    return _more_in(_amounts(change.gone, change.was.money), _amounts(change.come, change.now.money))


def _gained(change: Change) -> list[tuple[tuple[str, str], Decimal]]:
    return _more_in(_amounts(change.come, change.now.money), _amounts(change.gone, change.was.money))


def _more_in(one: Amounts, other: Amounts) -> list[tuple[tuple[str, str], Decimal]]:
    return [(key, more) for key, amount in one.items() if (more := amount - other.get(key, ZERO)) > 0]


def beyond(holder: Area | Individual, lines: Sequence[Item], money: Decimal) -> list[Left]:
    """Return the count of all that a holder has beyond these lines and this money."""
    own, now = _amounts(lines, money), _amounts(lines_of(holder), holder.money)
    return _entries(holder, {key: amount - own[key] for key, amount in now.items()})


def _sort_of(step: Step, name: str) -> tuple[str, int]:
    """Return what a thing counts as, and how many of that. Coins are money, since a step may change them."""
    worth = worth_as_coin(name, step.rules)
    return (MONEY, worth) if worth else (name, 1)


def to_keep(campaign: Campaign, holder: Holder, written: Holder | None = None) -> list[Pile]:
    """Return what would be lost if the holder were thrown away, or put back to its `written` version."""
    return _piles_counted(campaign, holder, left_with(campaign, holder), written)


def not_his_own(campaign: Campaign, who: Individual) -> list[Pile]:
    """Return what is to be kept of a copy's things, with what he has picked up."""
    counted = left_with(campaign, who)
    for key, amount in left_with(campaign, who, picked_up=True).items():
        counted[key] += amount
    return _piles_counted(campaign, who, counted, None)


def _piles_counted(campaign: Campaign, holder: Holder, left: Amounts, written: Holder | None) -> list[Pile]:
    written_piles = list(_piles(lines_of(written), written.money)) if written else []
    piles = []

    def look_in(inside: str, lines: Sequence[Item], money: Decimal) -> None:
        written_here = [pile for pile in written_piles if pile.inside == inside]
        cash = ZERO if any(pile.money == money for pile in written_here) else min(money, left[inside, MONEY])
        left[inside, MONEY] -= cash
        kept: list[Item] = []
        for line in reversed(lines):  # the party's things are the latest lines
            if any(line in pile.items for pile in written_here):
                continue
            count = (
                line.count if _is_written(campaign, line, written) else min(line.count, int(left[inside, line.name]))
            )
            if count:
                kept.insert(0, replace(line, count=count, equipped=False))
                for key, amount in _amounts(kept[:1], ZERO, inside).items():
                    left[key] = max(ZERO, left[key] - amount)
            else:
                look_in(line.name, line.contents, line.money)
        if kept or cash:
            piles.append(Pile(inside, kept, cash))

    look_in("", lines_of(holder), holder.money)
    return piles[::-1]


def put_back(step: Step, written: Holder, piles: Sequence[Pile]) -> Holder:
    """Return a written version with these things where they lay, or loose if their container is gone."""
    lines, money = lines_of(written), written.money
    for pile in piles:
        if pile.inside and (filled := _filled(lines, pile)):
            lines = filled
        else:
            lines, money = stacked(lines, *pile.items), money + pile.money
    before, after = _amounts(lines_of(written), written.money), _amounts(lines, money)
    _count(step, written, defaultdict(Decimal, {key: amount - before[key] for key, amount in after.items()}))
    if isinstance(written, Area):
        return replace(written, items=lines, money=money, money_shown=money - written.money)
    return replace(written, inventory=lines, money=money)


def note_left(step: Step, place: Place, piles: Sequence[Pile]) -> None:
    """Count things that have come to a place from someone who is about to be forgotten."""
    holder = place.at_depth(0).holder(step.campaign)
    assert not isinstance(holder, Item)
    left, inside = left_with(step.campaign, holder), place.holder(step.campaign).name if place.path else ""
    for pile in piles:
        for key, amount in _amounts(pile.items, pile.money, pile.inside or inside).items():
            left[key] += amount
    _count(step, holder, left)


def forget(step: Step, holder: Area | Individual) -> None:
    for picked_up in False, True:
        _count(step, holder, defaultdict(Decimal), picked_up)


def lines_of(holder: Area | Individual) -> tuple[Item, ...]:
    return holder.items if isinstance(holder, Area) else holder.inventory


def _piles(lines: Sequence[Item], money: Decimal, inside: str = "") -> Iterator[Pile]:
    yield Pile(inside, list(lines), money)
    for line in lines:
        if line.contents or line.money:
            yield from _piles(line.contents, line.money, line.name)


def _amounts(lines: Sequence[Item], money: Decimal, inside: str = "") -> Amounts:
    found: Amounts = defaultdict(Decimal)
    found[inside, MONEY] += money
    for line in lines:
        found[inside, line.name] += line.count
        if line.contents or line.money:
            for key, amount in _amounts(line.contents, line.money, line.name).items():
                found[key] += amount * line.count
    return found


def _filled(lines: tuple[Item, ...], pile: Pile) -> tuple[Item, ...]:
    """Return the lines with a pile in its container, or nothing if that is not among them."""
    for n, line in enumerate(lines):
        if line.count > 1:  # each piece of a stack would get the pile
            continue
        if line.name == pile.inside:
            line = replace(line, contents=stacked(line.contents, *pile.items), money=line.money + pile.money)
        elif contents := _filled(line.contents, pile):
            line = replace(line, contents=contents)
        else:
            continue
        return (*lines[:n], line, *lines[n + 1 :])
    return ()


@lru_cache(maxsize=16)
def _by_holder(left: tuple[Left, ...]) -> dict[tuple[str, str, bool], list[Left]]:
    found: dict[tuple[str, str, bool], list[Left]] = {}
    for entry in left:
        found.setdefault((fold(entry.area), fold(entry.who), entry.picked_up), []).append(entry)
    return found


def counted_with(campaign: Campaign, holder: Area | Individual, picked_up: bool = False) -> list[Left]:
    if not campaign.table.left:
        return []
    area, who = (fold(holder.name), "") if isinstance(holder, Area) else ("", fold(holder.name))
    return _by_holder(campaign.table.left).get((area, who, picked_up), [])


def left_with(campaign: Campaign, holder: Area | Individual, picked_up: bool = False) -> Amounts:
    found: Amounts = defaultdict(Decimal)
    for entry in counted_with(campaign, holder, picked_up):
        found[entry.inside, entry.item] += entry.amount
    return found


def _entries(holder: Area | Individual, left: Mapping[tuple[str, str], Decimal], picked_up: bool = False) -> list[Left]:
    area, who = (holder.name, "") if isinstance(holder, Area) else ("", holder.name)
    return [Left(area, who, inside, item, amount, picked_up) for (inside, item), amount in left.items() if amount > 0]


def _count(step: Step, holder: Area | Individual, left: Amounts, picked_up: bool = False) -> None:
    his = _entries(holder, left, picked_up)
    had = counted_with(step.campaign, holder, picked_up)
    if len(his) != len(had) or set(his) != set(had):
        others = (entry for entry in step.table.left if entry not in had)
        step.change_table(left=(*others, *his))


def _words(item: Item) -> tuple[object, ...]:
    return item.name, item.description, *((trap.name, trap.description) for trap in item.traps)


def _words_of(holder: Area | Individual) -> set[tuple[object, ...]]:
    return {_words(item) for pile in _piles(lines_of(holder), ZERO) for item in pile.items}


def _is_written(campaign: Campaign, item: Item, written: Area | Individual | None) -> bool:
    """Return whether the item may be the only one to bear its name or its description."""
    good = on_offer(campaign.unguarded(), item.name) or Item(HEAP)
    if _words(item) == _words(good) or (written and _words(item) in _words_of(written)):
        return False
    return _words(item) not in _words_as_written(campaign)


@remembered
def _words_as_written(campaign: Campaign) -> set[tuple[object, ...]]:
    whole = campaign.unguarded()
    areas = (as_written(whole, area) for area in whole.areas)
    people = (as_written(whole, who) for who in whole.individuals if not who.copy_of and not who.player)
    return {words for holders in (areas, people) for written in holders for words in _words_of(written)}
