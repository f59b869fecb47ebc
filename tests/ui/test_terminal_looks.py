"""The console's side of NO_COLOR and Ctrl+Z."""

import pytest

from tests.support.terminal import PHANTASIE, Terminal


@pytest.mark.slow
def test_no_color_leaves_every_cell_in_the_terminals_own_colours(starter):
    with Terminal([*PHANTASIE, starter.root], env={"NO_COLOR": "1"}) as terminal:
        terminal.wait_for("Batter Up!")
        for keys, shown in (
            ("d5", "Goblin 1: 5"),
            ("\x07N\torc", "Worth"),
            ("\x07?", "Help in a fight"),
            ("2", "Individuals"),
        ):
            terminal.send(keys)
            terminal.wait_for(shown)
            cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
            assert {colour for cell in cells for colour in (cell.fg, cell.bg)} == {"default"}


@pytest.mark.parametrize(("keys", "times"), [("", 1), ("?", 1), ("d", 0), ("a", 0), ("9\n", 0)])
def test_ctrl_z_suspends_only_outside_a_text_field(seat, keys, times):
    suspensions = []
    seat.app.action_suspend_process = lambda: suspensions.append(keys)
    seat.type(keys + "<ctrl+z>")
    assert len(suspensions) == times
