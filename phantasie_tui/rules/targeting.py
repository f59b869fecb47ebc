"""Who can be reached, seen or caught. No other module decides that."""

from .campaign import Campaign
from .individuals import Body, body_of
from .lists import living, seat_of, top
from .table import other


def foes_of(campaign: Campaign, name: str) -> list[Body]:
    """Return the living of the other list, in the order that he would go for them."""
    return living(campaign, other(seat_of(campaign, name).side))


def friends_of(campaign: Campaign, name: str) -> list[Body]:
    """Return the living of his own list, himself among them."""
    return living(campaign, seat_of(campaign, name).side)


def visible_foes(campaign: Campaign, name: str) -> list[Body]:
    return [foe for foe in foes_of(campaign, name) if not foe.individual.hidden]


def opponent_of(campaign: Campaign, name: str) -> Body | None:
    """Return whom he attacks when nobody is named: the top of the list that faces him."""
    seat = campaign.seat(name)
    return top(campaign, other(seat.side)) if seat else None


def target_when_called(campaign: Campaign, name: str) -> Body | None:
    """Return whom Batter Up! turns him to: his last target, while that is a living foe."""
    last = campaign.seat(seat_of(campaign, name).target)
    if last is None or last.side == seat_of(campaign, name).side:
        return None
    body = body_of(campaign, last.name)
    return body if body.alive else None
