from tests.support.arena import carried, life, sheet, table, timers


def test_an_evening_is_played_through_the_commands_and_then_undone(starter):
    game, first, files = starter, starter.campaign, starter.files()
    game.do("remove enemies", "create area Market", "enter Market", "dig north Old Road")

    purse = sheet(game, "Tam", "money")
    game.do("pay Tam 30", "Tam: buy short sword for 25", "Tam: equip short sword", "Tam: sell dagger for 5")
    assert sheet(game, "Tam", "money") == purse + 10

    clock = table(game, "clock")
    game.do("go north")
    assert (table(game, "area"), table(game, "clock")) == ("Old Road", clock + 60)

    first_goblin, second = (f'"{name}"' for name in game.data("add Goblin x2 to enemies")["names"])
    game.do("surprise enemies", "set spell Bless duration 12s")
    assert "does not notice" in game.do(f"Tam: sneak {first_goblin} rolls 100 1 1 ? 1" + " 1" * 9)
    assert life(game, first_goblin) <= 0

    unblessed = sheet(game, "Aldric", "strikeroll")
    game.do("Odo: cast bless on players")
    assert sheet(game, "Aldric", "strikeroll") > unblessed
    for _ in range(40):
        if "Bless ends" in game.do("next"):
            break
        game.do("fight rolls 20")
    assert (timers(game), sheet(game, "Aldric", "strikeroll"), game.campaign.table.here.fighting) == (
        [],
        unblessed,
        True,
    )
    game.do("damage Aldric 20")
    assert "The fight is over" in game.do("Aldric: fight rolls 1 ? 1" + " 1" * 9)

    worth = sheet(game, first_goblin, "value") + sheet(game, second, "value")
    spoils = carried(game, second.strip('"'))
    game.do("Aldric: loot", "share", "finish")
    assert set(spoils) <= set(carried(game, "Aldric"))
    assert sheet(game, "Mirelle", "experience") == worth // 4

    game.do("award players 100", "Mirelle: train thieving")
    assert (sheet(game, "Mirelle", "levels")["thieving"], sheet(game, "Mirelle", "experience")) == (1, worth // 4)

    wounded, clock = life(game, "Aldric"), table(game, "clock")
    game.do("rest")
    assert life(game, "Aldric") > wounded
    assert round(table(game, "clock") - clock) == 8 * 3600
    assert sheet(game, "Odo", "spell_points") == 5 * sheet(game, "Odo", "levels")["magic"]

    game.do(f"undo {len(game.steps())}")
    assert (game.campaign, game.files()) == (first, files)


def test_an_evening_with_no_fight_in_it_is_played_and_then_undone(library):
    game, first, files = library, library.campaign, library.files()
    game.do(
        "create area Market",
        "dig north Ford",
        "set area Market shop.sells Provisions",
        "set area Market shop.asks 120",
        "set area Market exits.north.time 6d",
        "set area Market individuals Human x1",
        "set area Ford outdoors yes",
        "set area Ford wander_every 60h",
        "set area Ford wanderers.new Dwarf x2",
        "character Ida as Warrior",
    )
    assert table(game, "players") == ["Ida"]

    game.do("pay Ida 3000", "hire Human for 5 share 50%")
    purse, fed = sheet(game, "Ida", "money"), carried(game, "Ida").get("Day's Rations", 0)
    game.do('Ida: buy 10 "Day\'s Rations"', "Ida: buy 2 Riding Horse", "Ida: give Riding Horse to Human 1")
    purse -= (10 * 4 + 2 * 1100) * 120 // 100
    assert sheet(game, "Ida", "money") == purse

    day = 24 * 3600  # six days on foot are three on horseback
    game.do("go north for 20h")
    assert table(game, "journey") == {"to": "Ford", "left": 3 * day - 20 * 3600}
    assert ("Dark", ["Human 1", "Ida"]) in timers(game)
    game.do("rest")
    assert "Dwarf x2" in game.do("go on")
    assert (table(game, "clock"), game.data("talk Dwarf")["attitude"]) == (60 * 3600, "neutral")
    game.do("go on")
    assert (table(game, "area"), table(game, "journey"), table(game, "clock")) == ("Ford", None, 3 * day + 8 * 3600)
    assert sheet(game, "Ida", "money") == purse - 3 * 5
    assert carried(game, "Ida")["Day's Rations"] == fed + 10 - 3 * 2

    assert game.data("draw Pocket Treasure rolls 1 4")["results"]
    game.do("bring", "Ida: take money")
    assert sheet(game, "Ida", "money") == purse - 3 * 5 + 4
    assert game.campaign.table.fights == 0

    game.do(f"undo {len(game.steps())}")
    assert (game.campaign, game.files()) == (first, files)
