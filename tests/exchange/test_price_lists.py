from decimal import Decimal as D

import pytest

from phantasie_tui.rules.model.records import Category, Entry, Species
from tests.exchange.reader import read


def prices(found):
    return {
        page.name: {good.name: good.value for good in page.items} for page in found.records if type(page) is Category
    }


@pytest.mark.parametrize(
    "text",
    [
        "Ware;Gewicht;Preis\nEimer;4;90",
        "Name;Gewicht (Pfund);Preis (GM)\nEimer;4;9",
        "Ware;Gewicht;GM;SM\nEimer;4;8;10",
        "Preise in Goldmünzen\n\nWare;Gewicht;Preis\nEimer;4;9",
        "Objet;Poids;Coût\nSeau;4 livres;8 po 10 pa",
        "Objet;Poids;Prix\nSeau;4;9 pièces d'or",
        "Objet;Poids;Prix\nSeau;4;0,9 pp",
        "Artículo;Peso;Precio\nCubo;4;90 pp",
        "Nombre;Peso;Precio (pp)\nCubo;4;90",
        "Oggetto;Peso;Prezzo\nSecchio;4;8 mo 9 ma 10 mr",
        "Item;Peso;Preço\nBalde;4;8 PO 10 PP",
        "| Ware | Gewicht | Preis |\n|-|-|-|\n| Eimer | 4 | 9 GM |",
    ],
)
def test_headers_and_coins_of_other_languages(text):
    found = read(text)
    assert ([(good.value, good.weight) for good in found.records[0].items], found.problems) == ([(90, 4)], [])


def test_a_coin_that_two_languages_use_differently_is_not_guessed():
    assert '"pp" could be silver or platinum' in read("Seau;2 po\nCorde;3 pp").problems[0]


@pytest.mark.parametrize(
    "text",
    ["Tavara;Paino;Hinta\nSanko;4;9\nAiro;5;7", "Towar,Waga\n\nWiadro,4", "|Vara|Vikt|Pris|\n|-|-|-|\n|Hink|4|9|"],
)
def test_nothing_is_read_by_position_under_an_unknown_header(text):
    found = read(text, Category)
    assert not found.records and "header is not one that we know" in found.problems[0]
    assert read(text).records == [Entry("List", text)]


@pytest.mark.parametrize(
    "table", ["|Item|Price|\n|-|-|\n|{}|2|", "| | |\n|-|-|\n|{}|2|", "Item,Price\n{},2", "{},2", "- {}: 2 gp"]
)
def test_headings_name_the_categories_and_prose_is_passed_over(table):
    text = f"> Prices in gp\n\n# Birds\n\nAll are sold alive, by the gate.\n\n{table.format('Hen')}\n\n# Tools\n\n"
    found = read(text + table.format("Awl"), name="Market.md")
    assert (prices(found), found.problems) == ({"Birds": {"Hen": 20}, "Tools": {"Awl": 20}}, [])
    assert "Prices in gp" in "".join(found.notes)


def test_each_section_may_have_a_coin_of_its_own():
    part = "# {}\nPrices in {}\n\n|Item|Price|\n|-|-|\n|Hen|2|\n"
    assert prices(read(part.format("A", "gp") + part.format("B", "cp"))) == {"A": {"Hen": 20}, "B": {"Hen": D("0.2")}}


def test_names_lose_their_markup():
    names = "[Awl](/goods/awl)", "Keg\\*", "Oar (_long_)", "Pot &amp; Lid"
    for text in (
        "|Item|Price|\n|-|-|\n|&nbsp;|&nbsp;|\n" + "".join(f"|{name}|1|\n" for name in names),
        "Item,Price\n&nbsp;,&nbsp;\n" + "".join(f"{name},1\n" for name in names),
    ):
        found = read(text)
        assert (list(prices(found)["List"]), found.problems) == (["Awl", "Keg*", "Oar (long)", "Pot & Lid"], [])
    assert list(prices(read("Pot &amp; _Lid_,1"))["List"]) == ["Pot &amp; _Lid_"]


@pytest.mark.parametrize(
    ("price", "value", "remark"),
    [
        ("4 cp (each night)", "0.4", "each night"),
        ("5 sp per night", "5", "per night"),
        ("1 gp 2 sp/day", "12", "per day"),
        ("2 gp each", "20", "each"),
        ("5 (gp)", "50", ""),
        ("5 coins", "5", ""),
    ],
)
def test_a_remark_beside_a_price_is_kept(price, value, remark):
    good = read(f"Mooring,{price}").records[0].items[0]
    assert (good.value, good.description) == (D(value), remark)


def test_lists_side_by_side_on_a_page_are_one():
    found = read("|Room|Cost|Room|Cost|\n|-|-|-|-|\n|Hall|9|Loft|4|\n|Cell|2|")
    assert prices(found) == {"List": {"Hall": 9, "Cell": 2, "Loft": 4}}


@pytest.mark.parametrize("kind", [Category, Species])
@pytest.mark.parametrize("text", ["Awl   2s\nWe sell to all comers.", "We left at dawn.\nIt rained."])
def test_a_kind_that_was_asked_for_never_gives_a_journal_entry(text, kind):
    found = read(text, kind)
    assert not found.records and found.problems
    assert kind is Species or "line 1" in found.problems[0]


def table(*rows):
    first, *rest = (f"| {row} |\n" for row in rows)
    return f"{first}|-|-|\n{''.join(rest)}\n"


@pytest.mark.parametrize(
    ("others", "number", "value"),
    [
        (["85", "320"], "2.400", 2400),
        (["7,5"], "2.405", 2405),
        (["1.000.000"], "2.405", 2405),
        (["0.5"], "2.405", D("2.405")),
        (["85"], "2,400", 2400),
        (["85"], "3 ep", 15),
        (["85"], "1/2", D("0.5")),
        (["85"], "2.405", None),
        (["1.000 gp"], "2.400", None),
        (["7,5", "0.5"], "2.400", None),
        (["8"], "20/40", None),
    ],
)
def test_a_number_is_settled_by_its_column_or_is_a_problem(others, number, value):
    found = read(table("Item | Cost", "Pin | free", *(f"Pot | {other}" for other in others), f"Helm | {number}"))
    assert prices(found)["List"].get("Helm") == value
    assert any("Helm" in problem and "could be" in problem for problem in found.problems) == (value is None)


def test_a_quoted_cell_may_run_over_any_number_of_lines():
    found = read('Item,Notes,Price\nHarp,"' + "la\n" * 90 + '",5\nFife,,2')
    assert (prices(found), found.problems) == ({"List": {"Harp": 5, "Fife": 2}}, [])


@pytest.mark.parametrize(("title", "cell"), [("Armor", "+1"), ("Weapon", "1d6 cut"), ("Description", "Of oak")])
def test_names_come_from_the_column_that_holds_names(title, cell):
    found = read(table(f"Type | {title} | Cost (sp)", f"Buckler | {cell} | 8", f"Pavise | {cell} | 25"))
    assert prices(found) == {"List": {"Buckler": 8, "Pavise": 25}}
    assert f"List: columns kept only as the goods' descriptions: {title}" in found.notes


@pytest.mark.parametrize("layout", ["{0}Table: Coats\n\n{1}Table: Mounts", "Table: Coats\n\n{0}Table: Mounts\n\n{1}"])
def test_a_caption_names_its_own_table_whether_above_or_below(layout):
    text = layout.format(table("Item | Cost", "Jerkin | 10 sp"), table("Item | Cost", "Mule | 30 sp"))
    assert prices(read(f"# Market\n\n{text}", name="List.md")) == {"Coats": {"Jerkin": 10}, "Mounts": {"Mule": 30}}


def test_a_footnote_does_not_name_the_next_table():
    text = f"# Market\n\n{table('Item | Cost', 'Jerkin | 10')}† Worn\n\n{table('Item | Cost', 'Mule | 30')}"
    assert prices(read(text, name="List.md")) == {"Market": {"Jerkin": 10, "Mule": 30}}


def test_a_column_of_coins_makes_a_price_list_of_lines_that_begin_with_dice():
    found = read("# Arms\nd4   Dirk        5 sp\nd4   Cudgel      2 sp\nd8   Great axe   3 gp\n", name="List.md")
    assert (prices(found), len(found.records)) == ({"Arms": {"Dirk": 5, "Cudgel": 2, "Great axe": 30}}, 1)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (table("Ability | Value", "Wits | 12", "Luck | 9"), "Tam.md"),
        (table("Spell | Cost", "Fog | an hour", "Bolt | a finger"), "Tam.md"),
        (table("Foe | Purse", "Orc | 3 gp", "Imp | 2 gp"), "Tam.md"),
    ],
)
def test_what_has_no_column_of_prices_is_kept_whole(text, name):
    found = read(text, name=name)
    assert (found.records, found.problems) == ([Entry("Tam", text)], [])
    assert "resembles a price list" in "".join(found.notes)


def test_a_list_in_a_page_with_no_table_keeps_its_prose_and_leaves_out_its_comments():
    text = "All is sold as it is found.\n\n- Rope: 1 gp\n- Oil: 2 sp\n- Awl: 3 sp\n\n<!--\nLamp: 5 gp\n-->\n"
    found = read(text, name="List.md")
    assert prices(found) == {"List": {"Rope": 10, "Oil": 2, "Awl": 3}} and Entry("List", text) in found.records


def test_another_games_columns_are_listed_and_do_not_cost_a_good():
    found = read("Name;Schaden;GS;Wert\nDolch;9;4;85\nSpeer;12;6;90\nDorn;10 AP;5;120")
    assert (prices(found), found.problems) == ({"List": {"Dolch": 85, "Speer": 90, "Dorn": 120}}, [])
    assert "List: columns kept only as the goods' descriptions: Schaden, GS" in found.notes


def test_the_words_of_other_columns_become_the_description():
    found = read('Item,Buy,Sell,Description,Notes\nHarp,50,25,Of willow,"Tuned,\nonce"\nFife,2,—,,')
    harp, fife = found.records[0].items
    assert (harp.value, harp.description, fife.description) == (50, "Sell: 25; Of willow; Notes: Tuned,\nonce", "")


@pytest.mark.parametrize(
    ("title", "kind", "points"),
    [("Damage", "Melee", 0), ("Schaden", "Melee", 0), ("Damage", "1", 4), ("Points", "Melee", 4)],
)
def test_damage_is_our_points_only_beside_our_type_codes(title, kind, points):
    (dirk,) = read(f"Name,Price,{title},Type\nDirk,5,4,{kind}").records[0].items
    assert (dirk.points, f"{title}: 4" in dirk.description) == (points, not points)


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        (table("Stein | Preis Min | Preis Max", "Opal | 1 GM | 3 GM"), "a.md", "could be Preis Min or Preis Max"),
        ("Item,Town Price,Camp Price\nRope,1,3\nOil,2,5", "a.csv", "could be Town Price or Camp Price"),
        ("Name,AC,HP\nEel,12,9\nHeron,13,22", "a.csv", "it lists creatures"),
        ("Rope,1,0.5,1,30\nOil,2,0.5,1,20", "a.csv", "need a header"),
        ("Name,Age,Home\nTam,31,Ely\nBess,28,Rye\n", "a.csv", "no column is called Price or holds the throws"),
        (table("Name | Cost | Equipped", "Dirk | 2 gp | Yes"), "a.md", "it lists what a character carries"),
    ],
)
def test_a_list_that_is_not_read_says_the_true_cause(text, name, cause):
    found = read(text, name=name)
    assert found.records == [Entry("a", text)] and cause in "".join(found.notes)


def test_lists_under_one_heading_are_named_by_their_first_title():
    text = f"# Market\n\n{table('Coats | Cost', 'Jerkin | 10 sp')}{table('Mounts | Cost', 'Mule | 30 sp')}"
    assert prices(read(text, name="List.md")) == {"Coats": {"Jerkin": 10}, "Mounts": {"Mule": 30}}


def test_the_mark_of_a_footnote_is_no_part_of_a_name_or_a_price():
    text = table("Item | Cost", "Sack\\* | 2 sp", "Cure | 9 gp²", "Turf | 3 sp/m²") + "\\* Light\n\n² As alms"
    found = read(text, name="List.md")
    assert prices(found) == {"List": {"Sack": 2, "Cure": 90, "Turf": 3}} and Entry("List", text) in found.records
    assert found.records[0].items[2].description == "per m²"


def test_the_coin_in_a_title_outranks_a_sentence_about_other_costs():
    page = "# Gear\n\nThe costs in gold of hirelings stand.\n\n| Item | Cost (SP) |\n|-|-|\n| Rope | 3 |\n| Oil | 2 |\n"
    assert [good.value for good in read(page, name="Page.md").records[0].items] == [3, 2]


def test_a_bold_cell_alone_is_a_category_though_it_ends_like_a_sentence():
    rows = "| **Fruit** | |\n| Fig | 1 sp |\n| **Grain and flour, sold by the lb.** | |\n| Rye | 2 sp |\n"
    found = read(f"| Item | Price |\n|-|-|\n{rows}", name="Page.md")
    assert [each.name for each in found.records] == ["Fruit", "Grain and flour, sold by the lb."]


def test_a_dash_is_no_category():
    found = read("Item,Category,Price\nMace,Light,5\nArrow,--,1\nAxe,Light,4\n", name="Arms.csv")
    assert [each.name for each in found.records] == ["Light", "Arms"]


@pytest.mark.parametrize(
    ("price", "value"),
    [
        ("2 shillings 6 pence", "2.5"),
        ("£2 5s 3d", "45.25"),
        ("£3", "60"),
        ("5 golds", "50"),
        ("4c", "0.4"),
        ("1/3", None),
    ],
)
def test_a_pound_is_twenty_shillings_and_a_shilling_twelve_pence(price, value):
    found = read(f"Item;Price\nAwl;1s\nCart;{price}")
    assert (prices(found)["List"].get("Cart"), len(found.problems)) == (value and D(value), not value)


@pytest.mark.parametrize(
    ("title", "cell", "pounds"), [("Wt", "2 stone", 28), ("Wt (stone)", "2", 28), ("Enc (cn)", "50", 5)]
)
def test_stones_and_coins_are_weights(title, cell, pounds):
    assert read(f"Stone,Price,{title}\nFlint,5,{cell}").records[0].items[0].weight == pounds


def test_sub_headings_of_one_name_are_told_apart_by_the_headings_above():
    rows = ["**Noon**", "**Plain**", "Pie | 1", "**5 GP fare**", "Eel | 50", "**Night**", "**Plain**", "Pie | 2"]
    found = read(table("Item | Price", *rows), name="Inn.md")
    assert prices(found) == {"Noon: Plain": {"Pie": 1}, "Night: Plain": {"Pie": 2}, "5 GP fare": {"Eel": 50}}


def test_goods_may_have_a_heading_each():
    text = "# {}\n\n## Jack\n- **Cost:** 10 gp\n- **Weight:** 8 lb\n\n## Cap\n**Cost:** 5 sp | **Weight:** 1 lb\n"
    goods = read(text.format("Armor"), name="a.md").records[0].items
    assert [(good.name, good.value, good.weight) for good in goods] == [("Jack", 100, 8), ("Cap", 5, 1)]
    assert not prices(read(text.format("Rites"), name="a.md"))


def test_a_raised_digit_does_not_join_a_name_or_a_price():
    text = table("Item | Cost", "Sack<sup>1</sup> | 2", "Cure | 9<sup>1</sup>") + "<sup>1</sup> As alms"
    assert prices(read(text, name="List.md")) == {"List": {"Sack": 2, "Cure": 9}}


def test_a_table_in_html_is_a_price_list():
    text = """# Market

<table>
<caption>Hats</caption>
<tr><th>Item</th><th>Cost</th></tr>
<tr><td>Cap</td><td>3 sp</td></tr>
<tr><td>Hood &amp; cape</td><td>2 gp</td></tr>
</table>

## Boots

It rains.
"""
    assert prices(read(text, name="a.md")) == {"Hats": {"Cap": 3, "Hood & cape": 20}}


@pytest.mark.parametrize("mark", ["~ ", "- ", "&emsp;", "&nbsp;&nbsp;"])
def test_goods_that_are_set_in_under_a_group_begin_with_its_name(mark):
    rows = f"| *Cider* | |\n| {mark}Jug | 2 sp |\n| {mark}Cup | 3 cp |\n| Pie | 1 sp |\n"
    found = read(f"| Item | Cost |\n|-|-|\n{rows}", name="Inn.md")
    assert prices(found) == {"Inn": {"Cider, Jug": 2, "Cider, Cup": D("0.3"), "Pie": 1}}


def test_a_group_amid_goods_does_not_swallow_the_rest_of_the_list():
    text = "| Item | Cost |\n|-|-|\n| Awl | 1 sp |\n| *Nails* | |\n| Long | 2 sp |\n| Saw | 9 sp |\n"
    assert prices(read(text, name="Tools.md")) == {"Tools": {"Awl": 1, "Long": 2, "Saw": 9}}


def test_a_long_remark_in_brackets_leaves_a_category_its_name():
    winter = "Winter Coats (only on sale after the first frost of the year)"
    text = f"| Item | Cost |\n|-|-|\n| Shirts | |\n| Smock | 1 sp |\n| {winter} | |\n| Parka | 9 sp |\n"
    assert prices(read(text, name="a.md")) == {"Shirts": {"Smock": 1}, winter: {"Parka": 9}}


def test_wages_are_prices():
    assert prices(read("Service,Wage\nPorter,2 sp\nGuide,1 gp\n", name="Hire.csv")) == {
        "Hire": {"Porter": 2, "Guide": 10}
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Screen.csv", "Armour,Cost,,Item,Uses\nJack,20,,Torch,6\nMail,40,,Oil,4\n"),
        ("Herbs.md", "|Name|Purchase Price|\n|-|-|\n|Jack|2 gp|\n|Mail|4 gp|\n"),
        ("Gear.md", "|Name|Cost|\n|-|-|\n|Jack|2 gp&dagger;|\n|Mail|4 gp|\n\n&dagger; Second-hand.\n"),
    ],
    ids=["a table alongside", "purchase price", "a footnote's mark as an entity"],
)
def test_each_good_has_its_own_name_and_price(name, text):
    found = read(text, name=name)
    assert ([(good.name, good.value) for good in found.records[0].items], found.problems) == (
        [("Jack", 20), ("Mail", 40)],
        [],
    )


def test_the_english_or_in_a_title_is_not_french_gold():
    assert not read("|Land|King or Queen|\n|-|-|\n|Fen|Ada|\n|Wood|Bo|\n", name="Lands.md").notes
