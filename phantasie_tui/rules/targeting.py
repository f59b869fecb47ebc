"""Who can be reached, seen or caught. No other module decides that."""

from .bookkeeping.lists import living, seat_of
from .figures.bodies import Body, body_of
from .figures.getting_about import beyond_weapon, sky_fliers
from .figures.numbers import is_hidden_from
from .grid.board import board_of
from .grid.cells import feet
from .grid.paths import approach_to, may_close_with
from .grid.reach import attackable
from .model.campaign import Campaign, remembered_while_seated
from .model.table import other

_WAYS_TRIED = 3


@remembered_while_seated
def foes_of(campaign: Campaign, name: str) -> list[Body]:
    """Return the living of the other list, in the order that a fighter goes for them: on a grid, the nearest first."""
    foes, board = living(campaign, other(seat_of(campaign, name).side)), board_of(campaign)
    if board is None or name not in board.at:
        return foes
    at, start = board.at, board.at[name]
    return sorted([foe for foe in foes if foe.name in at], key=lambda foe: feet(start, at[foe.name]))


def friends_of(campaign: Campaign, name: str) -> list[Body]:
    """Return the living of a fighter's own list, himself among them."""
    return living(campaign, seat_of(campaign, name).side)


def visible_foes(campaign: Campaign, name: str) -> list[Body]:
    onlooker = body_of(campaign, name)
    return [foe for foe in foes_of(campaign, name) if not (foe.individual.hidden and is_hidden_from(foe, onlooker))]


def soonest_attackable(campaign: Campaign, name: str, foes: list[Body], armed: Body | None = None) -> list[Body]:
    """Return those of some foes whom he can attack soonest, his last target first. With no grid, that is all of them.

    They are those whom he can attack from his cell, or else the nearest that one stride brings him to, or else the
    nearest that he has a way to.
    """
    board = board_of(campaign)
    if board is None or name not in board.at:
        return foes
    body, last = armed or body_of(campaign, name), seat_of(campaign, name).target
    if at_hand := attackable(campaign, body, foes):
        return sorted(at_hand, key=lambda foe: foe.name != last)
    farther: list[Body] = []
    for tried, foe in enumerate(foes):
        if farther and tried >= _WAYS_TRIED:
            break
        if farther and not may_close_with(campaign, name, foe.name, body):
            continue
        if approach := approach_to(campaign, name, foe.name, body):
            if approach.strikes:
                return [foe]
            farther.append(foe)
    return farther[:1]


def chosen_target(campaign: Campaign, name: str, foes: list[Body]) -> Body:
    """Return whom of some foes a fighter goes for. It is the first, unless one of his traits says otherwise."""
    body = body_of(campaign, name)
    if body.has_trait("friendly to thieves"):
        foes = [foe for foe in foes if not foe.individual.levels.thieving] or foes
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
        return min(foes, key=lambda foe: foe.share_of_life)
    return foes[0]


def target_when_called(campaign: Campaign, name: str) -> Body | None:
    """Return whom Batter Up! turns a fighter to: his last target, while that is a living foe whom he can attack."""
    too_high = sky_fliers(campaign) and beyond_weapon(campaign, body_of(campaign, name))
    if board_of(campaign):
        foes = visible_foes(campaign, name) or foes_of(campaign, name)
        foes = [foe for foe in foes if foe.name not in too_high] or foes
        return next(iter(soonest_attackable(campaign, name, foes) or foes), None)
    seat = seat_of(campaign, name)
    last = campaign.seat(seat.target)
    if too_high and (last is None or last.name in too_high):
        return next((foe for foe in visible_foes(campaign, name) if foe.name not in too_high), None)
    if last is None or last.side == seat.side:
        return None
    body = body_of(campaign, last.name)
    return body if body.alive else None
