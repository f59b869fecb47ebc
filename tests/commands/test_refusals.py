import pytest

from phantasie_tui.rules.model import limits


@pytest.mark.parametrize(
    ("command", "cure"),
    [
        ("", "help lists"),
        ("figt", "did you mean fight"),
        ("fight Ork", "did you mean Orc?"),
        ("Zed: fight", "choose from"),
        ("fight Orc twice", "fight [NAME [along CELLS]]"),
        ('fight "Orc', "quote is not closed"),
        ('fight "O\\nx"', "No individual"),
        ("fight rolls", "rolls 4 51 17"),
        ("fight rolls six", "whole number"),
        ("add Goblin", "to players|enemies"),
        ("add Goblin to friends", "players, enemies"),
        ("damage Orc", "amount is missing"),
        ("damage Orc lots", "3d6+2"),
        ("damage Orc -5", "heal"),
        ("damage players except players 1", "nobody"),
        ("wait 10", "4.5s"),
        ("wait 0s", "at least 0.1s"),
        ("check Ann luck", "strength, agility"),
        ("modifier Luck on Ann swiftness 2", "strikeroll"),
        ("event Dawn", "in|every"),
        ("end Luck", "none yet"),
        ("equip pike", "there is Battle Axe"),
        ("equip axe#2", "#1"),
        ("use axe", "holds no spell"),
        ("buy all arrow", "how many"),
        ("buy 0 arrow", "from 1"),
        ("train cooking", "one_handed"),
        ("list monsters", "species, spell"),
        ("create spell zap", "taken"),
        ("reroll", "no dice"),
        ("undo", "othing"),
    ],
)
def test_a_mistake_gets_one_short_line_with_the_cure_and_changes_nothing(game, command, cure):
    said = game.refused(command)
    assert cure in said
    assert "\n" not in said
    assert len(said) <= 160


@pytest.mark.parametrize(
    ("command", "limit"),
    [
        ("add Goblin x1000000 to enemies", "200"),
        ("add Goblin x1000000", "200"),
        ("roll 999999999d6", "1,000 dice"),
        ("wait 100000d", "10,000 days"),
        ("damage Orc 1e999", "1,000,000"),
        ("damage Orc " + "9" * 5000, "1,000,000"),
        ("pay Ann 1e999", "1,000,000,000,000"),
        ("pay Ann nan", "1,000,000,000,000"),
        ("buy 1e999 arrow", "1,000,000,000"),
        ("award Ann inf", "1,000,000,000"),
        ("fall Ann 99999999", "1,000,000"),
        ("set individual Ann money nan", "1,000,000,000,000"),
        ("create spell " + "x" * 501, "500"),
    ],
    ids=lambda value: value[:30],
)
def test_an_absurd_size_is_refused_with_the_limit(game, command, limit):
    game.do("event Drip every 1s")
    said = game.refused(command)
    assert "limit" in said
    assert limit in said
    assert len(said) <= 160


def test_each_target_of_a_tick_counts_toward_the_limit(game):
    game.do("set species Human maximum.constitution 10000", "modifier Itch on everyone life -1 every 1s")
    assert "5,000" in game.refused("wait 1300s")


def test_endless_ticking_is_refused(game):
    game.do("set individual Ann ratio.constitution 1000000", "modifier Itch on Ann life -1 every 1s")
    assert "5,000" in game.refused("wait 9999d")


@pytest.mark.parametrize(
    "command",
    ["pay Ann 1000000000000", "buy 1000000000 arrow for 0", "set individual Ann inventory.new Arrow x1000000000"],
)
def test_a_sum_that_passes_a_limit_is_refused(game, command):
    game.do(command)
    assert "limit" in game.refused(command)


def test_a_record_too_large_to_read_back_is_refused(game, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_BYTES", 1_000_000)
    assert "limit of 1 MB" in game.refused("note " + "x" * 1_000_001)
