"""The spells that someone has, from memory, by nature or in an item, and the choice of a cure."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from ..figures.bodies import Body, remembered_for_body, spell_points, threshold
from ..magic import casting
from ..model.campaign import Campaign
from ..model.dice import expression
from ..model.quantities import tenths
from ..model.records import Ability, Spell


class Power(Struct, frozen=True):
    """A spell, its mean change to life force, and where it comes from: memory, an ability or an item's line."""

    spell: Spell
    mean: float
    time: int
    cost: int = 0
    ability: Ability | None = None
    line: int | None = None
    uses: int | None = None
    recharge: int = 0


@remembered_for_body
def every_power(campaign: Campaign, body: Body) -> list[Power]:
    return list(_powers(campaign, body))


def _powers(campaign: Campaign, body: Body) -> Iterator[Power]:
    who, rules = body.individual, campaign.rules

    def mean(spell: Spell) -> float:
        return 0 if spell.special else expression(spell.effect.life_force).mean

    def time(spell: Spell) -> int:
        return body.time_for(casting.casting_seconds(spell, campaign))

    for ability in body.abilities:
        if not ability.fires and (spell := campaign.spells.get(ability.spell)):
            yield Power(spell, mean(spell), time(spell), ability=ability, recharge=tenths(ability.recharge))
    for name in who.spells:
        if (spell := campaign.spells.get(name)) and spell.level <= who.levels.magic:
            yield Power(spell, mean(spell), time(spell), casting.cost_of(spell) if rules.spell_points else 0)
    for line, item in enumerate(who.inventory):
        is_usable = item.magic_item and item.charges != 0 and item.identity != "unidentified"
        for spell in casting.spells_in(campaign, item) if is_usable else ():
            runs_out = campaign.magic_items[item.magic_item].consumed or item.charges
            uses = item.count * (item.charges or 1) if runs_out else None
            yield Power(spell, mean(spell), body.time_for(rules.seconds["item"]), line=line, uses=uses)


def is_ready(campaign: Campaign, body: Body, power: Power) -> bool:
    if not power.ability and power.line is None and casting.is_dumb(campaign, body.name):
        return False
    waiting = power.ability and casting.recharging(campaign, body.name, power.ability)
    return not waiting and (not power.cost or power.cost <= spell_points(body.individual, campaign.rules))


def best_cure(ready: Sequence[Power], healer: str, patients: Sequence[str]) -> tuple[Power, list[str]] | None:
    """Return the cure that does the patients most good, and whom he uses it on.

    A healer looks after himself first, and keeps his potions.
    """
    cures = [power for power in ready if power.mean > 0 and (healer in patients or power.line is None)]
    if not patients or not cures:
        return None
    cure = max(cures, key=lambda power: power.mean * min(power.spell.targets, len(patients)))
    return cure, sorted(patients, key=lambda patient: patient != healer)[: cure.spell.targets]


def heals_at(campaign: Campaign, body: Body) -> float:
    """Return the life force at or below which the monster wants healing. Nobody is healed who has no wound."""
    return min(threshold(campaign, body, "heals_at"), body.max_life_force - 1)


def wants_healing(campaign: Campaign, body: Body) -> bool:
    return body.individual.wounds > 0 and body.life_force <= heals_at(campaign, body)
