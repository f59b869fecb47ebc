"""The spells that someone has, from memory, by nature or in an item, and the plain choice among them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from .. import magic
from ..campaign import Campaign
from ..dice import expression
from ..individuals import Body, spell_points
from ..quantities import tenths
from ..records import Ability, Spell
from ..spell_kinds import is_hostile

Who = TypeVar("Who")


@dataclass(frozen=True)
class Power:
    """A spell, its mean change to life force, and where it comes from: memory, an ability or an item's line."""

    spell: Spell
    mean: float
    time: int
    cost: int = 0
    ability: Ability | None = None
    line: int | None = None
    uses: int | None = None
    recharge: int = 0


def every_power(campaign: Campaign, body: Body) -> Iterator[Power]:
    who, rules = body.individual, campaign.rules

    def mean(spell: Spell) -> float:
        return 0 if spell.special else expression(spell.effect.life_force).mean

    def time(spell: Spell) -> int:
        return body.time_for(magic.casting_seconds(spell, campaign))

    for ability in body.abilities:
        if spell := campaign.spells.get(ability.spell):
            yield Power(spell, mean(spell), time(spell), ability=ability, recharge=tenths(ability.recharge))
    for name in who.spells:
        if (spell := campaign.spells.get(name)) and spell.level <= who.levels.magic:
            yield Power(spell, mean(spell), time(spell), magic.cost_of(spell) if rules.spell_points else 0)
    for line, item in enumerate(who.inventory):
        for spell in magic.spells_in(campaign, item) if item.magic_item and item.charges != 0 else ():
            runs_out = campaign.magic_items[item.magic_item].consumed or item.charges
            uses = item.count * (item.charges or 1) if runs_out else None
            yield Power(spell, mean(spell), body.time_for(rules.seconds["item"]), line=line, uses=uses)


def powers(campaign: Campaign, body: Body) -> Iterator[Power]:
    """Yield the spells and abilities that harm or heal at once, and healing potions. Plain tactics spend no wand."""
    for power in every_power(campaign, body):
        if power.mean and (power.line is None or (power.mean > 0 and power.uses)):
            yield power


def is_ready(campaign: Campaign, body: Body, power: Power) -> bool:
    waiting = power.ability and magic.recharging(campaign, body.name, power.ability)
    return not waiting and power.cost <= spell_points(body.individual, campaign.rules)


def threshold(campaign: Campaign, body: Body, which: Literal["heals_at", "flees_at"]) -> float:
    """The life force at or below which he heals or flees."""
    given = (getattr(source, which) for source in (body.individual.tactics, body.species.tactics, campaign.rules))
    percent: int = next(value for value in given if value is not None)
    return body.max_life_force * percent / 100


def best_power(
    ready: Sequence[Power], actor: Who, patients: Sequence[Who], foes: Sequence[Who], swing_mean: float
) -> tuple[Power, Sequence[Who]] | None:
    """The one choice that a monster at the table and a fighter in the forecast both make, and its targets.

    `patients` are those of his side who want healing. He looks after himself first, and keeps his potions.
    """
    if patients:
        own = actor in patients
        if cures := [power for power in ready if power.mean > 0 and (own or power.line is None)]:
            cure = max(cures, key=lambda power: power.mean * min(power.spell.targets, len(patients)))
            return cure, sorted(patients, key=lambda patient: patient != actor)[: cure.spell.targets]
    best, best_worth = None, 0.0
    for power in ready:
        worth = -power.mean * min(power.spell.targets, len(foes))
        if worth > best_worth and (power.recharge or worth > swing_mean):
            best, best_worth = power, worth
    return (best, foes[: best.spell.targets]) if best else None


def afflictions(campaign: Campaign, body: Body) -> Iterator[Power]:
    """Innate attacks that work by lasting, such as venom, a web or a gaze."""
    for ability in body.abilities:
        spell = campaign.spells.get(ability.spell)
        if spell and ability.recharge and is_hostile(spell) and not expression(spell.effect.life_force).mean:
            yield Power(spell, 0, body.time_for(magic.casting_seconds(spell, campaign)), ability=ability)


def heals_at(campaign: Campaign, body: Body) -> float:
    """Return the life force at or below which he wants healing. Nobody is healed who has no wound."""
    return min(threshold(campaign, body, "heals_at"), body.max_life_force - 1)
