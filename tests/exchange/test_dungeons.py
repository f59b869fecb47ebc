import copy
import json
import random

import pytest

from phantasie_tui.exchange.readers.dungeons.plan import joined_to
from phantasie_tui.rules.grid.board import board_of, cell_of_way
from phantasie_tui.rules.model.exits import ways_from
from phantasie_tui.rules.model.grid_picture import cell_name, cell_named, rows_of
from phantasie_tui.rules.model.records import Area, Entry, Exit, Species, Wanderer
from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.storage.audit import audit
from tests.exchange.reader import read
from tests.support.dungeons import CELLAR, donjon, watabou


def areas(dungeon):
    found = read(json.dumps(dungeon))
    assert found.problems == []
    return {record.name: record for record in found.records if isinstance(record, Area)}


def bring(game, tmp_path, dungeon, options=""):
    (tmp_path / "dungeon.json").write_text(json.dumps(dungeon))
    return game.data(f'import "{tmp_path / "dungeon.json"}" {options}')


def test_a_corridor_goes_with_the_room_that_it_opens_from_and_its_door_has_a_cell_on_both_sides():
    found = areas(watabou(CELLAR))
    assert list(found) == ["Cellar 1", "Cellar 2", "Cellar 3", "Cellar Outside"]
    assert rows_of(found["Cellar 1"].grid) == ("########", "#...####", ".......+", "#...####", "########")
    assert set(found["Cellar 1"].exits) == {
        Exit("out", "Cellar Outside", at="a3"),
        Exit("east", "Cellar 2", door="shut", at="h3", back_at="a3"),
    }
    assert found["Cellar 2"].exits == (Exit("south", "Cellar 3", door="shut", secret=True, at="c5", back_at="c1"),)
    assert rows_of(found["Cellar 3"].grid) == ("#####", "#~..#", "#.#.#", "#...#", "#####")


def test_a_keyhole_locks_the_double_door_and_its_key_lies_where_the_note_says():
    picture = ["3...5...", " ... ..."]
    found = areas(watabou(picture, {(1, 0): "A gate with a keyhole.", (2, 1): "A key in the dust."}))
    gate = next(exit for exit in found["Cellar 1"].exits if exit.direction == "east")
    assert (gate.door, gate.key) == ("locked", "Cellar Key")
    assert [(item.name, item.at) for item in found["Cellar 1"].items] == [("Cellar Key", "c3")]
    assert "At c3: A key in the dust." in found["Cellar 1"].notes


def test_a_passage_is_an_area_only_where_ways_meet_or_a_secret_would_be_lost():
    meeting = ["..1,,,,,,,,1..", "..    1     ..", "      ..      ", "      ..      "]
    assert "Cellar Passage 4" in areas(watabou(meeting))
    assert "Cellar Passage 3" in areas(watabou(["..6,,6..", "..    .."]))
    assert list(areas(watabou(["..1,,6..", "..    .."]))) == ["Cellar 1", "Cellar 2"]


def test_it_passes_check_and_the_party_comes_in_by_the_way_out(starter, tmp_path):
    starter.do("damage enemies 999")
    assert bring(starter, tmp_path, watabou(CELLAR))["entrances"] == ["Cellar 1"]
    assert [finding for finding in audit(starter.store.folder) if "Cellar" in str(finding)] == []
    starter.do("enter Cellar 1")
    assert "b3" in map(cell_name, board_of(starter.campaign).at.values())
    starter.do("go east")
    assert starter.campaign.area.name == "Cellar 2"


def test_two_dungeons_of_one_title_keep_apart_and_the_same_one_is_not_doubled(empty, tmp_path):
    title = "Deep Cellar of the Mad Vintner"
    first, second = watabou(CELLAR, title=title), watabou(["3..", " .."], title=title)
    assert bring(empty, tmp_path, first)["entrances"] == ["Mad Vintner 1"]
    assert bring(empty, tmp_path, second)["entrances"] == ["Mad Vintner (2) 1"]
    assert bring(empty, tmp_path, watabou(["3...", " ..."], title="Tall Tower of the Mad Vintner"))["clashes"] == []
    assert bring(empty, tmp_path, first)["added"] == bring(empty, tmp_path, second)["added"] == []


def test_donjon_is_doubled_and_stocked_from_the_library(library, tmp_path):
    report = bring(library, tmp_path, donjon())
    assert report["problems"] == []
    assert any("the library has no Owlbear" in note for note in report["notes"])
    hall, den = library.campaign.areas["Pit 1"], library.campaign.areas["Pit 2"]
    assert hall.description == "A room, 20 by 20 feet. It smells of smoke."
    door = next(exit for exit in hall.exits if exit.to == "Pit 2")
    assert (door.door, door.secret, door.difficulty, door.back_at) == ("locked", True, 20, "a2")
    assert [(trap.name, trap.damage) for trap in door.traps] == [("Needle Trap", "1d4")]
    assert [(trap.name, trap.damage, trap.difficulty) for trap in den.traps] == [("Falling Block", "2d10", 10)]
    assert [(trap.name, bool(trap.at)) for trap in hall.traps] == [("Spear Trap", True)]
    assert (den.individuals, den.dark, len(den.stations)) == (("Goblin x2",), True, 2)
    assert "Owlbear" in den.notes
    assert den.wanderers == (Wanderer(weight=11), Wanderer("Wolf x3"))  # one roll in six, and half of those unknown
    ways = [way for area in (hall, den) for way in ways_from(library.campaign.areas, area)]
    assert len(ways) == 3
    assert all(map(cell_of_way, ways))


def test_a_corridor_feature_that_has_no_place_is_in_the_journal_entry():
    dungeon = donjon()
    dungeon["corridor_features"]["b"] = {"detail": "A cold draught", "marks": []}
    assert "A cold draught." in read(json.dumps(dungeon)).records[-1].text


def test_donjon_whose_padding_is_wrong_is_refused_and_not_misread():
    dungeon = donjon()
    del dungeon["settings"]["n_rows"]
    found = read(json.dumps(dungeon))
    assert found.records == []
    assert "does not agree with n_rows" in found.problems[0]


@pytest.mark.parametrize("width", [200, 201, 10**12])
def test_a_dungeon_over_the_limit_is_refused(width):
    found = read(json.dumps({"rects": [{"x": 0, "y": 0, "w": width, "h": 3}]}))
    assert found.records == []
    assert "the limit is 200x200" in found.problems[0]


def test_the_kind_overrules_the_shape():
    text = json.dumps(watabou(CELLAR))
    assert read(text, Entry).records == [Entry("List", text)]
    with pytest.raises(Refusal, match="holds the kind area"):
        read(text, Species)


def test_a_picture_is_one_area_and_a_stray_letter_is_named():
    assert read("```\r\n####\r\n#.~\r\n####\r\n```\r\n").records == [
        Area("List", grid="####\n#.~#\n####\n", entrance=True)
    ]
    with pytest.raises(Refusal, match="'@' at b2 is no symbol"):
        read("####\n#@.#\n####\n")
    with pytest.raises(Refusal, match="limit is 200x200"):
        read("." * 201 + "\n..\n")
    assert [type(record) for record in read("=====\nDay one. It rained.\n=====\n").records] == [Entry]


def holders(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from holders(value[key])


@pytest.mark.slow
@pytest.mark.parametrize("whole", [watabou(CELLAR, {(1, 1): "A key."}), donjon()], ids=["watabou", "donjon"])
def test_fields_that_are_missing_or_of_the_wrong_type_give_records_or_problems(whole):
    dice = random.Random(18)
    for _ in range(300):
        broken = copy.deepcopy(whole)
        for _ in range(dice.randint(1, 3)):
            holder, key = dice.choice(list(holders(broken)))
            holder[key] = dice.choice([None, "", "x", "\ud800", -1, 0, 2, 3, 1.5, 1e300, True, [], [[]], {}, {"x": 1}])
            if dice.random() < 0.3:
                del holder[key]
        try:
            found = read(json.dumps(broken))
        except Refusal:
            continue
        assert found.records or found.problems


@pytest.mark.slow
def test_any_floor_gives_grids_on_which_every_exit_can_be_walked_to():
    dice = random.Random(18)
    for _ in range(100):
        dungeon = watabou(["".join(dice.choices(",,,,,  0163", k=9)) for _ in range(9)])
        rooms = [{key: dice.randint(2, 4) + dice.randint(0, 3) * (key in "xy") for key in "xywh"} for _ in range(3)]
        dungeon["rects"] += [room | {"x": room["x"] - 7, "y": room["y"] - 5} for room in rooms]
        found = areas(dungeon)
        for name, area in found.items():
            gates = {cell_named(exit.at) for exit in area.exits}
            gates |= {cell_named(exit.back_at) for other in found.values() for exit in other.exits if exit.to == name}
            floor = {(x, y) for y, row in enumerate(rows_of(area.grid)) for x, mark in enumerate(row) if mark != "#"}
            assert not area.grid or joined_to(min(floor), floor | gates) == floor | gates, area.grid


def goods_in(box):
    return [(item.name, item.count, item.value) for item in box.contents]


def test_donjons_treasure_is_in_a_chest_with_its_lock_and_trap(library, tmp_path):
    dungeon = donjon()
    dungeon["rooms"][1]["contents"]["detail"]["hidden_treasure"] = [
        "Trapped and Locked Iron Chest (DC 25 to unlock, DC 30 to break; 60 hp)",
        "Fire Spray: DC 10 to find; DC 11 save or take 1d10 fire damage",
        "--",
        "1,200 sp, 2 ep, 40 gp, 2 x moss agate (10 gp), Potion of Healing (common, dmg 187), Odd Jar (rare, dmg 9)",
    ]
    bring(library, tmp_path, dungeon)
    (box,), (sack,) = (library.campaign.areas[name].items for name in ("Pit 1", "Pit 2"))
    assert (box.name, box.lid, box.difficulty, box.money) == ("Iron Chest", "locked", 30, 1210)
    assert [(trap.name, trap.damage) for trap in box.traps] == [("Fire Spray", "1d10")]
    assert box.traps[0].description == "DC 10 to find; DC 11 save or take 1d10 fire damage."
    assert goods_in(box)[:2] == [("Gold Piece", 40, 10), ("Moss Agate", 2, 100)]
    assert [item.magic_item for item in box.contents[2:]] == ["Potion of Healing", ""]
    assert (sack.name, goods_in(sack)) == ("Hoard", [("Gold Piece", 4, 10)])


def test_a_chest_that_must_be_searched_for_stays_in_the_referees_notes():
    dungeon = donjon()
    dungeon["rooms"][1]["contents"]["detail"]["hidden_treasure"] = ["Hidden Locked Oak Chest", "--", "100 pp"]
    hall = areas(dungeon)["Pit 1"]
    assert (hall.items, "100 pp" in hall.notes) == ((), True)


def test_coins_that_the_store_lacks_are_their_worth_in_money():
    assert [(item.money, item.contents) for item in areas(donjon())["Pit 2"].items] == [(40, ())]


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        (
            "A battered trunk containing a chainmail and lockpicks.",
            ("Battered Trunk", "shut", "Chainmail", "Lockpicks"),
        ),
        ("A rear entrance. A large crate with a rod of ice in it.", ("Large Crate", "shut", "Rod of Ice")),
        ("A box with gold, candles and a strange, warm helm.", ("Box", "shut", "Gold", "Candles", "Strange Warm Helm")),
        ("A gem locked in a  safe.", ("Safe", "locked", "Gem")),
        ("A rotten chest holds a brass key.", ("Rotten Chest", "shut", "Cellar Key")),
        ("A pilgrim, checking the content of a broken chest.", ()),
    ],
)
def test_watabous_chests_hold_what_their_notes_say(note, expected):
    found = areas(watabou(["3...5...", " ... ..."], {(1, 0): "A gate with a keyhole.", (2, 1): note}))
    boxes = found["Cellar 1"].items
    assert tuple(w for box in boxes for w in (box.name, box.lid, *(item.name for item in box.contents))) == expected


def test_stairs_are_exits_to_one_landing_and_each_has_its_own_way_back(empty, tmp_path):
    bring(empty, tmp_path, watabou(["3...1...8", " ... ...", " 8 8"]))
    assert audit(empty.store.folder) == []
    ways = ways_from(empty.campaign.areas, empty.campaign.areas["Cellar Below"])
    assert [(way.direction, way.to) for way in ways] == [("up", "Cellar 1"), ("up 2", "Cellar 1"), ("up 3", "Cellar 2")]
    assert [(way.exit.direction, way.exit.at) for way in ways[:2]] == [("down", "b4"), ("down 2", "d4")]


def test_a_first_dungeon_does_not_swallow_the_party(library, tmp_path):
    library.do("character Ann as Warrior")
    bring(library, tmp_path, donjon())
    assert library.campaign.area.name == "Open Ground"
    assert library.campaign.table.timers == ()
    assert audit(library.store.folder) == []


def test_with_nobody_seated_a_first_dungeon_begins_at_its_entrance(empty, tmp_path):
    dungeon = donjon()
    dungeon["egress"] = [{"row": 1, "col": 7, "dir": "east"}]
    assert bring(empty, tmp_path, dungeon)["entrances"] == [empty.campaign.area.name] == ["Pit 2"]
