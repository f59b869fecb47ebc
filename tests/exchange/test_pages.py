"""A page is parsed once, and its prose comes in whole beside whatever is found in it."""

import json

import pytest

from phantasie_tui.exchange.parsing import yaml_text
from phantasie_tui.exchange.parsing.markdown import blocks_of
from phantasie_tui.rules.model.records import Area, Entry, RandomTable
from phantasie_tui.rules.model.refusal import Refusal
from tests.exchange.reader import read

NOISES = "| d4 | Noise |\n|---|---|\n| 1-2 | Dripping |\n| 3-4 | A cough |\n"
SHOP = "## Shop\n\n| Item | Price |\n|---|---|\n| Rope | 1 gp |\n| Oil | 1 sp |\n"


def kinds(text, name="Page.md"):
    return [type(record) for record in read(text, name=name).records]


def goods(text):
    return [(good.name, good.value) for good in read(text, name="Page.md").records[0].items]


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


@pytest.mark.parametrize(
    "text",
    [
        f"# The Mill\n\nThe miller has not been seen since the flood.\n\n## Wheel room\nIt turns.\n\n{NOISES}",
        "## 1d4 Smells\n\n1. Tar\n2. Smoke\n3. Brine\n4. Rot\n\n## 6 Sounds\n\n1. Drip\n2. Creak\n3. Moan\n",
        f"{NOISES}\n<!-- The cough is the miller's ghost. -->\n",
    ],
)
def test_a_page_with_prose_comes_whole_beside_its_table(text):
    table, entry = read(text, name="Page.md").records
    assert (type(table), entry) == (RandomTable, Entry("Page", text))


def test_a_page_that_is_only_a_table_gives_no_entry():
    assert kinds(f"## Noises\n\n{NOISES}\n^noises\n") == [RandomTable]


def test_a_remark_among_goods_keeps_the_file():
    text = "Rope,1\nOil,2\nLamp,5\nSack,1\nThe chandler cheats anyone who comes after dark.\n"
    assert Entry("Gear", text) in read(text, name="Gear.txt").records


def test_a_notes_properties_and_fences_make_no_individual():
    note = "---\nalias: Wyn\n---\n## Mother Wyn\n- Kind while she is watched\n\n```statblock\nname: Bog Hag\n```\n"
    found = read(note, name="Wyn.md")
    assert (found.records, found.problems) == ([Entry("Wyn", note)], [])


def test_a_column_of_dice_heads_no_list():
    assert kinds("Claw\n1d6\n2d4\n2d6\n2d8\n2d10\n2d12\n3d10\nBite\n4d6\n", "Page.txt") == [Entry]
    assert kinds("Claw\n1d6\n1d6\n1d6\n1d8\n1d8\nBite\n2d4\n", "Page.txt") == [Entry]


@pytest.mark.parametrize("hidden", ["<!--\n{}-->", "%%\n{}%%", "~~~\n{}~~~", "```md\n{}```"])
def test_comments_and_fences_are_no_data(hidden):
    assert kinds(hidden.format(NOISES)) == [Entry]
    assert goods(f"{SHOP}\n" + hidden.format(SHOP.replace("Rope", "Lamp"))) == goods(SHOP)


def test_struck_out_words_are_not_read():
    assert goods(SHOP.replace("Rope | 1 gp", "~~Cord~~ Rope | ~~2 gp~~ 1 gp")) == goods(SHOP)


def test_a_nested_item_belongs_to_the_row_above():
    table = read("## Omens (d4)\n\n- A crow\n  - it speaks\n- Smoke\n- A bell\n- Rain\n", name="Page.md").records[0]
    assert [row.text for row in table.rows[1:]] == ["Smoke", "A bell", "Rain"] and "it speaks" in table.rows[0].text


def test_a_tables_cells_keep_links_dice_and_extra_cells():
    [table] = blocks_of("> | A | B |\n> |-|-|\n> | [[Wolf|*wolves*]] | `dice: 1d4` **2*3** | _more_ |\n")
    assert table.rows[1].cells == ["[[Wolf|*wolves*]]", "`dice: 1d4` 2*3", "more"]


def test_a_block_knows_its_lines_and_its_headings():
    last = blocks_of("---\ntags: a\n---\n# A\n## B\n## *C*\n\nOne <!-- two\nthree --> *four\nfive*\n")[-1]
    assert last.path == ("A", "C")
    assert [line[:2] for line in last.lines] == [(8, "One"), (9, "four"), (10, "five")]


def test_a_vault_comes_in_whole(empty, tmp_path):
    notes = {
        "Areas/Tavern.md": "Name: whatever the sign says.\n\nSee [[Noises|the noises]] and ![[map.png]].\n",
        "Monsters/Tavern.md": "It is a mimic.\n",
        "Spells/Fire.md": "---\nname: Fire\nlevel: 3\n---\nRange: far\nIt burns for 8d6.\n",
        "Store Files/Chandler.md": "He has 3 sons, 2 of them honest.\n",
        "Tables/Noises.md": NOISES,
        "Tables/Seating.md": "- Anne\n- Bors\n- Cai\n",
        "Stub.md": "",
        "Data.md": '```json\n{"a": 1}\n```\n',
    }
    pictures = {f"Art/{n}.png": b"\x89PNG" for n in range(30)}
    report = empty.data(f'import "{write(tmp_path / "vault", notes | pictures | {".obsidian/app.json": "{}"})}"')
    entries = {entry.name: entry.text for entry in empty.campaign.shelf(Entry).sorted()}
    assert sorted(entries.values()) == sorted(notes.values())
    assert entries["Tavern (Monsters)"] == "It is a mimic.\n"
    assert [kind for kind, _ in report["records"] if kind != "journal"] == ["table"]
    assert (report["problems"], report["clashes"]) == ([], [])
    assert sum("png" in note or "obsidian" in note for note in report["notes"]) == 1


@pytest.mark.parametrize("gap", ["", "\n"])
def test_two_areas_are_two_though_they_share_no_label(gap):
    found = read(f"Name: Hall\nExits:\nnorth,Crypt\n{gap}Name: Crypt\nDescription: Cold.\n", Area)
    assert ([area.name for area in found.records], found.problems) == (["Hall", "Crypt"], [])


@pytest.mark.parametrize("name", ["Omens", "d6 Omens", "a.json", "a.md", "a.csv", "a.zon", "a.xlsx", "a.png", "a.toml"])
def test_an_export_of_empty_records_imports_again_whatever_their_name(empty, tmp_path, name):
    empty.do(*(f'create {kind} "{name}"' for kind in ("table", "journal", "area", "store", "species")))
    empty.do(f'export "{tmp_path / "out"}"')
    report = empty.data(f'import "{tmp_path / "out"}"')
    assert (report["added"], report["problems"]) == ([], [])
    assert sum(f"{name} exists already, and is the same" in clash for clash in report["clashes"]) == 5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)), "swells"),
        ("[" * 100, "nested"),
        ("a: &a [*a]", "cannot be read"),
        ("a: 1\n b: 2", "line 2"),
    ],
    ids=["aliases", "depth", "a circle", "a slip"],
)
def test_yaml_that_swells_or_is_unsound_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        yaml_text.parse(text)


def test_yaml_builds_only_plain_values():
    assert yaml_text.parse("a: !!python/name:int x\nb: [no, 010, +3]") == {"a": "x", "b": ["no", "010", "+3"]}


FOUR = "1. Tar\n2. Smoke\n3. Brine\n4. Rot\n"


def test_the_dice_of_a_heading_hold_for_the_lists_of_its_sections():
    page = f"## Smells (d4)\n\nPick a place.\n\n### Dock\n\n{FOUR}\n### Yard\n\n{FOUR}\n### Steps\n\n1. Look\n2. Go\n"
    tables = [record for record in read(page, name="Page.md").records if isinstance(record, RandomTable)]
    assert [table.name for table in tables] == ["Dock", "Yard"]


def test_a_numbered_list_with_no_dice_is_named_on_a_page_of_random_tables():
    found = read(f"## Dock\n\n{FOUR}\n## Noises\n\n{NOISES}", name="Random tables.md")
    assert "it resembles a random table" in found.notes[0]


def test_a_stray_mark_among_goods_starts_no_category():
    assert goods(f"{SHOP}| > | |\n| Pole | 2 sp |\n") == [("Rope", 10), ("Oil", 1), ("Pole", 2)]


@pytest.mark.parametrize("dash", ["-", "--", "—"])
def test_a_range_of_hit_dice_may_have_any_dash(dash):
    (eel,) = read(f"Eel: AC 7 [12], HD 2{dash}6, Att 1 x bite (1d6)").creatures
    assert (eel.hit_points, eel.doubts) == (4 * 4.5, ["its hit dice vary, so 4 was taken"])


def test_a_dragon_filed_under_its_family_has_the_breath_of_its_colour():
    (dragon,) = read("## Dragon, Black\n\nAC 2 [17], HD 7, Att 1 x bite (2d10) or breath\n", name="Page.md").creatures
    assert dragon.blasts[0].type == "acid"


def test_a_canvas_becomes_an_entry_of_its_cards_from_the_top_down():
    nodes = [
        {"id": "b", "type": "file", "file": "People/The Miller.md", "x": 0, "y": 90},
        {"id": "a", "type": "text", "text": "## The Mill\nIt turns by night.", "x": 0, "y": -40},
        {"id": "c", "type": "group", "label": "The valley", "x": -9, "y": -50},
    ]
    canvas = json.dumps({"nodes": nodes, "edges": [{"fromNode": "b", "toNode": "a", "label": "haunts"}]})
    text = "The valley\n\n## The Mill\nIt turns by night.\n\n[[The Miller]]\n\n- [[The Miller]] → The Mill: haunts"
    assert read(canvas, name="Plot.canvas").records == [Entry("Plot.canvas", text)]


def test_a_vaults_empty_note_is_an_entry_and_is_not_said_to_be_skipped(empty, tmp_path):
    vault = write(tmp_path / "vault", {"Mill.md": "See [[Weir]].", "Weir.md": ""})
    report = empty.data(f'import "{vault}"')
    assert (report["added"], report["notes"]) == (["journal Mill", "journal Weir"], [])


@pytest.mark.parametrize("attributes", ["{#noises}", "{.wide}", "{: .wide}"])
def test_a_headings_attributes_are_no_part_of_a_name(attributes):
    assert read(f"## Sounds {attributes}\n\n{NOISES}", name="Page.md").records[0].name == "Sounds"


@pytest.mark.parametrize("first, rest", [("(1d6) or", "tail +1 melee (1d4); AC 13;"), ("(1d6); AC", "13;")])
def test_a_wrapped_stat_line_is_read_from_its_start(first, rest):
    text = f"Mudling (2d4): Init +1; Atk bite +2 melee {first}\n{rest} HD 2d8; MV 30'; Act 1d20; AL N.\n"
    found = read(text, name="Page.md")
    assert [(each.name, each.armour) for each in found.creatures] == [("Mudling", 13 - 11)]
    assert not found.creatures[0].doubts


@pytest.mark.parametrize("heading", ["Abilities", "Special Abilities", "Features"])
def test_traits_are_found_under_their_other_headings(heading):
    text = (
        "## Jackal\n*Small beast, unaligned*\n\nArmor Class 12\nHit Points 3 (1d6)\nSpeed 40 ft.\n\n"
        "STR 8 DEX 15 CON 11 INT 3 WIS 12 CHA 6\n\nChallenge 0\n\n"
        f"### {heading}\n**Pack Tactics**: It hunts with others.\n"
    )
    (jackal,) = read(text, name="Page.md").creatures
    assert [(each.name, each.section) for each in jackal.features] == [("Pack Tactics", "trait")]


def test_a_few_prices_among_prose_are_named():
    inn = "\n## The Crook\n\n- Bed: 4 sp\n- Stew: 2 sp\n\nGossip:\n\n- Wolves\n- A lost ram\n"
    assert any("line 10: it resembles a price list" in note for note in read(SHOP + inn, name="Page.md").notes)


@pytest.mark.parametrize("last", ["9,0", "9, 0", "9-0"])
def test_a_range_that_ends_in_nought_runs_to_ten(last):
    table = read(f"## Houses\n\n1-4 ash\n5-8 oak\n{last} yew\n", name="Page.md").records[0]
    assert (table.dice, [row.text for row in table.rows]) == ("d10", ["ash", "oak", "yew"])


def test_a_bold_name_is_kept_though_a_sentence_follows_it():
    text = "Marsh Things\n\n1. **Wisp**: It is shy. (1d4) Init +2; Atk touch +1 melee (1d4); AC 14; HD 2d6; AL C.\n"
    assert [each.name for each in read(text, name="Page.md").creatures] == ["Wisp"]


def test_the_end_of_a_value_is_no_name():
    text = "It claws (1d4) and\ngrapples; AC 13; HD 2d8; MV 30'; AL N.\n"
    (creature,) = read(text, name="Page.md").creatures
    assert (creature.name, "no name stands just above it" in creature.doubts) == ("Page", True)


def test_the_colours_of_a_terminal_do_not_hide_front_matter():
    front = "---\n\x1b[1mname\x1b[0m: Eel\nstatblock: true\nac: \x1b[32m14\x1b[0m\nhp: 9\nlevel: 2\n---\n"
    found = read(front, name="Page.md")
    assert ([(each.name, each.hit_points) for each in found.creatures], found.records) == ([("Eel", 9)], [])


def test_an_admonition_is_read_as_the_callout_that_it_shows():
    found = read(
        f"# Mill\n\n```ad-note\ntitle: Noises\ncollapse: open\n\n{NOISES.replace('1-2', '1')}```\n", name="a.md"
    )
    assert [row.text for row in found.records[0].rows] == ["Dripping", "A cough"]
    assert found.problems[0].startswith("a.md: line 10: ")


def test_a_stat_block_in_a_code_fence_is_pointed_out():
    found = read("# Eel\n\n```\nAC 7, HD 2, Att bite (1d6)\n```\n", name="a.md")
    assert not found.creatures
    assert found.notes == ["a.md: line 3: it resembles a stat block, but it stands in a code fence, so it stays prose"]


def test_armour_class_and_hit_points_in_an_unknown_layout_are_pointed_out():
    found = read("# Vermin\n\n`Mole, HP: 4(1d6), speed: 20ft, AC: 11, [6, 12, 10, 2, 10, 4]`\n", name="a.md")
    assert "line 3: it resembles a stat block" in found.notes[0]


@pytest.mark.parametrize("caption", ["*Odds*\n\n{}", "**Table- Odds**\n\n{}", "{}\nTable: Odds\n"])
@pytest.mark.parametrize("table", [NOISES, SHOP.removeprefix("## Shop\n\n")], ids=["random", "prices"])
def test_a_caption_names_either_kind_of_table(caption, table):
    assert read("# Mill\n\n## Contents\n\n" + caption.format(table), name="a.md").records[0].name == "Odds"


def test_captions_stay_below_their_tables_when_the_kinds_are_mixed():
    lamps = "| Item | Price |\n|---|---|\n| Wick | 1 sp |\n"
    found = read(f"{NOISES}\nTable: Noises\n\n{lamps}\nTable: Lamps\n\n{lamps}\nTable: Spares\n", name="a.md")
    assert [record.name for record in found.records] == ["Noises", "Lamps", "Spares"]
