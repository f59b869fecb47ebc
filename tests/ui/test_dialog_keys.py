"""The keys that are not in the table of actions: the letters of menus, and those of pickers, forms and pages."""

from tests.support.arena import hand
from tests.ui.seat import Seat

MANOEUVRES = {
    "g": "Ann: grapple",
    "t": "Ann: trip",
    "d": "Ann: disarm",
    "s": "Ann: subdue",
    "f": "Ann: flee",
    "e": "Ann: escape",
    "y": "Ann: surrender Orc",
    "o\n": "Ann: check Ann strength against Orc",
}
RULINGS = {
    "check\nagil\n5\n": "check Orc agility 5",
    "fall\n10\n": "fall Orc 10",
    "surp\n": "surprise Orc",
    "hide\n": "hide Orc",
    "change\n1m\n": "side Orc for 1m",
    "alias\nBrute\n": "alias Orc as Brute",
    "flee\n": "flee Orc",
    "surr\n": "surrender Orc",
    "with\n": "withdraw",
    "award\n9\n": "award Orc 9",
    "roll\n2d6\n": "roll 2d6",
}


def made_by(seat, keys):
    """Return the command that some keys make, which is then undone."""
    steps = len(seat.game.recent)
    seat.press(keys)
    assert len(seat.game.recent) == steps + 1, seat.text
    command = seat.last_command.replace('"', "")
    seat.game.do("undo")
    seat.reload()
    return command


def test_each_letter_makes_its_manoeuvre(game):
    hand(game, "Orc", "+Short Sword")
    game.do("condition Prone on Ann")
    seat = Seat(game)
    assert {keys: made_by(seat, "X" + keys) for keys in MANOEUVRES} == MANOEUVRES


def test_each_ruling_falls_on_whoever_has_the_cursor(game):
    seat = Seat(game)
    assert {keys: made_by(seat, "b" + keys) for keys in RULINGS} == RULINGS


def test_each_key_of_a_picker_moves_or_leaves(game):
    """The picker offers the six statistics, strength first."""
    seat = Seat(game)
    moves = {
        "<down>": "agility",
        "<ctrl+n>": "agility",
        "\t": "agility",
        "<pagedown>": "constitution",
        "<pagedown><up>": "perception",
        "<pagedown><ctrl+p>": "perception",
        "<pagedown><shift+tab>": "perception",
        "<pagedown><pageup>": "strength",
    }
    assert {keys: made_by(seat, f"Xo{keys}\n").split()[3] for keys in moves} == moves
    for key in "<escape>", "<ctrl+g>", "<ctrl+c>":
        assert made_by(seat, f"X{key}p") == "Ann: parry"


def test_each_key_of_the_forge_changes_its_field_or_leaves(game):
    seat = Seat(game)
    for on, back in ("\t", "<shift+tab>"), ("<down>", "<up>"):
        seat.press(f"NSnak{on}{back}<ctrl+u>Snik{on}goblin{on * 2}\n\n")
        assert seat.who("Snik").species == "Goblin"
        game.do("undo")
    assert made_by(seat, "Ngoblin<escape>p") == "Ann: parry"


def test_tab_turns_to_the_next_sheet(game):
    seat = Seat(game)
    assert "Ann" in seat.type("hi").splitlines()[2]
    assert "Bob" in seat.type("\t").splitlines()[2]


def test_a_draw_is_made_again_with_space_and_fought_with_f(game):
    game.write("tables/foes.toml", 'name = "Foes"\nrows = [{who = "Goblin x1d2"}]\n')
    seat = Seat(game)
    seat.press("#\n ")
    assert [entry.verb for entry in game.recent] == ["draw", "draw"]
    seat.press("f")
    assert game.campaign.seat("Goblin 1").side == "enemies"


def test_c_in_an_import_preview_goes_through_the_ways_with_a_clash(game, tmp_path):
    file = tmp_path / "species" / "goblin.toml"
    file.parent.mkdir()
    file.write_text('name = "Goblin"\nnatural_damage = 9\n')
    seat = Seat(game)
    seat.press("I")
    seat.paste(str(file))
    assert "On a clash: keep" in seat.type("\n")
    assert "On a clash: replace" in seat.type("c")
    assert "On a clash: rename" in seat.type("c")
    seat.press("\n")
    assert [game.campaign.species[name].natural_damage for name in ("Goblin", "Goblin (2)")] == [4, 9]
