"""What a creature is worth, the split when a fight ends, and buying levels.

Basic value = (maximum life force + protection) x damage / 25 x (1 + all levels / 4), with equipment and
without running effects. An enemy's value is noted when he falls, so that looting him does not lower it.
"""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import lru_cache

from .. import events
from ..figures.bodies import Body, body_of
from ..figures.numbers import Fighter, damage, fighter_of, protection
from ..model.campaign import Campaign, remembered
from ..model.changes import replace
from ..model.house_rules import Rules
from ..model.quantities import rounded
from ..model.refusal import Refusal
from ..model.shelf import fold
from ..model.table import Bounty
from ..model.values import Track
from ..step import Step
from .lists import home_side, seated


def basic_value(body: Body, rules: Rules) -> int:
    if body.individual.basic_value is not None:
        return body.individual.basic_value
    bare = Fighter(body)
    might = (body.max_life_force + protection(bare).value) * damage(bare, rules).value
    levels = rules.value_levels_divisor + sum(body.individual.levels.each())
    divisor = rules.value_divisor * rules.value_levels_divisor * 100
    return max(1, rounded(Decimal(might * levels * body.species.value_percent) / divisor))


def value_bonuses(body: Body, rules: Rules) -> dict[str, int]:
    """Percentages of the basic value: each kind of ability once, or by house rule each trait once."""
    if rules.experience == "amplifiers":
        traits = {fold(trait) for trait in body.species.traits + body.individual.traits}
        return {trait: percent for trait, percent in rules.amplifiers.items() if fold(trait) in traits}
    kinds = {ability.kind for ability in body.abilities}
    if body.species.flies or body.species.passes_walls:
        kinds.add("useful")
    return {kind: percent for kind, percent in rules.ability_value.items() if kind in kinds}


def value(body: Body, rules: Rules) -> int:
    return _value(body.unhurt, rules)


@lru_cache(maxsize=1024)
def _value(body: Body, rules: Rules) -> int:
    percent = 100 + sum(value_bonuses(body, rules).values())
    return max(0, rounded(Decimal(basic_value(body, rules) * percent) / 100))


def bounty_on(campaign: Campaign, name: str) -> Bounty:
    noted = (bounty for bounty in campaign.table.bounties if fold(bounty.name) == fold(name))
    return next(noted, None) or Bounty(name, value(body_of(campaign, name), campaign.rules))


def offer_bounty(step: Step, name: str) -> None:
    """Note what a defeated enemy is worth."""
    campaign = step.campaign
    if campaign.seat(name) and home_side(campaign, name) == "enemies" and not step.individual(name).paid_for:
        bounty = bounty_on(campaign, name)
        withdraw_bounty(step, name)
        step.change_table(bounties=(*step.table.bounties, bounty))


def withdraw_bounty(step: Step, name: str) -> Bounty | None:
    found = next((bounty for bounty in step.table.bounties if fold(bounty.name) == fold(name)), None)
    step.change_table(bounties=tuple(bounty for bounty in step.table.bounties if bounty is not found))
    return found


@remembered
def defeated(campaign: Campaign) -> list[Bounty]:
    """Those not yet paid for: who fell or fled, here or earlier, and who lie helpless now."""
    found = {fold(bounty.name): bounty for bounty in campaign.table.bounties}
    for body in seated(campaign):
        is_owed_for = not body.individual.paid_for and home_side(campaign, body.name) == "enemies"
        if not is_owed_for or (body.alive and not fighter_of(campaign, body.name).helpless):
            found.pop(fold(body.name), None)
        elif fold(body.name) not in found:
            found[fold(body.name)] = bounty_on(campaign, body.name)
    return list(found.values())


def unpaid(campaign: Campaign) -> int:
    return sum(bounty.value for bounty in defeated(campaign))


def survivors(campaign: Campaign) -> list[str]:
    return [b.name for b in seated(campaign) if b.alive and home_side(campaign, b.name) == "players"]


def split(step: Step, bounties: Sequence[Bounty], among: Sequence[str]) -> int:
    """Pay for the defeated. Returns a share."""
    if not any(parts_of(step.campaign, among).values()):
        raise Refusal("No player is alive to take the experience: name someone with finish to WHO")
    paid = {fold(bounty.name) for bounty in bounties}
    step.change_table(bounties=tuple(each for each in step.table.bounties if fold(each.name) not in paid))
    step.change_to([replace(who, paid_for=True) for who in map(step.campaign.individuals.get, sorted(paid)) if who])
    return share_out(step, bounties, among)


def parts_of(campaign: Campaign, among: Sequence[str]) -> dict[str, int]:
    return {name: who.share if (who := campaign.individuals[name]).hired else 100 for name in among}


def share_out(step: Step, bounties: Sequence[Bounty], among: Sequence[str]) -> int:
    """Award experience in equal whole shares, of which a hireling takes his part. Returns a share."""
    parts, total = parts_of(step.campaign, among), sum(bounty.value for bounty in bounties)
    share = total * 100 // sum(parts.values())
    step.tell(events.ExperienceSplit(list(bounties), total, share))
    award(step, {name: total * part // sum(parts.values()) for name, part in parts.items() if part})
    return share


def award(step: Step, amounts: Mapping[str, int]) -> None:
    people = []
    for name, amount in amounts.items():
        who = step.individual(name)
        if who.experience + amount < 0:
            raise Refusal(f"{name} has only {who.experience} experience to lose")
        people.append(replace(who, experience=who.experience + amount))
        step.tell(events.Awarded(name, amount, who.experience + amount))
    step.change_to(people)


def level_price(level: int, rules: Rules) -> int:
    return rules.level_cost * level * min(level, rules.level_cost_eases or level)


def train(step: Step, name: str, track: Track, free: bool) -> None:
    who = step.individual(name)
    level = who.levels.of(track) + 1
    price = 0 if free else level_price(level, step.rules)
    step.require(who.experience >= price, f"Level {level} costs {price} experience; {name} has {who.experience}")
    price = min(price, who.experience)
    step.change(name, levels=who.levels.raised(track), experience=who.experience - price)
    step.tell(events.Trained(name, track, level, price))
