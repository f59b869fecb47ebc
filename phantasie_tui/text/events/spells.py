"""Spells, held magic and innate abilities, in words."""

from typing import assert_never

from ...rules import events
from .. import workings
from ..wording import hyphenated, on

_OUTCOMES = {"negates": ", so it is resisted.", "halves": ", so it is halved.", "fails": "."}


def sentence(event: events.SpellEvent) -> str:
    match event:
        case events.Cast(who, spell, targets, cost, left):
            return f"{who} casts {spell}{on(targets)}." + (f" Spell points: {cost} spent, {left} left." if cost else "")
        case events.AbilityUsed(who, name, targets, text):
            return f"{who} uses {name}{on(targets)}. {text}".rstrip(" ")
        case events.ItemUsed(who, item, spell, targets, left):
            return f"{who} uses {item}: {spell}{on(targets)}." + ("" if left is None else f" Charges left: {left}.")
        case events.SpellDescribed(text, ruling):
            return text + (f"\nReferee: {ruling}" if ruling else "")
        case events.SpellRolled(number, roll):
            return f"{number.replace('_', ' ').capitalize()}: {workings.roll(roll)}."
        case events.NoEffectOnDead(target):
            return f"{target} is dead, and it does nothing."
        case events.SpellChecked(target, statistic, check, outcome):
            return f"{target}'s {hyphenated(statistic)} check {workings.check(check)}{_OUTCOMES[outcome]}"
        case _:
            assert_never(event)
