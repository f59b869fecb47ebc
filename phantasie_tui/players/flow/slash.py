"""A player's slash commands, read into typed messages. The console has the last word on every name in them."""

import re
from collections.abc import Sequence
from typing import NamedTuple, cast

from ...fields import names
from ...rules.model.grid_picture import cell_named
from ...rules.model.refusal import Refusal, cited, some_of
from ...visibility.offers import MONEY, Verb
from ...visibility.view_types import View
from .. import limits
from ..net.wire import Intent
from . import pages


class Command(NamedTuple):
    form: str
    does: str


MOVES: dict[Verb, Command] = {
    "fight": Command("/fight NAME", "Strike or shoot"),
    "cast": Command("/cast SPELL on WHO, WHO", "Cast. Or at CELL, or to WHERE"),
    "use": Command("/use ITEM on WHO", "Or at CELL. ITEM for SPELL picks one of several"),
    "parry": Command("/parry", "Defend yourself"),
    "walk": Command("/walk to CELL", "Or to someone, on a grid"),
    "skip": Command("/skip", "Let your turn go by"),
    "sneak": Command("/sneak NAME", "Attack by stealth"),
    "grapple": Command("/grapple NAME", "Seize and hold"),
    "trip": Command("/trip NAME", "Knock down"),
    "disarm": Command("/disarm NAME", "Knock his weapon away"),
    "snatch": Command("/snatch NAME", "Grab what he holds"),
    "subdue": Command("/subdue NAME", "Strike to stun"),
    "escape": Command("/escape", "Break a hold"),
    "flee": Command("/flee", "Run from the fight"),
    "surrender": Command("/surrender", "Give yourself up"),
    "equip": Command("/equip ITEM", "Wield or wear it"),
    "unequip": Command("/unequip ITEM", "Put it away"),
    "give": Command("/give 3 ITEM to WHO", "Or money. The number is optional"),
    "take": Command("/take 3 ITEM from WHERE", "From the floor, a container or the dead"),
    "buy": Command("/buy 3 ITEM", "In a shop"),
    "sell": Command("/sell 3 ITEM", "In a shop"),
    "drop": Command("/drop 3 ITEM", "Or money"),
    "go": Command("/go EXIT", "Lead the way out"),
    "open": Command("/open WHAT", "A door or a container"),
    "search": Command("/search", "Look for what is hidden here"),
    "pick-lock": Command("/pick-lock WHAT", "Of a door or a container"),
    "hide": Command("/hide", "Get out of sight"),
    "talk": Command("/talk to WHO", "Speak with someone who is here"),
    "set-trap": Command("/set-trap TRAP", "One that you carry"),
    "take-trap": Command("/take-trap TRAP", "Take up one that was set"),
    "train": Command("/train TRACK", "Spend experience on a level"),
    "learn": Command("/learn SPELL", "Add it to those that you know"),
    "note": Command("/note TEXT", "Keep a line on your Notes page"),
    "strike": Command("/strike NOTE", "Strike out one of your notes"),
}
OTHERS = {
    "cancel": Command("/cancel", "Take back the move that you chose"),
    "throw": Command("/throw", "Have the console throw the dice that you are asked for"),
    "say": Command("/say TEXT", "Speak to the whole table"),
    "roll": Command("/roll 3d6 for the rope", "Roll in the open"),
    "who": Command("/who", "Who is connected"),
    "help": Command("/help", "All the keys and commands"),
    "quit": Command("/quit", "Leave"),
}
PAGES = {page.lower(): page for page in pages.ALL}
COMMANDS: dict[str, Command] = {**{str(verb): command for verb, command in MOVES.items()}, **OTHERS}
_COUNTABLE = "give", "take", "drop", "buy", "sell"
_EXPLORING = "go", "open", "pick-lock", "talk", "set-trap", "take-trap"
WITH_A_THING = "cast", "use", "equip", "unequip", *_COUNTABLE, *_EXPLORING, "train", "learn", "strike"

_SHORT = {"": "help", "?": "help", "r": "roll", "f": "fight", "attack": "fight", "withdraw": "cancel"}
_SHORT |= {"eat": "use", "drink": "use", "h": "help"}
_JOINING_WORDS = {"cast": "on|at|to", "use": "for|on|at|to", "give": "to", "take": "from"}
_MOVING = re.compile(r"(?i)(?:on (?P<whom>.+?) )?to (?P<to>.+)")
_COUNTED = re.compile(r"(?P<before>[0-9]+) +(?P<thing>.+)|(?P<other>.+?) +x(?P<after>[0-9]+)")


def beginning(word: str) -> list[str]:
    """Return the commands that a word, without its slash, may stand for."""
    word = word.lower()
    if word in COMMANDS or word in PAGES or word in _SHORT:
        return [_SHORT.get(word, word)]
    found = [name for name in COMMANDS if name.startswith(word)] or [name for name in PAGES if name.startswith(word)]
    return ["take"] if found == ["take", "take-trap"] else found


def split(line: str) -> tuple[str, str]:
    """Return the command of a line that begins with a slash, and the rest."""
    word, _, rest = line[1:].partition(" ")
    found = beginning(word)
    if len(found) > 1:
        raise Refusal(f"/{word} could be {some_of([f'/{name}' for name in found])}: say which.")
    if not found:
        raise Refusal(f"There is no command {cited('/' + word)}: /help lists them.")
    return found[0], rest.strip()


def intent(command: str, rest: str, view: View) -> Intent:
    verb = cast(Verb, command)
    options = [option for option in view.play.options if option.verb == verb] if view.play else []
    if verb == "note":
        if not rest:
            raise Refusal(f"Say more, as in {MOVES[verb].form}")
        return Intent(verb, rest)
    if verb in ("go", "talk") and not names.by_prefix(rest, [option.thing for option in options]):
        rest = re.sub(r"(?i)^(to|with)( +|$)", "", rest)
    thing, count = "", 0
    if verb in WITH_A_THING:
        thing, count, rest = _thing_and_count(verb, rest, [option.thing for option in options], view)
    spell = ""
    if rest.lower().startswith("for ") and verb == "use":
        spell, rest = _thing(rest[4:], "on|at|to", [option.spell for option in options])
    people = [figure.name for figure in view.figures]
    if verb in ("cast", "use") and not names.exact(rest[3:], people) and (moving := _MOVING.fullmatch(rest)):
        targets, to = _targets(moving["whom"] or "", people), moving["to"].strip()
        return Intent(verb, thing, targets, cell_named(to), spell=spell, place=to)
    word, _, whom = rest.partition(" ")
    if word.lower() not in ("on", "at", "to", "from"):
        word, whom = "", rest
    aims = verb == "walk" or (word.lower() == "at" and verb in ("cast", "use"))
    if aims and not names.exact(whom, people) and (cell := cell_named(whom)):
        return Intent(verb, thing, cell=cell, count=count, spell=spell)
    targets = _targets(whom.strip(), people) if verb != "take" else (whom.strip(),) * bool(whom)
    return Intent(verb, thing, targets, count=count, spell=spell)


def _thing_and_count(verb: Verb, text: str, known: Sequence[str], view: View) -> tuple[str, int, str]:
    """Return the spell or the item, how many as in `3 Torch` or `Torch x3` (else 0), and the rest of the text."""
    count = 0
    if verb in _COUNTABLE and (counted := _COUNTED.fullmatch(text)) and not _number_is_name(text, known):
        text, count = counted["thing"] or counted["other"], _count(counted["before"] or counted["after"])
    thing, rest = _thing(text, _JOINING_WORDS.get(verb, ""), known)
    if verb in ("give", "take", "drop"):
        if not count and (counted := _COUNTED.fullmatch(thing)) and counted["after"]:
            thing, count = counted["other"], _count(counted["after"])
        is_name_of_money = view.sheet and thing.lower() == view.sheet.money.partition(" ")[2].lower()
        if is_name_of_money and not names.exact(thing, known):
            thing = MONEY
    return thing, count, rest


def _number_is_name(text: str, known: Sequence[str]) -> bool:
    """Whether a number is part of a name, as in "10 ft Pole"."""
    return any(name[:1].isdigit() and text.lower().startswith(name.lower()) for name in known)


def _count(digits: str) -> int:
    if not 0 < int(digits) < 10**9:
        raise Refusal("Give a number from 1 to 999,999,999, or leave it out.")
    return int(digits)


def _thing(text: str, joining: str, known: Sequence[str]) -> tuple[str, str]:
    """Cut the text before a joining word. The longest start that is known wins, so Lay on Hands stays whole."""
    cuts = [found.start() for found in re.finditer(rf"(?i)(^| )({joining}) ", text)] if joining else []
    fitting = (cut for cut in [len(text), *reversed(cuts)] if names.by_prefix(text[:cut], known))
    cut = next(fitting, cuts[0] if cuts else len(text))
    return text[:cut].strip(), text[cut:].strip()


def _targets(text: str, people: Sequence[str]) -> tuple[str, ...]:
    if names.exact(text, people):
        return (text,)
    targets = tuple(filter(None, (name.strip() for name in re.split(r",| and ", text))))
    if len(targets) > limits.TARGETS:
        raise Refusal(f"Not sent: the limit is {limits.TARGETS} targets.")
    return targets
