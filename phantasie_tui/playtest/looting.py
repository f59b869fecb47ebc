"""What the party does in a quiet place: searching it, trying its locks, and taking what is worth its weight."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from ..rules.areas.doors_and_traps import Spot
from ..rules.areas.surroundings import burning_time
from ..rules.bookkeeping.lists import seated
from ..rules.bookkeeping.places import Place, floor
from ..rules.bookkeeping.purse import coin_worth, purse_in
from ..rules.figures.bodies import MISSILE_TYPES, Body, body_of, weight_of
from ..rules.figures.inhabitants import fallen
from ..rules.goods.food import fare_of
from ..rules.goods.sorts import is_of
from ..rules.model.campaign import Campaign, remembered
from ..rules.model.exits import ways_here
from ..rules.model.quantities import SECOND
from ..rules.model.records import ZERO, Item
from ..rules.model.roads import road_here
from ..rules.model.shelf import fold
from ..rules.tactics.arms import HAND_WEAPONS, stances
from ..rules.thieving.skills import best_first
from .expedition import Expedition, all_within, arms_of
from .moves import ChangeUp, Disarm, Equip, Gather, Move, Open, OpenBySpell, PickLock, Search, Take, TakeMoney, Wait
from .recovering import ready_powers
from .wayfinding import bar_to, ways_out_of

TRIES = 3  # at a lock or a trap, and searches of a dead end
MOST_LOAD = Decimal("0.25")  # of the load that would leave him no agility
TRIFLE = 1  # pounds that anyone will add to his load
_HEAVY_PURSE = 100


def ransack(party: Expedition, due: Sequence[Move]) -> None:
    """Take what lies in sight, search the place, empty its containers, and try the locks of its doors."""
    campaign, deaths = party.campaign, len(party.fell_in)
    is_all_in_sight = _is_all_in_sight(campaign)
    if is_all_in_sight and not _has_secrets(party):  # a search can only take its time
        tries = 1 if _sees_a_new_way(party) else TRIES
        length = campaign.rules.try_seconds * SECOND
        party.do_each([*due, *_take_all(party), *[Wait(length)] * (tries if length else 0)])
    else:
        party.do_each([*due, *_take_all(party), *_search(party)])
        for _ in range(TRIES - 1):
            party.do_each([] if _sees_a_new_way(party) else _search(party))
    if is_all_in_sight and len(party.fell_in) == deaths and not party.fighting:
        _pack_up(party)
    else:
        loot(party)
    for way in ways_out_of(party.campaign, party.here):
        if way.to != party.came_from and bar_to(party, way) == "locked":
            _force(party, Spot(way))


def _sees_a_new_way(party: Expedition) -> bool:
    return any(way.to not in party.reached and not way.exit.secret for way in ways_out_of(party.campaign, party.here))


def _has_secrets(party: Expedition) -> bool:
    """Return whether a search might find something, apart from what lies in the heaps."""
    campaign = party.campaign
    bags = [item for body in party.alive() for item in body.individual.inventory if item.lid]
    return (
        bool(campaign.area.traps or campaign.table.here.missed)
        or any(way.exit.secret or way.exit.traps for way in ways_here(campaign))
        or any(item.hidden or item.traps for item in all_within(bags))
    )


def _at_leisure(party: Expedition) -> list[Body]:
    return [] if party.fighting else party.able()


def _search(party: Expedition) -> list[Move]:
    able = _at_leisure(party)
    return [Search(max(able, key=lambda body: _eye_of(party, body)).name)] if able else []


def _eye_of(party: Expedition, body: Body) -> int:
    return body.real["perception"] + body.individual.levels.thieving * party.campaign.rules.thieving_per_level


def _force(party: Expedition, spot: Spot) -> None:
    """Pick a lock, or else open it by a spell."""
    for _ in range(TRIES):
        if spot.closure(party.campaign) == "locked" and (able := _at_leisure(party)):
            party.do(PickLock(best_first(able)[0].name, spot))
    if spot.closure(party.campaign) == "locked":
        difficulty = spot.lock(party.campaign)[1]
        for name, power in ready_powers(party):
            is_strong_enough = power.spell.opens is not None and power.spell.opens >= difficulty
            if is_strong_enough and power.line is None and party.do(OpenBySpell(name, spot, power.spell)):
                return


def loot(party: Expedition, due: Sequence[Move] = ()) -> None:
    """Take what is wanted from the floor, the dead and the containers, and take up dropped arms."""
    tried: set[tuple[str, str]] = set()
    party.do_each([*due, *_take_all(party)])
    while _open_something(party, tried):
        party.do_each(_take_all(party))
    if not road_here(party.campaign):
        locked = (box.key for _, box in _boxes(party.campaign) if box.lid == "locked")
        party.keys_wanted[party.here] = {key for key in locked if key and not party.has(key)}
    _pack_up(party)


def _pack_up(party: Expedition) -> None:
    if not road_here(party.campaign):
        party.left_arms_in.discard(party.here)
    for body in _at_leisure(party):
        if party.in_hand[body.name] != arms_of(body):
            _take_up_arms(party, body.name)
        _make_do(party, body.name)
        if body.individual.money >= _HEAVY_PURSE:
            party.do(ChangeUp(body.name))


@remembered
def _heaps(campaign: Campaign) -> list[Place]:
    """Return the floor and the dead. On the road, the floor of the place that they left is out of reach."""
    dead = [Place(body.name) for body in seated(campaign) if not body.alive]
    return dead if road_here(campaign) else [floor(campaign), *dead, *map(Place, fallen(campaign))]


@remembered
def _is_all_in_sight(campaign: Campaign) -> bool:
    return not [item for heap in _heaps(campaign) for item in heap.items(campaign) if item.lid or item.hidden]


def _boxes(campaign: Campaign) -> list[tuple[Place, Item]]:
    """Return the containers that they can see, each before those inside it."""
    return [] if _is_all_in_sight(campaign) else [box for heap in _heaps(campaign) for box in _within(campaign, heap)]


def _within(campaign: Campaign, place: Place) -> Iterator[tuple[Place, Item]]:
    for line, item in enumerate(place.items(campaign)):
        if item.lid and not item.hidden:
            yield place.inside(line), item
            yield from _within(campaign, place.inside(line)) if item.lid == "open" else ()


def _open_something(party: Expedition, tried: set[tuple[str, str]]) -> bool:
    """Open the next container that they can, and note those that they cannot. Returns whether they opened one."""
    for place, box in _boxes(party.campaign):
        spot = Spot(place)
        if box.lid == "open" or (place.owner, repr(box)) in tried:
            continue
        for line in [line for line, trap in enumerate(box.traps) if trap.state == "found"] * TRIES:
            if spot.thing(party.campaign).traps[line].state == "found" and (able := _at_leisure(party)):
                party.do(Disarm(best_first(able)[0].name, spot, line))
        if box.lid == "locked" and not party.has(box.key):
            _force(party, spot)
        if (able := _at_leisure(party)) and party.do(Open(able[0].name, spot)):
            return True
        tried.add((place.owner, repr(spot.thing(party.campaign))))
    return False


def _take_all(party: Expedition) -> list[Move]:
    campaign, able = party.campaign, _at_leisure(party)
    if not able:
        return []
    most, heaps = campaign.rules.load_per_strength * MOST_LOAD, _heaps(campaign)
    room = {body.name: most * body.real["strength"] - body.load for body in able}
    porter, lacking = max(room, key=room.__getitem__), _arms_lacking(party, able)
    moves: list[Move] = []
    for box in reversed([place for place, box in _boxes(campaign) if box.lid == "open"]):
        moves += _takings(party, box, room, porter, lacking)  # inside first, since taking renumbers the lines
        moves += [TakeMoney(porter, [box])] if purse_in(campaign, box) else []
    moves += [move for heap in heaps for move in _takings(party, heap, room, porter, lacking)]
    if purses := [heap for heap in heaps if heap.money(campaign) or purse_in(campaign, heap)]:
        moves.append(TakeMoney(porter, purses))
    if any(item.type in MISSILE_TYPES and not item.hidden for item in campaign.area.items):
        moves.append(Gather(able[0].name))
    if _is_all_in_sight(campaign) and sum(each.money(campaign) for each in (Place(porter), *purses)) >= _HEAVY_PURSE:
        moves.append(ChangeUp(porter))  # nothing more is to come
    return moves


def _takings(
    party: Expedition, place: Place, room: dict[str, Decimal], porter: str, lacking: dict[str, list[str]]
) -> Iterator[Move]:
    """Yield the taking of each wanted line, last first, by the porter or else by whoever has most room."""
    campaign = party.campaign
    for line, item in reversed(list(enumerate(place.items(campaign)))):
        if item.hidden or coin_worth(item, campaign.rules):
            continue
        if owners := lacking.get(item.name):
            yield from (Take(owner, place, line, 1) for owner in owners[: item.count])
        elif (is_a_key := fold(item.name) in party.keys and not party.has(item.name)) or _is_wanted(campaign, item):
            weight = weight_of([item], ZERO, campaign.rules)
            taker = porter if weight <= room[porter] else max(room, key=room.__getitem__)
            if is_a_key or weight <= TRIFLE or weight <= room[taker]:
                room[taker] -= weight
                yield Take(taker, place, line, item.count)


def _is_wanted(campaign: Campaign, item: Item) -> bool:
    if item.type:
        return bool(item.magic_item)
    is_useful = item.magic_item or fare_of(item) or burning_time(item, campaign.rules)
    return bool(is_useful) or is_of(campaign, item, "treasure")


def _arms_lacking(party: Expedition, bodies: Iterable[Body]) -> dict[str, list[str]]:
    """Return, for each weapon and shield, those who set out with such a one in hand and have none."""
    lacking: dict[str, list[str]] = {}
    for body in bodies:
        for arm in set(party.in_hand[body.name]).difference([item.name for item in body.individual.inventory]):
            lacking.setdefault(arm, []).append(body.name)
    return lacking


def _take_up_arms(party: Expedition, name: str) -> None:
    for wanted in party.in_hand[name]:
        pack = party.campaign.individuals[name].inventory
        lines = [line for line, item in enumerate(pack) if item.name == wanted]
        if lines and not any(pack[line].equipped for line in lines):
            party.do(Equip(name, lines[0]))


def _make_do(party: Expedition, name: str) -> None:
    """Have one who has lost his weapon draw his best spare, or else the best that lies here."""
    if name not in party.were_armed or body_of(party.campaign, name).weapon:
        return
    if name in party.unarmed():
        lying = [
            (item.points, Take(name, place, line, 1))
            for place in _heaps(party.campaign)
            for line, item in enumerate(place.items(party.campaign))
            if item.type in HAND_WEAPONS and not item.hidden
        ]
        if lying:
            party.do(max(lying, key=lambda each: each[0])[1])
    pack = party.campaign.individuals[name].inventory
    if spares := [stance.line for stance in stances(party.campaign, name) if stance.line is not None]:
        party.do(Equip(name, max(spares, key=lambda line: pack[line].points)))
