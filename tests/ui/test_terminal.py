"""The real process in a real pseudo-terminal."""

import re
import signal
import sys
import time

import pytest

from phantasie_tui.rules.model.records import Entry
from tests.support.game import Game
from tests.support.terminal import PHANTASIE, Terminal

pytestmark = pytest.mark.slow


@pytest.fixture
def root(starter):
    return starter.root


def console(root=None, **options):
    terminal = Terminal([*PHANTASIE, *filter(None, [root])], **options)
    terminal.wait_for("Batter Up!")
    return terminal


def reopened(root):
    with Game(root) as game:
        return game.campaign


def lists_on(terminal):
    return terminal.text.split("\n")[1:10]


def test_a_newcomer_fights_takes_a_blow_back_loses_the_line_and_is_where_he_was(home):
    with console() as terminal:
        while "is next: press Space" in terminal.text:
            terminal.send(" f:roll 0\r")
            terminal.wait_for("Rolled 0")
            terminal.send("z")
            terminal.wait_for("Took back roll")
            terminal.send("\x07")
            terminal.wait_until(lambda: "Took back" not in terminal.text and "Rolled 0" not in terminal.text)
        terminal.wait_for("The fight is over")
        terminal.send("z")
        terminal.wait_for("Took back fight")
        terminal.send("\x07")
        terminal.wait_for("Hits ")
        before = lists_on(terminal)
        terminal.hang_up()
        assert terminal.process.wait(30) == 128 + signal.SIGHUP
    with console() as terminal:
        terminal.wait_until(lambda: lists_on(terminal) == before)
        terminal.send("fq")
        assert terminal.wait_for_exit() == 0
    assert not reopened(home / "data/phantasie/starter").table.here.fighting


def test_a_whole_fight_on_a_grid_needs_nobody_moved_by_hand(root):
    with console(root) as terminal:
        terminal.send("Br")
        terminal.wait_for("A Aldric")
        for turn in range(1, 300):
            if "The fight is won" in terminal.text or "No player stands" in terminal.text:
                break
            terminal.send(f" y:roll {turn}\r" if turn % 2 else f" f:roll {turn}\r")
            terminal.wait_for(f"Rolled {turn}")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    with Game(root) as game:
        assert not game.campaign.table.here.fighting
        assert any("Walked" in step.kinds for step in game.steps())
        assert {step.verb for step in game.steps()} == {"grid", "next", "fight", "play", "roll"}


@pytest.mark.parametrize("ending", ["closed", "SIGHUP", "SIGTERM"])
def test_a_hang_up_saves_the_last_words_and_frees_the_campaign(root, ending):
    with console(root) as terminal:
        terminal.send("9nLast\rthe last words")
        terminal.wait_for("the last words")
        terminal.hang_up() if ending == "closed" else terminal.process.send_signal(getattr(signal, ending))
        assert terminal.process.wait(30) > 128
    with Game(root) as game:
        assert game.campaign.shelf(Entry)["Last"].text == "the last words"
        assert "parries" in game.do("parry")


def test_it_ends_even_when_nobody_reads_its_output(root):
    with console(root) as terminal:
        for _ in range(60):
            terminal.send("2")
            time.sleep(0.02)
            terminal.send("1")
            time.sleep(0.02)
        terminal.process.send_signal(signal.SIGTERM)
        assert terminal.process.wait(30) == 128 + signal.SIGTERM


def test_a_file_edited_by_hand_is_picked_up_and_a_broken_one_is_named(root):
    file = root / "individuals/tam.toml"
    with console(root) as terminal:
        file.write_text("wounds = 30\n" + file.read_text())
        terminal.wait_for(" 4/34")
        file.write_text("name = Tam")
        terminal.wait_for("individuals/tam.toml: line 1")


def test_an_entry_is_handed_to_the_users_editor(root):
    editor = f'{sys.executable} -c \'import sys; open(sys.argv[1], "a").write("from outside")\''
    with console(root, env={"EDITOR": editor, "VISUAL": ""}) as terminal:
        terminal.send("9nOut\rinside, \x0f")
        terminal.wait_for("inside, from outside")
        terminal.send("\x07q")
        assert terminal.wait_for_exit() == 0
    assert reopened(root).shelf(Entry)["Out"].text == "inside, from outside"


def test_it_survives_a_tiny_terminal_and_uses_a_large_one(root):
    with console(root) as terminal:
        terminal.resize(20, 5)
        terminal.send(" f?jq2")
        terminal.resize(120, 40)
        terminal.send("1")
        terminal.wait_for("20 base")


RESIZED_AGAIN_WHILE_MEASURING = """
import signal, sys, termios
from phantasie_tui.cli import main
from phantasie_tui.ui.terminal.keyboard import Keyboard

measure = Keyboard._get_terminal_size

def interrupted(driver):
    size = measure(driver)
    if size == (20, 5):
        termios.tcsetwinsize(0, (40, 120))
        signal.raise_signal(signal.SIGWINCH)
    return size

Keyboard._get_terminal_size = interrupted
sys.exit(main())
"""


def test_of_two_resizes_at_once_the_later_one_holds(root):
    with Terminal([sys.executable, "-c", RESIZED_AGAIN_WHILE_MEASURING, root]) as terminal:
        terminal.wait_for("Batter Up!")
        terminal.resize(20, 5)
        terminal.screen.resize(40, 120)
        terminal.wait_for("20 base")  # the sheet, which only a large terminal shows


def test_with_no_color_the_cursor_still_shows(root, home):
    (home / "config/phantasie").mkdir(parents=True)
    (home / "config/phantasie/config.toml").write_text('theme = "light"\n[keys]\nparry = "B"\n')
    with console(root, env={"NO_COLOR": "1"}) as terminal:
        terminal.wait_for("B Parry")
        assert terminal.screen.buffer[2][43].reverse
        colours = {colour for row in terminal.screen.buffer.values() for c in row.values() for colour in (c.fg, c.bg)}
        assert all(colour == "default" or colour[:2] == colour[2:4] == colour[4:] for colour in colours)


def brightness(colour):
    """Relative luminance, as the web's contrast ratio defines it."""
    parts = (int(colour[n : n + 2], 16) / 255 for n in (0, 2, 4))
    linear = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_in_256_colours_every_letter_stands_out_from_its_ground(root, home, theme):
    (home / "config/phantasie").mkdir(parents=True)
    (home / "config/phantasie/config.toml").write_text(f'theme = "{theme}"\n')
    with console(root, env={"COLORTERM": ""}) as terminal:
        terminal.send(":event Bell in 1m\r f:nonsense\r")
        terminal.wait_for("There is no command")
        assert b"38;5;" in terminal.received
        for cell in (cell for row in terminal.screen.buffer.values() for cell in row.values() if cell.data.isalnum()):
            dark, light = sorted(map(brightness, (cell.fg, cell.bg)))
            assert (light + 0.05) / (dark + 0.05) >= 3, cell


def test_a_bug_gives_one_line_and_a_report(root):
    script = "import sys; from phantasie_tui import cli; from phantasie_tui.ui.screens.table.screen import TableScreen;"
    script += "TableScreen.action_swap = lambda self: 1 / 0; sys.exit(cli.main())"
    with Terminal([sys.executable, "-c", script, root], size=(240, 24)) as terminal:
        terminal.wait_for("Batter Up!")
        terminal.send("d3\rx")
        assert terminal.wait_for_exit() == 1
        assert b"Traceback" not in terminal.received
        report = re.search(rb"The report is in (\S+)", terminal.received)[1]
    with open(report) as file:
        assert "ZeroDivisionError" in file.read()
    assert reopened(root).individuals["Goblin 1"].wounds == 3
