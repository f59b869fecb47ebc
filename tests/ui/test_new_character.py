"""From n to a seated character."""

import re

from tests.ui.seat import keys_of

MOST_KEYS = 25


def make(seat, name, keys):
    """Press n, the name and the keys, and return him."""
    assert len(keys_of(f"n{keys}")) <= MOST_KEYS
    steps = len(seat.game.recent)
    seat.press(f"n{name}{keys}")
    assert (len(seat.game.recent), seat.screen.is_asking, seat.screen.record.name) == (steps + 1, False, name)
    assert seat.game.campaign.seat(name).side == "players"
    return seat.who(name)


def test_a_fighter_and_a_caster_each_take_at_most_25_keys(seat):
    seat.press("2")
    bryn = make(seat, "Bryn", "\ndw\n\nrrkwar\n")
    assert (bryn.species, bryn.levels.one_handed, seat.body("Bryn").weapon.name) == ("Dwarf", 3, "Long Sword")
    isa = make(seat, "Isa", "\nel\n\nrkm\nsl\nfr\nhe\nli\n")
    assert (isa.species, isa.spells) == ("Elf", ("Sleep", "Frost Lance", "Heal", "Light"))
    assert seat.body("Isa").weapon.name == "Quarterstaff"
    assert make(seat, "Ott", "\n\n\nt90 80 70 60 50 41\n\n").ratio.constitution == 41


def test_he_gets_what_was_in_sight_and_escape_leaves_nothing(seat):
    before = seat.game.files()
    assert "playable" in seat.type("2nIsa\n")
    shown = [line.split("%")[0].split()[-1] for line in seat.type("\n\nr").splitlines() if "%   real" in line]
    assert "Quarterstaff" in seat.type("kmage")
    text = seat.type("\nsleep")
    assert "level 1, cost 1" in text and "A pinch of sand" in text
    assert "Nothing fits" in seat.type("\nadder")
    seat.press("<escape>")
    assert (seat.game.files(), seat.game.recent) == (before, [])
    seat.press("nIsa\n\n\nrkmage\nsleep\nlight\nsleep\nno more\n")
    assert [str(ratio) for ratio in seat.game.data("sheet Isa")["ratio"].values()] == shown
    assert seat.who("Isa").spells == ("Light",)


def test_the_sheet_is_written_by_a_key_and_overwritten_only_by_another(seat, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "Aldric's sheet is in" in seat.type("2ix\n")
    (tmp_path / "aldric.html").write_text("mine")
    assert "is there already. ! does it anyway." in seat.type("ix\n")
    seat.press("!")
    assert "<h1>Aldric</h1>" in (tmp_path / "aldric.html").read_text()


def test_the_species_show_their_worth_and_those_near_a_human_come_first(seat):
    text = seat.type("2nIsa\n")
    listed = re.findall(r"(\w+)  playable(, but strong)?", text)
    assert [name for name, _ in listed[:5]] == ["Human", "Dwarf", "Elf", "Gnome", "Halfling"]
    assert [name for name, strong in listed if strong] == ["Centaur", "Dryad", "Fenfolk"]
    assert "where a human of the calling is 1: Mage 1.0" in seat.type("gnome")
