import subprocess
import sys

import pytest

from phantasie_tui.exchange.readers.registry import FORMATS, PAGE


@pytest.mark.parametrize("format", [*FORMATS, PAGE], ids=lambda format: format.module)
def test_every_format_has_its_reader(format):
    assert callable(format.reader.read)
    assert format.certain or format.json or callable(format.reader.likely_kinds)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text", "loaded"),
    [
        ("Store Files/Gear", "Rope,1\n", ["price_list.reader"]),
        ("elf.toml", 'name = "Elf"\nsees_in_dark = true\n', ["own_toml"]),
        ("Journal Entries/Day", "Rain.", ["page"]),
    ],
)
def test_only_the_reader_and_the_command_that_are_needed_are_loaded(empty, tmp_path, name, text, loaded):
    file = tmp_path / "in" / name
    file.parent.mkdir(parents=True)
    file.write_text(text)
    script = "import sys; from phantasie_tui.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    words = [sys.executable, "-c", script, "import", empty.root, file, "--dry-run"]
    modules = subprocess.run(words, capture_output=True, text=True, check=True).stdout.split()
    assert [each.module for each in FORMATS if f"phantasie_tui.exchange.readers.{each.module}" in modules] == loaded
    assert "phantasie_tui.commands.catalogue" not in modules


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


@pytest.mark.parametrize(
    ("path", "named"),
    [
        ("species/game/prices.csv", "species/game/prices.csv"),
        ("species/prices.csv", "species/prices.csv"),
        ("species/game/prices.csv", "species"),
        ("journal/game/prices.csv", "journal"),
        ("species/game/prices.txt", "species/game/prices.txt"),
        ("species/game/shop/prices.txt", "species/game/shop"),
    ],
)
def test_prices_are_prices_whatever_folder_their_path_passes_through(empty, tmp_path, path, named):
    file = tmp_path / "in" / path
    file.parent.mkdir(parents=True)
    file.write_text("Item,Price,Weight\nRope,1,5\nLantern,12,2\n")
    records = empty.data(f'import "{tmp_path / "in" / named}"')["records"]
    assert [kind for kind, _ in records] == ["store"]
