"""A scene for every screen and dialog, played by keys on the starter. Snapshots show all, and the manual some."""

import json
import re
from collections.abc import Callable
from typing import NamedTuple

from phantasie_tui.players.net import rendezvous
from phantasie_tui.players.net.hosting import Hosting, announced
from phantasie_tui.rules.bookkeeping.lists import attacker
from tests.ui.seat import come_to_rest, key_event, keys_of

WON = ":damage enemies 999\n"
FIXED_CODE = "k7mp-3xwe"
PRICES = "Name,Cost,Weight\nLodestone,2 gp,1\nSextant,twelve,3\nMarlinspike,4,0.5\n"


class Scene(NamedTuple):
    keys: str
    holds: Callable  # of the app, so that a picture of the wrong state cannot pass
    theme: str = "dark"
    pauses: bool = False  # for a forecast or a save. A pause repaints, so the other scenes have none.
    given: Callable = lambda app: None


def _hosted(app):
    """Fixed secrets, and the note of a host that is not there."""
    root = app.session.referee.root
    folder = rendezvous.make_folder(root)
    (folder / "link-key").write_bytes(bytes(32))
    (folder / "codes.json").write_text(json.dumps({"Aldric": FIXED_CODE}))
    app.note = announced(root, Hosting(0, "0.0.0.0", "192.168.1.20", 2222, 8222, "http://192.168.1.20:8222"))
    app.note.__enter__()


def _on(screen):
    return lambda app: app.screen.name == screen and not app.screen.is_asking


def _editing(name):
    return lambda app: app.screen.record.name == name


def _reading(title):
    return lambda app: app.screen.page.title == title


def _picking(title):
    return lambda app: app.screen.picker.choice.title == title


_FIGHT = ":event Patrol in 10m\n:odo: cast bless on players\n f f f p f "
_FIREBALL = ":set individual mirelle spells Fireball\nBo:attacker mirelle\ncfireb\n\t"
_VILLAGE = f"{WON}E\n\n:enter withy\n<escape>:event Market in 3h\nj"
SCENES = {
    "opening": Scene(
        "", lambda app: app.session.campaign.table.here.fighting and not app.session.referee.recent, pauses=True
    ),
    "table": Scene(
        _FIGHT, lambda app: attacker(app.session.campaign).name == app.session.campaign.table.here.up, pauses=True
    ),
    "table-light": Scene(_FIGHT, lambda app: len(app.session.campaign.table.timers) == 2, "light", pauses=True),
    "about": Scene(":note Hester promised 300 silver to Tam\n:about hester\n\t", _reading("About")),
    "sheet": Scene("hi", _reading("Sheet")),
    "cast": Scene(" c\n  ", lambda app: len(app.screen.picker.choice.marked) == 2),
    "manoeuvres": Scene("X", lambda app: app.screen.picker.choice.title == "Manoeuvres: Aldric"),
    "grid": Scene("Br f f f f ", lambda app: _on("grid")(app) and len(app.session.referee.recent) == 10),
    "people-here": Scene(WON + "E\n\n:enter withy\n\nHcol\n", _picking("Col Tapley: friendly, 6 silver a day")),
    "road": Scene(WON + "E\n\n:enter withy\n\n:go north for 5m\ng", _picking("On the road")),
    "grid-laying": Scene("B", _picking("Lay a grid")),
    "grid-aiming": Scene(_FIREBALL, lambda app: app.screen.name == "grid" and app.session.aim.title == "Fireball"),
    "grid-table": Scene("Bd f f B", lambda app: _on("table")(app) and app.session.campaign.area.grid),
    "command": Scene(":damage gob", lambda app: app.screen.prompt.text == "damage gob"),
    "refusal": Scene(
        ":aldric: cast fireball\n", lambda app: not app.session.referee.recent and app.session.overrule is not None
    ),
    "own-dice": Scene(":set individual aldric own_dice yes\nf1\n", lambda app: len(app.session.referee.recent) == 1),
    "draw": Scene("#", _picking("Draw from")),
    "drawn": Scene(':draw "Forest Encounters" x3 rolls 2 2 2 3 3 2 5 6\n', _reading("Forest Encounters")),
    "tables": Scene("0/rum\n\njjjj", _editing("Rumours")),
    "roles": Scene("<ctrl+p>callings\n/mage\n", _editing("Mage")),
    "help": Scene("?", _reading("Help in a fight")),
    "help-all": Scene("??", _reading("Help")),
    "help-rule": Scene(":help conditions\n", _reading("Help")),
    "help-search": Scene("??/cover", lambda app: _reading("Help")(app) and app.focused.value == "cover"),
    "palette": Scene("<ctrl+p>fire", _picking("Palette")),
    "forge": Scene("NGrishna\torc\t30\tmage", lambda app: app.focused.value == "mage"),
    "forecast": Scene("agoblin x3\nP", lambda app: len(app.session.campaign.seats) == 11),
    "tallies": Scene(" f f f f f fT", lambda app: sum(t.fight.swings for t in app.session.campaign.table.tallies) == 6),
    "experience": Scene(f"{WON}E\n", lambda app: len(app.session.campaign.table.bounties) == 4),
    "village": Scene(_VILLAGE, lambda app: _on("table")(app) and app.screen.entry.name == "Hester Pardoe"),
    "arrival": Scene(f"{WON}gnorth\n", lambda app: app.session.campaign.area.name == "Winch House"),
    "playtest": Scene(":playtest 8\n<escape>k", lambda app: _on("map")(app) and app.session.playtesting.summary),
    "playtest-report": Scene(":playtest 8\n", _reading("Playtest")),
    "map": Scene(f"{WON}gsouth\n<escape>Mk", _on("map")),
    "log": Scene(f"{_FIGHT}Lkk", _on("log")),
    "branches": Scene(f"{_FIGHT}zzz:parry\nLk", _on("log")),
    "correction": Scene(f"{_FIGHT}L/hits\nkv", _reading("Correction")),
    "people": Scene("2\njjjjjjjjjjl", _editing("Aldric")),
    "new-ratios": Scene("2nIsa\nelf\n\nr", _picking("Isa's ratios, throw 2")),
    "new-calling": Scene("2nIsa\nelf\n\nk<down><down>", _picking("Isa's calling")),
    "new-spells": Scene("2nIsa\nelf\n\nkmage\n\n", _picking("Isa's spell 2 of 4")),
    "campaigns": Scene("<ctrl+o><down>", _picking("Campaigns")),
    "species": Scene("3/red dr\n\n", _editing("Red Dragon")),
    "spells": Scene("4/fireb\n\nj\nthree\n", lambda app: app.screen.record.name == "Fireball" and app.screen.dialog),
    "items": Scene("5/wand of fire\n\n", _editing("Wand of Fireballs")),
    "areas": Scene("6/snag\n<escape>", _editing("Snagtooth's Hall"), pauses=True),
    "painter": Scene(
        "6nDen\npcave\n" + "l" * 9 + "jjjjjjjjpnew\nPit,2d6\nllk%rllljj",
        lambda app: app.screen.area.traps[0].at == "j9" and app.screen.brush == "%",
    ),
    "store": Scene("7j\njjjj", _editing("Armour")),
    "trade": Scene("8\tjoj", _on("trade")),
    "invite": Scene("J", lambda app: app.screen.invitation.code == FIXED_CODE, given=_hosted, pauses=True),
    "hand_out": Scene("9H\nH", _picking("Hand out The Stolen Bell")),
    "journal": Scene("9\n\nThey went in.", lambda app: app.screen.record.text.endswith("They went in."), pauses=True),
    "page": Scene(
        "<ctrl+n>place\nCrypt\nCold air rises.<down><down><end>Nave<down><end>2 Skelton<down><end>Torch\n- tr",
        lambda app: len(app.screen.dialog.page.marks) == 2,
        pauses=True,
    ),
    "page-completing": Scene("Mk<ctrl+e>- here: 2 g\t\t", lambda app: app.screen.dialog.page.offered[1] == 1),
    "page-new": Scene("<ctrl+n>", _picking("New page")),
    "import": Scene("Iprices.csv\n", lambda app: not app.session.referee.recent and _reading("Import preview")(app)),
}


async def play(pilot, scene):
    """Press the keys. Nothing here redraws, so a key that does not repaint leaves a stale picture."""
    scene.given(pilot.app)
    await come_to_rest(pilot)
    for typing in re.findall(r":[^\n<]+|<[a-z][a-z0-9+]+>|.", scene.keys, re.DOTALL):  # a command is one burst
        for key in keys_of(typing):
            pilot.app.post_message(key_event(key))
        await come_to_rest(pilot)
    if scene.pauses:
        pilot.app.call_later(pilot.app.use_pause)
        await come_to_rest(pilot)
    assert scene.holds(pilot.app)
