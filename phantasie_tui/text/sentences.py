"""A sentence for each kind of event that the rules tell."""

from collections.abc import Callable
from typing import Any

from .workings import blow

Facts = dict[str, Any]
_RESISTED = {"negates": ", so it is resisted.", "halves": ", so it is halved.", "fails": "."}
DEEDS = {
    "pick-pocket": "pick the pocket of",
    "hide": "hide from",
    "move-silently": "move silently past",
    "pick-lock": "pick a lock",
    "disarm-trap": "disarm a trap",
    "find-trap": "find traps",
    "climb": "climb",
}
# A template is filled from an event's facts. A piece between bars is left out if its first fact is empty.
TEMPLATES: dict[str, str | Callable[[Facts], str]] = {
    "again": "Thrown again.",
    "attacker": "{who} is the attacker.",
    "auto-paused": "The enemies have had {turns} turns, and no player is up yet.",
    "awarded": lambda facts: (
        "{who} " + ("loses" if facts["amount"] < 0 else "gains") + " {amount:size} experience and has {total}."
    ),
    "blow": lambda facts: blow(facts["swing"], facts["blow"]),
    "bought": "{who} buys {items:items} for {price:money}, and has {purse:plain} left.",
    "broke-coins": "{who} changes {items:items}.",
    "burnt-out": "{targets:names}'s {name} goes out.",
    "came-back": "{who} is back among the {side}.",
    "cast": "{who} casts {spell}| on {targets:names}|.| Spell points: {cost} spent, {left} left.|",
    "changed-coins": "{who} changes money, and has {goods:goods}.",
    "changed-side": "{who} goes over to the {side}| for {length:time}|.",
    "charged": "{who} pays {price:money}, and has {purse:plain} left.",
    "checked": "{who}'s {statistic:label} check {check:check}.",
    "cleared-away": "{count} foes who fell or fled long ago are cleared away. Their goods lie where they fell.",
    "emptied": "Only one {name} holds those things, so the rest stand on a line of their own.",
    "journey-given-up": "The way {direction} is given up.",
    "nothing-to-find": "Referee: there is nothing hidden there.",
    "overlooked": "Referee: {name} ({thing}) is missed, by {by}.",
    "replaced": "The earlier {name}| on {targets:names}| gives way to the new one|, with {left:time} left|.",
    "closure": lambda facts: "{who} " + _closure_verb(facts) + " {thing}.",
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
    "fight-over": "The fight is over.| The command finish splits {unpaid} experience.|",
    "fight-started": "A fight starts.",
    "fled": "{who} flees.",
    "forged": "Forged {targets:names}, {role:a} of monster level {level}. {summary}| The cap took {lost} points.|",
    "gathered": "{who} gathers {items:items}.",
    "healed": lambda facts: "{who} is healed by {amount}." if facts["amount"] else "{who} needs no healing.",
    "hidden": "{who} is hidden.",
    "house-rule": "House rule: {name} is {text}.",
    "innate": "{who} uses {name}| on {targets:names}|.| {text}|",
    "joined": "Joining the {side}: {targets:names}.",
    "journey-broken": "The way {direction} is broken off with {left:time} to go. Go again to finish it.",
    "key-turned": "{who} uses the {item}.",
    "landed": "{who} falls {feet} ft and lands unhurt: agility {check:check}.",
    "last-missile": "That was {who}'s last {item}.",
    "lasts": lambda facts: (
        ("{name} is on {targets:names}" if facts["targets"] else "{name} lies on this place")
        + "| for {length:time}||: {timer:effects}|."
    ),
    "left-behind": "On the floor, from {source}: {goods:goods}.",
    "left-over": "Dice left over: {faces:commas}.",
    "life": "{who} has {life} of {maximum}.",
    "line-added": "{name}: {field} gains {text}.",
    "line-deleted": "{name}: {field} loses {text}.",
    "lit": "{who} lights {item:a}, good for {length:time}.",
    "looted": "{to} loots {source}: {goods:goods}.",
    "moved": "From {source_label} to {to_label}: {goods:goods}.",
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
    "removed": "{who} leaves the table.| The {unpaid} experience is no longer on offer.|",
    "renamed": "{name} is now {new}.| Other files changed to match: {others}.|",
    "reset": "{area} is as it was designed.| What play left there is gone: {items:items}.|",
    "resisted": lambda facts: "{target}'s {statistic:label} check {check:check}" + _RESISTED[facts["outcome"]],
    "rest-broken": "The rest is broken with {left:time} to go. Rest again to finish it.",
    "rested": "The party rests until {clock:clock}. Spell points are full again.",
    "retimed": "{name} now has {length:time} left.",
    "revealed": "{who} is revealed.",
    "revived": "{who} lives again, with {back} life force.",
    "rolled": "Rolled {roll:roll}.",
    "said": "To everyone: {text}",
    "shared": "{total:money} shared among {targets:names}: {each:plain} each|, and {odd:plain} over to the first|.",
    "skipped": "{who} spends {length:time} on something else.",
    "sold": "{who} sells {items:items} for {price:money}, and has {purse:plain}.",
    "spell-dice": "{number:title}: {roll:roll}.",
    "spell-text": "|{text}||\nReferee: {ruling}|",
    "split": "{total} experience for {bounties:bounties}: a share of {share}.",
    "sprung": "{who} springs {name}!| {text}|| Damage {roll:dice}.|",
    "still-up": "{who} is still up, and has not acted.",
    "surprised": "{who} is surprised, and loses {length:time}.",
    "switched": "Meanwhile, in {area}|: {targets:names}|.",
    "thieving": "{who} tries to {skill:deed}| ({thing})||, difficulty {difficulty}|, and {check:check}.",
    "ticked": lambda facts: (
        "{name}: {who} {amount:+} in {ticks} ticks, to {life} of {maximum}."
        if facts["ticks"] > 1
        else "{name}: {who} {amount:+}, to {life} of {maximum}."
    ),
    "trained": "{who} reaches {track:label} level {level}|, for {price} experience|.",
    "trap-found": "{who} finds {name} ({thing}).",
    "trap-risked": "{name} springs on {need} or less when {pace}: {die}.",
    "tries": "{who} tries to {skill:deed} {target}.",
    "unequipped": "{who} puts away {item}.",
    "unnoticed": "{target} does not notice {who}: perception {check:check}.",
    "up": "{who} is up.",
    "used": lambda facts: (
        "{who} uses {item}: {spell}| on {targets:names}|." + ("" if facts["left"] is None else " Charges left: {left}.")
    ),
    "waited": "Waited {length:time}, until {clock:clock}.| The clock stopped with {left:time} to go.|",
    "wanderers": "Wandering into {area}: {entry} ({clock:clock}). The command seat brings them to the table.",
    "weather": "Weather in {area}: {name}.| {text}|| It closes the way {closes:names}.|",
    "went": "Going {direction}, {pace}, in {length:time}|: {targets:names}|.",
    "whispered": "To {who} alone: {text}",
    "withdrew": "The sides draw apart. Staying in the area: {targets:names}.",
}
# These go on the line of the event before, so that one blow is one paragraph.
RUN_ON = {"life", "died", "off-guard", "last-missile", "noticed", "unnoticed", "oblivious", "spell-dice", "contents"}
RUN_ON |= {"picked", "disarmed", "empty-pockets", "fight-started"}
WORTH_A_STEP = {"rolled", "checked", "landed", "thieving", "said", "whispered"}  # even when nothing else changes


def _closure_verb(facts: Facts) -> str:
    if facts["now"] == "open":
        return "unlocks and opens" if facts["was"] == "locked" else "opens"
    if facts["now"] == "locked":
        return "locks"
    return "unlocks" if facts["was"] == "locked" else "shuts"
