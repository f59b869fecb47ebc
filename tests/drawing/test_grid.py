import re
from itertools import product

import pytest

from phantasie_tui.drawing.glyphs import to_ascii
from phantasie_tui.drawing.grid import Figure, Scene, Window, draw_grid
from phantasie_tui.drawing.marks import marks_for

ROOM = ["######", "#....+", "#.~=.#", "######"]
FIELD = ["." * 200] * 200


def drawn(scene, width=80, height=24):
    return draw_grid(scene, Window().follow(scene.rows, scene.cursor, width, height))


def text_of(rows):
    return [to_ascii("".join(text for text, _ in row)) for row in rows]


def test_sides_facing_and_lit_cells_show_in_plain_ascii():
    figures = {(1, 1): Figure("A", facing="e"), (4, 2): Figure("3", foe=True, facing="n")}
    assert text_of(drawn(Scene(ROOM, figures, lit=[(3, 1)], cursor=(1, 2)))) == [
        "  a b c d e f ",
        "1 ############",
        "2 ##A>. ::. ++",
        "3 ##[]~~==3^##",
        "4 ############",
    ]


def test_the_hurt_and_the_caught_have_looks_of_their_own():
    figures = {(1, 1): Figure("Al", hurt=True), (2, 1): Figure("g1", foe=True), (3, 1): Figure("g2", foe=True)}
    row = drawn(Scene(ROOM, figures, lit=[(3, 1)]))[2]
    assert {("Al", "friend-hurt"), ("g1", "foe-strong"), ("g2", "caught")} <= set(row)


def test_the_window_stays_until_the_cursor_nears_its_edge_and_then_centres_it():
    window = Window().follow(FIELD, (0, 0), 44, 21)
    assert window == Window(0, 0, 20, 20)
    assert window.follow(FIELD, (17, 17), 44, 21) == window
    assert window.follow(FIELD, (18, 17), 44, 21) == Window(8, 0, 20, 20)
    assert window.follow(FIELD, (199, 199), 44, 21) == Window(180, 180, 20, 20)


def test_a_second_cell_is_kept_in_sight_if_both_fit():
    assert Window().showing(FIELD, (60, 50), (45, 50), 44, 21) == Window(43, 40, 20, 20)
    assert Window().showing(FIELD, (60, 50), (30, 50), 44, 21) == Window(50, 40, 20, 20)


def test_columns_after_z_are_labelled_at_every_other_one():
    assert text_of(draw_grid(Scene(FIELD), Window(24, 99, 6, 1))) == ["    y z aa  ac  ", "100 . . . . . . "]


@pytest.mark.parametrize("size", [(0, 0), (3, 1), (5, 2), (9, 3)])
def test_a_tiny_window_still_draws(size):
    assert len(drawn(Scene(ROOM, {(4, 2): Figure("g3", facing="se")}, cursor=(4, 2)), *size)) == max(1, size[1])


@pytest.mark.parametrize("facings", product(["", "e", "w", "nw"], repeat=3))
def test_the_marks_of_neighbours_never_touch(facings):
    figures = {(x, 0): Figure("BTA"[x], facing=facing) for x, facing in enumerate(facings)}
    assert re.findall("[A-Z]+", text_of(drawn(Scene(["..."], figures)))[1]) == ["B", "T", "A"]


def test_two_who_face_each_other_have_their_arrows_between_them():
    figures = {(0, 0): Figure("A", facing="e"), (1, 0): Figure("1", foe=True, facing="w")}
    assert text_of(drawn(Scene([".."], figures)))[1] == "1 A><1"


def test_marks_tell_the_side_and_the_number():
    marks = marks_for(["Aldric", "Alys", "Lief", "Éowyn"], ["Orc 2", "Goblin 2", "Goblin 4", "Goblin 12", "Snagtooth"])
    assert marks == {
        "Aldric": "A",
        "Alys": "Y",
        "Lief": "L",
        "Éowyn": "E",
        "Goblin 2": "2",
        "Goblin 4": "4",
        "Goblin 12": "l",
        "Orc 2": "b",
        "Snagtooth": "s",
    }


def test_marks_are_unique_in_a_crowd_of_awkward_names():
    names = [f"{kind} {n}" for kind in ("Orc", "Ogre", "龍") for n in range(1, 120)] + ["X", "[/]", "7", "\x1b"]
    marks = marks_for(names, [f"Foe {name}" for name in names])
    assert len(set(marks.values())) == 2 * len(names)
    assert all(len(mark) <= 2 and mark.isascii() and mark.isalnum() for mark in marks.values())
    assert all(mark[0].isupper() == (name in names) for name, mark in marks.items())
