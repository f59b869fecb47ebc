"""Passing time, and the timers of modifiers, conditions and events."""

from typing import Any

from ..fields import names
from ..fields.forms import Name
from ..rules import events
from ..rules.areas import place_effects, surroundings
from ..rules.bookkeeping import lists, timers
from ..rules.model import limits
from ..rules.model.changes import replace
from ..rules.model.dice import expression
from ..rules.model.refusal import Refusal, cited, some_of
from ..rules.model.shelf import fold
from ..rules.model.table import Timer
from ..rules.model.values import COMBAT_NUMBERS, Numbers
from ..rules.world import crowds, timekeeper
from .language.arguments import Arguments
from .language.call import Call
from .language.registry import commands_for
from .language.when import only_a_time_is_left, read_when

command = commands_for("Time")


@command(
    "modifier NAME on WHO|here [strikeroll N] [maneuverability N] [damage N] [protection N] [helpless] [held] "
    "[speed N] [until hurt] [life N every TIME] [for TIME] [secret]"
)
def modifier(call: Call) -> None:
    """Change the combat numbers of anyone or of a place, for a time or until you end it. It replaces its namesake."""
    line = call.line
    name = line.new_name("the modifier's name", "on")
    who = _people_or_place(call)
    numbers: dict[str, int] = {}
    more: dict[str, Any] = {}
    length = None
    first_parts = (*COMBAT_NUMBERS, "helpless", "until", "life", "for")  # these keep their short forms, such as s and h
    parts = (*first_parts, "held", "speed", "secret")
    while line.more(parts):
        part = line.name("part of a modifier", first_parts, parts)
        if part in COMBAT_NUMBERS:
            numbers[part] = line.signed(f"the change to {part}")
        elif part == "helpless":
            more["helpless"] = True
        elif part == "held":
            more["held"] = True
        elif part == "secret":
            more["secret"] = True
        elif part == "speed":
            more["speed"] = line.whole("the speed, in percent,", 1, limits.SPEED)
        elif part == "until":
            more["ends_on_damage"] = bool(line.expect("hurt"))
        elif part == "life":
            more["life"] = line.dice("the change to life force")
            line.expect("every")
            more["every"] = line.time()
        else:
            length = line.time()
    line.end()
    timer = Timer(name, "modifier", tuple(who), numbers=Numbers(**numbers), **more)
    if not who:
        if expression(timer.life).mean < 0:
            crowds.expose(call.step)
        place_effects.put_on_here(call.step, timer, length)
        return
    timers.start(call.step, timer, length)
    call.step.tell(events.TimerStarted(name, who, timer, length))


def _people_or_place(call: Call) -> list[str]:
    """Read whom something is put on. Nobody is returned for "here", which is the place itself."""
    call.line.expect("on")
    return [] if call.line.accept("here") else call.who()


@command("condition NAME on WHO|here [for TIME]")
def condition(call: Call) -> None:
    """Put on a stock modifier, such as Prone, Held, Blind, Deaf, Dumb, Afraid, Slowed, Hasted or Stunned."""
    known = list(call.campaign.rules.conditions)
    word = call.line.name_token("condition", known).text
    name = names.find(word, known)
    if name is None:
        raise Refusal(f"No condition is called {cited(word)}: choose from {some_of(known, 12)}, or use modifier")
    who = _people_or_place(call)
    length = call.line.time() if call.line.accept("for") else None
    call.line.end()
    if who:
        timers.put_under(call.step, name, who, length)
    else:
        place_effects.put_on_here(call.step, timers.timer_for(call.campaign.rules, name), length)


def _events_name(line: Arguments) -> str:
    """Read up to the time, so that a name such as Ambush at the ford needs no quotes."""
    words, leads = [line.take("the event's name").text], ("in", "at", "every")
    while line.more(leads, before=("in", "every", ",")) and not only_a_time_is_left(line):
        words.append(line.take("the event's name").text)
    return Name().read(" ".join(words), "A name", None)


@command("event NAME in|every TIME|at WHEN")
def event(call: Call) -> None:
    """Schedule an event, once or repeating. The clock stops when it comes."""
    name = _events_name(call.line)
    repeats = bool(call.line.accept("every"))
    length = call.line.time() if repeats else read_when(call) - call.campaign.table.clock
    call.line.end()
    timers.start(call.step, Timer(name, "event", every=length if repeats else 0), length)
    call.step.tell(events.EventSet(name, length, repeats))


def _running(call: Call) -> list[tuple[Timer, list[str] | None]]:
    """The timers of a name, each with the targets that are meant."""
    running = call.campaign.table.timers
    name = call.line.name("timer", [timer.name for timer in running])
    named = [timer for timer in running if fold(timer.name) == fold(name)]
    is_aimed = call.line.accept("on")
    if is_aimed and call.line.accept("here"):
        if not (here := [timer for timer in named if fold(timer.area) == fold(call.campaign.area.name)]):
            raise Refusal(f"{name} is not on this place")
        return [(timer, None) for timer in here]
    who = call.who(dead=None) if is_aimed else None
    found = [t for t in named if who is None or {*map(fold, who)} & {*map(fold, t.targets)}]
    if not found:
        raise Refusal(f"{name} is not on {', '.join(who or ())}")
    return [(timer, who) for timer in found]


@command("end NAME [on WHO|here]")
def end(call: Call) -> None:
    """End a spell, modifier or event now, for everyone or for some."""
    running = _running(call)
    call.line.end()
    own = [(timer, who) for timer, who in running if timer.kind not in ("area", *surroundings.ROLLED)]
    if not own:
        timer = running[0][0]
        cure = "make a light, or change" if timer.name == surroundings.DARK else "change"
        raise Refusal(f"{timer.name} comes from the area: {cure} the area in its editor")
    for timer, who in own:
        timers.end(call.step, timer, who)


@command("retime NAME [on WHO] to TIME|never")
def retime(call: Call) -> None:
    """Change how long a timer has left."""
    running = _running(call)
    call.line.expect("to")
    length = None if call.line.accept("never") else call.line.time()
    call.line.end()
    for timer, _ in running:
        if timer.kind == "area" or (length is None and timer.kind in ("event", *surroundings.ROLLED)):
            raise Refusal(f"{timer.name} cannot be given that length: end it, or change the area in its editor")
        timers.swap(call.step, timer, replace(timer, ends=length and call.campaign.table.clock + length))
    call.step.tell(events.Retimed(running[0][0].name, length))


@command("wait TIME|[until] WHEN")
def wait(call: Call) -> None:
    """Let time pass, for a while or until a moment such as dawn. An event or a thread stops the clock early."""
    call.line.offer(["until"])
    length = read_when(call) - call.campaign.table.clock
    call.line.end()
    timekeeper.wait(call.step, length)


@command("rest")
def rest(call: Call) -> None:
    """Sleep 8 hours, for all spell points and a tenth of life force. A broken rest can be taken up again."""
    call.line.end()
    lists.require_nobody_missing(call.campaign, "players")
    timekeeper.rest(call.step)
