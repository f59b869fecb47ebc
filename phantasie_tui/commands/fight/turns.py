"""What the attacker does with his turn."""

from ...rules.bookkeeping.lists import attacker
from ...rules.fight import combat
from ...rules.figures.bodies import body_of
from ...rules.world import timekeeper
from ..language.call import Call, read_route
from ..language.registry import commands_for

command = commands_for("Turns")


@command("next")
def batter_up(call: Call) -> None:
    """Batter Up! Move the clock to whoever is ready next, and make him the attacker."""
    call.line.end()
    timekeeper.batter_up(call.step)
    up = attacker(call.campaign)
    call.unnamed_actor = call.campaign.table.here.up
    call.data |= {"attacker": up and up.name, "clock": call.campaign.table.clock / 10}


def _attack(call: Call, sneak: bool) -> None:
    target, call.step.route = call.opponent(), read_route(call)
    call.line.end()
    blow = combat.attack(call.step, call.actor, target, sneak)
    call.data |= {
        "hit": bool(blow and blow.hit),
        "damage": blow.total if blow else 0,
        "killed": not body_of(call.campaign, target).alive,
    }


@command("fight [NAME [along CELLS]]")
def fight(call: Call) -> None:
    """Strike one blow at the defender, or at anyone named. On a grid he closes in first, or only walks."""
    _attack(call, sneak=False)


@command("sneak [NAME]")
def sneak(call: Call) -> None:
    """Attack unawares. If the victim does not notice, he is easier to hit. One who is fighting sees it coming."""
    _attack(call, sneak=True)


@command("parry")
def parry(call: Call) -> None:
    """Raise maneuverability by half until his next turn."""
    call.line.end()
    combat.parry(call.step, call.actor)


@command("skip [TIME]")
def skip(call: Call) -> None:
    """Spend the turn on something else: 5 seconds, or the time given."""
    length = call.line.time() if call.line.more() else None
    call.line.end()
    combat.skip(call.step, call.actor, length)
