"""How an individual appears to the players: whether he is one of their own, and what they call him."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from ..rules.campaign import Campaign, Shelf, fold
from ..rules.individuals import body_of
from ..rules.records import Individual, Item
from ..rules.table import Group, Seat


def in_party(campaign: Campaign, name: str) -> bool:
    """Whether the players may know his figures: a character's, or an ally's. A charm changes that neither way."""
    who = campaign.individuals.get(name)
    if who and who.player:
        return True
    if who is None or who.alias:
        return False
    seat = campaign.seat(name) or seat_elsewhere(campaign, name)
    homes = (timer.home for timer in campaign.timers_on(name) if timer.home)
    return seat is not None and next(homes, seat.side) == "players"


def seat_elsewhere(campaign: Campaign, name: str) -> Seat | None:
    seats = (seat for group in campaign.table.elsewhere for seat in group.seats)
    return next((seat for seat in seats if fold(seat.name) == fold(name)), None)


def public_name(campaign: Campaign, who: Individual) -> str:
    """His alias, or his name. Numbers close up over the hidden and the disguised, whom a gap would give away."""
    if who.alias:
        return who.alias
    stem, number = _numbered(who.name)
    missing = bisect_left(campaign.individuals.derived(_unknown_numbers).get(fold(stem), []), number) if number else 0
    return f"{stem} {number - missing}" if missing else who.name


def _numbered(name: str) -> tuple[str, int]:
    stem, _, ending = name.rpartition(" ")
    return (stem, int(ending)) if stem and ending.isdecimal() else (name, 0)


def _unknown_numbers(shelf: Shelf[Individual]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for stem, number in sorted(_numbered(key) for key, who in shelf.by_key.items() if who.hidden or who.alias):
        if number:
            found.setdefault(stem, []).append(number)
    return found


def is_out_of_sight(campaign: Campaign, group: Group, name: str) -> bool:
    """Return whether a grid keeps someone from the players: he is not one of theirs, and none of them sees him."""
    if not campaign.area_of(group).grid or in_party(campaign, name):
        return False
    from . import sightings  # a campaign with no grid never needs it

    return not sightings.is_sighted(sightings.as_for(campaign, group), name)


def fight_in_sight(campaign: Campaign, group: Group) -> bool:
    """Return whether the players can see a fight. The rules count an unseen foe as a fight, and they must not."""
    foes = (campaign.individuals.get(seat.name) for seat in group.seats if seat.side == "enemies")
    living = (who for who in foes if who and not who.hidden and body_of(campaign, who).alive)
    return group.fighting and any(not is_out_of_sight(campaign, group, who.name) for who in living)


def known_items(items: Sequence[Item], depth: int = 0) -> Iterator[tuple[int, Item]]:
    """Yield each thing that he knows he carries, and how deep it lies. A container is unknown until it is opened."""
    for item in items:
        yield depth, item
        if item.lid == "open":
            yield from known_items(item.contents, depth + 1)
