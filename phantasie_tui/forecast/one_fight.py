"""Playing a fight to its end, move for move as `auto` and `play` would, with dice of its own.

The enemies play as `auto` would. The players strike, heal and cast, keep the weapon in hand, and never flee.
"""

from random import Random

from ..rules import events, tactics
from ..rules.bookkeeping.lists import home_side, living, seat_of
from ..rules.bookkeeping.turns import who_is_up
from ..rules.figures.bodies import body_of
from ..rules.figures.forecast import Ending
from ..rules.model.campaign import Campaign
from ..rules.model.dice import Dice
from ..rules.model.quantities import SECOND
from ..rules.model.refusal import Refusal
from ..rules.model.table import SIDES, Side
from ..rules.step import Step
from ..rules.world.timekeeper import batter_up, heal_by_the_day, midnights_passed, settle

_MOST_ACTIONS, _MOST_ACTIONS_A_FIGHTER = 2000, 100  # past which a fight is taken to be one that nobody can win
_PARRIES_A_FIGHTER = 10  # in a row, by which even the slowest has had a turn
_CHANGES_A_FIGHT = ("spell", "modifier", "side", "recharge")
_OUTLASTS_A_FIGHT = 300 * SECOND


def play(fight: Campaign, number: int, fresh: bool = False) -> Ending:
    """Play a fight with dice that follow from the campaign's seed and a number. A `fresh` one draws new ready times."""
    luck = Random(f"{fight.settings.seed}:{number}")
    step = _next_step(fight, luck)
    if fresh:
        step.change_group(fighting=False)
    settle(step)
    actions, most_actions, goes_on = 0, _MOST_ACTIONS + _MOST_ACTIONS_A_FIGHTER * len(fight.seats), True
    idle, robbed = 0, False
    while goes_on and actions < most_actions and not _beaten(step.campaign):
        step = _next_step(step.campaign, luck)
        goes_on = _take_turn(step)
        actions += 1
        robbed = robbed or events.LiesLow in map(type, step.events)
        idle = idle + 1 if step.events and isinstance(step.events[-1], events.Parried) else 0
        if idle > len(fight.seats) and _is_a_standoff(step.campaign, idle):
            break
    end, players = step.campaign, (body.name for body in living(fight, "players"))
    fallen = tuple(name for name in players if name in end.individuals and not body_of(end, name).alive)
    return Ending(_beaten(end), fallen, end.table.clock - fight.table.clock, actions, robbed)


def _is_a_standoff(campaign: Campaign, parries: int) -> bool:
    """Return whether everyone only waits, with nothing running out that could change his mind."""
    if any(timer.ends is not None and timer.kind in _CHANGES_A_FIGHT for timer in campaign.table.timers):
        return False
    return parries >= _PARRIES_A_FIGHTER * len(campaign.seats)


def _next_step(campaign: Campaign, luck: Random) -> Step:
    step = Step(campaign, anyway=True)
    step.dice = Dice(luck.getrandbits(64), 0)
    return step


def _take_turn(step: Step) -> bool:
    """Go to whoever is next, and make his move. Returns whether anything more can happen."""
    try:
        batter_up(step)
    except Refusal:  # the limit on ticks: all lie helpless for hours
        return False
    heal_by_the_day(step, midnights_passed(step))
    up = who_is_up(step.campaign)
    if up is None:
        return not any(isinstance(event, events.NobodyCanAct) for event in step.events)
    is_foe = seat_of(step.campaign, up.name).side == "enemies"
    flees = is_foe and home_side(step.campaign, up.name) == "enemies"
    if move := tactics.propose(step.campaign, up.name, flees=flees, keeps_weapon=not is_foe):
        tactics.play(step, up.name, move)
    step.counted.clear()  # nobody reads these tallies
    settle(step)
    return move is not None


def _beaten(campaign: Campaign) -> Side | None:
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
