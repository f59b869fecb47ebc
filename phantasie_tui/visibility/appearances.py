"""How an individual appears to the players: whether he is one of their own, and what they call him."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ..rules.figures.bodies import body_of
from ..rules.model.campaign import Campaign
from ..rules.model.changes import replace
from ..rules.model.known_names import public_name as public_name
from ..rules.model.records import Item
from ..rules.model.roads import grid_under
from ..rules.model.secret_text import public_text
from ..rules.model.shelf import fold
from ..rules.model.table import Group
from ..rules.model.unidentified import in_party as in_party
from ..rules.model.unidentified import seat_elsewhere as seat_elsewhere


def characters_in(campaign: Campaign) -> list[str]:
    """Return those who can have a player: the characters, and the named allies."""
    named = (who.name for who in campaign.individuals if who.player or not who.copy_of)
    return sorted((name for name in named if in_party(campaign, name)), key=fold)


def is_out_of_sight(campaign: Campaign, group: Group, name: str) -> bool:
    """Return whether a grid keeps someone from the players: he is not one of theirs, and none of them sees him."""
    if not grid_under(campaign, group) or in_party(campaign, name):
        return False
    from ..rules.grid.exploring import is_sighted  # a campaign with no grid never needs these
    from .in_sight import as_for

    return not is_sighted(as_for(campaign, group), name)


def fight_in_sight(campaign: Campaign, group: Group) -> bool:
    """Return whether the players can see a fight. The rules count an unseen foe as a fight, and they must not."""
    foes = (campaign.individuals.get(seat.name) for seat in group.seats if seat.side == "enemies")
    living = (who for who in foes if who and not who.hidden and body_of(campaign, who).alive)
    return group.fighting and any(not is_out_of_sight(campaign, group, who.name) for who in living)


def known_items(items: Sequence[Item], depth: int = 0) -> Iterator[tuple[int, Item]]:
    """Yield what a character knows he carries, and how deep it lies. A container is unknown until it is opened."""
    for item in (each for each in items if not each.hidden):
        yield depth, replace(item, name=public_text(item.name), description=public_text(item.description))
        if item.lid == "open":
            yield from known_items(item.contents, depth + 1)


def told_apart(names: Iterable[str]) -> Iterator[str]:
    """Yield the names so that no two are alike: Wand, Wand #2."""
    met: Counter[str] = Counter()
    for name in map(public_text, names):
        met[fold(name)] += 1
        yield name if met[fold(name)] == 1 else f"{name} #{met[fold(name)]}"
