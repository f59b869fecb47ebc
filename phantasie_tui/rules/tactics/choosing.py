"""Choosing a move.

A monster heals himself or a hurt friend, flees when beaten, and frees himself when down or held. He uses an
innate power whenever it has recharged, and a spell or a wand that promises more than a swing. Otherwise he strikes with
the weapon that does the most damage a second, which may be one from the floor.
On a grid he takes the best weapon that he can attack with at once, and otherwise walks towards the nearest foe.
He waits for a flier whom he cannot reach. With no path to any foe, he takes cover or leaves.
A healer whom no foe engages walks to his patient.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from ..bookkeeping import timers
from ..bookkeeping.lists import home_side, seat_of
from ..fight import manoeuvres
from ..fight.fleeing import has_a_way_out
from ..fight.snatching import mark_for
from ..figures.bodies import Body, body_of, is_unintelligent, threshold
from ..figures.getting_about import beyond_weapon, sky_fliers
from ..figures.numbers import Fighter, fighter_of, is_hidden_from
from ..figures.odds import swing_of
from ..grid.aiming import problem_with, range_of
from ..grid.board import board_of
from ..grid.paths import Walk, is_cut_off, is_exposed, plan_attack, plan_cover, plan_walk_to
from ..grid.reach import is_engaged
from ..model.campaign import Campaign
from ..model.grid_picture import Cell
from ..model.refusal import Refusal
from ..model.spell_kinds import is_hostile
from ..targeting import chosen_target, foes_of, friends_of, soonest_attackable, visible_foes
from . import spell_worth
from .arms import Stance, by_damage_rate, from_the_floor, stances
from .powers import Power, best_cure, every_power, is_ready, wants_healing
from .spell_worth import best_aim


class Move(Struct, frozen=True):
    kind: Literal["fight", "power", "flee", "parry", "escape", "snatch", "walk"]
    targets: tuple[str, ...] = ()
    stance: Stance | None = None
    power: Power | None = None
    walk: Walk | None = None
    aim: Cell | None = None


def propose(campaign: Campaign, name: str, flees: bool = True, keeps_weapon: bool = False) -> Move | None:
    """Return the move that the monster would make. It is None for the helpless, and for anyone with nobody to fight."""
    everyone, fighter = foes_of(campaign, name), fighter_of(campaign, name)
    body = fighter.body
    if not fighter.able or not everyone:
        return None
    foes = visible_foes(campaign, name)
    attack, swing, time = _attack(campaign, body, _harmable(campaign, foes or everyone), keeps_weapon)
    if foes and foes[0].name != attack.targets[0]:
        foes.sort(key=lambda foe: foe.name != attack.targets[0])
    ready = [power for power in every_power(campaign, body) if is_ready(campaign, body, power)]
    can_cure = any(power.mean > 0 for power in ready)
    patients = [b.name for b in friends_of(campaign, name) if wants_healing(campaign, b)] if can_cure else []
    cure, cured = best_cure(ready, name, patients) or (None, [])
    is_beaten = flees and body.life_force <= threshold(campaign, body, "flees_at") and name not in cured
    is_a_thief = flees and body.has_trait("thief")
    wants_out = is_beaten or (is_a_thief and seat_of(campaign, name).has_booty)
    if wants_out and (move := _vanishing(campaign, name, ready)):
        return move
    if wants_out and has_a_way_out(campaign, name):
        return Move("escape" if fighter.held else "flee")
    if cure and (move := _in_range(campaign, name, cure, cured, foes)):
        return move
    if cure and not fighter.held and (move := _to_a_patient(campaign, name, cured[0])):
        return move
    if timers.hindrance(campaign, name) and manoeuvres.escape_chance(campaign, name) >= 0.5:
        return Move("escape")
    if is_a_thief and not wants_out and (victim := mark_for(campaign, body, foes)):
        return Move("snatch", (victim,))
    if move := _best_power(campaign, name, ready, foes, swing / time):
        return move
    if attack.kind == "parry" and not fighter.held and (move := _out_of_harms_way(campaign, body, flees)):
        return move
    strikes_blind = keeps_weapon or seat_of(campaign, name).side == "players"
    return attack if attack.kind != "parry" and (foes or strikes_blind) else Move("parry")


def sneaks(campaign: Campaign, name: str, target: str) -> bool:
    """Return whether a monster's blow is a sneak attack. In plain view he would be seen coming."""
    body = body_of(campaign, name)
    return body.individual.hidden and campaign.rules.wary_in_a_fight and is_hidden_from(body, body_of(campaign, target))


def _out_of_harms_way(campaign: Campaign, body: Body, flees: bool) -> Move | None:
    """Return how an enemy who has no path gets out of sight. One whose power will soon carry to his foes stays."""
    name, board = body.name, board_of(campaign)
    if board is None or name not in board.at or body.individual.hidden or seat_of(campaign, name).side == "players":
        return None
    if not (is_exposed(campaign, name) and is_cut_off(campaign, name)):
        return None
    waiting = (power for power in every_power(campaign, body) if power.recharge and not is_ready(campaign, body, power))
    if any(power.mean <= 0 and range_of(campaign, power.spell, True) for power in waiting):
        return None
    if walk := plan_cover(campaign, name):
        return Move("walk", walk=walk)
    return Move("flee") if flees and has_a_way_out(campaign, name) else None


def _vanishing(campaign: Campaign, name: str, ready: list[Power]) -> Move | None:
    """Return the use of a spell that takes him out of the fight or, on a grid, clear of a foe whom he cannot flee."""
    if home_side(campaign, name) == "players":
        return None
    for power in ready:
        if not power.spell.moves or is_hostile(power.spell):
            continue
        board = board_of(campaign) if power.spell.moves == "cell" else None
        if board and name in board.at:
            can_run = not fighter_of(campaign, name).held and has_a_way_out(campaign, name)
            if can_run or not is_engaged(campaign, name, board.at[name]):
                continue
        return Move("power", (name,), power=power)
    return None


def _harmable(campaign: Campaign, foes: list[Body]) -> list[Body]:
    """Return the foes whom blows can harm, or all of them if there are none such."""
    if not any(timer.unharmed for timer in campaign.table.timers):
        return foes
    return [foe for foe in foes if not any(timer.unharmed for timer in campaign.timers_on(foe.name))] or foes


def best_stance(campaign: Campaign, body: Body, foe: Fighter, keeps_weapon: bool) -> Stance:
    return by_damage_rate(_options(campaign, body, keeps_weapon), foe, campaign)[0]


def _options(campaign: Campaign, body: Body, keeps_weapon: bool) -> list[Stance]:
    options = stances(campaign, body.name)
    if keeps_weapon and body.weapon and options[0].fighter.body.weapon == body.weapon:
        return options[:1]
    if not (is_unintelligent(body.species, campaign.rules) or body.has_trait("no hands")):
        options += from_the_floor(campaign, body.name)
    return options


def _attack(campaign: Campaign, body: Body, foes: list[Body], keeps_weapon: bool) -> tuple[Move, float, int]:
    """Return the best attack or the walk towards one, with its mean damage and its time. A walk counts for half."""
    name, board = body.name, board_of(campaign)
    if board is None or name not in board.at:
        if (fliers := sky_fliers(campaign)) and any(foe.name in fliers for foe in foes):
            return _attack_among_fliers(campaign, body, foes)
        foe = fighter_of(campaign, chosen_target(campaign, name, foes).name)
        stance = best_stance(campaign, body, foe, keeps_weapon)
        mean = swing_of(stance.fighter, foe, campaign.rules).mean
        return Move("fight", (foe.body.name,), stance), mean, stance.time
    fallback = None
    for stance in by_damage_rate(_options(campaign, body, False), fighter_of(campaign, foes[0].name), campaign):
        armed = stance.fighter.body
        if not (targets := soonest_attackable(campaign, name, _low_enough(campaign, armed, foes), armed)):
            continue
        foe = fighter_of(campaign, chosen_target(campaign, name, targets).name)
        approach = plan_attack(campaign, name, foe.body.name, armed)
        mean = swing_of(stance.fighter, foe, campaign.rules).mean
        if approach.strikes:
            return Move("fight", (foe.body.name,), stance), mean, stance.time
        fallback = fallback or (Move("walk", (foe.body.name,), walk=approach.walk), mean / 2, stance.time)
    return fallback or (Move("parry", (foes[0].name,)), 0, 1)


def _low_enough(campaign: Campaign, armed: Body, foes: list[Body]) -> list[Body]:
    too_high = beyond_weapon(campaign, armed)
    return [foe for foe in foes if foe.name not in too_high] if too_high else foes


def _attack_among_fliers(campaign: Campaign, body: Body, foes: list[Body]) -> tuple[Move, float, int]:
    """Return the attack, off a grid, with the best weapon that reaches anyone. With none, he waits for a swoop."""
    for stance in by_damage_rate(_options(campaign, body, False), fighter_of(campaign, foes[0].name), campaign):
        if targets := _low_enough(campaign, stance.fighter.body, foes):
            foe = fighter_of(campaign, chosen_target(campaign, body.name, targets).name)
            return (
                Move("fight", (foe.body.name,), stance),
                swing_of(stance.fighter, foe, campaign.rules).mean,
                stance.time,
            )
    return Move("parry", (foes[0].name,)), 0, 1


def _in_range(campaign: Campaign, name: str, power: Power, targets: Sequence[str], foes: list[Body]) -> Move | None:
    """Return the use of a power on those of its targets whom it reaches, or at its best aim if it has a shape."""
    if power.spell.shape and board_of(campaign):
        found = best_aim(campaign, name, power, foes)
        return found and Move("power", power=power, aim=found[1])
    reached = [each for each in targets if not problem_with(campaign, name, power.spell, each, bool(power.ability))]
    return Move("power", tuple(reached), power=power) if reached else None


def _to_a_patient(campaign: Campaign, name: str, patient: str) -> Move | None:
    """Return the walk to a friend whom his cure does not reach. He does not turn his back on a foe for it."""
    board = board_of(campaign)
    if board is None or name not in board.at or is_engaged(campaign, name, board.at[name]):
        return None
    try:
        return Move("walk", (patient,), walk=plan_walk_to(campaign, name, patient))
    except Refusal:  # there is no way to the patient
        return None


def _best_power(campaign: Campaign, name: str, ready: list[Power], foes: list[Body], to_beat: float) -> Move | None:
    """Return the power that is worth most for its time. One that recharges need not beat a swing."""
    best, most = None, 0.0
    for power in ready if foes else ():
        total, aim = 0.0, None
        targets: list[str] = []
        if power.mean <= 0 and power.spell.shape and board_of(campaign):
            total, aim = best_aim(campaign, name, power, foes) or (0, None)
        elif power.mean <= 0:
            total, targets = spell_worth.aim(campaign, name, power, foes)
        rate = total / power.time
        if rate > most and (rate > to_beat or power.recharge):
            best, most = Move("power", tuple(targets), power=power, aim=aim), rate
    return best
