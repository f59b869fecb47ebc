"""`phantasie check`: what is wrong in each file, and what is wrong between them."""

from collections.abc import Iterator

from ..rules.bookkeeping.before_play import as_written
from ..rules.bookkeeping.equipment import names_on_offer, on_offer
from ..rules.figures.numbers import FALL
from ..rules.grid.misplaced import misplaced
from ..rules.model.campaign import KIND_OF, Campaign
from ..rules.model.exits import reachable, spelled_out, ways_from
from ..rules.model.records import Area, Category, Individual, Item, MagicItem, RandomTable, Record, Species, Spell
from ..rules.model.refusal import nearest
from ..rules.model.shelf import Shelf, fold
from ..rules.model.table import Table
from ..rules.names.references import Reference, references_in
from ..rules.random_tables.faults import faults_in
from . import content
from .files.problems import Problem
from .folder import Folder

_MOST_GUESSES = 30  # guesses at misspelt names, since each costs a look at every name


def audit(folder: Folder) -> list[Problem]:
    campaign, path_of = folder.campaign, folder.path_of
    holders: list[Record | Table] = [campaign.table, *(r for shelf in campaign.shelves.values() for r in shelf)]
    lost = [(holder, reference) for holder in holders for reference in dangling(campaign, holder)]
    found = [(holder, _missing(campaign, each, n < _MOST_GUESSES), False) for n, (holder, each) in enumerate(lost)]
    found += [(holder, text, True) for holder in holders for text in _oddities(campaign, holder)]
    records = [holder for holder in holders if isinstance(holder, Record)]
    found += [(record, f"{at}: {text}", False) for record in records for at, text in misplaced(campaign, record)]
    for table in campaign.shelf(RandomTable):
        found += [(table, f"{at}: {text}", warning) for at, text, warning in faults_in(campaign.unguarded(), table)]
    found += [(area, text, False) for area, text in _in_two_places(campaign)]
    if not campaign.has_broken_records:  # a broken file may hold the key, or the way there
        found += [(holder, text, False) for holder, text in _lost_keys(campaign)]
        found += _unreachable(campaign)
    return sorted(folder.problems + [Problem(path_of(holder) or "", text, warning) for holder, text, warning in found])


def dangling(campaign: Campaign, holder: Record | Table) -> list[Reference]:
    return [each for each in references_in(campaign, holder) if each.found is None and not each.link.weak]


def _missing(campaign: Campaign, reference: Reference, guessing: bool) -> str:
    kinds = [kind for kind in reference.link.to if issubclass(kind, Record)]
    what = "good" if Item in reference.link.to else " or ".join(KIND_OF[kind] for kind in kinds)
    guess = None
    if guessing:
        known = names_on_offer(campaign) if what == "good" else [n for k in kinds for n in campaign.shelf(k).names()]
        guess = nearest(reference.name, known[:2000])
    cure = f"did you mean {guess}?" if guess else "make it, or name another"
    problem = f'there is no {what} "{reference.name}"; {cure}'
    nowhere = "the exit leads nowhere: " if reference.path.endswith(".to") else ""
    return f"{reference.path}: {nowhere}{problem}"


def _in_two_places(campaign: Campaign) -> Iterator[tuple[Area, str]]:
    first: dict[str, str] = {}
    for area in campaign.areas.sorted():
        for n, entry in enumerate(area.individuals, 1):
            if other := first.get(fold(entry)):
                cure = f'take one out, or write "{entry} x1" for a copy'
                yield area, f"individuals.{n}: {entry} is listed in {other} too; {cure}"
            elif entry in campaign.individuals:
                first[fold(entry)] = area.name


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
    held += [(page, *found) for page in campaign.shelf(Category) for found in _all_items(page.items, "items")]
    written = [item for area in campaign.areas for item in as_written(campaign, area).items]
    written += [item for who in campaign.individuals for item in as_written(campaign, who).inventory]
    existing = {fold(item.name) for _, _, item in held}
    existing |= {fold(item.name) for _, item in _all_items(tuple(written), "")}
    needs = [(holder, at, field, getattr(item, field)) for holder, at, item in held for field in ("key", "fuel")]
    needs += [(area, f"exits.{n}", "key", e.key) for area in campaign.areas for n, e in enumerate(area.exits, 1)]
    for holder, at, field, name in needs:
        if name and fold(name) not in existing and not on_offer(campaign, name):
            cure = "put one in an area, an inventory or the store"
            yield holder, f'{at}.{field}: the {field} "{name}" does not exist; {cure}'


def _oddities(campaign: Campaign, holder: Record | Table) -> Iterator[str]:
    if isinstance(holder, Individual | Species):
        for trait in holder.traits:
            if fold(trait) not in map(fold, campaign.rules.amplifiers):
                yield f'traits: "{trait}" is unknown; the nearest is {nearest(trait, campaign.rules.amplifiers, 0)}'
    if isinstance(holder, Individual | Species | Spell | MagicItem):
        spheres = campaign.spells.derived(_spheres)
        if not holder.resists.keys() <= spheres:  # the library's resistances are never typing mistakes
            spheres = spheres | content.library_spells().derived(_spheres)
        for sphere in holder.resists.keys() - spheres:
            yield f"resists.{sphere}: no spell has that sphere; the nearest is {nearest(sphere, spheres, 0)}"
    if isinstance(holder, Spell) and holder.life and not holder.every:
        yield 'life: it never ticks; say how often, as in every = "10s"'
    if isinstance(holder, Area):
        yield from _area_oddities(campaign, holder)


def _spheres(spells: Shelf[Spell]) -> set[str]:
    return {FALL, *(spell.sphere.strip().lower() for spell in spells if spell.sphere)}


def _area_oddities(campaign: Campaign, area: Area) -> Iterator[str]:
    directions = [fold(way.direction) for way in ways_from(campaign.areas, area)]
    for direction in sorted({d for d in directions if directions.count(d) > 1}):
        yield f"exits: two of them lead {direction}, and only the first is taken; rename one, or its way back"
    if area.wanderers and not area.wander_every:
        yield 'wanderers: they are never rolled; say how often, as in wander_every = "30m"'
    for n, station in enumerate(area.stations, 1):
        if station.name not in campaign.individuals and station.name not in campaign.species:
            yield f'stations.{n}.name: there is no individual or species "{station.name}"; name one, as in "Goblin"'
    for n, weather in enumerate(area.weather, 1):
        for closed in weather.closes:
            if fold(spelled_out(closed)) not in directions:
                yield f'weather.{n}.closes: no exit leads "{closed}"; name one of this area\'s exits'


def _unreachable(campaign: Campaign) -> Iterator[tuple[Area, str, bool]]:
    """Yield the areas that cannot be reached.

    Areas are loose containers until some are joined. Then each should be in reach of where the party has been, or
    of an entrance. One with no exits at all is only a warning: it is an area as the book has them, for `enter`.
    """
    areas = campaign.areas
    joined = [area for area in areas.sorted() if ways_from(areas, area)]
    reached = reachable(areas, [area for area in areas if area.entrance])
    beyond = [area for area in joined if fold(area.name) not in reached]
    if not beyond:
        return
    known = [area for area in joined if area.visited or any(campaign.area_of(g) is area for g in campaign.groups)]
    starts = known or beyond[:1]
    start = starts[0].name
    reached |= reachable(areas, starts)
    for area in areas.sorted():
        if fold(area.name) not in reached and not area.visited:
            loose = not ways_from(areas, area)
            yield area, f"exits: {area.name} cannot be reached from {start}; dig an exit that leads to it", loose
