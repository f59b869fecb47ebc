"""Making the move that tactics propose, once or until a player is up."""

from .. import events
from ..bookkeeping.equipment import equip, unequip
from ..bookkeeping.lists import seat_of
from ..bookkeeping.places import Place, floor, pieces_of
from ..bookkeeping.turns import who_is_up
from ..fight import combat, fleeing, manoeuvres, walking
from ..figures.bodies import body_of
from ..goods import transfer
from ..magic import casting
from ..model.changes import replace
from ..model.refusal import Refusal
from ..step import Step
from ..world.timekeeper import batter_up, settle
from .arms import Stance
from .choosing import Move, propose, sneaks

MOST_AUTO_TURNS = 500


def play(step: Step, name: str, move: Move) -> None:
    step.moves_begin.append((len(step.events), len(step.dice.fallen)))
    if move.stance:
        _take_up(step, name, move.stance)
        combat.attack(step, name, move.targets[0], sneaks(step.campaign, name, move.targets[0]))
    elif move.walk:
        walking.walk(step, name, move.walk, towards_whom=move.targets[0] if move.targets else "")
    elif move.power and move.power.ability:
        casting.use_ability(step, name, move.power.ability, move.targets, aim=move.aim)
    elif move.power and move.power.line is not None:
        casting.use_item(step, name, move.power.line, move.power.spell, move.targets, aim=move.aim)
    elif move.power:
        casting.cast(step, name, move.power.spell, move.targets, aim=move.aim)
    elif move.kind == "flee":
        fleeing.flee(step, name)
    elif move.kind == "snatch":
        manoeuvres.attempt(step, name, move.targets[0], "snatch")
    elif move.kind == "escape":
        manoeuvres.escape(step, name)
    else:
        combat.parry(step, name)


def _take_up(step: Step, name: str, stance: Stance) -> None:
    who = body_of(step.campaign, name)
    held = who.individual.inventory.index(who.weapon) if who.weapon else None
    if stance.on_the_floor and stance.line is not None:
        weapon = pieces_of(step.campaign, floor(step.campaign), stance.line, 1)
        transfer.move(step, floor(step.campaign), stance.line, 1, Place(name))
        # A find is marked anew as it changes hands.
        carried = [replace(item, count=1, identity=weapon.identity) for item in step.individual(name).inventory]
        equip(step, name, carried.index(weapon))
    elif stance.line is not None and stance.line != held:
        equip(step, name, stance.line)
    elif stance.line is None and held is not None:
        unequip(step, name, held)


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
        step.events.pop()  # the move's own event says whose turn it was
        play(step, up.name, move)
        settle(step)
        if not step.table.here.fighting:
            return
    step.tell(events.AutoPaused(MOST_AUTO_TURNS))
