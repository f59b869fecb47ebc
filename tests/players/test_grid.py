import msgspec
import pytest
from rich.cells import cell_len

from phantasie_tui.drawing.glyphs import to_ascii
from phantasie_tui.players.flow.pages import GRID, TABLE
from phantasie_tui.players.net import wire
from phantasie_tui.players.terminal.ansi import Display, Painter
from phantasie_tui.players.terminal.layout import screen
from phantasie_tui.visibility.view_types import Grid, View
from tests.players.picture import as_lines, state_of
from tests.support.grids import draw


@pytest.fixture
def hall(game):
    rows = ["#" * 16, "#......#.......#", "#.B..=.#...G...#", "#..A...'.......#", "#..~~..%....O..#", "#" * 16]
    draw(game, *rows, description="A low hall.", traps=[{"name": "Pit", "at": "f2", "state": "found"}])
    game.do("Bob: face w", "Ann: walk to g4", "Orc: walk to k4", "next")
    return game


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
def test_snapshot_of_the_grid(hall, snapshot, size):
    screen = "\n".join(as_lines(state_of(hall, "Ann"), size))
    assert "o  Orc" in screen
    assert "?" not in to_ascii(screen)
    assert screen == snapshot


@pytest.mark.parametrize("lay", ["face e", "grid open 200x200 anyway", "place Ann at b2"])
def test_the_grid_fills_a_terminal_of_any_size_exactly(hall, lay):
    hall.do(lay, "add Goblin x12 to enemies")
    for page in TABLE, GRID:
        state = state_of(hall, "Ann", page=page, pan=7, scroll=-3)
        for size in (1, 1), (2, 3), (9, 50), (20, 6), (55, 15), (56, 16), (80, 24), (116, 16), (250, 100), (200, 2):
            assert [cell_len(line) for line in as_lines(state, size)] == [size[0]] * size[1], (page, size)
            assert Painter(Display()).changes(screen(state, *size)[0], None)


def test_the_grid_page_scrolls_to_the_far_corner_and_no_further(game):
    draw(game, "A" + "." * 59, *["." * 60] * 38, "." * 59 + "O")
    state = state_of(game, page=GRID)
    assert "A→" in "\n".join(as_lines(state))
    state.pan = state.scroll = 999
    screen = "\n".join(as_lines(state))
    assert "←o" in screen
    assert "←↑ more" in screen


def test_a_grid_of_which_nothing_is_known_is_drawn_dark(game):
    state = state_of(game)
    state.view = View(grid=Grid())
    assert "Enemies" in "\n".join(as_lines(state))


def test_viewers_and_consoles_that_know_no_grid_still_understand_each_other(hall):
    class OldFigure(msgspec.Struct):
        name: str

    class OldView(msgspec.Struct, tag="View"):
        players: list[OldFigure]

    old = msgspec.json.decode(wire.encode(state_of(hall).view), type=OldView)
    assert [each.name for each in old.players] == ["Ann", "Bob"]
    assert wire.FROM_CONSOLE.decode(b'{"type":"View","players":[{"name":"Ann","wounds":"unhurt"}]}').grid is None
