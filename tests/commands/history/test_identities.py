"""A step that is played again means the same item, line or copy, and no correction drops the referee's writing."""

import os
import random
import shutil

import pytest

from phantasie_tui.rules.model.records import Entry
from phantasie_tui.rules.model.refusal import Refusal
from tests.support.arena import carried, counts, hand, on_the_floor
from tests.support.game import Game


def left_out(game, command):
    return [(each["step"], each["reason"]) for each in game.data(command)["left_out"]]


def goblins(game):
    return {who.name: who.wounds for who in game.campaign.individuals if who.copy_of}


def wands(game, who):
    return sorted(item.charges for item in game.campaign.individuals[who].inventory for _ in range(item.count))


def test_a_deleted_line_is_the_same_item_wherever_it_now_stands(game):
    hand(game, "Ann", "Pike")
    game.do('Ann: give "Battle Axe" to Bob', "delete individual Ann inventory.1", "void 2")
    assert (carried(game, "Ann"), carried(game, "Bob")) == ({"Battle Axe": 1}, {})


def test_a_step_on_an_item_that_is_gone_is_left_out_and_named(game):
    hand(game, "Bob", "Pike")
    game.do("Bob: drop Pike", "Bob: buy Dart for 0", "Bob: take Pike", "delete individual Bob inventory.1")
    assert left_out(game, "void 3") == [(1, "Dart is not there")]
    assert carried(game, "Bob") == {"Pike": 1}


def test_one_of_two_alike_is_known_by_where_it_came_from(game):
    hand(game, "Bob", "Wand")
    hand(game, "Orc", "Wand")
    game.do("Bob: use wand on Gnoll", "Orc: give wand to Bob", "Bob: drop wand#2")
    game.do("void 3")  # both now have two charges, and are one stack
    assert (wands(game, "Bob"), on_the_floor(game)) == ([2], {"Wand": 1})


def test_a_numbered_item_is_not_taken_for_the_one_that_has_its_number_now(game):
    hand(game, "Bob", "Wand")
    game.do("set individual Bob inventory.1.charges 1")
    hand(game, "Bob", "Wand")
    game.do("Bob: give wand#1 to Gnoll", "set individual Bob inventory.1.charges 9", "void 2")
    assert wands(game, "Bob") == [1, 9]


def test_his_own_is_not_dropped_in_place_of_the_one_that_he_never_took(game):
    hand(game, "Bob", "+Pike")
    hand(game, "Gnoll", "Pike")
    game.do("Bob: take Pike from Gnoll", "Bob: drop Pike")
    assert left_out(game, "void 2") == [(1, "Pike is not there")]
    assert (carried(game, "Bob"), on_the_floor(game)) == ({"Pike": 1}, {})


def test_goods_go_into_the_same_one_of_two_sacks(game):
    hand(game, "Bob", "Sack", "Dart", "Pike")
    game.do("Bob: give Dart to sack")
    hand(game, "Bob", "Sack")
    game.do("Bob: give sack#1 to Ann", "Bob: give Pike to sack", "void 2")
    assert [counts(sack.contents) for sack in game.campaign.individuals["Bob"].inventory] == [{"Dart": 1}, {"Pike": 1}]


@pytest.mark.parametrize(
    ("record", "field", "lines"),
    [
        ("area Yard", "exits", ["north,Yard", "up,Yard", "east,Yard"]),
        ("area Yard", "traps", ["Pit", "Darts", "Gas"]),
        ("individual Gnoll", "spells", ["Zap", "Heal", "Fly"]),
    ],
)
def test_a_line_of_any_list_keeps_its_identity(game, record, field, lines):
    game.do(*(f"set {record} {field}.new {line}" for line in lines[:2]))
    kept = game.data(f"show {record}")[field][1:]
    game.do(f"set {record} {field}.new {lines[2]}", f"delete {record} {field}.3", "void 4")
    assert game.data(f"show {record}")[field] == kept


def test_a_step_on_a_copy_that_was_never_made_is_left_out(game):
    game.do("add Goblin x2 to enemies", "add Goblin x2 to enemies", "damage Goblin1 99")
    assert left_out(game, "void 3") == [(1, "Goblin 1 is not there")]
    assert goblins(game) == {"Goblin 1": 0, "Goblin 2": 0}


def test_a_copy_is_followed_to_his_new_number_and_that_is_said(game):
    game.do("add Goblin x2 to enemies", "add Goblin x2 to enemies", "damage Goblin3 5", "damage goblins 1")
    changes = game.data("void 4")["changes"]
    assert goblins(game) == {"Goblin 1": 6, "Goblin 2": 1}
    assert changes == [
        "The individual Goblin 1 is gone.",
        "The individual Goblin 2 is gone.",
        "Goblin 3 is now called Goblin 1.",
        "Goblin 4 is now called Goblin 2.",
    ]
    game.do("amend 3 to damage Goblin1 7")
    assert goblins(game) == {"Goblin 1": 8, "Goblin 2": 1}
    assert Game(game.root, use_cache=False).campaign == game.campaign


def test_more_copies_push_the_later_ones_up(game):
    game.do("add Goblin x1 to enemies", "add Goblin x1 to enemies", "damage Goblin2 5")
    game.do("amend 3 to add Goblin x2 to enemies")
    assert goblins(game) == {"Goblin 1": 0, "Goblin 2": 0, "Goblin 3": 5}


def test_the_blow_of_a_copy_in_an_auto_stays_his(game):
    game.do("remove Orc, Gnoll", "add Goblin x1 to enemies", "add Goblin x1 to enemies", "surprise Goblin1 1m")
    game.do("skip 1m", "Bob: skip 8s", "auto rolls 2 15 20 20")
    wounds = game.campaign.individuals["Ann"].wounds
    assert wounds > 0
    game.do("void 6")
    assert (game.campaign.individuals["Ann"].wounds, list(goblins(game))) == (wounds, ["Goblin 1"])


def test_later_steps_follow_an_amended_name_and_the_file_keeps_its_comments_and_keys(game):
    game.write("individuals/gnoll.toml", '# from the marsh\nname = "Gnoll"\nspecies = "Human"\nmood = "sour"\n')
    game.do("rename individual Gnoll to Tamsn", "damage Tamsn 3")
    game.run("set individual Tamsn notes Brave", typing_id="one")
    game.do("amend 3 to rename individual Gnoll to Tamsin")
    tamsin, text = game.campaign.individuals["Tamsin"], game.read("individuals/tamsin.toml")
    assert (tamsin.wounds, tamsin.notes, "Tamsn" in game.campaign.individuals) == (3, "Brave", False)
    assert "# from the marsh" in text
    assert 'mood = "sour"' in text
    game.do("void 3")  # the first correction is played again
    assert (game.campaign.individuals["Tamsin"].wounds, game.campaign.individuals["Tamsin"].notes) == (0, "Brave")


def test_a_record_made_again_under_an_old_name_is_another(game):
    game.do("create area Tower", "set area Tower notes First", "delete area Tower")
    game.do("create area Tower", "set area Tower notes Second", "void 3")
    assert game.campaign.areas["Tower"].notes == "First"


def test_writing_and_imports_outlast_a_fight_that_no_longer_ends(game, tmp_path):
    (tmp_path / "tools.csv").write_text("name,price\nAwl,2\n")
    game.do("damage enemies 99", "create area Tower", "note The mayor did it", "finish", "dig north Cellar")
    game.do(f'import "{tmp_path / "tools.csv"}"')
    game.run("set area Tower description Tall", typing_id="one")
    assert game.data("void 7")["dropped"] == [4]
    assert (game.campaign.areas["Tower"].description, "Cellar" in game.campaign.areas) == ("Tall", True)
    assert "The mayor did it" in game.campaign.shelf(Entry)["Notes"].text
    assert "Awl" in game.do("show store tools")


def test_what_was_dug_and_painted_stays_in_its_area_when_the_party_never_went_there(game):
    game.do("withdraw", "create area Tower", "enter Tower", "dig up Roof", "grid room 6x5", "paint rock c3")
    tower = game.campaign.areas["Tower"]
    game.do("void 4")
    assert (game.campaign.area.name, game.campaign.area.exits, game.campaign.area.grid) == ("Yard", (), "")
    assert (game.campaign.areas["Tower"].exits, game.campaign.areas["Tower"].grid) == (tower.exits, tower.grid)
    game.do("amend 6 to create area Tower from Yard")  # and it can be played again


def test_a_stocked_place_that_outlasts_its_dig_is_said_to_be_cut_off(game, few_fights):
    game.do("withdraw", "create species Rat", "set species Rat attitude hostile", "dig north Cave", "stock Cave easy")
    changes = game.data("void 2")["changes"]
    assert changes == ["The way north from Yard to Cave is gone.", "No way leads from Yard to Cave any more."]


def test_places_beyond_a_voided_dig_keep_their_names_and_their_writing(game):
    game.do("withdraw", "dig north Cave", "go north", "dig east Deep")
    game.run("set area Deep description Wet", typing_id="one")
    changes = game.data("void 4")["changes"]
    assert [game.campaign.areas[name].description for name in ("Cave", "Deep")] == ["", "Wet"]
    assert changes[:2] == [
        "The way north from Yard to Cave is gone.",
        "No way leads from Yard to Cave and Deep any more.",
    ]
    game.do("amend 6 to withdraw")  # and it can be played again


def test_a_place_with_another_way_in_is_not_said_to_be_cut_off(game):
    game.do("withdraw", "dig north Cave", "dig down Cave")
    assert game.data("void 1")["changes"] == ["The way down from Yard to Cave is gone."]


def test_a_way_is_not_taken_from_another_area(game):
    game.do("withdraw", "dig north Hall", "create area Tower", "join Tower north,Roof", "enter Tower", "go north")
    assert left_out(game, "void 2") == [(1, "The party is not in Tower")]
    assert game.campaign.area.name == "Yard"


def test_text_typed_on_an_item_outlasts_a_change_to_its_list(game):
    hand(game, "Ann", "Pike")
    game.do('Ann: give "Battle Axe" to Bob')
    game.run("set individual Ann inventory.1.description Ash-hafted", typing_id="one")
    game.do("void 2")
    described = {item.name: item.description for item in game.campaign.individuals["Ann"].inventory}
    assert described == {"Battle Axe": "", "Pike": "Ash-hafted"}


def test_text_typed_in_the_notes_outlasts_the_note_before_it(game):
    game.do("note one", "note two")
    first = game.campaign.shelf(Entry)["Notes"].text.splitlines()[0]
    text = game.campaign.shelf(Entry)["Notes"].text.replace("\n", "\\n")
    game.run(f'set journal Notes text "{text}three"', typing_id="one")
    game.do("void 2")
    assert game.campaign.shelf(Entry)["Notes"].text.splitlines() == [first, "three"]


def _step_on(chance, game):
    """Return a step as the referee would point at it, by a line's number, and as anyone could say it, by names."""
    who, other = chance.sample(["Ann", "Bob", "Gnoll"], 2)
    items = game.campaign.individuals[who].inventory
    if not items or chance.random() < 0.3:
        name = f"Thing{len(game.steps())}"
        return (f"set individual {who} inventory.new 1,{name},1,0",) * 2
    line = chance.randrange(len(items))
    form = chance.choice(
        [
            f'{who}: give "{{name}}" to {other}',
            f'{who}: give "{{name}}" to {other}',
            f'delete individual {who} "inventory.{{line}}"',
            f'set individual {who} "inventory.{{line}}.value" {chance.randrange(2, 999)}',
        ]
    )
    return form.format(name=items[line].name, line=line + 1), form.format(name=items[line].name, line=items[line].name)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("PHANTASIE_SEEDS", 3))))
def test_voiding_a_step_gives_what_playing_without_it_gives(game, seed, tmp_path):
    chance, by_name = random.Random(seed), []
    start = shutil.copytree(game.root, tmp_path / "start")
    for _ in range(24):
        typed, named = _step_on(chance, game)
        assert game.run(typed).logged
        by_name.append(named)
    for voided in chance.sample(range(len(by_name)), 3):
        game.do(f"void {len(by_name) - voided}")
        with Game(shutil.copytree(start, tmp_path / f"without-{voided}")) as without:
            for named in by_name[:voided] + by_name[voided + 1 :]:
                try:
                    without.do(named)
                except Refusal:
                    continue  # it depended on the voided step
            assert game.campaign.individuals == without.campaign.individuals
        game.do("undo")


def test_a_name_in_a_fields_value_means_the_same_copy_or_none(game):
    game.do("create area Den", "add Goblin x2 to enemies", "add Goblin x2 to enemies")
    first, _, third, _ = sorted(goblins(game))[-4:]
    game.do(f"set area Den individuals.new {first}", f'set area Den individuals.new "{third}"', f"damage {third} 1")
    assert left_out(game, "void 5") == [(3, f"{first} is not there")]
    assert game.campaign.areas["Den"].individuals == (first,) and goblins(game)[first] == 1


def test_an_exit_leads_to_the_same_area_when_its_rename_is_taken_out(game):
    game.do("create area Den", "create area Lane", "rename area Den to Lair", "join Lane east: Lair, locked", "void 2")
    assert game.campaign.areas["Lane"].exits[0].to == "Den" and "Lair" not in game.campaign.areas
