"""What a thief snatches, and from whom: the purse or one light, loose thing, whichever is worth most."""

from decimal import Decimal

from ..bookkeeping.places import Place
from ..bookkeeping.purse import coin_worth, wealth
from ..figures.bodies import Body
from ..figures.getting_about import those_above
from ..goods.transfer import move, move_money
from ..grid.board import board_of
from ..grid.paths import approach_to
from ..model.campaign import Campaign
from ..model.changes import replace
from ..step import Step


def _best_prize(campaign: Campaign, victim: str) -> tuple[Decimal, int | None]:
    """Return its worth and its line. The purse has no line."""
    who, rules = campaign.individuals[victim], campaign.rules
    prizes: list[tuple[Decimal, int | None]] = [(wealth(who, rules), None)]
    for line, item in enumerate(who.inventory):
        is_loose = not (item.equipped or item.hidden or item.contents or coin_worth(item, rules))
        if is_loose and item.weight <= rules.snatch_weight:
            prizes.append((item.value + item.money, line))
    return max(prizes, key=lambda prize: prize[0])


def has_loose_goods(campaign: Campaign, victim: str) -> bool:
    return _best_prize(campaign, victim)[0] > 0


def snatch(step: Step, thief: str, victim: str) -> None:
    line = _best_prize(step.campaign, victim)[1]
    if line is None:
        move_money(step, Place(victim), None, Place(thief))
    else:
        move(step, Place(victim), line, 1, Place(thief))
    step.change_seat(thief, has_booty=True)


def mark_for(campaign: Campaign, thief: Body, foes: list[Body]) -> str | None:
    """Return the foe with the best prize, of those on whom the thief can lay a hand this turn."""
    worth = {foe.name: _best_prize(campaign, foe.name)[0] for foe in foes}
    marks = sorted((name for name in worth if worth[name]), key=lambda name: -worth[name])
    return next((name for name in marks if _can_get_at(campaign, thief, name)), None)


def _can_get_at(campaign: Campaign, thief: Body, victim: str) -> bool:
    if victim in those_above(campaign, thief.name):
        return False
    board = board_of(campaign)
    if board is None or thief.name not in board.at:
        return True
    approach = approach_to(campaign, thief.name, victim, replace(thief, weapon=None))
    return bool(approach and approach.strikes)
