"""Spells, held magic and innate abilities, in words."""

from collections.abc import Sequence
from typing import assert_never

from ...rules import events
from .. import workings
from ..wording import on, series

_OUTCOMES = {"negates": "resists it", "halves": "halves it", "fails": "fails to resist"}


def _at(aim: str, targets: Sequence[str]) -> str:
    if not aim:
        return on(targets)
    return f" at {aim}, catching {series(targets)}" if targets else f" at {aim}"


def sentence(event: events.SpellEvent) -> str:
    match event:
        case events.Cast(who, spell, targets, cost, left, aim):
            return f"{who} casts {spell}{_at(aim, targets)}." + (
                f" Spell points: {cost} spent, {left} left." if cost else ""
            )
        case events.AbilityUsed(who, name, targets, text, aim):
            return f"{who} uses {name}{_at(aim, targets)}." + (f"\n{text}" if text else "")
        case events.ItemUsed(who, item, spell, targets, left, aim):
            return f"{who} uses {item}: {spell}{_at(aim, targets)}." + (
                "" if left is None else f" Charges left: {left}."
            )
        case events.SpellDescribed(text, ruling):
            return text + (f"\nReferee: {ruling}" if ruling else "")
        case events.SpellRolled(number, roll):
            return workings.rolled_for(number, roll)
        case events.NoEffectOnDead(target):
            return f"{target} is dead, and it does nothing."
        case events.SpellChecked(target, _, check, outcome):  # one row of the log, since a blast has many
            return f"{target} {_OUTCOMES[outcome]} {workings.thrown(*check)}."
        case events.Immune(target, sphere):
            return f"{target} is proof against {sphere}, so it does nothing."
        case events.ResistanceRolled(target, sphere, check):
            verb = "holds" if check.passed else "fails"
            return f"{target}'s resistance to {sphere} {verb} {workings.thrown(*check)}."
        case events.LossResisted(target, sphere, percent, full, left):
            verb = "resists" if percent > 0 else "is weak to"
            return f"{target} {verb} {sphere} by {abs(percent)}%: {full} becomes {left}."
        case _:
            assert_never(event)
