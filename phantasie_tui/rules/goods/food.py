"""Food and drink, and hunger.

A portion of food feeds someone for the day. Whoever has had none by midnight takes a ration, or other plain food: his
own first, and then his companions'. If he finds none he is hungry, and rest does not heal him until he eats.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from .. import events
from ..bookkeeping.places import Place, change_piece, take_out
from ..bookkeeping.turns import begin_action, spend_on
from ..model.campaign import Campaign, remembered
from ..model.house_rules import Rules
from ..model.records import Fare, Individual, Item
from ..model.refusal import Refusal
from ..step import Step

_RATION = re.compile(r"\brations?\b", re.IGNORECASE)


@lru_cache(maxsize=1024)
def fare_of(item: Item) -> Fare:
    """A ration is food by its name alone."""
    return "" if item.lid or item.contents else item.fare or ("food" if _RATION.search(item.name) else "")


def portions_in(item: Item) -> int:
    """Return the portions in one piece."""
    return item.charges if item.fare and item.charges is not None else 1


def is_hungry(who: Individual, rules: Rules) -> bool:
    return who.hungry and rules.rations and rules.hunger


def larder(campaign: Campaign, place: Place) -> Iterator[tuple[Place, int, Item]]:
    """Yield each line of food or drink, however deep in an individual's bags."""
    for line, item in enumerate(place.items(campaign)):
        if item.contents:
            yield from larder(campaign, place.inside(line))
        elif fare_of(item):
            yield place, line, item


@remembered
def plain_food(campaign: Campaign, name: str) -> list[tuple[Place, int, Item]]:
    """Return what someone would eat unasked: rations first, and nothing that holds a spell."""
    lines = (
        (place, line, item)
        for place, line, item in larder(campaign, Place(name))
        if fare_of(item) == "food" and portions_in(item) and not (item.spell or (item.fare and item.magic_item))
    )
    return sorted(lines, key=lambda found: not _RATION.search(found[2].name))


def rations_of(campaign: Campaign, name: str) -> int:
    return sum(item.count * portions_in(item) for _, _, item in plain_food(campaign, name))


def _use_up(step: Step, place: Place, line: int, wanted: int) -> int:
    """Use up whole pieces of a line, or part of one. Returns how many portions that was."""
    item = place.items(step.campaign)[line]
    each = portions_in(item)
    if wanted < each:
        change_piece(step, place, line, charges=each - wanted)
        return wanted
    return each * take_out(step, place, line, min(item.count, wanted // each)).count


def consume(step: Step, name: str, place: Place, line: int) -> Item:
    """Eat or drink one portion, which takes as long as the use of any item. Returns what it was."""
    body, item = begin_action(step, name), place.items(step.campaign)[line]
    if not portions_in(item):
        raise Refusal(f"Nothing is left of {item.name}")
    _use_up(step, place, line, 1)
    is_food = fare_of(item) == "food"
    if is_food and step.rules.rations:
        step.change(name, hungry=False, has_eaten=True)
    was_hungry = is_food and is_hungry(body.individual, step.rules)
    step.tell(events.Consumed(name, item.name, is_food, portions_in(item) - 1, was_hungry))
    spend_on(step, body, "item")
    return item


def _take_rations(step: Step, carrier: str, wanted: int) -> int:
    """Use up what an individual has of so many rations, and return how many are still wanted."""
    while wanted and (food := plain_food(step.campaign, carrier)):
        place, line, _ = food[0]
        wanted -= _use_up(step, place, line, wanted)
    return wanted


def feed(step: Step, company: Sequence[str], days: int) -> dict[str, int]:
    """Feed a company for so many midnights. Returns the days that each of the hungry went without."""
    wanted = {name: days - step.individual(name).has_eaten for name in company}
    short = {name: _take_rations(step, name, wanted[name]) for name in company}
    for name in company:
        for carrier in company:
            short[name] = _take_rations(step, carrier, short[name])
    hungry = {name: short[name] for name in company if short[name] and step.rules.hunger}
    for name in company:
        step.change(name, hungry=name in hungry, has_eaten=False)
    if needed := sum(wanted.values()):
        lacking, left = sum(short.values()), sum(rations_of(step.campaign, name) for name in company)
        step.tell(events.RationsEaten(company, needed - lacking, lacking, left, list(hungry)))
    return hungry
