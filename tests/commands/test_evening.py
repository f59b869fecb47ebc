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
