"""What the players call someone. The table keeps only the names that differ from the obvious ones.

It is obvious that someone hidden has not been seen, that an alias is his name, and that numbers close up over the
hidden and the disguised, whom a gap would give away. visibility/naming.py gives the names out.
"""

from bisect import bisect_left

from .campaign import Campaign, remembered
from .records import Individual
from .secret_text import MARK, public_text
from .shelf import Shelf, fold


def public_alias(who: Individual) -> str:
    """Return an alias as the players read it. One that is all secret still keeps the real name from them.

    A name with a secret in it is its own alias, so that it is numbered among the others who read the same.
    """
    alias = who.alias or (MARK in who.name and (numbered(who.name)[0] if who.copy_of else who.name))
    return (public_text(alias) or "someone") if alias else ""


def public_name(campaign: Campaign, who: Individual) -> str:
    """Return the name that the players know an individual by."""
    stored = stored_names(campaign).get(fold(who.name), "") if campaign.table.known.names else ""
    return stored if stored and still_fits(stored, who) else obvious_name(campaign, who)


@remembered
def stored_names(campaign: Campaign) -> dict[str, str]:
    """Return the names that are not obvious, by folded name. One whom the players have yet to see has ""."""
    known = campaign.table.known
    return dict.fromkeys(map(fold, known.unseen), "") | {fold(each.name): each.shown for each in known.names}


def still_fits(shown: str, who: Individual) -> bool:
    """Return whether a name can stay. A new alias, or a real name of another sort, is meant to be seen."""
    stem = public_alias(who) or numbered(who.name)[0]
    return not who.player and fold(stem) in (fold(shown), fold(numbered(shown)[0]))


def obvious_name(campaign: Campaign, who: Individual) -> str:
    if public_alias(who) or who.player:
        return public_alias(who) or who.name
    stem, number = numbered(who.name)
    missing = bisect_left(campaign.individuals.derived(_unknown_numbers).get(fold(stem), []), number) if number else 0
    return f"{stem} {number - missing}" if missing else who.name


def other_name(campaign: Campaign, who: Individual) -> str:
    """Return an individual's name among the players if it is not his own, and they have seen him or he has an alias."""
    shown = public_name(campaign, who)
    if shown == who.name:
        return ""
    is_unseen = not stored_names(campaign).get(fold(who.name), not who.hidden)
    return public_alias(who) if is_unseen else shown


def numbered(name: str) -> tuple[str, int]:
    stem, _, ending = name.rpartition(" ")
    return (stem, int(ending)) if stem and ending.isdecimal() and len(ending) < 20 else (name, 0)


def _unknown_numbers(shelf: Shelf[Individual]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    unknown = (key for key, who in shelf.by_key.items() if who.hidden or who.alias or MARK in who.name)
    for stem, number in sorted(map(numbered, unknown)):
        if number:
            found.setdefault(stem, []).append(number)
    return found
