"""A scene for every screen and dialog, played by keys on the starter. Snapshots and screenshots both show these."""

from collections.abc import Callable
from typing import NamedTuple

from textual import events

from phantasie_tui.rules.lists import attacker
from tests.ui.seat import keys_of

WON = ":damage enemies 999\n"
PRICES = "Name,Cost,Weight\nLodestone,2 gp,1\nSextant,twelve,3\nMarlinspike,4,0.5\n"


class Scene(NamedTuple):
    keys: str
    holds: Callable  # of the console, so that a picture of the wrong state cannot pass
    theme: str = "dark"


def _on(screen):
    return lambda console: console.screen.name == screen and not console.layers


def _editing(name):
    return lambda console: console.screen.record.name == name


def _under(layer):
    return lambda console: type(console.layers[-1]).__name__ == layer


_FIGHT = ":event Patrol in 10m\n:odo: cast bless on players\n f f f p f "
SCENES = {
    "opening": Scene("", lambda c: c.campaign.table.here.fighting and not c.referee.recent),
    "table": Scene(_FIGHT, lambda c: attacker(c.campaign).name == c.campaign.table.here.up),
    "table-light": Scene(_FIGHT, lambda c: len(c.campaign.table.timers) == 2, "light"),
    "sheet": Scene("hi", _under("Pager")),
    "cast": Scene(" c\n  ", _under("MultiPicker")),
    "command": Scene(":damage gob", _under("CommandLine")),
    "refusal": Scene(":aldric: cast fireball\n", lambda c: not c.referee.recent and c.overrule is not None),
    "own-dice": Scene(":set individual aldric own_dice yes\nf1\n", lambda c: len(c.referee.recent) == 1),
    "help": Scene("?", _under("Pager")),
    "palette": Scene("<ctrl+p>fire", _under("Picker")),
    "forge": Scene("Norc\t30\tmage", _under("Forge")),
    "forecast": Scene("agoblin x3\nP", lambda c: len(c.campaign.seats) == 11),
    "tallies": Scene(" f f f f f fT", lambda c: sum(t.fight.swings for t in c.campaign.table.tallies) == 6),
    "experience": Scene(f"{WON}E\n", lambda c: len(c.campaign.table.bounties) == 4),
    "arrival": Scene(f"{WON}gnorth\n", lambda c: c.campaign.area.name == "Winch House"),
    "map": Scene(f"{WON}gsouth\n<escape>Mk", _on("map")),
    "log": Scene(f"{_FIGHT}Lkk", _on("log")),
    "people": Scene("2\njjjjjjl", _editing("Aldric")),
    "species": Scene("3/red dr\n\n", _editing("Red Dragon")),
    "spells": Scene("4/fireb\n\nj\nthree\n", lambda c: c.screen.record.name == "Fireball" and c.layers),
    "items": Scene("5/wand of fire\n\n", _editing("Wand of Fireballs")),
    "areas": Scene("6/snag\n<escape>", _editing("Snagtooth's Hall")),
    "store": Scene("7j\njjjj", _editing("Armour")),
    "trade": Scene("8\tjoj", _on("trade")),
    "journal": Scene("9\n\nThey went in.", lambda c: c.screen.record.text.endswith("They went in.")),
    "import": Scene("Iprices.csv\n", lambda c: not c.referee.recent and c.layers),
}


async def play(app, pilot, scene):
    """Press the keys, and then let the pause between keys do its work."""
    for key in keys_of(scene.keys):
        await app.on_event(events.Key(key, key if len(key) == 1 else None))
    list(app.desk.idle())
    app.query_one("Canvas").redraw()
    await pilot.pause()
    assert scene.holds(app.desk)
