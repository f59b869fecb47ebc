"""Those whom the party meets, an area's shop and the road, set out for the referee."""

from ..rules import attitudes, shops
from ..rules.campaign import Campaign
from ..rules.records import Individual
from ..rules.roads import Road
from . import wording
from .sheets import Heading


def standing(campaign: Campaign, entry: str) -> str:
    """Return in a few words how someone stands to the party."""
    who = attitudes.meant_by(campaign, entry)
    if who is None:
        return "no individual or species"
    if not isinstance(who, Individual):
        return attitudes.attitude_of(campaign, who)
    word = "hired" if who.hired else "prisoner" if who.surrendered else attitudes.attitude_of(campaign, who)
    return f"{word}, {wording.money(who.wage, campaign.rules)} a day" if who.wage else word


def portrait(campaign: Campaign, entry: str) -> list[str]:
    """Return what it takes to play someone's part: what the players see of him, and the referee's notes."""
    who = attitudes.meant_by(campaign, entry)
    lines: list[str] = [Heading(f"{entry}: {standing(campaign, entry)}")]
    kind = campaign.species.get(who.species) if isinstance(who, Individual) else None
    description = (who.description if who else "") or (kind.description if kind else "")
    lines += wording.lines_of(description or "There is no description yet.")
    if isinstance(who, Individual) and who.notes:
        lines += ["", Heading("Referee's notes"), *wording.lines_of(who.notes)]
    return lines


def shop_terms(campaign: Campaign) -> str:
    shop = shops.shop_here(campaign)
    if shop == shops.NO_SHOP:
        return ""
    asks, pays = (100 if percent is None else percent for percent in (shop.asks, shop.pays))
    stock = f"Sells {wording.series((name.rstrip('!') for name in shop.sells), 6)}. " if shop.sells else ""
    return f"{stock}Asks {asks}% of value, and pays {pays}%."


def on_the_road(road: Road) -> str:
    return f"On the road {'back ' * road.journey.back}to {road.to}, {wording.time(road.journey.left)} to go"
