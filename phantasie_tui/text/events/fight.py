"""Lists, turns, blows, wounds and forged monsters, in words."""

from typing import assert_never

from ...rules import events
from .. import dice_words
from ..wording import for_time, in_runs, series, time, with_article


def sentence(event: events.FightEvent) -> str:
    match event:
        case events.Joined(targets, side):
            return f"Joining the {side}: {series(in_runs(targets))}."
        case events.Removed(who, unpaid):
            return f"{who} leaves the table." + (f" The {unpaid} experience is no longer on offer." if unpaid else "")
        case events.MadeAttacker(who, unopposed):
            return f"{who} is the one who acts." if unopposed else f"{who} is the attacker."
        case events.MadeDefender(who):
            return f"{who} is the defender."
        case events.ChangedSide(who, side, length):
            return f"{who} goes over to the {side}{for_time(length)}."
        case events.CameBack(who, side):
            return f"{who} is back among the {side}."
        case events.Surprised(who, length):
            return f"{who} is surprised, and loses {time(length)}."
        case events.Hidden(who):
            return f"{who} is hidden."
        case events.Revealed(who):
            return f"{who} is revealed."
        case events.FightStarted():
            return "A fight starts."
        case events.FightOver():
            return "The fight is over."
        case events.FightGoesOn():
            return "The fight goes on, here."
        case events.Up(who):
            return f"{who} is up."
        case events.StillUp(who):
            return f"{who} is still up, and has not acted."
        case events.NobodyCanAct():
            return "Nobody can act, and nothing is due to end."
        case events.Struck(who, target, swing, blow):
            return dice_words.blow(who, target, swing, blow)
        case events.OffGuard(_, before, after):
            return f"Maneuverability {before} falls to {after}."
        case events.LastMissile(who, item):
            return f"That was {who}'s last {item}."
        case events.Parried(who, before, after):
            return f"{who} parries: maneuverability {before} to {after}."
        case events.Skipped(who, length):
            return f"{who} spends {time(length)} on something else."
        case events.Fled(who):
            return f"{who} flees."
        case events.Withdrew(targets):
            return f"The sides draw apart. Staying in the area: {series(targets)}."
        case events.AutoPaused(turns):
            return f"The enemies have had {turns} turns, and no player is up yet."
        case events.Damaged(who, amount):
            return f"{who} takes {amount} damage."
        case events.Healed(who, amount):
            return f"{who} is healed by {amount}." if amount else f"{who} needs no healing."
        case events.LifeLeft(who, life, maximum):
            return f"{who} has {life} of {maximum}."
        case events.Died(who):
            return f"{who} dies."
        case events.Revived(who, back):
            return f"{who} lives again, with {back} life force."
        case events.ManoeuvreTried(who, kind, target, die, need, hit):
            deed = "snatch from" if kind == "snatch" else kind
            return f"{who} tries to {deed} {target}, and {'hits' if hit else 'misses'} {dice_words.thrown(die, need)}."
        case events.LiesLow(who, area):
            return f"{who} lies low in {area}, with the booty."
        case events.LetFall(who, items):
            return f"{who}'s {series(items)} {'falls' if len(items) == 1 else 'fall'} to the floor."
        case events.EscapeTried(who, hindrance, held):
            return f"{who} struggles against {hindrance}." if held else f"{who} stands up."
        case events.Surrendered(who):
            return f"{who} surrenders, and stays in the area."
        case events.Pursued(pursuers):
            return f"In pursuit: {series(pursuers)}. The fight goes on."
        case events.OnGuard(who, attacker):
            return f"{who} is on guard, and sees {attacker} coming."
        case events.FlightBlocked(who, blocker):
            return f"{blocker} blocks {who}'s way."
        case events.Forged(targets, level, role, summary, lost):
            return f"Forged {series(targets)}, {with_article(role)} of monster level {level}. {summary}" + (
                f" The cap took {lost} points." if lost else ""
            )
        case _:
            assert_never(event)
