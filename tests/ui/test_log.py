"""The log screen: looking changes nothing, and one key goes back."""

from tests.ui.seat import Seat


def test_enter_shows_a_found_step_among_its_neighbours_and_takes_nothing_back(starter):
    starter.do("say Before", "say Needle", "say After", *(f"say {n}" for n in range(40)))
    seat = Seat(starter)
    assert "Before" not in seat.type("L/needle\n")
    shown = seat.type("\n\n\n")
    assert ("Before" in shown, "After" in shown, "step 2 of 43" in shown, starter.head) == (True, True, True, 43)
    seat.type("g")
    assert starter.head == 2


def test_a_branch_stands_where_it_forks_and_can_be_read_and_gone_to(starter):
    starter.do("say Root", "say Early", "say Late", "undo 2", "say Other")
    seat = Seat(starter)
    shown = seat.type("L")
    assert shown.index("Root") < shown.index("Branch 1, set aside: 2 steps") < shown.index("Other")
    assert "There is no step to correct" in seat.type("kv")
    assert "Early" in seat.type("\n")
    assert starter.head == 2
    seat.type("g")
    assert [step.label for step in starter.steps()] == ["say Root", "say Early", "say Late"]


def test_branches_are_in_reach_when_every_step_is_undone(starter):
    starter.do("say One", "undo", "say Two", "undo")
    Seat(starter).type("Lg")
    assert [step.label for step in starter.steps()] == ["say One"]


def test_every_step_of_a_long_log_is_reached_by_paging_searching_and_home(starter, monkeypatch):
    monkeypatch.setattr("phantasie_tui.ui.screens.log._READ_AT_FIRST", 30)
    monkeypatch.setattr("phantasie_tui.ui.screens.log._READ_ABOVE", 22)
    starter.do("say Aside", "undo", "say Needle", *(f"say {n}" for n in range(79)))
    seat = Seat(starter)
    assert "step 10 of 80" in seat.type("L" + "k" * 70)
    assert "step 1 of 80" in seat.type("1L/needle\n")
    assert "Branch 1, set aside" in seat.type("1L<home>j")
