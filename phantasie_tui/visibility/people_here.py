"""Whom the party sees in an area, besides those at the table.

Someone who is hostile, by his species or by his own attitude, is taken to be lying in wait, until he is seated, talked
to or taken prisoner.
"""

from typing import NamedTuple

from ..rules.areas.surroundings import is_dark
from ..rules.bookkeeping.equipment import counted_people
from ..rules.figures.bodies import STAND_IN
from ..rules.model.campaign import Campaign, remembered
from ..rules.model.grid_picture import cell_named
from ..rules.model.known_names import numbered, public_alias, public_name, stored_names
from ..rules.model.records import Individual, Species
from ..rules.model.roads import grid_here
from ..rules.model.secret_text import public_text
from ..rules.model.shelf import fold
from ..rules.people import attitudes
from .appearances import fight_in_sight, told_apart


class Bystander(NamedTuple):
    entry: str  # as the area lists him, or the crowd
    shown: str


@remembered
def bystanders(campaign: Campaign) -> tuple[Bystander, ...]:
    """Return those around the group that is at the table, in the order of the names that the players know."""
    group = campaign.table.here
    if not campaign.area.individuals or fight_in_sight(campaign, group) or is_dark(campaign, group):
        return ()
    met = {fold(meeting.who) for meeting in campaign.chronicle.meetings}
    seen = []
    for entry in attitudes.at_hand(campaign.unguarded()):
        who = attitudes.meant_by(campaign.unguarded(), entry)
        if who and _is_in_sight(campaign, who) and (fold(entry) in met or not _lies_in_wait(campaign, who)):
            seen.append((_shown(campaign, who, counted_people(campaign.unguarded(), entry)[1]), entry))
    seen.sort(key=lambda each: each[0])
    labels = told_apart(shown for shown, _ in seen)
    return tuple(Bystander(entry, label) for (_, entry), label in zip(seen, labels, strict=True))


def _is_in_sight(campaign: Campaign, who: Individual | Species) -> bool:
    if isinstance(who, Species):
        return True
    if who.hidden or not (grid_here(campaign) and (cell := cell_named(who.at))):
        return not who.hidden
    from ..rules.grid.exploring import party_sees  # a campaign with no grid never needs it

    return party_sees(campaign, cell)


def _lies_in_wait(campaign: Campaign, who: Individual | Species) -> bool:
    if isinstance(who, Individual) and who.surrendered:
        return False
    species = who if isinstance(who, Species) else campaign.unguarded().species.get(who.species) or STAND_IN
    return any(attitudes.attitude_of(campaign.unguarded(), each) == "hostile" for each in (species, who))


def _shown(campaign: Campaign, who: Individual | Species, count: str) -> str:
    """One of a series gets his number only when he is seated, and dice that are yet to be thrown are not told."""
    if isinstance(who, Species):
        name = public_text(who.name) or "someone"
    elif who.surrendered or stored_names(campaign).get(fold(who.name)):
        name = public_name(campaign, who)
    else:
        name = public_alias(who) or numbered(who.name)[0]
    if count in ("", "1"):
        return name
    return f"{name} x{count}" if count.isdecimal() else f"{name} (several)"
