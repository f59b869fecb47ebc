"""Checks on a d100, and falling."""

from . import events
from .individuals import body_of
from .numbers import fighter_of
from .results import Check
from .step import Step
from .values import Statistic
from .wounds import hurt


def check(step: Step, who: str, statistic: Statistic, modifier: int = 0) -> Check:
    """Throw a check. Passes on d100 at or under the real statistic plus the modifier."""
    need = body_of(step.campaign, who).real[statistic] + modifier
    return Check(step.dice.d(100, f"{who}'s {statistic.replace('_', '-')}", need), need)


def notices(step: Step, victim: str, thief: str) -> bool:
    """Return whether the victim notices.

    Perception, less the thief's thieving levels, plus the victim's highest level in anything.
    """
    if not fighter_of(step.campaign, victim).able:
        step.tell(events.Oblivious(victim))
        return False
    edge = max(step.individual(victim).levels.each()) - step.individual(thief).levels.thieving
    result = check(step, victim, "perception", edge * step.rules.notice_per_level)
    step.tell(events.Watched(thief, victim, result))
    return result.passed


def fall(step: Step, who: str, feet: int) -> None:
    """Have him fall. A point a foot, or none on an agility check. Armour does not help."""
    result = check(step, who, "agility", -feet * step.rules.fall_check_per_foot)
    amount = 0 if result.passed else feet * step.rules.fall_per_foot
    step.tell(events.Fell(who, feet, result, amount))
    hurt(step, who, amount)
