"""A key acts on the thing that the referee saw, or on nothing."""

import pytest

from tests.ui.seat import Seat


@pytest.mark.parametrize(
    ("typing", "targets"), [("goblin 3", '"Goblin 3"'), ("goblin 4\tgoblin 2", '"Goblin 4", "Goblin 2"')]
)
def test_a_space_in_a_name_marks_nobody(seat, typing, targets):
    seat.press(f":attacker Mirelle\nccinder\n{typing}\n")
    assert seat.last_command.endswith(f" on {targets}")


def test_all_en_is_the_enemies(seat):
    seat.press("mprone\nall en\n\n")
    assert {name for timer in seat.game.campaign.table.timers for name in timer.targets} == {
        f"Goblin {n}" for n in range(1, 5)
    }


def test_hidden_marks_and_too_many_targets_are_said_before_enter(seat):
    seat.press(":attacker Mirelle\nccinder\n goblin 3")
    assert "1 marked: Goblin 1" in seat.text
    assert "has only 1 target, and that is 2" in seat.top
    assert "Nothing fits" in seat.type("x\n")
    seat.press("<ctrl+u>all en")
    assert "and that is 4" in seat.top


def test_y_on_a_players_turn_strikes_the_blow_that_is_shown_or_none(seat):
    seat.press(" s")
    while seat.game.campaign.table.here.up != "Aldric":
        seat.press("s ")
    steps = len(seat.game.steps())
    seat.press("jy")
    assert len(seat.game.steps()) == steps
    assert "Fight: Aldric's Long Sword" in seat.type("k")
    seat.press("y")
    assert (seat.game.recent[-1].verb, seat.body("Aldric").weapon.name) == ("fight", "Long Sword")


@pytest.mark.parametrize(
    "typing",
    ["-save it\n", "csleep\n", "Efor all\n", "Hsnagtooth\n", "\td<escape>-spare<escape>", "3/zzz\nrnew name\n"],
)
def test_the_answer_to_a_question_that_did_not_open_is_ignored(starter, typing):
    starter.do("attacker Aldric")
    seat = Seat(starter)
    steps = len(starter.steps())
    seat.press(typing)
    assert (len(starter.steps()), seat.screen.dialog) == (steps, None)
    seat.pause()
    seat.press("1p")
    assert starter.recent[-1].verb == "parry"


@pytest.mark.parametrize("typing", ["csleep\nfirst goblin\n", "csleep\n <down> \n", "c\nfoe\nself\n"])
def test_a_chain_of_answers_to_a_question_that_did_not_open_is_ignored(starter, typing):
    starter.do("attacker Aldric")
    seat = Seat(starter)
    steps = len(starter.steps())
    seat.press(typing)
    assert (len(starter.steps()), seat.screen.dialog, seat.screen.name) == (steps, None, "table")
    assert "Aldric" in seat.top and "spell" in seat.top
    seat.press("<escape>p")
    assert starter.recent[-1].verb == "parry"


def test_a_pause_within_an_ignored_answer_does_not_end_it(starter):
    starter.do("attacker Aldric")
    seat = Seat(starter)
    steps = len(starter.steps())
    seat.press("csleep\nwol")
    seat.pause()
    seat.press("f\n")
    assert len(starter.steps()) == steps


def test_a_number_after_the_key_that_revives_is_ignored(starter):
    starter.do("damage Tam 999")
    seat = Seat(starter)
    seat.press("h<end>D5\n")
    assert (seat.screen.name, starter.recent[-1].verb) == ("table", "revive")


def test_a_whole_word_in_a_menu_of_letters_is_one_choice(seat):
    seat.press(" Xtrip\n")
    assert (seat.game.recent[-1].verb, seat.screen.name) == ("trip", "table")


@pytest.mark.parametrize(
    "keys", ["jj", "\tj", "2jj", "2jj\njj", "3jjj", "3/or\nj", "6j", "9jj", "0j", " f fLkk", "?<pagedown>"]
)
def test_esc_from_a_filter_leaves_the_screen_as_it_was(seat, keys):
    before = seat.type(keys)
    assert seat.type("/<escape>") == before
    assert seat.type("/go<down><escape>") == before


def test_the_palette_goes_to_a_dead_copy_and_always_to_the_list(starter):
    starter.do('rename individual "Goblin 2" to Wart', "damage enemies 99", "finish", "enter Withy Bridge")
    seat = Seat(starter)
    seat.press("2\n<ctrl+p>wart\n\n")
    assert (seat.screen.record.name, seat.screen.in_sheet) == ("Wart", False)


@pytest.mark.parametrize("form", ["'{}' ", '"{}"', "escaped", "url"])
def test_a_dragged_path_is_read(seat, tmp_path, form):
    def dragged(path):
        return {"escaped": str(path).replace(" ", "\\ ") + " ", "url": path.as_uri()}.get(form) or form.format(path)

    (tmp_path / "my prices.csv").write_text("name,price,weight\nOdd Spoon,3,1\n")
    seat.press("I")
    seat.paste(dragged(tmp_path / "my prices.csv"))
    assert "Import preview" in seat.type("\n")
    seat.press("<escape>9x")
    seat.paste(dragged(tmp_path / "my log.md"))
    seat.press("\n")
    assert (tmp_path / "my log.md").exists()
    assert "Odd Spoon" not in str(seat.game.files())
    seat.press(f":import {dragged(tmp_path / 'my prices.csv')}\n")
    assert "Odd Spoon" in str(seat.game.files())
