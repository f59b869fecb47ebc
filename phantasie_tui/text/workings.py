"""Dice in words. The log shows every die and what it needed."""

from ..rules.dice import Roll
from ..rules.odds import Swing
from ..rules.results import Blow, Check

_FACES_SHOWN = 30


def blow(who: str, target: str, swing: Swing, blow: Blow) -> str:
    text = f"{who} {'hits' if blow.hit else 'misses'} {target}: {blow.to_hit}, needed {swing.need}"
    if blow.to_hit == 1 and swing.need < 1:
        text += " (a 1 always does)"
    elif blow.to_hit == 20 and swing.need >= 20:
        text += " (a 20 never does)"
    text += "."
    if not blow.hit:
        return text
    if swing.harmless:
        return f"{text} Blows do no harm to {target} now."
    text += f" Damage {blow.roll}."
    if blow.past_armour or not swing.protection:
        text += f" {'Past' if swing.protection else 'No'} armour ({blow.armour_die})."
    elif not blow.amount:
        text += f" Armour holds ({blow.armour_die}): {swing.protection} stops it all."
    else:
        text += f" Armour holds ({blow.armour_die}): {blow.roll} - {swing.protection} = {blow.amount}."
    dice = f"({' '.join(map(str, blow.follow_ups))}, needed {swing.follow_up_need})"
    if blow.landings > 1:
        text += f" Follows up {dice}: {blow.landings} x {blow.amount} = {blow.total}."
    elif blow.follow_ups:
        text += f" No follow-up {dice}."
    return text


def check(result: Check) -> str:
    outcome = f"passes by {result.margin}" if result.passed else f"fails by {-result.margin}"
    return f"{outcome} ({result.die}, needed {result.need})"


def contest(result: Check) -> str:
    return f"{'wins' if result.passed else 'loses'} ({result.die}, needed {result.need})"


def roll(thrown: Roll) -> str:
    if thrown.faces in ((), (thrown.total,)):  # the faces would add nothing
        return f"{thrown.expression} = {thrown.total}"
    faces = [str(face) for face in thrown.faces[:_FACES_SHOWN]]
    if len(thrown.faces) > _FACES_SHOWN:
        faces.append("...")
    return f"{thrown.expression} ({', '.join(faces)}) = {thrown.total}"
