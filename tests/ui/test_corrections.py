"""Correcting a step from the log, by keys."""

from tests.ui.seat import Seat


def test_a_preview_changes_nothing_until_enter_and_the_log_marks_the_step(game):
    game.do("damage Ann 5", "damage Ann 2")
    seat = Seat(game)
    assert "Correction: step 1 is taken out" in seat.type("Lkv")
    seat.press("<escape>")
    assert seat.who("Ann").wounds == 7
    assert "(taken out) Ann" in seat.type("v\n")
    assert seat.who("Ann").wounds == 2


def test_one_blow_of_an_auto_gets_other_dice(game):
    game.do("skip 1m", "Bob: skip 2.5s", "auto rolls 2 8 20 20 2 7 20 20")
    seat = Seat(game)
    assert "Gnoll: fight Ann" in seat.type("Lr")
    assert "2 7 20 20" in seat.type("gnoll\n")
    seat.press("20\n\n")
    assert (seat.who("Ann").wounds, seat.last_command) == (8, "amend 1 move 2 rolls 20")


def test_another_command_starts_from_the_old_one(game):
    game.do("damage Ann 5", "damage Bob 1")
    seat = Seat(game)
    assert 'Instead: damage "Ann" 5' in seat.type("Lka")
    seat.press("<backspace>9\n\n")
    assert (seat.who("Ann").wounds, seat.who("Bob").wounds) == (9, 1)


def test_a_step_is_not_marked_as_amended_once_its_correction_is_taken_out(game):
    game.do("damage Ann 5", "amend 1 to damage Ann 9")
    seat = Seat(game)
    assert "(amended) Ann −5" in seat.type("L")
    seat.press("v\n")
    assert (seat.who("Ann").wounds, "(amended)" in seat.text) == (5, False)
