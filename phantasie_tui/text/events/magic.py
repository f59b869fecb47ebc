"""Spells, held magic and innate abilities, and what their shapes do on a grid, in words."""

from collections.abc import Sequence
from typing import assert_never

from ...rules import events
from ...rules.model.exits import spelled_out
from .. import dice_words
from ..wording import number_of, on, series, time

_OUTCOMES = {"negates": "resists it", "halves": "halves it", "fails": "fails to resist"}


def _at(aim: str, targets: Sequence[str]) -> str:
    if not aim:
        return on(targets)
    return f" at {aim}, catching {series(targets)}" if targets else f" at {aim}"


def sentence(event: events.MagicEvent) -> str:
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
            return dice_words.rolled_for(number, roll)
        case events.NoEffectOnDead(target):
            return f"{target} is dead, and it does nothing."
        case events.SpellChecked(target, _, check, outcome):  # one row of the log, since a blast has many
            return f"{target} {_OUTCOMES[outcome]} {dice_words.thrown(*check)}."
        case events.Immune(target, sphere):
            return f"{target} is proof against {sphere}, so it does nothing."
        case events.ResistanceRolled(target, sphere, check):
            verb = "holds" if check.passed else "fails"
            return f"{target}'s resistance to {sphere} {verb} {dice_words.thrown(*check)}."
        case events.LossResisted(target, sphere, percent, full, left):
            verb = "resists" if percent > 0 else "is weak to"
            return f"{target} {verb} {sphere} by {abs(percent)}%: {full} becomes {left}."
        case events.AbilityFired(who, name, targets, text):
            caught = f", catching {series(targets)}" if targets else ""
            return f"{who}'s {name} goes off{caught}." + (f"\n{text}" if text else "")
        case events.Teleported(targets, to):
            return f"The spell takes {series(targets)} {f'to {to}' if to else 'away'}."
        case events.CaughtNobody(spell):
            return f"{spell} catches nobody."
        case events.Faded(target, full, left):
            return f"It fades before it reaches {target}: {full} becomes {left}."
        case events.BoltTurned(spell, cell, towards):
            if towards:
                return f"The screen at {cell} sends {spell} {spelled_out(towards)}."
            return f"The mirror at {cell} turns {spell}, and flips."
        case events.WallsBroken(cells, regrows):
            again = f" It grows back in {time(regrows)}." if regrows else ""
            return f"The thin wall breaks at {series(cells, 8)}.{again}"
        case events.WallsGrew(cells, area):
            return f"The thin wall grows back at {series(cells, 8)} in {area}."
        case events.ThrownByWall(who, wall, landing):
            return f"The wall throws {who} from {wall} to {landing}."
        case events.OozeLies(spell, cells, length):
            return f"{spell} lies on {number_of(cells, 'cell')} for {time(length)}."
        case events.SteppedIn(who, spell, cell):
            return f"{who} steps into {spell} at {cell}."
        case _:
            assert_never(event)
