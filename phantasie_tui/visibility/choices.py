"""What a character can do, as far as he knows. His menu is made from it, and all that he sends is matched against it.

Nothing here asks whether the rules would allow a move, since their answer can turn on a secret.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..fields.field import label_of
from ..rules.areas.surroundings import burning_time
from ..rules.bookkeeping import equipment, purse, timers
from ..rules.bookkeeping.experience import level_price
from ..rules.bookkeeping.looks import lines_as_seen
from ..rules.bookkeeping.places import Place, floor
from ..rules.figures.bodies import AMMUNITION_OF_TYPE, body_of, spell_points
from ..rules.figures.getting_about import beyond_weapon, those_above
from ..rules.figures.numbers import fighter_of
from ..rules.goods import food, trade
from ..rules.magic import casting
from ..rules.model import limits
from ..rules.model.campaign import Campaign, remembered
from ..rules.model.exits import ways_here
from ..rules.model.quantities import plain_number
from ..rules.model.records import Item, Spell
from ..rules.model.refusal import Refusal
from ..rules.model.roads import road_here
from ..rules.model.secret_text import public_text
from ..rules.model.shelf import fold
from ..rules.model.spell_kinds import heals, is_hostile
from ..rules.model.values import TRACKS
from ..rules.people.characters import spell_price
from ..rules.thieving.setting_traps import can_be_set, can_be_taken
from ..rules.world.teleporting import known_places
from ..text import wording
from .appearances import in_party, told_apart
from .beliefs import as_believed
from .in_sight import lines_in_view, money_in_view
from .offers import MONEY, Option, Verb
from .people_here import Bystander, bystanders
from .studies import spells_heard_of
from .viewpoint import Viewpoint

FLOOR = "floor"
_BLOWS: tuple[Verb, ...] = ("sneak", "grapple", "trip", "disarm", "snatch", "subdue")


class PossibleMove(NamedTuple):
    """An option, and what lies behind it. Only the option is ever sent."""

    option: Option
    place: Place | None = None  # of its item
    line: int = 0  # its index in that place or among the shop's wares, or -1 for money
    spell: Spell | None = None
    is_innate: bool = False
    lack: str = ""  # why the player cannot do it now, in words for him
    is_a_try: bool = False  # the player does not know what the item does or fetches, so the referee must rule
    is_listed: bool = True
    name: str = ""  # of the spell, ability, good, exit, person, trap or track, with any secret that is in it


def possible_moves(me: Viewpoint, most: int | None = None) -> Iterator[PossibleMove]:
    """Yield a player's moves in his menu's order. Of each kind that can run to thousands, yield only `most`."""
    if not me.can_act:
        return
    foes, in_turns = me.foes, me.fighting or me.is_up
    if foes:
        yield _blow(me, "fight", foes)
    if not me.fighting:
        yield from islice(_ways_to_explore(me), most)
    yield from islice(_spells(me), most)
    yield from islice(_uses(me), most)
    if in_turns:
        yield PossibleMove(Option("parry"))
    if me.at:
        others = tuple(each.shown for each in me.seen if each.alive and each.name != me.body.name)
        lack = "You are held, and must escape first" if fighter_of(as_believed(me.campaign), me.body.name).held else ""
        yield PossibleMove(Option("walk", targets=min(1, len(others)), among=others, cell=True), lack=lack)
    if timers.hindrance(as_believed(me.campaign), me.body.name):
        yield PossibleMove(Option("escape"))
    if foes:
        yield from (_blow(me, verb, foes) for verb in _BLOWS)
    if me.fighting:
        yield PossibleMove(Option("flee"))  # even with no way out, since locks may be secret
        yield PossibleMove(Option("surrender"))
    if in_turns:
        yield PossibleMove(Option("skip"))
    yield from islice(_things_to_equip(me), most)
    yield from islice(_traps(me), most)
    if not me.fighting:
        for kind in _things_to_give, _things_to_take, _things_to_drop, _things_to_buy, _things_to_sell, _studies:
            yield from islice(kind(me), most)


def _blow(me: Viewpoint, verb: Verb, foes: tuple[str, ...]) -> PossibleMove:
    believed = as_believed(me.campaign)
    body = body_of(believed, me.body.name)
    weapon, with_it = body.weapon, verb in ("fight", "sneak", "subdue")
    too_high = beyond_weapon(believed, body) if with_it else those_above(believed, body.name)
    aloft = {each.shown for each in me.seen if each.name in too_high}
    if aloft.issuperset(foes):
        return PossibleMove(Option(verb, targets=1, among=foes), lack="No blow reaches a foe who is aloft")
    foes = tuple(foe for foe in foes if foe not in aloft)
    if not (weapon and with_it):
        return PossibleMove(Option(verb, targets=1, among=foes))
    name = public_text(weapon.name)
    is_empty = weapon.type in AMMUNITION_OF_TYPE and not me.body.ammunition
    lack = f"You have nothing equipped to shoot from your {name}" if is_empty else ""
    return PossibleMove(Option(verb, note=name, targets=1, among=foes), lack=lack)


# Magic


def _worst_hurt_first(me: Viewpoint) -> tuple[str, ...]:
    """Return a player's friends. He knows the figures of the party alone, so any others count as unhurt."""
    party = (each for each in me.seen if in_party(me.campaign, each.name))
    life = {each.shown: body_of(as_believed(me.campaign), each.name).share_of_life for each in party}
    return tuple(sorted(me.friends, key=lambda friend: life.get(friend, 1)))


def _aimed(me: Viewpoint, verb: Verb, thing: str, spell: Spell | None, note: str, which: str = "") -> Option:
    if spell and spell.opens is not None:
        return Option(verb, thing, which, note, 1, tuple(shut_things(me)))
    among = me.foes + me.friends if spell is None or is_hostile(spell) else me.friends + me.foes
    if spell and verb == "cast" and heals(spell):
        among = _worst_hurt_first(me) + me.foes
    if spell and spell.special == "revive":
        among = tuple(each.shown for each in me.seen if not each.alive)
    if spell and spell.moves:
        places = tuple(places_known(me)) if spell.moves == "place" else ()
        to_cell = spell.moves == "cell" and bool(me.at)
        return Option(verb, thing, which, note, spell.targets, among, to_cell=to_cell, places=places)
    if spell and spell.shape and me.at:
        return Option(verb, thing, which, note, 1, among, cell=True)
    return Option(verb, thing, which, note, spell.targets if spell else 1, among)


def places_known(me: Viewpoint) -> dict[str, str]:
    """Return the real names of the places where a spell could take him, by the names that he knows."""
    names = [area.name for area in known_places(me.campaign)]
    return dict(zip(told_apart(names), names, strict=True))


def _spells(me: Viewpoint) -> Iterator[PossibleMove]:
    campaign, who = me.campaign, me.body.individual
    points = spell_points(who, campaign.rules)
    spells, abilities = list(filter(None, map(campaign.spells.get, who.spells))), me.body.abilities
    labels = told_apart(each.name for each in spells)
    for spell, label in zip(spells, labels, strict=True):
        cost, lack = casting.cost_of(spell) if campaign.rules.spell_points else 0, ""
        if who.levels.magic < spell.level:
            lack = f"{label} is beyond your magic level"
        elif any(timer.dumb and not timer.secret for timer in campaign.timers_on(who.name)):
            lack = "You are dumb, and cannot cast"
        elif points < cost:
            lack = f"You have too few spell points for {label}"
        option = _aimed(me, "cast", label, spell, f"costs {cost}" if cost else "")
        yield PossibleMove(option, spell=spell, lack=lack, name=spell.name)
    for ability, label in zip(abilities, told_apart(each.name for each in abilities), strict=True):
        innate = campaign.spells.get(ability.spell)
        lack = f"Your {label} is still recharging" if casting.recharging(campaign, who.name, ability) else ""
        option = _aimed(me, "cast", label, innate, "innate")
        yield PossibleMove(option, spell=innate, is_innate=True, lack=lack, name=ability.name)


def _uses(me: Viewpoint) -> Iterator[PossibleMove]:
    """An item that does not bear its magic's name is offered like one that has none."""
    pack, everyone = Place(me.body.name), tuple(each.shown for each in me.seen)
    for line, label, item in _visible_lines(me.campaign, pack):
        held, is_known = casting.spells_in(me.campaign, item), fold(item.magic_item) == fold(item.name)
        note = "" if item.charges is None else f"{item.charges} left"
        lack = f"Your {public_text(item.name)} has no charges left" if item.charges == 0 else ""
        if held and is_known:
            for spell in held:
                option = _aimed(me, "use", label, spell, note, public_text(spell.name) if len(held) > 1 else "")
                yield PossibleMove(option, pack, line, spell, lack=lack)
        elif (fare := food.fare_of(item)) and not held:
            yield PossibleMove(Option("use", label, note="eat it" if fare == "food" else "drink it"), pack, line)
        elif burning_time(item, me.campaign.rules):
            yield PossibleMove(Option("use", label, note="light it"), pack, line)
        else:
            option = Option("use", label, note=note, targets=1, among=everyone)
            unknown = next(iter(held), None)
            is_listed = item.charges is not None or item.identity == "unidentified"
            yield PossibleMove(option, pack, line, unknown, lack=lack, is_a_try=True, is_listed=is_listed)


def shut_things(me: Viewpoint) -> dict[str, str | Place]:
    """Return the doors, by direction, and the containers that are seen to be shut. Locks cannot be seen."""
    campaign, pack = me.campaign, Place(me.body.name)
    doors = [way.direction for way in ways_here(campaign) if way.exit.closed and not way.exit.secret]
    boxes = {at: item for outer in (pack, floor(campaign)) for at, item in _containers(me, outer) if item.lid != "open"}
    things: list[str | Place] = [*doors, *boxes]
    return dict(zip(told_apart([*doors, *(box.name for box in boxes.values())]), things, strict=True))


# Exploring


def _ways_to_explore(me: Viewpoint) -> Iterator[PossibleMove]:
    """Whatever is shut may be opened or picked, and anywhere may be searched, so that no offer is a hint."""
    campaign, is_on_the_road = me.campaign, bool(road_here(me.campaign))
    if is_on_the_road:
        yield from (PossibleMove(Option("go", way), name=way) for way in ("on", "back"))
    else:
        ways = [way for way in ways_here(campaign) if not way.exit.secret]
        for way, label in zip(ways, told_apart(way.direction for way in ways), strict=True):
            yield PossibleMove(Option("go", label, note="shut" if way.exit.closed else ""), name=way.direction)
    yield from (PossibleMove(Option("talk", each.shown), name=each.entry) for each in those_to_talk_to(me))
    if not is_on_the_road:
        yield PossibleMove(Option("search"))
    shut = shut_things(me)
    verbs: tuple[Verb, ...] = ("open", "pick-lock")
    for verb in verbs:
        for label, thing in shut.items():
            if isinstance(thing, Place) and not (is_on_the_road and thing.is_area):
                yield PossibleMove(Option(verb, label), thing)
            elif isinstance(thing, str) and not is_on_the_road:
                yield PossibleMove(Option(verb, label, note="the door"), name=thing)
    yield PossibleMove(Option("hide"), lack="You are hidden already" if me.body.individual.hidden else "")


def those_to_talk_to(me: Viewpoint) -> list[Bystander]:
    seated = (each for each in me.seen if each.alive and not in_party(me.campaign, each.name))
    everyone = [*(Bystander(each.name, each.shown) for each in seated), *bystanders(me.campaign)]
    labels = told_apart(each.shown for each in everyone)
    return [Bystander(each.entry, label) for each, label in zip(everyone, labels, strict=True)]


def _traps(me: Viewpoint) -> Iterator[PossibleMove]:
    """Yield the traps that he knows for such. One that is hidden in an idol does not make the idol a trap to set."""
    campaign, pack = me.campaign, Place(me.body.name)
    if road_here(campaign):
        return
    for line, label, item in _visible_lines(me.campaign, pack):
        good = _plain_good(campaign, item) if can_be_set(item) else None
        if can_be_set(item) and ((good and can_be_set(good)) or all(trap.state != "hidden" for trap in item.traps)):
            yield PossibleMove(Option("set-trap", label), pack, line)
    doors = (way.exit for way in ways_here(campaign) if not way.exit.secret)
    boxes = (item for outer in (pack, floor(campaign)) for _, item in _containers(me, outer))
    traps = [*campaign.area.traps, *(trap for door in doors for trap in door.traps)]
    traps += (trap for box in boxes for trap in box.traps)
    names = list(dict.fromkeys(trap.name for trap in traps if can_be_taken(trap)))
    for name, label in zip(names, told_apart(names), strict=True):
        yield PossibleMove(Option("take-trap", label or "a trap"), name=name)


# Study


def _studies(me: Viewpoint) -> Iterator[PossibleMove]:
    who, rules = me.body.individual, me.campaign.rules
    for track in TRACKS:
        level, label = who.levels.of(track) + 1, label_of(track).lower()
        price = level_price(level, rules)
        if who.experience < price:
            lack = f"Level {level} of {label} costs {price} experience, and you have {who.experience}"
            yield PossibleMove(Option("train", label), lack=lack)
        else:
            yield PossibleMove(Option("train", label, note=f"level {level}, for {price} experience"), name=track)
    if not who.levels.magic:
        return
    wealth, known = purse.wealth(who, rules), set(map(fold, who.spells))
    spells = [s for s in spells_heard_of(me.campaign) if s.level <= who.levels.magic and fold(s.name) not in known]
    for spell, label in zip(spells, told_apart(spell.name for spell in spells), strict=True):
        fee = spell_price(spell, rules)
        note = wording.money(fee, rules)
        lack = f"{label} costs {note}, and you have {plain_number(wealth)}" if wealth < fee else ""
        yield PossibleMove(Option("learn", label, note=f"level {spell.level}, for {note}"), lack=lack, name=spell.name)


# Goods


@remembered
def _visible_lines(campaign: Campaign, place: Place) -> list[tuple[int, str, Item]]:
    """Return the lines of a place that the players can see. A hidden one leaves no gap in their numbers."""
    items = lines_as_seen(campaign, lines_in_view(campaign, place), place.usual_identity(campaign))
    labels = told_apart(item.name for _, item in items)
    return [(line, label, item) for (line, item), label in zip(items, labels, strict=True)]


def _containers(me: Viewpoint, outer: Place) -> Iterator[tuple[Place, Item]]:
    for line, _, item in _visible_lines(me.campaign, outer):
        if item.lid:
            yield outer.inside(line), item
            if item.lid == "open":
                yield from _containers(me, outer.inside(line))


def _count(count: int) -> int:
    return count if count > 1 else 0


def _pieces(item: Item) -> int:
    """Finds that look alike may be of several lines, so they move one at a time."""
    return 0 if item.identity == "unidentified" else _count(item.count)


def _things_to_equip(me: Viewpoint) -> Iterator[PossibleMove]:
    body = body_of(as_believed(me.campaign), me.body.name)
    lines = _visible_lines(me.campaign, Place(me.body.name))
    seen = [item for _, _, item in lines]
    for number, (line, label, item) in enumerate(lines):
        is_a_charm = (fold(item.magic_item) == fold(item.name) and item.charges is None) or item.identity
        seconds = equipment.seconds_to_change(me.campaign.rules, seen, number)
        note = f"takes {wording.time(body.time_for(seconds))}" if seconds and me.fighting else ""
        option = Option("unequip" if item.equipped else "equip", label, note=note)
        yield PossibleMove(option, Place(me.body.name), line, is_listed=bool(item.type or item.equipped or is_a_charm))


def _things_to_give(me: Viewpoint) -> Iterator[PossibleMove]:
    who, pack = me.body.individual, Place(me.body.name)
    others = (each for each in me.seen if each.alive and each.name != who.name)
    takers = tuple(each.shown for each in others if in_party(me.campaign, each.name))
    if not takers:
        return
    for line, label, item in _visible_lines(me.campaign, pack):
        yield PossibleMove(Option("give", label, targets=1, among=takers, count=_pieces(item)), pack, line)
    if (money := purse.wealth(who, me.campaign.rules)) >= 1:
        note = wording.money(money, me.campaign.rules)
        yield PossibleMove(Option("give", MONEY, note=note, targets=1, among=takers, count=int(money)), pack, -1)


def _things_to_take(me: Viewpoint) -> Iterator[PossibleMove]:
    """Yield what a player sees on the floor, on the dead, and in the open containers there and in his own pack."""
    campaign, ground = me.campaign, floor(me.campaign)
    places = [(FLOOR, ground), *((each.shown, Place(each.name)) for each in me.seen if not each.alive)]
    for outer in [*(place for _, place in places), Place(me.body.name)]:
        places += [(item.name, place) for place, item in _containers(me, outer) if item.lid == "open"]
    for where, (_, place) in zip(told_apart(name for name, _ in places), places, strict=True):
        for line, label, item in _visible_lines(me.campaign, place):
            yield PossibleMove(Option("take", label, targets=1, among=(where,), count=_pieces(item)), place, line)
        if money := money_in_view(campaign, place):
            note = wording.money(money, campaign.rules)
            yield PossibleMove(Option("take", MONEY, note=note, targets=1, among=(where,), count=int(money)), place, -1)


def _things_to_drop(me: Viewpoint) -> Iterator[PossibleMove]:
    pack, rules = Place(me.body.name), me.campaign.rules
    for line, label, item in _visible_lines(me.campaign, pack):
        yield PossibleMove(Option("drop", label, count=_pieces(item)), pack, line)
    if (money := purse.wealth(me.body.individual, rules)) >= 1:
        yield PossibleMove(Option("drop", MONEY, note=wording.money(money, rules), count=int(money)), pack, -1)


def _plain_good(campaign: Campaign, item: Item) -> Item | None:
    """Return the store's good of the name that the player sees, unless it is magic."""
    try:
        good = equipment.on_offer(campaign, public_text(item.name))
    except Refusal:  # a page of the store is broken, and the referee has been told
        return None
    return good if good and not good.magic_item else None


def _things_to_sell(me: Viewpoint) -> Iterator[PossibleMove]:
    """He is quoted what a thing of that name or look fetches. Its own value would tell that it is enchanted."""
    campaign, pack = me.campaign, Place(me.body.name)
    if trade.shop_here(campaign) == trade.NO_SHOP:
        return
    for line, label, item in _visible_lines(me.campaign, pack):
        good = Item(item.name, value=item.value) if item.identity == "unidentified" else _plain_good(campaign, item)
        if good and trade.is_a_service(campaign, good) and item.identity != "unidentified":
            continue
        price = wording.money(trade.offered_price(campaign, good), campaign.rules) if good else ""
        note = f"about {price}{' each' * (item.count > 1)}" if good else "for what is offered"
        yield PossibleMove(Option("sell", label, note=note, count=_pieces(item)), pack, line, is_a_try=not good)


@remembered
def wares_here(campaign: Campaign) -> list[trade.Ware]:
    try:
        return trade.wares(campaign, campaign.area) if trade.shop_here(campaign).sells else []
    except Refusal:  # a page of the store is broken, and the referee has been told
        return []


def _things_to_buy(me: Viewpoint) -> Iterator[PossibleMove]:
    rules = me.campaign.rules
    wealth = purse.wealth(me.body.individual, rules)
    wares = wares_here(me.campaign)
    labels = told_apart(good.name for good, _ in wares)
    for line, ((good, price), label) in enumerate(zip(wares, labels, strict=True)):
        most, note = min(limits.COUNT, int(wealth // price) if price else limits.COUNT), wording.money(price, rules)
        lack = "" if most else f"{label} costs {note}, and you have {plain_number(wealth)}"
        yield PossibleMove(Option("buy", label, note=note, count=_count(most)), line=line, lack=lack, name=good.name)
