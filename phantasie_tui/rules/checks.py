"""Checks on a d100, and falling."""

from typing import NamedTuple

from .individuals import body_of
from .numbers import fighter_of
from .step import Step
from .wounds import hurt


class Check(NamedTuple):
    die: int
    need: int

    @property
    def passed(self) -> bool:
        return self.die <= self.need

    @property
    def margin(self) -> int:
        return self.need - self.die


def check(step: Step, who: str, statistic: str, modifier: int = 0) -> Check:
    """Passes on d100 at or under the real statistic plus the modifier."""
    need = body_of(step.campaign, who).real[statistic] + modifier
    return Check(step.dice.d(100, f"{who}'s {statistic.replace('_', '-')}", need), need)


def notices(step: Step, victim: str, thief: str) -> bool:
    """Perception, less the thief's thieving levels, plus the victim's highest level in anything."""
    if not fighter_of(step.campaign, victim).able:
        step.tell("oblivious", target=victim)
        return False
    edge = max(step.individual(victim).levels.each()) - step.individual(thief).levels.thieving
    result = check(step, victim, "perception", edge * step.rules.notice_per_level)
    step.tell("noticed" if result.passed else "unnoticed", who=thief, target=victim, check=result)
    return result.passed


def fall(step: Step, who: str, feet: int) -> None:
    """A point a foot, or none on an agility check. Armour does not help."""
    result = check(step, who, "agility", -feet * step.rules.fall_check_per_foot)
    amount = 0 if result.passed else feet * step.rules.fall_per_foot
    step.tell("fell" if amount else "landed", who=who, feet=feet, check=result, amount=amount)
    hurt(step, who, amount)
