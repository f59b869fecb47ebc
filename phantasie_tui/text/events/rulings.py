"""Checks, falls, thieving, plain dice, and what the referee overrules or is reminded of, in words."""

from typing import assert_never

from ...rules import events
from ...rules.model.values import ObjectSkill, VictimSkill
from .. import dice_words
from ..wording import hyphenated, time

DEEDS: dict[VictimSkill | ObjectSkill, str] = {
    "pick-pocket": "pick the pocket of",
    "hide": "hide from",
    "move-silently": "move silently past",
    "pick-lock": "pick a lock",
    "disarm-trap": "disarm a trap",
    "find-trap": "find traps",
    "climb": "climb",
    "set-trap": "set a trap",
}


def sentence(event: events.RulingEvent) -> str:
    match event:
        case events.Rolled(roll):
            return f"Rolled {dice_words.roll(roll)}."
        case events.Checked(who, statistic, check):
            return f"{who}'s {hyphenated(statistic)} check {dice_words.check(check)}."
        case events.Fell(who, feet, check, amount):
            return (
                f"{who} falls {feet} ft "
                + (f"for {amount} damage" if amount else "and lands unhurt")
                + f". The agility check {dice_words.check(check)}."
            )
        case events.Watched(who, target, check):
            verb = "notices" if check.passed else "does not notice"
            return f"{target} {verb} {who}. The perception check {dice_words.check(check)}."
        case events.Oblivious(target):
            return f"{target} is in no state to notice."
        case events.TriedOnVictim(who, skill, target):
            return f"{who} tries to {DEEDS[skill]} {target}."
        case events.EmptyPockets(target):
            return f"{target}'s pockets are empty."
        case events.TriedOnObject(who, skill, thing, difficulty, check):
            return (
                f"{who} tries to {DEEDS[skill]}"
                + (f" ({thing})" if thing else "")
                + (f" at difficulty {difficulty}" if difficulty else "")
                + f", and {dice_words.check(check)}."
            )
        case events.LockPicked(thing):
            return f"The lock of {thing} gives."
        case events.DoorFound(who, direction):
            return f"{who} finds a secret door {direction}."
        case events.TrapFound(who, name, thing):
            return f"{who} finds {name} ({thing})."
        case events.Overlooked(name, thing, by):
            return f"Referee: {name} ({thing}) is missed, by {by}."
        case events.NothingToFind():
            return "Referee: there is nothing hidden there."
        case events.TrapDisarmed(_, name):
            return f"{name} is disarmed."
        case events.TrapSet(who, name, at, thing):
            return f"{who} sets {name}" + (f" at {at}." if at else f" on {thing}." if thing else ".")
        case events.TrapTaken(who, name):
            return f"{who} takes up {name}."
        case events.Opposed(who, statistic, rival, theirs, check):
            return (
                f"{who}'s {hyphenated(statistic)} against {rival}'s {hyphenated(theirs)} {dice_words.contest(check)}."
            )
        case events.LockHolds(thing, difficulty):
            return f"The lock of {thing} holds: its difficulty is {difficulty}."
        case events.TryTook(length):
            return f"That takes {time(length)}."
        case events.Overruled(rule):
            return f"Overruled: {rule}."
        case events.ThrownAgain():
            return "Thrown again."
        case events.DiceLeftOver(faces):
            return f"Dice left over: {', '.join(faces)}."
        case events.Reminded(about, text):
            return f"Referee, on {about}: {text}"
        case _:
            assert_never(event)
