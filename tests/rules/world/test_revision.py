import pytest

from phantasie_tui.storage.audit import dangling
from tests.support.arena import hand, sheet, table, timers


def mentions(game, name):
    return [path for path, data in game.files().items() if name.encode() in data]


@pytest.fixture
def tangled(game):
    """Every sort of reference that there is."""
    hand(game, "Ann", "Wand", "Sack")
    game.do(
        "give wand to sack",
        "dig north Cellar",
        "set area Cellar individuals Gnoll, Goblin x7",
        "set area Cellar wanderers.new Goblin x1d3,2",
        "set area Cellar traps.new Rune",
        "set area Cellar traps.1.spell Zap",
        "set species Goblin abilities.new Spit,offensive,Zap",
        "set species Goblin equipment.new Wand",
        "set store Goods items.new Wand,500",
        "add Goblin to enemies",
        "Bob: cast venom on Gnoll",
        "next",
        "Orc: fight Bob rolls 20",
        "fight Gnoll rolls 20",
    )
    return game


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("spell", "Zap"),
        ("spell", "Venom"),
        ("species", "Human"),
        ("individual", "Gnoll"),
        ("magic-item", "Wand"),
        ("area", "Yard"),
        ("area", "Cellar"),
    ],
)
def test_a_new_name_is_carried_to_every_reference(tangled, kind, name):
    before = mentions(tangled, name)
    tangled.do(f"rename {kind} {name} to Xyzzy")
    assert mentions(tangled, name) == []
    assert len(mentions(tangled, "Xyzzy")) == len(before) > 1
    campaign = tangled.campaign
    holders = [campaign.table, *(record for shelf in campaign.shelves.values() for record in shelf)]
    assert [fault for holder in holders for fault in dangling(campaign, holder)] == []


def test_a_new_name_keeps_counts_and_leaves_copies_their_own(tangled):
    tangled.do("rename species Goblin to Hob", "set store Goods items.arrow.name Shaft")
    assert tangled.campaign.areas["Cellar"].individuals == ("Gnoll", "Hob x7")
    assert "Shaft x12" in tangled.campaign.species["Hob"].equipment
    assert sheet(tangled, "goblin1", "species") == "Hob"


def test_a_name_of_two_words_needs_no_quotes(game):
    game.do("rename magic item Flame Sword to Old Flame")
    assert "Old Flame" in game.data("list magic-items")["names"]
    assert '"to" is missing' in game.refused("rename magic-item Old Flame")


def test_a_name_may_change_only_its_case(game):
    game.do("rename individual Ann to ANN")
    assert table(game, "attacker") == "ANN"


def test_a_renamed_spell_leaves_an_ability_of_its_name_recharging(game):
    game.do("set individual Orc abilities.new Zap,offensive,Zap,1m", "Orc: cast zap", "rename spell Zap to Jolt")
    assert "recharging" in game.refused("Orc: use zap")


@pytest.mark.parametrize(
    ("what", "user"),
    [
        ("spell Heal", "Potion"),
        ("species Human", "Gnoll"),
        ("individual Orc", "the table"),
        ("magic-item Wand", "Ann"),
        ("area Cellar", "Yard"),
        ("store Goods", "Goblin"),
        ("store Goods items.buckler", "Goblin"),
    ],
)
def test_deleting_something_in_use_says_who_uses_it(tangled, what, user):
    assert user in tangled.refused(f"delete {what}")
    assert "Overruled" in tangled.do(f"delete {what} anyway")
    assert tangled.data("sheet Ann")["name"] == "Ann"


def test_a_user_of_the_same_name_counts(game):
    game.do("create species Ember", "create individual Ember as Ember")
    assert "used by Ember" in game.refused("delete species Ember")


def test_a_deleted_individual_leaves_no_trace_on_the_table(tangled):
    tangled.do("delete individual Gnoll anyway")
    assert (table(tangled, "enemies"), timers(tangled)) == (["Orc", "Goblin 1"], [])


def test_wounds_that_are_typed_kill_as_a_blow_would(game):
    game.do("modifier Poison on Orc life -1 every 1s")
    assert "Orc dies" in game.do("set individual Orc wounds 35")
    assert (timers(game), game.data("finish")["defeated"]) == ([], ["Orc"])


def test_a_new_player_rolls_his_ratios_and_has_2000_money(game):
    game.do("create individual Cid the Bold as Human player rolls 1 2 3 4 5 60")
    assert list(sheet(game, "cid", "ratio").values()) == [41, 42, 43, 44, 45, 100]
    assert sheet(game, "cid", "name", "money") == ("Cid the Bold", 2000)


def test_a_new_area_does_not_move_the_party(empty):
    empty.do("create area Yard", "create area Attic", "rename area Attic to Annex")
    assert table(empty, "area") == "Yard"


def test_a_note_is_stamped_with_game_time_and_keeps_its_words(game):
    game.do("wait 90m", 'note Ann: "he rolls anyway", she said')
    assert game.data("show journal Notes")["text"] == 'Day 1 01:30, [[Yard]]: Ann: "he rolls anyway", she said\n'


def test_blanking_a_page_of_the_store_spares_goods_in_use(game):
    assert "used by Goblin: the command delete" in game.refused("set store Goods items")
