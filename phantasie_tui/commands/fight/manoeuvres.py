"""Ways to win that are no plain blow, and ways out of a fight."""

from ...rules.fight import combat, fleeing, manoeuvres
from ...rules.figures.numbers import fighter_of
from ...rules.model.values import Manoeuvre
from ..language.call import Call, read_route
from ..language.registry import commands_for

command = commands_for("Manoeuvres")


def _attempt(call: Call, kind: Manoeuvre) -> None:
    target, call.step.route = call.opponent(), read_route(call)
    call.line.end()
    call.data |= manoeuvres.attempt(call.step, call.actor, target, kind)._asdict()


@command("grapple [NAME]")
def grapple(call: Call) -> None:
    """Hit, and win strength against strength, to hold him until he escapes or the holder falls."""
    _attempt(call, "grapple")


@command("trip [NAME]")
def trip(call: Call) -> None:
    """Hit, and win strength against strength, to leave him prone."""
    _attempt(call, "trip")


@command("disarm [NAME]")
def disarm(call: Call) -> None:
    """Hit, and win hand-to-eye against strength, to put his weapon on the floor."""
    _attempt(call, "disarm")


@command("snatch [NAME]")
def snatch(call: Call) -> None:
    """Hit, and win hand-to-eye against strength, to take his purse or his dearest loose thing."""
    _attempt(call, "snatch")


@command("subdue [NAME]")
def subdue(call: Call) -> None:
    """Attack at strikeroll -2. A blow that would kill leaves him unconscious, with 1 life force."""
    target, call.step.route = call.opponent(), read_route(call)
    call.line.end()
    life = fighter_of(call.campaign, target).body.life_force
    blow = combat.attack(call.step, call.actor, target, subdue=True)
    call.data |= {
        "hit": bool(blow and blow.hit),
        "damage": min(blow.total if blow else 0, life - 1),
        "killed": False,
        "subdued": blow is not None and blow.total >= life,
    }


@command("escape")
def escape(call: Call) -> None:
    """Stand up, or break a hold by strength against strength."""
    call.line.end()
    call.data["won"] = manoeuvres.escape(call.step, call.actor)


@command("surrender WHO")
def surrender(call: Call) -> None:
    """He counts as defeated, leaves the list and stays in the area, to be searched, talked to or taken along."""
    who = call.who()
    call.line.end()
    for name in who:
        manoeuvres.surrender(call.step, name)


@command("flee [WHO]")
def flee(call: Call) -> None:
    """Leave the fight, unless held or blocked, dropping weapon and shield. An enemy who flees counts as defeated."""
    who = call.who() if call.line.more(call.seated_names()) else [call.actor]
    call.line.end()
    call.data["fled"] = [name for name in who if fleeing.flee(call.step, name)]


@command("withdraw")
def withdraw(call: Call) -> None:
    """End the fight for all, at no cost. The living enemies stay in the area."""
    call.line.end()
    fleeing.withdraw(call.step)
