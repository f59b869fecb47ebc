"""A file that somebody has written in keeps his comments, his keys and his line ends."""

import re
from decimal import Decimal

import msgspec
import pytest
import tomli
import tomlkit
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from phantasie_tui.rules.model.records import Individual, Item
from phantasie_tui.storage.files import reading, writing

ANN = "individuals/ann.toml"
TABLES = """\
# Ann, by Sam
name = "Ann"
money = 10  # mostly copper
colour = "green"

# rolled at the table
[ratio]
strength = 50  # weak

# from her mother
[[inventory]]
name = "Rope"
knots = 3

# stolen
[[inventory]]  # hush
name = "Cup"
value = 2.50  # a guess
dents = 2

# borrowed
[[inventory]]
name = "Pin"

[mine]
note = "# not a comment"
"""
INLINE = """\
# Ann, by Sam
name = "Ann"
money = 10  # mostly copper
colour = "green"
ratio = { strength = 50 }  # weak
inventory = [
    { name = "Rope", knots = 3 },  # from her mother
    { name = "Cup", value = 2.50, dents = 2 },  # stolen
    { name = "Pin" },  # borrowed
]
"""
DOTTED = """\
name = "Ann"
ratio.strength = 50  # weak
money = 10  # mostly copper
colour = "green"
ratio.agility = 60
[[inventory]]
name = "Rope"
knots = 3
[levels]  # same
[[inventory]]  # same
name = "Cup"
dents = 2
[[inventory]]
name = "Pin"  # no line end"""
TOML_1_1 = """\
# Ann, by Sam
name = "Ann"
money = 10  # mostly copper
colour = "gr\\x65en"
bold = "\\e[1m"
wakes = 07:30
ratio = {
    # rolled at the table
    strength = 50,  # weak
    agility = 60,
}
inventory = [
    {
        name = "Rope",  # from her mother
        knots = 3,
    },
    { name = "Cup", value = 2.50, dents = 2, },  # stolen
    { name = "Pin"  # borrowed
    },
]
"""
layouts = pytest.mark.parametrize(
    "text", [TABLES, INLINE, DOTTED, TOML_1_1], ids=["tables", "inline", "dotted", "TOML 1.1"]
)


def comments(text):
    return sorted(line[line.index("#") :] for line in text.splitlines() if "#" in line and "not a" not in line)


@pytest.mark.parametrize("text", [TABLES, INLINE, TOML_1_1], ids=["tables", "inline", "TOML 1.1"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_an_edit_changes_its_own_line_and_no_other(empty, text, end):
    empty.write(ANN, text.replace("\n", end))
    empty.do("pay ann 2.5", "set individual ann ratio.strength 55")
    assert empty.files()[ANN].decode() == text.replace("= 10", "= 12.5").replace("= 50", "= 55").replace("\n", end)


@layouts
def test_a_rename_takes_comments_and_keys_to_the_new_file(empty, text):
    empty.write(ANN, text)
    empty.do("rename individual ann to Bea")
    assert ANN not in empty.files()
    after = empty.files()["individuals/bea.toml"].decode()
    assert sorted(after.splitlines()) == sorted(text.replace('"Ann"', '"Bea"').splitlines())


@layouts
def test_lines_come_and_go_and_the_others_keep_what_is_theirs(empty, text):
    empty.write(ANN, text)
    empty.do("delete individual ann inventory.1", "set individual ann inventory.new 1,Hat,1,1")
    empty.do("set individual ann inventory.1.name Mug", "set individual ann levels.magic 2")
    after = empty.files()[ANN].decode()
    data = tomli.loads(after)
    assert comments(after) == comments(text)
    assert [(item["name"], item.get("dents")) for item in data["inventory"]] == [
        ("Mug", 2),
        ("Pin", None),
        ("Hat", None),
    ]
    assert data["colour"] == "green"
    empty.do("undo 4")
    assert empty.files()[ANN].decode() == text


def test_a_comment_above_a_line_stays_above_that_line(empty):
    empty.write(ANN, TABLES)
    empty.do("set individual ann inventory.1.count 2", "delete individual ann inventory.2", "damage ann 1")
    after = empty.files()[ANN].decode()
    assert '# from her mother\n[[inventory]]\nname = "Rope"' in after
    assert '# borrowed\n[[inventory]]\nname = "Pin"' in after
    assert "# rolled at the table\n[ratio]" in after
    assert after.endswith("# stolen\n# hush\n# a guess\n")


@pytest.mark.slow
@layouts
@settings(max_examples=40, suppress_health_check=[HealthCheck.too_slow])
@given(
    kept=st.lists(st.sampled_from(["Rope", "Cup", "Pin", "Bag", "Sack"]), unique=True),
    notes=st.text("#\n\r\"'\\[]a"),
)
def test_any_change_of_inventory_keeps_every_comment_and_each_lines_own_keys(text, kept, notes):
    old = reading.load(text.encode(), Individual)[0]
    lines = {item.name: item for item in old.inventory}
    inventory = (replace(lines.get(name) or Item(name), count=2, contents=(Item("Pea"),)) for name in kept)
    new = replace(old, notes=notes, inventory=tuple(inventory))
    data = writing.dump(new, text.encode(), annotated=True)
    assert reading.load(data, Individual)[0] == new
    assert sorted(reading.comments(data.decode())) == comments(text)
    own = [(item.get("knots"), item.get("dents")) for item in tomli.loads(data.decode()).get("inventory", [])]
    assert own == [{"Rope": (3, None), "Cup": (None, 2)}.get(name, (None, None)) for name in kept]


def test_an_unknown_key_alone_is_kept_and_warned_of(empty):
    empty.write(ANN, 'name = "Ann"\nmony = 5\n')
    empty.do("pay ann 1", "pay ann 1")
    assert tomli.loads(empty.files()[ANN].decode()) == {"name": "Ann", "mony": 5, "money": 2}
    assert [str(problem) for problem in empty.problems] == [
        f"{ANN}: warning: mony: unknown key, kept but ignored; the nearest real one is money"
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_notepads_files_are_read_and_keep_their_line_ends(empty, encoding):
    (empty.root / "journal").mkdir()
    (empty.root / "journal/notes.toml").write_bytes('name = "Notes"\r\ntext = """\r\nÉté\r\n"""\r\n'.encode(encoding))
    empty.do("note more")
    data = empty.files()["journal/notes.toml"]
    assert data.count(b"\n") == data.count(b"\r\n") == 5
    assert tomli.loads(data.decode())["text"].startswith("Été\nDay 1")


def test_a_copy_written_by_hand_can_be_played(empty):
    empty.write("copies/rat.toml", 'name = "Rat 1"  # the fat one\n')
    empty.do("damage rat1 1")
    assert "# the fat one" in empty.files()["copies/rat.toml"].decode()
    assert empty.campaign.individuals["Rat 1"].wounds == 1


def test_house_rules_and_the_table_keep_their_comments(starter):
    starter.write("campaign.toml", "format = 3  # leave it\n\n[rules]\nedition = 2\nparry_factor = 2  # bold\n")
    starter.write("table.toml", "# mid-fight\n" + starter.files()["table.toml"].decode())
    starter.do("rule parry_factor 2.5", "rule seconds.skip 4", "next", "remove goblin2", "defender goblin4")
    assert "parry_factor = 2.5  # bold" in starter.files()["campaign.toml"].decode()
    assert starter.files()["table.toml"].startswith(b"# mid-fight\n")
    assert starter.problems == []


@pytest.mark.parametrize("key", ["ratio.perception", "ratio.agility", "inventory.1.count", "inventory.3.count"])
def test_an_inline_table_over_several_lines_takes_a_new_key_and_keeps_its_comments_in_place(empty, key):
    empty.write(ANN, TOML_1_1)
    empty.do(f"set individual ann {key} 7")
    after = empty.files()[ANN].decode()
    assert "    # rolled at the table\n    strength = 50,  # weak\n" in after
    assert comments(after) == comments(TOML_1_1)
    assert (tomli.loads(after)["bold"], str(tomli.loads(after)["wakes"])) == ("\x1b[1m", "07:30:00")


class Shelf(msgspec.Struct, frozen=True):
    name: str
    items: tuple[Item, ...] | None = None
    spares: tuple[Item, ...] = ()


@pytest.mark.parametrize("items", ['[[items]]\nname = "Cup"', 'items = [{name = "Cup"}]', ""])
def test_an_emptied_list_is_written_out_only_where_a_missing_one_means_none(items):
    text = f'name = "Top"  # oak\n{items}\n[[spares]]\nname = "Pin"\n[mine]\nnails = 4\n'
    data = writing.dump(Shelf("Top", items=()), text.encode()).decode()
    assert tomli.loads(data) == {"name": "Top", "items": [], "mine": {"nails": 4}}
    assert 'name = "Top"  # oak' in data


@pytest.mark.parametrize(
    ("line", "with_his_own"),
    [
        ('name = "Ann"\n', 'name = "Ann"  # by Sam\n'),
        ('name = "Ann"\n', 'name = "Ann"\ncolour = "green"\n'),
        ('name = "Pin 7"\n', 'name = "Pin 7"  # bent\n'),
        ('name = "Pin 29"\n', 'name = "Pin 29"\ndents = 2\n'),
        ('[[inventory]]\nname = "Pin 0"\n', '# stolen\n[[inventory]]\nname = "Pin 0"\n'),
    ],
)
@pytest.mark.parametrize("list_changes", [False, True])
def test_what_he_wrote_keeps_its_place_in_and_beside_a_long_list(line, with_his_own, list_changes):
    ann = Individual("Ann", money=Decimal(1), inventory=tuple(Item(f"Pin {n}") for n in range(30)))
    later = replace(ann, money=Decimal(2))
    if list_changes:
        later = replace(later, inventory=(*ann.inventory[:3], *ann.inventory[4:], Item("Rope")))
    old, expected = (writing.text_of(each).replace(line, with_his_own) for each in (ann, later))
    assert with_his_own in old
    written = writing.dump(later, old.encode(), annotated=True).decode()
    assert written.replace("\n\n", "\n") == expected.replace("\n\n", "\n")


def pins(layout, lines):
    """Ann's file with these names and counts, each with a comment above it and one beside it."""
    start, line, end = layout
    return start + "".join(line.format(name=name, count=count) for name, count in lines) + end


SECTION = '\n# above {name}\n[[PATH]]\nname = "{name}"  # beside {name}\ncount = {count}\n'
LONG_LISTS = {
    "sections": ('name = "Ann"\n', SECTION.replace("PATH", "inventory"), "\n[mine]\nnails = 4\n"),
    "in a sack": ('name = "Ann"\n\n[[inventory]]\nname = "Sack"\n', SECTION.replace("PATH", "inventory.contents"), ""),
    "in brackets": (
        'name = "Ann"\ninventory = [  # all of it\n',
        '  # above {name}\n  {{ name = "{name}", count = {count} }},  # beside {name} }}\n',
        "]\n",
    ),
}


@pytest.mark.parametrize("layout", LONG_LISTS.values(), ids=list(LONG_LISTS))
def test_tomlkit_is_given_only_the_line_that_changes_in_a_long_list(layout, monkeypatch):
    lines = [(f"Pin {n}", 2) for n in range(100)]
    old, expected = pins(layout, lines), pins(layout, [lines[99], *lines[1:7], ("Pin 7", 3), *lines[8:99]])
    given, parse = [], tomlkit.parse
    monkeypatch.setattr(tomlkit, "parse", lambda text: given.append(text) or parse(text))
    written = writing.dump(reading.load(expected.encode(), Individual)[0], old.encode()).decode()
    assert written == expected + "".join(f"{comment}\n" for comment in reading.comments(old) if "Pin 0" in comment)
    assert set(re.findall("Pin [0-9]+", "".join(given))) == {"Pin 7"}


def test_what_looks_like_a_header_or_a_list_in_his_prose_is_left_alone():
    prose = 'notes = """\ninventory = [\n{ name = "Cup" },\n]\n# no comment\n[[inventory]]\nname = "Cup"\n"""\n'
    for cup in (
        'inventory = [\n{ name = "Cup", count = 2 }  # tin\n]\n',
        '[[inventory]]\nname = "Cup"  # tin\ncount = 2\n',
    ):
        old = f'name = "Ann"\n{prose}{cup}'
        new = replace(reading.load(old.encode(), Individual)[0], inventory=(Item("Cup", count=3),))
        assert writing.dump(new, old.encode()).decode() == old.replace("count = 2", "count = 3")
