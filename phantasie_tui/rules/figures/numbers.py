"""The four combat numbers, and resistance.

Each number is a sum whose terms keep their labels, so that the sheet can show it. Resistance to a sphere is in
percent: all that a fighter is, wears and is under adds up, to at most 100.
"""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import lru_cache
from math import prod
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from ..model.campaign import Campaign
from ..model.house_rules import Rules
from ..model.quantities import rounded
from ..model.records import Spell
from ..model.table import Timer
from ..model.values import CombatNumber, Statistic
from .bodies import TRACK_OF_TYPE, Body, body_of, is_unintelligent

FALL = "fall"
BLIND = "Blind"
_AMOUNT = attrgetter("amount")


class Term(NamedTuple):
    label: str
    amount: int


class Total(NamedTuple):
    value: int
    terms: tuple[Term, ...]

    @classmethod
    def of(cls, *terms: Term) -> "Total":
        counting = tuple(filter(_AMOUNT, terms))
        return cls(sum(map(_AMOUNT, counting)), counting)

    def becomes(self, value: int, reason: str) -> "Total":
        """Return the total with another value.

        It serves rules that set a number and do not add to it. The difference stands as one more term.
        """
        return self if value == self.value else Total(value, (*self.terms, Term(reason, value - self.value)))


class Fighter(Struct, frozen=True):
    """A body as it stands at this moment of the timekeeper."""

    body: Body
    timers: tuple[Timer, ...] = ()
    parrying: bool = False
    weakness: int = 0  # from wounds, by house rule
    aim: tuple[Term, ...] = ()  # these two come of the grid, against one opponent
    cover: tuple[Term, ...] = ()

    @property
    def helpless(self) -> bool:
        return bool(self.timers) and any(timer.helpless for timer in self.timers)

    @property
    def held(self) -> bool:
        return bool(self.timers) and any(timer.held for timer in self.timers)

    def hastened(self, length: int) -> int:
        """Return how long a fighter takes, at the speed of the spells and conditions that he is under."""
        if not self.timers or all(timer.speed == 100 for timer in self.timers):
            return length
        return max(1, rounded(Decimal(length) / prod(Decimal(timer.speed) / 100 for timer in self.timers)))

    @property
    def unhurt(self) -> "Fighter":
        return Fighter(self.body.unhurt, self.timers, self.parrying, self.weakness, self.aim, self.cover)

    @property
    def able(self) -> bool:
        return self.body.alive and not self.helpless


def fighter_of(campaign: Campaign, name: str) -> Fighter:
    fighter: Fighter | None = campaign.memo.get(name)  # `remembered` by hand, since nothing is asked for more often
    if fighter is None:
        seat, body = campaign.seat(name), body_of(campaign, name)
        parrying, weakness = seat is not None and seat.parrying, weakness_of(body, campaign.rules)
        fighter = campaign.memo[name] = Fighter(body, campaign.timers_on(name), parrying, weakness)
    return fighter


def weakness_of(body: Body, rules: Rules) -> int:
    if not rules.wounds_weaken:
        return 0
    return (body.life_force * 2 < body.max_life_force) + (body.life_force * 4 < body.max_life_force)


def is_hidden_from(who: Body, onlooker: Body) -> bool:
    return who.individual.hidden and not onlooker.has_trait("sees invisible")


def is_blind(who: Fighter) -> bool:
    return who.body.has_trait("blind") or _is_blinded(who)


def cannot_sense(who: Fighter, spell: Spell) -> bool:
    """Return whether a spell passes someone by, since it must be seen or heard."""
    return is_blind(who) if spell.sense == "sight" else bool(spell.sense) and any(timer.deaf for timer in who.timers)


def _is_blinded(who: Fighter) -> bool:
    return any(timer.name.casefold() in ("blind", "blindness") for timer in who.timers)


def _born_blind(who: Fighter, number: CombatNumber, rules: Rules) -> Term:
    """The trait has the condition's numbers, and nobody is blind twice over."""
    counts = who.body.has_trait("blind") and not _is_blinded(who)
    return Term(BLIND, getattr(rules.conditions[BLIND], number) if counts else 0)


def strikeroll(who: Fighter, opponent: Body | None, rules: Rules) -> Total:
    """How well `who` strikes."""
    statistic: Statistic = "hand_to_eye" if who.body.weapon_type[0] in "34" else "agility"
    return Total.of(
        Term("base", rules.base_strikeroll),
        Term(statistic.replace("_", "-"), statistic_bonus(who.body.real[statistic], rules)),
        *_shared_terms(who.body, opponent, rules),
        *_effects(who, "strikeroll"),
        _born_blind(who, "strikeroll", rules),
        Term("wounds", -who.weakness),
        *who.aim,
        Term("unseen foe", -rules.hidden_penalty if opponent and is_hidden_from(opponent, who.body) else 0),
    )


def maneuverability(who: Fighter, opponent: Body | None, rules: Rules) -> Total:
    """How hard `who` is to hit."""
    total = Total.of(
        Term("base", rules.base_maneuverability),
        Term("agility", statistic_bonus(who.body.real["agility"], rules)),
        *_shared_terms(who.body, opponent, rules),
        *_effects(who, "maneuverability"),
        _born_blind(who, "maneuverability", rules),
        Term("wounds", -who.weakness),
    )
    if who.helpless:
        total = total.becomes(0, "helpless")
    elif who.parrying:
        total = total.becomes(max(total.value, rounded(total.value * rules.parry_factor)), "parry")
    return Total.of(*total.terms, *who.cover) if who.cover else total


def damage(who: Fighter, rules: Rules) -> Total:
    """The most that one blow of his can do."""
    body = who.body
    base = Total.of(
        Term("natural", body.natural_damage if body.weapon_type == "UC" else 0),
        *(Term(item.name, item.points) for item in (body.weapon, body.ammunition) if item),
    )
    might = (Decimal(body.real["strength"]) / rules.usual_strength).sqrt()
    total = Total.of(
        *base.becomes(rounded(base.value * might), "strength").terms,
        _weapon_levels(body),
        *_effects(who, "damage"),
    )
    return total.becomes(max(total.value, 1), "at least 1")


def protection(who: Fighter) -> Total:
    """What comes off a blow that does not get past a fighter's armour."""
    total = Total.of(
        Term("natural", who.body.species.natural_protection),
        *(Term(item.name, item.points) for item in who.body.worn),
        *_effects(who, "protection"),
    )
    return total.becomes(max(total.value, 0), "at least 0")


@lru_cache(maxsize=64)
def four_numbers(who: Fighter, opponent: Body | None, rules: Rules) -> Mapping[str, Total]:
    return {
        "strikeroll": strikeroll(who, opponent, rules),
        "maneuverability": maneuverability(who, opponent, rules),
        "damage": damage(who, rules),
        "protection": protection(who),
    }


def statistic_bonus(real: int, rules: Rules) -> int:
    return min((real - rules.bonus_from) // rules.bonus_step, rules.bonus_cap)


def size_bonus(height: int, opponent_height: int, rules: Rules) -> int:
    tall_enough = height >= opponent_height * rules.size_threshold
    return rules.size_bonus * (height // opponent_height) if tall_enough else 0


def _weapon_levels(body: Body) -> Term:
    return Term("weapon levels", body.individual.levels.of(TRACK_OF_TYPE[body.weapon_type]))


def _shared_terms(body: Body, opponent: Body | None, rules: Rules) -> Iterator[Term]:
    """The terms that strikeroll and maneuverability share."""
    yield _weapon_levels(body)
    if opponent:
        yield Term("size", size_bonus(body.height, opponent.height, rules))
    if is_unintelligent(body.species, rules):
        yield Term("instinct", rules.unintelligent_bonus)


def _effects(who: Fighter, number: CombatNumber) -> Iterator[Term]:
    yield Term("adjustment", getattr(who.body.individual.adjustments, number))
    for item, magic_item in who.body.enchanted:
        yield Term(f"{item.name}'s magic", getattr(magic_item.enchantment, number))
    for timer in who.timers:
        yield Term(timer.name, getattr(timer.numbers, number))


def resistances(fighter: Fighter) -> dict[str, int]:
    body, total = fighter.body, dict[str, int]()
    worn = (magic_item.resists for _, magic_item in body.enchanted)
    for resists in body.species.resists, body.individual.resists, *worn, *(timer.resists for timer in fighter.timers):
        for sphere, percent in resists.items():
            total[sphere] = total.get(sphere, 0) + percent
    return {sphere: min(percent, 100) for sphere, percent in total.items() if percent}


def resistance(campaign: Campaign, name: str, sphere: str) -> int:
    return resistance_of(fighter_of(campaign, name), sphere)


def resistance_of(fighter: Fighter, sphere: str) -> int:
    return resistances(fighter).get(sphere.strip().lower(), 0) if sphere else 0


def after_resistance(loss: int, percent: int) -> int:
    """Return what is left of a loss of life force. Halves round up."""
    return rounded(Decimal(loss * (100 - percent)) / 100)
