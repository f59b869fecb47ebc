"""Making a player's character from a species, six ratios, a calling and his first spells, and learning more.

A calling is a role that has starting levels. Its kit is bought out of the starting money, and what is left is
changed into the fewest coins, since loose silver would weigh him down. Nothing here knows a record by its name, so
it holds for any campaign's own species and spells.
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from .. import events
from ..bookkeeping.equipment import kit
from ..figures.bodies import is_unintelligent, roll_ratios
from ..goods import trade
from ..model.campaign import Campaign
from ..model.changes import replace
from ..model.house_rules import Rules
from ..model.records import ZERO, Individual, Role, Species, Spell
from ..model.refusal import Refusal
from ..model.shelf import fold
from ..model.values import STATISTICS, Levels, Ratios, Statistics
from ..step import Step
from . import seating

MOST_THROWS = 200  # so that the step's dice can all be kept for playing again


def callings(roles: Iterable[Role], shipped: Iterable[Role]) -> list[Role]:
    """Return the roles that a character can follow.

    A campaign's role that replaces a shipped one, and says nothing of characters, starts them as that one does.
    """
    usual, found = {fold(role.name): role for role in shipped}, []
    for role in roles:
        model = usual.get(fold(role.name))
        if model and not (any(role.starting_levels.each()) or role.starting_kit or role.starting_spells):
            start = {key: getattr(model, key) for key in ("starting_levels", "starting_kit", "starting_spells")}
            role = replace(role, **start)
        if any(role.starting_levels.each()) and not role.monsters_only:
            found.append(role)
    return found


def peoples(campaign: Campaign) -> list[Species]:
    """Return the playable species, the most played first, and then any with the usual maxima.

    They are those that someone plays, and those that think, carry equipment and have no leaning to evil.
    """
    played = [fold(who.species) for who in campaign.individuals if who.player]

    def is_a_people(species: Species) -> bool:
        thinks = not is_unintelligent(species, campaign.rules)
        return thinks and bool(species.equipment) and species.alignment >= 0

    def standing(species: Species) -> tuple[int, bool]:
        return -played.count(fold(species.name)), species.maximum != Statistics()

    known = campaign.species.sorted()
    return sorted((species for species in known if fold(species.name) in played or is_a_people(species)), key=standing)


def monsters_powers(campaign: Campaign, roles: Iterable[Role]) -> set[str]:
    """Return the folded names of the spells that an innate ability casts, and that no role, species or player knows."""
    creatures: list[Species | Individual] = [*campaign.species, *campaign.individuals]
    innate = {fold(ability.spell) for creature in creatures for ability in creature.abilities}
    casters: list[Role | Species | Individual] = [*roles, *campaign.species]
    casters += [who for who in campaign.individuals if who.player]
    return innate - {fold(spell) for caster in casters for spell in caster.spells}


def spells_to_learn(campaign: Campaign, calling: Role, roles: Iterable[Role]) -> list[Spell]:
    """Return the spells that a beginner can cast: his calling's own in its order, and then the rest by level."""
    powers = monsters_powers(campaign, roles)
    own = {fold(name): n for n, name in enumerate(calling.spells)}
    castable = (spell for spell in campaign.spells.sorted() if spell.level <= calling.starting_levels.magic)
    learnable = (spell for spell in castable if fold(spell.name) not in powers)
    return sorted(learnable, key=lambda spell: (own.get(fold(spell.name), len(own)), spell.level))


def spell_price(spell: Spell, rules: Rules) -> Decimal:
    return Decimal(rules.spell_price * max(1, spell.level) ** 2)


def why_not_learn(who: Individual, spell: Spell, powers: set[str]) -> str:
    """Return what keeps someone from learning a spell, or nothing. `powers` are those of `monsters_powers`."""
    if fold(spell.name) in powers:
        return f"{spell.name} is a monster's power, which nobody teaches"
    if who.levels.magic < spell.level:
        return f"{spell.name} needs magic level {spell.level}, and {who.name} has {who.levels.magic}"
    return ""


def knows(who: Individual, spell: Spell) -> bool:
    return fold(spell.name) in map(fold, who.spells)


def learn(step: Step, name: str, spell: Spell, roles: Iterable[Role], free: bool) -> None:
    who = step.individual(name)
    if knows(who, spell):
        raise Refusal(f"{name} knows {spell.name} already")
    obstacle = why_not_learn(who, spell, monsters_powers(step.campaign, roles))
    step.require(not obstacle, obstacle)
    step.put(replace(who, spells=(*who.spells, spell.name)))
    paid = ZERO if free else trade.charge(step, name, spell_price(spell, step.rules))
    step.tell(events.SpellLearned(name, spell.name, paid))


def thrown_ratios(step: Step, throw: int) -> Ratios:
    """Roll the six ratios so many times, and keep the last."""
    return [roll_ratios(step.dice, step.rules) for _ in range(throw)][-1]


def make(
    step: Step, name: str, species: Species | None, ratio: Ratios, calling: Role | None, spells: Sequence[Spell]
) -> None:
    """Make a character, arm him and seat him. With no calling he has all his money, and nothing else."""
    levels = calling.starting_levels if calling else Levels()
    most = calling.starting_spells if calling else 0
    allowed = "1 spell" if most == 1 else f"{most} spells"
    step.require(len(spells) <= most, f"{name} may start with {allowed}, and that is {len(spells)}")
    for spell in spells:
        needs = f"{spell.name} needs magic level {spell.level}, and {name} starts with {levels.magic}"
        step.require(spell.level <= levels.magic, needs)
    inventory = kit(step, calling.equipment + calling.starting_kit) if calling else ()
    money = max(ZERO, Decimal(step.rules.starting_money) - sum(item.count * item.value for item in inventory))
    who = Individual(name, species=species.name if species else "", player=True, ratio=ratio, levels=levels)
    step.put(replace(who, money=money, inventory=inventory, spells=tuple(spell.name for spell in spells)))
    step.tell(
        events.CharacterMade(
            name,
            who.species,
            calling.name if calling else "",
            [str(ratio.of(statistic)) for statistic in STATISTICS],
            [spell.name for spell in spells],
        )
    )
    if calling and any(1 < worth <= money for worth in step.rules.coins.values()):
        trade.change_coins(step, name, up=True)
    seating.seat(step, [name], "players")
