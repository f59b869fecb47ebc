"""What a monster would do. The referee can always do otherwise.

He heals himself or a friend who is hurt, flees when he is beaten, uses a breath or another innate attack whenever
it has recharged, and casts a spell that promises more than a swing. Otherwise he strikes with the weapon that does
the most damage a second.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from . import combat, events, magic, seating
from .campaign import Campaign
from .changes import replace
from .dice import expression
from .equipment import equip, unequip, with_equipped
from .experience import offer_bounty
from .individuals import AMMUNITION_OF_TYPE, TRACK_OF_TYPE, Body, body_of, spell_points
from .lists import living, seat_of
from .numbers import Fighter, fighter_of
from .odds import swing_of
from .places import Place, floor
from .quantities import tenths
from .records import Ability, Spell
from .refusal import Refusal
from .step import Step
from .targeting import foes_of, friends_of, visible_foes
from .timekeeper import batter_up, settle
from .transfer import move_everything
from .turns import begin_action, who_is_up

MOST_AUTO_TURNS = 500

Who = TypeVar("Who")


@dataclass(frozen=True)
class Stance:
    """One way that he can be armed. `line` is the weapon's, or None for bare hands."""

    fighter: Fighter
    line: int | None
    shots: int | None  # None needs no ammunition
    time: int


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


@dataclass(frozen=True)
class Move:
    kind: Literal["fight", "power", "flee", "parry"]
    targets: tuple[str, ...] = ()
    stance: Stance | None = None
    power: Power | None = None


def stances(campaign: Campaign, name: str) -> list[Stance]:
    """Every weapon that he could use now, the one in hand first, and bare hands."""
    fighter = fighter_of(campaign, name)
    unhurt = fighter.body.unhurt
    magic_items, ways = unhurt.memo.get(_ways_to_arm, (None, []))
    if magic_items is not campaign.magic_items:  # a weapon in his pack may have been edited
        ways = _ways_to_arm(campaign, unhurt)
        unhurt.memo[_ways_to_arm] = campaign.magic_items, ways
    return [Stance(Fighter(way.fighter.body, *fighter[1:]), way.line, way.shots, way.time) for way in ways]


def _ways_to_arm(campaign: Campaign, unhurt: Body) -> list[Stance]:
    who, held = unhurt.individual, unhurt.weapon
    found = []
    lines = [line for line, item in enumerate(who.inventory) if item.type in TRACK_OF_TYPE]
    for line in *sorted(lines, key=lambda n: who.inventory[n] != held), None:
        if line is None:
            inventory = tuple(replace(i, equipped=i.equipped and i.type not in TRACK_OF_TYPE) for i in who.inventory)
        else:
            inventory = who.inventory if who.inventory[line] == held else with_equipped(who.inventory, line)
        body = body_of(campaign, replace(who, inventory=inventory))
        shots = body.weapon.count if body.weapon and body.weapon.type == "3" else None
        if code := AMMUNITION_OF_TYPE.get(body.weapon_type):
            shots = sum(item.count for item in inventory if item.type == code)
        if shots != 0:
            found.append(Stance(Fighter(body), line, shots, body.attack_time(campaign.rules)))
    return found


def by_merit(options: list[Stance], foe: Fighter, campaign: Campaign) -> list[Stance]:
    """Sort stances against a foe. Most damage a second first. Bare hands win only when they are better."""
    return sorted(options, key=lambda s: -swing_of(s.fighter, foe, campaign.rules).mean / s.time)


def powers(campaign: Campaign, body: Body) -> Iterator[Power]:
    """Spells and abilities that harm or heal at once, and healing potions. Wands are the referee's to spend."""
    who, rules = body.individual, campaign.rules

    def mean(spell: Spell) -> float:
        return 0 if spell.special else expression(spell.effect.life_force).mean

    def time(spell: Spell) -> int:
        return body.time_for(magic.casting_seconds(spell, campaign))

    for ability in body.abilities:
        if (spell := campaign.spells.get(ability.spell)) and mean(spell):
            yield Power(spell, mean(spell), time(spell), ability=ability, recharge=tenths(ability.recharge))
    for name in who.spells:
        if (spell := campaign.spells.get(name)) and mean(spell) and spell.level <= who.levels.magic:
            yield Power(spell, mean(spell), time(spell), magic.cost_of(spell) if rules.spell_points else 0)
    for line, item in enumerate(who.inventory):
        for spell in magic.spells_in(campaign, item):
            consumed = campaign.magic_items[item.magic_item].consumed
            if mean(spell) > 0 and item.charges != 0 and (consumed or item.charges):
                uses = item.count * (item.charges or 1)
                yield Power(spell, mean(spell), body.time_for(rules.seconds["item"]), line=line, uses=uses)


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
        if spell and ability.recharge and magic.is_hostile(spell) and not expression(spell.effect.life_force).mean:
            yield Power(spell, 0, body.time_for(magic.casting_seconds(spell, campaign)), ability=ability)


def heals_at(campaign: Campaign, body: Body) -> float:
    """Return the life force at or below which he wants healing. Nobody is healed who has no wound."""
    return min(threshold(campaign, body, "heals_at"), body.max_life_force - 1)


def propose(campaign: Campaign, name: str) -> Move | None:
    """Return the move that he would make. None for the helpless, and for anyone with nobody to fight."""
    everyone, fighter = foes_of(campaign, name), fighter_of(campaign, name)
    body = fighter.body
    if not fighter.able or not everyone:
        return None

    def can_use(power: Power) -> bool:
        waiting = power.ability and magic.recharging(campaign, name, power.ability)
        return not waiting and power.cost <= spell_points(body.individual, campaign.rules)

    foes = [foe.name for foe in visible_foes(campaign, name)]
    foe = fighter_of(campaign, foes[0] if foes else everyone[0].name)
    stance = by_merit(stances(campaign, name), foe, campaign)[0]
    ready = list(filter(can_use, powers(campaign, body)))
    patients = [b.name for b in friends_of(campaign, name) if ready and b.life_force <= heals_at(campaign, b)]
    choice = best_power(ready, body.name, patients, foes, swing_of(stance.fighter, foe, campaign.rules).mean)
    heals_himself = choice and body.name in choice[1]
    if body.life_force <= threshold(campaign, body, "flees_at") and not heals_himself:
        return Move("flee")
    if choice:
        return Move("power", tuple(choice[1]), power=choice[0])
    for power in filter(can_use, afflictions(campaign, body)):
        if free := [foe for foe in foes if all(timer.name != power.spell.name for timer in campaign.timers_on(foe))]:
            return Move("power", tuple(free[: power.spell.targets]), power=power)
    return Move("fight", (foes[0],), stance) if foes else Move("parry")


def play(step: Step, name: str, move: Move) -> None:
    step.moves_begin.append((len(step.events), len(step.dice.fallen)))
    if move.stance:
        who = body_of(step.campaign, name)
        held = who.individual.inventory.index(who.weapon) if who.weapon else None
        if move.stance.line is not None and move.stance.line != held:
            equip(step, name, move.stance.line)
        elif move.stance.line is None and held is not None:
            unequip(step, name, held)
        combat.attack(step, name, move.targets[0])
    elif move.power and move.power.ability:
        magic.use_ability(step, name, move.power.ability, move.targets)
    elif move.power and move.power.line is not None:
        magic.use_item(step, name, move.power.line, move.power.spell, move.targets)
    elif move.power:
        magic.cast(step, name, move.power.spell, move.targets)
    elif move.kind == "flee":
        flee(step, name)
    else:
        combat.parry(step, name)


def auto(step: Step) -> None:
    """Play the enemies' turns until a player is up, the fight ends, or an event stops the clock."""
    if not step.table.here.fighting:
        raise Refusal("No fight is on, so the enemies have no turns to play")
    for _ in range(MOST_AUTO_TURNS):
        batter_up(step)
        up = who_is_up(step.campaign)
        if not up or seat_of(step.campaign, up.name).side == "players":
            return
        move = propose(step.campaign, up.name)
        if move is None:
            return
        step.events.pop()  # the move says whose turn it was
        play(step, up.name, move)
        settle(step)
        if not step.table.here.fighting:
            return
    step.tell(events.AutoPaused(MOST_AUTO_TURNS))


def flee(step: Step, name: str) -> None:
    """Have him flee. He leaves the fight and drops what he carried. An enemy who flees counts as defeated."""
    seat_of(step.campaign, name)
    begin_action(step, name)
    offer_bounty(step, name)
    step.tell(events.Fled(name))
    move_everything(step, Place(name), floor(step.campaign), "left behind")
    seating.leave(step, name)
    seating.move_out(step, name)


def withdraw(step: Step) -> None:
    """End the fight at no cost. The living enemies stay in the area, with all they have."""
    if not step.table.here.fighting:
        raise Refusal("No fight is on, so there is none to withdraw from")
    names = [body.name for body in living(step.campaign, "enemies")]
    seating.stay_behind(step, names)
    step.change_group(up="")
    step.tell(events.Withdrew(names))
