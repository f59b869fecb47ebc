"""Events put into words for the players. An event or a fact that is not named here is never told."""

from collections.abc import Callable
from typing import NamedTuple

from ..text.sentences import Facts

SAID = "Referee: "
WHISPERED = "Referee, to you alone: "

_TRIES = {
    "pick-pocket": "{who} tries to pick {target}'s pocket.",
    "hide": "{who} tries to hide from {target}.",
    "move-silently": "{who} tries to steal past {target}.",
}

Template = str | Callable[[Facts], str]


class Wording(NamedTuple):
    """For an event about one of the party, and about anyone else. An empty one says nothing."""

    ours: Template
    theirs: Template = ""


def _anyone(template: Template) -> Wording:
    return Wording(template, template)


def _open(template: str) -> Callable[[Facts], str]:
    """Told only while the referee's rolls are public."""
    return lambda facts: template if facts["open"] else ""


def _on(deed: str) -> Callable[[Facts], str]:
    return lambda facts: deed + (" on {targets}." if facts["targets"] else ".")


def _blow(facts: Facts) -> str:
    """What a die needed is never told, since it gives away the foe's numbers."""
    blow = facts["blow"]
    damage = f", {blow.roll} for damage" if blow.hit else ""
    dice = f" ({blow.to_hit} to hit{damage})" if facts["open"] else ""
    harmless = ", and does no harm" if blow.hit and not blow.amount else ""
    return f"{{who}} {'hits' if blow.hit else 'misses'} {{target}}{dice}{harmless}."


def _their_check(facts: Facts) -> str:
    check = facts["check"]
    return f"{{who}} {'passes' if check.passed else 'fails'} a check ({check.die})." if facts["open"] else ""


def _thieving(facts: Facts) -> str:
    return "{who} tries to {skill:label}" + (f" ({facts['check'].die})." if facts["open"] else ".")


def _closure(facts: Facts) -> str:
    unlocks = facts["now"] == "shut" and facts["was"] == "locked"
    verb = "unlocks" if unlocks else {"open": "opens", "shut": "shuts", "locked": "locks"}[facts["now"]]
    return "" if facts["secret"] else f"{{who}} {verb} {{thing}}."


def _resisted(facts: Facts) -> str:
    return {"negates": "{target} resists it.", "halves": "{target} escapes the worst."}.get(facts["outcome"], "")


WORDINGS: dict[str, Wording] = {
    "awarded": Wording(
        lambda facts: f"{{who}} {'loses' if facts['amount'] < 0 else 'gains'} {{amount:size}} experience."
    ),
    "blow": _anyone(_blow),
    "bought": Wording("{who} buys {items:items} for {price:money}."),
    "burnt-out": Wording("{targets}'s {name} goes out."),
    "came-back": _anyone("{who} is back among the {side}."),
    "cast": Wording(_on("{who} casts {spell}"), _on("{who} casts a spell")),
    "changed-side": _anyone("{who} goes over to the {side}."),
    "charged": Wording("{who} pays {price:money}."),
    "checked": Wording(_open("{who}'s {statistic:label} check {check:check}."), _their_check),
    "closure": _anyone(_closure),
    "contents": Wording(lambda facts: "Inside: {goods:goods}." if facts["items"] or facts["money"] else "It is empty."),
    "damaged": Wording("{who} takes {amount} damage.", "{who} is hurt."),
    "died": _anyone("{who} dies."),
    "disarmed": Wording("{name} is disarmed."),
    "door-found": Wording("{who} finds a secret door {direction}."),
    "empty-pockets": _anyone("{target}'s pockets are empty."),
    "ended": Wording(lambda facts: "{name} ends on {targets}." if facts["timer"] in ("spell", "modifier") else ""),
    "equipped": Wording("{who} equips {item}."),
    "fell": Wording("{who} falls {feet} ft, for {amount} damage.", "{who} falls."),
    "fled": _anyone("{who} flees."),
    "gathered": Wording("{who} gathers {items:items}."),
    "healed": Wording("{who} is healed by {amount}.", "{who} is healed."),
    "innate": Wording(_on("{who} uses {name}"), _on("{who} uses a power")),
    "joined": _anyone("Joining the {side}: {targets}."),
    "landed": Wording("{who} falls {feet} ft and lands unhurt.", "{who} falls and lands unhurt."),
    "last-missile": Wording("That was {who}'s last {item}."),
    "lasts": Wording("{name} is on {targets}."),
    "life": Wording("{who} has {life} of {maximum}.", "{who} is {wounds}."),
    "lit": _anyone("{who} lights a {item}."),
    "looted": Wording("{to} loots {source}: {goods:goods}."),
    "moved": Wording("From {source} to {to}: {goods:goods}."),
    "noticed": _anyone("{target} notices {who}."),
    "paid": Wording("{who} is paid {price:money}."),
    "parried": _anyone("{who} parries."),
    "picked": Wording("The lock gives."),
    "recovered": Wording("{who} recovers {amount} and has {life} of {maximum}."),
    "resisted": _anyone(_resisted),
    "rested": _anyone("The party rests."),
    "revealed": _anyone("{who} appears!"),
    "revived": _anyone("{who} lives again."),
    "rolled": _anyone(_open("The referee rolls {roll:roll}.")),
    "shared": Wording("{total:money} shared among {targets}."),
    "sold": Wording("{who} sells {items:items} for {price:money}."),
    "spell-dice": _anyone(_open("{number:title}: {roll:roll}.")),
    "spell-text": _anyone(lambda facts: "{text}" if facts["text"] else ""),
    "sprung": _anyone(lambda facts: "{who} springs {name}!" + (" {text}" if facts["text"] else "")),
    "surprised": _anyone("{who} is surprised."),
    "thieving": Wording(_thieving),
    "ticked": Wording("{name}: {who} has {life} of {maximum}."),
    "trained": Wording("{who} reaches {track:label} level {level}."),
    "trap-found": Wording("{who} finds {name} ({thing})."),
    "tries": Wording(lambda facts: _TRIES[facts["skill"]]),
    "unequipped": Wording("{who} puts away {item}."),
    "unnoticed": Wording("{target} does not notice {who}."),
    "used": Wording(_on("{who} uses {item}"), _on("{who} uses something")),
    "went": _anyone("Going {direction}: {targets}."),
    "withdrew": _anyone("The sides draw apart."),
}
# Somebody does something. What follows, until the next of these, is told only to those who saw him do it.
DEEDS = {"blow", "cast", "closure", "innate", "revealed", "sprung", "thieving", "ticked", "tries", "up", "used"}
# These go on the line before, and so vanish with it if someone in it is hidden later.
RUN_ON = {"contents", "died", "disarmed", "empty-pockets", "last-missile", "life", "picked", "spell-dice", "spell-text"}
SEQUELS = RUN_ON | {"changed-side", "damaged", "fell", "healed", "landed", "lasts", "moved", "noticed", "resisted"}
SEQUELS |= {"revived", "unnoticed"}
