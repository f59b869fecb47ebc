"""Dice in words. The log shows every die and what it needed."""

from ..rules.checks import Check
from ..rules.combat import Blow
from ..rules.dice import Roll
from ..rules.odds import Swing


def blow(swing: Swing, blow: Blow) -> str:
    """A template, in which the two names are still to be filled."""

    def natural(die: int, need: int) -> str:
        return " (a 1 always does)" if die == 1 > need else " (a 20 never does)" if die == 20 <= need else ""

    text = f"{{who}} {'hits' if blow.hit else 'misses'} {{target}}: {blow.to_hit}, needed {swing.need}"
    text += f"{natural(blow.to_hit, swing.need)}."
    if not blow.hit:
        return text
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


def roll(thrown: Roll) -> str:
    faces = f" ({', '.join(map(str, thrown.faces[:30]))}{', ...' * (len(thrown.faces) > 30)})"
    return f"{thrown.expression}{faces * (thrown.faces not in ((), (thrown.total,)))} = {thrown.total}"
