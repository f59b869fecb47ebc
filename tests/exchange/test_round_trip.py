from decimal import Decimal

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec import inspect

from phantasie_tui.exchange.exporting.legacy_writer import Writer, file_name
from phantasie_tui.exchange.kinds import FOLDERS
from phantasie_tui.exchange.parsing.decoding import Binary
from phantasie_tui.rules.model.records import Area, AreaState, Category, Entry, Individual, Item, Spell
from phantasie_tui.storage.files import writing
from tests.exchange.reader import read

MAGIC = {"wand": "Wand"}
PIECES = [
    *'\n\r\t ,;|"\\:#/.!—½é龍\0\ufeff',
    *(
        "Wand",
        "Money: 5",
        "Name:",
        "Inventory:",
        "Item,Cost",
        "Total",
        "1,000",
        "12",
        "2 gp",
        "√©",
        ".txt",
        "- ",
        "sep=;",
    ),
    *('Also: {"name": "x"}', ',{"count": 2}', "Spells:", "Strength: 9", "Exits:", "1/0", "Level: 2"),
]
TEXT = st.text(max_size=12) | st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
TIMES = ("burns", "recharge", "casting_time", "duration", "every", "time", "wander_every", "weather_every", "regrows")


def values(info, key="", depth=0):
    """Anything that a file of a campaign could hold in this place."""
    match info:
        case inspect.StructType():
            parts = {
                f.name: values(f.type, f.name, depth + 1)
                for f in info.fields
                if depth < 3 or not isinstance(f.type, inspect.VarTupleType)
            }
            required = {f.name: parts.pop(f.name) for f in info.fields if f.required}
            return st.fixed_dictionaries(required, optional=parts).map(lambda fields: info.cls(**fields))
        case inspect.DictType():
            return st.dictionaries(st.sampled_from(["mind", "holy fire", "龍"]), st.integers(-1000, 100), max_size=2)
        case inspect.VarTupleType():
            return st.lists(values(info.item_type, key, depth), max_size=2).map(tuple)
        case inspect.UnionType() if {type(part) for part in info.types} == {inspect.StrType, inspect.IntType}:
            return st.sampled_from([0, -3, "2d6", "-4D10 + 1", "7"])
        case inspect.UnionType():
            return st.one_of(values(part, key, depth) for part in info.types)
        case inspect.StrType() if key in TIMES:
            return st.sampled_from(["", "30s", "1H 30m"])
        case inspect.StrType() if key in ("at", "back_at"):
            return st.sampled_from(["", "c7", "AB12"])
        case inspect.StrType() if key == "due":
            return st.sampled_from(["", "3d", "dawn", "day 3 23:59"])
        case inspect.StrType() if key == "grid":
            return st.text("#. ~=+'%/\\*\n", max_size=20)
        case inspect.StrType():
            return TEXT.filter(str.strip) if info.min_length else TEXT
        case inspect.IntType():
            return st.integers(info.ge, info.le)
        case inspect.DecimalType():
            return st.integers(0, 10**16).map(lambda n: Decimal(n).scaleb(-4))
        case inspect.LiteralType():
            return st.sampled_from(info.values)
    return st.booleans() if isinstance(info, inspect.BoolType) else st.none()


@pytest.mark.slow
@pytest.mark.parametrize("kind", FOLDERS, ids=FOLDERS.values())
def test_export_then_import_gives_an_equal_record(kind):
    @settings(max_examples=60, suppress_health_check=list(HealthCheck))
    @given(values(inspect.type_info(kind)), st.booleans())
    def holds(record, classic):
        called = file_name(record.name, "", set())
        found = read(Writer(MAGIC, classic).file(record, called), kind, called, MAGIC)
        assert (found.records, found.problems) == ([record], [])
        assert "/" not in called and not called.startswith(".")

    holds()


@pytest.mark.slow
@settings(max_examples=600, suppress_health_check=[HealthCheck.too_slow])
@given(
    st.binary(max_size=200) | st.lists(st.sampled_from(PIECES), max_size=30).map(lambda p: "".join(p).encode()),
    st.sampled_from([None, *FOLDERS]),
)
def test_any_bytes_give_records_that_can_be_stored_or_a_report(data, kind):
    try:
        found = read(data, kind)
    except Binary:
        return
    assert found.records or found.problems or found.notes
    assert all(writing.dump(record) for record in found.records)


def test_ordinary_records_are_written_plainly():
    axe = Item("Battle Axe", value=Decimal(100), weight=Decimal(5), points=65, type="2")
    goods = axe, Item("Lantern", value=Decimal(12), weight=Decimal(2)), Item("Bed", value=Decimal(15))
    assert Writer({}).file(Category("Arms", goods), "Arms") == b"Battle Axe,100,5,65,2\nLantern,12,2\nBed,15\n"
    assert Writer({}, classic=True).file(Entry("Ford", "Met at the café\n"), "Ford") == b"Met at the caf\x8e\r"
    spell = Spell("Zap", level=2, description="Bang.\nLevel: high")
    assert Writer({}).file(spell, "Zap") == b"Name: Zap\nLevel: 2\nDescription:\nBang.\n\\Level: high\n"
    who = Individual("Tam", inventory=(msgspec.structs.replace(axe, equipped=True),))
    assert Writer({}).file(who, "Tam").endswith(b'Inventory:\n1,Battle Axe,100,5,65,2,,{"equipped": true}\n')


def test_an_edit_to_an_exported_file_outranks_its_escape():
    data = Writer({}, classic=True).file(Entry("Ford", "The sign said 龍"), "Ford")
    assert data.startswith(b"The sign said ?\rAlso: ")
    found = read(data.replace(b"said ?", b"said dragon"), Entry, "Ford")
    assert found.records == [Entry("Ford", "The sign said dragon")]
    assert "changed since the export" in found.notes[0]


def test_a_label_typed_in_below_the_escape_is_read():
    data = Writer({}).file(Area("Pit", notes="Deep.", before_play=AreaState()), "Pit") + b"Dark: yes\n"
    assert read(data, Area).records == [Area("Pit", notes="Deep.", before_play=AreaState(), dark=True)]
