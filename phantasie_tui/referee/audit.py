"""`phantasie check`: what is wrong in each file, and what is wrong between them."""

from collections.abc import Iterator

from ..rules.campaign import KIND_OF, Campaign, fold
from ..rules.equipment import names_on_offer, on_offer
from ..rules.exits import spelled_out, ways_from
from ..rules.records import Area, Individual, Item, Record, Species, Spell
from ..rules.references import Reference, references_in
from ..rules.refusal import nearest
from ..rules.table import Table
from ..storage.problems import Problem
from .referee import Referee


def audit(referee: Referee) -> list[Problem]:
    campaign, path_of = referee.campaign, referee.store.folder.path_of
    holders: list[Record | Table] = [campaign.table, *(r for shelf in campaign.shelves.values() for r in shelf)]
    found = [(holder, text, False) for holder in holders for text in dangling(campaign, holder)]
    found += [(holder, text, False) for holder, text in _lost_keys(campaign)]
    found += [(holder, text, True) for holder in holders for text in _oddities(campaign, holder)]
    found += _unreachable(campaign)
    return sorted(referee.problems + [Problem(path_of(holder) or "", text, warning) for holder, text, warning in found])


def dangling(campaign: Campaign, holder: Record | Table) -> Iterator[str]:
    for reference in references_in(campaign, holder):
        if reference.found is None and not reference.link.weak:
            yield f"{reference.path}: {_missing(campaign, reference)}"


def _missing(campaign: Campaign, reference: Reference) -> str:
    kinds = [kind for kind in reference.link.to if issubclass(kind, Record)]
    known = [record.name for kind in kinds for record in campaign.shelf(kind)]
    what = "good" if Item in reference.link.to else " or ".join(KIND_OF[kind] for kind in kinds)
    guess = nearest(reference.name, (names_on_offer(campaign) if what == "good" else known)[:2000])
    cure = f"did you mean {guess}?" if guess else "make it, or name another"
    problem = f'there is no {what} "{reference.name}"; {cure}'
    return f"the exit leads nowhere: {problem}" if reference.path.endswith(".to") else problem


def _all_items(items: tuple[Item, ...], at: str) -> Iterator[tuple[str, Item]]:
    for n, item in enumerate(items, 1):
        yield f"{at}.{n}", item
        yield from _all_items(item.contents, f"{at}.{n}.contents")


def _lost_keys(campaign: Campaign) -> Iterator[tuple[Record, str]]:
    held: list[tuple[Record, str, Item]] = []
    for who in campaign.individuals:
        held += [(who, *found) for found in _all_items(who.inventory, "inventory")]
    for area in campaign.areas:
        held += [(area, *found) for found in _all_items(area.items, "items")]
    designed = [item for area in campaign.areas if area.designed for item in area.designed.items]
    designed += [item for area in campaign.areas for who in area.designed_individuals for item in who.inventory]
    existing = {fold(item.name) for _, _, item in held}
    existing |= {fold(item.name) for _, item in _all_items(tuple(designed), "")}
    locks = [(holder, at, item.key) for holder, at, item in held]
    locks += [(area, f"exits.{n}", e.key) for area in campaign.areas for n, e in enumerate(area.exits, 1)]
    for holder, at, key in locks:
        if key and fold(key) not in existing and not on_offer(campaign, key):
            yield holder, f'{at}.key: the key "{key}" does not exist; put one in an area, an inventory or the store'


def _oddities(campaign: Campaign, holder: Record | Table) -> Iterator[str]:
    if isinstance(holder, Individual | Species):
        for trait in holder.traits:
            if fold(trait) not in map(fold, campaign.rules.amplifiers):
                yield f'traits: "{trait}" is unknown; the nearest is {nearest(trait, campaign.rules.amplifiers, 0)}'
    if isinstance(holder, Spell) and holder.life and not holder.every:
        yield 'life: it never ticks; say how often, as in every = "10s"'
    if isinstance(holder, Area):
        yield from _area_oddities(campaign, holder)


def _area_oddities(campaign: Campaign, area: Area) -> Iterator[str]:
    directions = [fold(way.direction) for way in ways_from(campaign.areas, area)]
    for direction in sorted({d for d in directions if directions.count(d) > 1}):
        yield f"exits: two of them lead {direction}, and only the first is taken; rename one, or its way back"
    if area.wanderers and not area.wander_every:
        yield 'wanderers: they are never rolled; say how often, as in wander_every = "30m"'
    for n, weather in enumerate(area.weather, 1):
        for closed in weather.closes:
            if fold(spelled_out(closed)) not in directions:
                yield f'weather.{n}.closes: no exit leads "{closed}"; name one of this area\'s exits'


def _unreachable(campaign: Campaign) -> Iterator[tuple[Area, str, bool]]:
    """Areas are loose containers until some are joined. Then each should be in reach of where the party has been.

    One with no exits at all is only a warning: it is an area as the book has them, and `enter` goes there.
    """
    areas = campaign.areas
    joined = [area for area in areas.sorted() if ways_from(areas, area)]
    if not joined:
        return
    known = [area for area in joined if area.visited or any(campaign.area_of(g) is area for g in campaign.groups)]
    frontier = known or joined[:1]
    start, reached = frontier[0].name, {fold(area.name) for area in frontier}
    while frontier:
        for way in ways_from(areas, frontier.pop()):
            if way.to in areas and fold(way.to) not in reached:
                reached.add(fold(way.to))
                frontier.append(areas[way.to])
    for area in areas.sorted():
        if fold(area.name) not in reached and not area.visited:
            loose = not ways_from(areas, area)
            yield area, f"exits: {area.name} cannot be reached from {start}; dig an exit that leads to it", loose
