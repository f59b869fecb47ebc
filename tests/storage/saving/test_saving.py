"""What is saved loads equal, and a step touches only what it changed."""

import tempfile
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from phantasie_tui.rules.model.records import Area, Category, Entry, Exit, Individual, Item, MagicItem, Species, Spell
from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.rules.model.shelf import fold
from phantasie_tui.storage import content
from phantasie_tui.storage.files import layout
from phantasie_tui.storage.log_entry import LogEntry
from phantasie_tui.storage.store import Store
from tests.support.game import Game

texts = st.text() | st.text("\r\n\t\"'\\#[]= \0\x1a\x1b\x7f\u2028\ufeffa")
names = texts.filter(str.strip)
decimals = st.decimals(0, 10**12, places=4)
items = st.recursive(
    st.builds(Item, names, count=st.integers(1, 10**9), value=decimals, charges=st.none() | st.integers(0, 9)),
    lambda inner: st.builds(Item, names, description=texts, contents=st.tuples(inner)),
    max_leaves=3,
).filter(lambda item: repr(item).count("Item(") < 8)
inventories = st.lists(items, max_size=3).map(tuple)
records = st.one_of(
    st.builds(Entry, names, text=texts),
    st.builds(Species, names, description=texts, weight=st.none() | decimals, traits=st.tuples(names)),
    st.builds(Spell, names, referee_description=texts, life=st.sampled_from([0, -3, "2d6"])),
    st.builds(MagicItem, names, value=decimals),
    st.builds(Category, names, items=inventories),
    st.builds(Area, names, items=inventories, exits=st.tuples(st.builds(Exit, names, names))),
    st.builds(Individual, names, copy_of=texts, notes=texts, money=decimals, inventory=inventories),
)


def save(game, *records):
    game.claim()
    game.store.save(game.campaign.put(*records), LogEntry(0, "save"), {})


@pytest.mark.slow
@settings(max_examples=60, suppress_health_check=[HealthCheck.too_slow])
@given(st.lists(records, min_size=1, max_size=5, unique_by=lambda record: (type(record), fold(record.name))))
def test_saving_and_loading_gives_an_equal_campaign(records):
    with tempfile.TemporaryDirectory() as folder, Game.new(Path(folder), "empty") as game:
        wanted = game.campaign.put(*records)
        save(game, *records)
        loaded = Store(game.root)
        assert (loaded.campaign, loaded.folder.problems) == (wanted, [])
        loaded.close()


def stamps(game):
    return {path: (stamp, (game.root / path).stat().st_ino) for path, stamp in layout.scan(game.root).items()}


def test_only_the_changed_files_are_touched(starter):
    before = stamps(starter)
    starter.do("aldric: give 5 money to tam")
    assert {path for path, _ in stamps(starter).items() ^ before.items()} == {
        "individuals/aldric.toml",
        "individuals/tam.toml",
    }


def test_looking_touches_nothing(starter):
    before = stamps(starter)
    starter.do("table", "sheet tam", "list spell", "log")
    assert stamps(starter) == before
    assert not (starter.root / ".phantasie/lock").exists()


def test_defaults_are_left_out_and_decimals_are_plain(empty):
    save(empty, MagicItem("Ring", value=Decimal("1E+3"), weight=Decimal("0.0100")))
    assert empty.files()["magic-items/ring.toml"] == b'name = "Ring"\nvalue = 1000\nweight = 0.01\n'


def test_any_name_gets_a_file_of_its_own_inside_the_folder(empty):
    awkward = ["Succubus/Incubus", "../x", "/etc/x", "龍", "竜", "Rene", "René", "Renè", ".", "..", "a\\b", "x" * 500]
    for name in awkward:
        save(empty, Species(name))
    assert sorted(species.name for species in Game(empty.root).campaign.species) == sorted(awkward)
    assert len(list((empty.root / "species").iterdir())) == len(awkward)
    assert [path.name for path in empty.root.parent.iterdir()] == ["empty"]


def test_a_record_is_known_by_its_name_and_stays_in_its_file(empty):
    empty.write("species/Whatever I Like.TOML", 'name = "Orc"\n')
    empty.do("set species orc height 80")
    assert (empty.root / "species/Whatever I Like.TOML").read_text().startswith('name = "Orc"\nheight = 80\n')
    assert len(list((empty.root / "species").iterdir())) == 1


def test_a_file_keeps_its_permissions(starter):
    file = starter.root / "individuals/tam.toml"
    file.chmod(0o600)
    starter.do("pay tam 1")
    assert file.stat().st_mode & 0o777 == 0o600


def nested(depth):
    return Item("Bag", contents=(nested(depth - 1),) if depth else ())


@pytest.mark.parametrize(
    ("record", "words"),
    [
        (Entry(" "), "name: it is blank"),
        (Entry("Bytes", text="\udcff"), "no characters"),
        (Individual("Ann", inventory=(Item("Pin"), Item("Pea", count=0))), "inventory.2.count: expected"),
        (Individual("Ann", inventory=(nested(9),)), "limit of 8"),
    ],
)
def test_what_could_not_be_read_back_is_not_written(empty, record, words):
    with pytest.raises(Refusal, match=words):
        save(empty, record)
    assert list(empty.files()) == ["campaign.toml"]


def test_the_same_seed_and_commands_give_the_same_files(tmp_path):
    found = []
    for twin in "a", "b":
        content.create(root := tmp_path / twin / "game", "starter", 11)
        with Game(root) as game:
            game.do("add orc x2 to enemies", "roll 3d6", "next", "fight anyway", "next", "fight anyway")
            found.append(game.files())
    assert found[0] == found[1]


def test_going_back_and_forth_shelves_what_a_fresh_reading_would_and_leaves_other_records_alone(starter):
    def shelved(folder):
        return folder.campaign, folder.paths

    starter.do("damage Tam 3", "rename species Goblin to Gob", "rename species Orc to Goblin", "add Gob x2 to enemies")
    for text in "undo", "undo 2", "redo 3", "undo 3":
        starter.do(text)
        assert shelved(starter.store.folder) == shelved(Store(starter.root, use_cache=False).folder)
    before = starter.campaign.individuals
    starter.do("undo")
    assert starter.campaign.individuals.touched_since(before) == ["tam"]
