"""A marker in every secret place, and a look at every byte that leaves the referee's process."""

import re

import pytest

from phantasie_tui.visibility.view_types import View

FILES = {
    "areas/vault.toml": """
        name = "Vault"
        description = "A round %%XQarea-aside%% room. %%XQunclosed"
        weather_now = "Fog"
        weather = [{ name = "Fog", description = "Thick. %%XQweather-aside%%" }]
        notes = "XQarea-notes"
        individuals = ["XQlurker", "XQunseated", "XQhermit"]
        wander_every = "2m"
        wanderers = [{ who = "XQunseated" }]
        traps = [{ name = "XQfloor-trap", difficulty = 500, description = "XQtrap-text" }]
        [[items]]
        name = "Coffer"
        lid = "locked"
        key = "XQkey"
        contents = [{ name = "XQtreasure" }]
        traps = [{ name = "XQlid-trap", difficulty = 500 }]
        [[items]]
        name = "XQhidden-item"
        hidden = true
        difficulty = 500
        [[items]]
        name = "Basket"
        lid = "open"
        contents = [{ name = "XQhidden-content", hidden = true, difficulty = 500 }]
        [[exits]]
        direction = "XQsecret-door"
        to = "XQfar-area"
        secret = true
        door = "locked"
        difficulty = 500
        [[exits]]
        direction = "north"
        to = "XQfar-area"
        door = "locked"
        key = "XQdoor-key"
        traps = [{ name = "XQdoor-trap", difficulty = 500 }]
    """,
    "areas/far.toml": 'name = "XQfar-area"\ndescription = "XQfar-text"',
    "species/thing.toml": """
        name = "XQspecies"
        description = "XQspecies-text"
        abilities = [{ name = "XQability", description = "XQability-text", recharge = "5s" }]
    """,
    "individuals/lurker.toml": """
        name = "XQlurker"
        hidden = true
        alias = "XQhidden-alias"
        money = 5
        levels = { thieving = 2 }
        inventory = [
            { name = "XQfood", fare = "food" },
            { name = "XQjaws", traps = [{ name = "XQjaws", difficulty = 500, chance = 0, state = "disarmed" }] },
        ]
    """,
    "tables/vermin.toml": 'name = "XQvermin"\nrows = [{ who = "XQbeast" }]',
    "spells/gleam.toml": 'name = "Gleam"\nlevel = 0\nreferee_description = "XQruling"',
    "magic-items/token.toml": 'name = "Token"\ndescription = "Tin. %%XQknown-aside%%"\nenchantment = { damage = 1 }',
    "individuals/unseated.toml": 'name = "XQunseated"\nspecies = "XQbeast"',
    "species/beast.toml": 'name = "XQbeast"\nattitude = "hostile"',
    "individuals/hermit.toml": 'name = "XQhermit"\nalias = "a hermit"\ntrade = "XQtrade"\nwant = "XQwant"',
    "spells/secret.toml": 'name = "XQunheard-of"\nlevel = 0',
    "individuals/boss.toml": """
        name = "XQtrue-name"
        alias = "a robed figure %%XQalias-aside%%"
        species = "XQspecies"
        notes = "XQfoe-notes"
        description = "XQfoe-text"
        money = 86420
        adjustments = { life_force = 86370, strikeroll = 86400, protection = 86420 }
        inventory = [{ name = "XQweapon", type = "1", points = 2, equipped = true }, { name = "XQpocket" }]
    """,
    "individuals/ida.toml": """
        name = "Ida"
        player = true
        notes = "XQown-notes"
        trade = "XQtrade"
        quirk = "XQquirk"
        want = "XQwant"
        spells = ["Glimmer"]
        levels = { magic = 1, thieving = 2 }
        money = 500
        abilities = [{ name = "Knack", description = "%%XQability-aside%%" }]
        adjustments = { life_force = 900 }
        [[inventory]]
        name = "Ale"
        fare = "drink"
        [[inventory]]
        name = "Snare"
        traps = [{ name = "Snare", description = "%%XQsnare-aside%%", chance = 0, state = "disarmed" }]
        [[inventory]]
        name = "Casket"
        lid = "locked"
        contents = [{ name = "XQunopened" }]
        traps = [{ name = "XQcarried-trap", difficulty = 500 }]
        [[inventory]]
        name = "Plain Ring"
        description = "Brass. %%XQitem-aside%%"
        magic_item = "XQcurse"
        equipped = true
    """,
    "magic-items/curse.toml": 'name = "XQcurse"\ndescription = "XQcurse-text"\nenchantment = { strikeroll = -1 }',
    "spells/glimmer.toml": 'name = "Glimmer"\nlevel = 0\ndescription = "A glow.%%XQ"\nreferee_description = "XQruling"',
    "journal/letter.toml": 'name = "Letter"\ntext = "Come. %%XQhandout-aside%%"',
    "spells/ward.toml": 'name = "XQfoe-spell"\nduration = "9s"\neffect = { protection = 1 }',
    "journal/plot.toml": 'name = "XQjournal"\ntext = "XQplot"',
}
COMMANDS = """
    remove goblins
    add Ida to players
    enter Vault
    set area Vault items.new Token
    reveal floor
    Ida: take Basket
    set area Vault items.new 1,XQunrevealed
    seat XQlurker
    add XQtrue-name to enemies
    note XQnote
    stranger XQstranger
    party
    absent Mirelle
    present Mirelle
    event XQevent in 5s
    event XQrepeating every 1h
    modifier XQmodifier on XQtrue-name, XQlurker life -1 every 2s for 8s
    roll 1d1+86419
    check XQtrue-name strength +86370
    whisper Tam XQwhisper %%XQwhisper-aside%%
    say Hark %%XQsaid-aside
    handout Letter
    thread Letter due 7s worth 86420
    thread XQthread due 6s worth 86370
    thread XQlost
    resolve XQlost failed
    thread XQwon worth 4
    resolve XQwon
    modifier "Itch %%XQmodifier-aside%%" on Ida strikeroll -1
    set individual Tam notes XQedit
    modifier XQsecret on Ida strikeroll -86370 life -1 every 2s for 8s secret
    set area Vault items.new XQcurse
    Tam: take XQcurse
    Tam: equip XQcurse
    Tam: eat
    Ida: give Ale to Tam
    Tam: drink Ale
    Tam: drop all weapons
    Tam: loot treasure
    Ida: cast Glimmer on XQlurker, XQtrue-name
    XQtrue-name: cast XQfoe-spell on XQtrue-name anyway
    XQtrue-name: cast XQability on Ida
    XQtrue-name: fight Ida rolls 1 1 20
    Ida: fight XQtrue-name rolls 1 4 20
    Ida: sneak XQlurker rolls 100
    XQlurker: thief pick-pocket Tam rolls 100
    XQlurker: drop 5 money
    Ida: thief find-trap rolls 1
    Ida: thief pick-lock XQsecret-door rolls 100
    unlock XQsecret-door anyway
    rolls public
    Ida: fight XQtrue-name rolls 20
    check XQtrue-name strength +86370
    damage XQlurker 1d1
    wait 10s
    wait 10s
    wait 3m
    undo
    redo
    damage XQlurker 1d2
    reroll
    damage XQlurker 1d3 rolls 3
    amend 1 rolls 1
    whisper Tam XQwhisper
    note XQlater
    void 2
    undo 2
    note XQother
    branch 1
    Ida: learn Gleam free
    modifier XQmiasma on here strikeroll -86370 life -1 every 2s for 4s secret
    condition Slowed on here for 2s
    XQlurker: thief set-trap rolls 1
    Ida: thief set-trap rolls 1
    Ida: thief take-trap Snare
    XQlurker: eat XQfood
    XQlurker: learn XQunheard-of free
    XQtrue-name: snatch Tam rolls 1 1 100
    Ida: snatch XQtrue-name rolls 20 20
    grid open
    paint floor b2 to f6 filled
    place Ida at b2
    place XQlurker at e5
    XQlurker: walk along e6 f6
    Ida: walk along c2 c3
    grid off
    join XQfar-area up: XQloft, locked
    write "## XQattic\\n- down: XQloft\\n- items: XQheirloom"
    stock XQloft from XQvermin easy
    adventure Short Weight from XQloft
    damage XQlurker 500
    XQtrue-name: carry XQlurker anyway
    XQtrue-name: put-down XQlurker
    damage Mirelle 500
    Aldric: carry Mirelle anyway
    Tam: take Token
    identify Token
    finish for XQlurker
    forge XQspecies level 3 named XQforged
    dig west XQdug
    talk XQlurker
    talk XQtrue-name
    thread XQthread
    adjourn
    handout previously
    say The end
"""


@pytest.mark.slow
def test_no_marker_reaches_a_player_who_should_not_have_it(hosted, few_fights):
    game = hosted.game
    for path, text in FILES.items():
        game.write(path, text)
    assert not [problem for problem in game.problems if not problem.warning]
    peers = {name: hosted.peer(name) for name in ("", "Ida", "Tam")}
    terminals = [hosted.join(login, size=(200, 90)) for login in ("ida", "guest")]
    for command in COMMANDS.strip().split("\n"):
        game.do(command.strip())
        hosted.until(lambda: not game.audience._behind and all(peer.messages(View) for peer in peers.values()))
    for terminal in terminals:
        hosted.shows(terminal, "The end")
        for _ in range(4):
            terminal.send("\t")
            shown = terminal.text
            hosted.until(lambda terminal=terminal, shown=shown: terminal.text != shown)

    def markers(data):
        return set(re.findall(rb"(?i)xq[a-z-]*|86,?[34]\d\d", data))

    told = game.data("previously")["text"]
    assert ("a robed figure" in told, markers(told.encode())) == (True, set())
    assert {name: markers(peer.received) for name, peer in peers.items()} == {
        "": set(),
        "Ida": set(),
        "Tam": {b"XQwhisper"},
    }
    for terminal in terminals:
        assert markers(terminal.received) == set()
        assert all(text in terminal.received for text in (b"A round room.", b"robed figure hits Ida", b"A glow."))
    assert all(b"a hermit" in peer.received for peer in peers.values())
    assert b"Plain Ring" in terminals[0].received
    assert b"Plain Ring" not in terminals[1].received + peers["Tam"].received
