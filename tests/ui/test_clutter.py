"""What the table and the editors show, and what they keep out of the way."""

import re

from phantasie_tui.rules.bookkeeping.lists import attacker
from phantasie_tui.ui.keys.config import Config
from tests.ui.seat import Seat


def players(seat):
    return [match.groups() for line in seat.lines[2:9] if (match := re.match(r"│(.)(\w+)", line))]


def test_flavour_and_note_give_way_to_a_spells_results(starter):
    starter.do(
        "create spell Gale",
        "set spell Gale effect.life_force -1d2",
        "set spell Gale description " + "The wind howls. " * 30,
        "set spell Gale referee_description " + "Hats are lost. " * 30,
        "set individual Mirelle spells Gale",
    )
    seat = Seat(starter)
    seat.type(":mirelle: cast gale on enemies rolls 2\n")
    assert "Mirelle casts Gale" in seat.text and "Referee: Hats are lost." in seat.text
    assert seat.text.count(" −2, ") == 4
    assert "howls" not in seat.text and "L shows it all" in seat.text
    assert "howls" in seat.type("L")


def test_outside_a_fight_the_scene_has_timers_and_the_bar_what_is_useful(peace):
    def timekeeper():
        return "".join(line[:27] for line in peace.lines[10:22])

    assert "Supper" not in timekeeper()
    assert peace.lines[22].startswith("E Experience  o Loot") and "Batter" not in peace.lines[22]
    peace.type("E\n\n:event Supper in 1h\n")
    assert "Supper" in timekeeper() and "Aldric" not in timekeeper()
    assert "Experience" not in peace.lines[22] and "g Go" in peace.lines[22] and "# Draw" in peace.lines[22]


def test_the_best_thief_is_offered_outside_a_fight_and_another_can_be_chosen(seat):
    assert "Thieves: Aldric" in seat.type("t")
    assert "Thieves: Tam" in seat.type("<escape>:damage enemies 999\nt")
    seat.type("some\nodo\nfind\n\n")
    assert seat.last_command.startswith('"Brother Odo": thief find-trap')


def test_bookkeeping_is_folded_away_and_can_be_edited(seat):
    seat.type("2\n<end>")
    assert "+ Bookkeeping  Paid For" in seat.text
    assert "field or a line" in seat.type("e")
    seat.type("<escape>\nj\n")
    assert seat.who("Aldric").paid_for


def test_a_wide_terminal_shows_spell_points_and_all_that_is_on_someone(starter):
    starter.do("set individual Odo levels.magic 2", "odo: cast bless on odo", "condition prone on odo")
    seat = Seat(starter, size=(120, 40))
    assert re.search(r"Odo .* 9/10 sp prone, bless", seat.text)
    seat.resize((80, 24))
    assert " sp " not in seat.text


def test_steady_lists_keep_their_order_and_mark_the_attacker(starter):
    seat = Seat(starter, {"steady_lists": True})
    order = [name for _, name in players(seat)]
    for name in reversed(order):
        seat.type(f":attacker {name}\n")
        assert players(seat) == [("▸" if other == name else " ", other) for other in order]
    seat.type("h" + "j" * 2 + "\n")
    assert attacker(starter.campaign).name == seat.screen.entry.name == order[2]
    seat.type("l:defender goblin3\n")
    assert seat.screen.entry.name == "Goblin 3"
    assert "true or false" in Config({"steady_lists": "yes"}).faults[0]


def test_the_palette_finds_a_rule_and_the_help_page_is_searched(seat):
    assert "Worn armour counts 25%" in seat.type("<ctrl+p>burden\n")
    assert "Undo" not in seat.type("<escape>?/a foot") and "A fall does 1 damage" in seat.text
    assert "A fall does" in seat.type("\n") and not seat.game.recent
    assert "Nothing has those words" in seat.type("/qqq")
    assert "Call whoever is next" in seat.type("<escape>")
    assert "stride = 30" in seat.type("<escape>:rule\n/stride\n")


def test_the_tables_are_reached_from_the_draw_and_named_in_the_bar_while_shown(seat):
    assert "Tables" not in seat.lines[23]
    seat.type("#edit the\n")
    assert "0 Tables" in seat.lines[23]


def test_a_note_in_a_picker_has_the_room_that_its_label_leaves(starter):
    starter.do("damage enemies 999", "enter Withy Bridge")
    seat = Seat(starter)
    seat.type("Hhester\nsell\n")
    rows = [line for line in seat.lines if "purse worth" in line]
    assert len(rows) == 4 and all(", agility " in row for row in rows)


def test_a_search_of_the_scene_that_finds_nothing_says_where_the_story_is_searched(seat):
    seat.press(":damage enemies 999\n")
    assert "Ctrl+P searches" in seat.type("/promise")


def test_a_page_that_comes_back_with_other_words_is_painted_once(game):
    seat = Seat(game)
    game.do("create area Attic", "create area Cellar")
    seat.type(":about Attic\n<escape>:about Cellar")
    seat.press("\n")
    painted = "".join(update.render_segments(seat.app.console) for update in seat.app.sent)
    assert painted.count("not yet visited") == 1
