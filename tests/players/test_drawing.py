import pytest
from rich.cells import cell_len

from phantasie_tui.players.flow.pages import AREA, LOG, SHEET, TABLE
from tests.players.picture import as_lines, state_of, view_svg


@pytest.fixture
def fight(starter):
    starter.do(
        "alias goblin4 as a hooded figure",
        "Aldric: fight goblin1 rolls 20",
        "damage goblin2 9",
        "damage Tam 20",
        "Odo: parry",
        "say The brazier tips over, and the straw begins to smoke.",
        "whisper Mirelle You smell powder behind the east door.",
        "next",
    )
    return starter


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@pytest.mark.parametrize(("character", "page"), [("", "Table"), ("Mirelle", "Table"), ("Mirelle", "Sheet")])
def test_snapshot_of_the_view(fight, snapshot, size, character, page):
    screen = "\n".join(as_lines(state_of(fight, character, page=page), size))
    assert ("You are up" if character else "Mirelle is up") in screen
    assert ("smell powder" in screen) == ((character, page) == ("Mirelle", "Table"))
    assert screen == snapshot


def test_the_picture_shows_the_view(fight):
    assert "Guardroom" in view_svg(state_of(fight, "Mirelle"), "Mirelle")


def test_every_page_fills_a_terminal_of_any_size_exactly_whatever_the_text(fight):
    fight.do(
        "rename individual Tam to 龍龍龍龍龍龍龍龍龍龍龍龍 [/] the Very Long",
        "add Rat x30 to enemies",
        "say [red]é\x1b[2J\x9b",
    )
    for page in TABLE, SHEET, LOG, AREA:
        state = state_of(fight, "Mirelle", page=page)
        state.line.load("龍" * 100)
        for size in (1, 1), (2, 3), (9, 50), (20, 6), (55, 15), (56, 16), (80, 24), (116, 16), (250, 100), (200, 2):
            lines = as_lines(state, size)
            assert [cell_len(line) for line in lines] == [size[0]] * size[1], (page, size)
            assert "".join(lines).isprintable()
    assert "Referee: [red]é␛[2J�" in "\n".join(as_lines(state_of(fight)))


def test_a_crowd_is_cut_short_at_the_table_and_whole_on_the_area_page(fight):
    fight.do("add Rat x30 to enemies")
    assert "more: see Area" in "\n".join(as_lines(state_of(fight)))
    assert "Rat 30" in "\n".join(as_lines(state_of(fight, page=AREA, scroll=999)))


def test_the_log_scrolls_back_to_its_start_and_no_further(fight):
    fight.do(*(f"say {n}" for n in range(20)))
    state = state_of(fight, scroll=-999)
    assert "Aldric misses" in "\n".join(as_lines(state))
    state.scroll += 1
    assert "Aldric misses" not in "\n".join(as_lines(state))
