"""Playing a fight to its end, move for move as `auto` and `play` would, with dice of its own.

The enemies play as `auto` would. The players strike, heal and cast, keep the weapon in hand, and never flee.
"""

from collections.abc import Sequence
from math import fsum
from random import Random

from ..rules import events, tactics
from ..rules.bookkeeping.lists import living
from ..rules.bookkeeping.turns import who_is_up
from ..rules.figures.bodies import body_of
from ..rules.figures.forecast import Ending
from ..rules.model.campaign import Campaign
from ..rules.model.dice import Dice
from ..rules.model.refusal import Refusal
from ..rules.step import Step
from ..rules.world.timekeeper import batter_up, heal_by_the_day, midnights_passed, settle
from .fight_loop import Turn, beaten, move_of, play_out


def play(fight: Campaign, number: int, fresh: bool = False, weighs_peril: bool = False) -> Ending:
    """Play a fight with dice that follow from the campaign's seed and a number. A `fresh` one draws new ready times."""
    luck = Random(f"{fight.settings.seed}:{number}")
    step = _next_step(fight, luck)
    if fresh:
        step.change_group(fighting=False)
    settle(step)
    robbed, peril = False, 0.0
    players = [body.name for body in living(fight, "players")]

    def take_turn(campaign: Campaign) -> Turn:
        nonlocal robbed, peril
        step = _next_step(campaign, luck)
        goes_on = _take_turn(step)
        robbed = robbed or events.LiesLow in map(type, step.events)
        if weighs_peril:
            peril += _peril(campaign, step.events, players)
        return Turn(step.campaign, step.events, goes_on)

    end, actions = play_out(step.campaign, take_turn)
    fallen = tuple(name for name in players if name in end.individuals and not body_of(end, name).alive)
    return Ending(beaten(end), fallen, end.table.clock - fight.table.clock, actions, robbed, peril)


def _peril(before: Campaign, told: Sequence[events.Event], players: Sequence[str]) -> float:
    """Return the deaths that a turn risked. A blow counts as its chance to kill, whether or not it did.

    The mean is that of the deaths themselves, but a few fights show a risk of one in a hundred.
    """
    blows = [event for event in told if isinstance(event, events.Struck) and event.target in players]
    dead = {event.who for event in told if isinstance(event, events.Died) and event.who in players}
    by_blows = fsum(blow.swing.kill(body_of(before, blow.target).life_force) for blow in blows)
    return by_blows + len(dead.difference(blow.target for blow in blows))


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
    if move := move_of(step.campaign, up.name):
        tactics.play(step, up.name, move)
    step.counted.clear()  # nobody reads these tallies
    settle(step)
    return move is not None
