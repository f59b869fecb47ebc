"""Taking turns until a fight is decided, for a forecast and for a playtest."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..rules import events, tactics
from ..rules.bookkeeping.lists import home_side, living, seat_of
from ..rules.model.campaign import Campaign
from ..rules.model.quantities import SECOND
from ..rules.model.table import SIDES, Side

_MOST_ACTIONS, _MOST_ACTIONS_A_FIGHTER = 2000, 100  # past which a fight is taken to be one that nobody can win
_PARRIES_A_FIGHTER = 10  # in a row, by which even the slowest has had a turn
_CHANGES_A_FIGHT = ("spell", "modifier", "side", "recharge")
_OUTLASTS_A_FIGHT = 300 * SECOND


class Turn(NamedTuple):
    campaign: Campaign
    events: Sequence[events.Event]
    goes_on: bool


def play_out(campaign: Campaign, take_turn: Callable[[Campaign], Turn]) -> tuple[Campaign, int]:
    """Take turns until a list is beaten, or nobody can win. Returns the campaign then, and the number of turns."""
    seats, actions, idle, goes_on = len(campaign.seats), 0, 0, True
    while goes_on and actions < _MOST_ACTIONS + _MOST_ACTIONS_A_FIGHTER * seats and not beaten(campaign):
        campaign, told, goes_on = take_turn(campaign)
        actions += 1
        idle = idle + 1 if told and isinstance(told[-1], events.Parried) else 0
        if idle > seats and _is_a_standoff(campaign, idle):
            break
    return campaign, actions


def move_of(campaign: Campaign, name: str) -> tactics.Move | None:
    is_foe = seat_of(campaign, name).side == "enemies"
    flees = is_foe and home_side(campaign, name) == "enemies"
    return tactics.propose(campaign, name, flees=flees, keeps_weapon=not is_foe)


def _is_a_standoff(campaign: Campaign, parries: int) -> bool:
    """Return whether everyone only waits, with nothing running out that could change his mind."""
    if any(timer.ends is not None and timer.kind in _CHANGES_A_FIGHT for timer in campaign.table.timers):
        return False
    return parries >= _PARRIES_A_FIGHTER * len(campaign.seats)


def beaten(campaign: Campaign) -> Side | None:
    """Return the list that has nobody left. One who is turned to stone does not count: he can neither fight nor die."""
    late = campaign.table.clock + _OUTLASTS_A_FIGHT
    statues = {
        name
        for timer in campaign.table.timers
        if timer.helpless and timer.unharmed and (timer.ends is None or timer.ends > late)
        for name in timer.targets
    }
    if campaign.table.here.fighting and not statues:
        return None
    return next((side for side in SIDES if all(body.name in statues for body in living(campaign, side))), None)
