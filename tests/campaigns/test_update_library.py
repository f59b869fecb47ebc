"""`update-library` on a release's campaign. Most tests ship a small library, so that they outlast edits to the real."""

import shutil
import zipfile
from pathlib import Path

import pytest
from msgspec.structs import replace

from phantasie_tui.rules.model.records import Ability, Category, Item, MagicItem, RandomTable, Species, Spell
from phantasie_tui.storage import libraries
from phantasie_tui.storage.audit import audit
from tests.support.game import Game
from tests.support.land import area, person, record


def unpacked(commit, name, tmp_path):
    with zipfile.ZipFile(Path(__file__).parent / f"release-{commit}" / f"{name}.zip") as packed:
        packed.extractall(tmp_path / "old")
    return Game(tmp_path / "old")


@pytest.fixture
def old(tmp_path):
    with unpacked("d478401", "played", tmp_path) as game:
        yield game


@pytest.fixture(params=["d478401", "7f37b6a", "today"])
def of_any_release(request, tmp_path):
    is_new = request.param == "today"
    with Game.new(tmp_path / "old", "starter") if is_new else unpacked(request.param, "start", tmp_path) as game:
        yield game


@pytest.fixture
def ship(monkeypatch):
    libraries.had_when_new()  # which is remembered, so it must be of the real library
    return lambda *records: monkeypatch.setattr(libraries, "records_in", lambda **_: list(records))


def left(data):
    return {each["name"]: each["why"] for each in data["left"]}


def test_the_real_library_comes_in_as_one_step_and_touches_nothing_else(old):
    old.do("note Upgraded")  # any first step also writes the files that have old keys
    before, table = old.files(), old.campaign.table
    outcome = old.run("update-library")
    assert "rule edition 3" in outcome.text[-1]
    for shipped in libraries.records_in():
        assert shipped.name in left(outcome.data) or old.campaign.shelves[type(shipped)][shipped.name] == shipped
    assert old.campaign.table == table
    others = ("individuals", "copies", "areas")
    after = old.files()
    assert all(after[path] == data for path, data in before.items() if path.startswith(others))
    assert not [problem for problem in audit(old.store.folder) if "sphere" not in str(problem)]
    again = old.data("update-library")
    assert (again["added"], again["replaced"]) == ([], [])
    if old.files() != before:
        old.do("undo")
    assert old.files() == before


@pytest.mark.parametrize(("place", "commit"), [(0, "7f37b6a"), (1, "d478401")])
def test_the_fingerprints_know_every_record_of_the_release(place, commit, tmp_path):
    shelves, release = unpacked(commit, "start", tmp_path).campaign.shelves, libraries.released()[place]
    assert len(release) > 100
    assert {key: libraries.fingerprint(shelves[key[0]][key[1]]) for key in release} == release


def test_a_comment_an_own_key_and_line_ends_are_no_change_and_survive(old, ship):
    text = (old.root / "species/troll.toml").read_text()
    old.write("species/troll.toml", f'# Mind the bridge\nsmell = "bad"\n{text}'.replace("\n", "\r\n"))
    old.do("set species Goblin height 53")
    ship(*(replace(old.campaign.species[name], height=99) for name in ("Troll", "Goblin")), Spell("Zap"))
    data = old.data("update-library")
    assert (data["added"], data["replaced"]) == (
        [{"kind": "spell", "name": "Zap"}],
        [{"kind": "species", "name": "Troll"}],
    )
    assert left(data) == {"Goblin": "you changed it"}
    assert [old.campaign.species[name].height for name in ("Troll", "Goblin")] == [99, 53]
    assert all(kept in (old.root / "species/troll.toml").read_text() for kept in ("Mind the bridge", 'smell = "bad"'))


def test_what_he_deleted_or_renamed_stays_so(old, ship):
    ship(old.campaign.species["Troll"], old.campaign.spells["Sleep"], Species("Sandman", spells=("Sleep",)))
    old.do("delete species Troll anyway", "rename spell Sleep to Doze")
    assert left(old.data("update-library")) == {"Troll": "you deleted or renamed it", "Sleep": "you renamed it Doze"}
    assert old.campaign.species["Sandman"].spells == ("Doze",)


def test_new_names_capture_nothing(old, ship):
    record(old, "spells", "Zap", level=9)
    record(old, "store", "Wares", items=[{"name": "Orb", "value": 5}])
    person(old, "Yeti", player=True)
    area(old, "Peak", individuals=["Yeti x2"])
    eel = Species("Eel", abilities=(Ability("Zap", spell="Zap"),))
    ship(Spell("Zap"), eel, MagicItem("Orb"), Species("Yeti"), Category("Baubles", (Item("Orb"), Item("Bead"))))
    assert left(old.data("update-library")).keys() == {"Zap", "Eel", "Orb", "Yeti"}
    assert old.campaign.shelf(Category)["Baubles"].items == (Item("Bead"),)


def test_a_broken_file_is_refused_by_name(old):
    old.write("species/troll.toml", "name = ")
    assert "species/troll.toml" in old.refused("update-library")


def test_a_campaign_that_began_empty_gets_it_all_and_a_new_one_needs_nothing(empty, library):
    assert len(empty.data("update-library")["added"]) == len(libraries.records_in())
    assert library.do("update-library") == "The library is up to date."


def added(game):
    return {each["name"] for each in game.data("update-library")["added"]}


def test_a_deleted_table_stays_deleted_whichever_release_brought_it(of_any_release):
    game = of_any_release
    if "Inns" not in game.campaign.shelf(RandomTable):
        assert "Inns" in added(game)
    game.do("delete table Inns anyway")
    assert left(game.data("update-library"))["Inns"] == "you deleted or renamed it"
    assert "Inns" not in added(game)


def test_nothing_comes_back_when_all_but_one_file_and_the_history_are_deleted_by_hand(of_any_release):
    root, names = of_any_release.root, {r.name for shelf in of_any_release.campaign.shelves.values() for r in shelf}
    of_any_release.close()
    kept = next(file for file in (root / "tables/inns.toml", root / "species/troll.toml") if file.exists())
    for file in set(root.glob("*/*.toml")) - {kept} | {root / "table.toml"}:
        file.unlink()
    shutil.rmtree(root / ".phantasie", ignore_errors=True)
    with Game(root) as game:
        assert not added(game) & names


def test_the_history_shows_what_an_older_campaign_had_when_its_files_do_not(tmp_path):
    with unpacked("7f37b6a", "start", tmp_path) as game:
        game.do("delete table Inns anyway")
        for file in [*game.root.glob("*/*.toml"), game.root / "table.toml"]:
            file.unlink()
        assert not added(game) & {"Inns", "Troll"}


def test_an_older_campaign_that_only_imported_a_record_gets_the_rest(empty, library):
    empty.write("campaign.toml", "format = 2")
    empty.do(f'import "{library.root}" only table Inns, spell Sleep', "delete table Inns anyway")
    assert added(empty) & {"Inns", "Sleep", "Troll"} == {"Troll"}


def test_a_later_library_is_told_from_the_one_that_the_campaign_recorded(empty, ship):
    ship(Spell("Zap"), Spell("Zip"), Spell("Zop"))
    empty.do("update-library", "delete spell Zip", "set spell Zop level 7")
    ship(*(Spell(name, level=3) for name in ("Zap", "Zip", "Zop", "Zup")))
    assert left(empty.data("update-library")) == {"Zip": "you deleted or renamed it", "Zop": "you changed it"}
    assert {spell.name: spell.level for spell in empty.campaign.spells} == {"Zap": 3, "Zop": 7, "Zup": 3}


def test_the_record_of_the_library_goes_into_a_campaign_file_that_has_comments(empty, ship):
    empty.write("campaign.toml", "format = 2\n\n# Our own\n[rules]\nedition = 2\n")
    ship(Spell("Zap"))
    empty.do("update-library")
    with Game(empty.root) as again:
        assert again.campaign.settings.library_had and again.campaign.settings.rules == {"edition": 2}
    assert "# Our own\n[rules]" in (empty.root / "campaign.toml").read_text()


def test_a_correction_keeps_the_record_of_the_library(empty, ship):
    ship(Spell("Zap"))
    empty.do("wait 1h", "update-library")
    had = empty.campaign.settings.library_had
    empty.do("void 2")
    assert had and empty.campaign.settings.library_had == had


def test_new_prices_and_encounters_reach_a_campaign_of_any_release(of_any_release):
    of_any_release.do("update-library")
    campaign = of_any_release.campaign
    assert campaign.magic_items["Wand of Fireballs"].value > campaign.rules.starting_money
    tables = campaign.shelf(RandomTable)
    assert "Vampire" in [row.who for row in tables["Deadly Encounters"].rows]
    assert tables["Road Encounters"].rows[0].who == "Filcher x2"
