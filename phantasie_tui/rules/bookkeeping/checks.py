"""Checks on a d100, and falling."""

from decimal import Decimal

from .. import events
from ..figures.bodies import body_of
from ..figures.numbers import FALL, after_resistance, fighter_of, resistance
from ..model.campaign import Campaign
from ..model.quantities import rounded
from ..model.results import Check
from ..model.values import Statistic
from ..step import Step
from .wounds import hurt


def check(step: Step, who: str, statistic: Statistic, modifier: int = 0, sure: int = 0) -> Check:
    """Throw a check. Passes on d100 at or under the real statistic plus the modifier."""
    need = body_of(step.campaign, who).real[statistic] + modifier
    if sure:
        need = bounded_need(need, sure)
    return Check(step.dice.d(100, f"{who}'s {statistic.replace('_', '-')}", need), need)


def bounded_need(need: int, sure: int) -> int:
    """Return the percent chance of passing, when `sure` faces at either end decide a check whatever its need."""
    return min(max(need, sure), 100 - sure)


def opposed_need(campaign: Campaign, who: str, statistic: Statistic, rival: str, theirs: Statistic) -> int:
    """Return 100 x own / (own + the other's), which suits a strength of 7000 as well as one of 70."""
    his, others = body_of(campaign, who).real[statistic], body_of(campaign, rival).real[theirs]
    return rounded(Decimal(100 * his) / (his + others))


def oppose(step: Step, who: str, statistic: Statistic, rival: str, theirs: Statistic) -> Check:
    """Throw an opposed check, and tell it."""
    need = opposed_need(step.campaign, who, statistic, rival, theirs)
    result = Check(step.dice.d(100, f"{who}'s {statistic.replace('_', '-')} against {rival}", need), need)
    step.tell(events.Opposed(who, statistic, rival, theirs, result))
    return result


def notices(step: Step, victim: str, thief: str) -> bool:
    """Return whether the victim notices.

    Perception, less the thief's thieving levels, plus the victim's highest level in anything.
    """
    if not fighter_of(step.campaign, victim).able:
        step.tell(events.Oblivious(victim))
        return False
    result = check(step, victim, "perception", _alertness(step.campaign, victim, thief))
    step.tell(events.Watched(thief, victim, result))
    return result.passed


def chance_to_notice(campaign: Campaign, victim: str, thief: str) -> float:
    if not fighter_of(campaign, victim).able:
        return 0
    need = body_of(campaign, victim).real["perception"] + _alertness(campaign, victim, thief)
    return bounded_need(need, 0) / 100


def _alertness(campaign: Campaign, victim: str, thief: str) -> int:
    edge = max(campaign.individuals[victim].levels.each()) - _stealth(campaign, thief)
    deafness = campaign.rules.deaf_penalty if any(timer.deaf for timer in campaign.timers_on(victim)) else 0
    return edge * campaign.rules.notice_per_level - deafness


def _stealth(campaign: Campaign, thief: str) -> int:
    body = body_of(campaign, thief)
    return body.individual.levels.thieving + (campaign.rules.hiding_levels if body.has_trait("hiding") else 0)


def fall(step: Step, who: str, feet: int) -> None:
    """Have an individual fall. A point a foot, or none on an agility check. Armour does not help."""
    resisted = resistance(step.campaign, who, FALL)
    if resisted == 100:
        step.tell(events.Immune(who, FALL))
        return
    result = check(step, who, "agility", -feet * step.rules.fall_check_per_foot)
    amount = 0 if result.passed else after_resistance(feet * step.rules.fall_per_foot, resisted)
    if resisted and not result.passed:
        step.tell(events.LossResisted(who, FALL, resisted, feet * step.rules.fall_per_foot, amount))
    step.tell(events.Fell(who, feet, result, amount))
    hurt(step, who, amount)
