"""Who is in the current area without being at the table."""

from ..model.campaign import Campaign, remembered
from ..model.shelf import fold
from .bodies import is_alive


def _unseated(campaign: Campaign) -> list[str]:
    return [entry for entry in campaign.area.individuals if fold(entry) not in campaign.seated_anywhere]


@remembered
def fallen(campaign: Campaign) -> list[str]:
    """The dead who were left lying in this area."""
    known = (campaign.individuals.get(entry) for entry in _unseated(campaign))
    return [who.name for who in known if who and not is_alive(campaign, who)]


@remembered
def waiting(campaign: Campaign) -> list[str]:
    """Those who are in this area and could come to the table, as the area lists them."""
    unseated = _unseated(campaign)
    dead = set(map(fold, fallen(campaign) if unseated else ()))
    return [entry for entry in unseated if fold(entry) not in dead]


def to_be_seated(campaign: Campaign) -> list[str]:
    """Return those who come to the table when nobody is named. Prisoners do not."""
    known = campaign.individuals
    return [entry for entry in waiting(campaign) if not (entry in known and known[entry].surrendered)]
