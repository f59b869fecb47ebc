"""Making a monster from a species, a monster level and a role.

Each ratio is 40 plus the role's share of 150 + 2 x level points, up to 200. Level / 5 game levels are shared
among the tracks by largest remainder. All these numbers are house rules.
"""

from decimal import Decimal
from typing import NamedTuple

from ..bookkeeping.equipment import kit
from ..figures.bodies import is_unintelligent
from ..model.changes import replace
from ..model.house_rules import Rules
from ..model.quantities import rounded
from ..model.records import Individual, Role, Species
from ..model.values import STATISTICS, TRACKS, Levels, Ratios
from ..step import Step

USUAL_ROLE = "Warrior"
_UNARMED_ROLE = "Beast"


class Monster(NamedTuple):
    individual: Individual
    lost: int  # points that the cap took


def usual_role(species: Species, rules: Rules) -> str:
    return _UNARMED_ROLE if is_unintelligent(species, rules) else USUAL_ROLE


def largest_remainder(total: int, percentages: list[int], whole: int = 100) -> list[int]:
    """Share a total out by parts of a whole. Equal remainders favour the larger percentage, then the earlier one."""
    shares = [total * percent // whole for percent in percentages]
    order = sorted(range(len(shares)), key=lambda n: (-(total * percentages[n] % whole), -percentages[n]))
    for n in order[: total - sum(shares)]:
        shares[n] += 1
    return shares


def _levels(level: int, role: Role, rules: Rules) -> Levels:
    total = level // rules.forge_levels_per_game_level
    levels = Levels(*largest_remainder(total, [role.levels.of(track) for track in TRACKS]))
    if role.levels.magic or role.spells:
        circle = sum(level >= first for first in rules.forge_circles)
        return replace(levels, magic=max(levels.magic, circle))
    return levels


def forge(step: Step, name: str, species: Species, level: int, role: Role) -> Monster:
    rules = step.rules
    points = rules.forge_points + rules.forge_points_per_level * level
    shares = (rounded(Decimal(points * getattr(role.statistics, s)) / 100) for s in STATISTICS)
    ratios = [max(1, rules.forge_base_ratio + share) for share in shares]
    levels = _levels(level, role, rules)
    known = (step.campaign.spells.get(spell) for spell in dict.fromkeys(species.spells + role.spells))
    individual = Individual(
        name,
        species=species.name,
        monster_level=level,
        ratio=Ratios(*(min(ratio, rules.forge_ratio_cap) for ratio in ratios)),
        levels=levels,
        spells=tuple(spell.name for spell in known if spell and spell.level <= levels.magic),
        money=Decimal(step.amount(species.money, "money")),
        inventory=kit(step, role.equipment),
        tactics=role.tactics,
    )
    return Monster(individual, sum(max(0, ratio - rules.forge_ratio_cap) for ratio in ratios))
