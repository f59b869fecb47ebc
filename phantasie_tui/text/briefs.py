"""The short form of a line of the log: its result first, and then the cause and the dice."""

from collections.abc import Sequence

from ..rules import events
from ..rules.model.results import Check
from ..storage.log_entry import Brief
from .wording import hyphenated


def brief_of(line: int, told: Sequence[tuple[events.Event, str]]) -> Brief | None:
    """Return the short form of a line, if it has one. `told` is each of the line's events, with its sentence."""
    (event, _), *rest = told
    after = next((e for e, _ in rest if isinstance(e, events.LifeLeft | events.Died) and e.who == _victim(event)), None)
    match event:
        case events.Struck(who, target, swing, blow):
            dice = _blow(event)
            if blow.total:
                result, cause = _change(target, -blow.total, after), f"{who} hits"
            elif blow.hit:
                result, cause = f"{target} is unharmed", f"{who} hits"
            else:
                result, cause = f"{who} misses {target}", ""
            dice += ", but blows do no harm" if blow.hit and swing.harmless else ""
        case events.Damaged(who, amount) if amount and after:
            result, cause, dice = _change(who, -amount, after), "", ""
        case events.Healed(who, amount) if amount and after:
            result, cause, dice = _change(who, amount, after), "", ""
        case events.Fell(who, feet, check, amount):
            result = _change(who, -amount, after) if amount else f"{who} lands unhurt"
            cause, dice = f"a fall of {feet} ft", f"(agility {_against(check)})"
        case events.Ticked(name, who, amount, ticks, life, maximum):
            result = _change(who, amount, after or events.LifeLeft(who, life, maximum))
            cause, dice = name, f"in {ticks} ticks" if ticks > 1 else ""
        case events.Checked(who, statistic, check):
            by = f" by {abs(check.margin)}" if check.margin else ""
            result = f"{who} {'passes' if check.passed else 'fails'}{by}"
            cause, dice = hyphenated(statistic), f"({_against(check)})"
        case _:
            return None
    more = " ".join(words for each, words in rest if each is not after)
    return Brief(line, result, cause, dice, more, isinstance(after, events.Died))


def _victim(event: events.Event) -> str:
    match event:
        case events.Struck(_, who) | events.Ticked(_, who):
            return who
        case events.Damaged(who) | events.Healed(who) | events.Fell(who) | events.Checked(who):
            return who
        case _:
            return ""


def _change(who: str, amount: int, after: events.Event | None) -> str:
    change = f"{who} {'−' if amount < 0 else '+'}{abs(amount)}"
    match after:
        case events.LifeLeft(_, life, maximum):
            return f"{change}, {life}/{maximum}"
        case events.Died():
            return f"{change}, dead"
        case _:
            return change


def _against(check: Check) -> str:
    return f"{check.die} vs {check.need}"


def _blow(struck: events.Struck) -> str:
    swing, blow = struck.swing, struck.blow
    to_hit = Check(blow.to_hit, swing.need)
    dice = f"({_against(to_hit)}{'' if to_hit.passed == blow.hit else ', as always'})"
    if not blow.hit or swing.harmless:
        return dice
    dice += f" for {blow.roll}"
    if not swing.protection:
        dice += f", no armour ({blow.armour_die})"
    elif blow.past_armour:
        dice += f", past armour ({blow.armour_die})"
    else:
        dice += f", armour stops {blow.roll - blow.amount} ({blow.armour_die})"
    if blow.follow_ups:
        landed = f"×{blow.landings}" if blow.landings > 1 else "once"
        dice += f", {landed} ({' '.join(map(str, blow.follow_ups[:30]))} vs {swing.follow_up_need})"
    return dice
