"""Events put into words for the referee. The log shows every die and what it needed."""

from collections.abc import Callable, Iterable
from string import Formatter
from typing import Any

from ..fields import wording
from ..fields.records import label_of
from ..rules.checks import Check
from ..rules.combat import Blow
from ..rules.dice import Roll
from ..rules.house import Rules
from ..rules.odds import Swing
from ..rules.quantities import plain
from ..rules.step import Event
from . import surveys

Facts = dict[str, Any]
_RESISTED = {"negates": ", so he resists it.", "halves": ", so it is halved.", "fails": "."}
# A template is filled from an event's facts. A piece between bars is left out if its first fact is empty.
TEMPLATES: dict[str, str | Callable[[Facts], str]] = {
    "again": "Thrown again.",
    "attacker": "{who} is the attacker.",
    "auto-paused": "The enemies have had {turns} turns, and no player is up yet.",
    "awarded": "{who} gains {amount} experience and has {total}.",
    "blow": lambda facts: blow(facts["swing"], facts["blow"]),
    "bought": "{who} buys {items:items} for {price:money}, and has {purse:plain} left.",
    "broke-coins": "{who} changes {items:items}.",
    "burnt-out": "{targets:names}'s {name} goes out.",
    "came-back": "{who} is back among the {side}.",
    "cast": "{who} casts {spell}| on {targets:names}|.| It costs {cost}, leaving {left} spell points.|",
    "changed-coins": "{who} changes his money, and has |{items:items} and |{money:money}.",
    "changed-side": "{who} goes over to the {side}| for {length:time}|.",
    "charged": "{who} pays {price:money}, and has {purse:plain} left.",
    "checked": "{who}'s {statistic:label} check {check:check}.",
    "closure": lambda facts: "{who} " + closure_verb(facts) + " {thing}.",
    "contents": lambda facts: "Inside: {goods:goods}." if facts["items"] or facts["money"] else "It is empty.",
    "created": "New {what}: {name}.",
    "damaged": "{who} takes {amount} damage.",
    "dark": "It is dark for {targets:names}: {numbers:changes}.",
    "defender": "{who} is the defender.",
    "deleted": "The {what} {name} is deleted.",
    "died": "{who} dies.",
    "disarmed": "{name} is disarmed.",
    "door-found": "{who} finds a secret door {direction}.",
    "dug": "An exit leads {direction} to {area}|, a new area{new:none}||, and the way back is {back}|.",
    "empty-pockets": "{target}'s pockets are empty.",
    "ended": "{name} ends| on {targets:names}|.",
    "endless": "{name} now lasts until you end it.",
    "equipped": "{who} equips {item}|, and puts away {put_away:names}|.",
    "event": "It is time: {name} ({clock:clock}).",
    "event-repeats": "{name} happens every {length:time}.",
    "event-set": "{name} happens in {length:time}.",
    "fell": "{who} falls {feet} ft for {amount} damage: agility {check:check}.",
    "field-set": lambda facts: "{name}: {field} is now {text}." if facts["text"] else "{name}: {field} is changed.",
    "fight-goes-on": "The fight goes on, here.",
    "fight-over": "The fight is over.",
    "fight-started": "A fight starts.",
    "fled": "{who} flees.",
    "forged": "Forged {targets:names}, a {role} of monster level {level}. {summary}| The cap took {lost} points.|",
    "gathered": "{who} gathers {items:items}.",
    "healed": "{who} is healed by {amount}.",
    "hidden": "{who} is hidden.",
    "house-rule": "House rule: {name} is {text}.",
    "innate": "{who} uses {name}| on {targets:names}|.| {text}|",
    "joined": "Joining the {side}: {targets:names}.",
    "journey-broken": "The way {direction} is broken off with {left:time} to go. Go again to finish it.",
    "key-turned": "{who} uses the {item}.",
    "landed": "{who} falls {feet} ft and lands unhurt: agility {check:check}.",
    "last-missile": "That was {who}'s last {item}.",
    "lasts": "{name} is on| {targets:names}|| for {length:time}||: {timer:effects}|.",
    "left-behind": "On the floor, from {source}: {goods:goods}.",
    "left-over": "Dice left over: {faces:commas}.",
    "life": "{who} has {life} of {maximum}.",
    "line-added": "{name}: {field} gains {text}.",
    "line-deleted": "{name}: {field} loses {text}.",
    "lit": "{who} lights a {item}, good for {length:time}.",
    "looted": "{to} loots {source}: {goods:goods}.",
    "moved": "From {source} to {to}: {goods:goods}.",
    "no-effect": "{target} is dead, and it does nothing.",
    "nobody-called": "{name} is listed here, but is no individual or species.",
    "nobody-can-act": "Nobody can act, and nothing is due to end.",
    "not-in-store": "The store has no {item}, so that is left out.",
    "noted": "Noted: {text}",
    "noticed": "{target} notices {who}: perception {check:check}.",
    "oblivious": "{target} is in no state to notice.",
    "off-guard": "Maneuverability {before} falls to {after}.",
    "overruled": "Overruled: {rule}.",
    "paid": "{who} is paid {price:money}, and has {purse:plain}.",
    "parried": "{who} parries: maneuverability {before} to {after}.",
    "picked": "The lock of {thing} gives.",
    "ratios": "{name} rolls ratios of {ratios:commas}.",
    "recharged": "{targets:names}'s {name} is ready again.",
    "recovered": "{who} recovers {amount} and has {life} of {maximum}.",
    "removed": "{who} leaves the table.| His {unpaid} experience is no longer on offer.|",
    "renamed": "{name} is now {new}|, here and in {others} more|.",
    "reset": "{area} is as it was designed.",
    "resisted": lambda facts: "{target}'s {statistic:label} check {check:check}" + _RESISTED[facts["outcome"]],
    "rest-broken": "The rest is broken with {left:time} to go. Rest again to finish it.",
    "rested": "The party rests until {clock:clock}. Spell points are full again.",
    "retimed": "{name} now has {length:time} left.",
    "revealed": "{who} is revealed.",
    "revived": "{who} lives again, with 1 life force.",
    "rolled": "Rolled {roll:roll}.",
    "said": "To everyone: {text}",
    "shared": "{total:money} shared among {targets:names}: {each:plain} each|, and {odd:plain} over to the first|.",
    "skipped": "{who} spends {length:time} on something else.",
    "sold": "{who} sells {items:items} for {price:money}, and has {purse:plain}.",
    "spell-dice": "{number:title}: {roll:roll}.",
    "spell-text": "|{text}||\nReferee: {ruling}|",
    "split": "{total} experience for {bounties:bounties}: {share} each for {among}.",
    "sprung": "{who} springs {name}!| {text}|| Damage {roll:dice}.|",
    "still-up": "{who} is still up, and has not acted.",
    "surprised": "{who} is surprised, and loses {length:time}.",
    "switched": "Meanwhile, in {area}|: {targets:names}|.",
    "thieving": "{who} tries to {skill:label}| ({thing})||, difficulty {difficulty}|, and {check:check}.",
    "ticked": lambda facts: (
        "{name}: {who} {amount:+}" + " in {ticks} ticks" * (facts["ticks"] > 1) + ", to {life} of {maximum}."
    ),
    "trained": "{who} reaches {track:label} level {level}|, for {price} experience|.",
    "trap-found": "{who} finds {name} ({thing}).",
    "trap-risked": "{name} springs on {need} or less when {pace}: {die}.",
    "tries": "{who} tries to {skill:label} against {target}.",
    "unequipped": "{who} puts away {item}.",
    "unnoticed": "{target} does not notice {who}: perception {check:check}.",
    "up": "{who} is up.",
    "used": lambda facts: (
        "{who} uses {item}: {spell}| on {targets:names}|." + (" Charges left: {left}." * (facts["left"] is not None))
    ),
    "waited": "Waited {length:time}, until {clock:clock}.| The clock stopped with {left:time} to go.|",
    "wanderers": "Wandering into {area}: {entry} ({clock:clock}). The command seat brings them to the table.",
    "weather": "Weather in {area}: {name}.| {text}|| It closes the way {closes:names}.|",
    "went": "Going {direction}, {pace}, in {length:time}|: {targets:names}|.",
    "whispered": "To {who} alone: {text}",
    "withdrew": "The sides draw apart. Staying in the area: {targets:names}.",
}
# These go on the line of the event before, so that one blow is one paragraph.
_RUN_ON = {"life", "died", "off-guard", "last-missile", "noticed", "unnoticed", "oblivious", "spell-dice", "contents"}
_RUN_ON |= {"picked", "disarmed", "empty-pockets", "fight-started"}
WORTH_A_STEP = {"rolled", "checked", "landed", "thieving", "said", "whispered"}  # even when nothing else changes


def closure_verb(facts: Facts) -> str:
    if facts["now"] == "open":
        return "unlocks and opens" if facts["was"] == "locked" else "opens"
    return "locks" if facts["now"] == "locked" else "unlocks" if facts["was"] == "locked" else "shuts"


def blow(swing: Swing, blow: Blow) -> str:
    def natural(die: int, need: int) -> str:
        return " (a 1 always does)" if die == 1 > need else " (a 20 never does)" if die == 20 <= need else ""

    text = f"{{who}} {'hits' if blow.hit else 'misses'} {{target}}: {blow.to_hit}, needed {swing.need}"
    text += f"{natural(blow.to_hit, swing.need)}."
    if not blow.hit:
        return text
    text += f" Damage {blow.roll}."
    if blow.past_armour or not swing.protection:
        text += f" {'Past' if swing.protection else 'No'} armour ({blow.armour_die})."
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


class Filler(Formatter):
    """Fills templates. The name after a colon says how a fact is written."""

    def __init__(self, rules: Rules) -> None:
        def money(amount: Any) -> str:
            return f"{plain(amount)} {rules.money_name}"

        def goods(facts: Facts) -> str:
            return wording.series([*map(wording.item, facts["items"]), *[money(facts["money"])] * bool(facts["money"])])

        self.styles: dict[str, Callable[[Any], str]] = {
            "bounties": lambda bounties: wording.series(f"{bounty.name} ({bounty.value})" for bounty in bounties),
            "changes": wording.changes,
            "check": check,
            "clock": lambda moment: wording.clock(moment, exact=False),
            "commas": ", ".join,
            "dice": lambda thrown: roll(thrown) if thrown.faces else "",
            "effects": wording.timer_effects,
            "goods": goods,
            "items": lambda items: wording.series(map(wording.item, items)),
            "label": lambda key: label_of(key).lower() if "_" in key else key.replace("-", " "),
            "money": money,
            "names": wording.series,
            "none": lambda _: "",
            "plain": plain,
            "roll": roll,
            "time": wording.time,
            "title": lambda key: key.replace("_", " ").capitalize(),
        }

    def format_field(self, value: Any, format_spec: str) -> str:
        return self.styles[format_spec](value) if format_spec in self.styles else format(value, format_spec)

    def pieces(self, template: str, facts: Facts) -> Iterable[str]:
        """The pieces of a template that have something to say."""
        for n, piece in enumerate(template.split("|")):
            _, key, style, _ = next(iter(self.parse(piece)), ("", None, "", None))
            if n % 2 == 0 or (key and facts[key] and (style == "none" or self.format_field(facts[key], style or ""))):
                yield piece

    def fill(self, template: str, facts: Facts) -> str:
        facts = facts | {"goods": facts}
        return "".join(self.vformat(piece, (), facts) for piece in self.pieces(template, facts))


def tell(events: Iterable[Event], rules: Rules) -> list[str]:
    lines: list[str] = []
    filler = Filler(rules)
    for kind, facts in events:
        if kind == "area":
            lines += surveys.arrival(**facts)
            continue
        template = TEMPLATES[kind]
        text = filler.fill(template if isinstance(template, str) else template(facts), facts)
        if kind in _RUN_ON and lines:
            lines[-1] += f" {text}"
        else:
            lines += filter(None, wording.lines_of(text))
    return lines
