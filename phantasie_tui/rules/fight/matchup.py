"""One individual's numbers against another, where both now stand.

The grid's code is imported late, so that the first frame does not wait for it.
"""

from collections.abc import Mapping

from ..bookkeeping.checks import chance_to_notice
from ..bookkeeping.lists import seat_of
from ..figures.bodies import Body
from ..figures.numbers import Fighter, Total, fighter_of, four_numbers, is_blind, is_hidden_from, maneuverability
from ..figures.odds import Swing, swing_of
from ..model.campaign import Campaign
from ..model.roads import grid_here


def swing_between(campaign: Campaign, name: str, target: str) -> Swing:
    """Work out the swing that a fighter would make now. On a grid, that is from the cell that he would close in to."""
    return swing_of(*_facing(campaign, name, target), campaign.rules)


def _facing(campaign: Campaign, name: str, target: str) -> tuple[Fighter, Fighter]:
    from ..grid.board import board_of
    from ..grid.paths import approach_to
    from ..grid.reach import with_grid_terms

    board = board_of(campaign)
    approach = approach_to(campaign, name, target) if board and {name, target} <= board.at.keys() else None
    at = approach.walk.path[-1] if approach and approach.walk and approach.strikes else None
    return with_grid_terms(campaign, fighter_of(campaign, name), fighter_of(campaign, target), at)


def sees_it_coming(campaign: Campaign, attacker: Fighter, victim: Fighter) -> bool:
    """Return whether the victim of a sneak attack notices with no check, since he is fighting and faces it."""
    from ..grid.reach import FROM_BEHIND

    is_wary = campaign.rules.wary_in_a_fight and victim.able and seat_of(campaign, victim.body.name).wary
    return is_wary and not (is_blind(victim) or any(term.label == FROM_BEHIND for term in attacker.aim))


def is_on_guard(campaign: Campaign, name: str, target: str) -> bool:
    """Return whether someone is sure to see a thief come at him."""
    attacker, victim = _facing(campaign, name, target)
    return not is_hidden_from(attacker.body, victim.body) and sees_it_coming(campaign, attacker, victim)


def sneak_odds(campaign: Campaign, name: str, target: str) -> tuple[float, float] | None:
    """Return the chances that a sneak attack hits and that it kills, or None if it is sure to be noticed."""
    attacker, victim = _facing(campaign, name, target)
    noticed = chance_to_notice(campaign, target, name)
    usual = maneuverability(fighter_of(campaign, target), attacker.body, campaign.rules).value
    if is_on_guard(campaign, name, target) or noticed == 1 or usual <= 0:
        return None
    swings = [(noticed, swing_of(attacker, victim, campaign.rules))]
    swings += (((1 - noticed) / usual, swing_of(attacker, victim, campaign.rules, n)) for n in range(1, usual + 1))
    kill = sum(share * swing.kill(victim.body.life_force) for share, swing in swings)
    return sum(share * swing.hit for share, swing in swings), kill


def numbers_of(campaign: Campaign, name: str, opponent: Body | None = None) -> Mapping[str, Total]:
    fighter = fighter_of(campaign, name)
    if opponent and grid_here(campaign):
        from ..grid.reach import with_grid_terms

        rival = fighter_of(campaign, opponent.name)
        fighter = with_grid_terms(campaign, rival, with_grid_terms(campaign, fighter, rival)[0])[1]
    return four_numbers(fighter, opponent, campaign.rules)
