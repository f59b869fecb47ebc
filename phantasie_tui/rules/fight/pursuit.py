"""Who follows a party that flees. Foes pursue through one exit, and no farther."""

from collections.abc import Sequence

from ..bookkeeping.lists import living, seat_of
from ..figures.bodies import Body, threshold
from ..figures.numbers import fighter_of
from ..figures.passage import hindrances
from ..model.campaign import Campaign
from ..model.exits import Way
from ..model.quantities import SECOND
from ..model.roads import length_of, speed_of
from .fleeing import can_get_to


def pursuers(campaign: Campaign, way: Way, fugitives: Sequence[str]) -> list[str]:
    """Return the foes who follow. None does while one of the party stays to face them."""
    party, riding = living(campaign, "players"), speed_of(campaign, fugitives, way)
    longest = campaign.rules.pursuit_seconds * SECOND
    if not party or not longest or any(body.name not in fugitives for body in party):
        return []
    if length_of(campaign, way, "fleeing", riding) > longest:
        return []
    slowest = min(_speed(campaign, body, riding) for body in party)
    return [foe.name for foe in living(campaign, "enemies") if _follows(campaign, foe, way, slowest)]


def _speed(campaign: Campaign, body: Body, riding: int = 100) -> float:
    """Return a runner's speed in percent: his species' or his mount's, under the spells that hasten or slow him."""
    speed: float = body.species.speed if riding == 100 else riding
    for timer in campaign.timers_on(body.name):
        speed = speed * timer.speed / 100
    return speed


def _follows(campaign: Campaign, foe: Body, way: Way, to_beat: float) -> bool:
    fighter, speed = fighter_of(campaign, foe.name), _speed(campaign, foe)
    if not fighter.able or fighter.held or foe.individual.hidden or seat_of(campaign, foe.name).pursued:
        return False
    keeps_up = speed > to_beat or (speed == to_beat and foe.has_trait("aggressive"))
    if not keeps_up or foe.life_force <= threshold(campaign, foe, "flees_at"):
        return False
    return can_get_to(campaign, foe.name, way) and not any(hindrances(campaign, way.exit, way.direction, [foe.name]))
