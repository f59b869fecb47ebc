import subprocess
import sys

import pytest

from phantasie_tui.exchange.formats import toml_pieces
from phantasie_tui.exchange.formats.registry import FORMATS, PLAIN_TEXT
from phantasie_tui.exchange.meter import Meter
from phantasie_tui.rules.records import Area
from phantasie_tui.rules.refusal import Refusal
from phantasie_tui.storage import reading


@pytest.mark.parametrize("format", [*FORMATS, PLAIN_TEXT], ids=lambda format: format.module)
def test_every_format_has_its_reader(format):
    assert callable(format.reader.read)
    assert format.certain or callable(format.reader.likely_kinds)


@pytest.mark.parametrize(
    ("name", "text", "loaded"),
    [
        ("Store Files/Gear", "Rope,1\n", ["price_list.reader"]),
        ("elf.toml", 'name = "Elf"\nsees_in_dark = true\n', ["own_toml"]),
        ("Journal Entries/Day", "Rain.", []),
    ],
)
def test_only_the_reader_that_is_needed_is_loaded(empty, tmp_path, name, text, loaded):
    file = tmp_path / "in" / name
    file.parent.mkdir(parents=True)
    file.write_text(text)
    script = "import sys; from phantasie_tui.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    words = [sys.executable, "-c", script, "import", empty.root, file, "--dry-run"]
    modules = subprocess.run(words, capture_output=True, text=True, check=True).stdout.split()
    assert [each.module for each in FORMATS if f"phantasie_tui.exchange.formats.{each.module}" in modules] == loaded


ITEMS = '[[items]]\nname = "Box"\ntype = "4a"\n[[items.contents]]\nname = "Pin"\n' * 3
EXITS = '[[exits]]\ndirection = "up"\nto = "Loft"\n'


@pytest.mark.parametrize(
    "text",
    [
        ITEMS + EXITS,
        ITEMS + EXITS + ITEMS,
        EXITS + ITEMS + '[[exits.traps]]\nname = "Pit"\n',
        f"notes = '''\n{ITEMS}'''\n{ITEMS}",
        'items = [{name = "Pin"}]\n' + ITEMS,
        ITEMS + "[[items]]\n" + ITEMS,
        ITEMS + "[[items]]\n",
        ITEMS + 'count = "many"\n' + ITEMS,
        ITEMS + "count = \n" + ITEMS,
        ITEMS + "[[oddments]]\n[[oddments]]\n",
    ],
)
@pytest.mark.parametrize("piece", [1, 30, 100])
def test_toml_read_in_pieces_gives_what_storage_gives(monkeypatch, text, piece):
    def outcome(read):
        try:
            return read()
        except Refusal as refusal:
            return str(refusal)

    monkeypatch.setattr(toml_pieces, "PIECE", piece)
    text = f'name = "Yard"\n{text}'
    assert outcome(lambda: toml_pieces.parse(text, Meter())) == outcome(lambda: reading.parse(text.encode()))
    assert outcome(lambda: toml_pieces.load(text, Area, Meter())) == outcome(
        lambda: reading.load(text.encode(), Area)[0]
    )


def test_a_clash_is_sorted_by_what_happened_and_not_by_its_words(empty, tmp_path):
    for folder, texts in ("old", {"A": "Rain."}), ("new", {"A": "Rain.", "B": "Sun."}):
        (tmp_path / folder).mkdir()
        for name, text in texts.items():
            (tmp_path / folder / name).write_text(text)
    empty.do(f'import "{tmp_path / "old"}"', "create journal B")
    assert empty.data(f'import "{tmp_path / "new"}"')["clashes"] == [
        "journal B exists already and differs: yours is kept",
        "journal A exists already, and is the same",
    ]
