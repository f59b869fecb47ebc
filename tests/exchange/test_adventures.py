import random
import re

import pytest
from msgspec.structs import replace

from phantasie_tui import cli
from phantasie_tui.commands.language.builder import command
from phantasie_tui.pages.adventure_printing import prepared_in
from phantasie_tui.pages.design import design_of
from phantasie_tui.referee import LogEntry
from phantasie_tui.rules.model.records import Area, Entry, Exit, Item, Spell
from tests.pages.test_printing import LINES, hostile

MARK = "---\nphantasie: adventure\n---\n"
MILL = f"""{MARK}# The Mill

No flour comes.

## Yard

> The wheel stands still.

- north: Loft, locked
- here: 2 Wolf

### Joan

- species: Human
- level: 3
- ability: Dust, recharge 20s

## Loft

- items: 2 Torch

## Dust (spell)

- level: 2
"""
STRANGERS = """---
author: Somebody
---
For four heroes.

# Part One

## 1. **Gate** {#gate}

> [!read-aloud]
> Ivy hides the arch.

> [!warning] Careful
> The ivy bites.

- **North:** a corridor leads onward.
- East: Kitchens
- South: Cell
- Items: a rusty sword under the bed
- Trap: The floor gives way beneath anyone.
- **Treasure:** 50 gp

### Developments

When the bell rings, read:

> Guards pour out.

### Warden

- Species: goblinoid

| d4 | Noise |
|---|---|
| 1-4 | Drips |

## Cell

> ### Ghast
> **Armor Class** 13

<div class="description">
<p>Straw &amp; bones.</p>
</div>

## Cell

> **Note:** the prisoner lies.

> **Read aloud:** Someone coughs.

## The Chandlery (store)

Sells candles.
"""


@pytest.fixture
def bring(tmp_path):
    def bring(game, text, options=""):
        (tmp_path / "Tale.md").write_text(text, encoding="utf-8")
        return game.data(f'import "{tmp_path / "Tale.md"}" {options}')

    return bring


def exported(game, folder, options=""):
    game.do(f'export "{folder / "out.md"}" adventure {options}')
    return (folder / "out.md").read_text(encoding="utf-8")


def headings(text):
    return re.findall(r"^#{2,3} (.*)", text, re.MULTILINE)


def holding(game, campaign):
    game.store.save(campaign, LogEntry(0, "prepared"), {})


def test_an_adventure_gives_its_records_and_offers_its_first_place(library, bring):
    report = bring(library, MILL)
    assert report["added"] == ["journal The Mill", "area Yard", "individual Joan", "area Loft", "spell Dust"]
    assert (report["entrances"], report["problems"], report["may_be_adventures"]) == (["Yard"], [], [])
    yard = library.campaign.area
    assert (yard.description, yard.individuals) == ("The wheel stands still.", ("Wolf x2", "Joan"))
    library.do("enter Yard", "seat", "damage Joan 1")
    again = bring(library, MILL, "clash rename")
    assert again["added"] == [] and all(clash.endswith("is the same") for clash in again["clashes"])


@pytest.mark.parametrize(
    ("policy", "loft", "notes"), [("keep", "Loft", "Mine"), ("replace", "Loft", ""), ("rename", "Loft (2)", "Mine")]
)
def test_a_clash_is_settled_as_asked_and_references_follow(library, bring, policy, loft, notes):
    library.do(command("write {}", "## Loft\nMine\n## Dust (spell)\n- level: 7"))
    bring(library, MILL, f"clash {policy}")
    campaign = library.campaign
    assert (campaign.areas["Yard"].exits[0].to, campaign.areas["Loft"].notes) == (loft, notes)
    assert campaign.spells[campaign.individuals["Joan"].abilities[0].spell].level == (7 if policy == "keep" else 2)


def test_only_takes_a_record_with_what_it_needs(library, bring):
    report = bring(library, MILL, "only individual Joan")
    assert (report["added"], report["entrances"]) == (["individual Joan", "spell Dust"], [])


def test_a_problem_names_its_line_and_the_rest_comes_in(library, bring):
    report = bring(library, MILL.replace("2 Wolf", "2 Wolff") + "\n## Loft\nSecond thoughts.\n")
    unknown, repeated = report["problems"]
    assert "line 13" in unknown and "Wolf?" in unknown and "has a page on line 21" in repeated
    assert library.campaign.areas["Yard"].individuals == ("Joan",)
    assert "Second thoughts." in library.campaign.shelf(Entry)["Tale (whole text)"].text


def test_a_strangers_file_gives_places_and_nothing_is_guessed_or_lost(library, bring):
    before = library.campaign
    report = bring(library, STRANGERS, "kind adventure")
    areas = library.campaign.areas
    assert {area.name: area.description for area in areas} == {
        "1. Gate": "Ivy hides the arch.",
        "Cell": "Straw & bones.",
        "Cell (2)": "Someone coughs.",
        "The Chandlery (store)": "",
    }
    gate = areas["1. Gate"]
    assert gate == Area("1. Gate", gate.description, notes=gate.notes, exits=(Exit("south", "Cell"),))
    for words in "The ivy bites.", "- **North:** a corridor", "50 gp", "read:\n\n> Guards pour out.", "| 1-4 | Drips |":
        assert words in gate.notes
    assert "Armor Class" in areas["Cell"].notes and "prisoner lies" in areas["Cell (2)"].notes
    entries = {entry.name: entry.text for entry in library.campaign.shelf(Entry)}
    assert entries.keys() == {"Tale", "Part One"} and entries["Tale"] == "author: Somebody\n\nFor four heroes."
    assert report["problems"] == [] and library.campaign.individuals == before.individuals


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 10))])
def test_every_word_of_any_markdown_is_kept(empty, seed):
    chance = random.Random(seed)
    shapes = [*LINES, *STRANGERS.split("\n"), "## ", "## Cell (table)", "### Imp (species)", "## " + "long " * 60]
    for _ in range(20):
        words = ["".join(chance.choices("bcdfg", k=8)) for _ in range(6)]
        openings = "", "> ", "## ", "### ", "# ", "- ", "- Items: the one that is ", "- north: ", "  - "
        lines = [*chance.choices(shapes, k=12), *(chance.choice(openings) + word for word in words)]
        text = "\n".join(chance.sample(lines, len(lines)))
        after = empty.try_out(command("import pasted {} kind adventure", text)).campaign
        kept = repr([record for shelf in after.shelves.values() for record in shelf])
        assert [word for word in words if word not in kept] == [], text


def test_our_form_reads_the_same_without_its_front_matter(library, bring):
    bring(library, MILL)
    assert bring(library, MILL.removeprefix(MARK), "kind adventure clash rename")["added"] == []


def test_no_break_spaces_after_a_mark_make_no_difference(library, bring):
    bring(library, MILL)
    copied = re.sub("(?m)^[-#].*", lambda line: line[0].replace(" ", "\xa0"), MILL)
    assert [clash.endswith("is the same") for clash in bring(library, copied)["clashes"]] == [True] * 5


def test_front_matter_with_no_break_spaces_is_still_no_page(library, bring):
    bring(library, MILL)
    assert bring(library, MILL.replace(MARK, "---\nphantasie:\xa0adventure\nparty:\n\xa0Ann: 1\n---\n"))["added"] == []


def test_two_files_with_one_place_lose_no_word(library, tmp_path):
    for name in "moss", "fern":
        (tmp_path / f"{name}.md").write_text(f"# Intro\nIt is {name}y here.\n## Hall\nThe walls are green with {name}.")
    library.do(f'import "{tmp_path / "moss.md"}", "{tmp_path / "fern.md"}" kind adventure')
    assert any("green with fern" in entry.text for entry in library.campaign.shelf(Entry))


def test_the_shell_offers_places_for_headings_and_takes_and_writes_an_adventure(library, tmp_path, capsys):
    camp, file = str(library.root), tmp_path / "Tale.md"
    library.close()
    file.write_text("## Hall\n\n> Dust.\n")
    assert cli.main(["import", camp, str(file), "--dry-run"]) == 0
    assert "--kind adventure makes a place of each" in capsys.readouterr().out
    assert cli.main(["import", camp, str(file), "--kind", "adventure"]) == 0
    assert cli.main(["export", camp, str(file), "--adventure", "--only", "area", "Hall"]) == 0
    assert file.read_text() == f"{MARK}# Tale\n\n## Hall\n\n> Dust.\n"
    assert [kept.read_text() for kept in tmp_path.glob(".replaced/*/Tale.md")] == ["## Hall\n\n> Dust.\n"]


def test_an_export_has_the_places_nearest_first_with_their_ways_back(empty, tmp_path):
    pages = "## Zenith\n- down: Vault, secret\n- north: Moat\n- east: Barn\n## Moat\n- north: Attic\n## Vault"
    empty.do(command("write {}", pages))
    text = exported(empty, tmp_path)
    assert headings(text) == ["Zenith", "Moat", "Barn", "Attic", "Vault"]
    assert "## Barn\n\n- west: Zenith\n" in text
    assert "is a folder" in empty.refused(f'export "{tmp_path}" adventure')


def test_an_export_brings_what_the_library_lacks_or_has_otherwise(library, tmp_path, bring):
    bring(library, MILL)
    library.do("create spell Unused")
    text = exported(library, tmp_path, "only area Loft")
    assert headings(text) == ["Loft", "Yard", "Joan", "Dust (spell)"]
    library.do("set species Wolf height 50")
    text = exported(library, tmp_path)
    assert headings(text) == ["Yard", "Joan", "Loft", "Wolf (species)", "Dust (spell)", "Unused (spell)"]
    assert text.startswith(f"{MARK}# The Mill\n\nNo flour comes.\n")


def test_a_good_of_your_own_keeps_its_figures_without_its_store(library, tmp_path):
    library.do(command("write {}", "## Fair (store)\n- item: Gewgaw, value 7\n## Hall\n- items: Gewgaw"))
    assert "Gewgaw, value 7" in exported(library, tmp_path, "only area Hall")


def check_the_same_design(source, target, folder):
    exported(source, folder)
    assert target.data(f'import "{folder / "out.md"}" clash replace')["problems"] == []
    designs = {(type(each), each.name): design_of(source.campaign, each) for each in prepared_in(source.campaign)}
    assert {
        (type(each), each.name): design_of(target.campaign, each) for each in prepared_in(target.campaign)
    }.items() >= designs.items()


def test_a_subheading_in_the_notes_of_someone_in_a_place_makes_no_second_person(empty, library, tmp_path):
    empty.do(command("write {}", "## Human (species)\n## Yard\n### Joan\n- species: Human"))
    empty.do(command("set individual Joan notes {}", "She lies.\n### Her past\nA miller."))
    check_the_same_design(empty, library, tmp_path)
    assert "Her past" not in library.campaign.individuals


def test_the_starter_played_in_exports_the_design_that_it_began_with(starter, library, tmp_path):
    fresh = exported(starter, tmp_path)
    starter.do("damage enemies 999", "finish", "Aldric: take everything", "go north", "seat Nettle", "damage Nettle 2")
    check_the_same_design(starter, library, tmp_path)
    assert (tmp_path / "out.md").read_text(encoding="utf-8") == fresh
    assert "```toml" not in fresh and "Aldric" not in library.campaign.individuals


@pytest.mark.slow
def test_the_whole_library_once_changed_imports_as_the_same_design(starter, empty, tmp_path):
    def changed(record):
        if hasattr(record, "description"):
            return replace(record, description=f"{record.description} Changed.".strip())
        return (
            replace(record, items=(*record.items, Item(f"New {record.name}"))) if hasattr(record, "items") else record
        )

    holding(starter, starter.campaign.put(*map(changed, prepared_in(starter.campaign))))
    check_the_same_design(starter, empty, tmp_path)
    assert len(empty.campaign.shelf(Spell)) == len(starter.campaign.shelf(Spell))


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 20))])
def test_hostile_records_import_as_the_same_design(empty, library, tmp_path, seed):
    holding(empty, hostile(empty.campaign, seed))
    check_the_same_design(empty, library, tmp_path)
