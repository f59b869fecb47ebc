"""How those in an area take the party: hostile, neutral or friendly.

Someone's own attitude comes first, then his species'. With neither, the unintelligent and those of an alignment below 0
are hostile, and the rest neutral. Players' characters and hirelings are friendly.
"""

from collections import Counter

from ..bookkeeping.equipment import counted_people
from ..bookkeeping.lists import living
from ..figures.bodies import STAND_IN, is_unintelligent
from ..figures.inhabitants import to_be_seated, waiting
from ..model.campaign import Campaign
from ..model.records import Individual, Species
from ..model.roads import road_here
from ..model.shelf import fold
from ..model.values import Attitude
from ..names.references import someone_called


def meant_by(campaign: Campaign, entry: str) -> Individual | Species | None:
    """Return the individual that an area's entry names, or what its copies are made from."""
    name, count = counted_people(campaign, entry)
    return someone_called(campaign, name, several=bool(count))


def attitude_of(campaign: Campaign, who: Individual | Species) -> Attitude:
    species = who if isinstance(who, Species) else campaign.species.get(who.species) or STAND_IN
    if isinstance(who, Individual) and (who.hired or (who.player and not who.attitude)):
        return "friendly"
    traits = map(fold, (*species.traits, *who.traits))
    if (who is species or not who.attitude) and "friendly to thieves" in traits and _has_a_thief(campaign):
        return "friendly"
    alignment = species.alignment if who.alignment is None else who.alignment
    unintelligent = is_unintelligent(species, campaign.rules)
    return who.attitude or species.attitude or ("hostile" if alignment < 0 or unintelligent else "neutral")


def _has_a_thief(campaign: Campaign) -> bool:
    return any(body.individual.levels.thieving for body in living(campaign, "players"))


def at_hand(campaign: Campaign) -> list[str]:
    """Return those whom the party can deal with. On the road, that is only those whom it has met there."""
    entries = waiting(campaign)
    if not (entries and (road := road_here(campaign))):
        return list(entries)
    behind, found = Counter(road.journey.behind), []
    for entry in entries:
        behind[entry] -= 1
        if behind[entry] < 0:
            found.append(entry)
    return found


def hostile(campaign: Campaign) -> list[str]:
    """Return those at hand who would fight. Prisoners would not."""
    free = set(to_be_seated(campaign))
    meant = ((entry, meant_by(campaign, entry)) for entry in at_hand(campaign) if entry in free)
    return [entry for entry, who in meant if who and attitude_of(campaign, who) == "hostile"]


def peaceful(campaign: Campaign) -> list[str]:
    foes = set(hostile(campaign))
    return [entry for entry in at_hand(campaign) if entry not in foes]
