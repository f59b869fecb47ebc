"""What a beginner of some species is worth in a fight, in humans of the same calling.

The two face each other with the calling's levels, kit and first spells. His strength is how many times as fast he kills
as he is killed, on mean figures, and `appraising` turns that into a worth. No dice are thrown, so a list can show it.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace as with_fields
from statistics import geometric_mean

from ..rules.bookkeeping.equipment import kit
from ..rules.figures.numbers import fighter_of
from ..rules.figures.odds import swing_of
from ..rules.model.campaign import Campaign
from ..rules.model.changes import replace
from ..rules.model.records import Category, Individual, MagicItem, Role, Species, Spell
from ..rules.model.refusal import Refusal
from ..rules.model.spell_kinds import is_hostile
from ..rules.model.values import STATISTICS, Ratios
from ..rules.step import Step
from ..rules.tactics.powers import every_power
from ..rules.tactics.spell_worth import of_harming
from .appraising import kills_a_swing, worth_of

_NEAR = 1.5  # a species that is worth more than this in some calling outshines the rest of a party
_ORDINARY = Species("Ordinary", natural_damage=8)
_BEGINNER = "Beginner"
_RATIOS = (57, 70, 83)  # several, since a bonus goes up in steps, and one ratio may sit on the edge of a step
_SLOWEST = 1e-9


def worths(campaign: Campaign, callings: Mapping[Role, Sequence[Spell]], species: Species) -> dict[str, float]:
    """Return a species' worth in each calling, given the calling's first spells. One with a faulty kit is left out."""
    blank = Campaign(campaign.rules, campaign.settings)
    shelves = dict(blank.shelves) | {kind: campaign.shelves[kind] for kind in (Category, MagicItem, Spell)}
    arena = with_fields(blank, shelves=shelves).put(_ORDINARY, replace(species, name=_BEGINNER))
    found = {}
    for calling, spells in callings.items():
        with suppress(Refusal):
            inventory = kit(Step(arena), calling.equipment + calling.starting_kit)
            known = tuple(spell.name for spell in spells)
            who = Individual("", levels=calling.starting_levels, spells=known, inventory=inventory)
            found[calling.name] = worth_of(geometric_mean(_strength(arena, who, ratio) for ratio in _RATIOS))
    return found


def outshines(worths: Mapping[str, float]) -> bool:
    return any(worth > _NEAR for worth in worths.values())


def _strength(arena: Campaign, who: Individual, ratio: int) -> float:
    ratios, rival = Ratios(*[ratio] * len(STATISTICS)), _ORDINARY.name
    duel = arena.put(*(replace(who, name=name, species=name, ratio=ratios) for name in (_BEGINNER, rival)))
    return _killing(duel, _BEGINNER, rival) / _killing(duel, rival, _BEGINNER)


def _killing(duel: Campaign, name: str, victim: str) -> float:
    """Return how many such victims he kills in a tenth of a second, by his weapon or his best spell."""
    who, foe = fighter_of(duel, name), fighter_of(duel, victim)
    life_force = max(1, foe.body.life_force)
    rates = [kills_a_swing(swing_of(who, foe, duel.rules), life_force) / who.body.attack_time(duel.rules)]
    for power in every_power(duel, who.body):
        if is_hostile(power.spell):
            harm = of_harming(duel, name, power.spell, victim)
            rates.append(min(1, harm / life_force) / max(power.time, power.recharge, 1))
    return max(*rates, _SLOWEST)
