"""Each key of a player's terminal, on his pages and in each kind of question."""

import pytest
from msgspec.structs import replace

from phantasie_tui.players.net.wire import Intent, Message
from phantasie_tui.players.terminal.controls import Controls
from phantasie_tui.players.terminal.state import ScreenState
from phantasie_tui.visibility.offers import Option, Play
from phantasie_tui.visibility.view_types import Figure, Grid, Scene, Sheet, View

RATS = tuple(f"Rat {n}" for n in range(1, 10))
VIEW = View(
    scene=Scene("Den"),
    players=(Figure("Ann", "unhurt", (9, 9), up=True, you=True, at=(1, 1)),),
    enemies=(Figure("Rat 1", "unhurt", at=(2, 10)), Figure("Rat 2", "unhurt", at=(4, 12))),
    sheet=Sheet("Ann", "", ()),
    grid=Grid(("......",) * 20),
    play=Play(up=True, options=(Option("fight", targets=1, among=RATS), Option("cast", "Fireball", cell=True))),
)


def after(keys, view=VIEW):
    """Return his screen's state and what he has sent. Keys are parted by spaces, and leaving is sent as None."""
    state, sent = ScreenState(live=True, only_watches=not view.play, q_quits=not view.play), []
    state.send = sent.append
    controls = Controls(state, lambda: sent.append(None))
    state.take(view)
    for key in keys.split():
        controls.press(key)
    return state, sent


@pytest.mark.parametrize(
    ("keys", "page", "scroll", "pan"),
    [
        ("tab", "Grid", 0, 0),
        ("shift+tab", "Area", 0, 0),
        ("tab down right escape", "Table", 0, 0),
        ("down", "Table", 1, 0),
        ("up", "Table", -1, 0),
        ("pagedown", "Table", 10, 0),
        ("pageup", "Table", -10, 0),
        ("tab right", "Grid", 0, 2),
        ("tab left", "Grid", 0, -2),
    ],
)
def test_a_key_turns_or_scrolls_his_page(keys, page, scroll, pan):
    state, sent = after(keys)
    assert (state.page, state.scroll, state.pan, sent) == (page, scroll, pan, [])


@pytest.mark.parametrize(
    ("keys", "rat"),
    [
        ("down", 2),
        ("tab", 2),
        ("pagedown", 7),
        ("end", 9),
        ("end up", 8),
        ("end shift+tab", 8),
        ("end pageup", 3),
        ("end home", 1),
        ("down escape enter", 1),
    ],
)
def test_a_key_moves_through_a_list(keys, rat):
    assert after(f"enter enter {keys} enter")[1] == [Intent("fight", targets=(f"Rat {rat}",))]


@pytest.mark.parametrize(
    ("keys", "cell"),
    [
        ("up", (2, 9)),
        ("down", (2, 11)),
        ("left", (1, 10)),
        ("right", (3, 10)),
        ("pageup", (2, 2)),
        ("pagedown", (2, 18)),
        ("tab", (4, 12)),
        ("shift+tab", (1, 1)),
    ],
)
def test_a_key_moves_his_aim_from_the_nearest_foe(keys, cell):
    assert after(f"enter f i r e enter {keys} enter")[1] == [Intent("cast", "Fireball", cell=cell)]


def test_a_slash_leaves_the_menu_for_the_line():
    state, _ = after("enter enter /")
    assert (state.menu, state.line.text) == ([], "/")


def test_ctrl_p_brings_back_his_last_line():
    assert after("H o enter ctrl+p ! enter")[1] == [Message("Ho"), Message("Ho!")]


@pytest.mark.parametrize("key", ["ctrl+c", "ctrl+d"])
def test_he_leaves_even_from_a_menu(key):
    assert after(f"enter {key}")[1] == [None]


def test_q_leaves_only_for_one_who_has_no_line_to_type_in():
    assert after("q", replace(VIEW, play=None))[1] == [None]
    assert after("q enter")[1] == [Message("q")]
