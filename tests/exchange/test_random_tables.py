import json
import random
from contextlib import suppress
from pathlib import Path

import pytest

from phantasie_tui.exchange.parsing.document import Document
from phantasie_tui.exchange.parsing.findings import Findings
from phantasie_tui.exchange.readers.registry import recognize
from phantasie_tui.rules.model.random_table_rows import dice_of, pieces_of
from phantasie_tui.rules.model.records import Category, Entry, RandomTable
from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.rules.random_tables.faults import coverage
from tests.exchange.reader import read

OMENS = [("1-3", "A crow"), ("4-5", "Rain, then hail"), ("6", "1d4 × 10 frogs")]


def foundry(*results, **more):
    return json.dumps({"name": "Omens", "formula": "1d6", "results": results} | more)


SPELLINGS = {
    "markdown": "# Omens\n\nLook up.\n\n| d6 | Omen |\n|---|---|\n| 1-3 | A crow |\n| 4–5 | Rain, then hail |\n"
    "| 6 | 1d4 × 10 frogs |",
    "header in row 1": "## Omens\n| | |\n|-|-|\n|**d6**|**Omen**|\n|**01‒03**|A _crow_|\n"
    "|**4 - 5**|Rain,<br>then hail|\n|**6**|1d4 × 10 [frogs](/f)|",
    "dice in the heading": "Omens (1d6)\n===\n\n|||\n|-|-|\n|<=3|A crow|\n|4, 5|Rain, then hail|\n|6|1d4 × 10 frogs|",
    "on its side": "# Omens\n|1-3|4-5|6|\n|-|-|-|\n|A crow|Rain, then hail|1d4 × 10 frogs|",
    "folded": "# Omens\n|d6|Omen|d6|Omen|\n|-|-|-|-|\n|1-3|A crow|6|1d4 × 10 frogs|\n|4-5|Rain, then hail|",
    "list": "d6 Omens\n1-3 A crow\n4-5 Rain, then hail\n6 1d4 × 10 frogs",
    "bullets": "## Omens (d6)\n\n- **1-3:** A crow\n- **4-5:** Rain, then\n  hail\n- **6:** 1d4 × 10 frogs",
    "dice roller": "| `dice: 1d6` | Omen |\n|-|-|\n|3-|A crow|\n|4,5|Rain, then hail|\n|6|1d4 × 10 frogs|\n\n^omens",
    "html": "<table><tr><th>d6</th><th>Omen</th></tr>\n<tr>\n<td>1-3</td>\n<td>A crow</td></tr><tr><td>4-5</td>"
    "<td>Rain, then hail</td></tr><tr><td>6</td><td>1d4 × 10 frogs</td></tr></table>",
    "within a list": "# Omens\n4 crows sit here.\n- At dusk, roll 1d6:\n  - 1-3: A crow\n  - 4-5: Rain, then hail\n"
    "  - 6: 1d4 × 10 frogs\n- Rest",
    "no dice": "1-3. A crow\n\n4-5. Rain, then hail\n\n6. 1d4 × 10 frogs",
    "commas": '1-3,A crow\n4-5,"Rain, then hail"\n6,1d4 × 10 frogs',
    "commas unquoted": "1-3,A crow\n4-5,Rain, then hail\n6,1d4 × 10 frogs",
    "semicolons": "Roll;Result\n1-3;A crow\n4-5;Rain, then hail\n6;1d4 × 10 frogs;;",
    "throws last": "Omen;d6\nA crow;1-3\nRain, then hail;4-5\n1d4 × 10 frogs;6",
    "spaced": 'd6, Omen\n1-3, A crow\n4-5, "Rain, then hail"\n6, 1d4 × 10 frogs',
    "pipes": "01-03|A crow\n04-05|Rain, then hail\n06|1d4 × 10 frogs",
    "bounds": "Min\tMax\tText\n1\t3\tA crow\n4\t5\tRain, then hail\n6\t6\t1d4 × 10 frogs",
    "foundry 12": foundry(
        {"range": [4, 5], "weight": 9, "text": "<p>Rain,</p><p>then hail</p>"},
        {"range": [1, 3], "weight": 1, "text": "A @UUID[Compendium.x.y]{crow}"},
        {"range": [6, 6], "text": "1d4 &times; 10 &amp;Reference[frogs]"},
    ),
    "foundry 13": foundry(
        {"range": [1, 3], "name": "A crow", "description": ""},
        {"range": [4, 5], "name": "", "description": "Rain, then hail"},
        {"range": [6, 6], "description": "1d4 × 10 @UUID[Actor.x]{frogs}"},
    ),
}
PAGE = """# The fen

Nobody lives here by choice.

## Weather

| d4 | Sky |
|---|---|
| 1-3 | Fog |
| 4+ | Sun |

## Ferry

| Service | Price |
|---|---|
| Crossing | 2 sp |

## Depth

| Level | Feet |
|---|---|
| 1 | 10 |
| 2 | 20 |

## Finds (d4)

1. A boot
2. A bone
3. A bell
4. An eel

## Bog Rat

AC 7 [12], HD 1, Att 1 × bite (1d4)
"""


def tables(found):
    return [each for each in found.records if isinstance(each, RandomTable)]


def rows(table):
    return [(row.range, row.text) for row in table.rows]


@pytest.mark.parametrize("kind", [RandomTable, None])
@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_a_table_reads_the_same_however_it_is_kept(text, kind):
    found = read(text, kind, "Omens")
    assert ([(each.name, each.dice, rows(each)) for each in tables(found)], found.problems) == (
        [("Omens", "d6", OMENS)],
        [],
    )


def test_one_page_may_hold_tables_prices_and_a_stat_block():
    found = read(PAGE, name="fen.md")
    assert [(type(each), each.name) for each in found.records] == [
        (RandomTable, "Weather"),
        (RandomTable, "Finds"),
        (Category, "Ferry"),
        (Entry, "fen"),
    ]
    assert ([creature.name for creature in found.creatures], found.problems) == (["Bog Rat"], [])


@pytest.mark.parametrize(("kind", "names"), [(RandomTable, ["Weather", "Finds"]), (Category, ["Ferry"])])
def test_a_kind_takes_only_its_own_from_a_page(kind, names):
    found = read(PAGE, kind, "fen.md")
    assert ([each.name for each in found.records], found.creatures) == ([*names, "fen"], [])


@pytest.mark.parametrize(
    "text",
    [
        "To do\n1. Buy dice\n2. Draw the map\n3. Ring Ann\n4. Sleep",
        "Ash Staff (d6)\n- It is cold\n- It hums",
        "2d6 goblins came at dusk.\nWe ran.\nThey followed.",
        "# Levels\n\nWhat is gained.\n\n|Level|Gift|\n|-|-|\n|1|Luck|\n|2|Wit|\n|3|Grit|\n|4|Fame|",
        "# Tower\n\nThe bats come in\n1d4 rounds and circle.\nThey leave at dawn, or when\nit stops.\nAnn knows.\nSo.",
        "The pit deals 1d4 damage. To climb out:\n1. Find the rope\n2. Tie it\n3. Throw it\n4. Pull",
        "Tiers by level\n1-4 Local heroes\n5-10 Heroes of the realm\n11-20 Masters",
        "Each side rolls a d4 first.\n\nPhases:\n1. Magic\n2. Missile\n3. Move\n4. Melee",
        "|Sixes (4d6)|Odds|\n|-|-|\n|0|Long|\n|1|Even|\n|2+|Short|",
        "1990-1994 School\n1995-1999 Work",
        "1,Short Bow,60,2,35,4A,\n20,Arrow,1,0.1,0,A,",
        "1,Rope,5\n2,Lamp,3\n3,Awl,1\n4,Oar,2",
    ],
)
def test_what_only_looks_like_a_table_is_a_journal_entry_and_says_so(text):
    found = read(text)
    assert found.records == [Entry("List", text)] and "kept whole as the journal entry" in found.notes[-1]


def test_numbered_goods_are_no_table_and_priced_results_are_one():
    goods = "|#|Item|Cost|\n|-|-|-|\n|1|Awl|2|\n|2|Oar|3|"
    assert [type(each) for each in read(goods).records] == [Category]
    assert rows(read(goods.replace("#", "d2")).records[0])[1] == ("2", "Item: Oar; Cost: 3")


def test_bare_lines_are_a_table_under_their_dice_or_when_asked_for():
    first, second = read("d3 Doors\n### In the keep\nOak\n1d4 planks\nIron\nd2 Locks\nSound\nRusty").records
    assert read("d2 Doors\n### In the keep\nOak\nIron").records[0].description == "In the keep"
    assert (first.name, first.dice, first.description, len(first.rows)) == ("Doors", "d3", "In the keep", 3)
    assert (second.name, rows(second)) == ("Locks", [("", "Sound"), ("", "Rusty")])
    assert rows(read("Oak\n3 planks\nIron", RandomTable).records[0]) == [("", "Oak"), ("", "3 planks"), ("", "Iron")]
    assert "d4 has 4 throws, but there are 3 rows" in read("d4 Doors\nOak\nAsh\nIron").problems[0]


def test_counts_are_no_ranges_and_a_remark_is_no_part_of_the_last_row():
    assert rows(read("d3 Loot\n1 ring\n2 keys\n10 coins").records[0])[2] == ("", "10 coins")
    found = read("d2 Doors\n1 Oak\n2 Ash,\npainted red\nThanks for reading.")
    assert rows(found.records[0])[1] == ("2", "Ash, painted red") and "Thanks for reading" in found.records[1].text


def test_a_column_of_weights_is_read_beside_results():
    table = read("Result,Weight\nOak,3\nIron,1").records[0]
    assert [(row.text, row.weight) for row in table.rows] == [("Oak", 3), ("Iron", 1)]


@pytest.mark.parametrize(
    ("text", "dice", "ranges"),
    [
        ("d%,R\n01-95,a\n96-00,b", "d100", ["1-95", "96-100"]),
        ("d100,R\n00-49,a\n50-99,b", "d100", ["1-50", "51-100"]),
        ("2-6,aa\n7-9,bb\n10-12,cc", "2d6", ["2-6", "7-9", "10-12"]),
        ("2d6,R\n6 or less,a\n7-9,b\n10+,c", "2d6", ["2-6", "7-9", "10+"]),
        ("Range,Result\n1-2,Knife\n3-4,Rope", "d4", ["1-2", "3-4"]),
        ("d66,R\n11-36,a\n41-66,b", "d66", ["11-36", "41-66"]),
        ("d6,R\n1,a 2-4 Then b\n5-6,c", "d6", ["1", "2-4", "5-6"]),
    ],
)
def test_ranges_and_dice(text, dice, ranges):
    found = read(text)
    assert (found.records[0].dice, [row.range for row in found.records[0].rows], found.problems) == (dice, ranges, [])


def test_faults_are_named_by_row():
    found = read("d10 Doors\n1-4 Oak\n4-6 Ash\n9-10 Iron")
    assert [row.range for row in found.records[0].rows] == ["1-4", "5-6", "9-10"]
    assert "line 3: Doors, row 2: it overlaps row 1" in found.problems[0]
    assert "line 4: Doors, row 3: there is a gap before it: no row gives 7-8" in found.problems[1]
    assert '"02-Mar" is no range' in read("d4,R\n1,a\n02-Mar,b\n4,c").problems[0]


def test_braces_stay_text_and_foundrys_rolls_are_thrown():
    for text in "d2 T\n{2d6} or {Inns\nx", foundry({"range": [1, 6], "text": "{2d6} or {Inns"}):
        assert "".join(pieces_of(read(text).records[0].rows[0].text)) == "{2d6} or {Inns"
    assert rows(read(foundry({"range": [1, 6], "text": "[[/r 1d100]] gems"})).records[0]) == [("1-6", "{1d100} gems")]


def imported(game, folder, **files):
    for name, text in files.items():
        (folder / f"{name}.{'json' if text[0] in '[{' else 'md'}").write_text(text)
    report = game.data(f'import "{folder}"')
    return {table.name: [row.text for row in table.rows] for table in game.campaign.shelf(RandomTable)}, report


@pytest.mark.parametrize(
    "call",
    [
        {"text": "Gems", "documentCollection": "RollTable"},
        {"type": "pack", "text": "Old", "documentCollection": "my.tables", "documentId": "Ab1"},
        {"type": "document", "name": "Old", "documentUuid": "RollTable.Ab1"},
    ],
)
def test_foundry_gives_overlapping_results_together_and_finds_its_other_tables(game, tmp_path_factory, call):
    omens = foundry({"range": [1, 6], "text": "Coins"}, call | {"range": [4, 6]})
    found, _ = imported(
        game, tmp_path_factory.mktemp("in"), a=omens, b=foundry("Opal", name="Gems", formula="", _id="Ab1")
    )
    assert found["Omens"] == ["Coins", "Coins; {Gems}"]


def test_dice_rollers_links_draw_from_the_tables_of_other_notes(game, tmp_path_factory):
    results = ["`dice: [[Moor#^a]]\\|nodice`", "`dice: 2[[Fen^a]]`", "`dice: [[Fen^b]]\\|Hat`", "`dice: 1d4` [[Ant]]s"]
    road = "|dice: 1d5|Way|\n|-|-|\n" + "".join(f"|{n}|{text}|\n" for n, text in enumerate(results, 1))
    found, report = imported(
        game,
        tmp_path_factory.mktemp("vault"),
        Road=road + "|5|`dice: [[Lost^a]]`|",
        Moor="# Beasts\n|d2|Beast|\n|-|-|\n|1|Hare|\n|2|Wolf|\n^a",
        Fen="# Beasts\n|d2|Beast|\n|-|-|\n|1|Eel|\n|2|Newt|\n\n^a\n\n|Who|Hat|\n|-|-|\n|Al|Cap|\n|Bo|Hood|\n\n^b",
    )
    moor, fen, hats, dice, lost = found["Road"]
    assert (found[moor[1:-1]], found[fen[1:-4]], fen[-4:]) == (["Hare", "Wolf"], ["Eel", "Newt"], " x2}")
    assert (found[hats[1:-1]], dice, lost) == (["Cap", "Hood"], "{1d4} [[Ant]]s", "[[Lost^a]]")
    assert "[[Lost^a]], which was not found" in str(report["notes"])


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("[[/r 2d6]]{2d6} and [[/pr 1d4[fire] # bats]]", "{2d6} and {1d4}"),
        ("[[1d6x6]], [[1d6*6]], [[4d6dl]], [[1d6x5]]", "{1d6!}, {1d6x6}, {4d6kh3}, 1d6x5"),
        ('A well.<section class="secret"><section>A</section> troll</section>', "A well. %% A troll %%"),
    ],
)
def test_foundrys_rolls_and_secrets_mean_what_they_do_there(written, text):
    assert read(foundry({"range": [1, 6], "text": written})).records[0].rows[0].text == text


def test_foundrys_ranges_are_never_shifted_and_with_no_formula_its_weights_decide():
    results = {"range": [0, 0], "text": "a", "weight": 9}, {"range": [1, 5], "text": "b", "weight": 1}
    found = read(foundry(*results, replacement=False))
    assert rows(found.records[0]) == [("0", "a"), ("1-5", "b")] and "without replacement" in found.notes[0]
    assert [(row.range, row.weight) for row in read(foundry(*results, formula="")).records[0].rows] == [
        ("", 9),
        ("", 1),
    ]


@pytest.mark.parametrize("text", [foundry({"range": [1, 66], "text": "a"}, formula="1d66"), "Roll,R\n1-40,a\n41-66,b"])
def test_a_die_of_66_sides_is_not_read_as_digits(text):
    assert list(dice_of(read(text).records[0]).outcomes) == list(range(1, 67))


def test_a_grid_of_six_by_six_is_a_d66():
    grid = "".join(f"|{a}|" + "|".join(f"r{a}c{b}" for b in range(1, 7)) + "|\n" for a in range(1, 7))
    (table,) = read(f"|d66|1|2|3|4|5|6|\n|-|-|\n{grid}").records
    assert (table.dice, len(table.rows), rows(table)[8]) == ("d66", 36, ("23", "r2c3"))


def test_a_row_goes_on_over_wrapped_lines_and_the_items_within_it():
    wrapped = "d3 Finds\n1 A lamp that burns for\n3 seconds or\n2 hours.\n2 A ball\n3 A box of\n2 pins."
    texts = ["A lamp that burns for 3 seconds or 2 hours.", "A ball", "A box of 2 pins."]
    assert [row.text for row in read(wrapped).records[0].rows] == texts
    assert rows(read("## Omens (d2)\n- A crow\n  - it speaks\n- Smoke").records[0])[0] == ("", "A crow; it speaks")


def test_a_list_that_falls_short_stays_prose_and_is_named():
    found = read("## 4 Sounds\n1. Drip\n2. Creak\n3. Moan\n4. Bell\n## d2 Smells\n1. Tar\n2. Rot", name="Fen.md")
    assert [each.name for each in found.records] == ["Smells", "Fen"]
    assert "line 2: it resembles a random table" in found.notes[0]


def test_prices_in_a_folder_called_tables_are_still_prices():
    stub = "---\ntitle: Bog\nlayout: page\n---\n\nSee the map.\n\nOr ask."
    prose = "# Bog\n\nIt is wet.\n\n- Frogs\n- Reeds\n\n## Ways\n\nThere are none."
    for text, kind in ("Awl,2\nOar,3", Category), ("Oak\nAsh", RandomTable), (prose, Entry), (stub, Entry):
        document = Document(Path("x.txt"), Findings(), text, RandomTable, kind_is_guessed=True)
        recognize(document).reader.read(document)
        assert [type(each) for each in document.findings.records] == [kind]


def _mangled(text, rng):
    if text.startswith("{") and rng.random() < 0.8:
        table = json.loads(text)
        part = rng.choice([table, *table["results"]])
        part[rng.choice(list(part))] = rng.choice([None, -1, 1e99, "", "d0", "<![x", [], [9, 1], [None], {}, True])
        return json.dumps(table)
    pieces = [*'|\n-#*{}[]\\"0,; ', "", "00", "d0", "9999", "d6", "+", "&nbsp;", "\n\n", "|-|\n", "<", "(", "pp"]
    for _ in range(rng.randint(1, 6)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(pieces) + text[at + rng.choice([0, 1, 1, 12]) :]
    return text


@pytest.mark.slow
def test_whatever_is_given_a_table_can_be_drawn_or_has_a_problem(rounds=1200):
    rng, made = random.Random(18), 0
    texts = [*SPELLINGS.values(), PAGE, "Objeto;Precio\nCubo;4 pp (al día)\n# A\nx;y;z\nb;1;2"]
    for n in range(rounds):
        data = _mangled(rng.choice(texts), rng) if n % 10 else rng.randbytes(rng.randrange(60))
        with suppress(Refusal):
            found = read(data, rng.choice([None, RandomTable, Category]), rng.choice(["a", "a.md", "a.csv"]))
            assert found.records or found.problems or found.notes or found.creatures, data
            for table in (each for each in found.records if isinstance(each, RandomTable) and not found.problems):
                made += 1
                assert table.rows and not list(coverage(table, dice_of(table).outcomes)), data
                assert all(list(pieces_of(row.text)) for row in table.rows)
    assert made > rounds / 20


@pytest.mark.parametrize("name", ["Omens.md", "Omens.markdown"])
def test_a_list_loses_its_markup_under_either_ending(name):
    (table,) = read("- A _crow_\n- Two [frogs](/f)", RandomTable, name).records
    assert [row.text for row in table.rows] == ["A crow", "Two frogs"]


def test_foundry_names_a_save_once():
    table = read(foundry({"range": [1, 6], "text": "A [[/save con 15]] saving throw, or a [[/check dex]]"})).records[0]
    assert rows(table) == [("1-6", "A con 15 saving throw, or a dex check")]


@pytest.mark.parametrize(("field", "name"), [("title", "Omens"), ("file.name", "Moor")])
def test_a_heading_that_shows_a_field_of_the_note_is_that_field(field, name):
    page = f"---\ntitle: Omens\n---\n# `=this.{field}`\n\n|d2|Sign|\n|-|-|\n|1|Hare|\n|2|Wolf|"
    assert read(page, name="Moor.md").records[0].name == name


def test_a_linked_tables_numbers_are_no_results_and_an_empty_one_is_named(game, tmp_path_factory):
    page = "|d2|Way|\n|-|-|\n|1|`dice: [[Road^a]]`|\n|2|`dice: [[Road^b]]`|\n\n"
    page += "|dice: 1dn|Beast|\n|-|-|\n|1|Hare|\n^a\n\n|dice: 1dn|Bird|\n|-|-|\n|1| |\n^b"
    found, report = imported(game, tmp_path_factory.mktemp("vault"), Road=page)
    beast, bird = found["Road"]
    assert (found[beast[1:-1]], bird) == (["Hare"], "[[Road^b]]") and "is empty" in str(report["notes"])


def test_a_foundry_modules_own_tags_keep_their_words():
    assert read(foundry({"range": [1, 6], "text": "Jet @price[25]"})).records[0].rows[0].text == "Jet price [25]"


def test_a_table_inside_a_cell_is_part_of_that_result():
    inner = "<table><tr><td>[1-2]</td><td>Rats</td></tr><tr><td>[3-4]</td><td>Bats</td></tr></table>"
    rows = "".join(f"<tr><td>{n}</td><td>{room} {inner}</td></tr>\n" for n, room in enumerate(["Hall", "Pit"], 1))
    table = read(f"<table><tr><th>d2</th><th>Room</th></tr>\n{rows}</table>\n", name="Page.md").records[0]
    assert [row.text for row in table.rows] == ["Hall [1-2] Rats [3-4] Bats", "Pit [1-2] Rats [3-4] Bats"]


def test_a_column_of_ranges_for_each_terrain_is_said_to_resemble_a_random_table():
    found = read("Apes,01-40,—,01-10\nBats,41-00,01-50,—\nCats,—,51-00,11-00\n", name="Jungle.csv")
    assert "it resembles a random table, but it has several columns of ranges" in found.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "|2d4-5|Mood|\n|-|-|\n|−2 or less|Foul|\n|-1 to +1|Calm|\n|+2 or more|Glad|",
        "2d4-5,Mood\n-3--2,Foul\n-1–1,Calm\n2+,Glad",
        "Min,Max,Mood\n-3,-2,Foul\n-1,1,Calm\n2,3,Glad",
        "Mood (2d4-5)\n-3 to -2: Foul\n-1 to 1: Calm\n2-3: Glad",
    ],
)
def test_a_range_may_lie_below_zero(text):
    found = read(text, RandomTable)
    assert (rows(found.records[0])[:2], found.problems) == ([("-3--2", "Foul"), ("-1-1", "Calm")], [])


@pytest.mark.parametrize(
    "text",
    [
        "|d4|Sign|\n|-|-|\n|1|Ash|\n|2|Bell|\n\n\\page\n\n|d4|Sign|\n|-|-|\n|3|Crow|\n|4|Dust|",
        "|d4|Sign|\n|-|-|\n|1|Ash|\n|2|Bell|\n\n# Omens (continued)\n\n|3|Crow|\n|-|-|\n|4|Dust|",
        "|d4|Sign|\n|-|-|\n|1|Ash|\n|2|Bell|\n\n|3|Crow|\n|4|Dust|",
        "|d4|Sign|\n|-|-|\n|1|Ash|\n|2|Bell|\n|d4|Sign|\n|3|Crow|\n|4|Dust|",
        "|d4|Sign|d4|Sign|\n|-|-|-|-|\n|1|Ash|2|Bell|\n\n|d4|Sign|d4|Sign|\n|-|-|-|-|\n|3|Crow|4|Dust|",
        "## Omens (d4)\n1. Ash\n2. Bell\n\n\\page\n\n## Omens (d4), continued\n3. Crow\n4. Dust",
        "d4 Omens\n1 Ash\n2 Bell\nPage 7\nd4 Omens\n3 Crow\n4 Dust",
    ],
)
def test_a_table_goes_on_over_a_page_break(text):
    found = read(text, name="Omens.md")
    whole = [("1", "Ash"), ("2", "Bell"), ("3", "Crow"), ("4", "Dust")]
    assert ([(each.dice, rows(each)) for each in tables(found)], found.problems) == ([("d4", whole)], [])


@pytest.mark.parametrize("text", ["## Omens (d3)\n- Ash\n- Bell", "Roll a d8 to see what comes.\n1. Ash\n2. Bell"])
def test_a_list_too_short_for_its_dice_is_named(text):
    assert "line 2: it resembles a random table" in read(text, name="Fen.md").notes[0]


def test_a_list_within_a_stat_block_is_a_table_too():
    page = "### Newt\n\n4 HP, 8 STR, 12 DEX, 8 WIL, bite (d6)\n- When cut, roll 1d2:\n  1. It flees\n  2. It splits"
    found = read(page, name="Fen.md")
    assert (rows(tables(found)[0]), len(found.creatures)) == ([("1", "It flees"), ("2", "It splits")], 1)


def drawn(text):
    found = read(text, name="a.md")
    assert not found.problems
    return [(each.dice, [(r.range, r.text) for r in each.rows]) for each in found.records if type(each) is RandomTable]


def test_two_columns_of_throws_for_the_same_rows_are_two_tables():
    text = "| Easy: d2 | Hard: d6 | Foe |\n|-|-|-|\n| 1 | 1 | Rat |\n| | 2-5 | Wolf |\n| 2 | 6 | Bat |\n"
    assert drawn(text) == [("d2", [("1", "Rat"), ("2", "Bat")]), ("d6", [("1", "Rat"), ("2-5", "Wolf"), ("6", "Bat")])]


def test_a_second_header_begins_a_second_table():
    text = "| d2 | Moor |\n|-|-|\n| 1 | Hare |\n| 2 | Kite |\n| d2 | Fen |\n| 1 | Eel |\n| 2 | Newt |\n"
    assert drawn(text) == [("d2", [("1", "Hare"), ("2", "Kite")]), ("d2", [("1", "Eel"), ("2", "Newt")])]


def test_the_lower_tier_of_a_header_says_what_the_first_column_is():
    text = "| | | Pack |\n|-|-|-|\n| {} | Beast | Size |\n| 1 | Hare | one |\n| 2 | Kite | two |\n| 3 | Eel | six |\n"
    assert drawn(text.format("d3"))[0][1][0] == ("1", "Beast: Hare; Pack Size: one")
    assert drawn(text.format("Level")) == []


def test_a_dice_rollers_button_does_not_part_a_list_from_its_heading():
    found = read("## 1d3 Smells\n\n`dice: [[a#^1d3-smells]]`\n\n1. Tar\n2. Smoke\n3. Rot\n\n^1d3-smells\n", name="a.md")
    assert (found.records[0].name, found.records[0].dice) == ("Smells", "d3")


def test_a_foundry_table_that_has_only_the_ids_of_its_results_is_refused():
    found = read(foundry("aB3dE5gH7jK9mN1p", "Zy8xW6vU4tS2rQ0o", _id="q" * 16), name="a.json")
    assert not found.records
    assert "only the ids of its results" in found.problems[0]


def test_a_cell_that_spans_rows_stands_in_each_under_a_header_with_no_row():
    rows = '<tr><td>1<td rowspan="2">Wet<td>Moss</tr><tr><td>2<td>Mud</tr><tr><td>3<td>Dry<td>Dust</tr>'
    found = read(
        f"## Floors\n\n_Roll once_\n\n<table><thead><th>d3<th>Air<th>Ground</thead>{rows}</table>", name="A.md"
    )
    table = found.records[0]
    assert (table.name, table.dice) == ("Floors", "d3")
    assert [row.text for row in table.rows][1:] == ["Air: Wet; Ground: Mud", "Air: Dry; Ground: Dust"]


def test_a_table_that_ends_in_the_0_of_a_d10_does_not_go_on_into_the_next():
    table = "|d10|Bird|\n|-|-|\n|{}|Wren|\n|{}-9|Owl|\n|0|Swan|\n"
    found = read(f"## Fen\n\n{table.format('1-4', 5)}\n## Wood\n\n{table.format('1-2', 3)}", name="Birds.md")
    assert ([(each.name, len(each.rows)) for each in found.records], found.problems) == ([("Fen", 3), ("Wood", 3)], [])


def test_a_range_may_have_a_footnote():
    found = read("|d6|Sky|\n|-|-|\n|1-5|Clear|\n|6*|Rain|\n", name="Sky.md")
    assert ([row.text for row in found.records[0].rows], found.problems) == (["Clear", "Rain"], [])
