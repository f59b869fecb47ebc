"""A long campaign costs what a new one does, and loses nothing by it."""

import pytest

from phantasie_tui.rules.goods import clearing_away
from tests.support.arena import carried, on_the_floor, table


def slaughter(game, fights):
    """Ten goblins die in each fight, and the party walks on. Returns what they were worth."""
    game.do("remove enemies", "dig north Lane")
    worth = 0
    for n in range(fights):
        names = game.data("add Goblin x10 to enemies")["names"]
        worth += sum(game.data(f'sheet "{name}"')["value"] for name in names)
        game.do("damage enemies 100", "go south" if n % 2 else "go north")
    return worth


def test_the_long_dead_leave_the_files_and_their_goods_tallies_and_experience_stay(game):
    worth = slaughter(game, 12)
    kept = [who for who in game.campaign.individuals if who.copy_of]
    assert len(kept) <= clearing_away.MOST_KEPT
    assert len(game.campaign.table.tallies) == len(game.campaign.table.bounties) == len(kept) + 1
    assert sum(counts["deaths"] for counts in game.data("stats")["campaign"].values()) == 120
    game.do("loot", "go north", "loot")
    assert (carried(game, "Ann")["Short Sword"], on_the_floor(game)) == (120, {})
    assert "cleared away, and counted as Goblin (earlier)" in game.refused("revive goblin37")
    assert game.data("finish")["share"] == worth // 2
    game.do("add Goblin to enemies")
    assert table(game, "enemies") == ["Goblin 121"]


def test_one_whom_the_referee_has_written_about_is_kept(game):
    game.do("add Goblin to enemies", "set individual goblin1 notes The chief's son", "damage goblin1 100", "enter Yard")
    game.do("withdraw", "create area Far", "enter Far", "add Orc to enemies")
    slaughter(game, 8)
    assert "Goblin 1" in game.campaign.individuals


def test_the_dead_who_were_left_behind_fold_in_the_tallies(game):
    slaughter(game, 1)
    assert game.do("stats").partition("The campaign")[2].split()[:12] == [
        *"00000",
        "1000",
        *"000",
        "10",
        "Goblin",
        "(earlier)",
    ]


@pytest.mark.parametrize(
    "naming", ["set area Yard wanderers.new 2 Goblin 1", "set table Ditch rows.1.who Orc, Goblin 1"]
)
def test_a_copy_that_wanders_or_is_in_a_random_table_outlasts_his_removal(game, naming):
    game.do("add Goblin x2 to enemies", "create table Ditch", "set table Ditch rows.new A noise", naming)
    game.do("remove goblins")
    assert [who.name for who in game.campaign.individuals if who.copy_of] == ["Goblin 1"]
