"""Who flies, who is aloft, and who can open a door.

A flier is down while he is helpless, held or prone. Outdoors he is aloft, and out of the reach of blows from the
ground, except from his own blow until his next turn and while he holds someone.
"""

from ..model.campaign import Campaign, remembered
from ..model.house_rules import Rules
from ..model.roads import is_under_the_sky
from ..model.shelf import fold
from ..model.table import Group, Seat
from .bodies import Body, body_of, is_unintelligent, seated_bodies

PRONE = "Prone"
_NOBODY: frozenset[str] = frozenset()


def flies(campaign: Campaign, body: Body) -> bool:
    timers = campaign.timers_on(body.name)
    if not (body.species.flies or (timers and any(timer.flies for timer in timers))):
        return False
    return body.alive and not any(timer.helpless or timer.held or timer.name == PRONE for timer in timers)


def is_aloft(campaign: Campaign, group: Group, seat: Seat) -> bool:
    if (seat.low and group.fighting) or not flies(campaign, body_of(campaign, seat.name)):
        return False
    return is_under_the_sky(campaign, group) and all(fold(t.holder) != fold(seat.name) for t in campaign.table.timers)


def sky_fliers(campaign: Campaign) -> frozenset[str]:
    """Return those here who fly under the open sky, whether or not they have swooped."""
    has_wings: bool | None = campaign.library_memo.get("wings")  # `remembered` by hand, since every turn asks
    if has_wings is None:
        has_wings = campaign.library_memo["wings"] = any(each.flies for each in campaign.species.by_key.values())
    if has_wings:
        return _sky_fliers(campaign)
    for timer in campaign.table.timers:
        if timer.flies:
            return _sky_fliers(campaign)
    return _NOBODY


@remembered
def _sky_fliers(campaign: Campaign) -> frozenset[str]:
    bodies = seated_bodies(campaign).values()
    if not (any(body.species.flies for body in bodies) or any(timer.flies for timer in campaign.table.timers)):
        return _NOBODY
    if not is_under_the_sky(campaign, campaign.table.here):
        return _NOBODY
    return frozenset([body.name for body in bodies if flies(campaign, body)])


def those_aloft(campaign: Campaign) -> frozenset[str]:
    fliers, here = sky_fliers(campaign), campaign.table.here
    return fliers and frozenset(name for name in fliers if is_aloft(campaign, here, campaign.seats[fold(name)]))


def those_above(campaign: Campaign, name: str) -> frozenset[str]:
    """Return those whom someone cannot touch. One flier can always get at another."""
    fliers = sky_fliers(campaign)
    return those_aloft(campaign) if fliers and name not in fliers else _NOBODY


def beyond_weapon(campaign: Campaign, armed: Body) -> frozenset[str]:
    """Return those who are too high for the weapon that someone has in hand."""
    above = those_above(campaign, armed.name)
    return _NOBODY if above and armed.weapon_type[0] in "34" else above


def has_hands(body: Body, rules: Rules) -> bool:
    """The intelligent have hands, and so has whoever holds a weapon, unless a trait says otherwise."""
    if body.has_trait("no hands"):
        return False
    return body.has_trait("hands") or body.weapon is not None or not is_unintelligent(body.species, rules)
