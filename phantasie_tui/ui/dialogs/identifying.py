"""Choosing a find to identify."""

from ...commands.language.builder import CommandText, command, item_token, place_token
from ...rules.bookkeeping import lists
from ...rules.bookkeeping.looks import look_of
from ...rules.bookkeeping.places import Place, floor
from ...rules.model.campaign import Campaign
from ...rules.model.unidentified import is_unidentified
from ..base.campaign_screen import CampaignScreen
from ..widgets.picker import Choice, Option


def identifying(campaign: Campaign, place: Place, line: int) -> CommandText:
    return command("identify {} from {}", item_token(place.items(campaign), line), place_token(campaign, place))


def finds(campaign: Campaign, name: str = "") -> list[Option[CommandText]]:
    """Return the unidentified things of one individual, or else of everyone here and of the floor."""
    outer = [Place(name)] if name else [*(Place(body.name) for body in lists.seated(campaign)), floor(campaign)]
    return [
        Option(f"{item.name} ({look_of(campaign, item)})", identifying(campaign, place, line), place.label(campaign))
        for each in outer
        for place in (each, *each.containers(campaign))
        for line, item in enumerate(place.items(campaign))
        if is_unidentified(item, place.usual_identity(campaign))
    ]


def pick_a_find(screen: CampaignScreen, name: str = "") -> None:
    help = "The players learn what it is. Until then they know only the look, in brackets."
    screen.pick(Choice("Identify", finds(screen.campaign, name), screen.run, help))
