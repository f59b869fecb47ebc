from decimal import Decimal as D
from itertools import product

import pytest

from phantasie_tui.rules.model.records import Category, Entry, Item
from tests.exchange.reader import read

GOODS = (
    Item("Rapière", value=D(1800), weight=D("2.5"), points=40, type="1"),
    Item("Bow, yew", value=D(60), weight=D(2), points=35, type="4A"),
    Item("Candle", value=D("0.1")),
)
CLEAN = 'Rapière,1800,2.5,40,1\n"Bow, yew",60,2,35,4A\nCandle,0.1\n'
SPELLINGS = {
    "clean": CLEAN,
    "semicolons": "Rapière;1800;2,5;40;1\nBow, yew;60;2;35;4A\nCandle;0,1",
    "dotted thousands": "Rapière;1.800;2,5;40;1\nBow, yew;60;2;35;4A\nCandle;0,1",
    "tabs": "Rapière\t1,800\t2.5\t40\t1\nBow, yew\t60\t2\t35\t4A\nCandle\t0.1\t\t\t",
    "spaces and blanks": '\n Rapière , 1800 , 2.5 , 40 , 1 ,,\n,,,,\n\n "Bow, yew" , 60,2,35, 4a\nCandle,.1,,,\n',
    "all quoted": '"Rapière","1,800.00","2.5","40.0","1"\n"Bow, yew","60","2","35","4A"\n"Candle","0.1","","",""',
    "coins": "Rapière,18 pp,2 1/2 lb.,40,1\n“Bow, yew”,5 gp 10 sp,32 oz,35,4A\nCandle,1cp,—,-,-",
    "title": "Spring prices\n\n" + CLEAN,
    "title with a comma": "Prices, spring\n\n" + CLEAN,
    "header": 'Weapons, prices\nTYPE,Wt.,Item,Pts,Cost\n1,2½,Rapière,40,1800\n4a,2,"Bow, yew",35,60\n,,Candle,,0.1',
    "unit in header": "Name;Price (gp);Weight (lb);Points;Type\nRapière;180;2,5;40;1\nBow, yew;6;2;35;4A\nCandle;1 cp",
    "margin": ',,Rapière,1800,2.5,40,1\n,,"Bow, yew",60,2,35,4A\n,,Candle,0.1',
    "stated separator": "sep=;\nRapière;1800;2.5;40;1\nBow, yew;60;2;35;4A\nCandle;0.1",
    "remarks": "# by the gate\n" + CLEAN + "-----\nTotal,1860.1\n",
    "markdown": "|Item|Cost|Wt|Points|Type|\n|-|-|-|-|-|\n|Rapière|1800|2.5|40|1|\n|Bow, yew|60|2|35|4A|\n|Candle|0.1|",
    "bullets": '- Rapière,1800,2.5,40,1\n"* Bow, yew",60,2,35,4A\n**Candle**,0.1',
    "lined up": "Item       Cost   Wt   Pts  Type\nRapière    1,800  2.5  40   1\nBow, yew   6 gp   2    35   4A\n"
    "Candle ... 0.1    -    -    -",
    "coin in the title": "All prices are in gold pieces\n\nRapière;180;2.5;40;1\nBow, yew;6;2;35;4A\nCandle;1 cp",
    "coin at the foot": "Rapière;180;2.5;40;1\nBow, yew;6;2;35;4A\nCandle;0.01\n(Prices in gp)",
    "row of units": "Item;Cost;Wt;Pts;Type\n;gp;lb\nRapière;180;2.5;40;1\nBow, yew;6;2;35;4A\nCandle;1 cp",
    "coin per unit": "Item;Price (gp/unit);Wt;Pts;Type\nRapière;180;2.5;40;1\nBow, yew;6;2;35;4A\nCandle;1 cp",
    "a column a coin": "Item;GP;SP;CP;Wt;Pts;Type\nRapière;180;;;2.5;40;1\nBow, yew;5;10;0;2;35;4A\nCandle;-;;1",
}


@pytest.mark.parametrize("kind", [Category, None])
@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_a_list_reads_the_same_however_it_is_typed(text, kind):
    found = read(text, kind)
    assert (found.records, found.problems) == ([Category("List", GOODS)], [])


@pytest.mark.parametrize(
    ("encoding", "end"),
    [
        *product(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"], ["\r", "\n", "\r\n"]),
        *[("cp1252", "\n"), ("cp1252", "\r\n"), ("mac_roman", "\r")],  # one accent is too little to tell without these
    ],
)
def test_a_list_reads_the_same_however_it_is_saved(encoding, end):
    found = read(CLEAN.replace("\n", end).encode(encoding))
    assert (found.records, found.problems) == ([Category("List", GOODS)], [])
    guessed = {"cp1252": "Windows-1252", "mac_roman": "MacRoman", "utf-16-le": "utf-16", "utf-16-be": "utf-16"}
    assert [guessed[encoding] in note for note in found.notes] == [True] * (encoding in guessed)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Lamp,twelve", '"twelve" is not a price'),
        ("Lamp,-3", "not a price"),
        ("Lamp,NaN", "not a price"),
        ("Lamp,2 gp 5", "not a price"),
        ("Lamp,2-5 gp", "not a price"),
        ("Lamp,12²", "not a price"),
        ("Lamp,3 xp", "not a price"),
        ("Lamp,20/40", "a fraction or two prices"),
        ("Lamp/lantern,1/2", "a fraction or two prices"),
        ("Lamp,3,5/10", "a fraction or two weights"),
        ("Lamp,2.400", "could be 2400 or 2.4"),
        ("Lamp,,2", "the price is missing"),
        (",3,2", "the name is missing"),
        ("Lamp,3,4-Jan", "not a weight"),
        ("Lamp,3,1/0", "not a weight"),
        ("Lamp,0.00001", "at most 4 decimal places"),
        ("Lamp,9e99", "limit"),
        ("Lamp,3,2,1.5", "whole number"),
        ("Lamp,3,2,1,Z", "not a type code"),
        ("Lamp,3,2,1,1,7", "6 cells"),
        ("12,2", "a number stands where the name should"),
        ("Lamp,1,000", "one number or two"),
        ("Lamp;3;2", "a category or a good"),
        ("Lamp 3 gp", "a category or a good"),
        ("Lamp;3,5", "run into other cells"),
        ('"Lamp,3', "quote is not closed"),
        ('Lamp,3,,,,{"count": 0}', "in braces"),
    ],
)
def test_a_bad_line_is_reported_and_the_rest_is_read(line, cause):
    found = read(f"Rope,10\n{line}\nSack,1\n", Category)
    assert found.records == [Category("List", (Item("Rope", value=D(10)), Item("Sack", value=D(1))))]
    [problem] = found.problems
    assert problem.startswith(f"List: line 2: {line}: ") and cause in problem


@pytest.mark.parametrize("other", ["Rope;10", "Rope;7,5"])
def test_a_comma_that_could_mark_thousands_or_decimals_is_not_guessed(other):
    found = read(f"{other}\nSpyglass;1,000 gp\n", Category)
    assert [good.name for good in found.records[0].items] == ["Rope"]
    assert "could be 1000 or 1" in found.problems[0]


def names(found):
    return {category.name: [good.name for good in category.items] for category in found.records}


def test_a_name_alone_starts_a_category_and_with_nothing_under_it_is_a_title():
    found = read("Rope,10\nAt the sign of the Eel\nBeds!,,\nLoft,3\n", Category)
    assert names(found) == {"List": ["Rope"], "Beds!": ["Loft"]}
    assert "line 2: At the sign of the Eel: taken as a title" in "".join(found.notes)


@pytest.mark.parametrize("under", ["", "\n", "Item,Cost\n"])
def test_every_table_of_a_sheet_keeps_its_heading(under):
    found = read(f"Fair day\n\nGear\n{under}Rope,10\n\nFood\n{under}Pie,2\n", Category)
    assert names(found) == {"Gear": ["Rope"], "Food": ["Pie"]}


def test_a_heading_in_a_double_spaced_file_is_no_title():
    assert names(read("Gear\n\nRope,10\n\nSack,1\n", Category)) == {"Gear": ["Rope", "Sack"]}


def test_a_category_column_is_honoured_and_other_columns_are_named():
    found = read(
        ",Item,Rarity,Category,Type,Cost\n0,Rope,Common,Gear,Tool,1 gp\n1,Pie,Rare,Food,Meal,2\n2,Sack,,gear,,1"
    )
    assert names(found) == {"Gear": ["Rope", "Sack"], "Food": ["Pie"]}
    assert found.notes == [
        "List: columns kept only as the goods' descriptions: Rarity, Type",
        "List: there is no weight column, so the goods weigh nothing",
    ]


def test_kilograms_become_pounds():
    assert read("Item,Cost,Weight (kg)\nAnvil,5,10").records[0].items[0].weight == D("22.0462")


def test_two_price_columns_or_none_are_reported():
    assert "Price and Cost could be the same thing" in read("Item,Cost,Price\nRope,1,2", Category).problems[0]
    found = read("Item,Weight,Tariff\nRope,1,2", Category)
    assert not found.records and "no column is called Price" in found.problems[0]


def test_prose_is_kept_whole_as_a_journal_entry():
    text = "We left at dawn, in rain.\nThe toll was 1,000\nNobody paid it, of course.\n"
    found = read(text, None, "Tuesday.txt")
    assert (found.records, found.problems) == ([Entry("Tuesday", text)], [])
    assert "kept whole as the journal entry Tuesday" in found.notes[0]


def test_a_category_in_a_merged_cell_holds_for_the_rows_below():
    found = read("Category,Item,Price\nFood,Pie,1\n,Ale,2\nGear,Rope,5\n,Sack,7\n")
    assert names(found) == {"Food": ["Pie", "Ale"], "Gear": ["Rope", "Sack"]}


def test_a_blank_among_repeated_categories_is_not_filled_in():
    found = read("Category,Item,Price\nFood,Pie,1\nFood,Ale,2\n,Sack,7\n")
    assert names(found) == {"Food": ["Pie", "Ale"], "List": ["Sack"]}


def test_a_heading_loses_its_colon_and_its_bold_type():
    assert names(read("Beds!:\nLoft,3\n**Gear**\nRope,10\n", Category)) == {"Beds!": ["Loft"], "Gear": ["Rope"]}


def test_a_price_after_a_colon_is_read_if_it_has_a_coin():
    assert read("Rope: 1 gp\nPie: 2 cp\n").records[0].items == (Item("Rope", value=D(10)), Item("Pie", value=D("0.2")))


@pytest.mark.parametrize(
    "text",
    [
        "Item   Price  Weight\nRope   1      2\nSack          3\n",
        "Rope     1\nPie      2\nWar horn 5\n",
        "Luck:   9\nWits:  12\n",
    ],
)
def test_lined_up_text_with_a_gap_or_with_labels_is_not_taken_for_a_list(text):
    assert read(text).records == [Entry("List", text)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Item,GP,SP\nRope,1,10\n", "GP and SP could be the same thing"),
        ("Arms (prices in gp)\nAxe,5\nFood (prices in cp)\nPie,2\n", "another coin"),
    ],
)
def test_a_table_that_could_be_read_two_ways_is_reported(text, cause):
    assert cause in read(text, Category).problems[0]


def test_lists_side_by_side_in_a_sheet_are_one():
    found = read("Item,Cost,,Item,Cost,,Item,Cost\nRope,1,,Axe,2,,Oil,3\n,,,Awl,4\n")
    assert [(good.name, good.value) for good in found.records[0].items] == [
        *zip(["Rope", "Axe", "Awl", "Oil"], [1, 2, 4, 3], strict=True)
    ]
