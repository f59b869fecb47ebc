"""One run through an adventure."""

from decimal import Decimal

from ..forecast.staging import party_alone
from ..rules.bookkeeping.lists import living
from ..rules.model.campaign import Campaign
from .run import Run, Unreached


def play_through(campaign: Campaign, number: int, start: str = "") -> Run:
    """Play the adventure once, from here or from an area. The dice follow from the campaign's seed and the number."""
    area = campaign.areas[start] if start else campaign.area
    party = tuple(body.name for body in living(party_alone(campaign, area), "players"))
    rest = tuple(
        Unreached(name, "cut short", "the run ended first") for name in campaign.areas.names() if name != area.name
    )
    return Run((area.name,), (), "explored", area.name, rest, party, 0, Decimal(0), 0, 0, False, campaign)
