"""How an individual appears to the players: whether he is one of their own, and what they call him."""

from bisect import bisect_left

from ..rules.campaign import Campaign, Shelf, fold
from ..rules.lists import members
from ..rules.records import Individual
from ..rules.table import Group


def party(campaign: Campaign) -> dict[str, Individual]:
    """Those whose figures the players may know, by folded name. A charm does not change that, either way."""
    if party not in campaign.memo:
        found = dict(campaign.individuals.derived(_characters))
        for seat in (seat for group in campaign.groups for seat in group.seats):
            home = next((timer.home for timer in campaign.timers_on(seat.name) if timer.home), seat.side)
            if home == "players" and (who := campaign.individuals.get(seat.name)) and not who.alias:
                found[fold(who.name)] = who
        campaign.memo[party] = found
    result: dict[str, Individual] = campaign.memo[party]
    return result


def _characters(shelf: Shelf[Individual]) -> dict[str, Individual]:
    return {key: who for key, who in shelf.by_key.items() if who.player}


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


def fight_in_sight(campaign: Campaign, group: Group) -> bool:
    """The rules count a hidden foe as a fight, and the players must not."""
    if not group.fighting:
        return False
    foes = {fold(seat.name) for seat in group.seats if seat.side == "enemies"}
    return any(fold(b.name) in foes and b.alive and not b.individual.hidden for b in members(campaign, group))
