"""Who can be reached, seen or caught. No other module decides that."""

from .campaign import Campaign
from .individuals import Body, body_of
from .lists import living, seat_of, top
from .numbers import is_hidden_from
from .table import other


def foes_of(campaign: Campaign, name: str) -> list[Body]:
    """Return the living of the other list, in the order that he would go for them."""
    return living(campaign, other(seat_of(campaign, name).side))


def friends_of(campaign: Campaign, name: str) -> list[Body]:
    """Return the living of his own list, himself among them."""
    return living(campaign, seat_of(campaign, name).side)


def visible_foes(campaign: Campaign, name: str) -> list[Body]:
    onlooker = body_of(campaign, name)
    return [foe for foe in foes_of(campaign, name) if not is_hidden_from(foe, onlooker)]


def foes_within_reach(campaign: Campaign, name: str) -> list[Body]:
    return foes_of(campaign, name)


def chosen_target(campaign: Campaign, name: str, foes: list[Body]) -> Body:
    """Return whom of some foes he goes for. It is the first, unless one of his traits says otherwise."""
    body = body_of(campaign, name)
    if not campaign.rules.full_tactics:
        return foes[0]
    if body.has_trait("rescuer"):
        wards = {friend.name for friend in friends_of(campaign, name) if friend.has_trait("rescued")} - {name}
        if attacker := next((foe for foe in foes if seat_of(campaign, foe.name).target in wards), None):
            return attacker
    if body.has_trait("teamwork"):
        by_name = {foe.name: foe for foe in foes}
        targets = (
            seat_of(campaign, friend.name).target for friend in friends_of(campaign, name) if friend.name != name
        )
        if shared := next((by_name[target] for target in targets if target in by_name), None):
            return shared
    if body.has_trait("aggressive"):
        return min(foes, key=lambda foe: foe.life_force / foe.max_life_force)
    return foes[0]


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
